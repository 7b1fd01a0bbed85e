"""Sharing questions out among pages, so that every paper of a run fills the same number."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from math import inf
from operator import add
from typing import NamedTuple, TypeAlias

from byhand.formats.pages.page import Page
from byhand.formats.pages.plan import SAMPLE, Placed, Plan
from byhand.formats.pages.sheets import Sheet, question_sheets
from byhand.formats.pages.stems import with_stems_once
from byhand.record.problem import Problem
from byhand.record.run import Record

# Working space is cut to one of these shares where that saves a page.
_SHARES = (1, 0.9, 0.8, 0.7, 0.6, 0.5)
# And to these on a shuffled paper whose unlucky order would otherwise lengthen all the papers.
_TIGHT_SHARES = (0.35, 0.2)
# A paper's own version of a question may be taller than those that were measured. This share
# of its working space then gives way; a question with none is given these centimetres instead.
_ELASTIC, _MARGIN = 0.3, 0.3
# A question that may take more than this share of a page is allowed to break, lest it be cut off.
_SURELY_FITS = 0.9
# So much working space stays with its question. The rest may go overleaf, to save a page.
_KEPT_ROOM = 1.5
# The orders of so many shuffled papers are tried.
_ORDERS = 2000

# Each question's id and section, in a paper's order.
_Order: TypeAlias = tuple[tuple[str, int], ...]


class Heights(NamedTuple):
    """The centimetres that a paper's head, its sections' heads and its questions take."""

    head: float
    sections: Sequence[float]
    questions: Sequence[float]


# Gives the heights of a sheet's head, of the record's sections, and of some problems in its type.
Measure: TypeAlias = Callable[[Sheet, Sequence[Problem]], Heights]


class _Block(NamedTuple):
    """A paper's head, a question, or (with no height) more of its room. Sizes are centimetres."""

    height: float
    room: float = 0
    # Its claim on whatever its page has to spare.
    stretch: float = 0


def _fewest_pages(blocks: Sequence[_Block], height: float, cuts: bool = True) -> int:
    """How many pages the blocks need. With `cuts`, a question's room may go on overleaf.

    `blocks` are the head, then by turns a question and the rest of its room.
    """
    sizes = [block.height + block.room for block in blocks]
    if not cuts:
        sizes[1:] = map(add, sizes[1::2], sizes[2::2])
    pages, used = 0, inf
    for size in filter(None, sizes):
        used += size
        if used > height:
            pages += 2 if size > height and not cuts else 1
            used = size
    return pages


@lru_cache(maxsize=64)
def _page_starts(blocks: tuple[_Block, ...], height: float, pages: int) -> list[int]:
    """The block that starts each page, chosen so that spare space falls where there is work."""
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
                is_head_alone, carries_room_over = end == 1, not blocks[start].height
                own = max(spare, 0) ** 2 / stretch + 1e6 * is_head_alone + 1e4 * carries_room_over
                best[end] = min(best.get(end, (inf, [])), (cost + own, [*starts, start]))
    return best[len(blocks)][1]


def _order(problems: Iterable[Problem]) -> _Order:
    return tuple((problem.id, problem.section) for problem in problems)


def _tallest(problems: Iterable[Problem], heights: Iterable[float]) -> dict[str, float]:
    """The height of each question's tallest version, by its id."""
    tallest: dict[str, float] = {}
    for problem, height in zip(problems, heights, strict=True):
        tallest[problem.id] = max(height, tallest.get(problem.id, 0))
    return tallest


