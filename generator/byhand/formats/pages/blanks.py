"""A part's fields as paper has them: boxes to write in or to tick.

Sizes depend on the question alone, so that none hints at an answer.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from byhand.answers import Asked, Form
from byhand.formats.pages.page import Page
from byhand.record.problem import Label, Part, Problem

# Labels longer than this, in characters, get a line each.
_SHORT_LABEL = 28
_UNPRINTED = re.compile(r"\\[A-Za-z]+|[${}_^*]")
# As much as fits the article class's own margins, for a fragment.
_WIDE = 30
_HEIGHT = 2.1
# In ems: the width of a field that stands alone, and of one among others.
_WIDTHS = {"number": (9, 4.6), "whole": (5, 3), "line": (_WIDE, 11), "words": (_WIDE, _WIDE)}


class Blank(Struct, frozen=True):
    """A label in Markdown, and a box to write in or to tick."""

    label: str
    # In ems. A box with no width is for a tick, and stands before its label.
    width: float = 0
    height: float = _HEIGHT
    # How many fields the box is ruled into: a point's coordinates, or a matrix's entries.
    across: int = 1
    down: int = 1


class Row(Struct, frozen=True):
    """Blanks that run on as words do, after an optional lead in Markdown."""

    lead: str
    blanks: tuple[Blank, ...]
    # Whether the lead is a statement, with its ticks in a column at the right.
    beside: bool = False

    @property
    def is_option(self) -> bool:
        """Whether it is one tick, whose label may take several lines."""
        return not self.lead and [blank.width for blank in self.blanks] == [0]


def _is_long(label: str) -> bool:
    return len(label) > _SHORT_LABEL and len(_UNPRINTED.sub("", label)) > _SHORT_LABEL


def _rows(blanks: list[Blank], lead: str = "") -> list[Row]:
    if any(_is_long(blank.label) for blank in blanks):
        return ([Row(lead, ())] if lead else []) + [Row("", (blank,)) for blank in blanks]
    return [Row(lead, tuple(blanks))]


def _ticks(form: Form) -> list[Row]:
    labels = [row.label or Label("") for row in form.rows]
    options = form.rows[0].fields[0].options
    if form.style == "tick" or not form.rows[0].label:
        return _rows([Blank(label.in_full) for label in options or labels])
    ticks = [Blank(option.shown) for option in options]
    listed = [Row(option.in_full, ()) for option in options if option.text]
    if sum(len(option.shown) + 4 for option in options) <= _SHORT_LABEL and labels[0].text:
        return listed + [Row(label.in_full, tuple(ticks), beside=True) for label in labels]
    return listed + [row for label in labels for row in _rows(ticks, label.in_full)]


def _boxes(form: Form, symbol: str, marks: float, room: float) -> list[Row]:
    across, labels = len(form.rows[0].fields), [row.label or Label("") for row in form.rows]
    if form.style == "pick":
        width = 2.4 if all(len(option.typed) < 2 for option in form.fields[0].options) else 4.6
    else:
        width = _WIDTHS[form.style][len(form.fields) > 1]
    width = round(min(across * width, room - 4 * bool(labels[0].typed or form.is_matrix)), 1)
    if form.is_matrix:
        label, down = symbol and f"${symbol}$ =", len(form.rows)
        return [Row("", (Blank(label, width, round(_HEIGHT * down, 1), across, down),))]
    height = min(2 + 2 * marks, 16) if form.style == "words" else _HEIGHT
    return _rows([Blank(label.shown, width, height, across) for label in labels])


def answer_rows(problem: Problem, part: Part, page: Page) -> Sequence[Row]:
    """The rows of boxes for a part. A compact paper has only ticks, as it goes with a booklet."""
    return _form_rows(Asked(problem, part).form, tuple(part.worded), part.symbol, part.marks, page)


# Most parts have the same boxes on every paper.
@lru_cache(maxsize=256)
def _form_rows(
    form: Form, worded: tuple[Label, ...], symbol: str, marks: float, page: Page
) -> tuple[Row, ...]:
    rows = [Row(form.note, ())] if form.note else []
    if form.style in ("pick", "tick") and not form.write_in:
        return (*rows, *_ticks(form))
    listed = tuple(Row(label.in_full, ()) for label in worded)
    if page.is_compact:
        return listed
    return (*listed, *rows, *_boxes(form, symbol, marks, min(_WIDE, page.width - 3)))
