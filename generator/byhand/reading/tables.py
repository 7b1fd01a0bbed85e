"""One reader for CSV, TSV and spreadsheets: rows of text cells, with their numbers."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from byhand.errors import InputError
from byhand.reading.data import givens_in
from byhand.reading.files import decoded, file_bytes
from byhand.reading.grid import DateText, Row, Table
from byhand.reading.workbooks import first_sheet, is_workbook

# Where two split equally many rows, the earlier wins: a comma may be a decimal comma.
_SEPARATORS = "\t;|,"
_SAMPLE = 20_000


def _rows(grid: Iterable[Iterable[str]]) -> list[Row]:
    rows = []
    for number, raw in enumerate(grid, 1):
        cells = [cell if isinstance(cell, DateText) else _stripped(cell) for cell in raw]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, tuple(cells)))
    return rows


def _stripped(cell: str) -> str:
    """Without white space, or the marks in ="007" and '2/3 that make a spreadsheet keep text."""
    text = re.sub(r"^'(?=[-=+@\d][^']*$)", "", cell.strip().strip("\ufeff\u200b"))
    return text[2:-1] if text.startswith('="') and text.endswith('"') and text[3:] else text


def _parsed(text: str, separator: str, strict: bool = False) -> Iterable[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _separator(text: str) -> str:
    def rows_split(separator: str) -> int:
        return sum(len(row) > 1 for row in _parsed(text[:_SAMPLE], separator))

    best = max(_SEPARATORS, key=rows_split)
    return best if rows_split(best) else ","


def _text_table(path: Path, data: bytes) -> Table:
    text = decoded(path, data)
    declared = re.match(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', text, re.IGNORECASE)
    text = text[declared.end() :] if declared else text
    separator = declared[1] if declared else _separator(text)
    text = re.sub(rf'(?m)(?<=") +(?={re.escape(separator)}|\r|$)', "", text)
    grid: list[list[str]] = []
    try:
        # Strictly, because an unclosed quotation mark would swallow every row below it.
        grid.extend(_parsed(text, separator, strict=True))
    except (csv.Error, ValueError) as error:
        raise InputError(
            f"Row {len(grid) + 1} of {path} cannot be read ({error}). Check its quotation marks."
        ) from None
    return Table(path, _rows(grid), separator)


def read_table(path: Path) -> Table:
    """At least one row. A workbook gives its first sheet that shows anything."""
    data = file_bytes(path)
    table = (
        Table(path, _rows(first_sheet(path, data)))
        if is_workbook(data)
        else _text_table(path, data)
    )
    if not table.rows:
        raise InputError(f"{path} is empty. Give a table with at least one row.")
    return table


def read_data(path: Path) -> dict[str, Any]:
    """Raw givens: "points", and "labels" where a column has a usable name for each point."""
    return givens_in(read_table(path))
