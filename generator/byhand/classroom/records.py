"""Saving a record, and opening it again."""

from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from byhand.classroom.quiz import Question
from byhand.errors import InputError, quoted
from byhand.record.problem import EXACT_TYPES, Problem
from byhand.record.run import FORMAT, Record, Settings, upgraded_style

RECORD = "record.json"


class _Header(msgspec.Struct):
    format: int
    settings: dict[str, Any] = {}


def save(record: Record, path: Path) -> None:
    path.write_bytes(msgspec.json.encode(record))


def _problem_faults(problem: Problem) -> Iterator[str]:
    parts = (*problem.parts, *problem.other_parts)
    names = sorted(part.name for part in parts)
    if not problem.parts or names != sorted(problem.answers) or problem.headline not in names:
        yield "parts that do not match its answers"
    for part in parts:
        value = problem.answers.get(part.name)
        if value is None or (part.items and isinstance(value, list) and [] in (value, *value)):
            yield f"no answer for {quoted(part.name)}"
        if part.marks < 0:
            yield f"negative marks for {quoted(part.name)}"
        if part.type in EXACT_TYPES and (part.places is None or part.places < 0):
            yield f"no decimal places for {quoted(part.name)}"
    if problem.options:
        mistakes = {None, *(mistake.name for mistake in problem.mistakes)}
        if not any(option.right for option in problem.options):
            yield "no right option"
        if any(option.mistake not in mistakes for option in problem.options):
            yield "an option whose mistake is not listed"


def _faults(record: Record) -> Iterator[str]:
    """What an edit by hand can break while every field keeps its type."""
    for id, times in Counter(paper.id for paper in record.papers).items():
        if times > 1:
            yield f"{times} papers have the id {quoted(id)}"
    for paper in record.papers:
        ids = sorted(problem.id for problem in paper.questions)
        if not ids or ids != sorted(record.questions or set(ids)):
            yield f"paper {quoted(paper.id)} does not hold each question once"
        for problem in paper.questions:
            for fault in _problem_faults(problem):
                yield f"question {quoted(problem.id)} of paper {quoted(paper.id)} has {fault}"


def load(path: Path) -> Record:
    """`path` is a record, or the folder of a run."""
    path = path / RECORD if path.is_dir() else path
    # Notepad may have added a byte order mark.
    data = path.read_bytes().removeprefix(BOM_UTF8)
    remedy = f"Give the {RECORD} that a run wrote."
    try:
        head = msgspec.json.decode(data, type=_Header)
        if not 1 <= head.format <= FORMAT:
            raise InputError(f"{path} has record format {head.format}. Upgrade byhand to open it.")
        record = msgspec.json.decode(data, type=Record)
        if head.format == 1:
            settings = msgspec.convert(upgraded_style(head.settings), Settings)
            record = msgspec.structs.replace(record, format=FORMAT, settings=settings)
        msgspec.convert(record.questions, dict[str, Question])
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"{path} is not a byhand record ({error}). {remedy}") from None
    if fault := next(_faults(record), None):
        raise InputError(f"{path} is damaged: {fault}. {remedy}")
    return record
