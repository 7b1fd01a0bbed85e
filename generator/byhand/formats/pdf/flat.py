"""A formula with nothing stacked in it, as a run of text that looks the same.

Typst shapes each glyph of an equation by itself, and most formulas are only `(3-1)^2=4` or `x_1`.
"""

import re
import unicodedata

from byhand.formats.tex.parser import FIRST_BLANK, Node, Row
from byhand.formats.tex.symbols import SYMBOLS

# Spaces at which no line breaks, about as wide as TeX's round each role.
_NARROW, _WIDE = "\u202f", "\u00a0"
_SPACING = {"relation": f"{_WIDE}{{}}{_WIDE}", "sum": f"{_NARROW}{{}}{_NARROW}"}
_SPACING |= {"product": _SPACING["sum"], "comma": f"{{}}{_NARROW}"}
_SIGNS = frozenset("+−=≈<>≤≥≠⋅×→(){}[],/.!")
_ARITHMETIC = re.compile(f"[ -~−{_NARROW}{_WIDE}{FIRST_BLANK}-\U0010ffff]*")
_ALPHABETS = {"": "ITALIC", r"\mathbf": "BOLD", r"\boldsymbol": "BOLD ITALIC"}


def _letter(letter: str, style: str) -> str:
    name = unicodedata.name(letter).replace("LETTER ", "").partition(" ")[2]
    return (
        "ℎ"
        if (letter, style) == ("h", "")
        else unicodedata.lookup(f"MATHEMATICAL {_ALPHABETS[style]} {name}")
    )


def _flat(node: Node, style: str = "") -> str:
    """Raises KeyError for what only an equation can show."""
    text = SYMBOLS[node.name].text if node.kind == "symbol" and not node.text else node.name
    if node.kind == "number":
        return f"#strong[{text}];" if style else text
    if node.kind == "letter" or (
        node.kind == "symbol" and "α" <= text <= "ω" and style != r"\mathbf"
    ):
        return _letter(text, style)
    if node.kind == "symbol" and text in _SIGNS and not style:
        return _SPACING.get(node.role, "{}").format("\\" * (text in "[]/.") + text)
    if node.kind == "command" and node.name in _ALPHABETS and node.name:
        return "".join([_flat(inner, node.name) for inner in node.args[0]])
    if node.kind == "scripts" and not node.text and node.role in ("plain", "close"):
        (base,), below, above = node.args
        if [inner.kind for inner in (*below, *above)] in (["number"], ["letter"]):
            return (
                f"{_flat(base, style)}#{'sub' if below else 'super'}[{_flat((below or above)[0])}];"
            )
    raise KeyError(node.name)


def flat(row: Row) -> str | None:
    """Typst markup, or None if the formula needs an equation."""
    try:
        text = "".join(map(_flat, row)).strip(_WIDE + _NARROW)
    except KeyError:
        return None
    # At the start of a line or after a call, these would be Typst's own.
    text = "\\" * text.startswith(("(", "=", "+")) + text
    # One change of font is cheaper than many, and the text's own serves for arithmetic.
    return text if _ARITHMETIC.fullmatch(text) else f"#math-text[{text}];"
