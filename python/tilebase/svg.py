"""Pictures of boards and solutions. A notebook shows them, and they are text that can be saved as a .svg file."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._core import Board

if TYPE_CHECKING:
    from ._tablebase import BoardLike, Size

_CELL = 56
_MARGIN = 4


class Svg(str):
    """The text of a picture."""

    def _repr_svg_(self) -> str:
        return str(self)


def draw(board: BoardLike, *, size: Size | None = None) -> Svg:
    """A board."""
    return animate(board, "", size=size)


def animate(board: BoardLike, moves: str, *, size: Size | None = None, seconds: float = 0.5) -> Svg:
    """A board that plays the blank's `moves`, as `solve` gives them, over and over. Each takes these `seconds`."""
    if not isinstance(moves, str) or not seconds > 0:
        raise ValueError("moves are letters such as 'DRD', and each takes more than 0 seconds")
    boards = [Board(board, size)]
    for number, move in enumerate(moves, 1):
        after = boards[-1].moved(move)
        if after is None:
            raise ValueError(f"move {number} is illegal")
        boards.append(after)

    rows, columns = boards[0].size
    width, height = columns * _CELL + _MARGIN, rows * _CELL + _MARGIN
    frames = [boards[0], *boards, boards[-1], boards[-1]]  # It rests at both ends.
    side = _CELL - _MARGIN
    tiles = []
    for tile in range(1, rows * columns):
        cells = [divmod(frame.tiles.index(tile), columns) for frame in frames]
        places = [f"{column * _CELL + _MARGIN} {row * _CELL + _MARGIN}" for row, column in cells]
        motion = (
            f'<animateTransform attributeName="transform" type="translate" values="{";".join(places)}" '
            f'dur="{seconds * (len(frames) - 1):g}s" repeatCount="indefinite"/>'
        )
        tiles.append(
            f'<g transform="translate({places[0]})">{motion if len(set(places)) > 1 else ""}'
            f'<rect width="{side}" height="{side}" rx="6" fill="#f6efe0"/>'
            f'<text x="{side // 2}" y="{side // 2}" dy=".35em">{tile}</text></g>'
        )
    return Svg(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'role="img" font-family="sans-serif" font-size="24" text-anchor="middle" fill="#23303b">'
        f"<title>{f'{boards[0]} {moves}'.strip()}</title>"
        f'<rect width="{width}" height="{height}" rx="9"/>{"".join(tiles)}</svg>'
    )
