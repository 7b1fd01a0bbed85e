"""The best centre of one cluster, by setting the derivative to zero."""

from collections.abc import Hashable
from itertools import pairwise
from typing import Annotated

from byhand import kit, limits
from byhand.kit import Exact, Point, Q, mistake, part, step
from byhand.maths.exact import total
from byhand.maths.points import dot, median, point, squared_distance

from .. import base, mistakes
from ..algorithms.means import multiple, weighted_sum
from ..base import Shape

MOST_POINTS = 20


class Given(kit.Givens):
    points: kit.Points
    weights: Annotated[
        tuple[Q, ...], kit.Input(kit.read_numbers, 'a weight for each point, such as "1, 2, 1"')
    ] = ()
    penalty: (
        Annotated[
            Q, kit.Input(kit.read_rational, "the factor of the centre's squared length, if any")
        ]
        | None
    ) = None
    labels: kit.Labels = ()


class WhyTheMean(base.Kind[Given]):
    headline = "minimum"
    shapes = {
        "easy": [Shape(points=4, dimensions=1)],
        "medium": [
            Shape(points=4, dimensions=1, variant="weighted"),
            Shape(points=3, dimensions=2, variant="weighted"),
        ],
        "hard": [
            Shape(points=3, dimensions=2, variant="regularised"),
            Shape(points=4, dimensions=1, variant="weighted-regularised"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        limits.at_most(shape.points, MOST_POINTS, "points")
        low, high = (-3, 7) if shape.dimensions > 1 else (-2, 12) if shape.variant else (0, 20)
        each = range(shape.points)
        weights = [rng.integer(1, 4) if "weighted" in shape.variant else 1 for _ in each]
        penalty = rng.integer(1, 5) if "regularised" in shape.variant else 0
        high = max(high, low + 2 * shape.points)
        axes: list[list[int]] = []
        # Each coordinate of the centre is to be whole, which each axis can settle by itself.
        while len(axes) < shape.dimensions:
            axis = [rng.integer(low, high) for _ in each]
            if not sum(map(int.__mul__, weights, axis)) % (sum(weights) + penalty):
                axes.append(axis)
        pairs = sorted(zip(zip(*axes, strict=True), weights, strict=True))
        shown = tuple(Q(weight) for _, weight in pairs if "weighted" in shape.variant)
        return Given(tuple(point(*p) for p, _ in pairs), shown, Q(penalty) or None)

    def validate(self) -> None:
        given = self.given
        limits.at_most(len(given.points), MOST_POINTS, "points", "points")
        if len(self.weights) != len(given.points):
            raise kit.InputError(
                f"The length of weights is {len(self.weights)}, but the number of points is "
                f"{len(given.points)}. Give one for each point.",
                "weights",
            )
        for name, values in (("weights", self.weights), ("penalty", [self.penalty])):
            if min(values) < 0:
                raise kit.InputError(f"In {name}: {min(values)} is negative. Give 0 or more.", name)
        if not self.divisor:
            raise kit.InputError(
                "Every weight is 0, so all centres are equally good. Give a weight above 0.",
                "weights",
            )

    def fit(self, shape: Shape) -> bool:
        uneven = len(self.given.weights) < 2 or len(set(self.weights)) > 1
        # A large cluster may repeat a point, or hardly any draw would do.
        distinct = len(set(self.given.points)) >= min(shape.points, 6)
        return uneven and distinct and all(self.centre)

    def identity(self) -> Hashable:
        return tuple(sorted(zip(self.given.points, self.weights, strict=True))), self.penalty

    @step
    def weights(self) -> tuple[Q, ...]:
        return self.given.weights or (Q(1),) * len(self.given.points)

    @step
    def penalty(self) -> Q:
        return self.given.penalty or Q(0)

    @part("number", ask=False, symbol="a")
    def divisor(self) -> Q:
        return sum(self.weights, self.penalty)

    @part("point", ask=False, symbol=r"\mathbf b")
    def pull(self) -> Point:
        return weighted_sum(self.given.points, self.weights)

    @part("point", marks=2, symbol=r"\boldsymbol\mu")
    def centre(self) -> Point:
        return multiple(1 / self.divisor, self.pull)

    @step
    def squares(self) -> list[Q]:
        return [squared_distance(point, self.centre) for point in self.given.points]

    @step
    def terms(self) -> list[Q]:
        return [weight * square for weight, square in zip(self.weights, self.squares, strict=True)]

    @step
    def penalty_term(self) -> Q:
        return self.penalty * dot(self.centre, self.centre)

    @part("number", marks=2, symbol="<< our.objective >>")
    def minimum(self) -> Exact:
        return total(self.terms) + self.penalty_term

    @step
    def pulls(self) -> list[Point]:
        """Each term's share of the derivative at the centre, up to the factor -2."""
        pairs = zip(self.given.points, self.weights, strict=True)
        shares = [weighted_sum([point, self.centre], [w, -w]) for point, w in pairs]
        return shares + [multiple(-self.penalty, self.centre)] * bool(self.penalty)

    def parabola(self) -> kit.Figure | None:
        if len(self.centre) > 1:
            return None
        best, least = float(self.centre[0]), float(self.minimum)
        reach = max(abs(float(point[0]) - best) for point in self.given.points) or 1.0
        shifts = [reach * index / 20 for index in range(-20, 21)]
        curve = [(best + shift, least + float(self.divisor) * shift * shift) for shift in shifts]
        return kit.Figure(
            "The objective against the << our.centre >>: a parabola, with its lowest point marked.",
            "chart",
            (kit.Marker((best, least), role="centre"),),
            tuple(kit.Segment(a, b) for a, b in pairwise(curve)),
            x_title="μ",
            y_title="Objective",
        )

    @mistake("divisor")
    def penalty_ignored(self) -> Q | None:
        return self.divisor - self.penalty if self.penalty else None

    @mistake("weights")
    def weights_ignored(self) -> tuple[Q, ...] | None:
        return (Q(1),) * len(self.weights) if self.given.weights else None

    @mistake("divisor")
    def count_for_weight(self) -> Q | None:
        return len(self.weights) + self.penalty if self.given.weights else None

    @mistake("penalty_term")
    def penalty_not_added(self) -> Q | None:
        return Q(0) if self.penalty else None

    unsquared = mistakes.unsquared("squares")

    @mistake("centre")
    def median_for_mean(self) -> Point | None:
        return None if self.given.weights or self.penalty else median(self.given.points)

    mean_for_sum = mistakes.mean_for_sum("minimum")
