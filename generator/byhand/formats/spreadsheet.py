"""Tables that a spreadsheet opens without running or reinterpreting anything."""

import csv
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache
from pathlib import Path

_PLAIN_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_FORMULA = re.compile(r"[\t\r\n]|\s*[-=+@－＝＋＠]")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    rf"\d[-/:. \d]*([ap]m)?|(\d+[-/ ]*)?{_MONTH}[-/, ]*\d[-/, \d]*|\d+[-/ ]*{_MONTH}|\d+e\d+",
    re.IGNORECASE,
)


def could_run(cell: str) -> bool:
    """Whether a spreadsheet could take it for a formula. A negative number or a dash is safe."""
    return bool(_FORMULA.match(cell)) and not re.fullmatch(r"-[\d.,]*", cell)


def as_text(cell: object) -> object:
    """`cell`, after an apostrophe if a spreadsheet would take it for a formula or a date."""
    return _guarded(cell) if isinstance(cell, str) else cell


# A class's tables repeat most of their cells.
@lru_cache(maxsize=4096)
def _guarded(cell: str) -> str:
    if _PLAIN_NUMBER.fullmatch(cell):
        return cell
    return f"'{cell}" if _FORMULA.match(cell) or _DATE.fullmatch(cell.strip()) else cell


def as_typed(cell: str) -> str:
    """Undoes `as_text`."""
    return cell[1:] if cell.startswith("'") and as_text(cell[1:]) == cell else cell


def write_csv(path: Path, rows: Iterable[Iterable[object]]) -> None:
    # Excel reads UTF-8 only after a byte order mark.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(map(as_text, row) for row in rows)


def write_xlsx(
    path: Path, header: Sequence[str], rows: Iterable[Sequence[str]], kept_in_view: int
) -> None:
    """Every cell under the header is formatted as text, so that 2/3 and 007 stay as typed."""
    from xlsxwriter import Workbook

    with path.open("wb") as file, Workbook(file, {"in_memory": True}) as book:
        # Otherwise the time of writing goes in, and no two files are the same.
        book.set_properties({"created": datetime(2000, 1, 1)})
        sheet, text = book.add_worksheet(), book.add_format({"num_format": "@"})
        bold = book.add_format({"num_format": "@", "bold": True})
        for column, heading in enumerate(header):
            sheet.set_column(column, column, max(14, len(heading) + 2), text)
            sheet.write_string(0, column, heading, bold)
        for number, row in enumerate(rows, 1):
            for column, cell in enumerate(row):
                if cell:
                    sheet.write_string(number, column, cell, text)
        sheet.freeze_panes(1, kept_in_view)
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
