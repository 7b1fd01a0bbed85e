"""Lloyd's algorithm to convergence, from centres or from a starting assignment."""

from byhand import kit
from byhand.kit import Shape

from ..runs import MeansRun, RunGiven


class LloydRun(MeansRun[RunGiven]):
    shapes = {
        "easy": [Shape(5, 1, 2, 2), Shape(6, 1, 2, 2), Shape(6, 1, 2, 2, setting="glucose")],
        "medium": [
            Shape(5, 2, 2, 2),
            Shape(6, 2, 2, 2, setting="depots"),
            Shape(5, 2, 2, 2, setting="height-weight"),
        ],
        "hard": [
            Shape(6, 2, 2, 2, variant="from-assignment"),
            Shape(6, 2, 3, 2),
            Shape(7, 1, 3, 3),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> RunGiven:
        small = kit.clustered(rng, shape.points, shape.dimensions, shape.k)
        points = kit.placed(small, shape.setting)
        if shape.variant:
            start = tuple(rng.shuffled(i % shape.k + 1 for i in range(shape.points)))
            return RunGiven(points, (), start, shape.ties, setting=shape.setting)
        # Data points make the usual start, and often a poor one.
        centres = tuple(sorted(rng.sample(points, shape.k)))
        return RunGiven(points, centres, (), shape.ties, setting=shape.setting)
