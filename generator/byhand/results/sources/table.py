"""A table of responses as a source of scripts."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from byhand.errors import InputError, quoted, unknown
from byhand.formats.responses.columns import ID_HEADINGS, RESPONSES, Column, checked_tie
from byhand.reading.grid import Row, Table, heading_key
from byhand.reading.tables import read_table
from byhand.record.run import Record
from byhand.results.numbering import numbered_places
from byhand.results.pieces import Piece, Work, digest, file_stamp, told_apart
from byhand.results.scanning.stored import SCANNED
from byhand.results.scans import SHEET, doubted
from byhand.results.sources.hand_ins import HandIns
from byhand.results.sources.scan_folder import as_pages
from byhand.results.sources.uploads import HandInOptions
from byhand.results.sources.web_forms import (
    NAME_HEADINGS,
    has_pastes,
    latest_rows,
    senders_in,
    uploads_in,
)
from byhand.results.students import version_key, versions_of

_WHOSE = {
    "id": ID_HEADINGS,
    "name": NAME_HEADINGS,
    "version": ("version",),
    SHEET: (SHEET,),
}
_OVERFLOWS = (
    "The row has more cells than the table has headings. In the table, put quotation marks "
    "round answers that hold commas."
)


def _spellings(columns: Sequence[Column]) -> dict[str, tuple[str, ...]]:
    """Return the headings that each column of answers or of the marker's verdicts may have."""
    parts = Counter(column.question for column in columns)
    spellings: dict[str, tuple[str, ...]] = {}
    for column in columns:
        # A question with one part needs no more than its id.
        is_alone = parts[column.question] == 1 and column.question not in _WHOSE
        headings = (column.heading, column.question) if is_alone else (column.heading,)
        spellings[column.heading] = headings
        spellings[column.verdict_heading] = tuple(f"{heading} marks" for heading in headings)
    return spellings


def _filled(row: Row, places: Mapping[Column, int]) -> dict[Column, str]:
    return {column: row.cell(place) for column, place in places.items() if row.cell(place)}


def _with_versions(rows: Sequence[Piece], versions: Sequence[str]) -> list[Piece]:
    """Read a table of a run with no roster, whose key and blank table have versions for ids."""
    rows = [
        row
        for row in rows
        if not row.is_blank or row.name or (row.id and version_key(row.id) not in versions)
    ]
    if len(versions) == 1:
        rows = [replace(row, version=row.version or versions[0]) for row in rows]
    elif not any(row.version or row.name for row in rows):
        rows = [row if row.is_blank else replace(row, version=row.id) for row in rows]
    # The blank table's rows, copied for each student and given names.
    if len({row.id for row in rows}) < len(rows) and all(
        row.name and row.id == row.version for row in rows
    ):
        return [replace(row, id=row.name) for row in rows]
    return rows


