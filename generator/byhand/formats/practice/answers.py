"""The answers that the practice page knows, each with what the marker says of it."""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any

from msgspec import Struct

from byhand.answers import Asked
from byhand.answers.values import each_number, is_rough
from byhand.authoring.bank import Bank
from byhand.authoring.rng import Rng
from byhand.formats.html.fragments import inline_html
from byhand.formats.practice.comparing import as_numbers, comparison, rearrangements
from byhand.marking.credit import earned
from byhand.marking.following import Follower
from byhand.marking.marker import mark
from byhand.marking.naming import named
from byhand.marking.rounding import all_rounded
from byhand.marking.verdicts import Verdict
from byhand.maths.exact import Q, approximate, is_infinite, leaves
from byhand.record.problem import LETTERS, Problem
from byhand.writing.numbers import in_full

# What an earlier answer can be, besides the number of a known wrong value.
_RIGHT, _NONE = "right", ""
# Every way to leave some earlier parts out is tried, up to this many parts.
_MOST_EARLIER = 5


class Known(Struct, omit_defaults=True):
    # A number for each field: see `as_numbers`.
    value: list[float | str | None]
    # The same for every entry that has this value.
    id: str
    verdict: str
    marks: float
    mistake: str | None = None
    # HTML.
    note: str = ""
    # Holds only if the earlier parts have these ids.
    after: list[str] | None = None
    # The ids that its mistake gives other parts. An answer that shows otherwise rules it out.
    elsewhere: dict[str, str] = {}
    # Holds only for these very decimals, and not for those round them.
    spelled: bool = False
    # Holds within two units of the last place, as the marker allows for a slip with roots in it.
    loose: bool = False


class Lookup(Struct):
    """What the script needs to mark one part. The first known answer that holds counts."""

    style: str
    marks: float
    # See `comparison`.
    compare: dict[str, Any]
    # The marks that each entry of an unknown answer gains if right and loses if wrong.
    by_entry: tuple[float, float]
    # Whether those can come to less than nothing, and otherwise what no gain at all earns.
    can_lose: bool
    if_wrong: float
    # The earlier parts that this one is worked out from.
    needs: list[str]
    known: list[Known]


def _cut(value: Any, places: int) -> Any:
    return each_number(lambda n: Q(int(approximate(n) * 10**places), 10**places), value)


