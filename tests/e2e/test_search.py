"""Boards of 10 to 16 cells: the search, its limits, and the tables that make it faster."""

import json
import os
import random
import re
import shutil
import subprocess
import unittest

import oracle
from oracle import rows, spaced
from programs import GENERATOR, ROOT, SANITIZED, TILEBASE, ProgramTest

GOAL = oracle.blank_last(16)
EASY = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 0, 11, 13, 14, 15, 12)  # 2 moves.
HARDEST = "0 15 9 13/11 12 10 14/3 7 6 2/4 8 5 1"  # 80 moves.


def lines(items):
    return "".join(f"{item}\n" for item in items)


def scrambles(goal, cols, count=8):
    """Boards as text, and each one's optimal solutions."""
    rng = random.Random(1)
    boards = [oracle.scrambled(goal, cols, rng.randrange(14, 25), rng) for _ in range(count)]
    return lines(rows(board, cols, "/") for board in boards), [oracle.solutions(b, goal, cols) for b in boards]


class WithNoTable(ProgramTest):
    def test_a_4x4_is_answered_and_nothing_is_written(self):
        self.expect("", spaced(EASY), "2\n")
        self.assertFalse((self.folder / "tables").exists())

    def test_a_4x4_that_cannot_reach_the_goal_is_minus_1(self):
        self.expect("", "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0", "-1\n")

    def test_distances_and_solutions_agree_with_an_independent_search(self):
        text, right = scrambles(GOAL, 4, 20)
        self.assertGreater(max(map(len, right)), 1)
        self.expect("", text, lines(len(paths[0]) for paths in right))
        self.expect("solve", text, lines(paths[0] for paths in right))
        self.expect("solve --all", text, lines(",".join(paths) for paths in right))

    def test_pairs_of_every_shape_agree_with_an_independent_search(self):
        rng, text, right = random.Random(2), "", []
        for cells, cols in [(10, 2), (12, 3), (12, 6), (14, 7), (15, 3), (16, 8), (16, 4), (16, 4), (16, 4)]:
            goal = tuple(rng.sample(range(cells), cells))
            start = oracle.scrambled(goal, cols, 20, rng)
            text += f"{rows(start, cols, '/')}\n{rows(goal, cols, '/')}\n"
            right.append(oracle.solutions(start, goal, cols)[0])
        self.expect("solve --pairs", text, lines(right))

    def test_check_takes_any_optimal_solution_and_no_other(self):
        text, right = scrambles(GOAL, 4)
        answers = [paths[-1] for paths in right]
        self.expect(["check", "--answers", self.write("answers", lines(answers))], text, "8 of 8 right\n")
        self.write("answers", lines([len(answers[0]) + 2, *answers[1:]]))
        out = self.expect("check --answers answers", text, None, 1)
        self.assertRegex(out, rf"^stdin:1: wrong distance: .* {len(answers[0])} moves.*\n7 of 8 right\n$")

    @unittest.skipIf(SANITIZED, "it is a long search")
    def test_a_long_solution_does_not_depend_on_the_threads_or_the_instructions(self):
        board = "2 8 7 11/5 0 4 15/13 9 14 3/1 10 6 12"
        for threads, simd in [("1", "off"), ("2", "on"), ("7", "on")]:
            path = "RDDLULDRURUULDLDDRRURUULLLDRRDRUULDLDDRURD\n"
            self.expect(["solve", "--threads", threads], board, path, env={"TILEBASE_SIMD": simd})


class TablesFolder(ProgramTest):
    def test_one_that_cannot_be_looked_into_holds_no_tables(self):
        (self.folder / "loop").symlink_to("loop")
        for env in [{"TILEBASE_TABLES": "", "XDG_DATA_HOME": "", "HOME": "/dev/null"}, {"TILEBASE_TABLES": "loop"}]:
            self.expect("", spaced(EASY), "2\n", env=env)

    def test_a_closed_folder_is_passed_over_but_a_closed_table_is_an_error(self):
        # Nothing is closed to root, and another user may not reach the build.
        self.folder.chmod(0o755)
        options = {"program": shutil.copy(TILEBASE, self.folder), "user": 65534 if os.geteuid() == 0 else None}
        tables = self.folder / "tables"
        tables.mkdir()
        (tables / "4x4.tb.zst").touch(mode=0)
        tables.chmod(0o644)
        self.expect("", spaced(EASY), "2\n", **options)
        tables.chmod(0o755)
        self.expect("", spaced(EASY), "", 2, "4x4.tb.zst: Permission denied", **options)


class Timeout(ProgramTest):
    def test_a_puzzle_that_takes_too_long_is_unknown_and_costs_no_other(self):
        for command, other in [("", "3"), ("solve", "DRD"), ("solve --all", "DRD")]:
            self.expect(f"{command} --timeout 0.01", f"{HARDEST}\n103425786\n", f"unknown\n{other}\n", 1, "stdin:1: ")

    def test_the_row_has_no_distance_but_a_true_lower_bound(self):
        row = json.loads(self.expect("--timeout 0.01 --format jsonl", HARDEST, None, 1, "at least"))
        self.assertEqual((row["puzzle"], row["distance"]), (HARDEST, None))
        self.assertIn(int(re.search(r"at least (\d+)", row["error"])[1]), range(50, 81, 2))

    def test_a_long_search_on_a_terminal_shows_progress_and_the_command_that_shortens_it(self):
        shown = self.on_terminal("--threads", "1", "--timeout", "3" if SANITIZED else "1.5", "-p", HARDEST)
        self.assertRegex(shown, r"with at least \d+ moves")
        self.assertEqual(shown.count("`tilebase-gen --size 4x4`"), 1)
        self.assertEqual(self.on_terminal("-p", spaced(EASY)), "")


