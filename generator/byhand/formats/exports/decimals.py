"""Keys as decimals: neither Moodle nor Canvas reads a fraction."""

from math import floor

from byhand.answers import intervals
from byhand.maths.exact import ZERO, Q
from byhand.writing.numbers import fixed

# Moodle keeps 14 digits of a key, and its comparison is lenient in the last of them.
_DIGITS = 12
_EXACT_TO = 4
_GUARD = 2


def margin(places: int | None) -> Q:
    """How far an entry may be from the key. Without `places` it must be exact."""
    return ZERO if places is None else intervals.margin(ZERO, places)


def fits_a_float(value: Q, places: int | None) -> bool:
    return abs(value) < Q(10**_DIGITS, 10 ** (places or 0))


def decimal_key(value: Q, places: int | None) -> Q:
    """A short decimal whose margin holds the same entries as that of `value`.

    That is so for entries of four places, or of one more than is asked for. Plain rounding would
    not do: 4.2249999 must not become 4.225, for which 4.23 is right.
    """
    step = Q(1, 10 ** max(_EXACT_TO, (places or 0) + 1))
    steps = floor(value / step)
    if steps * step == value:
        return value
    parts = 10**_GUARD
    guard = floor((value / step - steps) * parts + Q(1, 2))
    return (steps + Q(min(max(guard, 1), parts - 1), parts)) * step


def decimal_text(value: Q) -> str:
    """In full, for a value whose decimals end."""
    places = 0
    while 10**places % value.denominator:
        places += 1
    return fixed(value, places)
