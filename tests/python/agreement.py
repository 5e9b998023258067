"""Holds the installed package to the command line, on seeded boards. Its argument is the `tilebase` program."""

import json
import subprocess
import sys

import numpy as np

import tilebase

# A size, a goal, a metric, and whether a proof is in reach at any depth.
KINDS = [
    ("3x3", "snail", "single", True),
    ("2x4", "last", "multi", True),
    ("4x3", "first", "single", True),
    ("3x4", "last", "multi", True),
    ("5x5", "last", "single", False),
    ("3x7", "snail", "multi", False),
    ("17x16", "first", "single", False),
]


def agree(program, size, goal, metric, provable):
    def command(*args, lines=()):
        flags = [*args, "--goal", goal, "--metric", metric, "--format", "jsonl"]
        done = subprocess.run([program, *flags], input="\n".join(lines), text=True, capture_output=True, check=False)
        return [json.loads(line) for line in done.stdout.splitlines()]

    def column(key, *args, lines):
        return [row[key] for row in command(*args, lines=lines)]

    same = {"goal": goal, "metric": metric}
    rows, columns = map(int, size.split("x"))
    if rows * columns <= 9 or (rows * columns > 12 and metric == "single"):  # These are drawn with no table.
        drawn = [str(tilebase.Board(board)) for board in tilebase.sample(3, size=size, seed=5, **same)]
        assert drawn == [row["puzzle"] for row in command("sample", "-n", "3", "--size", size, "--seed", "5")]

    random = np.random.default_rng(5)
    shuffled = [random.permutation(rows * columns).reshape(rows, columns) for _ in range(30)]
    boards = [board for board in shuffled if tilebase.solvable(board, goal=goal)][:3]
    texts = [str(tilebase.Board(board)) for board in boards]
    assert len(boards) == 3

    quick = [tilebase.quick_solve(board, effort=1, **same) for board in boards]
    theirs = command("solve", "--effort", "1", lines=texts)
    assert quick == [(row["moves"], row["length"], row["at_least"]) for row in theirs]
    for board, found in zip(boards, quick, strict=True):
        assert tilebase.check(board, found.moves, max_moves=found.length, **same).verdict == "right"
        assert tilebase.check(board, found.moves, max_moves=found.length - 1, **same).verdict == "longer"

    if not provable:
        if metric == "multi":
            return
        boards = tilebase.sample(3, size=size, depth=12, seed=5, **same)
        texts = [str(tilebase.Board(board)) for board in boards]
    assert tilebase.distances(boards, **same).tolist() == column("distance", lines=texts)
    backwards = [tilebase.solve(board, reverse=True, moves="number", **same) for board in boards]
    assert backwards == column("moves", "solve", "--reverse", "--moves", "number", lines=texts)


if __name__ == "__main__":
    for kind in KINDS:
        agree(sys.argv[1], *kind)
