"""Numbers as people type them. Text is parsed, never evaluated."""

import re
from decimal import Decimal
from functools import lru_cache
from math import inf
from numbers import Rational, Real
from typing import Any

from byhand import limits
from byhand.errors import InputError, quoted
from byhand.maths.exact import Exact, Q, exact
from byhand.reading.expressions import DECIMAL, evaluate, whole
from byhand.reading.stored_text import with_names
from byhand.reading.text import tidied, two_readings

_LONGEST_GIVEN = 200
_LONGEST_STORED = 5_000_000
_EXAMPLE = "Write it as 3, -0.5 or 2/3."
# One number and no sum: "1-2" among givens is far likelier a lost space than -1.
_PLAIN = re.compile(
    rf"[-+( ]*(?:(?:\d+ ?)?\\frac ?(?:\d\d|\{{-?{DECIMAL}\}} ?\{{-?{DECIMAL}\}})"
    rf"|(?:\d+ )?{DECIMAL}(?:[) ]*/[-+( ]*{DECIMAL})?)[) ]*"
)
# One number with a decimal comma, or with commas between its thousands.
COMMA_NUMBER = re.compile(r"[-+]?(?:\d+,\d+(?:[eE][-+]?\d+)?|[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?)")
# "oo" is sympy's spelling, which records have.
_INFINITY = re.compile(r"[( ]*([-+]?) ?(?:inf(?:ty|inity|inite)?|∞|oo)[) ]*", re.IGNORECASE)
_STORED_RATIONAL = re.compile(r"(-?)([0-9]+)(?:/([1-9][0-9]*))?")


def with_decimal_point(text: str) -> str:
    """A lone number without its decimal comma or thousands commas; any other text as it is."""
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text):
        raise two_readings(text, text.replace(",", ""), text.replace(",", "."))
    if re.fullmatch(r"[-+]?\d+,\d+(?:[eE][-+]?\d+)?", text):
        return text.replace(",", ".")
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?", text):
        return text.replace(",", "")
    return text


def read_exact(text: str, room: int = 0) -> Exact:
    """The value of tidied text, which may be infinity. No sum may have infinity in it."""
    if infinity := _INFINITY.fullmatch(text):
        return exact(-inf if infinity[1] == "-" else inf)
    return evaluate(text, room)


def _too_long(what: str) -> InputError:
    return InputError(f"{what} has more than {limits.DIGITS} digits. Round or rescale it.")


# The same few numbers are read again for every paper of a class.
@lru_cache(maxsize=4096)
def _from_text(raw: str) -> Q:
    if len(raw) > _LONGEST_GIVEN:
        raise _too_long(quoted(raw))
    typed = tidied(raw)
    text = with_decimal_point(typed.removesuffix("%").strip())
    if not text:
        raise InputError(f"A number is missing. {_EXAMPLE}")
    if not _PLAIN.fullmatch(text):
        raise InputError(f"{quoted(raw)} is not a number. {_EXAMPLE}")
    return Q(evaluate(text)) / (100 if typed.endswith("%") else 1)


def read_rational(raw: Any) -> Q:
    """A given: typed text or a JSON number. 0.1 is exactly 1/10."""
    if isinstance(raw, Rational) and not isinstance(raw, bool):
        value = Q(int(raw.numerator), int(raw.denominator))
    elif isinstance(raw, str | Real | Decimal):
        # A float prints as the shortest decimal that gives it back.
        value = _from_text(str(raw))
    elif isinstance(raw, list | tuple | dict):
        raise InputError("There is a list where one number should be. Take out its brackets.")
    else:
        raise InputError(f"{quoted(raw)} is not a number. {_EXAMPLE}")
    # Zeros just after the decimal point are not counted, up to as many again.
    most = 10**limits.DIGITS
    if abs(value.numerator) >= most or value.denominator > most**2:
        raise _too_long("A number" if isinstance(raw, Rational) else quoted(raw))
    return value


@lru_cache(maxsize=1024)
def _stored_expression(text: str) -> Exact:
    return read_exact(with_names(text), room=len(text))


def read_stored(text: str) -> Exact:
    """An exact number from a record."""
    if not isinstance(text, str):
        return read_rational(text)
    limits.at_most(len(text), _LONGEST_STORED, "characters in a stored number")
    if rational := _STORED_RATIONAL.fullmatch(text):
        value = Q(whole(rational[2]), whole(rational[3] or "1"))
        return -value if rational[1] else value
    return _stored_expression(text)
