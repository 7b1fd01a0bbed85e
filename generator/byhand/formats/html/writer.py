"""Documents as self-contained web pages."""

from collections.abc import Callable
from functools import lru_cache, partial
from html import escape
from pathlib import Path
from typing import Any

from byhand.escaping import one_line
from byhand.formats.html.fragments import inline_html, to_html
from byhand.formats.html.style import font_face
from byhand.formats.pages.documents import Document, Pages, in_pieces
from byhand.formats.pages.layout import Layout
from byhand.formats.pages.plan import Plan
from byhand.record.run import Record

# Stands for the sheets while the rest of a page is rendered, so that they can be streamed.
_BODY = "\0"

FILTERS: dict[str, Callable[..., Any]] = {
    "text": lambda text: escape(one_line(text)),
    "inline": inline_html,
    "blocks": to_html,
}


@lru_cache(maxsize=1)
def _pages(templates: Path | None) -> Pages:
    return Pages("html/{}.html.j2", Layout(templates=templates), FILTERS)


def _body(record: Record, templates: Path | None, job: Document) -> bytes:
    return _pages(templates).document(record, job).encode()


def write(record: Record, folder: Path, layout: Layout) -> None:
    # The templates may have changed since the last run.
    _pages.cache_clear()
    work = partial(_body, record, layout.templates)
    for document, bodies in in_pieces(work, Plan(record), layout, "Writing HTML"):
        page = _pages(layout.templates).render(
            "page",
            settings=record.settings,
            sheets=document.sheets,
            document=document.template,
            font=font_face(),
            body=_BODY,
        )
        start, _, end = page.encode().partition(_BODY.encode())
        with document.file(folder, "html").open("wb") as file:
            file.write(start)
            file.writelines(bodies)
            file.write(end)
