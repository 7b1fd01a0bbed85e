"""A new point's coordinate on the first component in feature space."""

from typing import Annotated

from byhand import kit, limits
from byhand.kit import Exact, Point, Q, mistake, part, step
from byhand.maths import matrices
from byhand.maths.exact import exact, total
from byhand.maths.kernels import Kernel
from byhand.maths.points import point
from byhand.maths.spectra import Spectrum, roughly

from .. import whole_data
from ..base import DataShape
from ..eigenvectors import Leading
from ..whole_data import inner, is_square
from . import dual, mistakes
from .centring import Centring, Kernelled

_LARGEST = 200
# The directions of the lines in which a point's mirror image is whole.
_MIRRORS = ((1, 0), (0, 1), (1, 1), (1, -1))


class Given(Kernelled, kw_only=True):
    point: Annotated[Point, kit.described(kit.OnePoint, 'a point such as "(1,-1)"', spatial=False)]
    eigenvalue: dual.Eigenvalue | None = None
    eigenvector: dual.Eigenvector = ()
    sign: dual.Sign = "either"


class Shape(DataShape, frozen=True):
    most = {"points": 3}
    least = {"points": 2}


def _spots(rng: kit.Rng, count: int) -> list[list[int]]:
    """Three are a point, its mirror image and a point on the mirror, whose symmetry gives the
    eigenvectors (1, -1, 0) and (1, 1, -2)."""
    first, second = (whole_data.wholes(rng, 2, -3, 3) for _ in range(2))
    if count == 2:
        return [first, second]
    line = rng.choice(_MIRRORS)
    image = whole_data.mixed((2 * inner(first, line) // inner(line, line), -1), (line, first))
    return [first, image, whole_data.mixed((second[0],), (line,))]


def _top_pair(spots: list[list[int]], offset: int) -> tuple[int, list[int]] | None:
    """Returns the top eigenvalue and eigenvector of the centred kernel matrix.

    It is None unless the kernel values are small, their means whole and that eigenvalue single.
    """
    if any((inner(spot, spot) + offset) ** 2 > _LARGEST for spot in spots):
        return None
    count, rows = len(spots), [[(inner(a, b) + offset) ** 2 for b in spots] for a in spots]
    sums = [sum(row) for row in rows]
    if any(n % count for n in sums) or sum(sums) % count**2:
        return None
    vectors = [[1, -1]] if count == 2 else [[1, -1, 0], [1, 1, -2]]
    pairs = sorted((inner(v, whole_data.mixed(v, rows)) // inner(v, v), v) for v in vectors)
    value, vector = pairs[-1]
    is_single = pairs[0][0] > 0 and [each for each, _ in pairs].count(value) == 1
    return pairs[-1] if is_single and not is_square(value * inner(vector, vector)) else None


def _new_point(rng: kit.Rng, spots: list[list[int]], offset: int) -> list[int]:
    """Draws a point whose kernel values are small and have a whole mean, as the spots' do."""
    while True:
        new = whole_data.wholes(rng, 2, -3, 3)
        values = [(inner(new, spot) + offset) ** 2 for spot in spots]
        if max(values) <= _LARGEST and not sum(values) % len(spots):
            return new


class KernelPca(Centring[Given]):
    headline = "coordinate"
    reserves = frozenset({"gram-coefficients"})
    pool = (1_000, 1_000)
    shapes = {
        "easy": [Shape(points=2, variant="from-points")],
        "medium": [Shape(points=3, variant="with-pair")],
        "hard": [Shape(points=3, variant="from-points")],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        while True:
            spots, offset = _spots(rng, shape.points), rng.integer(1, 4)
            if pair := _top_pair(spots, offset):
                break
        order = rng.shuffled(range(shape.points))
        is_given = shape.variant == "with-pair"
        return Given(
            tuple(point(*spots[i]) for i in order),
            kernel=Kernel("polynomial", 2, Q(offset)),
            point=point(*_new_point(rng, spots, offset)),
            eigenvalue=Q(pair[0]) if is_given else None,
            eigenvector=point(*(pair[1][i] for i in order if is_given)),
            sign="either" if is_given else "positive",
        )

    def validate(self) -> None:
        given = self.given
        given.check_size(limits.PAIRED_POINTS)
        if len(given.point) != len(self.data[0]):
            raise kit.InputError(
                f"The numbers of coordinates differ: {len(given.point)} in point, but "
                f"{len(self.data[0])} in points. Give every point the same number.",
                "point",
            )
        given.kernel.check(self.data)
        given.kernel.check([given.point])
        dual.check_pair(given.eigenvalue, given.eigenvector)
        dual.check_top(self.spectrum, given.eigenvalue, given.eigenvector)

    def fit(self, shape: Shape) -> bool:
        return self.given.point not in self.data and bool(self.coordinate)

    @property
    def needs_centred(self) -> bool:
        return not self.given.eigenvector

    @step
    def spectrum(self) -> Spectrum:
        return Spectrum(self.centred or self.worked_centred(), only_largest=True)

    def _found(self) -> Leading:
        return dual.found_pair(self.spectrum, self.is_rough)

    @part("number", symbol=r"\nu_1", rough=lambda s: not s.first.root.is_exact)
    def eigenvalue(self) -> Exact | None:
        return None if self.given.eigenvalue else self._found().root.value

    @property
    def top(self) -> Exact:
        return self.given.eigenvalue or self.eigenvalue

    @step
    def first(self) -> Leading:
        value, vector = self.given.eigenvalue, self.given.eigenvector
        return dual.given_pair(value, vector) if value else self._found()

    coefficients = dual.coefficients

    @part("numbers", ask=False)
    def kernel_values(self) -> list[Exact]:
        return [self.kernel(self.given.point, each) for each in self.data]

    @step
    def own_mean(self) -> Q:
        return Q(total(self.workable(self.kernel_values)) / len(self.data))

    @part("numbers", ask=lambda s: bool(s.given.eigenvector), rough=lambda s: s.is_rough)
    def centred_values(self) -> list[Exact]:
        pairs = zip(self.workable(self.kernel_values), self.row_means, strict=True)
        return [value - self.own_mean - mean + self.overall for value, mean in pairs]

    @part(
        "number",
        marks=2,
        symbol="z",
        also=lambda s: [] if dual.is_signed(s) else [-s.coordinate],
        rough=lambda s: s.first.is_rough,
    )
    def coordinate(self) -> Exact:
        found = matrices.dot_with_roots(self.coefficients, self.centred_values)
        return roughly(found) if self.first.is_rough else found

    @mistake("centred_values")
    def new_point_not_centred(self) -> tuple[Exact, ...]:
        return self.workable(self.kernel_values)

    root_left_out = dual.root_left_out
    not_unit = dual.not_unit

    @mistake("eigenvalue")
    def divided_by_n(self) -> Exact | None:
        return self.eigenvalue and exact(self.eigenvalue / len(self.data))

    other_sign = dual.other_sign
    no_offset = mistakes.no_offset
    half_the_width = mistakes.half_the_width
