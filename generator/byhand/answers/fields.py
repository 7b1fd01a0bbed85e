"""What a part is answered in, on paper, on a page or in another system.

A form depends on the question alone, so that it hints at no answer.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from byhand.errors import InputError
from byhand.reading.numbers import with_decimal_point
from byhand.record.problem import Label

# A number, a whole number, one of some options, a tick, a line of text, or prose.
Style: TypeAlias = Literal["number", "whole", "pick", "tick", "line", "words"]


class Field(NamedTuple):
    # Its row's number, and its place there if the row has several: "2" or "2.1".
    name: str
    style: Style
    # What a pick is among.
    options: Sequence[Label] = ()


class Row(NamedTuple):
    # None for a lone row with no symbol. Several fields are a point's, or a row of a matrix.
    label: Label | None
    fields: tuple[Field, ...]


class Form(NamedTuple):
    rows: tuple[Row, ...]
    # Markdown: how to fill it in, where that is not plain.
    note: str = ""
    # Whether, on paper, the name of a pick is written in a box in place of a tick.
    write_in: bool = False
    # Whether the rows stand one above another, inside one pair of brackets.
    is_matrix: bool = False

    @property
    def fields(self) -> list[Field]:
        return [field for row in self.rows for field in row.fields]

    @property
    def style(self) -> Style:
        """All fields of a form have one style."""
        return self.rows[0].fields[0].style

    def text(self, entries: Sequence[str]) -> str:
        """What the marker takes for these entries, one for each field; empty if all are blank.

        A pick's entry is its option's `typed`, and a tick's is any text. One entry alone is the
        whole answer.
        """
        entries = [entry.strip() for entry in entries]
        if len(entries) == 1 or not any(entries):
            return "".join(entries)
        if self.style == "tick":
            ticks = zip(self.rows, entries, strict=True)
            return ", ".join(row.label.typed for row, tick in ticks if tick and row.label)
        texts = (_entry(entry) or "?" for entry in entries)
        rows = ([next(texts) for _ in row.fields] for row in self.rows)
        return ", ".join(f"({', '.join(row)})" if row[1:] else row[0] for row in rows)


def _entry(text: str) -> str:
    """Beside other boxes, a decimal comma would pass for the end of an entry."""
    with suppress(InputError):
        return with_decimal_point(text)
    return text


def rows_of(
    labels: Iterable[Label | None], style: Style, options: Sequence[Label] = (), width: int = 1
) -> tuple[Row, ...]:
    """A row of `width` like fields for each label."""
    return _rows(tuple(labels), style, tuple(options), width)


@lru_cache(maxsize=256)
def _rows(
    labels: tuple[Label | None, ...], style: Style, options: tuple[Label, ...], width: int
) -> tuple[Row, ...]:
    places = [f".{place}" for place in range(1, width + 1)] if width > 1 else [""]
    return tuple(
        Row(label, tuple(Field(f"{number}{place}", style, options) for place in places))
        for number, label in enumerate(labels, 1)
    )
