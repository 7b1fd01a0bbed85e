"""Paints the few SVG elements of figure.svg.j2, several times faster than a general renderer."""

import io
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import cycle, pairwise
from math import ceil, cos, dist, pi, sin
from typing import Any
from xml.etree.ElementTree import Element, fromstring

import aggdraw
from PIL import Image, ImageColor, ImageDraw, ImageFont

from byhand.formats.figures.text import math_font_file
from byhand.record.figure import XY

# Pixels of a PNG to a CSS pixel of the figure.
SCALE = 1.5
# Text is set this many times too large and then reduced, so that hinting does not bend it.
_FINER = 4
# The other engine is not on every platform, and the same seed must give the same bytes.
_BASIC = ImageFont.Layout.BASIC
_SHADES = 24
_COMMAND = re.compile(r"([A-Za-z])([^A-Za-z]*)")
_NUMBER = re.compile(r"-?[\d.]+")
_HALF_CIRCLE = [(1 - cos(pi * n / 8), sin(pi * n / 8)) for n in range(1, 9)]


def _outlines(path: str) -> list[tuple[list[XY], bool]]:
    """The points of each piece of path data, and whether it is closed. An arc is a half circle."""
    pieces: list[tuple[list[XY], bool]] = []
    points: list[XY] = []
    x = y = 0.0
    for command, text in _COMMAND.findall(path):
        numbers = list(map(float, _NUMBER.findall(text)))
        if command in "Mm":
            pieces.append((points := [], False))
        if command == "z":
            pieces[-1] = points, True
        elif command == "a":
            radius = numbers[5] / 2
            points += [(x + radius * along, y + radius * up) for along, up in _HALF_CIRCLE]
            x += numbers[5]
        else:
            from_x, from_y = (0, 0) if command.islower() else (x, y)
            if command in "HhVv":
                numbers = [numbers[0], from_y] if command in "Hh" else [from_x, numbers[0]]
            for a, b in zip(numbers[::2], numbers[1::2], strict=True):
                x, y = (x + a, y + b) if command.islower() else (a, b)
                points.append((x, y))
    return [piece for piece in pieces if piece[0][1:]]


def _dashed(points: list[XY], pattern: str) -> Iterator[list[XY]]:
    lengths = cycle(map(float, pattern.split()))
    left, is_inked, dash = next(lengths), True, points[:1]
    for (x, y), end in pairwise(points):
        while (length := dist((x, y), end)) > left:
            x, y = x + (end[0] - x) * left / length, y + (end[1] - y) * left / length
            if is_inked:
                yield [*dash, (x, y)]
            left, is_inked, dash = next(lengths), not is_inked, [(x, y)]
        left -= length
        dash.append(end)
    if is_inked:
        yield dash


@lru_cache(maxsize=512)
def _strokes(path: str, dashes: str, origin: XY) -> list[tuple[list[float], bool]]:
    """In the pixels of the PNG. Grids recur, and so are kept."""
    pieces = _outlines(path)
    if dashes:
        pieces = [(dash, False) for points, _ in pieces for dash in _dashed(points, dashes)]
    left, top = origin
    return [
        ([n for x, y in points for n in ((x - left) * SCALE, (y - top) * SCALE)], is_closed)
        for points, is_closed in pieces
    ]


def _paint(canvas: Any, shape: Element, origin: XY) -> None:
    get = shape.attrib.get
    opacity = 255 * float(get("opacity", 1))
    width = float(get("stroke-width", 1)) * SCALE
    pen = aggdraw.Pen(ImageColor.getrgb(get("stroke", "")), width, int(opacity))
    if shape.tag.endswith("ellipse"):
        x, y, across, up = (float(get(name, 0)) for name in ("cx", "cy", "rx", "ry"))
        x, y = x - origin[0], y - origin[1]
        canvas.ellipse([n * SCALE for n in (x - across, y - up, x + across, y + up)], pen)
        return
    fill, filling = get("fill"), int(opacity * float(get("fill-opacity", 1)))
    brush = fill and aggdraw.Brush(ImageColor.getrgb(fill), filling)
    for points, is_closed in _strokes(get("d", ""), get("stroke-dasharray", ""), origin):
        if is_closed:
            canvas.polygon(points, pen, brush)
        else:
            canvas.line(points, pen)


