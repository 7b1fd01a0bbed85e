"""The responsibilities and weighted means of a mixture model."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from byhand.maths.exact import ZERO, Exact, Point, Q, exact, exp, sqrt, total


class Score(Struct, frozen=True):
    """A weight times a density, up to a common constant: `factor` times e to the `exponent`."""

    factor: Exact
    exponent: Q = ZERO

    @property
    def value(self) -> Exact:
        return exact(self.factor * exp(self.exponent))


def spread_factors(variances: Sequence[Q], dimensions: int) -> list[Exact]:
    """What a spherical Gaussian's density owes to its variance; 1 where that is shared."""
    if len(set(variances)) == 1:
        return [Q(1)] * len(variances)
    whole, half = divmod(dimensions, 2)
    return [exact(sqrt(1 / variance**half) / variance**whole) for variance in variances]


@lru_cache(maxsize=4096)
def shares(scores: tuple[Score, ...]) -> tuple[Exact, ...]:
    """Each score over their sum, in the form 1/(1 + ratios) that has no leading factor."""

    def share(own: Score) -> Exact:
        ratios = (Score(s.factor / own.factor, s.exponent - own.exponent).value for s in scores)
        return exact(1 / total(ratios))

    return tuple(share(score) if score.factor else ZERO for score in scores)


class Weighted(Struct, frozen=True):
    """One component's weighted mean."""

    shares: tuple[Exact, ...]
    total: Exact
    sums: tuple[Exact, ...]
    mean: tuple[Exact, ...]


def weighted_mean(points: Sequence[Point], weights: Sequence[Exact]) -> Weighted:
    added = total(weights)
    if not added:
        raise ZeroDivisionError("The weights add up to 0")
    axes = zip(*points, strict=True)
    sums = tuple(total(w * x for w, x in zip(weights, axis, strict=True)) for axis in axes)
    return Weighted(tuple(weights), added, sums, tuple(exact(value / added) for value in sums))
