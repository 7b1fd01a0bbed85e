"""About how wide wording's tokens are, in ems."""

from collections.abc import Sequence
from functools import lru_cache

from byhand.formats.pages.columns import NARROWEST
from byhand.formats.pages.tokens import Item
from byhand.formats.tex.breaking import broken
from byhand.formats.tex.parser import Row, is_tall, parse, shape_of, text_width, width_of

# A longer word may be broken anywhere.
LONGEST_WORD = 24
# How much wider the bold type of a table's header is.
BOLD = 1.15
_text_width = lru_cache(maxsize=4096)(text_width)


def matrix_rows(row: Row) -> int:
    """Of its tallest matrix; 0 if it has none."""
    inner = (matrix_rows(arg) for node in row if node.tall for arg in node.args)
    return max([0, *inner, *(len(node.args) for node in row if node.kind == "table")])


@lru_cache(maxsize=8192)
def _size(shape: str) -> tuple[float, float]:
    row = parse(shape)
    return width_of(row), max(1.35 * matrix_rows(row), 1.4) if is_tall(row) else 0


def formula_size(formula: str) -> tuple[float, float]:
    """Its width, and how much taller than a line of text it is at display size."""
    try:
        return _size(shape_of(formula))
    except ValueError:
        # Refused in its own digits.
        return _size(formula)


def line_width(line: Sequence[Item], weight: float = 1) -> float:
    """`weight` is how much wider the type is than usual."""
    return sum(
        [
            formula_size(token.content)[0]
            if token.type == "math_inline"
            else weight * _text_width(token.content) + 0.1
            for token in line
        ]
    )


def least_width(token: Item, weight: float) -> float:
    """Of its widest piece that cannot be broken."""
    if token.type == "math_inline":
        lines = broken(parse(shape_of(token.content)), NARROWEST + 3, leading=False)
        return max(map(width_of, lines))
    word = max(token.content.split(), key=len, default="")
    return weight * text_width(word[: LONGEST_WORD + 7])
