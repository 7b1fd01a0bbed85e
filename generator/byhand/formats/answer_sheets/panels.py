"""A part's fields as panels of bubbles, with the words that are printed round them.

Nothing is printed inside a bubble, so that any ink there is the student's.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from textwrap import wrap
from typing import Literal, NamedTuple

from byhand.answers import Asked, Form
from byhand.formats.pages.tokens import read
from byhand.formats.pages.widths import line_width
from byhand.record.answer_sheets import NO, YES, AnswerSheets, Box, Line, Panel

# Between the outer edges of the corner marks. A4 and letter paper both leave 11 mm beside it.
WIDTH = 188.0
# Past these, a part is a long table, and is written in a box.
MOST_NUMBERS = 12
MOST_PICKS = 48
ID_DIGITS = 12
COUNT_DIGITS = 2

_DIGITS = tuple("0123456789")
_POINT_AND_BAR = (".", "/")
# The rest are millimetres at the usual size. Round a bubble's centre, this much is kept clear.
_RADIUS, _CLEAR = 1.65, 3.2
# From one bubble to the next, in a grid and in a table of picks.
_GRID_STEP, _PICK_STEP = 4.2, 6.2
# The heights of a heading, and of a grid's boxes.
_HEADING, _BOX = 4.4, 6.6
# The room for a grid's row labels, and how much of it is between them and the grid.
_MARGIN, _LABEL_GAP = 5.0, 1.0
# A panel has room for its heading: "Q12" over picks, and "Q12(a) k =" over a grid.
_NARROWEST_TABLE, _NARROWEST_GRID = 13, 20
_WIDEST_LABEL, _ROWS_A_PANEL = 48, 8
# In characters.
_LABEL_LINE = 8
_MILLIMETRES_A_POINT = 25.4 / 72


class Size(NamedTuple):
    # Of the bubbles, and of the type in points.
    scale: float
    points: float


USUAL, LARGE = Size(1, 9), Size(1.5, 18)


class Words(NamedTuple):
    """Markdown, which is made smaller if it does not fit its box."""

    text: str
    box: Box
    align: str = "center"


class Drawn(NamedTuple):
    """A panel with the words that are printed on it."""

    panel: Panel
    words: tuple[Words, ...]
    # Markdown, for after the part's number.
    heading: str = ""

    @property
    def has_ticks(self) -> bool:
        return any(NO in line.means for line in self.panel.lines)


def heading_box(panel: Panel, size: Size) -> Box:
    return Box(0, 0, panel.width, note_height(size))


def note_height(size: Size) -> float:
    return _HEADING * size.scale


def _scaled(panel: Panel, words: Sequence[Words], size: Size) -> Drawn:
    """Bring a panel and its words from the usual size to `size`."""

    def mm(*lengths: float) -> list[float]:
        return [round(float(length * size.scale), 2) for length in lengths]

    def box(own: Box) -> Box:
        return Box(*mm(own.x, own.y, own.width, own.height))

    width, height, radius = mm(panel.width, panel.height, panel.radius)
    steps = ((mm(own.x, own.y, own.across, own.down), own.means) for own in panel.lines)
    lines = tuple(Line(x, y, across, down, means) for (x, y, across, down), means in steps)
    return Drawn(
        Panel(panel.holds, width, height, radius, lines, tuple(map(box, panel.boxes))),
        tuple(own._replace(box=box(own.box)) for own in words),
    )


@lru_cache(maxsize=4096)
def _width(markdown: str, size: Size) -> float:
    """Return a label's width before scaling, in steps, so that papers share their layouts."""
    ems = sum(line_width(item.children or ()) for item in read(markdown))
    return 3 * ceil(ems * size.points * _MILLIMETRES_A_POINT / size.scale / 3)


