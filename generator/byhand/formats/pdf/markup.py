"""Wording in Typst. It calls the functions that templates/typst/style.typ.j2 defines."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from byhand.escaping import typst_string, typst_text
from byhand.formats.figures import svg
from byhand.formats.pages.columns import GUTTER, Band
from byhand.formats.pages.markup import Markup, Place, Run
from byhand.formats.pages.widths import matrix_rows
from byhand.formats.pdf.flat import flat
from byhand.formats.pdf.lettering import lifted
from byhand.formats.pdf.sharing import sharable
from byhand.formats.tex.parser import Row, is_tall
from byhand.formats.tex.spelling import typst
from byhand.record.figure import Figure

# An empty string is the other operand, which keeps the space round an operator at a break.
_INDENT = 'quad ""'
# What may make a table's row taller than one line of text.
_MAY_GROW = re.compile(r"[ $]|#box")


def _scaled(run: Run) -> str:
    if run.scale == 1:
        return typst(run.row)
    return f"#text({run.scale:.3f}em, $display({typst(run.row)})$)"


def _row_height(row: list[list[str]]) -> str:
    may_grow = any(len(cell) > 1 or _MAY_GROW.search("".join(cell)) for cell in row)
    return "auto" if may_grow else "one-line"


class TypstMarkup(Markup):
    TAGS = {
        "strong_open": "#strong[",
        "strong_close": "]",
        "em_open": "#emph[",
        "em_close": "]",
        "paragraph_close": "\n\n",
        "heading_open": "#heading(level: 3)[",
        "heading_close": "]\n\n",
        "blockquote_open": "#pad(left: 2em)[",
        "blockquote_close": "]\n\n",
        "bullet_list_open": "#list(tight: false)",
        "bullet_list_close": "\n\n",
        "ordered_list_open": "#enum(tight: false)",
        "ordered_list_close": "\n\n",
        "list_item_open": "[",
        "list_item_close": "]",
    }
    MAY_BREAK = "#box[]"
    NEW_LINE = " \\ "

    def __init__(self, paper: str, is_plain: bool) -> None:
        """`is_plain` takes short cuts that a user's style for equations or figures would miss."""
        super().__init__(paper)
        self._is_plain = is_plain

    def escaped(self, text: str) -> str:
        return typst_text(text)

    def filters(self) -> dict[str, Callable[..., Any]]:
        return super().filters() | {"shared": self.phrase}

    def phrase(self, text: str) -> str:
        return sharable(text) if self._is_plain else text

    def formula(self, runs: Sequence[Run], place: Place) -> str:
        return self.phrase(self._flat(runs, place) or self._equations(runs, place))

    def _flat(self, runs: Sequence[Run], place: Place) -> str:
        if not self._is_plain or any(run.scale != 1 for run in runs):
            return ""
        texts = [flat(run.row) for run in runs]
        text = " ".join(filter(None, texts)) if all(texts) else ""
        return f"#unstressed[{text}];" if text and place.emphasis else text

    def _equations(self, runs: Sequence[Run], place: Place) -> str:
        written = []
        for number, run in enumerate(runs, 1):
            body = _scaled(run).strip() + ' ""' * (number < len(runs))
            if place.large and is_tall(run.row):
                written.append(f"#tall($display({body})$)")
            else:
                written.append(f"#tall(${body}$)" if matrix_rows(run.row) else f"${body}$")
        return "".join(written)

    def display(self, head: Row, lines: Sequence[Run]) -> str:
        first, *rest = lines
        body = f"{typst(head)} & {_scaled(first)}" if head else "& " * bool(rest) + _scaled(first)
        for line in rest:
            aligned = head and line.row[0].role == "relation"
            body += f" \\ & {'' if aligned else _INDENT}{_scaled(line)}"
        return self.phrase(f"$ {body} $")

    def picture(self, figure: Figure, centimetres: float) -> str:
        drawn, alt = svg.svg(figure), typst_string(figure.alt)
        if not self._is_plain or figure.picture:
            return (
                f"#{{ set image(width: {centimetres}cm); picture({typst_string(drawn)}, {alt}) }}"
            )
        drawn, texts = lifted(drawn, centimetres)
        return f"#lettered({centimetres}cm, {typst_string(drawn)}, {alt}, {texts})"

    def grid(self, rows: list[list[list[str]]], band: Band) -> str:
        widths = [f"{width + GUTTER:.2f}em" for width in band.widths]
        if not (band.wraps or self._is_plain):
            widths = ["auto"] * len(widths)
        header, *body = (
            "".join([f"[{self.NEW_LINE.join(cell)}], " for cell in row]) for row in rows
        )
        cells = "\n  ".join(body)
        options = ""
        if self._is_plain and not band.wraps:
            # Typst sets a row twice unless it is told the height.
            options = f"rows: ({', '.join(map(_row_height, rows))},), "
        return f"#data-table({options}{band.scale}, ({', '.join(widths)},), ({header}),\n  {cells})"

    def paragraph(self, text: str, leads: bool, marker: str, level: int) -> str:
        return self.phrase(f"#block(sticky: true)[{text}]" if leads else text)
