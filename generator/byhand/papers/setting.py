"""Drawing the papers of a quiz."""

import secrets
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from msgspec import structs

from byhand import limits, parallel
from byhand.errors import InputError, unknown
from byhand.papers.quiz import Quiz, Slot, slots
from byhand.problems.bank import Bank
from byhand.problems.choices import as_multiple_choice
from byhand.problems.drawing import draw
from byhand.problems.finishing import finish, solved
from byhand.problems.kind import Kind
from byhand.problems.model import Problem
from byhand.problems.record import Paper, Record, Settings
from byhand.problems.rng import Rng

# Question id -> the fingerprints that it must not have.
Used = Mapping[str, Container[str]]


@dataclass
class _Either:
    first: Container[str]
    second: Container[str]

    def __contains__(self, key: object) -> bool:
        return key in self.first or key in self.second


def fresh_seed() -> int:
    """Too many to search for the one that gives a known paper."""
    return secrets.randbelow(9 * 10**17) + 10**17


def with_marks(problem: Problem, marks: float | Mapping[str, float] | None) -> Problem:
    """Marks by part, or a total that is shared out in proportion to the parts' own marks."""
    if marks is None:
        return problem
    if isinstance(marks, Mapping):
        names = [part.name for part in problem.parts]
        for name in marks.keys() - names:
            raise unknown(f"part of {problem.id}", name, names)
        shares = [marks.get(part.name, part.marks) for part in problem.parts]
    else:
        # Halves where each part can have one, so that marks stay easy to add up.
        unit = 0.5 if marks * min(p.marks for p in problem.parts) >= problem.marks / 2 else 0.01
        running, shares = 0.0, []
        for part in problem.parts[:-1]:
            running += marks * part.marks / problem.marks
            shares.append(round(int(running / unit + 0.5) * unit - sum(shares), 2))
        shares.append(round(marks - sum(shares), 2))
    parts = (
        structs.replace(part, marks=int(share) if share == int(share) else share)
        for part, share in zip(problem.parts, shares, strict=True)
    )
    return structs.replace(problem, parts=tuple(parts))


def draw_questions(
    questions: Sequence[Slot], settings: Settings, seed: int | str, used: Used, paper_id: str
) -> tuple[Problem, ...]:
    """One paper's problems. Each has its own stream, named by the seed, paper and question."""
    problems: list[Problem] = []
    revealed: frozenset[str] = frozenset()
    for id, entry, question, shape in questions:
        if shape is None:
            given = dict(question.given or {})
            if "ties" in entry.load().given_type.inputs():
                given.setdefault("ties", settings.ties)
            outcome = solved(entry, given)
        else:
            avoid = _Either(used.get(id, ()), {problem.fingerprint for problem in problems})
            outcome = draw(entry, Rng(seed, paper_id, id), shape, avoid, revealed)
        revealed |= frozenset(outcome.chain.reveals())
        level = question.level if shape else None
        problem = finish(
            entry, outcome, id=id, level=level, shape=shape, style=settings, ask=question.ask
        )
        if question.choices:
            problem = as_multiple_choice(problem, outcome, Rng(seed, paper_id, id, "options"))
        problems.append(with_marks(problem, question.marks))
    return tuple(problems)


def _memory(slot: Slot) -> int:
    """How many earlier versions a question must differ from: all, unless its pool is small."""
    if slot.shape is None:
        return 0
    kind = slot.entry.load()
    pool = kind.pool[slot.question.level != "easy"]
    if pool >= Kind.pool[0]:
        return limits.PAPERS
    return pool // (2 * len(kind.shapes[slot.question.level]))


def draw_versions(
    questions: Sequence[Slot], settings: Settings, seed: int | str, count: int
) -> Iterator[tuple[Problem, ...]]:
    """Versions 1 to `count`. One that repeats an earlier version's numbers is drawn again."""
    ids = [str(number) for number in range(1, count + 1)]
    used: dict[str, dict[str, None]] = {slot.id: {} for slot in questions}
    memories = [_memory(slot) for slot in questions]
    drawn = parallel.mapped(
        partial(draw_questions, questions, settings, seed, {}), ids, "Drawing", share=12
    )
    for id, problems in zip(ids, drawn, strict=True):
        if any(problem.fingerprint in used[problem.id] for problem in problems):
            problems = draw_questions(questions, settings, seed, used, id)
        for problem, memory in zip(problems, memories, strict=True):
            seen = used[problem.id]
            seen[problem.fingerprint] = None
            if len(seen) > memory:
                del seen[next(iter(seen))]
        yield problems


def set_papers(quiz: Quiz, bank: Bank, seed: int | str, versions: int = 1) -> Record:
    if versions < 1:
        raise InputError(f"{versions} versions make no papers. Use 1 or more.")
    limits.at_most(versions, limits.PAPERS, "versions")
    questions = slots(quiz, bank, seed)
    limits.at_most(versions * len(questions), limits.PROBLEMS, "problems in all")
    papers = tuple(
        Paper(id=str(number), version=str(number), questions=problems)
        for number, problems in enumerate(
            draw_versions(questions, quiz.settings, seed, versions), 1
        )
    )
    return Record(seed=seed, settings=quiz.settings, papers=papers)
