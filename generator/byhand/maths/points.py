"""Distances between points, and the middles of groups of them."""

from collections.abc import Iterable, Sequence

from byhand.maths.exact import ZERO, Exact, Point, Q, rough_sqrt, sqrt


def point(*coordinates: int | Q) -> Point:
    return tuple(map(Q, coordinates))


def squared_gaps(a: Point, b: Point) -> tuple[Q, ...]:
    return tuple([(x - y) ** 2 for x, y in zip(a, b, strict=True)])


def squared_distance(a: Point, b: Point) -> Q:
    # Every draw spends much of its time here, mostly on a line or in the plane.
    if len(a) == len(b) == 1:
        return ZERO + (gap := a[0] - b[0]) * gap
    if len(a) == len(b) == 2:
        return ZERO + (across := a[0] - b[0]) * across + (up := a[1] - b[1]) * up
    added = ZERO
    for x, y in zip(a, b, strict=True):
        added += (gap := x - y) * gap
    return added


def euclidean(a: Point, b: Point) -> Exact:
    return sqrt(squared_distance(a, b))


def rough_euclidean(a: Point, b: Point) -> Q:
    return rough_sqrt(squared_distance(a, b))


def cityblock(a: Point, b: Point) -> Q:
    return sum([abs(x - y) for x, y in zip(a, b, strict=True)], ZERO)


def dot(a: Point, b: Point) -> Q:
    return sum([x * y for x, y in zip(a, b, strict=True)], ZERO)


def coordinate_sum(points: Sequence[Point]) -> Point:
    return tuple([sum(axis, ZERO) for axis in zip(*points, strict=True)])


def mean(points: Sequence[Point]) -> Point:
    count = Q(len(points))
    return tuple([value / count for value in coordinate_sum(points)])


def median(points: Sequence[Point]) -> Point:
    """Coordinate by coordinate, midway between the middle two for an even count."""
    axes = (sorted(axis) for axis in zip(*points, strict=True))
    return tuple((axis[(len(axis) - 1) // 2] + axis[len(axis) // 2]) / 2 for axis in axes)


def members(assignment: Iterable[int], k: int) -> tuple[tuple[int, ...], ...]:
    """The positions of the points in each of the clusters 1 to k."""
    clusters: list[list[int]] = [[] for _ in range(k)]
    for index, cluster in enumerate(assignment):
        clusters[cluster - 1].append(index)
    return tuple(map(tuple, clusters))


def renumbered(assignment: Iterable[int]) -> tuple[int, ...]:
    """The same groups, numbered in order of first appearance."""
    numbers: dict[int, int] = {}
    return tuple(numbers.setdefault(cluster, len(numbers) + 1) for cluster in assignment)
