"""An independent sample from a family with one unknown parameter: its likelihood and its peak."""

import math
from functools import cached_property, lru_cache
from typing import ClassVar

import sympy

from byhand.maths import rough
from byhand.maths.exact import ZERO, Exact, Q, approximate, exact, exp, symbolic

# The logarithm of a number with more digits is no short form.
_SHORT_DIGITS = 12
SIGMA = sympy.Symbol("sigma")


class Model:
    """`known` is the family's other parameter, where it has one."""

    name: ClassVar[str]
    parameter: ClassVar[str]
    # The ends of the parameter's range; None for no end.
    ends: ClassVar[tuple[int | None, int | None]] = (0, None)

    def __init__(self, sample: tuple[Q, ...], known: Q = ZERO) -> None:
        self.sample, self.known, self.count = sample, known, len(sample)
        self.total = sum(sample, ZERO)

    @property
    def symbol(self) -> Exact:
        return sympy.Symbol(self.parameter)

    @cached_property
    def statistic(self) -> Exact:
        """All that the estimate needs of the sample, besides its size."""
        return self.total

    def estimate(self, statistic: Exact) -> Exact:
        """Where the likelihood is greatest."""
        return statistic / self.count

    def likelihood(self) -> Exact:
        raise NotImplementedError

    def log_at(self, value: float) -> float:
        """The log-likelihood up to a constant, for drawing it."""
        raise NotImplementedError

    def exceeds(self, value: Q, bar: Q) -> Exact:
        """The probability of an observation above `bar`, when the parameter is `value`."""
        raise NotImplementedError

    def allows(self, value: Q) -> bool:
        low, high = self.ends
        return (low is None or value >= low) and (high is None or value <= high)


def _times_log(factor: float, value: float) -> float:
    if not factor:
        return 0.0
    return factor * math.log(value) if value > 0 else -math.inf


class Bernoulli(Model):
    name, parameter, ends = "bernoulli", "p", (0, 1)

    def outcomes(self, statistic: Q) -> tuple[Q, Q]:
        """The successes and the failures."""
        return statistic, self.count - statistic

    def estimate(self, statistic: Q) -> Q:
        successes, failures = self.outcomes(statistic)
        return successes / (successes + failures)

    def powers(self, successes: Q, failures: Q) -> Exact:
        return self.symbol ** int(successes) * (1 - self.symbol) ** int(failures)

    def likelihood(self) -> Exact:
        return self.powers(*self.outcomes(self.total))

    def log_at(self, value: float) -> float:
        successes, failures = map(float, self.outcomes(self.total))
        return _times_log(successes, value) + _times_log(failures, 1 - value)


class Geometric(Bernoulli):
    """`known` is the least value: 1 if it counts the trials, and 0 if only the failures."""

    name = "geometric"

    def outcomes(self, statistic: Q) -> tuple[Q, Q]:
        return Q(self.count), statistic - self.known * self.count

    def exceeds(self, value: Q, bar: Q) -> Q:
        return (1 - value) ** int(bar + 1 - self.known)


class Poisson(Model):
    name, parameter = "poisson", "lambda"

    @cached_property
    def factorials(self) -> int:
        return math.prod(math.factorial(int(value)) for value in self.sample)

    def kernel(self, count: int) -> Exact:
        """The likelihood without its factorials."""
        return self.symbol ** int(self.total) * sympy.exp(-count * self.symbol)

    def likelihood(self) -> Exact:
        return self.kernel(self.count) / self.factorials

    def log_at(self, value: float) -> float:
        return _times_log(float(self.total), value) - self.count * value

    @staticmethod
    def series(value: Q, bar: Q) -> list[Q]:
        """The probabilities of 0 to `bar`, without their factor e to the minus `value`."""
        return [value**j / math.factorial(j) for j in range(int(bar) + 1)]

    def exceeds(self, value: Q, bar: Q) -> Exact:
        return exact(1 - symbolic(sum(self.series(value, bar), ZERO)) * symbolic(exp(-value)))


class Exponential(Model):
    name, parameter = "exponential", "lambda"

    def estimate(self, statistic: Q) -> Q:
        return self.count / statistic

    def form(self, count: int, rate: Q) -> Exact:
        return self.symbol**count * sympy.exp(-symbolic(rate) * self.symbol)

    def likelihood(self) -> Exact:
        return self.form(self.count, self.total)

    def log_at(self, value: float) -> float:
        return _times_log(self.count, value) - float(self.total) * value

    def exceeds(self, value: Q, bar: Q) -> Exact:
        return exp(-value * bar)


@lru_cache(maxsize=256)
def _gaussian_constant(variance: Q, count: int) -> Exact:
    constant = (2 * sympy.pi * symbolic(variance or Q(1))) ** sympy.Rational(-count, 2)
    return constant if variance else constant / SIGMA**count


