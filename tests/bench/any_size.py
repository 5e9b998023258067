"""The benchmark's group for boards of more than 16 cells."""

from __future__ import annotations

import json
import math
import os
import random
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

from sixteen import Board, Sixteen, as_text
from timing import Bench, Job, digest


@dataclass
class BoardSet:
    name: str
    boards: list[Board]
    goal: str
    measure: str  # What its lengths are set against,
    lengths: list[int]  # and that for each board.
    limits: tuple[float, ...] = ()  # By effort.


def goal_of(cells: int, name: str) -> list[int]:
    return [*range(cells)] if name == "first" else [*range(1, cells), 0]


def manhattan(board: Board) -> int:
    """To the blank last."""
    side = math.isqrt(len(board))
    homes = [(cell, tile - 1) for cell, tile in enumerate(board) if tile]
    return sum(abs(cell // side - home // side) + abs(cell % side - home % side) for cell, home in homes)


def played(board: Board, moves: str) -> list[int]:
    tiles, side = list(board), math.isqrt(len(board))
    blank = tiles.index(0)
    for move in moves:
        row, column = blank // side + (move == "D") - (move == "U"), blank % side + (move == "R") - (move == "L")
        if not (0 <= row < side and 0 <= column < side):
            raise SystemExit("a quick solution has an illegal move")
        tiles[blank], blank = tiles[row * side + column], row * side + column
        tiles[blank] = 0
    return tiles


def walks(count: int, moves: int, side: int = 5) -> list[Board]:
    """With no step straight back."""
    rng = random.Random(7)
    cells = range(side * side)
    near = [[to for to in cells if abs(to // side - at // side) + abs(to % side - at % side) == 1] for at in cells]
    boards: list[Board] = []
    for _ in range(count):
        tiles, blank, before = goal_of(len(cells), "last"), cells[-1], -1
        for _ in range(moves):
            to = rng.choice([cell for cell in near[blank] if cell != before])
            tiles[blank], tiles[to], before, blank = tiles[to], 0, blank, to
        boards.append(tiles)
    return boards


class AnySize:
    def __init__(self, build: Path, bench: Bench) -> None:
        self.tools = build / "tests" / "bench"
        self.tilebase = build / "bin" / "tilebase"
        self.bench = bench
        self.unit = Sixteen(build, bench).unit()

    def file(self, name: str, boards: list[Board]) -> Path:
        path = self.bench.scratch / f"{digest(name)}.txt"
        path.write_text(as_text(boards))
        return path

    def drawn(self, side: int, count: int, *limits: float) -> BoardSet:
        command: list[str | Path] = [
            self.tilebase,
            "sample",
            "--size",
            f"{side}x{side}",
            "-n",
            str(count),
            "--seed",
            "1",
        ]
        lines = subprocess.check_output(command, text=True).splitlines()
        boards: list[Board] = [[int(word) for word in line.replace("/", " ").split()] for line in lines]
        return BoardSet(
            f"{count} random {side}x{side}", boards, "last", "Manhattan distance", [*map(manhattan, boards)], limits
        )

    def named(self, variable: str, side: int, name: str, goal: str, measure: str, *limits: float) -> BoardSet:
        """From the file that the variable names: a header, then a board, a tab and a length on each line."""
        if variable not in os.environ:
            return self.drawn(side, 50)
        rows = [line.split("\t") for line in Path(os.environ[variable]).read_text().splitlines()[1:]]
        boards: list[Board] = [[int(word) for word in row[0].replace("/", " ").split()] for row in rows]
        return BoardSet(name, boards, goal, measure, [int(row[1]) for row in rows], limits)

    def quick(self, boards: BoardSet, effort: int, units: float | None, mib: int | None = None) -> None:
        command: list[str | Path] = [self.tilebase, "solve", "--effort", str(effort), "--goal", boards.goal]
        job = Job(f"{boards.name}, effort {effort}", [*command, "--format", "jsonl"], None, self.unit, units, mib)
        job.stdin, job.stdout = self.file(boards.name, boards.boards), self.bench.scratch / "quick.jsonl"
        self.bench.compare(3 if effort == 1 else 1, job)
        paths = [json.loads(line)["moves"] for line in job.stdout.read_text().splitlines()]
        for board, path in zip(boards.boards, paths, strict=True):
            if played(board, path) != goal_of(len(board), boards.goal):
                raise SystemExit(f"{job.name}: a solution does not reach the goal")
        total = sum(map(len, paths))
        limit = boards.limits[effort - 1] if effort <= len(boards.limits) else math.inf
        missed = total / sum(boards.lengths) > limit
        self.bench.missed += missed
        target = f"{limit}x{' MISSED' * missed}" if limit < math.inf else ""
        print(
            f"| Their mean length: {total / len(paths):,.1f} | | | {total / sum(boards.lengths):.4g}x {boards.measure} | {target} |"
        )

    def exact(self) -> None:
        path = self.file("walks", walks(200, 50))
        command: list[str | Path] = [self.tools / "manhattan_baseline", "5", "5", *map(str, goal_of(25, "last"))]
        plain = Job("the plain IDA*", command, stdin=path, stdout=self.bench.scratch / "plain.txt")
        self.bench.compare(1, plain)
        right = [line.split(" ") for line in Path(plain.stdout).read_text().splitlines()]
        distances, paths = (digest("".join(f"{row[i]}\n" for row in right)) for i in (0, 1))
        self.bench.compare(
            5,
            Job("200 5x5 from walks of 50 moves", [self.tilebase], distances, plain, 0.1, stdin=path),
            Job("`solve` on them", [self.tilebase, "solve"], paths, plain, stdin=path),
        )
        self.bench.compare(51, Job("One easy 5x5", [self.tilebase], stdin=self.file("easy", walks(1, 30))))

    def run(self) -> None:
        self.exact()
        korf = self.named("KORF_FELNER", 5, "Korf and Felner's 5x5", "first", "the optimum", 1.032, 1.018, 1.008)
        six = self.named("DEEPCUBEA_6X6", 6, "DeepCubeA's 6x6", "last", "DeepCubeA's", 1.06, 1.033, 1.016, 1.002)
        seven = self.named("DEEPCUBEA_7X7", 7, "DeepCubeA's 7x7", "last", "DeepCubeA's", 1.10, 1.054, 1.026, 1.002)
        for boards in korf, six, seven, self.drawn(10, 50, 1.80, 1.62, 1.52):
            for effort, units in (1, 0.1), (2, 1), (3, 10):
                self.quick(boards, effort, units)
        for boards in six, seven:
            first = replace(boards, name=f"16 of {boards.name}", boards=boards.boards[:16], lengths=boards.lengths[:16])
            self.quick(first, 4, None, 1024)
        self.quick(self.drawn(5, 1), 3, None)
        self.quick(self.drawn(100, 1, math.inf, 1.7), 2, 2, 256)

        cycled = [2, 51, *range(3, 51), 1, *range(52, 2500), 0]
        self.quick(BoardSet("A 50x50 with three tiles cycled", [cycled], "last", "the optimum", [196], (math.inf, 1.275)), 2, 0.3)
        walked = BoardSet("20 20x20 from walks", walks(20, 400, 20), "last", "the walks", [400] * 20, (math.inf, 1.2))
        self.quick(walked, 2, None)
