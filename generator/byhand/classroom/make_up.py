"""A make-up paper: the shape of an earlier sitting, and none of its numbers."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

import msgspec
from msgspec import structs

from byhand.authoring.bank import Bank
from byhand.authoring.kind import Kind
from byhand.classroom.questions import Avoid
from byhand.classroom.quiz import Question, Quiz
from byhand.errors import InputError
from byhand.record.problem import Problem
from byhand.record.run import Record


def stored_questions(record: Record) -> Iterator[tuple[Question, Problem]]:
    """What the quiz asked for and the first paper's problem, in the quiz's own order."""
    problems = {problem.id: problem for problem in record.papers[0].questions}
    for id in record.questions or problems:
        fields = record.questions.get(id, {"kind": problems[id].kind})
        yield msgspec.convert(fields, Question), problems[id]


def _shape_of_own(problem: Problem, bank: Bank) -> dict[str, int | str]:
    kind = bank.entry(problem.kind).load()
    given = kind.given_type.read(problem.given)
    points = given.listed_points()
    sizes = {"points": len(points), "dimensions": len(points[0]) if points else 0}
    sizes["k"] = len(problem.answers.get("centres", ()))
    sample = kind.shapes["medium"][0]
    return {name: size for name, size in sizes.items() if size and getattr(sample, name)}


def make_up_quiz(record: Record, bank: Bank, notify: Callable[[str], None]) -> Quiz:
    questions = []
    for question, problem in stored_questions(record):
        if not problem.shape:
            notify(f"Question {problem.id} had your own numbers, so it gets drawn ones.")
            question = structs.replace(question, shape=_shape_of_own(problem, bank), given=None)
        same = {"id": problem.id, "kind": problem.kind, "count": 1, "exact_shape": problem.shape}
        questions.append(structs.replace(question, **same))
    return Quiz(
        settings=record.settings,
        questions=tuple(questions),
        shuffle=record.shuffle,
        formula_sheet=bool(record.formula_sheet),
    )


def avoiding(
    sittings: Sequence[Record],
    given_away: frozenset[str],
    bank: Bank,
    draw: Callable[[Avoid, str], object],
    notify: Callable[[str], None],
) -> Avoid:
    """Every earlier problem and, while enough are left, every idea behind an earlier statement."""
    papers = (paper for record in sittings for paper in record.papers)
    earlier = {problem.fingerprint: problem for paper in papers for problem in paper.questions}
    used = dict.fromkeys((problem.id for problem in earlier.values()), frozenset(earlier))
    revealed = set(given_away)
    for problem in earlier.values():
        kind = bank.entry(problem.kind).load()
        if kind.reveals is not Kind.reveals:
            chain = kind(kind.given_type.read(problem.given))
            # A statement that has since left the bank cannot come again.
            with suppress(InputError):
                chain.validate()
                revealed.update(chain.reveals())
    strict = Avoid(used, frozenset(revealed))
    try:
        draw(strict, "1")
    except InputError:
        notify("The first sitting used most statements, so some come again in new company.")
        return Avoid(used, given_away)
    return strict
