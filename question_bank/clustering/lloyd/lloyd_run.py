"""Lloyd's algorithm to convergence, from centres or from a starting assignment."""

from byhand import kit
from byhand.kit import Exact, Point
from byhand.maths import lloyd
from byhand.maths.points import cityblock, squared_distance

from .. import base, tidy_means
from ..runs import MeansRun, RunGiven, is_plain
from ..tidy_means import Shape


class Given(RunGiven):
    metric: kit.Metric = "euclidean"


class LloydRun(MeansRun[Given]):
    most_proposals = tidy_means.PROPOSALS
    shapes = {
        "easy": [
            *base.told(Shape(points=6, dimensions=1, k=2, rounds=1), "ages"),
            Shape(points=5, dimensions=1, k=2, rounds=2),
            *base.told(Shape(points=6, dimensions=1, k=2, rounds=2), "glucose"),
            *base.told(Shape(points=5, dimensions=1, k=2, rounds=3), "parcels"),
        ],
        "medium": [
            Shape(points=7, dimensions=2, k=3, rounds=1),
            *base.told(Shape(points=5, dimensions=2, k=2, rounds=2), "height-weight"),
            Shape(points=6, dimensions=2, k=2, rounds=2, setting="depots"),
            *base.told(Shape(points=7, dimensions=1, k=2, rounds=3), "commute", "rainfall"),
        ],
        "hard": [
            Shape(points=7, dimensions=2, k=2, rounds=1, variant="from-assignment"),
            Shape(points=6, dimensions=2, k=2, rounds=2, variant="from-assignment"),
            Shape(points=6, dimensions=2, k=3, rounds=2, numbers="halves"),
            *base.told(Shape(points=7, dimensions=1, k=3, rounds=3), "calls"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if shape.dimensions == 1 and not shape.variant:
            points, start = tidy_means.run_on_a_line(rng, shape)
            points = tidy_means.mixed(rng, [points])
            return Given(points, tuple(start), (), shape.ties, setting=shape.setting)
        for _ in range(tidy_means.TRIES):
            groups = (
                tidy_means.blobs(rng, shape)
                if shape.rounds < 3
                else [list(tidy_means.strung(rng, shape))]
            )
            points = tidy_means.mixed(rng, groups)
            places, assignment = _start(rng, shape, points, groups)
            run = lloyd.run(points, [points[i] for i in places], assignment)
            if is_plain(run, shape):
                break
        points = tidy_means.evened(points, tidy_means.met(run, shape), shape)
        centres = tuple(sorted(points[i] for i in places))
        return Given(points, centres, assignment, shape.ties, setting=shape.setting)

    @property
    def by_cityblock(self) -> bool:
        return self.given.metric == "cityblock"

    def distance(self, a: Point, b: Point) -> Exact:
        return cityblock(a, b) if self.given.metric == "cityblock" else squared_distance(a, b)


def _start(
    rng: kit.Rng, shape: Shape, points: tuple[Point, ...], groups: list[list[Point]]
) -> tuple[list[int], tuple[int, ...]]:
    """The positions of the points that are the starting centres, or else an assignment."""
    if shape.variant:
        return [], tuple(rng.shuffled(i % shape.k + 1 for i in range(shape.points)))
    if shape.rounds == 1:
        centres = [rng.choice(group) for group in groups]
    else:
        # Two centres in one group make a start that is poor enough to need more rounds.
        crowded = rng.sample(rng.choice(groups), 2)
        if shape.rounds > 2:
            crowded = sorted(points, reverse=rng.chance(0.5))[: shape.k]
        centres = list(dict.fromkeys(crowded + rng.shuffled(points)))[: shape.k]
    return [points.index(centre) for centre in centres], ()
