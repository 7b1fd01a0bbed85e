"""The figure of points, centres, their moves and the boundaries between clusters."""

from collections.abc import Sequence
from itertools import combinations, pairwise
from math import hypot
from typing import Literal

from byhand.kit.stories import settings
from byhand.maths.exact import Point
from byhand.record.figure import XY, Figure, Marker, Segment
from byhand.writing.names import Name
from byhand.writing.numbers import plain
from byhand.writing.phrases import listed

# Past this many points, labels would hide the data.
MOST_LABELS = 20
# Past this ratio of one axis's range to the other's, equal scales leave only a line of points.
_MOST_STRETCH = 25
FRAME_NAMES = {"line": "A number line", "plane": "A grid", "chart": "A chart with unequal scales"}


def xy(point: Point) -> XY:
    return float(point[0]), float(point[1]) if len(point) > 1 else 0.0


def frame_for(points: Sequence[Point]) -> Literal["line", "plane", "chart"]:
    """Equal scales, which show distances truly, unless they would collapse the points."""
    if len(points[0]) == 1:
        return "line"
    narrow, wide = sorted(max(axis) - min(axis) for axis in zip(*map(xy, points), strict=True))
    return "chart" if narrow and wide > _MOST_STRETCH * narrow else "plane"


def boundaries(centres: Sequence[Point], reach: float) -> list[Segment]:
    """The edges of the centres' nearest-centre regions, each at most `reach` from its midpoint."""
    spots = sorted({xy(centre) for centre in centres})
    if centres and len(centres[0]) == 1:
        middles = ((a[0] + b[0]) / 2 for a, b in pairwise(spots))
        return [Segment((x, -1.0), (x, 1.0), "boundary") for x in middles]
    edges = []
    for a, b in combinations(spots, 2):
        mx, my = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
        length = hypot(b[0] - a[0], b[1] - a[1])
        dx, dy = (a[1] - b[1]) / length, (b[0] - a[0]) / length
        low, high = -reach, reach
        for c in spots:
            if c in (a, b):
                continue
            # Along the bisector, a is nearer than c while slope * t <= room.
            ux, uy = c[0] - a[0], c[1] - a[1]
            slope = dx * ux + dy * uy
            room = ((a[0] + c[0]) / 2 - mx) * ux + ((a[1] + c[1]) / 2 - my) * uy
            if slope > 0:
                high = min(high, room / slope)
            elif slope < 0:
                low = max(low, room / slope)
            elif room < 0:
                high = low
        if low < high:
            start, end = ((round(mx + t * dx, 9), round(my + t * dy, 9)) for t in (low, high))
            edges.append(Segment(start, end, "boundary"))
    return edges


def in_words(points: Sequence[Point], one: str, several: str) -> str:
    count = f"{len(points)} {one if len(points) == 1 else several}"
    if len(points) > MOST_LABELS:
        return count
    form = "{}" if len(points[0]) == 1 else "({})"
    places = listed([form.format(", ".join(map(plain, point))) for point in points])
    return f"{count} at {places}"


def scatter(
    points: Sequence[Point],
    names: Sequence[Name] = (),
    *,
    centres: Sequence[Point] = (),
    assignment: Sequence[int] = (),
    moved_from: Sequence[Point] = (),
    split_by: Sequence[Point] = (),
    query: Sequence[tuple[Point, Name]] = (),
    setting: str = "",
) -> Figure | None:
    """A number line or a grid; None in three or more dimensions.

    `moved_from` are the centres' old places, `split_by` the centres whose boundaries to draw,
    and `query` any named points that stand apart from the data.
    """
    everything = [*points, *centres, *moved_from, *split_by, *(spot for spot, _ in query)]
    dimensions = len(everything[0])
    if dimensions > 2:
        return None
    labels = [name.drawn for name in names] if len(points) <= MOST_LABELS else []
    markers = [
        Marker(xy(p), labels[i] if labels else "", "point", assignment[i] if assignment else 0)
        for i, p in enumerate(points)
    ]
    markers += [Marker(xy(spot), name.drawn, "query") for spot, name in query]
    segments = []
    for number, centre in enumerate(centres, 1):
        cluster = number if assignment else 0
        if moved_from and (old := moved_from[number - 1]) != centre:
            markers.append(Marker(xy(old), "", "old-centre", cluster))
            segments.append(Segment(xy(old), xy(centre), "move"))
        markers.append(Marker(xy(centre), f"μ_{number}", "centre", cluster))
    shows = [in_words(points, "point", "points")] if points else []
    shows += [in_words([spot for spot, _ in query], "more point", "more points")] if query else []
    shows += [in_words(centres, "<< our.centre >>", "<< our.centres >>")] if centres else []
    shows += ["arrows from the old << our.centres >>"] if segments else []
    if split_by:
        extent = max(float(max(axis) - min(axis)) for axis in zip(*everything, strict=True))
        if edges := boundaries(split_by, 10 * extent + 10):
            segments += edges
            shows.append("dashed boundaries between the clusters")
    frame = frame_for(points if len(points) > 2 else everything)
    alt = f"{FRAME_NAMES[frame]} with {'; '.join(shows)}."
    x_title, y_title, *_ = (*(settings()[setting].axes if setting else ()), "", "")
    drawn = tuple(markers), tuple(segments)
    return Figure(alt, frame, *drawn, (), x_title, y_title)
