"""Going: use `type_of(part)`."""

from typing import Any

from byhand.answers import type_of
from byhand.record.problem import Part


def typed(part: Part, value: Any) -> str:
    return type_of(part).typed(value)


def typed_rounded(part: Part, value: Any) -> str:
    return type_of(part).typed_rounded(value)
