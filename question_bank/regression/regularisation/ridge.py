"""Ridge regression's weights, from data or from their two sums, beside the plain fit."""

from typing import Annotated

from byhand import kit, limits
from byhand.kit import Point, Q, mistake, part, step
from byhand.maths import matrices
from byhand.maths.definiteness import examine
from byhand.maths.matrices import Matrix

from .. import base, fitting
from ..algorithms import equations, linear_model

_LARGEST_DENOMINATOR = 99


class Given(kit.Givens):
    penalty: base.Penalty
    points: kit.Points = ()
    y: kit.Targets = ()
    sum_xx: Annotated[
        Matrix,
        kit.Input(kit.read_matrix, 'in place of the data, the sum of x xᵀ: "14" or "5 2; 2 3"'),
    ] = ()
    sum_xy: Annotated[
        Point, kit.described(kit.Numbers, 'with sum_xx, the sum of y x: "9" or "4, 1"')
    ] = ()
    n: Annotated[
        int, kit.described(kit.Count, "with the sums and a mean loss, the number of points")
    ] = 0
    test: base.Test = ()
    bias: base.Bias = "no"
    squared_loss: base.SquaredLoss = "sum"
    bias_penalty: Annotated[
        str, kit.yes_or_no("whether an intercept is penalised; yes is the default")
    ] = "yes"


class Shape(base.Shape, frozen=True):
    # The variant is "data", "sums" or "intercept".
    most = {"points": 6, "dimensions": 2}

    bias_penalty: str = "yes"


