"""Documents as self-contained web pages."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from html import escape
from itertools import groupby
from pathlib import Path
from typing import Any

from byhand import parallel
from byhand.escaping import one_line
from byhand.formats.html.fragments import inline_html, to_html
from byhand.formats.html.style import font_face
from byhand.formats.pages.documents import Document, Pages, documents
from byhand.formats.pages.layout import Layout
from byhand.record.run import Record

_SHEETS_TO_A_JOB = 10
# Stands for the sheets while the rest of a page is rendered, so that they can be streamed.
_BODY = "\0"

FILTERS: dict[str, Callable[..., Any]] = {
    "text": lambda text: escape(one_line(text)),
    "inline": inline_html,
    "blocks": to_html,
}


@lru_cache(maxsize=1)
def _pages(templates: Path | None, folder: Path) -> Pages:
    """One for each run, which `folder` tells apart, in each process."""
    return Pages("html/{}.html.j2", Layout(templates=templates), FILTERS)


def _jobs(document: Document) -> Iterator[Document]:
    if document.template == "key" or not document.sheets:
        yield document
        return
    for start in range(0, len(document.sheets), _SHEETS_TO_A_JOB):
        yield document._replace(sheets=document.sheets[start : start + _SHEETS_TO_A_JOB])


def _body(record: Record, templates: Path | None, folder: Path, job: Document) -> bytes:
    return _pages(templates, folder).document(record, job).encode()


def write(record: Record, folder: Path, layout: Layout) -> None:
    wanted = {document.path: document for document in documents(record, layout)}
    jobs = [job for document in wanted.values() for job in _jobs(document)]
    work = partial(_body, record, layout.templates, folder)
    bodies = zip(jobs, parallel.mapped(work, jobs, "Writing HTML", share=6), strict=True)
    for path, made in groupby(bodies, lambda pair: pair[0].path):
        document = wanted[path]
        page = _pages(layout.templates, folder).render(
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
            file.writelines(body for _, body in made)
            file.write(end)
