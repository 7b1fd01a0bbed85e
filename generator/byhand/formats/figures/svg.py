"""A figure as SVG: a white card in a file, which a page's CSS can recolour when it is inline."""

from collections import defaultdict
from functools import cache, lru_cache
from hashlib import sha256
from math import ceil
from typing import Any, NamedTuple

import msgspec

from byhand.formats.figures.frame import Extent, Frame, frame_of
from byhand.formats.figures.marks import Look, look
from byhand.formats.figures.scene import Mark, scene_of
from byhand.formats.figures.text import TICK_SIZE, clipped, text_width, typeset, xml_text
from byhand.record.figure import Figure
from byhand.templating import environment

_MARGIN = 6
_ROW = 17
_KEY_NAMES = {"old-centre": "before", "noise": "noise"}


class Drawing(NamedTuple):
    svg: str
    # In CSS pixels.
    width: int
    height: int


@cache
def _template() -> Any:
    return environment().get_template("figure/figure.svg.j2").module


def _fitted(title: str, room: float) -> str:
    return clipped(title, int(len(title) * room / max(text_width(title, TICK_SIZE), 1)))


@lru_cache(maxsize=1024)
def _axes(kind: str, frame: Frame, x_title: str, y_title: str) -> tuple[str, float, float, float]:
    """The markup of the grid and its numbers, and how far that goes left, right and down."""
    x, y = frame
    y_title = y_title if kind != "line" else ""
    numbers = max((width + 5 for *_, width in y.ticks), default=0)
    x_title, y_title = _fitted(x_title, x.length + 60), _fitted(y_title, y.length + 24)
    overhang = (text_width(x_title, TICK_SIZE) - x.length) / 2
    left = max(
        numbers + (_ROW + 3) * bool(y_title), overhang, *(w / 2 - at for at, _, w in x.ticks)
    )
    right = max(x.length + max(overhang, 0), *(at + width / 2 for at, _, width in x.ticks))
    zero = frame.pixel((0, 0))
    titles = xml_text(x_title), xml_text(y_title)
    markup = _template().axes(kind, x, y, zero, round(numbers), *titles)
    return markup, left, right, _ROW * (1 + bool(x_title)) + 4 * (kind == "line")


@lru_cache(maxsize=256)
def _key(
    entries: tuple[tuple[int, str], ...], width: float, y: float
) -> tuple[list[Mark], list[tuple[int, float, str]], float]:
    """A sample and a name for each cluster and unlabelled role, in rows from `y` down."""
    marks, names, x = [], [], 0.0
    for cluster, role in entries:
        markup, length = typeset(_KEY_NAMES.get(role, f"C_{cluster}"), TICK_SIZE)
        if x and x + length + 14 > width:
            x, y = 0, y + _ROW
        marks.append(Mark((x + 5, y + 10), look(role, cluster, 3.2), ""))
        names.append((round(x + 14), y + 14, markup))
        x += length + 27
    return marks, names, y + _ROW * bool(entries) + 1


def _key_entries(figure: Figure) -> tuple[tuple[int, str], ...]:
    clusters = {m.cluster for m in figure.markers if m.role == "point" and m.cluster}
    roles = {m.role for m in figure.markers if m.role in _KEY_NAMES and not m.label}
    entries = [(n, "point") for n in sorted(clusters) if len(clusters) > 1]
    return (*entries, *((0, role) for role in sorted(roles)))


def _paths(marks: list[Mark]) -> list[tuple[str, int, str]]:
    """The style, colour and path data of each look, from the bottom layer up."""
    paths: dict[Look, list[str]] = defaultdict(list)
    for (x, y), shape, _ in marks:
        paths[shape].append(f"M{x:.1f} {y:.1f}{shape.outline}")
    return [(shape.style, shape.colour, "".join(paths[shape])) for shape in sorted(paths)]


@lru_cache(maxsize=2048)
def drawing(figure: Figure, extent: Extent | None = None) -> Drawing:
    """`extent` fixes the range shown, for a series of figures: see `svg_frame.extent_of`."""
    frame = frame_of(figure, extent)
    scene = scene_of(figure, frame)
    axes, left, right, bottom = _axes(figure.frame, frame, figure.x_title, figure.y_title)
    samples, names, bottom = _key(_key_entries(figure), right, bottom)
    left = ceil(max([left, *(-box[0] for box, _ in scene.labels)])) + _MARGIN
    width = left + ceil(max([right, *(box[2] for box, _ in scene.labels)])) + _MARGIN
    top = ceil(-scene.top) + _MARGIN + 2
    height = top + ceil(bottom) + _MARGIN // 2
    # Even sizes stay whole pixels in a PNG, which keeps it sharp.
    width, height = width + width % 2, height + height % 2
    markup = _template().figure(
        xml_text(figure.alt),
        (left, top, width, height),
        axes,
        {
            role: "".join([f"M{a:.1f} {b:.1f}L{c:.1f} {d:.1f}" for a, b, c, d in lines])
            for role, lines in scene.lines.items()
            if lines
        },
        [[round(number, 1) for number in ellipse] for ellipse in scene.ellipses],
        _paths(scene.marks + samples),
        "".join([f"M{a:.0f} {b:.0f}H{c:.0f}V{d:.0f}H{a:.0f}z" for a, b, c, d in scene.patches]),
        [(round((box[0] + box[2]) / 2), round(box[3] - 4), text) for box, text in scene.labels],
        names,
    )
    return Drawing(markup, width, height)


def svg(figure: Figure, extent: Extent | None = None) -> str:
    return drawing(figure, extent).svg


def file_name(figure: Figure, suffix: str) -> str:
    """The same for equal figures, and nothing that tells whose figure it is."""
    return f"{sha256(msgspec.json.encode(figure)).hexdigest()[:16]}.{suffix.removeprefix('.')}"
