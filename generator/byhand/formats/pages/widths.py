"""About how wide wording is, in ems, for breaking lines and tables alike in every format."""

from collections.abc import Sequence
from functools import lru_cache

from markdown_it.token import Token

from byhand.formats.pages.columns import NARROWEST
from byhand.formats.tex.breaking import broken
from byhand.formats.tex.parser import Row, parse, text_width, width_of

# A longer word may be broken anywhere.
LONGEST_WORD = 24
# How much wider the bold type of a table's header is.
BOLD = 1.15
_text_width = lru_cache(maxsize=4096)(text_width)


def matrix_rows(row: Row) -> int:
    """How many rows the formula's tallest matrix has, or 0 if it has no matrix."""
    inner = (matrix_rows(arg) for node in row if node.tall for arg in node.args)
    return max([0, *inner, *(len(node.args) for node in row if node.kind == "table")])


@lru_cache(maxsize=8192)
def _formula_width(formula: str) -> float:
    return width_of(parse(formula))


def line_width(line: Sequence[Token], weight: float = 1) -> float:
    """The width of some tokens on one line. `weight` is how much wider than usual the type is."""
    return sum(
        [
            _formula_width(token.content)
            if token.type == "math_inline"
            else weight * _text_width(token.content) + 0.1
            for token in line
        ]
    )


def least_width(token: Token, weight: float) -> float:
    """The width of the token's widest piece that cannot be broken."""
    if token.type == "math_inline":
        lines = broken(parse(token.content), NARROWEST + 3, leading=False)
        return max(map(width_of, lines))
    word = max(token.content.split(), key=len, default="")
    return weight * text_width(word[: LONGEST_WORD + 7])
