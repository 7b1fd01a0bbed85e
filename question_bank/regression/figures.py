"""The subject's figures. Each function returns None where its data cannot be drawn."""

from collections.abc import Callable, Mapping, Sequence
from math import exp, sqrt

from msgspec import structs

from byhand import kit
from byhand.kit import Figure, Point, Q
from byhand.maths.kernels import Kernel

_MOST_LINES = 4
_MOST_CANDIDATES = 8


def _line(weights: Point) -> Callable[[float], float]:
    *intercept, slope = map(float, weights)
    return lambda x: sum(intercept) + slope * x


def lines(points: Sequence[Point], y: Point, fits: Mapping[str, Point]) -> Figure | None:
    """Draw the data and each named line, with the residuals of the first."""
    if len(points[0]) > 1 or len(fits) > _MOST_LINES:
        return None
    return kit.fit_plot([x for (x,) in points], y, {name: _line(w) for name, w in fits.items()})


def folds(points: Sequence[Point], y: Point, fits: Mapping[int, Point]) -> Figure | None:
    """Draw the line that is fitted without each of some points, and its miss at that point."""
    drawn = lines(points, y, {f"without point {i + 1}": w for i, w in fits.items()})
    if drawn is None:
        return None
    spots = {i: drawn.markers[i].at for i in fits}
    misses = tuple(
        kit.Segment(at, (at[0], round(_line(fits[i])(at[0]), 6)), "residue")
        for i, at in spots.items()
    )
    alt = "The data, and a dashed line from each held-out point to the line fitted without it."
    return structs.replace(drawn, alt=alt, segments=misses)


def kernel_fit(points: Sequence[Point], y: Point, kernel: Kernel, alpha: Point) -> Figure | None:
    if len(points[0]) > 1 or not y:
        return None

    def value(a: float, b: float) -> float:
        if kernel.name == "rbf":
            return exp(-((a - b) ** 2) / float(kernel.width))
        return float(kernel.outer(Q(a * b)))

    def fit(x: float) -> float:
        return sum(float(a) * value(float(p), x) for a, (p,) in zip(alpha, points, strict=True))

    return kit.fit_plot([x for (x,) in points], y, {"fit": fit})


def allowed_region(
    weights: Sequence[Point], names: Sequence[str], method: str, budget: Q
) -> Figure | None:
    """Draw weight vectors in the plane, with ridge's disc or the lasso's diamond."""
    if len(weights[0]) != 2 or len(weights) > _MOST_CANDIDATES or not budget:
        return None
    markers = tuple(map(kit.Marker, map(kit.xy, weights), names))
    shape = "disc" if method == "ridge" else "diamond"
    alt = f"The weight vectors in the plane, and the {shape} that the budget allows."
    drawn = Figure(alt, "plane", markers, x_title="first weight", y_title="second weight")
    if method == "ridge":
        return structs.replace(drawn, circles=(kit.Circle((0, 0), round(sqrt(budget), 6)),))
    reach = float(budget)
    corners = ((reach, 0.0), (0.0, reach), (-reach, 0.0), (0.0, -reach))
    sides = tuple(map(kit.Segment, corners, (*corners[1:], corners[0])))
    return structs.replace(drawn, segments=sides, regions=(kit.Region(corners, series=1),))


def error_curves(names: Sequence[str], errors: Mapping[str, Point]) -> Figure | None:
    """Draw each named list of errors against the settings, which are evenly spaced."""
    if len(names) > _MOST_CANDIDATES:
        return None
    curves = tuple(
        kit.Curve(tuple((i, round(float(e), 6)) for i, e in enumerate(own, 1)), label, series)
        for series, (label, own) in enumerate(errors.items(), 1)
        if own
    )
    return Figure(
        f"A chart of the {' and '.join(curve.label for curve in curves)} error of each setting.",
        "chart",
        tuple(kit.Marker(at) for curve in curves for at in curve.points),
        x_title="setting",
        y_title="error",
        x_ticks=tuple(enumerate(names, 1)),
        curves=curves,
    )
