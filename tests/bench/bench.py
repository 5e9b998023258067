"""bench.py BUILD_DIR [GROUP...]: the benchmark. docs/performance.md gives its method."""

from __future__ import annotations

import functools
import random
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

import oracle
from any_size import AnySize
from grading import Grading
from multi import Multi
from oracle import Tiles, packed, rows, spaced
from sixteen import Sixteen
from timing import Bench, Job, digest
from twenty_four import TwentyFour

MANY = 10_000_000
MILLION = 1_000_000
RECORDS = 5_000_000
HARDEST = (8, 6, 7, 2, 5, 4, 3, 0, 1)


@functools.cache
def picks() -> list[int]:
    """Which grid each puzzle is. Half of them cannot be solved."""
    return random.Random(1).choices(range(len(oracle.all_grids())), k=MANY)


def each_pick(write: Callable[[Tiles], str], count: int = MANY) -> list[str]:
    texts = [write(grid) for grid in oracle.all_grids()]
    return [texts[pick] for pick in picks()[:count]]


def answers(count: int = MANY, goal: Tiles = oracle.LAST) -> list[str]:
    far = oracle.distances(goal)
    return each_pick(lambda grid: str(far.get(grid, -1)), count)


def lines(texts: Iterable[str]) -> str:
    return "\n".join(texts) + "\n"


