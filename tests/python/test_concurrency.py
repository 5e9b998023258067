"""Signals, threads and processes."""

import multiprocessing
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import tilebase

# With no table, it takes far longer than these tests wait.
HARD = "0 7 6 5 4 3 2 1/15 14 13 12 11 10 9 8"


def run(code):
    start = f"import os, signal, threading, time, tilebase\nHARD = {HARD!r}\n"
    return subprocess.run([sys.executable, "-c", start + code], capture_output=True, text=True, timeout=60, check=False)


@pytest.mark.parametrize(
    "call",
    [
        "distance(HARD)",
        "distances(['103425786', HARD])",
        "move_distances(['103425786', HARD])",
        "checks([HARD] * 2, ['3'] * 2)",
        "solutions(HARD).__next__()",
        "sample(10**9, size=(4, 4))",
        "generate((4, 4))",
    ],
)
def test_ctrl_c_stops_a_long_call_and_leaves_the_module_fit(call):
    ran = run(f"""
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()  # It runs only if the GIL is free.
try:
    tilebase.{call}
except KeyboardInterrupt:
    print(tilebase.distance("867254301"), os.listdir(os.environ["TILEBASE_TABLES"]) if "gen" in {call!r} else [])
""")
    assert (ran.stdout, ran.stderr) == ("31 []\n", "")


def test_a_timeout_gives_the_bound():
    with pytest.raises(TimeoutError, match=r"at least \d+"):
        tilebase.distance(HARD, timeout=0.01)


def test_the_interpreter_may_end_during_a_search():
    ran = run("""
class Slow:
    def __del__(self, sleep=time.sleep):
        sleep(0.1)
slow = Slow()
threading.Thread(target=tilebase.distance, args=[HARD], daemon=True).start()
time.sleep(0.1)
""")
    assert (ran.returncode, ran.stderr) == (0, "")


def test_a_fork_while_another_thread_makes_tables_does_not_hang():
    ran = run("""
easy = "1 2 3 4/5 6 7 8/9 10 11 12/13 0 14 15"
threading.Thread(target=tilebase.distance, args=[easy]).start()
time.sleep(0.02)
if os.fork() == 0:
    signal.alarm(30)
    print(tilebase.distance(easy), flush=True)
    os._exit(0)
os.wait()
""")
    assert ran.stdout == "2\n"


@pytest.mark.parametrize("kind", ["threads", "fork", "spawn"])
def test_threads_and_processes_give_the_same_answers(kind):
    boards = [*tilebase.sample(40, size=(4, 4), depth=(20, 35), seed=1), *tilebase.sample(200, seed=1)]
    alone = [tilebase.solve(board, threads=1) for board in boards]
    with ThreadPoolExecutor(4) if kind == "threads" else multiprocessing.get_context(kind).Pool(2) as pool:
        assert list(pool.map(tilebase.solve, map(tilebase.Board, boards))) == alone
        with pytest.raises(tilebase.BoardError):
            list(pool.map(tilebase.solve, ["113425786"]))