class _Paging:
    """The pages of the papers that have one size of type. A compact paper just runs on."""

    def __init__(self, plan: Plan, page: Page, measure: Measure) -> None:
        self._plan, self._page, self._measure = plan, page, measure
        self._blocks = lru_cache(maxsize=64)(self._blocks_of)
        record = plan.record
        self._fixed = {problem.id for problem in plan.sample if problem.space is not None}
        # The sheet with the most to say in its head stands for them all.
        self._fullest = max(
            (sheet for sheet in question_sheets(record) if sheet.page == page),
            key=lambda sheet: len(sheet.name + sheet.details) + bool(sheet.extra_time),
        )
        self._head, self._sections, sampled = measure(self._fullest, plan.sample)
        self._heights = _tallest(plan.sample, sampled)
        tried = record.papers[: _ORDERS if record.shuffle and not page.is_compact else 1]
        # As many as the luckiest order needs for its working, and the unluckiest for its text.
        self.pages = min(
            _fewest_pages(self._blocks(_order(paper.questions), _SHARES[-1]), page.height)
            for paper in tried[:SAMPLE]
        )
        for paper in tried:
            self.pages = max(
                self.pages, _fewest_pages(self._tightest(paper.questions), page.height)
            )

    def _size(self, id: str, height: float, share: float) -> _Block:
        room = self._plan.rooms.get(id, 0)
        if id in self._fixed:
            return _Block(height + _MARGIN, room)
        margin = 0 if share and room else _MARGIN
        return _Block(height + margin, share * room, room)

    def _blocks_of(
        self, order: _Order, share: float, heights: Mapping[str, float] | None = None
    ) -> tuple[_Block, ...]:
        """A paper's blocks with `share` of its working space, at the sample's or given heights."""
        page, blocks = self._page, [_Block(self._head)]
        opened = self._plan.opened([section for _, section in order])
        for (id, number), section in zip(order, opened, strict=True):
            own_height = (heights or self._heights).get(id, page.height)
            height, room, stretch = self._size(id, own_height, share)
            height += self._sections[number - 1] if section else 0
            kept = min(room, _KEPT_ROOM) if stretch and height < page.height else room
            apart = stretch / 2 if kept < room else 0
            blocks += _Block(height, kept, stretch - apart), _Block(0, room - kept, apart)
        return tuple(blocks)

    def _fits(self, blocks: Sequence[_Block], cuts: bool = True) -> bool:
        return _fewest_pages(blocks, self._page.height, cuts) <= self.pages

    def _tightest(self, problems: Sequence[Problem]) -> tuple[_Block, ...]:
        """A paper's blocks with no working space. One that still does not fit is measured."""
        order = _order(problems)
        if self._fits(blocks := self._blocks(order, 0)) or self._page.is_compact:
            return blocks
        own = self._measure(self._fullest, with_stems_once(problems)).questions
        return self._blocks_of(order, 0, _tallest(problems, own))

    def _roomiest(self, problems: Sequence[Problem]) -> tuple[_Block, ...]:
        """A paper's blocks with as much working space as fits the run's number of pages."""
        order = _order(problems)
        for shares, cuts in ((_SHARES, False), (_SHARES + _TIGHT_SHARES, True)):
            for share in shares:
                if self._fits(blocks := self._blocks(order, share), cuts):
                    return blocks
        return self._tightest(problems)

    def placed(self, questions: Sequence[Placed]) -> list[Placed]:
        blocks = self._roomiest([question.problem for question in questions])
        height = self._page.height
        pages = min(max(self.pages, _fewest_pages(blocks, height)), sum(map(any, blocks)))
        starts = [0] if self._page.is_compact else _page_starts(blocks, height, pages)
        spans = pairwise([*starts, len(blocks)])
        return [own for span in spans for own in self._on_page(questions, blocks, *span)]

    def _on_page(
        self, questions: Sequence[Placed], blocks: Sequence[_Block], start: int, end: int
    ) -> Iterator[Placed]:
        height = self._page.height
        spare = height - sum(block.height + block.room for block in blocks[start:end])
        share = max(spare, 0.1) / (sum(block.stretch for block in blocks[start:end]) or 1)
        # A question's two blocks are one, unless a page starts between them.
        for number, own in groupby(range(max(start, 1), end), lambda index: (index - 1) // 2):
            indices = list(own)
            text, room, stretch = map(sum, zip(*(blocks[i] for i in indices), strict=True))
            elastic = _ELASTIC * room if stretch and text + room <= height else 0
            is_whole = text + room - elastic <= _SURELY_FITS * height
            starts_page = indices[0] == start or (self._page.is_compact and not is_whole)
            yield questions[number]._replace(
                section=questions[number].section if text else None,
                # What has to be broken anyway may as well start under the head.
                new_page=starts_page and (indices[0] > 1 or text <= height),
                room=round(room - elastic, 1),
                spare=round(share * stretch + elastic, 2),
                whole=is_whole,
                is_more=not text,
            )


class PagedPlan(Plan):
    """A plan for a format that has pages. Nothing is measured until pages are asked for."""

    def __init__(self, record: Record, measure: Measure) -> None:
        super().__init__(record)
        self._measure = measure
        self._pagings: dict[Page, _Paging] = {}

    def paged(self, sheet: Sheet) -> list[Placed]:
        """A sheet's questions, with where its pages start and how much working space each has."""
        if sheet.page not in self._pagings:
            self._pagings[sheet.page] = _Paging(self, sheet.page, self._measure)
        return self._pagings[sheet.page].placed(self.numbered(sheet))
