"""tilebase-gen: where it writes, and how it fails."""

import os
import resource
import shlex
import signal
import subprocess
import time
import unittest

import oracle
from programs import GENERATOR, ROOT, SANITIZED, ProgramTest

OLD = (ROOT / "data" / "2x2.tb.zst").read_bytes()


def limit(kind, size):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (size, size))}


class Generator(ProgramTest):
    def files(self):
        return sorted(str(path.relative_to(self.folder)) for path in self.folder.rglob("*") if path.is_file())

    def test_stock_zstd_gives_the_distances_by_rank(self):
        self.assertIn("t.tb.zst", self.generate("-o t.tb.zst"))
        for table in (self.folder / "t.tb.zst", ROOT / "data" / "3x3.tb.zst"):
            payload = subprocess.run(["zstd", "-dc", table], capture_output=True, check=True).stdout
            self.assertTrue(dict(enumerate(payload)) == {oracle.rank(b, 3): d for b, d in oracle.distances().items()})

    def test_tables_for_different_goals_get_different_names(self):
        self.assertEqual(self.generate("--size 2x3 --quiet"), "")
        self.generate("--size 2x3 --goal 123405")
        self.assertEqual(self.files(), ["tables/2x3-blank4.tb.zst", "tables/2x3.tb.zst"])

    def test_the_table_in_the_folder_is_the_one_that_is_loaded(self):
        self.expect("verify", "", "built-in 3x3.tb.zst: proved all 181,440 states\n")
        self.generate("")
        self.expect("verify", "", f"{self.folder}/tables/3x3.tb.zst: proved all 181,440 states\n")

    def test_a_damaged_table_in_the_folder_names_the_command_that_mends_it(self):
        (self.folder / "tables").mkdir()
        cases = [("3x3", "", "103425786"), ("2x3-blank0", "--size 2x3 --goal first", "312405"), ("3x3-multi", "--metric multi", "103425786")]
        for (name, flags, board), junk in zip(cases, ["junk", OLD, ""], strict=True):
            self.write(f"tables/{name}.tb.zst", junk)
            out, err, status = self.run_program(*flags.split(), input=board)
            self.assertEqual((out, status), ("", 2))
            self.assertIn(f"tables/{name}.tb.zst: ", err)
            self.generate(shlex.split(err.split("`")[1])[1:])
            self.expect(flags, board, "2\n" if name.startswith("2") else "3\n")

    def test_a_table_in_the_folder_changes_no_sample(self):
        before = self.expect("sample --goal first -n 5 --depth 9 --seed 1", "", None)
        self.generate("--goal first")
        self.expect("sample --goal first -n 5 --depth 9 --seed 1", "", before)

    def test_only_an_empty_file_or_a_table_is_replaced(self):
        (self.folder / "link").symlink_to(self.write("thesis.txt", "Chapter 1"))
        for output in ("thesis.txt", "link"):
            self.generate(["-o", output], 2, "is no table", env={"TILEBASE_TABLES": "."})
        self.assertEqual((self.folder / "thesis.txt").read_text(), "Chapter 1")
        for old in ("", OLD, OLD[:30]):
            self.generate(["--size", "2x3", "-o", self.write("t", old)])
            self.expect("verify --table t", "", "t: proved all 360 states\n")

    def test_the_tables_folder_follows_the_environment(self):
        home = {"TILEBASE_TABLES": "", "HOME": str(self.folder / "home")}
        self.generate("--size 2x2", env=home | {"XDG_DATA_HOME": str(self.folder / "data")})
        self.generate("--size 2x2", env=home | {"XDG_DATA_HOME": "relative"})
        self.assertEqual(self.files(), ["data/tilebase/2x2.tb.zst", "home/.local/share/tilebase/2x2.tb.zst"])
        self.assertEqual({path.stat().st_mode & 0o777 for path in self.folder.rglob("*") if path.is_dir()}, {0o700})

    def test_a_failed_write_leaves_the_old_table_and_no_temporary_file(self):
        self.write("t", OLD)
        for size in (1000, 65000):  # Found out before the search, and while writing.
            self.generate("-o t", 2, "t: File too large", **limit(resource.RLIMIT_FSIZE, size))
            self.assertEqual((self.files(), (self.folder / "t").read_bytes()), (["t"], OLD))

    def test_an_output_that_cannot_be_written_is_found_before_the_search(self):
        os.mkfifo(self.folder / "pipe")
        for output in ("missing/t", ".", "pipe"):
            self.generate(["--size", "3x4", "-o", output], 2, output)
            self.assertNotIn("depth", self.on_terminal("--size", "3x4", "-o", output, program=GENERATOR))

    def test_its_report_never_lands_in_the_table(self):
        self.run_program("-c", '"$0" --size 2x3 -o t <&- >&-', GENERATOR, program="sh")
        self.expect("verify --table t", "", "t: proved all 360 states\n")

    def test_it_writes_through_a_link(self):
        (self.folder / "link").symlink_to("real")
        self.generate("--size 2x2 -o link")
        self.assertTrue((self.folder / "link").is_symlink())
        self.expect("--table real", "1032", "1\n")

    def caught_writing(self):
        """A generator that is stopped after it has begun to write the table, and before the table is in place."""

        def is_writing():
            try:
                return any(path.read_bytes()[:1].strip(b"\0") for path in self.folder.glob(".tilebase-*"))
            except FileNotFoundError:
                return False

        for _ in range(100):
            self.write("t", OLD)
            default = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
            process = self.start("--size", "2x5", "-o", "t", program=GENERATOR, **default)
            while process.poll() is None:
                process.send_signal(signal.SIGSTOP)
                if process.returncode is None:
                    os.waitid(os.P_PID, process.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
                if is_writing():
                    return process
                process.send_signal(signal.SIGCONT)
                time.sleep(0.0001)
        self.fail("it was never caught writing")

    def test_ctrl_c_during_the_write_leaves_a_whole_table_and_nothing_else(self):
        process = self.caught_writing()
        process.send_signal(signal.SIGINT)
        process.send_signal(signal.SIGCONT)
        self.assertEqual((process.wait(), self.files()), (-signal.SIGINT, ["t"]))
        self.expect("verify --table t", "", "t: proved all 1,814,400 states\n")

    def test_the_next_run_removes_the_draft_of_a_killed_one_but_not_of_a_living_one(self):
        process = self.caught_writing()
        self.generate("--size 2x2 -o other")
        self.assertEqual(len(self.files()), 3)
        process.kill()
        process.wait()
        self.generate("--size 2x2 -o other")
        self.assertEqual((self.files(), (self.folder / "t").read_bytes()), (["other", "t"], OLD))

    def test_a_table_may_be_installed_for_all_users(self):
        self.generate("--size 2x5", env={"TILEBASE_TABLES": "share/tilebase"})
        self.expect("info --size 2x5", "", "", 2, "there is no table", env={"XDG_DATA_DIRS": "share"})
        self.expect("info --size 2x5", "", None, env={"XDG_DATA_DIRS": f"/nonexistent::{self.folder}/share/"})

    def test_a_fifo_is_refused_as_a_table_without_waiting(self):
        (self.folder / "tables").mkdir()
        os.mkfifo(self.folder / "tables" / "2x5.tb.zst")
        for args in ("--table tables/2x5.tb.zst", "info --size 2x5"):
            self.expect(args, "", "", 2, "regular file")

    @unittest.skipIf(SANITIZED, "sanitizers need more address space")
    def test_too_little_memory_gets_a_message(self):
        self.generate("--size 3x4 -o t", 2, "not enough memory", **limit(resource.RLIMIT_AS, 150 << 20))
        self.assertEqual(self.files(), [])

    def test_progress_is_shown_on_a_terminal(self):
        self.assertIn("100% of states, depth 31", self.on_terminal("-o", "t", program=GENERATOR))
        self.assertEqual(self.on_terminal("-o", "t", "--quiet", program=GENERATOR), "")

    def test_a_shape_past_the_limit_is_refused(self):
        self.generate("--size 2x13", 2, "25 cells")
