"""Straight lines in the plane, as the coefficients (a, b, c) of ax + by = c."""

from collections.abc import Sequence
from math import gcd, lcm
from typing import TypeAlias

from msgspec import Struct

from byhand.maths.exact import Point, Q
from byhand.maths.points import dot, mean

Line: TypeAlias = tuple[int, ...]


def difference(a: Point, b: Point) -> Point:
    return tuple([x - y for x, y in zip(a, b, strict=True)])


def coprime(values: Sequence[Q]) -> tuple[int, ...]:
    """The least positive multiple that is whole."""
    scale = lcm(*(int(value.denominator) for value in values))
    whole = [int(value * scale) for value in values]
    common = gcd(*whole)
    return tuple(value // common for value in whole)


def standard(a: Q, b: Q, c: Q) -> Line:
    """Coprime integers, of which the first that is not 0 is positive."""
    return coprime((a, b, c) if (a or b) > 0 else (-a, -b, -c))


def through(point: Point, normal: Point) -> Line:
    return standard(normal[0], normal[1], dot(normal, point))


def side(line: Line, point: Point) -> Q:
    """The left-hand side of the line's equation at `point`."""
    return line[0] * point[0] + line[1] * point[1]


class Bisector(Struct, frozen=True):
    """The points equally far from two centres."""

    centres: tuple[Point, Point]
    # For each centre, the coefficients of x, y and 1 in the squared distance to it.
    expanded: tuple[Point, ...]
    # The equation once terms are collected, and what divides it to give `line`.
    collected: Point
    factor: Q
    line: Line
    midpoint: Point


def bisector(p: Point, q: Point) -> Bisector:
    expanded = tuple((-2 * centre[0], -2 * centre[1], dot(centre, centre)) for centre in (p, q))
    a, b, constant = difference(*expanded)
    line = standard(a, b, -constant)
    factor = (a or b) / (line[0] or line[1])
    return Bisector((p, q), expanded, (a, b, -constant), factor, line, mean((p, q)))


class Meeting(Struct, frozen=True):
    """Two lines solved by elimination: `determinant` times the point is `numerators`."""

    determinant: int
    numerators: tuple[int, int]

    @property
    def point(self) -> Point:
        return tuple(Q(top, self.determinant) for top in self.numerators)


def meet(first: Line, second: Line) -> Meeting | None:
    """Returns where two lines cross, or None if they are parallel."""
    (a, b, c), (d, e, f) = first, second
    determinant = a * e - b * d
    return Meeting(determinant, (c * e - b * f, a * f - c * d)) if determinant else None
