"""A table of the distances between points: whole or one triangle, with or without headings."""

from collections.abc import Sequence
from contextlib import suppress

from byhand import limits
from byhand.errors import InputError, quoted
from byhand.maths.exact import Point, Q
from byhand.reading.data import Data, usable_names
from byhand.reading.doubts import Ask
from byhand.reading.grid import Row, Table
from byhand.reading.headings import counts, role
from byhand.reading.sheet import cell_number, decimal_mark, is_numeric

# What tables print for the diagonal, or for the triangle that they leave out.
_BLANKS = ("", "-", "--", "---", "–", "—", "−", "*", ".", "·", "×")


def completed(rows: Sequence[Point]) -> tuple[Point, ...]:
    """The square table that these rows, or this triangle of them, stand for."""
    rows = [row for row in rows if row]
    count, lengths = len(rows), [len(row) for row in rows]
    rising = list(range(1, count + 1))
    if count > 1 and lengths == [count] * count:
        if any(any(row[i + 1 :]) for i, row in enumerate(rows)):
            return tuple(rows)
        lower = [row[: i + 1] for i, row in enumerate(rows)]
    elif count > 1 and lengths == [count - 1] * count:
        return tuple((*row[:i], Q(0), *row[i:]) for i, row in enumerate(rows))
    elif count and lengths == rising:
        lower = _with_diagonal(rows)
    elif count and lengths == rising[::-1]:
        # Read backwards, an upper triangle is a lower one.
        mirrored = completed([row[::-1] for row in reversed(rows)])
        return tuple(row[::-1] for row in reversed(mirrored))
    else:
        raise InputError(
            f"The rows have {quoted(', '.join(map(str, lengths)))} entries, so they are no square "
            "table and no triangle of one. Give a distance for each pair of points."
        )
    size = range(len(lower))
    return tuple(tuple(lower[max(i, j)][min(i, j)] for j in size) for i in size)


def _with_diagonal(rows: list[Point]) -> list[Point]:
    zeros = [not row[-1] for row in rows]
    if all(zeros):
        return rows
    if zeros[0] and 2 * sum(zeros) > len(zeros):
        raise InputError(
            "Most rows of the triangle have 0 on the diagonal, but one has not. Mend it."
        )
    return [(Q(0),), *((*row, Q(0)) for row in rows)]


def _headings(rows: list[Row]) -> tuple[list[str], list[Row], bool]:
    """The names above the columns, the rows below them, and whether those names are numbers."""
    start = next((i for i, row in enumerate(rows) if any(map(is_numeric, row.cells))), len(rows))
    numbers = [cell for row in rows[start : start + 1] for cell in row.cells if is_numeric(cell)]
    corners = [next(filter(None, row.cells)) for row in rows[start + 1 :]]
    are_counted = counts(corners) or counts(["1", *corners])
    if numbers[1:] and counts(numbers) and len(corners) >= len(numbers) and are_counted:
        return numbers, rows[start + 1 :], True
    words = ([cell for cell in row.cells if cell not in _BLANKS] for row in reversed(rows[:start]))
    return next((cells for cells in words if cells[1:]), []), rows[start:], False


def _is_summary(row: Row) -> bool:
    return role(row.cells[0]) == "summary" and any(map(is_numeric, row.cells))


def _parts(table: Table, ask: Ask) -> tuple[list[str], list[str], list[Point]]:
    """The names of the columns and of the rows, and each row's numbers."""
    across, body, are_numbered = _headings([row for row in table.rows if not _is_summary(row)])
    limits.at_most(len(body), limits.PAIRED_POINTS, f"rows in {table.path}")
    mark = decimal_mark([cell for row in body for cell in row.cells if is_numeric(cell)], ask)
    down, rows = [], []
    for row in body:
        cells = [cell for cell in row.cells if cell not in _BLANKS]
        if cells and (are_numbered or not is_numeric(cells[0])):
            down.append(cells.pop(0))
        try:
            rows.append(tuple(cell_number(cell, mark) for cell in cells))
        except InputError as error:
            raise InputError(f"Row {row.number} of {table.path}: {error}") from None
    return across, down, rows


def distances_in(table: Table, ask: Ask) -> Data:
    across, down, rows = _parts(table, ask)
    square = completed(rows)
    # A heading may stand in the corner, and a triangle may lack its empty row and column.
    shared = [name for name in across if name in down]
    if shared and shared != [name for name in down if name in across]:
        raise InputError(
            f"The rows and columns of {table.path} are in different orders. Sort them."
        )
    if len(rows[0]) > len(rows[-1]) or not down:
        joined = down + across[-1:]
    else:
        joined = across[: across.index(down[0]) if down[0] in across else None][-1:] + down
    orders = (down, across, across[1:], joined)
    fitting = (n for n in orders if len(set(n)) == len(n) == len(square) and set(down) <= set(n))
    names = next(fitting, [])
    is_whole = tuple(rows) == square
    note = "A table of distances" + ", completed" * (not is_whole) + "."
    note += "".join(f" Left out: {quoted(r.cells[0])}." for r in table.rows if _is_summary(r))
    return Data(square, usable_names(names), note)


def holds_distances(table: Table) -> bool:
    """Whether a table that was given as points is rather the distances between them."""
    with suppress(InputError):
        across, down, rows = _parts(table, lambda *_: 0)
        square = completed(rows)
        is_symmetric = square == tuple(zip(*square, strict=True))
        if not is_symmetric or any(row[i] or min(row) < 0 for i, row in enumerate(square)):
            return False
        if len(set(across) & set(down)) >= max(2, len(square) - 2):
            return True
        is_plain = tuple(rows) == square and all(row.count(0) == 1 for row in square)
        is_triangle = len(set(map(len, rows))) > 2
        return (
            len(square) > 2
            and (is_plain or is_triangle)
            and not {"axis", "x1"} & {*map(role, across)}
        )
    return False
