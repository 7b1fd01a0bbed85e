"""A table of data as a header and rows, with a point in each row."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple, Self

from byhand.errors import InputError, quoted
from byhand.maths.exact import Point, Q
from byhand.reading.doubts import Ask
from byhand.reading.grid import DateText, Row, Table, column_headed
from byhand.reading.headings import AXES, are_point_names, counts, is_like, is_vector, key, role
from byhand.reading.numbers import read_rational

_NUMERIC = re.compile(r"[-+−–($]*[.,]?\d[\d\s.,/+−–)-]*(?:[eE][-+]?\d+)?\\?%?|[-−]?\\[dt]?frac.*")
_STARTS_A_NUMBER = re.compile(r"[-+−–($€£]*[.,]?\d|[-−]?\\[dt]?frac")
# A whole point in one cell: (1, 2), or x1 = 5.
_POINT = re.compile(r"[(\[][-+− ]*[.\d\\][^()]*[,; ].*[)\]]|[^=]+=\s*[-+−(]*[.\d\\].*")
# The `Table.separator` of a matrix in TeX, every entry of which is a number of the data.
MATRIX = "&"


def is_numeric(cell: str) -> bool:
    return bool(_NUMERIC.fullmatch(cell))


def is_point(cell: str) -> bool:
    return bool(_POINT.fullmatch(cell))


class Sheet(NamedTuple):
    path: Path | str
    # Empty if there is none.
    header: tuple[str, ...]
    rows: list[Row]
    is_turned: bool = False

    @property
    def columns(self) -> range:
        return range(max(len(row.cells) for row in self.rows))

    def cells(self, column: int) -> list[str]:
        return [row.cell(column) for row in self.rows]

    def heading(self, column: int) -> str:
        return self.header[column] if column < len(self.header) else ""

    def called(self, column: int) -> str:
        return quoted(self.heading(column)) if self.heading(column) else str(column + 1)

    def numeric_columns(self) -> list[int]:
        return [c for c in self.columns if any(map(_STARTS_A_NUMBER.match, self.cells(c)))]

    def side(self) -> list[str]:
        """The words that head the rows, if there are any."""
        return [] if any(map(is_numeric, self.cells(0))) else self.cells(0)

    def turned(self) -> Self:
        grid = [self.header] * bool(self.header) + [row.cells for row in self.rows]
        columns = list(zip_longest(*grid, fillvalue=""))
        header = columns.pop(0) if self.side() and columns[1:] else ()
        rows = [Row(number, cells) for number, cells in enumerate(columns, 1 + bool(header))]
        return self._replace(header=header, rows=rows, is_turned=not self.is_turned)

    def chosen(self, wanted: str) -> list[int]:
        """The columns in "height, weight", "2, 3" or "2-5". A heading wins over a position."""
        columns: list[int] = []
        for word in filter(None, map(str.strip, wanted.split(","))):
            span = re.fullmatch(r"(\d{1,4})(?:-(\d{1,4}))?", word)
            if span and word not in self.header:
                first, last, width = int(span[1]), int(span[2] or span[1]), len(self.columns)
                if not 1 <= first <= last <= width:
                    raise InputError(f"{self.path} has no column {word}. It has 1 to {width}.")
                columns += range(first - 1, last)
            elif self.header:
                columns.append(column_headed(self.path, Row(0, self.header), word))
            else:
                raise InputError(f"{self.path} has no header. Give columns by number, as in 2,3.")
        if not columns or len(set(columns)) < len(columns):
            raise InputError(f'--columns is {quoted(wanted)}. Name each column once, as in "x, y".')
        return columns

    def numbers(self, columns: Sequence[int], ask: Ask) -> tuple[Point, ...]:
        mark = decimal_mark([cell for column in columns for cell in self.cells(column)], ask)

        def number(row: Row, column: int) -> Q:
            try:
                return cell_number(row.cell(column), mark)
            except InputError as error:
                down, across = row.number, column + 1
                down, across = (across, down) if self.is_turned else (down, across)
                raise InputError(f"Row {down}, column {across} of {self.path}: {error}") from None

        return tuple(tuple(number(row, column) for column in columns) for row in self.rows)


def decimal_mark(cells: Sequence[str], ask: Ask) -> str:
    """The comma or the point, from the cells that can be read in only one way."""
    commas = [cell for cell in cells if "," in cell]
    if any(re.search(r",(?!\d{3}(?!\d))|^\D?0,|\d{4},|\..*,", cell) for cell in commas):
        return ","
    if not commas or any(re.search(r"\.(?!\d{3}(?!\d))|^\D?0\.|,.*[.,]", cell) for cell in cells):
        return "."
    meanings = (f"{commas[0]} is {commas[0].replace(',', mark)}" for mark in ("", "."))
    return ".,"[ask(f"{quoted(commas[0])} can be read in two ways.", *meanings)]


def cell_number(cell: str, mark: str) -> Q:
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
    return read_rational(cell.replace(",", ".") if mark == "," else cell)


def _heads_by_numbers(table: Table, first: Row, below: Sequence[Row], ask: Ask) -> bool:
    """Whether a first row that holds numbers is a header, as "Country,2019,2020" is."""

    def are_years(row: Row) -> bool:
        return all(re.fullmatch(r"(?:19|20)\d\d", cell) for cell in row.cells if is_numeric(cell))

    corner, *rest = first.cells
    numbers, side = list(filter(is_numeric, first.cells)), [row.cell(0) for row in below]
    if not below or table.separator == MATRIX:
        return False
    if corner not in numbers and is_like(corner, side):
        # It is a point like those below, unless it is a k above rows that are called A, B, C.
        return key(corner) == "k" and are_point_names(side)
    words = [c for c, cell in enumerate(first.cells) if cell and not is_numeric(cell)]
    if any(role(first.cells[c]) and all(is_numeric(row.cell(c)) for row in below) for c in words):
        return True
    if rest and are_years(first) and sorted(set(numbers)) == numbers:
        if any(map(are_years, below)):
            return False
        if numbers[1:] and int(numbers[-1]) - int(numbers[0]) == len(numbers) - 1:
            return True
        could_head = True
    elif corner in numbers:
        # pandas heads its columns 0, 1, 2.
        are_decimals = all("." in cell for row in below for cell in row.cells)
        could_head = corner == "0" and are_decimals and bool(rest) and counts(numbers)
    else:
        could_head = not role(corner) and bool(numbers[1:]) and counts(numbers)
    if corner not in numbers and role(corner) in ("id", "counter"):
        return bool(corner) or all(side)
    question = f"Row {first.number} of {table.path} could be a header or a point."
    meanings = (f"row {first.number} is {what}" for what in ("a point", "the header"))
    return could_head and bool(ask(question, *meanings))


def sheet_of(table: Table, ask: Ask) -> Sheet:
    """The header is the last row of words above the numbers. What stands above that is a title."""
    rows = table.rows
    filled = (any(is_numeric(cell) or is_point(cell) for cell in row.cells) for row in rows)
    start = next((i for i, has_data in enumerate(filled) if has_data), None)
    if start is None:
        raise InputError(f"{table.path} has no numbers. Give a row of coordinates for each point.")
    # A row of units may stand below the header.
    header = max((row.cells for row in rows[max(0, start - 2) : start]), key=len, default=())
    first, *below = rows[start:]
    if len(header) < len(first.cells) and _heads_by_numbers(table, first, below, ask):
        header, start = first.cells, start + 1
    # Files that were joined repeat their header.
    body = [row for row in rows[start:] if row.cells != header or is_numeric(header[-1])]
    sheet = Sheet(table.path, header, body)
    width = len(sheet.columns)
    names_rows = sheet.side() or (body[1:] and counts(sheet.cells(0)))
    if header[1:] and len(header) == width - 1 and names_rows:
        # R and pandas give the column of row names no heading.
        return sheet._replace(header=("", *header))
    if 1 < len(header) < width:
        raise InputError(
            f"A row of {table.path} has {width} cells, but the header has {len(header)}. "
            "Give each column a heading, and use decimal points."
        )
    return sheet._replace(header=()) if len(header) < width else sheet


def _layout(sheet: Sheet) -> str:
    """Where the headings put the points: "rows", "columns", "either", or "" if they do not say."""
    side = sheet.side()
    top = sheet.header[bool(side) :]
    is_wide = len(sheet.columns) - bool(side) > len(sheet.rows)
    whole_points = [sum(map(is_point, row.cells)) for row in sheet.rows]
    if any(whole_points):
        return "columns" if max(whole_points) > 1 else "rows"
    if any(role(heading) == "axis" for heading in top) or any(map(is_vector, side)):
        return "rows"
    if top and all(map(is_vector, top)):
        return "columns"
    if are_point_names(side) or are_point_names([name.upper() for name in side]):
        return ""
    if any(role(heading) in ("axis", "frequency") for heading in side):
        # X, Y and Z are also the names of points.
        is_plain = not top and not "".join(side).isupper()
        return "columns" if is_plain or is_wide or are_point_names(top) else "either"
    corner = key(sheet.heading(0))
    says_so = re.fullmatch(f"(?:{AXES})s?", corner) or (
        corner == "point" and {*map(role, top)} == {"x1"}
    )
    if side:
        return "either" if is_wide or says_so or are_point_names(top) else ""
    return "either" if is_wide and are_point_names(top) else ""


def by_rows(sheet: Sheet, ask: Ask, layout: str = "") -> Sheet:
    """The sheet with a point in each row. `layout` is where the user says that the points are."""
    if not sheet.side() and all(role(row.cells[-1]) == "axis" for row in sheet.rows):
        # The x and the y stand at the ends of their rows.
        rows = [Row(row.number, (row.cells[-1], *row.cells[:-1])) for row in sheet.rows]
        moved = sheet._replace(header=sheet.header[-1:] + sheet.header[:-1], rows=rows)
        sheet = moved if len(set(moved.cells(0))) == len(rows) else sheet
    said = _layout(sheet)
    if {said, layout} == {"rows", "columns"}:
        raise InputError(
            f"The headings of {sheet.path} put the points in its {said}, but they are said to be "
            f"in its {layout}. Leave that out."
        )
    if layout in ("", "either") and "either" in (said, layout):
        question = f"The points of {sheet.path} could be its rows or its columns."
        meanings = (f"each {line} is a point" for line in ("row", "column"))
        layout = ("rows", "columns")[ask(question, *meanings)]
    return sheet.turned() if (layout or said) == "columns" else sheet
