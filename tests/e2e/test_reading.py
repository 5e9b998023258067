"""Files that are easy to misread. The ordinary dialects are the tables of docs/input.md."""

import gzip

from programs import ProgramTest

EASY, HARD, SNAIL = "1 0 3\n4 2 5\n7 8 6\n", "8 6 7\n2 5 4\n3 0 1\n", "1 2 3\n8 0 4\n7 6 5\n"


class Reading(ProgramTest):
    def each(self, *cases):
        """Input, output as words, and perhaps flags and part of a message. A message means exit 1."""
        for text, output, flags, says in ((*case, "", "")[:4] for case in cases):
            with self.subTest(text=text, flags=flags):
                lines = "".join(word + "\n" for word in output.split())
                self.expect(flags, text, lines, int(bool(says) or "invalid" in output), says)

    def test_encodings(self):
        self.each(
            (("\U0001f9e9 set\r\n" + EASY).encode("utf-16"), "3"),
            (("\ufeff" + EASY).encode("utf-16-be"), "3"),
            ("103425786\n# \ud83e\n867254301\n".encode("utf-16", "surrogatepass"), "3 31"),
            (("Übung 1\n" + EASY.replace(" ", "\xa0")).encode("cp1252"), "3"),
            ('{"name": "Zoë", "board": "103425786"}'.encode("cp1252"), "3"),
            ("\ufeff103425786\n\ufeff867254301\n\x1a", "3 31"),
            ("1，0，3，4，2，5，7，8，6", "3"),
            ("1034\x005786\n867254301", "invalid 31"),
            (gzip.compress(b"103425786"), "", "", "gzip"),
            (EASY.encode("utf-16-le"), "3"),
            (EASY.encode("utf-32"), "3"),
        )

    def test_the_end_of_the_input_while_looking_ahead(self):
        self.each(
            ("1\n103425786", "3"),
            ("3\n", "", "", "no puzzle"),
            ("103425786\n31\n", "3 invalid"),
            ("103425786\nState: 1 2 3", "3 invalid"),
        )

    def test_sizes_counts_and_rows(self):
        self.each(
            ("9\n" + "1 0 3 4 2 5 7 8 6\n" * 9, "3 " * 9),
            ("2x3\n145", "4", "--size 2x3"),
            ("3x3\n103\n425\n786", "3"),
            ("3 x 3\n" + EASY, "3"),
            ("Homework 3 2026\nPart 2 b\n" + EASY, "3"),
            ("2x3\n4 1 2 5 0 3", "5"),
            ("10\n32", "1", "--size 2x2"),
            ("4\n1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 15 0\n3\n" + EASY, "0 3"),
            ("5\n" + "1 2 3 4 5\n" * 5 + "3\n" + EASY, "invalid 3", "", "5x5"),
            ("1 2 3 4\n5 6 7 8\n9 10 11 0\n", "invalid", "", "--size 3x4"),
            ("4 1 2 5 0 3\n1 2 3 4 0 5\n", "invalid invalid", "", "--size"),
            ("10342\n86725\n103425786\n", "invalid 3", "", "count"),
            ("103425786\n10342\n86725\n", "3 invalid invalid"),
        )

    def test_rows_are_never_stitched(self):
        self.each(
            ("□ 1 3\n4 2 5\n7 8 6\n" + HARD, "invalid 31", "", "--blank"),
            ("None 1 3\n4 2 5\n7 8 6\n" + HARD, "invalid 31", "", "--blank"),
            ("1 0 3\n# note\n4 2 5\n7 8 6\n", "invalid invalid"),
            ("3x3\n1 0 3\n3x3\n" + HARD, "invalid 31"),
            ("1 0 3\n4 2 5\n3\n" + HARD, "invalid 31"),
            ("|1|0|\n---\n|4|2|5|\n---\n|7|8|6|\n---\n|8|6|7|\n\n" + HARD, "invalid 31"),
            (EASY + "\ng=1 h=3\n" + HARD, "3 invalid 31"),
            ("1–0–3–4–2–5–7–8–6\n867254301", "3 31"),
            ("Initial state: 1 0 3 4 ? 5 7 8 6\n867254301", "invalid 31"),
        )

    def test_a_goal_is_never_answered_as_a_puzzle(self):
        labels = ["Goal (blank=x): {}", "{} <- goal", "Goal for start 1: {}", "Auto goal: {}", "Goal:\n(a note)\n{}"]
        self.each(*((label.format("123804765"), "invalid", "", "--pairs") for label in labels))
        self.each(
            ("Puzzle one\nStart 283104765\nGoal 123804765\n", "-1 invalid", "", "--pairs"),
            ("Target depth 3:\n103425786\nmoves to goal: 31, board: 867254301", "3 31"),
            ("Start\n2 8 3\n1 0 4\n7 6 5\n--- Goal configuration ---\n" + SNAIL, "4", "--pairs"),
        )

    def test_a_spoiled_goal_is_never_replaced_by_another(self):
        self.each(
            ("102345678 12345678\n142305678 12345678\n", "invalid invalid", "--pairs", "--pad-zero"),
            ("102345678 12345678\n142305678 12345678\n", "1 2", "--pairs --pad-zero"),
            ("Board: 1 0 3 4 2 5 7 8 6 Goal: 1 2 3 4 5 6 7 8", "invalid"),
            ("start,goal_str\n102345678,12345678\n", "invalid", "", "--pad-zero"),
            ("start,goal\n283104765,n/a\n283104765,123804765\n", "invalid 4"),
            ("start,target\n283104765,\n", "invalid", "", "--goal"),
            ("start,target\n283104765,\n", "4", "--goal snail"),
            ("start,target,goal_time,goalReached\n103425786,3,0.12345678,yes\n", "3"),
            ('{"board": "283104765", "goal": [1,2,3]}', "invalid"),
            ("start,goal,note\n283104765,123804765\n", "4", "--column 1"),
        )

    def test_a_bad_record_does_not_shift_the_pairs(self):
        self.each(
            ("1034?5786\n123456780\n283104765\n123804765\n", "invalid 4", "--pairs"),
            ("1 0 3\n4 2\n7 8 6\n" + SNAIL + "\n2 8 3\n1 0 4\n7 6 5\n" + SNAIL, "invalid 4", "--pairs"),
            ("Goal: 123804765\nStart: 283104765\nMoves: 4\nGoal: 123456780\nStart: 103425786\n", "4 invalid 3", "--pairs"),
            ("Goal: 123456780\n103425786\n867254301\n103425786\n", "3 invalid invalid", "--pairs"),
        )

    def test_no_column_stands_in_for_a_spoiled_board(self):
        self.each(
            ("puzzle,solved\n13425786,123456780\n", "invalid", "", "--pad-zero"),
            ("puzzle,final\n113425786,123456780\n", "-1", "", "repeated"),
            ("date,tiles\n12/03,1034257\n10/23,103425786\n", "invalid 3"),
            ("a,b\n,867254301\n103425786,867254301\n", "invalid invalid", "", "--column"),
            ("puzzle,final\n#N/A,123456780\n103425786,123456780\n", "invalid 3", "", "stdin:2:"),
            ("id,puzzle\n202600117,103425786\n123456780,867254301\n", "3 31"),
        )

    def test_headers_and_odd_rows(self):
        self.each(
            ("Results, autumn\nid,puzzle\n1,103425786\n", "3"),
            ("Details,Values,,,,,,,,\nid,c1,c2,c3,c4,c5,c6,c7,c8,c9\n1,1E+00,0,3,4,2,5,7,8,6\n", "3"),
            ("id,c1,c2,c3,c4,c5,c6,c7,c8,c9\n1,NaN,0,3,4,2,5,7,8,6\n", "invalid", "", "'NaN'"),
            ("Name, Date, Course\n1,0,3\n4,2,5\n7,8,6\n", "3"),
            ("Easy puzzles:\n103425786 3\nHard puzzles:\n867254301 31\n", "3 31"),
            ("Test cases\nEasy 103425786\nVery hard 867254301\n", "3 31"),
            ("start goal\n283104765 123804765\n", "4"),
            ("name,board\n#1,103425786\n", "3"),
            ("#,a,b\n1,103425786,867254301\n", "31", "--column b"),
            ("name,puzzle,depth\nalice,n/a\nbob,867254301,31\n", "invalid 31"),
            ("id,t1,t2,t3,t4,t5,t6,t7,t8,t9\n6,1,0,3,4,2,5,7,8\n2,8,6,7,2,5,4,3,0,1\n", "invalid 31"),
            ('id,board\n1,"1034\n2,867254301\n-,-\n', "invalid 31 invalid"),
            ("1,1034\n2,867254301\n", "invalid 31", "--column 2"),
            ("1,0,3,4,2,5,7,8\n8,6,7,2,5,4,3,0,1\n", "invalid 31", "--column 1-9"),
        )

    def test_one_bad_json_record_is_one_line(self):
        good = "[8,6,7,2,5,4,3,0,1]"
        self.each(
            (f"[[1,0,3],[4,null,5],[7,8,6]]\n{good}", "-1 31", "", "more than one blank"),
            (f'[1,"?",3,4,2,5,7,8,6]\n{good}', "invalid 31"),
            (f"{good}\n[1,0,3,4,2,\n{good}\n{good}", "31 invalid 31 31"),
            (f"[[1,2,3],\n [4,_,5],\n [7,8,6]]\n{good}", "invalid 31"),
            (f'[\n {{\n  "a": oops,\n  "goal": {good}\n }},\n {{"a": {good}}}\n]', "invalid 31"),
            (f'[{{"a": {good}}}, {{"a": {good}, "t": NaN}}]', "31 31"),
            (f"[{good},null]", "31 invalid"),
            (f"[{good},{good},", "31 31", "", "ends inside a list"),
            (f'{{"puzzles": [{good},{good}]}}', "31 31"),
            (f'{{"set": {{"puzzles": [{good},{good}]}}}}', "invalid", "", "jq -c '.set.puzzles[]'"),
        )

    def test_lines_gives_each_line_one_answer(self):
        self.each(
            ("Title\n\n3\n103425786\n# note\n", "invalid invalid invalid 3 invalid", "--lines"),
            (EASY, "invalid invalid invalid", "--lines"),
            ('Board: 103425786\n{"b": "283104765", "goal": "snail"}\n[[1,0],[3,2]]', "3 4 1", "--lines"),
            ("0,1,2,3,4,5,6,7,8\n1,0,3,4,2,5,7,8,6\n", "22 3", "--lines"),
            ("283104765 123804765\n283104765\n123804765\n", "4 invalid invalid", "--lines --pairs"),
            ('{"a": "103425786", "b": "867254301"}\n{"a": "103425786"}', "31 invalid", "--lines --column b"),
        )

    def test_header_takes_the_first_line_whatever_it_holds(self):
        self.each(
            ("0,1,2,3,4,5,6,7,8\n1,0,3,4,2,5,7,8,6\n", "3", "--header"),
            ("0,1,2\n1,0,3\n4,2,5\n7,8,6\n", "3", "--header"),
            ("103425786\n867254301\n", "31", "--header"),
            ("1,2\n7,867254301\n", "31", "--header"),
            ("id,board\n1,103425786\n\n2,867254301\n", "3 invalid 31", "--header --lines"),
        )

    def test_a_first_line_that_may_be_a_header_is_answered_with_a_remark(self):
        self.expect("", "0,1,2,3,4,5,6,7,8\n1,0,3,4,2,5,7,8,6\n", "22\n3\n", 0, "pass --header")
        self.expect("", "0,1,2,3,4,5,6,7,8\n", "22\n")

    def test_the_batch_path_takes_nothing_that_the_reader_would_refuse(self):
        rows = "1,103425786,a\n" * 400
        self.each((f"id,b,n\n{rows}1,1034257?6,a\n1;103425786;a\n{rows}", "3 " * 400 + "invalid invalid " + "3 " * 400))
        records = '{"b":"103425786"}, ' * 40
        self.each((f'[{records}{{\n            {{"b":"123456780"}}\n]\n', "3 " * 40 + "invalid 0"))
        self.each(("[103425786,\n" + "103425786,\n" * 40 + "013425786]", "3 " * 41 + "invalid"))


