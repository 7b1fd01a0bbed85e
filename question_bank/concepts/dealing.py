"""Drawing items so that versions ask as much, and none on a paper gives away another."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from byhand import kit

from .items import Item, Statement
from .library import Library
from .shapes import Shape

_NEAREST_FIRST = {
    "easy": ("easy", "medium", "hard"),
    "medium": ("medium", "easy", "hard"),
    "hard": ("hard", "medium", "easy"),
}
_LEVELS = ("easy", "medium", "hard")
# One unlucky choice can block all the families that are left, where another would not.
_TRIES = 12
# Late on a paper, only some mixtures of true and false may be left.
_MIXTURES = 30
# How many statements there should be for each place in a question, so that versions differ.
_STATEMENTS_A_PLACE = (4, 3, 2, 1)

Pile = Sequence[Item]


class Place(NamedTuple):
    """What one item of a question is to be."""

    difficulty: str
    # None for a stem or a prompt.
    true: bool | None = None


def _is_late(library: Library, item: Item, shape: Shape) -> bool:
    """Whether the level leaves the item out, unless a variant asks for it or no other is left."""
    if shape.variant:
        return False
    first_level = library.subjects.default.topic_levels.get(item.topic, "easy")
    is_beyond_courses = shape.difficulty == "easy" and not item.courses
    return is_beyond_courses or _LEVELS.index(shape.difficulty) < _LEVELS.index(first_level)


@lru_cache(maxsize=256)
def difficulties(library: Library, folder: str, shape: Shape, count: int) -> tuple[str, ...]:
    """The level's own, made up with the nearest where a variant has too few items of it.

    They depend on no draw, so that all versions of a question have the same.
    """
    items = library.scope(folder, shape.variant)
    counts = Counter[str](item.difficulty for item in items if not _is_late(library, item, shape))
    found: list[str] = []
    for spare in _STATEMENTS_A_PLACE if folder == "statements" else (1,):
        for difficulty in _NEAREST_FIRST[shape.difficulty]:
            found += [difficulty] * (counts[difficulty] // spare - found.count(difficulty))
    return (*found, *[shape.difficulty] * count)[:count]


@lru_cache(maxsize=1024)
def _piles(library: Library, folder: str, shape: Shape, place: Place) -> list[Pile]:
    """The items for a place, in piles from the best suited to the worst."""
    items = [
        item
        for item in library.scope(folder, shape.variant)
        if not isinstance(item, Statement) or item.true == place.true
    ]
    return [
        [
            item
            for item in items
            if item.difficulty == difficulty and _is_late(library, item, shape) == late
        ]
        for late in (False, True)
        for difficulty in _NEAREST_FIRST[place.difficulty]
    ]


def _pick(rng: kit.Rng, items: Pile, shares: dict[str, int]) -> Item:
    """A course's topics come in their shares, however many items each has."""
    if shares:
        groups: dict[str, list[Item]] = {}
        for item in items:
            groups.setdefault(item.topic if item.topic in shares else item.subject, []).append(item)
        tickets = [name for name in groups for _ in range(shares.get(name, min(shares.values())))]
        items = groups[rng.choice(tickets)]
    return rng.choice(items)


class Dealer(NamedTuple):
    """Deals one question's items, with no family twice or in `revealed`."""

    library: Library
    rng: kit.Rng
    shape: Shape
    revealed: frozenset[str]

    def deal(self, folder: str, count: int) -> tuple[str, ...]:
        """Returns the ids of `count` stems or prompts."""
        places = list(map(Place, difficulties(self.library, folder, self.shape, count)))
        return self._best(folder, lambda: places)

    def statements(self, truths: Callable[[], Sequence[bool]]) -> tuple[str, ...]:
        """Returns the ids of statements with the truth values that `truths` draws.

        It draws again if too few statements are left for those values.
        """
        wanted = difficulties(self.library, "statements", self.shape, self.shape.points)
        return self._best(
            "statements", lambda: list(map(Place, self.rng.shuffled(wanted), truths()))
        )

    def _best(self, folder: str, places: Callable[[], list[Place]]) -> tuple[str, ...]:
        """Deals items of the right difficulty, or of the nearest if none of those is left."""
        for depth in (1, None):
            for _ in range(_MIXTURES):
                piles = [_piles(self.library, folder, self.shape, p)[:depth] for p in places()]
                with suppress(LookupError):
                    return tuple(item.id for item in self._hand(piles))
        scope = f" for {self.shape.variant}" if self.shape.variant else ""
        if not self.library.scope(folder, self.shape.variant):
            raise kit.InputError(f"There are no {folder}{scope}. Add some, or change the variant.")
        raise kit.InputError(
            f"The questions in words{scope} have run out of ideas that do not give each other "
            "away. Put fewer of them, or fewer statements, on one paper"
            f"{scope and ', or leave out the variant'}."
        )

    def _hand(self, piles: Sequence[Sequence[Pile]]) -> list[Item]:
        """Deals as if the question stood alone, and then replaces the items that clash.

        So adding a question to a quiz changes the later ones as little as it can.
        """
        alone = self._filled(piles, [None] * len(piles), frozenset())
        kept = [item if self.revealed.isdisjoint(item.families) else None for item in alone]
        return self._filled(piles, kept, self.revealed)

    def _filled(
        self, piles: Sequence[Sequence[Pile]], hand: Sequence[Item | None], taken: frozenset[str]
    ) -> list[Item]:
        for _ in range(_TRIES):
            used = taken.union(*(item.families for item in hand if item))
            full = []
            for item, own_piles in zip(hand, piles, strict=True):
                if item is None:
                    frees = ([i for i in pile if used.isdisjoint(i.families)] for pile in own_piles)
                    if not (free := next(filter(None, frees), None)):
                        break
                    item = _pick(self.rng, free, self.library.shares(self.shape.variant))
                    used |= item.families
                full.append(item)
            else:
                return full
            hand = [None] * len(piles)
        raise LookupError("No hand is left.")


def coin_tosses(rng: kit.Rng, count: int, mixed: bool) -> list[bool]:
    while True:
        truths = [rng.chance(0.5) for _ in range(count)]
        if not mixed or len(set(truths)) == 2:
            return truths
