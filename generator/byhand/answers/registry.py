"""Each type of answer, by the name that kinds and records use."""

from typing import Any

from msgspec import structs

from byhand.answers import (
    clusters,
    direction,
    expression,
    line,
    matrix,
    numbers,
    picks,
    points,
    words,
)
from byhand.answers.base import AnswerType
from byhand.maths.exact import is_infinite, leaves
from byhand.record.problem import Part

TYPES: dict[str, type[AnswerType]] = {
    "number": numbers.Number,
    "count": numbers.Count,
    "numbers": numbers.Numbers,
    "point": points.Point,
    "points": points.Points,
    "assignment": clusters.Assignment,
    "groups": clusters.Groups,
    "truths": picks.Truths,
    "selection": picks.Selection,
    "choice": picks.Choice,
    "choices": picks.Choices,
    "order": picks.Order,
    "line": line.Line,
    "matrix": matrix.Matrix,
    "direction": direction.Direction,
    "expression": expression.Expression,
    "text": words.Words,
}


def type_of(part: Part) -> AnswerType:
    return TYPES[part.type](part)


def with_key(part: Part, value: Any) -> Part:
    """The part with its right answer written out: shown, typed and, if that differs, rounded."""
    if any(map(is_infinite, leaves(value))):
        part = structs.replace(part, may_be_infinite=True)
    type = type_of(part)
    typed, rounded = type.typed(value), type.typed(value, rounded=True)
    shown = part.shown or type.shown(value)
    return structs.replace(part, shown=shown, typed=typed, rounded=rounded * (rounded != typed))
