"""Values of any type: their JSON form, and wrong ones cut to size."""

from collections.abc import Callable
from typing import Any

from byhand import limits
from byhand.maths.exact import LISTS, Q, leaves, rounded, terms
from byhand.reading.stored_text import spelt_out
from byhand.record.problem import Value
from byhand.writing.numbers import printed

_UNWIELDY = 10**limits.PLACES


def each_number(change: Callable[[Any], Any], value: Any) -> Any:
    """A number, a point or a table, with every number changed."""
    if not isinstance(value, LISTS):
        return change(value)
    return tuple([change(x) if type(x) is Q else each_number(change, x) for x in value])


def is_rough(value: Any) -> bool:
    """Whether a wrong value is one that a student would have only as a calculator's decimal."""
    return any(isinstance(n, Q) and n.denominator > 10**5 for n in leaves(value))


def looks(value: Any) -> list[object]:
    """What the eye takes in without working: denominators, or the roots and powers of e."""
    return [
        number.denominator if isinstance(number, Q | int) else {rest for _, rest in terms(number)}
        for number in leaves(value)
    ]


def shortened(value: Any) -> Any:
    """A wrong value, with any unwieldy fraction cut to the places that marking can use."""
    if type(value) is Q:
        return rounded(value, limits.PLACES) if value.denominator > _UNWIELDY else value
    return tuple(map(shortened, value)) if isinstance(value, tuple) else value


def encode(value: Any) -> Value:
    """A normalised value, or a given, as JSON data."""
    if type(value) is Q:
        return str(value)
    if isinstance(value, LISTS):
        return [str(entry) if type(entry) is Q else encode(entry) for entry in value]
    if isinstance(value, dict):
        return {name: encode(entry) for name, entry in value.items()}
    if value is None or isinstance(value, (int, str)):
        return value
    if hasattr(value, "settings"):
        return encode(value.settings())
    return printed(spelt_out(value))
