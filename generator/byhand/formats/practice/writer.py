"""One offline page of a record's problems that marks answers by itself."""

from functools import cache
from pathlib import Path

import msgspec

from byhand import parallel
from byhand.authoring.bank import Bank
from byhand.formats.html.style import font_face
from byhand.formats.html.writer import FILTERS
from byhand.formats.pages.documents import Document, Pages
from byhand.formats.pages.layout import Layout
from byhand.formats.pages.sheets import Sheet, solution_sheets
from byhand.formats.practice.answers import Tables
from byhand.record.problem import Problem
from byhand.record.run import Record

_built_in_bank = cache(Bank)


def _lookups(problem: Problem) -> dict[str, str]:
    """JSON for each part that the page can mark."""
    tables = Tables(problem, _built_in_bank())
    marked = (part for part in problem.parts if part.type != "text" or problem.options)
    return {part.name: msgspec.json.encode(tables.lookup(part)).decode() for part in marked}


def write(record: Record, folder: Path, layout: Layout) -> None:
    # The page is for sending round, so it names no student.
    sheets = [
        Sheet("", "", sheet.version or str(number), sheet.questions)
        for number, sheet in enumerate(solution_sheets(record), 1)
    ]
    problems = [problem for sheet in sheets for problem in sheet.questions]
    made = parallel.mapped(_lookups, problems, "Working out feedback", share=12)
    lookups = dict(zip(map(id, problems), made, strict=True))
    document = Document("practice", "practice", sheets)
    pages = Pages(
        "practice/{}.html.j2",
        layout,
        FILTERS,
        document="practice",
        font=font_face(),
        lookups=lambda problem: lookups[id(problem)],
    )
    page = pages.document(record, document)
    document.file(folder, "html").write_text(page, encoding="utf-8", newline="\n")
