"""What marking writes: tables of marks, a page for each student, and a report on the class."""

from base64 import b64encode
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import chain, islice
from pathlib import Path
from statistics import median

from byhand import parallel
from byhand.formats.html.style import font_face_for
from byhand.formats.html.writer import FILTERS
from byhand.formats.pages.documents import Pages
from byhand.formats.pages.file_names import file_stems, on_disk
from byhand.formats.pages.layout import Layout, ignore
from byhand.formats.pages.sheets import Sheet, student
from byhand.formats.responses.columns import Column, whose_headings
from byhand.formats.spreadsheet import write_csv
from byhand.papers.folder import FEEDBACK, staged
from byhand.record.marks import total
from byhand.record.run import Settings
from byhand.results import tallies
from byhand.results.classes import Marked, plain
from byhand.results.decisions.corrections import entry_for, write_entries
from byhand.results.gradebook import Gradebook
from byhand.results.returning import Returns
from byhand.results.scoring import OUTCOMES, Result, marks_number, marks_shown
from byhand.results.worksheet import Worksheet

TO_SETTLE = "to-settle.csv"
_PAGES_A_CORE = 40
_MOST_REMARKS = 8
# Stands for the math font until it is known which characters a page has.
_FONT = "/*\0*/"
_ANSWER_HEADINGS = (
    *("id", "name", "question", "part", "typed"),
    *("verdict", "mistake", "marks", "out of", "note", "comment", "consistent"),
)


def _mark_rows(marked: Marked) -> Iterator[list[str]]:
    whose = whose_headings(marked.record)
    headings = [column.heading for column in marked.columns]
    is_any_late = any(result.late for result in marked.results)
    lateness = ["late", "lost for lateness"] if is_any_late else []
    yield [*whose, "status", "total", "out of", *lateness, *headings]
    for result in marked.results:
        cells = {
            s.column: "void" if s.outcome == "void" else marks_number(s.marks)
            for s in result.scores
        }
        # A total that may still change would be copied into a gradebook as it stands.
        total = marks_number(result.so_far) if result.status == "marked" else ""
        late = result.late
        lost = [late.words, marks_number(result.earned - result.so_far)] if late else ["", ""]
        yield [
            *(getattr(result.script.paper, field) for field in whose),
            result.status,
            total,
            marks_number(result.out_of) if result.scores else "",
            *(lost if is_any_late else ()),
            *(cells.get(column, "") for column in marked.columns),
        ]


def _answer_rows(marked: Marked) -> Iterator[list[str]]:
    yield list(_ANSWER_HEADINGS)
    for result in marked.results:
        whose = result.script.paper.id, result.script.paper.name
        for score in result.scores:
            verdict = score.typed, score.outcome, score.mistake or ""
            numbers = marks_number(score.marks), marks_number(score.out_of)
            consistent = "yes" if score.consistent else ""
            notes = plain(score.problem or score.note), score.comment, consistent
            yield [*whose, *score.column, *verdict, *numbers, *notes]


def _write_tables(marked: Marked, folder: Path) -> None:
    write_csv(folder / "marks.csv", _mark_rows(marked))
    write_csv(folder / "answers.csv", _answer_rows(marked))
    # Earlier lines come along, so that the newest table is all that the next run needs.
    entries = [*map(entry_for, marked.queries), *marked.corrections]
    write_entries(folder / TO_SETTLE, marked.record, entries)


@cache
def _pages() -> Pages:
    filters = FILTERS | {"number": marks_shown}
    names = {"outcomes": OUTCOMES, "student": student, "font": _FONT, "sheets": ()}
    return Pages("grading/{}.html.j2", Layout(), filters, **names)


def _write_page(path: Path, document: str, **names: object) -> None:
    text = _pages().render(document, document=document, **names)
    path.write_bytes(text.replace(_FONT, font_face_for(text), 1).encode())


def _crops(result: Result) -> Iterator[tuple[Column, str]]:
    """Yield addresses that hold each picture, since a student is sent their page alone."""
    for score in () if result.script.has_doubtful_pictures else result.scores:
        piece = result.script.piece_with(score.column)
        if piece and (path := piece.picture(score.column)):
            yield score.column, f"data:image/png;base64,{b64encode(path.read_bytes()).decode()}"


def _write_feedback(settings: Settings, folder: Path, page: tuple[str, Result]) -> Path:
    address, result = page
    _write_page(
        path := folder / on_disk(address),
        "feedback",
        settings=settings,
        result=result,
        scores={score.column: score for score in result.scores},
        crops=dict(_crops(result)),
    )
    return path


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
        averages={"Mean": total(totals) / len(totals), "Median": median(totals)} if totals else {},
        are_whole=all(marks == int(marks) for marks in totals),
        most=max((result.out_of for result in done), default=0),
        bins=tallies.histogram(done),
        parts=tallies.by_part(marked.columns, marked.results),
        mistakes=tallies.by_mistake(marked.results),
        statements=tallies.by_statement(marked.results),
        versions=tallies.by_version(done),
        numbers={c.question: name.number for c, name in marked.columns.items()},
        consistent=[(r, s) for r in marked.results for s in r.scores if s.consistent],
        to_settle=TO_SETTLE,
    )


def remarks(marked: Marked) -> Iterator[str]:
    """Yield what an instructor should hear of, although there is nothing to settle in it."""
    if consistent := sum(score.consistent for result in marked.results for score in result.scores):
        yield (
            f"Answers that agree with the student's earlier ones but earned nothing: {consistent}. "
            "The report lists them, and `byhand desk` can accept them."
        )
    if late := [result.late for result in marked.results if result.late]:
        rule = "" if any(own.loss for own in late) else " They lose nothing unless you give --late."
        yield f"Late hand-ins: {len(late)}. marks.csv lists them.{rule}"
    for result, paper, matching, wrong in marked.other_keys[:_MOST_REMARKS]:
        whose = student(result.script.paper.id, result.script.paper.name)
        yield f"{whose}: {matching} of {wrong} wrong answers are the key of paper {paper}."
    if more := len(marked.other_keys[_MOST_REMARKS:]):
        yield f"The report lists {more} more students whose answers are another paper's key."


def write_reports(
    marked: Marked,
    folder: Path,
    gradebook: Gradebook | None = None,
    notify: Callable[[str], None] = ignore,
    force: bool = False,
    worksheet: Worksheet | None = None,
) -> None:
    """Write everything into `folder`, or after a failure leave it as it was."""
    sat = [result for result in marked.results if result.scores]
    stems = file_stems(Sheet(r.script.paper.id, r.script.paper.name, "", ()) for r in sat)
    pages = [(f"{FEEDBACK}/{stem}.html", r) for stem, r in zip(stems, sat, strict=True)]
    returns = Returns(marked.record, marked.results, worksheet)
    with staged(folder, force) as stage:
        if gradebook:
            gradebook.write(marked.results, stage, notify)
        (stage / FEEDBACK).mkdir()
        work = partial(_write_feedback, marked.record.settings, stage)
        written = parallel.mapped(work, pages, "Writing feedback", _PAGES_A_CORE)
        # Taking the first page starts the workers, which go on while the rest is written here.
        first = list(islice(written, 1))
        _write_tables(marked, stage)
        _write_report(marked, pages, stage / "report.html")
        returns.write(zip(sat, chain(first, written), strict=True), stage, notify)
