"""How near a typed number is to a value: the same, within its margin, or a rounding of it."""

from collections.abc import Callable
from typing import Any

from byhand import limits
from byhand.answers.base import Answer
from byhand.answers.intervals import leeway, margin
from byhand.answers.quantities import places_of
from byhand.answers.values import each_number
from byhand.maths.exact import ZERO, Exact, Q, approximate, is_infinite, leaves, rounded
from byhand.record.problem import Part

# Two irrational numbers that agree this far are one number written in two ways.
_SAME = Q(1, 10**45)
# Unwieldy wrong values are kept to `limits.PLACES` places only.
SAME_ROUGHLY = Q(100, 10**limits.PLACES)
_ROUGH_DENOMINATOR = 10**8


def gap(a: Exact, b: Exact) -> Q:
    return abs(approximate(a) - approximate(b))


def _is_same(typed: Exact, value: Exact, rough: bool = False) -> bool:
    if typed == value:
        return True
    if isinstance(typed, Q) and isinstance(value, Q):
        return rough and value.denominator > _ROUGH_DENOMINATOR and gap(typed, value) < SAME_ROUGHLY
    return gap(typed, value) < (SAME_ROUGHLY if rough else _SAME)


def is_right(part: Part, typed: Exact, is_decimal: bool, value: Exact, rough: bool = False) -> bool:
    """Whether one typed number stands for `value`. Only a decimal may have been rounded."""
    if is_infinite(typed) or is_infinite(value):
        return bool(typed == value)
    if is_decimal:
        return gap(typed, value) <= margin(value, part.places or 0, part.tolerance)
    is_tolerated = part.tolerance and gap(typed, value) <= leeway(value, part.tolerance)
    return is_tolerated or _is_same(typed, value, rough or part.rough)


def facing(typed: Any, vector: Any) -> Any:
    """`vector` or its negative, whichever points the way that `typed` does."""
    along = sum(approximate(a) * approximate(b) for a, b in zip(typed, vector, strict=True))
    return each_number(lambda number: -number, vector) if along < 0 else vector


def _each(part: Part, answer: Answer, value: Any, test: Callable[[Exact, Exact], bool]) -> bool:
    """Whether each decimal passes `test` with its partner, and each other number is exact."""
    typed = leaves(answer.value)
    if value is None or answer.blanks or len(answer.decimals) != len(leaves(value)):
        return False
    wanted = facing(typed, value) if part.unit else leaves(value)
    return all(
        test(a, b) if is_decimal else _is_same(a, b)
        for a, is_decimal, b in zip(typed, answer.decimals, wanted, strict=True)
    )


def is_rounding_of(part: Part, answer: Answer, value: Any) -> bool:
    """Whether every typed digit is one of `value`, even past the places that are asked for."""

    def agrees(typed: Exact, wanted: Exact) -> bool:
        return gap(typed, wanted) <= margin(wanted, max(part.places or 0, places_of(typed)))

    return _each(part, answer, value, agrees)


def is_misrounded(part: Part, answer: Answer, value: Any) -> bool:
    """Whether the answer is `value` with digits dropped, or with too few places."""

    def is_cut_short(typed: Exact, wanted: Exact) -> bool:
        near = approximate(wanted)
        return is_right(part, typed, True, wanted) or any(
            typed in (rounded(near, places), Q(int(near * 10**places), 10**places))
            for places in range(int(typed == 0), (part.places or 0) + 1)
        )

    return _each(part, answer, value, is_cut_short)


def is_near(part: Part, answer: Answer, value: Any, units: int, share: Q = ZERO) -> bool:
    """Whether each decimal is within some units of the last place, plus a share of its size."""
    reach = Q(units, 10 ** (part.places or 0))
    return _each(part, answer, value, lambda a, b: gap(a, b) <= reach + share * gap(b, 0))


def cut_to_size(value: Any) -> Any:
    """Typed numbers as rationals that are no longer than a given may be."""
    if all(isinstance(n, Q) and n.denominator <= 10**limits.DIGITS for n in leaves(value)):
        return value
    return each_number(lambda n: n if is_infinite(n) else rounded(n, limits.DIGITS), value)
