"""Which points must share a cluster with given ones, because clusters are convex."""

from collections.abc import Iterator
from itertools import combinations

from byhand import kit, limits
from byhand.kit import Point, Q, mistake, part, step
from byhand.maths.points import mean, squared_distance

from .. import base
from ..algorithms import hulls
from ..algorithms.means import weighted_sum
from ..base import Shape

_CANDIDATES = 4
MOST_CANDIDATES = 20
MOST_MEMBERS = 20
_TRIES = 50


class Given(kit.Givens):
    members: kit.Points
    candidates: kit.Points

    def listed_points(self) -> tuple[Point, ...]:
        return self.members


def _candidates(chain: "ForcedMember") -> list[kit.Label]:
    return kit.located(chain.candidate_names, chain.given.candidates)


def _segment(rng: kit.Rng, dimensions: int) -> tuple[tuple[Point, ...], list[Point], list[Point]]:
    """Two members, the grid points between them, and others on their line or next to it."""
    (start,), (stride,) = (kit.scattered(rng, 1, dimensions, *box) for box in ((0, 6), (-2, 2)))
    # Quarters and fifths, so that every version's weights are short decimals.
    length = rng.integer(4, 5)
    line = [weighted_sum([start, stride], [Q(1), Q(t)]) for t in range(-1, length + 2)]
    inside = line[2:-2]
    beside = [(*p[:-1], p[-1] + rng.choice((-1, 1))) for p in inside]
    return (line[1], line[-2]), inside, [rng.choice((line[0], line[-1])), *rng.shuffled(beside)]


def _averages(rng: kit.Rng, members: tuple[Point, ...]) -> Iterator[Point]:
    """Grid points that are simple weighted averages of three members."""
    whole = [[int(value) for value in member] for member in members]
    for _ in range(_TRIES):
        chosen = rng.sample(whole, 3)
        # Thirds, sixths and sevenths, so that every version has a fraction that is no decimal.
        weights = rng.shuffled(
            rng.choice(((1, 1, 1), (1, 2, 3), (1, 1, 4), (1, 2, 4), (2, 2, 3), (1, 3, 3)))
        )
        sums = [sum(map(int.__mul__, weights, axis)) for axis in zip(*chosen, strict=True)]
        if not any(value % sum(weights) for value in sums):
            yield tuple(Q(value, sum(weights)) for value in sums)


class ForcedMember(base.Kind[Given]):
    headline = "forced"
    draws_compared = 2
    shapes = {
        "easy": [Shape(points=2, dimensions=2)],
        "medium": [Shape(points=3, dimensions=2)],
        "hard": [
            Shape(points=4, dimensions=2),
            Shape(points=5, dimensions=2),
            Shape(points=2, dimensions=4),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if shape.points < 2:
            raise kit.InputError("One member forces no other point. Use at least 2 points.")
        limits.at_most(shape.points, MOST_MEMBERS, "members")
        if shape.points == 2:
            members, inside, others = _segment(rng, shape.dimensions)
        else:
            members = kit.scattered(rng, shape.points, shape.dimensions, 0, 8)
            inside = [p for p in dict.fromkeys(_averages(rng, members)) if p not in members]
            # Left to chance, just one candidate would mostly be forced.
            if not inside or (len(inside) == 1 and rng.chance(0.7)):
                return Given(members, members[:1])
            others = list(dict.fromkeys(p for _ in range(6) for p in kit.among(rng, members, 2)))
            others = rng.shuffled(others)
            others += [tuple(max(axis) + 1 for axis in zip(*members, strict=True))]
        inside = rng.sample(inside, rng.choice((1, 1, 2, 2, 3)))
        outside = (p for p in others if hulls.locate(members, p).wall)
        wanted = zip(range(_CANDIDATES - len(inside)), outside, strict=False)
        return Given(members, tuple(rng.shuffled([*inside, *(p for _, p in wanted)])))

    def validate(self) -> None:
        limits.at_most(len(self.given.members), MOST_MEMBERS, "members", "members")
        limits.at_most(len(self.given.candidates), MOST_CANDIDATES, "candidates", "candidates")

    def fit(self, shape: Shape) -> bool:
        points = {*self.given.members, *self.given.candidates}
        enough = shape.points + (_CANDIDATES if shape.dimensions > 1 else 2)
        if len(points) < enough:
            return False
        weights = [weight for each in self.locations for weight in each.weights.values()]
        return (
            len(set(self.forced)) == 2
            and kit.tidy(weights, 12)
            and (shape.points == 2 or any(20 % weight.denominator for weight in weights))
        )

    @step
    def candidate_names(self) -> list[kit.Name]:
        return [kit.indexed("p", j + 1) for j in range(len(self.given.candidates))]

    @step
    def locations(self) -> list[hulls.Location]:
        return [hulls.locate(self.given.members, point) for point in self.given.candidates]

    @part("truths", marks=3, items=_candidates)
    def forced(self) -> list[bool]:
        return [not location.wall for location in self.locations]

    def _positions(self, point: Point) -> list[Q]:
        pairs = combinations(self.given.members, 2)
        return [t for a, b in pairs if (t := hulls.position_on_line(a, b, point)) is not None]

    def _if_wrong(self, truths: list[bool]) -> list[bool] | None:
        return truths if truths != self.forced else None

    def hull(self) -> kit.Figure | None:
        given = self.given
        query = list(zip(given.candidates, self.candidate_names, strict=True))
        figure = kit.scatter(given.members, self.names, query=query)
        if not figure or figure.frame == "line":
            return None
        sides = tuple(kit.Segment(kit.xy(a), kit.xy(b)) for a, b in hulls.sides(given.members))
        alt = f"{figure.alt} Lines mark the members' convex hull."
        return kit.Figure(alt, figure.frame, figure.markers, sides)

    @mistake("forced")
    def whole_line(self) -> list[bool] | None:
        if len(self.given.members) != 2:
            return None
        return self._if_wrong([bool(self._positions(p)) for p in self.given.candidates])

    @mistake("forced")
    def bounding_box(self) -> list[bool] | None:
        given = self.given
        return self._if_wrong(
            [hulls.axis_outside(given.members, p) is None for p in given.candidates]
        )

    @mistake("forced")
    def segments_only(self) -> list[bool] | None:
        given = self.given
        return self._if_wrong(
            [
                p in given.members or any(0 < t < 1 for t in self._positions(p))
                for p in given.candidates
            ]
        )

    @mistake("forced")
    def near_the_mean(self) -> list[bool] | None:
        centre = mean(self.given.members)
        reach = max(squared_distance(member, centre) for member in self.given.members)
        return self._if_wrong([squared_distance(p, centre) <= reach for p in self.given.candidates])
