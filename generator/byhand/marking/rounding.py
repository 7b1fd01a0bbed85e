"""Honest working that was rounded along the way, and how far that can move a result."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from byhand.answers import Answer
from byhand.answers.closeness import is_near
from byhand.answers.values import each_number
from byhand.maths.exact import Exact, Q, approximate, leaves, rounded, terms, total
from byhand.record.problem import Part

# Rounding is never held to move a result by more than these units of its last place, plus this
# share of it.
_MOST_UNITS, _MOST_SHARE = 30, Q(1, 20)


def all_rounded(value: Any, places: int) -> Any:
    return each_number(partial(rounded, places=places), value)


def _as_looked_up(irrational: Exact, places: int) -> Exact:
    """A root, logarithm or power of e in decimals. One divides by a rounded root or logarithm."""
    is_divisor = irrational.is_Pow and irrational.exp.is_negative
    if is_divisor and (divisor := rounded(1 / irrational, places)):
        return 1 / divisor
    return rounded(irrational, places)


def by_terms(value: Any, places: int, whole_terms: bool) -> Any:
    """A sum of roots or powers of e, with each of those (or each whole term) rounded first."""
    if isinstance(value, tuple):
        return tuple(by_terms(entry, places, whole_terms) for entry in value)
    if isinstance(value, Q):
        return value
    if whole_terms:
        return total(rounded(factor * approximate(rest), places) for factor, rest in terms(value))
    return total(factor * _as_looked_up(rest, places) for factor, rest in terms(value))


def edges(value: Any, places: int) -> Iterator[Any]:
    """`value` with each entry in turn as much greater as still rounds to it."""
    if not isinstance(value, tuple):
        yield value + Q(1, 2 * 10**places)
        return
    for index, entry in enumerate(value):
        yield from ((*value[:index], edge, *value[index + 1 :]) for edge in edges(entry, places))


def could_be_rounding(part: Part, answer: Answer, value: Any) -> bool:
    """Whether the answer is in decimals, and so near `value` that rounding may be the cause."""
    return any(answer.decimals) and is_near(part, answer, value, _MOST_UNITS, _MOST_SHARE)


def is_within_reach(part: Part, answer: Answer, value: Any, moved: Iterable[Any]) -> bool:
    """Whether the moves from `value` to each of `moved`, added up either way, reach the answer."""
    due = [approximate(entry) for entry in leaves(value)]
    gaps = [abs(approximate(a) - b) for a, b in zip(leaves(answer.value), due, strict=True)]
    for other in moved:
        if other is not None and len(leaves(other)) == len(due):
            entries = zip(gaps, leaves(other), due, strict=True)
            gaps = [gap - abs(approximate(a) - b) for gap, a, b in entries]
    return all(gap <= Q(1, 2 * 10 ** (part.places or 0)) for gap in gaps)
