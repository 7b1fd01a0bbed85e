"""Which documents a record makes, and the page templates that lay them out in any format."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, overload

from byhand import parallel
from byhand.errors import InputError
from byhand.formats.pages import blanks, key, sections, sheets
from byhand.formats.pages.file_names import file_stems, on_disk
from byhand.formats.pages.layout import Layout
from byhand.formats.pages.page import Page
from byhand.formats.pages.plan import Plan
from byhand.formats.pages.sheets import Sheet, question_sheets, solution_sheets
from byhand.record.problem import Problem
from byhand.record.run import Record, Settings
from byhand.templating import environment

T = TypeVar("T")

# How many problems of a document one job lays out, and how many jobs are worth a worker's start.
_PROBLEMS = {"questions": 100, "solutions": 50, "key": 800}
_JOBS_A_CORE = 4
# How many of a template's outputs make a piece of a streamed document.
_PIECE = 200


def remembered(macro: Callable[..., str]) -> Callable[..., str]:
    """The macro with a cache, for one whose text depends on its arguments alone."""
    return lru_cache(maxsize=256)(macro)


_HELPERS = (
    blanks.answer_rows,
    remembered,
    key.answer_table,
    key.holder_table,
    sections.afterwords,
    sections.asks,
    sections.lettered_options,
    sections.marking_note,
    sections.marks_text,
    sheets.facts,
    sheets.footer,
    sheets.marks_grid,
    sheets.span_label,
    Page,
)


class Document(NamedTuple):
    # From the run's folder, without a suffix.
    path: str
    # "questions", "solutions" or "key".
    template: str
    sheets: Sequence[Sheet]
    plan: Plan | None = None
    # Where it is one piece of a long document, how many sheets come before.
    start: int = 0

    def pieces(self, size: int) -> Iterator["Document"]:
        for start in range(0, len(self.sheets), size):
            yield self._replace(sheets=self.sheets[start : start + size], start=start)

    def file(self, folder: Path, suffix: str) -> Path:
        path = folder / on_disk(f"{self.path}.{suffix}")
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def save(self, folder: Path, suffix: str, pieces: Iterable[str]) -> None:
        with self.file(folder, suffix).open("w", encoding="utf-8", newline="\n") as file:
            file.writelines(pieces)


def documents(plan: Plan, layout: Layout) -> Iterator[Document]:
    """The questions, solutions and key of the plan's record, and then any students' own files."""
    papers, solutions = question_sheets(plan.record), solution_sheets(plan.record)
    yield Document("questions", "questions", papers, plan)
    yield Document("solutions", "solutions", solutions, plan)
    yield Document("key", "key", solutions, plan)
    if layout.split:
        for stem, sheet in zip(file_stems(papers), papers, strict=True):
            yield Document(f"papers/{stem}", "questions", [sheet], plan)


def in_pieces(
    work: Callable[[Document], T], plan: Plan, layout: Layout, label: str
) -> Iterator[tuple[Document, Iterator[T]]]:
    """Each document, with what `work` makes of its pieces on all cores. `work` must pickle."""
    wanted = {document.path: document for document in documents(plan, layout)}
    each = max(len(plan.record.papers[0].questions), 1)
    pieces = [
        piece
        for document in wanted.values()
        for piece in document.pieces(max(_PROBLEMS[document.template] // each, 1))
    ]
    made = zip(pieces, parallel.mapped(work, pieces, label, _JOBS_A_CORE), strict=True)
    for path, own in groupby(made, lambda pair: pair[0].path):
        yield wanted[path], (result for _, result in own)


class _SheetsReadOnce(Sequence[Sheet]):
    """Sheets whose problems, which a large run keeps on disk, are read once as each is taken."""

    def __init__(self, sheets: Sequence[Sheet]) -> None:
        self._sheets = sheets

    def __len__(self) -> int:
        return len(self._sheets)

    @overload
    def __getitem__(self, index: int) -> Sheet: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Sheet]: ...
    def __getitem__(self, index: int | slice) -> Sheet | Sequence[Sheet]:
        if isinstance(index, slice):
            return _SheetsReadOnce(self._sheets[index])
        return self._sheets[index]._replace(questions=tuple(self._sheets[index].questions))


def _with_heading(formulas: str) -> str:
    return formulas if formulas[:1] in ("", "#") else f"## Formulas\n\n{formulas}"


class Pages:
    """The templates of one format, such as "latex/{}.tex.j2", with that format's filters."""

    def __init__(
        self, pattern: str, layout: Layout, filters: Mapping[str, Callable[..., Any]], **names: Any
    ) -> None:
        self._pattern, self._layout = pattern, layout
        # Braces are TeX's, and {# would start a comment in Typst code.
        self._jinja = environment(
            [layout.templates] if layout.templates else [],
            variable_start_string="<<",
            variable_end_string=">>",
            comment_start_string="<#",
            comment_end_string="#>",
        )
        self._jinja.filters |= filters
        # For the instructor's own words, which are Markdown only where the settings say so.
        self._is_markdown = False
        self._jinja.filters["typed"] = self._typed
        # A template says which page is in hand, and the pieces that it calls ask.
        self._page = Page()
        self._refit: Callable[[Page], None] = filters.get("fit_to", lambda page: None)
        self._jinja.filters["fit_to"] = self._fit_to
        self._jinja.globals["is_markdown"] = lambda: self._is_markdown
        self._jinja.globals["this_page"] = lambda: self._page
        # Each question says how to round, unless the template has printed the rule for them all.
        self._stated: sections.Rounding | None = None
        self._jinja.globals["rounding_rule"] = self._rounding_rule
        self._jinja.globals["entry_note"] = self._entry_note
        self._jinja.globals |= {helper.__name__: helper for helper in _HELPERS} | names

    def _typed(self, text: str) -> Any:
        return self._jinja.filters["inline" if self._is_markdown else "text"](text)

    def _rounding_rule(self, plan: Plan) -> str:
        self._stated = plan.rounding
        return self._stated.text if self._stated else ""

    def _entry_note(self, problem: Problem, fractions: bool = True) -> str:
        return sections.entry_note(problem, fractions, self._stated)

    def _fit_to(self, page: Page) -> str:
        self._page = page
        self._refit(page)
        return ""

    def _pieces(self, template: str, **names: Any) -> Iterator[str]:
        """The text, stripped and with one last newline. No run of white space is cut in two."""
        name = self._pattern.format(template)
        self._is_markdown = getattr(names.get("settings"), "markdown", False)
        self._stated = None
        try:
            stream = self._jinja.get_template(name).stream(names)
            stream.enable_buffering(_PIECE)
            space = None
            for piece in stream:
                text = piece.lstrip() if space is None else space + piece
                if body := text.rstrip():
                    yield body
                space = text[len(body) :] if text else None
            yield "\n"
        except Exception as error:
            # A template is code, and a user's may raise anything.
            if not self._layout.templates or isinstance(error, InputError | OSError):
                raise
            raise InputError(
                f"The page template {name}, or one that it uses from {self._layout.templates}, "
                f"has a fault: {error}. Mend it or remove it."
            ) from None

    def render(self, template: str, **names: Any) -> str:
        return "".join(self._pieces(template, **names))

    def document(self, record: Record, document: Document, **names: Any) -> str:
        return "".join(self.streamed(record, document, **names))

    def streamed(self, record: Record, document: Document, **names: Any) -> Iterator[str]:
        """A document in pieces, so that a large one is never all in memory."""
        self._fit_to(Page(record.settings.paper))
        return self._pieces(
            document.template,
            settings=record.settings,
            formula_sheet=_with_heading(record.formula_sheet),
            sheets=_SheetsReadOnce(document.sheets),
            plan=document.plan or Plan(record),
            start=document.start,
            **names,
        )

    def problem(self, problem: Problem, **names: Any) -> str:
        return self.render("problem", problem=problem, settings=Settings(), **names)
