"""Between a kind's inputs and the text in a form's fields."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from flask import abort, request

from byhand.authoring.bank import Entry
from byhand.authoring.givens import Givens, Input
from byhand.authoring.rng import seed_from
from byhand.errors import AmbiguousInput, InputError, Reading
from byhand.papers.dealing import set_papers
from byhand.papers.quiz import quiz_of
from byhand.record.problem import Problem, Value
from byhand.serving.app import FORM_BYTES
from byhand.study.web.handling import current_drill

# Before a field's name, this names the button that picks one reading in place of the field's text.
PICKED = "picked-"


def _depth(value: Value) -> int:
    return 1 + _depth(value[0]) if isinstance(value, list) and value else 0


def as_text(value: Value) -> str:
    """Return an input's JSON data as one would type it."""
    if isinstance(value, dict):
        return " ".join(str(v) if key == "name" else f"{key}={v}" for key, v in value.items())
    match _depth(value):
        case 0:
            return str(value)
        case 1:
            # A formula may hold commas and spaces of its own.
            has_formulas = any(re.search(r"[(^]", str(entry)) for entry in value)
            return ("; " if has_formulas else ", ").join(map(str, value))
        case 2:
            return ", ".join(f"({as_text(row)})" if len(row) > 1 else as_text(row) for row in value)
        case 3:
            return " ".join(f"{{{as_text(group)}}}" for group in value)
        case _:
            return "; ".join(map(as_text, value))


def as_fields(problem: Problem) -> dict[str, str]:
    """Return a problem's givens as a student would type them."""
    return {name: as_text(value) for name, value in problem.given.items()}


def is_rare(entry: Entry, name: str, declared: Input) -> bool:
    """Return whether an input can wait behind "More options", as names and a story can."""
    return name in entry.rules() or not (declared.identifies or declared.by_name)


def example_fields(entry: Entry) -> dict[str, str]:
    record = set_papers(quiz_of([entry.name]), current_drill().bank, seed_from(None))
    fields, inputs = as_fields(record.papers[0].questions[0]), entry.load().given_type.inputs()
    # A story or names would stay on when the student typed over the numbers.
    return {n: text for n, text in fields.items() if inputs[n].identifies or inputs[n].by_name}


def filled_fields(names: Iterable[str]) -> dict[str, str]:
    if len(request.query_string) > FORM_BYTES:
        abort(413)
    # A pasted table's first cell may be empty, so nothing is stripped.
    sent = request.args
    texts = {name: sent.get(PICKED + name) or sent.get(name, "") for name in names}
    return {name: text.replace("\r\n", "\n") for name, text in texts.items() if text.strip()}


@dataclass
class KindForm:
    """A kind's form: the text in each field, what was read from it, and what is wrong."""

    entry: Entry
    fields: dict[str, str]
    notes: dict[str, str] = field(default_factory=dict)
    error: str = ""
    # The field at fault, if it is one.
    fault: str = ""
    # The ways to read that field, where the student must pick one.
    readings: tuple[Reading, ...] = ()

    @property
    def inputs(self) -> dict[str, Input]:
        return self.entry.load().given_type.inputs()

    def read(self) -> Givens:
        return self.entry.load().given_type.read(self.fields, self.notes)

    @contextmanager
    def noting_errors(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.fault = error.field if error.field in self.inputs else ""
            message = str(error)
            if isinstance(error, AmbiguousInput) and self.fault:
                message, self.readings = error.question, error.readings
            self.error = message.removeprefix(f"In {self.fault}: ")
