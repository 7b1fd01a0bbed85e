"""The centres and the objective of a given clustering."""

from byhand import kit
from byhand.kit import Exact, Point, Q, mistake, part, step
from byhand.maths import lloyd
from byhand.maths.exact import total
from byhand.maths.points import mean, members

from .. import base, mistakes, tidy_means
from ..algorithms import means
from ..tidy_means import Shape


class Given(kit.Givens):
    points: kit.Points
    assignment: kit.Assignment
    labels: kit.Labels = ()
    setting: kit.SettingName = ""


def _cluster_names(chain: "Objective") -> list[kit.Label]:
    return [kit.Label(f"C{j}", f"cluster {j}") for j in range(1, chain.k + 1)]


class Objective(base.Kind[Given]):
    headline = "objective"
    shapes = {
        "easy": base.told(Shape(points=6, dimensions=1, k=2), "commute", "exam-marks"),
        "medium": [
            *base.told(Shape(points=5, dimensions=2, k=2, numbers="halves"), "leaves"),
            Shape(points=6, dimensions=2, k=2),
            Shape(points=5, dimensions=2, k=2, setting="height-weight"),
        ],
        # One point is not in the cluster of its nearest centre.
        "hard": [
            Shape(points=7, dimensions=2, k=3, variant="misplaced", numbers="halves"),
            Shape(points=6, dimensions=3, k=2, variant="misplaced"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        groups = tidy_means.blobs(rng, shape, -4 if shape.variant and not shape.setting else 1)
        if shape.variant and shape.k > 1:
            largest, *others = sorted(groups, key=len, reverse=True)
            rng.choice(others).append(largest.pop())
        pairs = [(p, j) for j, group in enumerate(groups, 1) for p in group]
        points, assignment = zip(
            *(sorted(pairs) if shape.dimensions == 1 else rng.shuffled(pairs)), strict=True
        )
        points = tidy_means.evened(points, members(assignment, shape.k), shape)
        return Given(points, assignment, setting=shape.setting)

    def fit(self, shape: Shape) -> bool:
        if self.k < shape.k or len(set(self.given.points)) < shape.points:
            return False
        if not tidy_means.suits(shape, self.centres):
            return False
        if shape.dimensions == 1 and not shape.variant:
            seen = tidy_means.plain_to_see(self.given.points, self.given.assignment)
            return seen and not self.nearest_now.moved
        return bool(self.nearest_now.moved) == (bool(shape.variant) and 1 < shape.k < shape.points)

    @step
    def update(self) -> lloyd.Update:
        return lloyd.update(self.given.points, self.given.assignment)

    @part("points", items=base.centres)
    def centres(self) -> tuple[Point, ...]:
        return self.update.centres

    @step
    def measure(self) -> lloyd.Measure:
        return lloyd.measure(self.given.points, self.given.assignment, self.centres)

    @part("numbers", ask=False, items=_cluster_names)
    def cluster_costs(self) -> tuple[Exact, ...]:
        return self.measure.cluster_costs

    @part(
        "number",
        marks=2,
        symbol="<< our.objective >>",
        between=lambda s: (0, 6 * int(s.objective) + 9),
    )
    def objective(self) -> Exact:
        return total(self.cluster_costs)

    @step
    def nearest_now(self) -> lloyd.Assign:
        return lloyd.assign(self.given.points, self.centres, self.given.assignment)

    @step
    def shortcut(self) -> list[Q]:
        sizes = [len(cluster) for cluster in self.update.members]
        return means.shortcut(self.given.points, self.centres, sizes)

    @mistake("objective")
    def nearest_centre(self) -> Exact | None:
        return self.nearest_now.objective if self.nearest_now.moved else None

    unsquared = mistakes.unsquared("measure")

    mean_for_sum = mistakes.mean_for_sum("objective")

    @mistake("centres")
    def overall_mean(self) -> tuple[Point, ...]:
        return (mean(self.given.points),) * self.k

    sum_for_mean = mistakes.sum_for_mean("centres", lambda s: s.update.sums)

    median_for_mean = mistakes.median_for_mean("update")
