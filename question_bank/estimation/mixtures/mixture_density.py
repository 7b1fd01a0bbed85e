"""A mixture of Gaussians: its density, the likelihood of a sample, and its free parameters."""

from collections.abc import Hashable, Iterator, Mapping
from itertools import product
from math import isqrt
from typing import Annotated, Any

from msgspec import structs

from byhand import kit, limits
from byhand.kit import Exact, Q, mistake, part, step
from byhand.kit.matrices import near
from byhand.maths import rough
from byhand.maths.exact import rounded

from .. import base, mistakes
from ..algorithms import em
from ..algorithms.em import Mixture, Numbers
from .parameters import Means, Variances, Weights, drawn_weights, mixture_of
from .sample_likelihood import Likelihood

_COVARIANCES = kit.one_of(*em.COVARIANCES, diag="diagonal", tied="shared")
# A longer sample's likelihood is no expression that anybody would write out.
_MOST_FACTORS = 6
_COUNTED = "of the mixture whose parameters are counted"


class Given(kit.Givens):
    point: kit.Number | None = None
    means: Means = ()
    variances: Variances = ()
    weights: Weights = ()
    components: Annotated[int, kit.described(kit.Count, f"{_COUNTED}, if not this one")] = 0
    dimensions: Annotated[int, kit.described(kit.Count, f"{_COUNTED}; 1 if left out")] = 1
    covariance: Annotated[str, kit.Input(_COVARIANCES.read, f"{_COUNTED}: {_COVARIANCES.help}")] = (
        "full"
    )
    sample: Annotated[
        Numbers,
        kit.described(kit.Sample, "points whose likelihood is wanted, in place of one point"),
    ] = ()
    unknown: Annotated[
        str,
        kit.Input(
            kit.one_of("means", "weight", mean="means", weights="weight").read,
            "what the likelihood is an expression in: the means, or the first weight of two",
        ),
    ] = ""


class Shape(kit.BaseShape, frozen=True):
    most = {"k": 4}
    least = {"k": 2}

    k: int = 0
    # The variances are "shared", "squares" or "any". "likelihood" asks for a sample's in terms of
    # the means, and "weight-likelihood" in terms of a weight.
    variant: str = ""
    # Of the mixture whose parameters are counted; "line" is one dimension.
    covariance: str = ""


def _by_component(chain: "MixtureDensity") -> list[kit.Name]:
    return kit.subscripted("f", "f", len(chain.given.means))


