"""Inputs that are too long, or too broken, to be written in tests/corpus.jsonl."""

from programs import ProgramTest

# The reader plans by so many of a file's first records.
FIRST_RECORDS = 200


class Reading(ProgramTest):
    def reads(self, text, answers, says=""):
        self.expect("", text, "".join(word + "\n" for word in answers.split()), int("invalid" in answers), says)

    def test_utf16_that_does_not_decode_is_refused_with_that_cause(self):
        self.expect("", "103425786\n# \ud83e\n867254301\n".encode("utf-16", "surrogatepass"), "3\n", 1, "UTF-16")

    def test_a_header_is_found_under_as_many_titles_as_the_limit_allows(self):
        table = "start,goal\n283104765,123804765\n"
        self.reads("A title\n" * (FIRST_RECORDS - 1) + table, "4")
        self.assertEqual(set(self.expect("", "A title\n" * FIRST_RECORDS + table, None, 1).split()), {"invalid"})

    def test_a_goal_after_the_first_records_is_not_passed_over(self):
        text = "start,target\n" + "103425786,3\n" * 2 * FIRST_RECORDS + "283104765,123804765\n"
        self.reads(text, "3 " * 2 * FIRST_RECORDS + "invalid", "--goal-column target")

    def test_the_batch_path_takes_nothing_that_the_reader_would_refuse(self):
        rows = "1,103425786,a\n" * 400
        self.reads(f"id,b,n\n{rows}1,1034257?6,a\n1;103425786;a\n{rows}", "3 " * 400 + "invalid invalid " + "3 " * 400)
        records = '{"b":"103425786"}, ' * 40
        self.reads(f'[{records}{{\n            {{"b":"123456780"}}\n]\n', "3 " * 40 + "invalid 0")
        self.reads("[103425786,\n" + "103425786,\n" * 40 + "013425786]", "3 " * 41 + "invalid")
