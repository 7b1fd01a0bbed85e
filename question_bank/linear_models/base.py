"""What the subject's kinds share: their inputs, their shape, and the checks on both."""

from collections.abc import Sequence
from typing import Annotated, Any, TypeAlias

from byhand import kit
from byhand.kit import Exact, Point, Q
from byhand.maths.exact import approximate, exact, exp, symbolic

# Working is set out point by point for up to this many points, and summarised for more.
MOST_ROWS = 20

Bias: TypeAlias = Annotated[
    str, kit.yes_or_no("whether the model has a bias: no (the default) or yes")
]
ZeroScore: TypeAlias = Annotated[
    str,
    kit.Input(
        kit.one_of("positive", "mistake").read,
        "what a score of 0 is: positive (the default), or a mistake for either label",
    ),
]
Weights: TypeAlias = Annotated[
    Point, kit.described(kit.Numbers, 'the weight vector, such as "(1, -2)"')
]
WeightsAfterBias: TypeAlias = Annotated[
    Point, kit.described(kit.Numbers, 'weights such as "(1, -2)"; a bias comes first, if any')
]
Intercept: TypeAlias = Annotated[Q, kit.described(kit.Number, "the value of the bias b")]
Rate: TypeAlias = Annotated[Q, kit.described(kit.Positive, "the learning rate (1 by default)")]
NO_CLASSES = kit.ClassList()


class Shape(kit.BaseShape, frozen=True):
    least = {"points": 2, "dimensions": 2}
    most = {"points": 8, "dimensions": 4}

    points: int = 0
    dimensions: int = 0
    variant: str = ""
    bias: str = ""

    @property
    def has_bias(self) -> bool:
        return self.bias == "yes" or self.variant == "with-bias"

    @property
    def bias_input(self) -> str:
        return "yes" if self.has_bias else "no"


def features(points: Sequence[Point], bias: str) -> tuple[Point, ...]:
    """The points, each after a constant 1 if the model has a bias."""
    return tuple([(Q(1), *point) for point in points] if bias == "yes" else points)


def rationals(values: Sequence[Any]) -> Point:
    """A student's own values may hold roots."""
    return tuple(map(approximate, values))


def logistic_probability(score: Q) -> Exact:
    """The sigmoid of a score, written with its power of e."""
    return exact(1 / (1 + symbolic(exp(-score))))


def check_length(
    weights: Point, coordinates: int, bias: str = "no", field: str = "weights"
) -> None:
    """Refuse weights that do not fit the points. With a `bias`, it is the first of them."""
    if len(weights) != (needed := coordinates + (bias == "yes")):
        which = "the bias, and then one" if bias == "yes" else "one"
        raise kit.InputError(
            f"The number of weights is {len(weights)}, but it must be {needed}: {which} for each "
            "coordinate of a point.",
            field,
        )


def check_labelled(points: Sequence[Point], y: kit.ClassList) -> None:
    if points and not y:
        raise kit.InputError('The points have no labels. Give y, as in "1, -1, 1".', "y")


def check_both_classes(y: kit.ClassList) -> None:
    if len(y.classes) < 2:
        raise kit.InputError(
            "All the points are of one class, so a bias alone classifies them, and there is no "
            "margin to find. Give points of both classes.",
            "y",
        )


def signed_labels(y: kit.ClassList) -> list[kit.Label]:
    """The options for a predicted label: -1, and then +1, or the user's own two words."""
    if len(y.classes) == 2 and y.classes != ("-1", "1"):
        return [kit.Label(name, y.printed(name)) for name in y.classes]
    return [kit.Label("-1", "$-1$"), kit.Label("+1", "$+1$")]
