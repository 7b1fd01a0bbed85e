"""A table of data, from a file or pasted, as rows of exact numbers with their names."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple
from unicodedata import normalize

from byhand import limits
from byhand.errors import InputError, quoted
from byhand.maths.exact import Point, Q
from byhand.reading.columns import chosen_columns, coordinate_columns, counts, is_axis, names_rows
from byhand.reading.grid import DateText, Row, Table, heading_key
from byhand.reading.numbers import read_rational

_NUMERIC = re.compile(r"[-+−–(]*[.,]?\d[\d\s.,/+−–)-]*(?:[eE][-+]?\d+)?|[-$]*\\[dt]?frac.*")
_USABLE_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]{0,11}")
# But not an error such as #N/A.
_COMMENT = re.compile(r"#(?![A-Z/0]+[!?]?$)\s*[^\W\d]|//")
_SUMMARY = re.compile(
    r"(?:grand|sub|column)?(?:total|sum|mean|average|avg|median|variance|count)s?"
    r"|st(?:d|andard)?dev(?:iation)?|std|minimum|maximum"
)
# These are names and codes too, so they are summaries only at the foot, beside another.
_MAYBE_SUMMARY = re.compile(r"sd|se|var|min|max|range|n")
_NO_HEADER = Row(0, ())


class Data(NamedTuple):
    rows: tuple[Point, ...]
    names: tuple[str, ...] = ()
    # What was used of a table and what was left out, in sentences.
    note: str = ""


def is_numeric(cell: str) -> bool:
    return bool(_NUMERIC.fullmatch(cell))


def data_rows(table: Table) -> list[Row]:
    """Without comments, and split at spaces if nothing else sets the columns apart."""
    rows = [row for row in table.rows if not _COMMENT.match(row.cells[0])]
    if all(len(row.cells) == 1 for row in rows) and any(" " in row.cells[0] for row in rows[-2:]):
        wide = [Row(row.number, tuple(re.split(r"\s{2,}", row.cells[0]))) for row in rows]
        is_aligned = len({len(row.cells) for row in wide}) == 1 < len(wide[0].cells)
        if is_aligned and not any(re.search(r"\d -?\d", cell) for r in wide for cell in r.cells):
            return wide
        return [Row(row.number, tuple(row.cells[0].split())) for row in rows]
    return rows


def _is_year(cell: str) -> bool:
    return bool(re.fullmatch(r"(?:19|20)\d\d", cell))


def _pattern(name: str) -> str:
    return re.sub(r"\d+", "0", name) if name[1:] else "letter" * bool(name)


def _header_or_point(table: Table, row: Row) -> InputError:
    return InputError(
        f"Row {row.number} of {table.path} could be a header or a point. "
        "Head the columns with words, such as x and y."
    )


def _heads_by_numbers(table: Table, first: Row, below: Sequence[Row]) -> bool:
    """Whether a first row that holds numbers is a header, as in "Country,2019,2020"."""
    places = [column for column, cell in enumerate(first.cells) if is_numeric(cell)]
    numbers, corner = [first.cells[column] for column in places], first.cells[0]
    if not below:
        return False
    is_default = first.cells == tuple(map(str, range(len(first.cells)))) and places[1:]
    if is_default and below[2:] and all("." in cell for row in below for cell in row.cells):
        # pandas heads its columns 0, 1, 2.
        raise _header_or_point(table, first)
    words = [c for c, cell in enumerate(first.cells) if cell and c not in places]
    if any(is_axis(first.cells[c]) or names_rows(first.cells[c]) for c in words) and all(
        is_numeric(row.cell(c)) for row in below for c in words
    ):
        return True
    if all(map(_is_year, numbers)) and sorted(set(numbers)) == numbers:
        are_years = [_is_year(row.cell(column)) for row in below for column in places]
        if not any(are_years) and (words or numbers[1:]):
            return True
    elif places[0] == 0 or not counts(numbers):
        return False
    labels = [row.cell(0) for row in below]
    if places[0] == 0 or not all(labels):
        return False
    patterns = set(map(_pattern, labels))
    if _pattern(corner) in patterns:
        return False
    if not corner or (corner[1:] and names_rows(corner)):
        return True
    if numbers[1:] and (len(patterns) == 1 < len(labels) or _is_year(numbers[0])):
        raise _header_or_point(table, first)
    return False


def _split(table: Table) -> tuple[Row, list[Row]]:
    """The header, which has no cells if there is none, and the rows of data."""
    rows = data_rows(table)
    start = next((i for i, row in enumerate(rows) if any(map(is_numeric, row.cells))), None)
    if start is None:
        raise InputError(f"{table.path} has no numbers. Give a row of coordinates for each point.")
    # A title may stand above the header, and units below it.
    above = rows[max(0, start - 2) : start]
    header = max(above, key=lambda row: len(row.cells), default=_NO_HEADER)
    if len(header.cells) < len(rows[start].cells) and _heads_by_numbers(
        table, rows[start], rows[start + 1 :]
    ):
        header, start = rows[start], start + 1
    # Files that were joined repeat their header.
    body = [row for row in rows[start:] if row.cells != header.cells or is_numeric(row.cells[-1])]
    widest = max(body, key=lambda row: len(row.cells))
    corners = [row.cells[0] for row in body]
    if (
        header.cells[1:]
        and {len(row.cells) for row in body} == {len(header.cells) + 1}
        and ((body[1:] and counts(corners)) or not any(map(is_numeric, corners)))
    ):
        # R and pandas give the column of row names no heading.
        return Row(header.number, ("", *header.cells)), body
    if len(header.cells) == 1 < len(widest.cells):
        if table.separator == "," and all(map(_could_be_decimal, body)):
            raise InputError(
                f"In {table.path}, row {widest.number} could be one number or two. "
                "Use decimal points, or give each column a heading."
            )
        return _NO_HEADER, body
    if len(header.cells) > len(widest.cells) and len(table.rows[0].cells) == 1 == len(
        table.rows[-1].cells
    ):
        # Split at spaces, a title or a heading of two words fits no column.
        if names_rows(header.cells[0]) and is_numeric(corners[0]):
            raise InputError(
                f"Row {header.number} of {table.path} has more words than there are columns. "
                "Head each column with one word, or put commas between the columns."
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


def _summaries(body: Sequence[Row]) -> list[Row]:
    """The rows of totals, means and the like."""
    keys = [heading_key(next(filter(None, row.cells))) for row in body]
    foot = len(body)
    while foot and (_SUMMARY.fullmatch(keys[foot - 1]) or _MAYBE_SUMMARY.fullmatch(keys[foot - 1])):
        foot -= 1
    # A lone letter or a name just above the first plain summary is still a point.
    while foot < len(body) and keys[foot] == "n":
        foot += 1
    foot = foot if keys[foot + 1 :] else len(body)
    return [row for i, row in enumerate(body) if i >= foot or _SUMMARY.fullmatch(keys[i])]


def _check_foot(
    table: Table, body: Sequence[Row], points: Sequence[Point], others: list[int]
) -> None:
    *above, last = points
    if not above:
        return
    sums = tuple(sum(column, Q(0)) for column in zip(*above, strict=True))
    is_total = last == sums and any(sums) and len(above) >= (3 if last[1:] else 5)
    is_bare = len(above) > 1 and any(
        not body[-1].cell(column) and all(row.cell(column) for row in body[:-1])
        for column in others
    )
    is_named = any(body[-1].cell(column) for column in others)
    # Summaries are headed in any language, but not as the rows above are.
    is_apart = body[-1].number - body[-2].number > 1 == body[1].number - body[0].number or any(
        _pattern(body[-1].cell(column)) not in {_pattern(row.cell(column)) for row in body[:-1]}
        for column in others
    )
    is_mean = len(above) >= (3 if last[1:] else 5) and all(
        abs(total / len(above) - number) <= Q(1, 200)
        for total, number in zip(sums, last, strict=True)
    )
    if ((is_total or is_bare) and not is_named) or (is_apart and (is_total or is_mean)):
        raise InputError(
            f"Row {body[-1].number} of {table.path} could be a point or a row of totals. "
            "Delete it, or give every row a name like the others, such as P1, P2."
        )


def decimal_mark(table: Table, cells: Sequence[tuple[Row, str]]) -> str:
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


def usable_names(cells: Sequence[str]) -> tuple[str, ...]:
    """As they can be typed and printed, "P 1" and "$P_1$" as P1; none unless all are distinct."""
    names = tuple(re.sub(r"\\[a-z]+(?=[ {])|[\s_${}]", "", normalize("NFKC", c)) for c in cells)
    is_usable = all(map(_USABLE_NAME.fullmatch, names))
    return names if is_usable and len(set(map(str.lower, names))) == len(names) else ()


def _numbers(table: Table, body: Sequence[Row], columns: Sequence[int]) -> tuple[Point, ...]:
    mark = decimal_mark(table, [(row, row.cell(column)) for row in body for column in columns])
    rows = []
    for row in body:
        numbers = []
        for column in columns:
            try:
                numbers.append(cell_number(row.cell(column), mark))
            except InputError as error:
                place = f"Row {row.number}, column {column + 1} of {table.path}"
                raise InputError(f"{place}: {error}") from None
        rows.append(tuple(numbers))
    return tuple(rows)


def _note(header: Row, used: Sequence[int], unused: Sequence[int], summaries: list[Row]) -> str:
    def called(columns: Sequence[int]) -> str:
        words = [quoted(header.cell(c)) if header.cell(c) else str(c + 1) for c in columns]
        return ", ".join(words[:12]) + f" and {len(words) - 12} more" * (len(words) > 12)

    note = f"Columns used: {called(used)}." + f" Not used as numbers: {called(unused)}." * bool(
        unused
    )
    rows = ", ".join(f"{row.number} ({quoted(next(filter(None, row.cells)))})" for row in summaries)
    return note + f" Rows left out: {rows}." * bool(summaries)


def data_in(table: Table, wanted: str = "", width: int = limits.DIMENSIONS) -> Data:
    """A row of numbers for each row. `wanted` names the columns; otherwise they are judged."""
    path = table.path
    header, body = _split(table)
    summaries = _summaries(body)
    body = [row for row in body if row not in summaries] if summaries else body
    if not body:
        raise InputError(f"{path} has only totals. Give a row of coordinates for each point.")
    limits.at_most(len(body), limits.POINTS, f"rows in {path}")
    every = range(max(len(row.cells) for row in body))
    if wanted:
        columns = chosen_columns(path, header, len(every), wanted)
    else:
        columns = coordinate_columns(path, header, body)
    limits.at_most(len(columns), width, f"columns of numbers in {path}")
    others = [c for c in every if c not in columns and any(row.cell(c) for row in body)]
    rows = _numbers(table, body, columns)
    _check_foot(table, body, rows, others)
    names = (usable_names([row.cell(column) for row in body]) for column in others)
    empty = [c for c, heading in enumerate(header.cells) if heading and c not in columns + others]
    note = _note(header, columns, sorted(others + empty), summaries)
    return Data(rows, next(filter(None, names), ()), note)


def matrix_in(table: Table, width: int) -> Data:
    """Every column of numbers, whatever it holds, without the headings and the rows' names."""
    header, body = _split(table)
    every = range(max(len(row.cells) for row in body))
    columns = [c for c in every if any(is_numeric(row.cell(c)) for row in body)]
    if header.cells and columns[1:] and names_rows(header.cell(columns[0])):
        columns = columns[counts([row.cell(columns[0]) for row in body]) :]
    limits.at_most(len(body), limits.POINTS, f"rows in {table.path}")
    limits.at_most(len(columns), width, f"columns of numbers in {table.path}")
    others = [c for c in every if c not in columns and any(row.cell(c) for row in body)]
    names = usable_names([row.cell(others[0]) for row in body]) if others else ()
    return Data(_numbers(table, body, columns), names, _note(header, columns, others, []))


def turned(table: Table) -> Table:
    """With a point in each row, if the table has a row headed x and one headed y."""
    rows = data_rows(table)
    start = next((i for i, row in enumerate(rows) if heading_key(row.cells[0]) == "x"), len(rows))
    axes = "".join(heading_key(row.cells[0]) for row in rows[start:])
    if axes not in ("xy", "xyz") or not all(map(is_numeric, rows[start].cells[1:])):
        return table
    width = len(rows[start].cells)
    if not start:
        if width <= len(axes) + 1:
            return table
        raise InputError(
            f"In {table.path}, x and y could be two points or the coordinates of {width - 1}. "
            "Add a header that names the points, or put brackets round each."
        )
    header = rows[start - 1].cells
    grid = [("",) * (width - len(header)) + header, *(row.cells for row in rows[start:])]
    columns = zip_longest(*grid, fillvalue="")
    return Table(f"{table.path} (turned)", [Row(n, cells) for n, cells in enumerate(columns, 1)])
