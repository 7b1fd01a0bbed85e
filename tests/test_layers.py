"""Imports point one way, as the table in docs/architecture.md has them."""

import ast
import re
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

from byhand import kit
from byhand.authoring.bank import Bank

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
        path
        for path in (ROOT / "templates").rglob("*.*")
        if path.suffix not in (".png", ".pyc", ".woff", ".woff2")
    ]
    pattern = re.compile(
        r"\b(?:part|other|asking|parts\[\w+\])\.type (?:[=!]=|in|not in) |match part\.type"
    )
    outside = (path for path in (*ENGINE, *templates) if path.parent.name != "answers")
    assert [path for path in outside if pattern.search(path.read_text("utf-8"))] == []


def module_name(path):
    parts = path.relative_to(ROOT).with_suffix("").parts
    inside = parts[1:] if parts[0] == "generator" else ("byhand", *parts)
    return ".".join(inside).removesuffix(".__init__")


def import_graph():
    """What each module imports anywhere in its file, even inside a function or just for types."""
    paths = [*(ROOT / "generator").rglob("*.py"), *(ROOT / "question_bank").rglob("*.py")]
    modules = {module_name(path): path for path in paths}
    graph = {}
    for name, path in modules.items():
        package = name if path.name == "__init__.py" else name.rpartition(".")[0]
        found = set()
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                found |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                source = resolve_name("." * node.level + (node.module or ""), package)
                within = (f"{source}.{alias.name}" for alias in node.names)
                found |= {each if each in modules else source for each in within}
        graph[name] = found & modules.keys()
    return graph


def test_no_imports_go_round_in_a_circle():
    graph = import_graph()
    assert "byhand.authoring.soundness" in graph["byhand.authoring.bank"]
    TopologicalSorter(graph).prepare()


CLUSTERING = re.compile(r"cluster|cent(re|er|roid)|medoid|lloyd|k.?means|\bties\b|(^|\.)k\b", re.I)


def test_what_every_kind_is_built_on_has_no_word_of_clustering():
    source = ROOT / "generator" / "byhand"
    paths = [*source.glob("authoring/*.py"), *source.glob("writing/*.py"), source / "kit/kind.py"]
    found = [
        (path.name, x[0]) for path in paths for x in CLUSTERING.finditer(path.read_text("utf-8"))
    ]
    assert found == []
    assert [
        name for name in (*dir(kit.Kind), *kit.Kind.template_helpers) if CLUSTERING.search(name)
    ] == []
    assert "ties" not in kit.Shape().fields()


def test_the_engine_names_no_kind_and_no_subject():
    """Only a message's example may. So a subject can be added or changed within its own folder."""
    bank = Bank()
    # Some kinds are called by a plain word, such as "objective", which code has other uses for.
    names = {name for name in bank.entries if "-" in name} | bank.subjects.keys()
    for path in ENGINE:
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        assert not names & {node.value for node in nodes if isinstance(node, ast.Constant)}, path
