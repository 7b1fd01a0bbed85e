"""Every paper's answer sheet as one PDF, and the same pages with the right answers filled in."""

from functools import partial
from pathlib import Path

from byhand.formats.answer_sheets.binding import typst_pages
from byhand.formats.pages.documents import Document
from byhand.formats.pages.layout import Layout
from byhand.formats.pages.sheets import question_sheets
from byhand.formats.pdf.fonts import with_printable_names
from byhand.formats.pdf.writer import write_documents
from byhand.record.run import Record


def write(record: Record, folder: Path, layout: Layout) -> None:
    record = with_printable_names(record, layout)
    sheets, papers = question_sheets(record), {paper.id: paper for paper in record.papers}
    wanted = [Document(name, name, sheets) for name in ("answer-sheets", "answer-sheets-key")]
    pages_of = partial(typst_pages, record)
    write_documents(wanted, record, folder, layout, pages_of=pages_of, papers=papers)
