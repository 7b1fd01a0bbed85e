"""What a part is answered in, on paper, on a page or in another system.

A form depends on the question alone, so that it hints at no answer.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from byhand.answers.boxes import one_to_a_box
from byhand.record.problem import Label, Part

# A number, a whole number, one of some options, a tick, a line of text, or prose.
Style: TypeAlias = Literal["number", "whole", "pick", "tick", "line", "words"]


TRUE_OR_FALSE = (Label("T", "True"), Label("F", "False"))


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
    # How to type the whole answer on one line, in plain text. Its examples tell nothing.
    guidance: str = ""
    # Markdown: how to fill it in, where that is not plain.
    note: str = ""
    # Whether, on paper, the name of a pick is written in a box in place of a tick.
    write_in: bool = False
    # Whether the rows stand one above another, inside one pair of brackets.
    is_matrix: bool = False
    # What the options of a pick are, where their labels do not say: "Cluster".
    options_are: str = ""
    # What may change in all the entries together, and leave the answer the same. If anything may,
    # then no entry is right or wrong by itself.
    up_to: Literal["", "sign", "multiple", "renaming"] = ""

    @property
    def fields(self) -> list[Field]:
        return [field for row in self.rows for field in row.fields]

    @property
    def style(self) -> Style:
        """All fields of a form have one style."""
        return self.rows[0].fields[0].style

    @property
    def can_be_guessed(self) -> bool:
        """Whether it picks among a few things, so that luck can hit on the key or on a mistake."""
        return self.style in ("pick", "tick")

    @property
    def is_true_or_false(self) -> bool:
        """Whether each row is a statement, and so a question of its own."""
        return self.rows[0].fields[0].options == TRUE_OR_FALSE

    @property
    def is_a_choice(self) -> bool:
        """Whether it is one option, ticks, or true or false."""
        is_one_pick = self.style == "pick" and len(self.rows) == 1
        return is_one_pick or self.style == "tick" or self.is_true_or_false

    def by_row(self, entries: Sequence[str]) -> list[list[str]]:
        """One entry for each field, gathered into the rows."""
        left = iter(entries)
        return [[next(left) for _ in row.fields] for row in self.rows]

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
        if len(entries) == len(self.rows):
            return one_to_a_box(entries)
        return ", ".join(f"({one_to_a_box(row)})" for row in self.by_row(entries))


def symbol_label(part: Part) -> Label | None:
    """The label of a lone row."""
    return Label("Your answer", f"${part.symbol}$ =") if part.symbol else None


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
