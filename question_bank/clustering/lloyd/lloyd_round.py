"""One assign and one update, and the objective before and after."""

from itertools import combinations

from byhand import kit
from byhand.kit import Exact, Point, Shape, mistake, part, step
from byhand.maths import lloyd
from byhand.maths.exact import total
from byhand.maths.points import median, rough_euclidean, squared_distance

from .. import base
from . import neat


class Given(kit.Givens):
    points: kit.Points
    centres: kit.Centres
    labels: kit.Labels = ()
    setting: kit.SettingName = ""


def _believable(chain: "LloydRound") -> tuple[int, int]:
    """Bounds for the options. Some slips give a value that a glance would rule out."""
    return int(chain.objective) // 4, int(chain.to_every_centre) + 9


class LloydRound(base.Kind[Given]):
    headline = "objective"
    shapes = {
        "easy": [
            Shape(points=5, dimensions=1, k=2),
            Shape(points=6, dimensions=1, k=2),
            Shape(points=6, dimensions=1, k=2, setting="commute"),
        ],
        "medium": [
            Shape(points=5, dimensions=2, k=2),
            Shape(points=6, dimensions=2, k=2),
            Shape(points=5, dimensions=2, k=2, setting="height-weight"),
        ],
        "hard": [
            Shape(points=7, dimensions=2, k=3),
            Shape(points=7, dimensions=2, k=3, setting="depots"),
            Shape(points=6, dimensions=3, k=2),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        low = -4 if shape.k + shape.dimensions > 4 and not shape.setting else 0
        points = neat.mixed(rng, neat.blobs(rng, shape, low))
        return Given(points, kit.among(rng, points, shape.k), setting=shape.setting)

    def fit(self, shape: Shape) -> bool:
        start, least = self.given.centres, min(2, shape.points // shape.k)
        return (
            all(squared_distance(a, b) >= 4 for a, b in combinations(start, 2))
            and not self.assign.ties
            and all(len(cluster) >= least for cluster in self.update.members)
            and not set(self.centres) & set(start)
            and neat.will_do(self.centres, shape)
        )

    @step
    def assign(self) -> lloyd.Assign:
        return lloyd.assign(self.given.points, self.given.centres)

    @part("points", ask=False, items=lambda s: s.names)
    def squared_distances(self) -> tuple[Point, ...]:
        return self.assign.distances

    @part("assignment", options=base.clusters)
    def assignment(self) -> tuple[int, ...]:
        return lloyd.choose(self.squared_distances).assignment

    @part("number", symbol="F")
    def objective_before(self) -> Exact:
        return lloyd.measure(self.given.points, self.assignment, self.given.centres).objective

    @step
    def update(self) -> lloyd.Update:
        return lloyd.update(self.given.points, self.assignment, self.given.centres)

    @part("points", items=base.centres)
    def centres(self) -> tuple[Point, ...]:
        return self.update.centres

    @step
    def after(self) -> lloyd.Measure:
        return lloyd.measure(self.given.points, self.assignment, self.centres)

    @property
    def to_every_centre(self) -> Exact:
        return total(squared_distance(p, c) for p in self.given.points for c in self.centres)

    @part("number", marks=2, symbol="F", between=_believable)
    def objective(self) -> Exact:
        return self.after.objective

    @mistake("objective")
    def before_update(self) -> Exact:
        return self.objective_before

    @mistake("after")
    def unsquared(self) -> lloyd.Measure:
        return lloyd.measure(self.given.points, self.assignment, self.centres, rough_euclidean)

    @mistake("centres")
    def sum_for_mean(self) -> tuple[Point, ...]:
        return self.update.sums

    @mistake("objective")
    def every_centre(self) -> Exact:
        return self.to_every_centre

    @mistake("update")
    def median_for_mean(self) -> lloyd.Update:
        return lloyd.update(self.given.points, self.assignment, self.given.centres, median)

    @mistake("objective")
    def mean_for_sum(self) -> Exact:
        return self.objective / len(self.given.points)

    @mistake("objective_before")
    def after_update(self) -> Exact:
        return self.objective
