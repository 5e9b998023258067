"""Small files of every kind, each with what `tilebase --format csv` prints for it.

They pin what the reader does, messages too, so that a change shows all that it changes. After one that is meant,
run this file to write the outputs again, and read the diff. Besides the tables of docs/input.md, this is the one home
of such examples. To add one, give it a name, flags and an input, and an encoding if that is not UTF-8.
"""

import csv
import io
import json
import subprocess

from programs import ROOT, TILEBASE, ProgramTest

CORPUS = ROOT / "tests" / "corpus.jsonl"


def cases():
    return [json.loads(line) for line in CORPUS.read_text(encoding="utf-8").splitlines()]


def bytes_of(case):
    return case["input"].encode(case.get("encoding", "utf-8"))


def run(case, *flags):
    command = [TILEBASE, *flags, *case["flags"].split()]
    return subprocess.run(command, input=bytes_of(case), capture_output=True, check=False)


def with_outcome(case):
    ran = run(case, "--format", "csv")
    rows = [row.removeprefix("stdin,") for row in ran.stdout.decode().splitlines()[1:]]
    # A record's message is in its row already.
    remarks = [line for line in ran.stderr.decode().splitlines() if not any(line[-20:] in row for row in rows)]
    return case | {"rows": rows, "remarks": remarks, "status": ran.returncode}


def is_clean(case):
    return case["status"] == 0 and not case["remarks"]


def fields_of(case):
    return list(csv.reader(io.StringIO("\n".join(case["rows"]))))


class Corpus(ProgramTest):
    def test_every_clean_file_reads_as_recorded(self):
        """Those with the same flags share a process, since each process makes its own tables for a 4x4."""
        clean = [case for case in cases() if is_clean(case)]
        self.assertGreater(len(clean), 150)
        for flags in sorted({case["flags"] for case in clean}):
            files = {self.write(f"{i}.txt", bytes_of(case)): case for i, case in enumerate(clean) if case["flags"] == flags}
            printed = self.expect(["--format", "csv", *flags.split(), *files], "", None).splitlines()[1:]
            for name, case in files.items():
                with self.subTest(case["name"]):
                    rows = [row.removeprefix(f"{name},") for row in printed if row.startswith(f"{name},")]
                    self.assertEqual(rows, case["rows"])

    def test_every_other_file_reads_as_recorded_with_its_messages(self):
        others = [case for case in cases() if not is_clean(case)]
        self.assertGreater(len(others), 150)
        for case in others:
            with self.subTest(case["name"]):
                self.assertEqual(with_outcome(case), case)

    def test_plain_output_has_the_distance_of_each_row(self):
        """It has a path of its own for boards of up to 9 cells, which are those without a tile 9."""
        for case in cases():
            rows = fields_of(case)
            if not any("9" in row[1] for row in rows):
                with self.subTest(case["name"]):
                    ran = run(case)
                    self.assertEqual(ran.stdout.decode().split(), [row[3] or "invalid" for row in rows])
                    self.assertEqual(ran.returncode, case["status"])


if __name__ == "__main__":
    lines = [json.dumps(with_outcome(case), ensure_ascii=False) + "\n" for case in cases()]
    CORPUS.write_text("".join(lines), encoding="utf-8")
