"""CSV files that a spreadsheet opens without running or reinterpreting anything."""

import csv
import re
from collections.abc import Iterable
from pathlib import Path

_PLAIN_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_FORMULA = re.compile(r"[\t\r\n]|\s*[-=+@－＝＋＠]")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    rf"\d[-/:. \d]*([ap]m)?|(\d+[-/ ]*)?{_MONTH}[-/, ]*\d[-/, \d]*|\d+[-/ ]*{_MONTH}|\d+e\d+",
    re.IGNORECASE,
)


def as_text(cell: object) -> object:
    """`cell`, after an apostrophe if a spreadsheet would take it for a formula or a date."""
    if not isinstance(cell, str) or _PLAIN_NUMBER.fullmatch(cell):
        return cell
    return f"'{cell}" if _FORMULA.match(cell) or _DATE.fullmatch(cell.strip()) else cell


def write_csv(path: Path, rows: Iterable[Iterable[object]]) -> None:
    # Excel reads UTF-8 only after a byte order mark.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(map(as_text, row) for row in rows)
