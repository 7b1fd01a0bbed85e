"""Points, matrices and distances, whether typed, pasted, from a file or given as JSON data."""

import re
from contextlib import suppress
from typing import Any

from byhand import limits
from byhand.errors import AmbiguousInput, InputError, Reading
from byhand.maths.exact import Point
from byhand.reading.data import Data, Source, data_in, matrix_in, usable_names
from byhand.reading.distances import completed, distances_in, holds_distances
from byhand.reading.doubts import settled
from byhand.reading.grid import Row, Table
from byhand.reading.headings import role
from byhand.reading.pastes import pasted
from byhand.reading.typed import (
    LONGEST,
    at_place,
    entries_of,
    listed,
    typed_matrices,
    typed_points,
    without_name,
)
from byhand.reading.typed import read_numbers as read_numbers
from byhand.reading.typed import read_point as read_point


def source_of(raw: Any) -> Source:
    """Wrap an input as a source. Text that is laid out as a table becomes one."""
    source = raw if isinstance(raw, Source) else Source(raw)
    if not isinstance(source.content, str):
        return source
    limits.at_most(len(source.content), LONGEST, "characters")
    content = pasted(source.content)
    if isinstance(content, str) and not re.search(r"[(\[]", content):
        # Named lists such as "x = 2, 3, 4" are the rows of a table.
        with suppress(InputError):
            rows, names = listed(content, limits.POINTS)
            if names[1:] and rows[0][1:]:
                cells = ((name, *map(str, row)) for name, row in zip(names, rows, strict=True))
                content = Table("the list", [Row(*row) for row in enumerate(cells, 1)])
    return source._replace(content=content)


def _typed_data(source: Source, dimensions: int) -> Data:
    rows, names = listed(source.content, limits.POINTS)
    if names[1:] and {*map(role, names)} == {"axis"} and not source.layout:
        turned = Data(tuple(zip(*rows, strict=True)))
        if source.y in ("required", "optional") and names[-1].lower() == "y":
            turned = Data(tuple(row[:-1] for row in turned.rows), y=tuple(map(str, rows[-1])))
        raise AmbiguousInput(
            f"{' and '.join(names)} could be points or coordinates.",
            [
                Reading("each is a point", Data(rows).typed()),
                Reading("each is a coordinate", turned.typed()),
            ],
        )
    rows = tuple(zip(*rows, strict=True)) if source.layout == "columns" else rows
    limits.at_most(len(rows[0]), dimensions, "coordinates")
    if source.layout == "columns" or not names:
        return Data(rows)
    return Data(rows, names if "".join(names).isascii() else usable_names(names), "", (names,))


def read_data(raw: Any, dimensions: int = limits.DIMENSIONS) -> Data:
    """At least one point, all of one size, and their names if they were given with names."""
    if isinstance(raw, Data):
        return raw
    source = source_of(raw)
    if not isinstance(source.content, Table):
        return _typed_data(source, dimensions)
    if not (source.columns or source.layout) and holds_distances(source.content):
        raise InputError(
            f"The numbers in {source.content.path} seem to be distances between points, not "
            "coordinates. Give them as distances, to a kind that takes those, or head the "
            "columns x, y."
        )
    return settled(
        lambda ask: data_in(source, ask, dimensions),
        lambda data: data.typed(source.layout, source.y_column),
    )


def read_points(raw: Any, dimensions: int = limits.DIMENSIONS) -> tuple[Point, ...]:
    return read_data(raw, dimensions).rows


def read_data_table(raw: Any) -> Data:
    """Points in rows, or in columns where the user says that they are. They may be long."""
    data = read_data(raw, limits.POINTS)
    limits.at_most(min(len(data.rows), len(data.rows[0])), limits.DIMENSIONS, "coordinates")
    if isinstance(raw, Source) and raw.layout == "columns":
        return data._replace(rows=tuple(zip(*data.rows, strict=True)), names=())
    return data


def read_matrix_data(raw: Any, width: int = limits.PAIRED_POINTS) -> Data:
    """Rows of one length. A plain list of numbers is one row."""
    if isinstance(raw, Data):
        return raw
    source = source_of(raw)
    if isinstance(content := source.content, Table):
        return settled(lambda ask: matrix_in(source, ask, width), lambda d: Data(d.rows).typed())
    try:
        rows, names = listed(content, width)
    except AmbiguousInput:
        raise
    except InputError as error:
        message = re.sub(r"\bpoint(?=s?\b)", "row", str(error)).replace("coordinates", "entries")
        raise InputError(message) from None
    is_flat = isinstance(content, str) and not re.search(r"[;\n]|[)\]}].*[(\[{]", content.strip())
    if is_flat and len(rows[0]) == 1:
        limits.at_most(len(rows), width, "entries in a row")
        return Data((tuple(number for (number,) in rows),))
    return Data(rows, usable_names(names))


def read_distances(raw: Any) -> Data:
    """A square table, from the whole of it or from one triangle."""
    if isinstance(raw, Data):
        return raw
    source = source_of(raw).content
    if isinstance(source, Table):
        return settled(lambda ask: distances_in(source, ask), lambda d: Data(d.rows).typed())
    entries = typed_points(source) if isinstance(source, str) else entries_of(source)
    limits.at_most(len(entries), limits.PAIRED_POINTS, "rows")
    rows = []
    for position, entry in enumerate(entries, 1):
        with at_place(f"row {position}"):
            rows.append(read_point(entry, limits.PAIRED_POINTS))
    names = [without_name(entry)[0] for entry in entries if isinstance(entry, str)]
    square = completed(rows)
    return Data(square, tuple(names) if all(names) and len(names) == len(square) else ())


def read_matrices(raw: Any) -> list[Data]:
    """Each in its own brackets or TeX environment, or with an empty line between them."""
    if isinstance(raw, str):
        limits.at_most(len(raw), LONGEST, "characters")
        raw = re.findall(r"(?s)\\begin\{.*?\\end\{\w+\}", raw) or typed_matrices(raw)
    entries = entries_of(raw)
    if not entries:
        raise InputError('There are no matrices. Write them as "[2 1; 1 2] [1 0; 0 3]".')
    matrices = []
    for position, entry in enumerate(entries, 1):
        with at_place(f"matrix {position}"):
            matrices.append(read_matrix_data(entry))
    return matrices
