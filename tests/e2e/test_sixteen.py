"""The 4x4 on hard boards whose lengths are published, with its large table and without."""

import unittest

import oracle
from programs import SANITIZED, ProgramTest

# Numbers 31, 100, 80, 3, 88 and 17 of R. E. Korf, "Depth-first iterative-deepening" (1985). The blank goes first.
KORF = {
    "12 8 15 13 1 0 5 4 6 3 2 11 9 7 14 10": 50,
    "11 4 0 8 6 10 5 13 12 7 14 3 1 2 9 15": 54,
    "11 0 15 8 13 12 3 5 10 1 4 6 14 9 7 2": 57,
    "14 7 8 2 13 11 10 4 9 12 5 0 3 6 1 15": 59,
    "15 2 12 11 14 13 9 5 1 3 8 7 0 10 6 4": 65,
    "15 14 0 4 11 1 6 13 7 5 8 9 3 2 10 12": 66,
}
# One of the 17 boards that need the most moves (R. E. Korf and P. Schultze, 2005). The blank goes last.
FARTHEST = {"0 12 9 13 15 11 10 14 3 7 6 2 4 8 5 1": 80}


@unittest.skipIf(SANITIZED, "the table takes too long to write")
class PublishedLengths(ProgramTest):
    def solutions(self, lengths, goal, *flags):
        """Each has been played to the goal, and has the published length."""
        args, boards = ["--goal", oracle.spaced(goal), *flags], "\n".join(lengths)
        paths = self.expect(["solve", *args], boards, None).split()
        self.assertEqual([len(path) for path in paths], list(lengths.values()))
        for text, path in zip(lengths, paths, strict=True):
            board = tuple(map(int, text.split()))
            for move in path:
                board = dict(oracle.steps(board, 4))[move]
            self.assertEqual(board, goal)
        return paths

    def test_solutions_have_the_published_lengths_with_the_table_and_without(self):
        self.generate("--size 4x4 -o t")
        first, last = tuple(range(16)), oracle.blank_last(16)
        self.assertEqual(self.solutions(KORF, first, "--table", "t"), self.solutions(KORF, first))
        self.solutions(FARTHEST, last, "--table", "t")
        for flags in ["--goal first", "--goal first --table t"]:
            self.expect(flags, "\n".join(KORF), "".join(f"{length}\n" for length in KORF.values()))

    def test_a_farthest_board_of_the_multi_tile_metric_needs_43_moves(self):
        """B. Norskog and M. Davidson, "The Fifteen Puzzle can be solved in 43 'moves'" (2010)."""
        self.generate("--size 4x4 --metric multi -o t")
        self.expect("--table t", "1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0", "43\n")
        args, boards = "solve --metric multi --goal first", "\n".join(list(KORF)[:3])
        self.expect(f"{args} --table t", boards, self.expect(args, boards, None))

    def test_a_table_for_a_blank_on_an_edge_gives_what_no_table_does(self):
        goal = ["--goal", "4 9 2 7/0 5 11 1/8 3 15 12/6 13 10 14"]
        boards = self.expect(["sample", *goal, "-n", "50", "--depth", "30-45", "--seed", "1"], "", None)
        self.generate([*goal, "-o", "t"])
        for command in [], ["solve"]:
            self.expect([*command, *goal, "--table", "t"], boards, self.expect([*command, *goal], boards, None))
