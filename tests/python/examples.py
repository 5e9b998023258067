"""Runs the Python sessions in the manual and the docstrings. It needs nothing but the installed package."""

import doctest
import os
import re
import sys
import tempfile
from pathlib import Path

import tilebase

ROOT = Path(__file__).resolve().parents[2]


def run():
    runner = doctest.DocTestRunner()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for page in (ROOT / "README.md", ROOT / "docs" / "python.md"):
            sessions = "\n".join(re.findall(r"^```pycon\n(.*?)^```$", page.read_text(), re.DOTALL | re.MULTILINE))
            runner.run(doctest.DocTestParser().get_doctest(sessions, {}, page.name, None, 0))
    runner.run(doctest.DocTestParser().get_doctest(tilebase.__doc__, {}, "tilebase", None, 0))
    return runner.failures == 0 and runner.tries > 20


if __name__ == "__main__":
    sys.exit(0 if run() else 1)
