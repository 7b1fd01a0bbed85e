"""Wording's Markdown as tokens, from which every other format is made."""

from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    return parser.use(dollarmath_plugin, allow_labels=False)


def parse(markdown: str) -> list[Token]:
    """CommonMark with tables, `math_inline` and `math_block`. Raw HTML stays text."""
    return _parser().parse(markdown)
