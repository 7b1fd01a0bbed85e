"""The bound on the perceptron's mistakes, from a radius and a margin or from data."""

from typing import Annotated, Any

from byhand import kit
from byhand.kit import Exact, Point, Q, mistake, part, step
from byhand.kit.expressions import read_expression, tidied
from byhand.maths import matrices
from byhand.maths.exact import approximate, exact, rough_sqrt
from byhand.maths.points import dot, point

from .. import base, figures, layouts
from ..algorithms import margins
from ..base import Shape

_MARGINS = tuple(Q(n, 20) for n in (2, 4, 5, 8, 10, 12, 15, 16, 24, 30, 50))


def _read_length(raw: Any) -> Exact:
    """A positive rational, or the square root of one."""
    has_root = isinstance(raw, str) and "sqrt" in tidied(raw)
    length = exact(read_expression(tidied(raw), {})) if has_root else kit.read_rational(raw)
    if not isinstance(exact(length**2), Q) or approximate(length) <= 0:
        raise kit.InputError("Give a number above 0, or the square root of one, such as sqrt(5).")
    return length


class Given(kit.Givens):
    radius: Annotated[
        Exact, kit.Input(_read_length, "the greatest length R of a point, such as 3 or sqrt(5)")
    ] = None
    margin: Annotated[Exact, kit.Input(_read_length, "the margin of a unit weight vector")] = None
    points: kit.Points = ()
    y: kit.TwoClasses = base.NO_CLASSES
    weights: Annotated[
        Point, kit.described(kit.Numbers, "a separator of any length; the best one by default")
    ] = ()
    updates: Annotated[int, kit.described(kit.Count, "a number of updates made so far")] = 0
    bias: base.Bias = "no"
    names: kit.Labels = ()


class MistakeBound(kit.Kind[Given]):
    headline = "bound"
    pool = (80, 10_000)
    may_repeat = True
    shapes = {
        "easy": [Shape(variant="given")],
        "medium": [Shape(points=4, dimensions=2, variant="from-data")],
        "hard": [Shape(points=4, dimensions=3, variant="growth")],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if shape.variant == "given":
            return Given(Q(rng.integer(2, 20)), rng.choice(_MARGINS))
        normal = layouts.vector(rng, shape.dimensions, 3 if shape.dimensions == 2 else 2)
        intercept = [rng.choice((-2, -1, 1, 2))] * shape.has_bias
        reach = rng.integer(3, 6) if shape.dimensions == 2 else 4
        points, y = layouts.separated(rng, shape.points, normal, reach, sum(intercept))
        updates = rng.integer(2, 6) if shape.variant == "growth" else 0
        return Given(None, None, points, y, point(*intercept, *normal), updates, shape.bias_input)

    def validate(self) -> None:
        given = self.given
        for name in ("radius", "margin"):
            if (getattr(given, name) is None) == (not given.points):
                raise kit.InputError("Give a radius and a margin, or else points and labels.", name)
        base.check_labelled(given.points, given.y)
        if given.weights and not given.points:
            raise kit.InputError("Weights need points and labels to separate.", "weights")
        if given.weights:
            base.check_length(given.weights, len(given.points[0]), given.bias)
        if given.points and (least := min(self.margins)) <= 0:
            name = self.names[self.margins.index(least)].typed
            raise kit.InputError(
                f"These weights do not put {name} strictly on its own side, so they have no "
                "margin. Leave them out to use the best separator.",
                "weights",
            )
        if self.bound < 1:
            raise kit.InputError(
                "The margin is more than the radius, but no point is further from the boundary "
                "than it is from the origin. Check both.",
                "margin",
            )
        if given.updates > self.bound:
            raise kit.InputError(
                f"The perceptron makes at most {self.most_mistakes} updates here.", "updates"
            )

    def fit(self, shape: Shape) -> bool:
        if shape.variant == "given":
            return self.bound.denominator == 1 and self.bound <= 2_500
        is_tidy = min(self.margins) > 1 and self.squared_margin.denominator > 1
        return is_tidy and self.bound.denominator > 1 and 3 < self.bound < 100

    @step
    def features(self) -> tuple[Point, ...]:
        return base.features(self.given.points, self.given.bias)

    @step
    def separator(self) -> Point:
        if self.given.weights or not self.features:
            return self.given.weights
        found = margins.hard_margin(self.features, self.given.y.signs)
        if isinstance(found, margins.Overlap):
            raise kit.InputError(
                "No weights separate these points with a positive margin, so the bound does not "
                "apply. The kind linear-separator shows why.",
                "points",
            )
        return found.weights

    @step
    def squares(self) -> list[Q]:
        return [dot(each, each) for each in self.features]

    @step
    def margins(self) -> Point:
        """Each point's label times its score."""
        if not self.features:
            return ()
        return matrices.applied(margins.signed(self.features, self.given.y.signs), self.separator)

    @part("number", symbol="R^2", ask=lambda s: bool(s.given.points))
    def squared_radius(self) -> Q:
        return max(self.squares) if self.squares else Q(exact(self.given.radius**2))

    @part("number", symbol=r"\gamma^2", ask=lambda s: bool(s.given.points))
    def squared_margin(self) -> Q:
        if not self.margins:
            return Q(exact(self.given.margin**2))
        return min(self.margins) ** 2 / dot(self.separator, self.separator)

    @part("number", between=(1, None))
    def bound(self) -> Q:
        return approximate(self.squared_radius) / approximate(self.squared_margin)

    @part("count", ask=False, may_be_large=True)
    def most_mistakes(self) -> int:
        return int(approximate(self.bound) // 1)

    @part("numbers", items=["lower", "upper"])
    def length_bounds(self) -> tuple[Q, Q] | None:
        if not (updates := self.given.updates):
            return None
        return updates**2 * self.squared_margin, updates * self.squared_radius

    @property
    def drawing(self) -> kit.Figure | None:
        given = self.given
        if given.bias == "yes":
            return None
        weights = matrices.scaled(self.separator, 1 / min(self.margins))
        nearest = [i for i, margin in enumerate(self.margins) if margin == min(self.margins)]
        return figures.margin_figure(
            given.points,
            given.y,
            self.names,
            weights,
            Q(0),
            ringed=nearest,
            ring_name="nearest point",
            edges="at the margin",
        )

    @mistake("bound")
    def not_squared(self) -> Q:
        return rough_sqrt(self.bound)

    @mistake("squared_margin")
    def not_unit(self) -> Q | None:
        return min(self.margins) ** 2 if self.margins else None

    @mistake("bound")
    def margin_not_squared(self) -> Q:
        return self.squared_radius / rough_sqrt(self.squared_margin)

    @mistake("bound")
    def upside_down(self) -> Q:
        return 1 / self.bound
