"""Wrong values as they are put before a student: as options, and as slips to watch out for."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from byhand.answers.asked import Asked
from byhand.answers.direction import leading_positive, whole_multiple
from byhand.answers.registry import type_of
from byhand.answers.values import each_number, is_rough, looks
from byhand.maths.exact import Q, approximate, is_infinite, leaves
from byhand.record.problem import Part
from byhand.writing.numbers import fits, fixed, is_rational, tex

# The least and the greatest value that is worth offering as an option.
Bounds: TypeAlias = tuple[int | None, int | None]

# With longer TeX, a slip is shown in decimals.
_LONGEST_SLIP = 80
# A unit vector that is kept in decimals has a squared length this near to 1.
_ROUNDING = Q(1, 1000)


def _usual_bounds(part: Part, key: Any) -> Bounds:
    """A probability stays one, a lone number keeps its sign, and a count above 0 stays so."""
    if part.probability:
        return 0, 1
    if isinstance(key, tuple) or approximate(key) < 0:
        return None, None
    return int(part.places is None and key > 0), None


def can_be_offered(asked: Asked, value: Any, bounds: Bounds | None = None) -> bool:
    """Whether one has to do the question to rule `value` out."""
    part, key = asked.part, asked.key
    if asked.value_form.write_in:
        # No cluster is empty, and no name of an order is missing.
        return set(value) == set(key)
    if part.unit and abs(sum((approximate(x) ** 2 for x in value), Q(-1))) > _ROUNDING:
        return False
    if asked.value_form.up_to or part.symbols:
        return len(leaves(value)) == len(leaves(key)) and asked.type.alike(value, value)
    low, high = bounds or _usual_bounds(part, key)
    numbers = [approximate(number) for number in leaves(value)]
    return (low is None or min(numbers) >= low) and (high is None or max(numbers) <= high)


def _in_decimals(part: Part, value: Any) -> str:
    texts = each_number(lambda n: tex(n) if is_infinite(n) else fixed(n, part.places or 2), value)
    return type_of(part).shown(texts, named=False, rounding=False)


def _give_no_hint(asked: Asked, values: Sequence[Any]) -> bool:
    """Whether the exact forms of the values say nothing of which one is right."""
    if asked.value_form.up_to:
        return all(map(whole_multiple, values))
    # Infinity stands out however the others are written.
    values = [value for value in values if not is_infinite(value)]
    are_alike = all(looks(value) == looks(values[0]) for value in values)
    are_plain_lists = isinstance(values[0], tuple) and is_rational(values)
    return (are_alike or are_plain_lists) and not is_rough(values)


def as_options(asked: Asked, values: Sequence[Any]) -> list[str]:
    """Markdown for each value, in which the right one does not stand out."""
    part = asked.part
    if part.places is not None:
        if asked.value_form.up_to:
            # A key is given this way round, so any other could be struck out.
            values = [leading_positive(value) for value in values]
        if part.rough or not _give_no_hint(asked, values):
            return [_in_decimals(part, value) for value in values]
    return [asked.type.shown(value, named=False, rounding=False) for value in values]


def as_a_slip(part: Part, value: Any) -> str:
    """Markdown for a wrong value, as the student who made the mistake would have it."""
    if part.places is not None and (
        part.rough or is_rough(value) or not fits(value, _LONGEST_SLIP)
    ):
        return f"about {_in_decimals(part, value)}"
    return type_of(part).shown(value, named=False)
