"""The columns of a response table. They go by id and name, since order may differ by paper."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from byhand.errors import InputError, quoted
from byhand.formats.pages.sections import asks
from byhand.reading.grid import Row, heading_key
from byhand.record.problem import Part, Problem
from byhand.record.run import OWN, Record, distinct_papers

RESPONSES = "responses.csv"
ID_HEADINGS = ("id", "student id", "id number", "student number", "roll number", "roll no", "paper")

_TIE = "byhand run "


class Column(NamedTuple):
    question: str
    part: str

    @property
    def heading(self) -> str:
        return f"{self.question}.{self.part}"

    @property
    def verdict_heading(self) -> str:
        """The heading of the column in which a marker, and never a student, judges this part."""
        return f"{self.heading} marks"


class Name(NamedTuple):
    """What the first paper that asks a part calls it, with the questions in the quiz's order."""

    # "Q6", and "(c)" unless it is the only part.
    number: str
    letter: str
    title: str
    # Markdown.
    prompt: str
    in_words: bool

    @property
    def label(self) -> str:
        return self.number + self.letter


class Outline(NamedTuple):
    # Every part that any paper asks, with each question's parts together.
    columns: dict[Column, Name]
    # A problem of each kind whose parts build on one another.
    chained: list[Problem]


def prompt_of(problem: Problem, part: Part) -> str:
    """Return one paragraph that asks for a part. An own question may have only its text."""
    return (part.prompt or problem.question).partition("\n\n")[0].partition("![")[0]


def outline_of(record: Record) -> Outline:
    parts: dict[str, dict[str, tuple[str, str, str, bool]]] = {id: {} for id in record.questions}
    chained: dict[str, Problem] = {}
    for paper in distinct_papers(record).values():
        for problem in paper.questions:
            seen = parts.setdefault(problem.id, {})
            if any(part.name not in seen for part in problem.parts):
                for letter, part in asks(problem):
                    prompt = prompt_of(problem, part)
                    seen.setdefault(part.name, (letter, problem.title, prompt, part.in_words))
            if len(problem.parts) > 1 and problem.kind != OWN and not problem.formulas:
                chained.setdefault(problem.kind, problem)
    columns = {
        Column(question, part): Name(f"Q{number}", *about)
        for number, (question, seen) in enumerate(parts.items(), 1)
        for part, about in seen.items()
    }
    return Outline(columns, list(chained.values()))


def columns_of(record: Record) -> list[Column]:
    return list(outline_of(record).columns)


def whose_headings(record: Record) -> list[str]:
    has_versions = not record.roster or any(paper.version for paper in record.papers)
    return ["id", "name", "version"] if has_versions else ["id", "name"]


def tie(record: Record) -> str:
    """Return the last heading of a table, which has no cells and names the table's run."""
    return _TIE + record.code


def checked_tie(path: Path, header: Row, record: Record) -> Sequence[int]:
    """Return the places where the header names this run. One that names another is refused."""
    keys = [heading_key(cell) for cell in header.cells]
    places = [place for place, key in enumerate(keys) if key.startswith(heading_key(_TIE))]
    for place in places:
        if keys[place] != heading_key(tie(record)):
            raise InputError(
                f"{path} is headed {quoted(header.cells[place])}, but this record is of run "
                f"{record.code}, whose papers are others. Give the record of the table's own run."
            )
    return places
