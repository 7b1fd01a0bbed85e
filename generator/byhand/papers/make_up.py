"""A make-up paper: the shape of an earlier sitting, and none of its numbers."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

import msgspec
from msgspec import structs

from byhand import parallel
from byhand.authoring.bank import Bank, Entry, OwnEntry
from byhand.authoring.drawing import draw
from byhand.authoring.finishing import solved
from byhand.authoring.outcome import fingerprint
from byhand.authoring.rng import Rng
from byhand.authoring.shape_choice import choose_shape, used_values
from byhand.errors import InputError
from byhand.papers.questions import Avoid
from byhand.papers.quiz import Quiz
from byhand.record.problem import Level, Problem
from byhand.record.question import Question
from byhand.record.run import Earlier, Paper, Record, distinct_papers

_PAPERS_A_CORE = 200


def stored_questions(record: Record) -> Iterator[tuple[Question, Problem]]:
    """What the quiz asked for and the first paper's problem, in the quiz's own order."""
    problems = {problem.id: problem for problem in record.papers[0].questions}
    for id in record.questions or problems:
        fields = record.questions.get(id, {"kind": problems[id].kind})
        yield msgspec.convert(fields, Question), problems[id]


def stored_quiz(record: Record) -> Quiz:
    """The quiz that sets more papers like the record's."""
    questions = (
        structs.replace(q, id=p.id, kind=p.kind, is_topic=False, count=1, exact_shape=p.shape)
        for q, p in stored_questions(record)
    )
    return Quiz(
        settings=record.settings,
        questions=tuple(questions),
        sections=record.sections,
        arrangements=record.arrangements,
        pictures=record.pictures,
        shuffle=record.shuffle,
        formula_sheet=bool(record.formula_sheet),
    )


def _sizes_like(problem: Problem, entry: Entry, level: Level) -> dict[str, int]:
    """Those of an instructor's own numbers, if the kind can draw them."""
    with suppress(InputError):
        sizes, fields = solved(entry, problem.given).chain.shape_fields(), used_values(entry)
        wanted = {name: size for name, size in sizes.items() if size and name in fields}
        draw(entry, rng := Rng(problem.id), choose_shape(entry, level, rng, wanted))
        return wanted
    return {}


def make_up_quiz(record: Record, bank: Bank, notify: Callable[[str], None]) -> Quiz:
    quiz, questions = stored_quiz(record), []
    for question, (_, problem) in zip(quiz.questions, stored_questions(record), strict=True):
        if question.one_off or isinstance(bank.entries.get(problem.kind), OwnEntry):
            if not problem.given:
                notify(f"Question {problem.id} is a one-off, so it comes again as it was.")
            elif problem.shape is None and question.given:
                notify(f"Question {problem.id} had your own numbers, so it gets drawn ones.")
                question = structs.replace(question, given=None)
            elif problem.shape is None:
                notify(f"Question {problem.id} draws nothing, so it comes again as it was.")
        elif not problem.shape:
            notify(f"Question {problem.id} had your own numbers, so it gets drawn ones.")
            shape = _sizes_like(problem, bank.entry(problem.kind), question.level)
            question = structs.replace(question, shape=shape, given=None)
        if question.data and question.data.given:
            notify(f"Question {problem.id} had your own data, so it gets drawn data.")
            question = structs.replace(question, data=structs.replace(question.data, given=None))
        questions.append(question)
    return structs.replace(quiz, questions=tuple(questions))


def _traces(bank: Bank, paper: Paper) -> tuple[set[str], set[str]]:
    """Its fingerprints, as stored and by today's recipes, and the ideas that it gave away."""
    prints = {problem.fingerprint for problem in paper.questions if problem.given}
    ideas: set[str] = set()
    for problem in paper.questions:
        # A kind or a statement that has since left the bank cannot come again.
        if problem.kind in bank.entries:
            kind = bank.entry(problem.kind).load()
            with suppress(InputError):
                chain = kind(kind.given_type.read(problem.given))
                chain.validate()
                prints.add(fingerprint(chain))
                ideas.update(chain.reveals())
    return prints, ideas


def sat_before(sittings: Sequence[Record], bank: Bank, known: Earlier) -> Earlier:
    """`known`, with all that these sittings asked and all that they themselves avoided."""
    inherited = [known, *(record.earlier for record in sittings)]
    fingerprints = {mark for earlier in inherited for mark in earlier.fingerprints}
    ideas = {idea for earlier in inherited for idea in earlier.ideas}
    papers = [paper for record in sittings for paper in distinct_papers(record).values()]
    for marks, told in parallel.mapped(partial(_traces, bank), papers, "Reading", _PAPERS_A_CORE):
        fingerprints |= marks
        ideas |= told
    return Earlier(tuple(sorted(fingerprints)), tuple(sorted(ideas)))


def avoiding(
    earlier: Earlier,
    given_away: frozenset[str],
    draw_papers: Callable[[Avoid, Sequence[str]], object],
    notify: Callable[[str], None],
) -> Avoid:
    """Every earlier problem and, while enough are left, every idea behind an earlier statement."""
    strict = Avoid(given_away.union(earlier.ideas), frozenset(earlier.fingerprints))
    try:
        draw_papers(strict, ["1"])
    except InputError:
        # If this fails too, the statements were not the cause.
        draw_papers(loose := strict._replace(revealed=given_away), ["1"])
        notify("The first sitting used most statements, so some come again in new company.")
        return loose
    return strict