@lru_cache
def _grid(
    holds: Literal["number", "id"], symbols: tuple[str, ...], columns: int, signed: bool, size: Size
) -> Drawn:
    """Draw boxes over columns of bubbles. A minus sign's bubble is right under the first box."""
    first, step = _HEADING + _BOX + _CLEAR, _GRID_STEP
    top, lefts = first + step * signed, [_MARGIN + step * column for column in range(columns)]
    lines = [Line(left + step / 2, top, 0, step, symbols) for left in lefts]
    shown = ["$-$"] * signed + ["•" if symbol == "." else symbol for symbol in symbols]
    words = [
        Words(text, Box(0, first + step * (row - 0.5), _MARGIN - _LABEL_GAP, step), "right")
        for row, text in enumerate(shown)
    ]
    if signed:
        lines.insert(0, Line(lines[0].x, first, 0, 0, ("-",)))
        # A little high, to keep clear of the bubbles below.
        beside = Box(lines[0].x + _CLEAR, first - 0.6 * step, step * (columns - 1) - 1, step)
        words.append(Words("**← minus**", beside, "left"))
    boxes = tuple(Box(left, _HEADING, step, _BOX) for left in lefts)
    width, height = max(lefts[-1] + step, _NARROWEST_GRID), lines[-1].centres[-1][1] + _CLEAR
    return _scaled(Panel(holds, width, height, _RADIUS, tuple(lines), boxes), words, size)


def id_grid(size: Size) -> Drawn:
    return _grid("id", _DIGITS, ID_DIGITS, False, size)._replace(heading="**Your ID**")


def example_grid(size: Size) -> Drawn:
    """Draw the top of a grid, which can hold -1.2."""
    return _grid("number", _POINT_AND_BAR + _DIGITS[:3], 4, True, size)


def example_pick(size: Size) -> Drawn:
    return _one_pick(tuple("ABCD"), tuple("ABCD"), size)


def is_short_count(asked: Asked) -> bool:
    """Whether its question asks for a small count, whatever numbers are drawn."""
    return asked.form.style == "whole" and not asked.part.may_be_large


def _numbers(asked: Asked, sheets: AnswerSheets, size: Size) -> list[Drawn]:
    form = asked.form
    if is_short_count(asked) and not sheets.wide_counts:
        grid = _grid("number", _DIGITS, COUNT_DIGITS, False, size)
    else:
        symbols = _POINT_AND_BAR * (form.style == "number") + _DIGITS
        grid = _grid("number", symbols, sheets.columns, True, size)
    headings = []
    for down, row in enumerate(form.rows, 1):
        label = row.label.shown if row.label else ""
        for across in range(1, len(row.fields) + 1):
            if form.is_matrix:
                headings.append(f"row {down}, column {across}")
            elif row.fields[1:]:
                name = label.removesuffix(" =")
                headings.append(f"{name}{', ' * bool(name)}entry {across}")
            else:
                headings.append(f"entry {label}" if label.isdigit() else label)
    return [grid._replace(heading=heading) for heading in headings]


def _lines(label: str) -> list[str]:
    """Break a label of a few plain words, such as "None of these", into two lines."""
    lines = wrap(label, _LABEL_LINE, break_long_words=False)
    return lines if len(lines) == 2 and label.replace(" ", "").isalpha() else [label]


def _margin(labels: Sequence[str], size: Size) -> float:
    widest = max(_width(line, size) for label in labels for line in _lines(label))
    return min(widest, _WIDEST_LABEL) + _LABEL_GAP


def _row_labels(labels: Sequence[str], margin: float, top: float) -> list[Words]:
    words = []
    for row, lines in enumerate(map(_lines, labels)):
        y, height = top + _PICK_STEP * (row - 0.5), _PICK_STEP / len(lines)
        boxes = (Box(0, y + height * n, margin - _LABEL_GAP / 2, height) for n in range(len(lines)))
        words += [Words(line, box, "right") for line, box in zip(lines, boxes, strict=True) if line]
    return words


