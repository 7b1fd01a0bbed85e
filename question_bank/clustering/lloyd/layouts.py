"""Points and starting centres that lead Lloyd's algorithm to a tie or an empty cluster."""

from math import lcm
from typing import TypeAlias

from byhand import kit

from ..base import Shape

Spot: TypeAlias = list[int]
# Points and starting centres, laid out along the first axis round the origin.
Layout: TypeAlias = tuple[list[Spot], list[Spot]]


def spots(rng: kit.Rng, count: int, shape: Shape, low: int, high: int) -> list[Spot]:
    others = range(shape.dimensions - 1)
    return [[rng.integer(low, high), *(rng.integer(-2, 2) for _ in others)] for _ in range(count)]


def _first_tie(rng: kit.Rng, shape: Shape, left: int, right: int) -> Layout:
    """The origin is midway between the starting centres."""
    (centre,) = spots(rng, 1, shape, 2, 6)
    # With its own side far off, the origin is lost to the other in a second round.
    own, other = ((-18, -7), (1, 6)) if shape.rounds > 1 else ((-10, -2), (2, 10))
    if shape.rounds > 2:
        # One point of its side is near enough to follow it.
        points = spots(rng, left - 1, shape, -30, -18) + spots(rng, 1, shape, -9, -6)
        points += spots(rng, right - 1, shape, 2, 8)
        return [*points, [0] * shape.dimensions], [[-value for value in centre], centre]
    points = spots(rng, left, shape, *own) + spots(rng, right - 1, shape, *other)
    return [*points, [0] * shape.dimensions], [[-value for value in centre], centre]


def _later_tie(rng: kit.Rng, shape: Shape, left: int, right: int) -> Layout:
    """The origin starts in cluster 2, and is midway between the means after the first update."""
    # Where the tied point changes sides, these multiples leave both new means whole.
    unit = lcm(left + 1, max(1, right - 1)) if shape.ties == "lowest" else 1
    (mean,) = spots(rng, 1, shape, 3, 9)
    mean = [max(unit, mean[0] // unit * unit), *(round(x / unit) * unit for x in mean[1:])]
    points = []
    for side, size, known in ((-1, left, []), (1, right, [[0] * shape.dimensions])):
        middle = side * mean[0]
        group = known + spots(rng, size - len(known) - 1, shape, middle - 2, middle + 3)
        last = [size * side * value - sum(p[j] for p in group) for j, value in enumerate(mean)]
        points += [*group, last]
    (shift,) = spots(rng, 1, shape, -3, -1)
    return points, [[side * a + b for a, b in zip(mean, shift, strict=True)] for side in (-1, 1)]


def _first_empty(rng: kit.Rng, shape: Shape, left: int, right: int) -> Layout:
    """One starting centre is stranded, between the groups or beyond them."""
    points = spots(rng, left, shape, -17, -5) + spots(rng, right, shape, 5, 17)
    stranded = rng.choice(((-2, 2), (22, 27)))
    return points, [spots(rng, 1, shape, *span)[0] for span in ((-12, -6), (6, 12), stranded)]


def _later_empty(rng: kit.Rng, shape: Shape, left: int, right: int) -> Layout:
    """The middle centre takes the inner point of each group, then loses both to their means."""
    points, centres = [], spots(rng, 1, shape, 0, 0)
    for side, size in ((-1, left), (1, right)):
        inner = rng.integer(7, 11)
        outer = spots(rng, size - 1, shape, inner + 1, 2 * inner)
        group = spots(rng, 1, shape, inner, inner) + outer
        (centre,) = spots(rng, 1, shape, 2 * inner + 1, 2 * inner + 1)
        points += [[side * p[0], *p[1:]] for p in group]
        centres.append([side * centre[0], *centre[1:]])
    return points, centres


# Variant -> its layout, and how many centres that has.
LAYOUTS = {
    "first-tie": (_first_tie, 2),
    "later-tie": (_later_tie, 2),
    "first-empty": (_first_empty, 3),
    "later-empty": (_later_empty, 3),
}
