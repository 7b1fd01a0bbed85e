"""The optimal objective at k = 1 and k = n, and what it can do in between."""

from collections.abc import Hashable

from byhand import kit, limits
from byhand.kit import Exact, Q, mistake, part, step
from byhand.maths import lloyd
from byhand.maths.points import mean, median, rough_euclidean, squared_distance

from .. import base, mistakes, tidy_means
from ..algorithms import optimum, shortlist
from ..base import Shape
from . import claims

MOST_SEQUENCES = 12


class Given(kit.Givens):
    points: kit.Points
    # Rows that claim to be the optimal objective for each k from `first_k` up.
    sequences: kit.Matrix = ()
    first_k: kit.Count = 1
    labels: kit.Labels = ()


def _merges_in_halves(points: list[kit.Point]) -> bool:
    """Off a line the cheapest merge is worked out, and that is to take the same arithmetic."""
    merge = shortlist.cheapest_merge(points) if len(points[0]) > 1 else None
    return not merge or tidy_means.denominator(cluster.centre for cluster in merge.clusters) == 2


class ObjectiveVsK(base.Kind[Given]):
    headline = "at_one"
    recalled_parts = ("at_n",)
    shapes = {
        "easy": [Shape(points=5, dimensions=1)],
        "medium": [Shape(points=5, dimensions=2)],
        "hard": [
            Shape(points=6, dimensions=2, variant="repeated-point"),
            Shape(points=7, dimensions=2, variant="repeated-point"),
            Shape(points=8, dimensions=2, variant="repeated-point"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        places = shape.points - bool(shape.variant)
        if not 4 <= places <= 7:
            raise kit.InputError(f"Rows of values for {shape.points} points are unfit. Use 5 to 7.")
        if shape.variant:
            # How many points repeat is the answer to a part, so it must vary.
            places = rng.integer(4, places)
        high = 21 if shape.dimensions == 1 else 8
        points = list(kit.scattered(rng, places, shape.dimensions, 1, high))
        copies = [rng.choice(points) for _ in range(shape.points - places)]
        points += copies
        held = tuple(i for i, point in enumerate(points) if point in copies)
        points = list(
            tidy_means.evened(points, [tuple(range(shape.points))], tidy_means.Shape(), held)
        )
        points = sorted(points) if shape.dimensions == 1 else rng.shuffled(points)
        if len(set(points)) < places or not (
            kit.tidy(mean(points), 1) and _merges_in_halves(points)
        ):
            # Rejected by `fit`, without the cost of a search.
            return Given(tuple(points))
        # The rows stop before they reach 0, which would give away where that happens.
        true = optimum.least_objectives(points, places - 1)
        return Given(tuple(points), claims.drawn(rng, true, shape.dimensions > 1), 2)

    def validate(self) -> None:
        rows, count = self.given.sequences, len(self.given.points)
        limits.at_most(len(rows), MOST_SEQUENCES, "sequences", "sequences")
        if rows and self.last_k > count:
            raise kit.InputError(
                f"The sequences run up to k = {self.last_k}, but k cannot pass the number of "
                f'points, {count}. Write each as a row, as in "[[9,4,0],[9,10,0]]".',
                "sequences",
            )
        limits.at_most(self.last_k if rows else 0, limits.CLUSTERS, "clusters", "sequences")

    def fit(self, shape: Shape) -> bool:
        if not (self.given.sequences and kit.tidy(self.given.sequences, 4)):
            return False
        rules = [flaw and flaw.rule for flaw in self.flaws]
        merged = shape.dimensions == 1 or "last-merge" in rules
        return merged and len(set(rules)) == 4 and None in rules and "search" not in rules

    def identity(self) -> Hashable:
        return tuple(sorted(self.given.points))

    @property
    def last_k(self) -> int:
        return self.given.first_k + len(self.given.sequences[0]) - 1

    # These need only the givens. Above the parts, no mistake works them out again.
    @step
    def merge(self) -> shortlist.Split | None:
        """The best split with one cluster too few to reach 0."""
        return shortlist.cheapest_merge(self.given.points) if self.given.sequences else None

    @step
    def true(self) -> tuple[Q, ...]:
        rows = self.given.sequences
        return optimum.least_objectives(self.given.points, self.last_k) if rows else ()

    @step
    def flaws(self) -> list[claims.Flaw | None]:
        places, first = len(set(self.given.points)), self.given.first_k
        rows = (dict(enumerate(row, first)) for row in self.given.sequences)
        return [claims.flaw(row, self.true, places, bool(self.merge)) for row in rows]

    @step
    def right_rows(self) -> list[int]:
        """The numbers of the rows with no flaw, or else that of the last option, "none"."""
        return [i for i, flaw in enumerate(self.flaws, 1) if not flaw] or [len(self.flaws) + 1]

    @step
    def whole(self) -> lloyd.Measure:
        return shortlist.about_means(self.given.points, [1] * len(self.given.points))

    @part("point", ask=False, symbol=r"\boldsymbol\mu")
    def centre(self) -> kit.Point:
        return self.whole.centres[0]

    def _about_centre(self, distance: lloyd.Distance) -> Exact:
        return sum(distance(point, self.centre) for point in self.given.points)

    @part("number", marks=2, symbol="<< our.objective >>_1")
    def at_one(self) -> Exact:
        return self._about_centre(squared_distance)

    @part("number", symbol=lambda s: f"<< our.objective >>_{{{len(s.given.points)}}}")
    def at_n(self) -> Q:
        return Q(0)

    @part("count", symbol="k", ask=lambda s: s.first_zero < len(s.given.points))
    def first_zero(self) -> int:
        return len(set(self.given.points))

    def _letters(self) -> list[kit.Label]:
        # Wherever the prompt says "if any", or the option would give itself away.
        may_be_none = self.flaws.count(None) != 1
        return kit.lettered(len(self.flaws)) + kit.worded(*["none"] * may_be_none)

    @part("choice", marks=2, options=_letters, also=lambda s: s.right_rows)
    def possible(self) -> int | None:
        return self.right_rows[0] if self.flaws else None

    def _row_that(self, rule: str) -> int | None:
        return next((i for i, f in enumerate(self.flaws, 1) if f and f.rule == rule), None)

    mean_for_sum = mistakes.mean_for_sum("at_one")

    unsquared = mistakes.unsquared("at_one", lambda s: s._about_centre(rough_euclidean))

    median_for_mean = mistakes.median_for_mean("centre", lambda s: median(s.given.points))

    @mistake("first_zero")
    def ignored_repeats(self) -> int | None:
        count = len(self.given.points)
        return count if self.first_zero < count else None

    @mistake("possible")
    def allowed_rise(self) -> int | None:
        return self._row_that("rises") or self._row_that("above-first")

    @mistake("possible")
    def allowed_stall(self) -> int | None:
        return self._row_that("stalls")

    @mistake("possible")
    def misplaced_zero(self) -> int | None:
        return self._row_that("late-zero") or self._row_that("early-zero")
