"""A logistic model's probability and label for a point, and the score at its threshold."""

from typing import Annotated

from byhand import kit
from byhand.kit import Exact, Point, Q, mistake, part, step
from byhand.kit.expressions import places_for
from byhand.maths import rough
from byhand.maths.exact import ZERO, approximate, exact, symbolic
from byhand.maths.points import dot, point

from .. import base, figures, layouts
from ..base import Shape

_HALF = Q(1, 2)
_LARGEST_SCORE = 10_000
_THRESHOLDS = tuple(Q(n, 20) for n in (4, 5, 6, 7, 8, 12, 13, 14, 15, 16, 18))


class Given(kit.Givens):
    weights: base.WeightsAfterBias = ()
    test: kit.OnePoint = ()
    threshold: Annotated[
        Q, kit.described(kit.Number, "the least probability that predicts 1 (0.5 by default)")
    ] = _HALF
    intercept: base.Intercept | None = None
    bias: base.Bias = "no"


class LogisticPredict(kit.Kind[Given]):
    headline = "probability"
    shapes = {
        "easy": [Shape(dimensions=2, variant="half")],
        "medium": [Shape(dimensions=3, variant="threshold")],
        "hard": [Shape(dimensions=4, variant="with-bias")],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        weights = tuple(Q(tenths, 10) for tenths in layouts.vector(rng, shape.dimensions, 15))
        return Given(
            weights,
            point(*layouts.vector(rng, shape.dimensions, 4)),
            _HALF if shape.variant == "half" else rng.choice(_THRESHOLDS),
            Q(layouts.vector(rng, 1, 20)[0], 10) if shape.has_bias else None,
        )

    def validate(self) -> None:
        given = self.given
        if not 0 < given.threshold < 1:
            raise kit.InputError("A threshold must lie strictly between 0 and 1.", "threshold")
        if given.weights and given.test:
            has_own_bias = given.intercept is not None
            base.check_length(given.weights, len(given.test), "no" if has_own_bias else given.bias)
        elif given.weights or given.test or given.threshold == _HALF:
            missing = "test" if given.weights else "weights"
            raise kit.InputError("Give weights and a test point, or only a threshold.", missing)
        if abs(self.score or ZERO) > _LARGEST_SCORE:
            raise kit.InputError(
                f"The score is further than {_LARGEST_SCORE:,} from 0, so the probability cannot "
                "be told from 0 or 1. Check the weights.",
                "weights",
            )

    def fit(self, shape: Shape) -> bool:
        score = self.score or ZERO
        # A student who rounds the probability must not be left in doubt about the label.
        is_clear = abs(rough.sigmoid(score) - self.given.threshold) > Q(1, 50)
        has_decimals = any(weight.denominator > 1 for weight in self.given.weights)
        reach = 3 if shape.variant == "half" else 2
        return 0 < abs(score) <= reach and is_clear and has_decimals

    @property
    def model(self) -> tuple[Point, Q | None]:
        """The weights of the coordinates, and the bias if there is one."""
        given = self.given
        if given.intercept is None and given.bias == "yes" and given.weights:
            return given.weights[1:], given.weights[0]
        return given.weights, given.intercept

    @part("number", symbol="z", ask=False)
    def score(self) -> Q | None:
        weights, intercept = self.model
        return dot(weights, self.given.test) + (intercept or 0) if weights else None

    @part("number", marks=2, probability=True, between=(0, 1))
    def probability(self) -> Exact:
        if self.score is None:
            return None
        return base.logistic_probability(approximate(self.score))

    @part("number", probability=True, between=(0, 1), ask=False)
    def probability_of_zero(self) -> Exact:
        return None if self.probability is None else exact(1 - self.probability)

    def places_shown(self, places: int) -> int:
        """`places`, or more if one of the two probabilities would look like 0 and the other 1."""
        return places_for((self.probability, self.probability_of_zero), places)

    @step
    def cut(self) -> Q:
        return self.given.threshold

    @part("choice", options=[kit.Label("0", "$0$"), kit.Label("1", "$1$")])
    def label(self) -> int | None:
        if self.score is None:
            return None
        # A student's own value that is no probability has no label to be carried on to.
        chance = approximate(self.probability)
        return 1 + ((chance if 0 < chance < 1 else rough.sigmoid(self.score)) >= self.cut)

    @part("number", ask=lambda s: s.model[1] is not None or s.score is None)
    def threshold_score(self) -> Exact:
        if (threshold := self.given.threshold) == _HALF:
            return None
        import sympy

        return sympy.log(symbolic(threshold / (1 - threshold)))

    @property
    def drawing(self) -> kit.Figure | None:
        return figures.sigmoid_figure(self.score or ZERO, approximate(self.probability), self.cut)

    @mistake("probability")
    def sign_lost(self) -> Q | None:
        return None if self.score is None else rough.sigmoid(-self.score)

    @mistake("cut")
    def half_for_threshold(self) -> Q:
        return _HALF

    @mistake("score")
    def bias_left_out(self) -> Q | None:
        return dot(self.model[0], self.given.test) if self.model[0] else None

    @mistake("threshold_score")
    def odds_upside_down(self) -> Exact:
        return None if self.threshold_score is None else -self.threshold_score

    @mistake("threshold_score")
    def log_of_threshold(self) -> Q:
        return rough.log(self.given.threshold)
