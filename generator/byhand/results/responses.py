"""Reading a response table, before anyone is matched to a paper."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from byhand.errors import InputError, quoted, unknown
from byhand.formats.responses.columns import Column, checked_tie
from byhand.reading.tables import read_table
from byhand.record.run import Record
from byhand.results.scans import SHEET, doubted

ID_HEADINGS = ("id", "student id", "id number", "student number", "roll number", "roll no", "paper")
_WHOSE = {
    "id": ID_HEADINGS,
    "name": ("name", "full name", "student name", "student"),
    "version": ("version",),
    SHEET: (SHEET,),
}


class Response(NamedTuple):
    # 0 for a student who is in no table.
    row: int
    id: str
    name: str
    version: str
    # Only the cells that hold something.
    answers: dict[Column, str]
    # More cells than headings: an answer's commas have pushed the others along.
    overflows: bool = False
    # Names the folder of its crops.
    sheet: str = ""
    # Whether a person has said whose it is.
    assigned: bool = False


class Responses(NamedTuple):
    rows: list[Response]
    # Those that the table has.
    columns: list[Column]


def _spellings(columns: list[Column]) -> dict[str, tuple[str, ...]]:
    questions = [column.question for column in columns]
    # A question with one part needs no more than its id.
    return {
        column.heading: (column.heading, column.question)
        if questions.count(column.question) == 1 and column.question not in _WHOSE
        else (column.heading,)
        for column in columns
    }


def read_responses(
    path: Path, record: Record, wanted: list[Column], notify: Callable[[str], None]
) -> Responses:
    needed = ["id"] if record.roster else []
    header, places, rows = read_table(path).headed(_WHOSE | _spellings(wanted), needed)
    ties = checked_tie(path, header, record)
    found = {column: places[column.heading] for column in wanted if column.heading in places}
    if not found:
        raise InputError(
            f"No column of {path} is an answer of this record. Head them as in "
            f"{wanted[0].heading!r}; `byhand reprint RECORD --format responses` writes them all."
        )
    if len(record.papers) > 1 and not {"id", "version"} & places.keys():
        raise InputError(f"{path} does not say who sat which version. Add a 'version' column.")
    absent = [column.heading for column in wanted if column not in found]
    for place, heading in enumerate(header.cells):
        if place in (*places.values(), *ties) or not any(row.cell(place) for row in rows):
            continue
        if absent and re.fullmatch(r"\S+\.\w+", heading):
            raise InputError(
                f"In row {header.number} of {path}: {unknown('column', heading, absent)}"
            )
        notify(f"The column {quoted(heading)} is no answer, and is left out.")
    responses = [
        Response(
            row.number,
            id=row.cell(places.get("id")),
            name="" if doubted(name := row.cell(places.get("name"))) else name,
            version=row.cell(places.get("version")),
            answers={column: row.cell(place) for column, place in found.items() if row.cell(place)},
            overflows=len(row.cells) > len(header.cells) or any(map(row.cell, ties)),
            sheet=row.cell(places.get(SHEET)),
        )
        for row in rows
    ]
    return Responses(responses, list(found))
