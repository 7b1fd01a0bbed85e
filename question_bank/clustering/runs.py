"""The chain that every run to convergence shares. Its prompts are in steps/run.md.j2."""

from collections.abc import Sequence
from typing import TypeVar

from byhand import kit
from byhand.kit import Exact, Point, Shape, mistake, part, step
from byhand.maths import lloyd
from byhand.maths.points import mean, median, rough_euclidean, squared_distance

from . import base


class RunGiven(kit.Givens):
    points: kit.Points
    centres: kit.Centres = ()
    assignment: kit.Assignment = ()
    ties: kit.Ties = "stay"
    labels: kit.Labels = ()
    setting: kit.SettingName = ""


G = TypeVar("G", bound=RunGiven)


class RunKind(base.Kind[G]):
    """Override `distance` and `middle` for a relative of k-means."""

    headline = "objective"

    def distance(self, a: Point, b: Point) -> Exact:
        return squared_distance(a, b)

    def middle(self, cluster: Sequence[Point]) -> Point:
        return mean(cluster)

    def validate(self) -> None:
        if bool(self.given.centres) == bool(self.given.assignment):
            raise kit.InputError(
                'A run needs one start: either centres, such as "1, 2", '
                'or an assignment, such as "1, 1, 2".'
            )

    def fit(self, shape: Shape) -> bool:
        run = self.run
        return (
            run.rounds == shape.rounds
            and not (run.has_tie or run.has_empty)
            and kit.tidy([stage.update.centres for stage in run.stages], 4)
            and sum(len(cluster) == 1 for cluster in run.final.update.members) <= shape.k - 2
        )

    @step
    def run(self) -> lloyd.Run:
        given = self.given
        start = given.points, given.centres, given.assignment
        return lloyd.run(*start, given.ties, self.distance, self.middle)

    @part("points", ask=False, items=base.centres)
    def first_centres(self) -> tuple[Point, ...]:
        return self.run.stages[0].update.centres

    @part("numbers", ask=False, open_ended=True, items=lambda s: kit.numbered(len(s.trace)))
    def trace(self) -> tuple[Exact, ...]:
        return self.run.trace

    @part("assignment", marks=2, options=base.clusters)
    def assignment(self) -> tuple[int, ...]:
        return self.run.final.update.assignment

    @part("points", items=base.centres)
    def centres(self) -> tuple[Point, ...]:
        return self.centres_by(self.middle)

    @part("number", marks=2, symbol="F")
    def objective(self) -> Exact:
        return self.measured(self.distance)

    @part("count")
    def rounds(self) -> int:
        return self.run.rounds

    def centres_by(self, middle: lloyd.Middle) -> tuple[Point, ...]:
        kept = self.run.final.update.centres
        return lloyd.update(self.given.points, self.assignment, kept, middle).centres

    def measured(self, distance: lloyd.Distance) -> Exact:
        return lloyd.measure(self.given.points, self.assignment, self.centres, distance).objective

    @mistake("run")
    def stopped_early(self) -> lloyd.Run | None:
        *earlier, last = self.run.stages
        return lloyd.Run(tuple(earlier), last.assign) if earlier and last.assign else None

    @mistake("objective")
    def before_update(self) -> Exact:
        return self.trace[-2] if len(self.trace) > 1 else None

    @mistake("rounds")
    def counted_last_pass(self) -> int:
        return self.rounds + 1


class MeansRun(RunKind[G]):
    """A run of k-means itself, with the slips that belong to means and squares."""

    @mistake("objective")
    def unsquared(self) -> Exact:
        return self.measured(rough_euclidean)

    @mistake("centres")
    def median_for_mean(self) -> tuple[Point, ...]:
        return self.centres_by(median)

    @mistake("objective")
    def mean_for_sum(self) -> Exact:
        return self.objective / len(self.given.points)
