"""What all papers of a run share: each question's working space, and the number of pages."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from math import inf
from typing import NamedTuple, TypeAlias

from byhand.answers import type_of
from byhand.escaping import markdown_text
from byhand.formats.pages.page import Page
from byhand.formats.pages.sheets import Sheet
from byhand.formats.pages.sizes import question_height, text_height
from byhand.record.effort import effort
from byhand.record.problem import Problem
from byhand.record.run import Record, Section

# So many papers are measured; the tallest version of a question stands for all.
_SAMPLE = 12
# Working space is cut to one of these shares where that saves a page.
_SHARES = (1, 0.9, 0.8, 0.7, 0.6, 0.5)
# The share of a page that is planned, since heights are estimates.
_FILL = 0.975
_MOST_ROOM = 11

# Each question's id and section, in a paper's order.
_Order: TypeAlias = tuple[tuple[str, int], ...]


def working_room(problem: Problem) -> float:
    """Centimetres of empty page, in proportion to the work."""
    if problem.space is not None:
        return problem.space
    if operations := effort(problem).operations:
        return round(min(1.5 + 0.07 * operations, _MOST_ROOM), 1)
    # An instructor's own question has no working to count.
    return min(2 * sum(p.marks for p in problem.parts if type_of(p).is_numeric), _MOST_ROOM)


class Placed(NamedTuple):
    number: int
    problem: Problem
    # The section that it opens.
    section: Section | None = None
    new_page: bool = False
    # Centimetres of working space: what every paper gives, and its share of the page's rest.
    room: float = 0
    spare: float = 0
    # False if it is too long for one page.
    whole: bool = True


class _Block(NamedTuple):
    """A question in centimetres, or the head of a paper."""

    height: float
    room: float = 0
    stretch: float = 0


def _fewest_pages(blocks: Sequence[_Block], height: float) -> int:
    pages, used = 0, inf
    for block in blocks:
        used += (own := block.height + block.room)
        if used > height:
            pages, used = pages + 1, own
    return pages


@lru_cache(maxsize=64)
def _page_starts(blocks: tuple[_Block, ...], height: float, pages: int) -> list[int]:
    """Where each of so many pages starts, so that spare space falls where there is work to do."""
    # For each number of blocks that are placed: the least cost, and the starts of the pages.
    best: dict[int, tuple[float, list[int]]] = {0: (0, [])}
    for _ in range(pages):
        before, best = best, {}
        for start, (cost, starts) in before.items():
            spare, stretch = height, 2.0
            for end, block in enumerate(blocks[start:], start + 1):
                spare, stretch = spare - block.height - block.room, stretch + block.stretch
                if spare < 0 and end > start + 1:
                    break
                # A head is left alone on its page only if it must be.
                own = max(spare, 0) ** 2 / stretch + 1e6 * (end == 1)
                best[end] = min(best.get(end, (inf, [])), (cost + own, [*starts, start]))
    return best[len(blocks)][1]


class Plan:
    """Nothing is measured until it is asked for."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self._pagings: dict[Page, tuple[dict[str, _Block], int]] = {}
        self._heights: dict[tuple[str, Page], float] = {}

    @cached_property
    def _sample(self) -> list[list[Problem]]:
        papers = self._record.papers
        return [list(paper.questions) for paper in papers[:: -(-len(papers) // _SAMPLE)]]

    @cached_property
    def minutes(self) -> dict[str, float]:
        """What each question is estimated to take."""
        return {p.id: effort(p).minutes for p in self._record.papers[0].questions}

    @cached_property
    def rooms(self) -> dict[str, float]:
        """Each question's working space, before it is fitted to pages."""
        rooms = defaultdict(list)
        is_compact = self._record.settings.layout == "compact"
        for problem in (problem for paper in self._sample for problem in paper):
            rooms[problem.id].append((problem.space or 0) if is_compact else working_room(problem))
        return {id: sorted(own)[len(own) // 2] for id, own in rooms.items()}

    def _text_height(self, text: str, page: Page) -> float:
        if (text, page) not in self._heights:
            lines = "\n\n".join(map(markdown_text, text.splitlines()))
            markdown = text if self._record.settings.markdown else lines
            self._heights[text, page] = page.em * text_height(markdown, page.width)
        return self._heights[text, page]

    def _opened(self, order: _Order) -> Iterator[Section | None]:
        for index, (_, section) in enumerate(order):
            is_first = section and (index == 0 or order[index - 1][1] != section)
            yield self._record.sections[section - 1] if is_first else None

    def _blocks(self, order: _Order, sized: dict[str, _Block], page: Page) -> tuple[_Block, ...]:
        settings = self._record.settings
        lines = (
            7.5 + 1.7 * any(p.details for p in self._record.papers[:_SAMPLE]) + 4 * page.large_print
        )
        lines += 6.3 * settings.marks_grid * (1 + len(order) // page.grid_columns)
        blocks = [_Block(lines * page.em + self._text_height(settings.instructions, page))]
        for (id, _), section in zip(order, self._opened(order), strict=True):
            block = sized.get(id, _Block(page.height))
            above = 3 * page.em + self._text_height(section.instructions, page) if section else 0
            blocks.append(block._replace(height=block.height + above))
        return tuple(blocks)

    def _paging(self, page: Page) -> tuple[dict[str, _Block], int]:
        """Each question's size, and the fewest pages that every paper's questions fit on."""
        record, height = self._record, _FILL * page.height
        heights: dict[str, float] = {}
        for problem in (problem for paper in self._sample for problem in paper):
            own = question_height(problem, page, record.settings.hints)
            heights[problem.id] = max(own, heights.get(problem.id, 0))
        fixed = {problem.id for problem in self._sample[0] if problem.space is not None}
        papers = (paper.questions for paper in record.papers) if record.shuffle else self._sample
        orders = {tuple((p.id, p.section) for p in paper) for paper in papers}
        found = []
        for share in _SHARES:
            sized = {}
            for id, own in heights.items():
                wanted = self.rooms.get(id, 0)
                # With this much left, a question can follow a plain head on the first page.
                room = min(share * wanted, max(height - own - 3, min(wanted, 2)))
                room = wanted if page.large_print else room
                sized[id] = _Block(own, wanted) if id in fixed else _Block(own, room, wanted)
            pages = max(_fewest_pages(self._blocks(order, sized, page), height) for order in orders)
            found.append((sized, pages))
        return min(found, key=lambda paging: paging[1])

    def numbered(self, sheet: Sheet) -> list[Placed]:
        """For a format that has no pages."""
        sections = self._opened(tuple((p.id, p.section) for p in sheet.questions))
        return [
            Placed(number, problem, section)
            for number, (problem, section) in enumerate(
                zip(sheet.questions, sections, strict=True), 1
            )
        ]

    def paged(self, sheet: Sheet) -> list[Placed]:
        """A compact paper runs on from page to page. A worksheet's pages are planned."""
        page, height = sheet.page, _FILL * sheet.page.height
        if page not in self._pagings:
            self._pagings[page] = self._paging(page)
        sized, pages = self._pagings[page]
        blocks = self._blocks(tuple((p.id, p.section) for p in sheet.questions), sized, page)
        pages = min(max(pages, _fewest_pages(blocks, height)), len(blocks))
        starts = [0] if page.is_compact else _page_starts(blocks, height, pages)
        questions, placed = self.numbered(sheet), []
        for start, end in zip(starts, [*starts[1:], len(blocks)], strict=True):
            spare = max(height - sum(block.height + block.room for block in blocks[start:end]), 0)
            stretch = sum(block.stretch for block in blocks[start:end]) or 1
            for index in range(max(start, 1), end):
                own, room, weight = blocks[index]
                is_whole = own + room <= height
                placed.append(
                    questions[index - 1]._replace(
                        # What has to be broken anyway may as well start under the head.
                        new_page=index == start and (is_whole or index > 1),
                        room=round(room, 1),
                        spare=round(max(spare * weight / stretch, 0.01 * weight), 2),
                        whole=is_whole,
                    )
                )
        return placed