class NoLineIsLostOrMade(ProgramTest):
    def check(self, rows):
        for flags, text, answers in rows:
            with self.subTest(text):
                text = text.replace("@", "103425786")
                self.expect(flags, text, answers.replace(" ", "\n") + "\n", int("invalid" in answers))

    def test_a_lost_value_is_no_title_and_no_header(self):
        firsts = ["1 #N/A", "1 None", "nan 5", "#REF! 5", "1.03E+08,easy", "Ann,1.03E+08"]
        self.check(("", f"{first}\n{second}\n", "invalid 3") for first in firsts for second in ["2,@" if "," in first else "2 @"])

    def test_a_goal_field_with_any_board_in_it_is_the_goal(self):
        self.check([("", "start,target\n@,Spiral\n@,Spiral\n283104765,123804765\n", "invalid invalid 4")])

    def test_headings_are_no_rows_of_a_table_and_make_no_size_of_a_count(self):
        self.check([
            ("", "Sliding puzzles\nCase 1:\n@\nCase 2:\n@\n", "3 3"),
            ("", "Puzzle set\nPuzzle 1\n@\n", "3"),
            ("--size 2x3", "3\n" + "Case 1:\n1 2 3\n4 0 5\n\n" * 3, "1 1 1"),
        ])

    def test_a_list_that_python_prints_is_one_record(self):
        self.check(("", f"[[1,0,3,4,2,5,7,8,6], {other}]\n" * 2, "3 3") for other in ("'DRD'", "True"))

    def test_a_numbered_column_is_found_past_the_header_and_in_quotes_over_lines(self):
        self.check([
            ("--column 2-10", "id,board\n1,1,0,3,4,2,5,7,8,6\n", "3"),
            ("--column 1", '"1 0 3\n4 2 5\n7 8 6",3\n' * 2, "3 3"),
        ])

    def test_a_row_with_a_board_over_several_lines_is_no_header(self):
        row = '%s | Ann | [1, 2] | "1 0 3\n4 2 5\n7 8 6"\n'
        self.check([("", "note | name | path | input\n" + row % "easy" + row % "#1", "3 3")])

    def test_a_list_of_bare_boards_has_no_use_for_a_name(self):
        self.check([("--column board", '["@", "@"]', "3 3")])
