"""Each call for arrays equals a loop over the call for one board, or over the naive search."""

import random

import numpy as np
import pandas as pd
import pytest

import oracle
import tilebase
from tilebase import Board

GRIDS = np.array(oracle.all_grids(), "u1")
HARD = "0 7 6 5 4 3 2 1/15 14 13 12 11 10 9 8"


def near(rows, cols, count=12):
    rng = random.Random(rows * cols)
    boards = [oracle.scrambled(oracle.blank_last(rows * cols), cols, moves, rng) for moves in range(count)]
    return np.array(boards).reshape(-1, rows, cols)


def after_each_move(board, **options):
    moved = [Board(board).moved(letter) for letter in "DLRU"]
    found = [None if after is None else tilebase.distance(after, **options) for after in moved]
    return [-1 if distance is None else distance for distance in found]


def test_move_distances_of_every_grid_are_those_of_the_naive_search():
    known = oracle.distances()
    steps = (dict(oracle.steps(grid)) for grid in oracle.all_grids())
    truth = [[known.get(after.get(letter), -1) for letter in "DLRU"] for after in steps]
    for boards in GRIDS, np.asfortranarray(GRIDS.astype("i8")):
        found = tilebase.move_distances(boards)
        assert found.dtype == np.int16
        assert np.array_equal(found, truth)
    assert tilebase.move_distances(GRIDS[:5]).tolist() == truth[:5]  # Too few for the short cut


@pytest.mark.parametrize("shape", [(2, 2), (2, 4), (3, 2), (3, 4), (4, 4), (5, 5), (9, 9)])
def test_move_distances_equal_a_loop(shape):
    boards = near(*shape)
    many = np.tile(boards, (200 if boards[0].size < 9 else 1, 1, 1))
    assert tilebase.move_distances(many).tolist() == [after_each_move(board) for board in many]
    goals = boards[::-1]
    assert tilebase.move_distances(boards, goals).tolist() == [
        after_each_move(board, goal=goal) for board, goal in zip(boards, goals, strict=True)
    ]


def test_move_distances_take_a_metric_and_an_unknown():
    boards = tilebase.sample(2000, seed=1)
    found = tilebase.move_distances(boards, metric="multi")
    assert found.tolist() == [after_each_move(board, metric="multi") for board in boards]
    found = tilebase.move_distances([HARD, "123456708"], timeout=0.01, unknown=-2)
    assert found.tolist() == [[-2] * 4, [-1, 2, 0, 2]]


@pytest.mark.parametrize("dtype", ["u1", "i2", "i8", "f4"])
@pytest.mark.parametrize("shape", [(3, 3), (2, 5), (4, 4), (5, 6)])
def test_step_equals_a_loop(shape, dtype):
    boards = np.repeat(near(*shape, 40), 4, axis=0).astype(dtype)
    before, actions = boards.copy(), np.arange(len(boards)) % 4
    moved, legal = tilebase.step(boards, actions)
    singly = [Board(board).moved("DLRU"[action]) for board, action in zip(boards, actions, strict=True)]
    assert legal.tolist() == [after is not None for after in singly]
    assert list(map(Board, moved)) == [after or Board(board) for after, board in zip(singly, boards, strict=True)]
    assert (moved.dtype, moved.shape) == (boards.dtype, boards.shape)
    assert np.array_equal(boards, before)


def test_step_keeps_the_spelling_of_the_blank_and_refuses_other_actions():
    assert tilebase.step(np.array([[[1, -1], [3, 2]]]), 0, blank=-1)[0].tolist() == [[[1, 2], [3, -1]]]
    for actions in [4], [-1], [0.5], [0, 1], ["D"]:
        with pytest.raises(ValueError, match="action"):
            tilebase.step(GRIDS[:1], actions)


def test_step_takes_no_boards_but_not_boards_of_two_sizes():
    moved, legal = tilebase.step(np.zeros((0, 3, 3), "i8"), 0)
    assert (moved.shape, moved.dtype, legal.shape) == ((0, 3, 3), "i8", (0,))
    with pytest.raises(tilebase.BoardError, match="same size"):
        tilebase.step(["103425786", "1 2/3 0"], 0)


def test_checks_refuses_answers_that_have_no_order_or_would_give_their_names():
    for answers in pd.DataFrame({"answer": ["DRD"]}), {"DRD"}, {"answer": "DRD"}:
        with pytest.raises(TypeError, match="one column"):
            tilebase.checks(["103425786"], answers)
    assert tilebase.checks(["103425786"], pd.Series(["DRD"]))[0].verdict == "right"


@pytest.mark.parametrize("heuristic", tilebase.Estimates._fields)
def test_estimates_equal_a_loop(heuristic):
    for boards in GRIDS[::50], tilebase.sample(30, size=(4, 5), seed=1), tilebase.sample(3, size=(20, 20), seed=1):
        singly = [getattr(tilebase.estimate(board, "snail"), heuristic) for board in boards]
        assert tilebase.estimates(boards, heuristic, "snail").tolist() == singly


def test_checks_equal_a_loop():
    boards = tilebase.sample(900, seed=1)
    forms = ["Answer: {}", "{}U", "I give up.", "<answer>{}</answer>", "3"]
    replies = [forms[i % 5].format(tilebase.solve(board)) for i, board in enumerate(boards)]
    singly = [tilebase.check(board, reply, extract=True) for board, reply in zip(boards, replies, strict=True)]
    assert tilebase.checks(boards, replies, extract=True) == singly
    assert len({grade.verdict for grade in singly}) > 3
    assert tilebase.checks([HARD, "103425786"], [3, 3], timeout=0.01, unknown="late")[0] == "late"
    with pytest.raises(ValueError, match="answer"):
        tilebase.checks(boards, replies[1:])


@pytest.mark.parametrize("call", ["move_distances", "estimates", "step"])
def test_a_bad_row_is_named(call):
    boards = GRIDS[:100_000].copy()
    boards[70_001, 0] = boards[70_001, 1]
    with pytest.raises(tilebase.BoardError, match="row 70,?001"):
        getattr(tilebase, call)(boards, *[0] * (call == "step"))


@pytest.mark.parametrize(("single", "many"), [("distance", "distances"), ("best_moves", "move_distances")])
def test_a_batch_given_to_a_call_for_one_board_names_the_other_call(single, many):
    for batch in GRIDS[:9], GRIDS[:4].reshape(-1, 3, 3), ["103425786", "123456780"]:
        with pytest.raises(tilebase.BoardError, match=many):
            getattr(tilebase, single)(batch)


def test_read_gives_each_record_with_its_goal_and_line(tmp_path):
    file = tmp_path / "pairs.txt"
    file.write_bytes("2 8 3\r\n1 0 4\r\n7 6 5\r\n\r\n1 2 3\r\n8 0 4\r\n7 6 5\r\n".encode("utf-16"))
    start, goal = Board("283104765"), Board("123804765")
    assert tilebase.read(file, pairs=True) == [(start, goal, 1, None)]
    assert [(puzzle.board, puzzle.line) for puzzle in tilebase.read(file)] == [(start, 1), (goal, 5)]
    with pytest.raises(FileNotFoundError):
        tilebase.read(tmp_path / "none")
