"""The answers that the practice page knows, each with what the marker says of it."""

from collections.abc import Iterator
from itertools import permutations
from typing import Any

from msgspec import Struct

from byhand.answers import intervals
from byhand.answers.showing import typed
from byhand.answers.values import decode
from byhand.authoring.bank import Bank
from byhand.formats.html.fragments import inline_html
from byhand.marking.following import Follower
from byhand.marking.marker import mark
from byhand.marking.rounding import all_rounded
from byhand.marking.verdicts import Verdict
from byhand.maths.exact import ZERO, Q, approximate, exact, leaves
from byhand.record.problem import EXACT_TYPES, Part, Problem

_MOST_REORDERED = 3


class Known(Struct, omit_defaults=True):
    # One whole number or fraction for each of the part's fields. Options count from 1.
    value: list[str]
    verdict: str
    mistake: str | None = None
    # HTML.
    note: str = ""
    # Holds only if the last earlier answer that was not right came from this mistake.
    after: str | None = None
    # Holds only for these very decimals, and not for those round them.
    spelled: bool = False


class Lookup(Struct):
    """What the script needs to mark one part. The first known answer that matches counts."""

    type: str
    # How many numbers make an answer (0 for any), and how far a decimal may be from each.
    size: int
    margin: str
    percent: bool
    marks: float
    known: list[Known]


def _known(value: Any, verdict: Verdict, after: str | None = None, spelled: bool = False) -> Known:
    numbers = [str(int(n) if isinstance(n, int) else approximate(exact(n))) for n in leaves(value)]
    note = verdict.note and inline_html(verdict.note)
    return Known(numbers, verdict.verdict, verdict.mistake, note, after, spelled)


def _cut(value: Any, places: int) -> Any:
    if isinstance(value, tuple):
        return tuple(_cut(entry, places) for entry in value)
    return Q(int(approximate(value) * 10**places), 10**places)


def _reorderings(part: Part, key: Any) -> list[Any]:
    if part.type == "points" and len(key) <= _MOST_REORDERED:
        return list(permutations(key))[1:]
    if part.type == "assignment" and max(len(part.options), *key) <= _MOST_REORDERED:
        orders = list(permutations(range(1, max(len(part.options), *key) + 1)))[1:]
        return [tuple(order[cluster - 1] for cluster in key) for order in orders]
    return []


class Tables:
    """Makes the lookups of one problem's parts."""

    def __init__(self, problem: Problem, bank: Bank) -> None:
        self._problem, self._bank = problem, bank
        self._follower = Follower(problem, bank)

    def _verdict(self, part: Part, value: Any, earlier: dict[str, str] | None = None) -> Verdict:
        answers = (earlier or {}) | {part.name: typed(part, value)}
        return mark(self._problem, answers, self._bank)[part.name]

    def _options(self) -> Iterator[Known]:
        sentences = {mistake.name: mistake.sentence for mistake in self._problem.mistakes}
        for number, option in enumerate(self._problem.options or (), 1):
            wrong = Verdict("wrong", option.mistake, sentences.get(option.mistake or "", ""))
            yield _known(number, Verdict("right") if option.right else wrong)

    def _carried_on(self, part: Part) -> Iterator[Known]:
        """What follows from a declared mistake that has shown in an earlier part."""
        before = self._problem.parts[: self._problem.parts.index(part)]
        for mistake in self._problem.mistakes:
            values = mistake.values
            shown = [other for other in before if other.name in values and other.type != "text"]
            if shown and part.name in values:
                earlier = {p.name: typed(p, decode(p.type, values[p.name])) for p in shown}
                value = decode(part.type, values[part.name])
                if (verdict := self._verdict(part, value, earlier)).verdict == "follows":
                    yield _known(value, verdict, after=mistake.name)

    def _near_misses(self, part: Part, key: Any) -> Iterator[Known]:
        """The decimals that rounding too early, too far or the wrong way gives."""
        places = part.places or 0
        ways = set(self._follower.rounded_ways(part, {}, key)) - {None, key}
        misses = {all_rounded(way, n) for way in ways for n in (places, places + 1)}
        misses |= {cut(key, n) for cut in (all_rounded, _cut) for n in range(places + 1)}
        if part.type == "number" and all_rounded(key, places) != key:
            misses |= {all_rounded(key, places) + Q(n, 10**places) for n in (-2, -1, 1, 2)}
        for miss in sorted(misses - {key, all_rounded(key, places)}):
            if (verdict := self._verdict(part, miss)).note and verdict.verdict != "unreadable":
                yield _known(miss, verdict, spelled=True)

    def _values(self, part: Part, key: Any) -> Iterator[Known]:
        for right in (key, *(decode(part.type, other) for other in part.also)):
            yield _known(right, Verdict("right"))
        yield from self._carried_on(part)
        if part.type in EXACT_TYPES:
            yield from self._near_misses(part, key)
        for mistake in self._problem.mistakes:
            if part.name in mistake.values:
                value = decode(part.type, mistake.values[part.name])
                yield _known(value, Verdict("wrong", mistake.name, mistake.sentence))
        for value in _reorderings(part, key):
            if (verdict := self._verdict(part, value)).verdict == "wrong" and not verdict.mistake:
                yield _known(value, verdict)

    def lookup(self, part: Part) -> Lookup:
        """For any part but one that is answered in words."""
        if self._problem.options:
            return Lookup("choice", 1, "0", False, part.marks, list(self._options()))
        key = decode(part.type, self._problem.answers[part.name])
        margin = intervals.margin(ZERO, part.places or 0) if part.type in EXACT_TYPES else ZERO
        size = 0 if part.open_ended else len(leaves(key))
        known = list(self._values(part, key))
        return Lookup(part.type, size, str(margin), part.probability, part.marks, known)
