"""Wording's Markdown as tokens, from which every other format is made."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

# Markdown has no lettered lists, so wording puts a bold letter after each bullet.
_LETTERED = re.compile(r"^- (?=\*\*[A-Z]\.\*\* )", re.MULTILINE)


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    return parser.use(dollarmath_plugin, allow_labels=False)


def parse(markdown: str) -> list[Token]:
    """CommonMark with tables, `math_inline` and `math_block`. Raw HTML stays text."""
    return _parser().parse(_LETTERED.sub("\n", markdown))
