"""The loss of a logistic model, and one step of gradient descent on it."""

from typing import Annotated

from byhand import kit
from byhand.kit import Point, Q, mistake, part, step
from byhand.maths import matrices, rough
from byhand.maths.exact import ZERO, total
from byhand.maths.points import point

from .. import base, layouts

_RATES = (Q(1, 10), Q(1, 5), Q(2, 5), Q(1, 2))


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


def _sigmoid(score: Q) -> Q:
    """The lesser of p and 1 - p is the one that is rounded, so that both keep their digits."""
    power = rough.exp(-abs(score))
    lesser = rough.significant(power / (1 + power))
    return 1 - lesser if score > 0 else lesser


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
            abs(entry) > Q(1, 5) for entry in self.gradient[-shape.dimensions :]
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

    @part(
        "numbers",
        probability=True,
        rough=_is_rough,
        ask=_is_rough,
        items=lambda s: kit.subscripted("p", "p", len(s.scores)),
    )
    def probabilities(self) -> Point:
        return tuple(map(_sigmoid, self.scores))

    @step
    def losses(self) -> Point:
        rows = zip(base.rationals(self.probabilities), self.given.y.bits, self.scores, strict=True)
        # A chance too small to be kept is e to the minus the size of the score.
        return tuple(
            -rough.log(chance) if (chance := p if bit else 1 - p) else abs(score)
            for p, bit, score in rows
        )

    @part("number", symbol="L", rough=True, ask=_is_rough)
    def loss(self) -> Q:
        return rough.significant(total(self.losses) / self.divisor)

    @step
    def targets(self) -> tuple[int, ...]:
        return self.given.y.bits

    @step
    def residuals(self) -> Point:
        pairs = zip(base.rationals(self.probabilities), self.targets, strict=True)
        return tuple(p - target for p, target in pairs)

    @part("point", symbol=r"\nabla L", rough=_is_rough)
    def gradient(self) -> Point:
        added = matrices.combination(self.residuals, self.features)
        return matrices.scaled(added, Q(1, self.divisor))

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
        return tuple(-rough.log(p) if p else ZERO for p in self.probabilities)

    @mistake("probabilities")
    def sign_lost(self) -> Point | None:
        return tuple(1 - p for p in self.probabilities) if any(self.scores) else None
