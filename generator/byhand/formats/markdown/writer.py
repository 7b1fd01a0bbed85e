"""Documents in Markdown. Wording is Markdown already, so it is only put in place."""

import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from byhand.escaping import markdown_text
from byhand.formats.figures import svg
from byhand.formats.figures.files import FIGURE_LINK, FigureFolder, figure_named
from byhand.formats.figures.own import own_picture
from byhand.formats.pages.documents import Document, Pages, in_pieces
from byhand.formats.pages.key import Table
from byhand.formats.pages.layout import Layout, ignore
from byhand.record.figure import Figure
from byhand.record.problem import Problem
from byhand.record.run import Record

_BLANK_LINES = re.compile(r"\n\n\n+")
_PATTERN = "markdown/{}.md.j2"


def _table(table: Table) -> str:
    rule = [["---"]] * len(table.header)
    rows = (" | ".join(map("; ".join, row)) for row in (table.header, rule, *table.rows))
    return "\n".join(f"| {row} |" for row in rows)


def _pages(layout: Layout, image: Callable[[str, Figure], str]) -> Pages:
    def blocks(markdown: str, figures: Mapping[str, Figure]) -> str:
        if "](figure:" not in markdown:
            return markdown
        return FIGURE_LINK.sub(lambda m: image(m[1], figure_named(m[2], figures)), markdown)

    filters: dict[str, Callable[..., Any]] = {"inline": str, "blocks": blocks, "table": _table}
    filters["text"] = markdown_text
    return Pages(_PATTERN, layout, filters, spacing="markdown/spacing.md.j2")


def _tidied(markdown: str) -> str:
    return _BLANK_LINES.sub("\n\n", markdown)


@cache
def _pages_without_files() -> Pages:
    return _pages(Layout(), lambda alt, figure: f"*Figure.* {alt}")


def problem_text(problem: Problem, solution: bool = True) -> str:
    """One problem that needs no other file: a figure is told in words."""
    return _tidied(_pages_without_files().problem(problem, solution=solution))


class _Writer:
    """Pages, and the figures that they link to."""

    def __init__(self, layout: Layout, folder: Path, figures: str) -> None:
        self._files, self._linked = FigureFolder(folder), dict[str, Figure]()
        self._pages = _pages(
            layout, lambda alt, figure: f"![{alt}]({figures}/{self._name(figure)})"
        )

    def _name(self, figure: Figure) -> str:
        name = svg.file_name(
            figure, own_picture(figure.picture).suffix if figure.picture else "svg"
        )
        self._linked[name] = figure
        return name

    def text(self, record: Record, piece: Document) -> str:
        text = _tidied(self._pages.document(record, piece))
        # Together, figures take less time than among the text.
        while self._linked:
            name, figure = self._linked.popitem()
            self._files.save(name, partial(_content, figure))
        return text


def _content(figure: Figure) -> bytes:
    return own_picture(figure.picture).content if figure.picture else svg.svg(figure).encode()


_writer = lru_cache(maxsize=2)(_Writer)


def _piece(record: Record, folder: Path, layout: Layout, piece: Document) -> bytes:
    between = "" if not piece.start else "\n" if piece.template == "key" else "\n---\n\n"
    return (between + _writer(layout, folder, piece.figures).text(record, piece)).encode()


def write(record: Record, folder: Path, layout: Layout) -> None:
    _writer.cache_clear()
    work = partial(_piece, record, folder, layout._replace(notify=ignore))
    for document, pieces in in_pieces(work, record, layout, "Writing Markdown"):
        with document.file(folder, "md").open("wb") as file:
            file.writelines(pieces)
