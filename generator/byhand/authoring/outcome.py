"""The values of a chain's parts, right and under each mistake."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import combinations, repeat
from typing import Any, NamedTuple

from byhand import limits
from byhand.answers import TYPES
from byhand.answers.values import encode, shortened
from byhand.authoring.kind import Kind
from byhand.authoring.kind_errors import note_declaration
from byhand.authoring.links import Asking, settled
from byhand.errors import InputError, unknown
from byhand.maths.exact import Q, approximate, leaves
from byhand.record.problem import takes_places
from byhand.writing.numbers import places_for

# What a wrong value can lead to further down a chain: an empty list, a zero total.
BROKEN_CHAIN = (ArithmeticError, InputError, LookupError)


def fingerprint(chain: Kind[Any]) -> str:
    return sha256(repr(encode(chain.identity())).encode()).hexdigest()[:16]


class Outcome(NamedTuple):
    chain: Kind[Any]
    answers: dict[str, Any]
    # Mistake -> the parts that it changes, which may be none on these numbers.
    mistakes: dict[str, dict[str, Any]]
    fingerprint: str

    def asking(self, name: str) -> Asking:
        asking = self.chain.links[name].asking
        assert asking
        return asking

    def asked(self, wanted: Sequence[str] = ()) -> list[str]:
        """The parts in `wanted`, or else the kind's own choice, in the order of the chain."""
        for name in wanted:
            if name not in self.answers:
                raise unknown("answer", name, self.answers)
        if wanted:
            return [name for name in self.answers if name in wanted]
        return [name for name in self.answers if settled(self.asking(name).ask, self.chain)]

    def places(self, name: str, precision: int) -> int | None:
        asking = self.asking(name)
        if not takes_places(asking.type):
            return None
        value = self.answers[name]
        if settled(asking.rough, self.chain):
            # Beside far larger ones, an entry that is as good as 0 needs no places of its own.
            sizes = [abs(approximate(number)) for number in leaves(value)]
            value = [size for size in sizes if 10 * size >= max(sizes)]
        places = (self.chain.own_precision or precision) + asking.probability + asking.extra_places
        return places_for(value, min(places, limits.PLACES))

    def clashes(self) -> int:
        """How many mistakes look, once rounded, like the right answers or like each other."""
        pairs = list(combinations(range(len(self.mistakes) + 1), 2))
        # The last parts tell most mistakes apart, which leaves few pairs for the rest.
        for name in reversed(self.asked()):
            if not pairs:
                break
            right, places = self.answers[name], self.places(name, 2)
            values = [right, *(changed.get(name, right) for changed in self.mistakes.values())]
            pairs = [(a, b) for a, b in pairs if alike(values[a], values[b], places)]
        return len(pairs)


def alike(a: Any, b: Any, places: int | None) -> bool:
    """Whether one rounded answer could stand for both values."""
    if a is b or a == b:
        return True
    if type(a) is type(b) is Q:
        return places is not None and abs(a - b) * 10**places <= 1
    if places is None or isinstance(a, tuple) != isinstance(b, tuple):
        return False
    if isinstance(a, tuple):
        return len(a) == len(b) and all(map(alike, a, b, repeat(places)))
    return bool(abs(approximate(a) - approximate(b)) * 10**places <= 1)


def part_values(chain: Kind[Any], names: Iterable[str]) -> dict[str, Any]:
    values = {}
    for name in names:
        if (asking := chain.links[name].asking) and (value := chain.link_value(name)) is not None:
            try:
                values[name] = TYPES[asking.type].normalised(value)
            except Exception as error:
                note_declaration(error, chain.links[name].work)
                raise
    return values


def work_out(chain: Kind[Any]) -> Outcome:
    answers = part_values(chain, chain.links)
    mistakes, order = {}, list(chain.links)
    for name, slip in chain.slips.items():
        try:
            if (wrong := slip.work(chain)) is None:
                continue
            below = (link for link in order[order.index(slip.link) :] if link in answers)
            values = part_values(chain.replacing(slip.link, wrong), below)
        except BROKEN_CHAIN:
            continue
        mistakes[name] = {part: shortened(v) for part, v in values.items() if v != answers[part]}
    return Outcome(chain, answers, mistakes, fingerprint(chain))
