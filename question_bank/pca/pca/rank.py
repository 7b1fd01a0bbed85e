"""How many principal components leave no residue."""

from functools import cached_property

from byhand import kit
from byhand.kit import mistake, part, step
from byhand.maths import matrices
from byhand.maths.matrices import Matrix, Reduction
from byhand.maths.points import point

from .. import whole_data
from ..base import Data, DataShape, Kind

_LARGEST = 12


class Shape(DataShape, frozen=True):
    most = {"points": 7, "dimensions": 6}
    least = {"points": 4, "dimensions": 3}


def _differences(rng: kit.Rng, count: int, size: int, rank: int) -> list[list[int]]:
    """Rows that reduce to `rank` steps of a staircase, by whole multiples that are never 0."""
    new = {0, *rng.sample(range(1, count), rank - 1)}
    stairs: list[list[int]] = []
    rows = []
    for position in range(count):
        weights = [whole_data.signed(rng, 1, 3 if rank == 1 else 2) for _ in stairs]
        if position in new:
            rest = whole_data.wholes(rng, size - len(stairs) - 1, -2, 2)
            stairs.append([0] * len(stairs) + [whole_data.signed(rng, 1, 2), *rest])
            weights.append(1)
        rows.append(whole_data.mixed(weights, stairs))
    return rows


class Rank(Kind[Data]):
    headline = "components"
    shapes = {
        "easy": [Shape(points=4, dimensions=3)],
        "medium": [Shape(points=5, dimensions=4), Shape(points=4, dimensions=5, form="matrix")],
        "hard": [Shape(points=6, dimensions=4, form="matrix"), Shape(points=5, dimensions=6)],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Data:
        # The rank is chosen once, or the ranks with the smallest numbers would come up most.
        rank = min(shape.points - 1, shape.dimensions) - rng.integer(0, 2)
        while True:
            first = whole_data.wholes(rng, shape.dimensions, -3, 5)
            rows = _differences(rng, shape.points - 1, shape.dimensions, rank)
            points = [
                point(*first),
                *(point(*whole_data.mixed((1, 1), (first, r))) for r in rows),
            ]
            largest = max(abs(entry) for each in points for entry in each)
            if len(set(points)) == shape.points and largest <= _LARGEST:
                return Data(*shape.laid_out(tuple(points)))

    def validate(self) -> None:
        self.given.check_size()

    @part("points", ask=False, items=lambda s: s.names[1:])
    def differences(self) -> Matrix | None:
        return tuple(matrices.difference(each, self.data[0]) for each in self.data[1:]) or None

    @step
    def reductions(self) -> list[Reduction]:
        return matrices.eliminate(self.differences or ())

    @part(
        "count", marks=2, between=lambda s: (min(1, s.components), max(len(s.data), len(s.data[0])))
    )
    def components(self) -> int:
        return sum(reduction.is_new for reduction in self.reductions)

    @part("count", ask=False)
    def zero_eigenvalues(self) -> int:
        return len(self.data[0]) - self.components

    def _unless_met(self, count: int, *met: int | None) -> int | None:
        """Mistakes that agree would steer the draw away from their rank."""
        return None if count in (self.components, *met) else count

    @cached_property
    def _raw_rank(self) -> int:
        return matrices.rank(self.data)

    @mistake("components")
    def not_centred(self) -> int | None:
        return self._unless_met(self._raw_rank)

    @mistake("components")
    def counted_features(self) -> int | None:
        return self._unless_met(len(self.data[0]), self._raw_rank)

    @mistake("components")
    def counted_points(self) -> int | None:
        return self._unless_met(len(self.data), self._raw_rank, len(self.data[0]))
