"""What the subject's kinds share: a sample on a line, its shape, and the template helpers."""

import re
from collections.abc import Iterable
from decimal import Decimal
from itertools import pairwise
from typing import Annotated, Any, TypeAlias, TypeVar

from byhand import kit, limits
from byhand.kit import Q
from byhand.kit.matrices import HELPERS
from byhand.maths.exact import approximate, rounded, sqrt

from . import figures
from .algorithms import em

G = TypeVar("G", bound=kit.Givens)

_TOSSES = re.compile(r"[HT\s,;]+", re.IGNORECASE)
_read_table = kit.described(kit.Points, "").table


def _table(raw: Any) -> Any:
    assert _read_table
    if isinstance(raw, str) and _TOSSES.fullmatch(raw):
        raw = [int(toss == "H") for toss in re.findall("[HT]", raw.upper())]
    return _read_table(raw)


def _one_column(data: Any) -> tuple[Q, ...]:
    if len(data.rows) > 1 and len(data.rows[0]) > 1:
        raise kit.InputError(
            f"Each row has {len(data.rows[0])} numbers, and this kind works on a line. "
            'Give one list, such as "1, 2, 3", or pick one column of a file with --columns.'
        )
    limits.check_denominators(data.rows)
    return tuple(number for row in data.rows for number in row)


Sample: TypeAlias = Annotated[
    tuple[Q, ...],
    kit.Input(
        _one_column,
        'numbers such as "4, 1.5, 2/3", or a pasted column',
        unordered=True,
        table=_table,
        from_file=True,
    ),
]


def rounded_up(value: Q) -> int:
    return -int(-value.numerator // value.denominator)


def to_places(value: Q, places: int) -> str:
    """With any zeros at the end, which show how far it has been rounded."""
    return format(Decimal(f"{rounded(value, places) * 10**places}e-{places}"), "f")


class Kind(kit.Kind[G]):
    # Short samples of small numbers run to a few thousands, which a large class may outnumber.
    pool, may_repeat = (1_000, 3_000), True
    template_helpers = {
        **HELPERS,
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
