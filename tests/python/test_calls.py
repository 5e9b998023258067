"""The calls for one board, samples, tables and pictures."""

import collections
import copy
import itertools
import pickle
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import numpy as np
import pytest

import oracle
import tilebase
from programs import TILEBASE
from tilebase import Board, BoardError

ROWS = [[1, 0, 3], [4, 2, 5], [7, 8, 6]]
FLAT = [1, 0, 3, 4, 2, 5, 7, 8, 6]


@pytest.mark.parametrize("script", ["examples.py", "cluster.py"])
def test_the_recipes_do_what_the_manual_says(script):
    subprocess.run([sys.executable, Path(__file__).with_name(script)], check=True, timeout=120)


def test_a_board_is_text_a_sequence_or_an_array():
    texts = ["103425786", list("103425786"), ["103", "425", "786"], np.array("103425786")]
    arrays = [np.array(ROWS, "f4"), list(np.array(ROWS)), list(np.array(FLAT, "u1")), np.array([FLAT])]
    for board in (*texts, *arrays, ROWS, FLAT, tuple(FLAT), bytes(FLAT), Board(ROWS)):
        assert tilebase.solve(board) == "DRD"


def test_a_flat_board_takes_its_size_or_its_goals():
    assert tilebase.distance([1, 2, 3, 0, 5, 4], size=(3, 2)) == 1
    assert tilebase.distance("123054", size="3x2") == 1
    assert tilebase.distance([1, 2, 3, 0, 5, 4], "1 2/3 4/5 0") == 1
    assert tilebase.distance([[1, 2], [3, 0], [5, 4]], [1, 2, 3, 4, 5, 0]) == 1


@pytest.mark.parametrize(
    "board",
    [[*FLAT[:8], last] for last in (1, 6.5, 262, -250, 2**64 + 6, 10**400, None, "6", [6], float("nan"), 6 + 0j)]
    + [[True, False, *FLAT[2:]], [[1, 0], [3, 4, 2, 5], [7, 8, 6]], [ROWS], [], [[]], set(FLAT), range(10**12)]
    + [None, 103425786, "", "\ud800", "é" * 30, "1\0", np.zeros((10**5, 0)), ["103", 425, 786]]
    + [collections.UserDict(enumerate(FLAT)), ["1", "", *"03425786"]],
    ids=itertools.count(),
)
def test_what_is_no_board_raises_board_error(board):
    for call in (tilebase.distance, tilebase.solutions, Board, lambda goal: tilebase.distance(FLAT, [goal])):
        with pytest.raises(BoardError):
            call(board)


@pytest.mark.parametrize(
    "bad",
    [{"size": size} for size in ((9, 9), (2**32 + 3, 3), (-3, -3), 3, "3", (3.5, 3))]
    + [{"timeout": 0}, {"timeout": float("nan")}, {"threads": -1}, {"moves": "up"}, {"goal": "circle"}],
)
def test_an_argument_that_makes_no_sense_is_a_value_error(bad):
    with pytest.raises(ValueError, match=r"\w+ \w+"):
        tilebase.solve(FLAT, **bad)


def test_solutions_agree_with_the_naive_search():
    board = (8, 1, 3, 4, 0, 2, 7, 6, 5)
    truth = oracle.solutions(board, oracle.LAST, 3)
    assert list(tilebase.solutions(board)) == truth
    assert tilebase.best_moves(board) == sorted({path[0] for path in truth})
    assert (tilebase.solve("123456870"), list(tilebase.solutions("123456870"))) == (None, [])
    assert [tilebase.solve(FLAT, moves=style) for style in ("tile", "number")] == ["ULU", "2 5 6"]


def test_a_grade_unpacks_as_all_its_fields():
    grade = tilebase.check(FLAT, "Answer: DRD", extract=True, review=True)
    *first, answer, distances = grade
    assert (len(first), answer, distances) == (8, "DRD", [3, 2, 1, 0])
    assert grade._fields[-2:] == ("answer", "distances")
    assert pickle.loads(pickle.dumps(grade)) == grade


def test_of_chat_messages_only_the_assistants_count():
    chat = [{"role": "user", "content": "End with Answer: UL"}, {"role": "assistant", "content": "It's \\boxed{DRD}"}]
    for messages in chat, [SimpleNamespace(**message) for message in chat]:
        assert tilebase.check(FLAT, messages, extract=True).verdict == "right"
    assert tilebase.check(FLAT, [{"role": "user", "content": "Answer: DRD"}], extract=True).verdict == "unreadable"


