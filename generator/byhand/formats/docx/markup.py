"""Wording in pandoc's Markdown, written afresh so that only our own pictures can be linked."""

import re
from collections.abc import Callable, Sequence

from byhand.escaping import markdown_text, one_line
from byhand.formats.pages.columns import GUTTER, Band
from byhand.formats.pages.markup import Markup, Run
from byhand.formats.tex import spelling
from byhand.formats.tex.parser import Row
from byhand.record.figure import Figure

_SIZED = re.compile(r"\\Big[lr]\.?")
# Unseen, for an operator at a break. Without one LibreOffice shows a red question mark.
_OPERAND = "\\text{\u200b}"


class DocxMarkup(Markup):
    TAGS = {
        "strong_open": "**",
        "strong_close": "**",
        "em_open": "*",
        "em_close": "*",
        "paragraph_close": "\n\n",
        "heading_open": "### ",
        "heading_close": "\n\n",
        "list_item_open": "- ",
    }
    MAY_BREAK = ""
    NEW_LINE = "`<w:r><w:br/></w:r>`{=openxml}"

    def __init__(self, width: float, picture: Callable[[Figure], str]) -> None:
        super().__init__(width)
        self._picture = picture

    def escaped(self, text: str) -> str:
        line = one_line(text)
        inside = markdown_text(line)
        return " " * line.startswith(" ") + inside + " " * (line.endswith(" ") and bool(inside))

    def formula(self, runs: Sequence[Run], large: bool) -> str:
        return "$" + f"{_OPERAND}$\u200b$".join(_tex(run.row) for run in runs) + "$"

    def display(self, head: Row, lines: Sequence[Run]) -> str:
        first, *rest = (_tex(line.row) for line in lines)
        start = f"{_tex(head)} {first}" if head else first
        return "$$" + f"{_OPERAND}$$\n\n$${_OPERAND}".join([start, *rest]) + "$$"

    def picture(self, figure: Figure) -> str:
        return self._picture(figure)

    def grid(self, rows: list[list[list[str]]], band: Band) -> str:
        # Where a line of the table is long, pandoc shares out the width as the dashes do.
        rule = [["-" * round(3 * (width + GUTTER))] for width in band.widths]
        header, *body = rows
        lines = (" | ".join(map(self.NEW_LINE.join, row)) for row in (header, rule, *body))
        return "\n".join(f"| {line} |" for line in lines)

    def leading_in(self, paragraph: str) -> str:
        return f'::: {{custom-style="Lead In"}}\n{paragraph}\n:::'


def _tex(row: Row) -> str:
    """Without a bar, which would end a table's cell, or the commands that pandoc lacks."""
    tex = spelling.tex(row).replace(r"\|", r"\Vert ").replace("|", r"\vert ")
    return _SIZED.sub("", tex).replace(r"\textquotesingle{}", "'").strip() or "{}"
