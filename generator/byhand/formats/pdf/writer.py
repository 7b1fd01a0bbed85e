"""Documents as PDF, through Typst. A long one is set in pieces on all cores, and joined."""

import os
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from importlib import import_module
from itertools import chain, groupby
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from byhand import parallel
from byhand.escaping import one_line, typst_string
from byhand.formats.pages.documents import Document, Pages, documents
from byhand.formats.pages.layout import Layout
from byhand.formats.pages.sheets import Sheet
from byhand.formats.pages.sizes import HELPERS
from byhand.formats.pdf import typesetting
from byhand.formats.pdf.fonts import (
    TEXT_FONTS,
    needs_system_fonts,
    with_fewest_fonts,
    with_printable_names,
)
from byhand.formats.pdf.joining import join, page_count
from byhand.formats.pdf.markup import TypstMarkup
from byhand.formats.pdf.sharing import shared
from byhand.record.problem import Problem
from byhand.record.run import Paper, Record, Settings

# Typst's memory follows the characters of wording that it sets: about 120 MB for a piece of this.
_PIECE = 180_000
# A PDF holds 8 million objects, and there is at most a tag for every 10 characters.
MOST_TAGGED = 80_000_000
# What templates/typst/pieces.typ.j2 says of a file's longest papers, in plain and in large print.
_LONGEST = re.compile(rb"/Keywords ?\(pages (\d+) (\d+)\)")
# Its `typst_pages(record, paper)` gives the Typst of a paper's answer sheet, and its page count.
_BINDING = "byhand.formats.answer_sheets.binding"


class _Piece(NamedTuple):
    document: Document
    path: Path
    weight: int
    tagged: bool = True
    # The fewest pages for a paper's questions, in plain and in large print.
    least: tuple[int, int] = (0, 0)
    # For a piece of a long key: the number of its first page, and of the key's last.
    pages: tuple[int, int] | None = None


class _Made(NamedTuple):
    pages: int
    longest: tuple[int, int]


class _Setter:
    """It pickles until it is first called, which may be in a worker."""

    def __init__(self, record: Record, templates: Path | None, names: Mapping[str, Any]) -> None:
        self._record, self._templates, self._names = record, templates, names
        self._process, self._kept = os.getpid(), 0

    @cached_property
    def _papers(self) -> dict[str, Paper]:
        return {paper.id: paper for paper in self._record.papers}

    def _answer_sheet(self, sheet: Sheet) -> Any:
        paper = self._papers[sheet.id or sheet.version]
        return import_module(_BINDING).typst_pages(self._record, paper)

    @cached_property
    def _pages(self) -> Pages:
        markup = TypstMarkup(self._record.settings.paper, is_plain=not self._templates)
        filters = markup.filters() | {"string": lambda text: typst_string(one_line(text))}
        names = {"fonts": TEXT_FONTS, "answer_sheet": self._answer_sheet, **HELPERS, **self._names}
        return Pages("typst/{}.typ.j2", Layout(templates=self._templates), filters, **names)

    def source(self, piece: _Piece) -> str:
        pages = self._pages
        body = pages.document(self._record, piece.document, least=piece.least, pages=piece.pages)
        return pages.render("pieces") + shared(with_fewest_fonts(body))

    def typeset(self, piece: _Piece, source: str) -> _Made:
        root = str(self._templates.resolve()) if self._templates else ""
        # A user's templates may name any font.
        system_fonts = needs_system_fonts(source) or bool(root)
        pdf = typesetting.typeset(source, system_fonts, root, pdf_tags=piece.tagged)
        piece.path.write_bytes(pdf)
        found = _LONGEST.search(pdf)
        return _Made(page_count(pdf), (int(found[1]), int(found[2])) if found else piece.least)

    def __call__(self, piece: _Piece) -> _Made:
        if os.getpid() != self._process:
            # The other workers have the other cores.
            os.environ["RAYON_NUM_THREADS"] = "1"
        if self._kept + piece.weight > _PIECE and self._kept:
            typesetting.forget()
            self._kept = 0
        self._kept += piece.weight
        return self.typeset(piece, self.source(piece))


