"""A matrix."""

import re
from collections.abc import Sequence
from typing import Any

from byhand.answers.base import Answer, Chance
from byhand.answers.exactly import Exactly
from byhand.answers.fields import Form, rows_of
from byhand.answers.quantities import Quantities
from byhand.errors import InputError
from byhand.record.problem import Value
from byhand.writing.phrases import matrix

# Reading drops this mark, which on a point changes nothing.
_TRANSPOSED = re.compile(r"ᵀ|\^\{?(?:T|⊤|\\top)")


def _transposed(rows: Any) -> Any:
    return tuple(zip(*rows, strict=True))


class Matrix(Exactly):
    """Stored as [["1", "2"], ["3", "4"]], row by row."""

    has_entries = True

    def prepared(self, typed: str) -> str:
        if _TRANSPOSED.search(typed.rpartition("=")[2]):
            raise InputError("Write the matrix out row by row, with no transpose.")
        return super().prepared(typed)

    def _numbers(self, reader: Quantities, text: str, like: Value) -> Any:
        return reader.matrix(text, len(like), len(like[0]))

    def guidance(self) -> str:
        return f"Type it row by row, {self.precision()}: 17, {self._sample()}, ...; 23, ..."

    def _pairs(self, answer: Answer, value: Any) -> Any:
        return super()._pairs(answer, value) if value and len(value) == len(answer.value) else []

    def entry_names(self, value: Any) -> list[str]:
        rows, columns = range(1, len(value) + 1), range(1, len(value[0]) + 1)
        return [f"row {row}, column {column}" for row in rows for column in columns]

    def remark(self, answer: Answer, key: Any) -> str:
        if self.stands_for(answer, _transposed(key)):
            return "This is the transpose: its rows should be the columns."
        return super().remark(answer, key)

    def rearranged(self, key: Any) -> Sequence[Any]:
        return [_transposed(key)] if len(key) == len(key[0]) else ()

    def _written(self, value: Any) -> str:
        return matrix(value)

    def joined(self, texts: Any) -> str:
        return f"[{', '.join('[' + ', '.join(row) + ']' for row in texts)}]"

    def form(self, key: Value) -> Form:
        labels = [*self._symbol(), *[None] * (len(key) - 1)]
        return Form(rows_of(labels, "number", width=len(key[0])), is_matrix=True)

    def in_gaps(self, value: Any, key: Any) -> tuple[Any, ...]:
        return super().in_gaps(value, key) if len(value) == len(key) else ()

    def _near(self, rng: Chance, value: Any, attempt: int) -> Any:
        near = super()._near(rng, value, attempt)
        if not isinstance(value[0], tuple) or value != _transposed(value):
            return near
        # One that is not symmetric could be ruled out at a glance.
        span = range(len(value))
        return tuple(
            tuple(near[i][j] if near[i][j] != value[i][j] else near[j][i] for j in span)
            for i in span
        )
