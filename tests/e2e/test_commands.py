"""solve, check, sample, info, verify, and the output formats."""

import csv
import io
import json
import os

import oracle
from oracle import packed
from programs import ROOT, ProgramTest


def parse(format, text):
    if format == "csv":
        return list(csv.DictReader(io.StringIO(text, newline=""), strict=True))
    return [json.loads(line) for line in text.split("\n")[:-1]]


class Solve(ProgramTest):
    def test_every_board_gets_the_first_optimal_solution(self):
        paths = oracle.first_paths(oracle.FIRST)
        self.expect("solve --goal first", "\n".join(map(packed, paths)), "\n".join(paths.values()) + "\n")

    def test_solved_unsolvable_and_invalid(self):
        for flags in ("", "--all"):
            self.expect(f"solve {flags}", "123456780\n213456780\n12345678?", "\n-1\ninvalid\n", 1)

    def test_styles_write_the_same_solutions(self):
        self.expect("solve --all", "123408765", "DRULDR,RDLURD\n")
        self.expect("solve --all --moves tile", "123408765", "ULDRUL,LURDLU\n")
        self.expect("solve --all --moves number", "123408765", "6 5 8 6 5 8,8 5 6 8 5 6\n")

    def test_show_fits_80_columns_and_has_colour_only_on_a_terminal(self):
        drawing = self.expect("solve --show", "867254301", None)
        self.assertEqual(drawing.count("["), 31)
        self.assertLessEqual(max(map(len, drawing.splitlines())), 80)
        args = ["solve", "--show", "-p", "123456708"]
        self.assertIn("\x1b[1;33m[8]", self.on_terminal(*args, stream="stdout"))
        self.assertNotIn("\x1b", self.on_terminal(*args, stream="stdout", env={"NO_COLOR": "1"}))


class Check(ProgramTest):
    def grade(self, answers, output, status, says="", flags="", puzzles="103425786\n"):
        self.write("answers", answers)
        self.expect(f"check --answers answers {flags}", puzzles, output, status, says)

    def test_right_answers_in_every_spelling(self):
        for answer in ("3", "3.0", "DRD", "d r d", "Down, Right, Down", "['down','right','down']", "downrightdown", "D->R->D"):
            with self.subTest(answer):
                self.grade(f"{answer}\r\n\n\n", "1 of 1 right\n", 0)
        self.grade("-1\nUnsolvable\nIMPOSSIBLE\n", "3 of 3 right\n", 0, puzzles="213456780\n" * 3)
        self.grade("RDLURD\n\n0\n", "3 of 3 right\n", 0, puzzles="123408765\n123456780\n123456780\n")
        self.grade("ULU", "1 of 1 right\n", 0, flags="--moves tile")
        self.grade("2 5 6", "1 of 1 right\n", 0, flags="--moves number")

    def test_each_wrong_answer_says_why(self):
        for answer, why in [
            ("5", "wrong distance: the answer is 5, but the best is 3 moves"),
            ("-1", "wrong distance: the answer is -1, but the best is 3 moves"),
            ("DRR", "illegal move 3, from 1 2 3/4 5 0/7 8 6"),
            ("DR", "stops short of the goal, at 1 2 3/4 5 0/7 8 6; the best is 3 moves"),
            ("LRDRD", "2 moves longer than the best, which is 3"),
            ("soon", "'soon' is neither a distance nor moves"),
        ]:
            with self.subTest(answer):
                self.grade(answer, f"stdin:1: {why}\n0 of 1 right\n", 1)

    def test_the_counts_must_match(self):
        self.grade("3\n3\n", "1 of 1 right\n", 1, "1 puzzle, but 2 answers")
        self.grade("3\n", "1 of 2 right\n", 1, "2 puzzles, but 1 answer", puzzles="103425786\n" * 2)

    def test_a_mismatch_is_told_even_after_twenty_messages(self):
        self.grade("-1\n", "1 of 25 right\n", 1, "the counts differ", puzzles="113425786\n" * 25)

    def test_nothing_is_graded_after_a_file_that_cannot_be_read(self):
        self.grade("31\n3\n", "", 2, "cannot be matched", flags="gone -")

    def test_it_names_the_flags_under_which_the_answers_are_right(self):
        self.grade("ULU", None, 1, "right with --moves tile\n")
        self.grade("4", None, 1, "right with --goal snail\n", puzzles="283104765")

    def test_answers_may_be_in_the_records(self):
        self.expect("check --answer-column Moves", 'board,moves\n103425786,"D,R,D"\n', "1 of 1 right\n")
        self.expect("check --answer-column 2", "103425786 3\n123456708 R\n", "2 of 2 right\n")
        self.expect("check --answer-column a", '{"b": "103425786", "a": ["D","R","D"]}', "1 of 1 right\n")
        self.expect("check --answer-column gone", "board,moves\n103425786,3\n", None, 2, "gone")


