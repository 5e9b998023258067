"""Running the real programs, each test in a folder of its own."""

import os
import pty
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("TILEBASE_BUILD", ROOT / "build" / "test"))
SANITIZED = os.environ.get("TILEBASE_SANITIZED") == "1"
TILEBASE = BUILD / "bin" / "tilebase"
GENERATOR = BUILD / "bin" / "tilebase-gen"
STOPWATCH = BUILD / "tests" / "bench" / "stopwatch"


def as_bytes(data):
    return data.encode() if isinstance(data, str) else data


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.env = os.environ | {"TILEBASE_TABLES": str(self.folder / "tables"), "XDG_DATA_DIRS": str(self.folder)}
        self.env.pop("NO_COLOR", None)

    def write(self, name, data):
        (self.folder / name).write_bytes(as_bytes(data))
        return name

    def start(self, *args, program=TILEBASE, env=None, **options):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = subprocess.Popen([program, *args], cwd=self.folder, env=self.env | (env or {}), **(pipes | options))
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def run_program(self, *args, input="", **options):
        """Standard output, standard error and the exit status."""
        process = self.start(*args, **options)
        out, err = process.communicate(as_bytes(input), timeout=300)
        return (out or b"").decode(), (err or b"").decode(), process.returncode

    def expect(self, args, input, output, status=0, says="", **options):
        """`args` is a list, or a string of words. An `output` of None is not compared."""
        out, err, code = self.run_program(*(args.split() if isinstance(args, str) else args), input=input, **options)
        if output is not None and out != output:
            self.fail(f"printed {out[:300]!r}, not {output[:300]!r}; said {err[:300]!r}")
        self.assertEqual(code, status, err)
        self.assertIn(says, err)
        if status == 0 and not says:
            self.assertEqual(err, "")
        return out

    def generate(self, args, status=0, says="", **options):
        return self.expect(args, "", None, status, says, program=GENERATOR, **options)

    def on_terminal(self, *args, stream="stderr", **options):
        """What the program writes to `stream` when that is a terminal."""
        master, slave = pty.openpty()
        self.start(*args, **{stream: slave}, **options)
        os.close(slave)
        shown = b""
        with open(master, "rb", buffering=0) as terminal:
            try:
                while chunk := terminal.read(4096):
                    shown += chunk
            except OSError:  # How Linux says that the other end is closed.
                pass
        return shown.decode()
