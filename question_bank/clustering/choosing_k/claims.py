"""Rows that claim to be the optimal objective at each k: making wrong ones, and refuting them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from byhand import kit
from byhand.kit import Q


class Flaw(NamedTuple):
    """Why a row cannot be right, and the k at which that shows."""

    rule: str
    k: int


def _spoilt(rng: kit.Rng, true: Sequence[Q], rule: str, last: Q) -> tuple[Q, ...]:
    """Returns a false row of objectives from k = 2 on, which ends in `last` and breaks `rule`.

    Every entry is moved, or the true row could be found by a vote in each column.
    """
    row = [*true[:-1], last]
    for i in range(1, len(row) - 1):
        room = max(0, int(min(row[i - 1] - row[i], row[i] - row[i + 1])) // 2)
        row[i] += rng.integer(-room, room)
    i = rng.integer(2, max(2, len(row) - 2))
    match rule:
        case "rises":
            row[i] = true[i] + int(row[i - 1] - true[i]) + rng.integer(1, 3)
        case "stalls":
            row[i] = row[i - 1]
        case "above-first":
            row[1] += int(row[0] - row[1]) + rng.integer(1, 9)
        case "early-zero":
            row[-1] = Q(0)
    return tuple(row[1:])


def drawn(rng: kit.Rng, true: Sequence[Q], with_merge: bool) -> kit.Matrix:
    """The true row among three wrong ones."""
    rules = rng.sample(("rises", "stalls", "above-first", "early-zero"), 3)
    ends = [true[-1]] * 3
    if with_merge:
        # Two rows share the wrong ending, so that it has to be worked out.
        rules[0] = "last-merge"
        ends[0] = ends[1] = true[-1] * rng.choice((Q(1, 2), Q(2)))
    wrong = (_spoilt(rng, true, rule, end) for rule, end in zip(rules, ends, strict=True))
    return tuple(rng.shuffled([tuple(true[1:]), *wrong]))


def flaw(claimed: Mapping[int, Q], true: Sequence[Q], places: int, merged: bool) -> Flaw | None:
    """The plainest reason against a row, for points in `places` different positions.

    `merged` says whether the solution works out the value with one cluster fewer than that.
    """
    wrong = {k: value for k, value in claimed.items() if value != true[k - 1]}
    falls = {k: claimed[k - 1] - claimed[k] for k in list(claimed)[1:]}
    found = {
        "negative": [k for k in wrong if wrong[k] < 0],
        "rises": [k for k in falls if falls[k] < 0],
        "late-zero": [k for k in wrong if k >= places],
        "early-zero": [k for k in wrong if not wrong[k]],
        "stalls": [k for k in falls if not falls[k] and claimed[k]],
        "first": [k for k in wrong if k == 1],
        "above-first": [k for k in wrong if wrong[k] > true[0]],
        "last-merge": [k for k in wrong if k == places - 1 and merged],
        "search": list(wrong),
    }
    return next((Flaw(rule, ks[0]) for rule, ks in found.items() if ks), None)
