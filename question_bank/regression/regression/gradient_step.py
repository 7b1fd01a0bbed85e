"""Steps of gradient descent on the squared loss, and what they do to the loss."""

from typing import Annotated, NamedTuple

from byhand import kit, limits
from byhand.kit import Point, Q, mistake, part, step
from byhand.maths import matrices

from .. import base, fitting
from ..algorithms import linear_model

MOST_STEPS = 10
_RATES = (Q(1, 10), Q(1, 20), Q(1, 5))
_LARGEST_RESIDUAL = 9


class Given(kit.Givens):
    points: kit.Points
    y: kit.Targets
    rate: Annotated[Q, kit.described(kit.Positive, "the learning rate, a number above 0")]
    weights: Annotated[
        Point, kit.described(kit.Numbers, "the weights to start from; zeros if left out")
    ] = ()
    steps: Annotated[int, kit.described(kit.Count, "how many steps to take; 1 by default")] = 1
    test: Annotated[
        Point, kit.described(kit.OnePoint, "a new point to predict for, in place of the losses")
    ] = ()
    bias: base.Bias = "no"
    squared_loss: base.SquaredLoss = "sum"


class Shape(base.Shape, frozen=True):
    most = {**base.Shape.most, "steps": 2}

    steps: int = 0


class Move(NamedTuple):
    start: Point
    residuals: Point
    gradient: Point
    end: Point


class GradientStep(base.Kind[Given]):
    headline = "new_weights"
    draws_compared = 2
    shapes = {
        "easy": [Shape(points=3, dimensions=1, steps=1, variant="prediction")],
        "medium": [
            Shape(points=3, dimensions=2, steps=1, variant="prediction"),
            Shape(points=3, dimensions=1, steps=1, variant="intercept"),
        ],
        "hard": [
            Shape(points=3, dimensions=2, steps=1, variant="losses"),
            Shape(points=3, dimensions=2, steps=2, variant="prediction"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        points = base.small_points(rng, shape.points, shape.dimensions)
        weights = base.signed(rng, shape.weight_count, 3)
        fitted = matrices.applied(linear_model.feature_rows(points, shape.drawn_bias), weights)
        y = matrices.difference(fitted, base.signed(rng, shape.points, 4))
        test = base.new_point(rng, points, shape.dimensions, 9 if shape.dimensions == 1 else 5)
        rate = rng.choice(_RATES)
        if shape.squared_loss == "mean" and shape.points % 3 == 0:
            # The gradient has thirds in it, which this clears.
            rate *= 3
        asked = () if shape.variant == "losses" else test
        return Given(
            points, y, rate, weights, shape.steps, asked, shape.drawn_bias, shape.squared_loss
        )

    def validate(self) -> None:
        limits.at_most(self.given.steps, MOST_STEPS, "steps", "steps")
        if len(self.start) != (needed := len(self.rows[0])):
            raise kit.InputError(
                f"The length of weights is {len(self.start)}, but the model has {needed}: one for "
                f"each feature{', after the intercept' * (self.given.bias == 'yes')}. "
                "For a model with an intercept, give it first and set bias to yes.",
                "weights",
            )

    def fit(self, shape: Shape) -> bool:
        # Past the first step the decimals go to hundredths, on every version alike.
        is_long = shape.steps > 1 or shape.variant == "losses"
        last = self.losses if shape.variant == "losses" else self.new_weights
        return (
            all(self.gradient)
            and all(self.new_weights)
            and not base.is_multiple_of(last, Q(1, 20) if is_long else 1)
            and base.largest_size(self.final_residuals) <= _LARGEST_RESIDUAL
        )

    @property
    def start(self) -> Point:
        return self.given.weights or (Q(0),) * len(self.rows[0])

    def _residuals(self, weights: Point) -> Point:
        return linear_model.residuals(self.rows, self.given.y, weights)

    def _gradient(self, residuals: Point) -> Point:
        return matrices.scaled(matrices.combination(residuals, self.rows), self.factor)

    @step
    def factor(self) -> Q:
        """The number in front of the gradient's sum."""
        return 2 * linear_model.loss_factor(self.given.squared_loss, len(self.rows))

    @part("point", symbol=r"\nabla L", rough=base.if_long("gradient"))
    def gradient(self) -> Point:
        return self._gradient(self._residuals(self.start))

    @step
    def rate(self) -> Q:
        return self.given.rate

    @step
    def moves(self) -> list[Move]:
        moves: list[Move] = []
        for _ in range(self.given.steps):
            start = moves[-1].end if moves else self.start
            residuals = self._residuals(start)
            gradient = self._gradient(residuals) if moves else self.gradient
            end = matrices.difference(start, matrices.scaled(gradient, self.rate))
            moves.append(Move(start, residuals, gradient, end))
        return moves

    @part(
        "point",
        marks=lambda s: min(s.given.steps, 2),
        symbol=lambda s: s.symbol(s.given.steps),
        rough=base.if_long("new_weights"),
    )
    def new_weights(self) -> Point:
        return self.moves[-1].end

    def symbol(self, steps: int) -> str:
        """Return the name of the weights after this many steps."""
        return f"{base.weight_symbol(len(self.start))}^{{({steps})}}"

    @part("number", symbol=r"\hat y", rough=base.if_long("prediction"))
    def prediction(self) -> Q | None:
        return fitting.prediction_at_test(self, self.new_weights)

    @step
    def final_residuals(self) -> Point:
        return self._residuals(self.new_weights)

    @part("numbers", marks=2, items=["before", "after"], rough=base.if_long("losses"))
    def losses(self) -> list[Q] | None:
        if self.given.test:
            return None
        both = (self.moves[0].residuals, self.final_residuals)
        return [linear_model.loss(residuals, self.given.squared_loss) for residuals in both]

    @mistake("factor")
    def two_left_out(self) -> Q:
        return self.factor / 2

    @mistake("rate")
    def up_the_gradient(self) -> Q:
        return -self.rate

    @mistake("factor")
    def divided_by_count(self) -> Q | None:
        return None if self.given.squared_loss == "mean" else self.factor / len(self.rows)

    @mistake("factor")
    def factor_left_out(self) -> Q | None:
        return None if self.given.squared_loss == "sum" else Q(2)

    @mistake("new_weights")
    def gradient_reused(self) -> Point | None:
        stride = matrices.scaled(self.gradient, self.rate * self.given.steps)
        return matrices.difference(self.start, stride) if self.given.steps > 1 else None
