"""Breaking formulas and sharing out a table's width, so that nothing runs off the page.

All lengths are in ems.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from byhand.formats.tex.formulas import Piece, joined

# How bad a break is beside each role, for each bracket that is open, and for being one more line.
_BREAKS = {"relation": 0, "comma": 1, "sum": 2, "product": 4}
_BRACKET, _LINE = 5, 4
# The space between two columns, and the sizes of type that a table may be set in.
GUTTER = 1.2
_SCALES = (1, 0.92, 0.85)
# A column wraps its cells to no less than this.
_NARROWEST = 7


def _loosened(pieces: Sequence[Piece], width: float) -> Iterator[Piece]:
    for piece in pieces:
        if piece.loose and piece.width > width - 2:
            yield from _loosened(piece.loose, width)
        else:
            yield piece


def _break_costs(pieces: Sequence[Piece], leading: bool) -> dict[int, int]:
    costs, depth = {}, 0
    for index, piece in enumerate(pieces):
        depth = max(0, depth + (piece.role == "open") - (piece.role == "close"))
        if piece.role in _BREAKS:
            before = leading and piece.role != "comma"
            costs[index + (not before)] = _BREAKS[piece.role] + _BRACKET * depth
    return costs | {0: 0, len(pieces): 0}


def broken(pieces: Sequence[Piece], width: float, leading: bool) -> list[Sequence[Piece]]:
    """Lines of at most `width`, where there are places to break.

    If `leading`, an operator starts the next line; otherwise it ends its own.
    """
    if sum(piece.width for piece in pieces) <= width:
        return [pieces]
    pieces = list(_loosened(pieces, width))
    costs = _break_costs(pieces, leading)
    places = sorted(costs)
    reach = [0.0]
    for piece in pieces:
        reach.append(reach[-1] + piece.width)
    # For each place, the least cost of breaking there and where that line starts (negated, so
    # that of equal ways the one with the fullest early lines wins).
    best = {0: (0, 0)}
    for index, end in enumerate(places[1:], 1):
        first = index - 1
        while first and reach[end] - reach[places[first - 1]] <= width:
            first -= 1
        best[end] = min((best[s][0] + costs[end] + _LINE, -s) for s in places[first:index])
    lines: list[Sequence[Piece]] = []
    end = len(pieces)
    while end:
        start = -best[end][1]
        lines.append(pieces[start:end])
        end = start
    return lines[::-1]


def narrowest(pieces: Sequence[Piece]) -> float:
    """The least width that a formula in a table can be broken to."""
    return max(joined(line).width for line in broken(pieces, _NARROWEST + 3, leading=False))


class Column(NamedTuple):
    # Its widest cell on one line, and its widest piece that cannot be broken.
    natural: float
    least: float


class Band(NamedTuple):
    """The columns of a table that are set side by side. Each band repeats the first column."""

    columns: list[int]
    widths: list[float]
    # The size of type, and whether cells have to wrap.
    scale: float
    wraps: bool
    # The width of the page, in ems of that type.
    room: float


def _shared(columns: Sequence[Column], floors: Sequence[float], room: float) -> list[float]:
    """Widths that add up to at most `room`. The columns that want least are satisfied first."""
    if sum(floors) >= room:
        return [floor * room / sum(floors) for floor in floors]
    widths, spare = list(floors), room - sum(floors)
    order = sorted(range(len(columns)), key=lambda i: columns[i].natural - floors[i])
    for served, index in enumerate(order):
        more = min(columns[index].natural - floors[index], spare / (len(order) - served))
        widths[index] += more
        spare -= more
    return widths


def unwrapped(natural: list[float], width: float) -> Band | None:
    """A table with each cell on one line, in smaller type if need be."""
    for scale in _SCALES:
        if sum(natural) + GUTTER * len(natural) <= width / scale:
            return Band(list(range(len(natural))), natural, scale, False, width / scale)
    return None


def wrapped(columns: Sequence[Column], width: float) -> list[Band]:
    """A table in small type with wrapped cells, as several tables if need be."""
    scale = _SCALES[-1]
    room = width / scale
    floors = [
        min(max(c.least, _NARROWEST, c.natural / 3), c.natural, room / 2 - GUTTER) for c in columns
    ]
    groups = [[0]]
    for index in range(1, len(columns)):
        if len(groups[-1]) > 1 and sum(floors[i] + GUTTER for i in (*groups[-1], index)) > room:
            groups.append([0])
        groups[-1].append(index)
    found = []
    for group in groups:
        own = [columns[i] for i in group]
        widths = _shared(own, [floors[i] for i in group], room - GUTTER * len(group))
        found.append(Band(group, widths, scale, True, room))
    return found
