"""Two runs of Lloyd's algorithm on the same points, of which one gets stuck."""

from collections.abc import Callable
from typing import Annotated

from byhand import kit
from byhand.kit import Exact, Point, mistake, part, step
from byhand.maths import lloyd
from byhand.maths.points import rough_euclidean, squared_distance

from .. import base, mistakes, tidy_means
from ..algorithms import midpoints, optimum
from ..tidy_means import Shape

# From a run and its final clusters to its objective.
Measuring = Callable[[lloyd.Run, tuple[int, ...]], Exact]
Stages = list[tuple[tidy_means.Members, ...]]
# How often the two runs are to end alike, so that "neither" can be right.
_ALIKE = 0.06
_STARTS = 6


class Given(kit.Givens):
    points: kit.Points
    centres: Annotated[tuple[Point, ...], kit.described(kit.Centres, 'start A, as "1, 9"')]
    other_centres: Annotated[
        tuple[Point, ...], kit.described(kit.Centres, 'start B, as "(0,0) (5,5)"')
    ]
    ties: kit.Ties = "stay"
    labels: kit.Labels = ()
    setting: kit.SettingName = ""


def _stages(points: tuple[Point, ...], start: list[int]) -> Stages:
    """The clusters of each round of a run from the points at these positions."""
    if len(points[0]) == 1:
        values = [int(x) for (x,) in points]
        return list(
            map(tidy_means.between, tidy_means.rough_cuts(values, [values[i] for i in start]))
        )
    return [stage.update.members for stage in lloyd.run(points, [points[i] for i in start]).stages]


def _two_starts(
    rng: kit.Rng, shape: Shape, points: tuple[Point, ...], alike: bool
) -> list[tuple[list[int], Stages]]:
    """Two starts with their runs, which take the shape's rounds and end `alike` or not; or none."""
    seen: list[tuple[list[int], Stages]] = []
    for _ in range(_STARTS):
        start = sorted(rng.sample(range(shape.points), shape.k))
        run = _stages(points, start)
        for earlier, other in seen:
            in_time = sorted((len(run), len(other))) == [1, shape.rounds]
            if in_time and earlier != start and (set(run[-1]) == set(other[-1])) == alike:
                return [(earlier, other), (start, run)]
        seen.append((start, run))
    return []


