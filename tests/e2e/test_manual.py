"""The README, the docs, the man pages and the completions say what the programs do."""

import re
import shlex
import shutil
import sys

from programs import BUILD, GENERATOR, ROOT, TILEBASE, ProgramTest

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = ["solve", "check", "sample", "info", "verify"]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(), re.S | re.M)


class Examples(ProgramTest):
    def test_every_transcript_prints_what_its_page_says(self):
        """A Python block whose first line is `# NAME.py` is saved under that name first."""
        shutil.copytree(ROOT / "data", self.folder / "data")
        (self.folder / "python3").symlink_to(sys.executable)
        env = {"PATH": f"{BUILD / 'bin'}:{self.folder}:{self.env['PATH']}", "TILEBASE_TABLES": "tables"}
        ran = 0
        for page in PAGES:
            for code in blocks(page, "python"):
                self.write(re.match(r"# (\w+\.py)", code)[1], code)
            for transcript in blocks(page, "console"):
                for step in re.split(r"^\$ ", transcript, flags=re.M)[1:]:
                    command, output = re.fullmatch(r"(.*?[^\\|])\n(.*)", step, re.S).groups()
                    with self.subTest(page=page.name, command=command):
                        printed, _, _ = self.run_program("-c", f"exec 2>&1; {command}", program="bash", env=env)
                        self.assertEqual(printed, output)
                    ran += 1
        self.assertGreater(ran, 20)

    def test_every_row_of_the_input_tables_reads_as_it_says(self):
        row = r"^\| ([^|]*) \| `(.*?)` \| (?:`(.*?)` )?\| `(.*?)` \|(?: (.*?) \|)?$"
        text = (ROOT / "docs" / "input.md").read_text()
        rows = re.findall(row, text, re.M)
        self.assertEqual(len(rows), len(re.findall(r"^\|.*`", text, re.M)))
        self.assertGreater(len(rows), 40)
        for name, puzzles, flags, output, says in rows:
            with self.subTest(name):
                puzzles = puzzles.replace("⏎", "\n").replace("⇥", "\t").replace("\\|", "|")
                self.expect(shlex.split(flags), puzzles, output.replace(" ", "\n") + "\n", int(bool(says)), says.strip("`"))

    def test_every_link_leads_somewhere(self):
        for page in PAGES:
            for link in re.findall(r"\]\(([\w./-]+\.\w+)", page.read_text()):
                self.assertTrue((page.parent / link).exists(), f"{page.name}: {link}")


class Options(ProgramTest):
    def options_in_help(self, program, *command):
        help = self.expect([*command, "--help"], "", None, program=program)
        self.assertIn("Example:", help)
        options = set(re.findall(r"--?[a-z][a-z-]*", " ".join(re.findall(r"^ +(-\S+(?: +--\S+)?)", help, re.M))))
        self.assertIn("--threads", options)
        return options

    def offered_by_bash(self, program, *words):
        script = 'source "$0"; f=$1; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); $f; echo "${COMPREPLY[@]}"'
        function, file = "_" + program.name.replace("-", "_"), ROOT / "packaging" / "bash" / program.name
        return set(self.expect(["-c", script, file, function, program.name, *words], "", None, program="bash").split())

    def test_every_option_is_in_the_man_pages_the_completions_and_the_docs(self):
        for program, command in [(GENERATOR, []), (TILEBASE, []), *((TILEBASE, [name]) for name in COMMANDS)]:
            options = self.options_in_help(program, *command)
            self.assertEqual(self.offered_by_bash(program, *command, "-"), options)
            for file in (f"packaging/man/{program.name}.1", f"packaging/zsh/_{program.name}", "docs/commands.md"):
                text = (ROOT / file).read_text().replace("\\-", "-")
                self.assertEqual(options - set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", text)), set(), file)
        self.assertLessEqual(set(COMMANDS), self.offered_by_bash(TILEBASE, ""))
