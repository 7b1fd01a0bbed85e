"""What marking writes: tables of marks, a page for each student, and a report on the class."""

from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from statistics import mean, median

from byhand import parallel
from byhand.classroom.folder import FEEDBACK, staged
from byhand.classroom.scripts import tallies
from byhand.classroom.scripts.classes import Marked, plain
from byhand.classroom.scripts.columns import whose_headings
from byhand.classroom.scripts.corrections import write_entries
from byhand.classroom.scripts.scoring import Result
from byhand.formats.html.style import font_face
from byhand.formats.html.writer import FILTERS
from byhand.formats.pages.documents import Pages
from byhand.formats.pages.file_names import file_stems, on_disk
from byhand.formats.pages.layout import Layout
from byhand.formats.pages.sheets import Sheet, student
from byhand.formats.spreadsheet import write_csv
from byhand.record.run import Settings

TO_SETTLE = "to-settle.csv"
_PAGES_A_CORE = 40
_ANSWER_HEADINGS = (
    *("id", "name", "question", "part", "typed"),
    *("verdict", "mistake", "marks", "out of", "note"),
)
_OUTCOMES = {
    "right": "Right",
    "follows": "Follows",
    "partial": "Part marks",
    "wrong": "Wrong",
    "blank": "No answer",
    "unsettled": "Not yet marked",
    "void": "Not counted",
}


def _number(marks: float | None) -> str:
    return "?" if marks is None else f"{marks:.6g}"


def _mark_rows(marked: Marked) -> Iterator[list[str]]:
    whose = whose_headings(marked.record)
    headings = [column.heading for column in marked.columns]
    yield [*whose, "status", "total", "out of", *headings]
    for result in marked.results:
        cells = {
            s.column: "void" if s.outcome == "void" else _number(s.marks) for s in result.scores
        }
        # A total that may still change would be copied into a gradebook as it stands.
        total = _number(result.so_far) if result.status == "marked" else ""
        yield [
            *(getattr(result.script.paper, field) for field in whose),
            result.status,
            total,
            _number(result.out_of) if result.scores else "",
            *(cells.get(column, "") for column in marked.columns),
        ]


def _answer_rows(marked: Marked) -> Iterator[list[str]]:
    yield list(_ANSWER_HEADINGS)
    as_text = cache(plain)
    for result in marked.results:
        whose = result.script.paper.id, result.script.paper.name
        for column, typed, outcome, marks, out_of, mistake, note in result.scores:
            numbers = _number(marks), _number(out_of)
            yield [*whose, *column, typed, outcome, mistake or "", *numbers, as_text(note)]


@cache
def _pages() -> Pages:
    filters = FILTERS | {"number": _number}
    names = {"outcomes": _OUTCOMES, "student": student, "font": font_face(), "sheets": ()}
    return Pages("grading/{}.html.j2", Layout(), filters, **names)


def _write_page(path: Path, document: str, **names: object) -> None:
    text = _pages().render(document, document=document, **names)
    path.write_text(text, encoding="utf-8", newline="\n")


def _write_feedback(settings: Settings, folder: Path, page: tuple[str, Result]) -> None:
    address, result = page
    scores = {score.column: score for score in result.scores}
    _write_page(
        folder / on_disk(address), "feedback", settings=settings, result=result, scores=scores
    )


def _write_report(marked: Marked, pages: list[tuple[str, Result]], path: Path) -> None:
    done = [result for result in marked.results if result.status == "marked"]
    totals = [result.so_far for result in done]
    _write_page(
        path,
        "report",
        settings=marked.record.settings,
        marked=marked,
        pages=pages,
        totals=totals,
        averages={"Mean": mean(totals), "Median": median(totals)} if totals else {},
        bins=tallies.histogram(done),
        parts=tallies.by_part(marked.columns, marked.results),
        mistakes=tallies.by_mistake(marked.results),
        to_settle=TO_SETTLE,
    )


def write_reports(marked: Marked, folder: Path) -> None:
    """All or nothing: a failure leaves `folder` as it was."""
    sat = [result for result in marked.results if result.scores]
    stems = file_stems(Sheet(r.script.paper.id, r.script.paper.name, "", ()) for r in sat)
    pages = [(f"{FEEDBACK}/{stem}.html", r) for stem, r in zip(stems, sat, strict=True)]
    with staged(folder) as stage:
        write_csv(stage / "marks.csv", _mark_rows(marked))
        write_csv(stage / "answers.csv", _answer_rows(marked))
        write_entries(stage / TO_SETTLE, marked.queries, marked.decisions)
        _write_report(marked, pages, stage / "report.html")
        (stage / FEEDBACK).mkdir()
        work = partial(_write_feedback, marked.record.settings, stage)
        list(parallel.mapped(work, pages, "Writing feedback", _PAGES_A_CORE))
