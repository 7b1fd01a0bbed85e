"""The squared loss of a line. The wording is in the .md.j2 file of the same name."""

from typing import Annotated

from byhand import kit
from byhand.kit import Q, mistake, part

from .. import fitting


# The inputs. Each is also an option of `byhand solve`.
class Given(kit.Givens):
    x: kit.Numbers
    y: kit.Numbers
    slope: kit.Number
    loss_as: Annotated[str, kit.one_of("sum", "mean")] = "sum"


# What all versions of a question share. `loss_as` is filled from the rule in subject.toml.
class Shape(kit.BaseShape, frozen=True):
    points: int = 0
    loss_as: str = "sum"


class Loss(kit.Kind[Given]):
    # The part for multiple choice.
    headline = "loss"
    shapes = {"easy": [Shape(points=3)], "medium": [Shape(points=4)], "hard": [Shape(points=5)]}

    # Propose numbers, using only `rng` for chance ...
    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        slope = Q(rng.integer(2, 5))
        x = tuple(Q(rng.integer(2, 12)) for _ in range(shape.points))
        y = tuple(slope * value + rng.choice([-1, 1]) * rng.integer(1, 6) for value in x)
        return Given(x, y, slope, shape.loss_as)

    # ... and keep them only if they make a good question.
    def fit(self, shape: Shape) -> bool:
        return len(set(self.given.x)) == shape.points and kit.tidy(self.loss, 1)

    # Refuse a user's own numbers if they make no problem.
    def validate(self) -> None:
        if len(self.given.x) != len(self.given.y):
            raise kit.InputError("x and y differ in length. Give one y for each x.", field="y")

    # The chain. Each part uses the givens and the parts above it; numbers are exact fractions.
    @part("numbers", items=lambda s: kit.subscripted("r", "r", len(s.given.x)))
    def residuals(self) -> list[Q]:
        return fitting.residuals(self.given.x, self.given.y, self.given.slope)

    @part("number", symbol="<< our.loss >>")
    def loss(self) -> Q:
        return fitting.squared_loss(self.residuals, self.given.loss_as)

    # Each mistake gives one link a wrong value, and the links below it follow.
    @mistake("loss")
    def unsquared(self) -> Q:
        total = sum(map(abs, self.residuals), Q(0))
        return total / len(self.residuals) if self.given.loss_as == "mean" else total

    @mistake("loss")
    def other_rule(self) -> Q:
        other = "sum" if self.given.loss_as == "mean" else "mean"
        return fitting.squared_loss(self.residuals, other)

    @mistake("residuals")
    def no_slope(self) -> list[Q]:
        return fitting.residuals(self.given.x, self.given.y, Q(1))
