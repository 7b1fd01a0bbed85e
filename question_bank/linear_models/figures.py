"""Figures of labelled points with a boundary, and of the sigmoid."""

from collections.abc import Sequence
from math import exp

from byhand import kit
from byhand.kit import Name, Point, Q
from byhand.kit.expressions import named


def data_figure(
    points: Sequence[Point], y: kit.ClassList, names: Sequence[Name], test: Point = ()
) -> kit.Figure | None:
    """The data alone, for a question."""
    return kit.class_plot(points, y, names, query=_query(test))


def _query(test: Point) -> list[tuple[Point, Name]]:
    return [(test, named("x"))] if test else []


def boundary(weights: Point, bias: str, label: str = "") -> list[kit.Segment]:
    """The line on which the score is 0. With a `bias`, that is the first of the weights."""
    if bias == "yes":
        return kit.level_line(weights[1:], -weights[0], label=label)
    return kit.level_line(weights, label=label)


def margin_figure(
    points: Sequence[Point],
    y: kit.ClassList,
    names: Sequence[Name],
    weights: Point,
    intercept: Q,
    *,
    ringed: Sequence[int] = (),
    ring_name: str = "support vector",
    edges: str = "where the score is 1 or -1",
    test: Point = (),
) -> kit.Figure | None:
    if not (points and y):
        return None
    lines = kit.level_line(weights, -intercept)
    for level in (1, -1):
        lines += kit.level_line(weights, level - intercept, "boundary")
    return kit.class_plot(
        points,
        y,
        names,
        query=_query(test),
        ringed=ringed,
        ring_name=ring_name if ringed else "",
        segments=lines,
        shows=f"the boundary, and dashed lines {edges}" if lines else "",
    )


def sigmoid_figure(score: Q, probability: Q, threshold: Q) -> kit.Figure | None:
    """The sigmoid with the threshold and one point, unless that is far out on a flat end."""
    if abs(score) > 20:
        return None
    reach = max(5, int(abs(score)) + 1)
    level = float(threshold)
    return kit.Figure(
        "A chart of the sigmoid, with a dashed line at the threshold and a dot for the point.",
        "chart",
        markers=(kit.Marker((float(score), round(float(probability), 4)), "x"),),
        segments=(kit.Segment((-reach, level), (reach, level), "boundary", "threshold"),),
        curves=(kit.curve(lambda z: 1 / (1 + exp(-z)), -reach, reach),),
        x_title="score",
        y_title="probability",
    )
