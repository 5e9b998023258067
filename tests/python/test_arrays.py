"""distances: every kind of array gives the naive search's answers, and no bad value becomes a board."""

import random

import numpy as np
import pandas as pd
import pytest

import oracle
import tilebase

GRIDS = np.array(oracle.all_grids())
TRUTH = np.array([oracle.distances().get(grid, -1) for grid in oracle.all_grids()])
INTEGERS = ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8"]


def layouts(grids):
    wide = np.zeros((len(grids), 20), grids.dtype)
    wide[:, 1:19:2] = grids
    unaligned = np.zeros(len(grids), [("pad", "u1"), ("board", grids.dtype, 9)])
    unaligned["board"] = grids
    yield from (grids, np.asfortranarray(grids), wide[:, 1:19:2], unaligned["board"], grids[::-1].copy()[::-1])
    yield from (grids.reshape(-1, 3, 3), np.asfortranarray(grids.reshape(-1, 3, 3)))


@pytest.mark.parametrize("dtype", [*INTEGERS, ">i4", "f2", "f4", "f8"])
def test_every_grid_agrees_with_the_naive_search(dtype):
    for boards in layouts(GRIDS.astype(dtype)):
        found = tilebase.distances(boards)
        assert found.dtype == np.int16
        assert np.array_equal(found, TRUTH)


def test_so_do_data_frames_and_lists():
    frame = pd.DataFrame(GRIDS)
    texts = [oracle.packed(grid) for grid in oracle.all_grids()]
    for boards in (
        frame,
        frame.astype({0: float}),
        frame.astype("Int64"),
        texts,
        pd.Series(texts),
        iter(GRIDS.tolist()),
    ):
        assert np.array_equal(tilebase.distances(boards), TRUTH)


def forms_of_a_row(frame):
    return frame[:1], frame.iloc[0], next(frame.itertuples(index=False)), frame.to_records(index=False)[0]


