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
        self.whole_replies()
        self.unclosed()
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

    def whole_replies(self) -> None:
        """Each reasons move by move for 4 KB. A third each end in a tag, in a label, and with no mark."""
        rng = random.Random(7)
        solved = [(board, path) for board, path in oracle.first_paths().items() if path]
        records, distances = [], []
        for board, path in rng.choices(solved, k=100_000):
            step = f"Now the board is:\n{oracle.rows(board, 3, chr(10))}\nPossible moves: up, left. We could go left, but "
            step += "that would take a tile further from its place, so let us try the other way and count again.\n\n"
            ending = rng.choice([f"<answer>{path}</answer>", f"**Answer:** {', '.join(path)}\nDone.", f"So:\n{path}"])
            records.append(json.dumps({"board": oracle.packed(board), "reply": step * (4096 // len(step)) + ending}) + "\n")
            distances.append(f"{len(path)}\n")
        name = self.file("whole.jsonl", "".join(records))
        answering = Job("answering 100,000 records of 4 KB", [self.tilebase, name], digest("".join(distances)))
        command: list[str | Path] = [self.tilebase, "check", "--extract", "--answer-column", "reply", name]
        grading = Job("Extracting their answers", command, digest("100000 of 100000 right\n"), answering, 3, 64)
        self.bench.compare(9, answering, grading)

    def unclosed(self) -> None:
        """Ten times the text may take ten times as long, and half as much again for the caches."""
        for flag in "--extract", "--trace":
            jobs: list[Job] = []
            for name, times in ("a tenth of that text", 2_000), (f"1 MiB of unclosed marks, {flag}", 20_000):
                text = "".join(mark * times for mark in ("<answer>", "\\boxed{", "[(", "```x\n", "Answer: ", "1 2 3\n", "<solution>", "<think>"))
                command: list[str | Path] = [self.tilebase, "check", flag, "-p", "103425786", "--answers"]
                jobs.append(Job(name, [*command, self.file(f"unclosed{times}.txt", text)], status=1))
            jobs[1].against, jobs[1].target = jobs[0], 15
            self.bench.compare(9, *jobs)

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
