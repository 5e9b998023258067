"""The benchmark's group for the multi-tile metric."""

from __future__ import annotations

import os
import random
import re
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

import oracle
from any_size import played
from oracle import Tiles
from sixteen import Board, Sixteen, as_text, published, random_boards
from timing import Bench, Job, digest

GOAL = oracle.blank_last(16)
FARTHEST = (1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15, 4, 8, 12, 0)


def slides(board: Tiles, cols: int) -> Iterator[tuple[str, Tiles]]:
    for move, near in oracle.steps(board, cols):
        after: Tiles | None = near
        while after:
            yield move, after
            after = dict(oracle.steps(after, cols)).get(move)


def distances_3x3() -> dict[Tiles, int]:
    found: dict[Tiles, int] = {oracle.LAST: 0}
    queue = list(found)
    for board in queue:
        for _, near in slides(board, 3):
            if near not in found:
                found[near] = found[board] + 1
                queue.append(near)
    return found


def walks(count: int, moves: int) -> list[Board]:
    """Of the 4x4, along a row and a column in turn."""
    rng = random.Random(8)
    boards: list[Board] = []
    for _ in range(count):
        board = GOAL
        for turn in range(moves):
            board = rng.choice([near for move, near in slides(board, 4) if move in ("LR", "DU")[turn % 2]])
        boards.append(board)
    return boards


class Multi:
    def __init__(self, build: Path, bench: Bench) -> None:
        self.single: list[str | Path] = [build / "bin" / "tilebase"]
        self.multi = [*self.single, "--metric", "multi"]
        self.generator = build / "bin" / "tilebase-gen"
        self.bench = bench
        self.no_tables = {"TILEBASE_TABLES": str(bench.scratch / "none")}
        self.tables = {"TILEBASE_TABLES": str(bench.scratch / "axes")}
        self.sixteen = Sixteen(build, bench)
        self.unit = self.sixteen.unit()

    def file(self, name: str, text: str) -> Path:
        (self.bench.scratch / name).write_text(text)
        return self.bench.scratch / name

    def look_ups(self) -> None:
        far = distances_3x3()
        many = random.Random(1).choices(oracle.all_grids(), k=10_000_000)
        for name, turns, boards in ("one 3x3", 1001, [(8, 6, 7, 2, 5, 4, 3, 0, 1)]), ("10M packed", 21, many):
            path = self.file("packed.txt", "".join(oracle.packed(board) + "\n" for board in boards))
            single = Job(f"single-tile, {name}", self.single, stdin=path)
            right = digest("".join(f"{far.get(board, -1)}\n" for board in boards))
            self.bench.compare(turns, single, Job(f"Multi-tile, {name}", self.multi, right, single, 1.15, stdin=path))

    def generators(self) -> None:
        command: list[str | Path] = [self.generator, "--size", "3x4"]
        single = Job("single-tile, `tilebase-gen --size 3x4`", command, env=self.tables)
        multi = Job("The same, multi-tile", [*command, "--metric", "multi"], None, single, 3, 512, env=self.tables)
        command = [self.generator, "--size", "4x4", "--metric", "multi"]
        self.bench.compare(3, single, multi, Job("The 4x4, multi-tile", command, None, self.unit, 8, 1024, env=self.tables))
        size = (Path(self.tables["TILEBASE_TABLES"]) / "4x4-multi.tb.zst").stat().st_size
        self.bench.missed += size > 200e6
        print(f"| Its file: {size:,} bytes | | | | 200 MB{' MISSED' * (size > 200e6)} |")

    def lengths(self, boards: Sequence[Board]) -> list[int]:
        """Of solutions that are played here. They are found without the table, which the timed jobs may use."""
        env = os.environ | self.no_tables
        said = subprocess.check_output([*self.single, "solve", *self.multi[1:]], input=as_text(boards), text=True, env=env)
        found = [re.findall(r"(\D)(\d?)", path) for path in said.splitlines()]
        for board, pushes in zip(boards, found, strict=True):
            if played(board, "".join(move * int(count or 1) for move, count in pushes)) != list(GOAL):
                raise SystemExit("a multi-tile solution does not reach the goal")
        return [len(pushes) for pushes in found]

    def job(self, name: str, boards: Sequence[Board], lengths: Sequence[int], units: float | None) -> Job:
        right = digest("".join(f"{length}\n" for length in lengths))
        env = self.no_tables if name.startswith("No table") else self.tables
        return Job(name, self.multi, right, self.unit, units, stdin=self.file(digest(name), as_text(boards)), env=env)

    def run(self) -> None:
        self.look_ups()
        self.generators()
        thousand, near = random_boards(1000, GOAL), walks(100, 20)
        lengths = self.lengths(thousand)
        print(f"| Their mean distance: {sum(lengths) / len(lengths):.2f} | | | | |")
        hundred = self.job("No table: 100 random 4x4", thousand[:100], lengths[:100], 1.3)
        hundred.mib = 64
        easy = self.job("No table: 100 4x4 from walks of 20 moves", near, self.lengths(near), 0.1)
        self.bench.compare(5, self.job("1,000 random 4x4", thousand, lengths, 0.38), easy, hundred)
        self.sixteen.nodes("With the table", thousand, oracle.spaced(GOAL), "multi", self.tables)
        hardest = published("MULTI_ANTIPODES") or [FARTHEST]
        self.bench.compare(1, self.job(f"{len(hardest)} of the boards of 43 moves", hardest, [43] * len(hardest), None))
