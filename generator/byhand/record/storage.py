"""Saving a record, and opening it again.

The file is one JSON document. Its first line ends by opening the list of papers, and each paper
has a line of its own, so that a large record can be read a paper at a time.
"""

from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any
from zlib import crc32

import msgspec
from msgspec import json, structs

from byhand.errors import InputError, quoted
from byhand.record import on_disk
from byhand.record.on_disk import OnDisk, packed, with_pictures
from byhand.record.problem import Problem, lacks_places
from byhand.record.question import Question
from byhand.record.run import FORMAT, Paper, Record, Settings, upgraded_style

RECORD = "record.json"
_PAPERS, _QUESTIONS = b'"papers":[', b'"questions":['


class _Header(msgspec.Struct):
    format: int
    settings: dict[str, Any] = {}


def _opening(holder: Record | Paper, last: str) -> bytes:
    """Return the holder's JSON up to the value of the field `last`, which is put at the end."""
    fields = {name: x for name, x in structs.asdict(holder).items() if x is not msgspec.UNSET}
    del fields[last]
    return json.encode(fields | {last: 0}).removesuffix(b"0}")


def save(record: Record, path: Path) -> Record:
    """Returns the record with whatever it keeps on disk read from the new file."""
    papers: list[Paper] = []
    with path.open("wb") as file:
        file.write(_opening(record, "papers") + b"[")
        for paper in record.papers:
            file.write((b",\n" if papers else b"\n") + _opening(paper, "questions"))
            if isinstance(problems := paper.questions, OnDisk):
                here = replace(problems, path=path, offset=file.tell())
                paper = structs.replace(paper, questions=here)
            file.writelines((packed(problems), b"}"))
            papers.append(paper)
        file.write(b"\n]}\n")
    return structs.replace(record, papers=tuple(papers))


def moved(record: Record, path: Path) -> Record:
    """A saved record whose file is now at `path`."""
    papers = (
        structs.replace(paper, questions=replace(paper.questions, path=path))
        if isinstance(paper.questions, OnDisk)
        else paper
        for paper in record.papers
    )
    return structs.replace(record, papers=tuple(papers))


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
        if lacks_places(part):
            yield f"no decimal places for {quoted(part.name)}"
    if problem.options:
        mistakes = {None, *(mistake.name for mistake in problem.mistakes)}
        if not any(option.right for option in problem.options):
            yield "no right option"
        if any(option.mistake not in mistakes for option in problem.options):
            yield "an option whose mistake is not listed"


def _paper_faults(paper: Paper, record: Record) -> Iterator[str]:
    """What an edit by hand can break while every field keeps its type."""
    ids = sorted(problem.id for problem in paper.questions)
    if not ids or ids != sorted(record.questions or set(ids)):
        yield f"paper {quoted(paper.id)} does not hold each question once"
    for problem in paper.questions:
        for fault in _problem_faults(problem):
            yield f"question {quoted(problem.id)} of paper {quoted(paper.id)} has {fault}"
        if not 0 <= problem.section <= len(record.sections):
            yield f"question {quoted(problem.id)} is in a section that is not there"
        for name, figure in problem.figures.items():
            if figure.frame == "picture" and name not in record.pictures:
                yield f"the picture of question {quoted(problem.id)} is not there"


class _Damage(Exception):
    pass


def _checked(paper: Paper, record: Record) -> Paper:
    if fault := next(_paper_faults(paper, record), None):
        raise _Damage(fault)
    return structs.replace(paper, questions=tuple(with_pictures(paper.questions, record.pictures)))


def _decoded(data: bytes) -> Record:
    # Notepad may have added a byte order mark.
    data = data.removeprefix(BOM_UTF8)
    head = json.decode(data, type=_Header)
    if not 1 <= head.format <= FORMAT:
        raise InputError(f"has record format {head.format}. Upgrade byhand to open it.")
    record = json.decode(data, type=Record)
    msgspec.convert(record.questions, dict[str, Question])
    if head.format == 1:
        settings = msgspec.convert(upgraded_style(head.settings), Settings)
        record = structs.replace(record, format=FORMAT, settings=settings)
    return record


def _indexed(path: Path) -> Record | None:
    """A record whose problems stay on disk; None unless its lines are as `save` wrote them."""
    with path.open("rb") as file:
        opening = file.readline(on_disk.HELD_BYTES).rstrip()
        if not (opening.endswith(_PAPERS) and b'"code":' in opening):
            return None
        record, papers = _decoded(opening + b'{"id":"","questions":[]}]}'), list[Paper]()
        for line in file:
            if line.rstrip() == b"]}" and papers:
                return structs.replace(record, papers=tuple(papers))
            text = line.rstrip(b",\r\n")
            if not text.endswith(b"]}"):
                break
            paper = _checked(json.decode(text, type=Paper), record)
            # Inside a JSON string, these quotes would be escaped.
            start = text.index(_QUESTIONS) + len(_QUESTIONS) - 1
            data, offset = text[start:-1], file.tell() - len(line) + start
            count = len(paper.questions)
            problems = OnDisk(path, offset, len(data), crc32(data), count, record.pictures)
            papers.append(structs.replace(paper, questions=problems))
    raise ValueError("a line of it is cut short")


def _read(path: Path) -> Record:
    record = _indexed(path.resolve()) if path.stat().st_size > on_disk.HELD_BYTES else None
    if record is None:
        record = _decoded(path.read_bytes())
        record = structs.replace(record, papers=tuple(_checked(p, record) for p in record.papers))
    for id, times in Counter(paper.id for paper in record.papers).items():
        if times > 1:
            raise _Damage(f"{times} papers have the id {quoted(id)}")
    return record


def load(path: Path) -> Record:
    """`path` is a record, or the folder of a run."""
    path = path / RECORD if path.is_dir() else path
    remedy = f"Give the {RECORD} that a run wrote."
    try:
        return _read(path)
    except InputError as error:
        raise InputError(f"{path} {error}") from None
    except _Damage as fault:
        raise InputError(f"{path} is damaged: {fault}. {remedy}") from None
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{path} is not a byhand record ({error}). {remedy}") from None
