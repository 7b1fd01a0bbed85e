"""Lloyd's loop with cityblock distances and medians."""

from collections.abc import Sequence

from byhand import kit
from byhand.kit import Exact, Point, Shape, mistake, step
from byhand.maths import medians
from byhand.maths.points import cityblock, mean, median, rough_euclidean

from ..runs import RunGiven, RunKind


class Given(RunGiven):
    metric: kit.Metric = "cityblock"


class KMedians(RunKind[Given]):
    shapes = {
        "easy": [
            Shape(points=6, dimensions=1, k=2, rounds=2),
            Shape(points=7, dimensions=1, k=2, rounds=1),
            Shape(points=6, dimensions=1, k=2, rounds=2, setting="commute"),
        ],
        "medium": [
            Shape(points=5, dimensions=2, k=2, rounds=2),
            Shape(points=6, dimensions=2, k=2, rounds=1),
            Shape(points=6, dimensions=2, k=2, rounds=2, setting="depots"),
        ],
        "hard": [
            Shape(points=7, dimensions=2, k=3, rounds=2),
            Shape(points=7, dimensions=2, k=2, rounds=1, variant="from-assignment"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        span = 5 * shape.points if shape.dimensions == 1 else 4 + 3 * shape.k
        small = sorted(kit.scattered(rng, shape.points, shape.dimensions, 0, span))
        points = kit.placed(small, shape.setting)
        start = rng.shuffled(i % shape.k + 1 for i in range(shape.points)) if shape.variant else ()
        centres = () if start else sorted(rng.sample(points, shape.k))
        return Given(points, tuple(centres), tuple(start), shape.ties, setting=shape.setting)

    def validate(self) -> None:
        super().validate()
        if self.given.metric != "cityblock":
            raise kit.InputError(
                f"In metric: medians go with cityblock distances, not {self.given.metric}. "
                "Leave the metric out, or use k-medoids."
            )

    def fit(self, shape: Shape) -> bool:
        return super().fit(shape) and not set(self.centres) <= set(self.given.centres)

    def distance(self, a: Point, b: Point) -> Exact:
        return cityblock(a, b)

    def middle(self, cluster: Sequence[Point]) -> Point:
        return median(cluster)

    @step
    def middles(self) -> dict[tuple[Point, ...], tuple[medians.Middle, ...]]:
        clusters = (cluster for stage in self.run.stages for cluster in stage.update.clusters)
        return {cluster: medians.middles(cluster) for cluster in clusters if cluster}

    @mistake("centres")
    def mean_for_median(self) -> tuple[Point, ...]:
        return self.centres_by(mean)

    @mistake("objective")
    def squared(self) -> Exact:
        return self.measured(lambda a, b: cityblock(a, b) ** 2)

    @mistake("objective")
    def euclidean(self) -> Exact | None:
        return self.measured(rough_euclidean) if len(self.centres[0]) > 1 else None

    @mistake("centres")
    def unsorted(self) -> tuple[Point, ...]:
        return self.centres_by(medians.unsorted_median)

    @mistake("centres")
    def lower_middle(self) -> tuple[Point, ...]:
        return self.centres_by(medians.lower_median)
