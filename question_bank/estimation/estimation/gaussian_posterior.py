"""A Gaussian prior on a Gaussian's mean, updated by a sample."""

from functools import cache
from itertools import product
from typing import Annotated

from byhand import kit
from byhand.kit import Q, mistake, part, step
from byhand.kit.matrices import neat

from .. import base, mistakes

_TARGETS = (Q(1, 10), Q(1, 5), Q(1, 4), Q(2, 5), Q(1, 2))
_PRIOR = kit.parameters(
    "n|normal|gaussian",
    "mu|mu0|m|m0|mean",
    "sigma^2|sigma0^2|tau^2|s^2|var|variance",
    help='the prior\'s mean and variance, such as "0, 4" or "N(0, 4)"',
)


class Given(kit.Givens):
    prior: Annotated[tuple[Q, ...], _PRIOR]
    variance: Annotated[Q, kit.described(kit.Positive, "the known variance of an observation")]
    sample: kit.Sample
    target: (
        Annotated[Q, kit.described(kit.Positive, "a posterior variance to reach by more data")]
        | None
    ) = None


class Shape(kit.BaseShape, frozen=True):
    most = {"points": 10}
    least = {"points": 2}

    points: int = 0
    # What the precisions are in: "decimals" or "fractions". "target" is in fractions too, and
    # also asks for the size of sample that would bring the variance down to a target.
    variant: str = ""


@cache
def _variances(count: int, in_decimals: bool) -> list[tuple[int, int]]:
    """The prior's and an observation's, where the mean can be a short decimal and both matter."""
    found = []
    for prior, own in product(range(2, 41), repeat=2):
        weight = Q(count * prior, count * prior + own)
        are_decimals = 20 % prior == 0 and 20 % own == 0
        is_short = in_decimals or (kit.tidy(weight, 12) and kit.tidy(20 * weight * own / count, 1))
        if are_decimals == in_decimals and is_short and Q(1, 5) <= weight <= Q(10, 11):
            found += [(prior, own)] * (prior != own and weight != Q(1, 2))
    return found


class GaussianPosterior(base.Kind[Given]):
    headline = "mean"
    shapes = {
        "easy": [Shape(points=2, variant="decimals"), Shape(points=3, variant="decimals")],
        "medium": [Shape(points=4, variant="fractions"), Shape(points=3, variant="fractions")],
        "hard": [Shape(points=6, variant="target")],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        count = shape.points
        prior, own = rng.choice(_variances(count, shape.variant == "decimals"))
        weight, start = Q(count * prior, count * prior + own), rng.integer(2, 30)
        # The gaps between the two means that the weight turns into a short decimal.
        gaps = [gap for gap in range(2, 15) if kit.tidy(20 * weight * gap, 1)] or [5]
        gap = rng.choice(gaps)
        mean = start + gap if start - gap < 5 or rng.chance(0.5) else start - gap
        sample = base.adding_up_to(rng, mean * count, count, mean - 4, mean + 4)
        target = rng.choice(_TARGETS) if shape.variant == "target" else None
        return Given((Q(start), Q(prior)), Q(own), sample, target)

    def validate(self) -> None:
        if len(self.given.prior) != 2 or self.given.prior[1] <= 0:
            raise kit.InputError(f"Give {_PRIOR}, with the variance above 0.", "prior")

    def fit(self, shape: Shape) -> bool:
        return (
            len(set(self.given.sample)) >= min(3, shape.points)
            and kit.tidy(20 * self.mean, 1)
            and (self.needed is None or shape.points + 3 <= self.needed <= 200)
        )

    def shape_fields(self) -> dict[str, int]:
        return {"points": self.count}

    @step
    def count(self) -> int:
        return len(self.given.sample)

    @part("number", ask=False, symbol="S")
    def total(self) -> Q:
        return sum(self.given.sample, Q(0))

    @part("number", ask=False, symbol="P", rough=lambda s: not neat(s.precision))
    def precision(self) -> Q:
        return 1 / self.given.prior[1] + self.count / self.given.variance

    @part("number", marks=2, symbol=r"\sigma_n^2", rough=lambda s: not neat(s.variance))
    def variance(self) -> Q:
        return 1 / self.precision

    @step
    def weighted(self) -> Q:
        """The two means, each times its precision."""
        return self.given.prior[0] / self.given.prior[1] + self.total / self.given.variance

    @part("number", marks=2, symbol=r"\mu_n", rough=lambda s: not neat(s.mean))
    def mean(self) -> Q:
        return self.weighted * self.variance

    @step
    def least_size(self) -> Q | None:
        given = self.given
        return given.target and (1 / given.target - 1 / given.prior[1]) * given.variance

    @part("count", marks=2, may_be_large=True)
    def needed(self) -> int | None:
        return None if self.least_size is None else max(0, base.rounded_up(self.least_size))

    def _with(self, prior_precision: Q, data_precision: Q) -> Q:
        """The average of the two means under other weights."""
        data = data_precision * self.total / self.count
        return (prior_precision * self.given.prior[0] + data) / (prior_precision + data_precision)

    @mistakes.prior_left_out("mean")
    def prior_left_out(self) -> Q:
        return self.total / self.count

    @mistake("mean")
    def weights_swapped(self) -> Q:
        return self._with(self.count / self.given.variance, 1 / self.given.prior[1])

    @mistake("mean")
    def one_observation(self) -> Q:
        return self._with(1 / self.given.prior[1], 1 / self.given.variance)

    @mistake("mean")
    def halfway(self) -> Q:
        return self._with(Q(1), Q(1))

    @mistake("precision")
    def size_left_out(self) -> Q:
        return 1 / self.given.prior[1] + 1 / self.given.variance

    @mistake("variance")
    def precision_for_variance(self) -> Q:
        return self.precision

    @mistakes.prior_left_out("precision")
    def prior_precision_left_out(self) -> Q:
        return self.count / self.given.variance

    @mistake("needed")
    def further_only(self) -> int | None:
        return self.needed - self.count if self.needed and self.needed > self.count else None
