"""Whether every format can set some Markdown that a user wrote."""

from byhand.errors import InputError
from byhand.formats.pages import tokens
from byhand.formats.tex.parser import parse

_REFUSED = {
    "image": "A picture cannot be linked from the text. Give it as the question's `picture`.",
    "heading_open": "A heading cannot stand here. Use **bold**, or write \\# for a hash.",
}


class MarkdownError(InputError):
    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        # In the text that was checked, from 1.
        self.line = line


def check_markdown(text: str) -> None:
    """Raises MarkdownError for the first thing that is not allowed. Raw HTML prints as typed."""
    lines, first = text.split("\n"), 0
    for block in tokens.parse(text):
        first = block.map[0] if block.map else first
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
