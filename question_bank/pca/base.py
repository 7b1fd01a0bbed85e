"""What the subject's kinds share: a data set, the shape of one, and the template helpers."""

from collections.abc import Hashable
from functools import cached_property
from typing import Annotated, Any, TypeAlias, TypeVar

from msgspec import structs

from byhand import kit, limits
from byhand.kit import Point, Q
from byhand.kit.matrices import HELPERS
from byhand.maths import matrices, points
from byhand.maths.exact import leaves

from . import figures

G = TypeVar("G", bound=kit.Givens)

# The longest feature map that is written out.
MOST_FEATURES = 35

_DIVISORS = kit.one_of(
    "n", "n-1", **{"1/n": "n", "1/(n-1)": "n-1", "sample": "n-1", "population": "n"}
)
Divisor: TypeAlias = Annotated[
    str, kit.Input(_DIVISORS.read, "what the covariance divides by: n (the default) or n-1")
]


class Data(kit.Givens):
    points: kit.DataTable = ()
    # Left out, the points are rows, and the question lists them.
    points_as: kit.PointsAs = ""

    def listed_points(self) -> tuple[Point, ...]:
        return matrices.transposed(self.points) if self.points_as == "columns" else self.points

    def unordered(self) -> Hashable:
        return tuple(sorted(self.listed_points())), structs.astuple(self)[2:]

    def check_size(self, most_points: int = limits.POINTS, most: int = limits.DIMENSIONS) -> None:
        if not (listed := self.listed_points()):
            raise kit.InputError(
                'There are no points. Give points such as "(0,0) (2,1) (1,2)".', "points"
            )
        limits.at_most(len(listed), most_points, "points", "points")
        limits.at_most(len(listed[0]), most, "coordinates in a point", "points")


def divisor_for(count: int, rule: str) -> int:
    if rule != "n" and count == 1:
        raise kit.InputError(
            "With one point, n-1 is 0. Give more points, or divide by n.", "divisor"
        )
    return count - (rule != "n")


class DataShape(kit.BaseShape, frozen=True):
    most = {"points": 8, "dimensions": 4}
    least = {"points": 4, "dimensions": 2}

    points: int = 0
    dimensions: int = 0
    variant: str = ""
    # "matrix" prints the data as one, laid out by the rule `data_matrix`.
    form: str = ""
    data_matrix: str = "columns"
    divisor: str = "n"

    def laid_out(self, listed: tuple[Point, ...]) -> tuple[tuple[Point, ...], str]:
        """The first two inputs of `Data`."""
        layout = self.data_matrix if self.form == "matrix" else ""
        return matrices.transposed(listed) if layout == "columns" else listed, layout


class Kind(kit.Kind[G]):
    # Some shapes have few numbers that are fit to do by hand, and a large class may outnumber them.
    may_repeat = True
    template_helpers = {
        **HELPERS,
        "applied": matrices.applied,
        "diagonal": matrices.diagonal,
        "dot": points.dot,
        "eliminate": matrices.eliminate,
        "figures": figures,
        "primitive": matrices.primitive,
        "scaled": matrices.scaled,
        "shifted": matrices.shifted,
        "transposed": matrices.transposed,
    }

    @cached_property
    def data(self) -> tuple[Point, ...]:
        return self.given.listed_points()

    def shape_fields(self) -> dict[str, int]:
        # Few sizes have numbers that are fit to do by hand, so a make-up keeps to the level's.
        return {}


def is_whole(*values: Any) -> bool:
    return all(isinstance(n, Q | int) and n.denominator == 1 for n in leaves(values))
