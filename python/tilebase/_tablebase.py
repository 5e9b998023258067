"""The signatures and their documentation. The work is the C++ library's."""

from __future__ import annotations

import operator
import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from numbers import Number
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

from ._core import Board, Tables

if TYPE_CHECKING:  # numpy takes a hundred times as long to import as the rest, so only its users do that.
    from pathlib import Path

    import numpy as np
    from numpy.typing import ArrayLike, NDArray

BoardLike: TypeAlias = "str | Board | Sequence[int] | Sequence[Sequence[int]] | ArrayLike"
Size: TypeAlias = tuple[int, int] | str
Moves: TypeAlias = Literal["blank", "tile", "number"]

_ANY_DEPTH = 2**31 - 1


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
    distance: int
    """The puzzle's; -1 if it cannot reach the goal."""
    verdict: str
    """right, wrong_distance, longer, unfinished, illegal, no_moves, unreadable or missing."""
    length: int | None
    """The number of moves given, or the distance claimed."""
    first_mistake: int | None
    """The first move, from 1, that is illegal or leads away from the goal."""
    left: int | None
    """The distance after the last legal move."""
    error: str | None
    """Why the answer could not be read."""


class Tablebase:
    """Answers questions about boards. Threads may share it, and it can be sent to other processes.

    With a path it uses that table alone, whose shape and goal become the defaults. Its methods share these arguments:

    board:   text such as "1 0 3/4 2 5/7 8 6", a flat or nested sequence, an array or a `Board`; 0 is the blank.
    goal:    "last" (the default), "first", "snail", or a board.
    size:    (rows, columns). Without it, a flat board has its goal's shape, or else is a 3x3 or a 4x4.
    moves:   "blank" for the directions in which the blank moves, "tile" for the tiles', "number" for the tiles to push.
    timeout: the seconds that each board's search may take. Past them, the call raises `TimeoutError`.
    threads: by default, the cores available. No result depends on it.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self._path = None if path is None else os.path.abspath(path)
        self._tables = Tables(self._path)

    def __reduce__(self) -> str | tuple[type[Tablebase], tuple[str | None]]:
        # By name, the default one keeps its tables from one task of a worker to the next.
        return "default" if self is default else (Tablebase, (self._path,))

    def distance(
        self,
        board: BoardLike,
        goal: BoardLike | None = None,
        *,
        size: Size | None = None,
        timeout: float | None = None,
        threads: int | None = None,
    ) -> int | None:
        """The fewest moves, or None if the goal cannot be reached."""
        return self._tables.distance(board, goal, size, timeout, threads)

    def distances(
        self,
        boards: ArrayLike | Iterable[BoardLike],
        goal: BoardLike | Sequence[BoardLike] | None = None,
        *,
        size: Size | None = None,
        timeout: float | None = None,
        threads: int | None = None,
    ) -> NDArray[np.int16]:
        """The fewest moves for each board, or -1 if its goal cannot be reached.

        `boards` is an array or a data frame of shape (N, cells) or (N, rows, columns), or any iterable of boards.
        There may be one goal for each. A row that is no board raises a `BoardError` that names it.
        """
        import numpy as np

        rows = _rows(boards)
        shared, each = (goal, None) if _is_one_goal(goal, size) else (None, _rows(goal))
        found = np.empty(len(rows), np.int16)
        self._tables.distances(rows, shared, size, timeout, threads, each, found)
        return found

    def solve(
        self,
        board: BoardLike,
        goal: BoardLike | None = None,
        *,
        size: Size | None = None,
        moves: Moves = "blank",
        timeout: float | None = None,
        threads: int | None = None,
    ) -> str | None:
        """The first optimal solution in alphabetical order, such as "DRD", or None if there is none."""
        return self._tables.solve(board, goal, size, timeout, threads, moves)

    def solutions(
        self,
        board: BoardLike,
        goal: BoardLike | None = None,
        *,
        size: Size | None = None,
        moves: Moves = "blank",
        timeout: float | None = None,
        threads: int | None = None,
    ) -> Iterator[str]:
        """Every optimal solution in alphabetical order. Each is found when it is asked for; all share the timeout."""
        step = self._tables.solutions(board, goal, size, timeout, threads, moves)
        return (path for path in iter(step, None))  # A generator lets in one thread at a time.

    def best_moves(
        self,
        board: BoardLike,
        goal: BoardLike | None = None,
        *,
        size: Size | None = None,
        moves: Moves = "blank",
        timeout: float | None = None,
        threads: int | None = None,
    ) -> list[str]:
        """Each move that starts an optimal solution. There is none for a board that is solved or unsolvable."""
        return self._tables.best_moves(board, goal, size, timeout, threads, moves)

    def check(
        self,
        board: BoardLike,
        answer: str | float | Iterable[str | int] | None,
        goal: BoardLike | None = None,
        *,
        size: Size | None = None,
        moves: Moves = "blank",
        require_moves: bool = False,
        timeout: float | None = None,
        threads: int | None = None,
    ) -> Grade:
        """Grades a distance or moves, read as `tilebase check` reads them.

        With `require_moves`, a bare distance other than -1 does not count.
        """
        if isinstance(answer, bytes):
            answer = answer.decode(errors="replace")
        answer = getattr(answer, "tolist", lambda: answer)()
        if isinstance(answer, Sequence | Iterator) and not isinstance(answer, str):
            answer = " ".join(map(str, answer))
        text = str(answer)
        return Grade(*self._tables.check(board, goal, size, timeout, threads, moves, text, bool(require_moves)))

    def sample(
        self,
        count: int | None = 1,
        *,
        size: Size | None = None,
        goal: BoardLike | None = None,
        depth: int | tuple[int, int] | None = None,
        unsolvable: bool = False,
        seed: int | None = None,
        timeout: float | None = None,
        threads: int | None = None,
    ) -> NDArray[np.uint8]:
        """Distinct boards, of shape (count, rows, columns): those that `tilebase sample` draws for the same seed.

        A count of None is all of them. `depth` is one distance, or the least and the greatest. They are uniform,
        except that above 12 cells those at a depth come from random walks. From 10 to 12 cells it needs a table.
        """
        import numpy as np

        least, most = depth if isinstance(depth, tuple | list) else (0, _ANY_DEPTH) if depth is None else (depth, depth)
        tiles, rows, columns = self._tables.sample(
            goal,
            size,
            timeout,
            threads,
            None if count is None else _whole("count", count, 2**64 - 1),
            _whole("depth", least, _ANY_DEPTH),
            _whole("depth", most, _ANY_DEPTH),
            bool(unsolvable),
            None if seed is None else _whole("seed", seed, 2**64 - 1),
        )
        return np.frombuffer(tiles, np.uint8).reshape(-1, rows, columns)

    def histogram(self, size: Size | None = None, goal: BoardLike | None = None) -> list[int]:
        """The number of boards at each distance. From 10 to 12 cells it needs a table, and above that there is none."""
        return self._tables.histogram(goal, size)

    def generate(
        self,
        size: Size | None = None,
        goal: BoardLike | None = None,
        *,
        path: str | os.PathLike[str] | None = None,
        threads: int | None = None,
    ) -> Path:
        """Writes a table as `tilebase-gen` does, by default into the tables folder, and returns its path."""
        return self._tables.generate(goal, size, threads, path)


default = Tablebase()


def _whole(name: str, value: int, most: int) -> int:
    if not 0 <= operator.index(value) <= most:
        raise ValueError(f"{name} must be from 0 to {most}, not {value}")
    return operator.index(value)


def _rows(boards: Any) -> list[Any] | NDArray[Any]:
    """An array that the library can read where it lies, or else a list."""
    import numpy as np

    if isinstance(boards, str | bytes | Board) or not (isinstance(boards, Iterable) or hasattr(boards, "__array__")):
        raise BoardError(f"many boards are an array or an iterable, not {type(boards).__name__}; for one, use distance")
    if not hasattr(boards, "__array__"):
        return list(boards)
    array: NDArray[Any] = np.asanyarray(boards)
    kind, width = array.dtype.kind, array.dtype.itemsize
    readable = kind in "iu" or (kind == "f" and width <= 8)
    if array.ndim > 0 and (not readable or array.size == 0 or np.any(getattr(array, "mask", False))):
        return list(array.tolist())
    if array.ndim not in (2, 3):
        raise BoardError(f"an array of boards has the shape (N, cells) or (N, rows, columns), not {array.shape}")
    return array.astype(f"={kind}{max(width, 4) if kind == 'f' else width}", copy=False)


def _is_one_goal(goal: Any, size: Size | None) -> bool:
    """Many goals are no numbers, and together no legal board, since each has a blank."""
    items = goal.__array__() if hasattr(goal, "__array__") else goal
    if isinstance(goal, str) or not isinstance(items, Collection) or isinstance(next(iter(items), ""), Number):
        return True
    try:
        Board(goal, size)
    except BoardError:
        return False
    return True
