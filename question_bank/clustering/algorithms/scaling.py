"""Putting features on a common scale."""

from collections.abc import Sequence

from msgspec import Struct

from byhand.maths.exact import ZERO, Exact, Point, Q, exact, sqrt, symbolic
from byhand.maths.points import squared_distance


class Moments(Struct, frozen=True):
    """One feature's mean and standard deviation, dividing by the number of values."""

    values: tuple[Q, ...]
    mean: Q
    squares: tuple[Q, ...]
    variance: Q

    @property
    def deviation(self) -> Exact:
        return sqrt(self.variance)


def moments(values: Sequence[Q]) -> Moments:
    mean = sum(values, ZERO) / len(values)
    squares = tuple((value - mean) ** 2 for value in values)
    return Moments(tuple(values), mean, squares, sum(squares, ZERO) / len(values))


def _scaled(offset: Exact, spread: Exact) -> Exact:
    if not spread:
        return ZERO
    if isinstance(offset, Q) and isinstance(spread, Q):
        return offset / spread
    return exact(symbolic(offset) / symbolic(spread))


def rescale(
    points: Sequence[Point], origins: Sequence[Exact], spreads: Sequence[Exact], top: int = 1
) -> tuple[Point, ...]:
    """top * (value - origin) / spread in each feature, or 0 in one that has no spread."""
    return tuple(
        tuple(
            _scaled(top * (value - origin), spread)
            for value, origin, spread in zip(point, origins, spreads, strict=True)
        )
        for point in points
    )


def squared(a: Point, b: Point) -> Exact:
    """The squared distance between scaled points, in which the roots of z-scores cancel."""
    return exact(squared_distance(a, b))
