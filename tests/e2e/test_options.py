"""Command lines that CLI11 would take otherwise, if it were left to itself."""

from programs import ProgramTest

EASY = "103425786"


class CommandLines(ProgramTest):
    def test_a_word_in_brackets_is_not_split(self):
        self.expect("-p [1,0,3,4,2,5,7,8,6] --goal [1,2,3,4,5,6,7,8,0]", "", "3\n")
        self.expect("-p[[1,0,3],[4,2,5],[7,8,6]] --puzzle=[1,2,3,4,5,6,7,0,8]", "", "3\n1\n")
        self.expect([self.write("[a,b]", EASY)], "", "3\n")

    def test_only_the_first_operand_is_a_command(self):
        self.expect(["solve", "--no-filename", self.write("a", EASY), self.write("check", EASY)], "", "DRD\nDRD\n")
        self.expect("--moves tile solve a", "", "ULU\n")
        self.expect("-- check", "", "3\n")

    def test_after_two_dashes_every_word_is_a_file(self):
        names = [self.write(name, EASY) for name in ("--help", "--", "--goal=")]
        self.expect(["solve", "--", *names], "", "".join(f"{name}:DRD\n" for name in names))

    def test_a_value_may_start_with_a_dash(self):
        self.expect("--blank -1", "1 -1 3 4 2 5 7 8 6", "3\n")
        self.expect("--blank -", "1 - 3 4 2 5 7 8 6", "3\n")
        self.expect(f"check --answers - -p {EASY}", "3", "1 of 1 right\n")
        self.expect("-p --help", "", "invalid\n", 1)

    def test_an_empty_value_does_not_take_the_next_word(self):
        self.expect(f"--puzzle= -p{EASY}", "", "invalid\n3\n", 1)
        self.expect("--pairs=", f"{EASY}\n{EASY}", "0\n")

    def test_the_last_value_of_a_flag_counts(self):
        self.expect("--pairs --pairs=false", f"{EASY}\n{EASY}", "3\n3\n")

    def test_a_fault_is_named_unless_help_is_asked_for(self):
        for args, says in [
            ("--pair", "--pair: there is no such option"),
            ("--operands=a", "--operands: there is no such option"),
            ("--pairs=perhaps", "--pairs: it takes no value but true or false"),
            ("--size 2x2 --size 2x2", "--size: it is given twice"),
            ("--goal", "--goal: it needs a value"),
        ]:
            self.expect(f"solve {args}", "", "", 2, f"{says}; see `tilebase solve --help`")
            self.assertIn("Usage: tilebase solve", self.expect(f"solve -h {args}", "", None))
