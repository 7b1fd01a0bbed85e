"""A record as the sheets that are printed: what heads each one, and whose it is."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from byhand.escaping import markdown_text
from byhand.formats.pages.page import Page
from byhand.formats.pages.sections import marks_text
from byhand.record.effort import effort
from byhand.record.marks import total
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
    # The run's code.
    code: str = ""
    page: Page = Page()
    # The student's room and seat, say, and their extra minutes.
    details: str = ""
    extra_time: int = 0
    # On an instructor's document, the minutes that the paper is estimated to take.
    estimate: float = 0

    @property
    def label(self) -> str:
        """The student or version that tells this sheet from the others, on every page."""
        version = self.version and f"Version {self.version}"
        return " · ".join(filter(None, (student(self.id, self.name), version)))

    @property
    def marks(self) -> float:
        return total(part.marks for problem in self.questions for part in problem.parts)


def student(id: str, name: str) -> str:
    return f"{name} ({id})" if name and name != id else id


def question_sheets(record: Record) -> list[Sheet]:
    def sheet(paper: Paper) -> Sheet:
        whose = (paper.id, paper.name, paper.version)
        settings = record.settings
        return Sheet(
            *(whose if record.roster else ("", "", paper.version or paper.id)),
            paper.questions,
            code=record.code,
            page=Page(settings.paper, settings.layout == "compact", paper.large_print),
            details=" · ".join(f"{name}: {value}" for name, value in paper.details.items()),
            extra_time=paper.extra_time,
        )

    return list(map(sheet, record.papers))


def solution_sheets(record: Record) -> list[Sheet]:
    """A sheet of solutions for each paper, or for each version where students share them."""
    page = Page(record.settings.paper)
    minutes = sum(effort(problem).minutes for problem in record.papers[0].questions)
    if not (record.roster and all(paper.version for paper in record.papers)):
        sheets = question_sheets(record)
        return [sheet._replace(page=page, extra_time=0, estimate=minutes) for sheet in sheets]
    holders = defaultdict(list)
    for paper in record.papers:
        holders[paper.version].append(paper)
    return [
        Sheet(
            "", "", version, papers[0].questions, tuple(papers), record.code, page, estimate=minutes
        )
        for version, papers in sorted(holders.items(), key=lambda pair: (len(pair[0]), pair[0]))
    ]


def _minutes_text(minutes: float) -> str:
    return f"{max(round(minutes), 1)} minute{'s' * (round(minutes) > 1)}"


def facts(settings: Settings, sheet: Sheet) -> str:
    """The line under a sheet's title; Markdown if the settings are."""
    time = _minutes_text(settings.time + sheet.extra_time) if settings.time else ""
    if sheet.extra_time:
        time += (
            f" ({sheet.extra_time} of them extra)" if time else f"{sheet.extra_time} minutes extra"
        )
    if sheet.estimate:
        estimate = f"estimated {_minutes_text(sheet.estimate)}"
        time = f"{time} ({estimate})" if time else estimate
    version = sheet.version and f"Version {sheet.version}"
    ours = " · ".join(
        filter(None, (settings.date, version, time, marks_text(sheet.marks), _run_label(sheet)))
    )
    ours = markdown_text(ours) if settings.markdown else ours
    return " · ".join(filter(None, (settings.course, ours)))


def _run_label(sheet: Sheet) -> str:
    return sheet.code and f"Run {sheet.code}"


def footer(sheet: Sheet, document: str = "", label: str = "") -> str:
    return " · ".join(filter(None, (document, label or sheet.label, _run_label(sheet))))


def marks_grid(sheet: Sheet, most: int = 0) -> list[list[tuple[str, str]]]:
    """The examiner's grid, in bands that fit the page: a heading and the marks for each column."""
    columns = [(str(n), f"{problem.marks:.3g}") for n, problem in enumerate(sheet.questions, 1)]
    columns.append(("Total", f"{sheet.marks:.4g}"))
    most = most or sheet.page.grid_columns
    return [columns[start : start + most] for start in range(0, len(columns), most)]


def span_label(sheets: Sequence[Sheet]) -> str:
    """The first and last sheets' labels, for the foot of a page that holds many answers."""
    return " to ".join(dict.fromkeys(sheet.label for sheet in (*sheets[:1], *sheets[-1:])))