class TwoStarts(base.Kind[Given]):
    most_proposals = tidy_means.PROPOSALS
    headline = "gap"
    # `rounds` is for the longer run; the other takes one.
    shapes = {
        "easy": base.told(Shape(points=5, dimensions=1, k=2, rounds=1), "commute", "calls"),
        "medium": [
            *base.told(Shape(points=5, dimensions=2, k=2, rounds=1, numbers="halves"), "depots"),
            *base.told(Shape(points=6, dimensions=1, k=3, rounds=1, numbers="halves"), "pixels"),
        ],
        "hard": [
            Shape(points=6, dimensions=2, k=2, rounds=2, numbers="halves"),
            Shape(points=7, dimensions=1, k=3, rounds=2, numbers="halves"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if not 1 < shape.k < shape.points:
            raise kit.InputError(
                f"With k = {shape.k} and {shape.points} points, all starts end alike. "
                "Use a k from 2 up, and more points than that."
            )
        alike = rng.chance(_ALIKE)
        for _ in range(tidy_means.TRIES):
            # With a blob too many, the start decides which two blobs must share a centre.
            blobs = min(shape.k + 1, shape.points)
            small = kit.clustered(rng, shape.points, shape.dimensions, blobs, 1)
            points = kit.placed(sorted(small) if shape.dimensions == 1 else small, shape.setting)
            if shape.rounds > 2 and shape.dimensions > 1:
                points = tidy_means.strung(rng, shape)
            if not (found := _two_starts(rng, shape, points, alike)):
                continue
            met = [stage for _, run in found for stage in (run[-1:] if shape.is_long else run)]
            points = tidy_means.evened(points, [each for stage in met for each in stage], shape)
            a, b = (tuple(sorted(points[i] for i in start)) for start, _ in rng.shuffled(found))
            return Given(points, a, b, shape.ties, setting=shape.setting)
        return Given(points, points[: shape.k], points[: shape.k])

    def validate(self) -> None:
        if len(self.given.other_centres) != self.k:
            raise kit.InputError(
                f"The numbers of centres differ: {self.k} in centres, "
                f"{len(self.given.other_centres)} in other_centres. Give both starts the same k.",
                "other_centres",
            )

    def fit(self, shape: Shape) -> bool:
        if not tidy_means.are_distinct(self.given.points):
            return False
        runs = self.runs
        centres = [c for run in runs for stage in run.stages for c in stage.update.centres]
        finals = [centre for run in runs for centre in run.confirm.centres]
        return (
            sorted(run.rounds for run in runs) == [1, shape.rounds]
            and tidy_means.suits(shape, finals, () if shape.is_long else centres)
            and not any(run.has_tie or run.has_empty for run in runs)
            and self.given.centres != self.given.other_centres
            and not 0 < self.gap < 1
        )

    @step
    def runs(self) -> list[lloyd.Run]:
        starts = self.given.centres, self.given.other_centres
        return [lloyd.run(self.given.points, start, (), self.given.ties) for start in starts]

    @step
    def rows(self) -> list[list[midpoints.Row] | None]:
        """Each run by midpoints, which is shorter, if it is on a line and meets no tie."""
        on_line = len(self.given.points[0]) == 1 < self.k
        return [midpoints.rows(run) if on_line and not run.has_tie else None for run in self.runs]

    @step
    def least(self) -> Exact | None:
        """The true optimum, where it can be found."""
        points = self.given.points
        searchable = optimum.is_searchable(points, self.k)
        return optimum.least_objectives(points, self.k)[-1] if searchable else None

    def _by(self, distance: lloyd.Distance, divisor: int = 1) -> Measuring:
        points = self.given.points

        def measured(run: lloyd.Run, assignment: tuple[int, ...]) -> Exact:
            centres = lloyd.update(points, assignment, run.confirm.centres).centres
            return lloyd.measure(points, assignment, centres, distance).objective / divisor

        return measured

    @step
    def measuring(self) -> Measuring:
        """A link of its own, since a slip in it is made in both runs."""
        return self._by(squared_distance)

    @part("assignment", ask=False, options=base.clusters)
    def assignment_a(self) -> tuple[int, ...]:
        return self.runs[0].confirm.assignment

    @part("number", marks=2, symbol="<< our.objective >>_A")
    def objective_a(self) -> Exact:
        return self.measuring(self.runs[0], self.assignment_a)

    @part("assignment", ask=False, options=base.clusters)
    def assignment_b(self) -> tuple[int, ...]:
        return self.runs[1].confirm.assignment

    @part("number", marks=2, symbol="<< our.objective >>_B")
    def objective_b(self) -> Exact:
        return self.measuring(self.runs[1], self.assignment_b)

    @part("choice", options=lambda s: kit.worded("A", "B", "neither"))
    def stuck(self) -> int:
        if self.objective_a == self.objective_b:
            return 3
        return 1 if self.objective_a > self.objective_b else 2

    @part("number")
    def gap(self) -> Exact:
        return abs(self.objective_a - self.objective_b)

    @mistake("measuring")
    def starting_objective(self) -> Measuring:
        return lambda run, _: run.trace[0]

    def _after_one_round(self) -> Measuring | None:
        return (lambda run, _: run.trace[1]) if any(run.rounds > 1 for run in self.runs) else None

    stopped_early = mistakes.stopped_early("measuring", _after_one_round)
    unsquared = mistakes.unsquared("measuring", lambda s: s._by(rough_euclidean))
    mean_for_sum = mistakes.mean_for_sum(
        "measuring", lambda s: s._by(squared_distance, len(s.given.points))
    )

    @mistake("stuck")
    def both_converged(self) -> int | None:
        return 3 if self.gap else None
