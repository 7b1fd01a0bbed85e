"""One question on one paper: its problem, dressed as the quiz asks."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import structs

from byhand.authoring.bank import Entry
from byhand.authoring.choices import as_multiple_choice
from byhand.authoring.conventions import rules
from byhand.authoring.drawing import draw
from byhand.authoring.finishing import finish, solved
from byhand.authoring.outcome import Outcome
from byhand.authoring.rng import Rng
from byhand.classroom.quiz import Question, Slot, naming
from byhand.errors import unknown
from byhand.escaping import markdown_text
from byhand.record.problem import Problem
from byhand.record.run import Settings


@dataclass(frozen=True)
class Avoid:
    """What a paper may not repeat."""

    # Question id -> fingerprints.
    used: Mapping[str, Container[str]]
    # Ideas that are already given away; see `Kind.reveals`.
    revealed: frozenset[str] = frozenset()


@dataclass
class AnyOf:
    containers: Sequence[Container[str]]

    def __contains__(self, key: object) -> bool:
        return any(key in container for container in self.containers)


def _check_parts(problem: Problem, names: Mapping[str, object]) -> None:
    asked = [part.name for part in problem.parts]
    for name in names:
        if name not in asked:
            raise unknown("part", name, asked)


def _shares(problem: Problem, marks: float | Mapping[str, float]) -> list[float]:
    if isinstance(marks, Mapping):
        _check_parts(problem, marks)
        return [marks.get(part.name, part.marks) for part in problem.parts]
    # Halves where each part can have one, so that marks stay easy to add up.
    unit = 0.5 if marks * min(p.marks for p in problem.parts) >= problem.marks / 2 else 0.01
    running = 0.0
    shares: list[float] = []
    for part in problem.parts[:-1]:
        running += marks * part.marks / problem.marks
        shares.append(round(int(running / unit + 0.5) * unit - sum(shares), 2))
    return [*shares, round(marks - sum(shares), 6)]


def with_marks(problem: Problem, marks: float | Mapping[str, float] | None) -> Problem:
    """Marks by part, or a total that is shared out in proportion to the parts' own marks."""
    if marks is None:
        return problem
    parts = (
        structs.replace(part, marks=int(share) if share == int(share) else share)
        for part, share in zip(problem.parts, _shares(problem, marks), strict=True)
    )
    return structs.replace(problem, parts=tuple(parts))


def dressed(problem: Problem, question: Question) -> Problem:
    """With the instructor's own marks and wording."""
    problem = with_marks(problem, question.marks)
    if not (question.title or question.note or question.prompts):
        return problem
    _check_parts(problem, question.prompts)
    prompts = {name: markdown_text(text) for name, text in question.prompts.items()}
    return structs.replace(
        problem,
        title=question.title or problem.title,
        question=f"{markdown_text(question.note)}\n\n{problem.question}".lstrip(),
        parts=tuple(
            structs.replace(part, prompt=prompts.get(part.name, part.prompt))
            for part in problem.parts
        ),
    )


def own_outcome(entry: Entry, given: Mapping[str, Any], settings: Settings) -> Outcome:
    inputs = entry.load().given_type.inputs()
    ruled = {name: value for name, value in rules(settings.conventions).items() if name in inputs}
    return solved(entry, {**ruled, **given})


def own_problem(entry: Entry, given: Mapping[str, Any], choices: bool = False) -> Problem:
    outcome = solved(entry, given)
    problem = finish(entry, outcome)
    return as_multiple_choice(problem, outcome, Rng(problem.fingerprint)) if choices else problem


def worded(slot: Slot, outcome: Outcome, settings: Settings) -> Problem:
    id, entry, question, shape = slot
    level = question.level if shape else None
    return finish(entry, outcome, id=id, level=level, shape=shape, style=settings, ask=question.ask)


def draw_questions(
    slots: Sequence[Slot], settings: Settings, seed: int | str, avoid: Avoid, paper_id: str
) -> tuple[Problem, ...]:
    """One paper's problems. Each has its own stream, named by the seed, paper and question."""
    problems: list[Problem] = []
    on_paper: set[str] = set()
    revealed = avoid.revealed
    for slot in slots:
        with naming(slot.id):
            if slot.shape is None:
                outcome = own_outcome(slot.entry, slot.question.given or {}, settings)
            else:
                used = AnyOf((on_paper, avoid.used.get(slot.id, ())))
                outcome = draw(slot.entry, Rng(seed, paper_id, slot.id), slot.shape, used, revealed)
            problem = worded(slot, outcome, settings)
            if slot.question.choices:
                rng = Rng(seed, paper_id, slot.id, "options")
                problem = as_multiple_choice(problem, outcome, rng)
            problems.append(dressed(problem, slot.question))
        on_paper.add(problem.fingerprint)
        revealed |= frozenset(outcome.chain.reveals())
    return tuple(problems)
