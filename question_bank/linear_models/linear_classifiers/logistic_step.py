"""The loss of a logistic model, and one step of gradient descent on it."""

from typing import Annotated

from byhand import kit
from byhand.kit import Exact, Point, Q, mistake, part, step
from byhand.maths import matrices, rough
from byhand.maths.exact import ZERO, approximate, exact, exp, symbolic, total
from byhand.maths.points import point

from .. import base, layouts

_RATES = (Q(1, 10), Q(1, 5), Q(2, 5), Q(1, 2))
# With more points or a larger score, an exact form is too long to mean anything.
_MOST_EXACT_POINTS = 8
_LARGEST_EXACT_SCORE = 100


class Given(kit.Givens):
    points: kit.Points
    y: kit.TwoClasses
    weights: Annotated[
        Point, kit.described(kit.Numbers, "the weights now (0 by default), with any bias first")
    ] = ()
    rate: base.Rate = Q(1)
    bias: base.Bias = "no"
    logistic_loss: Annotated[str, kit.one_of("sum", "mean")] = "sum"
    names: kit.Labels = ()


class Shape(base.Shape, frozen=True):
    logistic_loss: str = ""


def _exact_loss(margin: Q) -> Exact:
    import sympy

    return sympy.log(1 + symbolic(exp(-margin)))


def _is_rough(chain: "LogisticStep") -> bool:
    return any(chain.scores)


class LogisticStep(kit.Kind[Given]):
    headline = "new_weights"
    shapes = {
        "easy": [Shape(points=3, dimensions=2, variant="from-zero")],
        "medium": [Shape(points=2, dimensions=2, variant="bits")],
        "hard": [Shape(points=3, dimensions=3, variant="signs")],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        signs = layouts.both_signs(rng, shape.points)
        labels = signs if shape.variant == "signs" else [int(sign > 0) for sign in signs]
        is_from_zero = shape.variant == "from-zero"
        spots = layouts.distinct(rng, shape.points, shape.dimensions, 4 if is_from_zero else 3)
        halves = layouts.vector(rng, shape.dimensions + shape.has_bias, 2)
        return Given(
            *layouts.labelled(spots, labels),
            () if is_from_zero else matrices.scaled(point(*halves), Q(1, 2)),
            rng.choice(_RATES),
            shape.bias_input,
            shape.logistic_loss or "sum",
        )

    def validate(self) -> None:
        if self.given.weights:
            base.check_length(self.given.weights, len(self.given.points[0]), self.given.bias)

    def fit(self, shape: Shape) -> bool:
        sizes = [abs(score) for score in self.scores]
        is_varied = len(set(sizes)) == len(sizes) and min(sizes) > 0 and max(sizes) <= 3
        return (shape.variant == "from-zero" or is_varied) and all(
            abs(approximate(entry)) > Q(1, 5) for entry in self.gradient[-shape.dimensions :]
        )

    @step
    def features(self) -> tuple[Point, ...]:
        return base.features(self.given.points, self.given.bias)

    @property
    def start(self) -> Point:
        return self.given.weights or (ZERO,) * len(self.features[0])

    @step
    def divisor(self) -> int:
        return len(self.features) if self.given.logistic_loss == "mean" else 1

    @step
    def scores(self) -> Point:
        return matrices.applied(self.features, self.start)

    @step
    def is_exact(self) -> bool:
        """Whether the answers keep their powers of e and their logarithms."""
        largest = max(map(abs, self.scores))
        is_short = len(self.scores) <= _MOST_EXACT_POINTS and largest <= _LARGEST_EXACT_SCORE
        return is_short or not largest

    def _probability(self, score: Q) -> Exact:
        return base.logistic_probability(score) if self.is_exact else rough.sigmoid(score)

    def _loss(self, score: Q, probability: Exact, bit: int) -> Exact:
        """What one point adds to the loss, from a probability that may be a student's own."""
        own_label = probability if bit else 1 - probability
        if probability != self._probability(score) and own_label:
            return -rough.log(approximate(own_label))
        margin = score if bit else -score
        return _exact_loss(margin) if self.is_exact else rough.logistic_loss(margin)

    @part(
        "numbers",
        probability=True,
        rough=_is_rough,
        ask=_is_rough,
        items=lambda s: kit.subscripted("p", "p", len(s.scores)),
    )
    def probabilities(self) -> Point:
        return tuple(map(self._probability, self.scores))

    @step
    def losses(self) -> Point:
        return tuple(map(self._loss, self.scores, self.probabilities, self.given.y.bits))

    @part("number", symbol="L", rough=_is_rough, ask=_is_rough)
    def loss(self) -> Exact:
        loss = exact(total(self.losses) / self.divisor)
        return rough.significant(loss) if isinstance(loss, Q) else loss

    @step
    def targets(self) -> tuple[int, ...]:
        return self.given.y.bits

    @step
    def residuals(self) -> Point:
        pairs = zip(self.probabilities, self.targets, strict=True)
        return tuple(p - target for p, target in pairs)

    @part("point", symbol=r"\nabla L", rough=_is_rough)
    def gradient(self) -> Point:
        terms = map(matrices.scaled, self.features, self.residuals)
        return matrices.scaled(
            [total(axis) for axis in zip(*terms, strict=True)], Q(1, self.divisor)
        )

    @part("point", symbol=r"\mathbf w", rough=_is_rough)
    def new_weights(self) -> Point:
        return matrices.difference(self.start, matrices.scaled(self.gradient, self.given.rate))

    @mistake("new_weights")
    def wrong_way(self) -> Point:
        return matrices.difference(self.start, matrices.scaled(self.gradient, -self.given.rate))

    @mistake("targets")
    def minus_one_as_label(self) -> tuple[int, ...]:
        return self.given.y.signs

    @mistake("divisor")
    def sum_or_mean(self) -> int:
        return 1 if self.given.logistic_loss == "mean" else len(self.features)

    @mistake("losses")
    def label_ignored(self) -> Point:
        return tuple(-rough.log(p) if p else ZERO for p in base.rationals(self.probabilities))

    @mistake("probabilities")
    def sign_lost(self) -> Point | None:
        return tuple(rough.sigmoid(-z) for z in self.scores) if any(self.scores) else None
