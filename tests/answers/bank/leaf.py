"""A leaf of a decision tree, whose odds are infinite where it is pure."""

import math

from byhand import kit
from byhand.kit import Q, mistake, part
from byhand.maths.exact import entropy, sigmoid


class Given(kit.Givens):
    yes: kit.Count
    no: kit.Whole


class Leaf(kit.Kind[Given]):
    headline = "odds"
    shapes = {level: [kit.Shape()] for level in ("easy", "medium", "hard")}

    @classmethod
    def draw(cls, rng, shape):
        return Given(yes=rng.integer(1, 40), no=rng.integer(0, 1) * rng.integer(1, 40))

    @part("number", symbol="H")
    def bits(self):
        return entropy([self.given.yes, self.given.no])

    @part("number", may_be_infinite=True)
    def odds(self):
        return Q(self.given.yes, self.given.no) if self.given.no else math.inf

    @part("number", probability=True)
    def chance(self):
        return sigmoid(self.odds)

    @mistake("odds", says="You turned the ratio over.")
    def turned(self):
        return Q(self.given.no, self.given.yes)

    @mistake("odds", says="You divided by 0.")
    def endless(self):
        return math.inf
