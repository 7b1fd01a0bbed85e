"""Several statements, each true or false."""

from byhand.kit import part

from .concept import Concept, Given
from .dealing import Dealer, coin_tosses
from .shapes import shapes_of


class TrueFalse(Concept[Given]):
    headline = "truths"
    shapes = shapes_of(4, 4, 4)

    @classmethod
    def deal(cls, dealer: Dealer) -> Given:
        count = dealer.shape.points
        # In a short question, a sure mixture would give the last statement away.
        return Given(dealer.statements(lambda: coin_tosses(dealer.rng, count, mixed=count > 3)))

    @part("truths", marks=lambda s: len(s.items) / 2, items=Concept.labels)
    def truths(self) -> list[bool]:
        return [statement.true for statement in self.items]
