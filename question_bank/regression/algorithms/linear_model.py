"""A linear model's features, sums, residuals and loss, and the lasso's rule for one weight."""

from collections.abc import Sequence

from byhand.maths import matrices
from byhand.maths.exact import ZERO, Point, Q
from byhand.maths.matrices import Matrix
from byhand.maths.points import dot

from .equations import shortest_solution


def features(point: Point, bias: str) -> Point:
    """Return what the weights multiply. An intercept is a first feature that is always 1."""
    return (Q(1), *point) if bias == "yes" else point


def feature_rows(points: Sequence[Point], bias: str) -> Matrix:
    return tuple([features(point, bias) for point in points])


def sum_xx(rows: Matrix) -> Matrix:
    return matrices.gram(matrices.transposed(rows))


def sum_xy(rows: Matrix, y: Point) -> Point:
    return matrices.combination(y, rows)


def least_squares(rows: Matrix, y: Point) -> Point:
    """Return the shortest of the weight vectors with the least squared error."""
    return shortest_solution(sum_xx(rows), sum_xy(rows, y))


def residuals(rows: Matrix, y: Point, weights: Point) -> Point:
    """Return each prediction less its label."""
    return matrices.difference(matrices.applied(rows, weights), y)


def loss_factor(squared_loss: str, count: int) -> Q:
    """Return the number in front of the sum of `count` squared errors."""
    return Q(1, {"sum": 1, "half": 2, "mean": count}[squared_loss])


def loss(errors: Point, squared_loss: str) -> Q:
    return loss_factor(squared_loss, len(errors)) * dot(errors, errors)


def absolute_sum(vector: Point) -> Q:
    return sum(map(abs, vector), ZERO)


def soft_threshold(value: Q, amount: Q) -> Q:
    """Return the value moved towards 0 by `amount`, and no further than 0."""
    return max(value - amount, ZERO) + min(value + amount, ZERO)
