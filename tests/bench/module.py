"""module.py TILEBASE: the benchmark's group for the Python package. It runs in a scratch folder."""

from __future__ import annotations

import importlib
import os
import random
import resource
import signal
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from functools import partial

import numpy as np

import oracle
import tilebase
from sixteen import EIGHTY_MOVES, as_text, random_boards


def medians(turns: int, *calls: Callable[[], object]) -> list[float]:
    seconds: list[list[float]] = [[] for _ in calls]
    for _ in range(turns):
        for call, times in zip(calls, seconds, strict=True):
            start = time.perf_counter()
            call()
            times.append(time.perf_counter() - start)
    return [statistics.median(times) for times in seconds]


def row(name: str, seconds: float, beside: str = "", target: str = "", met: bool = True) -> None:
    shown = f"{seconds * 1000:.3g} ms" if seconds > 1e-4 else f"{seconds * 1e9:,.0f} ns"
    print(f"| {name} | {shown} | | {beside} | {target}{'' if met else ' MISSED'} |", flush=True)


def require(right: object, name: str) -> None:
    if not right:
        raise SystemExit(f"{name}: wrong answers")


def arrays() -> None:
    picks = np.random.default_rng(1).integers(len(oracle.all_grids()), size=10_000_000)
    truth = np.array([oracle.distances().get(grid, -1) for grid in oracle.all_grids()], np.int16)[picks]
    for dtype, target in ("uint8", 2), ("int64", None):
        boards = np.array(oracle.all_grids(), dtype)[picks]
        before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        require(np.array_equal(tilebase.distances(boards), truth), dtype)
        more = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024
        ours, copy = medians(15, partial(tilebase.distances, boards), boards.copy)
        beside = f"{ours / copy:.2f}x `boards.copy()`; the peak grows by {more:.0f} MiB"
        row(
            f"`distances`, 10M of `{dtype}`",
            ours,
            beside,
            f"{target}x" if target else "",
            not target or ours <= target * copy,
        )


def training() -> None:
    rng = np.random.default_rng(1)
    boards = np.array(oracle.all_grids(), "uint8")[rng.integers(len(oracle.all_grids()), size=10_000_000)]
    actions = rng.integers(4, size=len(boards))
    moved, legal = tilebase.step(boards, actions)
    after = tilebase.move_distances(boards)[np.arange(len(boards)), actions]
    require(np.array_equal(after, np.where(legal, tilebase.distances(moved), -1)), "step")
    calls = partial(tilebase.move_distances, boards), partial(tilebase.distances, boards)
    four, one, step, copy = medians(9, *calls, partial(tilebase.step, boards, actions), boards.copy)
    row("`move_distances`, 10M of `uint8`", four, f"{four / one:.2f}x `distances`", "12x", four <= 12 * one)
    row("`step`, the same", step, f"{step / copy:.2f}x `boards.copy()`", "4x", step <= 4 * copy)

    boards = tilebase.sample(100_000, seed=1)
    texts = [f"Tile 5 is 2 steps from its place, so I start there.\n\nAnswer: {tilebase.solve(b)}\n" for b in boards]
    together = partial(tilebase.checks, boards, texts, extract=True, threads=2)

    def loop() -> list[tilebase.Grade]:
        return [tilebase.check(board, text, extract=True) for board, text in zip(boards, texts, strict=True)]

    require(together() == loop() and {grade.verdict for grade in together()} == {"right"}, "checks")
    ours, singly = medians(5, together, loop)
    beside = f"{singly / ours:.2f}x as fast as a loop over `check`"
    row("`checks`, 100,000 replies on two threads", ours, beside, "1.6x", singly >= 1.6 * ours)


def single_calls() -> None:
    grids = random.Random(1).choices(oracle.all_grids(), k=100_000)
    truth = [oracle.distances().get(grid) for grid in grids]
    kinds: dict[str, list[str] | list[oracle.Tiles]] = {
        "text": [oracle.rows(g, 3, "/") for g in grids],
        "a tuple": grids,
    }
    for name, boards in kinds.items():
        require(list(map(tilebase.distance, boards)) == truth, name)
        (seconds,) = medians(9, lambda boards=boards: [tilebase.distance(b) for b in boards])  # type: ignore[misc]
        row(f"One `distance`, of {name}", seconds / len(boards), "", "1,000 ns", seconds / len(boards) < 1e-6)


def replies() -> None:
    thought = "I could move the blank left, then up, but tile 5 would be 2 steps from its place.\n"
    grids = random.Random(1).sample(sorted(oracle.distances()), 2000)
    cases = [(grid, f"{thought * 50}\nAnswer: {tilebase.solve(grid)}\n") for grid in grids]

    def grade() -> set[str]:
        return {tilebase.check(grid, reply, extract=True).verdict for grid, reply in cases}

    require(grade() == {"right"}, "replies")
    seconds = medians(9, grade)[0] / len(cases)
    row("One `check(extract=True)`, of a reply of 4 KB", seconds, "", "20,000 ns", seconds <= 20e-6)


def peer() -> None:
    slidingpuzzle = importlib.import_module("slidingpuzzle")
    boards = tilebase.sample(20, seed=1)
    start = time.perf_counter()
    theirs = [len(slidingpuzzle.search(board.astype(int)).solution) for board in boards]
    seconds = time.perf_counter() - start
    require(theirs == tilebase.distances(boards).tolist(), "slidingpuzzle")
    (ours,) = medians(101, lambda: [tilebase.solve(board) for board in boards])
    row("`slidingpuzzle.search`, each of 20 random 3x3", seconds / len(boards))
    row("`solve`, each of the same", ours / len(boards), f"1/{seconds / ours:,.0f} of that")


def fifteen() -> None:
    boards = random_boards(100, oracle.blank_last(16))
    command = partial(subprocess.check_output, [sys.argv[1]], input=as_text(boards), text=True)
    require(command().split() == [str(distance) for distance in tilebase.distances(np.array(boards))], "4x4")
    ours, theirs = medians(5, lambda: tilebase.Tablebase().distances(np.array(boards)), command)
    row("`distances`, 100 random 4x4, no table", ours, f"{ours / theirs:.2f}x the command")

    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
    start = time.perf_counter() + 0.5
    try:
        tilebase.distance(EIGHTY_MOVES)
    except KeyboardInterrupt:
        seconds = time.perf_counter() - start
        row("From Ctrl-C to the end of a hard search", seconds, "", "1 s", seconds < 1)


if __name__ == "__main__":
    os.environ["TILEBASE_TABLES"] = "none"
    for group in arrays, training, single_calls, replies, peer, fifteen:
        group()
