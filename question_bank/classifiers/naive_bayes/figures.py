"""The figure of Gaussian classes along one feature."""

from collections.abc import Sequence
from functools import partial
from math import exp, pi, sqrt

from byhand import kit


def _height(prior: float, mean: float, variance: float, x: float) -> float:
    return prior * exp(-((x - mean) ** 2) / (2 * variance)) / sqrt(2 * pi * variance)


def weighted_bells(
    bells: Sequence[tuple[float, float, float]], marked: float, name: str
) -> kit.Figure:
    """A curve for each class's prior, mean and variance, and an upright line at one value."""
    ends = [mean + side * 3 * sqrt(variance) for _, mean, variance in bells for side in (-1, 1)]
    low, high = min(marked, *ends), max(marked, *ends)
    curves = tuple(
        kit.curve(partial(_height, *bell), low, high, f"class {place}", place + 1)
        for place, bell in enumerate(bells)
    )
    at, top = float(f"{marked:.6g}"), max(y for curve in curves for _, y in curve.points)
    return kit.Figure(
        f"A chart of each class's prior times its density, with a line at {marked:.4g}.",
        "chart",
        segments=(kit.Segment((at, 0.0), (at, top), "residue", name),),
        x_title="x",
        y_title="score",
        curves=curves,
    )
