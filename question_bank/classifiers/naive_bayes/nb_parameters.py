"""Counting the free parameters of a generative classifier, with or without independence."""

from math import prod
from typing import Annotated, Any

from byhand import kit, limits
from byhand.kit import mistake, part, step

_MOST_FEATURES = 1_000_000
_MOST_CLASSES = 1_000
# The most combinations of values that a model without independence may have.
_MOST_OUTCOMES = 10**15


def _read_sizes(raw: Any) -> tuple[int, ...]:
    sizes = tuple(map(kit.read_count, kit.read_numbers(raw)))
    limits.at_most(len(sizes), limits.DIMENSIONS, "categorical features")
    limits.at_most(max(sizes, default=0), _MOST_FEATURES, "values of a feature")
    if 1 in sizes:
        raise kit.InputError("A feature needs at least two values. Leave out one that has fewer.")
    return sizes


class Given(kit.Givens):
    classes: Annotated[int, kit.described(kit.Count, "the number of classes")] = 2
    binary_features: Annotated[int, kit.described(kit.Whole, "how many features are 0 or 1")] = 0
    categorical: Annotated[
        tuple[int, ...],
        kit.Input(_read_sizes, 'the number of values of each categorical feature, such as "3, 4"'),
    ] = ()
    gaussian_features: Annotated[int, kit.described(kit.Whole, "how many are Gaussian")] = 0
    variances: Annotated[str, kit.one_of("separate", "shared", "known")] = "separate"
    independent: Annotated[
        str, kit.yes_or_no("whether the features are independent in a class: yes or no")
    ] = "yes"


class Shape(kit.BaseShape, frozen=True):
    # "binary", "categorical", "gaussian", "dependent", "mixed" or "covariance".
    variant: str = ""


class NbParameters(kit.Kind[Given]):
    headline = "parameters"
    pool = (100, 100)
    may_repeat = True
    draws_compared = 1
    shapes = {
        "easy": [Shape(variant="binary")],
        "medium": [Shape(variant=name) for name in ("categorical", "gaussian", "dependent")],
        "hard": [Shape(variant="mixed"), Shape(variant="covariance")],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        classes = rng.integer(2, 9)
        sizes = tuple(sorted(rng.integer(3, 7) for _ in range(2)))
        match shape.variant:
            case "binary":
                return Given(classes, rng.integer(3, 30))
            case "categorical":
                return Given(classes, rng.integer(2, 12), sizes)
            case "gaussian":
                return Given(classes, gaussian_features=rng.integer(3, 25))
            case "dependent":
                return Given(classes, rng.integer(3, 10), independent="no")
            case "mixed":
                return Given(classes, rng.integer(2, 12), sizes, rng.integer(2, 8), "shared")
        return Given(classes, gaussian_features=rng.integer(3, 15), independent="no")

    def validate(self) -> None:
        given = self.given
        if given.classes < 2:
            raise kit.InputError("A classifier needs at least two classes.", "classes")
        limits.at_most(given.classes, _MOST_CLASSES, "classes", "classes")
        for name in ("binary_features", "gaussian_features"):
            limits.at_most(getattr(given, name), _MOST_FEATURES, "features", name)
        is_discrete = given.binary_features or given.categorical
        if not (is_discrete or given.gaussian_features):
            raise kit.InputError(
                "There are no features. Give binary, categorical or Gaussian ones.",
                "binary_features",
            )
        if given.independent == "no" and is_discrete and given.gaussian_features:
            raise kit.InputError(
                "Without independence, discrete and Gaussian features have no one usual model. "
                "Give features of one sort.",
                "independent",
            )
        if given.independent == "no" and self.outcomes > _MOST_OUTCOMES:
            raise kit.InputError(
                f"The features have over {_MOST_OUTCOMES:,} combinations of values. Use fewer.",
                "binary_features",
            )

    @step
    def outcomes(self) -> int:
        """The number of combinations of the discrete features' values."""
        return prod(self.given.categorical) << self.given.binary_features

    @step
    def discrete(self) -> int:
        """The free probabilities of the discrete features, in one class."""
        given = self.given
        if given.independent == "no":
            return self.outcomes - 1
        return given.binary_features + sum(size - 1 for size in given.categorical)

    @step
    def spreads(self) -> int:
        """The variances of the Gaussian features, or the free entries of their covariance."""
        count = self.given.gaussian_features
        if self.given.variances == "known":
            return 0
        return count if self.given.independent == "yes" else count * (count + 1) // 2

    @step
    def shared(self) -> int:
        return self.spreads if self.given.variances == "shared" else 0

    @part("count", may_be_large=True)
    def per_class(self) -> int:
        return self.discrete + self.given.gaussian_features + self.spreads - self.shared

    @part("count", may_be_large=True, ask=False)
    def priors(self) -> int:
        return self.given.classes - 1

    @part("count", may_be_large=True)
    def parameters(self) -> int:
        return self.given.classes * self.per_class + self.shared + self.priors

    @mistake("priors")
    def every_prior(self) -> int:
        return self.given.classes

    @mistake("priors")
    def no_priors(self) -> int:
        return 0

    @mistake("discrete")
    def every_probability(self) -> int | None:
        given = self.given
        if not self.discrete:
            return None
        each_value = 2 * given.binary_features + sum(given.categorical)
        return each_value if given.independent == "yes" else self.outcomes

    @mistake("spreads")
    def means_alone(self) -> int | None:
        return 0 if self.spreads else None

    @mistake("spreads")
    def whole_matrix(self) -> int | None:
        is_matrix = self.spreads and self.given.independent == "no"
        return self.given.gaussian_features**2 if is_matrix else None

    @mistake("parameters")
    def one_class(self) -> int:
        return self.per_class + self.shared + self.priors
