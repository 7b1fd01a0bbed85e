"""The results of honest working that was rounded along the way."""

from collections.abc import Iterable
from typing import Any

from byhand.maths.exact import Exact, Q, approximate, rounded, terms, total


def all_rounded(value: Any, places: int) -> Any:
    if isinstance(value, tuple):
        return tuple(all_rounded(entry, places) for entry in value)
    return rounded(value, places)


def _sum_rounded(values: Iterable[Exact], places: int) -> Exact:
    return total(rounded(value, places) for value in values)


def by_terms(value: Any, places: int, whole_terms: bool) -> Any:
    """A sum of roots or powers of e, with each of those (or each whole term) rounded first."""
    if isinstance(value, tuple):
        return tuple(by_terms(entry, places, whole_terms) for entry in value)
    if isinstance(value, Q):
        return value
    if whole_terms:
        return _sum_rounded((factor * approximate(rest) for factor, rest in terms(value)), places)
    return total(factor * rounded(rest, places) for factor, rest in terms(value))
