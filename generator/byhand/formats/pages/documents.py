"""Which documents a record makes, and the page templates that lay them out in any format."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from byhand import parallel
from byhand.errors import InputError
from byhand.formats.figures.files import FIGURES
from byhand.formats.pages import blanks, key, sections, sizes
from byhand.formats.pages.file_names import file_stems, on_disk
from byhand.formats.pages.layout import Layout, ignore
from byhand.formats.pages.sheets import Sheet, facts, question_sheets, solution_sheets, span_label
from byhand.record.problem import Problem
from byhand.record.run import Record, Settings
from byhand.templating import environment

# Fewer problems are written sooner than a worker starts. Students' files go in groups.
_MANY_PROBLEMS = 400
_GROUP = 50
# How many of a template's outputs make a piece of a streamed document.
_PIECE = 200
_HELPERS = (
    blanks.answer_rows,
    blanks.working_room,
    facts,
    key.answer_table,
    key.holder_table,
    sections.afterwords,
    sections.asks,
    sections.entry_note,
    sections.lettered_options,
    sections.marks_text,
    sizes.figure_aside,
    sizes.fits_a_page,
    sizes.has_long_answer,
    span_label,
)


class Document(NamedTuple):
    # From the run's folder, without a suffix.
    path: str
    # "questions", "solutions" or "key".
    template: str
    sheets: Sequence[Sheet]

    @property
    def figures(self) -> str:
        """The folder of figures, as this document links it."""
        return "../" * self.path.count("/") + FIGURES

    def file(self, folder: Path, suffix: str) -> Path:
        path = folder / on_disk(f"{self.path}.{suffix}")
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def save(self, folder: Path, suffix: str, pieces: Iterable[str]) -> None:
        with self.file(folder, suffix).open("w", encoding="utf-8", newline="\n") as file:
            file.writelines(pieces)


def documents(record: Record, layout: Layout) -> Iterator[Document]:
    papers, solutions = question_sheets(record), solution_sheets(record)
    yield Document("questions", "questions", papers)
    yield Document("solutions", "solutions", solutions)
    yield Document("key", "key", solutions)
    if layout.split:
        for stem, sheet in zip(file_stems(papers), papers, strict=True):
            yield Document(f"papers/{stem}", "questions", [sheet])


def write_documents(
    writer: Callable[[Record, Path, Layout, Sequence[Document]], None],
    record: Record,
    folder: Path,
    layout: Layout,
) -> None:
    """Calls `writer`, a module's function, on the documents: in groups on all cores if many."""
    wanted = list(documents(record, layout))
    groups = [wanted]
    if sum(len(paper.questions) for paper in record.papers) >= _MANY_PROBLEMS:
        groups = [[document] for document in wanted[:3]]
        groups += [wanted[start : start + _GROUP] for start in range(3, len(wanted), _GROUP)]
    work = partial(writer, record, folder, layout._replace(notify=ignore))
    list(parallel.mapped(work, groups, "Writing", share=1))


def _headed(formulas: str) -> str:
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
        self._jinja.globals |= {helper.__name__: helper for helper in _HELPERS} | names

    def _pieces(self, template: str, **names: Any) -> Iterator[str]:
        """The text, stripped and with one last newline. No run of white space is cut in two."""
        name = self._pattern.format(template)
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

    def document(self, record: Record, document: Document) -> str:
        return "".join(self.streamed(record, document))

    def streamed(self, record: Record, document: Document) -> Iterator[str]:
        """A document in pieces, so that a large one is never all in memory."""
        return self._pieces(
            document.template,
            settings=record.settings,
            formula_sheet=_headed(record.formula_sheet),
            sheets=document.sheets,
        )

    def problem(self, problem: Problem, **names: Any) -> str:
        return self.render("problem", problem=problem, settings=Settings(), **names)
