"""The least-squares weights of a small data set, a prediction, and the error that is left."""

from byhand import kit
from byhand.kit import Point, Q, mistake, part, step
from byhand.maths import matrices
from byhand.maths.matrices import Matrix

from .. import base, fitting
from ..algorithms import linear_model
from ..algorithms.equations import is_singular, shortest_solution
from ..base import Shape

_LARGEST_LABEL = 20
_LARGEST_RESIDUAL = 5


class Given(kit.Givens):
    points: kit.Points
    y: kit.Targets
    test: base.Test = ()
    bias: base.Bias = "no"
    squared_loss: base.SquaredLoss = "sum"


def _residuals_for(rng: kit.Rng, rows: Matrix) -> Point:
    """Draw whole residuals at right angles to every feature, so that they move no weight."""
    if not (free := tuple(matrices.null_space(matrices.transposed(rows)))):
        return (Q(0),) * len(rows)
    mixed = matrices.combination(base.wholes(rng, len(free), -2, 2), free)
    return matrices.scaled(matrices.primitive(mixed), rng.choice((-1, 1))) if any(mixed) else mixed


class LeastSquares(base.Kind[Given]):
    headline = "weights"
    draws_compared = 2
    shapes = {
        "easy": [Shape(points=3, dimensions=1), Shape(points=4, dimensions=1)],
        "medium": [Shape(points=3, dimensions=2), Shape(points=2, dimensions=2)],
        "hard": [Shape(points=4, dimensions=2), Shape(points=5, dimensions=1, variant="intercept")],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        count, bias = max(shape.points, shape.weight_count), shape.drawn_bias
        points = base.small_points(rng, count, shape.dimensions)
        rows = linear_model.feature_rows(points, bias)
        weights = base.signed(rng, shape.weight_count, 7 if shape.weight_count == 1 else 5)
        y = matrices.difference(matrices.applied(rows, weights), _residuals_for(rng, rows))
        test = base.new_point(rng, points, shape.dimensions, 9 if shape.dimensions == 1 else 5)
        return Given(points, y, test, bias, shape.squared_loss)

    def fit(self, shape: Shape) -> bool:
        return (
            base.largest_size(self.given.y) <= _LARGEST_LABEL
            and all(map(all, self.sum_xx))
            and not is_singular(self.sum_xx)
            and base.is_multiple_of(self.weights, 1)
            and all(self.weights)
            and base.largest_size(self.residuals) <= _LARGEST_RESIDUAL
            and any(self.residuals) == self.has_spare_points
            and bool(self.prediction)
        )

    @property
    def has_spare_points(self) -> bool:
        """Whether there are more points than weights, so that an error is to be expected."""
        return len(self.rows) > len(self.rows[0])

    @step
    def sum_xx(self) -> Matrix:
        return linear_model.sum_xx(self.rows)

    @step
    def sum_xy(self) -> Point:
        return linear_model.sum_xy(self.rows, self.given.y)

    @part(
        "point",
        marks=2,
        symbol=lambda s: base.weight_symbol(len(s.sum_xy)),
        rough=base.if_long("weights"),
    )
    def weights(self) -> Point:
        return shortest_solution(self.sum_xx, self.sum_xy)

    @part("number", symbol=r"\hat y", rough=base.if_long("prediction"))
    def prediction(self) -> Q | None:
        return fitting.prediction_at_test(self, self.weights)

    @step
    def residuals(self) -> Point:
        return linear_model.residuals(self.rows, self.given.y, self.weights)

    @part(
        "number",
        symbol="L",
        ask=lambda s: s.has_spare_points or is_singular(s.sum_xx),
        rough=base.if_long("error"),
    )
    def error(self) -> Q:
        return linear_model.loss(self.residuals, self.given.squared_loss)

    @mistake("weights")
    def rows_for_columns(self) -> Point | None:
        is_square = len(self.rows) == len(self.rows[0]) > 1 and self.given.bias == "no"
        columns = matrices.transposed(self.rows)
        return matrices.only_solution(columns, self.given.y) if is_square else None

    @mistake("weights")
    def intercept_added(self) -> Point | None:
        if self.given.bias == "yes" or not self.has_spare_points:
            return None
        rows = linear_model.feature_rows(self.given.points, "yes")
        return linear_model.least_squares(rows, self.given.y)[1:]

    @mistake("weights")
    def intercept_left_out(self) -> Point | None:
        if self.given.bias == "no":
            return None
        return (Q(0), *linear_model.least_squares(self.given.points, self.given.y))

    diagonal_only = fitting.diagonal_only

    @mistake("weights")
    def ratio_of_totals(self) -> Point | None:
        if len(self.sum_xy) > 1:
            return None
        return (sum(self.given.y, Q(0)) / sum((x for (x,) in self.rows), Q(0)),)

    @mistake("error")
    def mean_for_sum(self) -> Q | None:
        is_mean = self.given.squared_loss == "mean"
        return None if is_mean else linear_model.loss(self.residuals, "mean")

    @mistake("error")
    def factor_left_out(self) -> Q | None:
        is_sum = self.given.squared_loss == "sum"
        return None if is_sum else linear_model.loss(self.residuals, "sum")
