"""The leading eigenvector, as the kinds that find one carry it down their chains."""

from typing import NamedTuple

from byhand.kit import Exact, Point, Q
from byhand.maths import matrices
from byhand.maths.exact import approximate
from byhand.maths.points import dot
from byhand.maths.spectra import Root, Spectrum, rough_over_root


class Leading(NamedTuple):
    root: Root
    # More than one vector where the eigenvalue is repeated.
    basis: list[Point]

    @property
    def vector(self) -> Point:
        return self.basis[0]

    @property
    def is_rough(self) -> bool:
        return not self.root.is_rational

    def over_root(self, vector: Point, square: Q) -> tuple[Exact, ...]:
        """Exactly, unless the eigenvector is rough."""
        return (rough_over_root if self.is_rough else matrices.over_root)(vector, square)

    def unit(self, vector: Point) -> tuple[Exact, ...]:
        return self.over_root(vector, dot(vector, vector))


def leading(spectrum: Spectrum, value: Exact) -> Leading:
    """Returns the top eigenvector, for a student who found its eigenvalue to be `value`."""
    root, rows = spectrum.roots[0], spectrum.rows
    if value != root.value and len(rows) == 2 and rows[0][1]:
        # Whoever has a wrong eigenvalue gets no warning from the first row, which they then solve.
        near = approximate(value)
        vector = matrices.primitive((rows[0][1], near - rows[0][0]))
        return Leading(Root(near, value, max(map(abs, vector)) < 1000), [vector])
    return Leading(root, spectrum.vectors(root))
