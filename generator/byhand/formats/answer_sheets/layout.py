"""Setting a paper's panels out on pages, and noting in the record where they went."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise, starmap
from typing import NamedTuple, TypeAlias

from msgspec import structs

from byhand import parallel
from byhand.answers import Asked
from byhand.formats.answer_sheets import panels
from byhand.formats.answer_sheets.panels import WIDTH, Drawn, Size
from byhand.formats.pages.sections import asks
from byhand.record.answer_sheets import (
    AnswerSheets,
    Box,
    Frame,
    Panel,
    Placed,
    SheetLayout,
    name_of,
)
from byhand.record.run import Paper, Record, distinct_papers

# Characters of a number, with its sign. All of a run's grids have the same, so none stands out.
COLUMNS = (6, 8, 10, 12)
_HEIGHTS = {"a4": 273.0, "letter": 261.0}
_MARK = 6.0
# Where the panels start: on a later page, and under the instructions at each size.
_TOP = 33.0
_FIRST_TOP = {panels.USUAL: 47.5, panels.LARGE: 103.0}
# Between a part's panels, between parts and between rows, at the least.
_PANEL_GAP, _PART_GAP, _ROW_GAP = 4.0, 5.0, 1.5
# Spare room widens the last two, by this much at the most.
_MOST_SPREAD = 9.0
_PAPERS_A_CORE = 500


class Item(NamedTuple):
    """A panel on a page."""

    drawn: Drawn
    # None for the student's id.
    asked: Asked | None
    # Such as "Q2(a)".
    number: str
    # The height of the part's note, which stands over the panel.
    above: float = 0
    x: float = 0
    y: float = 0


_Row: TypeAlias = tuple[Item, ...]


def _gap(before: Item, after: Item, spread: float = 0) -> float:
    return _PANEL_GAP if before.number == after.number else _PART_GAP + spread


def _width(row: _Row) -> float:
    return sum(item.drawn.panel.width for item in row) + sum(starmap(_gap, pairwise(row)))


def _height(row: _Row) -> float:
    return max(item.above + item.drawn.panel.height for item in row)


def _spread(spare: float, gaps: int) -> float:
    return min(spare / max(gaps, 1), _MOST_SPREAD)


class _Page(NamedTuple):
    """A page that is being filled as it is read: from left to right, and row after row."""

    top: float
    bottom: float
    # Whether a part starts a new row rather than run over the end of one.
    keeps_parts_whole: bool
    rows: tuple[_Row, ...] = ()

    @property
    def spare_height(self) -> float:
        used = sum(map(_height, self.rows)) + _ROW_GAP * (len(self.rows) - 1)
        return self.bottom - self.top - used

    def with_part(self, items: _Row) -> "_Page | None":
        """Return the page with a part added, or None unless all of its panels have room."""
        rows = list(self.rows) or [()]
        if self.keeps_parts_whole and rows[-1] and _width(rows[-1] + items) > WIDTH:
            rows.append(())
        for item in items:
            if rows[-1] and _width((*rows[-1], item)) > WIDTH:
                rows.append(())
            rows[-1] += (item,)
        page = self._replace(rows=tuple(rows))
        fits = page.spare_height >= 0 and all(_width((item,)) <= WIDTH + 0.01 for item in items)
        return page if fits else None

    def placed(self) -> Iterator[Item]:
        """Yield the panels in their places, with the spare room shared out between them."""
        down = _spread(self.spare_height, len(self.rows))
        y = self.top + down / 2
        for row in self.rows:
            x, across = 0.0, _spread(WIDTH - _width(row), len({item.number for item in row}) - 1)
            for item, after in zip(row, (*row[1:], row[-1]), strict=True):
                yield item._replace(x=round(x, 2), y=round(y + item.above, 2))
                x += item.drawn.panel.width + _gap(item, after, across)
            y += _height(row) + _ROW_GAP + down


def size_of(paper: Paper) -> Size:
    return panels.LARGE if paper.large_print else panels.USUAL


def frame_of(record: Record) -> Frame:
    # The code is low enough to survive when A4 is fed foot first and scanned at letter size.
    code = Box(157.0, 9.0, 21.0, 21.0)
    name, key_tag = Box(0.0, 12.0, 122.0, 10.5), Box(108.0, 6.5, 14.0, 5.0)
    return Frame(WIDTH, _HEIGHTS[record.settings.paper], _MARK, code, name, key_tag)


def _ways_to_print(record: Record, paper: Paper) -> Iterator[list[_Row]]:
    """For each part, yield its bubbles if it can have any, and then a box to write it in."""
    sheets, size = record.answer_sheets, size_of(paper)
    for number, problem in enumerate(paper.questions, 1):
        for letter, part in asks(problem):
            asked, label = Asked(problem, part), f"Q{number}{letter}"
            above = panels.note_height(size) if asked.form.note else 0
            fits = (problem.id, part.name) not in sheets.too_long
            ways = panels.bubbles(asked, sheets, size) * fits, panels.writing_box(asked, size)
            yield [tuple(Item(own, asked, label, above) for own in way) for way in ways if way]


def _filled(first: _Page, later: _Page, parts: Sequence[Sequence[_Row]]) -> list[_Page]:
    pages = [first]
    for ways in parts:
        for items in ways:
            if page := pages[-1].with_part(items):
                pages[-1] = page
                break
            if page := later.with_part(items):
                pages.append(page)
                break
    return pages


def set_out(record: Record, paper: Paper) -> list[tuple[Item, ...]]:
    """Return what each page of a paper's sheet holds."""
    size, parts = size_of(paper), list(_ways_to_print(record, paper))
    bottom = frame_of(record).height - _MARK - 1
    # Only the id tells whose a loose page is.
    rows = () if record.roster else ((Item(panels.id_grid(size), None, ""),),)
    layouts = []
    for keeps_parts_whole in (True, False):
        later = _Page(_TOP, bottom, keeps_parts_whole, rows)
        layouts.append(_filled(later._replace(top=_FIRST_TOP[size]), later, parts))
    return [tuple(page.placed()) for page in min(layouts, key=len)]


