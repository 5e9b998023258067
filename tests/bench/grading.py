"""The benchmark's group for `check`."""

from __future__ import annotations

import json
import random
from pathlib import Path

import oracle
from timing import Bench, Job, digest

REPLIES = 1_000_000


class Grading:
    def __init__(self, tilebase: Path, bench: Bench) -> None:
        self.tilebase = tilebase
        self.bench = bench

    def file(self, name: str, text: str) -> str:
        (self.bench.scratch / name).write_text(text)
        return name

    def run(self) -> None:
        self.many_replies()
        self.long_replies("3x3", "1 2 3/4 5 0/7 8 6", 1)
        self.long_replies("4x4", "2 8 7 11/5 0 4 15/13 9 14 3/1 10 6 12", 42)

    def many_replies(self) -> None:
        """A third each are right, stop halfway, and start with a detour."""
        rng = random.Random(7)
        solved = [(board, path) for board, path in oracle.first_paths().items() if path]
        start = '{"file":"replies.jsonl","line":%d,"puzzle":"%s","goal":"1 2 3/4 5 6/7 8 0","distance":%d,'
        mark = '"answers":"replies.jsonl","verdict":"%s","length":%d,"first_mistake":%s,"left":%d,'
        records, answers, marks = [], [], []
        for line, (board, path) in enumerate(rng.choices(solved, k=REPLIES), 1):
            half = len(path) // 2
            back = path[0].translate(str.maketrans("DLRU", "URLD"))
            kinds = [
                (path, "right", "null", 0),
                (path[:half], "unfinished", "null", len(path) - half),
                (path[0] + back + path, "longer", "2", 0),
            ]
            reply, verdict, mistake, left = rng.choice(kinds)
            records.append(json.dumps({"id": line, "board": oracle.packed(board), "reply": reply}) + "\n")
            known = start % (line, oracle.rows(board, 3, "/"), len(path))
            answers.append(known + '"error":null}\n')
            marks.append(known + mark % (verdict, len(reply), mistake, left) + '"error":null}\n')

        flags = ["--format", "jsonl", self.file("replies.jsonl", "".join(records))]
        answering = Job("answering 1M JSON Lines, as JSON", [self.tilebase, *flags], digest("".join(answers)))
        command: list[str | Path] = [self.tilebase, "check", "--answer-column", "reply", *flags]
        grading = Job("Grading their replies", command, digest("".join(marks)), answering, 3, 64, status=1)
        self.bench.compare(9, answering, grading)

    def long_replies(self, shape: str, board: str, distance: int) -> None:
        jobs: list[Job] = []
        for name, pairs in ("a tenth of a reply", 52_000), ("1 MiB of moves", 520_000):
            command: list[str | Path] = [self.tilebase, "check", "-p", board, "--answers"]
            command.append(self.file(f"{pairs}.txt", "UD" * pairs))
            best = f"{distance} move{'s' * (distance != 1)}"
            said = f"argument:1: stops short of the goal, at {board}; the best is {best}\n0 of 1 right\n"
            jobs.append(Job(f"{name}, {shape}", command, digest(said), status=1))
        jobs[1].against, jobs[1].target = jobs[0], 10
        self.bench.compare(9, *jobs)
