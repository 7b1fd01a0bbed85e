"""Lloyd's loop with each centre at the most central member of its cluster."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from byhand import kit
from byhand.kit import Exact, Point, mistake, step
from byhand.maths.exact import sign
from byhand.maths.points import cityblock, mean, median, rough_euclidean

from .. import base, mistakes, tidy_means
from ..algorithms import medians
from ..algorithms.metrics import DISTANCES
from ..runs import RunKind
from ..tidy_means import Shape
from .swap import Given, Swap


class KMedoids(RunKind[Given]):
    shapes = {
        "easy": [
            *base.told(Shape(points=8, dimensions=1, k=2, rounds=1), "glucose"),
            *base.told(Shape(points=6, dimensions=1, k=2, rounds=2), "ages"),
            Shape(points=8, dimensions=1, k=2, rounds=3),
        ],
        "medium": [
            *base.told(Shape(points=7, dimensions=2, k=2, rounds=1), "wells"),
            *base.told(Shape(points=6, dimensions=2, k=2, rounds=2), "depots"),
            Shape(points=8, dimensions=2, k=2, rounds=3),
        ],
        "hard": [
            Shape(points=6, dimensions=2, k=2, rounds=1, variant="euclidean"),
            Shape(points=6, dimensions=3, k=2, rounds=2),
            Shape(points=8, dimensions=3, k=2, rounds=3),
        ],
    }

    def __new__(cls, given: Given, **fixed: Any) -> Any:
        """A swap shares these givens, but none of a run's chain."""
        return Swap(given, **fixed) if given.swap else super().__new__(cls)

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        # Sizes are odd where they can be: on a line, the middle two members always tie.
        sizes = [3 if shape.points >= 3 * shape.k else 1] * shape.k
        while spare := shape.points - sum(sizes):
            sizes[rng.integer(0, shape.k - 1)] += min(2, spare)
        if shape.rounds > 2:
            # Strung out, and from one end, the medoids take longer to arrive.
            strung = kit.scattered(
                rng, shape.points, shape.dimensions, 0, 40 if shape.dimensions == 1 else 4
            )
            stretch = 0 if shape.dimensions == 1 else 2
            small = [(p[0] + stretch * i, *p[1:]) for i, p in enumerate(sorted(strung))]
            among = small[:: rng.choice((1, -1))][: shape.k + (shape.dimensions == 1)]
        else:
            groups = kit.blobs(rng, sizes, shape.dimensions)
            small = [p for group in groups for p in group]
            # A start within one group is poor enough to need a second round.
            among = groups[0] if shape.rounds > 1 and len(groups[0]) >= shape.k else small
        start = kit.placed(sorted(rng.sample(among, shape.k)), shape.setting)
        points = tidy_means.mixed(rng, [kit.placed(small, shape.setting)])
        metric = shape.variant or "cityblock"
        return Given(points, start, (), shape.ties, setting=shape.setting, metric=metric)

    def validate(self) -> None:
        super().validate()
        self.given.check_size()

    def fit(self, shape: Shape) -> bool:
        # A quiz may ask for sizes that force a tie; the question then states the rule.
        even = shape.dimensions == 1 and (shape.points - shape.k) % 2
        forced = even or shape.points < 3 * shape.k or shape.rounds > 2
        moved = super().fit(shape) and self.centres != self.given.centres
        return moved and bool(forced or not self.tied)

    def distance(self, a: Point, b: Point) -> Exact:
        return DISTANCES[self.given.metric](a, b)

    def middle(self, cluster: Sequence[Point]) -> Point:
        return medians.medoid(cluster, self.distance)

    @step
    def tried(self) -> dict[tuple[Point, ...], medians.Candidates]:
        clusters = (cluster for stage in self.run.stages for cluster in stage.update.clusters)
        return {each: medians.candidates(each, self.distance) for each in clusters if each}

    @step
    def tied(self) -> bool:
        return any(len(found.best) > 1 for found in self.tried.values())

    @step
    def rose(self) -> bool:
        """Whether the cost ever rose, as it can if a starting centre is not in its own cluster."""
        return any(sign(later - earlier) > 0 for earlier, later in pairwise(self.trace))

    squared = mistakes.squared(
        "objective", lambda s: s.measured(lambda a, b: s.distance(a, b) ** 2)
    )

    @mistake("centres")
    def median_for_medoid(self) -> tuple[Point, ...] | None:
        return self.centres_by(median) if self.given.metric == "cityblock" else None

    @mistake("centres")
    def mean_for_medoid(self) -> tuple[Point, ...]:
        return self.centres_by(mean)

    def _by_the_other_metric(self) -> Exact | None:
        other = rough_euclidean if self.given.metric == "cityblock" else cityblock
        return self.measured(other) if len(self.centres[0]) > 1 else None

    other_metric = mistakes.other_metric("objective", _by_the_other_metric)
