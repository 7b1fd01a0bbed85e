"""The links from points to their kernel matrix, centred in feature space."""

from functools import cached_property
from typing import Any, ClassVar, TypeVar

from byhand import kit
from byhand.kit import Exact, part, step
from byhand.maths import matrices
from byhand.maths.exact import approximate, exact, rounded, total
from byhand.maths.kernels import Kernel
from byhand.maths.matrices import Matrix
from byhand.maths.pair_tables import pair_table

from ..base import Data, Kind

# Powers of e are kept to this many places where their sums would be too long to write.
_PLACES = 30


class Kernelled(Data, kw_only=True):
    kernel: kit.KernelChoice


G = TypeVar("G", bound=Kernelled)


def _with_zero_sums(chain: "Centring[Any]", rows: Matrix) -> Matrix | None:
    """A centred matrix is symmetric, its rows add up to 0, and its diagonal is not negative."""
    if rows != matrices.transposed(rows):
        return None
    diagonal = [exact(row[i] - total(row)) for i, row in enumerate(rows)]
    if any(approximate(entry) < 0 for entry in diagonal):
        return None
    return tuple((*row[:i], diagonal[i], *row[i + 1 :]) for i, row in enumerate(rows))


class Centring(Kind[G]):
    # The most points whose RBF values are centred exactly.
    most_exact: ClassVar[int] = 0

    @cached_property
    def is_rough(self) -> bool:
        return self.given.kernel.name == "rbf" and len(self.data) > self.most_exact

    @property
    def needs_centred(self) -> bool:
        return True

    def workable(self, values: Any) -> tuple[Exact, ...]:
        return (
            tuple(rounded(value, _PLACES) for value in values) if self.is_rough else tuple(values)
        )

    @step
    def kernel(self) -> Kernel:
        return self.given.kernel

    @part("matrix", marks=2, symbol=r"\mathbf K")
    def gram(self) -> Matrix:
        return pair_table(self.data, self.kernel)

    @step
    def entries(self) -> Matrix:
        return tuple(map(self.workable, self.gram))

    @part(
        "numbers",
        ask=False,
        items=lambda s: kit.subscripted("m", "m", len(s.data)),
        rough=lambda s: s.is_rough,
    )
    def row_means(self) -> tuple[Exact, ...]:
        return matrices.row_means(self.entries)

    @step
    def overall(self) -> Exact:
        return exact(total(self.row_means) / len(self.data))

    @part(
        "matrix",
        marks=2,
        symbol=r"\tilde{\mathbf K}",
        as_option=_with_zero_sums,
        rough=lambda s: s.is_rough,
    )
    def centred(self) -> Matrix | None:
        return self.worked_centred() if self.needs_centred else None

    def worked_centred(self) -> Matrix:
        return matrices.doubly_centred(self.entries, self.row_means, self.overall)
