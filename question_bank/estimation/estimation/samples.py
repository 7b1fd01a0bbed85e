"""A sample from a named family: how it is checked, and how one is drawn."""

from collections.abc import Callable, Hashable, Mapping
from typing import Annotated, Any, Self

from msgspec import structs

from byhand import kit
from byhand.kit import Q
from byhand.kit.matrices import near

from ..algorithms import likelihoods
from ..algorithms.likelihoods import Model
from ..base import adding_up_to, whole_numbers

_FAMILIES = kit.one_of(
    *("bernoulli", "geometric", "poisson", "exponential", "gaussian", "uniform", "pareto"),
    normal="gaussian",
)
_COUNTED = kit.one_of("trials", "failures")
# The inputs that only one family has.
_OWN_INPUTS = {"scale": "pareto", "variance": "gaussian", "mean": "gaussian"}
_PLAIN = {
    "bernoulli": likelihoods.Bernoulli,
    "poisson": likelihoods.Poisson,
    "exponential": likelihoods.Exponential,
    "uniform": likelihoods.Uniform,
}
# The families that each variant goes with.
_VARIANTS = {
    "tail": ("geometric", "poisson", "exponential", "uniform"),
    "known-mean": ("gaussian",),
    "unknown-scale": ("pareto",),
}
WITH_A_TAIL = _VARIANTS["tail"]


class Observed(kit.Givens):
    family: Annotated[str, _FAMILIES]
    sample: kit.Sample
    scale: (
        Annotated[Q, kit.described(kit.Positive, "a Pareto's least possible value, if known")]
        | None
    ) = None
    variance: Annotated[Q, kit.described(kit.Positive, "a Gaussian's, if known")] | None = None
    mean: Annotated[Q, kit.described(kit.Number, "a Gaussian's, if known")] | None = None
    geometric: Annotated[
        str, kit.Input(_COUNTED.read, "what it counts: trials (from 1, the default) or failures")
    ] = "trials"

    def model(self, scale: Q | None = None) -> Model:
        """`scale` stands in for a Pareto's where that is not given."""
        if self.family in _PLAIN:
            return _PLAIN[self.family](self.sample)
        if self.family == "geometric":
            return likelihoods.Geometric(self.sample, Q(int(self.geometric == "trials")))
        if self.family == "pareto":
            return likelihoods.Pareto(self.sample, self.scale or scale or min(self.sample))
        if self.mean is None:
            return likelihoods.GaussianMean(self.sample, self.variance or Q(0))
        return likelihoods.GaussianVariance(self.sample, self.mean)

    def unordered(self) -> Hashable:
        # Sorted, samples of 0s and 1s would be too few to go round a class.
        return structs.astuple(self) if self.family == "bernoulli" else super().unordered()

    def _support(self) -> tuple[Callable[[Q], bool], str]:
        if self.family == "bernoulli":
            return lambda x: x in (0, 1), "0 or 1"
        if self.family == "geometric" and self.geometric == "trials":
            wanted = "a whole number from 1 up (to count only failures, set geometric to failures)"
            return lambda x: x >= 1 and x.denominator == 1, wanted
        if self.family in ("geometric", "poisson"):
            return lambda x: x >= 0 and x.denominator == 1, "a whole number from 0 up"
        if self.family == "pareto":
            scale = self.scale or 0
            wanted = f"at least the scale, {scale}" if scale else "above 0"
            return lambda x: x > 0 and x >= scale, wanted
        return lambda x: x >= 0 or self.family == "gaussian", "0 or more"

    def check(self) -> None:
        for name, family in _OWN_INPUTS.items():
            if getattr(self, name) is not None and self.family != family:
                raise kit.InputError(f"Only the {family} family takes {name}. Leave it out.", name)
        if self.variance and self.mean is not None:
            raise kit.InputError(
                "With both the mean and the variance known, nothing is left to estimate. "
                "Leave one out.",
                "mean",
            )
        is_possible, wanted = self._support()
        for number, value in enumerate(self.sample, 1):
            if not is_possible(value):
                typed = near(value) if "frac" not in near(value) else value
                raise kit.InputError(
                    f"Observation {number} is {typed}, which this family cannot give, "
                    f"so the likelihood is 0 whatever the parameter. Each must be {wanted}.",
                    "sample",
                )

    def has_no_peak(self) -> bool:
        """Whether the likelihood grows without bound."""
        least = {"exponential": 0, "uniform": 0, "pareto": self.scale or min(self.sample)}
        return set(self.sample) == {least.get(self.family, self.mean)}


class Shape(kit.BaseShape, frozen=True):
    most = {"points": 20}
    least = {"points": 3}
    leading = ("family", "variant")

    family: str = ""
    # With none, the size varies from version to version, where that changes no work.
    points: int = 0
    # "tail" also asks for a probability; "known-mean" and "unknown-scale" change what is unknown.
    variant: str = ""
    geometric: str = "trials"

    def fixing(self, wanted: Mapping[str, Any]) -> Self:
        shape = super().fixing(wanted)
        if shape.variant and shape.family not in (families := _VARIANTS[shape.variant]):
            raise kit.InputError(
                f"The variant {shape.variant} does not go with {shape.family}. "
                f"Use {', '.join(families)}."
            )
        return shape


def drawn(rng: kit.Rng, shape: Shape, small: bool = False) -> dict[str, Any]:
    """The inputs of `Observed`. They are `small` where a person has to multiply or square them."""
    sizes = (10, 20) if shape.family == "bernoulli" else (4, 12)
    if small and shape.family == "uniform":
        # Its likelihood depends on the count alone, so two papers should seldom have like counts.
        sizes = (4, 20)
    count = shape.points or rng.integer(*sizes)
    known: dict[str, Any] = {}
    if shape.family == "bernoulli":
        ones = rng.integer(2, count - 2) if count > 4 else rng.choice((1, count - 1))
        sample = rng.shuffled([Q(1)] * ones + [Q(0)] * (count - ones))
    elif shape.family == "geometric":
        least = int(shape.geometric == "trials")
        sample = whole_numbers(rng, count, least, least + rng.integer(6, 13))
    elif shape.family == "poisson":
        sample = whole_numbers(rng, count, 0, rng.integer(4, 7 if small or shape.variant else 10))
    elif shape.family == "exponential":
        # With a larger mean, two places would say little about the rate.
        total = rng.integer(3 * count, 9 * count)
        sample = list(adding_up_to(rng, total, count, 1, 2 * total // count + 4))
    elif shape.family == "uniform":
        sample = whole_numbers(rng, count, 1, rng.integer(12, 60))
    elif shape.family == "pareto":
        scale = Q(rng.integer(2, 5 if small else 20))
        ratios = whole_numbers(rng, count, 2, 9)
        if shape.variant == "unknown-scale":
            ratios[rng.integer(1, count - 1)] = Q(1)
        else:
            known["scale"] = scale
        sample = [scale * ratio for ratio in ratios]
    else:
        mean = rng.integer(-4, 6) if small else rng.integer(2, 40)
        # With a known mean, the sample's own is another, which tells the two apart.
        off = rng.choice((-2, -1, 1, 2)) * (shape.variant == "known-mean")
        sample = list(adding_up_to(rng, (mean + off) * count, count, mean - 6, mean + 6))
        known["mean"] = Q(mean) if off else None
    return {"family": shape.family, "sample": tuple(sample), "geometric": shape.geometric, **known}
