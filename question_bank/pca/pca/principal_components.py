"""The variances along the principal components, and the first component."""

from byhand import kit
from byhand.kit import Exact, Point, mistake, part, step
from byhand.maths import matrices
from byhand.maths.exact import approximate
from byhand.maths.spectra import Spectrum

from .. import covariance_links
from ..base import DataShape
from ..eigenvectors import Leading, leading


class PrincipalComponents(covariance_links.Spread[covariance_links.SampleOrMatrix]):
    headline = "component"
    pool = (1_000, 1_000)
    shapes = {
        "easy": [DataShape(dimensions=2, variant="from-matrix")],
        "medium": [
            DataShape(points=4, dimensions=2, variant="from-points"),
            DataShape(points=5, dimensions=2, variant="on-a-line"),
        ],
        "hard": [
            DataShape(dimensions=3, variant="from-matrix"),
            DataShape(points=6, dimensions=2, variant="from-points", form="matrix"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: DataShape) -> covariance_links.SampleOrMatrix:
        return covariance_links.SampleOrMatrix(**covariance_links.drawn_spread(rng, shape))

    def fit(self, shape: DataShape) -> bool:
        return len(set(self.variances)) == shape.dimensions

    @step
    def spectrum(self) -> Spectrum:
        return Spectrum(self.matrix)

    @part(
        "numbers",
        marks=2,
        items=lambda s: kit.subscripted(r"\lambda", "lambda", len(s.variances), drawn="λ"),
        rough=lambda s: not s.spectrum.is_exact,
        between=(0, None),
    )
    def variances(self) -> tuple[Exact, ...]:
        return self.spectrum.values

    @step
    def first(self) -> Leading:
        return leading(self.spectrum, max(self.variances, key=approximate))

    @part(
        "direction",
        marks=2,
        symbol=r"\mathbf w_1",
        unit=True,
        span=lambda s: s.first.basis,
        rough=lambda s: s.first.is_rough,
    )
    def component(self) -> tuple[Exact, ...]:
        return self.first.unit(self.first.vector)

    @mistake("first")
    def smaller_eigenvalue(self) -> Leading | None:
        last = self.spectrum.roots[-1]
        return None if last == self.first.root else Leading(last, self.spectrum.vectors(last))

    def _rearranged(self, swap: bool) -> Leading | None:
        """The first component with its two unlike entries swapped, or with one negated."""
        vector = list(self.first.vector)
        places = [place for place, entry in enumerate(vector) if entry]
        if len(places) != 2 or len({abs(vector[place]) for place in places}) == 1:
            return None
        i, j = places
        vector[i], vector[j] = (vector[j], vector[i]) if swap else (vector[i], -vector[j])
        # Signed as the key is, or the sign would give the key away among options.
        return Leading(self.first.root, [matrices.primitive(tuple(vector))])

    @mistake("first")
    def sign_lost(self) -> Leading | None:
        return self._rearranged(swap=False)

    @mistake("first")
    def entries_swapped(self) -> Leading | None:
        return self._rearranged(swap=True)

    not_centred = covariance_links.not_centred

    @mistake("component")
    def not_unit(self) -> Point:
        return self.first.vector

    @mistake("variances")
    def diagonal_for_eigenvalues(self) -> list[Exact]:
        return sorted(matrices.diagonal(self.matrix), reverse=True)

    @mistake("variances")
    def rising(self) -> tuple[Exact, ...]:
        return self.variances[::-1]

    divided_by_one_less = covariance_links.divided_by_one_less
    divided_by_n = covariance_links.divided_by_n
