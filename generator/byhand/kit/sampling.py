"""Proposals for a kind's `draw`, and tests for its `fit`."""

from collections.abc import Sequence
from itertools import combinations
from math import dist
from typing import Any

from byhand.authoring.rng import Rng
from byhand.maths.exact import Point, Q, exact, leaves
from byhand.maths.points import point


def scattered(rng: Rng, count: int, dimensions: int, low: int, high: int) -> tuple[Point, ...]:
    """Distinct whole-number points in a box, which widens if it is too small to hold them."""
    while (high - low + 1) ** dimensions < count * 3 // 2:
        high += 1
    found: dict[tuple[int, ...], None] = {}
    while len(found) < count:
        found[tuple([rng.integer(low, high) for _ in range(dimensions)])] = None
    return tuple(point(*coordinates) for coordinates in found)


def cluster_sizes(rng: Rng, count: int, k: int) -> list[int]:
    """Sizes that add up to `count`: at least 2 each where that is possible."""
    sizes = [min(2, count // k)] * k
    for _ in range(count - sum(sizes)):
        sizes[min(rng.integer(0, k - 1), rng.integer(0, k - 1), key=sizes.__getitem__)] += 1
    return rng.shuffled(sizes)


def blobs(rng: Rng, sizes: Sequence[int], dimensions: int, low: int = 0) -> list[list[Point]]:
    """Groups of distinct whole-number points, from `low` up, that a person would call clusters."""
    radius = max(3, (max(sizes) + 1) // 2) if dimensions == 1 else 1 + (max(sizes) + 5) // 8
    apart = 2 * radius + (3 if dimensions == 1 else 2)
    span = apart * len(sizes) + 4 if dimensions == 1 else apart + len(sizes)
    while True:
        middles = [[rng.integer(0, span) for _ in range(dimensions)] for _ in sizes]
        if all(dist(a, b) >= apart for a, b in combinations(middles, 2)):
            break
        # A slowly widening box ends the search for any k.
        span += rng.chance(0.1)
    groups, used = [], set()
    for middle, size in zip(middles, sizes, strict=True):
        group: list[Point] = []
        while len(group) < size:
            drawn = tuple([low + x + rng.integer(0, 2 * radius) for x in middle])
            if drawn not in used:
                used.add(drawn)
                group.append(point(*drawn))
        groups.append(group)
    return groups


def clustered(rng: Rng, count: int, dimensions: int, k: int, low: int = 0) -> tuple[Point, ...]:
    """The points of k blobs: ascending on a line, otherwise in random order."""
    groups = blobs(rng, cluster_sizes(rng, count, k), dimensions, low)
    points = [p for group in groups for p in group]
    return tuple(sorted(points) if dimensions == 1 else rng.shuffled(points))


def among(rng: Rng, points: Sequence[Point], count: int) -> tuple[Point, ...]:
    """Distinct whole-number points in the box round `points`, in ascending order."""
    box = [(int(min(axis)), int(max(axis))) for axis in zip(*points, strict=True)]
    found: set[tuple[int, ...]] = set()
    while len(found) < min(count, len(set(points))):
        found.add(tuple([rng.integer(low, high) for low, high in box]))
    return tuple(point(*coordinates) for coordinates in sorted(found))


def tidy(values: Any, denominator: int = 5) -> bool:
    """Whether every number in `values`, however nested, is a fraction over at most this."""
    numbers = map(exact, leaves(values))
    return all(isinstance(number, Q) and number.denominator <= denominator for number in numbers)
