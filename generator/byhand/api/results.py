"""Marking a class."""

from collections.abc import Callable, Iterable
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from byhand.authoring.bank import Bank
from byhand.errors import InputError
from byhand.formats.pages.layout import ignore
from byhand.papers.folder import target
from byhand.record.superseding import load_current

if TYPE_CHECKING:
    from byhand.results.decisions.model import Query
    from byhand.results.scoring import Result

from byhand.api.arguments import File, listed


class Marks(NamedTuple):
    # One for each student.
    results: "list[Result]"
    to_settle: "list[Query]"
    folder: Path


def mark_class(
    record: File,
    responses: File | None = None,
    *,
    corrections: File | None = None,
    gradebook: File | None = None,
    gradebook_column: str | None = None,
    worksheet: File | None = None,
    due: datetime | str | None = None,
    late: str | None = None,
    excuse: Iterable[str] = (),
    out: File | None = None,
    force: bool = False,
    banks: Iterable[File] = (),
    notify: Callable[[str], None] = ignore,
) -> Marks:
    """Mark a table, scans or hand-ins, and write the marks, feedback and report into a folder.

    Every marker's decisions at the desk are used, beside any in the table `corrections`.
    """
    from byhand.results import classes, reports
    from byhand.results.gradebook import Gradebook
    from byhand.results.sources.uploads import hand_in_options

    folder = target(Path(out) if out else None, force, "marks")
    if gradebook_column and not gradebook:
        raise InputError("--gradebook-column needs --gradebook. Give the exported gradebook too.")
    stored = load_current(Path(record))
    source, table = (Path(path) if path else None for path in (responses, corrections))
    title = stored.settings.title
    title = classes.plain(title) if stored.settings.markdown else title
    book = Gradebook(Path(gradebook), title, gradebook_column) if gradebook else None
    run = classes.folder_of_run(Path(record))
    options = hand_in_options(stored, worksheet, due, late, listed(excuse))
    marked = classes.mark_class(stored, source, table, Bank(listed(banks)), notify, run, options)
    reports.write_reports(marked, folder, book, notify, force, options.worksheet)
    for remark in reports.remarks(marked):
        notify(remark)
    return Marks(marked.results, marked.queries, folder)
