"""Two runs of Lloyd's algorithm on the same points, of which one gets stuck."""

from typing import Annotated

from byhand import kit
from byhand.kit import Exact, Point, Shape, mistake, part, step
from byhand.maths import lloyd, midpoints, optimum
from byhand.maths.points import rough_euclidean, squared_distance

from .. import base
from . import neat


class Given(kit.Givens):
    points: kit.Points
    centres: Annotated[tuple[Point, ...], kit.Input(kit.read_points, 'start A, as "1, 9"', True)]
    other_centres: Annotated[
        tuple[Point, ...], kit.Input(kit.read_points, 'start B, as "(0,0) (5,5)"', True)
    ]
    ties: kit.Ties = "stay"
    labels: kit.Labels = ()
    setting: kit.SettingName = ""


class TwoStarts(base.Kind[Given]):
    headline = "gap"
    # `rounds` is for the longer run; the other takes one.
    shapes = {
        "easy": [
            Shape(points=5, dimensions=1, k=2, rounds=1),
            Shape(points=5, dimensions=1, k=2, rounds=1, setting="commute"),
        ],
        "medium": [
            Shape(points=5, dimensions=2, k=2, rounds=1),
            Shape(points=5, dimensions=2, k=2, rounds=1, setting="depots"),
            Shape(points=6, dimensions=1, k=3, rounds=1),
        ],
        "hard": [
            Shape(points=6, dimensions=2, k=2, rounds=2),
            Shape(points=7, dimensions=1, k=3, rounds=2),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if not 1 < shape.k < shape.points:
            raise kit.InputError(
                f"With k = {shape.k} and {shape.points} points, all starts end alike. "
                "Use a k from 2 up, and more points than that."
            )
        # With a blob too many, the start decides which two blobs must share a centre.
        small = kit.clustered(rng, shape.points, shape.dimensions, min(shape.k + 1, shape.points))
        points = kit.placed(small, shape.setting)
        a, b = (tuple(sorted(rng.sample(points, shape.k))) for _ in "AB")
        return Given(points, a, b, shape.ties, setting=shape.setting)

    def validate(self) -> None:
        if len(self.given.other_centres) != self.k:
            raise kit.InputError(
                f"The numbers of centres differ: {self.k} in centres, "
                f"{len(self.given.other_centres)} in other_centres. Give both starts the same k."
            )

    def fit(self, shape: Shape) -> bool:
        centres = [c for run in self.runs for stage in run.stages for c in stage.update.centres]
        return (
            sorted(run.rounds for run in self.runs) == [1, shape.rounds]
            and not any(run.has_tie or run.has_empty for run in self.runs)
            and kit.tidy(centres, 4)
            and (shape.rounds > 1 or neat.will_do(centres, shape))
            and self.gap >= 1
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

    @part("assignment", ask=False, options=base.clusters)
    def assignment_a(self) -> tuple[int, ...]:
        return self.runs[0].confirm.assignment

    @part("assignment", ask=False, options=base.clusters)
    def assignment_b(self) -> tuple[int, ...]:
        return self.runs[1].confirm.assignment

    def _measured(self, distance: lloyd.Distance = squared_distance) -> list[Exact]:
        points, found = self.given.points, []
        for run, assignment in zip(self.runs, (self.assignment_a, self.assignment_b), strict=True):
            centres = lloyd.update(points, assignment, run.confirm.centres).centres
            found.append(lloyd.measure(points, assignment, centres, distance).objective)
        return found

    @step
    def objectives(self) -> list[Exact]:
        return self._measured()

    @part("number", marks=2, symbol="F_A")
    def objective_a(self) -> Exact:
        return self.objectives[0]

    @part("number", marks=2, symbol="F_B")
    def objective_b(self) -> Exact:
        return self.objectives[1]

    @part("choice", options=lambda s: kit.worded("A", "B", "neither"))
    def stuck(self) -> int:
        if self.objective_a == self.objective_b:
            return 3
        return 1 if self.objective_a > self.objective_b else 2

    @part("number")
    def gap(self) -> Exact:
        return abs(self.objective_a - self.objective_b)

    @mistake("objectives")
    def starting_objective(self) -> list[Exact]:
        return [run.trace[0] for run in self.runs]

    @mistake("objectives")
    def stopped_early(self) -> list[Exact] | None:
        early = any(run.rounds > 1 for run in self.runs)
        return [run.trace[1] for run in self.runs] if early else None

    @mistake("objectives")
    def unsquared(self) -> list[Exact]:
        return self._measured(rough_euclidean)

    @mistake("objectives")
    def mean_for_sum(self) -> list[Exact]:
        return [objective / len(self.given.points) for objective in self.objectives]

    @mistake("stuck")
    def both_converged(self) -> int:
        return 3
