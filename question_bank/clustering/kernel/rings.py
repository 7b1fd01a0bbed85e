"""Data in two rings, which a kernel can split and plain k-means cannot."""

from collections.abc import Sequence
from itertools import product

from byhand import kit
from byhand.kit import Point
from byhand.maths.points import dot, members, point

from ..algorithms import hulls
from ..base import Shape

_GRID = [point(*p) for p in product(range(-3, 4), repeat=2)]
_INNER_RING = [p for p in _GRID if 1 <= dot(p, p) <= 2]
# A quarter of the outer ring, which is turned to give the other three.
_OUTER_ARC = [point(3, 0), point(3, 1), point(2, 2), point(3, -1), point(3, 2)]


def drawn(rng: kit.Rng, shape: Shape) -> tuple[tuple[Point, ...], tuple[int, ...]]:
    """Four points round the others, and a start with one inner point in the outer cluster."""
    plan = shape.kernel, shape.dimensions, shape.k
    if plan != ("polynomial", 2, 2) or not 6 <= shape.points <= 12:
        raise kit.InputError(
            "The rings of kernel-round take 6 to 12 points, 2 dimensions, k = 2 and the polynomial "
            'kernel. Keep to those, or use kernel = "rbf" or the medium level without a variant.'
        )
    outer = [rng.choice(_OUTER_ARC) for _ in range(4)]
    for turned in range(1, 4):
        outer[turned:] = [(-y, x) for x, y in outer[turned:]]
    points = [*outer, *rng.sample(_INNER_RING, shape.points - 4)]
    first, second = rng.shuffled((1, 2))
    placed = rng.shuffled((p, first if i < 5 else second) for i, p in enumerate(points))
    listed, start = zip(*placed, strict=True)
    return listed, start


def enclosed(points: Sequence[Point], assignment: Sequence[int]) -> tuple[int, int] | None:
    """The position of a point in the convex hull of another cluster, and that cluster's number."""
    for number, group in enumerate(members(assignment, max(assignment)), 1):
        ring = [points[index] for index in group]
        for index, p in enumerate(points):
            if len(ring) > 1 and p not in ring and hulls.locate(ring, p).weights:
                return index, number
    return None
