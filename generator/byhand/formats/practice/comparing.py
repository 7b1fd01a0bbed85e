"""What templates/practice/marking.js needs to compare a student's entries with known values."""

from collections.abc import Sequence
from itertools import permutations
from typing import Any

from byhand.answers import Asked
from byhand.answers.clusters import numberings
from byhand.answers.direction import axes_of
from byhand.answers.expression import places_in, sampled
from byhand.answers.intervals import margin
from byhand.answers.matrix import transposed
from byhand.maths.exact import ZERO, Exact, approximate, is_infinite, leaves
from byhand.reading.numbers import read_stored
from byhand.reading.text import tidied
from byhand.record.problem import Tolerance

# A float holds every whole number below this.
_LONG_COUNT = 10**12
# The most rows or clusters of which every order is listed.
_MOST_REORDERED = 3


def comparison(asked: Asked) -> dict[str, Any]:
    """JSON data that says how to compare, where that is not entry by entry and exactly."""
    part, form, how = asked.part, asked.form, dict[str, Any]()
    if asked.is_lettered:
        return how
    if part.places is not None:
        tolerance = part.tolerance or Tolerance()
        how["half"] = float(margin(ZERO, part.places))
        how["absolute"] = float(read_stored(tolerance.absolute))
        how["relative"] = float(read_stored(tolerance.relative))
        how |= {"percent": part.probability, "rough": part.rough}
    if form.up_to:
        how |= {"match": form.up_to, "axes": [list(map(float, axis)) for axis in axes_of(part)]}
    if form.up_to == "multiple" and part.places is None:
        how["is_line"] = True
    if part.open_ended:
        how["is_list"] = True
    if form.write_in and not part.items:
        how["each_once"] = True
    if part.symbols:
        places = places_in(part.symbols)
        how["at"] = [{tidied(name).lower(): float(x) for name, x in place} for place in places]
        how["rough"] = True
    return how


def _as_number(number: Exact) -> float | str:
    """JSON has no infinity."""
    if is_infinite(number):
        return "Infinity" if number > 0 else "-Infinity"
    return float(approximate(number))


def as_numbers(asked: Asked, value: Any) -> list[float | str | None]:
    """A value as the script has it. Options count from 1, a tick is 1, and no tick is None."""
    form = asked.form
    if form.style == "tick":
        return [1 if tick else None for tick in asked.entries(value)]
    if form.style == "pick":
        names = [option.typed for option in form.fields[0].options]
        return [names.index(entry) + 1 if entry in names else 0 for entry in asked.entries(value)]
    if form.style == "whole":
        return [value if abs(value) < _LONG_COUNT else str(value)]
    if asked.part.symbols:
        return [None if number is None else float(number) for number in sampled(asked.part, value)]
    return [_as_number(number) for number in leaves(value)]


def rearrangements(asked: Asked) -> Sequence[Any]:
    """The key transposed, renumbered or in another order, on which the marker may remark."""
    part, form, key = asked.part, asked.form, asked.key
    if form.is_matrix:
        return [transposed(key)] if len(key) == len(key[0]) else ()
    if form.write_in and part.items:
        count = max(len(part.options), *key)
        return numberings(key, count) if count <= _MOST_REORDERED else ()
    is_table = isinstance(key, tuple) and isinstance(key[0], tuple)
    return list(permutations(key))[1:] if is_table and len(key) <= _MOST_REORDERED else ()
