"""Four options for a problem's headline part, of which the right one cannot be spotted."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from msgspec import structs

from byhand.answers import Asked
from byhand.answers.base import Bounds
from byhand.answers.values import encode
from byhand.authoring.outcome import Outcome
from byhand.authoring.rng import Rng
from byhand.maths.exact import Q, approximate
from byhand.record.problem import LETTERS, Option, Problem

OPTIONS = 4
_NEAR_TRIES = 80


class _Candidate(NamedTuple):
    value: Any
    mistake: str | None = None


class _Options:
    """The values chosen so far, the right one first."""

    def __init__(self, asked: Asked, right: Any, bounds: Bounds) -> None:
        self.type, self.right, self.bounds = asked.type, right, bounds
        self.chosen = [_Candidate(right)]
        self._also = list(map(asked.type.decode, asked.part.also))

    def side(self, value: Any) -> int:
        if not self.type.is_scalar:
            return 0
        return 1 if approximate(value) > approximate(self.right) else -1

    def offer(self, candidate: _Candidate, side: int | None) -> bool:
        value, type = candidate.value, self.type
        taken = (*self._also, *(other.value for other in self.chosen))
        if side not in (None, self.side(value)) or any(type.alike(value, x) for x in taken):
            return False
        if is_plausible := type.is_plausible(value, self.right, self.bounds):
            self.chosen.append(candidate)
        return is_plausible


def _fillers(rng: Rng, options: _Options) -> Iterator[_Candidate]:
    """Near values. They grow from any chosen option, so the right one is not their common core."""
    for attempt in range(_NEAR_TRIES):
        yield _Candidate(options.type.near(rng, rng.choice(options.chosen).value, attempt))


def _choose(rng: Rng, options: _Options, slips: Sequence[_Candidate]) -> None:
    # The rank comes first: slips alone would often leave the right value the least.
    below = rng.integer(0, OPTIONS - 1)
    sides = [-1] * below + [1] * (OPTIONS - 1 - below)
    if options.type.is_scalar:
        unfilled = [side for side in sides if not any(options.offer(slip, side) for slip in slips)]
    else:
        # Were all the others slips, the right one would be what they have in common.
        taken = list(islice((slip for slip in rng.shuffled(slips) if options.offer(slip, 0)), 2))
        unfilled = [0] * (OPTIONS - 1 - len(taken))
    for side in unfilled:
        for either in (side, None):
            if any(options.offer(filler, either) for filler in _fillers(rng, options)):
                break
    # Where near values run out, any slip will do.
    for slip in slips:
        if len(options.chosen) < OPTIONS:
            options.offer(slip, None)


def _is_whole(value: Any) -> bool:
    return isinstance(value, Q) and value.denominator == 1


def _hide_whole_number(rng: Rng, options: _Options) -> None:
    """Among decimals, a lone whole number would stand out, so it gets a whole neighbour."""
    right_is_whole, *others = (_is_whole(candidate.value) for candidate in options.chosen)
    if not right_is_whole or any(others):
        return
    last = options.chosen.pop()
    neighbours = (_Candidate(options.type.near(rng, options.right, 0)) for _ in range(_NEAR_TRIES))
    if not any(options.offer(neighbour, options.side(last.value)) for neighbour in neighbours):
        options.chosen.append(last)


def as_multiple_choice(problem: Problem, outcome: Outcome, rng: Rng) -> Problem:
    """The problem with only its headline part asked, by options; unchanged if that cannot be."""
    part = next(part for part in problem.parts if part.name == problem.headline)
    asked, right = Asked(problem, part), outcome.answers[part.name]
    if not asked.type.takes_options:
        return problem
    bounds = outcome.asking(part.name).between or asked.type.bounds(right)
    options = _Options(asked, right, bounds(outcome.chain) if callable(bounds) else bounds)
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
    texts = asked.type.as_options([candidate.value for candidate in chosen])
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
