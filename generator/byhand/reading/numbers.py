"""Numbers as people type them. Text is parsed, never evaluated."""

from fractions import Fraction
from typing import Any

from byhand.errors import InputError, quoted
from byhand.maths.exact import Exact, Q


def read_rational(raw: Any) -> Q:
    """A given: typed text or a JSON number. 0.1 is exactly 1/10."""
    try:
        value = Fraction(str(raw))
    except (ValueError, ZeroDivisionError):
        raise InputError(f"{quoted(raw)} is not a number. Write it as 3, -0.5 or 2/3.") from None
    return Q(value.numerator, value.denominator)


def read_stored(text: str) -> Exact:
    """An exact number from a record."""
    return read_rational(text)
