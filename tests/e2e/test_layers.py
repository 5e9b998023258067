"""Includes point one way, as docs/architecture.md says."""

import re
import unittest

from programs import ROOT

# A file is in the layer whose name is the longest start of its path, and may include only that one and earlier ones.
LAYERS = [
    "include/",
    "core/",
    "generator/",
    *(f"query/{part}" for part in ["lookup/", "search/", "quick/", "", "solver", "sample/", "grade/", "read/"]),
    "query/tablebase",
    "core/console/",
    "generator/main",
    "query/cli/",
    "bindings/",
]


def layer(path):
    return LAYERS.index(max((name for name in LAYERS if path.startswith(name)), key=len))


def includes():
    for top in ["include", "core", "generator", "query", "bindings/python"]:
        for file in (ROOT / top).rglob("*.?pp"):
            for name in re.findall(r'^#include "(.*)"', file.read_text(encoding="utf-8"), re.MULTILINE):
                yield file.relative_to(ROOT).as_posix(), f"include/{name}" if name.startswith("tilebase/") else name


class Layers(unittest.TestCase):
    def test_no_file_includes_a_later_layer(self):
        self.assertGreater(len(list(includes())), 100)
        self.assertEqual([(file, name) for file, name in includes() if layer(name) > layer(file)], [])
