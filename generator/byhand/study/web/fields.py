"""Between a kind's inputs and the text in a form's fields."""

from collections.abc import Iterable

from flask import request

from byhand.papers.quiz import quiz_of
from byhand.papers.setting import seed_from, set_papers
from byhand.problems.model import Level, Problem, Value
from byhand.study.web.pages import core


def _text(value: Value, depth: int = 0) -> str:
    if isinstance(value, dict):
        return " ".join(str(v) if key == "name" else f"{key}={v}" for key, v in value.items())
    if not isinstance(value, list):
        return str(value)
    inside = ", ".join(_text(entry, depth + 1) for entry in value)
    if depth and any(isinstance(entry, list) for entry in value):
        return f"[{inside}]"
    return f"({inside})" if depth and len(value) > 1 else inside


def as_fields(problem: Problem) -> dict[str, str]:
    """Its givens as a student would type them."""
    return {name: _text(value) for name, value in problem.given.items()}


def example_fields(kind: str, level: Level = "medium") -> dict[str, str]:
    record = set_papers(quiz_of([kind], 1, level), core().bank, seed_from(None))
    return as_fields(record.papers[0].questions[0])


def filled_fields(names: Iterable[str]) -> dict[str, str]:
    return {name: text for name in names if (text := request.values.get(name, "").strip())}
