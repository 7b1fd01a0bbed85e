"""A problem with nothing of its key. A paper's boxes and its check are made from this alone."""

from msgspec import UNSET, structs

from byhand.record.problem import Label, Option, Part, Problem, Value


def _sizes(value: Value) -> Value:
    """Return a value of the same size, which the question fixes, that is 1 in every place."""
    return [_sizes(entry) for entry in value] if isinstance(value, list | tuple) else "1"


def _stand_in(part: Part, key: Value) -> Value:
    # The length of an open-ended list is part of the answer.
    return _sizes(key[:1] if part.open_ended else key)


def _labels(labels: tuple[Label, ...]) -> tuple[Label, ...]:
    return tuple(structs.replace(label, point=()) for label in labels)


def _part(part: Part) -> Part:
    return Part(
        name=part.name,
        type=part.type,
        marks=part.marks,
        places=part.places,
        prompt=part.prompt,
        shown="",
        typed="",
        symbol=part.symbol,
        items=_labels(part.items),
        options=_labels(part.options),
        probability=part.probability,
        open_ended=part.open_ended,
        tolerance=part.tolerance,
        unit=part.unit,
        symbols=part.symbols,
        columns=part.columns,
        may_be_infinite=part.may_be_infinite,
    )


def without_key(problem: Problem) -> Problem:
    """Return what it takes to read answers. Fields are copied by name, so a new one stays out."""
    options = tuple(Option("1", False, None, option.shown) for option in problem.options or ())
    return Problem(
        id=problem.id,
        kind="",
        topic="",
        title="",
        level=None,
        shape=None,
        given={},
        fingerprint="",
        answers={part.name: _stand_in(part, problem.answers[part.name]) for part in problem.parts},
        parts=tuple(map(_part, problem.parts)),
        other_parts=(),
        headline="",
        mistakes=(),
        options=options or UNSET,
        question="",
        hint="",
        solution="",
        check="",
        watch_out="",
        figures={},
    )
