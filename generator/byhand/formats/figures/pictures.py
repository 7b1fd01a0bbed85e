"""A figure as PNG or PDF, for the formats that take no SVG."""

from collections.abc import Sequence
from functools import cache
from typing import Literal

import typst

from byhand import parallel
from byhand.formats.figures.own import Picture, own_picture
from byhand.formats.figures.svg import drawing, svg
from byhand.record.figure import Figure

# Pixels of a PNG to a CSS pixel of the figure.
SCALE = 1.5
# Typst keeps the pixels of its last ten batches, and larger ones are hardly quicker.
_BATCH = 10
_PAGES = b"""
#set document(date: none)
#set page(width: auto, height: auto, margin: 0pt)
#for figure in sys.inputs.figures.split("\\u{0}") { page(image(bytes(figure), format: "svg")) }
"""


@cache
def _compiler() -> typst.Compiler:
    return typst.Compiler(font_paths=typst.Fonts(include_system_fonts=False))


def _pages(figures: Sequence[Figure], format: "typst.OutputFormat") -> list[bytes]:
    inputs = {"figures": "\0".join(map(svg, figures))}
    made = _compiler().compile(_PAGES, format=format, ppi=96 * SCALE, sys_inputs=inputs)
    return made if isinstance(made, list) else [made or b""]


def _png_batch(figures: Sequence[Figure]) -> list[bytes]:
    return _pages(figures, "png")


def pngs(figures: Sequence[Figure]) -> list[bytes]:
    """In order, each distinct figure drawn once, on all of the crew's cores."""
    distinct = list(dict.fromkeys(figures))
    batches = [distinct[start : start + _BATCH] for start in range(0, len(distinct), _BATCH)]
    made = parallel.mapped(_png_batch, batches, "Drawing pictures", share=5)
    by_figure = dict(zip(distinct, (png for batch in made for png in batch), strict=True))
    return [by_figure[figure] for figure in figures]


def png(figure: Figure) -> bytes:
    return _png_batch([figure])[0]


def pdf(figure: Figure) -> bytes:
    return _pages([figure], "pdf")[0]


def picture(figure: Figure, suffix: Literal["svg", "png", "pdf"]) -> Picture:
    """The figure drawn as `suffix`, or else the instructor's own file, with its own suffix."""
    if figure.frame == "picture":
        return own_picture(figure.picture)
    markup, width, height = drawing(figure)
    content = markup.encode() if suffix == "svg" else _pages([figure], suffix)[0]
    return Picture(content, suffix, width, height)
