"""Imports point one way, as the table in docs/architecture.md has them."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
IMPORT = re.compile(r"^ *from byhand(?:\.(\w+)[\w.]* import| import ([\w, ]+))", re.MULTILINE)


def imported(path):
    found = IMPORT.findall(path.read_text("utf-8"))
    return {name for package, names in found for name in (package or names).split(", ")}


def test_a_package_imports_only_from_below():
    rows = re.findall(r"^\| (`.*?`) \|", (ROOT / "docs/architecture.md").read_text("utf-8"), re.M)
    depths = {name: depth for depth, row in enumerate(rows) for name in re.findall(r"\w+", row)}
    source = ROOT / "generator" / "byhand"
    upward = []
    for path in source.rglob("*.py"):
        own = path.relative_to(source).parts[0].removesuffix(".py")
        if own not in ("__init__", "__main__"):
            level = depths[own] - (depths[own] == len(rows) - 1)
            upward += [(path.name, n) for n in imported(path) - {own} if depths[n] <= level]
    assert upward == []


def test_kinds_use_only_what_an_instructor_can():
    used = {name for path in (ROOT / "question_bank").rglob("*.py") for name in imported(path)}
    assert used <= {"errors", "kit", "limits", "maths"}