def _weight(document: Document) -> int:
    """About how many characters one of its sheets has."""

    def weight(problem: Problem) -> int:
        if document.template == "key":
            return sum(80 + len(part.typed) for part in problem.parts)
        solution = "" if document.template == "questions" else problem.solution
        return 700 + len(problem.question) + len(solution)

    first = document.sheets[0]
    return sum(map(weight, first.questions)) + 40 * len(first.holders) + 1


def _pieces(document: Document, scratch: Path, layout: Layout) -> list[_Piece]:
    weight, count = _weight(document), len(document.sheets)
    if not (tagged := weight * count <= MOST_TAGGED):
        layout.notify(
            f"{document.path}.pdf is too long to be tagged for screen readers. "
            "The files that --split writes always are."
        )
    size = -(-count // -(-count // max(_PIECE // weight, 1)))
    return [
        _Piece(piece, piece.file(scratch, f"{piece.start}.pdf"), weight * len(piece.sheets), tagged)
        for piece in document.pieces(size)
    ]


def _join(pieces: Iterable[_Piece], folder: Path) -> None:
    def taken(piece: _Piece) -> bytes:
        pdf = piece.path.read_bytes()
        piece.path.unlink()
        return pdf

    for _, group in groupby(pieces, lambda piece: piece.document.path):
        own = iter(group)
        first, second = next(own), next(own, None)
        path = first.document.file(folder, "pdf")
        if second is None:
            first.path.replace(path)
            continue
        with path.open("wb") as file:
            join(map(taken, chain([first, second], own)), file)


def _stale(pieces: Sequence[_Piece], made: Sequence[_Made]) -> Iterator[_Piece]:
    """Those that must be set again, with what only all of them together could tell."""
    plain, large = (max([0, *(own.longest[index] for own in made)]) for index in (0, 1))
    keys = [own.pages for x, own in zip(pieces, made, strict=True) if x.document.template == "key"]
    first = 1
    for piece, own in zip(pieces, made, strict=True):
        if piece.document.template == "key" and len(keys) > 1:
            yield piece._replace(pages=(first, sum(keys)))
            first += own.pages
        elif 0 < own.longest[0] < plain or 0 < own.longest[1] < large:
            yield piece._replace(least=(plain, large))


def write_documents(
    wanted: Iterable[Document], record: Record, folder: Path, layout: Layout, **names: Any
) -> None:
    """`names` are for the templates, and must pickle."""

    def set_all(pieces: Sequence[_Piece]) -> Iterator[_Made]:
        setter = _Setter(record, layout.templates, names)
        if sum(piece.weight for piece in pieces) > _PIECE:
            return parallel.mapped(setter, pieces, "Typesetting", share=1)
        # Too little to be worth a worker's start. Typst lets other threads run.
        made, lock = {}, Lock()

        def in_thread(piece: _Piece) -> None:
            with lock:
                source = setter.source(piece)
            made[piece.path] = setter.typeset(piece, source)

        parallel.in_threads(in_thread, pieces, "Typesetting", 3)
        return (made[piece.path] for piece in pieces)

    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        pieces = [x for document in wanted for x in _pieces(document, Path(scratch), layout)]
        # These depend on no other piece, so they are joined while the rest are set.
        free = [x for x in pieces if x.document.template not in ("questions", "key")]
        tied = [x for x in pieces if x.document.template in ("questions", "key")]
        made = set_all(free + tied)
        _join((piece for piece, _ in zip(free, made, strict=False)), folder)
        if again := list(_stale(tied, list(made))):
            list(set_all(again))
        _join(tied, folder)


def write(record: Record, folder: Path, layout: Layout) -> None:
    record = with_printable_names(record, layout)
    write_documents(documents(record, layout), record, folder, layout)


def prove_typeset(problems: Iterable[Problem]) -> None:
    """Sets each problem as a question and as a solution. Raises InputError if that fails."""
    papers = tuple(Paper(id=problem.id, questions=(problem,)) for problem in problems)
    record = Record(seed=0, settings=Settings(hints=True), papers=papers)
    with tempfile.TemporaryDirectory() as folder:
        write(record, Path(folder), Layout())
