"""Wording in Typst. It calls the functions that templates/typst/style.typ.j2 defines."""

from collections.abc import Sequence

from byhand.escaping import typst_string, typst_text
from byhand.formats.figures import svg
from byhand.formats.pages.columns import GUTTER, Band
from byhand.formats.pages.markup import Markup, Place, Run
from byhand.formats.pages.widths import matrix_rows
from byhand.formats.tex.parser import Row, is_tall
from byhand.formats.tex.spelling import typst
from byhand.record.figure import Figure

# An empty string is the other operand, which keeps the space round an operator at a break.
_INDENT = 'quad ""'


def _scaled(run: Run) -> str:
    if run.scale == 1:
        return typst(run.row)
    return f"#text({run.scale:.3f}em, $display({typst(run.row)})$)"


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
        "ordered_list_close": "\n\n",
        "list_item_open": "[",
        "list_item_close": "]",
    }
    MAY_BREAK = "#box[]"
    NEW_LINE = " \\ "

    def escaped(self, text: str) -> str:
        return typst_text(text)

    def numbered_list(self, first: int) -> str:
        return f"#enum(tight: false, start: {first})"

    def formula(self, runs: Sequence[Run], place: Place) -> str:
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
        return f"$ {body} $"

    def picture(self, figure: Figure, centimetres: float) -> str:
        drawn, alt = typst_string(svg.svg(figure)), typst_string(figure.alt)
        return f"#{{ set image(width: {centimetres}cm); picture({drawn}, {alt}) }}"

    def side_by_side(self, pictures: str) -> str:
        # Each picture is centred by itself. As boxes they share a line, while there is room.
        return f"#align(center, {{ show align: it => box(inset: 4pt, it.body); [{pictures}] }})"

    def grid(self, rows: list[list[list[str]]], band: Band) -> str:
        widths = [f"{width + GUTTER:.2f}em" if band.wraps else "auto" for width in band.widths]
        header, *body = (
            "".join([f"[{self.NEW_LINE.join(cell)}], " for cell in row]) for row in rows
        )
        cells = "\n  ".join(body)
        return f"#data-table({band.scale}, ({', '.join(widths)},), ({header}),\n  {cells})"

    def paragraph(self, text: str, leads: bool, marker: str, level: int) -> str:
        return f"#block(sticky: true)[{text}]" if leads else text
