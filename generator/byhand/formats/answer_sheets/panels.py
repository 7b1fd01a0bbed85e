"""A part's fields as panels of bubbles, with the words that are printed round them.

Nothing is printed inside a bubble, so that any ink there is the student's.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from byhand.answers import Asked, Form
from byhand.formats.pages.tokens import read
from byhand.formats.pages.widths import line_width
from byhand.record.answer_sheets import NO, YES, Box, Line, Panel

# Between the outer edges of the corner marks. A4 and letter paper both leave 11 mm beside it.
WIDTH = 188.0
# Past these, a part is a long table, and is written in a box.
MOST_NUMBERS = 12
MOST_PICKS = 48
ID_DIGITS = 12

_DIGITS = tuple("0123456789")
# In millimetres at the usual size.
_RADIUS, _CLEAR, _GRID_STEP, _PICK_STEP, _HEADING, _CELL = 1.65, 3.2, 4.2, 6.2, 4.6, 6.6
_MARGIN, _WIDEST_LABEL, _ROWS_A_PANEL = 5.0, 48, 8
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
    """Before scaling. It goes up in steps, so that papers share their layouts."""
    ems = sum(line_width(item.children or ()) for item in read(markdown))
    return 3 * ceil(ems * size.points * _MILLIMETRES_A_POINT / size.scale / 3)


@lru_cache
def _grid(symbols: tuple[str, ...], columns: int, is_id: bool, size: Size) -> Drawn:
    top, step = _HEADING + _CELL + _CLEAR, _GRID_STEP
    lefts = [_MARGIN + step * column for column in range(columns)]
    lines = [Line(left + step / 2, top, 0, step, symbols) for left in lefts]
    shown = {".": "•"}
    words = [
        Words(shown.get(symbol, symbol), Box(0, top + step * (row - 0.5), 3.8, step), "right")
        for row, symbol in enumerate(symbols)
    ]
    if not is_id:
        lines.insert(0, Line(_MARGIN - _CLEAR, _HEADING + _CELL - 1.2, 0, 0, ("-",)))
        words.append(Words("$-$", Box(0, _HEADING, 2 * (_MARGIN - _CLEAR), 2.2)))
    boxes = tuple(Box(left, _HEADING, step, _CELL) for left in lefts)
    width, height = lefts[-1] + step, top + step * (len(symbols) - 1) + _CLEAR
    panel = Panel("id" if is_id else "number", width, height, _RADIUS, tuple(lines), boxes)
    return _scaled(panel, words, size)


def id_grid(size: Size) -> Drawn:
    return _grid(_DIGITS, ID_DIGITS, True, size)._replace(heading="**Your ID**")


def grid_height(size: Size) -> float:
    return _grid((".", "/", *_DIGITS), 1, False, size).panel.height


def _numbers(form: Form, columns: int, size: Size) -> list[Drawn]:
    grid = _grid((".", "/") * (form.style == "number") + _DIGITS, columns, False, size)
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
                headings.append(label)
    return [grid._replace(heading=heading) for heading in headings]


@lru_cache(maxsize=1024)
def _table(
    labels: tuple[str, ...], heads: tuple[str, ...], means: tuple[str, ...], size: Size, turn: bool
) -> Drawn:
    """A row for each label and a column for each head. If `turn`, the one column is one pick."""
    margin = min(max(_width(label, size) for label in labels), _WIDEST_LABEL) + 2
    step = max(_PICK_STEP, *(min(_width(head, size), _WIDEST_LABEL) + 1 for head in heads))
    top = _HEADING + _GRID_STEP * any(heads) + _CLEAR
    first, rows = margin + max(step / 2, _CLEAR), [top + _PICK_STEP * n for n in range(len(labels))]
    lines = [Line(first, y, step, 0, means) for y in rows]
    words = [
        Words(label, Box(0, y - _PICK_STEP / 2, margin, _PICK_STEP), "right")
        for label, y in zip(labels, rows, strict=True)
        if label
    ] + [
        Words(head, Box(first + step * (n - 0.5) + 0.3, _HEADING, step - 0.6, _GRID_STEP))
        for n, head in enumerate(heads)
        if head
    ]
    width = max(first + step * (len(heads) - 0.5) + 2, 16)
    lines = [Line(first, top, 0, _PICK_STEP, means)] if turn else lines
    return _scaled(Panel("picks", width, rows[-1] + _CLEAR, _RADIUS, tuple(lines)), words, size)


def _picks(asked: Asked, size: Size) -> list[Drawn]:
    form = asked.form
    options = form.rows[0].fields[0].options
    labels = tuple(row.label.shown if row.label else "" for row in form.rows)
    # A lettered option's own words are on the paper.
    heads = tuple(option.typed if asked.is_lettered else option.shown for option in options)
    means = tuple(option.typed for option in options)
    each = ceil(len(labels) / ceil(len(labels) / _ROWS_A_PANEL))
    tables = [
        _table(
            labels[start : start + each], heads or ("Yes", "No"), means or (YES, NO), size, False
        )
        for start in range(0, len(labels), each)
    ]
    if len(labels) == 1 and tables[0].panel.width > WIDTH / 2 and 0 < len(heads) <= _ROWS_A_PANEL:
        return [_table(heads, ("",), means, size, True)]
    return tables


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


def bubbles(asked: Asked, columns: int, size: Size) -> list[Drawn]:
    """Empty for what bubbles cannot hold."""
    form = asked.form
    if has_grids(form):
        return _numbers(form, columns, size)
    if form.style in ("pick", "tick") and len(form.fields) <= MOST_PICKS:
        return _picks(asked, size)
    return []
