"""What all papers of a run share: each question's minutes and working space, and its sections."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count
from typing import NamedTuple

from byhand.answers import Asked
from byhand.formats.pages.sections import Rounding, usual_rounding
from byhand.formats.pages.sheets import Sheet
from byhand.formats.pages.stems import with_stems_once
from byhand.record.effort import effort
from byhand.record.problem import Problem
from byhand.record.run import Record, Section

# So many papers are measured, and stand for all.
SAMPLE = 12
_MOST_ROOM = 11


def _working_room(problem: Problem) -> float:
    """The centimetres of empty page under a question, in proportion to its work."""
    if problem.space is not None:
        return problem.space
    if operations := effort(problem).operations:
        return round(min(1.5 + 0.07 * operations, _MOST_ROOM), 1)
    # An instructor's own question has no working to count.
    typed = (part for part in problem.parts if not Asked(problem, part).value_form.can_be_guessed)
    return min(2 * sum(part.marks for part in typed if not part.in_words), _MOST_ROOM)


class Placed(NamedTuple):
    """A question in its place on a paper."""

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


class Plan:
    """What a run's papers share, each part of it worked out when it is first asked for."""

    def __init__(self, record: Record) -> None:
        self.record = record

    @cached_property
    def sample(self) -> list[Problem]:
        papers = self.record.papers[:SAMPLE]
        return [problem for paper in papers for problem in with_stems_once(paper.questions)]

    @cached_property
    def minutes(self) -> dict[str, float]:
        """The estimated minutes for each question, by its id."""
        return {p.id: effort(p).minutes for p in self.record.papers[0].questions}

    @cached_property
    def rounding(self) -> Rounding | None:
        return usual_rounding(self.record.papers[0].questions)

    @cached_property
    def rooms(self) -> dict[str, float]:
        """Each question's working space, before it is fitted to pages."""
        rooms = defaultdict(list)
        is_compact = self.record.settings.layout == "compact"
        for problem in self.sample:
            rooms[problem.id].append((problem.space or 0) if is_compact else _working_room(problem))
        return {id: sorted(own)[len(own) // 2] for id, own in rooms.items()}

    def opened(self, sections: Sequence[int]) -> Iterator[Section | None]:
        """For each question, given its section's number, the section that it opens."""
        for before, own in zip([0, *sections], sections, strict=False):
            yield self.record.sections[own - 1] if own and own != before else None

    def printed(self, sheet: Sheet) -> list[Problem]:
        """A sheet's problems, with a stem that some of them share above the first of those."""
        return with_stems_once(sheet.questions)

    def numbered(self, sheet: Sheet) -> list[Placed]:
        """A sheet's questions with their numbers and sections, but with no pages."""
        sections = self.opened([problem.section for problem in sheet.questions])
        return list(map(Placed, count(1), self.printed(sheet), sections))
