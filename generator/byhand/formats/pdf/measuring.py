"""Asking Typst how tall the pieces of a paper are, so that its pages can be planned."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path

from byhand.formats.pages.documents import Pages
from byhand.formats.pages.paging import Heights, PagedPlan
from byhand.formats.pages.plan import Plan
from byhand.formats.pages.sheets import Sheet
from byhand.formats.pdf import typesetting
from byhand.formats.pdf.fonts import has_unusual_characters
from byhand.formats.pdf.templates import typst_templates, whole_source
from byhand.record.problem import Problem
from byhand.record.run import Record

# The centimetres that a question is allowed in LaTeX and Word, beyond its height in Typst.
_ALLOWANCE = 0.4

# LaTeX, Word and PDF ask for the same heights in one run.
_remembered_query = lru_cache(maxsize=2)(typesetting.query)


class _Measurer:
    """Measures with the Typst templates. It pickles until its first call, as a worker needs."""

    def __init__(
        self, record: Record, templates: Path | None, allowance: float, boxes: bool
    ) -> None:
        self._boxes = boxes
        self._record, self._folder, self._allowance = record, templates, allowance

    @cached_property
    def _templates(self) -> Pages:
        return typst_templates(self._record.settings.paper, self._folder)

    def __call__(self, sheet: Sheet, problems: Sequence[Problem]) -> Heights:
        settings, sections = self._record.settings, self._record.sections
        body = self._templates.render(
            "measure",
            settings=settings,
            plan=Plan(self._record),
            sheet=sheet,
            sections=sections,
            problems=problems,
            boxes=self._boxes,
        )
        source = whole_source(self._templates, body)
        system_fonts = has_unusual_characters(source)
        # A user's templates may read files, which may have changed since the last run.
        query = typesetting.query if self._folder else _remembered_query
        head, *rest = query(source, "<height>", system_fonts, self._folder)
        questions = [height + self._allowance for height in rest[len(sections) :]]
        return Heights(head + self._allowance, rest[: len(sections)], questions)


def measured_plan(record: Record, templates: Path | None = None) -> PagedPlan:
    """A plan of the PDF's pages, from the heights that Typst gives."""
    # Only the PDF binds an answer sheet, which takes the place of the answer boxes.
    boxes = not record.settings.answer_sheet
    return PagedPlan(record, _Measurer(record, templates, allowance=0, boxes=boxes))


def roomier_plan(record: Record) -> PagedPlan:
    """A plan for LaTeX and Word, which set a question a little taller than Typst does."""
    return PagedPlan(record, _Measurer(record, None, _ALLOWANCE, boxes=True))
