"""Where a figure's markers, lines and labels go, in the pixels of its frame."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from math import hypot, inf
from statistics import fmean
from typing import NamedTuple

from byhand.formats.figures.frame import Frame, bar_width
from byhand.formats.figures.labels import ABOVE, AROUND, HEIGHT, Box, Line, Room, inside
from byhand.formats.figures.looks import Look, look, point_size
from byhand.formats.figures.text import LABEL_SIZE, typeset
from byhand.record.figure import ENDLESS, XY, Figure, Marker

# Past this many markers, the points' labels would hide them.
_MOST_LABELLED = 60
_NAMES_TO_A_LABEL = 3
# On a number line: the tallest stack of points, and the rows above them that centres move along.
_TALLEST_STACK = 64
_FIRST_LANE, _LANE = 36, 30
# The clearance at the ends of each role of arrow, and the length of its head.
_ARROWS = {"move": (6, 5), "direction": (0, 7)}
# A label keeps clear of about this many chords of a curve.
_CHORDS = 24
_CENTRES = ("centre", "old-centre")
# The styles of centres and rings, which are not counted among the points on a spot.
_NO_POINTS = ("cross", "thin")


class Mark(NamedTuple):
    at: XY
    look: Look
    label: str


class Scene(NamedTuple):
    marks: list[Mark]
    # By role: a segment's, "leader" or "stem".
    lines: dict[str, list[Line]]
    # Middle, and the radius across and up.
    ellipses: list[Box]
    # Each label's box and markup.
    labels: list[tuple[Box, str]]
    # Boxes to clear behind labels.
    patches: list[Box]
    # The y of the highest ink.
    top: float
    # Each curve's series and points.
    curves: list[tuple[int, list[XY]]]
    bars: list[Box]
    # Each region's series and corners.
    regions: list[tuple[int, list[XY]]]


def _stacked(figure: Figure, frame: Frame, size: float) -> dict[int, float]:
    """The height of each point on a number line, where those that would overlap pile up."""
    ends: list[float] = []
    rows = {}
    apart = (*_CENTRES, "ring")
    points = [(m.at[0], i) for i, m in enumerate(figure.markers) if m.role not in apart]
    for x, index in sorted(points):
        place = frame.pixel((x, 0))[0]
        rows[index] = row = next((r for r, end in enumerate(ends) if end <= place), len(ends))
        ends[row : row + 1] = [place + 2 * size + 1.5]
    rise = min(2 * size + 3, _TALLEST_STACK / max(len(ends), 1))
    return {index: row * rise for index, row in rows.items()}


def _lanes(spans: list[tuple[float, float]]) -> list[int]:
    """For each span, the lowest lane in which it touches no earlier one."""
    lanes: list[int] = []
    for span in spans:
        low, high = min(span) - 20, max(span) + 20
        taken = {n for n, s in zip(lanes, spans, strict=False) if min(s) < high and max(s) > low}
        lanes.append(min(set(range(len(taken) + 1)) - taken))
    return lanes


def _on_line(figure: Figure, frame: Frame, size: float) -> tuple[list[XY], list[Line]]:
    """The places of markers and segments. Centres and segments go in lanes above the points."""
    heights = _stacked(figure, frame, size)
    xs = [frame.pixel(marker.at)[0] for marker in figure.markers]
    ends = [(frame.pixel(s.start)[0], frame.pixel(s.end)[0]) for s in figure.segments]
    spans = {i: ends[i] for i, s in enumerate(figure.segments) if s.role not in ENDLESS}
    # A centre shares the lane of its arrow. One without an arrow is a span of its own.
    carriers, moves = {}, [i for i in spans if figure.segments[i].role == "move"]
    free = {"old-centre": moves, "centre": moves.copy()}
    for index, marker in enumerate(figure.markers):
        if marker.role in _CENTRES:
            arrows, end = free[marker.role], marker.role == "centre"
            carriers[index] = key = next((i for i in arrows if ends[i][end] == xs[index]), ~index)
            if key < 0:
                spans[key] = xs[index], xs[index]
            else:
                arrows.remove(key)
    floor = _FIRST_LANE + max(heights.values(), default=-16)
    lanes = _lanes(list(spans.values()))
    pitch = min(_LANE, 4 * _LANE / (max(lanes, default=0) + 1))
    lifted = {key: floor + lane * pitch for key, lane in zip(spans, lanes, strict=True)}
    heights |= {index: lifted[key] for index, key in carriers.items()}
    top = max([*heights.values(), *lifted.values()], default=0) + 22
    lines = [
        (x0, -lifted[i], x1, -lifted[i]) if i in lifted else (x0, 0, x0, -top)
        for i, (x0, x1) in enumerate(ends)
    ]
    return [(x, -heights.get(index, 0)) for index, x in enumerate(xs)], lines


def _arrow(line: Line, clearance: float, head: float) -> list[Line]:
    """A shaft and the two barbs of its head, short of its ends by `clearance`."""
    x0, y0, x1, y1 = line
    length = hypot(x1 - x0, y1 - y0)
    if length < 9:
        return [line]
    dx, dy = (x1 - x0) / length, (y1 - y0) / length
    gap = min(clearance, length / 4)
    x, y = x1 - dx * gap, y1 - dy * gap
    sides = 0.52 * head, -0.52 * head
    barbs = [(x - head * dx + side * dy, y - head * dy - side * dx, x, y) for side in sides]
    return [(x0 + dx * gap, y0 + dy * gap, x, y), *barbs]


def _captions(marks: list[Mark]) -> Iterator[tuple[XY, float, str]]:
    """The one label of the markers on a spot. Points without names are counted."""
    spots = defaultdict(list)
    for mark in marks:
        spots[round(mark.at[0]), round(mark.at[1])].append(mark)
    for together in spots.values():
        at, first, label = together[0]
        if len(together) == 1:
            yield from [(at, first.radius, label)] if label else ()
            continue
        names = [mark.label for mark in together if mark.label]
        nameless = sum(not mark.label and mark.look.style not in _NO_POINTS for mark in together)
        if nameless > 1 and len(marks) <= _MOST_LABELLED:
            names.append(f"{nameless} points")
        radius = max(mark.look.radius for mark in together)
        for start in range(0, len(names), _NAMES_TO_A_LABEL):
            yield at, radius, ", ".join(names[start : start + _NAMES_TO_A_LABEL])


def _marks(markers: tuple[Marker, ...], places: list[XY], size: float) -> list[Mark]:
    labelled, may_coincide = len(markers) <= _MOST_LABELLED, len(set(places)) < len(places)
    marks = []
    clusters_at: dict[XY, list[int]] = defaultdict(list)
    for marker, at in zip(markers, places, strict=True):
        shape = look(marker.role, marker.cluster, size)
        if may_coincide and marker.role == "point":
            # Points of several clusters on one spot are drawn one round another.
            clusters = clusters_at[at]
            clusters += [marker.cluster] * (marker.cluster not in clusters)
            if depth := min(clusters.index(marker.cluster), 3):
                shape = look("point", marker.cluster, size + 3 * depth)._replace(layer=-depth)
        named = labelled or marker.role not in ("point", "noise")
        marks.append(Mark(at, shape, marker.label if named else ""))
    return marks


def _bars(figure: Figure, frame: Frame) -> list[Box]:
    half = bar_width(figure) / 2
    return [
        frame.pixel((x - half, max(y, 0))) + frame.pixel((x + half, min(y, 0)))
        for x, y in (bar.top for bar in figure.bars)
    ]


def scene_of(figure: Figure, frame: Frame) -> Scene:
    size = point_size(len(figure.markers))
    on_line = figure.frame == "line"
    if on_line:
        places, segments = _on_line(figure, frame, size)
        plot = 0.0, -inf, frame.x.length, 0.0
    else:
        places = [frame.pixel(marker.at) for marker in figure.markers]
        segments = [frame.pixel(s.start) + frame.pixel(s.end) for s in figure.segments]
        plot = 0.0, -frame.y.length, frame.x.length, 0.0
    marks = _marks(figure.markers, places, size)
    captions = list(_captions(marks))
    lines: dict[str, list[Line]] = defaultdict(list)
    for segment, whole in zip(figure.segments, segments, strict=True):
        if line := inside(whole, plot) if segment.role in ENDLESS else whole:
            arrow = _ARROWS.get(segment.role)
            lines[segment.role] += _arrow(line, *arrow) if arrow else [line]
            if segment.label and len(segments) <= 3 * _MOST_LABELLED:
                share = {"direction": 1, "span": 0.9}.get(segment.role, 0.5)
                x, y = (line[i] * (1 - share) + line[i + 2] * share for i in (0, 1))
                captions.append(((x, y), 2, segment.label))
    if on_line:
        lines["stem"] = [(x, y + 4, x, 0) for (x, y), shape, _ in marks if shape.style == "cross"]
    ellipses = []
    for circle in figure.circles:
        x, y = frame.pixel(circle.at)
        right, up = frame.pixel((circle.at[0] + circle.radius, circle.at[1] + circle.radius))
        ellipses.append((x, y, right - x, 8 if on_line else y - up))
    curves = [(curve.series, list(map(frame.pixel, curve.points))) for curve in figure.curves]
    chords = [
        a + b
        for _, path in curves
        for a, b in pairwise(path[:: len(path) // _CHORDS + 1] + path[-1:])
    ]
    bars = _bars(figure, frame) if figure.bars else []
    # In a cloud of points a label stays by its centre, on a patch of the card.
    dense = len(marks) > _MOST_LABELLED and not on_line
    obstacles = [mark for mark in marks if mark.label] if dense else marks
    room = Room(
        plot,
        [(x - (r := shape.radius), y - r, x + r, y + r) for (x, y), shape, _ in obstacles] + bars,
        [line for group in lines.values() for line in group] + chords,
    )
    labels = []
    regions = [(r.series, list(map(frame.pixel, r.corners))) for r in figure.regions]
    for region, (_, corners) in zip(figure.regions, regions, strict=True):
        if region.label:
            markup, width = typeset(region.label, LABEL_SIZE)
            x, y = map(fmean, zip(*corners, strict=True))
            room.labels.append((x - width / 2, y - HEIGHT / 2, x + width / 2, y + HEIGHT / 2))
            labels.append((room.labels[-1], markup))
    for bar, (left, y, right, _) in zip(figure.bars, bars, strict=True):
        markup, width = typeset(bar.label, LABEL_SIZE)
        if bar.label:
            labels.append((room.place(((left + right) / 2, y), 2, width, ABOVE), markup))
    for at, radius, text in captions:
        markup, width = typeset(text, LABEL_SIZE)
        labels.append((room.place(at, radius, width, ABOVE if on_line else AROUND), markup))
    lines["leader"] = room.leaders
    top = min([-frame.y.length, *(box[1] for box in room.labels)])
    if on_line:
        top = min(top, -10, *(y - 8 for _, y in places), *(line[3] for line in segments))
    patches = room.labels if dense else []
    return Scene(marks, lines, ellipses, labels, patches, top, curves, bars, regions)
