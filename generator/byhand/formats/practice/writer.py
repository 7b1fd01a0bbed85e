"""One offline page of a record's problems that marks answers by itself."""

import gc
from functools import cache, lru_cache, partial
from itertools import chain
from pathlib import Path

import msgspec

from byhand import parallel
from byhand.answers import Asked
from byhand.authoring.bank import Bank
from byhand.formats.html.style import font_face
from byhand.formats.html.writer import FILTERS
from byhand.formats.pages.documents import Document, Pages
from byhand.formats.pages.layout import Layout
from byhand.formats.pages.sheets import Sheet, solution_sheets
from byhand.formats.practice.answers import Tables
from byhand.record.problem import Problem
from byhand.record.run import Record

# Stands for the sheets while the rest of the page is rendered, so that they can be streamed.
_BODY = "\0"

_built_in_bank = cache(Bank)


def _lookups(problem: Problem, follow_through: bool) -> str:
    lookups = Tables(problem, _built_in_bank(), follow_through).lookups()
    return msgspec.json.encode(lookups).decode()


@lru_cache(maxsize=1)
def _pages(templates: Path | None, folder: Path) -> Pages:
    """One for each run, which `folder` tells apart, in each process."""
    layout = Layout(templates=templates)
    return Pages("practice/{}.html.j2", layout, FILTERS, Asked=Asked, lookups=_lookups)


def _sheet(record: Record, templates: Path | None, folder: Path, sheet: Sheet) -> str:
    # A template's macros hold the last sheet in cycles, which are seldom collected.
    gc.collect(0)
    document = Document("practice", "sheet", [sheet])
    return _pages(templates, folder).document(record, document, sections=record.sections)


def write(record: Record, folder: Path, layout: Layout) -> None:
    # The page is for sending round, so it names no student.
    sheets = [
        Sheet("", "", sheet.version or str(number), sheet.questions, code=record.code)
        for number, sheet in enumerate(solution_sheets(record), 1)
    ]
    page = _pages(layout.templates, folder).render(
        "practice",
        settings=record.settings,
        sheets=sheets,
        document="practice",
        font=font_face(),
        code=record.code,
        body=_BODY,
    )
    start, _, end = page.partition(_BODY)
    work = partial(_sheet, record, layout.templates, folder)
    made = parallel.mapped(work, sheets, "Working out feedback", share=2)
    Document("practice", "practice", sheets).save(folder, "html", chain([start], made, [end]))