class Suite:
    def __init__(self, build: Path, scratch: Path) -> None:
        self.build = build
        self.tools = build / "tests" / "bench"
        self.tilebase = build / "bin" / "tilebase"
        self.generator = build / "bin" / "tilebase-gen"
        self.scratch = scratch
        self.bench = Bench(self.tools / "stopwatch", scratch, build / "bin")
        self.hardest = self.file("hardest.txt", [rows(HARDEST)])

    def file(self, name: str, texts: Iterable[str]) -> Path:
        (self.scratch / name).write_text(lines(texts))
        return self.scratch / name

    def search_baseline(self, turns: int | None = None) -> Job:
        command: list[str | Path] = [self.tools / "search_baseline"]
        return Job("the search baseline", command, digest("31\n"), stdin=self.hardest, turns=turns)

    def single(self) -> None:
        true, right = Job("an empty program", [self.tools / "empty"]), digest("31\n")
        self.bench.compare(
            1001,
            true,
            Job("The hardest query", [self.tilebase], right, true, None, 8, stdin=self.hardest),
            Job("The same with `-p`", [self.tilebase, "-p", packed(HARDEST)], right, true),
        )
        contest = Job("the contest baseline", [self.tools / "contest_baseline"], right, true, stdin=self.hardest)
        search = self.search_baseline()
        search.against = true
        self.bench.compare(11, contest, search)

    def layouts(self) -> None:
        right = digest(lines(answers()))
        kinds: list[tuple[str, Callable[[Tiles], str], float, float]] = [
            ("packed", packed, 1.5, 2.5),
            ("spaced", spaced, 1.2, 4),
            ("grids", rows, 1.2, 4),
        ]
        for name, write, target, target_alone in kinds:
            path = self.file("layout.txt", each_pick(write))
            wc = Job(f"`wc -l`, 10M {name}", ["wc", "-l", path])
            wc_pipe = Job(f"`wc -l` from a pipe, 10M {name}", ["wc", "-l"], stdin=path, piped=True)
            ours: list[str | Path] = [self.tilebase, path]
            jobs = [
                wc,
                Job(f"10M {name}", ours, right, wc, target),
                Job("on one thread", [*ours, "--threads", "1"], right, wc, target_alone),
            ]
            if name == "packed":
                snail = digest(lines(answers(goal=oracle.SNAIL)))
                jobs += [
                    Job("`--goal snail`", [*ours, "--goal", "snail"], snail, wc, 1.6),
                    Job("128-bit vectors", ours, right, wc, 3, env={"TILEBASE_SIMD": "128"}),
                    Job("portable path", ours, right, wc, env={"TILEBASE_SIMD": "off"}),
                    Job("output to a file", ours, right, wc, stdout=self.scratch / "output.txt"),
                ]
            if name == "spaced":
                jobs.append(Job("the contest baseline", [self.tools / "contest_baseline"], right, wc, stdin=path, turns=1))
            jobs += [wc_pipe, Job("from a pipe", [self.tilebase], right, wc_pipe, mib=64, stdin=path, piped=True)]
            self.bench.compare(21, *jobs)

    def versus_wc(self, name: str, texts: list[str], right: Iterable[str], *flags: str, target: float | None = None, status: int = 0) -> None:
        path = self.file("input.txt", texts)
        wc = Job("`wc -l`", ["wc", "-l", path])
        ours = Job(name, [self.tilebase, *flags, path.name], digest(lines(right)), wc, target, status=status)
        self.bench.compare(9, wc, ours)

    def dialects(self) -> None:
        notes = random.Random(2).choices(["", "easy", "hard", "week 3", "from the exam", "checked twice"], k=RECORDS)
        boards = each_pick(packed)
        table = [f"{i},{board},{note}" for i, (board, note) in enumerate(zip(boards, notes))]
        self.versus_wc("5M CSV rows `id,puzzle,note`", ["id,puzzle,note", *table], answers(RECORDS), target=8)
        self.versus_wc("5M such rows without a header", table, answers(RECORDS), target=8)
        costs = random.Random(7).choices(range(32), k=RECORDS)
        for form in '{{"id": {i}, "board": "{board}"}}', "Case {i}: {board}", "Board: {board} Cost: {cost}", "Case {i}:\n{board}":
            records = [form.format(i=i, board=board, cost=cost) for i, (board, cost) in enumerate(zip(boards, costs))]
            self.versus_wc(f"5M `{records[17]}`".replace("\n", "` above `"), records, answers(RECORDS), target=8)
        unique = [f"u{i * 2654435761 % 2**32:x},{board},easy" for i, board in enumerate(boards[:RECORDS])]
        self.versus_wc("5M rows, each with a word of its own", unique, answers(RECORDS))
        self.titles()

        spoiled, right = list(boards), answers()
        for i in range(500, MANY, 1000):
            spoiled[i], right[i] = "1034?5786", "invalid"
        self.versus_wc("10M packed, one bad line in 1,000", spoiled, right, status=1)

        arrays = each_pick(lambda grid: str(list(grid)), RECORDS)
        objects = [f'{{"id": {i}, "board": {array}}}' for i, array in enumerate(arrays)]
        self.versus_wc("5M JSON Lines, with an id", objects, answers(RECORDS), target=8)
        self.versus_wc("5M JSON Lines of one width", [f'{{"board": {a}}}' for a in arrays], answers(RECORDS))

    def titles(self) -> None:
        title = "A long title of many words, and more of them " * 100
        few, many = (self.file(f"titles{n}.txt", [title] * n + [packed(HARDEST)]) for n in (19, 190))
        base = Job("19 long titles, from a pipe", [self.tilebase], digest("31\n"), stdin=few, piped=True)
        self.bench.compare(5, base, Job("190 of them", [self.tilebase], digest("31\n"), base, stdin=many, piped=True))

    def uses(self) -> None:
        boards, right = each_pick(packed, MILLION), answers(MILLION)
        shown, goal = each_pick(lambda grid: rows(grid, 3, "/"), MILLION), rows(oracle.LAST, 3, "/")
        report = [f"input.txt,{i + 1},{shown[i]},{goal},{right[i]}," for i in range(MILLION)]
        header = "file,line,puzzle,goal,distance,error"
        self.versus_wc("1M packed, `--format csv`", boards, [header, *report], "--format", "csv", target=12)

        rng, far, grids = random.Random(3), oracle.distances(), oracle.all_grids()
        pairs, right = [], []
        for start in rng.choices(grids, k=RECORDS):
            target = rng.choice((oracle.LAST, oracle.FIRST, oracle.SNAIL))
            names = [0, *rng.sample(range(1, 9), 8)]
            pairs += [packed([names[tile] for tile in board]) for board in (start, target)]
            right.append(str(oracle.distances(target).get(start, -1)))
        self.versus_wc("5M `--pairs`, each with a new goal", pairs, right, "--pairs", target=25)
        joined = [f"{start} {goal}" for start, goal in zip(pairs[::2], pairs[1::2])]
        self.versus_wc("The same, with each pair on one line", joined, right, "--pairs", target=25)

        files = [self.file(f"{i}.txt", ["3", rows(grid)]).name for i, grid in enumerate(grids[::363])]
        right = [f"{name}:{far.get(grid, -1)}" for name, grid in zip(files, grids[::363])]
        wc = Job("`wc -l`", ["wc", "-l", *files])
        self.bench.compare(21, wc, Job("1,000 small files", [self.tilebase, *files], digest(lines(right)), wc))

    def solve(self) -> None:
        paths = list(oracle.first_paths().items())
        random.Random(4).shuffle(paths)
        path = self.file("solvable.txt", (packed(board) for board, _ in paths))
        search, right = self.search_baseline(), digest(lines(moves for _, moves in paths))
        self.bench.compare(21, search, Job("`solve`, all 181,440 boards", [self.tilebase, "solve", path], right, search, 0.25))

    def large(self) -> None:
        plain = Job("the plain search, 3x4", [self.tools / "generator_baseline"], stdout=self.scratch / "plain", turns=1)
        shapes = {"3x4": 4, "2x6": 6}
        made = [
            Job(f"`tilebase-gen --size {s}`", [self.generator, "--size", s, "-o", f"{s}.tb.zst"], None, plain, 0.1, 512)
            for s in shapes
        ]
        self.bench.compare(3, plain, *made)
        for shape, cols in shapes.items():
            self.large_table(shape, cols)

    def large_table(self, shape: str, cols: int) -> None:
        table = self.scratch / f"{shape}.tb.zst"
        payload = subprocess.run(["zstd", "-dc", table], capture_output=True, check=True).stdout
        counts = (Path(__file__).parent.parent / "published-counts.txt").read_text().splitlines()
        published = next(line.split()[2:] for line in counts if line.startswith(shape))
        if Counter(payload) != {depth: int(states) for depth, states in enumerate(published)}:
            raise SystemExit(f"{shape}: the histogram is not the published one")
        if shape == "3x4" and payload != (self.scratch / "plain").read_bytes():
            raise SystemExit("3x4: the table differs from the plain search's")
        bits = table.stat().st_size * 8 / len(payload)
        self.bench.missed += bits > 3.8
        print(f"| The {shape} table: {table.stat().st_size:,} bytes | | | {bits:.2f} bits a state | 3.8{' MISSED' * (bits > 3.8)} |")

        rng = random.Random(5)
        boards = [rng.sample(range(12), 12) for _ in range(MILLION if shape == "3x4" else 100)]
        right = ["-1" if (at := oracle.rank(board, cols)) is None else str(payload[at]) for board in boards]
        first = next(i for i, answer in enumerate(right) if answer != "-1")
        true = Job("an empty program", [self.tools / "empty"])
        query = self.file("query.txt", [rows(boards[first], cols, "/")])
        folder = {"TILEBASE_TABLES": str(self.scratch)}
        one = Job(f"One query, {shape}", [self.tilebase], digest(right[first] + "\n"), true, stdin=query, env=folder)
        self.bench.compare(501, true, one)
        if shape == "3x4":
            self.versus_wc("1M random queries, 3x4", [spaced(board) for board in boards], right, "--table", str(table), target=50)
            proved = digest(f"{table.name}: proved all 239,500,800 states\n")
            self.bench.compare(1, Job("`verify`, 3x4", [self.tilebase, "verify", "--table", table.name], proved))

    def grading(self) -> None:
        Grading(self.tilebase, self.bench).run()

    def relay(self, *command: str | Path) -> None:
        """Runs a group that prints its own rows."""
        printed = subprocess.check_output(command, cwd=self.scratch, text=True)
        self.bench.missed += printed.count("MISSED")
        print(printed, end="")

    def python(self) -> None:
        self.relay(self.build.parent / "venv" / "bin" / "python", Path(__file__).with_name("module.py"), self.tilebase)

    def web(self) -> None:
        self.relay("node", Path(__file__).parents[2] / "bindings" / "web" / "tests" / "bench.js")

    def any_size(self) -> None:
        AnySize(self.build, self.bench).run()

    def twenty_four(self) -> None:
        TwentyFour(self.build, self.bench).run()

    def all_fifty(self) -> None:
        TwentyFour(self.build, self.bench).all_fifty()

    def multi(self) -> None:
        Multi(self.build, self.bench).run()

    def sixteen(self) -> None:
        Sixteen(self.build, self.bench).run()


def main() -> None:
    groups = ["single", "layouts", "dialects", "uses", "solve", "grading", "large", "sixteen", "any_size"]
    groups += ["twenty_four", "multi", "python", "web", "all_fifty"]
    chosen = sys.argv[2:] or groups[:-1]
    if not set(chosen) <= set(groups):
        raise SystemExit(f"the groups are: {' '.join(groups)}")
    with tempfile.TemporaryDirectory() as scratch:
        suite = Suite(Path(sys.argv[1]).resolve(), Path(scratch))
        for group in chosen:
            print(f"\n## {group}\n\n| Work | Time | Memory | Ratio | Target |\n|---|--:|--:|---|---|")
            getattr(suite, group)()
        print(f"\nEvery answer was right. Targets missed: {suite.bench.missed}.")


if __name__ == "__main__":
    main()
