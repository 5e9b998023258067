"""The benchmark's group for the 15-puzzle. All goals have the blank first, unless they say otherwise."""

from __future__ import annotations

import os
import random
import subprocess
from collections.abc import Sequence
from pathlib import Path

from timing import Bench, Job, digest

Board = Sequence[int]

EASY = (4, 1, 2, 3, 8, 5, 6, 7, 9, 13, 10, 11, 12, 0, 14, 15)
EIGHTY_MOVES = (0, 12, 9, 13, 15, 11, 10, 14, 3, 7, 2, 5, 4, 8, 6, 1)  # With the blank last.


def can_reach(board: Board, goal: Board) -> bool:
    def parity(tiles: Board) -> int:
        inversions = sum(0 < later < tile for i, tile in enumerate(tiles) for later in tiles[i:])
        return (inversions + tiles.index(0) // 4) % 2

    return parity(board) == parity(goal)


def random_boards(count: int, goal: Board) -> list[Board]:
    rng = random.Random(6)
    boards: list[Board] = []
    while len(boards) < count:
        board = rng.sample(range(16), 16)
        if can_reach(board, goal):
            boards.append(board)
    return boards


def published(variable: str) -> list[Board]:
    """The boards in the file that this variable names: the last 16 numbers of each line."""
    text = Path(os.environ[variable]).read_text() if variable in os.environ else ""
    return [[int(word) for word in line.split()[-16:]] for line in text.splitlines() if line.strip()]


def as_text(boards: Sequence[Board]) -> str:
    return "".join(" ".join(map(str, board)) + "\n" for board in boards)


class Sixteen:
    def __init__(self, build: Path, bench: Bench) -> None:
        self.tools = build / "tests" / "bench"
        self.tilebase = build / "bin" / "tilebase"
        self.generator = build / "bin" / "tilebase-gen"
        self.bench = bench
        self.no_tables = {"TILEBASE_TABLES": str(bench.scratch / "none")}
        self.tables = {"TILEBASE_TABLES": str(bench.scratch / "patterns")}
        self.making = Job("the textbook's making", [])

    def textbook(self, name: str, boards: Sequence[Board]) -> tuple[Job, list[str]]:
        """Its time for the search alone, and its solutions."""
        command = [self.tools / "textbook_baseline"]
        ran = subprocess.run(command, input=as_text(boards), capture_output=True, text=True, check=True)
        making, searching, nodes = ran.stderr.split()
        self.making.seconds.append(float(making))
        print(f"| The textbook's nodes, {name} | | | {int(nodes) // len(boards):,} a board | |")
        job = Job(f"the textbook's search, {name}", [], seconds=[float(searching)])
        self.bench.report(job)
        return job, ran.stdout.splitlines()

    def unit(self) -> Job:
        """U, the unit of time."""
        korf = published("KORF100")
        job, _ = self.textbook("Korf's 100" if korf else "100 random boards", korf or random_boards(100, range(16)))
        job.name = "U"
        return job

    def job(self, name: str, boards: Sequence[Board], distances: Sequence[int], goal: str = "first") -> Job:
        path = self.bench.scratch / f"{digest(name)}.txt"
        path.write_text(as_text(boards))
        right = digest("".join(f"{distance}\n" for distance in distances))
        return Job(name, [self.tilebase, "--goal", goal], right, stdin=path, env=self.tables)

    def run(self) -> None:
        thousand = random_boards(1000, range(16))
        korf = published("KORF100")
        hundred, name = (korf, "Korf's 100") if korf else (thousand[:100], "100 random boards")
        hardest = published("ANTIPODES") or [EIGHTY_MOVES]
        search_100, paths = self.textbook(name, hundred)
        search_1000, paths_1000 = self.textbook("1,000 random boards", thousand)
        self.bench.report(self.making)
        lengths = [len(path) for path in paths]

        easy = self.job("No table: one easy 4x4", [EASY], [4])
        small = self.job(f"No table: {name}", hundred, lengths)
        slowest = self.job("No table: one board of 80 moves", [EIGHTY_MOVES], [80], "last")
        easy.env = small.env = slowest.env = self.no_tables
        easy.against, easy.target = self.making, 0.03
        small.against, small.target, small.mib = search_100, 0.4, 64
        slowest.turns = 1
        self.bench.compare(5, easy, small, slowest)

        command: list[str | Path] = [self.generator, "--size", "4x4"]
        self.bench.compare(3, Job("`tilebase-gen --size 4x4`", command, None, self.making, 0.8, 1024, env=self.tables))
        table = Path(self.tables["TILEBASE_TABLES"]) / "4x4.tb.zst"
        size = table.stat().st_size
        self.bench.missed += size > 200e6
        print(f"| Its file: {size:,} bytes | | | | 200 MB{' MISSED' * (size > 200e6)} |")

        many = self.job("1,000 random boards", thousand, [len(path) for path in paths_1000])
        many.against, many.target, many.mib = search_1000, 0.0166, 256
        solved = self.job("`solve` on them", thousand, [])
        solved.command.append("solve")
        solved.expected, solved.against = digest("".join(f"{path}\n" for path in paths_1000)), search_1000
        deep = self.job(f"{len(hardest)} of the boards of 80 moves", hardest, [80] * len(hardest), "last")
        deep.against, deep.target = search_100, 1
        wc = Job("`wc -l`, that file", ["wc", "-l", table])
        one = self.job(f"The first of {name}", hundred[:1], lengths[:1])
        one.against, one.target = wc, 4
        self.bench.compare(7, many, solved, deep, wc, one)
        self.bench.compare(1, Job("`verify`, 4x4", [self.tilebase, "verify", "--table", table]))
        edge = [*range(1, 15), 0, 15]
        words, boards = " ".join(map(str, edge)), random_boards(1000, edge)
        subprocess.run([self.generator, "-q", "--goal", words], env=os.environ | self.tables, check=True)
        said = subprocess.check_output([self.tilebase, "--goal", words], input=as_text(boards), text=True, env=self.no_tables)
        self.bench.compare(7, self.job("1,000 boards, the blank on an edge", boards, [*map(int, said.split())], words))
        self.count_nodes()

    def count_nodes(self) -> None:
        for place, blank in ("in a corner", 15), ("on an edge", 14), ("in the centre", 10):
            goal = [*range(1, blank + 1), 0, *range(blank + 1, 16)]
            words = " ".join(map(str, goal))
            subprocess.run([self.generator, "-q", "--goal", words], env=os.environ | self.tables, check=True)
            for kind, env, count in ("Small", self.no_tables, 200), ("Large", self.tables, 1000):
                self.nodes(f"{kind} tables, the blank {place}", random_boards(count, goal), words, "single", env)

    def nodes(self, name: str, boards: Sequence[Board], goal: str, metric: str, env: dict[str, str]) -> None:
        said = subprocess.check_output([self.tools / "nodes", goal, metric], input=as_text(boards), text=True, env=env)
        nodes, nanoseconds = said.split()
        print(f"| {name} | | | {int(nodes):,} nodes a board, {float(nanoseconds):.0f} ns a node | |", flush=True)
