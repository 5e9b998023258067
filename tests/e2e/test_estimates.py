"""estimate, against the definitions written out plainly; and --stats."""

import functools
import itertools
import json
import random

import oracle
from programs import ProgramTest


@functools.cache
def must_leave(order):
    """The fewest to take out so that the rest are in order, by trying every choice."""
    for kept in range(len(order), -1, -1):
        if any(list(rest) == sorted(rest) for rest in itertools.combinations(order, kept)):
            return len(order) - kept
    raise AssertionError


def naive(board, goal, cols):
    ways = [(*divmod(cell, cols), *divmod(goal.index(tile), cols)) for cell, tile in enumerate(board) if tile]
    steps = [abs(row - to_row) + abs(col - to_col) for row, col, to_row, to_col in ways]
    lines = [tuple(w[3] for w in ways if w[0] == w[2] == row) for row in range(len(board) // cols)]
    lines += [tuple(w[2] for w in ways if w[1] == w[3] == col) for col in range(cols)]
    return sum(map(bool, steps)), sum(steps), sum(steps) + 2 * sum(map(must_leave, lines))


class Estimate(ProgramTest):
    def compare(self, boards, goal, cols, distances):
        values = [naive(board, goal, cols) for board in boards]
        text = "".join(oracle.rows(board, cols, "/") + "\n" for board in boards)
        flags = ["estimate", "--goal", oracle.rows(goal, cols, "/")]
        self.expect(flags, text, "".join(oracle.spaced(three) + "\n" for three in values))
        self.assertTrue(all(max(three) <= distance for three, distance in zip(values, distances, strict=True)))

    def test_every_3x3_board(self):
        known = oracle.distances()
        self.compare(list(known), oracle.LAST, 3, known.values())

    def test_seeded_larger_boards_and_goals(self):
        rng = random.Random(1)
        for rows, cols in (2, 7), (4, 4), (5, 3), (5, 5), (9, 8):
            goal = tuple(rng.sample(range(rows * cols), rows * cols))
            boards = [oracle.scrambled(goal, cols, 30, rng) for _ in range(40)]
            text = "".join(oracle.rows(board, cols, "/") + "\n" for board in boards)
            distances = self.expect(["--goal", oracle.rows(goal, cols, "/")], text, None).split()
            self.compare(boards, goal, cols, map(int, distances))

    def test_an_unsolvable_board_has_them_and_a_wrong_tile_does_not(self):
        self.expect("estimate", "213456780\n113456780\n", "2 2 4\ninvalid\n", 1, "repeated")
        self.expect("estimate --metric multi", "213456780\n", "", 2, "metric")


class Stats(ProgramTest):
    def test_only_a_search_has_nodes_and_the_other_keys_stay(self):
        text = "867254301\n2 8 7 11/5 0 4 15/13 9 14 3/1 10 6 12\n"
        for command in "", "solve":
            plain, rows = (
                list(map(json.loads, self.expect(f"{command} --format jsonl {flag}", text, None).splitlines()))
                for flag in ("", "--stats")
            )
            self.assertEqual([list(row)[-2:] for row in rows], [["nodes", "seconds"]] * 2)
            self.assertEqual([dict(list(row.items())[:-2]) for row in rows], plain)
            self.assertEqual(rows[0]["nodes"], 0)
            self.assertGreater(rows[1]["nodes"], 42)

    def test_text_has_no_place_for_them(self):
        self.expect("--stats", "867254301\n", "", 2, "csv")
