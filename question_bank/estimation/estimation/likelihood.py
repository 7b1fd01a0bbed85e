"""A sample's likelihood, its logarithm and the derivative of that, as expressions."""

from typing import Any

import sympy

from byhand import kit, limits
from byhand.kit import Exact, Q, mistake, part, step

from .. import base, mistakes
from ..algorithms import likelihoods
from ..algorithms.likelihoods import (
    Bernoulli,
    Exponential,
    GaussianMean,
    GaussianVariance,
    Geometric,
    Model,
    Pareto,
    Poisson,
)
from .samples import Observed, Shape, drawn

# Past these, a likelihood is too long to type, or too small to compare with a typed one.
MOST_OBSERVATIONS = 100
MOST_TOTAL = 500
MOST_DIGITS = 100
STEEPEST = 100_000


def _power_of_ten_above(value: Q) -> Q:
    power = Q(1)
    while power < value:
        power *= 10
    while power / 10 >= value:
        power /= 10
    return power


def _domains(chain: "Likelihood") -> dict[str, tuple[Any, Any]]:
    """Where expressions are compared: near enough to the peak for no value to vanish."""
    model, sample = chain.model, chain.given.sample
    if isinstance(model, GaussianMean):
        low, high = min(sample) - 1, max(sample) + 1
        deviation = {} if model.known else {"sigma": (high - low, 2 * (high - low))}
        return {"mu": (low, high), **deviation}
    if isinstance(model, Exponential | GaussianVariance) and model.statistic:
        reach = _power_of_ten_above(model.estimate(model.statistic))
        return {model.parameter: (0, reach)}
    return {model.parameter: (max(sample), None) if model.name == "uniform" else model.ends}


def _named(letter: str) -> Any:
    def name(chain: "Likelihood") -> str:
        parameters = (name if len(name) == 1 else f"\\{name}" for name in _domains(chain))
        return f"{letter}({','.join(parameters)})"

    return name


def _slope_name(chain: "Likelihood") -> str:
    is_partial = len(_domains(chain)) > 1
    return r"\frac{\partial\ell}{\partial\mu}" if is_partial else _named(r"\ell'")(chain)


