"""One question on one paper: its problem, dressed as the quiz asks."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from byhand.authoring.bank import Entry
from byhand.authoring.choices import as_multiple_choice
from byhand.authoring.conventions import rules
from byhand.authoring.drawing import draw
from byhand.authoring.finishing import finish, solved
from byhand.authoring.outcome import Outcome
from byhand.authoring.rng import Rng
from byhand.classroom.dressing import dressed
from byhand.classroom.one_offs import one_off_problem
from byhand.classroom.quiz import Slot, within
from byhand.record.problem import Problem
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
    ruled = {name: value for name, value in rules(settings.conventions).items() if name in inputs}
    return solved(entry, {**ruled, **given})


def own_problem(entry: Entry, given: Mapping[str, Any], choices: bool = False) -> Problem:
    outcome = solved(entry, given)
    problem = finish(entry, outcome)
    return as_multiple_choice(problem, outcome, Rng(problem.fingerprint)) if choices else problem


def worded(
    slot: Slot, entry: Entry, outcome: Outcome, settings: Settings, ask: Sequence[str] = ()
) -> Problem:
    id, shape, ask = slot.id, slot.shape, ask or slot.question.ask
    level = slot.question.level if shape else None
    return finish(entry, outcome, id=id, level=level, shape=shape, style=settings, ask=ask)


def draw_questions(
    slots: Sequence[Slot], settings: Settings, seed: int | str, avoid: Avoid, paper_id: str
) -> Iterator[Problem]:
    """One paper's problems. Each has its own stream, named by the seed, paper and question."""
    on_paper: set[str] = set()
    revealed = avoid.revealed
    for slot in slots:
        with within(f"Question {slot.id}"):
            if not slot.entry:
                assert slot.question.one_off
                problem = one_off_problem(slot.id, slot.question.one_off, settings.precision)
                yield dressed(problem, slot, settings.markdown)
                continue
            if slot.shape is None:
                outcome = own_outcome(slot.entry, slot.question.given or {}, settings)
            else:
                used = AnyOf((on_paper, avoid.earlier, avoid.used.get(slot.id, ())))
                outcome = draw(slot.entry, Rng(seed, paper_id, slot.id), slot.shape, used, revealed)
            problem = worded(slot, slot.entry, outcome, settings)
            if slot.question.choices:
                rng = Rng(seed, paper_id, slot.id, "options")
                problem = as_multiple_choice(problem, outcome, rng)
            yield dressed(problem, slot, settings.markdown)
        on_paper.add(problem.fingerprint)
        revealed |= frozenset(outcome.chain.reveals())
