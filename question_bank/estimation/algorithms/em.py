"""A mixture of Gaussians or of exponentials on a line: its density, and the two steps of EM."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

import sympy
from msgspec import Struct

from byhand.maths import mixtures, rough
from byhand.maths.exact import ZERO, Exact, Q, approximate, exp, rounded, symbolic, total

Numbers: TypeAlias = tuple[Q, ...]
# A row for each point, and a column for each component.
Table: TypeAlias = tuple[Numbers, ...]

PLACES = 15
ROOT_TWO_PI = rough.sqrt(2 * approximate(sympy.pi))
# What each sort of covariance adds to a mixture of k components in d dimensions.
COVARIANCES = {
    "full": lambda k, d: k * d * (d + 1) // 2,
    "diagonal": lambda k, d: k * d,
    "spherical": lambda k, d: k,
    "shared": lambda k, d: d * (d + 1) // 2,
}


@lru_cache(maxsize=256)
def _deviation(variance: Q) -> Q:
    return rough.sqrt(variance)


@lru_cache(maxsize=1024)
def _density(variance: Q, exponent: Q) -> Exact:
    return symbolic(exp(exponent)) / sympy.sqrt(2 * sympy.pi * symbolic(variance))


class Mixture(Struct, frozen=True):
    means: Numbers
    variances: Numbers
    weights: Numbers

    @property
    def shares_variance(self) -> bool:
        return len(set(self.variances)) == 1

    @property
    def deviations(self) -> Numbers:
        return tuple(map(_deviation, self.variances))

    @property
    def heights(self) -> Numbers:
        """What stands before the power of e in each density."""
        return tuple(1 / (ROOT_TWO_PI * deviation) for deviation in self.deviations)

    def exponents(self, x: Q) -> Numbers:
        pairs = zip(self.means, self.variances, strict=True)
        return tuple([-((x - mean) ** 2) / (2 * variance) for mean, variance in pairs])

    def is_short_at(self, x: Q) -> bool:
        """Whether the densities at `x` have exact forms that a person would write."""
        numbers = (*self.exponents(x), *self.variances, *self.weights)
        return all(n.denominator <= 200 and abs(n.numerator) <= 1000 for n in numbers)

    def densities(self, x: Q) -> tuple[Exact, ...]:
        return tuple(map(_density, self.variances, self.exponents(x)))

    def rough_densities(self, x: Q) -> Numbers:
        pairs = zip(self.exponents(x), self.deviations, strict=True)
        return tuple([rough.significant(rough.exp(e) / (ROOT_TWO_PI * s)) for e, s in pairs])

    def weighted(self, densities: Sequence[Exact]) -> Exact:
        return total(w * density for w, density in zip(self.weights, densities, strict=True))

    @property
    def factors(self) -> Numbers:
        """What stands before each power of e in a score. Constants that all share are left out."""
        if self.shares_variance:
            return self.weights
        return tuple(w / s for w, s in zip(self.weights, self.deviations, strict=True))

    def scores(self, x: Q, shift: Q = ZERO) -> Numbers:
        """Each weight times its density, up to a common factor."""
        pairs = zip(self.factors, self.exponents(x), strict=True)
        return tuple([factor * rough.exp(exponent - shift) for factor, exponent in pairs])

    def responsibilities(self, x: Q) -> Numbers:
        """Exact where the powers of e cancel, and otherwise to `PLACES` places."""
        exponents = self.exponents(x)
        if self.shares_variance and len(set(exponents)) == 1:
            return self.weights
        return shares(self.scores(x, max(exponents)), PLACES)

    def exact_responsibility(self, x: Q, component: int) -> Exact:
        spreads = mixtures.spread_factors(self.variances, 1)
        terms = zip(self.weights, spreads, self.exponents(x), strict=True)
        return mixtures.shares(tuple(mixtures.Score(w * c, e) for w, c, e in terms))[component]

    def log_likelihood(self, points: Numbers) -> Q:
        constant = ROOT_TWO_PI * (self.deviations[0] if self.shares_variance else 1)
        tops, product = ZERO, Q(1)
        for x in points:
            tops += (top := max(self.exponents(x)))
            product = rough.significant(product * sum(self.scores(x, top), ZERO) / constant, 25)
        return tops + rough.log(product)


class Exponentials(Mixture, frozen=True):
    """The E-step of a mixture of exponentials. A component's mean is 1 over its rate."""

    @classmethod
    def with_rates(cls, rates: Numbers, weights: Numbers) -> "Exponentials":
        return cls(tuple(1 / r for r in rates), tuple(1 / r**2 for r in rates), weights)

    @property
    def heights(self) -> Numbers:
        return tuple(1 / mean for mean in self.means)

    def exponents(self, x: Q) -> Numbers:
        return tuple(-x / mean for mean in self.means)

    @property
    def factors(self) -> Numbers:
        return tuple(w / mean for w, mean in zip(self.weights, self.means, strict=True))


def shares(scores: Sequence[Q], places: int) -> Numbers:
    whole = sum(scores, ZERO)
    return tuple([rounded(score / whole, places) for score in scores])


def counts(table: Table) -> Numbers:
    """Each component's effective number of points."""
    return tuple([sum(column, ZERO) for column in zip(*table, strict=True)])


def weighted_points(points: Numbers, table: Table) -> Table:
    return tuple([tuple([r * x for r in row]) for x, row in zip(points, table, strict=True)])


def weighted_squares(points: Numbers, table: Table, means: Numbers) -> Table:
    return tuple(
        [
            tuple([r * (x - mean) ** 2 for r, mean in zip(row, means, strict=True)])
            for x, row in zip(points, table, strict=True)
        ]
    )


def averaged(terms: Table, divisors: Numbers) -> Numbers:
    """Each column's sum over its divisor."""
    return tuple([added / by for added, by in zip(counts(terms), divisors, strict=True)])


def hardened(table: Table) -> Table:
    """Each point wholly in its most responsible component, the first if several are."""
    tops = (row.index(max(row)) for row in table)
    return tuple(tuple(Q(int(j == top)) for j in range(len(table[0]))) for top in tops)


def table_rounded(table: Table, places: int) -> Table:
    return tuple([tuple([rounded(entry, places) for entry in row]) for row in table])
