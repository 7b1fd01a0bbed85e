"""A figure's texts, lifted out of its SVG and set by Typst over it.

Typst reads a font afresh for each text of an SVG, which was a fifth of the work of a paper.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring

from byhand.escaping import typst_string

_TEXT = re.compile(r"<text .*?</text>")
_SIDES = {"start": "left", "middle": "center", "end": "right"}


def _words(text: Element) -> str:
    """Typst strings that are by turns on the line and below it."""
    parts = [text.text or ""]
    for span in text:
        if "font-size" in span.attrib:
            parts += span.text or "", span.tail or ""
        else:
            parts[-1] += (span.text or "") + (span.tail or "")
    return ",".join(map(typst_string, parts))


def _groups(
    group: Element, inherited: dict[str, str], box: list[float], scale: float
) -> Iterator[str]:
    style, texts = inherited | group.attrib, []
    for child in group:
        if child.tag.endswith("}g"):
            yield from _groups(child, style, box, scale)
        elif child.tag.endswith("}text"):
            x, y = float(child.attrib["x"]), float(child.attrib["y"])
            # The title of the upright axis is turned a quarter to the left.
            x, y, angle = (y, -x, -90) if "transform" in child.attrib else (x, y, 0)
            at = f"{(x - box[0]) * scale:.1f},{(y - box[1]) * scale:.1f}"
            texts.append(f"({at},{angle},{_words(child)})")
    if texts:
        size, side = float(style["font-size"]) * scale, _SIDES[style.get("text-anchor", "start")]
        yield f'letters({size:.1f}pt,rgb("{style["fill"]}"),{side},{",".join(texts)})'


@lru_cache(maxsize=256)
def lifted(svg: str, centimetres: float) -> tuple[str, str]:
    """The SVG without its texts, and Typst code that puts them back from its top left corner."""
    root = fromstring(svg)
    box = [*map(float, root.attrib["viewBox"].split())]
    scale = centimetres * 72 / 2.54 / box[2]
    return _TEXT.sub("", svg), f"{{{';'.join(_groups(root, {}, box, scale))}}}"
