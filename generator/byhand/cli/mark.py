"""`mark`: from a class's responses to marks, feedback and a report."""

from collections import Counter
from pathlib import Path

import click

from byhand.cli import options
from byhand.cli.output import tell, working

_MOST_SHOWN = 8


@click.command()
@click.argument("record", type=options.PATH, metavar="RECORD.json")
@click.argument("responses", type=options.PATH)
@options.file("--corrections", "FILE", "Your decisions: to-settle.csv with its actions filled in.")
@options.out
@options.force
@options.banks
@options.jobs
def mark(
    record: Path,
    responses: Path,
    corrections: Path | None,
    out: Path | None,
    force: bool,
    banks: tuple[Path, ...],
    jobs: int | None,
) -> None:
    """Mark a class: marks, feedback pages and a report.

    RESPONSES is a table in CSV, TSV or xlsx; `--format responses` writes a blank one.
    """
    from byhand.grading.classes import mark_class
    from byhand.grading.reports import TO_SETTLE, write_reports
    from byhand.papers.records import load
    from byhand.problems.bank import Bank
    from byhand.runs.folder import target

    folder = target(out, force, "marks")
    with working(jobs):
        marked = mark_class(load(record), responses, corrections, Bank(banks), tell)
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
