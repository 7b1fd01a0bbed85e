"""The likelihood of a sample under a mixture of Gaussians, with its means or a weight unknown."""

from collections.abc import Sequence
from functools import lru_cache
from math import prod
from typing import NamedTuple

import sympy

from byhand.maths.exact import Exact, Q, symbolic

from ..algorithms.em import Mixture, Numbers

WEIGHT = sympy.Symbol("p")


@lru_cache(maxsize=1024)
def _bell(x: Q, mean: Exact, variance: Q) -> Exact:
    """A Gaussian density, without its factor of 1 over the root of 2 pi."""
    gap, spread = symbolic(mean) - symbolic(x), symbolic(variance)
    return sympy.exp(-(gap**2) / (2 * spread)) / sympy.sqrt(spread)


class Likelihood(NamedTuple):
    sample: Numbers
    # Any of these two may hold symbols.
    weights: Sequence[Exact]
    means: Sequence[Exact]
    variances: Numbers

    @classmethod
    def of(cls, mixture: Mixture, sample: Numbers, unknown: str) -> "Likelihood":
        weights, means = tuple(map(symbolic, mixture.weights)), mixture.means
        if unknown == "weight":
            return cls(sample, (WEIGHT, 1 - WEIGHT), means, mixture.variances)
        return cls(sample, weights, sympy.symbols(f"mu1:{len(means) + 1}"), mixture.variances)

    def domains(self) -> dict[str, tuple[Q, Q]]:
        if WEIGHT in self.weights:
            return {WEIGHT.name: (Q(0), Q(1))}
        # Near the sample, every component counts when two expressions are compared.
        return {mean.name: (min(self.sample) - 1, max(self.sample) + 1) for mean in self.means}

    def _bells(self, x: Q) -> list[Exact]:
        return [_bell(x, *pair) for pair in zip(self.means, self.variances, strict=True)]

    def _mixed(self, values: Sequence[Exact]) -> Exact:
        return sympy.Add(*(w * value for w, value in zip(self.weights, values, strict=True)))

    def _constant(self, count: int) -> Exact:
        return sympy.sqrt(2 * sympy.pi) ** -count

    def product(self) -> Exact:
        factors = (self._mixed(self._bells(x)) for x in self.sample)
        return sympy.Mul(self._constant(len(self.sample)), *factors)

    def densities_added(self) -> Exact:
        return self._constant(1) * sympy.Add(*(self._mixed(self._bells(x)) for x in self.sample))

    def one_component_for_all(self) -> Exact:
        columns = zip(*map(self._bells, self.sample), strict=True)
        return self._constant(len(self.sample)) * self._mixed([prod(each) for each in columns])
