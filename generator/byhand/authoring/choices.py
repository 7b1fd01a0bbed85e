"""Four options for a problem's headline part, of which the right one cannot be spotted."""

from collections.abc import Iterator, Sequence
from math import lcm
from typing import Any, NamedTuple

from msgspec import structs

from byhand import limits
from byhand.answers.showing import shown, shown_in_decimals
from byhand.answers.values import decode, encode, is_rough
from byhand.authoring.links import Bounds
from byhand.authoring.outcome import Outcome, alike
from byhand.authoring.rng import Rng
from byhand.maths.exact import Q, approximate, exact, leaves, rounded, terms
from byhand.maths.points import renumbered
from byhand.record.problem import EXACT_TYPES, LETTERS, Option, Part, Problem

OPTIONS = 4
_ORDERED = ("number", "count")
_NEAR_TRIES = 80
# Already a choice, or too open for one.
_LEFT_ALONE = ("choice", "truths", "selection", "text")


class _Candidate(NamedTuple):
    value: Any
    mistake: str | None = None


def _grain(value: Any) -> Q:
    """The step between numbers of the same form as those in `value`."""
    return Q(1, lcm(*(int(number.denominator) for number in leaves(value))))


def _rational(value: Any) -> Any:
    """Roots and powers of e are offered as decimals, so their neighbours are decimals too."""
    if isinstance(value, tuple):
        return tuple(map(_rational, value))
    return value if isinstance(value, Q | int) else rounded(value, limits.PLACES)


def _nudged(rng: Rng, number: Q, finer: int) -> Q:
    """A number of the same form, a few steps or up to two fifths away."""
    # No eye tells forms apart past a few digits, and a finer grain would overflow the draw.
    grain = max(_grain(number) / finer, abs(number) / 10**15)
    reach = max(3, int(abs(number) / grain * Q(2, 5)))
    return number + grain * rng.integer(1, reach) * rng.choice((-1, 1))


