"""A mixture's parameters as inputs: how they are checked, named and drawn."""

from itertools import pairwise
from typing import Annotated, Protocol, TypeAlias

from byhand import kit, limits
from byhand.kit import Q

from ..algorithms.em import Mixture, Numbers

MOST_COMPONENTS = 8

Means: TypeAlias = Annotated[
    Numbers, kit.described(kit.Numbers, 'each component\'s mean, such as "0, 4"')
]
Variances: TypeAlias = Annotated[
    Numbers, kit.described(kit.Numbers, "each component's variance, or one that they share")
]
Weights: TypeAlias = Annotated[
    Numbers, kit.described(kit.Numbers, "each component's weight; equal if left out")
]


class Stated(Protocol):
    means: Numbers
    variances: Numbers
    weights: Numbers


def mixture_of(given: Stated) -> Mixture:
    k, variances = len(given.means), given.variances
    if not k:
        raise kit.InputError('Give each component\'s mean, such as "0, 4".', "means")
    limits.at_most(k, MOST_COMPONENTS, "components", "means")
    if len(variances) not in (1, k):
        raise kit.InputError(
            f"The number of variances is {len(variances)}, but the number of means is {k}. "
            "Give one for each component, or one for all.",
            "variances",
        )
    if min(variances) <= 0:
        raise kit.InputError(
            f"A variance is {min(variances)}. A component that has collapsed onto a point has no "
            "density, so give every variance above 0.",
            "variances",
        )
    return Mixture(given.means, variances * (k // len(variances)), weights_for(k, given.weights))


def weights_for(k: int, weights: Numbers) -> Numbers:
    if weights and (len(weights) != k or min(weights) <= 0 or sum(weights) != 1):
        raise kit.InputError(
            f"The weights {', '.join(map(str, weights))} will not do. Give a number above 0 for "
            f"each component ({k} in all), adding up to 1; write a third as 1/3.",
            "weights",
        )
    return weights or (Q(1, k),) * k


def weight_names(k: int) -> list[kit.Name]:
    return kit.subscripted(r"\pi", "pi", k)


def mean_names(k: int) -> list[kit.Name]:
    return kit.subscripted(r"\mu", "mu", k)


def variance_names(k: int) -> list[kit.Name]:
    return kit.subscripted(r"\sigma", "var", k, "^2")


def drawn_weights(rng: kit.Rng, k: int) -> Numbers:
    """Draws k weights in tenths, with none below a fifth and not all equal."""
    while True:
        cuts = [0, *sorted(rng.sample(range(2, 9), k - 1)), 10]
        tenths = [high - low for low, high in pairwise(cuts)]
        if 2 <= min(tenths) < max(tenths):
            return tuple(Q(tenth, 10) for tenth in tenths)
