"""Components over a cloud, a projection with its residue, and a scree plot."""

from collections.abc import Sequence
from math import cos, hypot, pi, sin, sqrt

from msgspec import structs

from byhand import kit
from byhand.kit import Exact, Figure, Marker, Point, Q, Segment, xy
from byhand.maths.exact import approximate

_MEAN = kit.Name(r"\boldsymbol\mu", "mu", "μ")
_ORIGIN = (0.0, 0.0)
_STEPS_ROUND = 48
_MOST_BARS = 40
_MOST_RESIDUES = 12


def _towards(start: tuple[float, float], vector: Point, length: float) -> tuple[float, float]:
    x, y = xy(vector)
    scale = length / hypot(x, y)
    return round(start[0] + scale * x, 9), round(start[1] + scale * y, 9)


def cloud(points: Sequence[Point], names: Sequence[kit.Name], mean: Point = ()) -> Figure | None:
    return kit.scatter(points, names, query=[(mean, _MEAN)] if mean else [])


def components(
    points: Sequence[Point],
    names: Sequence[kit.Name],
    mean: Point,
    variances: Sequence[Exact],
    first: Point,
    other: Point = (),
) -> Figure | None:
    """Draws points in the plane, with each component as an arrow one standard deviation long.

    Without points, an ellipse stands for the cloud. `other` is a direction to draw as a line.
    """
    if len(first) != 2 or not variances[0]:
        return None
    middle, second = xy(mean) if points else _ORIGIN, (-first[1], first[0])
    long, short = (sqrt(approximate(variance)) for variance in variances)
    segments = [
        Segment(middle, _towards(middle, vector, length), "direction", label)
        for vector, length, label in ((first, long, "w_1"), (second, short, "w_2"))
        if length
    ]
    shows = "arrows along the principal components, each one standard deviation long"
    if other:
        start, end = (_towards(middle, other, reach * long) for reach in (-100, 100))
        segments.append(Segment(start, end, "span"))
        shows += "; and a line in the given direction"
    if points and (drawn := cloud(points, names)):
        return structs.replace(drawn, alt=f"{drawn.alt[:-1]}; {shows}.", segments=tuple(segments))
    angles = (2 * pi * step / _STEPS_ROUND for step in range(_STEPS_ROUND + 1))
    ring = (
        _towards(_towards(middle, first, long * cos(t)), second, short * sin(t)) for t in angles
    )
    alt = f"An ellipse that shows the spread of the data about their mean; {shows}."
    return Figure(alt, "plane", segments=tuple(segments), curves=(kit.Curve(tuple(ring)),))


def projection(point: Point, direction: Point, foot: Point) -> Figure | None:
    if len(point) != 2 or not any(point):
        return None
    reach = 100 * hypot(*xy(point))
    start, end = (_towards(_ORIGIN, direction, length) for length in (-reach, reach))
    return Figure(
        "A grid with a line through the origin, the point x, its projection p on the line, "
        "and the residue as a dashed segment at right angles to the line.",
        "plane",
        (Marker(_ORIGIN, "0"), Marker(xy(point), "x"), Marker(xy(foot), "p", "query")),
        (Segment(start, end, "span"), Segment(xy(foot), xy(point), "residue")),
    )


def scree(eigenvalues: Sequence[Q]) -> Figure | None:
    if not 1 < len(eigenvalues) <= _MOST_BARS:
        return None
    tops = [(float(number), float(value)) for number, value in enumerate(eigenvalues, 1)]
    return Figure(
        f"A scree plot: a bar for each of the {len(tops)} eigenvalues, from the largest down.",
        "chart",
        x_title="Component",
        y_title="Eigenvalue",
        x_ticks=tuple((x, f"{x:.0f}") for x, _ in tops if len(tops) <= 15 or x % 5 == 0),
        bars=tuple(map(kit.Bar, tops)),
    )


def residues(
    points: Sequence[Point], names: Sequence[kit.Name], direction: Point, feet: Sequence[Point]
) -> Figure | None:
    if len(direction) != 2 or len(points) > _MOST_RESIDUES:
        return None
    return Figure(
        "A grid with a line through the origin, and each point joined to it at right angles by "
        "its residue, which is dashed.",
        "plane",
        tuple(Marker(xy(point), name.drawn) for point, name in zip(points, names, strict=True)),
        (
            *kit.level_line((-direction[1], direction[0])),
            *(Segment(xy(a), xy(b), "residue") for a, b in zip(feet, points, strict=True)),
        ),
    )
