"""A record as the sheets that are printed: what heads each one, and whose it is."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from byhand.formats.pages.sections import marks_text
from byhand.record.problem import Problem
from byhand.record.run import Paper, Record, Settings


class Sheet(NamedTuple):
    """A paper, or the solutions to one. Its texts are plain."""

    # Empty unless the sheet is one student's.
    id: str
    name: str
    # Empty when each student has their own.
    version: str
    questions: Sequence[Problem]
    # The students who sit a version, if these are its solutions.
    holders: tuple[Paper, ...] = ()

    @property
    def label(self) -> str:
        """What tells this sheet from the others, on every page."""
        version = self.version and f"Version {self.version}"
        return " · ".join(filter(None, (student(self.id, self.name), version)))

    @property
    def marks(self) -> float:
        return sum(problem.marks for problem in self.questions)


def student(id: str, name: str) -> str:
    return f"{name} ({id})" if name and name != id else id


def question_sheets(record: Record) -> list[Sheet]:
    if record.roster:
        return [Sheet(p.id, p.name, p.version, p.questions) for p in record.papers]
    return [Sheet("", "", p.version or p.id, p.questions) for p in record.papers]


def solution_sheets(record: Record) -> list[Sheet]:
    """One for each paper, or for each version where students share them."""
    if not (record.roster and all(paper.version for paper in record.papers)):
        return question_sheets(record)
    holders = defaultdict(list)
    for paper in record.papers:
        holders[paper.version].append(paper)
    return [
        Sheet("", "", version, holders[version][0].questions, tuple(holders[version]))
        for version in sorted(holders, key=lambda version: (len(version), version))
    ]


def facts(settings: Settings, sheet: Sheet) -> str:
    """The line under a sheet's title."""
    version = sheet.version and f"Version {sheet.version}"
    time = f"{settings.time} minute{'s' * (settings.time != 1)}" if settings.time else ""
    return " · ".join(filter(None, (settings.course, version, time, marks_text(sheet.marks))))


def span_label(sheets: Sequence[Sheet]) -> str:
    """For the foot of a page that holds many sheets' answers."""
    return " to ".join(dict.fromkeys(sheet.label for sheet in (*sheets[:1], *sheets[-1:])))
