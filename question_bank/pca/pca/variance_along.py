"""The variance along a given direction, and the most that any direction has."""

from typing import Annotated

from byhand import kit
from byhand.kit import Exact, Point, Q, mistake, part, step
from byhand.kit.expressions import without_roots
from byhand.maths import matrices
from byhand.maths.exact import rough_sqrt
from byhand.maths.points import dot, point
from byhand.maths.spectra import Spectrum

from .. import covariance_links, whole_data
from ..base import DataShape, is_whole

# Their squared lengths divide 10 or 25 in the plane, so that the variance is a short decimal.
_PLANE = ((1, 2), (1, 3), (3, 4), (1, 1))
_SPACE = ((1, 2, 2), (1, 1, 2), (1, 1, 1), (1, 2, 3))


class Given(covariance_links.SampleOrMatrix, kw_only=True):
    direction: Annotated[
        Point,
        kit.Input(
            lambda raw: kit.read_point(without_roots(raw)),
            'a vector of any length, such as "(1,2)" or "(1,2)/√5"',
        ),
    ]


class VarianceAlong(covariance_links.Spread[Given]):
    headline = "variance"
    shapes = {
        "easy": [DataShape(dimensions=2, variant="from-matrix")],
        "medium": [
            DataShape(points=4, dimensions=2, variant="from-points"),
            DataShape(points=5, dimensions=2, variant="from-points", form="matrix"),
        ],
        "hard": [DataShape(dimensions=3, variant="from-matrix")],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: DataShape) -> Given:
        sizes = rng.choice(_PLANE if shape.dimensions == 2 else _SPACE)
        direction = whole_data.turned(rng, (*sizes, 1)[: shape.dimensions])
        return Given(**covariance_links.drawn_spread(rng, shape), direction=point(*direction))

    def validate(self) -> None:
        super().validate()
        direction, size = self.given.direction, len((self.data or self.given_matrix)[0])
        if len(direction) != size:
            raise kit.InputError(
                f"The numbers of coordinates differ: {len(direction)} in direction, but {size} in "
                "the data. Give the same number in both.",
                "direction",
            )
        if not any(direction):
            raise kit.InputError("The zero vector has no direction. Give another.", "direction")

    def fit(self, shape: DataShape) -> bool:
        return not is_whole(self.variance)

    @step
    def pushed(self) -> Point:
        return matrices.applied(self.matrix, self.given.direction)

    @step
    def form(self) -> Q:
        return dot(self.given.direction, self.pushed)

    @step
    def squared_length(self) -> Q:
        return dot(self.given.direction, self.given.direction)

    @part("number", marks=2)
    def variance(self) -> Q:
        return self.form / self.squared_length

    @step
    def spectrum(self) -> Spectrum:
        return Spectrum(self.matrix, only_largest=True)

    @part("number", rough=lambda s: not s.spectrum.roots[0].is_exact)
    def greatest(self) -> Exact:
        return self.spectrum.values[0]

    @mistake("squared_length")
    def not_unit(self) -> Q:
        return Q(1)

    @mistake("squared_length")
    def divided_by_length(self) -> Q:
        return rough_sqrt(self.squared_length)

    not_centred = covariance_links.not_centred

    @mistake("form")
    def diagonal_only(self) -> Q:
        return dot(matrices.diagonal(self.matrix), tuple(u * u for u in self.given.direction))

    @mistake("greatest")
    def largest_diagonal(self) -> Q:
        return max(matrices.diagonal(self.matrix))

    @mistake("greatest")
    def total_variance(self) -> Q:
        return matrices.trace(self.matrix)

    divided_by_one_less = covariance_links.divided_by_one_less
    divided_by_n = covariance_links.divided_by_n
