"""The rows of a scan folder as pages, since two pages of one row may be two students'."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from byhand.formats.pages.sheets import student
from byhand.formats.responses.columns import Column
from byhand.record.run import Paper, Record
from byhand.results.pieces import WHOSE, Piece
from byhand.results.scanning.stored import (
    FORMAT,
    Rescan,
    ScanFolder,
    Sheet,
    cell_for,
    decoded,
    parts_of,
    stored_bytes,
)
from byhand.results.scans import SCANS_DIFFER, crop_path, doubt, name_on_page


def _picture(
    folder: Path, sheet: str, page: int, rescanned: Mapping[Column, str], column: Column
) -> Path | None:
    # A folder of format 1 has one picture of the name for a whole sheet.
    shown = (name_on_page(page), WHOSE) if column == WHOSE else (column,)
    paths = (crop_path(folder, rescanned.get(column, sheet), own) for own in shown)
    return next((path for path in paths if path.is_file()), None)


def _as_sheet(row: Piece, sheet: str, folder: Path, record: Record) -> Piece:
    is_named = record.roster and sheet == row.id
    return replace(
        row,
        source_name=f"scan of {sheet}",
        label=f"The sheet of {student(row.id, row.name)}" if is_named else sheet.capitalize(),
        printed_for=row.id if record.roster else "",
        contents="",
        has_namesake=False,
        picture=partial(_picture, folder, sheet, 1, {}),
        has_mixed_pictures=doubt(SCANS_DIFFER) in row.answers.values(),
    )


def _alone(page: Piece, scan: Sheet | Rescan, paper: Paper, folder: Path, number: int) -> Piece:
    """Return a page as one of its scans shows it, with no help from the others."""
    cells = {
        column: cell_for(scan.readings[column.heading], problem, part)
        for column, problem, part in parts_of(paper)
        if page.holds(column) and column.heading in scan.readings
    }
    return replace(
        page,
        answers={column: cell for column, cell in cells.items() if cell},
        picture=partial(_picture, folder, scan.sheet, number, {}),
    )


def _pages(
    whole: Piece, sheet: Sheet, paper: Paper, folder: Path, record: Record
) -> Iterator[Piece]:
    taken: set[Column] = {WHOSE}
    for name in sorted(sheet.seen):
        layout, _, digits = name.rpartition("/")
        number, printed = int(digits), record.answer_sheets.layouts[layout].pages
        parts = frozenset(Column(own.question, own.part) for own in printed[number - 1]) - taken
        taken |= parts
        best = {c: sheet.best_scan(c.heading).sheet for c in parts} if sheet.rescans else {}
        page = replace(
            whole,
            source_name=f"{whole.source_name}, page {name}",
            label=f"{whole.label}, page {number}" if printed[1:] else whole.label,
            origin=sheet.seen[name],
            printed_for=sheet.paper if record.roster else "",
            # A part whose page is still missing keeps its doubt.
            answers={
                column: cell
                for column, cell in whole.answers.items()
                if column in parts or column.heading not in sheet.readings
            },
            parts=parts,
            picture=partial(_picture, folder, sheet.sheet, number, best),
        )
        if rescans := [rescan for rescan in sheet.rescans if rescan.page == name]:
            later = (
                replace(
                    _alone(page, rescan, paper, folder, number),
                    source_name=f"{page.source_name}, scan {count}",
                    label=f"{page.label}, scan {count}",
                    origin="",
                )
                for count, rescan in enumerate(rescans, 2)
            )
            page = replace(page, scans=(_alone(page, sheet, paper, folder, number), *later))
        yield page


def as_pages(
    rows: Sequence[Piece], sheet_names: Mapping[int, str], folder: Path, record: Record
) -> list[Piece]:
    """Return a piece for each scanned page, with its pictures. `sheet_names` goes by row."""
    stored = stored_bytes(folder)
    scanned = decoded(stored, folder) if stored else ScanFolder(FORMAT, record.code)
    sheets = {sheet.sheet: sheet for sheet in scanned.sheets}
    papers = {paper.id: paper for paper in record.papers}
    uses, layouts = Counter(sheet_names.values()), record.answer_sheets.layouts
    pieces = []
    for row in rows:
        name = sheet_names[row.row]
        if not name or uses[name] > 1:
            pieces.append(row)
            continue
        whole, sheet = _as_sheet(row, name, folder, record), sheets.get(name)
        if sheet and sheet.paper in papers and all(x.split("/")[0] in layouts for x in sheet.seen):
            pieces += _pages(whole, sheet, papers[sheet.paper], folder, record)
        else:
            pieces.append(whole)
    newer = scanned.added_to_format_1()
    return [replace(x, is_newer_than_old_desk=True) if x.origin in newer else x for x in pieces]
