"""Several statements, each true or false."""

from byhand import kit
from byhand.kit import Shape, part

from .concept import Concept, Given, shapes_of
from .dealing import coin_tosses, deal_statements


class TrueFalse(Concept[Given]):
    headline = "truths"
    shapes = shapes_of(4, 4, 4)

    @classmethod
    def deal(cls, rng: kit.Rng, shape: Shape, revealed: frozenset[str]) -> Given:
        # In a short question, a sure mixture would give the last statement away.
        mixed = shape.points > 3
        return Given(
            deal_statements(rng, shape, revealed, lambda: coin_tosses(rng, shape.points, mixed))
        )

    @part("truths", marks=lambda s: len(s.items) / 2, items=Concept.letters)
    def truths(self) -> list[bool]:
        return [statement.true for statement in self.items]
