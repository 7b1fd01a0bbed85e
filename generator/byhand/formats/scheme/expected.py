"""The wrong answers to expect, each with the marks that the marker gives it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from byhand.answers import Asked
from byhand.answers.options import as_a_slip
from byhand.answers.values import is_rough
from byhand.authoring.bank import Bank
from byhand.marking.credit import earned
from byhand.marking.marker import mark
from byhand.record.problem import Mistake, Problem


class Expected(NamedTuple):
    """One part's answer on the script of a student who makes one mistake and carries it on."""

    mistake: Mistake
    part: str
    # The answer in Markdown, and as it is typed.
    shown: str
    typed: str
    marks: float
    # The earlier part in which the mistake first shows, if there is one.
    first_seen_in: str | None
    # What the same answer earns where it is the only one given.
    marks_alone: float


def _typed(asked: Asked, value: Any) -> str:
    if asked.is_lettered:
        return asked.entries(value)[0]
    return asked.type.typed(value, rounded=asked.part.places is not None and is_rough(value))


def expected(problem: Problem, follow_through: bool, bank: Bank) -> Iterator[Expected]:
    parts = {part.name: Asked(problem, part) for part in problem.parts if not part.in_words}

    def marked(script: dict[str, str]) -> dict[str, float]:
        """The marks of each answer that is not right."""
        return {
            name: earned(problem, parts[name].part, script[name], verdict, follow_through)
            for name, verdict in mark(problem, script, bank).items()
            if verdict.verdict in ("wrong", "follows")
        }

    for mistake in problem.mistakes:
        values = {
            name: asked.type.decode(mistake.values[name])
            for name, asked in parts.items()
            if name in mistake.values
        }
        wrong = {name: _typed(parts[name], value) for name, value in values.items()}
        # A multiple-choice question has no letter for some mistakes.
        if not (wrong and all(wrong.values())):
            continue
        first = None
        for name, marks in marked({n: x.part.typed for n, x in parts.items()} | wrong).items():
            asked, typed = parts[name], wrong[name]
            shown = f"**{typed}**" if asked.is_lettered else as_a_slip(asked.part, values[name])
            alone = marked({name: typed}).get(name, marks) if first else marks
            yield Expected(mistake, name, shown, typed, marks, first, alone)
            first = first or name