def layout_of(record: Record, pages: Sequence[Sequence[Item]]) -> SheetLayout:
    def placed(item: Item) -> Placed:
        whose = (item.asked.problem.id, item.asked.part.name) if item.asked else ("", "")
        return Placed(*whose, name_of(item.drawn.panel), item.x, item.y)

    return SheetLayout(frame_of(record), tuple(tuple(map(placed, page)) for page in pages))


def _needs(paper: Paper) -> tuple[dict[tuple[str, str], int], bool]:
    """Return the columns that each grid's right answer takes, and whether a count outgrows two."""
    lengths, has_wide_count = {}, False
    for problem in paper.questions:
        for part in problem.parts:
            if panels.has_grids((asked := Asked(problem, part)).form):
                entries = asked.entries(rounded=True)
                lengths[problem.id, part.name] = max((part.places or 0) + 3, *map(len, entries))
                fits = all(x.isdigit() and len(x) <= panels.COUNT_DIGITS for x in entries)
                has_wide_count |= panels.is_short_count(asked) and not fits
    return lengths, has_wide_count


def _geometry(record: Record, paper: Paper) -> tuple[SheetLayout, set[Panel]]:
    pages = set_out(record, paper)
    return layout_of(record, pages), {item.drawn.panel for page in pages for item in page}


def with_answer_sheets(record: Record) -> Record:
    """Return the record to print sheets from, which still reads those that were printed before."""
    label, longest = "Laying out answer sheets", dict[tuple[str, str], int]()
    distinct, wide_counts = list(distinct_papers(record).values()), False
    for lengths, has_wide_count in parallel.mapped(_needs, distinct, label, _PAPERS_A_CORE):
        wide_counts |= has_wide_count
        longest |= {part: max(length, longest.get(part, 0)) for part, length in lengths.items()}
    needed = max([0, *(length for length in longest.values() if length <= COLUMNS[-1])])
    sheets = AnswerSheets(
        dict(record.answer_sheets.panels),
        dict(record.answer_sheets.layouts),
        next(columns for columns in COLUMNS if columns >= needed),
        tuple(part for part, length in longest.items() if length > COLUMNS[-1]),
        wide_counts,
    )
    record = structs.replace(record, answer_sheets=sheets)
    papers = list({(p.version or p.id, p.large_print): p for p in record.papers}.values())
    for layout, used in parallel.mapped(partial(_geometry, record), papers, label, _PAPERS_A_CORE):
        sheets.layouts[name_of(layout)] = layout
        sheets.panels.update(sorted((name_of(panel), panel) for panel in used))
    return record
