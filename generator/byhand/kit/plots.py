"""Figures of labelled points, of a fitted line, and of functions."""

from collections.abc import Callable, Mapping, Sequence
from math import hypot
from typing import Literal

from byhand.kit.labelled import ClassList
from byhand.kit.sketches import FRAME_NAMES, MOST_LABELS, frame_for, in_words, xy
from byhand.maths.exact import Exact, Point, approximate
from byhand.record.figure import Curve, Figure, Marker, Region, Segment
from byhand.writing.names import Name

# An endless line is drawn this far each way, and then cut at the frame.
_REACH = 10_000
_CURVE_STEPS = 60


def _kept(number: Exact | float) -> float:
    """Rounding keeps a record short, and the same on every machine."""
    return float(f"{number if isinstance(number, float) else float(approximate(number)):.9g}")


def _labels(names: Sequence[Name], count: int) -> list[str]:
    return [name.drawn for name in names] if names and count <= MOST_LABELS else [""] * count


def level_line(
    weights: Sequence[Exact],
    level: Exact | int = 0,
    role: Literal["span", "boundary"] = "span",
    label: str = "",
) -> list[Segment]:
    """The places x at which `weights` · x is `level`; empty if those are no line."""
    a, b, *_ = (*map(_kept, weights), 0.0)
    if len(weights) > 2 or not (length := hypot(a, b)):
        return []
    x, y = (entry * _kept(level) / length**2 for entry in (a, b))
    ends = ((_kept(x - t * b / length), _kept(y + t * a / length)) for t in (-_REACH, _REACH))
    start, end = ends
    return [Segment(start, end, role, label)]


def arrow(vector: Sequence[Exact], label: str = "") -> list[Segment]:
    """A vector of the plane, from the origin; empty for any other, and for 0."""
    if len(vector) != 2 or not any(vector):
        return []
    return [Segment((0.0, 0.0), (_kept(vector[0]), _kept(vector[1])), "direction", label)]


def class_plot(
    points: Sequence[Point],
    classes: ClassList,
    names: Sequence[Name] = (),
    *,
    query: Sequence[tuple[Point, Name]] = (),
    ringed: Sequence[int] = (),
    ring_name: str = "",
    segments: Sequence[Segment] = (),
    regions: Sequence[Region] = (),
    shows: str = "",
) -> Figure | None:
    """Points with a marker to each class; None in three or more dimensions.

    `ringed` are positions of points to pick out. `shows` describes the segments and regions.
    """
    if len(points[0]) > 2:
        return None
    labels = _labels(names, len(points))
    markers = [
        Marker(xy(point), label, "point", place + 1)
        for point, label, place in zip(points, labels, classes.places, strict=True)
    ]
    markers += [Marker(xy(points[position]), "", "ring") for position in ringed]
    markers += [Marker(xy(spot), name.drawn, "query") for spot, name in query]
    told = []
    for name in classes.classes:
        own = [point for point, label in zip(points, classes, strict=True) if label == name]
        told.append(in_words(own, f"point of class {name}", f"points of class {name}"))
    if query:
        told.append(in_words([spot for spot, _ in query], "more point", "more points"))
    if ringed:
        told.append(f"rings round {in_words([points[at] for at in ringed], 'point', 'points')}")
    frame = frame_for([*points, *(spot for spot, _ in query)])
    return Figure(
        f"{FRAME_NAMES[frame]} with {'; '.join(filter(None, (*told, shows)))}.",
        frame,
        tuple(markers),
        tuple(segments),
        regions=tuple(regions),
        groups=tuple(f"class {name}".replace(" -", " −") for name in classes.classes),
        ring_name=ring_name,
    )


def curve(
    function: Callable[[float], float], low: float, high: float, label: str = "", series: int = 1
) -> Curve:
    places = (low + (high - low) * step / _CURVE_STEPS for step in range(_CURVE_STEPS + 1))
    return Curve(tuple((_kept(x), float(f"{function(x):.4g}")) for x in places), label, series)


def fit_plot(
    xs: Sequence[Exact], ys: Sequence[Exact], fits: Mapping[str, Callable[[float], float]] = {}
) -> Figure:
    """Labels against one feature, and named fits. Dashes lead from each point to the first fit."""
    spots = [(_kept(x), _kept(y)) for x, y in zip(xs, ys, strict=True)]
    # Most fits of a course pass through the origin, so it is always in view.
    low, high = min(0, *(x for x, _ in spots)), max(0, *(x for x, _ in spots))
    room = (high - low) / 20 or 1
    curves = [
        curve(fit, low - room * (low < 0), high + room, label, series)
        for series, (label, fit) in enumerate(fits.items(), 1)
    ]
    residues = [
        Segment((x, y), (x, _kept(fit(x))), "residue")
        for fit in list(fits.values())[:1]
        for x, y in spots
    ]
    points = [(approximate(x), approximate(y)) for x, y in zip(xs, ys, strict=True)]
    alt = f"A chart with {in_words(points, 'point', 'points')}"
    alt += "; the fit, with a dashed line from each point to it." if fits else "."
    markers = tuple(map(Marker, spots))
    return Figure(alt, "chart", markers, tuple(residues), (), "x", "y", curves=tuple(curves))
