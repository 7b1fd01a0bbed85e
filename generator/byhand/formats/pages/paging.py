"""Sharing questions out among pages, so that every paper of a run fills the same number."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import groupby, pairwise
from math import inf
from operator import add
from typing import NamedTuple, TypeAlias

from byhand.escaping import markdown_text
from byhand.formats.pages.page import Page
from byhand.formats.pages.plan import SAMPLE, Placed, Plan
from byhand.formats.pages.sizes import question_height, text_height
from byhand.record.problem import Problem

# Working space is cut to one of these shares where that saves a page.
_SHARES = (1, 0.9, 0.8, 0.7, 0.6, 0.5)
# And to these on a shuffled paper whose unlucky order would otherwise lengthen all the papers.
_TIGHT_SHARES = (0.35, 0.2)
# Heights are estimates. This share of working space gives way if one is too low; a question
# with no working space is given these centimetres instead.
_ELASTIC, _MARGIN = 0.3, 0.3
# A question that may take more than this share of a page is allowed to break, lest it be cut off.
_SURELY_FITS = 0.9
# So much working space stays with its question. The rest may go overleaf, to save a page.
_KEPT_ROOM = 1.5
# The orders of so many shuffled papers are tried.
_ORDERS = 2000

# Each question's id and section, in a paper's order.
_Order: TypeAlias = tuple[tuple[str, int], ...]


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
            pages, used = pages + 1 + (size > height and not cuts), size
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


def _order(problems: Iterable[Problem]) -> _Order:
    return tuple((problem.id, problem.section) for problem in problems)


class Paging:
    """A compact paper runs on from page to page. A worksheet's pages are planned."""

    def __init__(self, plan: Plan, page: Page) -> None:
        self._plan, self._page = plan, page
        self._words = cache(self._words_height)
        self._blocks = lru_cache(maxsize=64)(self._blocks_of)
        record = plan.record
        self._has_details = any(paper.details for paper in record.papers)
        self._fixed = {problem.id for problem in plan.sample if problem.space is not None}
        self._heights = self._measured(plan.sample)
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

    def _measured(self, problems: Iterable[Problem]) -> dict[str, float]:
        """The height of each question's tallest version."""
        heights: dict[str, float] = {}
        for problem in problems:
            own = question_height(problem, self._page, self._plan.record.settings.hints)
            heights[problem.id] = max(own, heights.get(problem.id, 0))
        return heights

    def _words_height(self, text: str) -> float:
        lines = "\n\n".join(map(markdown_text, text.splitlines()))
        markdown = text if self._plan.record.settings.markdown else lines
        return self._page.em * text_height(markdown, self._page.width)

    def _size(self, id: str, height: float, share: float) -> _Block:
        room = self._plan.rooms.get(id, 0)
        if id in self._fixed:
            return _Block(height + _MARGIN, room)
        return _Block(height + _MARGIN * (not share * room), share * room, room)

    def _blocks_of(
        self, order: _Order, share: float, heights: Mapping[str, float] | None = None
    ) -> tuple[_Block, ...]:
        settings, page = self._plan.record.settings, self._page
        # In ems: the title, the facts and the name, which take more lines in large print.
        head = 7.5 + 1.7 * self._has_details + 4 * page.large_print
        head += 6.3 * settings.marks_grid * (1 + len(order) // page.grid_columns)
        blocks = [_Block(head * page.em + self._words(settings.instructions))]
        sections = self._plan.opened([section for _, section in order])
        for (id, _), section in zip(order, sections, strict=True):
            height, room, stretch = self._size(
                id, (heights or self._heights).get(id, page.height), share
            )
            height += 3 * page.em + self._words(section.instructions) if section else 0
            kept = min(room, _KEPT_ROOM) if stretch and height < page.height else room
            apart = stretch / 2 * (kept < room)
            blocks += _Block(height, kept, stretch - apart), _Block(0, room - kept, apart)
        return tuple(blocks)

    def _fits(self, blocks: Sequence[_Block], cuts: bool = True) -> bool:
        return _fewest_pages(blocks, self._page.height, cuts) <= self.pages

    def _tightest(self, problems: Sequence[Problem]) -> tuple[_Block, ...]:
        """Working space is only what the pages have over. If need be, this paper is measured."""
        blocks = self._blocks(order := _order(problems), 0)
        return blocks if self._fits(blocks) else self._blocks_of(order, 0, self._measured(problems))

    def _roomiest(self, problems: Sequence[Problem]) -> tuple[_Block, ...]:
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
