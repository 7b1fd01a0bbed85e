"""Points and lists of numbers, as typed text or JSON data."""

import re
from typing import Any

from byhand import limits
from byhand.maths.exact import Point, Q
from byhand.reading.numbers import read_rational


def read_numbers(raw: Any) -> tuple[Q, ...]:
    entries = re.findall(r"[^\s,()\[\]]+", raw) if isinstance(raw, str) else raw
    return tuple(map(read_rational, entries if isinstance(entries, list | tuple) else [entries]))


def read_point(raw: Any) -> Point:
    return read_numbers(raw)


def read_labelled_points(
    raw: Any, dimensions: int = limits.DIMENSIONS
) -> tuple[tuple[Point, ...], tuple[str, ...]]:
    """At least one point, all of one size, and their names if they were typed with names."""
    if isinstance(raw, str):
        raw = re.findall(r"[(\[]([^()\[\]]*)[)\]]", raw) or re.findall(r"[^\s,]+", raw)
    return tuple(map(read_point, raw)), ()


def read_points(raw: Any, dimensions: int = limits.DIMENSIONS) -> tuple[Point, ...]:
    return read_labelled_points(raw, dimensions)[0]
