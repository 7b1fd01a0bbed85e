"""Bayes' rule with given parameters: binary or Gaussian features, and the boundary on a line."""

from collections.abc import Sequence
from typing import Annotated, TypeAlias

from byhand import kit, limits
from byhand.kit import Point, Q, mistake, part, step
from byhand.maths import rough
from byhand.maths.exact import approximate

from ..classes import class_items, class_options
from . import figures
from .deciding import bernoulli_factors, likeliest, multiplied, normalised

# A row for each class, with an entry for each feature.
Rows: TypeAlias = tuple[Point, ...]

_TWO_PI = Q("6.283185307179586476925286766559")
# Below this, a density would be 0 to every place that is printed.
_LEAST_DENSITY = Q(1, 10**9)


class Given(kit.Givens):
    prior: Annotated[
        tuple[Q, ...],
        kit.described(
            kit.Numbers, "the prior of class 1, or each class's from class 0 up; by default equal"
        ),
    ] = ()
    probabilities: Annotated[
        Rows,
        kit.Input(
            kit.read_matrix,
            'each feature\'s chance of being 1, a row to a class from 0 up: "0.2 0.5; 0.7 0.4"',
        ),
    ] = ()
    means: Annotated[
        Rows, kit.Input(kit.read_matrix, 'Gaussian features\' means, a row to a class: "0 1; 2 3"')
    ] = ()
    variances: Annotated[
        Rows,
        kit.Input(kit.read_matrix, "their variances: a row to a class, one row, or one number"),
    ] = ()
    test: kit.OnePoint = ()


class Shape(kit.BaseShape, frozen=True):
    least = {"classes": 2}
    most = {"dimensions": 4, "classes": 3}

    # "bernoulli", "gaussian" or "boundary".
    variant: str = ""
    dimensions: int = 0
    classes: int = 2


def _is_gaussian(chain: "NbPredict") -> bool:
    return bool(chain.given.means)


def _tenths(rng: kit.Rng, count: int) -> Point:
    return tuple(Q(rng.integer(1, 9), 10) for _ in range(count))


