"""Imports point one way, as the table in docs/architecture.md has them."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
IMPORT = re.compile(r"^ *from byhand(?:\.(\w+)[\w.]* import| import ([\w, ]+))", re.MULTILINE)


def imported(path):
    found = IMPORT.findall(path.read_text("utf-8"))
    return {name for package, names in found for name in (package or names).split(", ")}


def test_a_package_imports_only_from_below():
    layers = (ROOT / "docs/architecture.md").read_text("utf-8").partition("## Subjects")[0]
    rows = re.findall(r"^\| (`.*?`) \|", layers, re.M)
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
    for path in (ROOT / "question_bank").rglob("*.py"):
        from_study = re.findall(r"from byhand\.study(?:\.| import )(\w+)", path.read_text("utf-8"))
        assert set(from_study) <= ({"page_kit"} if path.parent.name == "pages" else set()), path
        assert imported(path) <= {"errors", "kit", "limits", "maths", "study"}, path


ENGINE = [
    path for path in (ROOT / "generator" / "byhand").rglob("*.py") if path.parent.name != "maths"
]


def test_the_engine_imports_no_subject_and_no_algorithm():
    """Of `maths` it may use numbers and points; the kit also declares kernels as an input."""
    for path in ENGINE:
        text = path.read_text("utf-8")
        used = re.findall(r"from byhand\.maths(?:\.| import )(\w+)", text)
        allowed = {"exact", "functions", "points", *["kernels"] * (path.parent.name == "kit")}
        assert set(used) <= allowed, path
        assert not re.search(r"(from|import) byhand\.question_bank", text), path


def test_only_the_answer_types_branch_on_a_type():
    templates = [
        path for path in (ROOT / "templates").rglob("*.*") if path.suffix not in (".pyc", ".woff")
    ]
    pattern = re.compile(
        r"\b(?:part|other|asking|parts\[\w+\])\.type (?:[=!]=|in|not in) |match part\.type"
    )
    outside = (path for path in (*ENGINE, *templates) if path.parent.name != "answers")
    assert [path for path in outside if pattern.search(path.read_text("utf-8"))] == []
