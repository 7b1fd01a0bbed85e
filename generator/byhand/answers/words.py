"""An answer in words."""

from collections.abc import Sequence
from typing import Any

from byhand.answers.base import Answer, AnswerType
from byhand.answers.fields import Form, rows_of
from byhand.errors import InputError
from byhand.record.problem import Value


class Words(AnswerType):
    """Stored as a model answer in Markdown."""

    def read(self, text: str, like: Value, points: Sequence[Value] = ()) -> Answer:
        raise InputError("An answer in words needs a person to judge it.")

    def shown(self, value: Any, *, named: bool = True, rounding: bool = True) -> str:
        return str(value)

    def form(self, key: Value) -> Form:
        return Form(
            rows_of([None], "words"), "Answer in words, then compare with the model answer."
        )
