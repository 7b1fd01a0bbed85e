"""Lloyd's loop with each centre at the most central member of its cluster."""

from collections.abc import Sequence
from itertools import pairwise

from byhand import kit, limits
from byhand.kit import Exact, Point, Shape, mistake, step
from byhand.maths import medians
from byhand.maths.exact import sign
from byhand.maths.metrics import DISTANCES
from byhand.maths.points import cityblock, mean, median, rough_euclidean

from ..paired import most_points
from ..runs import RunGiven, RunKind


class Given(RunGiven):
    metric: kit.Metric = "cityblock"


class KMedoids(RunKind[Given]):
    shapes = {
        "easy": [
            Shape(points=6, dimensions=1, k=2, rounds=2),
            Shape(points=8, dimensions=1, k=2, rounds=1),
            Shape(points=8, dimensions=1, k=2, rounds=1, setting="glucose"),
        ],
        "medium": [
            Shape(points=6, dimensions=2, k=2, rounds=2),
            Shape(points=7, dimensions=2, k=2, rounds=1),
            Shape(points=6, dimensions=2, k=2, rounds=2, setting="depots"),
        ],
        "hard": [
            Shape(points=6, dimensions=2, k=2, rounds=1, variant="euclidean"),
            Shape(points=6, dimensions=3, k=2, rounds=2),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        # Sizes are odd where they can be: on a line, the middle two members always tie.
        sizes = [3 if shape.points >= 3 * shape.k else 1] * shape.k
        while spare := shape.points - sum(sizes):
            sizes[rng.integer(0, shape.k - 1)] += min(2, spare)
        groups = kit.blobs(rng, sizes, shape.dimensions)
        small = [p for group in groups for p in group]
        # A start within one group is poor enough to need a second round.
        poor = shape.rounds > 1 and len(groups[0]) >= shape.k
        start = kit.placed(sorted(rng.sample(groups[0] if poor else small, shape.k)), shape.setting)
        points = kit.placed(sorted(small), shape.setting)
        metric = shape.variant or "cityblock"
        return Given(points, start, (), shape.ties, setting=shape.setting, metric=metric)

    def validate(self) -> None:
        super().validate()
        points = self.given.points
        roots = self.given.metric == "euclidean" and len(points[0]) > 1
        limits.at_most(len(points), most_points(roots), "points")

    def fit(self, shape: Shape) -> bool:
        # A quiz may ask for sizes that force a tie; the question then states the rule.
        even = shape.dimensions == 1 and (shape.points - shape.k) % 2
        if self.tied and not (even or shape.points < 3 * shape.k):
            return False
        return super().fit(shape) and self.centres != self.given.centres

    def distance(self, a: Point, b: Point) -> Exact:
        return DISTANCES[self.given.metric](a, b)

    def middle(self, cluster: Sequence[Point]) -> Point:
        return medians.medoid(cluster, self.distance)

    @step
    def candidates(self) -> dict[tuple[Point, ...], medians.Candidates]:
        clusters = (cluster for stage in self.run.stages for cluster in stage.update.clusters)
        return {each: medians.candidates(each, self.distance) for each in clusters if each}

    @step
    def tied(self) -> bool:
        return any(len(found.best) > 1 for found in self.candidates.values())

    @step
    def rose(self) -> bool:
        """Only a starting centre that is not a member of its cluster can cause this."""
        return any(sign(later - earlier) > 0 for earlier, later in pairwise(self.trace))

    @mistake("objective")
    def squared(self) -> Exact:
        return self.measured(lambda a, b: self.distance(a, b) ** 2)

    @mistake("centres")
    def median_for_medoid(self) -> tuple[Point, ...] | None:
        return self.centres_by(median) if self.given.metric == "cityblock" else None

    @mistake("centres")
    def mean_for_medoid(self) -> tuple[Point, ...]:
        return self.centres_by(mean)

    @mistake("objective")
    def other_metric(self) -> Exact | None:
        other = rough_euclidean if self.given.metric == "cityblock" else cityblock
        return self.measured(other) if len(self.centres[0]) > 1 else None
