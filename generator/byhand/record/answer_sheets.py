"""Where everything is on a run's answer sheets, so that any later release can read them.

Lengths are millimetres, right and down from the outer corner of the top left corner mark.
Like the rest of the record, these classes only ever gain fields with defaults.
"""

import re
from base64 import b32encode
from hashlib import sha256
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct, json

# What the two bubbles of a tick stand for. With both, a mark that a scanner loses leaves a gap.
YES, NO = "x", "no tick"
_CODE = re.compile(r"BYHAND (\S{1,20}) ([A-Z2-7]+) ([A-Z2-7]+)/([1-9]\d{0,3})")
_Length = Annotated[float, Meta(ge=0, le=500)]
_Size = Annotated[float, Meta(ge=1, le=500)]


class Box(Struct, frozen=True, array_like=True):
    x: _Length
    y: _Length
    width: _Size
    height: _Size


class Line(Struct, frozen=True, array_like=True):
    """Evenly spaced bubbles, of which at most one is to be marked."""

    # The centre of the first, and the step to the next.
    x: _Length
    y: _Length
    across: _Length
    down: _Length
    # What each stands for, as it is typed.
    means: Annotated[tuple[str, ...], Meta(min_length=1)]

    @property
    def centres(self) -> list[tuple[float, float]]:
        return [(self.x + n * self.across, self.y + n * self.down) for n in range(len(self.means))]


class Panel(Struct, frozen=True, omit_defaults=True):
    """What is printed in one piece. Its lengths are from its own corner."""

    # "number" and "id": the lines spell one field, which is also written in the boxes.
    # "picks": each line is a field. "writing": a person reads the whole part from the one box.
    holds: Literal["number", "id", "picks", "writing"]
    width: _Size
    height: _Size
    # Of a bubble. Within 1.9 times this of its centre, only other bubbles are printed.
    radius: _Size
    lines: tuple[Line, ...] = ()
    boxes: tuple[Box, ...] = ()

    @property
    def has_sign(self) -> bool:
        """Whether it is a grid whose first line is the one bubble for a minus sign."""
        return self.holds == "number" and len(self.lines) > len(self.boxes)

    @property
    def columns(self) -> tuple[Line, ...]:
        """The lines but for a minus sign's. In a grid, each stands under one of the boxes."""
        return self.lines[self.has_sign :]


class Placed(Struct, frozen=True, array_like=True):
    """A part's panels are all on one page, in the order of its fields."""

    # Both are empty for the student's id.
    question: str
    part: str
    panel: str
    x: _Length
    y: _Length


class Frame(Struct, frozen=True):
    """What every page has: its corner marks, its code, and a place for the name."""

    width: _Size
    height: _Size
    # The side of the solid square in each corner.
    mark: _Size
    code: Box
    name: Box
    # Solid on the key, and empty on a student's sheet.
    key_tag: Box


class SheetLayout(Struct, frozen=True):
    frame: Frame
    pages: tuple[tuple[Placed, ...], ...]


class AnswerSheets(Struct, frozen=True, omit_defaults=True):
    # Every one that was ever printed from this record, by `name_of` it.
    panels: dict[str, Panel] = {}
    layouts: dict[str, SheetLayout] = {}
    # For the next printing: the columns of every grid, and the parts that outgrow any grid.
    columns: int = 6
    too_long: tuple[tuple[str, str], ...] = ()
    # Whether every count's grid has those columns too, as some count outgrows two.
    wide_counts: bool = False


def name_of(content: Panel | SheetLayout | str) -> str:
    """Name something by its content, in ten characters that a QR code holds compactly."""
    return b32encode(sha256(json.encode(content)).digest()).decode()[:10]


class PageCode(NamedTuple):
    """What a page's QR code says."""

    run: str
    # `name_of` the paper's id.
    paper: str
    # The page: which of which layout, from 1.
    layout: str
    page: int

    @property
    def text(self) -> str:
        return f"BYHAND {self.run} {self.paper} {self.layout}/{self.page}"


def page_code(text: str) -> PageCode | None:
    found = _CODE.fullmatch(text)
    return PageCode(found[1], found[2], found[3], int(found[4])) if found else None
