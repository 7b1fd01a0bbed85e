"""A figure as PNG or PDF, for the formats that take no SVG. Typst draws both from the SVG."""

import json
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Literal

from byhand import parallel
from byhand.formats.figures.svg import drawing, svg
from byhand.formats.pdf.typesetting import fonts
from byhand.reading.pictures import Picture, own_picture
from byhand.record.figure import Figure

if TYPE_CHECKING:
    import typst

# Pixels of a PNG to a CSS pixel of the figure, of which there are 96 to the inch.
SCALE = 1.5
# How many figures Typst draws in one call, and how many calls are worth a worker's start.
_BATCH, _BATCHES_A_CORE = 50, 2
_PAGES = b"""
#set document(date: none)
#set page(width: auto, height: auto, margin: 0pt)
#for figure in json(bytes(sys.inputs.figures)) { page(image(bytes(figure), format: "svg")) }
"""


@cache
def _compiler() -> "typst.Compiler":
    import typst

    return typst.Compiler(font_paths=fonts(False))


def _drawn(figures: Sequence[Figure], format: Literal["png", "pdf"]) -> list[bytes]:
    """A PNG for each figure, or one PDF with a page for each."""
    inputs = {"figures": json.dumps([svg(figure) for figure in figures])}
    made = _compiler().compile(_PAGES, format=format, ppi=96 * SCALE, sys_inputs=inputs)
    assert made is not None
    return [made] if isinstance(made, bytes) else made


def pdf(figure: Figure) -> bytes:
    return _drawn([figure], "pdf")[0]


def png(figure: Figure) -> bytes:
    return _drawn([figure], "png")[0]


def _png_batch(figures: Sequence[Figure]) -> list[bytes]:
    return _drawn(figures, "png")


def pngs(figures: Sequence[Figure]) -> list[bytes]:
    """A PNG for each figure, in order. Equal figures are drawn once, and many use all cores."""
    distinct = list(dict.fromkeys(figures))
    batches = [distinct[start : start + _BATCH] for start in range(0, len(distinct), _BATCH)]
    made = parallel.mapped(_png_batch, batches, "Drawing pictures", _BATCHES_A_CORE)
    by_figure = dict(zip(distinct, (png for batch in made for png in batch), strict=True))
    return [by_figure[figure] for figure in figures]


def picture(figure: Figure, suffix: Literal["svg", "png", "pdf"]) -> Picture:
    """The figure drawn as `suffix`, or else the instructor's own file, with its own suffix."""
    if figure.frame == "picture":
        return own_picture(figure.picture)
    markup, width, height = drawing(figure)
    content = markup.encode() if suffix == "svg" else _drawn([figure], suffix)[0]
    return Picture(content, suffix, width, height)
