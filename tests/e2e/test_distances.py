"""The main job: outcomes, goals and shapes."""

import random

import oracle
from oracle import packed, rows
from programs import GENERATOR, ProgramTest


class Outcomes(ProgramTest):
    def test_a_judge_gets_the_distance_and_nothing_else(self):
        self.expect("", "1 0 3\n4 2 5\n7 8 6\n", "3\n")
        self.expect("", "1 2 3\n4 5 6\n8 7 0", "-1\n")

    def test_a_bad_record_keeps_its_place_and_costs_no_other_answer(self):
        text = "103425786\n103425788\n1034257?6\n647850321\n"
        self.expect("", text, "3\n-1\ninvalid\n31\n", 1, "stdin:2: tile 8 is repeated\ntilebase: stdin:3: ")

    def test_work_goes_on_after_an_unreadable_file_and_the_highest_status_wins(self):
        self.write("a", "103425786\nnonsense\n")
        self.expect("gone . a -", "123456708", "a:3\na:invalid\nstdin:1\n", 2, "gone: No such file")
        self.expect("--no-filename a a", "", "3\ninvalid\n3\ninvalid\n", 1)

    def test_messages_after_the_twentieth_are_only_counted(self):
        _, err, _ = self.run_program(input="111111111\n" * 25)
        self.assertEqual(len(err.splitlines()), 21)
        self.assertIn("5 more", err)

    def test_a_message_passes_no_control_character(self):
        self.expect("", "103425786\n12345\x1b\u009b678\n", "3\ninvalid\n", 1, r"12345\x1B\xC2\x9B678")

    def test_puzzles_may_be_arguments(self):
        self.expect(["-p", "[1,0,3,4,2,5,7,8,6]", "-p", "-1 1 3 4 2 5 7 8 6", "-p", "no"], "", "3\n4\ninvalid\n", 1, "argument:3:")

    def test_wrong_usage_is_exit_2_and_names_the_option(self):
        for args, says in [
            ("--nope", "--nope"),
            ("--goa last", "--goa: there is no such option"),
            ("-x", "-x"),
            ("--goal", "--goal: it needs a value"),
            ("--goal last --goal first", "twice"),
            ("--pairs=maybe", "--pairs"),
            ("info --pairs", "--pairs: this command has no such option; see `tilebase info --help`"),
            ("verify t.tb.zst", "t.tb.zst"),
            ("-p 103425786 a.txt", "not both"),
            ("--threads 0", "--threads"),
            ("--threads=-1", "--threads"),
            ("--size 3x101", "2 to 100 rows"),
            ("--timeout 0", "--timeout"),
            ("--timeout soon", "--timeout"),
            ("--header -p 103425786", "no header"),
            ("--size 9", "--size"),
            ("--goal 123456788", "--goal"),
            ("--size 2x3 --goal 123456780", "--goal"),
            ("--format xml", "--format"),
            ("--column 0", "--column"),
            ("--blank ,", "--blank"),
            ("slove", "did you mean `tilebase solve`"),
            ("103425786", "pass -p"),
        ]:
            with self.subTest(args):
                self.expect(args, "", "", 2, says)

    def test_a_value_may_be_joined_to_its_option(self):
        self.expect("--goal=first -p102345678 --pairs=false --pad-zero=yes --puzzle=12345678", "", "1\n0\n")

    def test_a_command_may_follow_options_and_a_later_word_is_a_file(self):
        self.write("check", "103425786")
        self.expect("--goal last solve check", "", "DRD\n")
        self.expect(["--", self.write("[a,b]", "103425786"), self.write("-x", "123456708")], "", "[a,b]:3\n-x:1\n")

    def test_the_hint_at_another_goal_appears_only_on_a_terminal(self):
        self.write("snails", "283104765\n" * 10)
        self.assertIn("--goal", self.on_terminal("snails"))
        self.assertEqual(self.on_terminal("snails", "--goal", "snail"), "")
        self.expect("snails", "", "-1\n" * 10)


class GoalsAndShapes(ProgramTest):
    def test_a_goal_by_name_or_as_a_board(self):
        boards = random.Random(1).sample(oracle.all_grids(), 500)
        edge = (8, 1, 5, 7, 3, 6, 4, 0, 2)
        for name, goal in [("first", oracle.FIRST), ("snail", oracle.SNAIL), (packed(edge), edge)]:
            right = "".join(f"{oracle.distances(goal).get(board, -1)}\n" for board in boards)
            self.expect(["--goal", name], "\n".join(map(packed, boards)), right)

    def test_pairs_of_mixed_shapes(self):
        rng, text, right = random.Random(2), "", ""
        for cells, cols in [(4, 2), (6, 2), (6, 3), (8, 2), (8, 4)] * 6:
            start, goal = (tuple(rng.sample(range(cells), cells)) for _ in range(2))
            text += f"{rows(start, cols, '/')}\n{rows(goal, cols, '/')}\n"
            right += f"{oracle.distances(goal, cols).get(start, -1)}\n"
        self.expect("--pairs", text, right)

    def test_a_missing_table_gets_the_command_that_writes_it(self):
        for shape, goal in [("5x2", "first"), ("2x5", "1 2 3 4 5/6 7 0 8 9")]:
            table = ["--goal", goal, "--size", shape]
            out, err, status = self.run_program("sample", *table)
            self.assertEqual((out, status), ("", 2))
            command = err.split("`")[1].replace("tilebase-gen", '"$0"')
            self.expect(["-c", command, GENERATOR], "", None, program="sh")
            self.expect(table, self.expect(["sample", "--depth", "9", *table], "", None), "9\n")

    def test_one_table_serves_its_turned_and_mirrored_goals(self):
        self.generate("--size 2x5")
        self.assertIn("2x5.tb.zst", self.expect("info --size 5x2 --goal first", "", None))
        self.expect(["-p", "0 5 3 2 1/9 4 8 7 6", "-p", "1 2/3 4/5 6/7 0/9 8"], "", "55\n1\n")
        self.expect("--size 2x5 --goal first", "1023456789", "1\n")

    def test_a_chosen_table_gives_the_defaults_and_refuses_other_goals(self):
        self.generate("--size 3x2 --goal snail -o t")
        self.expect("--table t", "120354", "0\n")
        self.expect("--table t --goal last", "", "", 2, "t: ")
        self.expect("--table t --size 3x3", "", "", 2, "t: ")
