"""The scheme as a PDF, with a page for each version or student."""

from functools import partial
from pathlib import Path

from byhand.authoring.bank import Bank
from byhand.formats.pages.documents import Document
from byhand.formats.pages.layout import Layout
from byhand.formats.pages.plan import Plan
from byhand.formats.pages.sheets import solution_sheets
from byhand.formats.pdf.fonts import with_printable_names
from byhand.formats.pdf.writer import write_documents
from byhand.formats.scheme.entries import entries
from byhand.record.run import Record


def write(record: Record, folder: Path, layout: Layout) -> None:
    record = with_printable_names(record, layout)
    scheme = Document("scheme", "scheme", solution_sheets(record), Plan(record))
    bank = layout.bank or Bank()
    marked = partial(entries, follow_through=record.settings.follow_through, bank=bank)
    write_documents([scheme], record, folder, layout, entries=marked)
