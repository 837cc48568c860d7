#!/usr/bin/env python3
"""Checks the shape of the source: python3 .ci/structure.py [ROOT]

A folder of src/ includes only itself and the folders before it in LAYERS. A host includes only grundy.h and its own
headers. No struct, union, enum or typedef name is defined in two files.
"""

import collections
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

LAYERS = "base value syntax compile vm analysis theory engines solve report render builtins session".split()
HOSTS = ["cli", "web"]

COMMENT = r"/\*.*?\*/|//[^\n]*"
LITERAL = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""


def blank_out(text: str, literals: bool) -> str:
    """Removes the comments, and perhaps the literals, while keeping the line numbers."""
    def replace(found: re.Match[str]) -> str:
        return found[0] if found[0][0] != "/" and not literals else " " + "\n" * found[0].count("\n")
    return re.sub(f"{COMMENT}|{LITERAL}", replace, text, flags=re.S)


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def folder_of(path: Path, root: Path) -> str:
    """The grammars, and the headers made from them, are part of syntax/."""
    parts = path.relative_to(root).parts
    return {"src": parts[1], "grammar": "syntax"}.get(parts[0], parts[0])


def resolve(name: str, includer: Path, root: Path) -> Path | None:
    """Returns None for a header that is not the project's."""
    for base in (includer.parent, root / "include", root / "src"):
        if (base / name).is_file():
            return Path(os.path.normpath(base / name))
    grammar = (root / "grammar" / name).with_suffix(".y")
    return grammar if grammar.is_file() else None


def include_faults(path: Path, root: Path) -> Iterator[str]:
    own, place = folder_of(path, root), path.relative_to(root)
    if own not in [*LAYERS, *HOSTS, "include"]:
        yield f"{place}:1: this is in no known folder; move it, or add its folder to .ci/structure.py"
        return
    allowed = [*(LAYERS[:LAYERS.index(own)] if own in LAYERS else []), own, "include"]
    rule = "a folder includes only those before it" if own in LAYERS else "a host is built on grundy.h alone"
    text = blank_out(path.read_text(), literals=False)
    for found in re.finditer(r'^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)', text, re.M):
        target = resolve(found[1], path, root)
        if target and folder_of(target, root) not in allowed:
            yield f"{place}:{line_at(text, found.start())}: {own}/ may not include {found[1]}: {rule}"


def without_braces(text: str, start: int) -> str:
    """The declaration from `start` to its semicolon, less whatever is in braces."""
    depth, kept = 0, ""
    for character in text[start:]:
        if character == ";" and depth == 0:
            break
        depth += (character == "{") - (character == "}")
        kept += character if depth == 0 else ""
    return kept


def typedef_names(declaration: str) -> list[str]:
    if re.fullmatch(r"\s*(?:struct|union|enum)\s+(\w+)\s+\1\s*", declaration):
        return []  # It only announces a type that is defined elsewhere.
    declaration = re.sub(r"__attribute__\s*\(\(.*\)\)|\b[A-Z_]{2,}\([^()]*\)|\[[^]]*\]", " ", declaration)
    function = re.search(r"(\w+)\s*\)\s*\(|(\w+)\s*\((?!\s*\*)", declaration)
    return [function[1] or function[2]] if function else re.findall(r"(\w+)\s*(?:,|$)", declaration)


def type_names(path: Path) -> dict[str, int]:
    """The line at which each is defined."""
    text = blank_out(path.read_text(), literals=True)
    names = {found[1]: found.start() for found in re.finditer(r"\b(?:struct|union|enum)\s+(\w+)\s*\{", text)}
    for found in re.finditer(r"\btypedef\b", text):
        names.update(dict.fromkeys(typedef_names(without_braces(text, found.end())), found.start()))
    return {name: line_at(text, offset) for name, offset in names.items()}


def faults(root: Path) -> Iterator[str]:
    found = [*root.glob("src/**/*.[ch]"), *root.glob("include/*.h")]
    sources = sorted(path for path in found if "node_modules" not in path.parts)
    for path in [*sources, *sorted(root.glob("grammar/*.[yl]"))]:
        yield from include_faults(path, root)
    places = collections.defaultdict(list)
    for path in sources:
        for name, line in type_names(path).items():
            places[name].append(f"{path.relative_to(root)}:{line}")
    for name, (first, *others) in sorted(places.items()):
        if others:
            yield f"{first}: the type {name} is also defined at {', '.join(others)}; give each a name of its own"


def main() -> int:
    found = list(faults(Path(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parent.parent).resolve()))
    for fault in found:
        print(fault, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
