"""A matrix."""

from typing import Any

from byhand.answers.base import Answer, Chance
from byhand.answers.exactly import Exactly
from byhand.answers.fields import Form, rows_of, symbol_label
from byhand.answers.quantities import Quantities
from byhand.record.problem import Value
from byhand.writing.phrases import matrix


def transposed(rows: Any) -> Any:
    return tuple(zip(*rows, strict=True))


class Matrix(Exactly):
    """Stored as [["1", "2"], ["3", "4"]], row by row."""

    def _numbers(self, reader: Quantities, text: str, like: Value) -> Any:
        return reader.matrix(text, len(like), len(like[0]))

    def compare(self, answer: Answer, value: Any, rough: bool = False) -> list[bool | None]:
        return super().compare(answer, value, rough) if len(value) == len(answer.value) else [False]

    def remark(self, answer: Answer, key: Any) -> str:
        if self.stands_for(answer, transposed(key)):
            return "This is the transpose: its rows should be the columns."
        return super().remark(answer, key)

    def _written(self, value: Any) -> str:
        return matrix(value)

    def _joined(self, texts: Any) -> str:
        return f"[{', '.join('[' + ', '.join(row) + ']' for row in texts)}]"

    def form(self, key: Value) -> Form:
        labels = [symbol_label(self.part), *[None] * (len(key) - 1)]
        guidance = f"Type it row by row, {self._precision}: 17, {self._sample}, ...; 23, ..."
        return Form(rows_of(labels, self._style, width=len(key[0])), guidance, is_matrix=True)

    def _near(self, rng: Chance, value: Any, attempt: int) -> Any:
        near = super()._near(rng, value, attempt)
        if not isinstance(value[0], tuple) or value != transposed(value):
            return near
        # One that is not symmetric could be ruled out at a glance.
        span = range(len(value))
        return tuple(
            tuple(near[i][j] if near[i][j] != value[i][j] else near[j][i] for j in span)
            for i in span
        )
