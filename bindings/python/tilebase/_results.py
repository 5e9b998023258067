"""What calls give and raise."""

from __future__ import annotations

from typing import NamedTuple

from ._core import Board


class BoardError(ValueError):
    """Something is no legal board, or a board and its goal differ in shape."""

    __module__ = "tilebase"


class TableError(OSError):
    """A table is missing, unreadable or damaged, or cannot serve the goal."""

    __module__ = "tilebase"


class Grade(NamedTuple):
    """What `check` makes of an answer."""

    puzzle: Board
    goal: Board
    distance: int | None
    """The puzzle's; -1 if it cannot reach the goal, and None if it was not sought or not found in time."""
    verdict: str
    """right, wrong_distance, longer, unfinished, illegal, no_moves, unreadable or missing."""
    length: int | None
    """The number of moves given, or the distance claimed."""
    first_mistake: int | None
    """The first move, from 1, that is illegal or comes no closer to the goal."""
    left: int | None
    """The distance after the last legal move."""
    error: str | None
    """Why the answer could not be read, or graded in full."""
    answer: str | None = None
    """With `extract`: the text that was graded."""
    distances: list[int] | None = None
    """With `review`, if the answer is moves: the distance before the first, and after each legal one."""


class QuickSolution(NamedTuple):
    """A solution that need not be the shortest."""

    moves: str
    length: int
    at_least: int
    """A proved lower bound. A solution of just this length is optimal."""


class Estimates(NamedTuple):
    """The textbook's heuristics. None counts the blank, or exceeds the distance in the single-tile metric."""

    misplaced: int
    manhattan: int
    linear_conflict: int
    """Manhattan distance, plus 2 for each tile that must leave its row or column to let others pass."""


class Puzzle(NamedTuple):
    """One record of a file. If it cannot be read, it has an error and no boards."""

    board: Board | None
    goal: Board | None
    line: int
    error: str | None
