"""Which rows and columns of a table are data, and the exact numbers in them."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import Any, Literal, NamedTuple
from unicodedata import normalize

from byhand import limits
from byhand.errors import InputError, quoted
from byhand.maths.exact import Point, Q
from byhand.reading.doubts import Ask
from byhand.reading.grid import Row, Table
from byhand.reading.headings import counts, is_like, key, role
from byhand.reading.sheet import MATRIX, Sheet, by_rows, is_numeric, is_point, sheet_of
from byhand.reading.typed import read_point, without_name

_USABLE_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]{0,11}")
_MOST_LISTED = 12
# Fewer rows than this count 1, 2, or add up to the next row, too often by chance to ask about.
_PATTERN_ROWS = 3


class Source(NamedTuple):
    """An input, with what the user and the kind say about how to read it."""

    # A table, typed text or JSON data.
    content: Any
    # The columns to use, as the user named them.
    columns: str = ""
    # Whether the user says that the points are its "rows" or its "columns".
    layout: str = ""
    # Whether the kind takes a label or a target for each point, and if the user gave those apart.
    y: Literal["", "required", "optional", "given"] = ""
    # The column that holds them, as the user named it.
    y_column: str = ""


class Data(NamedTuple):
    rows: tuple[Point, ...]
    # As a question can print them.
    names: tuple[str, ...] = ()
    # What was used of a table and what was left out, in sentences.
    note: str = ""
    # Each column that tells the rows apart, as the table spells it.
    own_names: tuple[tuple[str, ...], ...] = ()
    # Each row's label or target, as text.
    y: tuple[str, ...] = ()

    def typed(self, layout: str = "", y_column: str = "") -> str:
        """Text that can be read only as these data, beside the same `layout` and `y_column`."""
        if layout == "columns":
            return Data(tuple(zip(*self.rows, strict=True))).typed()
        points = [f"({', '.join(map(_decimal, row))})" for row in self.rows]
        names = self.own_names[0] if self.own_names else ()
        if not self.y and names == self.names and "axis" not in map(role, names):
            return ", ".join(map("".join, zip(names or [""] * len(points), points, strict=True)))
        points = [point if "," in point else f"x = {point[1:-1]}" for point in points]
        columns = {"name": names, "point": points, y_column or "label": self.y}
        grid = [(heading, *cells) for heading, cells in columns.items() if cells]
        return "\n".join(map("\t".join, zip(*grid, strict=True)))


def _decimal(number: Q) -> str:
    """Write a number as a decimal if a short one is exact, and otherwise as a fraction."""
    text = f"{float(number):.12g}"
    return text if "e" not in text and Q(text) == number else str(number)


def usable_names(cells: Sequence[str]) -> tuple[str, ...]:
    """Turn cells such as "P 1" and "$P_1$" into names; none unless all fit and are distinct."""
    names = tuple(re.sub(r"\\[a-z]+(?=[ {])|[\s_${}]", "", normalize("NFKC", c)) for c in cells)
    is_usable = all(map(_USABLE_NAME.fullmatch, names))
    return names if is_usable and len(set(map(str.lower, names))) == len(names) else ()


def _name(row: Row) -> str:
    return next(filter(None, row.cells), "")


def without_summaries(sheet: Sheet) -> Sheet:
    """Drop the rows headed Total, Mean and the like, and any headed SD, Min or Max below one."""
    rows, dropped = [], {"summary"}
    for row in sheet.rows:
        if role(_name(row)) in dropped:
            dropped.add("statistic")
        else:
            rows.append(row)
    if not rows:
        raise InputError(f"{sheet.path} has only totals. Give a row of coordinates for each point.")
    return sheet._replace(rows=rows)


def _summaries_at_foot(sheet: Sheet, points: Sequence[Point], others: list[int], ask: Ask) -> int:
    """How many of the last rows sum up the rest, though no heading says so plainly."""
    *above, last = sheet.rows
    names = [sheet.cells(column) for column in others]
    if len(above) < 2 or any(is_like(cells[-1], cells[:-1]) for cells in names):
        return 0
    sums = [sum(column[:-1], Q(0)) for column in zip(*points, strict=True)]
    is_apart = bool(names) or last.number - above[-1].number > 1
    gaps = (total / len(above) - number for total, number in zip(sums, points[-1], strict=True))
    is_mean = is_apart and all(abs(gap) <= Q(1, 200) for gap in gaps)
    adds_up = len(above) >= _PATTERN_ROWS and (tuple(sums) == points[-1] or is_mean)
    is_unnamed = any(all(cells[:-1]) and not cells[-1] for cells in names)
    statistics = takewhile(lambda row: role(_name(row)) == "statistic", reversed(sheet.rows))
    count = len(list(statistics)) or int(adds_up or is_unnamed)
    question = f"Row {last.number} of {sheet.path} could be a point or a row of totals."
    meanings = ("every row is a point", "the foot of the table is left out")
    return count if 0 < count < len(points) and ask(question, *meanings) else 0


def _is_coordinate(sheet: Sheet, column: int) -> bool | None:
    """Whether a column of numbers is data, and not ids or classes. It is None in doubt."""
    cells, heading = sheet.cells(column), sheet.heading(column)
    said = role(heading) if sheet.header else ""
    are_whole = all(re.fullmatch(r"[-+−]?\d{1,30}", cell) for cell in cells)
    if said == "beside" and sheet.columns[1:]:
        return False
    if said in ("id", "class"):
        return False if are_whole or not all(map(is_numeric, cells)) else None
    if said == "counter" and counts(cells):
        return False
    if said in ("axis", "x1") or column > 0 or not are_whole or len(set(cells)) < len(cells):
        return True
    if said == "counter":
        return None if heading else False
    # Under a heading, numbers that go up by one may start anywhere, as years and ids do.
    steps = {int(b.replace("−", "-")) - int(a.replace("−", "-")) for a, b in pairwise(cells)}
    is_run = steps == {1} if heading else counts(cells)
    return None if is_run and len(cells) >= _PATTERN_ROWS else True


def coordinate_columns(sheet: Sheet, columns: Sequence[int], ask: Ask) -> list[int]:
    """Keep the columns that neither number the rows nor hold classes."""
    found = []
    for column in columns:
        verdict, called = _is_coordinate(sheet, column), sheet.called(column)
        if verdict is None:
            other = "classes" if role(sheet.heading(column)) == "class" else "row numbers"
            question = f"Column {called} of {sheet.path} could be {other} or coordinates."
            verdict = not ask(question, f"column {called} is data", f"column {called} is left out")
        found += [column] * verdict
    if not found and len(columns) == 1 and role(sheet.heading(columns[0])) == "counter":
        return list(columns)
    if not found:
        raise InputError(f"{sheet.path} has no column of coordinates. Head them x, y and so on.")
    return found


def _y_column(sheet: Sheet, source: Source, ask: Ask) -> int | None:
    """The column of labels or targets: the one headed so, or else the last."""
    if source.y_column:
        return sheet.chosen(source.y_column)[0]
    chosen = sheet.chosen(source.columns) if source.columns else []
    free = [c for c in sheet.columns if c not in chosen and not is_point(sheet.rows[0].cell(c))]
    if not (source.y and free and sheet.columns[1:]):
        return None
    last = free[-1]
    ys = [c for c in free if re.fullmatch(r"yi?", key(sheet.heading(c)))]
    if source.y == "given":
        if not ys or "x" not in map(key, sheet.header):
            return ys[0] if ys else None
        question = f"Column 'y' of {sheet.path} could be a coordinate or the y that is also given."
        return ys[0] if ask(question, "it is a coordinate", "it is left out") else None
    found = [c for c in free if role(sheet.heading(c)) == "class"]
    # Words that repeat are classes, where those that do not are names.
    worded = [c for c in sorted({*free} - {*sheet.numeric_columns()}) if all(sheet.cells(c))]
    classes = [c for c in worded if len(set(sheet.cells(c))) < len(sheet.rows)]
    if not found and last in classes:
        return last
    if not found:
        is_spare = last == sheet.columns[-1] and role(sheet.heading(last)) not in ("x1", "id")
        is_wanted = source.y == "required" or ys or is_point(sheet.rows[0].cell(last - 1))
        found = (ys or classes) + [last] * bool(is_spare and is_wanted and last not in ys)
    if not found[1:]:
        return found[0] if found else None
    meanings = (f"y is column {sheet.called(column)}" for column in found)
    return found[ask(f"More than one column of {sheet.path} could be y.", *meanings)]


def note(sheet: Sheet, used: Sequence[int], left_out: Sequence[Row] = ()) -> str:
    """What was used of a table, and what was not."""

    def listed(title: str, words: Sequence[str]) -> str:
        more = f" and {len(words) - _MOST_LISTED} more" * (len(words) > _MOST_LISTED)
        return f" {title}: {', '.join(words[:_MOST_LISTED])}{more}." * bool(words)

    every = range(max(len(sheet.header), len(sheet.columns)))
    unused = [c for c in every if c not in used and (sheet.heading(c) or any(sheet.cells(c)))]
    return (
        ("Each column is a point. Rows" if sheet.is_turned else "Columns")
        + listed("used", list(map(sheet.called, used)))
        + listed("Not used as numbers", list(map(sheet.called, unused)))
        + listed("Left out", [quoted(_name(row)) for row in left_out])
    )


def _with_names(rows: tuple[Point, ...], names: Sequence[Sequence[str]], note: str) -> Data:
    own = [tuple(cells) for cells in names if all(cells) and len(set(cells)) == len(cells)]
    # Words come before ids, as the names to show.
    own.sort(key=lambda cells: (not usable_names(cells), is_numeric(cells[0])))
    return Data(rows, usable_names(own[0]) if own else (), note, tuple(own))


def data_in(source: Source, ask: Ask, width: int = limits.DIMENSIONS) -> Data:
    """A point for each row or each column of the table."""
    table: Table = source.content
    is_matrix = table.separator == MATRIX
    whole = sheet_of(table, ask)
    sheet = without_summaries(whole)
    left_out = [row for row in whole.rows if role(_name(row)) and row not in sheet.rows]
    sheet = by_rows(sheet, ask, source.layout or "either" * is_matrix)
    if sheet.is_turned:
        left_out += [row for row in sheet.rows if role(_name(row)) == "summary"]
        sheet = without_summaries(sheet)
    limits.at_most(len(sheet.rows), limits.POINTS, f"points in {table.path}")
    y = _y_column(sheet, source, ask)
    columns = [c for c in sheet.columns if all(map(is_point, sheet.cells(c)))]
    names = []
    if len(columns) == 1:
        names.append([without_name(cell)[0] for cell in sheet.cells(columns[0])])
        points = tuple(read_point(cell, width) for cell in sheet.cells(columns[0]))
        if len(set(map(len, points))) > 1:
            raise InputError(f"The points of {table.path} differ in size. Give each as many.")
        foot = 0
    else:
        columns = [column for column in sheet.numeric_columns() if column != y]
        if source.columns:
            columns = sheet.chosen(source.columns)
        elif not is_matrix and (sheet.header or not source.layout):
            columns = coordinate_columns(sheet, columns, ask)
        limits.at_most(len(columns), width, f"columns of numbers in {table.path}")
        points = sheet.numbers(columns, ask)
        labelling = [c for c in sheet.columns if c not in (*columns, y) and any(sheet.cells(c))]
        foot = 0 if is_matrix else _summaries_at_foot(sheet, points, labelling, ask)
    kept = len(points) - foot
    left_out += sheet.rows[kept:]
    sheet = sheet._replace(rows=sheet.rows[:kept])
    names += [sheet.cells(column) for column in sheet.columns if column not in (*columns, y)]
    if y is None or source.y == "given":
        return _with_names(points[:kept], names, note(sheet, columns, left_out))
    said = f"{note(sheet, [*columns, y], left_out)} Of those, {sheet.called(y)} is y."
    cells = sheet.cells(y)
    if all(map(is_numeric, cells)):
        cells = [_decimal(number) for (number,) in sheet.numbers([y], ask)]
    return _with_names(points[:kept], names, said)._replace(y=tuple(cells))


def _numbers_the_rows(sheet: Sheet, ask: Ask) -> bool:
    """Whether the first column, which has a heading, only counts the rows."""
    if not counts(sheet.cells(0)):
        return False
    if said := role(sheet.heading(0)):
        return said in ("id", "counter", "class")
    called = sheet.called(0)
    question = f"Column {called} of {sheet.path} could be row numbers or entries."
    return bool(ask(question, f"column {called} is data", f"column {called} is left out"))


def matrix_in(source: Source, ask: Ask, width: int) -> Data:
    """Every column of numbers as it stands, without the headings and the rows' names."""
    sheet = sheet_of(source.content, ask)
    vectors = [column for column in sheet.columns if all(map(is_point, sheet.cells(column)))]
    # A row's name may hold its point, as "x1 = 5" does.
    if len(vectors) == 1 and "=" not in sheet.cells(vectors[0])[0]:
        return data_in(source, ask, width)
    columns = sheet.chosen(source.columns) if source.columns else sheet.numeric_columns()
    if sheet.header and not source.columns:
        columns = [column for column in columns if role(sheet.heading(column)) != "beside"]
        if columns[1:] and _numbers_the_rows(sheet, ask):
            columns = columns[1:]
    limits.at_most(len(sheet.rows), limits.POINTS, f"rows in {sheet.path}")
    limits.at_most(len(columns), width, f"columns of numbers in {sheet.path}")
    names = [sheet.cells(column) for column in sheet.columns if column not in columns]
    return _with_names(sheet.numbers(columns, ask), names, note(sheet, columns))
