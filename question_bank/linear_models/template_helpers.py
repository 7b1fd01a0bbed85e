"""Functions that all the subject's templates may call."""

from collections.abc import Sequence

from byhand import kit
from byhand.kit import Point, Q
from byhand.kit.expressions import bracketed, plus, tex, tex_rounded, times
from byhand.kit.matrices import dotted, neat
from byhand.maths.matrices import scaled
from byhand.maths.points import dot

from .base import MOST_ROWS, signed_labels
from .figures import data_figure

__all__ = [
    "combined",
    "data_figure",
    "dot",
    "is_small",
    "label",
    "margin_sum",
    "predicted",
    "scaled",
    "score_sum",
    "subscripts",
    "tex_rounded",
]

_MOST_TERMS = 8


def is_small(rows: Sequence[object]) -> bool:
    """Whether working is set out for each of these."""
    return len(rows) <= MOST_ROWS


def label(sign: int) -> str:
    return "+1" if sign > 0 else "-1"


def predicted(y: kit.ClassList, is_positive: bool) -> str:
    """A predicted label as its answer is written, which is in the user's own words."""
    return signed_labels(y)[is_positive].markdown


def subscripts(symbol: str, count: int) -> list[str]:
    return [name.tex for name in kit.subscripted(symbol, symbol, count)]


def combined(multiples: Sequence[Q], vectors: Sequence[Point]) -> str:
    """A sum of multiples of vectors with the numbers put in, or nothing if it would be long."""
    terms = [(multiple, v) for multiple, v in zip(multiples, vectors, strict=True) if multiple]
    if not 0 < len(terms) * max(len(vectors[0]), 2) <= 2 * _MOST_TERMS or not neat(terms):
        return ""
    return plus(
        "-" * (multiple < 0) + (times(v) if abs(multiple) == 1 else times(abs(multiple), v))
        for multiple, v in terms
    )


def score_sum(weights: Point, point: Point, intercept: Q | None = None) -> str:
    """A score with the numbers put in, or nothing if it would be long."""
    products = dotted(weights, point) if len(point) <= _MOST_TERMS else ""
    return plus([products, tex(intercept)]) if products and intercept else products


def margin_sum(weights: Point, point: Point, sign: int, intercept: Q | None = None) -> str:
    """The same for the label times the score."""
    score = score_sum(weights, point, intercept)
    return f"-{bracketed(score)}" if score and sign < 0 else score
