"""One right option: the end of a sentence, or the odd one out among statements."""

from contextlib import suppress

from byhand import kit
from byhand.kit import part, step

from . import concept
from .dealing import Dealer
from .items import STEM_OPTIONS, Difficulty, Stem
from .shapes import Shape


class Given(concept.Given):
    # Which arrangement of a stem's options to use.
    shuffle: kit.Count = 1


def _shapes(level: Difficulty, stems: int, statements: int) -> list[Shape]:
    """The two forms, in these proportions. All versions of a question have the same."""
    stem = Shape(points=STEM_OPTIONS, difficulty=level, form="stem")
    odd_one_out = Shape(points=STEM_OPTIONS, difficulty=level, form="statements")
    return [stem] * stems + [odd_one_out] * statements


class PickOne(concept.Concept[Given]):
    headline = "choice"
    shapes = {
        "easy": _shapes("easy", 2, 1),
        "medium": _shapes("medium", 1, 1),
        "hard": _shapes("hard", 1, 2),
    }
    folders = ("stems", "statements")
    fewest = 3

    @classmethod
    def deal(cls, dealer: Dealer) -> Given:
        rng, shape = dealer.rng, dealer.shape

        def stem() -> Given:
            return Given(dealer.deal("stems", 1), rng.integer(1, 10_000))

        def odd_one_out() -> Given:
            return Given(dealer.statements(truths))

        def truths() -> list[bool]:
            odd = shape.difficulty == "easy" or rng.chance(0.5)
            return rng.shuffled([odd] + [not odd] * (shape.points - 1))

        if shape.points != STEM_OPTIONS:
            return odd_one_out()
        first, second = (stem, odd_one_out) if shape.form == "stem" else (odd_one_out, stem)
        with suppress(kit.InputError):
            return first()
        return second()

    def validate(self) -> None:
        super().validate()
        if len(self.items) == 1:
            return
        for item in self.items:
            if isinstance(item, Stem):
                raise kit.InputError(
                    f"{item.id!r} has options of its own. Give that id alone.", "statements"
                )
        if 1 not in (self.truths.count(True), self.truths.count(False)):
            raise kit.InputError(
                f"Of these {len(self.items)} statements, {sum(self.truths)} are true. "
                "Give exactly one true or exactly one false statement, or use select-all.",
                "statements",
            )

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

    @part("choice", options=lambda s: concept.lettered(s.options))
    def choice(self) -> int:
        return self.truths.index(self.sought) + 1
