"""Wording's Markdown as tokens, from which every other format is made."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# Markdown has no lettered lists, so wording puts a bold letter after each bullet.
_LETTERED = re.compile(r"^- (?=\*\*[A-Z]\.\*\* )", re.MULTILINE)
# A blank line after which no list goes on.
_BETWEEN_BLOCKS = re.compile(r"\n\n(?=[A-Za-z$|!]|\*\*)")
# Fenced code, or a display that its own line does not close, may reach across a blank line.
_SPANS_BLOCKS = re.compile(r"```|~~~|^[^$\n]*\$\$(?!.+\$\$ *$)", re.MULTILINE)


@cache
def _parser(*without: str) -> "MarkdownIt":
    """CommonMark with tables and dollar math, less the named rules."""
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    # A line such as "[1]: a note" is text, and not a link's definition, which would vanish.
    parser.disable(["reference", "html_block", "html_inline", *without])
    return parser.use(dollarmath_plugin, allow_labels=False)


@lru_cache(maxsize=8192)
def _inline_tokens(text: str) -> "list[Token]":
    return _parser().parseInline(text)[0].children or []


def parse(markdown: str) -> "list[Token]":
    """The text's tokens, with `math_inline` and `math_block` among them. Raw HTML stays text.

    A run repeats most sentences and cells, so their tokens are shared and must not be changed.
    """
    blocks = _parser("inline", "text_join").parse(_LETTERED.sub("\n", markdown))
    for token in blocks:
        if token.type == "inline":
            token.children = _inline_tokens(token.content)
    return blocks


@lru_cache(maxsize=1024)
def read(markdown: str) -> "Sequence[Token]":
    """The tokens of a text that is likely to be asked for again."""
    return parse(markdown)


def blocks_of(markdown: str) -> list[str]:
    """The text cut into pieces that parse apart as they do together."""
    if "\n\n" not in markdown or _SPANS_BLOCKS.search(markdown):
        return [markdown]
    return _BETWEEN_BLOCKS.split(markdown)


def figure_name(token: "Token") -> str:
    """The name of the figure that an image links, or "" for any other token."""
    address = str(token.attrs.get("src", ""))
    return address.removeprefix("figure:") if address.startswith("figure:") else ""
