"""Marking a class."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from byhand.authoring.bank import Bank
from byhand.classroom import records
from byhand.classroom.folder import target
from byhand.formats.pages.layout import ignore

if TYPE_CHECKING:
    from byhand.classroom.scripts.corrections import Entry
    from byhand.classroom.scripts.scoring import Result

from byhand.api.arguments import File, listed


class Marks(NamedTuple):
    # One for each student.
    results: "list[Result]"
    to_settle: "list[Entry]"
    folder: Path


def mark_class(
    record: File,
    responses: File,
    *,
    corrections: File | None = None,
    out: File | None = None,
    force: bool = False,
    banks: Iterable[File] = (),
    notify: Callable[[str], None] = ignore,
) -> Marks:
    """Mark a table of responses, and write the marks, feedback and report into a folder."""
    from byhand.classroom.scripts import classes, reports

    folder = target(Path(out) if out else None, force, "marks")
    stored, decisions = records.load(Path(record)), Path(corrections) if corrections else None
    marked = classes.mark_class(stored, Path(responses), decisions, Bank(listed(banks)), notify)
    reports.write_reports(marked, folder)
    return Marks(marked.results, marked.queries, folder)
