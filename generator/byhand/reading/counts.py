"""Numbers that must be whole or positive."""

from typing import Any

from byhand.errors import InputError, quoted
from byhand.maths.exact import Q
from byhand.reading.numbers import read_rational


def _whole_from(least: int, raw: Any) -> int:
    value = read_rational(raw)
    if value.denominator != 1 or value < least:
        raise InputError(f"{quoted(raw)} is not a count. Give a whole number from {least} up.")
    return int(value)


def read_count(raw: Any) -> int:
    return _whole_from(1, raw)


def read_whole(raw: Any) -> int:
    return _whole_from(0, raw)


def read_positive(raw: Any) -> Q:
    value = read_rational(raw)
    if value <= 0:
        raise InputError(f"{quoted(raw)} is not positive. Give a number above 0.")
    return value
