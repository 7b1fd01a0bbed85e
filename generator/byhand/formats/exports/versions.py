"""A record by question instead of by paper: each question with its distinct problems."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from hashlib import sha256
from typing import NamedTuple, TypeVar

import msgspec

from byhand import parallel
from byhand.record.problem import Problem
from byhand.record.run import Record

R = TypeVar("R")

_BATCH = 20


class Version(NamedTuple):
    problem: Problem
    # The question's number in the quiz, and this problem's among the question's versions.
    question: int
    number: int
    # As on the printed key. Never a student's id or name.
    label: str


def by_question(record: Record) -> list[list[Version]]:
    """In the quiz's order, whatever the papers' own."""
    found: dict[str, dict[str, tuple[Problem, str]]] = {id: {} for id in record.questions}
    for position, paper in enumerate(record.papers, 1):
        label = paper.version or (str(position) if record.roster else paper.id)
        for problem in paper.questions:
            found.setdefault(problem.id, {}).setdefault(problem.fingerprint, (problem, label))
    return [
        [
            Version(problem, question, number, label)
            for number, (problem, label) in enumerate(distinct.values(), 1)
        ]
        for question, distinct in enumerate(filter(None, found.values()), 1)
    ]


def problem_code(problem: Problem) -> str:
    """Stays when wording or marks are corrected, and changes with the numbers."""
    identity = (problem.kind, problem.id, problem.given, bool(problem.options))
    return sha256(msgspec.json.encode(identity, order="sorted")).hexdigest()[:20]


def run_code(questions: Sequence[Sequence[Version]]) -> str:
    """Keeps apart two quizzes of one title, whose versions must not be drawn from one pool."""
    codes = (problem_code(version.problem) for versions in questions for version in versions)
    return sha256("".join(codes).encode()).hexdigest()[:8]


def _on_one_core(work: Callable[[Sequence[Version]], R], batch: Sequence[Version]) -> R:
    with parallel.using(parallel.Crew()):
        return work(batch)


def in_batches(
    work: Callable[[Sequence[Version]], R], versions: Sequence[Version], label: str
) -> Iterator[R]:
    """`work` on a few versions at a time, in order and over the cores."""
    batches = [versions[start : start + _BATCH] for start in range(0, len(versions), _BATCH)]
    return parallel.mapped(partial(_on_one_core, work), batches, label, share=1)
