"""Setting a paper's panels out on pages, and noting in the record where they went."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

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
_HEIGHTS = {"a4": 273.0, "letter": 255.0}
_MARK, _GAP = 6.0, 1.3
# Where the instructions start, and the room for them at each size.
HEAD = 25.0
_INSTRUCTIONS = {panels.USUAL: 22, panels.LARGE: 68}
_PAPERS_A_CORE = 500


class Item(NamedTuple):
    """A panel on a page."""

    drawn: Drawn
    x: float
    y: float
    # None for the student's id.
    asked: Asked | None
    # Such as "Q2(a)".
    number: str


class Page(NamedTuple):
    """A page that is being filled: shelves from the top, and stacks of panels along each."""

    bottom: float
    size: Size
    # The top of the last shelf and its lowest point, and the sides and foot of the last stack.
    top: float
    lowest: float
    left: float = 0
    right: float = 0
    foot: float = 0
    items: tuple[Item, ...] = ()

    def _spots(self, height: float, follows: bool) -> Iterator["Page"]:
        """With an empty stack or the rest of one, wherever the panel could start."""
        floor = max(self.lowest, self.top + panels.grid_height(self.size))
        if self.foot and self.foot + height <= floor and not follows:
            yield self
        yield self._replace(left=self.right, foot=self.top)
        yield self._replace(top=self.lowest, left=0, right=0, foot=self.lowest)

    def with_part(self, drawn: Sequence[Drawn], asked: Asked | None, number: str) -> "Page | None":
        """None unless there is room for all of its panels."""
        page, above = self, panels.note_height(self.size) if asked and asked.form.note else 0
        for index, own in enumerate(drawn):
            width, height = own.panel.width, own.panel.height + above
            for spot in page._spots(height, index > 0):
                if spot.left + width <= WIDTH + 0.01 and spot.foot + height <= self.bottom:
                    break
            else:
                return None
            item = Item(own, round(float(spot.left), 2), round(spot.foot + above, 2), asked, number)
            foot, right = spot.foot + height + _GAP, max(spot.right, spot.left + width + _GAP)
            lowest, items = max(spot.lowest, foot), (*spot.items, item)
            page = spot._replace(foot=foot, right=right, lowest=lowest, items=items)
        return page


def size_of(paper: Paper) -> Size:
    return panels.LARGE if paper.large_print else panels.USUAL


def frame_of(record: Record) -> Frame:
    code, name, tag = Box(157.0, 0.0, 21.0, 21.0), Box(0.0, 12.0, 136.0, 11.0), (139.0, 14.0)
    return Frame(WIDTH, _HEIGHTS[record.settings.paper], _MARK, code, name, Box(*tag, 14.0, 7.0))


def set_out(record: Record, paper: Paper) -> list[tuple[Item, ...]]:
    """What each page holds."""
    sheets, size = record.answer_sheets, size_of(paper)

    def new_page(top: float) -> Page:
        page = Page(frame_of(record).height - _MARK - 1.5, size, top, top)
        # Only the id tells whose a loose page is.
        return page.with_part([panels.id_grid(size)] * (not record.roster), None, "") or page

    pages = [new_page(HEAD + _INSTRUCTIONS[size])]
    for number, problem in enumerate(paper.questions, 1):
        for letter, part in asks(problem):
            asked, label = Asked(problem, part), f"Q{number}{letter}"
            fits = (problem.id, part.name) not in sheets.too_long
            drawn = panels.bubbles(asked, sheets.columns, size) if fits else []
            if drawn and (page := pages[-1].with_part(drawn, asked, label)):
                pages[-1] = page
            elif drawn and (page := new_page(HEAD).with_part(drawn, asked, label)):
                pages.append(page)
            elif page := pages[-1].with_part(box := panels.writing_box(asked, size), asked, label):
                pages[-1] = page
            else:
                pages.append(new_page(HEAD).with_part(box, asked, label) or new_page(HEAD))
    return [page.items for page in pages]


def layout_of(record: Record, pages: Sequence[Sequence[Item]]) -> SheetLayout:
    def placed(item: Item) -> Placed:
        whose = (item.asked.problem.id, item.asked.part.name) if item.asked else ("", "")
        return Placed(*whose, name_of(item.drawn.panel), item.x, item.y)

    return SheetLayout(frame_of(record), tuple(tuple(map(placed, page)) for page in pages))


def _lengths(paper: Paper) -> dict[tuple[str, str], int]:
    """For each part with grids, how many columns its right answer takes in decimals."""
    found = {}
    for problem in paper.questions:
        for part in problem.parts:
            if panels.has_grids((asked := Asked(problem, part)).form):
                lengths = map(len, asked.entries(rounded=True))
                found[problem.id, part.name] = max((part.places or 0) + 3, *lengths)
    return found


def _geometry(record: Record, paper: Paper) -> tuple[SheetLayout, set[Panel]]:
    pages = set_out(record, paper)
    return layout_of(record, pages), {item.drawn.panel for page in pages for item in page}


def with_answer_sheets(record: Record) -> Record:
    """The record that sheets are printed from. Those printed before can still be read with it."""
    label, longest = "Laying out answer sheets", dict[tuple[str, str], int]()
    distinct = list(distinct_papers(record).values())
    for lengths in parallel.mapped(_lengths, distinct, label, _PAPERS_A_CORE):
        longest |= {part: max(length, longest.get(part, 0)) for part, length in lengths.items()}
    needed = max([0, *(length for length in longest.values() if length <= COLUMNS[-1])])
    sheets = AnswerSheets(
        dict(record.answer_sheets.panels),
        dict(record.answer_sheets.layouts),
        next(columns for columns in COLUMNS if columns >= needed),
        tuple(part for part, length in longest.items() if length > COLUMNS[-1]),
    )
    record = structs.replace(record, answer_sheets=sheets)
    papers = list({(p.version or p.id, p.large_print): p for p in record.papers}.values())
    for layout, used in parallel.mapped(partial(_geometry, record), papers, label, _PAPERS_A_CORE):
        sheets.layouts[name_of(layout)] = layout
        sheets.panels.update(sorted((name_of(panel), panel) for panel in used))
    return record
