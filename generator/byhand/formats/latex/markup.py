"""Wording in LaTeX, with no macros but those of LaTeX and its standard packages."""

import re
from collections.abc import Callable, Mapping, Sequence
from math import inf
from typing import NamedTuple

from byhand.escaping import latex_text
from byhand.formats.pages.columns import Band
from byhand.formats.pages.markup import Markup, Place, Run
from byhand.formats.pages.page import Page
from byhand.formats.tex.parser import Row, is_tall
from byhand.formats.tex.spelling import tex
from byhand.formats.tex.symbols import RESPELT
from byhand.record.figure import Figure

# What pdflatex sets in the T1 encoding, beside ASCII: most Latin letters, and some signs.
_LATIN = "\u00a1-\u0125\u0128-\u0137\u0139-\u013e\u0141-\u0148\u014a-\u0165\u0168-\u017eȘșȚț–—‘“”…€"
_FOREIGN = rf"[^\x00-\x7f{_LATIN}]"
# Other characters, with the single spaces and hyphens between them.
_FOREIGN_RUN = re.compile(rf"{_FOREIGN}(?:[- ]?{_FOREIGN})*")
_BEFORE_DISPLAY = re.compile(r"(?<!\\par\})(\\nopagebreak)?\n\n(?=\\\[|\\begin\{align)")
_SIZES = {1: "", 0.92: r"\small", 0.85: r"\footnotesize", 1.1: r"\large", 1.35: r"\Large"}
# A table with more lines than this may be broken across pages.
_MOST_LINES = 22
_CLOSE = r"\setlength{\itemsep}{0pt}\setlength{\parskip}{0.25em}"
_TALL = re.compile(r"\$\\displaystyle ")
_STRUT = r"\rule[-1.25em]{0pt}{3.15em}"


def _scaled(run: Run) -> str:
    if run.scale == 1:
        return tex(run.row)
    return rf"\scalebox{{{run.scale:.3f}}}{{$\displaystyle {tex(run.row)}$}}"


class Inserts(NamedTuple):
    """The LaTeX for what pdflatex cannot make itself."""

    # Given the figure's width in centimetres.
    figure: Callable[[Figure, float], str]
    text: Callable[[str], str]


class LatexMarkup(Markup):
    TAGS = {
        "strong_open": r"\textbf{",
        "strong_close": "}",
        "em_open": r"\emph{",
        "em_close": "}",
        "paragraph_close": "\n\n",
        "heading_open": r"\subsubsection*{",
        "heading_close": "}\n\n",
        "blockquote_open": "\\begin{quote}\n",
        "blockquote_close": "\\end{quote}\n\n",
        "bullet_list_open": f"\\begin{{itemize}}{_CLOSE}\n",
        "bullet_list_close": "\\end{itemize}\n\n",
        "ordered_list_open": f"\\begin{{enumerate}}{_CLOSE}\n",
        "ordered_list_close": "\\end{enumerate}\n\n",
        "list_item_open": r"\item ",
    }
    MAY_BREAK = r"\allowbreak{}"
    NEW_LINE = r"\newline "

    def __init__(self, paper: str, inserts: Inserts, narrowest: float = inf) -> None:
        super().__init__(paper, narrowest)
        self._inserts = inserts

    def fitted_formula(self, formula: str, place: Place) -> str:
        return self._settable(super().fitted_formula(formula, place))

    def fitted_display(self, formula: str, width: float) -> str:
        return self._settable(super().fitted_display(formula, width))

    def _settable(self, latex: str) -> str:
        """The LaTeX with a command or a picture in place of what pdflatex has no letters for."""
        if latex.isascii():
            return latex
        return _FOREIGN_RUN.sub(self._foreign, latex)

    def _foreign(self, run: re.Match[str]) -> str:
        symbol = RESPELT.get(run[0])
        return rf"\ensuremath{{{symbol}}}" if symbol else self._inserts.text(run[0])

    def escaped(self, text: str) -> str:
        return self._settable(latex_text(text))

    def numbered_list(self, first: int) -> str:
        return "" if first == 1 else rf"\setcounter{{\csname @enumctr\endcsname}}{{{first - 1}}}"

    def formula(self, runs: Sequence[Run], place: Place) -> str:
        style = r"\displaystyle " if place.large and any(is_tall(run.row) for run in runs) else ""
        body = r"\allowbreak ".join(map(_scaled, runs))
        return f"${style}{body or '{}'}$"

    def display(self, head: Row, lines: Sequence[Run]) -> str:
        first, *rest = lines
        if not rest and not head:
            return rf"\[ {_scaled(first)} \]"
        rows = [f"{tex(head)} &{_scaled(first)}"]
        for line in rest:
            aligned = head and line.row[0].role == "relation"
            rows.append(("  &" if aligned else r"  &\quad{}") + _scaled(line))
        return "\\begin{align*}\n" + " \\\\\n".join(rows) + "\n\\end{align*}"

    def picture(self, figure: Figure, centimetres: float) -> str:
        return self._inserts.figure(figure, centimetres)

    def _cell(self, lines: Sequence[str], wraps: bool) -> str:
        text = self.NEW_LINE.join(lines)
        if wraps and _TALL.search(text):
            return rf"\raggedright\lineskip=5pt\lineskiplimit=5pt {_STRUT}{text}{_STRUT}"
        return rf"\raggedright {text}" if wraps else text

    def grid(self, rows: list[list[list[str]]], band: Band) -> str:
        heights = [max(map(len, row)) for row in rows]
        wraps = band.wraps or max(heights) > 1
        shares = [width / band.room for width in band.widths]
        columns = "".join(rf"p{{{share:.3f}\linewidth}}" if wraps else "l" for share in shares)
        lines = []
        for index, row in enumerate(rows):
            cells = row if index else [[rf"\textbf{{{line}}}" for line in cell] for cell in row]
            line = " & ".join(self._cell(cell, wraps) for cell in cells)
            if _TALL.search(line):
                heights[index] += 1
                line += "" if wraps else _STRUT
            lines.append(line + (r" \tabularnewline \hline" if wraps else r" \\"))
        header, *body = lines
        is_long = sum(heights) * (1 + 2 * band.wraps) > _MOST_LINES
        name = "longtable" if is_long else "tabular"
        table = [
            rf"{{\centering{self.sized(band.scale)}\tabcolsep=0.6em",
            rf"\begin{{{name}}}{{{columns}}}",
            r"\hline",
            header + r" \hline" * (not wraps) + r" \endhead" * is_long,
            *body,
            r"\hline" * (not wraps) + rf"\end{{{name}}}",
            r"\par}",
        ]
        return "\n".join(table)

    def paragraph(self, text: str, leads: bool, marker: str, level: int) -> str:
        return rf"{text}\nopagebreak" if leads else text

    def sized(self, scale: float) -> str:
        """The command for type of this scale. LaTeX's named sizes serve only 11 point."""
        if self.page.size == Page().size:
            return _SIZES[scale]
        size = scale * self.page.size
        return rf"\fontsize{{{size:.3g}}}{{{1.2 * size:.3g}}}\selectfont"

    def blocks(self, markdown: str, figures: Mapping[str, Figure], large: bool = True) -> str:
        # After a blank line, TeX would put an empty line of text above a display.
        return _BEFORE_DISPLAY.sub("\n", super().blocks(markdown, figures, large))
