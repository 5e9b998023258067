"""Times whole processes in turns, checks what they print, and reports ratios."""

from __future__ import annotations

import hashlib
import os
import shutil
import statistics
import subprocess
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path


def digest(data: bytes | str) -> str:
    return hashlib.sha256(data.encode() if isinstance(data, str) else data).hexdigest()


@dataclass
class Job:
    name: str
    command: list[str | Path]
    expected: str | None = None  # The digest of its output; None for a baseline without answers.
    against: Job | None = None
    target: float | None = None  # The most that its ratio may be.
    mib: int | None = None  # The most memory that it may take.
    stdin: Path | None = None
    piped: bool = False
    stdout: str | Path = os.devnull
    env: dict[str, str] = field(default_factory=dict)
    status: int = 0
    turns: int | None = None  # Fewer than the others, for a slow one.
    seconds: list[float] = field(default_factory=list)
    peak_kib: int = 0

    @property
    def median(self) -> float:
        return statistics.median(self.seconds)


@dataclass
class Bench:
    stopwatch: Path
    scratch: Path
    programs: Path  # The folder of those that are measured.
    missed: int = 0

    def run(self, job: Job, output: str | Path) -> float:
        program = shutil.which(job.command[0]) or job.command[0]
        with ExitStack() as stack:
            stdin = stack.enter_context(open(job.stdin or os.devnull, "rb")).fileno()
            if job.piped:
                cat = stack.enter_context(subprocess.Popen(["cat"], stdin=stdin, stdout=subprocess.PIPE))
                assert cat.stdout
                stdin = cat.stdout.fileno()
            ran = subprocess.run(
                [self.stopwatch, program, *job.command[1:]],
                stdin=stdin,
                stdout=stack.enter_context(open(output, "wb")),
                stderr=subprocess.PIPE,
                env=os.environ | {"LC_ALL": "C"} | job.env,
                cwd=self.scratch,
                check=False,
            )
        if ran.returncode != job.status:
            raise SystemExit(f"{job.name}: exit {ran.returncode}: {ran.stderr.decode()}")
        seconds, kib = ran.stderr.split()[-2:]
        job.peak_kib = max(job.peak_kib, int(kib))
        return float(seconds)

    def check(self, job: Job) -> None:
        output = self.scratch / "checked"
        self.run(job, output)
        if digest(output.read_bytes()) != job.expected:
            raise SystemExit(f"{job.name}: wrong answers")
        output.unlink()

    def as_released(self, job: Job) -> Job | None:
        """The same job with the programs in the folder that RELEASE names, if it names one."""
        program = Path(job.command[0])
        if "RELEASE" not in os.environ or program.parent != self.programs:
            return None
        return replace(job, command=[Path(os.environ["RELEASE"]) / program.name, *job.command[1:]], seconds=[])

    def compare(self, turns: int, *jobs: Job) -> None:
        """Checks each job's answers, then runs them all in turns and prints a row for each."""
        pairs = [(self.as_released(job), job) for job in jobs]
        both = [job for pair in pairs for job in pair if job]
        for job in both:
            if job.expected:
                self.check(job)
        os.sync()  # So that no writing back runs beside the timing.
        for turn in range(turns):
            for job in both:
                if turn < (job.turns or turns):
                    job.seconds.append(self.run(job, job.stdout))
        for released, job in pairs:
            self.report(job, released)

    def report(self, job: Job, released: Job | None = None) -> None:
        ratio, limits, missed = "", [], False
        if job.against:
            times = job.median / job.against.median
            ratio = f"{times:.3g}x {job.against.name.split(',')[0]}"
            if job.target:
                limits.append(f"{job.target}x")
                missed = times > job.target
        if released:
            ratio += f"{'; ' * bool(ratio)}{job.median / released.median:.2f}x the release"
        if job.mib:
            limits.append(f"{job.mib} MiB")
            missed = missed or job.peak_kib > job.mib * 1024
        self.missed += missed
        time = f"{job.median:.2f} s" if job.median >= 1 else f"{job.median * 1000:.3g} ms"
        target = ", ".join(limits) + (" MISSED" if missed else "")
        memory = f"{job.peak_kib / 1024:.0f} MiB" if job.peak_kib else ""
        print(f"| {job.name} | {time} | {memory} | {ratio} | {target} |", flush=True)
