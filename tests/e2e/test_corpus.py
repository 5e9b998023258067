"""Small files of every kind, each with what `tilebase --format csv` prints for it.

They pin what the reader does, messages too, so that a change shows all that it changes. After one that is meant,
run this file to write the outputs again, and read the diff.
"""

import json
import subprocess

from programs import ROOT, TILEBASE, ProgramTest

CORPUS = ROOT / "tests" / "corpus.jsonl"


def cases():
    return [json.loads(line) for line in CORPUS.read_text(encoding="utf-8").splitlines()]


def with_outcome(case):
    command = [TILEBASE, "--format", "csv", *case["flags"].split()]
    ran = subprocess.run(command, input=case["input"].encode(), capture_output=True, check=False)
    rows = [row.removeprefix("stdin,") for row in ran.stdout.decode().splitlines()[1:]]
    # A record's message is in its row already.
    remarks = [line for line in ran.stderr.decode().splitlines() if not any(line[-20:] in row for row in rows)]
    return case | {"rows": rows, "remarks": remarks, "status": ran.returncode}


class Corpus(ProgramTest):
    def test_every_file_reads_as_recorded(self):
        self.assertGreater(len(cases()), 300)
        for case in cases():
            with self.subTest(case["name"]):
                self.assertEqual(with_outcome(case), case)


if __name__ == "__main__":
    lines = [json.dumps(with_outcome(case), ensure_ascii=False) + "\n" for case in cases()]
    CORPUS.write_text("".join(lines), encoding="utf-8")
