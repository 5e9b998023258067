"""The signatures and their documentation. The work is the C++ library's."""

from __future__ import annotations

import operator
import os
import re
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from collections.abc import Set as AbstractSet
from functools import lru_cache
from numbers import Number
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from ._arrays import as_array
from ._core import Board, Tables, to_plain
from ._results import BoardError, Estimates, Grade, Puzzle, QuickSolution

if TYPE_CHECKING:  # numpy takes a hundred times as long to import as the rest, so only its users do that.
    from pathlib import Path

    import numpy as np
    from numpy.typing import ArrayLike, NDArray

BoardLike: TypeAlias = "str | Board | Sequence[int | None] | Sequence[Sequence[int | None]] | ArrayLike"
Size: TypeAlias = tuple[int, int] | str
Moves: TypeAlias = Literal["blank", "tile", "number"]
Metric: TypeAlias = Literal["single", "multi"]
Heuristic: TypeAlias = Literal["misplaced", "manhattan", "linear_conflict"]
Blank: TypeAlias = int | str

_ANY_DEPTH = 2**31 - 1


class Tablebase:
    """Answers questions about boards. Threads may share it, and it can be sent to other processes.

    With a path it uses that table alone, whose shape, goal and metric become the defaults. Its methods share these:

    board:   text such as "1 0 3/4 2 5/7 8 6", a flat or nested sequence, an array or a `Board`; 0 or None is the blank.
    goal:    "last" (the default), "first", "snail", or a board.
    size:    (rows, columns). Without it, a flat board has its goal's shape, or else is a square.
    blank:   one more spelling of the blank, such as -1, 9 or "?". With -1 or the highest, tiles may count from 0.
    metric:  "single" (the default), or "multi", in which a slide of several tiles is one move, such as "R2".
    moves:   "blank" for the directions in which the blank moves, "tile" for the tiles', "number" for the tiles to push.
    timeout: the seconds that each board's search may take; for a proof above 16 cells, 5 by default. Past them, the
             call raises a `TimeoutError`, with the bounds `at_least` and, above 16 cells, `at_most`.
    threads: by default, the cores available. No result depends on it.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self._path = None if path is None else os.path.abspath(path)
        self._tables = Tables(self._path)

    def __reduce__(self) -> str | tuple[Callable[[str | None], Tablebase], tuple[str | None]]:
        # Either way, a worker keeps its tables from one task to the next.
        return "default" if self is default else (_kept, (self._path,))

    def distance(
        self,
        board: BoardLike,
        goal: BoardLike | None = None,
        *,
        size: Size | None = None,
        blank: Blank | None = None,
        metric: Metric | None = None,
        timeout: float | None = None,
        threads: int | None = None,
    ) -> int | None:
        """The fewest moves, or None if the goal cannot be reached."""
        return self._tables.distance(board, goal, size, blank, metric, timeout, threads)

    def distances(
        self,
        boards: ArrayLike | Iterable[BoardLike],
        goal: BoardLike | Sequence[BoardLike] | None = None,
        *,
        size: Size | None = None,
        blank: Blank | None = None,
        metric: Metric | None = None,
        timeout: float | None = None,
        unknown: int | None = None,
        threads: int | None = None,
    ) -> NDArray[np.int16]:
        """The fewest moves for each board, or -1 if its goal cannot be reached.

        `boards` is an array or a data frame of shape (N, cells) or (N, rows, columns), or any iterable of boards.
        There may be one goal for each. A row that is no board raises a `BoardError` that names it.
        With `unknown`, a board whose time runs out gets that value, in place of a `TimeoutError`.
        """
        return self._distances((), boards, goal, size, blank, (metric, timeout, threads), unknown)

    def move_distances(
        self,
        boards: ArrayLike | Iterable[BoardLike],
        goal: BoardLike | Sequence[BoardLike] | None = None,
        *,
        size: Size | None = None,
        blank: Blank | None = None,
        metric: Metric | None = None,
        timeout: float | None = None,
        unknown: int | None = None,
        threads: int | None = None,
    ) -> NDArray[np.int16]:
        """Of shape (N, 4): the distance after each of the blank's steps D, L, R and U; -1 if illegal or unsolvable."""
        return self._distances((4,), boards, goal, size, blank, (metric, timeout, threads), unknown)

    def _distances(
        self,
        each: tuple[int, ...],
        boards: Any,
        goal: Any,
        size: Size | None,
        blank: Blank | None,
        limits: tuple[object, ...],
        unknown: int | None,
    ) -> NDArray[np.int16]:
        import numpy as np

        rows, (shared, goals) = _rows(boards), _goals(goal, size, blank)
        found = np.empty((len(rows), *each), np.int16)
        unknown = None if unknown is None else _whole("unknown", unknown, 2**15 - 1, -(2**15))
        self._tables.distances(rows, shared, size, blank, *limits, goals, unknown, found)
        return found

    def estimate(
        self, board: BoardLike, goal: BoardLike | None = None, *, size: Size | None = None, blank: Blank | None = None
    ) -> Estimates:
        """Misplaced tiles, Manhattan distance and linear conflicts, with no search."""
        return Estimates(*self._tables.estimate(board, goal, size, blank, None, None, None))

    def estimates(
        self,
        boards: ArrayLike | Iterable[BoardLike],
        heuristic: Heuristic = "manhattan",
        goal: BoardLike | Sequence[BoardLike] | None = None,
        *,
        size: Size | None = None,
        blank: Blank | None = None,
        threads: int | None = None,
    ) -> NDArray[np.int32]:
        """One of those for each board."""
        import numpy as np

        if not isinstance(heuristic, str) or heuristic not in Estimates._fields:
            raise ValueError(f"the heuristic is one of {', '.join(Estimates._fields)}")
        rows, (shared, goals) = _rows(boards), _goals(goal, size, blank)
        found = np.empty(len(rows), np.int32)
        which = Estimates._fields.index(heuristic)
        self._tables.estimates(rows, shared, size, blank, None, None, threads, goals, which, found)
        return found

    def step(
        self,
        boards: ArrayLike | Iterable[BoardLike],
        actions: ArrayLike,
        *,
        size: Size | None = None,
        blank: Blank | None = None,
        threads: int | None = None,
    ) -> tuple[NDArray[Any], NDArray[np.bool_]]:
        """The boards after the blank's steps, and which were legal. An illegal one leaves its board as it is.

        An action is 0, 1, 2 or 3, for D, L, R or U: one for each board, or one for all. An array of numbers is not
        changed; the new one has its shape, its type and its spelling of the blank.
        """
        import numpy as np

        rows = _rows(boards)
        if isinstance(rows, list):
            self.estimates(rows, size=size, blank=blank)  # Its error names the row.
            read, blank = [Board(row, size, blank) for row in rows], None
            if len({board.size for board in read}) > 1:
                raise BoardError("the boards of one step must all have the same size")
            rows = np.array(read or (boards if hasattr(boards, "__array__") else []))
        moves = np.ma.filled(actions, 4) if np.ma.isMaskedArray(actions) else np.asarray(actions)
        if moves.dtype.kind not in "iuf" or moves.shape not in ((), (len(rows),)):
            raise ValueError("the actions are numbers from 0 to 3: one for each board, or one for all")
        moved, legal = np.array(rows, order="C"), np.empty(len(rows), bool)
        if len(rows) > 0:
            column = _rows(np.broadcast_to(moves, len(rows))[:, None])
            self._tables.step(moved, None, size, blank, None, None, threads, column, legal)
        return moved, legal

    def solvable(
        self, board: BoardLike, goal: BoardLike | None = None, *, size: Size | None = None, blank: Blank | None = None
    ) -> bool:
        """Can the board reach the goal? Parity tells, with no search."""
        return self._tables.solvable(board, goal, size, blank, None, None, None)

    def solve(
        self,
        board: BoardLike,
        goal: BoardLike | None = None,
        *,
        size: Size | None = None,
        blank: Blank | None = None,
        metric: Metric | None = None,
        moves: Moves = "blank",
        reverse: bool = False,
        timeout: float | None = None,
        threads: int | None = None,
    ) -> str | None:
        """The first optimal solution in alphabetical order, such as "DRD", or None if there is none.

        With `reverse`, it is played backwards: from the goal to the board.
        """
        return self._tables.solve(board, goal, size, blank, metric, timeout, threads, moves, bool(reverse))

    def quick_solve(
        self,
        board: BoardLike,
        goal: BoardLike | None = None,
        *,
        effort: int = 2,
        size: Size | None = None,
        blank: Blank | None = None,
        metric: Metric | None = None,
        moves: Moves = "blank",
        reverse: bool = False,
        timeout: float | None = None,
        threads: int | None = None,
    ) -> QuickSolution | None:
        """A short solution for a board of any size, or None if there is none.

        Each `effort` from 1 to 4 is about ten times the work of the last, and never gives a longer solution.
        Past a `timeout`, the result is the best so far.
        """
        effort = _whole("effort", effort, 4, 1)
        asked = board, goal, size, blank, metric, timeout, threads
        found = self._tables.quick_solve(*asked, moves, bool(reverse), effort)
        return None if found is None else QuickSolution(*found)

    def play(
        self,
        board: BoardLike,
        path: str | Iterable[str | int],
        *,
        size: Size | None = None,
        blank: Blank | None = None,
        metric: Metric | None = None,
        moves: Moves = "blank",
    ) -> Board:
        """The board after some moves, written as in an answer. The `BoardError` for an illegal one names it."""
        return self._tables.play(board, None, size, blank, metric, None, None, moves, _text(path, _joined_by(" ")))

    def solutions(
        self,
        board: BoardLike,
        goal: BoardLike | None = None,
        *,
        size: Size | None = None,
        blank: Blank | None = None,
        metric: Metric | None = None,
        moves: Moves = "blank",
        reverse: bool = False,
        timeout: float | None = None,
        threads: int | None = None,
    ) -> Iterator[str]:
        """Every optimal solution in alphabetical order. Each is found when it is asked for; all share the timeout."""
        step = self._tables.solutions(board, goal, size, blank, metric, timeout, threads, moves, bool(reverse))
        return (path for path in iter(step, None))  # A generator lets in one thread at a time.

    def best_moves(
        self,
        board: BoardLike,
        goal: BoardLike | None = None,
        *,
        size: Size | None = None,
        blank: Blank | None = None,
        metric: Metric | None = None,
        moves: Moves = "blank",
        timeout: float | None = None,
        threads: int | None = None,
    ) -> list[str]:
        """Each move that starts an optimal solution. There is none for a board that is solved or unsolvable."""
        return self._tables.best_moves(board, goal, size, blank, metric, timeout, threads, moves)

    def check(
        self,
        board: BoardLike,
        answer: str | float | Iterable[str | int | BoardLike] | None,
        goal: BoardLike | None = None,
        *,
        size: Size | None = None,
        blank: Blank | None = None,
        metric: Metric | None = None,
        moves: Moves = "blank",
        require_moves: bool = False,
        any: bool = False,
        max_moves: int | None = None,
        extract: bool = False,
        trace: bool = False,
        review: bool = False,
        timeout: float | None = None,
        threads: int | None = None,
    ) -> Grade:
        """Grades a distance or moves, read as `tilebase check` reads them.

        require_moves: a bare distance other than -1 does not count.
        any:           any moves that reach the goal are right, and nothing is searched for.
        max_moves:     the same, for no more moves than this.
        extract:       the answer is somewhere in a longer text, or in a list of a game's turns or of chat messages.
        trace:         it is a solution board by board, as a text or as a list of boards.
        review:        the grade has the distance after each move, unless the time runs out.
        """
        rubric = _rubric(moves, require_moves, any, max_moves, extract, trace, review)
        text = _text(answer, _joiner(extract, trace))
        return self._tables.check(board, goal, size, blank, metric, timeout, threads, text, rubric, Grade)

    def checks(
        self,
        boards: ArrayLike | Iterable[BoardLike],
        answers: Iterable[Any],
        goal: BoardLike | Sequence[BoardLike] | None = None,
        *,
        size: Size | None = None,
        blank: Blank | None = None,
        metric: Metric | None = None,
        moves: Moves = "blank",
        require_moves: bool = False,
        any: bool = False,
        max_moves: int | None = None,
        extract: bool = False,
        trace: bool = False,
        review: bool = False,
        timeout: float | None = None,
        unknown: Any = None,
        threads: int | None = None,
    ) -> list[Grade]:
        """`check` for each board and its answer. Any `unknown` stands for a verdict that was not found in time."""
        if isinstance(answers, str | bytes | Mapping | AbstractSet) or hasattr(type(answers), "columns"):
            raise TypeError(f"many answers are a list or one column, not {type(answers).__name__}; for one, use check")
        rows, (shared, goals) = _rows(boards), _goals(goal, size, blank)
        rubric = _rubric(moves, require_moves, any, max_moves, extract, trace, review)
        join = _joiner(extract, trace)
        texts = tuple([answer if type(answer) is str else _text(answer, join) for answer in answers])
        return self._tables.checks(rows, shared, size, blank, metric, timeout, threads, goals, texts, rubric, unknown)

    def read(
        self,
        path: str | os.PathLike[str],
        pairs: bool = False,
        *,
        goal: BoardLike | None = None,
        size: Size | None = None,
        blank: Blank | None = None,
        column: str | int | None = None,
        goal_column: str | int | None = None,
        header: bool = False,
        lines: bool = False,
    ) -> list[Puzzle]:
        """The puzzles in a file, as the command line reads it with the flags of these names.

        Each has the goal that the file gives it, or else `goal`. A fault of the whole file comes last.
        """
        flags = bool(pairs), bool(lines), bool(header), _column(column), _column(goal_column)
        return [Puzzle(*row) for row in self._tables.read(None, goal, size, blank, None, None, None, path, *flags)]

    def sample(
        self,
        count: int | None = 1,
        *,
        size: Size | None = None,
        goal: BoardLike | None = None,
        blank: Blank | None = None,
        metric: Metric | None = None,
        depth: int | tuple[int, int] | None = None,
        per_depth: bool = False,
        unsolvable: bool = False,
        seed: int | None = None,
        timeout: float | None = None,
        threads: int | None = None,
    ) -> NDArray[np.uint8 | np.uint16]:
        """Distinct boards, of shape (count, rows, columns): those that `tilebase sample` draws for the same seed.

        A count of None is all of them. `depth` is one distance, or the least and the greatest. They are uniform,
        except that above 12 cells those at a depth come from random walks. From 10 to 12 cells it needs a table.
        With `per_depth`, the count is of each depth, from the least up; where there are fewer, it warns.
        """
        import numpy as np

        least, most = depth if isinstance(depth, tuple | list) else (0, _ANY_DEPTH) if depth is None else (depth, depth)
        count = None if count is None else _whole("count", count, 2**64 - 1)
        least, most = _whole("depth", least, _ANY_DEPTH), _whole("depth", most, _ANY_DEPTH)
        seed = None if seed is None else _whole("seed", seed, 2**64 - 1)
        asked = None, goal, size, blank, metric, timeout, threads
        tiles, kind, *shape = self._tables.sample(*asked, count, least, most, bool(unsolvable), seed, bool(per_depth))
        boards = np.frombuffer(tiles, kind).reshape(-1, *shape)
        if per_depth and count and len(boards) < count * (most - least + 1):
            warnings.warn(f"some depths have fewer than {count} boards; {len(boards)} were drawn in all", stacklevel=2)
        return boards

    def histogram(
        self,
        size: Size | None = None,
        goal: BoardLike | None = None,
        *,
        blank: Blank | None = None,
        metric: Metric | None = None,
    ) -> list[int]:
        """The number of boards at each distance. From 10 to 12 cells it needs a table, and above that there is none."""
        return self._tables.histogram(None, goal, size, blank, metric, None, None)

    def generate(
        self,
        size: Size | None = None,
        goal: BoardLike | None = None,
        *,
        blank: Blank | None = None,
        metric: Metric | None = None,
        path: str | os.PathLike[str] | None = None,
        threads: int | None = None,
    ) -> Path:
        """Writes a table as `tilebase-gen` does, by default into the tables folder, and returns its path."""
        return self._tables.generate(None, goal, size, blank, metric, None, threads, path)