class Likelihood(base.Kind[Observed]):
    headline = "derivative"
    shapes = {
        "easy": [Shape(family="bernoulli"), Shape(family="exponential", points=5)],
        "medium": [
            Shape(family="geometric"),
            Shape(family="poisson", points=8),
            Shape(family="uniform"),
        ],
        "hard": [
            Shape(family="gaussian", points=4),
            Shape(family="gaussian", points=6, variant="known-mean"),
            Shape(family="pareto", points=4),
        ],
    }
    pool = (1_000, 1_000)

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Observed:
        inputs = drawn(rng, shape, small=True)
        if shape.family == "gaussian" and not shape.variant:
            inputs["variance"] = Q(rng.integer(2, 9))
        return Observed(**inputs)

    def validate(self) -> None:
        given = self.given
        given.check()
        limits.at_most(len(given.sample), MOST_OBSERVATIONS, "observations", "sample")
        if given.family == "pareto" and not given.scale:
            raise kit.InputError("Give the Pareto's scale, its least possible value.", "scale")
        if given.family == "uniform" and given.has_no_peak():
            raise kit.InputError("Every observation is 0. Give one above 0.", "sample")
        if excess := self._excess():
            raise kit.InputError(
                f"The likelihood is too unwieldy to write out: {excess}. "
                "Use fewer or smaller numbers, or mle for the estimate alone.",
                "sample",
            )

    def _excess(self) -> str:
        model, sample = self.model, self.given.sample
        if isinstance(model, Geometric | Poisson) and model.total > MOST_TOTAL:
            return f"the counts add up to more than {MOST_TOTAL}"
        if isinstance(model, Pareto):
            sizes = (max(x.numerator, x.denominator) for x in (model.product, model.ratio))
            if max(sizes) >= 10**MOST_DIGITS:
                return f"the product of the observations has over {MOST_DIGITS} digits"
        if isinstance(model, GaussianMean | GaussianVariance):
            numbers = (*sample, model.known)
            if max(max(abs(x.numerator), x.denominator) for x in numbers) >= 10**6:
                return "a number has over 6 digits"
        if isinstance(model, GaussianMean) and model.known:
            width = max(sample) - min(sample) + 1
            if model.count * width**2 / (2 * model.known) > STEEPEST:
                return "the sample is spread too widely for that variance"
        return ""

    def fit(self, shape: Shape) -> bool:
        model = self.model
        if isinstance(model, Bernoulli):
            successes, failures = model.outcomes(model.total)
            return successes != failures and failures > 0
        return len(set(model.sample)) >= 3 and model.total not in (0, model.count)

    def shape_fields(self) -> dict[str, int]:
        return {"points": len(self.given.sample)}

    def _varies(self, expression: Exact) -> bool:
        """An answer without the parameter in it leaves nothing to carry on from."""
        return self.model.symbol in getattr(expression, "free_symbols", ())

    @step
    def model(self) -> Model:
        return self.given.model()

    @part("expression", marks=2, symbol=_named("L"), symbols=_domains)
    def likelihood(self) -> Exact:
        return self.model.likelihood()

    @part("expression", symbol=_named(r"\ell"), symbols=_domains)
    def log_likelihood(self) -> Exact | None:
        return likelihoods.logarithm(self.likelihood) if self._varies(self.likelihood) else None

    @part("expression", symbol=_slope_name, symbols=_domains)
    def derivative(self) -> Exact | None:
        log = self.log_likelihood
        return likelihoods.derivative(log, self.model.symbol) if self._varies(log) else None

    @step
    def peak(self) -> Exact | None:
        model = self.model
        return None if self.given.has_no_peak() else model.estimate(model.statistic)

    @mistake("derivative")
    def chain_rule(self) -> Exact | None:
        model = self.model
        if isinstance(model, Bernoulli):
            failures = model.outcomes(model.total)[1]
            return self.derivative + 2 * int(failures) / (1 - model.symbol)
        return -self.derivative if self.derivative and isinstance(model, GaussianMean) else None

    @mistake("likelihood")
    def outcomes_swapped(self) -> Exact | None:
        model = self.model
        if not isinstance(model, Bernoulli):
            return None
        return model.powers(*reversed(model.outcomes(model.total)))

    @mistakes.other_geometric("likelihood")
    def other_geometric(self) -> Exact | None:
        model = self.model
        if not isinstance(model, Geometric):
            return None
        return Geometric(model.sample, 1 - model.known).likelihood()

    @mistake("likelihood")
    def failures_left_out(self) -> Exact | None:
        model = self.model
        return model.symbol ** int(model.total) if model.name == "bernoulli" else None

    @mistake("likelihood")
    def one_factor_only(self) -> Exact | None:
        model = self.model
        if isinstance(model, Poisson):
            return model.kernel(1) / model.factorials
        if isinstance(model, Exponential):
            return model.form(1, model.total)
        if isinstance(model, GaussianVariance):
            return model.form(1, model.statistic)
        if isinstance(model, Pareto):
            return model.form(1, model.ratio, model.product)
        return 1 / model.symbol if model.name == "uniform" else None

    @mistake("likelihood")
    def mean_for_sum(self) -> Exact | None:
        model = self.model
        if isinstance(model, Exponential | GaussianVariance):
            return model.form(model.count, model.statistic / model.count)
        return None

    @mistake("likelihood")
    def constant_dropped(self) -> Exact | None:
        model = self.model
        if isinstance(model, Poisson):
            return model.kernel(model.count)
        if isinstance(model, Pareto):
            return model.form(model.count, model.ratio, Q(1))
        return model.kernel() if isinstance(model, GaussianMean) else None

    @mistakes.dropped_factor_two("likelihood")
    def dropped_factor_two(self) -> Exact | None:
        model = self.model
        if isinstance(model, GaussianVariance):
            return model.form(model.count, 2 * model.statistic)
        if isinstance(model, GaussianMean):
            return model.constant(model.count) * model.kernel(halved=False)
        return None

    @mistakes.scale_left_out("likelihood")
    def scale_left_out(self) -> Exact | None:
        model = self.model
        if not isinstance(model, Pareto):
            return None
        return model.form(model.count, model.product, model.product)

    @mistake("log_likelihood")
    def sign_lost(self) -> Exact | None:
        model = self.model
        if isinstance(model, Exponential | Poisson):
            rate = model.count if isinstance(model, Poisson) else model.total
            return self.log_likelihood + 2 * rate * model.symbol
        return model.count * sympy.log(model.symbol) if model.name == "uniform" else None

    @mistake("likelihood")
    def added(self) -> Exact | None:
        model = self.model
        return model.count / model.symbol if model.name == "uniform" else None
