"""A run on a line, by sorting the data and cutting it at the midpoints of the centres."""

from itertools import pairwise

from byhand import kit
from byhand.kit import Q, Shape, mistake, part, step
from byhand.maths import midpoints

from ..runs import MeansRun, RunGiven
from . import neat


def _boundary_names(chain: "MidpointRun") -> list[kit.Label]:
    count = len(chain.boundaries or ())
    return [kit.Label(f"b{j}", f"boundary {j}") for j in range(1, count + 1)]


class MidpointRun(MeansRun[RunGiven]):
    shapes = {
        "easy": [
            Shape(points=7, dimensions=1, k=2, rounds=2, variant="sorted"),
            Shape(
                points=7,
                dimensions=1,
                k=2,
                rounds=3,
                kernel="",
                variant="sorted",
                setting="commute",
            ),
        ],
        "medium": [
            Shape(points=9, dimensions=1, k=3, rounds=2),
            Shape(points=9, dimensions=1, k=3, rounds=3, setting="commute"),
        ],
        "hard": [
            Shape(points=12, dimensions=1, k=3, rounds=3),
            Shape(points=12, dimensions=1, k=4, rounds=2, setting="glucose"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> RunGiven:
        if shape.dimensions != 1:
            raise kit.InputError(
                f"Midpoints need data on a line, not in {shape.dimensions} dimensions. "
                "Use lloyd-run."
            )
        values = [point for group in neat.wide_groups(rng, shape) for point in group]
        points = tuple(sorted(values) if shape.variant else rng.shuffled(values))
        centres = neat.bunched(rng, points, shape.k)
        return RunGiven(points, centres, (), shape.ties, setting=shape.setting)

    def validate(self) -> None:
        super().validate()
        if (dimensions := len(self.given.points[0])) > 1:
            raise kit.InputError(
                f"The points have {dimensions} coordinates, but midpoints need data on a line. "
                "Use lloyd-run."
            )

    def fit(self, shape: Shape) -> bool:
        run = self.run
        return (
            (run.rounds, self.k) == (shape.rounds, shape.k)
            and not (run.has_tie or run.has_empty)
            and kit.tidy(self.centres, 2)
            and kit.tidy([stage.update.centres for stage in run.stages], max(5, shape.points // 2))
            and len(set(self.given.points)) >= shape.points * 3 // 4
        )

    @step
    def rows(self) -> list[midpoints.Row]:
        return midpoints.rows(self.run)

    @part("numbers", items=_boundary_names)
    def boundaries(self) -> tuple[Q, ...] | None:
        return midpoints.boundaries(self.centres) or None

    @mistake("boundaries")
    def middle_of_the_gap(self) -> list[Q] | None:
        clusters = sorted(filter(None, self.rows[-1].clusters))
        gaps = [(max(a)[0] + min(b)[0]) / 2 for a, b in pairwise(clusters)]
        return gaps if gaps and len(gaps) == len(self.boundaries or ()) else None
