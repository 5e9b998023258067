"""Boards of any size, the metric, and the whole grader."""

import pickle
import random
from xml.etree import ElementTree

import agreement
import numpy as np
import pytest

import oracle
import tilebase
from programs import TILEBASE
from tilebase import Board, BoardError

FLAT = [1, 0, 3, 4, 2, 5, 7, 8, 6]
HARD = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"


@pytest.mark.parametrize("kind", agreement.KINDS, ids=str)
def test_the_command_line_gives_the_same(kind):
    agreement.agree(TILEBASE, *kind)


@pytest.mark.parametrize(("rows", "columns"), [(5, 5), (2, 9), (17, 16)])
def test_large_boards_agree_with_the_naive_search(rows, columns):
    goal, rng = oracle.blank_last(rows * columns), random.Random(1)
    flat = [oracle.scrambled(goal, columns, 8, rng) for _ in range(4)]
    truth = [oracle.solutions(board, goal, columns) for board in flat]
    boards = np.reshape(flat, (-1, rows, columns))
    for many in boards, boards.astype("f4"), np.asfortranarray(boards.astype("u2")), boards.tolist():
        assert tilebase.distances(many).tolist() == [len(paths[0]) for paths in truth]
    for board, paths in zip(boards, truth, strict=True):
        assert list(tilebase.solutions(board)) == paths
        assert tilebase.best_moves(board) == sorted({path[0] for path in paths})
        assert tilebase.play(board, paths[0]).tiles == goal


def test_a_large_board_is_a_value_and_a_picture():
    tiles = tilebase.sample(size=(20, 13), seed=1)[0]
    board = Board(tiles)
    assert tiles.dtype == np.array(board).dtype == np.uint16
    assert len({board, Board(str(board)), pickle.loads(pickle.dumps(board))}) == 1
    assert len(ElementTree.fromstring(board._repr_svg_()).findall("{*}g")) == 259
    near = tilebase.play(np.roll(np.arange(25), -1), "UL")
    moving = ElementTree.fromstring(tilebase.svg.animate(near, "RD")).findall("{*}g[{*}animateTransform]")
    assert [group.find("{*}text").text for group in moving] == ["19", "20"]


def test_an_unsolvable_board_of_any_size_is_told_at_once():
    (board,) = tilebase.sample(size=(100, 100), unsolvable=True, seed=1)
    assert (tilebase.solvable(board), tilebase.distance(board), tilebase.quick_solve(board)) == (False, None, None)
    assert tilebase.solvable(FLAT)


def test_one_slow_board_does_not_cost_the_array():
    (large,) = tilebase.sample(size=(6, 6), seed=1)
    assert tilebase.distances([HARD, FLAT, large], timeout=0.05, unknown=-2).tolist() == [-2, 3, -2]
    with pytest.raises(TimeoutError) as raised:
        tilebase.distance(large, timeout=0.05)
    assert 100 < raised.value.at_least < raised.value.at_most


def test_the_blank_has_other_spellings():
    from_zero = np.array([FLAT]) - 1
    assert tilebase.distances(from_zero, blank=-1).tolist() == [3]
    assert tilebase.distances(np.where(from_zero < 0, 9, from_zero + 1), blank=9).tolist() == [3]
    assert tilebase.solve("1 ? 3/4 2 5/7 8 6", blank="?") == tilebase.solve([1, None, *FLAT[2:]]) == "DRD"
    with pytest.raises(BoardError):
        tilebase.distances(from_zero)


def test_an_illegal_move_is_named():
    with pytest.raises(BoardError, match="move 3"):
        tilebase.play(FLAT, "DDD")
    assert tilebase.play(FLAT, [2, 5, 6], moves="number") == Board("123456780")


def test_replies_turns_and_traces_are_graded():
    grade = tilebase.check(FLAT, "Not LL.\n<answer>LRDRD</answer>", extract=True, review=True)
    assert (grade.verdict, grade.answer, grade.distances) == ("longer", "LRDRD", [3, 4, 3, 2, 1, 0])
    assert pickle.loads(pickle.dumps(grade)).distances == grade.distances
    assert tilebase.check(FLAT, [f"<action>{move}</action>" for move in "DRD"], extract=True).verdict == "right"
    boards = [tilebase.play(FLAT, "DRD"[:count]) for count in range(1, 4)]
    assert tilebase.check(FLAT, [FLAT, *boards], trace=True).verdict == "right"
    assert tilebase.check(FLAT, [FLAT, *boards[1:]], trace=True).verdict == "illegal"


def test_each_depth_has_its_share():
    boards = tilebase.sample(3, depth=(4, 6), per_depth=True, seed=1)
    assert tilebase.distances(boards).tolist() == [4, 4, 4, 5, 5, 5, 6, 6, 6]
    with pytest.warns(UserWarning, match="fewer"):
        assert len(tilebase.sample(3, depth=(0, 2), per_depth=True)) == 1 + 2 + 3


def test_a_damaged_table_is_used_once_it_is_written_again():
    tables, board = tilebase.Tablebase(), "0 5 3 2 1/9 4 8 7 6"
    path = tilebase.Tablebase().generate((2, 5))
    sound = path.read_bytes()
    for damaged in sound[:-1], sound[:300] + bytes(len(sound) - 300):
        path.write_bytes(damaged)
        with pytest.raises(tilebase.TableError):
            tables.distance(board)
    path.write_bytes(sound)
    assert tables.distance(board, timeout=1e-9) == 55


@pytest.mark.skipif(np.__version__ < "2", reason="before numpy 2, copy=False allowed a copy")
def test_a_board_cannot_be_an_array_without_a_copy():
    with pytest.raises(ValueError, match="copy"):
        np.array(Board(FLAT), copy=False)
    assert np.asarray(Board(FLAT), dtype=float).dtype == float
