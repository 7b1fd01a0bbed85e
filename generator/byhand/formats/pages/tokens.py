"""Wording's Markdown as tokens, from which every other format is made.

Parsing is most of the work of a class set, so what the versions share is parsed only once.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# Markdown has no lettered lists, so wording puts a bold letter after each bullet.
_LETTERED = re.compile(r"^- (?=\*\*[A-Z]\.\*\* )", re.MULTILINE)
# A blank line after which no list goes on; and what may reach across any blank line.
_BETWEEN_BLOCKS = re.compile(r"\n\n(?=[A-Za-z$|!]|\*\*)")
_SPANNING = ("```", "~~~", "]:")
_OPEN_DISPLAY = re.compile(r"\n[^$\n]*\$\$(?!.*\$\$)")
# What differs between versions of a question: formulas, figures and numbers in tables.
_VARYING = re.compile(
    r"(?m)^\$\$(?P<math_block>[^$|\n]+)\$\$$|\$(?<!\$\$)(?P<math_inline>[^$|\n]+)\$(?!\$)"
    r"|!\[(?P<image>[^][\\$*_&`<|\n]*)\]\(figure:(?P<name>\w+)\)"
    r"|\| (?P<text>\d[0-9a-z ().]*?)(?= +\|)"
)
MARK = "\ue000"
_STAND_INS = {"math_block": f"$${MARK}$$", "text": f"| ${MARK}$"}


class Item(NamedTuple):
    """A token, with only what typesetting needs."""

    type: str
    content: str = ""
    # A figure's.
    name: str = ""
    level: int = 0
    children: Sequence["Item"] = ()


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    return parser.use(dollarmath_plugin, allow_labels=False)


def parse(markdown: str) -> "list[Token]":
    """CommonMark with tables, `math_inline` and `math_block`. Raw HTML stays text."""
    return _parser().parse(_LETTERED.sub("\n", markdown))


def blocks_of(markdown: str) -> list[str]:
    """Pieces that parse apart as they do together."""
    if "\n\n" not in markdown or any(map(markdown.__contains__, _SPANNING)):
        return [markdown]
    if "$$" in markdown and _OPEN_DISPLAY.search(f"\n{markdown}"):
        return [markdown]
    return _BETWEEN_BLOCKS.split(markdown)


def skeleton(markdown: str) -> tuple[str, list[Item]]:
    """The text with the formula MARK for each thing that varies, and those things."""
    holes = []

    def stand_in(found: re.Match[str]) -> str:
        if (kind := found.lastgroup or "") == "name":
            holes.append(Item("image", found["image"], found["name"]))
        else:
            holes.append(Item(kind, found[kind]))
        return _STAND_INS.get(kind, f"${MARK}$")

    bare = _VARYING.sub(stand_in, markdown)
    # The parser may pair dollars otherwise if some are left over, escaped or in code.
    dollars = sum([4 if hole.type == "math_block" else 2 for hole in holes])
    if bare.count("$") > dollars or "`" in markdown or "\\$" in markdown:
        return markdown, []
    return bare, holes


def _item(token: "Token") -> Item:
    scheme, _, name = str(token.attrs.get("src", "")).partition(":")
    children = [*map(_item, token.children or ())] if token.type == "inline" else ()
    return Item(token.type, token.content, name * (scheme == "figure"), token.level, children)


@lru_cache(maxsize=4096)
def _items(markdown: str) -> tuple[list[Item], list[Item]]:
    """And those of them that are formulas."""
    items = [*map(_item, parse(markdown))]
    return items, [x for i in items for x in (i, *i.children) if x.type.startswith("math")]


def marks_match(formulas: Sequence[Item], holes: Sequence[Item]) -> bool:
    """Whether a skeleton's formulas, as parsed, are just its holes."""
    wanted = [(hole.type == "math_block", MARK) for hole in holes]
    return [(formula.type == "math_block", formula.content) for formula in formulas] == wanted


def read(markdown: str) -> list[Item]:
    """What `parse` gives, for a fraction of the work."""
    bare, holes = skeleton(markdown)
    items, marks = _items(bare)
    if not (holes and marks_match(marks, holes)):
        return _items(markdown)[0]
    hole = iter(holes).__next__
    return [
        Item(
            "inline",
            "",
            "",
            x.level,
            [hole() if c.type == "math_inline" else c for c in x.children],
        )
        if x.children
        else x._replace(content=hole().content)
        if x.type == "math_block"
        else x
        for x in items
    ]
