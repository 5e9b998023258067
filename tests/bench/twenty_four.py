"""The benchmark's groups for optimal solutions of random boards of 20 and 25 cells."""

from __future__ import annotations

import os
import subprocess
from pathlib import Path

from any_size import AnySize, played
from timing import Bench, Job, digest

# The easier of Korf and Felner's boards, by their numbers.
EASIER = (1, 3, 4, 5, 6, 13, 16, 20, 22, 25, 27, 28, 29, 30, 32, 36, 37, 38, 40, 44, 47, 49)


class TwentyFour(AnySize):
    def __init__(self, build: Path, bench: Bench) -> None:
        super().__init__(build, bench)
        self.tables = {"TILEBASE_TABLES": str(bench.scratch / "5x5")}
        generate: list[str | Path] = [build / "bin" / "tilebase-gen", "--size", "5x5"]
        self.once(Job("`tilebase-gen --size 5x5`", generate, None, self.unit, 15, 1536, env=self.tables))
        print(f"| Its file: {(bench.scratch / '5x5' / '5x5.tb.zst').stat().st_size:,} bytes | | | | 800 MB |")
        self.published = self.named("KORF_FELNER", 5, "Korf and Felner's", "first", "the optimum")

    def once(self, job: Job) -> list[str]:
        """Its lines. These jobs are too long to run twice, and no release can do them."""
        job.stdout = self.bench.scratch / "once.txt"
        job.seconds.append(self.bench.run(job, job.stdout))
        self.bench.report(job)
        return job.stdout.read_text().splitlines()

    def easier(self) -> None:
        boards = [self.published.boards[n - 1] for n in EASIER]
        lengths = [self.published.lengths[n - 1] for n in EASIER]
        stdin, flags = self.file("easier", boards), ["--goal", "first", "--timeout", "1e6"]
        for name, env, units, mib in ("with that table", self.tables, 30, 1024), ("with no file", {}, 50, None):
            job = Job(f"The 22, {name}", [self.tilebase, *flags], None, self.unit, units, mib, stdin, env=env)
            if self.once(job) != [str(length) for length in lengths]:
                raise SystemExit(f"{job.name}: wrong answers")
        job = Job("`solve` on the 22", [self.tilebase, "solve", *flags], None, self.unit, stdin=stdin, env=self.tables)
        for board, length, path in zip(boards, lengths, self.once(job), strict=True):
            if (len(path), played(board, path)) != (length, [*range(25)]):
                raise SystemExit(f"{job.name}: wrong answers")

    def run(self) -> None:
        if "KORF_FELNER" in os.environ:
            self.easier()
        stdin = self.bench.scratch / f"{digest('4x5')}.txt"
        stdin.write_bytes(subprocess.check_output([self.tilebase, "sample", "--size", "4x5", "-n", "100", "--seed", "1"]))
        self.once(Job("100 random 4x5, with no file", [self.tilebase, "--timeout", "1e6"], None, self.unit, 25, stdin=stdin))

    def all_fifty(self) -> None:
        command: list[str | Path] = [self.tilebase, "--goal", "first", "--timeout", str(10 * self.unit.median)]
        stdin = self.file("fifty", self.published.boards)
        found = self.once(Job("All 50, in 10 U each", command, None, self.unit, stdin=stdin, env=self.tables, status=1))
        if any(answer not in ("unknown", str(length)) for answer, length in zip(found, self.published.lengths)):
            raise SystemExit("all 50: wrong answers")
        unknown = found.count("unknown")
        self.bench.missed += unknown > 25
        print(f"| Of those, unknown: {unknown} | | | | 25{' MISSED' * (unknown > 25)} |")
