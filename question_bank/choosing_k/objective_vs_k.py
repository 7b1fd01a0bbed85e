"""The optimal objective at k = 1 and k = n, and what it can do in between."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from byhand import kit, limits
from byhand.kit import Exact, Q, Shape, mistake, part, step
from byhand.maths import lloyd, optimum, shortlist
from byhand.maths.points import mean, median, rough_euclidean, squared_distance


class Given(kit.Givens):
    points: kit.Points
    # Rows that claim to be the optimal objective for each k from `first_k` up.
    sequences: kit.Matrix = ()
    first_k: kit.Count = 1
    labels: kit.Labels = ()


class Flaw(NamedTuple):
    """Why a row cannot be right, and the k at which that shows."""

    rule: str
    k: int


def _spoilt(rng: kit.Rng, true: Sequence[Q], rule: str) -> tuple[Q, ...]:
    """The values from k = 2 on, breaking `rule`. The others move too, or a vote would tell."""
    row, zero = list(true), true.index(Q(0))
    for i in range(1, zero - 1):
        room = int(min(row[i - 1] - row[i], row[i] - row[i + 1])) // 2
        row[i] += rng.integer(-room, room)
    i = rng.integer(2, max(2, zero - 2))
    match rule:
        case "rises":
            row[i] = true[i] + int(row[i - 1] - true[i]) + rng.integer(1, 3)
        case "stalls":
            row[i] = row[i - 1]
        case "above-first":
            row[1] += int(row[0] - row[1]) + rng.integer(1, 9)
        case "late-zero":
            row[zero] = row[zero - 1] / 2
        case "early-zero":
            row[zero - 1] = Q(0)
        case "last-merge":
            row[zero - 1] *= rng.choice((Q(1, 2), Q(2)))
    return tuple(row[1:])


class ObjectiveVsK(kit.Kind[Given]):
    headline = "at_one"
    shapes = {
        "easy": [Shape(5, 1)],
        "medium": [Shape(5, 2)],
        "hard": [Shape(6, 2, variant="repeated-point")],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        places = shape.points - bool(shape.variant)
        if not 4 <= places <= 7:
            raise kit.InputError(f"Rows of values for {shape.points} points are unfit. Use 5 to 7.")
        high = 16 if shape.dimensions == 1 else 7
        points = list(kit.scattered(rng, places, shape.dimensions, 0, high))
        points += [rng.choice(points)] if shape.variant else []
        points = sorted(points) if shape.dimensions == 1 else rng.shuffled(points)
        if not kit.tidy(mean(points), 2 if shape.variant else 5):
            # Rejected by `fit`, without the cost of a search.
            return Given(tuple(points))
        true = optimum.least_objectives(points, len(points))
        rules = rng.sample(("rises", "stalls", "above-first", "late-zero", "early-zero"), 3)
        if shape.dimensions > 1:
            rules[0] = "last-merge"
        rows = [true[1:], *(_spoilt(rng, true, rule) for rule in rules)]
        return Given(tuple(points), tuple(rng.shuffled(rows)), 2)

    def validate(self) -> None:
        rows, count = self.given.sequences, len(self.given.points)
        limits.at_most(len(rows), 12, "sequences")
        if rows and self.last_k > count:
            raise kit.InputError(
                f"The sequences run up to k = {self.last_k}, but k cannot pass the number of "
                f'points, {count}. Write each as a row, as in "[[9,4,0],[9,10,0]]".'
            )
        limits.at_most(self.last_k if rows else 0, limits.CLUSTERS, "clusters")

    def fit(self, shape: Shape) -> bool:
        rules = [flaw and flaw.rule for flaw in self.flaws]
        return len(set(rules)) == 4 and None in rules and "search" not in rules

    def identity(self) -> Hashable:
        return tuple(sorted(self.given.points))

    @property
    def last_k(self) -> int:
        return self.given.first_k + len(self.given.sequences[0]) - 1

    @step
    def whole(self) -> lloyd.Measure:
        return shortlist.about_means(self.given.points, [1] * len(self.given.points))

    @part("point", ask=False, symbol=r"\boldsymbol\mu")
    def centre(self) -> kit.Point:
        return self.whole.centres[0]

    def _about_centre(self, distance: lloyd.Distance) -> Exact:
        return sum(distance(point, self.centre) for point in self.given.points)

    @part("number", marks=2, symbol="F_1")
    def at_one(self) -> Exact:
        return self._about_centre(squared_distance)

    @part("number", symbol=lambda s: f"F_{{{len(s.given.points)}}}")
    def at_n(self) -> Q:
        return Q(0)

    @part("count", symbol="k", ask=lambda s: s.first_zero < len(s.given.points))
    def first_zero(self) -> int:
        return len(set(self.given.points))

    @step
    def merge(self) -> shortlist.Split | None:
        """The best split with one cluster too few to reach 0."""
        return shortlist.cheapest_merge(self.given.points) if self.given.sequences else None

    @step
    def true(self) -> tuple[Q, ...]:
        rows = self.given.sequences
        return optimum.least_objectives(self.given.points, self.last_k) if rows else ()

    def _flaw(self, row: Sequence[Q]) -> Flaw | None:
        """The plainest reason against `row`."""
        claimed, places = dict(enumerate(row, self.given.first_k)), len(set(self.given.points))
        wrong = {k: value for k, value in claimed.items() if value != self.true[k - 1]}
        falls = {k: claimed[k - 1] - claimed[k] for k in list(claimed)[1:]}
        found = {
            "negative": [k for k in wrong if wrong[k] < 0],
            "rises": [k for k in falls if falls[k] < 0],
            "late-zero": [k for k in wrong if k >= places],
            "early-zero": [k for k in wrong if not wrong[k]],
            "stalls": [k for k in falls if not falls[k] and claimed[k]],
            "first": [k for k in wrong if k == 1],
            "above-first": [k for k in wrong if wrong[k] > self.true[0]],
            "last-merge": [k for k in wrong if k == places - 1 and self.merge],
            "search": list(wrong),
        }
        return next((Flaw(rule, ks[0]) for rule, ks in found.items() if ks), None)

    @step
    def flaws(self) -> list[Flaw | None]:
        return [self._flaw(row) for row in self.given.sequences]

    @step
    def right_rows(self) -> list[int]:
        """With no right row, the option after the last: "none"."""
        return [i for i, flaw in enumerate(self.flaws, 1) if not flaw] or [len(self.flaws) + 1]

    def _rows(self) -> list[kit.Label]:
        return kit.lettered(len(self.flaws)) + kit.worded(*["none"] * all(self.flaws))

    @part("choice", marks=2, options=_rows, also=lambda s: s.right_rows)
    def possible(self) -> int | None:
        return self.right_rows[0] if self.flaws else None

    def _row_that(self, rule: str) -> int | None:
        return next((i for i, f in enumerate(self.flaws, 1) if f and f.rule == rule), None)

    @mistake("at_one")
    def mean_for_sum(self) -> Exact:
        return self.at_one / len(self.given.points)

    @mistake("at_one")
    def unsquared(self) -> Exact:
        return self._about_centre(rough_euclidean)

    @mistake("centre")
    def median_for_mean(self) -> kit.Point:
        return median(self.given.points)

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
