"""Follow-through from both sides: none for no work, and all for one honest slip."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import count, cycle, repeat
from typing import Any, TypeAlias

from byhand.answers import Asked, Field
from byhand.authoring.bank import Bank
from byhand.authoring.rng import Rng
from byhand.checks.faults import Fault, exceeds
from byhand.marking.attempts import is_filler
from byhand.marking.following import Follower
from byhand.marking.marker import mark
from byhand.maths.exact import Q, leaves, rounded
from byhand.record.problem import Problem

_MOST_UNEARNED = 0.03
_MOST_DENIED = 0.05

# The numbers, or the options counted from 1, that a student puts in the fields of a part.
Filler: TypeAlias = Callable[[], Iterator[Any]]


def _fillers(problem: Problem, rng: Rng) -> dict[str, Filler]:
    running = count(1)
    fillers: dict[str, Filler] = {
        **{f"{n} throughout": partial(repeat, n) for n in (0, 1, 2, 5)},
        "1, 2, 3 in each part": lambda: count(1),
        "1, 2, 3 down the page": lambda: running,
        "digits at random": lambda: iter(lambda: rng.integer(0, 9), None),
    }
    for name, value in problem.given.items():
        with suppress(ValueError, TypeError):
            if numbers := [Q(str(entry)) for entry in leaves(value)]:
                fillers[f"copies of {name}"] = partial(cycle, numbers)
    return fillers


def _entry(field: Field, number: Any) -> str:
    if field.options:
        return field.options[(int(number) - 1) % len(field.options)].typed
    return str(number)


def _unread(asked: Asked, numbers: Iterator[Any]) -> str:
    fields = asked.form.fields
    if asked.form.style == "tick":
        ticks = tuple(int(next(numbers)) % 2 == 1 for _ in asked.part.items)
        return asked.type.typed(ticks)
    return asked.form.text([_entry(field, next(numbers)) for field in fields])


def _with_entry(value: Any, change: Callable[[Any], Any], rng: Rng) -> Any:
    if not isinstance(value, tuple):
        return change(value)
    place = rng.integer(0, len(value) - 1)
    return (*value[:place], _with_entry(value[place], change, rng), *value[place + 1 :])


def _slipped(asked: Asked, rng: Rng) -> Any:
    """A declared mistake, or the key with one entry a little off."""
    type, options = asked.type, len(asked.part.options)

    def change(entry: Any) -> Any:
        if isinstance(entry, bool):
            return not entry
        if options:
            return (entry + rng.integer(0, max(options - 2, 0))) % options + 1
        if isinstance(entry, int):
            return entry + rng.choice((-1, 1))
        number = entry if isinstance(entry, Q) else rounded(entry, asked.part.places or 2)
        return number + Q(rng.choice((-1, 1)), number.denominator if number == entry else 10)

    if asked.slips and rng.chance(0.25):
        return rng.choice(asked.slips)[1]
    has_symbols = any(getattr(entry, "free_symbols", None) for entry in leaves(asked.key))
    if has_symbols or not (type.is_numeric or type.takes_options is False) or asked.form.write_in:
        return type.near(rng, asked.key, 0)
    return _with_entry(asked.key, change, rng)


class Marks:
    """Made-up scripts for the draws of one kind at one level."""

    def __init__(self, bank: Bank) -> None:
        self._bank = bank
        self._scripts: Counter[str] = Counter()
        # The share of each script's marks that `follows` gave it, added up.
        self._unearned: dict[str, float] = {}
        self._carried = 0
        self._denied: list[str] = []

    def add(self, problem: Problem, rng: Rng) -> None:
        parts = [Asked(problem, part) for part in problem.parts]
        parts = [asked for asked in parts if not asked.type.in_words]
        if len(parts) > 1 and problem.marks:
            self._without_work(problem, parts, rng)
            self._with_a_slip(problem, parts, rng)

    def _without_work(self, problem: Problem, parts: Sequence[Asked], rng: Rng) -> None:
        for name, filler in _fillers(problem, rng).items():
            typed = {asked.part.name: _unread(asked, filler()) for asked in parts}
            verdicts = mark(problem, typed, self._bank)
            paid = sum(a.part.marks for a in parts if verdicts[a.part.name].verdict == "follows")
            self._scripts[name] += 1
            self._unearned[name] = self._unearned.get(name, 0) + paid / problem.marks

    def _with_a_slip(self, problem: Problem, parts: Sequence[Asked], rng: Rng) -> None:
        place = rng.integer(0, len(parts) - 2)
        slipped, follower = parts[place], Follower(problem, self._bank)
        own = {asked.part.name: asked.key for asked in parts[:place]}
        own[slipped.part.name] = _slipped(slipped, rng)
        later = []
        for asked in parts[place + 1 :]:
            # A slip that leads nowhere, such as a negative variance, cannot be carried on.
            if (value := follower.value(asked.part.name, own)) is None:
                break
            own[asked.part.name] = value
            later.append(asked.part.name)
        types = {asked.part.name: asked.type for asked in parts}
        typed = {n: types[n].typed(v) for n, v in own.items()}
        verdicts = mark(problem, typed, self._bank)
        # A slip that leaves only 0s to write, or one cluster, has taken the later work away.
        kept = [a for a in parts[place:] if a.part.name in own]
        is_void = place == 0 and any(
            is_filler(a, own[a.part.name]) and own[a.part.name] != a.key for a in kept
        )
        if (
            later
            and not is_void
            and all(verdict.verdict != "unreadable" for verdict in verdicts.values())
        ):
            self._carried += 1
            if any(verdicts[name].verdict == "wrong" for name in later):
                self._denied.append(f"{typed} for {problem.given}")

    def rates(self) -> tuple[float, float]:
        """The most that any way of doing no work earned, and the share of slips denied."""
        unearned = (paid / self._scripts[name] for name, paid in self._unearned.items())
        return max(unearned, default=0), len(self._denied) / max(self._carried, 1)

    def faults(self) -> Iterator[Fault]:
        for name, paid in self._unearned.items():
            if exceeds(paid, self._scripts[name], _MOST_UNEARNED):
                share = paid / self._scripts[name]
                yield Fault("marks for no work", f"{name} earns {share:.0%} by follow-through")
        if exceeds(len(self._denied), self._carried, _MOST_DENIED):
            found = f"{len(self._denied)} of {self._carried}, such as {self._denied[0]}"
            yield Fault("honest slip not carried on", found)