default = Tablebase()


@lru_cache(4)
def _kept(path: str | None) -> Tablebase:
    return Tablebase(path)


def _plain(value: object) -> object:
    """With no array or scalar of one at any depth, so that its text is only its values."""
    value = to_plain(value)
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value


def _joined_by(between: str) -> Callable[[list[object]], str]:
    return lambda items: between.join(map(str, items))


def _joiner(extract: bool, trace: bool) -> Callable[[list[object]], str]:
    return _as_turns if extract else _joined_by("\n\n" if trace else " ")


def _rubric(
    moves: Moves, require_moves: bool, any: bool, max_moves: int | None, extract: bool, trace: bool, review: bool
) -> tuple[object, ...]:
    most = None if max_moves is None else _whole("max_moves", max_moves, 2**63 - 1)
    return moves, bool(require_moves), bool(any), most, bool(extract), bool(trace), bool(review)


def _column(spec: str | int | None) -> tuple[str, int, int] | None:
    """A name, a number from 1, or a range such as "2-10"."""
    numbers = re.fullmatch(r"(-?\d+)(?:-(\d+))?", str(spec))
    if not numbers:
        return None if spec is None else (str(spec), 0, 0)
    first = _whole("a column", int(numbers[1]), 100_000, 1)
    return str(spec), first, _whole("a column", int(numbers[2] or first), 100_000, first)


