"""Sharing out a table's width, so that nothing runs off the page. All lengths are in ems."""

from collections.abc import Sequence
from typing import NamedTuple

# The space between two columns, and the sizes of type that a table may be set in.
GUTTER = 1.2
_SCALES = (1, 0.92, 0.85)
# A column wraps its cells to no less than this.
NARROWEST = 7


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
        min(max(c.least, NARROWEST, c.natural / 3), c.natural, room / 2 - GUTTER) for c in columns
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
