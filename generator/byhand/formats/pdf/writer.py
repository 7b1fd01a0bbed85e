"""Documents as PDF, through Typst. A long one is set in pieces on all cores, and joined."""

import os
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from importlib import import_module
from itertools import groupby
from math import ceil
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from byhand import parallel
from byhand.formats.pages.documents import Document, Pages, documents
from byhand.formats.pages.layout import Layout
from byhand.formats.pages.sheets import Sheet
from byhand.formats.pdf import typesetting
from byhand.formats.pdf.fonts import needs_system_fonts, with_printable_names
from byhand.formats.pdf.measuring import measured_plan
from byhand.formats.pdf.templates import typst_templates, whole_source
from byhand.record.problem import Problem
from byhand.record.run import Paper, Record, Settings

# Typst's memory follows the characters of wording that it sets: about 120 MB for a piece of this.
_PIECE = 180_000
# How many pieces one process sets at once.
_THREADS = 3
# What templates/typst/questions.typ.j2 says of a file's longest papers, in plain and large print.
_LONGEST = re.compile(rb"/Keywords ?\(pages (\d+) (\d+)\)")
# Joining would keep the bookmarks of the first piece alone.
_NO_BOOKMARKS = "#set heading(bookmarked: false)\n"
# Its `typst_pages(record, paper)` gives the Typst of a paper's answer sheet, and its page count.
_BINDING = "byhand.formats.answer_sheets.binding"


class _Piece(NamedTuple):
    """As much of a document as Typst sets at once."""

    document: Document
    path: Path
    # About how many characters it has.
    weight: int
    # Joining would lose a piece's tags for screen readers, so only a whole document has them.
    is_whole: bool
    # The fewest pages for a paper's questions, in plain and in large print.
    least: tuple[int, int] = (0, 0)
    # For a piece of a long key: the number of its first page, and of the key's last.
    pages: tuple[int, int] | None = None


class _Typesetter:
    """Writes a piece's PDF. It pickles until it is first called, which may be in a worker."""

    def __init__(self, record: Record, templates: Path | None, names: Mapping[str, Any]) -> None:
        self._record, self._folder, self._names = record, templates, names
        self._parent, self._weight_in_memory = os.getpid(), 0

    @cached_property
    def _papers(self) -> dict[str, Paper]:
        return {paper.id: paper for paper in self._record.papers}

    def _answer_sheet(self, sheet: Sheet) -> Any:
        paper = self._papers[sheet.id or sheet.version]
        return import_module(_BINDING).typst_pages(self._record, paper)

    @cached_property
    def _templates(self) -> Pages:
        paper = self._record.settings.paper
        return typst_templates(paper, self._folder, answer_sheet=self._answer_sheet, **self._names)

    def source(self, piece: _Piece) -> str:
        names = {"least": piece.least, "pages": piece.pages}
        body = self._templates.document(self._record, piece.document, **names)
        return whole_source(self._templates, body if piece.is_whole else _NO_BOOKMARKS + body)

    def typeset(self, piece: _Piece, source: str) -> tuple[int, int]:
        """Writes the piece. Returns the pages of its longest papers, in plain and large print."""
        system_fonts = needs_system_fonts(source)
        pdf = typesetting.typeset(source, system_fonts, self._folder, pdf_tags=piece.is_whole)
        piece.path.write_bytes(pdf)
        found = _LONGEST.search(pdf)
        return (int(found[1]), int(found[2])) if found else piece.least

    def __call__(self, piece: _Piece) -> tuple[int, int]:
        if os.getpid() != self._parent:
            # The other workers have the other cores.
            os.environ["RAYON_NUM_THREADS"] = "1"
        if self._weight_in_memory and self._weight_in_memory + piece.weight > _PIECE:
            typesetting.free_memory()
            self._weight_in_memory = 0
        self._weight_in_memory += piece.weight
        return self.typeset(piece, self.source(piece))


def _weight(document: Document) -> int:
    """About how many characters one of the document's sheets has."""

    def weight(problem: Problem) -> int:
        if document.template == "key":
            return sum(80 + len(part.typed) for part in problem.parts)
        solution = "" if document.template == "questions" else problem.solution
        return 700 + len(problem.question) + len(solution)

    first = document.sheets[0]
    return sum(map(weight, first.questions)) + 40 * len(first.holders) + 1


