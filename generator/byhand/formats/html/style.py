"""The CSS that `html_fragments` needs, and the font without which brackets do not stretch."""

import os
from base64 import b64encode
from contextlib import suppress
from functools import cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path

from platformdirs import user_cache_path

from byhand.formats.figures.text import math_font_file
from byhand.formats.tex.symbols import SYMBOLS
from byhand.templating import TEMPLATES

# The same on every page, so that the font tells nothing of the answers.
_RANGES = (
    " ~",
    "ΑΩ",
    "αω",
    "𝐀𝑧",  # bold, then italic
    "𝒜𝒵",  # script
    "𝛥𝛥",
    "𝛴𝛷",
    "𝛼𝜛",
    "𝜶𝝎",
    "𝟎𝟗",
)
_SYMBOLS = (
    "⁰¹²³⁴⁵⁶⁷⁸⁹⁻\u00a0\u0302\u0304\u0305¯ˆ±·×÷‖…′‾ℎℓℝ←→↦⇒⇔∀∂∃∅∇∈∉∏∑−∖∗√∝∞∣∥∩∪∼≈≠≡≤≥⊂⊆⊤⋅⋯⌈⌉⌊⌋⟨⟩⟹✓"
    "˜˙¨⏞⏟ℬℰℱℋℐℒℳℛ" + "".join(symbol.text for symbol in SYMBOLS.values())
)


def _subset(source: Path) -> bytes:
    from fontTools.subset import Options, Subsetter
    from fontTools.ttLib import TTFont

    font = TTFont(source, recalcTimestamp=False)
    # The names hold the font's copyright and licence.
    subsetter = Subsetter(Options(hinting=False, layout_features=[], name_IDs=["*"]))
    codes = [
        code for first, last in map(tuple, _RANGES) for code in range(ord(first), ord(last) + 1)
    ]
    subsetter.populate(unicodes=codes, text=_SYMBOLS)
    subsetter.subset(font)
    font.flavor = "woff"
    font.save(made := BytesIO())
    return made.getvalue()


@cache
def math_font() -> bytes:
    """Part of STIX Two Math (SIL Open Font License) as WOFF, cut once and kept in the cache."""
    source = math_font_file()
    recipe = sha256(repr((_RANGES, _SYMBOLS, source.stat().st_size)).encode()).hexdigest()[:16]
    kept = user_cache_path("byhand", appauthor=False) / f"math-{recipe}.woff"
    with suppress(OSError):
        return kept.read_bytes()
    font = _subset(source)
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        draft = kept.with_suffix(f".{os.getpid()}")
        draft.write_bytes(font)
        draft.replace(kept)
    return font


@cache
def font_face(url: str = "") -> str:
    """The rule for `math_font()`: served at `url`, or else held in the rule itself."""
    url = url or f"data:font/woff;base64,{b64encode(math_font()).decode()}"
    return f'@font-face{{font-family:"byhand math";src:url({url}) format("woff")}}\n'


def stylesheet(font_url: str = "") -> str:
    """Colours for light and dark, and the look of formulas, tables and figures."""
    return font_face(font_url) + (TEMPLATES / "html" / "content.css").read_text(encoding="utf-8")
