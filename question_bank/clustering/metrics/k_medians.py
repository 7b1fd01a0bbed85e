"""Lloyd's loop with cityblock distances and medians."""

from collections.abc import Sequence

from byhand import kit
from byhand.kit import Exact, Point, mistake, step
from byhand.maths.points import cityblock, mean, median, rough_euclidean

from .. import base, mistakes, tidy_means
from ..algorithms import medians
from ..runs import RunGiven, RunKind
from ..tidy_means import Shape


class Given(RunGiven):
    metric: kit.Metric = "cityblock"


def _shape(points: int, dimensions: int, rounds: int, k: int = 2, variant: str = "") -> Shape:
    return Shape(points, dimensions, k, rounds, variant=variant, numbers="halves")


class KMedians(RunKind[Given]):
    shapes = {
        "easy": [
            *base.told(_shape(points=7, dimensions=1, rounds=1), "calls"),
            *base.told(_shape(points=6, dimensions=1, rounds=2), "commute"),
            _shape(points=7, dimensions=1, rounds=3),
        ],
        "medium": [
            *base.told(_shape(points=6, dimensions=2, rounds=1), "shoppers"),
            _shape(points=5, dimensions=2, rounds=2),
            *base.told(_shape(points=6, dimensions=2, rounds=2), "depots")[1:],
            _shape(points=7, dimensions=2, rounds=3),
        ],
        "hard": [
            _shape(points=7, dimensions=2, rounds=1, variant="from-assignment"),
            _shape(points=7, dimensions=2, rounds=2, k=3),
            _shape(points=7, dimensions=2, rounds=3),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        span = 5 * shape.points if shape.dimensions == 1 else 4 + 3 * shape.k
        small = sorted(kit.scattered(rng, shape.points, shape.dimensions, 0, span))
        ordered = kit.placed(small, shape.setting)
        start = rng.shuffled(i % shape.k + 1 for i in range(shape.points)) if shape.variant else ()
        # A start at one end takes more rounds.
        among = ordered[:: rng.choice((1, -1))][: shape.k + shape.points // shape.rounds**2]
        centres = () if start else sorted(rng.sample(among, shape.k))
        points = tidy_means.mixed(rng, [ordered])
        return Given(points, tuple(centres), tuple(start), shape.ties, setting=shape.setting)

    def validate(self) -> None:
        super().validate()
        if self.given.metric != "cityblock":
            raise kit.InputError(
                f"In metric: medians go with cityblock distances, not {self.given.metric}. "
                "Leave the metric out, or use k-medoids.",
                "metric",
            )

    def fit(self, shape: Shape) -> bool:
        return (
            super().fit(shape)
            and tidy_means.suits(shape, self.centres)
            and not set(self.centres) <= set(self.given.centres)
        )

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

    squared = mistakes.squared("objective", lambda s: s.measured(lambda a, b: cityblock(a, b) ** 2))

    @mistake("objective")
    def euclidean(self) -> Exact | None:
        return self.measured(rough_euclidean) if len(self.centres[0]) > 1 else None

    unsorted = mistakes.unsorted("centres", lambda s: s.centres_by(medians.unsorted_median))

    @mistake("centres")
    def lower_middle(self) -> tuple[Point, ...]:
        return self.centres_by(medians.lower_median)
