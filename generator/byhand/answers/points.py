"""A point, and a list of points or a table."""

from itertools import permutations
from typing import Any

from byhand.answers.base import Answer
from byhand.answers.exactly import Exactly
from byhand.answers.fields import Form, rows_of, symbol_label
from byhand.answers.labels import for_each, in_a_formula, row_labels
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

    def _numbers(self, reader: Quantities, text: str, like: Value) -> Any:
        return reader.point(text, len(like))

    def _written(self, value: Any) -> str:
        return factored(value) if common_root(value) else super()._written(value)

    def typed(self, value: Any, rounded: bool = False) -> str:
        if rounded or not (found := common_root(value)):
            return super().typed(value, rounded)
        return f"{super().typed(found[0])}/sqrt({found[1]})"

    def form(self, key: Value) -> Form:
        sample = _sample_point(self.part, self._sample)
        rows = rows_of([symbol_label(self.part)], self._style, width=len(key))
        return Form(rows, f"Type the point, {self._precision}, such as {sample}.")


class Points(Numbers):
    """Stored as [["1", "2"], ["3", "4"]]: a point or a table's row for each item."""

    def _numbers(self, reader: Quantities, text: str, like: Value) -> Any:
        return reader.points(text, len(like), len(like[0]))

    def remark(self, answer: Answer, key: Any) -> str:
        orders = permutations(key) if len(key) <= _MOST_REORDERED else ()
        if any(self.stands_for(answer, order) for order in orders):
            return "These are the right values in another order. Keep the question's order."
        return Exactly.remark(self, answer, key)

    def shown(self, value: Any, *, named: bool = True, rounding: bool = True) -> str:
        if not (named and self.part.items and self.part.items[0].is_symbol):
            return super().shown(value, named=named, rounding=rounding)
        return listed(
            f"${equals(in_a_formula(item), self._tex(entry, value, rounding))}$"
            for item, entry in zip(self.part.items, value, strict=True)
        )

    def form(self, key: Value) -> Form:
        items, sample = self.part.items, _sample_point(self.part, self._sample)
        boxes = rows_of(row_labels(items, len(key)), self._style, width=len(key[0]))
        how = f"with commas between, {self._precision}: {sample}, ..."
        rows = super().form(key).rows if self.part.open_ended else boxes
        return Form(rows, f"Type the values {for_each(items)} {how}")
