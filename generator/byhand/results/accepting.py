"""Answers that an instructor accepts after the exam, beside the key's."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import structs

from byhand.answers import Asked
from byhand.answers.values import encode
from byhand.errors import InputError, quoted
from byhand.formats.responses.columns import Column
from byhand.record.problem import LETTERS, Problem
from byhand.record.run import Paper
from byhand.results.pieces import digest


class Accepted(NamedTuple):
    column: Column
    # `_as_set` of the question, which is the same on every paper of a version.
    question: str
    typed: str


def _as_set(problem: Problem) -> str:
    labels = [(part.name, part.items, part.options) for part in problem.parts]
    return digest(problem.id, problem.question, problem.answers, problem.options, labels)


def _accepting(problem: Problem, name: str, typed: str) -> Problem:
    part = next(part for part in problem.parts if part.name == name)
    asked, options = Asked(problem, part), problem.options
    if part.in_words:
        raise InputError("An answer in words is judged by a person, one student at a time.")
    letter = typed.strip("(). ").upper()
    if options and asked.is_lettered and letter in list(LETTERS[: len(options)]):
        value = options[LETTERS.index(letter)].value
    elif (workable := asked.workable(asked.read(typed))) is not None:
        value = encode(workable)
    else:
        raise InputError(f"{quoted(typed)} cannot be an answer here. Give a whole one.")
    if options and asked.is_lettered:
        options = tuple(
            structs.replace(own, right=True, mistake=None) if own.value == value else own
            for own in options
        )
    wider = structs.replace(part, also=(*part.also, value))
    parts = tuple(wider if own is part else own for own in problem.parts)
    return structs.replace(problem, parts=parts, options=options)


def accepted_on(paper: Paper, column: Column, typed: str) -> Accepted:
    """Return an answer to accept on a paper's part, or raise InputError if it cannot be one."""
    for problem in paper.questions:
        if problem.id == column.question and any(x.name == column.part for x in problem.parts):
            _accepting(problem, column.part, typed)
            return Accepted(column, _as_set(problem), typed)
    raise InputError("That paper has no such part.")


def with_accepted(problem: Problem, accepted: Iterable[Accepted]) -> Problem:
    """Return the problem with those of the answers made right that were accepted for it."""
    own = [one for one in accepted if one.column.question == problem.id]
    question = _as_set(problem) if own else ""
    for one in own:
        if one.question == question:
            problem = _accepting(problem, one.column.part, one.typed)
    return problem
