"""The assignment before and after the features are put on a common scale."""

from typing import Annotated

from byhand import kit, limits
from byhand.kit import Exact, Point, Q, mistake, part, step
from byhand.maths import lloyd
from byhand.maths.exact import rough_sqrt

from .. import base
from ..algorithms import scaling
from ..base import Shape
from .features import FEATURES, MOST_DRAWN, measured

# Points times features times clusters: z-scores hold roots, which are slow.
MOST_Z_SIZE = 3_000
_METHODS = kit.one_of(
    "0-10", "0-1", "z-score", range="0-10", minmax="0-1", z="z-score", **{"min-max": "0-1"}
)


class Given(kit.Givens):
    points: kit.Points
    centres: kit.Centres
    method: Annotated[str, _METHODS] = "0-10"
    lows: Annotated[
        Point, kit.Input(kit.read_point, "each feature's least value, if known", True)
    ] = ()
    highs: Annotated[
        Point, kit.Input(kit.read_point, "each feature's greatest value, if known", True)
    ] = ()
    labels: kit.Labels = ()
    features: Annotated[str, kit.one_of(*FEATURES)] = ""


def _features(chain: "FeatureScaling") -> list[kit.Label]:
    return [kit.Label(f"f{j + 1}", f"feature {j + 1}") for j in range(len(chain.given.points[0]))]


class FeatureScaling(base.Kind[Given]):
    headline = "assignment"
    shapes = {
        "easy": [Shape(points=3, k=2, variant="given-ranges", setting=name) for name in FEATURES],
        "medium": [Shape(points=5, k=2, variant="from-data", setting=name) for name in FEATURES],
        "hard": [Shape(points=6, k=2, variant="z-score", setting=name) for name in FEATURES],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if not 1 < shape.k < shape.points <= MOST_DRAWN:
            raise kit.InputError(
                f"With {shape.points} points and k = {shape.k}, scaling cannot be made to move a "
                f"point. Use at least 2 clusters, and more points than that, up to {MOST_DRAWN}."
            )
        ranged = shape.variant == "given-ranges"
        lows, highs, *spots = measured(rng, shape, shape.points + shape.k * ranged)
        points = tuple(spots[: shape.points])
        if ranged:
            centres = tuple(spots[shape.points :])
            return Given(points, centres, "0-10", lows, highs, features=shape.setting)
        method = "z-score" if shape.variant == "z-score" else "0-10"
        return Given(points, tuple(rng.sample(points, shape.k)), method, features=shape.setting)

    def validate(self) -> None:
        given = self.given
        limits.at_most(len(given.points), limits.SUMMED_POINTS, "points", "points")
        if given.method == "z-score":
            size = len(given.points), len(given.points[0]), self.k
            limits.check_size(*size, MOST_Z_SIZE, "z-scores")
        if bool(given.lows) != bool(given.highs) or (given.lows and self.moments):
            raise kit.InputError(
                "Give lows and highs together, and only for the methods 0-10 and 0-1.", "lows"
            )
        for number, (low, high) in enumerate(zip(given.lows, given.highs, strict=True), 1):
            if low >= high:
                raise kit.InputError(
                    f"Feature {number} runs from {low} to {high}. Give a high above its low.",
                    "highs",
                )
        if given.features and len(given.points[0]) != 2:
            raise kit.InputError(f"{given.features} needs points with two coordinates.", "features")

    def fit(self, shape: Shape) -> bool:
        given = self.given
        distinct = len({*given.points, *given.centres}) == shape.points + shape.k * bool(given.lows)
        return (
            distinct
            and not kit.tidy(given.points, 1)
            and not (self.before.ties or self.after.ties)
            and bool(self.moved)
            and len(set(self.assignment)) == len(set(self.raw_assignment)) == shape.k
        )

    @step
    def before(self) -> lloyd.Assign:
        return lloyd.assign(self.given.points, self.given.centres)

    @part("assignment", options=base.clusters)
    def raw_assignment(self) -> tuple[int, ...]:
        return self.before.assignment

    @step
    def moments(self) -> list[scaling.Moments]:
        axes = zip(*self.given.points, strict=True)
        return [scaling.moments(axis) for axis in axes if self.given.method == "z-score"]

    @step
    def ranges(self) -> list[tuple[Q, Q]]:
        given = self.given
        ends = (given.lows, given.highs) if given.lows else given.points
        return [(min(axis), max(axis)) for axis in zip(*ends, strict=True)]

    @step
    def top(self) -> int:
        return 10 if self.given.method == "0-10" else 1

    @step
    def origins(self) -> list[Exact]:
        return [each.mean for each in self.moments] or [low for low, _ in self.ranges]

    @part("numbers", ask=False, items=_features)
    def spreads(self) -> list[Exact]:
        return [each.deviation for each in self.moments] or [b - a for a, b in self.ranges]

    @part("points", marks=2, items=lambda s: s.names)
    def scaled_points(self) -> tuple[Point, ...]:
        return scaling.rescale(self.given.points, self.origins, self.spreads, self.top)

    @part("points", ask=False, items=base.centres)
    def scaled_centres(self) -> tuple[Point, ...]:
        return scaling.rescale(self.given.centres, self.origins, self.spreads, self.top)

    @step
    def after(self) -> lloyd.Assign:
        return lloyd.assign(self.scaled_points, self.scaled_centres, distance=scaling.squared)

    @part("assignment", marks=2, options=base.clusters)
    def assignment(self) -> tuple[int, ...]:
        return self.after.assignment

    @step
    def moved(self) -> list[int]:
        return [i for i, old in enumerate(self.raw_assignment) if old != self.assignment[i]]

    @property
    def has_roots(self) -> bool:
        return not all(isinstance(spread, Q) for spread in self.spreads)

    @mistake("assignment")
    def not_reassigned(self) -> tuple[int, ...]:
        return self.before.assignment

    @mistake("scaled_centres")
    def centres_not_scaled(self) -> tuple[Point, ...]:
        return self.given.centres

    @mistake("spreads")
    def maximum_for_range(self) -> list[Q] | None:
        return None if self.moments else [high for _, high in self.ranges]

    @mistake("spreads")
    def variance_for_deviation(self) -> list[Q] | None:
        return [each.variance for each in self.moments] or None

    @mistake("spreads")
    def sample_deviation(self) -> list[Q] | None:
        n = len(self.given.points)
        return [rough_sqrt(each.variance * n / (n - 1)) for each in self.moments] or None

    @mistake("origins")
    def not_shifted(self) -> list[Q]:
        return [Q(0)] * len(self.origins)
