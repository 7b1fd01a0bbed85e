"""Functions for the subject's templates."""

from typing import Any

from byhand.kit.matrices import neat, result
from byhand.maths.matrices import applied, null_space, transposed
from byhand.maths.points import dot
from byhand.writing.phrases import approx, equals

from . import figures
from .algorithms.equations import is_singular, row_steps
from .algorithms.linear_model import features, loss_factor
from .base import weight_symbol

__all__ = [
    "answered",
    "applied",
    "dot",
    "features",
    "figures",
    "is_singular",
    "loss_factor",
    "null_space",
    "row_steps",
    "transposed",
    "weight_symbol",
]


def answered(*sides: Any) -> str:
    """Like `stated`, but a fraction at the end is followed by its rounded value."""
    *working, value = sides
    return equals(*working, approx(value) if neat(value) else result(value))