class MixtureDensity(base.Kind[Given]):
    headline = "density"
    variants = ("likelihood", "weight-likelihood")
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
        if shape.variant in cls.variants:
            sample = tuple(map(Q, sorted(rng.sample(range(-4, 9), 2))))
            if shape.variant == "likelihood":
                spread, weights = (Q(rng.choice((4, 9))),), drawn_weights(rng, 2)
                return Given(variances=spread, weights=weights, sample=sample, unknown="means")
            means = (sample[0] + rng.integer(-2, 1), sample[1] + rng.integer(-1, 2))
            spreads = tuple(map(Q, rng.sample((1, 4, 9), 2)))
            return Given(means=means, variances=spreads, sample=sample, unknown="weight")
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
        given = self.given
        if (given.point is None) != bool(given.sample):
            raise kit.InputError(
                "Give either a point for its density, or a sample for its likelihood.", "point"
            )
        if given.unknown and not given.sample:
            raise kit.InputError("Only a sample's likelihood can have an unknown.", "unknown")
        if given.means and given.unknown == "means":
            raise kit.InputError("The means are unknown, so leave them out.", "means")
        if given.unknown == "weight" and (given.weights or len(given.means) != 2):
            raise kit.InputError("For an unknown weight, give two means and no weights.", "unknown")
        if self.model:
            limits.at_most(len(given.sample), _MOST_FACTORS, "points in an expression", "sample")

    @property
    def unknown(self) -> str:
        given = self.given
        return given.unknown or ("means" if given.sample and not given.means else "")

    @property
    def x(self) -> Q:
        """The point whose density is asked for, where there is one."""
        return self.given.point or Q(0)

    def fit(self, shape: Shape) -> bool:
        if sample := self.given.sample:
            return sample[1] - sample[0] <= 5 and len(set(self.given.means)) != 1
        exponents = self.mixture.exponents(self.x)
        return len(set(exponents)) == len(set(self.given.means)) == shape.k

    def identity(self) -> Hashable:
        components = zip(*structs.astuple(self.mixture), strict=True)
        rest = filter(None, structs.astuple(self.given)[7:])
        return self.given.point, tuple(sorted(components)), structs.astuple(self.given)[4:7], *rest

    def shape_fields(self) -> dict[str, int]:
        return {"k": len(self.mixture.means)}

    @step
    def mixture(self) -> Mixture:
        given = self.given
        if self.unknown != "means":
            return mixture_of(given)
        # Zeros hold the places of the unknown means.
        k = len(given.weights) or max(len(given.variances), 2)
        return mixture_of(structs.replace(given, means=(Q(0),) * k))

    @step
    def model(self) -> Likelihood | None:
        mixture, unknown = self.mixture, self.unknown
        return Likelihood.of(mixture, self.given.sample, unknown) if unknown else None

    @part("expression", marks=3, symbol="L", symbols=lambda s: s.model.domains())
    def likelihood(self) -> Exact | None:
        return self.model.product() if self.model else None

    @step
    def log_densities(self) -> Numbers:
        sample = () if self.unknown else self.given.sample
        return tuple(rough.significant(self.mixture.log_likelihood((x,))) for x in sample)

    @part("number", marks=3, symbol=r"\ell", rough=True, between=(None, None))
    def log_likelihood(self) -> Q | None:
        return sum(self.log_densities, Q(0)) if self.log_densities else None

    @step
    def is_short(self) -> bool:
        return self.mixture.is_short_at(self.x)

    # These are exact where they are short, but in a form that the working never takes.
    @part("numbers", ask=False, extra_places=1, items=_by_component, rough=True)
    def densities(self) -> tuple[Exact, ...] | None:
        if self.given.sample:
            return None
        work = self.mixture.densities if self.is_short else self.mixture.rough_densities
        return work(self.x)

    @part(
        "number",
        marks=3,
        extra_places=1,
        symbol=lambda s: f"f({near(s.given.point)})",
        between=(0, None),
        rough=True,
    )
    def density(self) -> Exact | None:
        return self.mixture.weighted(self.densities) if self.densities else None

    @step
    def counted(self) -> int:
        """The components of the mixture whose parameters are counted."""
        return self.given.components or len(self.mixture.means)

    @step
    def in_weights(self) -> int:
        return self.counted - 1

    @step
    def in_covariances(self) -> int:
        return int(em.COVARIANCES[self.given.covariance](self.counted, self.given.dimensions))

    @part("count", marks=2, may_be_large=True)
    def parameters(self) -> int | None:
        if self.given.sample:
            return None
        return self.in_weights + self.counted * self.given.dimensions + self.in_covariances

    def rounded_ways(
        self, name: str, earlier: Mapping[str, Any], value: Any, places: int
    ) -> Iterator[Any]:
        if self.given.sample:
            return
        mixture, x = self.mixture, self.x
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
        return mixture.rough_densities(self.x)

    @mistake("likelihood")
    def one_component_for_all(self) -> Exact | None:
        return self.model.one_component_for_all() if self.model and self.given.sample[1:] else None

    @mistake("likelihood")
    def densities_added(self) -> Exact | None:
        return self.model.densities_added() if self.model and self.given.sample[1:] else None

    @mistakes.variance_squared("likelihood")
    def variance_squared_in_likelihood(self) -> Exact | None:
        squares = tuple(variance**2 for variance in self.mixture.variances)
        if not self.model or squares == self.mixture.variances:
            return None
        return self.model._replace(variances=squares).product()

    @mistakes.weights_left_out("density")
    def weights_left_out(self) -> Q | None:
        return sum(self._rough(), Q(0)) if self.densities else None

    @mistake("densities")
    def constant_left_out(self) -> Numbers | None:
        if not self.densities:
            return None
        return tuple(density * em.ROOT_TWO_PI for density in self._rough())

    @mistakes.deviation_left_out("densities")
    def deviation_left_out(self) -> Numbers | None:
        if not self.densities:
            return None
        pairs = zip(self._rough(), self.mixture.deviations, strict=True)
        return tuple(f * s for f, s in pairs) if set(self.mixture.variances) != {1} else None

    @mistakes.dropped_factor_two("densities")
    def dropped_factor_two(self) -> Numbers | None:
        if not self.densities:
            return None
        halved = self._rough(tuple(variance / 2 for variance in self.mixture.variances))
        return tuple(density / rough.sqrt(Q(2)) for density in halved)

    @mistakes.variance_squared("densities")
    def variance_squared(self) -> Numbers | None:
        variances = self.mixture.variances
        return (
            self._rough(tuple(v**2 for v in variances))
            if self.densities and set(variances) != {1}
            else None
        )

    @mistake("in_weights")
    def all_weights_free(self) -> int | None:
        return self.counted if self.parameters else None

    @mistake("in_weights")
    def weights_not_counted(self) -> int | None:
        return 0 if self.parameters else None

    @mistake("in_covariances")
    def symmetry_ignored(self) -> int | None:
        d, matrices = (
            self.given.dimensions,
            {"full": self.counted, "shared": 1}.get(self.given.covariance),
        )
        return matrices * d * d if matrices and d > 1 else None
