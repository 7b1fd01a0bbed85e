"""What a subject's page is written with, besides `byhand.kit`."""

from collections.abc import Sequence

from markupsafe import Markup
from msgspec import structs

from byhand.answers.values import encode
from byhand.authoring.bank import Bank
from byhand.authoring.rng import seed_from
from byhand.formats.figures.frame import extent_of
from byhand.formats.figures.svg import svg
from byhand.record.figure import Figure
from byhand.record.problem import Problem
from byhand.study.web.fields import KindForm, as_fields, as_text
from byhand.writing.numbers import with_rounding

__all__ = [
    "Bank",
    "KindForm",
    "Problem",
    "as_fields",
    "as_typed",
    "drawn_alike",
    "seed_from",
    "with_rounding",
]


def as_typed(value: object) -> str:
    """Return numbers or points as a person would type them into a field."""
    return as_text(encode(value))


def drawn_alike(form: KindForm, figures: Sequence[Figure], from_zero: bool = False) -> list[Markup]:
    """Return the figures as SVG on the same axes, in the notation of the form's kind."""
    extent, notation = extent_of(*figures), form.entry.notation()
    extent = extent._replace(bottom=0) if from_zero else extent
    worded = (structs.replace(figure, alt=notation.filled(figure.alt)) for figure in figures)
    return [Markup(svg(figure, extent)) for figure in worded]
