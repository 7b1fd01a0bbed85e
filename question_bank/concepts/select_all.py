"""Several statements, of which the true ones are to be ticked."""

from byhand import kit
from byhand.kit import Shape, part

from .concept import Concept, Given, shapes_of
from .dealing import coin_tosses, deal_statements


class SelectAll(Concept[Given]):
    headline = "selection"
    shapes = shapes_of(4, 5, 5)
    fewest = 2

    @classmethod
    def deal(cls, rng: kit.Rng, shape: Shape, revealed: frozenset[str]) -> Given:
        return Given(
            deal_statements(rng, shape, revealed, lambda: coin_tosses(rng, shape.points, True))
        )

    @part("selection", marks=2, items=Concept.letters)
    def selection(self) -> list[bool]:
        return [statement.true for statement in self.items]
