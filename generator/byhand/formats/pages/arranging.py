"""What stands beside what in a question, and what must be free to run over a page's end."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from byhand.formats.figures import svg
from byhand.formats.figures.links import FIGURE_LINK, figure_named
from byhand.formats.pages import tokens
from byhand.formats.pages.blanks import Blank, Row, answer_rows
from byhand.formats.pages.columns import GUTTER
from byhand.formats.pages.page import Page
from byhand.formats.pages.widths import BOLD, line_width
from byhand.record.problem import Part, Problem

# In ems: the least that is left beside a figure, and the space between the two.
_NARROW, _APART = 20, 1.5
# Text beside a figure cannot go on to another page, so its bulk is no more than this.
_MOST_BESIDE = 1500


class Aside(NamedTuple):
    # Markdown: the question without a last figure that can stand at the right, and that figure.
    question: str
    figure: str = ""
    # The figure's width, in centimetres.
    width: float = 0
    # What stands beside the figure.
    by_text: bool = False
    by_parts: bool = False


def _bulk(markdown: str) -> int:
    """About how many characters would fill as much of a page."""
    return len(markdown) + 50 * markdown.count("\n") + 700 * markdown.count("](figure:")


def _widest_table(markdown: str) -> float:
    """The width of the text's widest table, in ems."""
    widest, rows = 0.0, list[list[float]]()
    for token in (token for block in tokens.blocks_of(markdown) for token in tokens.read(block)):
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "inline" and rows:
            rows[-1].append(max(line_width(token.children or (), BOLD if len(rows) == 1 else 1), 1))
        elif token.type == "table_close":
            widths = [max(column) + GUTTER for column in zip(*rows, strict=True)]
            widest, rows = max(widest, sum(widths)), []
    return widest


def box_beside(part: Part, rows: Sequence[Row], aside: Aside, page: Page) -> Blank | None:
    """A part's one small box, where that can stand at the right of the prompt."""
    is_roomy = not (aside.by_parts or page.large_print or "\n" in part.prompt)
    if is_roomy and part.prompt and len(rows) == 1 and len(blanks := rows[0].blanks) == 1:
        box = blanks[0]
        return box if 0 < box.width <= 11 and box.down == 1 and len(box.label) < 24 else None
    return None


def beside_figure(problem: Problem, page: Page, tables: bool = True) -> Aside:
    """The question's last figure, if it can stand at the right, and what stands beside it.

    With `tables`, a compact paper's narrow table may stand beside it too.
    """
    text, _, last = problem.question.rpartition("\n\n")
    if not (link := FIGURE_LINK.fullmatch(last)):
        return Aside(problem.question)
    _, wide, high = svg.drawing(figure_named(link[2], problem.figures))
    width = page.picture_width(wide, high) / page.em
    left = page.width - width - _APART
    # A number line takes less room across the page.
    if wide > 2.2 * high or left < _NARROW:
        return Aside(problem.question)
    rows = [row for part in problem.parts for row in answer_rows(problem, part, page)]
    boxes = [blank.width for row in rows for blank in row.blanks]
    by_text = (
        not any(mark in text for mark in ("$$", "](figure:"))
        and _bulk(text) <= _MOST_BESIDE
        and ("\n|" not in text or (tables and page.is_compact and _widest_table(text) <= left))
    )
    by_parts = (
        not any("\n" in text for text in (problem.hint, *(part.prompt for part in problem.parts)))
        and max([0, *boxes]) <= left - 6
        and (len(rows) <= 3 or not by_text or page.is_compact)
        and len(boxes) <= 40
        and not any(row.beside for row in rows)
    )
    if by_text or by_parts:
        return Aside(text, last, round(width * page.em, 2), by_text, by_parts)
    return Aside(problem.question)


def is_short(problem: Problem) -> bool:
    """Whether its question surely takes under a page, with a hint but no boxes."""
    texts = [problem.question, problem.hint, *(part.prompt for part in problem.parts)]
    texts += [label.text for part in problem.parts for label in part.worded]
    return sum(map(_bulk, texts)) < 3000


def has_long_answer(problem: Problem) -> bool:
    """Whether the boxed answer may need more than a page."""
    return sum(len(part.shown) + 80 * part.shown.count("\n") + 80 for part in problem.parts) > 1500


# For the templates of a format that has pages.
HELPERS: dict[str, Any] = {
    helper.__name__: helper
    for helper in (
        Aside,
        beside_figure,
        box_beside,
        has_long_answer,
        is_short,
    )
}