class ResponseTable(NamedTuple):
    path: Path
    record: Record
    columns: Sequence[Column]
    options: HandInOptions
    notify: Callable[[str], None]

    def stamp(self) -> object:
        return file_stamp(self.path), file_stamp(self.path.with_name(SCANNED))

    def beside(self, name: str) -> Path | None:
        is_usual = self.path.stem == Path(RESPONSES).stem
        return self.path.with_name(name if is_usual else f"{self.path.stem}-{name}")

    def _places(self, found: Mapping[str, int], heading: str) -> dict[Column, int]:
        headings = {column: getattr(column, heading) for column in self.columns}
        return {column: found[own] for column, own in headings.items() if own in found}

    def _warn_of_others(
        self, header: Row, rows: Sequence[Row], known: Sequence[int], absent: Sequence[str]
    ) -> None:
        """Report each filled column that is not `known`. One that looks misspelt is refused."""
        for place, heading in enumerate(header.cells):
            if place in known or not any(row.cell(place) for row in rows):
                continue
            if absent and re.fullmatch(r"\S+\.\w+", heading):
                misspelt = unknown("column", heading, absent)
                raise InputError(f"In row {header.number} of {self.path}: {misspelt}")
            self.notify(f"The column {quoted(heading)} is no answer, and is left out.")

    def _places_by_number(self, table: Table) -> tuple[Table, dict[str, int]]:
        """Find columns headed as on the paper, and return the table from their row down."""
        own = {heading_key(x) for words in _spellings(self.columns).values() for x in words}
        whose = {heading_key(x) for words in _WHOSE.values() for x in words}
        for index, row in enumerate(table.top()):
            keys = set(map(heading_key, row.cells))
            # A title has one cell, and may start with a number.
            if row.cells[1:] and not own & keys and (places := numbered_places(row, table.path)):
                return table._replace(rows=table.rows[index:]), places
            if keys & (own | whose):
                break
        return table, {}

    def read(self) -> Work:
        return self.work_in(read_table(self.path))

    def work_in(self, table: Table) -> Work:
        path, record, deadline = self.path, self.record, self.options.deadline
        if has_pastes(table):
            uploads = list(uploads_in(table, needs_dates=bool(deadline.due)))
            return HandIns(record, self.columns, self.options, self.notify).work(uploads)
        table, by_number = self._places_by_number(table)
        headings = {label: (table.rows[0].cell(place),) for label, place in by_number.items()}
        header, places, rows = table.headed(_WHOSE | (headings or _spellings(self.columns)))
        ties = checked_tie(path, header, record)
        of_answers, of_verdicts = (self._places(places, x) for x in ("heading", "verdict_heading"))
        cells = [*of_answers.values(), *of_verdicts.values(), *by_number.values()]
        senders = senders_in(header, rows, cells)
        is_form = senders.time is not None
        if record.roster and not (is_form and (senders.ids or senders.names)):
            table.headed(_WHOSE | headings | _spellings(self.columns), ["id"])
        if not cells:
            raise InputError(
                f"No column of {path} is an answer of this record. Head them as on the paper, "
                f"such as 1(a), or as in {self.columns[0].heading!r}; `byhand reprint RECORD "
                "--format responses` writes them all."
            )
        if len(record.papers) > 1 and not record.roster and not {"id", "version"} & places.keys():
            raise InputError(f"{path} does not say who sat which version. Add a 'version' column.")
        absent = [column.heading for column in self.columns if column not in of_answers]
        known = [*places.values(), *ties, *(senders.places if is_form else ())]
        self._warn_of_others(header, rows, known, absent)
        # Where a marker typed the table, a column that is empty in all may have been forgotten.
        filled = {x: p for x, p in by_number.items() if is_form or any(r.cell(p) for r in rows)}

        def piece(row: Row) -> Piece:
            id, name, version = (row.cell(places.get(x)) for x in ("id", "name", "version"))
            answers, verdicts = _filled(row, of_answers), _filled(row, of_verdicts)
            numbered = {label: row.cell(place) for label, place in filled.items()}
            overflows = len(row.cells) > len(header.cells) or any(map(row.cell, ties))
            return Piece(
                source_name=f"row of {id}/{name}",
                label=f"Row {row.number}",
                id=id,
                name="" if doubted(name) else name,
                version=version,
                answers=answers,
                numbered=numbered,
                verdicts=verdicts,
                is_blank=not (answers or verdicts or any(numbered.values())),
                fault=_OVERFLOWS if overflows else "",
                row=row.number,
                contents=digest(sorted((answers or numbered).items())),
            )

        pieces = [piece(row) for row in rows]
        if is_form:
            times = senders.times(table, rows, needs_dates=bool(deadline.due))
            sent = zip(pieces, map(senders.account, rows), times, strict=True)
            pieces = latest_rows(sent, record, deadline, self.notify)
        elif deadline.is_set:
            raise InputError(f"{path} has no column of times, so --due and --late cannot apply.")
        if not record.roster:
            pieces = _with_versions(pieces, list(versions_of(record)))
        pieces = told_apart(pieces)
        if SHEET in places:
            sheets = {row.number: row.cell(places[SHEET]) for row in rows}
            pieces = as_pages(pieces, sheets, path.parent, record)
        return Work(pieces, of_answers.keys(), bool(ties), blanks_are_meant=bool(by_number))
