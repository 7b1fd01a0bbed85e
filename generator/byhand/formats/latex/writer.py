"""Documents in LaTeX, for pdflatex and a basic TeX Live."""

import textwrap
import unicodedata
from collections.abc import Sequence
from functools import partial
from hashlib import sha256
from math import inf
from pathlib import Path

from byhand import parallel
from byhand.errors import InputError, quoted
from byhand.escaping import typst_string
from byhand.formats.figures import pictures, svg
from byhand.formats.latex.markup import Inserts, LatexMarkup
from byhand.formats.pages.arranging import HELPERS
from byhand.formats.pages.documents import Document, Pages, documents
from byhand.formats.pages.figure_files import FigureFiles
from byhand.formats.pages.layout import Layout, ignore
from byhand.formats.pdf.fonts import TEXT_FONTS, needs_system_fonts, with_printable_names
from byhand.formats.pdf.measuring import roomier_plan
from byhand.formats.pdf.typesetting import typeset
from byhand.record.figure import Figure
from byhand.record.problem import Problem
from byhand.record.run import Record, Settings

# The narrowest text of the standard classes, in ems.
_FRAGMENT_WIDTH = 32.5
# Students' files are written in groups, and fewer papers sooner than a worker starts.
_GROUP = 50
# One em of height above the baseline and 0.4 below, whatever the script.
_TEXT_PAGE = f"""#set page(width: auto, height: 14pt, margin: 0pt)
#set text(10pt, font: {TEXT_FONTS}, top-edge: 1em, bottom-edge: -0.4em)
#set document(date: none)
#"""


def _cut_up(text: str) -> list[str]:
    """Pieces that a line may be broken between."""
    # Right-to-left text goes a line at a time, or its words would be read in the wrong order.
    if any(unicodedata.bidirectional(character) in ("R", "AL") for character in text):
        return textwrap.wrap(text, 60)
    is_spaceless = all(unicodedata.east_asian_width(character) in "WF" for character in text)
    return textwrap.wrap(text, 8) if is_spaceless else text.split()


def _text_picture(text: str, files: FigureFiles) -> str:
    """The link to a file in which Typst has set `text`, which pdflatex has no fonts for."""
    source = _TEXT_PAGE + typst_string(text)
    name = f"text-{sha256(text.encode()).hexdigest()[:16]}.pdf"
    return files.link(name, lambda: typeset(source, needs_system_fonts(source)))


def _refuse(text: str) -> str:
    raise InputError(
        f"pdflatex cannot set {quoted(text)} without a picture. "
        "Add --out FOLDER, which writes the pictures too."
    )


def _pages(markup: LatexMarkup, layout: Layout, pictures: bool) -> Pages:
    names = {"sized": markup.sized, "fragment": layout.fragment, "pictures": pictures}
    return Pages("latex/{}.tex.j2", layout, markup.filters(), **HELPERS, **names)


def problem_text(problem: Problem) -> str:
    """A whole document that needs no other file: a figure is told in words."""

    def in_words(figure: Figure, _: float) -> str:
        return rf"\emph{{Figure.}} {markup.text(figure.alt)}"

    markup = LatexMarkup(Settings().paper, Inserts(in_words, _refuse))
    return _pages(markup, Layout(), pictures=False).problem(problem)


def _write(record: Record, folder: Path, layout: Layout, group: Sequence[Document]) -> None:
    def figure(figure: Figure, width: float) -> str:
        own = pictures.picture(figure, "pdf") if figure.picture else None
        name = svg.file_name(figure, own.suffix if own else "pdf")
        link = files.link(name, lambda: own.content if own else pictures.pdf(figure))
        return rf"{{\centering\includegraphics[width={width}cm]{{{link}}}\par}}"

    def text(text: str) -> str:
        links = (_text_picture(piece, files) for piece in _cut_up(text))
        boxes = (rf"\raisebox{{-0.4em}}{{\includegraphics[height=1.4em]{{{x}}}}}" for x in links)
        return f"{{}}% {text}\n" + (" " if " " in text else r"\allowbreak").join(boxes)

    narrowest = _FRAGMENT_WIDTH if layout.fragment else inf
    markup = LatexMarkup(record.settings.paper, Inserts(figure, text), narrowest)
    pages = _pages(markup, layout, pictures=True)
    for document in group:
        files = FigureFiles(folder, document)
        document.save(folder, "tex", pages.streamed(record, document))
        files.save()


def write(record: Record, folder: Path, layout: Layout) -> None:
    record = with_printable_names(record, layout)
    wanted = list(documents(roomier_plan(record), layout))
    groups = [[document] for document in wanted[:3]]
    groups += [wanted[start : start + _GROUP] for start in range(3, len(wanted), _GROUP)]
    work = partial(_write, record, folder, layout._replace(notify=ignore))
    share = 1 if len(record.papers) >= _GROUP else len(groups)
    list(parallel.mapped(work, groups, "Writing LaTeX", share))