class GaussianMean(Model):
    """`known` is the variance, or 0 where that is unknown too and stays a symbol."""

    name, parameter, ends = "gaussian", "mu", (None, None)

    @cached_property
    def squares(self) -> Q:
        return sum((value**2 for value in self.sample), ZERO)

    def constant(self, count: int) -> Exact:
        return _gaussian_constant(self.known, count)

    def kernel(self, halved: bool = True) -> Exact:
        """The likelihood without its constant."""
        by = -1 / ((self.known or Q(1)) * (1 + halved))
        a, b, c = (symbolic(by * x) for x in (Q(self.count), -2 * self.total, self.squares))
        exponent = sympy.Add(a * self.symbol**2, b * self.symbol, c)
        return sympy.exp(exponent if self.known else exponent / SIGMA**2)

    def likelihood(self) -> Exact:
        return self.constant(self.count) * self.kernel()

    def log_at(self, value: float) -> float:
        mean = self.total / self.count
        variance = self.known or self.squares / self.count - mean**2 or 1
        return -self.count * (value - float(mean)) ** 2 / (2 * float(variance))


class GaussianVariance(Model):
    """`known` is the mean."""

    name, parameter = "gaussian-variance", "v"

    @cached_property
    def statistic(self) -> Q:
        return sum(((value - self.known) ** 2 for value in self.sample), ZERO)

    def form(self, count: int, squares: Q) -> Exact:
        constant = _gaussian_constant(Q(1), count) / self.symbol ** sympy.Rational(count, 2)
        return constant * sympy.exp(-symbolic(squares / 2) / self.symbol)

    def likelihood(self) -> Exact:
        return self.form(self.count, self.statistic)

    def log_at(self, value: float) -> float:
        if value <= 0:
            return -math.inf
        return -(self.count * math.log(value) + float(self.statistic) / value) / 2


class Uniform(Model):
    """The uniform distribution from 0 to the parameter."""

    name, parameter = "uniform", "theta"

    @cached_property
    def statistic(self) -> Q:
        return max(self.sample)

    def estimate(self, statistic: Q) -> Q:
        return statistic

    def likelihood(self) -> Exact:
        """From the largest observation up. Below that it is 0."""
        return self.symbol**-self.count

    def log_at(self, value: float) -> float:
        return -self.count * math.log(value) if value >= float(self.statistic) else -math.inf

    def exceeds(self, value: Q, bar: Q) -> Q:
        return max(ZERO, 1 - bar / value)


class Pareto(Model):
    """`known` is the scale, which is the least possible value."""

    name, parameter = "pareto", "alpha"

    @cached_property
    def product(self) -> Q:
        return math.prod(self.sample, start=Q(1))

    @cached_property
    def ratio(self) -> Q:
        """The product of the observations, each over the scale."""
        return self.product / self.known**self.count

    @cached_property
    def rough_statistic(self) -> Q:
        return rough.significant(rough.log(self.ratio))

    @cached_property
    def statistic(self) -> Exact:
        if self.ratio.numerator >= 10**_SHORT_DIGITS:
            return self.rough_statistic
        return exact(sympy.log(symbolic(self.ratio)))

    def estimate(self, statistic: Exact) -> Exact:
        return exact(self.count / statistic)

    def form(self, count: int, ratio: Q, product: Q) -> Exact:
        return self.symbol**count * symbolic(ratio) ** -self.symbol / symbolic(product)

    def likelihood(self) -> Exact:
        return self.form(self.count, self.ratio, self.product)

    def log_at(self, value: float) -> float:
        return _times_log(self.count, value) - float(self.rough_statistic) * value


@lru_cache(maxsize=1024)
def _logarithm_of(factor: Exact) -> Exact | None:
    """Returns the factor's logarithm, or None unless the factor is plainly positive."""
    base, exponent = factor.as_base_exp()
    if base is sympy.E:
        return exponent
    is_complement = base.is_Add and (1 - base).is_Symbol
    is_positive = base.is_Symbol or is_complement or (base.is_number and approximate(base) > 0)
    return exponent * sympy.log(base) if is_positive else None


def logarithm(product: Exact) -> Exact:
    """The natural logarithm of a likelihood, as a sum where that is safe."""
    terms = list(map(_logarithm_of, sympy.Mul.make_args(symbolic(product))))
    return sympy.log(product) if any(term is None for term in terms) else sympy.Add(*terms)


@lru_cache(maxsize=1024)
def _slope_of(factor: Exact, symbol: Exact) -> Exact:
    return factor.diff(symbol)


def derivative(total: Exact, symbol: Exact) -> Exact:
    """Term by term, since the same few terms come in every likelihood."""
    terms = (term for term in sympy.Add.make_args(symbolic(total)) if symbol in term.free_symbols)
    slopes = []
    for term in terms:
        factors = sympy.Mul.make_args(term)
        varying = [factor for factor in factors if symbol in factor.free_symbols]
        constants = (factor for factor in factors if factor not in varying)
        slopes.append(sympy.Mul(*constants, _slope_of(sympy.Mul(*varying), symbol)))
    return sympy.Add(*slopes)