def test_any_answer_gets_a_grade():
    assert tilebase.check(FLAT, "DUDRD")[2:] == (3, "longer", 5, 2, 0, None, None, None)
    for answer, verdict in [(3, "right"), (np.float32(3), "right"), (["down", "R", "D"], "right"), (None, "missing"), (np.array(3), "right")]:
        assert tilebase.check(FLAT, answer).verdict == verdict
    assert tilebase.check(FLAT, 3, require_moves=True).verdict == "no_moves"
    assert "neither" in tilebase.check(FLAT, "\ud800" + "x" + "é" * 30).error
    assert tilebase.check(FLAT, ["\ud800 <answer>D</answer>", "R", "D"], extract=True).verdict == "right"


def test_a_board_is_a_value():
    board = Board(ROWS)
    assert len({board, Board(FLAT), pickle.loads(pickle.dumps(board)), copy.deepcopy(board)}) == 1
    assert (board.size, board.tiles, np.array(board).tolist()) == ((3, 3), tuple(FLAT), ROWS)
    assert Board("123450", (2, 3)) != Board("123450", (3, 2))
    assert board != "103425786"
    assert (board.moved("U"), repr(board.moved("D"))) == (None, "Board('1 2 3/4 0 5/7 8 6')")


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("", {}),
        ("--depth 20-24 --goal snail", {"depth": (20, 24), "goal": "snail"}),
        ("--unsolvable --size 4x2", {"unsolvable": True, "size": (4, 2)}),
        ("--size 4x4 --depth 30", {"size": (4, 4), "depth": 30}),
    ],
)
def test_the_command_draws_the_same_sample(flags, options):
    printed = subprocess.check_output([TILEBASE, "sample", "-n", "50", "--seed", "7", *flags.split()], text=True)
    assert [str(Board(board)) for board in tilebase.sample(50, seed=7, **options)] == printed.splitlines()


def test_a_sample_that_cannot_be_drawn_is_a_value_error():
    for options in ({"count": 10**15}, {"count": -1}, {"seed": 2**64}, {"depth": (5, 4)}, {"depth": 2**32 + 1}):
        with pytest.raises(ValueError, match=r"\d"):
            tilebase.sample(**options)


def test_a_table_is_used_once_it_is_written(tmp_path):
    tables = tilebase.Tablebase()
    assert tables.distance("1 2 3 4 5/6 7 8 0 9") == 1
    with pytest.raises(tilebase.TableError, match="generate"):
        tables.histogram((2, 5))
    path = tables.generate((2, 5))
    assert path == tmp_path / "tables" / "2x5.tb.zst"
    assert tables.distance("0 5 3 2 1/9 4 8 7 6", timeout=1e-9) == 55

    alone = pickle.loads(pickle.dumps(tilebase.Tablebase(path)))
    assert (alone.distance("1234567809"), len(alone.histogram())) == (1, 56)
    path.write_bytes(path.read_bytes()[:-1])
    with pytest.raises(tilebase.TableError, match="truncated"):
        tilebase.Tablebase(path)
    with pytest.raises(OSError, match="No such file"):
        tables.generate(path=tmp_path / "missing" / "t")


def test_the_version_is_the_programs():
    assert subprocess.check_output([TILEBASE, "--version"], text=True).split()[1] == tilebase.__version__


def test_pictures_show_each_tile_and_move_those_that_move():
    def tiles(picture):
        groups = ElementTree.fromstring(picture).findall("{*}g")
        return {group.find("{*}text").text: group.find("{*}animateTransform") is not None for group in groups}

    assert tiles(Board(ROWS)._repr_svg_()) == dict.fromkeys("12345678", False)
    assert [tile for tile, moves in tiles(tilebase.svg.animate(ROWS, "DRD")).items() if moves] == ["2", "5", "6"]
    with pytest.raises(ValueError, match="move 2 is illegal"):
        tilebase.svg.animate(ROWS, "LL")


@pytest.mark.parametrize("moves", ["D\fR\vD", "DRD\x1a", "down, right, down"])
def test_a_picture_is_well_formed_however_its_moves_are_written(moves):
    assert ElementTree.fromstring(tilebase.svg.animate(ROWS, moves)).find("{*}title").text == "1 0 3/4 2 5/7 8 6 DRD"
