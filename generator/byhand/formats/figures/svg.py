"""A figure as SVG: a white card in a file, which a page's CSS can recolour when it is inline."""

from base64 import b64encode
from collections import defaultdict
from functools import cache, lru_cache
from hashlib import sha256
from math import ceil
from typing import Any, NamedTuple

import msgspec

from byhand.formats.figures.diagram import diagram_of
from byhand.formats.figures.frame import Extent, Frame, frame_of
from byhand.formats.figures.looks import Look, look
from byhand.formats.figures.scene import Mark, scene_of
from byhand.formats.figures.text import TICK_SIZE, clipped, text_width, typeset, xml_text
from byhand.reading.pictures import own_picture
from byhand.record.figure import XY, Figure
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
    entries: tuple[tuple[int, str, str], ...], width: float, y: float
) -> tuple[list[Mark], list[tuple[int, float, str]], float]:
    """A sample and a name for each cluster and unlabelled role, in rows from `y` down."""
    marks, names, x = [], [], 0.0
    for cluster, role, name in entries:
        markup, length = typeset(name, TICK_SIZE)
        if x and x + length + 14 > width:
            x, y = 0, y + _ROW
        marks.append(Mark((x + 5, y + 10), look(role, cluster, 1 if role == "ring" else 3.2), ""))
        names.append((round(x + 14), y + 14, markup))
        x += length + 27
    return marks, names, y + _ROW * bool(entries) + 1


def _curve_key(
    figure: Figure, width: float, y: float
) -> tuple[list[tuple[int, list[XY]]], list[tuple[int, float, str]], float]:
    """A length of each labelled curve and its name. Beside curves that cross, a name misleads."""
    samples, names, x = [], [], 0.0
    for series, label in dict.fromkeys((c.series, c.label) for c in figure.curves if c.label):
        markup, length = typeset(_fitted(label, width - 30), TICK_SIZE)
        if x and x + length + 30 > width:
            x, y = 0, y + _ROW
        samples.append((series, [(x, y + 10), (x + 25, y + 10)]))
        names.append((round(x + 30), y + 14, markup))
        x += length + 44
    return samples, names, y + _ROW * bool(samples)


def _key_entries(figure: Figure) -> tuple[tuple[int, str, str], ...]:
    """The group, the role and the name of each entry."""
    groups = sorted({m.cluster for m in figure.markers if m.role == "point" and m.cluster})
    named = dict(enumerate(figure.groups, 1))
    entries = [(n, "point", named.get(n, f"C_{n}")) for n in groups if named or len(groups) > 1]
    names = _KEY_NAMES | {"ring": figure.ring_name}
    roles = {m.role for m in figure.markers if names.get(m.role) and not m.label}
    return (*entries, *((0, role, names[role]) for role in sorted(roles)))


def _paths(marks: list[Mark]) -> list[tuple[str, int, str]]:
    """The style, colour and path data of each look, from the bottom layer up."""
    paths: dict[Look, list[str]] = defaultdict(list)
    for (x, y), shape, _ in marks:
        paths[shape].append(f"M{x:.1f} {y:.1f}{shape.outline}")
    return [(shape.style, shape.colour, "".join(paths[shape])) for shape in sorted(paths)]


def _framed(figure: Figure) -> Drawing:
    own = own_picture(figure.picture)
    address = f"data:{own.media_type};base64,{b64encode(own.content).decode()}"
    markup = _template().picture(xml_text(figure.alt), own.width, own.height, address)
    return Drawing(markup, own.width, own.height)


@lru_cache(maxsize=2048)
def drawing(figure: Figure, extent: Extent | None = None) -> Drawing:
    """The figure's SVG and size. An `extent` from `frame.extent_of` fixes the range shown."""
    if figure.frame == "picture":
        return _framed(figure)
    if figure.frame == "diagram":
        diagram = diagram_of(figure)
        return Drawing(_template().diagram(xml_text(figure.alt), diagram), *diagram.card[2:])
    frame = frame_of(figure, extent)
    scene = scene_of(figure, frame)
    axes, left, right, bottom = _axes(figure.frame, frame, figure.x_title, figure.y_title)
    strokes, curve_names, bottom = _curve_key(figure, right, bottom)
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
        curve_names + names,
        [
            (series, "M" + " ".join([f"{x:.1f} {y:.1f}" for x, y in path]))
            for series, path in scene.curves + strokes
            if path
        ],
        "".join([f"M{a:.1f} {b:.1f}H{c:.1f}V{d:.1f}H{a:.1f}z" for a, b, c, d in scene.bars]),
        [
            (series, "M" + " ".join([f"{x:.1f} {y:.1f}" for x, y in corners]) + "z")
            for series, corners in scene.regions
        ],
    )
    return Drawing(markup, width, height)


def svg(figure: Figure, extent: Extent | None = None) -> str:
    # The cache would keep `extent=None` apart from no extent.
    return (drawing(figure, extent) if extent else drawing(figure)).svg


@lru_cache(maxsize=512)
def name_of(figure: Figure) -> str:
    """A name that equal figures share, and that does not tell whose figure it is."""
    return sha256(msgspec.json.encode(figure)).hexdigest()[:16]


def file_name(figure: Figure, suffix: str) -> str:
    return f"{name_of(figure)}.{suffix.removeprefix('.')}"
