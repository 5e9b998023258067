"""Includes point one way, as docs/architecture.md says."""

import re
import unittest

from programs import ROOT

# A file is in the layer whose name is the longest start of its path, and may include only that one and earlier ones.
LAYERS = [
    "include/",
    "platform/",
    "core/",
    "generator/",
    *(f"query/solve/{part}" for part in ["lookup/", "search/", "quick/", "tables/", "solver", "grade/", "sample/"]),
    "query/solve/tilebase",
    "console/",
    "generator/main",
    *(f"query/input/{part}" for part in ["bytes/", "options", "syntax/", "syntax/table/", "syntax/json/"]),
    *(f"query/input/{part}" for part in ["syntax/text/", "syntax/header", "syntax/top", "syntax/syntax", "plan/"]),
    *(f"query/input/{part}" for part in ["reader", "batch/"]),
    "query/output/",
    "query/cli/",
]


def layer(path):
    return LAYERS.index(max((name for name in LAYERS if path.startswith(name)), key=len))


def includes():
    for top in ["include", "platform", "core", "generator", "console", "query"]:
        for file in (ROOT / top).rglob("*.?pp"):
            for name in re.findall(r'^#include "(.*)"', file.read_text(encoding="utf-8"), re.MULTILINE):
                yield file.relative_to(ROOT).as_posix(), f"include/{name}" if name.startswith("tilebase/") else name


class Layers(unittest.TestCase):
    def test_no_file_includes_a_later_layer(self):
        self.assertGreater(len(list(includes())), 200)
        self.assertEqual([(file, name) for file, name in includes() if layer(name) > layer(file)], [])

    def test_the_command_line_finds_its_tables_by_the_public_calls(self):
        for file in (ROOT / "query" / "cli").iterdir():
            self.assertNotRegex(file.read_text(encoding="utf-8"), r"[cC]atalog|solve/tables/", file.name)
