"""The frame of a figure: what range it shows, at what scale, and with which ticks."""

from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from math import ceil, floor, log10
from typing import NamedTuple

from byhand.formats.figures.text import TICK_SIZE, tick_numbers, typeset
from byhand.record.figure import ENDLESS, XY, Figure

# Sizes are in CSS pixels, 38 to the centimetre.
_LINE_WIDTH = 400
_PLANE_SIZE = 300, 228
_CHART_SIZE = 290, 170
_WIDEST_CHART = 520
_LARGEST_CELL = 32


class Extent(NamedTuple):
    """A range of data."""

    left: float
    right: float
    bottom: float
    top: float
    # Whether the data's x, and its y, are whole numbers, so that ticks between them are no use.
    whole: tuple[bool, bool] = (False, False)


def bar_width(figure: Figure) -> float:
    places = sorted({bar.top[0] for bar in figure.bars})
    return 0.6 * min((b - a for a, b in pairwise(places)), default=1)


def extent_of(*figures: Figure) -> Extent:
    """The least range that holds all these figures. Drawn with it, they share one frame."""
    spots: list[XY] = []
    for figure in figures:
        spots += [marker.at for marker in figure.markers]
        for segment in figure.segments:
            if segment.role not in ENDLESS:
                spots += segment.start, segment.end
        for circle in figure.circles:
            (x, y), radius = circle.at, circle.radius
            spots += (x - radius, y - radius), (x + radius, y + radius)
        spots += [point for curve in figure.curves for point in curve.points]
        spots += [corner for region in figure.regions for corner in region.corners]
        half = bar_width(figure) / 2 if figure.bars else 0
        for x, y in (bar.top for bar in figure.bars):
            spots += (x - half, 0), (x + half, y)
        spots += [(x, spots[0][1] if spots else 0) for x, _ in figure.x_ticks]
    xs, ys = zip(*spots or [(0, 0)], strict=True)
    # A mean between the lines should not change the grid from the question's.
    data = [m.at for figure in figures for m in figure.markers if "centre" not in m.role]
    data += [point for figure in figures for curve in figure.curves for point in curve.points]
    data = data + [bar.top for figure in figures for bar in figure.bars] or spots
    whole = not any(x % 1 for x, _ in data), not any(y % 1 for _, y in data)
    return Extent(min(xs), max(xs), min(ys), max(ys), whole)


class _Cells(NamedTuple):
    """An axis from `first` to `last` times the step, which is `digit` times 10 to the `power`."""

    digit: int
    power: int
    first: int
    last: int


class Axis(NamedTuple):
    low: float
    high: float
    # In pixels, from the low end.
    length: float
    lines: tuple[float, ...]
    # Each numbered or named tick's place, markup and width.
    ticks: tuple[tuple[float, str, float], ...]


class Frame(NamedTuple):
    """A plot's axes. Pixels count right and down from its bottom left, so y is negative inside."""

    x: Axis
    y: Axis

    def pixel(self, at: XY) -> XY:
        x, y = self
        return (
            (at[0] - x.low) / (x.high - x.low) * x.length,
            (y.low - at[1]) / (y.high - y.low) * y.length,
        )


def _step(span: float, cells: int, whole: bool, *ends: float) -> tuple[int, int]:
    """The least of 1, 2 or 5 times a power of ten that covers `span` in so many cells."""
    size = max(map(abs, ends))
    if not span:
        span = cells if whole or size > 1 else size
    # Finer steps than this would be lost in a float.
    least = max(span / cells, size * 1e-14, 1 if whole else 1e-300)
    power = floor(log10(least))
    return next(((d, power) for d in (1, 2, 5) if d * 10.0**power >= least * 0.999), (1, power + 1))


