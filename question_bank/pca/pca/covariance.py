"""The mean and the covariance matrix of a few points."""

from itertools import combinations

from byhand import kit
from byhand.kit import mistake
from byhand.maths import matrices, points
from byhand.maths.matrices import Matrix

from .. import covariance_links, whole_data
from ..base import DataShape, divisor_for, is_whole

# With more points than this, nobody takes rows for columns without noticing the size.
_MOST_MISREAD = 5


class Covariance(covariance_links.Spread[covariance_links.Sample]):
    headline = "covariance"
    shapes = {
        "easy": [DataShape(points=4, dimensions=2, variant="whole")],
        "medium": [
            DataShape(points=5, dimensions=2, variant="fractions", form="matrix"),
            DataShape(points=6, dimensions=2, variant="whole"),
        ],
        "hard": [
            DataShape(points=4, dimensions=3, variant="fractions", form="matrix"),
            DataShape(points=5, dimensions=3, variant="whole", form="matrix"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: DataShape) -> covariance_links.Sample:
        multiple = divisor_for(shape.points, shape.divisor) if shape.variant == "whole" else 1
        cloud = whole_data.cloud(rng, shape.points, shape.dimensions, multiple)
        return covariance_links.Sample(*shape.laid_out(cloud), shape.divisor)

    def fit(self, shape: DataShape) -> bool:
        pairs = [self.matrix[i][j] for i, j in combinations(range(shape.dimensions), 2)]
        return (
            len(set(self.data)) == shape.points
            and all(pairs)
            and is_whole(pairs) == (shape.variant == "whole")
        )

    not_centred = covariance_links.not_centred
    divided_by_one_less = covariance_links.divided_by_one_less
    divided_by_n = covariance_links.divided_by_n
    not_divided = covariance_links.not_divided

    @mistake("scatter")
    def signs_dropped(self) -> Matrix:
        return matrices.gram(tuple(tuple(map(abs, c)) for c in matrices.transposed(self.centred)))

    @mistake("covariance")
    def rows_for_columns(self) -> Matrix | None:
        if not self.given.points_as or len(self.data) > _MOST_MISREAD:
            return None
        misread = matrices.transposed(self.data)
        mean = points.mean(misread)
        centred = [matrices.difference(each, mean) for each in misread]
        divisor = divisor_for(len(misread), self.given.divisor)
        return matrices.divided(matrices.gram(matrices.transposed(centred)), divisor)
