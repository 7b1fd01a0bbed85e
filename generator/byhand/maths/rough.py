"""Logarithms and powers of e that have no short exact form.

They are worked in decimal arithmetic, whose digits are the same on every machine. A key must be,
since the marker works it out again before it carries a student's own values on.
"""

from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal

from byhand.maths.exact import ZERO, Q

_CONTEXT = Context(prec=30, Emin=MIN_EMIN, Emax=MAX_EMAX)
# Less than e to this power is 0 to any number of places that is kept.
_VANISHING = -200


def _decimal(value: Q) -> Decimal:
    return _CONTEXT.divide(int(value.numerator), int(value.denominator))


def exp(value: Q) -> Q:
    return Q(*_CONTEXT.exp(_decimal(value)).as_integer_ratio()) if value > _VANISHING else ZERO


def log(value: Q) -> Q:
    return Q(*_CONTEXT.ln(_decimal(value)).as_integer_ratio())


def sqrt(value: Q) -> Q:
    return Q(*_CONTEXT.sqrt(_decimal(value)).as_integer_ratio())


def sigmoid(score: Q) -> Q:
    """The lesser of p and 1 - p is the one that is rounded, so that both keep their digits."""
    power = exp(-abs(score))
    lesser = significant(power / (1 + power))
    return 1 - lesser if score > 0 else lesser


def logistic_loss(margin: Q) -> Q:
    """Returns ln(1 + e^-margin), without ever raising e to a large power."""
    return significant(max(-margin, ZERO) + log(1 + exp(-abs(margin))))


def significant(value: Q, digits: int = 15) -> Q:
    rounding = Context(prec=digits)
    return Q(*rounding.divide(int(value.numerator), int(value.denominator)).as_integer_ratio())
