"""The links from points to their covariance matrix, and the slips made on the way."""

from itertools import combinations
from typing import Annotated, Any, TypeVar

from byhand import kit, limits
from byhand.kit import Point, mistake, part, step
from byhand.kit.matrices import neat
from byhand.maths import matrices, points
from byhand.maths.definiteness import examine
from byhand.maths.matrices import Matrix

from . import whole_data
from .base import Data, DataShape, Divisor, Kind, divisor_for


class Sample(Data):
    divisor: Divisor = "n"


class SampleOrMatrix(Sample):
    covariance: Annotated[
        Matrix,
        kit.described(kit.Matrix, 'the covariance matrix, such as "2 1; 1 2"', from_file=False),
    ] = ()


G = TypeVar("G", bound=Sample)


def drawn_spread(rng: kit.Rng, shape: DataShape) -> dict[str, Any]:
    """The inputs of `SampleOrMatrix`, with whole eigenvalues."""
    if shape.variant == "from-matrix":
        return {"covariance": whole_data.block_matrix(rng, shape.dimensions)}
    if shape.dimensions != 2:
        raise kit.InputError('Points are drawn in two dimensions. Use variant = "from-matrix".')
    divisor = divisor_for(shape.points, shape.divisor)
    cloud = whole_data.plane_cloud(rng, shape.points, divisor, shape.variant == "on-a-line")
    table, layout = shape.laid_out(cloud)
    return {"points": table, "points_as": layout, "divisor": shape.divisor}


def _check_covariance(rows: Matrix) -> None:
    limits.at_most(len(rows), limits.DIMENSIONS, "rows in the covariance matrix", "covariance")
    finding = examine(rows)
    i, j = (position + 1 for position in finding.entry)
    witness = ", ".join(map(str, finding.witness))
    faults = {
        "not-square": f"it is {len(rows)} by {len(rows[0])}, and not square",
        "asymmetric": f"row {i}, column {j} differs from row {j}, column {i}",
        "diagonal": f"the variance in row {i} is negative",
        "negative": f"the variance along ({witness}) would be negative",
    }
    if not finding.valid:
        raise kit.InputError(
            f"That is no covariance matrix: {faults[finding.reason]}. Check its entries.",
            "covariance",
        )


def _if_a_covariance(chain: object, rows: Matrix) -> Matrix | None:
    """No variance is negative, and no covariance exceeds what its two variances allow."""
    pairs = combinations(range(len(rows)), 2)
    is_bounded = all(rows[i][j] ** 2 <= rows[i][i] * rows[j][j] for i, j in pairs)
    return rows if is_bounded and min(matrices.diagonal(rows)) >= 0 else None


class Spread(Kind[G]):
    @property
    def given_matrix(self) -> Matrix:
        return getattr(self.given, "covariance", ())

    def validate(self) -> None:
        if isinstance(self.given, SampleOrMatrix) and bool(self.data) == bool(self.given_matrix):
            raise kit.InputError(
                'Give either points, such as "(0,0) (2,1) (1,2)", or covariance, such as '
                '"2 1; 1 2", but not both.',
                "points",
            )
        if self.given_matrix:
            _check_covariance(self.given_matrix)
        else:
            self.given.check_size()
            divisor_for(len(self.data), self.given.divisor)

    @part("point", symbol=r"\boldsymbol\mu", ask=lambda s: s.headline == "covariance")
    def mean(self) -> Point | None:
        return points.mean(self.data) if self.data else None

    @step
    def centred(self) -> Matrix:
        return tuple(matrices.difference(each, self.mean or ()) for each in self.data)

    @step
    def divisor(self) -> int:
        return divisor_for(len(self.data), self.given.divisor)

    @step
    def scatter(self) -> Matrix:
        return matrices.gram(matrices.transposed(self.centred))

    @part(
        "matrix",
        marks=2,
        symbol=r"\mathbf C",
        rough=lambda s: not neat(s.covariance),
        as_option=_if_a_covariance,
    )
    def covariance(self) -> Matrix | None:
        return matrices.divided(self.scatter, self.divisor) if self.data else None

    @property
    def matrix(self) -> Matrix:
        """The covariance matrix, given or found."""
        return self.covariance or self.given_matrix


@mistake("centred", says="You did not subtract the mean from the points first.")
def not_centred(chain: Spread[Any]) -> Matrix | None:
    return chain.data or None


@mistake("divisor", says="You divided by $n-1$, but the question divides by $n$.")
def divided_by_one_less(chain: Spread[Any]) -> int | None:
    return chain.divisor - 1 if chain.divisor == len(chain.data) > 1 else None


@mistake("divisor", says="You divided by $n$, but the question divides by $n-1$.")
def divided_by_n(chain: Spread[Any]) -> int | None:
    return len(chain.data) if 0 < chain.divisor < len(chain.data) else None


@mistake("divisor", says="You added the products, but did not divide the sums.")
def not_divided(chain: Spread[Any]) -> int | None:
    return 1 if chain.data else None
