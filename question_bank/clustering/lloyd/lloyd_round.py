"""One assign and one update, and the objective before and after."""

from itertools import combinations

from byhand import kit
from byhand.kit import Exact, Point, mistake, part, step
from byhand.maths import lloyd
from byhand.maths.exact import total
from byhand.maths.points import cityblock, members, squared_distance

from .. import base, mistakes, tidy_means
from ..tidy_means import Shape


class Given(kit.Givens):
    points: kit.Points
    centres: kit.Centres
    labels: kit.Labels = ()
    setting: kit.SettingName = ""
    metric: kit.Metric = "euclidean"


def _are_apart(centres: tuple[Point, ...]) -> bool:
    return all(squared_distance(a, b) >= 4 for a, b in combinations(centres, 2))


def _are_shared(clusters: tuple[tidy_means.Members, ...], shape: Shape) -> bool:
    return min(map(len, clusters)) >= min(2, shape.points // shape.k)


def _believable(chain: "LloydRound") -> tuple[int, int]:
    """Bounds for the options. Some slips give a value that a glance would rule out."""
    return int(chain.objective) // 4, int(min(chain.to_every_centre, 6 * chain.objective)) + 9


class LloydRound(base.Kind[Given]):
    most_proposals = tidy_means.PROPOSALS
    headline = "objective"
    shapes = {
        "easy": [
            Shape(points=5, dimensions=1, k=2),
            *base.told(Shape(points=6, dimensions=1, k=2), "commute", "parcels"),
        ],
        "medium": [
            *base.told(Shape(points=5, dimensions=2, k=2, numbers="halves"), "shoppers"),
            *base.told(Shape(points=6, dimensions=2, k=2), "screen-time"),
            Shape(points=5, dimensions=2, k=2, setting="height-weight"),
        ],
        "hard": [
            *base.told(Shape(points=7, dimensions=2, k=3, numbers="halves"), "depots", "wells"),
            Shape(points=7, dimensions=2, k=3, numbers="thirds"),
            Shape(points=6, dimensions=3, k=2),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        low = -4 if shape.k + shape.dimensions > 4 and not shape.setting else 1
        groups = tidy_means.blobs(rng, shape, low)
        points = tidy_means.mixed(rng, groups)
        for attempt in range(tidy_means.TRIES):
            start = kit.among(rng, points, shape.k)
            if attempt > 5 and all(groups):
                # With many clusters, a start from anywhere seldom gives each its share.
                start = tuple(sorted(kit.among(rng, group, 1)[0] for group in groups))
            clusters = members(lloyd.assign(points, start).assignment, shape.k)
            if _are_shared(clusters, shape) and _are_apart(start):
                break
        return Given(tidy_means.evened(points, clusters, shape), start, setting=shape.setting)

    def fit(self, shape: Shape) -> bool:
        start = self.given.centres
        return (
            tidy_means.suits(shape, self.centres)
            and _are_apart(start)
            and not self.assign.ties
            and _are_shared(self.update.members, shape)
            and not set(self.centres) & set(start)
            and tidy_means.are_distinct(self.given.points)
        )

    @property
    def by_cityblock(self) -> bool:
        return self.given.metric == "cityblock"

    @property
    def distance(self) -> lloyd.Distance:
        return cityblock if self.by_cityblock else squared_distance

    @step
    def assign(self) -> lloyd.Assign:
        return lloyd.assign(self.given.points, self.given.centres, distance=self.distance)

    @part("points", ask=False, items=lambda s: s.names)
    def squared_distances(self) -> tuple[Point, ...]:
        return self.assign.distances

    @part("assignment", options=base.clusters)
    def assignment(self) -> tuple[int, ...]:
        return lloyd.choose(self.squared_distances).assignment

    @part("number", symbol="<< our.objective >>")
    def objective_before(self) -> Exact:
        given = self.given
        return lloyd.measure(given.points, self.assignment, given.centres, self.distance).objective

    @step
    def update(self) -> lloyd.Update:
        return lloyd.update(self.given.points, self.assignment, self.given.centres)

    @part("points", items=base.centres)
    def centres(self) -> tuple[Point, ...]:
        return self.update.centres

    @step
    def after(self) -> lloyd.Measure:
        return lloyd.measure(self.given.points, self.assignment, self.centres, self.distance)

    @property
    def to_every_centre(self) -> Exact:
        return total(self.distance(p, c) for p in self.given.points for c in self.centres)

    @part("number", marks=2, symbol="<< our.objective >>", between=_believable)
    def objective(self) -> Exact:
        return self.after.objective

    before_update = mistakes.before_update("objective", lambda s: s.objective_before)

    unsquared = mistakes.unsquared(
        "after", lambda s: None if s.by_cityblock else mistakes.roots(s.after)
    )

    sum_for_mean = mistakes.sum_for_mean("centres", lambda s: s.update.sums)

    @mistake("objective")
    def every_centre(self) -> Exact:
        return self.to_every_centre

    median_for_mean = mistakes.median_for_mean("update")

    mean_for_sum = mistakes.mean_for_sum("objective")

    @mistake("objective_before")
    def after_update(self) -> Exact:
        return self.objective
