"""The batch path: every grid, on both kernels, with any number of threads, from files and pipes."""

import random

import oracle
from oracle import packed, rows, spaced
from programs import ProgramTest

# Each kind of vector and each number of threads meets both a file and a pipe. Only a file is cut into slices.
WAYS = [
    ("on", "1", False),
    ("on", "7", False),
    ("128", "2", False),
    ("off", "7", False),
    ("on", "2", True),
    ("128", "7", True),
    ("off", "1", True),
]


class Batches(ProgramTest):
    def every_way(self, text, *args):
        self.write("input", text)
        for simd, threads, piped in WAYS:
            with self.subTest(simd=simd, threads=threads, piped=piped), open(self.folder / "input", "rb") as file:
                source = {"input": text} if piped else {"stdin": file}
                yield self.run_program("--threads", threads, *args, env={"TILEBASE_SIMD": simd}, **source)

    def test_all_362880_grids_agree_with_a_naive_search_in_each_layout(self):
        far, grids = oracle.distances(), list(oracle.all_grids())
        random.Random(1).shuffle(grids)
        right = "".join(f"{far.get(grid, -1)}\n" for grid in grids)
        for write in (packed, spaced, rows):
            results = set(self.every_way("".join(write(grid) + "\n" for grid in grids)))
            self.assertTrue(results == {(right, "", 0)}, write.__name__)

    def test_spoiled_bytes_give_the_same_answers_and_messages_every_way(self):
        rng = random.Random(2)
        for write, spoiled in [(packed, 2), (spaced, 15), (rows, 4), (packed, 500)]:
            text = bytearray("".join(write(grid) + "\n\n" for grid in oracle.all_grids()).encode())
            for _ in range(spoiled):
                text[rng.randrange(len(text))] = rng.randrange(256)
            results = set(self.every_way(bytes(text)))
            self.assertEqual(len(results), 1)
            out, err, status = results.pop()
            self.assertEqual(status, 1, err)
            self.assertGreaterEqual(out.count("\n"), 362880 - 2 * spoiled)

    def test_line_numbers_stay_right_across_threads(self):
        grids = oracle.all_grids()[:200000]
        self.write("input", "".join(f"\r\n3\r\n{rows(grid)}\n" for grid in grids) + "bad\n")
        out = self.expect("--threads 7 --format csv input", "", None, 1, "input:1000001:")
        found = [line.split(",")[1:3] for line in out.splitlines()[1:-1]]
        self.assertTrue(found == [[str(5 * i + 2), rows(grid, 3, "/")] for i, grid in enumerate(grids)])

    def test_a_count_and_a_file_name_hold_across_threads(self):
        self.write("a", "400000\n" + "103425786\n" * 400000)
        self.expect("--threads 7 a a", "", "a:3\n" * 800000)