def _pieces(document: Document, scratch: Path) -> list[_Piece]:
    """The document in pieces of about equal size. One paper is never cut."""
    weight, count = _weight(document), len(document.sheets)
    most = max(_PIECE // weight, 1)
    pieces = ceil(count / most)
    size = ceil(count / pieces)
    return [
        _Piece(own, own.file(scratch, f"{own.start}.pdf"), weight * len(own.sheets), pieces == 1)
        for own in document.pieces(size)
    ]


def _page_count(piece: _Piece) -> int:
    import pypdfium2

    with pypdfium2.PdfDocument(piece.path) as pdf:
        return len(pdf)


def _join(paths: Sequence[Path], target: Path) -> None:
    """Saves the files' pages as one PDF, with the first one's title."""
    import pypdfium2

    with pypdfium2.PdfDocument(paths[0]) as whole:
        for path in paths[1:]:
            with pypdfium2.PdfDocument(path) as piece:
                whole.import_pages(piece)
        whole.save(target)


def _save(pieces: Iterable[_Piece], folder: Path) -> None:
    """Makes each document's file in `folder` from its pieces."""
    for _, group in groupby(pieces, lambda piece: piece.document.path):
        own = list(group)
        target = own[0].document.file(folder, "pdf")
        if own[0].is_whole:
            own[0].path.replace(target)
        else:
            _join([piece.path for piece in own], target)


def _with_equal_papers(
    pieces: Sequence[_Piece], longest: Sequence[tuple[int, int]]
) -> Iterator[_Piece]:
    """The pieces whose papers came out shorter than another piece's, told how long to be."""
    plain, large = (max(pages) for pages in zip(*longest, strict=True))
    for piece, (own_plain, own_large) in zip(pieces, longest, strict=True):
        if 0 < own_plain < plain or 0 < own_large < large:
            yield piece._replace(least=(plain, large))


def _with_page_numbers(pieces: Sequence[_Piece]) -> Iterator[_Piece]:
    """The pieces of a long key, told where each one's pages stand in the whole."""
    keys = [piece for piece in pieces if piece.document.template == "key" and not piece.is_whole]
    counts, first = [_page_count(piece) for piece in keys], 1
    for piece, count in zip(keys, counts, strict=True):
        yield piece._replace(pages=(first, sum(counts)))
        first += count


def write_documents(
    wanted: Iterable[Document], record: Record, folder: Path, layout: Layout, **names: Any
) -> None:
    """Writes each document as a PDF. `names` are for the templates, and must pickle."""

    def typeset_all(pieces: Sequence[_Piece]) -> list[tuple[int, int]]:
        typesetter = _Typesetter(record, layout.templates, names)
        if sum(piece.weight for piece in pieces) > _THREADS * _PIECE:
            return list(parallel.mapped(typesetter, pieces, "Typesetting", share=1))
        # This much fits one process, where the documents share their figures and formulas.
        # Typst spreads each piece over the cores, and lets other threads run.
        longest, lock = {}, Lock()

        def in_thread(piece: _Piece) -> None:
            with lock:
                source = typesetter.source(piece)
            longest[piece.path] = typesetter.typeset(piece, source)

        # The questions are measured before they are set, so another piece starts first.
        first = next((piece for piece in pieces if piece.document.template != "questions"), None)
        in_turn = sorted(pieces, key=lambda piece: piece is not first)
        parallel.in_threads(in_thread, in_turn, "Typesetting", _THREADS)
        return [longest[piece.path] for piece in pieces]

    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        pieces = [piece for document in wanted for piece in _pieces(document, Path(scratch))]
        longest = typeset_all(pieces)
        if again := [*_with_equal_papers(pieces, longest), *_with_page_numbers(pieces)]:
            typeset_all(again)
        _save(pieces, folder)


def write(record: Record, folder: Path, layout: Layout) -> None:
    record = with_printable_names(record, layout)
    plan = measured_plan(record, layout.templates)
    write_documents(documents(plan, layout), record, folder, layout)


def prove_typeset(problems: Iterable[Problem]) -> None:
    """Sets each problem as a question and as a solution. Raises InputError if that fails."""
    papers = tuple(Paper(id=problem.id, questions=(problem,)) for problem in problems)
    record = Record(seed=0, settings=Settings(hints=True), papers=papers)
    with tempfile.TemporaryDirectory() as folder:
        write(record, Path(folder), Layout())
