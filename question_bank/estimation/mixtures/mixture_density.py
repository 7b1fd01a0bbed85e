"""The density of a mixture of Gaussians at a point, and how many free parameters one has."""

from collections.abc import Hashable, Iterator, Mapping
from itertools import product
from math import isqrt
from typing import Annotated, Any

from msgspec import structs

from byhand import kit
from byhand.kit import Exact, Q, mistake, part, step
from byhand.kit.matrices import near
from byhand.maths import rough
from byhand.maths.exact import rounded

from .. import base, mistakes
from ..algorithms import em
from ..algorithms.em import Mixture, Numbers
from .parameters import Means, Variances, Weights, drawn_weights, mixture_of

_COVARIANCES = kit.one_of(*em.COVARIANCES, diag="diagonal", tied="shared")
_COUNTED = "of the mixture whose parameters are counted"


class Given(kit.Givens):
    point: kit.Number
    means: Means
    variances: Variances
    weights: Weights = ()
    components: Annotated[int, kit.described(kit.Count, f"{_COUNTED}, if not this one")] = 0
    dimensions: Annotated[int, kit.described(kit.Count, f"{_COUNTED}; 1 if left out")] = 1
    covariance: Annotated[str, kit.Input(_COVARIANCES.read, f"{_COUNTED}: {_COVARIANCES.help}")] = (
        "full"
    )


class Shape(kit.BaseShape, frozen=True):
    most = {"k": 4}
    least = {"k": 2}

    k: int = 0
    # The variances are "shared", "squares" or "any".
    variant: str = ""
    # Of the mixture whose parameters are counted; "line" is one dimension.
    covariance: str = ""


def _by_component(chain: "MixtureDensity") -> list[kit.Name]:
    return kit.subscripted("f", "f", len(chain.given.means))


