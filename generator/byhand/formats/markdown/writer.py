"""Documents in Markdown. Wording is Markdown already, so it is only put in place."""

import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from byhand.escaping import markdown_text
from byhand.formats.figures import svg
from byhand.formats.figures.links import FIGURE_LINK, figure_named
from byhand.formats.pages.documents import Document, Pages, in_pieces
from byhand.formats.pages.figure_files import FigureFiles
from byhand.formats.pages.key import Table
from byhand.formats.pages.layout import Layout, ignore
from byhand.formats.pages.plan import Plan
from byhand.reading.pictures import own_picture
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
    return Pages(_PATTERN, layout, filters)


def _tidied(markdown: str) -> str:
    return _BLANK_LINES.sub("\n\n", markdown)


@cache
def _pages_without_files() -> Pages:
    return _pages(Layout(), lambda alt, figure: f"*Figure.* {alt}")


def problem_text(problem: Problem, solution: bool = True) -> str:
    """One problem that needs no other file: a figure is told in words."""
    return _tidied(_pages_without_files().problem(problem, solution=solution))


class _Writer:
    """Writes the pieces of a run, all with one set of templates."""

    def __init__(self, layout: Layout) -> None:
        self._pages = _pages(layout, self._image)

    def _image(self, alt: str, figure: Figure) -> str:
        own = own_picture(figure.picture) if figure.picture else None
        name = svg.file_name(figure, own.suffix if own else "svg")
        link = self._files.link(name, lambda: own.content if own else svg.svg(figure).encode())
        return f"![{alt}]({link})"

    def text(self, record: Record, piece: Document, folder: Path) -> str:
        self._files = FigureFiles(folder, piece)
        text = _tidied(self._pages.document(record, piece))
        self._files.save()
        return text


_writer = lru_cache(maxsize=1)(_Writer)


def _piece(record: Record, folder: Path, layout: Layout, piece: Document) -> bytes:
    between = "" if not piece.start else "\n" if piece.template == "key" else "\n---\n\n"
    return (between + _writer(layout).text(record, piece, folder)).encode()


def write(record: Record, folder: Path, layout: Layout) -> None:
    _writer.cache_clear()
    work = partial(_piece, record, folder, layout._replace(notify=ignore))
    for document, pieces in in_pieces(work, Plan(record), layout, "Writing Markdown"):
        with document.file(folder, "md").open("wb") as file:
            file.writelines(pieces)
