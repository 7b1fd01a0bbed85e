"""The chain that every run to convergence shares. Its prompts are in steps/run.md.j2."""

from collections.abc import Sequence
from typing import TypeVar

from byhand import kit
from byhand.kit import Exact, Point, mistake, part, step
from byhand.maths import lloyd
from byhand.maths.points import mean, median, rough_euclidean, squared_distance

from . import base, mistakes, tidy_means


class RunGiven(kit.Givens):
    points: kit.Points
    centres: kit.Centres = ()
    assignment: kit.Assignment = ()
    ties: kit.Ties = "stay"
    labels: kit.Labels = ()
    setting: kit.SettingName = ""


G = TypeVar("G", bound=RunGiven)


def is_plain(run: lloyd.Run, shape: kit.Shape) -> bool:
    """Whether a run takes the shape's rounds, with no tie and few points left alone."""
    return (
        run.rounds == shape.rounds
        and not (run.has_tie or run.has_empty)
        and sum(len(cluster) == 1 for cluster in run.final.update.members) <= max(0, shape.k - 2)
    )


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
                'or an assignment, such as "1, 1, 2".',
                "centres",
            )

    def fit(self, shape: tidy_means.Shape) -> bool:
        distinct = shape.points > 8 or tidy_means.are_distinct(self.given.points)
        return distinct and is_plain(self.run, shape)

    @step
    def run(self) -> lloyd.Run:
        given = self.given
        start = given.points, given.centres, given.assignment
        return lloyd.run(*start, given.ties, self.distance, self.middle)

    @part("points", ask=False, items=base.centres)
    def first_centres(self) -> tuple[Point, ...]:
        return self.run.stages[0].update.centres

    @part("assignment", marks=2, options=base.clusters)
    def assignment(self) -> tuple[int, ...]:
        return self.run.final.update.assignment

    @part("points", items=base.centres)
    def centres(self) -> tuple[Point, ...]:
        return self.centres_by(self.middle)

    @part("number", marks=2, symbol="<< our.objective >>")
    def objective(self) -> Exact:
        return self.measured(self.distance)

    @part("numbers", ask=False, open_ended=True, items=lambda s: kit.numbered(len(s.trace)))
    def trace(self) -> tuple[Exact, ...]:
        return self.run.trace

    @part("count")
    def rounds(self) -> int:
        return self.run.rounds

    def centres_by(self, middle: lloyd.Middle) -> tuple[Point, ...]:
        kept = self.run.final.update.centres
        return lloyd.update(self.given.points, self.assignment, kept, middle).centres

    def measured(self, distance: lloyd.Distance) -> Exact:
        return lloyd.measure(self.given.points, self.assignment, self.centres, distance).objective

    def _without_last_round(self) -> lloyd.Run | None:
        *earlier, last = self.run.stages
        return lloyd.Run(tuple(earlier), last.assign) if earlier and last.assign else None

    stopped_early = mistakes.stopped_early("run", _without_last_round)
    before_update = mistakes.before_update(
        "objective", lambda s: s.trace[-2] if len(s.trace) > 1 else None
    )

    @mistake("rounds", says="You counted the last pass, which changes nothing.")
    def counted_last_pass(self) -> int:
        return self.rounds + 1


class MeansRun(RunKind[G]):
    """A run of k-means itself, with the slips that belong to means and squares."""

    unsquared = mistakes.unsquared(
        "objective", lambda s: None if s.by_cityblock else s.measured(rough_euclidean)
    )
    median_for_mean = mistakes.median_for_mean("centres", lambda s: s.centres_by(median))
    mean_for_sum = mistakes.mean_for_sum("objective")

    def fit(self, shape: tidy_means.Shape) -> bool:
        return super().fit(shape) and tidy_means.run_suits(shape, self.run)

    @property
    def by_cityblock(self) -> bool:
        return False
