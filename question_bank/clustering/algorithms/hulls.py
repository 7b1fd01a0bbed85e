"""Whether a point is in the convex hull of others, with a proof either way."""

from collections.abc import Sequence
from itertools import combinations

from msgspec import Struct

from byhand.maths.exact import ZERO, Point, Q
from byhand.maths.lines import coprime, difference
from byhand.maths.points import dot

from .means import weighted_sum

# Up to here it is cheap to look for a wall that uses only two of the coordinates.
_FEW_DIMENSIONS = 4


class Wall(Struct, frozen=True):
    """A linear score on which the point is outside the range of the members."""

    direction: tuple[int, ...]
    scores: tuple[Q, ...]
    own: Q

    @property
    def above(self) -> bool:
        return self.own > self.scores[0]

    @property
    def limit(self) -> Q:
        return max(self.scores) if self.above else min(self.scores)

    @property
    def on_axis(self) -> bool:
        return sum(map(bool, self.direction)) == 1


class Location(Struct, frozen=True):
    """Exactly one of the two is given."""

    # Position of a member -> its share, in a weighted average that gives the point.
    weights: dict[int, Q]
    wall: Wall | None


def _affine_weights(points: Sequence[Point]) -> list[Q]:
    """Weights, with sum 1, of the point nearest the origin on the flat through `points`."""
    size = len(points)
    from sympy import QQ
    from sympy.polys.matrices import DomainMatrix

    gram = DomainMatrix([[dot(a, b) + 1 for b in points] for a in points], (size, size), QQ)
    solved = gram.lu_solve(DomainMatrix([[Q(1)]] * size, (size, 1), QQ)).to_list_flat()
    whole = sum(solved, ZERO)
    return [value / whole for value in solved]


def _nearest_to_origin(points: Sequence[Point]) -> tuple[Point, dict[int, Q]]:
    """Wolfe's algorithm (1976), which ends after finitely many exact steps."""
    weights = {min(range(len(points)), key=lambda i: dot(points[i], points[i])): Q(1)}
    while True:
        nearest = weighted_sum([points[i] for i in weights], list(weights.values()))
        score, entering = min((dot(nearest, p), i) for i, p in enumerate(points))
        if score >= dot(nearest, nearest):
            return nearest, dict(sorted(weights.items()))
        weights[entering] = ZERO
        step = ZERO
        while step < 1:
            goal = dict(zip(weights, _affine_weights([points[i] for i in weights]), strict=True))
            # Go towards the goal, but only until a weight reaches 0.
            step = min((w / (w - goal[i]) for i, w in weights.items() if goal[i] < 0), default=Q(1))
            moved = {i: w + step * (goal[i] - w) for i, w in weights.items()}
            weights = {i: w for i, w in moved.items() if w}


def _wall(members: Sequence[Point], point: Point, normal: dict[int, Q]) -> Wall:
    whole = coprime([normal.get(axis, ZERO) for axis in range(len(point))])
    direction = whole if next(filter(None, whole)) > 0 else tuple(-entry for entry in whole)
    along = tuple(map(Q, direction))
    return Wall(direction, tuple(dot(along, member) for member in members), dot(along, point))


def axis_outside(members: Sequence[Point], point: Point) -> int | None:
    """A coordinate in which the point is outside the members' range."""
    ranges = enumerate(zip(*members, strict=True))
    return next((j for j, axis in ranges if not min(axis) <= point[j] <= max(axis)), None)


def locate(members: Sequence[Point], point: Point) -> Location:
    """A wall uses as few coordinates as it can, so that it is easy to check."""
    if (axis := axis_outside(members, point)) is not None:
        return Location({}, _wall(members, point, {axis: Q(1)}))
    offsets = [difference(member, point) for member in members]
    every = tuple(range(len(point)))
    pairs = combinations(every, 2) if 2 < len(point) <= _FEW_DIMENSIONS else ()
    for axes in (*pairs, every):
        nearest, weights = _nearest_to_origin([tuple(p[j] for j in axes) for p in offsets])
        if any(nearest):
            return Location({}, _wall(members, point, dict(zip(axes, nearest, strict=True))))
    return Location(weights, None)


def position_on_line(a: Point, b: Point, point: Point) -> Q | None:
    """t such that the point is a + t(b - a), if there is one."""
    way, offset = difference(b, a), difference(point, a)
    length, overlap = dot(way, way), dot(way, offset)
    return overlap / length if length and overlap**2 == length * dot(offset, offset) else None


def sides(points: Sequence[Point]) -> list[tuple[Point, Point]]:
    """Returns the pairs of points in the plane that have all the others on one side."""
    found = []
    for a, b in combinations(sorted(set(points)), 2):
        across, up = difference(b, a)
        turns = [dot((up, -across), difference(point, a)) for point in points]
        if min(turns) == 0 or max(turns) == 0:
            found.append((a, b))
    return found
