"""Between a kind's inputs and the text in a form's fields."""

from collections.abc import Iterable

from flask import request

from byhand.classroom.papers import seed_from, set_papers
from byhand.classroom.quiz import quiz_of
from byhand.record.problem import Problem, Value
from byhand.study.web.pages import core


def _depth(value: Value) -> int:
    return 1 + _depth(value[0]) if isinstance(value, list) and value else 0


def as_text(value: Value) -> str:
    """An input's JSON data as one would type it."""
    if isinstance(value, dict):
        return " ".join(str(v) if key == "name" else f"{key}={v}" for key, v in value.items())
    match _depth(value):
        case 0:
            return str(value)
        case 1:
            return ", ".join(map(str, value))
        case 2:
            return ", ".join(f"({as_text(row)})" if len(row) > 1 else as_text(row) for row in value)
        case 3:
            return " ".join(f"{{{as_text(cluster)}}}" for cluster in value)
        case _:
            return "; ".join(map(as_text, value))


def as_fields(problem: Problem) -> dict[str, str]:
    """Its givens as a student would type them."""
    return {name: as_text(value) for name, value in problem.given.items()}


def example_fields(kind: str) -> dict[str, str]:
    record = set_papers(quiz_of([kind]), core().bank, seed_from(None))
    fields = as_fields(record.papers[0].questions[0])
    # Its story would stay on when the student typed over the numbers.
    fields.pop("setting", None)
    return fields


def filled_fields(names: Iterable[str]) -> dict[str, str]:
    return {name: text for name in names if (text := request.values.get(name, "").strip())}
