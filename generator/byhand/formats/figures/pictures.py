"""A figure as PNG or PDF, for the formats that take no SVG."""

import io
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Literal

from byhand import parallel
from byhand.formats.figures.own import Picture, own_picture
from byhand.formats.figures.svg import drawing, svg
from byhand.record.figure import Figure

if TYPE_CHECKING:
    import typst

_BATCH = 50
_PAGE = b"""
#set document(date: none)
#set page(width: auto, height: auto, margin: 0pt)
#image(bytes(sys.inputs.figure), format: "svg")
"""


@cache
def _compiler() -> "typst.Compiler":
    import typst

    return typst.Compiler(font_paths=typst.Fonts(include_system_fonts=False))


def pdf(figure: Figure) -> bytes:
    made = _compiler().compile(_PAGE, format="pdf", sys_inputs={"figure": svg(figure)})
    assert isinstance(made, bytes)
    return made


def png(figure: Figure) -> bytes:
    from PIL import Image

    from byhand.formats.figures.raster import SCALE, painted

    if figure.frame != "picture":
        return painted(svg(figure))
    own = own_picture(figure.picture)
    size = round(own.width * SCALE), round(own.height * SCALE)
    Image.open(io.BytesIO(own.content)).convert("RGBA").resize(size).save(
        file := io.BytesIO(), "PNG"
    )
    return file.getvalue()


def _png_batch(figures: Sequence[Figure]) -> list[bytes]:
    return list(map(png, figures))


def pngs(figures: Sequence[Figure]) -> list[bytes]:
    """In order, each distinct figure drawn once, on all of the crew's cores."""
    distinct = list(dict.fromkeys(figures))
    batches = [distinct[start : start + _BATCH] for start in range(0, len(distinct), _BATCH)]
    made = parallel.mapped(_png_batch, batches, "Drawing pictures", share=5)
    by_figure = dict(zip(distinct, (png for batch in made for png in batch), strict=True))
    return [by_figure[figure] for figure in figures]


def picture(figure: Figure, suffix: Literal["svg", "png", "pdf"]) -> Picture:
    """The figure drawn as `suffix`, or else the instructor's own file, with its own suffix."""
    if figure.frame == "picture":
        return own_picture(figure.picture)
    markup, width, height = drawing(figure)
    content = markup.encode() if suffix == "svg" else {"png": png, "pdf": pdf}[suffix](figure)
    return Picture(content, suffix, width, height)
