"""Whole runs of papers."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from byhand.api.arguments import File, listed
from byhand.formats.pages.layout import ignore
from byhand.papers import notices
from byhand.papers.dealing import Notify
from byhand.papers.request import Request
from byhand.papers.runs import make_run, reprint_run
from byhand.record.problem import Level
from byhand.record.run import Record


class Run(NamedTuple):
    record: Record
    folder: Path

    @property
    def minutes(self) -> dict[str, float]:
        """About how long each question takes by hand."""
        return notices.minutes(self.record)


def _request(**arguments: Any) -> Request:
    """Where a list is wanted, one value alone will do."""
    for name in arguments.keys() & {"kinds", "make_up", "formats", "banks"}:
        arguments[name] = listed(arguments[name] or ())
    return Request(**arguments)


def sheet(
    quiz: File | None = None,
    *,
    kinds: Sequence[str] = (),
    count: int | None = None,
    level: Level | None = None,
    choices: bool = False,
    versions: int | None = None,
    roster: File | None = None,
    columns: str | None = None,
    make_up: Sequence[File] = (),
    add_to: File | None = None,
    title: str | None = None,
    date: str | None = None,
    hints: bool = False,
    formula_sheet: bool = False,
    layout: str | None = None,
    large_print: bool | str | None = None,
    extra_time: int | str | None = None,
    answer_sheet: bool = False,
    duplex: bool = False,
    seed: int | str | None = None,
    formats: Sequence[str] | None = None,
    out: File | None = None,
    force: bool = False,
    split: bool = False,
    fragment: bool = False,
    base_url: str | None = None,
    one_link: bool = False,
    runtime: File | None = None,
    templates: File | None = None,
    banks: Iterable[File] = (),
    notify: Notify = ignore,
) -> Run:
    """Draw a quiz and write it into a folder. The arguments are the options of `byhand sheet`."""
    return Run(*make_run(_request(**locals())))


def reprint(
    record: File,
    *,
    quiz: File | None = None,
    roster: File | None = None,
    columns: str | None = None,
    layout: str | None = None,
    large_print: bool | str | None = None,
    extra_time: int | str | None = None,
    answer_sheet: bool = False,
    duplex: bool = False,
    formats: Sequence[str] | None = None,
    out: File | None = None,
    force: bool = False,
    split: bool = False,
    fragment: bool = False,
    base_url: str | None = None,
    one_link: bool = False,
    runtime: File | None = None,
    templates: File | None = None,
    banks: Iterable[File] = (),
    notify: Notify = ignore,
) -> Run:
    """Write an earlier run again, with the wording and marks of `quiz` if that is given."""
    return Run(*reprint_run(_request(**locals())))
