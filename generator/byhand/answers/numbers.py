"""A number, a count, and a list of numbers."""

from collections.abc import Sequence
from typing import Any

from byhand.answers.base import Answer, AnswerType, Chance, either_way
from byhand.answers.exactly import Exactly
from byhand.answers.fields import Form, rows_of, symbol_label
from byhand.answers.labels import beside_items, for_each
from byhand.answers.quantities import Quantities
from byhand.maths.exact import approximate
from byhand.record.problem import Value
from byhand.writing.phrases import equals


class Number(Exactly):
    """Stored as "16/3"."""

    def _numbers(self, reader: Quantities, text: str, like: Value) -> Any:
        return reader.number(text)

    def form(self, key: Value) -> Form:
        guidance = f"Type a number, {self._precision}, such as {self._sample}."
        return Form(rows_of([symbol_label(self.part)], self._style), guidance)

    def alike(self, a: Any, b: Any) -> bool:
        # Honest rounding along the way must not lead from one to the other.
        x, y = approximate(a), approximate(b)
        return abs(x - y) < max(abs(x), abs(y)) / 200 or super().alike(a, b)

    def _near(self, rng: Chance, value: Any, attempt: int) -> Any:
        # Finer grains make room where few numbers of the same form are possible.
        return self._nudged(rng, value, 2 ** (attempt // 25))


class Count(AnswerType):
    """Stored as 2."""

    def read(self, text: str, like: Value, points: Sequence[Value] = ()) -> Answer:
        return Answer(Quantities(self.part, room=len(str(like))).count(text))

    def shown(self, value: Any, *, named: bool = True, rounding: bool = True) -> str:
        return f"${equals(self.part.symbol if named else '', str(value))}$"

    def form(self, key: Value) -> Form:
        return Form(
            rows_of([symbol_label(self.part)], "whole"), "Type a whole number, such as 307."
        )

    def near(self, rng: Chance, value: Any, attempt: int) -> Any:
        return value + either_way(rng, max(3, value // 2))


class Numbers(Exactly):
    """Stored as ["1/14", "2/7"], one for each item."""

    def _numbers(self, reader: Quantities, text: str, like: Value) -> Any:
        return (reader.sequence if self.part.open_ended else reader.numbers)(text, len(like))

    def remark(self, answer: Answer, key: Any) -> str:
        if len(answer.value) == len(key):
            return super().remark(answer, key)
        if not all(self.compare(answer, key)[: min(len(answer.value), len(key))]):
            return ""
        if len(answer.value) < len(key):
            return "These are right so far, but the list goes on."
        return "The list starts rightly, but goes on too long."

    def shown(self, value: Any, *, named: bool = True, rounding: bool = True) -> str:
        texts = [f"${self._tex(entry, value, rounding)}$" for entry in value]
        is_named = named and self.part.items
        return beside_items(self.part.items, texts) if is_named else ", ".join(texts)

    def _joined(self, texts: Any) -> str:
        return ", ".join(map(super()._joined, texts))

    def form(self, key: Value) -> Form:
        how = f"with commas between, {self._precision}: {self._sample}, ..."
        # A box for each number would tell how many there are.
        if self.part.open_ended:
            return Form(rows_of([None], "line"), f"Type the numbers in order {how}")
        items = self.part.items
        return Form(rows_of(items, self._style), f"Type a number {for_each(items)} {how}")

    def entries(self, value: Any, rounded: bool = False) -> list[str]:
        entries = super().entries(value, rounded)
        return [", ".join(entries)] if self.part.open_ended else entries
