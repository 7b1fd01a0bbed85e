"""The text of a figure: labels with subscripts, tick numbers, and how much room they take."""

import re
from decimal import Decimal
from functools import lru_cache
from html import escape
from math import fsum
from unicodedata import east_asian_width

LABEL_SIZE = 14
TICK_SIZE = 12
_SUBSCRIPT_SCALE = 0.72
_LONGEST = 48

# XML has no way to write these.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# A subscript runs to a comma, a bracket or a comparison.
_SUBSCRIPTED = re.compile(r"([^\W_]?)_((?:(?! [<>≤≥])[^,=)])*[^,=)\s])")
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def xml_text(text: str) -> str:
    return escape(_UNPRINTABLE.sub(" ", text))


def clipped(text: str, most: int = _LONGEST) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def text_width(text: str, size: float) -> float:
    """About how wide the text is in pixels. A browser may set it in another serif font."""
    return size * fsum(
        0.27 if c in " ,.()il" else 1 if east_asian_width(c) in "WF" else 0.5 + 0.2 * c.isupper()
        for c in text
    )


@lru_cache(maxsize=4096)
def typeset(label: str, size: int) -> tuple[str, float]:
    """The content of a <text> element for a label such as "x_1, μ_2", and its width."""
    first, *rest = _SUBSCRIPTED.split(clipped(label))
    markup, width = xml_text(first), text_width(first, size)
    for letter, subscript, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        markup += (
            f'{letter}<tspan dy="3" font-size="{size * _SUBSCRIPT_SCALE:.0f}">'
            f"{xml_text(subscript)}</tspan>"
        )
        markup += f'<tspan dy="-3">{xml_text(after)}</tspan>' if after else ""
        width += text_width(letter + after, size) + text_width(subscript, size * _SUBSCRIPT_SCALE)
    return markup, width


def tick_numbers(values: list[Decimal]) -> list[str]:
    """The texts of an axis's numbers: in full, or all with powers of ten if that is shorter."""

    def scientific(value: Decimal) -> str:
        digits, power = f"{value.normalize():e}".split("e")
        return f"{digits}×10{str(int(power)).translate(_RAISED)}" if value else "0"

    texts = [f"{value.normalize():f}" for value in values]
    if (longest := max(map(len, texts))) > 7:
        short = [scientific(value) for value in values]
        texts = short if max(map(len, short)) < longest else texts
    return [text.replace("-", "−") for text in texts]
