"""A run that is built to meet a tie or an empty cluster."""

from byhand import kit
from byhand.kit import Point, Q, mistake
from byhand.maths import lloyd

from .. import tidy_means
from ..runs import MeansRun, RunGiven
from ..tidy_means import Shape
from .layouts import LAYOUTS, Spot, spots


class TiesAndEmpties(MeansRun[RunGiven]):
    draws_compared = 2
    shapes = {
        "easy": [
            Shape(points=5, dimensions=1, k=2, rounds=1, variant="first-tie"),
            Shape(points=5, dimensions=1, k=2, rounds=2, variant="first-tie"),
            Shape(points=6, dimensions=1, k=2, rounds=2, variant="first-tie"),
            Shape(points=5, dimensions=1, k=3, rounds=1, variant="first-empty"),
            Shape(points=5, dimensions=1, k=2, rounds=3, variant="first-tie"),
        ],
        # A course's rule for ties replaces the shape's, and decides a later tie's rounds.
        "medium": [
            Shape(points=6, dimensions=1, k=2, variant="later-tie"),
            Shape(points=6, dimensions=1, k=2, variant="later-tie", ties="lowest"),
            Shape(points=5, dimensions=2, k=2, rounds=2, variant="first-tie"),
            Shape(points=6, dimensions=1, k=2, rounds=3, variant="first-tie"),
            Shape(points=7, dimensions=1, k=2, rounds=3, variant="first-tie"),
        ],
        "hard": [
            Shape(points=6, dimensions=1, k=3, variant="later-empty"),
            Shape(points=7, dimensions=1, k=3, variant="later-empty"),
            Shape(points=5, dimensions=2, k=2, variant="later-tie", ties="lowest"),
            Shape(points=6, dimensions=2, k=3, rounds=1, variant="first-empty"),
            Shape(points=6, dimensions=2, k=2, rounds=3, variant="first-tie"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> RunGiven:
        lay_out, own = LAYOUTS[shape.variant]
        extra = shape.k - own
        if extra < 0 or shape.points < 4 + 2 * extra:
            raise kit.InputError(
                f"A {shape.variant} run does not fit {shape.points} points and k = {shape.k}. "
                f"Use k of {own} or more, with 4 points and 2 more for each further cluster."
            )
        left, right, *sizes = kit.cluster_sizes(rng, shape.points, 2 + extra)
        points, centres = lay_out(rng, shape, left, right)
        for number, size in enumerate(sizes, 1):
            group = spots(rng, size, shape, 30 + 15 * number, 36 + 15 * number)
            points, centres = points + group, [*centres, group[0]]
        # Mirroring and shifting keep the tied point and the empty cluster from being guessed.
        side = rng.choice((-1, 1))
        lows = [min(side * p[j] for p in points + centres) for j in range(shape.dimensions)]
        shift = [rng.integer(0, 30 if shape.dimensions == 1 else 3) - low for low in lows]

        def placed(layout: list[Spot]) -> list[Point]:
            return [tuple(Q(side * a + b) for a, b in zip(p, shift, strict=True)) for p in layout]

        in_order = shape.variant == "later-tie" or shape.rounds > 1
        start, data = placed(centres if in_order else rng.shuffled(centres)), placed(points)
        if shape.variant != "later-tie":
            # The tied point, and those that the middle centre is to lose, must stay put.
            run = lloyd.run(data, start, (), shape.ties)
            inner = (0, left) if shape.variant == "later-empty" else ()
            held = (*run.passes[0].ties, *inner)
            data = list(tidy_means.evened(data, tidy_means.met(run, shape), shape, held))
        return RunGiven(tidy_means.mixed(rng, [data]), tuple(start), (), shape.ties)

    def fit(self, shape: Shape) -> bool:
        if len(set(self.given.points)) < shape.points:
            return False
        run, later = self.run, shape.variant.startswith("later")
        if "tie" in shape.variant:
            tied = [len(step.ties) for step in run.passes]
            built = tied[later] == sum(tied) == 1 and not run.has_empty
            built = built and (not later or self._other_rule().final.update != run.final.update)
        else:
            empty = [stage.update.has_empty for stage in run.stages]
            built = empty[0] != later and empty[-1] and not run.has_tie
        # Without a count in the shape, the layout and the rule for ties decide it.
        usual = 2 if later and (shape.ties == "lowest" or "empty" in shape.variant) else 1
        return built and run.rounds == (shape.rounds or usual) and tidy_means.run_suits(shape, run)

    def _other_rule(self) -> lloyd.Run:
        given = self.given
        other: lloyd.TieRule = "lowest" if given.ties == "stay" else "stay"
        return lloyd.run(given.points, given.centres, given.assignment, other)

    @mistake("run")
    def other_tie_rule(self) -> lloyd.Run | None:
        other = self._other_rule()
        return other if other.final.update != self.run.final.update else None

    @mistake("assignment")
    def highest_numbered(self) -> list[int] | None:
        given = self.given
        if not (given.centres and self.run.passes[0].ties):
            return None
        backwards = lloyd.run(given.points, given.centres[::-1], (), given.ties)
        return [self.k + 1 - cluster for cluster in backwards.final.update.assignment]

    @mistake("centres")
    def empty_to_zero(self) -> list[Point] | None:
        if not self.run.final.update.has_empty:
            return None
        pairs = zip(self.centres, self.run.final.update.members, strict=True)
        return [centre if members else (Q(0),) * len(centre) for centre, members in pairs]

    # This kind's own slips are the likeliest, so they come before those of every run.
    slips = {
        "other_tie_rule": other_tie_rule,
        "highest_numbered": highest_numbered,
        "empty_to_zero": empty_to_zero,
        **MeansRun.slips,
    }
