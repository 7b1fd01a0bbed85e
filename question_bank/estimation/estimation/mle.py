"""The maximum likelihood estimate, derived from the sample's likelihood."""

from collections.abc import Iterator, Mapping
from math import prod
from statistics import median
from typing import Annotated, Any

from byhand import kit
from byhand.kit import Exact, Q, mistake, part, step
from byhand.kit.matrices import neat
from byhand.maths import rough
from byhand.maths.exact import approximate, rounded

from .. import base, mistakes
from ..algorithms import likelihoods
from ..algorithms.likelihoods import Bernoulli, GaussianVariance, Geometric, Model, Pareto
from .samples import WITH_A_TAIL, Observed, Shape, drawn

# A count's tail is a power or a sum with this many terms.
MOST_ABOVE = 50
_SYMBOLS = {"p": r"\hat p", "v": r"\hat v"}


class Given(Observed):
    above: (
        Annotated[Q, kit.described(kit.Number, "also estimate the chance of a value above this")]
        | None
    ) = None


def _is_rough(value: Exact) -> bool:
    """Whether the answer is printed only in decimals. The working has any logarithm."""
    return not (isinstance(value, Q) and neat(value))


class Mle(base.Kind[Given]):
    headline = "estimate"
    shapes = {
        "easy": [
            Shape(family="bernoulli"),
            Shape(family="geometric", points=5),
            Shape(family="poisson", points=8),
            Shape(family="exponential", points=5),
        ],
        "medium": [
            Shape(family="geometric", points=6, variant="tail"),
            Shape(family="poisson", points=10, variant="tail"),
            Shape(family="exponential", points=5, variant="tail"),
            Shape(family="uniform", points=6, variant="tail"),
            Shape(family="gaussian", points=5),
        ],
        "hard": [
            Shape(family="pareto", points=5),
            Shape(family="pareto", points=6, variant="unknown-scale"),
            Shape(family="gaussian", points=8, variant="known-mean"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        inputs = drawn(rng, shape)
        if shape.variant == "tail":
            mean = int(sum(inputs["sample"]) / len(inputs["sample"]))
            bars = {"geometric": (2, 3), "poisson": (1, 1), "uniform": (2, mean + 2)}
            inputs["above"] = Q(rng.integer(*bars.get(shape.family, (2, 2 * mean))))
        return Given(**inputs)

    def validate(self) -> None:
        given, above = self.given, self.given.above
        given.check()
        if given.has_no_peak():
            raise kit.InputError(
                f"Every observation is {given.sample[0]}, so the likelihood grows without bound, "
                "and no estimate maximises it. Give a sample with another value in it.",
                "sample",
            )
        if above is None:
            return
        if given.family not in WITH_A_TAIL:
            raise kit.InputError(f"above goes only with {', '.join(WITH_A_TAIL)}.", "above")
        if given.family in ("geometric", "poisson") and above not in range(MOST_ABOVE + 1):
            raise kit.InputError(f"For above, give a whole number from 0 to {MOST_ABOVE}.", "above")
        if above < 0:
            raise kit.InputError("For above, give a number from 0 up.", "above")

    def fit(self, shape: Shape) -> bool:
        sample = self.given.sample
        if shape.family == "bernoulli":
            return 2 * self.model.total != len(sample)
        if len(set(sample)) < 3 or self.estimate in (1, Q(1, 2)):
            return False
        if shape.family == "gaussian":
            return median(sample) != self.model.total / len(sample)
        if shape.family == "uniform":
            # Neither end of the list, which is where a guess would look.
            return max(sample) not in (sample[0], sample[-1]) and self.probability != 0
        # Thirds and sevenths in every version, never a half in some.
        return not (isinstance(self.model, Geometric) and 20 % self.estimate.denominator == 0)

    def shape_fields(self) -> dict[str, int]:
        return {"points": len(self.given.sample)}

    @part("number", symbol=r"\hat m")
    def scale(self) -> Q | None:
        is_unknown = self.given.family == "pareto" and not self.given.scale
        return min(self.given.sample) if is_unknown else None

    @step
    def model(self) -> Model:
        return self.given.model(self.scale)

    @part("number", ask=False, rough=lambda s: _is_rough(s.statistic))
    def statistic(self) -> Exact | None:
        """The uniform's is its estimate, so it is no part of its own."""
        return None if self.given.family == "uniform" else self.model.statistic

    @part(
        "number",
        marks=2,
        symbol=lambda s: _SYMBOLS.get(s.model.parameter, rf"\hat\{s.model.parameter}"),
        between=lambda s: s.model.ends,
        rough=lambda s: _is_rough(s.estimate),
    )
    def estimate(self) -> Exact:
        statistic = self.model.statistic if self.statistic is None else self.statistic
        return self.model.estimate(statistic)

    @step
    def spread(self) -> GaussianVariance | None:
        """The model for a Gaussian's variance, once its mean is estimated."""
        is_unknown = isinstance(self.model, likelihoods.GaussianMean) and not self.given.variance
        return GaussianVariance(self.given.sample, self.estimate) if is_unknown else None

    @part("number", marks=2, symbol=r"\hat\sigma^2", rough=lambda s: _is_rough(s.variance))
    def variance(self) -> Q | None:
        return self.spread.statistic / self.spread.count or None if self.spread else None

    @part("number", probability=True, rough=lambda s: not neat(s.probability))
    def probability(self) -> Exact | None:
        if self.given.above is None or not self.model.allows(self.estimate):
            return None
        return self.model.exceeds(self.estimate, self.given.above)

    def rounded_ways(
        self, name: str, earlier: Mapping[str, Any], value: Any, places: int
    ) -> Iterator[Exact]:
        model, above = self.model, self.given.above
        if name == "estimate" and isinstance(model, Pareto):
            logs = (rounded(rough.log(x / model.known), places) for x in model.sample)
            yield model.count / sum(logs, Q(0))
        if name == "probability" and above is not None:
            estimate = earlier["estimate"]
            if isinstance(model, likelihoods.Exponential):
                yield rough.exp(-rounded(estimate * above, places))
            elif isinstance(model, likelihoods.Poisson):
                for power in (rough.exp(-estimate), rounded(rough.exp(-estimate), places)):
                    yield 1 - sum(rounded(power * t, places) for t in model.series(estimate, above))

    def _is(self, *names: str) -> bool:
        return self.model.name in names

    @mistake("estimate")
    def inverted(self) -> Q | None:
        has_ratio = self._is("geometric", "poisson", "exponential", "pareto")
        return 1 / approximate(self.estimate) if has_ratio and self.estimate else None

    @mistake("estimate")
    def share_of_failures(self) -> Q | None:
        return 1 - self.estimate if isinstance(self.model, Bernoulli) else None

    @mistake("estimate")
    def odds(self) -> Q | None:
        return self.estimate / (1 - self.estimate) if self._is("bernoulli") else None

    @mistakes.other_geometric("estimate")
    def other_geometric(self) -> Q | None:
        model = self.model
        if not isinstance(model, Geometric):
            return None
        return Geometric(model.sample, 1 - model.known).estimate(model.total)

    @mistake("estimate")
    def zeros_left_out(self) -> Q | None:
        above_zero = sum(map(bool, self.given.sample))
        is_possible = self._is("poisson") and above_zero < self.model.count
        return self.model.total / above_zero if is_possible else None

    @mistake("variance")
    def one_fewer(self) -> Q | None:
        count = self.model.count
        return self.variance and self.variance * count / (count - 1)

    @mistake("estimate")
    def own_mean(self) -> Q | None:
        model = self.model
        if not isinstance(model, GaussianVariance):
            return None
        return GaussianVariance(model.sample, model.total / model.count).statistic / model.count

    @mistake("estimate")
    def divided_by_one_fewer(self) -> Q | None:
        is_usual = self._is("gaussian-variance", "bernoulli")
        return self.model.statistic / (self.model.count - 1) if is_usual else None

    @mistake("estimate")
    def size_left_out(self) -> Exact | None:
        if self._is("poisson", "gaussian", "gaussian-variance"):
            return self.model.statistic
        is_a_rate = self._is("exponential", "pareto")
        return approximate(self.estimate) / self.model.count if is_a_rate else None

    @mistake("estimate")
    def mean_of_reciprocals(self) -> Q | None:
        sample = self.given.sample
        if not (self._is("exponential") and all(sample)):
            return None
        return sum((rough.significant(1 / x, 20) for x in sample), Q(0)) / len(sample)

    @mistake("estimate")
    def median(self) -> Q | None:
        return median(self.given.sample) if self._is("gaussian") else None

    @mistakes.standard_deviation("variance")
    def standard_deviation(self) -> Q | None:
        return self.variance and rough.sqrt(self.variance)

    @mistake("estimate")
    def twice_the_mean(self) -> Q | None:
        return 2 * self.model.total / self.model.count if self._is("uniform") else None

    @mistake("estimate")
    def sample_mean(self) -> Q | None:
        return self.model.total / self.model.count if self._is("uniform") else None

    @mistake("estimate")
    def sample_range(self) -> Q | None:
        sample = self.given.sample
        return max(sample) - min(sample) if self._is("uniform") else None

    @mistakes.scale_left_out("statistic")
    def scale_left_out(self) -> Q | None:
        is_possible = isinstance(self.model, Pareto) and self.model.known != 1
        return rough.log(prod(self.given.sample, start=Q(1))) if is_possible else None

    @mistake("statistic")
    def common_logarithm(self) -> Q | None:
        model = self.model
        return model.rough_statistic / rough.log(Q(10)) if isinstance(model, Pareto) else None

    @mistake("probability")
    def other_tail(self) -> Exact | None:
        return None if self.probability is None else 1 - self.probability

    @mistake("probability")
    def bar_included(self) -> Exact | None:
        if self.probability is None or not (self.given.above and self._is("geometric", "poisson")):
            return None
        return self.model.exceeds(self.estimate, self.given.above - 1)
