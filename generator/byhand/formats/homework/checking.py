"""What runs in a student's browser: whether `mark` could read each answer, and no more."""

from collections.abc import Iterator, Sequence

import msgspec
from msgspec import structs

from byhand.answers import Asked
from byhand.errors import InputError
from byhand.record.problem import Part, Problem

_LONGEST_LIST = 50


class Question(msgspec.Struct):
    # As `keyless.without_key` returns it.
    problem: Problem
    # By a part's name, what stands in its boxes.
    boxes: dict[str, list[str]]


def _each_length(problem: Problem, part: Part) -> Iterator[Asked]:
    """Yield the part to read by. A list whose length is part of the answer may have any."""
    yield Asked(problem, part)
    for length in range(2, _LONGEST_LIST + 1) if part.open_ended else ():
        answers = {part.name: problem.answers[part.name] * length}
        yield Asked(structs.replace(problem, answers=answers), part)


def fault_in(problem: Problem, part: Part, boxes: Sequence[str]) -> str:
    """Return why an answer cannot be read, in plain text; nothing if it can, or is blank."""
    faults = []
    for asked in _each_length(problem, part):
        try:
            if (typed := asked.typed_in(boxes)) and not (part.in_words or asked.is_lettered):
                asked.read(typed)
            return ""
        except InputError as error:
            faults.append(str(error))
    return faults[0]


def check(request: str) -> str:
    """Take a `Question` as JSON, and return the fault of each part by its name, as JSON."""
    question = msgspec.json.decode(request, type=Question)
    faults = {
        part.name: fault_in(question.problem, part, question.boxes[part.name])
        for part in question.problem.parts
        if part.name in question.boxes
    }
    return msgspec.json.encode(faults).decode()
