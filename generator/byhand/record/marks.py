"""Marks are stored as JSON numbers, and added as the fractions that those stand for."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

Mark: TypeAlias = int | float | Fraction


@lru_cache(maxsize=4096)
def exact(marks: Mark) -> Fraction:
    """0.1 is 1/10, and 0.333... is 1/3."""
    # Python's own integers, whatever came in: the cache takes equal numbers for one.
    return Fraction(*map(int, marks.as_integer_ratio())).limit_denominator(1_000_000)


def stored(marks: Mark) -> int | float:
    """Return marks as JSON holds them: whole if they can be. `exact` gives the fraction back."""
    return int(marks) if marks == int(marks) else float(marks)


def total(marks: Iterable[Mark]) -> int | float:
    return _total(tuple(marks))


# Every paper of a run has the same marks.
@lru_cache(maxsize=256)
def _total(marks: tuple[Mark, ...]) -> int | float:
    return stored(sum(map(exact, marks)))


def share(marks: Mark, fraction: Mark) -> int | float:
    return stored(exact(marks) * exact(fraction))
