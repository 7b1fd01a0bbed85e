"""What the subject's kinds share: their conventions as inputs, a shape, and ways to draw data."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Annotated, Any, TypeAlias, TypeVar

from byhand import kit
from byhand.kit import Point, Q
from byhand.kit.matrices import neat
from byhand.maths.exact import leaves
from byhand.maths.matrices import Matrix

from .algorithms import linear_model

G = TypeVar("G", bound=kit.Givens)


def _read_penalty(raw: Any) -> Q:
    if (penalty := kit.read_rational(raw)) < 0:
        raise kit.InputError("A penalty cannot be negative. Give 0 or more.")
    return penalty


Bias: TypeAlias = Annotated[
    str, kit.yes_or_no("yes for an intercept, which is then the first weight; no is the default")
]
SquaredLoss: TypeAlias = Annotated[
    str,
    kit.Input(
        kit.one_of("sum", "half", "mean", sse="sum", mse="mean").read,
        "what the loss is of the squared errors: their sum (the default), half of it, or the mean",
    ),
]
Penalty: TypeAlias = Annotated[Q, kit.Input(_read_penalty, "λ, a number from 0 up")]
Test: TypeAlias = Annotated[Point, kit.described(kit.OnePoint, "a new point to predict for")]


class Shape(kit.BaseShape, frozen=True):
    most = {"points": 6, "dimensions": 3}
    least = {"points": 2}

    points: int = 0
    dimensions: int = 0
    variant: str = ""
    bias: str = "no"
    squared_loss: str = "sum"

    @property
    def drawn_bias(self) -> str:
        """The variant `intercept` has one, whatever the quiz's rule is."""
        return "yes" if self.variant == "intercept" else self.bias

    @property
    def weight_count(self) -> int:
        return self.dimensions + (self.drawn_bias == "yes")


class Kind(kit.Kind[G]):
    # Some shapes have few numbers that are fit to do by hand, and a large class may outnumber them.
    may_repeat = True

    def shape_fields(self) -> dict[str, int]:
        # Few sizes have numbers that are fit to do by hand, so a make-up keeps to the level's.
        return {}

    @cached_property
    def rows(self) -> Matrix:
        """Each point's features, for a kind that has the input `bias`."""
        given: Any = self.given
        return linear_model.feature_rows(given.points, given.bias)


def if_long(part: str) -> Callable[[Any], bool]:
    """For a part's `rough`: real data give fractions that are too long to be of use in print."""
    return lambda chain: not neat([n for n in leaves(getattr(chain, part)) if isinstance(n, Q)])


def weight_symbol(count: int) -> str:
    return "w" if count == 1 else r"\mathbf w"


def wholes(rng: kit.Rng, count: int, low: int, high: int) -> Point:
    return tuple([Q(rng.integer(low, high)) for _ in range(count)])


def signed(rng: kit.Rng, count: int, most: int) -> Point:
    """Draw whole numbers of either sign, none of them 0."""
    return tuple([Q(rng.choice((-1, 1)) * rng.integer(1, most)) for _ in range(count)])


def small_points(rng: kit.Rng, count: int, dimensions: int) -> tuple[Point, ...]:
    """Draw distinct points that are small enough to multiply by hand. None is the origin."""
    low, high = (-3, 5) if dimensions == 1 else (-2, 3)
    drawn = [point for point in kit.scattered(rng, count + 1, dimensions, low, high) if any(point)]
    return tuple(sorted(drawn[:count]) if dimensions == 1 else drawn[:count])


def new_point(rng: kit.Rng, points: Iterable[Point], dimensions: int, most: int) -> Point:
    """Draw a point with no 0 in it that is none of `points`, nor just 1 or -1."""
    while True:
        point = signed(rng, dimensions, most)
        if point not in points and max(map(abs, point)) > 1:
            return point


def is_multiple_of(values: Any, unit: Q | int) -> bool:
    """Whether every number in `values`, however nested, is a whole multiple of `unit`."""
    return all((number / Q(unit)).denominator == 1 for number in leaves(values))


def largest_size(values: Any) -> Q:
    size: Q = max(map(abs, leaves(values)))
    return size
