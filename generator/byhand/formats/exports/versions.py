"""A record by question instead of by paper: each question with its distinct problems."""

import gc
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from hashlib import sha256
from typing import NamedTuple, TypeVar

import msgspec
from msgspec import structs

from byhand import parallel
from byhand.formats.pages.sections import asks
from byhand.record.narrowing import carried_prompts
from byhand.record.problem import Problem
from byhand.record.run import OWN, Record, Section, Settings

R = TypeVar("R")

_BATCH = 20


class Run(NamedTuple):
    """What every question of a record needs to know of it."""

    settings: Settings
    sections: tuple[Section, ...]
    code: str

    @classmethod
    def of(cls, record: Record) -> "Run":
        return cls(record.settings, record.sections, record.code)


class Version(NamedTuple):
    # Where the problem is. A large run's are on disk, and are read when they are wanted.
    paper: Sequence[Problem]
    position: int
    # The one part that is asked here, where a question is split.
    part: int | None
    # The question's number in the quiz, and this problem's among the question's versions.
    question: int
    number: int
    # As on the printed key. Never a student's id or name.
    label: str

    @property
    def problem(self) -> Problem:
        problem = self.paper[self.position]
        title = problem.title or problem.id
        if self.part is None:
            return structs.replace(problem, title=title)
        label, part = asks(problem)[self.part]
        carried = (f"*An earlier part read:* {text}" for text in carried_prompts(problem, part))
        return structs.replace(
            problem,
            title=f"{title} {label}",
            question="\n\n".join([problem.question, *carried]),
            parts=(part,),
            headline=part.name,
        )

    @property
    def name(self) -> str:
        """The question's, for identifiers."""
        return f"q{self.question}" + ("" if self.part is None else f"_{self.part + 1}")


def by_question(
    record: Record, is_split: Callable[[Problem], bool] = lambda _: False
) -> list[list[Version]]:
    """List each question's versions, in the quiz's order. Each part of a split one is apart."""
    numbers = {id: number for number, id in enumerate(record.questions, 1)}
    found: dict[tuple[int, int], dict[str, Version]] = {}
    for count, paper in enumerate(record.papers, 1):
        label = paper.version or (str(count) if record.roster else paper.id)
        for position, problem in enumerate(paper.questions):
            question = numbers.setdefault(problem.id, len(numbers) + 1)
            is_several = len(problem.parts) > 1 and is_split(problem)
            for part in range(len(problem.parts)) if is_several else [None]:
                distinct = found.setdefault((question, part or 0), {})
                version = Version(
                    paper.questions, position, part, question, len(distinct) + 1, label
                )
                distinct.setdefault(problem.fingerprint, version)
    return [list(found[place].values()) for place in sorted(found)]


def problem_code(problem: Problem) -> str:
    """Stays when wording or marks are corrected, and changes with the numbers."""
    identity = (problem.kind, problem.id, problem.given, bool(problem.options))
    # A one-off has no givens, and another quiz may have one of the same id.
    own = (problem.fingerprint,) * (problem.kind == OWN)
    return sha256(msgspec.json.encode((*identity, *own), order="sorted")).hexdigest()[:20]


def _on_one_core(work: Callable[[Sequence[Version]], R], batch: Sequence[Version]) -> R:
    # A template's macros hold the last batch's pictures in cycles, which are seldom collected.
    gc.collect(0)
    with parallel.using(parallel.Settings()):
        return work(batch)


def in_batches(
    work: Callable[[Sequence[Version]], R], versions: Sequence[Version], label: str
) -> Iterator[R]:
    """`work` on a few versions at a time, in order and over the cores."""
    batches = [versions[start : start + _BATCH] for start in range(0, len(versions), _BATCH)]
    return parallel.mapped(partial(_on_one_core, work), batches, label, share=1)
