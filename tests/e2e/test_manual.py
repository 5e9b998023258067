"""The README, the docs, the man pages and the completions say what the programs do."""

import re
import shlex
import shutil
import sys

from programs import BUILD, GENERATOR, ROOT, TILEBASE, ProgramTest

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = ["solve", "check", "sample", "info", "verify"]
SHELLS = ["bash", "zsh", "fish"]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(), re.S | re.M)


class Examples(ProgramTest):
    def test_every_transcript_prints_what_its_page_says(self):
        """A Python block whose first line is `# NAME.py` is saved under that name first.

        Every program in a command must exit with 0, unless the command ends in `# exit N`.
        Each page starts with an empty tables folder.
        """
        shutil.copytree(ROOT / "data", self.folder / "data")
        (self.folder / "python3").symlink_to(sys.executable)
        env = {"PATH": f"{BUILD / 'bin'}:{self.folder}:{self.env['PATH']}", "TILEBASE_TABLES": "tables"}
        ran = 0
        for page in PAGES:
            shutil.rmtree(self.folder / "tables", ignore_errors=True)
            for code in blocks(page, "python"):
                self.write(re.match(r"# (\w+\.py)", code)[1], code)
            for transcript in blocks(page, "console"):
                for step in re.split(r"^\$ ", transcript, flags=re.M)[1:]:
                    command, output = re.fullmatch(r"(.*?[^\\|])\n(.*)", step, re.S).groups()
                    with self.subTest(page=page.name, command=command):
                        script = f"set -eo pipefail; exec 2>&1; {command}"
                        printed, _, status = self.run_program("-c", script, program="bash", env=env)
                        self.assertEqual((printed, status), (output, int(command.partition("# exit ")[2] or 0)))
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

    def test_every_example_of_an_answer_gets_its_verdict(self):
        boards = {"A": "103425786", "B": "123405786", "C": "123450786", "G": "123456780"}
        text = (ROOT / "docs" / "grading.md").read_text()
        sections = re.split(r"^## ", text[text.index("## Any answer") :], flags=re.M)[1:]
        for section, flags in zip(sections, ["--answers -", "--extract --answers -", "--trace"], strict=True):
            rows = re.findall(r"^\| (`.*`) \| (.*\.) \|$", section, re.M)
            self.assertGreater(len(rows), 8)
            for examples, rule in rows:
                puzzle = [] if flags == "--trace" else ["-p", "213456780" if rule.startswith("-1") else boards["A"]]
                for status, part in enumerate(examples.split("; not ")):
                    for example in re.findall(r"`(.*?)`", part):
                        answer = example if puzzle else re.sub(r"\b[ABCG]\b", lambda name: boards[name[0]], example)
                        out, _, code = self.run_program("check", "--format", "csv", *flags.split(), *puzzle, input=answer.replace("⏎", "\n"))
                        self.assertEqual(code, status, example)
                        if status and flags == "--answers -":
                            self.assertIn(",unreadable,", out, example)

    def test_every_link_leads_somewhere(self):
        for page in PAGES:
            for link in re.findall(r"\]\(([\w./-]+\.\w+)", page.read_text()):
                self.assertTrue((page.parent / link).exists(), f"{page.name}: {link}")

    def test_every_module_of_these_tests_is_run(self):
        listed = re.search(r"foreach\(module (.*)\)", (ROOT / "tests" / "CMakeLists.txt").read_text())[1].split()
        self.assertEqual(listed, sorted(path.stem[5:] for path in (ROOT / "tests" / "e2e").glob("test_*.py")))


class Options(ProgramTest):
    def options_in_help(self, program, *command):
        help = self.expect([*command, "--help"], "", None, program=program)
        self.assertIn("Example:", help)
        self.assertLessEqual(max(map(len, help.splitlines())), 80)
        options = set(re.findall(r"--?[a-z][a-z-]*", " ".join(re.findall(r"^  ((?:-\w, )?--\S+)", help, re.M))))
        self.assertIn("--threads", options)
        return options

    def offered(self, shell, program, *words):
        """What a real shell offers for the last word."""
        file = self.write(f"_{program.name}", self.expect(["--describe", shell], "", None, program=program))
        line = " ".join([program.name, *words])
        # Only an interactive zsh completes. This one does so at its first prompt, and writes down what it finds.
        self.write(".zshrc", f"""fpath=($PWD $fpath); autoload compinit; compinit -u -D; : > offers
            compadd() {{
                if (( ${{@[(I)-[OAD]]}} )); then builtin compadd "$@"; return; fi
                local -a found; builtin compadd -O found "$@"; print -l -- $found >> offers
            }}
            zle-line-init() {{ LBUFFER='{line}'; zle complete-word; kill -9 $$ }}; zle -N zle-line-init""")
        script = {
            "bash": f"source {file}; COMP_WORDS=({shlex.join([program.name, *words])}); COMP_CWORD={len(words)}; {file}; "
            'printf "%s\\n" "${COMPREPLY[@]}"',
            "fish": f"source {file}; complete -C '{line}'",
            "zsh": "zmodload zsh/zpty; zpty z zsh -d -i; zpty -r z > /dev/null; cat offers",
        }[shell]
        env = {"HOME": str(self.folder), "ZDOTDIR": str(self.folder), "PATH": f"{program.parent}:{self.env['PATH']}", "TERM": "xterm"}
        printed = self.run_program("-c", script, program=shell, env=env)[0]
        return {offer.split()[0].rstrip("=") for offer in printed.splitlines() if offer}

    def test_every_option_is_in_the_man_pages_the_completions_and_the_docs(self):
        for program, command in [(GENERATOR, []), (TILEBASE, []), *((TILEBASE, [name]) for name in COMMANDS)]:
            options = self.options_in_help(program, *command)
            for shell in SHELLS:
                self.assertEqual(self.offered(shell, program, *command, "-"), options, shell)
            man = self.expect("--describe man", "", None, program=program).replace("\\-", "-").replace("\\fB", "")
            for text in (man, (ROOT / "docs" / "commands.md").read_text()):
                self.assertEqual(options - set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", text)), set())

    def test_commands_and_values_are_completed(self):
        for shell in SHELLS:
            self.assertEqual(self.offered(shell, TILEBASE, "s"), {"solve", "sample"}, shell)
            self.assertEqual(self.offered(shell, TILEBASE, "solve", "--moves", ""), {"blank", "tile", "number"}, shell)

    def test_a_value_is_completed_after_an_equals_sign(self):
        """Bash hands over `=` as a word of its own."""
        self.assertEqual(self.offered("bash", TILEBASE, "--goal", "=", "s"), {"snail"})
        self.assertEqual(self.offered("bash", TILEBASE, "solve", "--goal", "="), {"last", "first", "snail"})
        self.assertEqual(self.offered("bash", TILEBASE, "--goal", "=", "last", "s"), {"solve", "sample"})
