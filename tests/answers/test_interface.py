"""A type of answer is a few methods. Its callers ask it to do things, and never what it is."""

import re
from pathlib import Path

from byhand.answers import TYPES

ROOT = Path(__file__).parents[2]
METHODS = {
    *("normalised", "decode", "form", "read"),
    *("compare", "stands_for", "alike", "meant", "remark"),
    *("shown", "entries", "typed", "near"),
}
CALLERS = {
    path: path.read_text("utf-8")
    for folder in ("generator", "question_bank", "templates")
    for path in (ROOT / folder).rglob("*.*")
    if path.suffix in (".py", ".j2", ".html") and path.parent.name != "answers"
}


def test_every_type_has_the_same_methods_and_no_flags():
    for type in TYPES.values():
        assert {name for name in dir(type) if not name.startswith("_")} == METHODS, type
        assert all(callable(getattr(type, name)) for name in METHODS)


def test_callers_use_nothing_else_of_a_type():
    """Templates and untyped values hide such a use from mypy."""
    use = re.compile(r"(?:\basked\.type|\)\.type|\btype_of\(\w+\)|\bTYPES\[[^\]]*\])\.(\w+)")
    used = {(path.name, name) for path, text in CALLERS.items() for name in use.findall(text)}
    assert used and {(file, name) for file, name in used if name not in METHODS} == set()


def test_no_caller_knows_a_types_class():
    names = "|".join(type.__name__ for type in TYPES.values())
    knows = re.compile(
        rf"from byhand\.answers\.\w+ import [^\n]*\b(?:{names}|Exactly)\b|isinstance\([\w.]*\.type,"
    )
    assert [path.name for path, text in CALLERS.items() if knows.search(text)] == []
