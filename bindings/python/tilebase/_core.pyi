from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Any, final

from numpy.typing import DTypeLike, NDArray

from ._results import Grade
from ._tablebase import Blank, BoardLike, Moves, Size

__version__: str

@final
class Board:
    def __init__(self, board: BoardLike, size: Size | None = None, blank: Blank | None = None) -> None: ...
    @property
    def size(self) -> tuple[int, int]: ...
    @property
    def tiles(self) -> tuple[int, ...]: ...
    def moved(self, move: str) -> Board | None: ...
    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]: ...
    def _repr_svg_(self) -> str: ...

def cell_columns(names: tuple[str, ...], /) -> list[int] | list[list[int]] | None: ...
def rewritten(board: Board, path: str, moves: Moves, /) -> str: ...
def to_plain(value: object, /) -> object: ...

class Tables:
    def __init__(self, path: str | PathLike[str] | None, /) -> None: ...
    distance: Callable[..., int | None]
    solvable: Callable[..., bool]
    quick_solve: Callable[..., tuple[str, int, int] | None]
    play: Callable[..., Board]
    solve: Callable[..., str | None]
    best_moves: Callable[..., list[str]]
    solutions: Callable[..., Callable[[], str | None]]
    check: Callable[..., Grade]
    estimate: Callable[..., tuple[int, int, int]]
    distances: Callable[..., None]
    estimates: Callable[..., None]
    step: Callable[..., None]
    checks: Callable[..., list[Any]]
    read: Callable[..., list[tuple[Any, ...]]]
    sample: Callable[..., tuple[bytearray, str, int, int]]
    histogram: Callable[..., list[int]]
    generate: Callable[..., Path]
