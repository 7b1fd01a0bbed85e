"""The questions of some papers: their problems, with the quiz's own rules and wording."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

from msgspec import structs

from byhand.authoring.bank import Entry, OwnEntry
from byhand.authoring.choices import as_multiple_choice
from byhand.authoring.drawing import draw
from byhand.authoring.finishing import finish, solved
from byhand.authoring.outcome import Outcome
from byhand.authoring.rng import Rng
from byhand.errors import within
from byhand.papers.quiz import Slot
from byhand.papers.quiz_rules import with_quiz_rules
from byhand.record.problem import Problem
from byhand.record.question import SharedData
from byhand.record.run import Settings


class Avoid(NamedTuple):
    """What a paper may not repeat."""

    # Ideas that are already given away; see `Kind.reveals`.
    revealed: frozenset[str] = frozenset()
    # The fingerprints of earlier sittings, and by question id those of earlier versions.
    earlier: frozenset[str] = frozenset()
    used: Mapping[str, Container[str]] = {}


@dataclass
class AnyOf:
    containers: Sequence[Container[str]]

    def __contains__(self, key: object) -> bool:
        return any(key in container for container in self.containers)


def own_outcome(entry: Entry, given: Mapping[str, Any], settings: Settings) -> Outcome:
    inputs = entry.load().given_type.inputs()
    ruled = {
        name: rule for name, rule in entry.rules(settings.conventions).items() if name in inputs
    }
    return solved(entry, {**ruled, **given})


def fixed_outcome(slot: Slot, settings: Settings) -> Outcome:
    """An own question has its fixed variables in it already."""
    given = {} if isinstance(slot.entry, OwnEntry) else slot.question.given
    return own_outcome(slot.entry, given or {}, settings)


def own_problem(entry: Entry, given: Mapping[str, Any], choices: bool = False) -> Problem:
    outcome = solved(entry, given)
    problem = finish(entry, outcome)
    return as_multiple_choice(problem, outcome, Rng(problem.fingerprint)) if choices else problem


def worded(
    slot: Slot, entry: Entry, outcome: Outcome, settings: Settings, ask: Sequence[str] = ()
) -> Problem:
    id, shape, ask = slot.id, slot.shape, ask or slot.question.ask
    if slot.asked_before and not ask:
        ask = [name for name in outcome.asked() if name not in slot.asked_before]
    level = slot.question.level if shape else None
    shares = bool(slot.question.data)
    return finish(
        entry, outcome, id=id, level=level, shape=shape, style=settings, ask=ask, shares_data=shares
    )


@dataclass
class _Draft:
    """A paper so far."""

    id: str
    revealed: frozenset[str]
    fingerprints: set[str] = field(default_factory=set)
    problems: list[Problem] = field(default_factory=list)
    # By question id, what was drawn for questions that share their data.
    together: dict[str, Outcome] = field(default_factory=dict)
    data_values: dict[str, Any] = field(default_factory=dict)

    def used(self, slot: Slot, avoid: Avoid) -> Container[str]:
        return AnyOf((self.fingerprints, avoid.earlier, avoid.used.get(slot.id, ())))


def _draw_group(
    group: Sequence[Slot], data: SharedData, seed: int | str, avoid: Avoid, draft: _Draft
) -> None:
    from byhand.papers.sharing import Member, draw_together

    members = [Member.of(slot, draft.used(slot, avoid)) for slot in group]
    outcomes, draft.data_values = draw_together(members, data, Rng(seed, draft.id, "data", data.id))
    draft.together = {member.id: own for member, own in zip(members, outcomes, strict=True)}


def _drawn(
    slot: Slot, settings: Settings, seed: int | str, avoid: Avoid, drafts: Sequence[_Draft]
) -> list[Problem]:
    entry = slot.entry
    outcomes: list[Outcome] = []
    for draft in drafts:
        if slot.id in draft.together:
            outcome = draft.together[slot.id]
        elif slot.shape is None:
            # It is the same on every paper.
            outcome = outcomes[0] if outcomes else fixed_outcome(slot, settings)
        else:
            used = draft.used(slot, avoid)
            outcome = draw(entry, Rng(seed, draft.id, slot.id), slot.shape, used, draft.revealed)
        outcomes.append(outcome)
        draft.fingerprints.add(outcome.fingerprint)
        draft.revealed = draft.revealed.union(outcome.chain.reveals())
    if slot.shape is None and not slot.question.data:
        problems = [worded(slot, entry, outcomes[0], settings)] * len(drafts)
    else:
        problems = [worded(slot, entry, outcome, settings) for outcome in outcomes]
    if slot.question.data and slot.question.data.variables:
        pairs = zip(problems, drafts, strict=True)
        problems = [structs.replace(problem, data_values=x.data_values) for problem, x in pairs]
    if not slot.question.choices:
        return problems
    streams = (Rng(seed, draft.id, slot.id, "options") for draft in drafts)
    return list(map(as_multiple_choice, problems, outcomes, streams))


def draw_questions(
    slots: Sequence[Slot], settings: Settings, seed: int | str, avoid: Avoid, ids: Sequence[str]
) -> list[list[Problem]]:
    """These papers' problems. Each has its own stream, named by the seed, paper and question.

    It goes a question at a time, which keeps one kind's code in the processor's cache.
    """
    drafts = [_Draft(id, avoid.revealed) for id in ids]
    for data, neighbours in groupby(slots, lambda slot: slot.question.data):
        group = list(neighbours)
        if data:
            with within(f"The data {data.id}"):
                for draft in drafts:
                    _draw_group(group, data, seed, avoid, draft)
        for slot in group:
            with within(f"Question {slot.id}"):
                problems = _drawn(slot, settings, seed, avoid, drafts)
                for draft, problem in zip(drafts, problems, strict=True):
                    draft.problems.append(with_quiz_rules(problem, slot, settings.markdown))
    return [draft.problems for draft in drafts]
