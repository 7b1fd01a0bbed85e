"""The CSS that wording's HTML needs, and the font without which brackets do not stretch."""

import re
from base64 import b64encode
from functools import cache

from byhand.templating import TEMPLATES

_FONTS = TEMPLATES / "html" / "fonts"
# The characters that the smaller font may lack. It has the italics of the others too.
UNCOMMON = re.compile("[^\0-ǿˆ˜Α-ϵ‐-’′‖…₀-₉ℒℓℝ→∂∇∈∏∑−√∞∣≈≠≤≥⊤⋅⋯𝐀-𝐳𝜶𝝁𝟎-𝟗]")


@cache
def math_font() -> bytes:
    """Part of STIX Two Math, as WOFF. Its licence lies beside it."""
    return (_FONTS / "stix-two-math.woff").read_bytes()


def _font_face(url: str, format: str) -> str:
    return f'@font-face{{font-family:"byhand math";src:url({url}) format("{format}")}}\n'


@cache
def font_face(url: str = "") -> str:
    """The CSS rule for the math font, which is served at `url` or else held in the rule itself."""
    url = url or f"data:font/woff;base64,{b64encode(math_font()).decode()}"
    return _font_face(url, "woff")


@cache
def _smaller_font_face() -> str:
    font = (_FONTS / "stix-two-math-common.woff2").read_bytes()
    return _font_face(f"data:font/woff2;base64,{b64encode(font).decode()}", "woff2")


def font_face_for(page: str) -> str:
    """The rule for the smaller math font if that can set all of a page, or else for the whole."""
    return font_face() if UNCOMMON.search(page) else _smaller_font_face()


def stylesheet(font_url: str = "") -> str:
    """The CSS for light and dark colours, and for formulas, tables and figures."""
    return font_face(font_url) + (TEMPLATES / "html" / "content.css").read_text(encoding="utf-8")
