"""What the subject's kinds share: a sample on a line, its shape, and the template helpers."""

from collections.abc import Iterable
from decimal import Decimal
from itertools import pairwise
from math import ceil
from typing import Any, TypeVar

from byhand import kit
from byhand.kit import Q
from byhand.maths.exact import approximate, rounded, sqrt

from . import figures
from .algorithms import em

G = TypeVar("G", bound=kit.Givens)


def rounded_up(value: Q) -> int:
    return int(ceil(value))  # noqa: RUF046 (gmpy2 gives an integer of its own type)


def to_places(value: Q, places: int) -> str:
    """Writes a rounded decimal with its last zeros, which show how far it has been rounded."""
    return format(Decimal(f"{rounded(value, places) * 10**places}e-{places}"), "f")


class Kind(kit.Kind[G]):
    # Short samples of small numbers run to a few thousands, which a large class may outnumber.
    pool, may_repeat = (1_000, 3_000), True
    template_helpers = {
        "column_sums": em.counts,
        "figures": figures,
        "rounded": rounded,
        "sqrt": sqrt,
        "to_places": to_places,
    }


def whole_numbers(rng: kit.Rng, count: int, low: int, high: int) -> list[Q]:
    return [Q(rng.integer(low, high)) for _ in range(count)]


def adding_up_to(rng: kit.Rng, total: int, count: int, low: int, high: int) -> tuple[Q, ...]:
    """Whole numbers from `low` to `high`, moved a unit at a time until they have that total."""
    values = [rng.integer(low, high) for _ in range(count)]
    while gap := total - sum(values):
        place = rng.integer(0, count - 1)
        values[place] = min(max(values[place] + (1 if gap > 0 else -1), low), high)
    return tuple(map(Q, values))


def are_apart(values: Iterable[Any], gap: Q) -> bool:
    ordered = sorted(map(approximate, values))
    return all(high - low >= gap for low, high in pairwise(ordered))
