"""A table of data as the givens of a problem: a point for each row."""

import re
from collections.abc import Sequence
from typing import Any

from byhand import limits
from byhand.errors import InputError, quoted
from byhand.reading.grid import DateText, Row, Table, heading_key
from byhand.reading.numbers import read_rational

# Headings of columns that name or class a point, even where they hold numbers.
_NOT_COORDINATES = re.compile(
    r"(point|sample|row|object|item|subject|student|customer|patient|person|case)?"
    r"(id|no|nr|number|index|name|label)|sno|slno|unnamed0|row|point|subject|individual"
    r"|class|cluster|species|target|group|category"
)
_NUMERIC = re.compile(r"[-+−–(]*[.,]?\d[\d\s.,/+−–)-]*(?:[eE][-+]?\d+)?")
_USABLE_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]{0,11}")
# But not an error such as #N/A.
_COMMENT = re.compile(r"#(?![A-Z/0]+[!?]?$)\s*[^\W\d]|//")
_SUMMARIES = ("total", "totals", "grandtotal", "sum", "mean", "average")
_NO_HEADER = Row(0, ())
# In fewer rows than this, 1, 2, 3 and so on are as likely to be coordinates as row numbers.
_LONG_COUNT = 8


def _is_numeric(cell: str) -> bool:
    return bool(_NUMERIC.fullmatch(cell))


def _rows(table: Table) -> list[Row]:
    rows = [row for row in table.rows if not _COMMENT.match(row.cells[0])]
    # Columns set apart by spaces alone.
    if all(len(row.cells) == 1 for row in rows) and rows and " " in rows[-1].cells[0]:
        return [Row(row.number, tuple(row.cells[0].split())) for row in rows]
    return rows


def _is_pandas_header(first: Row, below: Sequence[Row]) -> bool:
    """pandas heads its columns 0, 1, ... and leaves the column of its index bare."""
    numbers = ("", *map(str, range(len(first.cells) - 1)))
    return first.cells == numbers and [row.cell(0) for row in below[:2]] == ["0", "1"]


def _split(table: Table) -> tuple[Row, list[Row]]:
    """The header, which has no cells if there is none, and the rows of data."""
    rows = _rows(table)
    start = next((i for i, row in enumerate(rows) if any(map(_is_numeric, row.cells))), None)
    if start is None:
        raise InputError(f"{table.path} has no numbers. Give a row of coordinates for each point.")
    if _is_pandas_header(rows[start], rows[start + 1 :]):
        start += 1
    # A title may stand above the header, and units below it.
    above = rows[max(0, start - 2) : start]
    header, body = max(above, key=lambda row: len(row.cells), default=_NO_HEADER), rows[start:]
    if heading_key(body[-1].cells[0]) in _SUMMARIES:
        raise InputError(
            f"Row {body[-1].number} of {table.path} is headed {quoted(body[-1].cells[0])}, "
            "so it seems to be no point. Delete the row, or rename it."
        )
    widest = max(body, key=lambda row: len(row.cells))
    if len(header.cells) == 1 < len(widest.cells):
        if table.separator == "," and all(map(_could_be_decimal, body)):
            raise InputError(
                f"In {table.path}, row {widest.number} could be one number or two. "
                "Use decimal points, or give each column a heading."
            )
        return _NO_HEADER, body
    if 0 < len(header.cells) < len(widest.cells):
        raise InputError(
            f"Row {widest.number} of {table.path} has {len(widest.cells)} cells, but the header in "
            f"row {header.number} has {len(header.cells)}. Give each column a heading, and use "
            "decimal points."
        )
    return header, body


def _could_be_decimal(row: Row) -> bool:
    return bool(re.fullmatch(r"-?\d+(,\d+)?", ",".join(row.cells)))


def _decimal_mark(table: Table, cells: Sequence[tuple[Row, str]]) -> str:
    """ "," or ".", from the cells that can be read in only one way."""
    commas = [(row, cell) for row, cell in cells if "," in cell]
    if not commas:
        return "."
    if any(re.search(r",(?!\d{3}(?!\d))|^\D?0,|\d{4},|\..*,", cell) for _, cell in commas):
        return ","
    if any(re.search(r"\.(?!\d{3}(?!\d))|^\D?0\.|,.*[.,]", cell) for _, cell in cells):
        return "."
    row, cell = commas[0]
    raise InputError(
        f"Row {row.number} of {table.path}: {quoted(cell)} can be read in two ways. "
        f"Write {cell.replace(',', '')} or {cell.replace(',', '.')}."
    )


def _coordinate(cell: str, mark: str) -> str:
    if isinstance(cell, DateText):
        raise InputError(f"{cell} is a date. Format the column as text, and type it again.")
    if cell.startswith("("):
        raise InputError(
            f"{quoted(cell)} is in brackets. Give one number in each cell, and a negative one "
            "with a minus sign."
        )
    thousands = "." if mark == "," else ","
    if re.fullmatch(rf"\D?[1-9]\d{{0,2}}([{thousands}\s]\d{{3}})+([{mark}]\d*)?", cell):
        cell = re.sub(rf"[{thousands}\s]", "", cell)
    return str(read_rational(cell.replace(",", ".") if mark == "," else cell))


def _counts_rows(body: Sequence[Row], column: int) -> bool:
    return any(
        all(row.cell(column) == str(number) for number, row in enumerate(body, first))
        for first in (0, 1)
    )


def _is_coordinate(header: Row, body: Sequence[Row], column: int) -> bool:
    heading, cells = header.cell(column), [row.cell(column) for row in body]
    if heading == "#" or _NOT_COORDINATES.fullmatch(heading_key(heading)):
        return False
    if header.cells and not heading and _counts_rows(body, column):
        return False
    return any(re.match(r"[-+−–($€£]*[.,]?\d", cell) for cell in cells)


def _labels(body: Sequence[Row], columns: Sequence[int]) -> list[str]:
    for column in columns:
        names = [row.cell(column) for row in body]
        is_usable = all(_USABLE_NAME.fullmatch(name.replace("_", "")) for name in names)
        if is_usable and len({heading_key(name) for name in names}) == len(names):
            return names
    return []


def givens_in(table: Table) -> dict[str, Any]:
    """Columns of words are no coordinates, and nor are those headed as ids or classes."""
    path = table.path
    header, body = _split(table)
    limits.at_most(len(body), limits.POINTS, f"rows in {path}")
    every = range(max(len(row.cells) for row in body))
    columns = [column for column in every if _is_coordinate(header, body, column)]
    if columns[1:] and not header.cells and len(body) >= _LONG_COUNT and _counts_rows(body, 0):
        raise InputError(
            f"Column 1 of {path} could be row numbers or coordinates. "
            "Add a header, with id or x above that column."
        )
    if not columns:
        raise InputError(f"{path} has no column of coordinates. Head them x, y and so on.")
    limits.at_most(len(columns), limits.DIMENSIONS, f"columns of numbers in {path}")
    mark = _decimal_mark(table, [(row, row.cell(column)) for row in body for column in columns])
    points: list[list[str]] = []
    for row in body:
        points.append([])
        for column in columns:
            try:
                points[-1].append(_coordinate(row.cell(column), mark))
            except InputError as error:
                place = f"Row {row.number}, column {column + 1} of {path}"
                raise InputError(f"{place}: {error}") from None
    labels = _labels(body, [column for column in every if column not in columns])
    return {"points": points} | ({"labels": labels} if labels else {})
