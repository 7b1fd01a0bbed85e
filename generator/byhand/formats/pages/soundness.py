"""Markdown that a user wrote: refusing what cannot be set."""

import re

from byhand.errors import InputError
from byhand.formats.pages import tokens
from byhand.formats.tex.parser import parse

_REFUSED = {
    "image": "A picture cannot be linked from the text. Give it as the question's `picture`.",
    "heading_open": "A heading cannot stand here. Use **bold**, or write \\# for a hash.",
}
_EXTRA_CELLS = (
    "This row has more cells than its table's heading, and the rest would be lost. "
    "For a bar inside a cell, write \\| in text and \\vert in a formula."
)
_CELL_EDGE = re.compile(r"(?<!\\)\|")


class MarkdownError(InputError):
    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        # The line of the text that was checked, counted from 1.
        self.line = line


def _cell_count(row: str) -> int:
    return len(_CELL_EDGE.split(row.strip().removeprefix("|").removesuffix("|")))


def check_markdown(text: str) -> None:
    """Raises MarkdownError for the first thing that is not allowed. Raw HTML prints as typed."""
    lines, first = text.split("\n"), 0
    columns = 0
    for block in tokens.parse(text):
        first = block.map[0] if block.map else first
        if block.type == "table_open":
            columns = _cell_count(lines[first])
        if block.type == "tr_open" and _cell_count(lines[first]) > columns:
            raise MarkdownError(_EXTRA_CELLS, first + 1)
        for token in (block, *(block.children or ())):
            try:
                if token.type in _REFUSED:
                    raise InputError(_REFUSED[token.type])
                if token.type.startswith("math"):
                    parse(token.content)
            except InputError as error:
                start = token.content.strip().partition("\n")[0]
                below = (n for n, line in enumerate(lines[first:]) if start in line)
                raise MarkdownError(str(error), first + next(below, 0) + 1) from None
