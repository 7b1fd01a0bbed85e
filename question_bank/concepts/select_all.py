"""Several statements, of which the true ones are to be ticked."""

from byhand.kit import part

from .concept import Concept, Given
from .dealing import Dealer, coin_tosses
from .shapes import shapes_of


class SelectAll(Concept[Given]):
    headline = "selection"
    shapes = shapes_of(4, 5, 5)
    fewest = 2

    @classmethod
    def deal(cls, dealer: Dealer) -> Given:
        count = dealer.shape.points
        return Given(dealer.statements(lambda: coin_tosses(dealer.rng, count, mixed=True)))

    @part("selection", marks=2, items=Concept.labels)
    def selection(self) -> list[bool]:
        return [statement.true for statement in self.items]