def _cells(low: float, high: float, step: tuple[int, int], fewest: int, pad: float) -> _Cells:
    size = step[0] * 10.0 ** step[1]
    first, last = floor(low / size - pad + 1e-9), ceil(high / size + pad - 1e-9)
    lacking = max(0, fewest - (last - first))
    return _Cells(*step, first - lacking // 2, last + (lacking + 1) // 2)


@lru_cache(maxsize=2048)
def _axis(cells: _Cells, length: float, upright: bool) -> Axis:
    numbers = range(cells.first, cells.last + 1)
    values = [Decimal(number * cells.digit).scaleb(cells.power) for number in numbers]
    cell = length / (len(numbers) - 1)
    lines = tuple(round(index * cell, 1) for index in range(len(numbers)))
    texts = [typeset(text, TICK_SIZE) for text in tick_numbers(values)]
    room = TICK_SIZE + 3 if upright else max(width for _, width in texts) + 6
    strides = (1, 2, 4, 10) if cells.digit == 5 else (1, 2, 5, 10)
    stride = next((n for n in strides if n * cell >= room), 10)
    ticks = [
        (place, *text)
        for number, place, text in zip(numbers, lines, texts, strict=True)
        if number % stride == 0
    ]
    if len(ticks) < 2:
        ticks = [(lines[0], *texts[0]), (lines[-1], *texts[-1])][: 1 + (length >= room)]
    return Axis(float(values[0]), float(values[-1]), length, lines, tuple(ticks))


def _named(axis: Axis, names: tuple[tuple[float, str], ...]) -> Axis:
    """The axis with names for numbers. A name that would run into the last is left out."""
    scale = axis.length / (axis.high - axis.low)
    ticks: list[tuple[float, str, float]] = []
    for x, name in sorted(names):
        place, (markup, width) = round((x - axis.low) * scale, 1), typeset(name, TICK_SIZE)
        if not ticks or place - ticks[-1][0] >= (width + ticks[-1][2]) / 2:
            ticks.append((place, markup, width))
    return axis._replace(ticks=tuple(ticks))


@lru_cache(maxsize=1024)
def _line(extent: Extent) -> Frame:
    left, right, *_ = extent
    cells = _cells(left, right, _step(right - left, 22, extent.whole[0], left, right), 4, 0.4)
    length = min(_LINE_WIDTH, 1.5 * _LARGEST_CELL * (cells.last - cells.first))
    return Frame(_axis(cells, length, False), Axis(0, 1, 0, (), ()))


@lru_cache(maxsize=1024)
def _plane(extent: Extent) -> Frame:
    left, right, bottom, top, whole = extent
    width, height = _PLANE_SIZE
    step = _step(max((right - left) * height / width, top - bottom), 14, all(whole), *extent[:4])
    across, up = _cells(left, right, step, 4, 0.4), _cells(bottom, top, step, 4, 0.4)
    columns, rows = across.last - across.first, up.last - up.first
    # Whole pixels keep the grid's lines sharp and even.
    cell = min(width // columns, height // rows, _LARGEST_CELL)
    return Frame(_axis(across, cell * columns, False), _axis(up, cell * rows, True))


def _chart(extent: Extent, figure: Figure) -> Frame:
    left, right, bottom, top, whole = extent
    names = figure.x_ticks
    width, height = _CHART_SIZE
    from_zero = 0 <= bottom <= top / 2
    bottom = 0 if from_zero else bottom
    up = _cells(bottom, top, _step(top - bottom, 7, whole[1], bottom, top), 2, 0.2)
    # A curve runs from edge to edge, so that a probability's axis stops at 0 and 1.
    pad = 0 if figure.curves else 0.2
    across = _cells(left, right, _step(right - left, 12, whole[0], left, right), 2, pad)
    if names:
        needed = (len(names) + 2) * (max(typeset(name, TICK_SIZE)[1] for _, name in names) + 4)
        width = min(max(width, ceil(needed)), _WIDEST_CHART)
    up = up._replace(first=0) if from_zero else up
    return Frame(_axis(across, width, False), _axis(up, height, True))


def frame_of(figure: Figure, extent: Extent | None = None) -> Frame:
    extent = extent or extent_of(figure)
    if figure.frame == "chart":
        frame = _chart(extent, figure)
    else:
        frame = _line(extent) if figure.frame == "line" else _plane(extent)
    return frame._replace(x=_named(frame.x, figure.x_ticks)) if figure.x_ticks else frame
