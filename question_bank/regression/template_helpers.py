"""Functions for the subject's templates."""

from byhand.maths.exact import Point, rounded
from byhand.maths.matrices import applied, null_space, transposed
from byhand.maths.points import dot

from . import figures
from .algorithms.equations import is_singular, row_steps
from .algorithms.linear_model import loss_factor
from .base import weight_symbol

__all__ = [
    "applied",
    "dot",
    "figures",
    "is_singular",
    "loss_factor",
    "null_space",
    "row_steps",
    "to_four_places",
    "transposed",
    "weight_symbol",
]


def to_four_places(values: Point) -> Point:
    return tuple(rounded(value, 4) for value in values)
