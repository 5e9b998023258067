"""Limits, pipes, full disks, and files that change or are damaged."""

import os
import select
import subprocess

from programs import ROOT, SANITIZED, STOPWATCH, TILEBASE, ProgramTest

MB = 1_000_000


class Limits(ProgramTest):
    def measured(self, data, status, says=""):
        """The output and the peak KiB."""
        out, err, code = self.run_program(TILEBASE, self.write("input", data), program=STOPWATCH)
        self.assertEqual(code, status, err)
        self.assertIn(says, err)
        peak = int(err.split()[-1])
        if not SANITIZED:
            self.assertLess(peak, 64 * 1024)
        return out, peak

    def test_huge_lines_strings_and_nesting_are_refused_in_little_memory(self):
        size = 5 * MB if SANITIZED else 200 * MB
        self.assertEqual(self.measured(b"1" * size + b"\n103425786", 1, "1 MiB")[0], "invalid\n3\n")
        self.assertEqual(self.measured(b'{"a": "' + b"1" * size + b'"}\n["103425786"]', 1, "1 MiB")[0], "invalid\n3\n")
        self.assertEqual(self.measured(b"[" * (size // 4), 1, "32")[0], "invalid\n")
        self.assertEqual(self.measured(b"[\n" * (size // 4), 1, "32")[0], "invalid\n")

    def test_a_very_wide_board_field_takes_little_memory(self):
        open_quote = '1,103425786,"' + "\n" * 800_000  # The search for its end brings whole rows into the buffer.
        rows = ("1,103425786" + " " * 200_000 + ",a\n") * 10
        self.assertEqual(self.measured("id,puzzle,n\n" + open_quote + rows, 0)[0], "3\n" * 11)

    def test_a_one_line_json_array_is_streamed_in_the_same_memory_at_any_length(self):
        peaks = []
        for count in (5000, 50000) if SANITIZED else (200_000, 2 * MB):
            records = ",".join(f'{{"id":{i},"board":"103425786"}}' for i in range(count))
            out, peak = self.measured(f"[{records}]", 0)
            self.assertTrue(out == "3\n" * count)
            peaks.append(peak)
        if not SANITIZED:
            self.assertLess(peaks[1], peaks[0] + 1024)


class Pipes(ProgramTest):
    def test_each_answer_arrives_before_the_next_puzzle_is_sent(self):
        for head, puzzle in [
            ("", "103425786\n"),
            ("", "1 0 3\r4 2 5\r7 8 6\r"),
            ("Title\n", "3\n103\n425\n786\n"),
            ("", "Board: 103425786\n"),
            ("", "1 0 3 4 2 5 7 8 6\n"),
            ("Week three, autumn\n# goal: last\n", "103425786\n"),
            ("", "[1,0,3,4,2,5,7,8,6]\n"),
            ("[\n", '{"board": "103425786"},\n'),
        ]:
            with self.subTest(puzzle):
                process = self.start(bufsize=0)
                process.stdin.write(head.encode())
                for _ in range(20):
                    process.stdin.write(puzzle.encode())
                    self.assertTrue(select.select([process.stdout], [], [], 60)[0])
                    self.assertEqual(process.stdout.read(100), b"3\n")

    def test_a_table_does_not_wait_if_its_column_is_given(self):
        for column, head in [("puzzle", b"id,puzzle\n"), ("2", b"id,puzzle\n"), ("2", b"")]:
            process = self.start("--column", column, bufsize=0)
            process.stdin.write(head + b"1,103425786\n")
            self.assertTrue(select.select([process.stdout], [], [], 60)[0], column)
            self.assertEqual(process.stdout.read(100), b"3\n")

    def test_with_lines_every_line_gets_its_reply_before_the_next_is_sent(self):
        process = self.start("--lines", bufsize=0)
        for line, reply in [
            (b"id,puzzle\n", b"invalid\n"),
            (b"\n", b"invalid\n"),
            (b"3\n", b"invalid\n"),
            (b"1 0 3\n", b"invalid\n"),
            (b'{"board": \n', b"invalid\n"),
            (b'{"board": "283104765", "goal": "snail"}\n', b"4\n"),
            (b"Board: 103425786\r\n", b"3\n"),
            (b"0 5 3 2 1/9 4 8 7 6\n", b"55\n"),
        ]:
            process.stdin.write(line)
            self.assertTrue(select.select([process.stdout], [], [], 60)[0], line)
            self.assertEqual(process.stdout.read(100), reply)
        self.assertEqual((process.communicate()[0], process.returncode), (b"", 1))

    def test_a_closed_pipe_ends_it_silently(self):
        self.write("input", "103425786\n" * MB)
        for args in (["input"], ["solve", "input"], ["sample", "--all"]):
            process = self.start(*args, bufsize=0)
            process.stdout.read(1)
            process.stdout.close()
            self.assertEqual((process.stderr.read(), process.wait()), (b"", 0))

    def test_a_check_that_a_closed_pipe_cuts_short_has_not_passed(self):
        self.write("input", "board,moves\n" + "103425786,DRD\n" * 100_000)
        process = self.start("check", "--format", "csv", "--answer-column", "moves", "input", bufsize=0)
        process.stdout.read(1)
        process.stdout.close()
        self.assertEqual((process.stderr.read(), process.wait()), (b"", 1))

    def test_its_own_output_is_no_input(self):
        self.write("other", "123456780\n")
        for command, added in [
            ("f", ""),
            ("--format csv f", ""),
            ("< f", ""),
            ("check --format csv --answers f other", ""),
            ("--no-filename f other", "0\n"),
        ]:
            self.write("f", "103425786\n")
            self.expect(["-c", f'"$0" {command} >> f', TILEBASE], "", "", 2, "also the output", program="sh")
            self.assertEqual((self.folder / "f").read_text(), "103425786\n" + added)

    def test_a_full_disk_is_exit_2(self):
        self.write("input", "103425786\n" * MB)
        with open("/dev/full", "wb") as full:
            for args in ("input", "-p 103425786", "info", "--help"):
                self.expect(args, "", None, 2, "No space left", stdout=full)


class ChangingFiles(ProgramTest):
    def test_a_file_that_shrinks_is_exit_2(self):
        for threads in "17":
            self.write("input", "103425786\n" * 5 * MB)
            process = self.start("input", "--threads", threads, bufsize=0)
            out = process.stdout.read(2)  # Now it waits for the pipe to be read.
            os.truncate(self.folder / "input", 25 * MB + 5)
            rest, err = process.communicate()
            self.assertEqual(process.returncode, 2)
            self.assertIn(b"input: the file shrank", err)
            self.assertTrue(out + rest == b"3\n" * (25 * MB // 10))

    def test_a_table_that_shrinks_is_exit_2(self):
        self.write("t", (ROOT / "data" / "3x3.tb.zst").read_bytes())
        process = self.start("--table", "t", bufsize=0)
        process.stdin.write(b"013425786\n")
        self.assertEqual(process.stdout.read(100), b"4\n")
        os.truncate(self.folder / "t", 5000)
        out, err = process.communicate(b"123456708\n")
        self.assertEqual((out, process.returncode), (b"", 2))
        self.assertIn(b"t: the table was truncated", err)

    def test_a_damaged_table_is_exit_2_after_the_answers_so_far(self):
        table = bytearray((ROOT / "data" / "3x3.tb.zst").read_bytes())
        table[-20] ^= 1
        self.write("t", table)
        self.expect("--table t", "013425786\n876543210\n", "4\n", 2, "t: frame 44 is damaged; write the table again")
        self.expect("verify --table t", "", "", 2, "frame 44")

    def test_a_foreign_file_is_no_table(self):
        self.write("plain", subprocess.run(["zstd"], input=b"hello", capture_output=True, check=True).stdout)
        for name in ("plain", self.write("empty", ""), ".", "gone"):
            self.expect(["--table", name], "103425786", "", 2, f"{name}: ")