def _near(rng: Rng, part: Part, value: Any, attempt: int) -> Any:
    """A value that differs a little from `value`; later attempts go further."""
    if part.type == "count":
        return value + rng.integer(1, max(3, value // 2)) * rng.choice((-1, 1))
    if part.type == "number":
        # Finer grains make room where few numbers of the same form are possible.
        return _nudged(rng, value, 2 ** (attempt // 25))
    entries = list(value)
    a, b = rng.integer(0, len(entries) - 1), rng.integer(0, len(entries) - 1)
    if part.type == "points":
        entries[a] = _near(rng, structs.replace(part, type="point"), entries[a], attempt)
    elif part.type == "line":
        entries[a] += rng.integer(1, 3) * rng.choice((-1, 1))
    elif part.type == "order":
        entries[a], entries[b] = entries[b], entries[a]
    elif part.type not in EXACT_TYPES:
        entries[a] = rng.integer(1, len(part.options))
    elif part.probability and a != b:
        # Moving a share from one entry to another keeps their sum.
        share = _nudged(rng, entries[a], 1) - entries[a]
        entries[a], entries[b] = entries[a] + share, entries[b] - share
    elif is_rough(entries[a]):
        entries[a] = _nudged(rng, entries[a], 1)
    else:
        # A coordinate's size says nothing of how far off it could plausibly be.
        entries[a] += _grain(entries[a]) * rng.integer(1, 4) * rng.choice((-1, 1))
    return tuple(entries)


def _form(value: Any) -> list[object]:
    """What the eye takes in without working: denominators, or the roots and powers of e."""
    return [
        number.denominator if isinstance(number, Q | int) else {rest for _, rest in terms(number)}
        for number in leaves(value)
    ]


class _Options:
    """The values chosen so far, the right one first."""

    def __init__(self, part: Part, right: Any, bounds: Bounds) -> None:
        self.part, self.right, self.bounds = part, right, bounds
        self.chosen = [_Candidate(right)]
        self._also = [decode(part.type, value) for value in part.also]

    def _same(self, a: Any, b: Any) -> bool:
        if self.part.type == "groups":
            return renumbered(a) == renumbered(b)
        if self.part.type == "line":
            return all(a[i] * b[j] == a[j] * b[i] for i, j in ((0, 1), (0, 2), (1, 2)))
        if self.part.type == "number":
            # Honest rounding along the way must not land on another option.
            x, y = approximate(a), approximate(b)
            if abs(x - y) < max(abs(x), abs(y)) / 200:
                return True
        return alike(a, b, self.part.places)

    def _possible(self, value: Any) -> bool:
        """Whether one has to do the question to rule `value` out."""
        if self.part.type == "line":
            return any(value[:2])
        if self.part.type in ("assignment", "groups"):
            return set(value) == set(self.right)
        low, high = self.bounds
        numbers = [approximate(exact(number)) for number in leaves(value)]
        return (low is None or min(numbers) >= low) and (high is None or max(numbers) <= high)

    def side(self, value: Any) -> int:
        if self.part.type not in _ORDERED:
            return 0
        return 1 if approximate(exact(value)) > approximate(exact(self.right)) else -1

    def offer(self, candidate: _Candidate, side: int | None) -> bool:
        value = candidate.value
        taken = (*self._also, *(other.value for other in self.chosen))
        if side not in (None, self.side(value)) or not self._possible(value):
            return False
        if any(self._same(value, other) for other in taken):
            return False
        self.chosen.append(candidate)
        return True


def _fillers(rng: Rng, options: _Options, side: int | None) -> Iterator[_Candidate]:
    """Near values. They grow from any chosen option, so the right one is not their common core."""
    for attempt in range(_NEAR_TRIES):
        source = _rational(rng.choice(options.chosen).value)
        value = _near(rng, options.part, source, attempt)
        plain_form = options.part.type in EXACT_TYPES and attempt < 20
        if not plain_form or _form(value) == _form(source):
            yield _Candidate(value)


def _choose(rng: Rng, options: _Options, slips: Sequence[_Candidate]) -> None:
    # The rank comes first: slips alone would often leave the right value the least.
    below = rng.integer(0, OPTIONS - 1)
    sides = [-1] * below + [1] * (OPTIONS - 1 - below)
    wanted = sides if options.part.type in _ORDERED else [0] * (OPTIONS - 1)
    unfilled = [side for side in wanted if not any(options.offer(slip, side) for slip in slips)]
    for side in unfilled:
        for either in (side, None):
            if any(options.offer(filler, either) for filler in _fillers(rng, options, either)):
                break


def _hide_whole_number(rng: Rng, options: _Options) -> None:
    """Among decimals, a lone whole number would stand out, so it gets a whole neighbour."""
    if options.part.type != "number":
        return
    right_is_whole, *others = (_form(candidate.value) == [1] for candidate in options.chosen)
    if not right_is_whole or any(others):
        return
    last = options.chosen.pop()
    neighbours = (_Candidate(_nudged(rng, options.right, 1)) for _ in range(_NEAR_TRIES))
    if not any(options.offer(neighbour, options.side(last.value)) for neighbour in neighbours):
        options.chosen.append(last)


def _texts(part: Part, values: Sequence[Any]) -> list[str]:
    """Exact where the forms give nothing away, and otherwise all as decimals."""
    if part.type in EXACT_TYPES:
        forms = [_form(value) for value in values]
        rational = all(isinstance(number, Q) for number in leaves(values))
        unlike = forms.count(forms[0]) < len(forms) and (part.type == "number" or not rational)
        if unlike or is_rough(values):
            return [shown_in_decimals(part, value) for value in values]
    return [shown(part, value, named=False, rounding=False) for value in values]


def _bounds(outcome: Outcome, part: Part) -> Bounds:
    if declared := outcome.asking(part.name).between:
        return declared(outcome.chain) if callable(declared) else declared
    if part.probability:
        return 0, 1
    value = outcome.answers[part.name]
    if part.type in _ORDERED and approximate(exact(value)) >= 0:
        return int(part.type == "count" and value > 0), None
    return None, None


def as_multiple_choice(problem: Problem, outcome: Outcome, rng: Rng) -> Problem:
    """The problem with only its headline part asked, by options; unchanged if that cannot be."""
    part = next(part for part in problem.parts if part.name == problem.headline)
    if part.type in _LEFT_ALONE:
        return problem
    right = outcome.answers[part.name]
    options = _Options(part, right, _bounds(outcome, part))
    slips = [
        _Candidate(values[part.name], name.replace("_", "-"))
        for name, values in outcome.mistakes.items()
        if part.name in values
    ]
    _choose(rng, options, slips)
    if len(options.chosen) < OPTIONS:
        return problem
    _hide_whole_number(rng, options)
    chosen = rng.shuffled(options.chosen)
    texts = _texts(part, [candidate.value for candidate in chosen])
    listed = tuple(
        Option(encode(value), value is right, mistake, text)
        for (value, mistake), text in zip(chosen, texts, strict=True)
    )
    return with_options(problem, listed)


def with_options(problem: Problem, listed: tuple[Option, ...]) -> Problem:
    part = next(part for part in problem.parts if part.name == problem.headline)
    letter = LETTERS[next(index for index, option in enumerate(listed) if option.right)]
    alone = structs.replace(
        part,
        marks=problem.marks,
        shown=f"{letter}: {part.shown}",
        typed=letter,
        rounded="",
    )
    others = tuple(other for other in problem.chain if other.name != part.name)
    return structs.replace(
        problem, parts=(alone,), other_parts=others, options=listed, watch_out=""
    )