class NbPredict(kit.Kind[Given]):
    headline = "posterior"
    draws_compared = 2
    pool = (1_000, 3_000)
    shapes = {
        "easy": [Shape(variant="bernoulli", dimensions=2)],
        "medium": [
            Shape(variant="bernoulli", dimensions=3),
            Shape(variant="gaussian", dimensions=1),
        ],
        "hard": [
            Shape(variant="bernoulli", dimensions=3, classes=3),
            Shape(variant="gaussian", dimensions=2),
            Shape(variant="boundary", dimensions=1),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        classes, features = range(shape.classes), range(shape.dimensions)
        prior: Point = (Q(rng.choice((20, 25, 30, 40, 60, 70, 75, 80)), 100),)
        if shape.classes > 2:
            tenths = rng.choice(((2, 3, 5), (1, 3, 6), (1, 4, 5), (2, 4, 4), (3, 3, 4)))
            prior = tuple(Q(tenth, 10) for tenth in rng.shuffled(tenths))
        if shape.variant == "bernoulli":
            chances = tuple(_tenths(rng, shape.dimensions) for _ in classes)
            return Given(prior, chances, test=tuple(Q(rng.integer(0, 1)) for _ in features))
        if shape.variant == "boundary":
            if (shape.dimensions, shape.classes) != (1, 2):
                raise kit.InputError("A boundary needs one dimension and two classes.")
            low = rng.integer(-4, 9)
            ends = rng.shuffled([low, low + rng.integer(2, 8)])
            variance = ((Q(rng.integer(2, 9)),),)
            return Given(prior, means=tuple((Q(end),) for end in ends), variances=variance)
        test = tuple(Q(rng.integer(0, 9)) for _ in features)
        means = tuple(tuple(x + rng.choice((-3, -2, -1, 1, 2, 3)) for x in test) for _ in classes)
        variances = tuple(tuple(Q(rng.choice((1, 2, 4, 9))) for _ in test) for _ in classes)
        return Given(prior, means=means, variances=variances, test=test)

    def validate(self) -> None:
        given = self.given
        if bool(given.probabilities) == bool(given.means or given.variances):
            raise kit.InputError(
                "Give either probabilities for binary features, or means and variances.",
                "probabilities",
            )
        name = "probabilities" if given.probabilities else "means"
        if len(self.table) < 2 or len(self.table[0]) != self.features:
            raise kit.InputError(
                f"Give {name} with a row for each of two or more classes, and in each row a number "
                "for each coordinate of the test point.",
                name if given.test else "test",
            )
        limits.at_most(len(self.table), limits.CLUSTERS, "classes", name)
        if len(self.priors) != len(self.table) or sum(self.priors) != 1 or min(self.priors) <= 0:
            raise kit.InputError(
                "Give a prior above 0 for each class, so that they add up to 1. "
                "With two classes, that of class 1 is enough.",
                "prior",
            )
        if given.means:
            self._validate_gaussian()
        elif not all(0 <= chance <= 1 for row in self.table for chance in row):
            raise kit.InputError("A probability must lie between 0 and 1.", "probabilities")
        elif not given.test or not set(given.test) <= {0, 1}:
            raise kit.InputError("Give a test point whose features are each 0 or 1.", "test")

    def _validate_gaussian(self) -> None:
        sizes = [len(row) for row in self.spreads]
        if sizes != [self.features] * len(self.table) or min(map(min, self.spreads)) <= 0:
            raise kit.InputError(
                "Give variances above 0: one for each mean, a row for all classes, or one number.",
                "variances",
            )
        if not self.given.test and self.boundary is None:
            raise kit.InputError(
                "Give a test point. Without one, only a boundary can be found, and that needs two "
                "classes with one variance and different means.",
                "test",
            )

    def fit(self, shape: Shape) -> bool:
        if shape.variant == "boundary":
            return True
        if len(set(self.table)) < shape.classes or self.winners[1:]:
            return False
        if shape.variant == "gaussian":
            is_good = len(set(self.spreads)) > 1 and min(self.likelihoods or ()) > Q(1, 200)
        else:
            is_good = shape.dimensions == 1 or len(set(self.given.test)) == 2
        return is_good and Q(1, 20) < (self.posterior or 0) < Q(19, 20)

    @step
    def features(self) -> int:
        return len(self.given.test) or 1

    def _by_class(self, rows: Rows) -> Rows:
        """With one feature, a plain list has a number for each class."""
        is_list = self.features == 1 and len(rows) == 1
        return tuple((number,) for number in rows[0]) if is_list else rows

    @step
    def table(self) -> Rows:
        """The probabilities or the means."""
        return self._by_class(self.given.probabilities or self.given.means)

    @step
    def spreads(self) -> Rows:
        """The variance of each feature in each class."""
        rows = self._by_class(self.given.variances)
        if len(rows) == 1:
            return (rows[0] * self.features if len(rows[0]) == 1 else rows[0],) * len(self.table)
        return rows

    @step
    def classes(self) -> kit.ClassList:
        return kit.ClassList(map(str, range(len(self.table))))

    @step
    def priors(self) -> Point:
        prior, count = self.given.prior, len(self.table)
        return (1 - prior[0], prior[0]) if len(prior) == 1 else prior or (Q(1, count),) * count

    def exponent(self, place: int, variances: Sequence[Q]) -> Q:
        """The power of e in the density of the test point in one class."""
        terms = zip(self.given.test, self.table[place], variances, strict=True)
        return -sum(((x - mean) ** 2 / (2 * variance) for x, mean, variance in terms), Q(0))

    def _densities(self, spreads: Rows) -> list[Q]:
        return [
            rough.exp(self.exponent(place, own)) / rough.sqrt(_TWO_PI ** len(own) * multiplied(own))
            for place, own in enumerate(spreads)
        ]

    @step
    def is_far(self) -> bool:
        """Whether all the densities are too small to print, so that their ratios are used."""
        has_densities = bool(self.given.means and self.given.test)
        return has_densities and max(self._densities(self.spreads)) < _LEAST_DENSITY

    @step
    def exponents(self) -> list[Q]:
        return [self.exponent(place, own) for place, own in enumerate(self.spreads)]

    def ratios_to(self, base: int) -> list[tuple[Q, Q, Q]]:
        """Each class's score over that of one class, as a, b and c of a * sqrt(b) * e^c."""
        spread = multiplied(self.spreads[base])
        return [
            (prior / self.priors[base], spread / multiplied(own), exponent - self.exponents[base])
            for prior, own, exponent in zip(self.priors, self.spreads, self.exponents, strict=True)
        ]

    @step
    def nearest(self) -> int:
        """The class with the greatest exponent."""
        return self.exponents.index(max(self.exponents))

    @part(
        "numbers",
        marks=2,
        items=lambda s: class_items(s.classes),
        rough=_is_gaussian,
        extra_places=2,
    )
    def likelihoods(self) -> list[Q] | None:
        if not self.given.test or self.is_far:
            return None
        if self.given.means:
            return self._densities(self.spreads)
        return [multiplied(bernoulli_factors(row, self.given.test)) for row in self.table]

    @part(
        "numbers",
        items=lambda s: class_items(s.classes),
        ask=False,
        rough=_is_gaussian,
        extra_places=2,
    )
    def scores(self) -> list[Q] | None:
        if self.likelihoods is None:
            return None
        return [multiplied(pair) for pair in zip(self.priors, self.likelihoods, strict=True)]

    @step
    def weights(self) -> list[Q] | None:
        """Numbers in the proportions of the scores."""
        if not self.is_far:
            return self.scores
        return [a * rough.sqrt(b) * rough.exp(c) for a, b, c in self.ratios_to(self.nearest)]

    @step
    def target(self) -> int:
        return 1

    @part("number", marks=2, probability=True, rough=_is_gaussian)
    def posterior(self) -> Q | None:
        posterior = normalised(self.weights, self.target)
        # Cutting the last of its thirty digits lets two equal densities tie.
        return rough.significant(posterior, 20) if posterior and self.given.means else posterior

    @step
    def winners(self) -> list[int]:
        weights = self.weights
        if weights and self.given.means:
            weights = [rough.significant(approximate(each), 20) for each in weights]
        return likeliest(weights, self.posterior, self.target)

    @part(
        "choice",
        marks=0.5,
        options=lambda s: class_options(s.classes),
        also=lambda s: [place + 1 for place in s.winners],
    )
    def label(self) -> int | None:
        return self.winners[0] + 1 if self.winners else None

    @part("number", ask=lambda s: not s.given.test)
    def midpoint(self) -> Q | None:
        """Halfway between the means, where the boundary is a single value."""
        is_pair = self.given.means and self.features == 1 and len(self.table) == 2
        if not is_pair or len(set(self.spreads)) > 1 or len(set(self.table)) < 2:
            return None
        return (self.table[0][0] + self.table[1][0]) / 2

    @step
    def shift(self) -> Q | None:
        """How far the priors move the boundary from the midpoint."""
        if self.midpoint is None:
            return None
        gap = self.table[1][0] - self.table[0][0]
        return self.spreads[0][0] / gap * rough.log(self.priors[0] / self.priors[1])

    @part("number", marks=2, ask=lambda s: not s.given.test, rough=lambda s: bool(s.shift))
    def boundary(self) -> Q | None:
        return None if self.shift is None else approximate(self.midpoint) + self.shift

    def picture(self) -> kit.Figure | None:
        """Each class's prior times its density, along one Gaussian feature."""
        if not self.given.means or self.features > 1 or self.is_far:
            return None
        bells = [
            (float(prior), float(mean), float(variance))
            for prior, (mean,), (variance,) in zip(
                self.priors, self.table, self.spreads, strict=True
            )
        ]
        marked = float(self.given.test[0] if self.given.test else self.boundary or 0)
        return figures.weighted_bells(bells, marked, "x" if self.given.test else "boundary")

    @mistake("scores")
    def no_prior(self) -> list[Q] | None:
        return self.likelihoods

    @mistake("posterior")
    def not_normalised(self) -> Q | None:
        return self.scores[self.target] if self.scores and any(self.scores) else None

    @mistake("likelihoods")
    def zeros_skipped(self) -> list[Q] | None:
        if self.given.means:
            return None
        ones = [feature for feature, value in enumerate(self.given.test) if value]
        return [multiplied([row[feature] for feature in ones]) for row in self.table]

    @mistake("likelihoods")
    def variance_squared(self) -> list[Q] | None:
        if not (self.given.means and self.likelihoods):
            return None
        return self._densities(tuple(tuple(each**2 for each in own) for own in self.spreads))

    @mistake("priors")
    def priors_swapped(self) -> Point | None:
        return self.priors[::-1] if len(self.priors) == 2 else None

    @mistake("shift")
    def variance_left_out(self) -> Q | None:
        return self.shift / self.spreads[0][0] if self.shift else None

    @mistake("shift")
    def priors_ignored(self) -> Q | None:
        return Q(0) if self.shift else None
