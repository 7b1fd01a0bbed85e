"""Documents in LaTeX, for pdflatex and a basic TeX Live."""

import textwrap
import unicodedata
from hashlib import sha256
from pathlib import Path

from byhand.errors import InputError, quoted
from byhand.problems.figure import Figure
from byhand.problems.model import Problem
from byhand.problems.record import Record, Settings
from byhand.render import pictures, svg
from byhand.render.documents import Pages, documents, save_figure
from byhand.render.escaping import latex_text, typst_string
from byhand.render.fonts import needs_system_fonts, with_printable_names
from byhand.render.latex_markup import Inserts, LatexMarkup
from byhand.render.layout import Layout
from byhand.render.markup import TEXT_WIDTHS
from byhand.render.typesetting import typeset

_PATTERN = "latex/{}.tex.j2"
# The narrowest text of the standard classes, in ems.
_FRAGMENT_WIDTH = 32.5
# One em of height above the baseline and 0.4 below, whatever the script.
_TEXT_PAGE = """#set page(width: auto, height: 14pt, margin: 0pt)
#set text(10pt, font: "New Computer Modern", top-edge: 1em, bottom-edge: -0.4em)
#set document(date: none)
#"""
# Text of more characters than this is several pictures, for lines to break between.
_LONGEST_PICTURE, _PICTURE = 36, 12


def _cut_up(text: str) -> list[str]:
    if len(text) <= _LONGEST_PICTURE:
        return [text]
    # Right-to-left text goes a line at a time, or its pieces would be read in the wrong order.
    if any(unicodedata.bidirectional(character) in ("R", "AL") for character in text):
        return textwrap.wrap(text, 60)
    return textwrap.wrap(text, _PICTURE, break_long_words=" " not in text)


def _text_picture(text: str, folder: Path, link: str) -> str:
    """pdflatex has no fonts for `text`, so Typst sets it. A comment keeps it in the source."""
    source = _TEXT_PAGE + typst_string(text)
    name = f"text-{sha256(text.encode()).hexdigest()[:16]}.pdf"
    save_figure(folder, name, lambda: typeset(source, needs_system_fonts(source)))
    return (
        rf"\raisebox{{-0.4em}}{{\includegraphics[height=1.4em]{{{link}/{name}}}}}% {text}" + "\n{}"
    )


def _refuse(text: str) -> str:
    raise InputError(
        f"pdflatex cannot set {quoted(text)} without a picture. "
        "Add --out FOLDER, which writes the pictures too."
    )


def problem_text(problem: Problem) -> str:
    """A whole document that needs no other file: a figure is told in words."""

    def in_words(figure: Figure) -> str:
        return rf"\emph{{Figure.}} {latex_text(figure.alt.replace('μ', 'mu'))}"

    markup = LatexMarkup(TEXT_WIDTHS[Settings().paper], Inserts(in_words, _refuse))
    return Pages(_PATTERN, Layout(), markup.filters()).problem(problem, fragment=False)


def write(record: Record, folder: Path, layout: Layout) -> None:
    def figure(figure: Figure) -> str:
        name = svg.file_name(figure, "pdf")
        save_figure(folder, name, lambda: pictures.pdf(figure))
        return rf"\begin{{center}}\includegraphics{{{document.figures}/{name}}}\end{{center}}"

    def text(text: str) -> str:
        pieces = (_text_picture(piece, folder, document.figures) for piece in _cut_up(text))
        return (" " if " " in text else r"\allowbreak").join(pieces)

    record = with_printable_names(record, layout)
    width = _FRAGMENT_WIDTH if layout.fragment else TEXT_WIDTHS[record.settings.paper]
    pages = Pages(_PATTERN, layout, LatexMarkup(width, Inserts(figure, text)).filters())
    for document in documents(record, layout):
        source = pages.document(record, document, fragment=layout.fragment)
        document.file(folder, "tex").write_text(source, encoding="utf-8", newline="\n")
