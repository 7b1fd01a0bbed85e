"""One reader for CSV, TSV and spreadsheets: rows of text cells, with their numbers."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path

from byhand.errors import InputError
from byhand.reading.files import decoded, file_bytes
from byhand.reading.grid import DateText, Row, Table

# Where two split equally many rows, the earlier wins: a comma may be a decimal comma.
_SEPARATORS = "\t;|,"
_SAMPLE = 20_000
# A code fence, or the rule under a header in Markdown or plain text.
_FURNITURE = re.compile(r"(?:```|~~~)[\w-]*|(?=.*(?:--|==|:-|-:))[-=+|: ]+")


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
    """Strip white space, and the marks in ="007" and '2/3 that make a spreadsheet keep text."""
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


def text_table(path: Path | str, text: str) -> Table:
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
    if separator == "|":
        # Markdown starts a row with a bar, and may set a cell in bold or as code.
        bare = (cells[1:] if cells and not cells[0].strip() else cells for cells in grid)
        if text.count("\n|") + text.count("\n |") or text.lstrip().startswith("|"):
            grid = list(bare)
        grid = [[re.sub(r"^(\*\*|`)(.+)\1\s*$", r"\2", cell) for cell in cells] for cells in grid]
    rows = [row for row in _rows(grid) if not _is_furniture(row, separator)]
    return Table(path, rows, separator, dict(enumerate(map(len, grid), 1)))


def _is_furniture(row: Row, separator: str) -> bool:
    if separator == "|" and all(re.fullmatch(r":?-+:?", cell) for cell in row.cells):
        return True
    return len(row.cells) == 1 and bool(_FURNITURE.fullmatch(row.cells[0]))


def read_table(path: Path, may_guess: bool = False) -> Table:
    """At least one row. A workbook gives its first sheet that shows anything.

    The encoding of a text file is guessed only with `may_guess`, since most tables hold names.
    """
    from byhand.reading.workbooks import first_sheet, is_workbook

    data = file_bytes(path)
    if is_workbook(data):
        table = Table(path, _rows(first_sheet(path, data)))
    else:
        table = text_table(path, decoded(path, data, may_guess))
    if not table.rows:
        raise InputError(f"{path} is empty. Give a table with at least one row.")
    return table