@pytest.mark.parametrize(
    ("name", "rows", "columns"), [("c{cell}", 4, 4), ("tile_{cell}", 4, 4), ("col{column}_row{row}", 4, 4), ("r{row}c{column}", 2, 8)]
)
def test_numbered_columns_go_by_their_numbers(name, rows, columns):
    names = [name.format(cell=cell, row=cell // columns, column=cell % columns) for cell in range(16)]
    board = tilebase.play(np.reshape(oracle.blank_last(16), (rows, columns)), "LU")
    for order in (sorted(names), names[::-1]):
        frame = pd.DataFrame([board.tiles] * 2, columns=names)[order]
        for boards in (frame, frame.astype("Int64"), frame.to_records(index=False), frame.itertuples(index=False)):
            assert tilebase.distances(boards).tolist() == [2, 2]
        assert tilebase.distances([board, board], frame).tolist() == [0, 0]
        for row in forms_of_a_row(frame):
            assert (tilebase.Board(row), tilebase.distance(row), tilebase.distance(board, row)) == (board, 2, 0)
        assert tilebase.distances([board], frame.iloc[0]).tolist() == [0]


def test_other_labels_leave_the_order_as_it_is():
    board = (1, 0, 3, 4, 2, 5, 7, 8, 6)
    assert tilebase.distances(pd.DataFrame([board], columns=list("zyxwvutsr"))).tolist() == [3]
    cells = pd.DataFrame({"cell": range(9), "tile": board})[::-1].reset_index()
    assert tilebase.distance(cells.sort_values("cell")["tile"]) == 3
    assert tilebase.distances(pd.Series(["103425786", "867254301"], ["p2", "p1"])).tolist() == [3, 31]


def test_a_masked_cell_is_not_the_blank():
    board = np.array([1, 0, 3, 4, 2, 5, 7, 8, 6])
    masked = np.ma.masked_equal(board, 0)
    for bad in (masked, masked.reshape(3, 3), list(masked), list(masked.reshape(3, 3)), masked.astype(str)):
        for call in (tilebase.distance, tilebase.Board, tilebase.svg.draw, lambda goal: tilebase.solve(board, goal)):
            with pytest.raises(tilebase.BoardError):
                call(bad)
        with pytest.raises(tilebase.BoardError, match=r"^row 1: "):
            tilebase.distances([board, bad])
    trace = np.ma.masked_equal([(1, 2, 3, 4, 5, 6, 7, 0, 8), oracle.LAST], 0)
    assert [tilebase.check("123456708", each, trace=True).verdict for each in (trace.data, trace)] == ["right", "unreadable"]
    assert tilebase.distance(np.ma.array(board, mask=False)) == 3


@pytest.mark.parametrize("dtype", ["i8", "u1", "i2", "f8", "U2"])
@pytest.mark.parametrize(("rows", "columns"), [(3, 3), (2, 3), (5, 5)])
def test_a_trace_of_numpys_scalars_is_read(dtype, rows, columns):
    goal = np.reshape(oracle.blank_last(rows * columns), (rows, columns))
    grids = np.array([tilebase.play(goal, path) for path in ("LUL", "LU", "L", "")]).astype(dtype)
    flat = [tuple(grid.flat) for grid in grids]
    nested = [tuple(map(tuple, grid)) for grid in grids]
    by_rows = "\n\n".join("\n".join(str(list(row)) for row in grid) for grid in grids)
    labelled = "\n".join(f"Step {i}: {board}" for i, board in enumerate(flat))
    values = flat, nested, [list(grid) for grid in grids], pd.DataFrame(flat)
    for trace in (*values, str(flat), str(nested), "\n".join(map(str, flat)), by_rows, labelled):
        assert tilebase.check(str(nested[0]), trace, trace=True)[2:5] == (3, "right", 3), trace
    assert tilebase.check(str(nested[0]), str([flat[0], *flat[2:]]), trace=True).verdict == "illegal"


def test_no_boards_have_no_distances():
    for boards in ([], np.empty((0, 9)), np.array([])):
        assert tilebase.distances(boards).shape == (0,)


def test_the_goal_is_one_for_all_or_one_for_each():
    for count in (1, 3, 9, 1000):
        boards = GRIDS[:count]
        goals = random.Random(count).choices([oracle.LAST, oracle.SNAIL], k=count)
        each = [oracle.distances(goal).get(tuple(board), -1) for board, goal in zip(boards, goals, strict=True)]
        names = ["last" if goal == oracle.LAST else "snail" for goal in goals]
        for goal in (goals, np.array(goals), np.reshape(goals, (-1, 3, 3)), pd.DataFrame(goals), names):
            assert tilebase.distances(boards, goal).tolist() == each
        snail = [oracle.distances(oracle.SNAIL).get(tuple(board), -1) for board in boards]
        for goal in ("snail", oracle.SNAIL, np.reshape(oracle.SNAIL, (3, 3)), tilebase.Board(oracle.SNAIL)):
            assert tilebase.distances(boards, goal).tolist() == snail
    assert tilebase.distances([[1, 2, 3, 4, 0, 5]] * 6, [1, 2, 3, 4, 5, 0], size=(2, 3)).tolist() == [1] * 6
    with pytest.raises(tilebase.BoardError, match="one for each"):
        tilebase.distances(GRIDS[:5], GRIDS[:4])


def test_larger_boards_agree_with_the_naive_search():
    rng = random.Random(1)
    for rows, columns in (4, 4), (5, 3), (3, 4):
        goal = oracle.blank_last(rows * columns)
        boards = [oracle.scrambled(goal, columns, 16, rng) for _ in range(20)]
        truth = [len(oracle.solutions(board, goal, columns)[0]) for board in boards]
        assert tilebase.distances(np.reshape(boards, (-1, rows, columns))).tolist() == truth
        assert tilebase.distances(boards, size=(rows, columns)).tolist() == truth


@pytest.mark.parametrize(
    ("dtype", "change"),
    [("u1", 16), ("i1", -128), ("i2", 256), ("i4", -256), ("i8", 2**32), ("u8", 2**63), ("u1", 1)]
    + [("f8", change) for change in (0.5, 1e-9, 256, np.nan, np.inf)],
)
def test_no_value_is_wrapped_rounded_or_cut_into_a_board(dtype, change):
    for row in (0, 7, 20000, 39999):
        for cell in range(9):
            boards = GRIDS[:40000].astype(dtype)
            boards[row, cell] += np.array(change, dtype)
            with pytest.raises(tilebase.BoardError, match=f"^row {row}: ."):
                tilebase.distances(boards)


def test_a_missing_value_names_its_row():
    frame = pd.DataFrame(GRIDS[:5]).astype("Int64")
    frame.iloc[3, 0] = pd.NA
    masked = np.ma.array(GRIDS[:5], mask=frame.isna())
    for boards in (frame, masked, ["103425786"] * 3 + [None], [oracle.LAST] * 3 + [oracle.LAST[1:]]):
        with pytest.raises(tilebase.BoardError, match=r"^row 3: "):
            tilebase.distances(boards)


def test_a_bad_row_is_found_before_any_search():
    boards = np.array([(0, 12, 9, 13, 15, 11, 10, 14, 3, 7, 2, 5, 4, 8, 6, 1)] * 20000)
    boards[-1, 0] = 1
    with pytest.raises(tilebase.BoardError, match=r"^row 19999: tile 1 is repeated"):
        tilebase.distances(boards, timeout=0.001)


@pytest.mark.parametrize(
    "boards",
    ["103425786", 5, None, GRIDS[0], GRIDS[:4, :8], GRIDS[:4] > 0, GRIDS[:4] + 0j, np.zeros((2, 5, 5)), np.array(1)],
)
def test_what_is_no_array_of_boards_is_refused(boards):
    with pytest.raises(tilebase.BoardError):
        tilebase.distances(boards)
