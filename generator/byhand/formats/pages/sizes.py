"""How much of a page a question takes, known before anything is typeset. Lengths are in ems."""

from collections.abc import Sequence
from math import ceil
from typing import Any, NamedTuple

from byhand.formats.figures import svg
from byhand.formats.figures.links import FIGURE_LINK, figure_named
from byhand.formats.pages import tokens
from byhand.formats.pages.blanks import Blank, Row, answer_rows
from byhand.formats.pages.columns import GUTTER
from byhand.formats.pages.page import Page
from byhand.formats.pages.sections import entry_note
from byhand.formats.pages.widths import BOLD, formula_size, line_width
from byhand.record.problem import Part, Problem

# A line of text, and what a paragraph, a question's heading and a table's row add.
_LINE, _GAP, _HEADING, _ROW = 1.285, 0.2, 2.1, 1.6
# The least that is left beside a figure, and the space between.
_NARROW, _APART = 20, 1.5
# Text beside a figure cannot go on to another page, so its bulk is no more than this.
_MOST_BESIDE = 1500
_PAGE = Page()


class Aside(NamedTuple):
    # Markdown: the question without a last figure that can stand at the right, and that figure.
    question: str
    figure: str = ""
    # Of the figure, in centimetres.
    width: float = 0
    # What stands beside the figure.
    by_text: bool = False
    by_parts: bool = False


def _picture_size(link: str, problem: Problem, page: Page) -> tuple[float, float]:
    found = FIGURE_LINK.fullmatch(link)
    _, wide, high = svg.drawing(figure_named(found[2] if found else "", problem.figures))
    width = page.picture_width(wide, high) / page.em
    return width, width * high / wide


def text_height(markdown: str, width: float) -> float:
    """Without its figures."""
    height, cells = 0.0, list[float]()
    blocks = tokens.blocks_of(FIGURE_LINK.sub("", markdown))
    for token in (token for block in blocks for token in tokens.read(block)):
        line = token.children
        if token.type == "math_block":
            across, down = formula_size(token.content)
            height += ceil(across / width) * (down + 1.6)
        elif token.type == "tr_close":
            height, cells = height + max(cells), []
        elif token.type == "table_close":
            height += 1
        elif token.type == "inline":
            extra = max([0, *(formula_size(t.content)[1] for t in line if t.type == "math_inline")])
            if token.level == 4 and "|" in markdown:
                cells.append(_ROW + max(extra - 1.2, 0))
            else:
                lines = ceil(0.97 * line_width(line) / (width - token.level))
                height += lines * _LINE + _GAP + max(extra - 1.4, 0)
    return height


def _bulk(markdown: str) -> int:
    """About how many characters would fill as much of a page."""
    return len(markdown) + 50 * markdown.count("\n") + 700 * markdown.count("](figure:")


def _widest_table(markdown: str) -> float:
    widest, rows = 0.0, list[list[float]]()
    for token in (token for block in tokens.blocks_of(markdown) for token in tokens.read(block)):
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "inline" and rows:
            rows[-1].append(max(line_width(token.children, BOLD if len(rows) == 1 else 1), 1))
        elif token.type == "table_close":
            widths = [max(column) + GUTTER for column in zip(*rows, strict=True)]
            widest, rows = max(widest, sum(widths)), []
    return widest


def _row_height(row: Row, width: float) -> float:
    labels = " ".join([row.lead, *(blank.label for blank in row.blanks)])
    if not any(blank.width for blank in row.blanks):
        return text_height(labels + " m" * 2 * len(row.blanks), width - 2 * row.beside)
    lines, used = 1, 0.0
    for blank in row.blanks:
        label = sum(line_width(item.children) for item in tokens.read(blank.label))
        used += (own := label + blank.width + 1.45)
        if used > width + 1.2:
            lines, used = lines + 1, own
    return lines * (row.blanks[0].height + 0.55) + 0.25


def box_beside(part: Part, rows: Sequence[Row], aside: Aside, page: Page) -> Blank | None:
    """A part's one small box, where that can stand at the right of the prompt."""
    is_roomy = not (aside.by_parts or page.large_print or "\n" in part.prompt)
    if is_roomy and part.prompt and len(rows) == 1 and len(blanks := rows[0].blanks) == 1:
        box = blanks[0]
        return box if 0 < box.width <= 11 and box.down == 1 and len(box.label) < 24 else None
    return None


def _parts_height(problem: Problem, aside: Aside, page: Page, width: float, hint: bool) -> float:
    height = text_height(entry_note(problem), width) + text_height(problem.hint * hint, width - 3)
    width -= 1.9 * (len(problem.parts) > 1)
    for part in problem.parts:
        rows = answer_rows(problem, part, page)
        if box := box_beside(part, rows, aside, page):
            height += max(text_height(part.prompt, width - box.width - 10), box.height + 0.8)
        else:
            height += text_height(f"{part.prompt} [10 marks]", width)
            height += sum(_row_height(row, width) for row in rows)
    return height


def beside_figure(problem: Problem, page: Page = _PAGE, tables: bool = True) -> Aside:
    """`tables` lets a compact paper's narrow table stand there too."""
    text, _, last = problem.question.rpartition("\n\n")
    if not FIGURE_LINK.fullmatch(last):
        return Aside(problem.question)
    width, height = _picture_size(last, problem, page)
    left = page.width - width - _APART
    # A number line takes less room across the page.
    if width > 2.2 * height or left < _NARROW:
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


def figure_aside(problem: Problem) -> tuple[str, str, float]:
    """For a template that sets a figure only beside the parts."""
    aside = beside_figure(problem)
    return aside[:3] if aside.by_parts else (problem.question, "", 0)


def question_height(problem: Problem, page: Page, hint: bool) -> float:
    """In centimetres, with its heading and its answer boxes."""
    aside = beside_figure(problem, page)
    links = [link[0] for link in FIGURE_LINK.finditer(aside.question)]
    across, down = _picture_size(aside.figure, problem, page) if aside.figure else (0, -1)
    widths = {True: page.width - across - _APART, False: page.width}
    heights = {True: 0.0, False: sum(_picture_size(link, problem, page)[1] + 1 for link in links)}
    heights[aside.by_text] += text_height(aside.question, widths[aside.by_text])
    heights[aside.by_parts] += _parts_height(problem, aside, page, widths[aside.by_parts], hint)
    return page.em * (_HEADING + heights[False] + max(heights[True], down + 0.8))


def fits_a_page(problem: Problem) -> bool:
    return question_height(problem, _PAGE, hint=True) <= _PAGE.height - 3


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
        figure_aside,
        fits_a_page,
        has_long_answer,
        is_short,
    )
}
