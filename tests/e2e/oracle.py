"""What the tests and the benchmark take for the truth. It shares no code with the product."""

from __future__ import annotations

import functools
import itertools
import random
from collections import deque
from collections.abc import Iterator, Sequence

Tiles = tuple[int, ...]

LAST = (1, 2, 3, 4, 5, 6, 7, 8, 0)
FIRST = (0, 1, 2, 3, 4, 5, 6, 7, 8)
SNAIL = (1, 2, 3, 8, 0, 4, 7, 6, 5)


def steps(board: Tiles, cols: int = 3) -> Iterator[tuple[str, Tiles]]:
    """Each move of the blank, in alphabetical order, and the board after it."""
    blank = board.index(0)
    row, col = divmod(blank, cols)
    for letter, r, c in (("D", row + 1, col), ("L", row, col - 1), ("R", row, col + 1), ("U", row - 1, col)):
        if 0 <= r < len(board) // cols and 0 <= c < cols:
            after = list(board)
            after[blank], after[r * cols + c] = after[r * cols + c], 0
            yield letter, tuple(after)


@functools.cache
def distances(goal: Tiles = LAST, cols: int = 3) -> dict[Tiles, int]:
    """A naive breadth-first search. Boards that cannot reach the goal are missing."""
    found = {goal: 0}
    queue = deque([goal])
    while queue:
        board = queue.popleft()
        for _, after in steps(board, cols):
            if after not in found:
                found[after] = found[board] + 1
                queue.append(after)
    return found


@functools.cache
def first_paths(goal: Tiles = LAST, cols: int = 3) -> dict[Tiles, str]:
    """The first optimal solution of each board, in alphabetical order."""
    far = distances(goal, cols)
    paths = {goal: ""}
    for board in itertools.islice(far, 1, None):
        paths[board] = next(move + paths[after] for move, after in steps(board, cols) if far[after] < far[board])
    return paths


def solutions(board: Tiles, goal: Tiles, cols: int) -> list[str]:
    """Every optimal solution in alphabetical order, by IDA* on the Manhattan distance. There must be one."""
    homes = {tile: divmod(cell, cols) for cell, tile in enumerate(goal)}

    def estimate(tiles: Tiles) -> int:
        return sum(abs(i // cols - homes[t][0]) + abs(i % cols - homes[t][1]) for i, t in enumerate(tiles) if t)

    def within(moves: int, tiles: Tiles, before: Tiles) -> Iterator[str]:
        if tiles == goal:
            yield ""
            return
        for letter, after in steps(tiles, cols):
            if after != before and estimate(after) < moves:
                yield from (letter + rest for rest in within(moves - 1, after, tiles))

    return next(found for bound in itertools.count(estimate(board), 2) if (found := list(within(bound, board, ()))))


def scrambled(board: Tiles, cols: int, moves: int, rng: random.Random) -> Tiles:
    """The end of a random walk that never steps straight back."""
    before = board
    for _ in range(moves):
        before, board = board, rng.choice([after for _, after in steps(board, cols) if after != before])
    return board


def blank_last(cells: int) -> Tiles:
    return (*range(1, cells), 0)


@functools.cache
def all_grids() -> list[Tiles]:
    return list(itertools.permutations(range(9)))


def packed(board: Sequence[int]) -> str:
    return "".join(map(str, board))


def spaced(board: Sequence[int]) -> str:
    return " ".join(map(str, board))


def rows(board: Sequence[int], cols: int = 3, between: str = "\n") -> str:
    return between.join(spaced(board[i : i + cols]) for i in range(0, len(board), cols))


def rank(board: Sequence[int], cols: int) -> int | None:
    """As docs/table-format.md defines it, for a goal with its tiles in order and the blank last."""
    tiles = [tile for tile in board if tile]
    index, inversions, orders = 0, 0, 1
    for i, tile in enumerate(tiles):
        digit = sum(later < tile for later in tiles[i + 1 :])
        index = index * (len(tiles) - i) + digit
        inversions += digit
        orders *= i + 1
    rows_up = (len(board) - 1 - board.index(0)) // cols
    if (inversions + rows_up * (cols - 1)) % 2:
        return None
    return board.index(0) * orders // 2 + index // 2
