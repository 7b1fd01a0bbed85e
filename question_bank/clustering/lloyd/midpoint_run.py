"""A run on a line, by sorting the data and cutting it at the midpoints of the centres."""

from itertools import pairwise

from byhand import kit
from byhand.kit import Q, mistake, part, step

from .. import base, tidy_means
from ..algorithms import midpoints
from ..runs import MeansRun, RunGiven
from ..tidy_means import Shape


def _boundary_names(chain: "MidpointRun") -> list[kit.Label]:
    count = len(chain.boundaries or ())
    return [kit.Label(f"b{j}", f"boundary {j}") for j in range(1, count + 1)]


class MidpointRun(MeansRun[RunGiven]):
    most_proposals = tidy_means.PROPOSALS
    shapes = {
        "easy": [
            *base.told(Shape(points=7, dimensions=1, k=2, rounds=2, variant="sorted"), "ages"),
            *base.told(Shape(points=7, dimensions=1, k=2, rounds=3, variant="sorted"), "commute"),
            Shape(points=8, dimensions=1, k=2, rounds=1, variant="sorted"),
        ],
        "medium": [
            *base.told(Shape(points=9, dimensions=1, k=3, rounds=2), "exam-marks"),
            *base.told(Shape(points=9, dimensions=1, k=3, rounds=3), "commute"),
            Shape(points=10, dimensions=1, k=3, rounds=1),
        ],
        "hard": [
            *base.told(Shape(points=12, dimensions=1, k=3, rounds=3), "rainfall"),
            Shape(points=12, dimensions=1, k=4, rounds=2, setting="glucose"),
            Shape(points=12, dimensions=1, k=4, rounds=2, setting="pixels"),
            Shape(points=12, dimensions=1, k=3, rounds=4),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> RunGiven:
        if shape.dimensions != 1:
            raise kit.InputError(
                f"Midpoints need data on a line, not in {shape.dimensions} dimensions. "
                "Use lloyd-run."
            )
        points, centres = tidy_means.run_on_a_line(rng, shape)
        if shape.variant:
            # In order, the centres would always number sorted points 1, 1, 1, 2, 2.
            points, centres = tuple(sorted(points)), rng.shuffled(centres)
        else:
            points = tidy_means.mixed(rng, [points])
        return RunGiven(points, tuple(centres), (), shape.ties, setting=shape.setting)

    def validate(self) -> None:
        super().validate()
        if (dimensions := len(self.given.points[0])) > 1:
            raise kit.InputError(
                f"The points have {dimensions} coordinates, but midpoints need data on a line. "
                "Use lloyd-run.",
                "points",
            )

    def fit(self, shape: Shape) -> bool:
        run = self.run
        return (
            (run.rounds, self.k) == (shape.rounds, shape.k)
            and not (run.has_tie or run.has_empty)
            and tidy_means.run_suits(shape, run)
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

    # The last pass needs the boundaries, so they come before the parts that follow it.
    links = {
        **{
            name: MeansRun.links[name] for name in ("run", "first_centres", "assignment", "centres")
        },
        "rows": rows,
        "boundaries": boundaries,
        **MeansRun.links,
    }
