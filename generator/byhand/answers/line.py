"""A straight line in the plane."""

import re
from collections.abc import Sequence
from typing import Any

from byhand.answers.base import Answer, AnswerType, Chance, either_way
from byhand.answers.fields import Form, rows_of
from byhand.answers.lists import entries
from byhand.answers.quantities import Quantities
from byhand.errors import InputError, quoted
from byhand.maths.exact import Exact, Q, lowest_terms
from byhand.reading.expressions import evaluate
from byhand.reading.text import split
from byhand.record.problem import Label, Value
from byhand.writing.phrases import linear

_ROWS = rows_of([Label(letter, f"${letter}$ =") for letter in "abc"], "number")


def _coefficients(left: str, right: str, room: int) -> list[Exact]:
    def excess(x: Q, y: Q) -> Exact:
        at = {"x": x, "y": y, "x1": x, "x2": y}
        return evaluate(left, room, at) - evaluate(right, room, at)

    # A linear expression is fixed by three values, and further ones show any that is not.
    x, y = Q(1009, 7), Q(-2003, 11)
    first = excess(x, y)
    a, b = excess(x + 1, y) - first, excess(x, y + 1) - first
    is_linear = all(
        excess(x + dx, y + dy) == first + a * dx + b * dy for dx, dy in ((2, 3), (-311, 499))
    )
    return [a, b, a * x + b * y - first] if is_linear else [Q(0)] * 3


class Line(AnswerType):
    """Stored as [a, b, c] of ax + by = c. Any multiple is right."""

    def read(self, text: str, like: Value, points: Sequence[Value] = ()) -> Answer:
        reader = Quantities(self.part, room=len(str(like)))
        text = re.sub(r"^[A-Za-z ]+: ?", "", text)
        sides = split(text, "==?")
        if len(sides) == 2 and re.search("[xy]", text, re.IGNORECASE) and "," not in text:
            triple = _coefficients(sides[0], sides[1], reader.room)
        elif re.search("[xy]", text, re.IGNORECASE):
            raise InputError(f"{quoted(text)} is not one equation. Write it as 7x - 4y = 19.")
        else:
            triple = [n and n.value for n in entries(text, 3, reader.number, "number")]
        if None in triple:
            return Answer(tuple(triple))
        if not all(isinstance(number, Q) for number in triple) or not any(triple[:2]):
            raise InputError(f"{quoted(text)} is not a straight line. Write it as 7x - 4y = 19.")
        return Answer(lowest_terms(triple))

    def compare(self, answer: Answer, value: Any, rough: bool = False) -> list[bool | None]:
        return [None if answer.blanks else self.alike(answer.value, value)]

    def alike(self, a: Any, b: Any) -> bool:
        return any(a[:2]) and lowest_terms(a) == lowest_terms(b)

    def remark(self, answer: Answer, key: Any) -> str:
        # The two agree to about two places, once solved for y or for x.
        typed = answer.value
        for i in (1, 0):
            gaps = (Q(a, typed[i]) - Q(b, key[i]) for a, b in zip(typed, key, strict=True))
            if typed[i] and key[i] and all(abs(gap) < Q(1, 100) for gap in gaps):
                return "This is close, but a line needs exact coefficients. Use fractions."
        return ""

    def shown(self, value: Any, *, named: bool = True, rounding: bool = True) -> str:
        return f"${self.typed(value)}$"

    def typed(self, value: Any, rounded: bool = False) -> str:
        return f"{linear(value[:2], 'xy')}={value[2]}"

    def form(self, key: Value) -> Form:
        guidance = "Type an equation, such as 17x - 43y = 91."
        return Form(_ROWS, guidance, "The line is $ax+by=c$.", up_to="multiple")

    def near(self, rng: Chance, value: Any, attempt: int) -> Any:
        changed, step = rng.integer(0, 2), either_way(rng, 3)
        near = tuple(number + step * (index == changed) for index, number in enumerate(value))
        # The key is in lowest terms, so no other form could be right.
        return lowest_terms(near) if any(near[:2]) else value
