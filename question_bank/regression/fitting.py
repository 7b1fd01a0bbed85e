"""What kinds that find weights share: a prediction, and a slip in the normal equations."""

from typing import Any

from byhand.kit import Point, Q, mistake
from byhand.maths import matrices
from byhand.maths.matrices import Matrix
from byhand.maths.points import dot

from .algorithms.linear_model import features


def prediction_at_test(chain: Any, weights: Point) -> Q | None:
    """Return the prediction for the input `test`, or None if it was left out."""
    given = chain.given
    return dot(weights, features(given.test, given.bias)) if given.test else None


@mistake(
    "sum_xx",
    says="You found each weight on its own, and left out the entries off the diagonal.",
)
def diagonal_only(chain: Any) -> Matrix | None:
    rows = chain.sum_xx
    kept = (matrices.scaled(matrices.axis(i, len(rows)), row[i]) for i, row in enumerate(rows))
    return tuple(kept) if len(rows) > 1 else None
