"""Between a part's exact value and its JSON form."""

from typing import Any

from byhand import limits
from byhand.maths.exact import LISTS, Q, exact, leaves, rounded
from byhand.reading.numbers import read_stored
from byhand.record.problem import EXACT_TYPES, PartType, Value


def normalised(type: PartType, value: Any) -> Any:
    """A kind's value in the one form that compares equal: tuples, and `Q` for every rational."""
    if isinstance(value, LISTS):
        return tuple([normalised(type, entry) for entry in value])
    if type in EXACT_TYPES:
        return exact(value)
    return value if isinstance(value, (bool, str)) else int(value)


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
    return encode(value.settings()) if hasattr(value, "settings") else str(value)


def decode(type: PartType, value: Value) -> Any:
    """The normalised value. The text is read, never evaluated: a record may come from anyone."""
    if isinstance(value, LISTS):
        return tuple([decode(type, entry) for entry in value])
    return read_stored(value) if type in EXACT_TYPES else value
