"""From a pick to a finished problem that suits the student."""

import gc
from collections.abc import Container, Iterable, Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any

from msgspec import structs

from byhand.authoring.bank import Entry
from byhand.authoring.drawing import draw
from byhand.authoring.finishing import finish, solved
from byhand.authoring.kind import Kind
from byhand.authoring.outcome import Outcome
from byhand.authoring.rng import Rng
from byhand.authoring.shape_choice import choose_shape, stored_shape
from byhand.authoring.shapes import BaseShape
from byhand.authoring.wording import template_of
from byhand.errors import InputError
from byhand.record.problem import Level, Problem
from byhand.study.choosing import Knowledge, Pick
from byhand.study.plans import Target

# How many draws to look through for one that is new and shows the student's habits.
_DRAWS = 3


def load_kind(entry: Entry) -> None:
    # A kind that is broken says so when it is asked for.
    with suppress(Exception):
        entry.load().statement_ids()
        template_of(entry, entry.notation())


def warm_up(entries: Iterable[Entry]) -> None:
    """Load these kinds while the student reads, so that no first problem waits for that."""
    for entry in entries:
        load_kind(entry)
    import_module("sympy")
    # Or each full collection would walk all of that, in the middle of some step.
    gc.freeze()


def _statements(outcome: Outcome) -> list[str]:
    return list(outcome.chain.given.encoded().get("statements", ()))


def _flaws(entry: Entry, outcome: Outcome, known: Knowledge, seen: Container[str]) -> int:
    """Score a draw, lower being better. A repeat is far worse than one that tests no habit."""
    asked = set(outcome.asked())
    shows = {name.replace("_", "-") for name, parts in outcome.mistakes.items() if asked & {*parts}}
    habits = known.habits_in(entry)
    return (
        10 * (outcome.fingerprint in seen)
        + bool(habits and not habits & shows)
        + len(known.resting.intersection(_statements(outcome)))
    )


def _asking_again(
    entry: Entry, due: Sequence[str], rng: Rng, shape: BaseShape, first: Outcome
) -> Outcome:
    """Return a problem with as many of the statements `due` as fit, among fresh ones.

    No statement in it gives another away.
    """
    size = len(_statements(first))
    again: list[str] = []
    revealed: frozenset[str] = frozenset()
    for statement in due:
        ideas = frozenset(_chain_with(entry, [statement]).reveals())
        if len(again) < size and revealed.isdisjoint(ideas):
            again.append(statement)
            revealed |= ideas
    given = first.chain.given.encoded()
    # Too few ideas may be left for fresh ones, and pick-one takes only some mixtures.
    with suppress(InputError):
        fresh = _statements(draw(entry, rng, shape, revealed=revealed))
        return solved(entry, given | {"statements": rng.shuffled([*again, *fresh][:size])})
    with suppress(InputError):
        return solved(entry, given | {"statements": again})
    return solved(entry, given | {"statements": again[:1]})


def _chain_with(entry: Entry, statements: Sequence[str]) -> Kind[Any]:
    kind = entry.load()
    return kind(kind.given_type.read({"statements": statements}))


def deal(pick: Pick, known: Knowledge, seen: Container[str], rng: Rng) -> Problem:
    """Draw and word the pick's problem, avoiding the fingerprints in `seen` if it can."""
    target = pick.target
    entry = known.bank.entry(target.kind)
    ruled = entry.rules(target.style.conventions)
    candidates: list[tuple[int, BaseShape, Outcome]] = []
    while len(candidates) < _DRAWS and all(flaws for flaws, _, _ in candidates):
        shape = (
            stored_shape(entry, pick.shape)
            if pick.shape
            else choose_shape(entry, pick.level, rng, target.shape, ruled)
        )
        outcome = draw(entry, rng, shape)
        candidates.append((_flaws(entry, outcome, known, seen), shape, outcome))
    _, shape, outcome = min(candidates, key=lambda candidate: candidate[0])
    offered = entry.load().statement_ids(target.variant) if pick.statements else ()
    if due := [statement for statement in pick.statements if statement in offered]:
        outcome = _asking_again(entry, due, rng, shape, outcome)
    return worded_for(target, entry, outcome, pick.level, shape)


def worded_for(
    target: Target, entry: Entry, outcome: Outcome, level: Level, shape: BaseShape
) -> Problem:
    """Finish a problem with the target's parts, notation and tolerance."""
    ask = [name for name in target.ask if name in outcome.answers]
    problem = finish(entry, outcome, level=level, shape=shape, style=target.style, ask=ask)
    # An own question with fixed numbers has no level on paper, but the drill goes by levels.
    problem = structs.replace(problem, level=level)
    parts = (
        structs.replace(part, tolerance=target.tolerance) if part.places is not None else part
        for part in problem.parts
    )
    return structs.replace(problem, parts=tuple(parts)) if target.tolerance else problem
