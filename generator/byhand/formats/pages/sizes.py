"""What will fit where on a page. These err on the large side, and spare Typst a second layout."""

from math import ceil

from byhand.formats.figures import svg
from byhand.formats.figures.files import FIGURE_LINK, figure_named
from byhand.formats.pages.blanks import Row, answer_rows, is_long
from byhand.record.problem import Problem

# In CSS pixels: the widest figure that leaves room for the parts beside it, and a line of text.
_ASIDE_PIXELS = 300
_LINE_PIXELS = 20
_PAGE_LINES = 44
# In ems: a page's text, the least that is left beside a figure, and the widest box for there.
_FULL, _NARROW, _WIDEST_BOX = 41, 19, 16


def _text_lines(markdown: str, width: float) -> float:
    """A table's row may hold fractions, and counts for more."""
    lines = FIGURE_LINK.sub("", markdown).split("\n")
    return sum(ceil(len(line) / 2 / width) + 0.4 + line.startswith(("|", "$$")) for line in lines)


def _picture_lines(markdown: str, problem: Problem) -> float:
    figures = (figure_named(link[2], problem.figures) for link in FIGURE_LINK.finditer(markdown))
    return sum(svg.drawing(figure).height for figure in figures) / _LINE_PIXELS


def _row_lines(row: Row, width: float) -> float:
    if any(is_long(blank.label) for blank in row.blanks) or not row.blanks:
        return _text_lines(row.lead + "".join(blank.label for blank in row.blanks), width) + 1
    widest = max(blank.width for blank in row.blanks) + 4
    tallest = max(blank.height if blank.width else 1.5 for blank in row.blanks)
    return ceil(len(row.blanks) / max(1, width // widest)) * 0.9 * tallest


def _parts_lines(problem: Problem, width: float) -> float:
    """With the note on how to answer, and the hint."""
    rows = [row for part in problem.parts for row in answer_rows(problem, part)]
    prompts = sum(_text_lines(part.prompt, width - 4) for part in problem.parts)
    return (
        prompts + sum(_row_lines(row, width) for row in rows) + _text_lines(problem.hint, width) + 2
    )


def figure_aside(problem: Problem) -> tuple[str, str, float]:
    """The question without a last figure that fits beside its parts, that figure, and its width.

    Both are Markdown, and the width is in centimetres. Without such a figure, (question, "", 0).
    """
    text, _, last = problem.question.rpartition("\n\n")
    if link := FIGURE_LINK.fullmatch(last):
        pixels = svg.drawing(figure_named(link[2], problem.figures)).width
        blanks = [b for p in problem.parts for row in answer_rows(problem, p) for b in row.blanks]
        if (
            pixels <= _ASIDE_PIXELS
            and all(blank.width <= _WIDEST_BOX and not is_long(blank.label) for blank in blanks)
            and not any("\n" in part.prompt for part in problem.parts)
            and _parts_lines(problem, _NARROW) <= _PAGE_LINES
        ):
            return text, last, round(pixels * 2.54 / 96 + 0.01, 2)
    return problem.question, "", 0


def fits_a_page(problem: Problem) -> bool:
    """Whether a question and its answer boxes do."""
    text, aside, _ = figure_aside(problem)
    parts = _parts_lines(problem, _NARROW if aside else _FULL)
    beside = max(parts, _picture_lines(aside, problem))
    return _text_lines(text, _FULL) + _picture_lines(text, problem) + beside <= _PAGE_LINES


def has_long_answer(problem: Problem) -> bool:
    """Whether the boxed answer may need more than a page."""
    return 2 * sum(_text_lines(part.shown, _FULL) for part in problem.parts) > _PAGE_LINES
