"""PCA from the Gram matrix, for fewer points than dimensions."""

from byhand import kit, limits
from byhand.kit import Exact, Point, Q, mistake, part, step
from byhand.maths import matrices, points
from byhand.maths.exact import approximate, exact
from byhand.maths.matrices import Matrix
from byhand.maths.spectra import Spectrum, roughly

from .. import whole_data
from ..base import Data, DataShape, Divisor, Kind, divisor_for
from ..eigenvectors import Leading
from ..whole_data import Wholes, inner, is_square
from . import dual

MOST_DIMENSIONS = 200
_LARGEST = 7
# Each point's multiples of two directions. Each list adds up to 0, and the two are orthogonal.
_SCORES: dict[int, list[tuple[Wholes, Wholes]]] = {
    3: [((1, -1, 0), (1, 1, -2))],
    4: [
        ((1, 1, -1, -1), (1, -1, 1, -1)),
        ((1, 1, 1, -3), (1, -1, 0, 0)),
        ((1, 1, -2, 0), (1, -1, 0, 0)),
    ],
}


class Given(Data):
    eigenvalue: dual.Eigenvalue | None = None
    eigenvector: dual.Eigenvector = ()
    divisor: Divisor = "n"
    sign: dual.Sign = "either"


class Shape(DataShape, frozen=True):
    most = {"points": 4, "dimensions": 6}
    least = {"points": 3, "dimensions": 4}


def _pair_alone(rng: kit.Rng, count: int) -> tuple[Q, Point]:
    """The eigenvalue times the squared length is a perfect square."""
    vector = rng.shuffled(rng.choice(whole_data.balanced(count, 3)))
    square = inner(vector, vector)
    least = next(factor for factor in range(1, square + 1) if is_square(factor * square))
    values = (least * t * t for t in range(1, 21))
    small = [value for value in values if value > 2 and value * square <= 60**2]
    return Q(rng.choice(small)), points.point(*vector)


class PcaByGram(Kind[Given]):
    headline = "variance"
    reserves = frozenset({"gram-coefficients"})
    pool = (1_000, 10_000)
    shapes = {
        "easy": [Shape(points=4, variant="from-pair")],
        "medium": [
            Shape(points=3, dimensions=4, variant="with-pair"),
            Shape(points=4, dimensions=5, variant="with-pair", form="matrix"),
        ],
        "hard": [
            Shape(points=3, dimensions=4, variant="from-points"),
            Shape(points=3, dimensions=5, variant="from-points", form="matrix"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if shape.variant == "from-pair":
            return Given((), "", *_pair_alone(rng, shape.points), shape.divisor)
        a, b = rng.shuffled(rng.choice(_SCORES[shape.points]))
        while True:
            first = whole_data.direction(rng, shape.dimensions, 2)
            second = whole_data.direction(rng, shape.dimensions, 1, [first])
            value = inner(a, a) * inner(first, first)
            if value > inner(b, b) * inner(second, second) and not is_square(inner(first, first)):
                break
        scores = rng.shuffled(zip(a, b, strict=True))
        mean = whole_data.wholes(rng, shape.dimensions, 0, 3)
        listed = [whole_data.mixed((1, *pair), (mean, first, second)) for pair in scores]
        table = shape.laid_out(tuple(points.point(*each) for each in listed))
        if shape.variant == "from-points":
            return Given(*table, divisor=shape.divisor, sign="positive")
        return Given(*table, Q(value), points.point(*(score for score, _ in scores)), shape.divisor)

    def validate(self) -> None:
        given = self.given
        dual.check_pair(given.eigenvalue, given.eigenvector)
        if self.data or not given.eigenvector:
            given.check_size(limits.PAIRED_POINTS, MOST_DIMENSIONS)
            dual.check_top(self.spectrum, given.eigenvalue, given.eigenvector)
        divisor_for(self.count, given.divisor)

    def fit(self, shape: Shape) -> bool:
        return all(abs(entry) <= _LARGEST for each in self.data for entry in each)

    @property
    def count(self) -> int:
        return len(self.data or self.given.eigenvector)

    @part("point", ask=False, symbol=r"\boldsymbol\mu")
    def mean(self) -> Point | None:
        return points.mean(self.data) if self.data else None

    @step
    def centred(self) -> Matrix:
        return tuple(matrices.difference(each, self.mean or ()) for each in self.data)

    @part("matrix", marks=2, symbol=r"\mathbf K")
    def gram(self) -> Matrix | None:
        return None if self.given.eigenvector else matrices.gram(self.centred)

    @step
    def spectrum(self) -> Spectrum:
        return Spectrum(self.gram or matrices.gram(self.centred), only_largest=True)

    @part("number", symbol=r"\nu_1", rough=lambda s: not s.first.root.is_exact)
    def eigenvalue(self) -> Exact | None:
        return None if self.given.eigenvalue else self.spectrum.values[0]

    @property
    def top(self) -> Exact:
        return self.given.eigenvalue or self.eigenvalue

    @step
    def divisor(self) -> int:
        return divisor_for(self.count, self.given.divisor)

    @part("number", symbol=r"\lambda_1", rough=lambda s: not s.first.root.is_exact)
    def variance(self) -> Exact:
        return exact(self.top / self.divisor)

    @step
    def first(self) -> Leading:
        value, vector = self.given.eigenvalue, self.given.eigenvector
        return dual.given_pair(value, vector) if value else dual.found_pair(self.spectrum)

    coefficients = dual.coefficients

    @property
    def combined(self) -> list[Point]:
        """The centred points, combined by each eigenvector of the top eigenvalue."""
        basis = self.spectrum.vectors(self.spectrum.roots[0])
        return [
            matrices.combination(vector, self.centred) for vector in (self.first.vector, *basis)
        ]

    @part(
        "direction",
        marks=2,
        symbol=r"\mathbf w_1",
        unit=True,
        span=lambda s: s.combined[1:],
        rough=lambda s: s.first.is_rough,
    )
    def component(self) -> tuple[Exact, ...] | None:
        axes = matrices.transposed(self.centred)
        found = [matrices.dot_with_roots(self.coefficients, axis) for axis in axes]
        return tuple(map(roughly, found) if self.first.is_rough else found) or None

    @mistake("divisor")
    def gram_eigenvalue(self) -> int:
        return 1

    root_left_out = dual.root_left_out

    @mistake("divisor")
    def divided_by_dimensions(self) -> int | None:
        return len(self.data[0]) if self.data else None

    @mistake("divisor")
    def other_divisor(self) -> int | None:
        return 2 * self.count - 1 - self.divisor or None

    @mistake("variance")
    def multiplied(self) -> Exact:
        return exact(self.top * self.divisor)

    not_unit = dual.not_unit
    other_sign = dual.other_sign

    @mistake("coefficients")
    def divided_by_eigenvalue(self) -> tuple[Exact, ...]:
        return dual.scaled_for(self.first, approximate(self.top) ** 2)
