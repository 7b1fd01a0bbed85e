"""The true optimum of a tiny set, by an argument that a person can follow."""

from byhand import kit
from byhand.kit import Exact, Point, mistake, part, step
from byhand.maths import lloyd
from byhand.maths.points import median, renumbered

from .. import base, mistakes, tidy_means
from ..algorithms import optimum, shortlist
from ..tidy_means import Shape


class Given(kit.Givens):
    points: kit.Points
    k: kit.Count = 2
    labels: kit.Labels = ()
    setting: kit.SettingName = ""


def _finest(shape: Shape) -> int:
    """The largest denominator of a best centre. A large shape seldom has only halves."""
    return 5 if shape.points > 7 or shape.dimensions > 2 else 3 if shape.dimensions > 1 else 2


class BestSplit(base.Kind[Given]):
    headline = "objective"
    shapes = {
        "easy": [
            *base.told(Shape(points=4, dimensions=1, k=2, numbers="halves"), "commute"),
            *base.told(Shape(points=5, dimensions=1, k=2, numbers="halves"), "parcels", "calls"),
        ],
        "medium": base.told(
            Shape(points=6, dimensions=1, k=3, numbers="thirds"), "glucose", "ages"
        ),
        "hard": [
            Shape(points=5, dimensions=2, k=2, numbers="thirds"),
            *base.told(Shape(points=6, dimensions=2, k=3, numbers="thirds"), "depots", "wells"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if not 1 < shape.k < shape.points:
            raise kit.InputError(
                f"With k = {shape.k} and {shape.points} points, there is no split to choose. "
                "Use a k from 2 up, and more points than that."
            )
        if shape.dimensions == 1:
            # With no plain blobs, the widest gap is not always the place to cut.
            points = sorted(kit.scattered(rng, shape.points, 1, 1, 8 * shape.k + 7))
        else:
            points = list(kit.clustered(rng, shape.points, shape.dimensions, shape.k, 1))
        if shape.numbers == "halves":
            ranks = range(shape.points)
            ends = [tuple(ends) for n in ranks[3:] for ends in (ranks[:n], ranks[-n:])]
            points = list(tidy_means.evened(points, ends, shape))
        even = kit.placed(points, shape.setting)
        return Given(tidy_means.mixed(rng, [even]), shape.k, setting=shape.setting)

    def fit(self, shape: Shape) -> bool:
        if not (
            tidy_means.are_distinct(self.given.points) and kit.tidy(self.centres, _finest(shape))
        ):
            return False
        # With nothing to rule out, the list is short already, and as long in every version.
        most = max(3, 2 * shape.k - 3) if self.rivals.apart else 7
        if len(self.optima) > 1 or not 2 <= len(self.rivals.splits) <= most:
            return False
        # `numbers` is about the hardest of the means that are compared.
        common = tidy_means.denominator(cluster.centre for cluster in self.rivals.clusters)
        return common == 2 if shape.numbers == "halves" else not common % shape.denominator

    @step
    def optima(self) -> list[tuple[int, ...]]:
        return optimum.best_splits(self.given.points, self.k)

    @step
    def best(self) -> shortlist.Split:
        return shortlist.costed(self.given.points, self.optima[0])

    @step
    def order(self) -> list[int]:
        return shortlist.ascending(self.given.points)

    @step
    def rivals(self) -> shortlist.Shortlist:
        return shortlist.shortlist(self.given.points, self.k, self.best.objective)

    @step
    def threshold(self) -> Exact:
        return 2 * self.best.objective

    @part("groups", marks=2, also=lambda s: s.optima, options=base.clusters)
    def assignment(self) -> tuple[int, ...]:
        return self.best.assignment

    @step
    def update(self) -> lloyd.Update:
        return lloyd.update(self.given.points, renumbered(self.assignment))

    @part("points", ask=False, items=base.centres)
    def centres(self) -> tuple[Point, ...]:
        return self.update.centres

    @step
    def measured(self) -> lloyd.Measure:
        return lloyd.measure(self.given.points, self.update.assignment, self.centres)

    @part("number", marks=2, symbol="<< our.objective >>")
    def objective(self) -> Exact:
        return self.measured.objective

    @mistake("assignment")
    def widest_gap(self) -> tuple[int, ...] | None:
        if len(self.given.points[0]) > 1:
            return None
        cut = shortlist.cut_at_widest_gaps(self.given.points, self.k)
        return None if cut in self.optima else cut

    @mistake("assignment")
    def runner_up(self) -> tuple[int, ...] | None:
        worse = [
            s for s in self.rivals.splits if self.objective < s.objective <= 3 * self.objective
        ]
        if not worse:
            return None
        second = min(worse, key=lambda split: split.objective).assignment
        return None if second == BestSplit.widest_gap.work(self) else second

    unsquared = mistakes.unsquared("measured")

    mean_for_sum = mistakes.mean_for_sum("objective")

    def _medians(self) -> tuple[Point, ...] | None:
        medians = tuple(map(median, self.update.clusters))
        return None if medians == self.centres else medians

    median_for_mean = mistakes.median_for_mean("centres", _medians)
