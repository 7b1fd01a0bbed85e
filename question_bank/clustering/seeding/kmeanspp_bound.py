"""The expected objective of k-means++, and what the 8(ln k + 2) guarantee promises."""

from collections.abc import Callable, Hashable
from math import lcm, perm
from typing import Annotated

import sympy

from byhand import kit, limits
from byhand.kit import Exact, Point, Q, mistake, part, step
from byhand.maths.exact import approximate, exact, rough_sqrt, symbolic
from byhand.maths.pair_tables import Table, pair_table
from byhand.maths.points import dot, point, squared_distance
from byhand.maths.seeding import Seeding, check_room, expected_objective, seedings

from .. import base, mistakes
from ..algorithms import optimum, shortlist
from ..base import Shape

MOST_SEEDINGS = 360
_TRIES = 20
_PROMISED = ("on-average", "after-lloyd", "some-run", "half-of-runs")
_NOT_PROMISED = ("every-run", "reaches-optimum", "equals-bound", "beats-uniform")


class Given(kit.Givens):
    points: kit.Points = ()
    k: kit.Count = 2
    # The optimal objective, in place of the points.
    optimum: kit.Positive | None = None
    claim: Annotated[str, kit.one_of(*_PROMISED, *_NOT_PROMISED)] = "every-run"
    labels: kit.Labels = ()


def _mirrored(rng: kit.Rng, count: int, dimensions: int) -> list[Point]:
    """Points in mirror pairs, which halve the work and keep the fractions short."""
    half = kit.scattered(rng, count // 2, dimensions, 1, 4)
    even = rng.integer(0, 1)
    points = [*half, *((even - p[0], *p[1:]) for p in half)]
    return [p[::-1] for p in points] if rng.chance(0.5) else points


def _triangle(rng: kit.Rng) -> list[Point]:
    """Three points with any of several least gaps. Left to chance, it would mostly be 1."""
    near = point(
        *rng.shuffled(rng.choice(((0, 1), (1, 1), (0, 2), (1, 2), (2, 2), (0, 3), (1, 3))))
    )
    least = dot(near, near)
    for _ in range(_TRIES):
        (far,) = kit.scattered(rng, 1, 2, -4, 5)
        a, b = dot(far, far), squared_distance(far, near)
        # These sums are the totals that the chances are divided by.
        if min(a, b) >= least and lcm(int(a + b), int(a + least), int(b + least)) <= 50 * least:
            break
    return [point(0, 0), near, far]


class KmeansppBound(base.Kind[Given]):
    # Without points there is no such part, and the bound takes its place.
    headline = "expected"
    shapes = {
        "easy": [Shape(variant="from-optimum")],
        "medium": [Shape(points=3, dimensions=2, k=2)],
        "hard": [Shape(points=4, dimensions=2, k=2)],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        claim = rng.choice(_PROMISED + _NOT_PROMISED)
        if shape.variant and not (shape.points or shape.dimensions):
            return Given((), shape.k or rng.integer(2, 12), Q(rng.integer(3, 150)), claim)
        k, dimensions = shape.k or 2, shape.dimensions or 2
        count = shape.points or k + 1
        if not 1 < k < count <= 5:
            raise kit.InputError(
                f"The seedings of {count} points with k = {k} make no question to do by hand. "
                "Use at most 5 points, and a k from 2 up that is less than that."
            )
        if (count, dimensions) == (3, 2):
            small = _triangle(rng)
        elif count % 2:
            small = list(kit.scattered(rng, count, dimensions, 0, 4))
        else:
            small = _mirrored(rng, count, dimensions)
        shift = [rng.integer(-4, 7) for _ in range(dimensions)]
        # Unscaled, two papers' optima would often be 1 apart, and a copy would pass for a slip.
        scale = rng.integer(1, 2)
        points = (point(*(scale * x + by for x, by in zip(p, shift, strict=True))) for p in small)
        return Given(tuple(sorted(points)), k, None, claim)

    def validate(self) -> None:
        points = self.given.points
        if bool(points) == bool(self.given.optimum):
            raise kit.InputError(
                'Give either points, such as "0, 1, 3", or their optimum, such as 12, not both.',
                "points",
            )
        if points:
            check_room(points, self.k)
            limits.at_most(len(points), optimum.MOST_POINTS, "points", "points")
            if (count := perm(len(points), self.k)) > MOST_SEEDINGS:
                raise kit.InputError(
                    f"These points have {count:,} seedings, and the limit is {MOST_SEEDINGS}. "
                    "Use fewer points or a smaller k.",
                    "k",
                )

    def fit(self, shape: Shape) -> bool:
        if self.expected is None:
            return True
        varied = len({each.objective for branch in self.branches for each in branch}) > 1
        return varied and (len(self.table) > 4 or self.expected.denominator <= 500)

    def identity(self) -> Hashable:
        return tuple(sorted(self.given.points)), self.k, self.given.optimum

    def _branches(self, weight: Callable[[Q], Q]) -> list[list[Seeding]]:
        return [seedings(self.table, first, self.k, weight) for first in range(len(self.table))]

    @step
    def table(self) -> Table:
        return pair_table(self.given.points, squared_distance)

    @step
    def branches(self) -> list[list[Seeding]]:
        return self._branches(Q)

    @part("numbers", ask=False)
    def expected_by_first(self) -> tuple[Q, ...] | None:
        return tuple(map(expected_objective, self.branches)) or None

    @part("number", marks=3, symbol="E[<< our.objective >>]")
    def expected(self) -> Q | None:
        each = self.expected_by_first
        return sum(each, Q(0)) / len(each) if each else None

    @step
    def best(self) -> shortlist.Split | None:
        points = self.given.points
        return shortlist.costed(points, optimum.best_splits(points, self.k)[0]) if points else None

    @step
    def rivals(self) -> shortlist.Shortlist | None:
        best = self.best
        return shortlist.shortlist(self.given.points, self.k, best.objective) if best else None

    @part("number", symbol=r"<< our.objective >>_{\text{opt}}")
    def least(self) -> Q | None:
        return self.best.objective if self.best else None

    @part("choice", options=lambda s: kit.worded("yes", "no"))
    def promised(self) -> int:
        return 1 if self.given.claim in _PROMISED else 2

    @step
    def logarithm(self) -> Exact:
        return sympy.log(self.k)

    @step
    def factor(self) -> Exact:
        return exact(8 * (symbolic(self.logarithm) + 2))

    @part("number", symbol="B")
    def bound(self) -> Exact:
        return exact(symbolic(self.factor) * symbolic(self.given.optimum or self.least))

    uniform = mistakes.uniform(
        "branches", lambda s: s._branches(lambda cost: Q(int(cost > 0))) or None
    )

    unsquared = mistakes.unsquared_weights("branches", lambda s: s._branches(rough_sqrt) or None)

    @mistake("least")
    def best_seeding(self) -> Q | None:
        return min((each.objective for branch in self.branches for each in branch), default=None)

    @mistake("logarithm")
    def base_ten(self) -> Q:
        return approximate(sympy.log(self.k) / sympy.log(10))

    @mistake("logarithm")
    def base_two(self) -> Q:
        return approximate(sympy.log(self.k) / sympy.log(2))

    @mistake("factor")
    def dropped_brackets(self) -> Exact:
        return 8 * self.logarithm + 2
