"""Wording's Markdown as text and tables for a terminal."""

import re
from collections.abc import Iterator

from markdown_it.tree import SyntaxTreeNode
from rich import box
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.measure import Measurement
from rich.padding import Padding
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from byhand.formats.pages import tokens
from byhand.formats.tex.unicode import formula_text

# Escape sequences, and marks that reverse the text after them.
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_STYLES = {"strong": "bold", "em": "italic", "code_inline": "cyan"}
# Lines longer than this are hard to read.
_WIDEST = 100
# Stands for a space at which a line should not break, until the lines are made.
_TIE = "\ue000"
_SHORT_FORMULA = 24
_NARROWEST_COLUMN = 18
_KEPT_TOGETHER = re.compile(r"\([^()]{1,16}\)|[=≈+−] ")


class _Prose:
    """Text that breaks between short formulas and not inside them."""

    def __init__(self, text: Text) -> None:
        self.text = text

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        width = min(options.max_width, _WIDEST)
        fits = all(len(word) <= width for word in self.text.plain.split(" "))
        text = self.text if fits else _untied(self.text)
        for line in text.wrap(console, width):
            line.rstrip()
            yield _untied(line)

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement.get(console, options, self.text).with_maximum(_WIDEST)


class _Grid:
    """A table, or a list of its rows where the table would be too cramped to read."""

    def __init__(self, header: list[Text], rows: list[list[Text]]) -> None:
        self.header, self.rows = header, rows

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        widths = [
            max([*map(len, title.plain.split()), *(cell.cell_len for cell in cells), 1])
            for title, *cells in zip(self.header, *self.rows, strict=True)
        ]
        room, gaps = options.max_width - sum(widths), len(widths) - 1
        is_tight = room < 3 * gaps
        spare = room - (2 if is_tight else 3) * gaps
        while spare < 0 and max(widths) > _NARROWEST_COLUMN:
            widths[widths.index(max(widths))] -= 1
            spare += 1
        if spare < 0:
            yield from self._listed()
            return
        padding = (0, 1, 0, 0 if is_tight else 1)
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=padding)
        for title, width in zip(self.header, widths, strict=True):
            extra = min(spare, max(title.cell_len - width, 0))
            spare -= extra
            table.add_column(_Prose(title), width=width + extra, overflow="fold")
        for row in self.rows:
            table.add_row(*map(_Prose, row))
        yield table

    def _listed(self) -> Iterator[RenderableType]:
        for row in self.rows:
            for index, (title, cell) in enumerate(zip(self.header, row, strict=True)):
                if cell:
                    line = Text.assemble(title, ": " * bool(title), cell)
                    yield _indented(_Prose(line), 2) if index else _Prose(line)


def _untied(text: Text) -> Text:
    untied = text.copy()
    untied.plain = text.plain.replace(_TIE, " ")
    return untied


def _indented(block: RenderableType, by: int) -> Padding:
    return Padding(block, (0, 0, 0, by), expand=False)


def _safe(text: str) -> str:
    return _CONTROL.sub(" ", text)


def _formula(tex: str) -> str:
    text = _safe(formula_text(_safe(tex)))
    if len(text) <= _SHORT_FORMULA:
        return text.replace(" ", _TIE)
    return _KEPT_TOGETHER.sub(lambda found: found[0].replace(" ", _TIE), text)


def _inline(node: SyntaxTreeNode) -> Text:
    match node.type:
        case "text" | "code_inline":
            return Text(_safe(node.content), _STYLES.get(node.type, ""))
        case "math_inline":
            # Bold marks the least of a row of distances.
            is_marked = re.search(r"\\mathbf\{[-\d\\][^=]*$", node.content)
            text = Text(_formula(node.content))
            if is_marked:
                text.stylize("bold", max(text.plain.rfind("=") + 1, 0))
            return text
        case "softbreak" | "hardbreak":
            return Text(" " if node.type == "softbreak" else "\n")
    text = Text.assemble(*map(_inline, node.children))
    if node.type == "image":
        return Text.assemble("Figure. ", text, style="dim")
    text.stylize(_STYLES.get(node.type, ""))
    return text


def _list(node: SyntaxTreeNode) -> Table:
    table = Table.grid(padding=(0, 1, 0, 0))
    table.add_column(no_wrap=True)
    table.add_column()
    for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
        table.add_row(f"{number}." if node.type == "ordered_list" else "•", _blocks(item))
    return table


def _block(node: SyntaxTreeNode) -> RenderableType:
    match node.type:
        case "paragraph":
            return _Prose(_inline(node))
        case "heading":
            return _Prose(Text.assemble(_inline(node), style="bold underline"))
        case "math_block":
            return _indented(_Prose(Text(_formula(node.content))), 4)
        case "table":
            found = (row for section in node.children for row in section.children)
            header, *rows = ([*map(_inline, row.children)] for row in found)
            return _Grid(header, rows)
        case "bullet_list" | "ordered_list":
            return _list(node)
        case "blockquote":
            return Panel(_blocks(node), box.SQUARE, expand=False)
        case "hr":
            return Text("―" * 12)
        case _:
            return Text(_safe(node.content.rstrip()))


def _blocks(parent: SyntaxTreeNode) -> Group:
    spaced = [part for node in parent.children for part in (Text(), _block(node))]
    return Group(*spaced[1:])


def renderable(markdown: str) -> RenderableType:
    """The text as something that `Console.print` takes. A figure is told in words."""
    return _blocks(SyntaxTreeNode(tokens.parse(markdown)))
