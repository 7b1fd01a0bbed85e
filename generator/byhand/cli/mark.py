"""`mark`: from a class's responses to marks, feedback and a report."""

from collections import Counter
from typing import Any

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
def mark(jobs: int | None, **arguments: Any) -> None:
    """Mark a class: marks, feedback pages and a report.

    RESPONSES is a table in CSV, TSV or xlsx; `--format responses` writes a blank one.
    """
    from byhand import api
    from byhand.classroom.scripts.reports import TO_SETTLE

    with working(jobs):
        results, to_settle, folder = api.mark_class(notify=tell, **arguments)
    print(folder)
    statuses = Counter(result.status for result in results)
    counts = ", ".join(f"{count} {status}" for status, count in statuses.items())
    tell(f"Students: {counts or 'none has any answers'}.")
    if to_settle:
        tell(f"For you to settle ({len(to_settle)}):")
        for entry in to_settle[:_MOST_SHOWN]:
            where = (entry.id, entry.row and f"row {entry.row}", entry.question, entry.part)
            tell(f"  {', '.join(filter(None, where))}: {entry.problem}")
        tell(f"Fill in the actions in {folder / TO_SETTLE}, then mark again with --corrections.")
