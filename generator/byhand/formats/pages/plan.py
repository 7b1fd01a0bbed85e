"""What all papers of a run share: each question's working space, and the number of pages."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import groupby, pairwise
from math import inf
from operator import add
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
# Heights are estimates. This share of working space gives way if one is too low; a question
# with no working space is given these centimetres instead.
_ELASTIC, _MARGIN = 0.3, 0.3
_MOST_ROOM = 11
# So much working space stays with its question. The rest may go overleaf, to save a page.
_KEPT_ROOM = 1.5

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
    # Centimetres of working space: a fixed part, and its share of the page's rest.
    room: float = 0
    spare: float = 0
    # False if it is too long for one page.
    whole: bool = True
    # True for the rest of its working space alone, at the top of the next page.
    is_more: bool = False

    @property
    def working(self) -> str:
        return f"Working for question {self.number}" if self.is_more else "Working"


class _Block(NamedTuple):
    """In centimetres: a paper's head, a question, or (with no height) more of its room."""

    height: float
    room: float = 0
    stretch: float = 0


def _fewest_pages(blocks: Sequence[_Block], height: float, cuts: bool = True) -> int:
    """`blocks` are the head, then each question and the rest of its room."""
    sizes = [block.height + block.room for block in blocks]
    if not cuts:
        sizes[1:] = map(add, sizes[1::2], sizes[2::2])
    pages, used = 0, inf
    for size in filter(None, sizes):
        used += size
        if used > height:
            pages, used = pages + 1, size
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
            filled = 0
            for end, block in enumerate(blocks[start:], start + 1):
                filled += any(block)
                spare, stretch = spare - block.height - block.room, stretch + block.stretch
                if spare < 0 and filled > 1:
                    break
                if end < len(blocks) and not any(blocks[end]):
                    continue
                # Only if it must be is a head left alone, or working space carried over.
                own = (
                    max(spare, 0) ** 2 / stretch
                    + 1e6 * (end == 1)
                    + 1e4 * (not blocks[start].height)
                )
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
            kept = min(block.room, _KEPT_ROOM) if block.stretch else block.room
            blocks += [
                _Block(block.height + above, kept, block.stretch * 0.5),
                _Block(0, block.room - kept, block.stretch * 0.5),
            ]
        return tuple(blocks)

    def _paging(self, page: Page) -> tuple[dict[str, _Block], int]:
        """Each question's size, and the fewest pages that every paper's questions fit on."""
        record, height = self._record, page.height
        heights: dict[str, float] = {}
        for problem in (problem for paper in self._sample for problem in paper):
            own = question_height(problem, page, record.settings.hints)
            own += _MARGIN * (problem.space is not None or not self.rooms.get(problem.id))
            heights[problem.id] = max(own, heights.get(problem.id, 0))
        fixed = {problem.id for problem in self._sample[0] if problem.space is not None}
        taken = (paper.questions for paper in record.papers) if record.shuffle else self._sample
        orders = {tuple((p.id, p.section) for p in paper) for paper in taken}
        found = []
        for share in _SHARES:
            sized = {
                id: _Block(own, room) if id in fixed else _Block(own, share * room, room)
                for id, own in heights.items()
                for room in [self.rooms.get(id, 0)]
            }
            papers = [self._blocks(order, sized, page) for order in orders]
            pages, uncut = (
                max(_fewest_pages(x, height, cuts) for x in papers) for cuts in (True, False)
            )
            found.append((pages, uncut > pages, -share, sized))
        pages, _, _, sized = min(found)
        return sized, pages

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
        page, height = sheet.page, sheet.page.height
        if page not in self._pagings:
            self._pagings[page] = self._paging(page)
        sized, pages = self._pagings[page]
        blocks = self._blocks(tuple((p.id, p.section) for p in sheet.questions), sized, page)
        pages = min(max(pages, _fewest_pages(blocks, height)), sum(map(any, blocks)))
        starts = [0] if page.is_compact else _page_starts(blocks, height, pages)
        questions, placed = self.numbered(sheet), []
        for start, end in pairwise([*starts, len(blocks)]):
            spare = max(height - sum(block.height + block.room for block in blocks[start:end]), 0)
            share = max(spare, 0.1) / (sum(block.stretch for block in blocks[start:end]) or 1)
            # A question's two blocks are one, unless a page starts between them.
            for number, own in groupby(range(max(start, 1), end), lambda index: (index - 1) // 2):
                indices = list(own)
                text, room, stretch = map(sum, zip(*(blocks[i] for i in indices), strict=True))
                question, is_whole = questions[number], text + room <= height
                elastic = _ELASTIC * room if stretch and is_whole else 0
                placed.append(
                    question._replace(
                        section=question.section if text else None,
                        # What has to be broken anyway may as well start under the head.
                        new_page=indices[0] == start and (is_whole or start > 1),
                        room=round(room - elastic, 1),
                        spare=round(share * stretch + elastic, 2),
                        whole=is_whole,
                        is_more=not text,
                    )
                )
        return placed
