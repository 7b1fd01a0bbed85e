"""A point, and a list of points or a table."""

from collections.abc import Sequence
from itertools import permutations
from typing import Any

from byhand.answers.base import Answer
from byhand.answers.exactly import Exactly
from byhand.answers.fields import Form, rows_of
from byhand.answers.labels import in_a_formula
from byhand.answers.numbers import Numbers
from byhand.answers.quantities import Quantities
from byhand.record.problem import Part, Value
from byhand.writing.numbers import common_root
from byhand.writing.phrases import equals, factored, listed

_MOST_REORDERED = 5


def _sample_point(part: Part, number: str) -> str:
    """In one dimension a point is typed without brackets."""
    return f"({number}, ...)" if part.typed.startswith("(") and "," in part.typed else number


class Point(Exactly):
    """Stored as ["1", "2"]."""

    has_entries = True

    def _numbers(self, reader: Quantities, text: str, like: Value) -> Any:
        return reader.point(text, len(like))

    def guidance(self) -> str:
        sample = _sample_point(self.part, self._sample())
        return f"Type the point, {self.precision()}, such as {sample}."

    def entry_names(self, value: Any) -> list[str]:
        return [f"coordinate {place}" for place in range(1, len(value) + 1)]

    def _written(self, value: Any) -> str:
        return factored(value) if common_root(value) else super()._written(value)

    def typed(self, value: Any) -> str:
        if not (found := common_root(value)):
            return super().typed(value)
        return f"{super().typed(found[0])}/sqrt({found[1]})"

    def form(self, key: Value) -> Form:
        return Form(rows_of(self._symbol(), "number", width=len(key)))


class Points(Numbers):
    """Stored as [["1", "2"], ["3", "4"]]: a point or a table's row for each item."""

    usual_items = "rows"

    def _numbers(self, reader: Quantities, text: str, like: Value) -> Any:
        return reader.points(text, len(like), len(like[0]))

    def guidance(self) -> str:
        each, sample = self._for_each(), _sample_point(self.part, self._sample())
        return f"Type the values {each} with commas between, {self.precision()}: {sample}, ..."

    def entry_names(self, value: Any) -> list[str]:
        return [name for name in super().entry_names(value) for _ in value[0]]

    def remark(self, answer: Answer, key: Any) -> str:
        orders = permutations(key) if len(key) <= _MOST_REORDERED else ()
        if any(self.stands_for(answer, order) for order in orders):
            return "These are the right values in another order. Keep the question's order."
        return Exactly.remark(self, answer, key)

    def rearranged(self, key: Any) -> Sequence[Any]:
        return list(permutations(key))[1:] if len(key) <= 3 else ()

    def shown(self, value: Any, *, named: bool = True, rounding: bool = True) -> str:
        if not (named and self.part.items and self.part.items[0].is_symbol):
            return super().shown(value, named=named, rounding=rounding)
        return listed(
            f"${equals(in_a_formula(item), self._tex(entry, value, rounding))}$"
            for item, entry in zip(self.part.items, value, strict=True)
        )

    def form(self, key: Value) -> Form:
        return super().form(key) if self.part.open_ended else self.gaps(key)

    def gaps(self, key: Any) -> Form:
        return Form(rows_of(self._row_labels(key), "number", width=len(key[0])))
