"""Finding each label a place beside its marker, clear of other markers, lines and labels."""

from collections.abc import Iterable
from functools import lru_cache
from math import cos, hypot, inf, radians, sin
from typing import TypeAlias

from byhand.record.figure import XY

# Left, top, right, bottom; and a straight line from the first two numbers to the last two.
Box: TypeAlias = tuple[float, float, float, float]
Line: TypeAlias = tuple[float, float, float, float]

HEIGHT = 13
# Directions to try, in degrees anticlockwise from the right.
AROUND = (45, 135, -45, -135, 0, 180, 90, -90, 20, 160, -20, -160, 70, 110, -70, -110)
ABOVE = (90, 65, 115, 45, 135, 20, 160)
# Distances from a marker's edge. From all but the first, a thin line leads back to it.
_GAPS = (1.5, 11, 22, 35, 50, 68, 90)
_COVERS_INK, _CROSSES_LINE, _LEADER_CROSSES, _LEAVES_PLOT, _EACH_GAP = 24, 10, 2, 11, 1.5
# A label this near to another marker could be taken for that one's.
_NEAR, _TOO_NEAR = 3.5, 1.0


def inside(line: Line, box: Box) -> Line | None:
    """The part of a line that is in a box (Liang and Barsky)."""
    x, y, dx, dy = line[0], line[1], line[2] - line[0], line[3] - line[1]
    enters, leaves = 0.0, 1.0
    for start, change, low, high in ((x, dx, box[0], box[2]), (y, dy, box[1], box[3])):
        if change:
            a, b = (low - start) / change, (high - start) / change
            enters, leaves = max(enters, min(a, b)), min(leaves, max(a, b))
        elif not low <= start <= high:
            return None
    if enters > leaves:
        return None
    return x + enters * dx, y + enters * dy, x + leaves * dx, y + leaves * dy


@lru_cache(maxsize=1024)
def _places(radius: float, width: float, ways: tuple[int, ...]) -> list[tuple[float, Box, Line]]:
    """The places for a label round the origin, best first: each a cost, a box and a leader."""
    places = []
    for rank, gap in enumerate(_GAPS):
        for way in ways:
            dx, dy = cos(radians(way)), -sin(radians(way))
            x, y = dx * (radius + gap), dy * (radius + gap)
            # The box touches (x, y) with the corner or side that faces the marker.
            left = x + (max(-1, min(1, 1.5 * dx)) - 1) * width / 2
            top = y + (max(-1, min(1, 1.5 * dy)) - 1) * HEIGHT / 2
            box = left, top, left + width, top + HEIGHT
            places.append((rank * _EACH_GAP, box, (dx * radius, dy * radius, x, y)))
    return places


class Room:
    """What has been drawn in a plot so far, which a label must keep clear of."""

    def __init__(self, plot: Box, markers: Iterable[Box], lines: Iterable[Line]) -> None:
        self._plot = plot
        self._markers, self._lines = set(markers), list(lines)
        self.labels: list[Box] = []
        self.leaders: list[Line] = []

    def _cost(self, box: Box, at: XY, most: float) -> float:
        left, top, right, bottom = box
        plot = self._plot
        cost = 0.0
        if left < plot[0] or top < plot[1] or right > plot[2] or bottom > plot[3]:
            # The numbers of the axes are to the left and below.
            cost += _COVERS_INK if left < plot[0] - 3 or bottom > plot[3] + 2 else _LEAVES_PLOT
        wide_left, wide_right = left - 3, right + 3
        for a, b, c, d in self.labels:
            if a < wide_right and c > wide_left and b < bottom and d > top:
                cost += 2 * _COVERS_INK
        wide_left, wide_right = left - _NEAR, right + _NEAR
        for a, b, c, d in self._markers:
            if a < wide_right and c > wide_left and b < bottom + _NEAR and d > top - _NEAR:
                if hypot(a + c - 2 * at[0], b + d - 2 * at[1]) < 2:
                    continue
                covers = a < right and c > left and b < bottom and d > top
                cost += _COVERS_INK if covers else _TOO_NEAR
                if cost >= most:
                    return cost
        for line in self._lines if cost < most else ():
            x0, _, x1, _ = line
            if (x0 > left or x1 > left) and (x0 < right or x1 < right) and inside(line, box):
                cost += _CROSSES_LINE
        return cost

    def place(self, at: XY, radius: float, width: float, ways: tuple[int, ...]) -> Box:
        """The best box for a label of this width, beside a marker of this radius."""
        x, y = at
        least, best, leading = inf, (x, y, x, y), None
        for far, (left, top, right, bottom), (x0, y0, x1, y1) in _places(radius, width, ways):
            if far >= least:
                break
            box = x + left, y + top, x + right, y + bottom
            cost = far + self._cost(box, at, least - far)
            leader = (x + x0, y + y0, x + x1, y + y1) if far else None
            if leader and cost < least:
                cost += _CROSSES_LINE * sum(bool(inside(leader, other)) for other in self.labels)
                cost += _LEADER_CROSSES * any(
                    inside(leader, other)
                    for other in self._markers
                    if not (other[0] <= x <= other[2] and other[1] <= y <= other[3])
                )
            if cost < least:
                least, best, leading = cost, box, leader
        self.labels.append(best)
        if leading:
            self.leaders.append(leading)
            self._lines.append(leading)
        return best
