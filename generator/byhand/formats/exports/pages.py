"""The templates of the exports. Their HTML has TeX for MathJax, and links to its pictures."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from html import escape
from os import SEEK_END
from shutil import copyfileobj
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from byhand.escaping import one_line
from byhand.formats.figures import svg
from byhand.formats.html.fragments import inline_html, to_html
from byhand.formats.pages.documents import Pages
from byhand.formats.pages.layout import Layout
from byhand.record.figure import Figure
from byhand.record.problem import Problem

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def html_text(text: str) -> str:
    return escape(one_line(text), quote=False)


def xml_content(html: str) -> str:
    """HTML as the text of an element."""
    return escape(_NOT_IN_XML.sub(" ", html.strip()), quote=False)


def phrase(markdown: str) -> str:
    return inline_html(markdown, "tex")


def export_pages(
    system: str, layout: Layout, link: str, suffix: str, **filters: Callable[..., Any]
) -> Pages:
    """The templates in the folder `system`. A picture's address is `link` and its file's name."""

    def address(figure: Figure) -> str:
        return link + svg.file_name(figure, suffix)

    shared: Mapping[str, Callable[..., Any]] = {
        "text": html_text,
        "attribute": lambda text: escape(one_line(text)),
        "inline": phrase,
        "blocks": partial(to_html, math="tex", image=address),
        "xml": xml_content,
    }
    return Pages(system + "/{}.j2", layout, {**shared, **filters})


def figures_in(html: str, problem: Problem, suffix: str) -> dict[str, Figure]:
    """Return the problem's figures that `html` links to, by file name."""
    named = {svg.file_name(figure, suffix): figure for figure in problem.figures.values()}
    return {name: figure for name, figure in named.items() if name in html}


def add_file(archive: ZipFile, name: str, content: str | bytes | IO[bytes]) -> None:
    """Add a file with no date, so that one record always gives the same bytes."""
    entry = ZipInfo(name)
    entry.external_attr = 0o644 << 16
    entry.compress_type = ZIP_STORED if name.endswith(".png") else ZIP_DEFLATED
    if isinstance(content, str | bytes):
        archive.writestr(entry, content)
        return
    entry.file_size = content.seek(0, SEEK_END)
    content.seek(0)
    with archive.open(entry, "w") as file:
        copyfileobj(content, file)
