"""A figure's texts, lifted out of its SVG and set by Typst over it.

Typst reads a font afresh for each text of an SVG, which was a fifth of the work of a paper.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring

from byhand.escaping import typst_string

_TEXT = re.compile(r"<text .*?</text>")
_SIDES = {"start": ("left", 0), "middle": ("center", 0.5), "end": ("right", 1)}


def _content(text: Element) -> str:
    parts = [typst_string(text.text or "")]
    for span in text:
        string = typst_string(span.text or "")
        parts.append(f"sub({string})" if "font-size" in span.attrib else string)
        parts += [typst_string(span.tail)] if span.tail else []
    return "+".join(parts)


def _placed(group: Element, box: list[float], scale: float, anchor: str) -> Iterator[str]:
    left, top, width, _ = box
    anchor = group.get("text-anchor", anchor)
    side, share = _SIDES[anchor]
    if size := group.get("font-size"):
        yield f'set text({float(size) * scale:.2f}pt, rgb("{group.get("fill")}"))'
    for child in group:
        if child.tag.endswith("}g"):
            yield f"{{{';'.join(_placed(child, box, scale, anchor))}}}"
        elif child.tag.endswith("}text"):
            x, y, content = float(child.attrib["x"]), float(child.attrib["y"]), _content(child)
            if "transform" in child.attrib:
                # The title of the upright axis, which is turned a quarter to the left.
                x, y, content = y, -x, f"rotate(-90deg,origin:top+{side},{content})"
            x, y = x - left - share * width, y - top
            yield f"place(top+{side},dx:{x * scale:.1f}pt,dy:{y * scale:.1f}pt,{content})"


@lru_cache(maxsize=256)
def lifted(svg: str, centimetres: float) -> tuple[str, str]:
    """The SVG without its texts, and Typst code that puts them in a box of its size."""
    root = fromstring(svg)
    box = [*map(float, root.attrib["viewBox"].split())]
    scale = centimetres * 72 / 2.54 / box[2]
    return _TEXT.sub("", svg), f"{{{';'.join(_placed(root, box, scale, 'start'))}}}"
