"""What the kinds in words have in common."""

import re
from collections.abc import Hashable, Iterable, Mapping
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from byhand import kit, limits
from byhand.errors import quoted, unknown
from byhand.kit import Shape, step

from .dealing import EASY, HARD, MEDIUM
from .items import COURSES, TOPICS, Item, statements

# One for each letter.
MOST_ITEMS = 26
_FORMULA = re.compile(r"\$[^$]+\$")
_COMMAND = re.compile(r"\\[A-Za-z]+")


def _read_ids(raw: Any) -> tuple[str, ...]:
    words = raw.replace(",", " ").split() if isinstance(raw, str) else raw
    if not isinstance(words, list | tuple) or not words:
        raise kit.InputError(f'{quoted(raw)} is not a list of ids. Write them as "one, another".')
    limits.at_most(len(words), MOST_ITEMS, "ids")
    ids = tuple(str(word).lower() for word in words)
    for id in ids:
        if ids.count(id) > 1:
            raise kit.InputError(f"{quoted(id)} is given twice. Keep one.")
    return ids


def _symbols_in(texts: Iterable[str]) -> set[str]:
    return set(_COMMAND.sub("", "".join(_FORMULA.findall(" ".join(texts)))))


class Given(kit.Givens):
    statements: Annotated[
        tuple[str, ...], kit.Input(_read_ids, "ids from the bank, with commas between them")
    ]


G = TypeVar("G", bound=Given)


def shapes_of(
    easy: int, medium: int, hard: int
) -> dict[Literal["easy", "medium", "hard"], list[Shape]]:
    """One shape a level, with this many items."""
    return {
        "easy": [Shape(points=easy, rounds=EASY)],
        "medium": [Shape(points=medium, rounds=MEDIUM)],
        "hard": [Shape(points=hard, rounds=HARD)],
    }


class Concept(kit.Kind[G]):
    least_mistakes = 0
    variants = (*COURSES, *TOPICS)
    # The fewest items that a drawn question can have.
    fewest: ClassVar[int] = 1

    @classmethod
    def bank(cls) -> Mapping[str, Item]:
        return statements()

    @classmethod
    def deal(cls, rng: kit.Rng, shape: Shape, revealed: frozenset[str]) -> G:
        raise NotImplementedError

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> G:
        return cls.draw_avoiding(rng, shape, frozenset())

    @classmethod
    def draw_avoiding(cls, rng: kit.Rng, shape: Shape, revealed: frozenset[str]) -> G:
        if shape.rounds not in (EASY, MEDIUM, HARD):
            raise kit.InputError("A question in words has no rounds. Set its level instead.")
        if not cls.fewest <= shape.points <= MOST_ITEMS:
            raise kit.InputError(
                f"points is {shape.points}, and here it counts the items of a question in words. "
                f"Use {cls.fewest} to {MOST_ITEMS}."
            )
        return cls.deal(rng, shape, revealed)

    def validate(self) -> None:
        bank = self.bank()
        for id in self.given.statements:
            if id not in bank:
                remedy = f"Use an id such as {next(iter(bank))!r}; docs/statements.md says more."
                raise unknown("id", id, bank, remedy)

    def reveals(self) -> Iterable[str]:
        return [family for item in self.items for family in item.families]

    def identity(self) -> Hashable:
        return tuple(sorted(self.given.statements))

    @step
    def items(self) -> list[Any]:
        bank = self.bank()
        return [bank[id] for id in self.given.statements]

    def letters(self) -> list[kit.Label]:
        return kit.lettered(len(self.items))

    def texts(self) -> Iterable[str]:
        """What the student reads."""
        return [item.text for item in self.items]

    def symbols(self) -> set[str]:
        """The letters in its formulas, so that the question defines just those."""
        return _symbols_in(self.texts())

    def later_symbols(self) -> set[str]:
        """The letters that only the solution uses, and so must define."""
        return _symbols_in(item.explanation for item in self.items) - self.symbols()
