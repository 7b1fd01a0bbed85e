"""The perceptron, visit by visit."""

from itertools import islice
from typing import Annotated

from byhand import kit
from byhand.kit import Point, Q, mistake, part, step
from byhand.maths.exact import ZERO
from byhand.maths.points import point

from .. import base, figures, layouts
from ..algorithms.perceptron import Perceptron, Run, Visit

_MOST_VISITS_SHOWN = 40
_MOST_ARROWS = 6
# For each variant: the passes that the run takes, and the numbers of updates to draw from.
_RUNS = {"one-pass": (1, (2, 3, 4)), "from-zero": (3, (2, 3, 4)), "long": (4, (4, 5, 6))}


class Given(kit.Givens):
    points: Annotated[
        tuple[Point, ...],
        kit.described(kit.Points, "the points, in the order of their visits", unordered=False),
    ]
    y: kit.TwoClasses
    weights: Annotated[
        Point, kit.described(kit.Numbers, "the first weights (0 by default), with any bias first")
    ] = ()
    rate: base.Rate = Q(1)
    passes: Annotated[int, kit.described(kit.Count, "stop after this many passes")] = 0
    bias: base.Bias = "no"
    zero_score: base.ZeroScore = "positive"
    names: kit.Labels = ()


class Shape(base.Shape, frozen=True):
    least = {"points": 3, "dimensions": 2}

    zero_score: str = ""


class PerceptronRun(kit.Kind[Given]):
    headline = "final_weights"
    draws_compared = 1
    shapes = {
        "easy": [Shape(points=5, dimensions=2, variant="one-pass")],
        "medium": [Shape(points=3, dimensions=2, variant="from-zero")],
        "hard": [
            Shape(points=4, dimensions=2, variant="long"),
            Shape(points=4, dimensions=3, variant="from-zero"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        size, rules = shape.dimensions, (shape.bias_input, shape.zero_score or "positive")
        intercept = rng.choice((-2, -1, 1, 2)) if shape.has_bias else 0
        normal = layouts.vector(rng, size, 4)
        data = layouts.separated(rng, shape.points, normal, 3 if size == 2 else 2, intercept)
        if shape.variant != "one-pass":
            return Given(*data, (), Q(1), 0, *rules)
        return Given(*data, point(*layouts.vector(rng, size + shape.has_bias, 3)), Q(1), 1, *rules)

    def validate(self) -> None:
        if self.given.weights:
            base.check_length(self.given.weights, len(self.given.points[0]), self.given.bias)

    def fit(self, shape: Shape) -> bool:
        passes, updates = _RUNS[shape.variant]
        if not self.first:
            return False
        # A long run is not worth following to its end.
        run = self.perceptron.run_on(self.first, self.given.passes or passes)
        return (
            (run.passes, run.ending) == (passes, "stopped" if self.given.passes else "converged")
            and len(run.updates) in updates
            and all(any(visit.updated or ()) for visit in run.updates)
            and self._takes_work
        )

    @property
    def _takes_work(self) -> bool:
        """Whether a student cannot get near the answers by writing one small point twice."""
        if self.given.weights:
            return max(map(abs, self.next_weights or ())) > 2
        other = self._with_the_other_rule
        first = next(visit for visit in other.visits(self.start) if visit.updated)
        return len(other.run_on(first, 2).updates) > 1

    @property
    def start(self) -> Point:
        return self.given.weights or (ZERO,) * len(self.perceptron.points[0])

    @step
    def perceptron(self) -> Perceptron:
        given = self.given
        points = base.features(given.points, given.bias)
        return Perceptron(points, given.y.signs, given.rate, given.zero_score == "mistake")

    @property
    def _with_the_other_rule(self) -> Perceptron:
        return self.perceptron._replace(zero_is_mistake=not self.perceptron.zero_is_mistake)

    @step
    def first(self) -> Visit | None:
        """The first visit that finds a mistake."""
        visits = islice(self.perceptron.visits(self.start), len(self.given.points))
        return next((visit for visit in visits if visit.updated), None)

    @part("point", symbol=r"\mathbf w")
    def next_weights(self) -> Point | None:
        return self.first.updated if self.first else None

    @step
    def run(self) -> Run:
        if not (self.first and self.next_weights):
            return Run((), 1, "converged")
        first = self.first._replace(updated=base.rationals(self.next_weights))
        return self.perceptron.run_on(first, self.given.passes)

    @property
    def ends(self) -> bool:
        return self.run.ending in ("converged", "stopped")

    @part("point", symbol=r"\mathbf w", ask=lambda s: not s.ends)
    def pass_weights(self) -> Point | None:
        if self.given.passes == 1 or not self.first:
            return None
        return [v.updated for v in self.run.updates if v.number < len(self.given.points)][-1]

    @part("choice", options=["yes", "no"], ask=lambda s: not s.ends)
    def converges(self) -> int | None:
        return None if self.given.passes else 1 if self.ends else 2

    @part("point", marks=2, symbol=r"\mathbf w")
    def final_weights(self) -> Point | None:
        if not self.ends:
            return None
        return self.run.updates[-1].updated if self.run.updates else self.start

    @part("count", may_be_large=True)
    def updates(self) -> int | None:
        return len(self.run.updates) if self.ends else None

    @property
    def shown_visits(self) -> list[Visit]:
        """Every visit of a short run, and otherwise those of as many whole passes as fit."""
        size = len(self.given.points)
        passes = min(self.run.passes, _MOST_VISITS_SHOWN // size)
        return list(islice(self.perceptron.visits(self.start), passes * size))

    @property
    def drawing(self) -> kit.Figure | None:
        weights, bias = self.final_weights or (), self.given.bias
        lines, shows = figures.boundary(weights, bias), "the final boundary"
        if bias == "no" and len(self.run.updates) <= _MOST_ARROWS and len(weights) == 2:
            for number, visit in enumerate(self.run.updates, 1):
                lines += kit.arrow(visit.updated or (), f"w_{number}")
            shows += ", and an arrow for the weights after each update"
        given = self.given
        return kit.class_plot(
            given.points, given.y, self.names, segments=lines, shows=shows if lines else ""
        )

    @mistake("perceptron")
    def other_rule_at_zero(self) -> Perceptron:
        return self._with_the_other_rule

    @mistake("run")
    def one_pass_only(self) -> Run | None:
        return self.perceptron.run_on(self.first, 1) if self.first and self.ends else None

    @mistake("next_weights")
    def wrong_way(self) -> Point | None:
        if not self.next_weights:
            return None
        return tuple(2 * old - new for old, new in zip(self.start, self.next_weights, strict=True))

    @mistake("run")
    def old_weights_kept(self) -> Run | None:
        """In a single pass, every point is scored with the weights that the pass began with."""
        if self.given.passes != 1:
            return None
        weights, updates = self.start, []
        for number in range(len(self.given.points)):
            if (visit := self.perceptron.visit(number, self.start)).updated:
                moves = zip(weights, self.start, visit.updated, strict=True)
                weights = tuple(now + new - old for now, old, new in moves)
                updates.append(visit._replace(updated=weights))
        return Run(tuple(updates), 1, "stopped")

    @mistake("updates")
    def counted_visits(self) -> int:
        return self.run.passes * len(self.given.points)
