"""The CSS that wording's HTML needs, and the font without which brackets do not stretch."""

from base64 import b64encode
from functools import cache

from byhand.templating import TEMPLATES


@cache
def math_font() -> bytes:
    """Part of STIX Two Math, as WOFF. Its licence lies beside it."""
    return (TEMPLATES / "html" / "fonts" / "stix-two-math.woff").read_bytes()


@cache
def font_face(url: str = "") -> str:
    """The CSS rule for the math font, which is served at `url` or else held in the rule itself."""
    url = url or f"data:font/woff;base64,{b64encode(math_font()).decode()}"
    return f'@font-face{{font-family:"byhand math";src:url({url}) format("woff")}}\n'


def stylesheet(font_url: str = "") -> str:
    """The CSS for light and dark colours, and for formulas, tables and figures."""
    return font_face(font_url) + (TEMPLATES / "html" / "content.css").read_text(encoding="utf-8")
