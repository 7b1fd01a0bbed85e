"""A number, a count, and a list of numbers."""

from collections.abc import Sequence
from typing import Any, ClassVar

from byhand.answers.base import Answer, AnswerType, Bounds, Chance, UsualItems, either_way
from byhand.answers.exactly import Exactly
from byhand.answers.fields import Form, rows_of
from byhand.answers.quantities import Quantities
from byhand.maths.exact import Q, approximate
from byhand.record.problem import Label, Value
from byhand.writing.names import numbered
from byhand.writing.phrases import equals


class Number(Exactly):
    """Stored as "16/3"."""

    is_scalar = True

    def _numbers(self, reader: Quantities, text: str, like: Value) -> Any:
        return reader.number(text)

    def guidance(self) -> str:
        return f"Type a number, {self.precision()}, such as {self._sample()}."

    def form(self, key: Value) -> Form:
        return Form(rows_of(self._symbol(), "number"))

    def alike(self, a: Any, b: Any) -> bool:
        # Honest rounding along the way must not lead from one to the other.
        x, y = approximate(a), approximate(b)
        return abs(x - y) < max(abs(x), abs(y)) / 200 or super().alike(a, b)

    def _near(self, rng: Chance, value: Any, attempt: int) -> Any:
        # Finer grains make room where few numbers of the same form are possible.
        return self._nudged(rng, value, 2 ** (attempt // 25))

    def bounds(self, key: Any) -> Bounds:
        return (0, 1) if self.part.probability else (0 if approximate(key) >= 0 else None, None)


class Count(AnswerType):
    """Stored as 2."""

    is_numeric = is_scalar = True

    def read(self, text: str, like: Value, points: Sequence[Value] = ()) -> Answer:
        return Answer(Quantities(self.part, room=len(str(like))).count(text))

    def guidance(self) -> str:
        return "Type a whole number, such as 307."

    def shown(self, value: Any, *, named: bool = True, rounding: bool = True) -> str:
        return f"${equals(self.part.symbol if named else '', str(value))}$"

    def form(self, key: Value) -> Form:
        return Form(rows_of(self._symbol(), "whole"))

    def entries(self, value: Any, rounded: bool = False) -> list[str]:
        return [str(value)]

    def in_gaps(self, value: Any, key: Any) -> tuple[Any, ...]:
        return (Q(value),)

    def measured(self, value: Any) -> list[Any]:
        return [value if abs(value) < 10**12 else str(value)]

    def near(self, rng: Chance, value: Any, attempt: int) -> Any:
        return value + either_way(rng, max(3, value // 2))

    def bounds(self, key: Any) -> Bounds:
        return int(key > 0) if key >= 0 else None, None


class Numbers(Exactly):
    """Stored as ["1/14", "2/7"], one for each item."""

    has_entries = True
    usual_items: ClassVar[UsualItems] = "points"

    def _numbers(self, reader: Quantities, text: str, like: Value) -> Any:
        return (reader.sequence if self.part.open_ended else reader.numbers)(text, len(like))

    def guidance(self) -> str:
        what = "the numbers in order" if self.part.open_ended else f"a number {self._for_each()}"
        return f"Type {what} with commas between, {self.precision()}: {self._sample()}, ..."

    def remark(self, answer: Answer, key: Any) -> str:
        if len(answer.value) == len(key):
            return super().remark(answer, key)
        if not all(self.right_entries(answer, key)[: min(len(answer.value), len(key))]):
            return ""
        if len(answer.value) < len(key):
            return "These are right so far, but the list goes on."
        return "The list starts rightly, but goes on too long."

    def shown(self, value: Any, *, named: bool = True, rounding: bool = True) -> str:
        texts = [f"${self._tex(entry, value, rounding)}$" for entry in value]
        return self._each(texts) if named and self.part.items else ", ".join(texts)

    def joined(self, texts: Any) -> str:
        return ", ".join(map(super().joined, texts))

    def form(self, key: Value) -> Form:
        # A box for each number would tell how many there are.
        if self.part.open_ended:
            return Form(rows_of([None], "line"))
        return Form(rows_of(self.part.items, "number"))

    def entries(self, value: Any, rounded: bool = False) -> list[str]:
        entries = super().entries(value, rounded)
        return [", ".join(entries)] if self.part.open_ended else entries

    def gaps(self, key: Any) -> Form | None:
        return Form(rows_of(self._row_labels(key), "number"))

    def _row_labels(self, key: Any) -> Sequence[Label]:
        return self.part.items if len(self.part.items) == len(key) else numbered(len(key))

    def entry_names(self, value: Any) -> list[str]:
        return [label.shown for label in self._row_labels(value)]