@cache
def _font(size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(math_font_file(), size * SCALE * _FINER, layout_engine=_BASIC)


@lru_cache(maxsize=4096)
def _lettering(runs: tuple[tuple[str, float, float], ...]) -> tuple[Image.Image, int]:
    """The ink of some runs of text, each with its size and its drop; and the baseline's row."""
    widths = [_font(size).getlength(text) for text, size, _ in runs]
    baseline = ceil(runs[0][1] * SCALE)
    ink = Image.new("L", ((ceil(sum(widths) / _FINER) + 2) * _FINER, 2 * baseline * _FINER))
    x, y, writer = float(_FINER), float(baseline * _FINER), ImageDraw.Draw(ink)
    for (text, size, drop), width in zip(runs, widths, strict=True):
        y += drop * SCALE * _FINER
        writer.text((x, y), text, 255, _font(size), "ls")
        x += width
    return ink.reduce(_FINER), baseline


def _write(image: Image.Image, group: Element, style: dict[str, str], origin: XY) -> None:
    style = style | group.attrib
    size, colour = float(style["font-size"]), ImageColor.getrgb(style["fill"])
    share = {"middle": 0.5, "end": 1}.get(style.get("text-anchor", ""), 0)
    for text in group:
        if not text.tag.endswith("text"):
            _write(image, text, style, origin)
            continue
        runs = [(text.text or "", size, 0.0)]
        for span in text:
            lowered = span.text or "", float(span.get("font-size", size)), float(span.get("dy", 0))
            runs += lowered, (span.tail or "", size, 0)
        ink, baseline = _lettering(tuple(runs))
        x, y = float(text.get("x", 0)), float(text.get("y", 0))
        back, up = 1 + share * (ink.width - 2), float(baseline)
        if text.get("transform"):
            x, y, back, up = y, -x, up, ink.width - back
            ink = ink.transpose(Image.Transpose.ROTATE_90)
        corner = round((x - origin[0]) * SCALE - back), round((y - origin[1]) * SCALE - up)
        image.paste(colour, corner, ink)


@lru_cache(maxsize=256)
def _palette(colours: frozenset[str]) -> Image.Image:
    """Each colour in shades to white. A PNG with a palette is quicker to pack, and smaller."""
    shades = min(_SHADES, 255 // len(colours))
    levels = [255, 255, 255]
    for colour in map(ImageColor.getrgb, sorted(colours)):
        # Shades very near white would be taken for the background.
        steps = min(shades, (255 - min(colour)) // 10)
        levels += [255 - (255 - n) * step // steps for step in range(1, steps + 1) for n in colour]
    palette = Image.new("P", (1, 1))
    palette.putpalette(levels)
    return palette


def painted(svg: str) -> bytes:
    root = fromstring(svg)
    left, top, width, height = map(float, root.attrib["viewBox"].split())
    size = round(width * SCALE), round(height * SCALE)
    canvas = aggdraw.Draw("RGB", size, "white")
    for shape in root:
        if shape.tag.endswith(("path", "ellipse")):
            _paint(canvas, shape, (left, top))
    image = Image.frombytes("RGB", size, canvas.tobytes())
    for group in root.iterfind("{*}g"):
        _write(image, group, {}, (left, top))
    palette = _palette(frozenset(re.findall(r'(?:stroke|fill)="(#\w{6})"', svg)))
    packed = io.BytesIO()
    image.quantize(palette=palette, dither=Image.Dither.NONE).save(packed, "PNG", compress_level=2)
    return packed.getvalue()