class Tables:
    """Makes the lookups of one problem's parts."""

    def __init__(self, problem: Problem, bank: Bank, follow_through: bool) -> None:
        self._problem, self._bank, self._follow_through = problem, bank, follow_through
        self._follower = Follower(problem, bank)
        self._asked = [Asked(problem, part) for part in problem.parts]

    def _id(self, asked: Asked, value: Any) -> str:
        if any(asked.type.alike(value, right) for right in asked.rights):
            return _RIGHT
        return str(next((n for n, (_, slip) in enumerate(asked.slips) if slip == value), "?"))

    def _marks(self, asked: Asked, typed: str, verdict: Verdict) -> float:
        return earned(self._problem, asked.part, typed, verdict, self._follow_through)

    def _known(self, asked: Asked, value: Any, verdict: Verdict, **more: Any) -> Known:
        elsewhere = {
            other.part.name: id
            for other in self._asked
            for name, slip in other.slips
            if name == verdict.mistake and other is not asked
            if (id := self._id(other, slip)) != _RIGHT
        }
        typed = asked.entries(value)[0] if asked.is_lettered else asked.type.typed(value)
        marks, note = self._marks(asked, typed, verdict), verdict.note and inline_html(verdict.note)
        id = _RIGHT if verdict.verdict == "right" else self._id(asked, value)
        numbers = as_numbers(asked, value)
        return Known(
            numbers, id, verdict.verdict, marks, verdict.mistake, note, None, elsewhere, **more
        )

    def _verdict(self, asked: Asked, typed: str, earlier: Mapping[str, str] = {}) -> Verdict:
        name = asked.part.name
        return mark(self._problem, {**earlier, name: typed}, self._bank)[name]

    def _needs(self, asked: Asked) -> Iterator[str]:
        for other in self._asked[: self._asked.index(asked)]:
            wrong = [value for _, value in other.slips]
            if not (other.part.in_words or other.form.is_a_choice):
                wrong += [other.type.near(Rng(n), other.key, 20 + n) for n in range(3)]
            tried = (self._follower.value(asked.part.name, {other.part.name: x}) for x in wrong)
            if any(value not in (None, asked.key) for value in tried):
                yield other.part.name

    def _carried_on(self, asked: Asked, needs: list[str]) -> Iterator[Known]:
        """What follows from a declared mistake that has shown in an earlier part."""
        before, seen = self._asked[: self._asked.index(asked)], set()
        for mistake in self._problem.mistakes if needs else ():
            ways: list[list[tuple[str, Any]]] = []
            for other in before:
                value = dict(other.slips).get(mistake.name, other.key)
                counts = not other.part.in_words
                may_lack = len(before) <= _MOST_EARLIER or not counts
                ways.append([(self._id(other, value), value)] * counts + [(_NONE, None)] * may_lack)
            for way in product(*ways):
                ids = tuple(id for id, _ in way)
                if ids in seen or set(ids) <= {_RIGHT, _NONE}:
                    continue
                seen.add(ids)
                own = [(x, value) for x, (id, value) in zip(before, way, strict=True) if id]
                value = self._follower.value(asked.part.name, {x.part.name: v for x, v in own})
                if value is not None and value != asked.key:
                    earlier = {x.part.name: x.type.typed(v) for x, v in own}
                    verdict = self._verdict(asked, asked.type.typed(value), earlier)
                    if verdict.verdict in ("follows", "wrong"):
                        known = self._known(asked, value, verdict)
                        known.after = list(ids)
                        yield known

    def _near_misses(self, asked: Asked) -> Iterator[Known]:
        """The decimals that rounding too early, too far or the wrong way gives."""
        key, places = asked.key, asked.part.places or 0
        ways = set(self._follower.rounded_ways(asked.part, {}, key)) - {None, key}
        misses = {all_rounded(way, n) for way in ways for n in (places, places + 1)}
        misses |= {cut(key, n) for cut in (all_rounded, _cut) for n in range(places + 1)}
        if not isinstance(key, tuple) and all_rounded(key, places) != key:
            misses |= {all_rounded(key, places) + Q(n, 10**places) for n in (-2, -1, 1, 2)}
        for miss in sorted(misses - {key, all_rounded(key, places)}):
            verdict = self._verdict(asked, asked.type.typed(each_number(in_full, miss)))
            if verdict.note and verdict.verdict != "unreadable":
                yield self._known(asked, miss, verdict, spelled=True)

    def _values(self, asked: Asked, needs: list[str]) -> Iterator[Known]:
        if asked.is_lettered:
            for letter, option in zip(LETTERS, self._problem.options or (), strict=False):
                yield self._known(
                    asked, asked.type.decode(option.value), self._verdict(asked, letter)
                )
            return
        for right in asked.rights:
            yield self._known(asked, right, Verdict("right"))
        yield from self._carried_on(asked, needs)
        if asked.part.places is not None and not any(map(is_infinite, leaves(asked.key))):
            yield from self._near_misses(asked)
        for loose in (False, True):
            for name, value in asked.slips:
                verdict = named(self._problem, asked, {asked.part.name: [name]})
                if verdict and (is_rough(value) or not loose):
                    yield self._known(asked, value, verdict, loose=loose)
        for value in rearrangements(asked):
            if (verdict := self._verdict(asked, asked.type.typed(value))).note:
                yield self._known(asked, value, verdict)

    def _lookup(self, asked: Asked) -> Lookup:
        part, form = asked.part, asked.form
        if part.in_words:
            # The student ticks that they had the main points.
            right = Known([1], _RIGHT, "right", part.marks)
            return Lookup("words", part.marks, {}, (0, 0), False, 0, [], [right])
        needs = list(self._needs(asked))
        gain = part.marks * bool(asked.entry_names and (part.entry_marks or form.is_true_or_false))
        loss = gain * (part.penalty if form.is_true_or_false else form.style == "tick")
        return Lookup(
            form.style,
            part.marks,
            comparison(asked),
            (gain, loss),
            form.is_true_or_false,
            self._marks(asked, "", Verdict("wrong")),
            needs,
            list(self._values(asked, needs)),
        )

    def lookups(self) -> dict[str, Lookup]:
        return {asked.part.name: self._lookup(asked) for asked in self._asked}
