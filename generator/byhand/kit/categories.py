"""Points whose features may be words, such as sunny and rainy."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Annotated, Any, TypeAlias

from byhand import limits
from byhand.errors import InputError, quoted
from byhand.kit import inputs
from byhand.reading.data import Data, Source
from byhand.reading.grid import Row, Table, column_headed
from byhand.reading.headings import role
from byhand.reading.named import point_by_name
from byhand.reading.numbers import read_rational
from byhand.reading.points import read_data, read_point, source_of
from byhand.reading.sheet import Sheet
from byhand.writing.numbers import plain

# A point's values, which are all numbers or all text.
Values: TypeAlias = tuple[Any, ...]

_WORD = re.compile(r"(?!.*\w ?=)[^()\[\]$\\,;]*")
_HAS_LETTER_OR_RANGE = re.compile(r"[^\W\d_]|[<>≤≥]|\d\.\.|\d[-–]\d")


def _is_word(cell: Any) -> bool:
    """Whether it is a word or a range such as <=30, and not a number or a point."""
    if not (isinstance(cell, str) and _WORD.fullmatch(cell)):
        return False
    with suppress(InputError):
        if not re.search(r"\d[-–]\d", cell):
            read_rational(cell)
            return False
    return bool(_HAS_LETTER_OR_RANGE.search(cell))


def has_words(points: Sequence[Values]) -> bool:
    return any(isinstance(value, str) for point in points for value in point)


def as_text(values: Iterable[Any]) -> tuple[str, ...]:
    """Values in the one spelling by which they are compared."""
    texts = []
    for value in values:
        text = " ".join(str(value).split()).strip("'\"").lower()
        if value is None or text in ("", "?"):
            raise InputError("A value is missing. Give each point one for each feature.")
        limits.at_most(len(text), 40, "characters in a value")
        with suppress(InputError):
            text = text if _is_word(text) else plain(read_rational(text))
        texts.append(text)
    return tuple(texts)


def _text_rows(rows: Sequence[Sequence[Any]]) -> tuple[Values, ...]:
    limits.at_most(len(rows), limits.POINTS, "points")
    limits.at_most(len(rows[0]), limits.DIMENSIONS, "features")
    if len(set(map(len, rows))) > 1:
        raise InputError("The points differ in length. Give each a value for each feature.")
    return tuple(map(as_text, rows))


def _typed_rows(content: Any) -> list[Sequence[Any]]:
    """The points in JSON data or in "(sunny, hot) (rainy, mild)", if any of them holds a word."""
    if isinstance(content, str) and re.fullmatch(r"(?:[\s,;]*\([^()]*\))+\s*", content):
        content = [re.split(r"\s*,\s*", each.strip()) for each in re.findall(r"\((.*?)\)", content)]
    elif isinstance(content, str) and all(map(_is_word, content.split(","))):
        content = [[word] for word in content.split(",")] if "," in content else []
    if not isinstance(content, list | tuple):
        return []
    are_rows = all(isinstance(row, list | tuple) for row in content)
    return list(content) if are_rows and any(any(map(_is_word, row)) for row in content) else []


def _parted_at_spaces(table: Table) -> Table:
    """A cell for each word, where only spaces part the columns and each row has as many words."""
    rows = [Row(row.number, tuple(" ".join(row.cells).split())) for row in table.rows]
    is_spaced = not table.rows[0].cells[1:] and len({len(row.cells) for row in rows}) == 1
    return table._replace(rows=rows) if is_spaced else table


def _from_table(source: Source, table: Table) -> Data | None:
    """The points of a table that has words in a feature's column. Otherwise None."""
    width = max(len(row.cells) for row in table.rows)
    # A title has one cell.
    first = next(place for place, row in enumerate(table.rows) if row.cells[1:] or width == 1)
    header, *rows = table.rows[first:]
    cells = [[row.cell(column).lower() for row in rows] for column in range(width)]
    repeating = [column for column in range(width) if len(set(cells[column])) < len(rows)]
    worded = {column for column in repeating if all(map(_is_word, filter(None, cells[column])))}
    worded -= {column for column in worded if not any(cells[column])}
    if not worded:
        return None
    named = [column for column in range(width) if role(header.cell(column)) == "class"]
    if source.y_column:
        named = [column_headed(table.path, header, source.y_column)]
    # Where no heading says which column holds the classes, a lone column of words does.
    usual = [*worded] if len(worded) == 1 else [width - 1]
    classes = named[-1:] or ([] if source.y == "given" else usual)
    if not worded - {*classes}:
        return None
    recurring = [header.cell(c) in (row.cell(c) for row in rows) for c in sorted(worded)]
    if all(recurring):
        rows, header = [header, *rows], Row(0, tuple(f"column {c + 1}" for c in range(width)))
    elif any(recurring):
        raise InputError(
            f"Row {header.number} of {table.path} could hold headings or a point. "
            "Head each column with a word that is none of its values."
        )
    # A first column in which nothing repeats names the points.
    features = [c for c in range(width) if c not in classes and (c or c in repeating)]
    if source.columns:
        features = Sheet(table.path, header.cells, rows).chosen(source.columns)
    note = f"The features are {quoted(', '.join(map(header.cell, features)), 200)}, in that order."
    y = tuple(row.cell(classes[0]) for row in rows) if classes else ()
    if classes and source.y != "given":
        note += f" The classes are from {quoted(header.cell(classes[0]))}."
    return Data(_text_rows([[row.cell(c) for c in features] for row in rows]), note=note, y=y)


def _read_points(raw: Any) -> Data:
    if isinstance(raw, Data):
        return raw
    typed = _typed_rows(raw.content if isinstance(raw, Source) else raw)
    if typed:
        return Data(_text_rows(typed))
    source = source_of(raw)
    if isinstance(table := source.content, Table) and table.rows:
        return _from_table(source, _parted_at_spaces(table)) or read_data(source)
    return read_data(source)


def _read_point(raw: Any) -> Values:
    """Numbers, or words as in "sunny, cool"."""
    words = raw
    if isinstance(raw, str):
        text = re.sub(r"^\w+ ?[=:] ?", "", raw.strip()).strip("()[] ")
        words = [word.strip() for word in (text.split(",") if "," in text else text.split())]
    if isinstance(words, list | tuple) and any(map(_is_word, words)):
        return _text_rows([words])[0]
    return read_point(raw)


Points: TypeAlias = Annotated[
    tuple[Values, ...],
    inputs.described(
        inputs.Points,
        'points such as "(0,1) (1,1)" or "(sunny, hot) (rainy, mild)", or a pasted table',
        read=lambda raw: _read_points(raw).rows,
        table=_read_points,
    ),
]
OnePoint: TypeAlias = Annotated[
    Values,
    inputs.described(
        inputs.OnePoint,
        'the new point, such as "(1,0)" or "sunny, mild"',
        read=_read_point,
        by_name=lambda raw, named: raw if has_words(named.points) else point_by_name(raw, named),
    ),
]
