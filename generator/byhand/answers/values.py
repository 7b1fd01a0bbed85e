"""Values of any type: their JSON form, and wrong ones cut to size."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from byhand import limits
from byhand.maths.exact import LISTS, Q, leaves, rounded
from byhand.record.problem import Value


def each_number(change: Callable[[Any], Any], value: Any) -> Any:
    """A number, a point or a table, with every number changed."""
    if isinstance(value, LISTS):
        return tuple([each_number(change, entry) for entry in value])
    return change(value)


def is_rough(value: Any) -> bool:
    """Whether a wrong value is one that a student would have only as a calculator's decimal."""
    return any(isinstance(n, Q) and n.denominator > 10**5 for n in leaves(value))


def shortened(value: Any) -> Any:
    """A wrong value, with any unwieldy fraction cut to the places that marking can use."""
    if isinstance(value, tuple):
        return tuple([shortened(entry) for entry in value])
    if isinstance(value, Q) and value.denominator > 10**limits.PLACES:
        return rounded(value, limits.PLACES)
    return value


@lru_cache(maxsize=4096, typed=True)
def _text(value: Any) -> str:
    """sympy is slow to print, and a value is stored several times."""
    return str(value)


def encode(value: Any) -> Value:
    """A normalised value, or a given, as JSON data."""
    if isinstance(value, Q):
        return str(value)
    if isinstance(value, LISTS):
        return [encode(entry) for entry in value]
    if isinstance(value, dict):
        return {name: encode(entry) for name, entry in value.items()}
    if value is None or isinstance(value, (int, str)):
        return value
    return encode(value.settings()) if hasattr(value, "settings") else _text(value)
