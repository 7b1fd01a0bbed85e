"""Four options for a problem's headline part, of which the right one cannot be spotted."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from math import gcd, inf
from typing import Any, NamedTuple

from msgspec import structs

from byhand.answers import Asked
from byhand.answers.options import Bounds, as_options, can_be_offered
from byhand.answers.values import encode, is_rough
from byhand.authoring.links import settled
from byhand.authoring.outcome import Outcome
from byhand.authoring.rng import Rng
from byhand.maths.exact import Q, approximate, exact, is_infinite, leaves
from byhand.record.narrowing import asking_only, carried_prompts
from byhand.record.problem import LETTERS, Option, Problem
from byhand.writing.numbers import is_rational

# How an instructor's own prompt points back to a part that options would leave out.
_EARLIER_PART = re.compile(r"(?<![\w\\}])\([a-h]\)|\b(?:your|hence|above|previous|part)\b", re.I)
OPTIONS = 4
_NEAR_TRIES = 80


class _Candidate(NamedTuple):
    value: Any
    mistake: str | None = None


class _Options:
    """The values chosen so far, the right one first."""

    def __init__(self, asked: Asked, right: Any, outcome: Outcome) -> None:
        self.asked, self.type, self.right = asked, asked.type, right
        self._chain, self._asking = outcome.chain, outcome.asking(asked.part.name)
        self.bounds: Bounds | None = settled(self._asking.between, self._chain)
        self.chosen = [_Candidate(right)]
        self._also = list(map(asked.type.decode, asked.part.also))

    def side(self, value: Any) -> int:
        return 1 if approximate(value) > approximate(self.right) else -1

    def gives_away(self, slip: Any) -> bool:
        """A mirror image points to the right value, and a tidier or rougher value stands out."""
        if self.asked.part.places is None:
            return False
        if self.asked.part.rough and is_rational(slip) and not is_rough(slip):
            return True
        is_whole = all(map(_is_whole, leaves(self.right)))
        if not isinstance(self.right, tuple):
            return slip == -self.right or (is_whole and is_rough(slip))
        return is_whole and not all(map(_is_whole, leaves(slip)))

    def offer(self, candidate: _Candidate, side: int | None) -> bool:
        value, type = candidate.value, self.type
        if self._asking.as_option:
            value = self._asking.as_option(self._chain, value)
            if value is None or (candidate.mistake and value != candidate.value):
                return False
        taken = (*self._also, *(other.value for other in self.chosen))
        if (side and side != self.side(value)) or any(type.alike(value, x) for x in taken):
            return False
        if is_plausible := can_be_offered(self.asked, value, self.bounds):
            self.chosen.append(candidate._replace(value=value))
        return is_plausible


def _fillers(rng: Rng, options: _Options) -> Iterator[_Candidate]:
    """Near values. They grow from any chosen option, so the right one is not their common core."""
    for attempt in range(_NEAR_TRIES):
        yield _Candidate(options.type.near(rng, rng.choice(options.chosen).value, attempt))


def _roundness(value: Any) -> Q | None:
    """What shows at a glance: a half, or the greatest of 1, 2, 5 and 10 that divides it."""
    if not isinstance(value, Q) or value.denominator > 2:
        return None
    return Q(gcd(10, int(value))) if value.denominator == 1 else Q(1, 2)


def _lookalikes(rng: Rng, options: _Options) -> Iterator[_Candidate]:
    """Fillers that are as round as the right value. Many kinds' answers are always even."""
    wanted = _roundness(options.right)
    sources = [value for value, _ in options.chosen if _roundness(value) == wanted]
    factor = max(wanted or 1, 1)
    for _ in range(_NEAR_TRIES // 2):
        source = rng.choice(sources)
        near = factor * options.type.near(rng, source / factor if factor > 1 else source, 0)
        if _roundness(near) == wanted:
            yield _Candidate(near)


def _choose_by_rank(rng: Rng, options: _Options, slips: Sequence[_Candidate]) -> None:
    def fitting() -> Iterator[_Candidate]:
        """At most one option is rounder or less round than the right one."""
        wanted = _roundness(options.right)
        has_other = any(_roundness(value) != wanted for value, _ in options.chosen)
        return (slip for slip in slips if not has_other or _roundness(slip.value) == wanted)

    if options.asked.part.may_be_infinite:
        # Infinity is always offered, or else its presence would suggest that it is right.
        named = (slip for slip in slips if is_infinite(slip.value))
        options.offer(next(named, _Candidate(exact(inf))), None)
    # The rank comes first: slips alone would often leave the right value the least.
    missing = OPTIONS - len(options.chosen)
    below = rng.integer(0, missing)
    sides = [-1] * below + [1] * (missing - below)
    unfilled = [side for side in sides if not any(options.offer(x, side) for x in fitting())]
    for side in unfilled:
        for either in (side, None):
            fillers = chain(_lookalikes(rng, options), _fillers(rng, options))
            if any(options.offer(near, either) for near in fillers):
                break


def _agreed(chosen: Sequence[_Candidate]) -> int:
    """How many entries are the same in all of them."""
    columns = zip(*(leaves(candidate.value) for candidate in chosen), strict=False)
    return sum(len(set(column)) == 1 for column in columns)


def _choose_a_square(rng: Rng, options: _Options, slips: Sequence[_Candidate]) -> None:
    """The right value and a slip, and both with one and the same small change.

    Were all the others slips, the right one would be what they have in common. The change goes
    to an entry on which the two agree, if there is one, so that the options do not tell it.
    """
    chosen, near = options.chosen, options.type.near
    any(options.offer(x, None) for x in chain(rng.shuffled(slips), _fillers(rng, options)))
    most_agreed = max(_agreed(chosen) - 1, 0)
    for attempt in range(_NEAR_TRIES):
        seed = rng.integer(0, 10**9)
        twins = [_Candidate(near(Rng(seed), value, attempt)) for value, _ in chosen]
        is_late = attempt >= _NEAR_TRIES // 2
        is_square = all(options.offer(twin, None) for twin in twins)
        if is_square and (is_late or _agreed(chosen) <= most_agreed):
            break
        del chosen[2:]
    for candidate in chain(slips, _fillers(rng, options)):
        if len(chosen) == OPTIONS:
            break
        options.offer(candidate, None)


def _is_whole(value: Any) -> bool:
    return isinstance(value, Q) and value.denominator == 1


def as_multiple_choice(problem: Problem, outcome: Outcome, rng: Rng) -> Problem:
    """The problem with only its headline part asked, by options; unchanged if that cannot be."""
    part = next(part for part in problem.parts if part.name == problem.headline)
    asked, right = Asked(problem, part), outcome.answers[part.name]
    if part.in_words or asked.form.is_a_choice or carried_prompts(problem, part):
        return problem
    if problem.formulas and problem.parts[1:] and _EARLIER_PART.search(part.prompt):
        return problem
    options = _Options(asked, right, outcome)
    slips = [
        _Candidate(values[part.name], name.replace("_", "-"))
        for name, values in outcome.mistakes.items()
        if part.name in values and not options.gives_away(values[part.name])
    ]
    is_one_number = not (isinstance(right, tuple) or part.symbols)
    (_choose_by_rank if is_one_number else _choose_a_square)(rng, options, slips)
    if len(options.chosen) < OPTIONS:
        return problem
    chosen = rng.shuffled(options.chosen)
    texts = as_options(asked, [candidate.value for candidate in chosen])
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
    return structs.replace(asking_only(problem, [alone]), options=listed, watch_out="")
