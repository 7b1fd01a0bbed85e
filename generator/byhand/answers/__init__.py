"""The types of answer: how each is read, compared, shown, stored and filled in."""

from byhand.answers.asked import Asked
from byhand.answers.base import Answer, AnswerType
from byhand.answers.fields import Field, Form, Row
from byhand.answers.registry import TYPES, type_of, with_key

__all__ = ["TYPES", "Answer", "AnswerType", "Asked", "Field", "Form", "Row", "type_of", "with_key"]
