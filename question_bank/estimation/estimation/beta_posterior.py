"""A Beta prior updated by ones and zeros, and the estimates that the posterior gives."""

from collections.abc import Hashable
from typing import Annotated

from byhand import kit
from byhand.kit import Q, mistake, part, step
from byhand.kit.matrices import neat

from .. import base, mistakes

_ESTIMATES = kit.one_of("mean", "mode", "both", map="mode")
_PARAMETERS = [kit.Name(r"\alpha", "alpha", "α"), kit.Name(r"\beta", "beta", "β")]
_TARGETS = (Q(3, 5), Q(7, 10), Q(3, 4), Q(4, 5), Q(9, 10))
# The most that each of the prior's parameters is, and the ends of the sample's size.
_SIZES = {"estimate": (6, 5, 16), "both": (9, 12, 40), "target": (12, 15, 45)}
_PRIOR = 'the Beta\'s two parameters, such as "2, 3" or "Beta(2, 3)"'


class Given(kit.Givens):
    prior: Annotated[tuple[Q, ...], kit.parameters("beta|be", "alpha|a", "beta|b", help=_PRIOR)]
    ones: Annotated[int, kit.described(kit.Whole, "how many ones (successes) were seen")]
    zeros: Annotated[int, kit.described(kit.Whole, "how many zeros (failures) were seen")]
    bayes_estimate: Annotated[
        str, kit.Input(_ESTIMATES.read, "which is asked for: mean, mode or both (the default)")
    ] = "both"
    target: (
        Annotated[Q, kit.described(kit.Number, "a mean to reach by further ones, such as 0.8")]
        | None
    ) = None


class Shape(kit.BaseShape, frozen=True):
    # "estimate" asks for the course's own estimate, "both" for the mean and the mode, and
    # "target" also for the further ones that would raise the mean to a target.
    variant: str = ""
    bayes_estimate: str = "mean"


def _mode(a: Q, b: Q) -> Q | None:
    """Returns the peak of Beta(a, b), or None where the density is flat or has no bound."""
    return (a - 1) / (a + b - 2) if min(a, b) >= 1 and a + b > 2 else None


class BetaPosterior(base.Kind[Given]):
    headline = "mean"
    shapes = {
        "easy": [Shape(variant="estimate")],
        "medium": [Shape(variant="both")],
        "hard": [Shape(variant="target")],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        most, *ends = _SIZES[shape.variant]
        count = rng.integer(*ends)
        ones = rng.integer(2, count - 2)
        return Given(
            tuple(base.whole_numbers(rng, 2, 1 + (shape.variant != "estimate"), most)),
            ones,
            count - ones,
            shape.bayes_estimate if shape.variant == "estimate" else "both",
            rng.choice(_TARGETS) if shape.variant == "target" else None,
        )

    def validate(self) -> None:
        prior, target = self.given.prior, self.given.target
        if len(prior) != 2 or min(prior) <= 0:
            raise kit.InputError(
                'A Beta prior has two parameters, both above 0. Give them as "2, 3"; '
                'the uniform prior is "1, 1".',
                "prior",
            )
        if target is not None and not 0 < target < 1:
            raise kit.InputError("Give a target above 0 and below 1, such as 0.8.", "target")

    def fit(self, shape: Shape) -> bool:
        given = self.given
        # Under the uniform prior, the mode is the sample's share by right.
        is_uniform = max(given.prior) == 1
        estimates = [self.mean, self.mode, *[self.share] * (not is_uniform)]
        return (
            given.ones != given.zeros
            and base.are_apart(estimates, Q(1, 200))
            and (self.needed is None or 3 <= self.needed <= 80)
        )

    def identity(self) -> Hashable:
        return self.given.prior, self.given.ones, self.given.zeros, self.given.target

    @step
    def share(self) -> Q | None:
        """The maximum likelihood estimate."""
        count = self.given.ones + self.given.zeros
        return Q(self.given.ones, count) if count else None

    @step
    def prior_mean(self) -> Q:
        return self.given.prior[0] / sum(self.given.prior)

    @part("numbers", marks=2, items=lambda s: _PARAMETERS)
    def posterior(self) -> tuple[Q, ...]:
        return self.given.prior[0] + self.given.ones, self.given.prior[1] + self.given.zeros

    @part(
        "number",
        probability=True,
        ask=lambda s: s.given.bayes_estimate != "mode" or s.mode is None,
        rough=lambda s: not neat(s.mean),
    )
    def mean(self) -> Q:
        return self.posterior[0] / sum(self.posterior)

    @part(
        "number",
        probability=True,
        ask=lambda s: s.given.bayes_estimate != "mean",
        rough=lambda s: not neat(s.mode),
    )
    def mode(self) -> Q | None:
        return _mode(*self.posterior)

    @step
    def shortfall(self) -> Q:
        """How far the first parameter is from the target's share of both."""
        return (self.given.target or 0) * sum(self.posterior) - self.posterior[0]

    @part("count", marks=2, may_be_large=True)
    def needed(self) -> int | None:
        target = self.given.target
        return None if target is None else max(0, base.rounded_up(self.shortfall / (1 - target)))

    @mistake("mean")
    def mode_for_mean(self) -> Q | None:
        return self.mode

    @mistake("mode")
    def mean_for_mode(self) -> Q | None:
        return None if self.mode is None else self.mean

    @mistakes.prior_left_out("posterior")
    def prior_left_out(self) -> tuple[Q, ...]:
        return Q(self.given.ones), Q(self.given.zeros)

    @mistake("posterior")
    def counts_swapped(self) -> tuple[Q, ...]:
        return self.given.prior[0] + self.given.zeros, self.given.prior[1] + self.given.ones

    @mistake("posterior")
    def size_for_zeros(self) -> tuple[Q, ...]:
        return self.posterior[0], self.posterior[1] + self.given.ones

    @mistake("posterior")
    def exponents(self) -> tuple[Q, ...]:
        return self.posterior[0] - 1, self.posterior[1] - 1

    @mistake("needed")
    def total_kept(self) -> int | None:
        return base.rounded_up(self.shortfall) if self.needed else None
