"""Whether an answer stands for a value. None, for a chain that led nowhere, matches nothing."""

from typing import Any

from byhand import limits
from byhand.answers.intervals import interval
from byhand.answers.quantities import places_of
from byhand.answers.typed import Answer
from byhand.maths.exact import ZERO, Exact, Q, approximate, leaves, rounded
from byhand.maths.points import renumbered
from byhand.record.problem import EXACT_TYPES, Part

# Two irrational numbers that agree this far are one number written in two ways.
_SAME = Q(1, 10**45)
# Unwieldy wrong values are kept to `limits.PLACES` places only.
_SAME_ROUGHLY = Q(100, 10**limits.PLACES)
_ROUGH_DENOMINATOR = 10**8


def _is_same(typed: Exact, value: Exact, rough: bool) -> bool:
    if typed == value:
        return True
    gap = abs(approximate(typed) - approximate(value))
    if isinstance(typed, Q) and isinstance(value, Q):
        return rough and value.denominator > _ROUGH_DENOMINATOR and gap < _SAME_ROUGHLY
    return gap < (_SAME_ROUGHLY if rough else _SAME)


def _fits(typed: Exact, is_decimal: bool, value: Exact, places: int, rough: bool) -> bool:
    if not is_decimal:
        return _is_same(typed, value, rough)
    low, high = interval(value, places)
    return low <= approximate(typed) <= high


def _pairs(answer: Answer, value: Any) -> list[tuple[Exact, bool, Exact]]:
    """Each typed number, whether it is a decimal, and its partner; none if the sizes differ."""
    typed, wanted = leaves(answer.value), leaves(value)
    if value is None or len(typed) != len(wanted):
        return []
    return list(zip(typed, answer.decimals, wanted, strict=True))


def stands_for(part: Part, answer: Answer, value: Any, rough: bool = False) -> bool:
    """`rough` says that `value` may have been cut short, as wrong values are."""
    if value is None:
        return False
    if part.type in EXACT_TYPES:
        pairs = _pairs(answer, value)
        return bool(pairs) and all(_fits(*pair, part.places or 0, rough) for pair in pairs)
    if part.type == "groups" or not answer.numbered:
        return renumbered(answer.value) == renumbered(value)
    if part.type == "line":
        a, b = answer.value, value
        return any(b) and all(a[i] * b[j] == a[j] * b[i] for i, j in ((0, 1), (0, 2), (1, 2)))
    return bool(answer.value == value)


def is_rounding_of(part: Part, answer: Answer, value: Any) -> bool:
    """Stricter than `stands_for`: every typed digit must be one of `value`."""
    pairs = _pairs(answer, value)
    return bool(pairs) and all(
        _fits(typed, is_decimal, wanted, max(part.places or 0, places_of(typed)), False)
        for typed, is_decimal, wanted in pairs
    )


def _is_cut_short(typed: Exact, value: Exact, most: int) -> bool:
    near = approximate(value)
    return any(
        typed in (rounded(near, places), Q(int(near * 10**places), 10**places))
        for places in range(int(typed == 0), most + 1)
    )


def is_misrounded(part: Part, answer: Answer, value: Any) -> bool:
    """Whether the answer is `value` with digits dropped, or with too few places."""
    places, pairs = part.places or 0, _pairs(answer, value)
    return bool(pairs) and all(
        _fits(typed, is_decimal, wanted, places, False)
        or (is_decimal and _is_cut_short(typed, wanted, places))
        for typed, is_decimal, wanted in pairs
    )


def is_near(part: Part, answer: Answer, value: Any, units: int, share: Q = ZERO) -> bool:
    """Whether each decimal is within some units of the last place, plus a share of its size."""
    places, pairs = part.places or 0, _pairs(answer, value)
    return bool(pairs) and all(
        abs(approximate(typed) - approximate(wanted))
        <= Q(units, 10**places) + share * abs(approximate(wanted))
        if is_decimal
        else _is_same(typed, wanted, False)
        for typed, is_decimal, wanted in pairs
    )
