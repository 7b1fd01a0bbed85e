"""Lloyd's algorithm to convergence, from centres or from a starting assignment."""

from byhand import kit
from byhand.kit import Shape

from ..runs import MeansRun, RunGiven
from . import neat


class LloydRun(MeansRun[RunGiven]):
    shapes = {
        "easy": [
            Shape(points=5, dimensions=1, k=2, rounds=2),
            Shape(points=6, dimensions=1, k=2, rounds=2),
            Shape(points=6, dimensions=1, k=2, rounds=2, setting="glucose"),
        ],
        "medium": [
            Shape(points=5, dimensions=2, k=2, rounds=2),
            Shape(points=6, dimensions=2, k=2, rounds=2, setting="depots"),
            Shape(points=5, dimensions=2, k=2, rounds=2, setting="height-weight"),
            Shape(points=7, dimensions=1, k=2, rounds=3, setting="commute"),
        ],
        "hard": [
            Shape(points=6, dimensions=2, k=2, rounds=2, variant="from-assignment"),
            Shape(points=6, dimensions=2, k=3, rounds=2),
            Shape(points=7, dimensions=1, k=3, rounds=3),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> RunGiven:
        slow = shape.dimensions == 1 and shape.rounds > 2
        groups = neat.wide_groups(rng, shape) if slow else neat.blobs(rng, shape)
        points = neat.mixed(rng, groups)
        if shape.variant:
            start = tuple(rng.shuffled(i % shape.k + 1 for i in range(shape.points)))
            return RunGiven(points, (), start, shape.ties, setting=shape.setting)
        # Two centres in one group make a start that is poor enough to need more rounds.
        crowded = rng.sample(rng.choice(groups), 2) if shape.rounds > 1 else []
        centres = list(dict.fromkeys(crowded + rng.shuffled(points)))[: shape.k]
        return RunGiven(points, tuple(sorted(centres)), (), shape.ties, setting=shape.setting)

    def fit(self, shape: Shape) -> bool:
        if len(set(self.given.points)) < shape.points or not super().fit(shape):
            return False
        if shape.rounds <= 2:
            return all(neat.will_do(stage.update.centres, shape) for stage in self.run.stages)
        # A long run seldom has easy centres all the way.
        seen = shape.dimensions > 1 or neat.plain_to_see(self.given.points, self.assignment)
        return seen and neat.will_do(self.centres, shape)
