"""The check of the folders' order and of type names that `make lint` runs, and the manual's table of engines."""

import re
import subprocess
import sys

from transcript import ROOT

SOUND = {
    "include/grundy.h": "typedef struct Grundy Grundy;",
    "grammar/parser.y": '#include "base/a.h"',
    "src/base/a.h": '#include <stdio.h>\n/* #include "vm/b.h"\n struct Two { */\ntypedef struct One { int x; } One;',
    "src/vm/b.h": '#include "base/a.h"\n#include "parser.h"\nstruct Two { struct One *one; };\nchar *s = "enum One {";',
    "src/session/c.h": '#include "grundy.h"\nstruct Grundy { int x; };\ntypedef struct One One;',
    "src/cli/d.h": "#include <grundy.h>",
    "src/cli/main.c": '#include "cli/d.h"\n#include "d.h"',
}


def faults(folder, name="src/base/empty.h", text=""):
    for path, content in {**SOUND, name: text}.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(content + "\n")
    done = subprocess.run([sys.executable, ROOT / ".ci/structure.py", folder], capture_output=True, text=True)
    (folder / name).unlink()
    assert done.returncode == bool(done.stderr), done.stderr
    return done.stderr


def test_a_sound_tree_passes(grundy, folder):
    assert faults(folder) == ""


def test_an_include_against_the_order_is_named(grundy, folder):
    for name, header in [("src/base/x.c", '"vm/b.h"'), ("src/base/deep/er/x.h", "<vm/b.h>"),
                         ("src/base/x.c", '"../vm/b.h"'), ("src/value/x.c", '"parser.h"'), ("grammar/x.l", '"vm/b.h"'),
                         ("src/session/x.c", '"cli/d.h"'), ("src/cli/x.c", '"base/a.h"'), ("src/web/x.c", '"cli/d.h"'),
                         ("include/x.h", '"base/a.h"')]:
        assert re.fullmatch(rf"{name}:2: \w+/ may not include .*\n", faults(folder, name, f"\n#  include {header}"))
    assert "no known folder" in faults(folder, "src/extras/x.c")


def test_a_type_defined_twice_is_named(grundy, folder):
    for text in ["struct Two { int y; };", "enum Two { A };", "union Two\n{ int y; };", "typedef int Two;",
                 "typedef struct { int a, b; } Two;", "typedef VECTOR(One) Two;", "typedef One *Two(int a, One b);",
                 "typedef void (*Two)(int a);", "typedef int Three, Two[4];",
                 "typedef long Two __attribute__((vector_size(4 * sizeof(long))));"]:
        assert re.fullmatch(r"\S+ the type Two is also defined at .*\n", faults(folder, "src/vm/x.c", text)), text


def test_the_manual_lists_the_engines_in_the_planner_s_order(grundy, folder):
    rows = re.findall(r"ROW\((\w+_engine)\)", (ROOT / "src/solve/planner.c").read_text())
    assert rows and re.findall(r"^\| `(\w+_engine)`", (ROOT / "docs/engines.md").read_text(), re.M) == rows
