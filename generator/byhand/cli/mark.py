"""`mark`: from a class's responses to marks, feedback and a report."""

from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from byhand.cli.options import BankOption, ForceOption, JobsOption, OutOption
from byhand.cli.output import tell, working

_MOST_SHOWN = 8


def mark(
    record: Annotated[Path, Argument(metavar="RECORD.json", help="The record of the papers.")],
    responses: Annotated[
        Path,
        Argument(
            metavar="RESPONSES",
            help="The answers, in CSV, TSV or xlsx. `--format responses` writes a blank table.",
        ),
    ],
    corrections: Annotated[
        Path | None,
        Option(metavar="FILE", help="Your decisions: to-settle.csv with its actions filled in."),
    ] = None,
    out: OutOption = None,
    force: ForceOption = False,
    bank: BankOption = None,
    jobs: JobsOption = None,
) -> None:
    """Mark a class: marks, a feedback page for each student, and a report."""
    from byhand.grading.classes import mark_class
    from byhand.grading.reports import TO_SETTLE, write_reports
    from byhand.papers.records import load
    from byhand.problems.bank import Bank
    from byhand.runs.folder import target

    folder = target(out, force, "marks")
    with working(jobs):
        marked = mark_class(load(record), responses, corrections, Bank(bank or ()), tell)
        write_reports(marked, folder)
    print(folder)
    statuses = Counter(result.status for result in marked.results)
    counts = ", ".join(f"{count} {status}" for status, count in statuses.items())
    tell(f"Students: {counts or 'none has any answers'}.")
    if marked.queries:
        tell(f"For you to settle ({len(marked.queries)}):")
        for entry in marked.queries[:_MOST_SHOWN]:
            where = (entry.id, entry.row and f"row {entry.row}", entry.question, entry.part)
            tell(f"  {', '.join(filter(None, where))}: {entry.problem}")
        tell(f"Fill in the actions in {folder / TO_SETTLE}, then mark again with --corrections.")