class Sample(ProgramTest):
    def test_a_seed_gives_the_same_puzzles_in_every_release(self):
        self.expect("sample -n 2 --seed 1", "", "0 4 8/3 5 1/6 2 7\n5 2 4/6 0 8/3 7 1\n")
        self.expect("sample --depth 20-24 --goal first --size 4x2 --seed 18446744073709551615", "", "1 4/6 0/3 5/2 7\n")

    def test_without_a_seed_the_puzzles_differ(self):
        self.assertNotEqual(self.expect("sample -n 5", "", None), self.expect("sample -n 5", "", None))

    def test_no_puzzle_is_repeated_and_no_more_are_given_than_exist(self):
        self.assertEqual(len(set(self.expect("sample --depth 30 -n 221", "", None).splitlines())), 221)
        self.expect("sample --depth 30-31 -n 224", "", "", 2, "223")

    def test_all_exports_the_table(self):
        found = parse("csv", self.expect("sample --all --format csv", "", None))
        right = {oracle.rows(board, 3, "/"): str(far) for board, far in oracle.distances().items()}
        self.assertTrue({row["puzzle"]: row["distance"] for row in found} == right)

    def test_tilebase_reads_its_own_samples(self):
        for format in ("text", "csv", "jsonl"):
            for flags, answer in [("--depth 17", "17\n"), ("--unsolvable", "-1\n")]:
                puzzles = self.expect(f"sample -n 30 --size 2x4 --goal snail --format {format} {flags}", "", None)
                self.expect("--goal snail" if format == "text" else "", puzzles, answer * 30)


class InfoAndVerify(ProgramTest):
    def test_info_gives_the_published_histogram(self):
        counts = (ROOT / "tests" / "published-counts.txt").read_text().splitlines()
        published = next(line.split()[2:] for line in counts if line.startswith("3x3 4"))
        for format in ("csv", "jsonl"):
            found = parse(format, self.expect(f"info --goal snail --format {format}", "", None))
            self.assertEqual([str(row["states"]) for row in found], published)

    def test_verify_counts_the_states_and_shows_progress_on_a_terminal(self):
        self.assertIn("181,440 states", self.expect("verify", "", None))
        self.assertIn("100% of states proved", self.on_terminal("verify"))


class Formats(ProgramTest):
    def test_users_text_stays_text(self):
        name = os.fsdecode(b'=a,"b"\n\\\xff\xc3\xa9')
        self.write(name, b'103425786\n113425786\n=1+1,"\xff\\\x07\n213456780\n')
        for format, missing, shown in [("csv", "", "'"), ("jsonl", None, "")]:
            for command in ([], ["solve"]):
                found = parse(format, self.expect([*command, "--format", format, name], "", None, 1))
                keys = ["file", "line", "puzzle", "goal", "distance", *["moves"] * len(command), "error"]
                self.assertEqual([list(row) for row in found], [keys] * 4)
                self.assertEqual({row["file"] for row in found}, {shown + '=a,"b"\n\\\ufffd\u00e9'})
                self.assertEqual([str(row["distance"]) for row in found], ["3", "-1", str(missing), "-1"])
                self.assertEqual([row["error"] == missing for row in found], [True, False, False, True])
                self.assertEqual(found[1]["puzzle"], "1 1 3/4 2 5/7 8 6")
                self.assertTrue(found[2]["error"].startswith("'=1+1"), found[2])
                if command:
                    self.assertEqual([row["moves"] for row in found], ["DRD", missing, missing, missing])

    def test_all_solutions_are_one_cell_or_an_array(self):
        for format, right in [("csv", ["DRULDR,RDLURD", ""]), ("jsonl", [["DRULDR", "RDLURD"], [""]])]:
            found = parse(format, self.expect(f"solve --all --format {format}", "123408765\n123456780", None))
            self.assertEqual([row["moves"] for row in found], right)
