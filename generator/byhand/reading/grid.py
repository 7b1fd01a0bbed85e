"""A table of text cells, and finding its header."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from byhand.errors import InputError, quoted

_MOST_TITLE_ROWS = 30


class DateText(str):
    """A cell that a spreadsheet holds as a date or a time, in ISO form."""


class Row(NamedTuple):
    # As a spreadsheet counts, from 1.
    number: int
    # Stripped, without the empty ones at the end.
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Headed(NamedTuple):
    header: Row
    # The position of each expected column that is there.
    columns: dict[str, int]
    # The rows below the header.
    rows: list[Row]


def heading_key(text: str) -> str:
    """A heading without its case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", text.casefold())


def column_headed(path: Path | str, header: Row, heading: str) -> int:
    """The column that a user names. An exact heading wins over one in another case or spelling."""
    found = _columns(header, {heading: [heading.strip()]})
    if not found:
        raise InputError(
            f"{path} has no column headed {quoted(heading.strip())}. "
            f"Its headings are {quoted(', '.join(filter(None, header.cells)), 200)}."
        )
    return found[heading]


class Table(NamedTuple):
    # Or words for where a table came from that is in no file.
    path: Path | str
    # Without the empty rows.
    rows: list[Row]
    # Empty for a spreadsheet.
    separator: str = ""
    # By row number, how many cells a row of text had with the empty ones at its end.
    widths: Mapping[int, int] = {}

    def top(self) -> list[Row]:
        """The rows that a header may be among."""
        return self.rows[:_MOST_TITLE_ROWS]

    def headed(self, spellings: Mapping[str, Sequence[str]], needed: Iterable[str] = ()) -> Headed:
        """Finds the header: the first of the rows near the top with most of the expected columns.

        `spellings` maps a column's name to its headings, the most trusted first.
        """
        top = self.top()
        found = [_columns(row, spellings) for row in top]
        index = max(range(len(top)), key=lambda index: len(found[index]))
        header, columns = top[index], found[index]
        for name in needed if columns else spellings:
            if name not in columns:
                raise InputError(
                    f"{self.path} has no {name!r} column: row {header.number} is "
                    f"{quoted(', '.join(header.cells), 80)}. Head a column {spellings[name][0]!r}."
                )
        taken = set(columns.values())
        keys = {heading_key(header.cells[column]) for column in taken}
        for column, cell in enumerate(header.cells):
            if column not in taken and heading_key(cell) in keys:
                raise InputError(
                    f"Row {header.number} of {self.path} has two columns headed {quoted(cell)}. "
                    "Keep one."
                )
        # Files that were joined repeat their header.
        below = [row for row in self.rows[index + 1 :] if row.cells != header.cells]
        return Headed(header, columns, below)


def _columns(row: Row, spellings: Mapping[str, Sequence[str]]) -> dict[str, int]:
    exact = {cell: column for column, cell in enumerate(row.cells)}
    loose = {key: column for cell, column in exact.items() if (key := heading_key(cell))}
    columns = {}
    for name, words in spellings.items():
        for word in reversed(words):
            if (column := exact.get(word, loose.get(heading_key(word)))) is not None:
                columns[name] = column
    return columns