def _text(answer: object, join: Callable[[list[object]], str]) -> str:
    if isinstance(answer, str):
        return answer
    if isinstance(answer, bytes):
        return answer.decode(errors="replace")
    answer = to_plain(answer)
    if isinstance(answer, Sequence | Iterator) and not isinstance(answer, str):
        return join([_plain(item) for item in answer])
    return str(answer)


def _as_turn(turn: object) -> object:
    """A chat message, whether a mapping or an object, keeps its role. All else is text."""
    if isinstance(turn, Mapping):
        return {"role": turn.get("role"), "content": turn.get("content")}
    if hasattr(turn, "role") and hasattr(turn, "content"):
        return {"role": turn.role, "content": turn.content}
    return str(turn)


def _as_turns(turns: list[object]) -> str:
    import json

    def as_part(part: object) -> object:
        return {"text": getattr(part, "text", None)}

    text = json.dumps([_as_turn(turn) for turn in turns], ensure_ascii=False, default=as_part)
    return text.encode(errors="replace").decode()  # JSON has no lone surrogates.


def _whole(name: str, value: int, most: int, least: int = 0) -> int:
    if not least <= operator.index(value) <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {value}")
    return operator.index(value)


def _rows(boards: Any) -> list[Any] | NDArray[Any]:
    """An array that the library can read where it lies, or else a list."""
    if isinstance(boards, str | bytes | Board) or not (isinstance(boards, Iterable) or hasattr(boards, "__array__")):
        raise BoardError(f"many boards are an array or an iterable, not {type(boards).__name__}; for one, use distance or the like")
    if not hasattr(boards, "__array__"):
        return list(boards)
    array = as_array(boards)
    kind, width = array.dtype.kind, array.dtype.itemsize
    readable = kind in "iu" or (kind == "f" and width <= 8)
    if array.ndim > 0 and (not readable or array.size == 0):
        return list(array.tolist())
    if array.ndim not in (2, 3):
        raise BoardError(f"an array of boards has the shape (N, cells) or (N, rows, columns), not {array.shape}")
    return array.astype(f"={kind}{max(width, 4) if kind == 'f' else width}", copy=False)


def _goals(goal: Any, size: Size | None, blank: Blank | None) -> tuple[Any, Any]:
    """The one that all boards share, or else one for each."""
    return (goal, None) if _is_one_goal(goal, size, blank) else (None, _rows(goal))


def _is_one_goal(goal: Any, size: Size | None, blank: Blank | None) -> bool:
    """Many goals are no numbers, and together no legal board, since each has a blank."""
    items = goal.__array__() if hasattr(goal, "__array__") else goal
    if isinstance(goal, str) or not isinstance(items, Collection) or isinstance(next(iter(items), ""), Number):
        return True
    try:
        Board(goal, size, blank)
    except BoardError:
        return False
    return True
