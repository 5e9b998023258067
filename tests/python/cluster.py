"""Runs the manual's recipe for Dask on a local cluster, and kills a worker half way."""

import logging
import os
import re
import runpy
import signal
import tempfile
from pathlib import Path

import numpy as np
from distributed import Client

import tilebase

MANUAL = Path(__file__).resolve().parents[2] / "docs" / "python.md"


def tables_loaded():
    return tilebase._tablebase._kept.cache_info().misses


def run(folder):
    script = Path(folder) / "label.py"
    script.write_text(re.search(r"^```python\n(.*?)^```$", MANUAL.read_text(), re.DOTALL | re.MULTILINE)[1])
    recipe = runpy.run_path(script)
    table = tilebase.generate((2, 5), path=Path(folder) / "2x5.tb.zst")
    boards = tilebase.Tablebase(table).sample(600, depth=(1, 30), seed=1)
    found = np.full(len(boards), -3)
    quiet = {"dashboard_address": None, "silence_logs": logging.CRITICAL, "local_directory": folder}
    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", **quiet) as client:
        victim = min(client.run(os.getpid).values())
        for done, (first, distances) in enumerate(recipe["label"](client, boards, table, each=2, timeout=60)):
            found[first : first + 2] = distances
            if done == 10:
                assert max(client.run(tables_loaded).values()) == 1
                os.kill(victim, signal.SIGKILL)
    assert found.tolist() == [tilebase.distance(board) for board in boards]  # These are searched for, with no table.


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        run(scratch)