class Ridge(base.Kind[Given]):
    headline = "weights"
    draws_compared = 2
    shapes = {
        "easy": [
            Shape(points=3, dimensions=1, variant="data"),
            Shape(points=6, dimensions=1, variant="sums"),
        ],
        "medium": [
            Shape(points=4, dimensions=2, variant="sums"),
            Shape(points=2, dimensions=2, variant="data"),
        ],
        "hard": [
            Shape(points=4, dimensions=2, variant="data"),
            Shape(points=4, dimensions=1, variant="intercept"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        count, bias = max(shape.points, shape.weight_count), shape.drawn_bias
        points = base.small_points(rng, count, shape.dimensions)
        rows = linear_model.feature_rows(points, bias)
        trend = matrices.applied(rows, base.signed(rng, shape.weight_count, 2))
        y = matrices.difference(trend, base.wholes(rng, count, -2, 2))
        penalty = Q(rng.integer(1, 9 if shape.weight_count == 1 else 5))
        rules = (bias, shape.squared_loss, shape.bias_penalty)
        if shape.variant == "sums":
            sums = linear_model.sum_xx(rows), linear_model.sum_xy(rows, y)
            return Given(penalty, (), (), *sums, count * (shape.squared_loss == "mean"), (), *rules)
        is_long = count > shape.weight_count > 1
        test = base.new_point(rng, points, shape.dimensions, 5) if is_long else ()
        return Given(penalty, points, y, (), (), 0, test, *rules)

    def validate(self) -> None:
        given = self.given
        names = ("sum_xx", "sum_xy") if given.sum_xx or given.sum_xy else ("points", "y")
        for name in ("points", "y", "sum_xx", "sum_xy"):
            if bool(getattr(given, name)) != (name in names):
                raise kit.InputError("Give either points and y, or sum_xx and sum_xy.", name)
        if given.sum_xx:
            self._check_sums()

    def _check_sums(self) -> None:
        given, size = self.given, len(self.given.sum_xy)
        limits.at_most(size, limits.DIMENSIONS, "features", "sum_xy")
        if {len(given.sum_xx), len(given.sum_xx[0])} != {size} or size <= (given.bias == "yes"):
            raise kit.InputError(
                "sum_xx needs a row and a column for each weight, and sum_xy an entry for each.",
                "sum_xx",
            )
        if not examine(given.sum_xx).valid:
            raise kit.InputError(
                "No data have this sum_xx: it must be symmetric, with no negative eigenvalue.",
                "sum_xx",
            )
        if matrices.applied(given.sum_xx, self.plain_weights) != given.sum_xy:
            raise kit.InputError(
                "No data have these sums: sum_xy must be a combination of the rows of sum_xx.",
                "sum_xy",
            )
        if given.squared_loss == "mean" and not given.n:
            raise kit.InputError("A mean loss needs n, the number of points.", "n")
        if given.test and len(linear_model.features(given.test, given.bias)) != size:
            raise kit.InputError("test needs one coordinate for each feature.", "test")

    def fit(self, shape: Shape) -> bool:
        both = (self.weights, self.plain_weights)
        return (
            all(map(all, (*self.sum_xx, *both)))
            and not equations.is_singular(self.sum_xx)
            and kit.tidy(both, _LARGEST_DENOMINATOR)
            # Every version then works in fractions, and none in whole numbers or short decimals.
            and not base.is_multiple_of(self.weights, Q(1, 100))
            and (len(self.weights) > 1 or not base.is_multiple_of(self.plain_weights, Q(1, 100)))
        )

    @property
    def frees_intercept(self) -> bool:
        return self.given.bias == "yes" and self.given.bias_penalty == "no"

    @step
    def sum_xx(self) -> Matrix:
        return self.given.sum_xx or linear_model.sum_xx(self.rows)

    @step
    def sum_xy(self) -> Point:
        return self.given.sum_xy or linear_model.sum_xy(self.rows, self.given.y)

    @step
    def added(self) -> Q:
        """What the penalty adds to the diagonal."""
        count = len(self.given.points) or self.given.n
        return self.given.penalty * (count if self.given.squared_loss == "mean" else 1)

    @step
    def system(self) -> Matrix:
        first = Q(0) if self.frees_intercept else self.added
        return equations.with_diagonal(self.sum_xx, (first, *[self.added] * (len(self.sum_xy) - 1)))

    @part(
        "point",
        marks=2,
        symbol=lambda s: base.weight_symbol(len(s.sum_xy)),
        rough=base.if_long("weights"),
    )
    def weights(self) -> Point:
        return equations.shortest_solution(self.system, self.sum_xy)

    @part("number", symbol=r"\hat y", rough=base.if_long("prediction"))
    def prediction(self) -> Q | None:
        return fitting.prediction_at_test(self, self.weights)

    @part(
        "point",
        symbol=lambda s: base.weight_symbol(len(s.sum_xy)) + r"_{\text{LS}}",
        rough=base.if_long("plain_weights"),
    )
    def plain_weights(self) -> Point:
        return equations.shortest_solution(self.sum_xx, self.sum_xy)

    @part("number", symbol=r"w/w_{\text{LS}}", rough=base.if_long("ratio"))
    def ratio(self) -> Q | None:
        is_defined = len(self.sum_xy) == 1 and self.sum_xy[0]
        return self.weights[0] / self.plain_weights[0] if is_defined else None

    @mistake("system")
    def added_everywhere(self) -> Matrix | None:
        rows = tuple(tuple(entry + self.added for entry in row) for row in self.sum_xx)
        return rows if len(rows) > 1 else None

    @mistake("sum_xx")
    def wrong_product(self) -> Matrix | None:
        is_square = self.rows and len(self.rows) == len(self.rows[0]) > 1
        return matrices.gram(self.rows) if is_square else None

    @mistake("added")
    def subtracted(self) -> Q | None:
        is_solvable = not equations.is_singular(matrices.shifted(self.sum_xx, self.added))
        return -self.added if is_solvable else None

    @mistake("added")
    def doubled(self) -> Q:
        return 2 * self.added

    @mistake("added")
    def count_left_out(self) -> Q | None:
        return self.given.penalty if self.given.squared_loss == "mean" else None

    @mistake("ratio")
    def ratio_inverted(self) -> Q | None:
        return self.ratio and 1 / self.ratio