class MixtureDensity(base.Kind[Given]):
    headline = "density"
    shapes = {
        "easy": [Shape(k=2, variant="shared", covariance="line")],
        "medium": [
            Shape(k=2, variant="squares", covariance="diagonal"),
            Shape(k=2, variant="squares", covariance="spherical"),
        ],
        "hard": [
            Shape(k=3, variant="any", covariance="full"),
            Shape(k=3, variant="any", covariance="shared"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if shape.variant == "shared":
            variances = [rng.choice((1, 4))] * shape.k
        else:
            variances = rng.sample(
                (1, 4, 9, 16) if shape.variant == "squares" else (1, 2, 4, 8), shape.k
            )
        point = rng.integer(-3, 12)
        # Within two standard deviations, every component counts in the third decimal place.
        gaps = [rng.choice((-1, 1)) * rng.integer(1, isqrt(4 * v)) for v in variances]
        components = sorted(zip(gaps, variances, strict=True))
        is_on_a_line = shape.covariance == "line"
        return Given(
            Q(point),
            tuple(Q(point + gap) for gap, _ in components),
            tuple(Q(variance) for _, variance in components),
            drawn_weights(rng, shape.k),
            components=rng.integer(3, 15 if is_on_a_line else 8),
            dimensions=1 if is_on_a_line else rng.integer(2, 8),
            covariance="full" if is_on_a_line else shape.covariance,
        )

    def validate(self) -> None:
        mixture_of(self.given)

    def fit(self, shape: Shape) -> bool:
        exponents = self.mixture.exponents(self.given.point)
        return len(set(exponents)) == len(set(self.given.means)) == shape.k

    def identity(self) -> Hashable:
        components = zip(*structs.astuple(self.mixture), strict=True)
        return self.given.point, tuple(sorted(components)), structs.astuple(self.given)[4:]

    def shape_fields(self) -> dict[str, int]:
        return {"k": len(self.given.means)}

    @step
    def mixture(self) -> Mixture:
        return mixture_of(self.given)

    @step
    def is_short(self) -> bool:
        return self.mixture.is_short_at(self.given.point)

    # These are exact where they are short, but in a form that the working never takes.
    @part("numbers", ask=False, extra_places=1, items=_by_component, rough=True)
    def densities(self) -> tuple[Exact, ...]:
        work = self.mixture.densities if self.is_short else self.mixture.rough_densities
        return work(self.given.point)

    @part(
        "number",
        marks=3,
        extra_places=1,
        symbol=lambda s: f"f({near(s.given.point)})",
        between=(0, None),
        rough=True,
    )
    def density(self) -> Exact:
        return self.mixture.weighted(self.densities)

    @step
    def counted(self) -> int:
        """The components of the mixture whose parameters are counted."""
        return self.given.components or len(self.given.means)

    @step
    def in_weights(self) -> int:
        return self.counted - 1

    @step
    def in_covariances(self) -> int:
        return int(em.COVARIANCES[self.given.covariance](self.counted, self.given.dimensions))

    @part("count", marks=2, may_be_large=True)
    def parameters(self) -> int:
        return self.in_weights + self.counted * self.given.dimensions + self.in_covariances

    def rounded_ways(
        self, name: str, earlier: Mapping[str, Any], value: Any, places: int
    ) -> Iterator[Any]:
        mixture, x = self.mixture, self.given.point
        powers = [rough.exp(exponent) for exponent in mixture.exponents(x)]
        exact_fronts = [1 / (em.ROOT_TWO_PI * deviation) for deviation in mixture.deviations]
        fronts = [
            exact_fronts,
            [rounded(front, places) for front in exact_fronts],
            *(
                [constant / deviation for deviation in mixture.deviations]
                for constant in (
                    rounded(1 / em.ROOT_TWO_PI, places),
                    1 / rounded(em.ROOT_TWO_PI, places),
                )
            ),
        ]
        for front, power in product(fronts, (powers, [rounded(p, places) for p in powers])):
            densities = tuple(a * b for a, b in zip(front, power, strict=True))
            for each in (densities, tuple(rounded(d, places) for d in densities)):
                if name == "densities":
                    yield each
                else:
                    yield mixture.weighted(each)
                    yield sum(
                        rounded(w * d, places) for w, d in zip(mixture.weights, each, strict=True)
                    )

    def _rough(self, variances: Numbers | None = None) -> Numbers:
        mixture = structs.replace(self.mixture, variances=variances or self.mixture.variances)
        return mixture.rough_densities(self.given.point)

    @mistakes.weights_left_out("density")
    def weights_left_out(self) -> Q:
        return sum(self._rough(), Q(0))

    @mistake("densities")
    def constant_left_out(self) -> Numbers:
        return tuple(density * em.ROOT_TWO_PI for density in self._rough())

    @mistakes.deviation_left_out("densities")
    def deviation_left_out(self) -> Numbers | None:
        pairs = zip(self._rough(), self.mixture.deviations, strict=True)
        return tuple(f * s for f, s in pairs) if set(self.mixture.variances) != {1} else None

    @mistakes.dropped_factor_two("densities")
    def dropped_factor_two(self) -> Numbers:
        halved = self._rough(tuple(variance / 2 for variance in self.mixture.variances))
        return tuple(density / rough.sqrt(Q(2)) for density in halved)

    @mistakes.variance_squared("densities")
    def variance_squared(self) -> Numbers | None:
        variances = self.mixture.variances
        return self._rough(tuple(v**2 for v in variances)) if set(variances) != {1} else None

    @mistake("in_weights")
    def all_weights_free(self) -> int:
        return self.counted

    @mistake("in_weights")
    def weights_not_counted(self) -> int:
        return 0

    @mistake("in_covariances")
    def symmetry_ignored(self) -> int | None:
        d, matrices = (
            self.given.dimensions,
            {"full": self.counted, "shared": 1}.get(self.given.covariance),
        )
        return matrices * d * d if matrices and d > 1 else None
