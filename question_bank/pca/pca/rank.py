"""How many principal components leave no residue, from points or from relations."""

from collections.abc import Hashable
from functools import cached_property
from typing import Annotated

from byhand import kit, limits
from byhand.kit import mistake, part, step
from byhand.maths import matrices
from byhand.maths.matrices import Matrix, Reduction
from byhand.maths.points import point

from .. import whole_data
from ..base import Data, DataShape, Kind
from ..relations import MOST_VECTORS, Relation, Relations, drawn_relations, relation_of

_LARGEST = 12


class Given(Data):
    relations: Relations = ()
    count: Annotated[
        int,
        kit.described(kit.Count, "how many points or features, if more than the relations name"),
    ] = 0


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


class Rank(Kind[Given]):
    headline = "components"
    # These give relations between the points, which are the columns, or between the features.
    variants = ("columns", "features")
    shapes = {
        "easy": [Shape(points=4, dimensions=3)],
        "medium": [Shape(points=5, dimensions=4), Shape(points=4, dimensions=5, form="matrix")],
        "hard": [Shape(points=6, dimensions=4, form="matrix"), Shape(points=5, dimensions=6)],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if shape.variant:
            count, letter = rng.integer(6, 8), "x" if shape.variant == "columns" else "f"
            return Given(relations=drawn_relations(rng, count, letter), count=count)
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
                return Given(*shape.laid_out(tuple(points)))

    def validate(self) -> None:
        given = self.given
        if not given.relations:
            if given.count:
                raise kit.InputError("The count goes with relations. Leave it out.", "count")
            given.check_size()
            return
        if given.points:
            raise kit.InputError("Give points or relations, but not both.", "relations")
        limits.at_most(given.count, MOST_VECTORS, "vectors", "count")
        if 0 < given.count < self.count:
            raise kit.InputError(
                f"The relations name vector {self.count}. Raise the count.", "count"
            )
        if not self.are_features and any(row[-1] for row in self._rows):
            raise kit.InputError(
                "A number cannot be added to a point. For features, use the letter f.", "relations"
            )
        if any(row.is_new and not any(row.left[:-1]) for row in self.reductions):
            raise kit.InputError("The relations contradict each other.", "relations")

    def identity(self) -> Hashable:
        return tuple(sorted(self.data)), (self.letter, *self._rows) if self.relations else ()

    @cached_property
    def relations(self) -> list[Relation]:
        return list(map(relation_of, self.given.relations))

    @cached_property
    def letter(self) -> str:
        return max((term.letter for each in self.relations for term in each.terms), default="")

    @property
    def are_features(self) -> bool:
        return self.letter == "f"

    @cached_property
    def count(self) -> int:
        """How many vectors the relations are among."""
        named = (term.number for each in self.relations for term in each.terms)
        return max((self.given.count, *named))

    @property
    def _rows(self) -> Matrix:
        return tuple(relation.row(self.count) for relation in self.relations)

    @part("points", ask=False, items=lambda s: s.names[1:])
    def differences(self) -> Matrix | None:
        return tuple(matrices.difference(each, self.data[0]) for each in self.data[1:]) or None

    @step
    def reductions(self) -> list[Reduction]:
        return matrices.eliminate(self.differences or self._rows)

    @property
    def _independent(self) -> int:
        return sum(reduction.is_new for reduction in self.reductions)

    @part("count", ask=False)
    def independent_relations(self) -> int | None:
        return self._independent if self.relations else None

    @property
    def _left_free(self) -> int:
        return self.count - (self.independent_relations or 0)

    @part("count", ask=False, between=lambda s: (1, s.count))
    def matrix_rank(self) -> int | None:
        return self._left_free if self.relations and not self.are_features else None

    @step
    def unbalanced(self) -> list[int]:
        """The positions of the relations that would fail if all the points were moved alike."""
        return [position for position, row in enumerate(self._rows) if sum(row)]

    @property
    def _most(self) -> int:
        return self.count or max(len(self.data), len(self.data[0]))

    @part("count", marks=2, between=lambda s: (min(1, s.components), s._most))
    def components(self) -> int:
        if self.matrix_rank is not None:
            return self.matrix_rank - (not self.unbalanced)
        return self._left_free if self.relations else self._independent

    @part("count", ask=False)
    def zero_eigenvalues(self) -> int | None:
        if self.matrix_rank is not None:
            return None
        return (self.count or len(self.data[0])) - self.components

    def _unless_met(self, count: int, *met: int | None) -> int | None:
        """Mistakes that agree would steer the draw away from their rank."""
        return None if count in (self.components, *met) else count

    @cached_property
    def _raw_rank(self) -> int:
        return matrices.rank(self.data) if self.data else self.matrix_rank or self.components

    @mistake("components")
    def not_centred(self) -> int | None:
        return self._unless_met(self._raw_rank)

    @mistake("components")
    def counted_features(self) -> int | None:
        return self._unless_met(len(self.data[0]), self._raw_rank) if self.data else None

    @mistake("components")
    def counted_points(self) -> int | None:
        if not self.data:
            return None
        return self._unless_met(len(self.data), self._raw_rank, len(self.data[0]))

    @mistake("independent_relations")
    def every_relation_counted(self) -> int | None:
        stated = len(self.relations)
        return stated if self._independent < stated <= self.count else None

    @mistake("components")
    def relations_ignored(self) -> int | None:
        return self._unless_met(self.count, self._raw_rank) if self.relations else None