@lru_cache(maxsize=1024)
def _one_pick(labels: tuple[str, ...], means: tuple[str, ...], size: Size) -> Drawn:
    """Draw one column, with an option in each row."""
    margin, top = _margin(labels, size), _HEADING + _CLEAR
    line = Line(margin + _CLEAR, top, 0, _PICK_STEP, means)
    width, height = max(line.x + _CLEAR, _NARROWEST_TABLE), line.centres[-1][1] + _CLEAR
    panel = Panel("picks", width, height, _RADIUS, (line,))
    return _scaled(panel, _row_labels(labels, margin, top), size)


@lru_cache(maxsize=1024)
def _table(
    labels: tuple[str, ...], title: str, heads: tuple[str, ...], means: tuple[str, ...], size: Size
) -> Drawn:
    """Draw a row for each label, and a column for each head. A title stands over the heads."""
    margin = _margin(labels, size)
    step = max(_PICK_STEP, *(min(_width(head, size), _WIDEST_LABEL) + 1 for head in heads))
    left, heads_top = margin + max(_CLEAR - step / 2, 0), _HEADING + _GRID_STEP * bool(title)
    top, span = heads_top + _GRID_STEP + _CLEAR, step * len(heads)
    lines = [
        Line(left + step / 2, top + _PICK_STEP * n, step, 0, means) for n in range(len(labels))
    ]
    words = _row_labels(labels, margin, top)
    words += [Words(title, Box(left, _HEADING, span, _GRID_STEP))] * bool(title)
    words += [
        Words(head, Box(left + step * n + 0.3, heads_top, step - 0.6, _GRID_STEP))
        for n, head in enumerate(heads)
    ]
    width, height = max(left + span, _NARROWEST_TABLE), lines[-1].y + _CLEAR
    return _scaled(Panel("picks", width, height, _RADIUS, tuple(lines)), words, size)


def _picks(asked: Asked, size: Size) -> list[Drawn]:
    form = asked.form
    options = form.rows[0].fields[0].options
    labels = tuple(row.label.shown if row.label else "" for row in form.rows)
    # A lettered option's own words are on the paper.
    heads = tuple(option.typed if asked.is_lettered else option.shown for option in options)
    means = tuple(option.typed for option in options)
    if labels == ("",) and 0 < len(heads) <= _ROWS_A_PANEL:
        return [_one_pick(heads, means, size)]
    heads, means = heads or ("Yes", "No"), means or (YES, NO)
    count = ceil(len(labels) / _ROWS_A_PANEL)
    each = ceil(len(labels) / count)
    return [
        _table(labels[start : start + each], form.options_are, heads, means, size)
        for start in range(0, len(labels), each)
    ]


def writing_box(asked: Asked, size: Size) -> list[Drawn]:
    form, room = asked.form, WIDTH / size.scale
    if form.style == "words":
        width, height = room, min(14 + 8 * ceil(asked.part.marks), 60)
    elif form.fields[1:]:
        width, height = room, min(10 + 4 * len(form.rows), 60)
    else:
        width, height = 92, 14
    box = Box(0.5, _HEADING, width - 1, height)
    panel = Panel("writing", width, _HEADING + height + 2, _RADIUS, boxes=(box,))
    label = form.rows[0].label if len(form.rows) == 1 else None
    heading = label.shown if label else "Write your answer in the box."
    return [_scaled(panel, (), size)._replace(heading=heading)]


def has_grids(form: Form) -> bool:
    return form.style in ("number", "whole") and len(form.fields) <= MOST_NUMBERS


def bubbles(asked: Asked, sheets: AnswerSheets, size: Size) -> list[Drawn]:
    """Draw a part's panels of bubbles, or none if bubbles cannot hold its answer."""
    form = asked.form
    if has_grids(form):
        return _numbers(asked, sheets, size)
    if form.style in ("pick", "tick") and len(form.fields) <= MOST_PICKS:
        return _picks(asked, size)
    return []
