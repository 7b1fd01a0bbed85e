"""The kernel matrix of a few points, and that matrix centred."""

from byhand import kit
from byhand.kit import Q, mistake
from byhand.maths import matrices, points
from byhand.maths.exact import total
from byhand.maths.kernels import Kernel
from byhand.maths.matrices import Matrix
from byhand.maths.pair_tables import pair_table

from .. import whole_data
from ..base import DataShape, is_whole
from ..whole_data import inner
from . import mistakes
from .centring import Centring, Kernelled

MOST_POINTS = 20
_LARGEST = 225


class Shape(DataShape, frozen=True):
    most = {"points": 4, "dimensions": 3}
    least = {"points": 2, "dimensions": 2}


def _has_whole_means(spots: list[list[int]], offset: int) -> bool:
    sums = [sum((inner(a, b) + offset) ** 2 for b in spots) for a in spots]
    return not any(added % len(spots) for added in sums) and not sum(sums) % len(spots) ** 2


class KernelMatrix(Centring[Kernelled]):
    headline = "centred"
    most_exact = 3
    pool = (1_000, 1_000)
    shapes = {
        "easy": [Shape(points=2, dimensions=2, variant="whole")],
        "medium": [Shape(points=3, dimensions=2, variant="whole")],
        "hard": [
            Shape(points=3, dimensions=3, variant="fractions", form="matrix"),
            Shape(points=4, dimensions=2, variant="whole", form="matrix"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Kernelled:
        offset, reach = rng.integer(1, 5), 2 if shape.dimensions > 2 else 3
        while True:
            spots = [
                whole_data.wholes(rng, shape.dimensions, -reach, reach) for _ in range(shape.points)
            ]
            is_small = all((inner(spot, spot) + offset) ** 2 <= _LARGEST for spot in spots)
            if is_small and _has_whole_means(spots, offset) == (shape.variant == "whole"):
                break
        listed = tuple(points.point(*spot) for spot in spots)
        return Kernelled(*shape.laid_out(listed), kernel=Kernel("polynomial", 2, Q(offset)))

    def validate(self) -> None:
        self.given.check_size(MOST_POINTS)
        self.given.kernel.check(self.data)

    def fit(self, shape: Shape) -> bool:
        is_alike = shape.variant == "whole" or not is_whole(self.overall)
        return len(set(self.data)) == shape.points and is_alike

    @mistake("centred")
    def one_side_only(self) -> Matrix:
        pairs = zip(self.entries, self.row_means, strict=True)
        return tuple(tuple(total((entry, -mean)) for entry in row) for row, mean in pairs)

    no_offset = mistakes.no_offset
    not_raised = mistakes.not_raised
    half_the_width = mistakes.half_the_width

    @mistake("overall")
    def mean_not_added_back(self) -> Q:
        return Q(0)

    @mistake("centred")
    def centred_the_points(self) -> Matrix:
        mean = points.mean(self.data)
        return pair_table([matrices.difference(each, mean) for each in self.data], self.kernel)