class Sample(ProgramTest):
    def test_puzzles_at_a_depth_are_distinct_and_at_just_that_depth(self):
        drawn = self.expect("sample --size 4x4 --depth 18 -n 10 --seed 1 --threads 1", "", None)
        boards = {tuple(map(int, re.findall(r"\d+", line))) for line in drawn.splitlines()}
        self.assertEqual([len(oracle.solutions(board, GOAL, 4)[0]) for board in boards], [18] * 10)
        more = self.expect("sample --size 4x4 --depth 18 -n 20 --seed 1 --threads 3", "", None)
        self.assertEqual(more[: len(drawn)], drawn)

    def test_without_a_depth_puzzles_are_solvable_or_not_as_asked(self):
        for flags, parity in [("", 0), ("--unsolvable", 1)]:
            drawn = self.expect(f"sample --size 3x5 -n 50 --seed 1 {flags}", "", None).splitlines()
            self.assertEqual(len(set(drawn)), 50)
            for line in drawn:  # With an odd number of columns, no move changes the parity of the tiles' order.
                tiles = [int(tile) for tile in re.findall(r"\d+", line) if tile != "0"]
                self.assertEqual(sum(a > b for i, a in enumerate(tiles) for b in tiles[i:]) % 2, parity)

    def test_what_is_out_of_reach_is_refused(self):
        self.expect("sample --size 4x4 --all", "", "", 2, "--all")
        self.expect("sample --size 4x4 --depth 61", "", "", 2, "up to 60")
        self.expect("sample --size 4x4 --depth 1 -n 3", "", None, 2, "only 2")
        self.expect("sample --size 3x4", "", "", 2, "`tilebase-gen --size 3x4`")


@unittest.skipIf(SANITIZED, "these tables take too long to write")
class WithATable(ProgramTest):
    def test_the_3x4_table_has_the_published_counts_and_agrees_with_the_search(self):
        self.generate("--size 3x4 -o t")
        counts = (ROOT / "tests" / "published-counts.txt").read_text().splitlines()
        published = next(line.split()[2:] for line in counts if line.startswith("3x4 11"))
        found = self.expect("info --table t --format csv", "", None).splitlines()[1:]
        self.assertEqual([row.split(",")[1] for row in found], published)

        text, right = scrambles(oracle.blank_last(12), 4)
        self.expect("solve --table t", text, lines(paths[0] for paths in right))
        hardest = self.expect("sample --table t --depth 53 --all", "", None)
        self.expect("", hardest, "53\n" * 18)
        drawn = hardest + self.expect("sample --table t -n 1000 --seed 1", "", None)
        self.expect("solve", drawn, self.expect("solve --table t", drawn, None))

    def test_pattern_tables_change_no_answer(self):
        text, right = scrambles(oracle.blank_last(14), 7)
        drawn = self.expect("sample --size 2x7 -n 5 --seed 1", "", None)
        without = self.expect("solve", drawn, None)
        self.assertIn("tables/2x7.tb.zst", self.generate("--size 2x7"))
        self.expect("solve", text + drawn, lines(paths[0] for paths in right) + without)

    def test_info_describes_pattern_tables_and_verify_proves_them(self):
        self.assertIn("100%", self.on_terminal("--size", "2x7", "-o", "t", program=GENERATOR))
        found = [json.loads(line) for line in self.expect("info --table t --format jsonl", "", None).splitlines()]
        self.assertEqual([row["entries"] for row in found if row["distance"] == 0], [1, 1])
        entries = sum(row["entries"] for row in found)
        self.assertRegex(self.expect("info --table t", "", None), rf"shape +2x7\n.*\nentries +{entries:,}\n")
        self.expect("verify --table t", "", f"t: proved all {entries:,} entries\n")
        bits = subprocess.run(["zstd", "-dc", self.folder / "t"], capture_output=True, check=True).stdout
        self.assertAlmostEqual(8 * len(bits) / entries, 1, delta=0.05)  # One bit each, and some padding.

    def test_damaged_pattern_tables_are_exit_2_and_never_a_wrong_answer(self):
        self.generate("--size 2x7")
        name, board = "tables/2x7.tb.zst", "10 8 9 12 4 11 7/1 0 13 2 6 5 3"
        self.expect("", board, "47\n")
        sound, rng = (self.folder / name).read_bytes(), random.Random(3)
        places = [0, 16, 18, 20, 36, 100, 3200, len(sound) - 1, *rng.sample(range(len(sound)), 8)]
        damaged = {f"byte {at}": sound[:at] + bytes([sound[at] ^ 4]) + sound[at + 1 :] for at in places}
        for damage, table in (damaged | {"cut": sound[:-1], "no frames": sound[:5000]}).items():
            with self.subTest(damage):
                self.write(name, table)
                self.expect("", f"103425786\n{board}", "3\n", 2, "2x7.tb.zst: ")
                self.expect("verify --size 2x7", "", "", 2, "2x7.tb.zst: ")
