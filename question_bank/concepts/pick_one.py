"""One right option: the end of a sentence, or the odd one out among statements."""

from collections.abc import Iterable
from contextlib import suppress

from byhand import kit
from byhand.kit import Shape, part, step

from . import concept
from .dealing import EASY, HARD, MEDIUM, deal, deal_statements
from .items import Item, Stem, statements, stems

_STEM_OPTIONS = 4
_LEAST_STEMS = 2
_CHANCE_OF_STEM = {EASY: 0.7, MEDIUM: 0.5, HARD: 0.3}


class Given(concept.Given):
    # Which arrangement of a stem's options to use.
    shuffle: kit.Count = 1


class PickOne(concept.Concept[Given]):
    headline = "choice"
    shapes = concept.shapes_of(4, 4, 4)
    fewest = 3
    # Statements combine in thousands of ways, but the stems are few.
    pool = (20, 20)

    @classmethod
    def bank(cls) -> dict[str, Item]:
        return {**stems(), **statements()}

    @classmethod
    def deal(cls, rng: kit.Rng, shape: Shape, revealed: frozenset[str]) -> Given:
        def stem() -> Given:
            (item,) = deal(rng, [list(stems().values())], shape, revealed, _LEAST_STEMS)
            return Given((item.id,), shuffle)

        def odd_one_out() -> Given:
            return Given(deal_statements(rng, shape, revealed, truths))

        def truths() -> list[bool]:
            odd = shape.rounds == EASY or rng.chance(0.5)
            return rng.shuffled([odd] + [not odd] * (shape.points - 1))

        if shape.points != _STEM_OPTIONS:
            return odd_one_out()
        shuffle, stem_first = rng.integer(1, 10_000), rng.chance(_CHANCE_OF_STEM[shape.rounds])
        first, second = (stem, odd_one_out) if stem_first else (odd_one_out, stem)
        with suppress(kit.InputError):
            return first()
        return second()

    def validate(self) -> None:
        super().validate()
        if len(self.items) == 1:
            return
        for item in self.items:
            if isinstance(item, Stem):
                raise kit.InputError(f"{item.id!r} has options of its own. Give that id alone.")
        if 1 not in (self.truths.count(True), self.truths.count(False)):
            raise kit.InputError(
                f"Of these {len(self.items)} statements, {sum(self.truths)} are true. "
                "Give exactly one true or exactly one false statement, or use select-all."
            )

    def texts(self) -> Iterable[str]:
        return [*super().texts(), *self.options]

    @step
    def stem(self) -> Stem | None:
        return self.items[0] if isinstance(self.items[0], Stem) else None

    @step
    def truths(self) -> list[bool]:
        """Whether each option is right."""
        if self.stem:
            return [option == self.stem.right for option in self.options]
        if len(self.items) == 1:
            return [self.items[0].true, not self.items[0].true]
        return [statement.true for statement in self.items]

    @step
    def options(self) -> list[str]:
        if self.stem:
            rng = kit.Rng(self.stem.id, self.given.shuffle)
            return rng.shuffled([self.stem.right, *self.stem.wrong])
        return ["True", "False"] if len(self.items) == 1 else [item.text for item in self.items]

    @step
    def sought(self) -> bool:
        """Whether the option to pick is the true one."""
        return self.truths.count(True) == 1

    @part("choice", options=lambda s: kit.lettered(len(s.options)))
    def choice(self) -> int:
        return self.truths.index(self.sought) + 1
