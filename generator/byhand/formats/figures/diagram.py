"""The sizes of a diagram's nodes, and the places of the labels on its segments."""

from collections.abc import Sequence
from math import ceil, floor
from typing import NamedTuple

from byhand.formats.figures.labels import inside
from byhand.formats.figures.text import TICK_SIZE, typeset
from byhand.record.figure import Figure, Node, Segment

_LINE, _PADDING, _MARGIN = 15, 6, 6
_LEAST_RADIUS = 13
# How far along a segment its label may stand, the best place first.
_ALONG = (0.5, 0.4, 0.3, 0.6, 0.7, 0.22, 0.78)


class Plate(NamedTuple):
    """A rectangle with round corners, and the text on it."""

    left: float
    top: float
    width: float
    height: float
    rounding: float
    series: int
    # The middle of each line, its baseline and its markup.
    texts: list[tuple[float, float, str]]


class Diagram(NamedTuple):
    # The left, top, width and height of the whole.
    card: tuple[int, int, int, int]
    # The path data of the solid segments, and of the dashed ones.
    solid: str
    dashed: str
    nodes: list[Plate]
    labels: list[Plate]


def _plate(node: Node, padding: float) -> Plate:
    lines = [typeset(line, TICK_SIZE) for line in node.lines]
    width = ceil(max((width for _, width in lines), default=0) + 2 * padding)
    height = ceil(_LINE * len(lines) + padding)
    if node.is_round:
        height = max(height, 2 * _LEAST_RADIUS)
        width = max(width, height)
    x, y = map(round, node.at)
    first = y + 4 - _LINE * (len(lines) - 1) / 2
    texts = [(x * 1.0, first + _LINE * row, markup) for row, (markup, _) in enumerate(lines)]
    rounding = height / 2 if node.is_round else 3
    return Plate(x - width / 2, y - height / 2, width, height, rounding, node.series, texts)


def _overlap(a: Plate, b: Plate) -> bool:
    across = a.left < b.left + b.width and b.left < a.left + a.width
    return across and a.top < b.top + b.height and b.top < a.top + a.height


def _label(segment: Segment, taken: list[Plate], segments: Sequence[Segment]) -> Plate:
    def clutter(plate: Plate) -> tuple[int, int]:
        """On another segment, a label could be taken for that one's."""
        box = plate.left, plate.top, plate.left + plate.width, plate.top + plate.height
        crossings = sum(bool(inside(other.start + other.end, box)) for other in segments)
        return sum(_overlap(plate, other) for other in taken), crossings

    (x0, y0), (x1, y1) = segment.start, segment.end
    places = ((x0 + along * (x1 - x0), y0 + along * (y1 - y0)) for along in _ALONG)
    plates = (_plate(Node(at, (segment.label,)), 1) for at in places)
    return min(plates, key=clutter)


def _path(segments: list[Segment]) -> str:
    return "".join(f"M{s.start[0]:g} {s.start[1]:g}L{s.end[0]:g} {s.end[1]:g}" for s in segments)


def diagram_of(figure: Figure) -> Diagram:
    nodes = [_plate(node, _PADDING) for node in figure.nodes]
    labels: list[Plate] = []
    for segment in figure.segments:
        if segment.label:
            labels.append(_label(segment, nodes + labels, figure.segments))
    plates = nodes + labels
    left = floor(min((plate.left for plate in plates), default=0)) - _MARGIN
    top = floor(min((plate.top for plate in plates), default=0)) - _MARGIN
    right = max((plate.left + plate.width for plate in plates), default=0) + _MARGIN
    bottom = max((plate.top + plate.height for plate in plates), default=0) + _MARGIN
    # Even sizes stay whole pixels in a PNG.
    card = left, top, 2 * ceil((right - left) / 2), 2 * ceil((bottom - top) / 2)
    solid = [segment for segment in figure.segments if segment.role != "residue"]
    dashed = [segment for segment in figure.segments if segment.role == "residue"]
    return Diagram(card, _path(solid), _path(dashed), nodes, labels)
