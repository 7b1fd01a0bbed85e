"""What the kinds in words have in common."""

from collections.abc import Collection, Hashable, Iterable
from typing import Annotated, Any, ClassVar, Self, TypeVar

from byhand import kit, limits
from byhand.errors import quoted
from byhand.kit import step
from byhand.kit.bank_files import Subjects

from .dealing import Dealer
from .examples import meanings_in
from .library import Library, library_of
from .shapes import MOST_ITEMS, Shape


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


class Given(kit.Givens):
    statements: Annotated[
        tuple[str, ...], kit.Input(_read_ids, "ids from the bank, with commas between them")
    ]


G = TypeVar("G", bound=Given)


def lettered(texts: Iterable[str]) -> list[kit.Label]:
    """Labels the texts A, B, C. Each stands beside its tick box, and a key gives its letter."""
    listed = list(texts)
    letters = kit.lettered(len(listed))
    return [kit.Label(x.typed, text=text) for x, text in zip(letters, listed, strict=True)]


class Concept(kit.Kind[G]):
    least_mistakes = 0
    # A topic may have few items of one difficulty. Versions then repeat them, to ask as much.
    pool = (1, 1)
    may_repeat = True
    library: ClassVar[Library]
    # The folders that its items come from.
    folders: ClassVar[tuple[str, ...]] = ("statements",)
    # The fewest items that a drawn question can have.
    fewest: ClassVar[int] = 1

    @classmethod
    def statement_ids(cls, variant: str | None = None) -> Collection[str]:
        if variant is None:
            return cls.library.every(*cls.folders)
        return {item.id for folder in cls.folders for item in cls.library.scope(folder, variant)}

    @classmethod
    def drawing_on(cls, subjects: Subjects) -> type[Self]:
        library = library_of(subjects)
        return type(cls.__name__, (cls,), {"library": library, "variants": library.variants()})

    @classmethod
    def deal(cls, dealer: Dealer) -> G:
        raise NotImplementedError

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> G:
        return cls.draw_avoiding(rng, shape, frozenset())

    @classmethod
    def draw_avoiding(cls, rng: kit.Rng, shape: Shape, revealed: frozenset[str]) -> G:
        if not cls.fewest <= shape.points <= MOST_ITEMS:
            raise kit.InputError(
                f"points is {shape.points}, and here it counts the items of a question in words. "
                f"Use {cls.fewest} to {MOST_ITEMS}."
            )
        return cls.deal(Dealer(cls.library, rng, shape, revealed))

    def validate(self) -> None:
        for id in self.given.statements:
            self.library.item(id, self.folders)

    def reveals(self) -> Iterable[str]:
        return [family for item in self.items for family in item.families]

    def identity(self) -> Hashable:
        return tuple(sorted(self.given.statements))

    def item_demand(self) -> Hashable:
        return tuple(sorted(item.difficulty for item in self.items))

    @step
    def items(self) -> list[Any]:
        return [self.library.item(id, self.folders) for id in self.given.statements]

    def labels(self) -> list[kit.Label]:
        return lettered(item.text for item in self.items)

    @step
    def clauses(self) -> list[list[str]]:
        """The definitions of the question's symbols, and then of each explanation's new ones.

        Where the items' subjects give one symbol several meanings, each names its items.
        """
        users: dict[str, dict[str, list[str]]] = {}
        for letter, item in zip(kit.lettered(len(self.items)), self.items, strict=True):
            for symbol, meaning in meanings_in(item.glossary, item.wording).items():
                users.setdefault(symbol, {}).setdefault(meaning, []).append(letter.typed)
        found = [[_clause(symbol, meanings) for symbol, meanings in users.items()]]
        # A symbol with several meanings is defined again in each explanation that uses it.
        known = {symbol: list(meanings) for symbol, meanings in users.items()}
        for item in self.items:
            used = meanings_in(item.glossary, item.explanation)
            new = {symbol: text for symbol, text in used.items() if known.get(symbol) != [text]}
            found.append([f"${symbol}$ is {meaning}" for symbol, meaning in new.items()])
            for symbol, meaning in new.items():
                known.setdefault(symbol, []).append(meaning)
        return found


def _clause(symbol: str, letters_by_meaning: dict[str, list[str]]) -> str:
    (meaning, letters), *others = letters_by_meaning.items()
    if not others:
        return f"${symbol}$ is {meaning}"
    rest = "; ".join(f"in {', '.join(own)} it is {other}" for other, own in others)
    return f"${symbol}$ is {meaning} in {', '.join(letters)} ({rest})"
