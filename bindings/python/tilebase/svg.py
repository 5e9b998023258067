"""Pictures of boards and solutions. A notebook shows them, and they are text that can be saved as a .svg file."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

from ._core import Board, rewritten

if TYPE_CHECKING:
    from ._tablebase import Blank, BoardLike, Size

_CELL = 56
_MARGIN = 4
_LONGEST_SIDE = 800


class Svg(str):
    """The text of a picture."""

    def _repr_svg_(self) -> str:
        return str(self)


def draw(board: BoardLike, *, size: Size | None = None, blank: Blank | None = None) -> Svg:
    """A board."""
    return animate(board, "", size=size, blank=blank)


def animate(
    board: BoardLike, moves: str, *, size: Size | None = None, blank: Blank | None = None, seconds: float = 0.5
) -> Svg:
    """A board that plays the blank's `moves`, as `solve` gives them, over and over. Each step takes these `seconds`."""
    if not isinstance(moves, str) or not seconds > 0:
        raise ValueError("moves are letters such as 'DRD', and each takes more than 0 seconds")
    start = Board(board, size, blank)
    rows, columns = start.size
    # By tile, where it is from each frame on. The picture rests for one frame before the moves, and two after.
    stays = {
        tile: [(0, f"{cell % columns * _CELL + _MARGIN} {cell // columns * _CELL + _MARGIN}")]
        for cell, tile in enumerate(start.tiles)
    }
    gap, steps = stays.pop(0)[0][1], rewritten(start, moves, "number").split()
    for frame, tile in enumerate(map(int, steps), 2):
        stays[tile].append((frame, gap))
        gap = stays[tile][-2][1]
    last = len(steps) + 3

    side = _CELL - _MARGIN
    tiles = []
    for tile, own in sorted(stays.items()):
        motion = (
            f'<animateTransform attributeName="transform" type="translate" {_keys(own, last, rows * columns > 16)} '
            f'dur="{seconds * last:g}s" repeatCount="indefinite"/>'
        )
        tiles.append(
            f'<g transform="translate({own[0][1]})">{motion if len(own) > 1 else ""}'
            f'<rect width="{side}" height="{side}" rx="6" fill="#f6efe0"/>'
            f'<text x="{side // 2}" y="{side // 2}" dy=".35em">{tile}</text></g>'
        )
    width, height = columns * _CELL + _MARGIN, rows * _CELL + _MARGIN
    scale = min(1, _LONGEST_SIDE / max(width, height))
    title = f"{start} {rewritten(start, moves, 'blank')}".strip()  # The caller's own text may hold what XML forbids.
    return Svg(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{round(width * scale)}" height="{round(height * scale)}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" '
        f'font-size="{24 if len(stays) < 1000 else 18}" text-anchor="middle" fill="#23303b">'
        f"<title>{title}</title>"
        f'<rect width="{width}" height="{height}" rx="9"/>{"".join(tiles)}</svg>'
    )


def _keys(stays: list[tuple[int, str]], last: int, sparse: bool) -> str:
    """A tile's place in each frame up to the last; if `sparse`, only in those that start or end a stay."""
    keys: dict[int, str] = {}
    for (first, place), (end, _) in pairwise([*stays, (last + 1, "")]):
        keys |= dict.fromkeys((first, end - 1) if sparse else range(first, end), place)
    times = f' keyTimes="{";".join(f"{frame / last:.8f}" for frame in keys)}"' if sparse else ""
    return f'values="{";".join(keys.values())}"{times}'
