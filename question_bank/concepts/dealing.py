"""Drawing items so that none on a paper gives away another."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from typing import TypeVar

from byhand import kit
from byhand.kit import Shape

from .items import Item, Statement, statements

T = TypeVar("T", bound=Item)

# A concept kind has no rounds to count, so `Shape.rounds` holds its depth.
EASY, MEDIUM, HARD = 1, 2, 3
_NEAREST_FIRST = {
    EASY: ("easy", "medium", "hard"),
    MEDIUM: ("medium", "easy", "hard"),
    HARD: ("hard", "medium", "easy"),
}
# The topics that a depth leaves out, unless a variant asks for them or the others are used up.
_LATER_TOPICS = {
    EASY: ("geometry", "kernel", "metrics", "relatives"),
    MEDIUM: ("relatives",),
    HARD: (),
}
# One unlucky choice can block all the families that are left, where another would not.
_TRIES = 12
# How many true, or false, statements to choose among, so that versions differ.
_LEAST_STATEMENTS = 5


def allowed(items: Iterable[T], variant: str, revealed: frozenset[str] = frozenset()) -> list[T]:
    return [
        item
        for item in items
        if (not variant or variant == item.topic or variant in item.courses)
        and revealed.isdisjoint(item.families)
    ]


def _is_late(item: Item, shape: Shape) -> bool:
    beyond_courses = shape.rounds == EASY and not item.courses
    return not shape.variant and (item.topic in _LATER_TOPICS[shape.rounds] or beyond_courses)


def suited(items: Sequence[T], shape: Shape, least: int) -> list[T]:
    """The items of the shape's depth, with the next nearest added until there are `least`."""
    found: list[T] = []
    for late in (False, True):
        for difficulty in _NEAREST_FIRST[shape.rounds]:
            found += [i for i in items if i.difficulty == difficulty and _is_late(i, shape) == late]
            if len(found) >= least:
                return found
    return found


def deal(
    rng: kit.Rng,
    piles: Sequence[Sequence[T]],
    shape: Shape,
    revealed: frozenset[str],
    least: int,
) -> list[T]:
    """One item from each pile, with no family twice or in `revealed`.

    The hand is first dealt as if the question stood alone, and then only the items that clash are
    replaced. So adding a question to a quiz changes the later ones as little as it can.
    """

    def filled(hand: Sequence[T | None], taken: frozenset[str]) -> list[T]:
        for _ in range(_TRIES):
            used = taken.union(*(item.families for item in hand if item))
            full = []
            for item, pile in zip(hand, piles, strict=True):
                if item is None:
                    if not (free := allowed(pile, shape.variant, used)):
                        break
                    item = rng.choice(suited(free, shape, least))
                    used |= item.families
                full.append(item)
            else:
                return full
            hand = [None] * len(piles)
        raise _used_up(shape)

    alone = filled([None] * len(piles), frozenset())
    return filled([i if revealed.isdisjoint(i.families) else None for i in alone], revealed)


def _used_up(shape: Shape) -> kit.InputError:
    scope = f" for {shape.variant}" if shape.variant else ""
    wider = ", or leave out the variant" if shape.variant else ""
    return kit.InputError(
        f"The questions in words{scope} have run out of ideas that do not give each other away. "
        f"Put fewer of them, or fewer statements, on one paper{wider}."
    )


def deal_statements(
    rng: kit.Rng, shape: Shape, revealed: frozenset[str], truths: Callable[[], Sequence[bool]]
) -> tuple[str, ...]:
    """Statements with the truth values that `truths` draws. It draws again if they run out."""
    for _ in range(_TRIES):
        piles = [_statements_that_are(truth) for truth in truths()]
        with suppress(kit.InputError):
            return tuple(item.id for item in deal(rng, piles, shape, revealed, _LEAST_STATEMENTS))
    raise _used_up(shape)


@cache
def _statements_that_are(truth: bool) -> list[Statement]:
    return [statement for statement in statements().values() if statement.true == truth]


def coin_tosses(rng: kit.Rng, count: int, mixed: bool) -> list[bool]:
    while True:
        truths = [rng.chance(0.5) for _ in range(count)]
        if not mixed or len(set(truths)) == 2:
            return truths
