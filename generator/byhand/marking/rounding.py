"""The results of honest working that was rounded along the way."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from byhand.answers import Answer
from byhand.answers.values import each_number
from byhand.maths.exact import Exact, Q, approximate, leaves, rounded, terms, total

# Digits that were not written move a later result by less than this share of it, plus 1.
_FURTHEST = Q(1, 20)


def all_rounded(value: Any, places: int) -> Any:
    return each_number(partial(rounded, places=places), value)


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


def edges(value: Any, places: int) -> Iterator[Any]:
    """`value` with each entry in turn as much greater as still rounds to it."""
    if not isinstance(value, tuple):
        yield value + Q(1, 2 * 10**places)
        return
    for index, entry in enumerate(value):
        yield from ((*value[:index], edge, *value[index + 1 :]) for edge in edges(entry, places))


def is_within_reach(answer: Answer, value: Any, moved: Iterable[Any], places: int) -> bool:
    """Whether the moves from `value` to each of `moved`, added up, can reach the answer."""
    typed, due = leaves(answer.value), [approximate(entry) for entry in leaves(value)]
    if answer.blanks or len(typed) != len(due):
        return False
    gaps = [abs(approximate(a) - b) for a, b in zip(typed, due, strict=True)]
    if any(gap > 1 + _FURTHEST * abs(b) for gap, b in zip(gaps, due, strict=True)):
        return False
    for other in moved:
        if other is not None and len(leaves(other)) == len(due):
            entries = zip(gaps, leaves(other), due, strict=True)
            gaps = [gap - abs(approximate(a) - b) for gap, a, b in entries]
    return all(gap <= Q(1, 2 * 10**places) for gap in gaps)
