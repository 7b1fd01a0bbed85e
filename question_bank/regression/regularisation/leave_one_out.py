"""Leave-one-out cross-validation of a least-squares fit: one fold, or all and their mean error."""

from typing import Annotated

from byhand import kit, limits
from byhand.kit import Point, Q, mistake, part, step
from byhand.maths import matrices
from byhand.maths.matrices import Matrix
from byhand.maths.points import dot, squared_distance

from .. import base
from ..algorithms import equations, linear_model

_LARGEST_MISS = 9
_LEAST_GAP = Q(1, 10)


class Given(kit.Givens):
    points: kit.Points
    y: kit.Targets
    held_out: Annotated[
        int, kit.described(kit.PointNumber, "for one fold only, the point that is left out")
    ] = 0
    bias: base.Bias = "no"


class Shape(base.Shape, frozen=True):
    # The variant is "one-fold", "all-folds", or "intercept" for all folds of a line with one.
    most = {"points": 4, "dimensions": 1}
    least = {"points": 3}


def _fold_names(chain: "LeaveOneOut") -> list[kit.Label]:
    return [kit.Label(f"fold {i + 1}") for i in chain.folds]


class LeaveOneOut(base.Kind[Given]):
    headline = "error"
    pool = (1_000, 1_000)
    draws_compared = 1
    shapes = {
        "easy": [Shape(points=4, dimensions=1, variant="one-fold")],
        "medium": [
            Shape(points=3, dimensions=1, variant="all-folds"),
            Shape(points=3, dimensions=1, variant="intercept"),
        ],
        "hard": [Shape(points=4, dimensions=1, variant="all-folds")],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if shape.variant == "one-fold":
            points = base.small_points(rng, shape.points, 1)
        elif shape.drawn_bias == "yes" and shape.points == 3:
            points = tuple(sorted(kit.scattered(rng, shape.points, 1, -1, 3)))
        else:
            # Few sums of squares divide neatly, so the points are small and may repeat.
            reach = 1 if shape.drawn_bias == "yes" else 2
            points = tuple((x,) for x in sorted(base.wholes(rng, shape.points, -reach, reach)))
        rows = linear_model.feature_rows(points, shape.drawn_bias)
        trend = matrices.applied(rows, base.signed(rng, shape.weight_count, 4))
        y = matrices.difference(trend, base.wholes(rng, shape.points, -3, 3))
        held_out = rng.integer(1, shape.points) if shape.variant == "one-fold" else 0
        return Given(points, y, held_out, shape.drawn_bias)

    def validate(self) -> None:
        count = len(self.given.points)
        if count < 2:
            raise kit.InputError("With one point there is nothing left to fit to.", "points")
        if self.given.held_out > count:
            raise kit.InputError(f"There are only {count} points to leave out.", "held_out")
        if not self.given.held_out:
            limits.at_most(count, limits.PAIRED_POINTS, "points", "points")

    def identity(self) -> tuple[object, ...]:
        held_out = self.given.held_out
        return self.given.unordered(), self.given.points[held_out - 1] if held_out else ()

    def fit(self, shape: Shape) -> bool:
        labelled = set(zip(self.given.points, self.given.y, strict=True))
        unit = Q(1, 10 if self.given.held_out else 2)
        return (
            all(base.is_multiple_of(self._fitted(i), unit) for i in self.folds)
            and len(labelled) == shape.points
            and len(set(self.given.points)) >= 3
            and not self.has_free_weights
            and 0 < base.largest_size(self.misses) <= _LARGEST_MISS
            and all(map(any, self.fitted))
            and not base.is_multiple_of(self.fitted, 1)
            # Fitting to all the points by mistake has to show in the weights.
            and any(squared_distance(each, self.whole_fit) > _LEAST_GAP**2 for each in self.fitted)
        )

    @property
    def folds(self) -> list[int]:
        """The positions of the points that are left out in turn."""
        return [self.given.held_out - 1] if self.given.held_out else [*range(len(self.rows))]

    def training(self, position: int) -> tuple[Matrix, Point]:
        """Return the features and the labels of the other points."""
        rows, y = self.rows, self.given.y
        return (*rows[:position], *rows[position + 1 :]), (*y[:position], *y[position + 1 :])

    def sums(self, position: int) -> tuple[Matrix, Point]:
        rows, y = self.training(position)
        return linear_model.sum_xx(rows), linear_model.sum_xy(rows, y)

    def _fitted(self, position: int) -> Point:
        return equations.shortest_solution(*self.sums(position))

    @property
    def has_free_weights(self) -> bool:
        """Whether some fold has no unique fit."""
        return any(equations.is_singular(self.sums(i)[0]) for i in self.folds)

    @step
    def whole_fit(self) -> Point:
        return linear_model.least_squares(self.rows, self.given.y)

    @step
    def training_misses(self) -> Point:
        return linear_model.residuals(self.rows, self.given.y, self.whole_fit)

    @step
    def fitted(self) -> list[Point]:
        return [self._fitted(i) for i in self.folds]

    @part(
        "point",
        marks=2,
        symbol=lambda s: base.weight_symbol(len(s.rows[0])),
        rough=base.if_long("weights"),
    )
    def weights(self) -> Point | None:
        return self.fitted[0] if self.given.held_out else None

    @part("points", marks=2, items=_fold_names, rough=base.if_long("fold_weights"))
    def fold_weights(self) -> list[Point] | None:
        return None if self.given.held_out else self.fitted

    @step
    def predictions(self) -> Point:
        pairs = zip(self.fold_weights or [self.weights or ()], self.folds, strict=True)
        return tuple(dot(weights, self.rows[i]) for weights, i in pairs)

    @step
    def misses(self) -> Point:
        return matrices.difference(self.predictions, tuple(self.given.y[i] for i in self.folds))

    @part("number", rough=base.if_long("fold_error"))
    def fold_error(self) -> Q | None:
        return self.misses[0] ** 2 if self.given.held_out else None

    @part("number", marks=2, rough=base.if_long("error"))
    def error(self) -> Q | None:
        return None if self.given.held_out else linear_model.loss(self.misses, "mean")

    @mistake("fitted")
    def all_points_used(self) -> list[Point]:
        return [self.whole_fit] * len(self.folds)

    @mistake("error")
    def sum_for_mean(self) -> Q | None:
        return self.error and self.error * len(self.folds)

    @mistake("error")
    def unsquared(self) -> Q | None:
        return self.error and linear_model.absolute_sum(self.misses) / len(self.folds)

    @mistake("fold_error")
    def miss_unsquared(self) -> Q | None:
        return self.fold_error and abs(self.misses[0])

    @mistake("fitted")
    def intercept_left_out(self) -> list[Point] | None:
        if self.given.bias == "no":
            return None
        plain = LeaveOneOut(Given(self.given.points, self.given.y, self.given.held_out))
        return [(Q(0), *weights) for weights in plain.fitted]
