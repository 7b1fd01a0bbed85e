"""The working behind a median and a medoid."""

from collections.abc import Sequence

from msgspec import Struct

from byhand.maths.exact import Exact, Point, Q, smallest, total
from byhand.maths.lloyd import Distance
from byhand.maths.pair_tables import Table, pair_table
from byhand.maths.points import median


class Middle(Struct, frozen=True):
    """One coordinate's median."""

    ordered: tuple[Q, ...]
    # The one or two middle positions.
    places: tuple[int, ...]
    value: Q


def middles(points: Sequence[Point]) -> tuple[Middle, ...]:
    places = tuple(range((len(points) - 1) // 2, len(points) // 2 + 1))
    axes = zip(zip(*points, strict=True), median(points), strict=True)
    return tuple(Middle(tuple(sorted(axis)), places, value) for axis, value in axes)


def unsorted_median(points: Sequence[Point]) -> Point:
    """A slip: the middle of the list as it stands."""
    return median([points[(len(points) - 1) // 2], points[len(points) // 2]])


def lower_median(points: Sequence[Point]) -> Point:
    """A slip: the lower of two middle values."""
    return tuple(middle.ordered[middle.places[0]] for middle in middles(points))


class Candidates(Struct, frozen=True):
    """Each member of a cluster, tried as its medoid."""

    distances: Table
    sums: tuple[Exact, ...]
    # The members with the least sum. The first is the medoid.
    best: tuple[int, ...]


def candidates(points: Sequence[Point], distance: Distance) -> Candidates:
    table = pair_table(points, distance)
    sums = tuple(map(total, table))
    return Candidates(table, sums, tuple(smallest(sums)))


def medoid(points: Sequence[Point], distance: Distance) -> Point:
    return points[candidates(points, distance).best[0]]
