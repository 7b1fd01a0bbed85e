"""`mark` and `desk`: from a class's responses to marks, feedback and a report."""

import os
from collections import Counter
from pathlib import Path
from typing import Any

import click

from byhand.cli import options
from byhand.cli.output import tell, working

_MOST_SHOWN = 8

_scripts = options.together(
    click.argument("record", type=options.PATH, metavar="RECORD.json"),
    click.argument("responses", type=options.PATH, required=False),
    options.file("--worksheet", "FILE", "The grading worksheet of a Moodle assignment."),
    click.option("--due", metavar="TIME", help='The deadline, such as "2027-01-31 23:59".'),
    click.option("--late", metavar="RULE", help="What late work loses: 20%, 10%/day or refuse."),
    click.option("--excuse", metavar="ID", multiple=True, help="A student who is never late."),
)


@click.command()
@_scripts
@options.file("--corrections", "FILE", "to-settle.csv with its actions filled in.")
@options.file("--gradebook", "FILE", "An export from Canvas or Moodle, to add the marks to.")
@click.option("--gradebook-column", metavar="NAME", help="Its column. Default: the quiz's title.")
@options.out
@options.force
@options.banks
@options.jobs
def mark(jobs: int | None, **arguments: Any) -> None:
    """Mark a class: marks, feedback pages and a report.

    RESPONSES is a table in CSV, TSV or xlsx, or the folder that `byhand scan` wrote;
    `--format responses` writes a blank table. For homework it is the zip from Moodle or Canvas,
    a folder of files, or a form's table. Leave it out if the scripts were typed at the desk.
    """
    from byhand import api
    from byhand.results.decisions.model import EVERYONE
    from byhand.results.reports import TO_SETTLE
    from byhand.results.scans import doubted

    with working(jobs):
        results, to_settle, folder = api.mark_class(notify=tell, **arguments)
    print(folder)
    statuses = Counter(result.status for result in results)
    counts = ", ".join(f"{count} {status}" for status, count in statuses.items())
    tell(f"Students: {counts or 'none has any answers'}.")
    if to_settle:
        tell(f"For you to settle ({len(to_settle)}):")
        for query in to_settle[:_MOST_SHOWN]:
            whose = "Everyone" if query.id == EVERYONE else "" if doubted(query.id) else query.id
            piece = query.piece.label if query.piece and not query.question else ""
            where = (whose, piece, query.question, query.part)
            tell(f"  {', '.join(filter(None, where)) or 'A decision'}: {query.problem}")
        tell(
            "Settle them with `byhand desk`, and mark again. "
            f"Or fill in the actions in {folder / TO_SETTLE}, and give it to --corrections."
        )


def _login_name() -> str:
    return os.environ.get("USER") or os.environ.get("USERNAME") or "Marker"


@click.command()
@_scripts
@click.option("--marker", metavar="NAME", help="Who is marking. Default: the page asks.")
@options.file("--corrections", "FILE", "A table of decisions to take in too. It is not changed.")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="Default: 8643, or any that is free."
)
@options.flag("--no-browser", "Only print the address.")
@options.banks
def desk(
    record: Path,
    responses: Path | None,
    marker: str | None,
    corrections: Path | None,
    port: int | None,
    no_browser: bool,
    banks: tuple[Path, ...],
    **handing_in: Any,
) -> None:
    """Settle what needs a person, or type scripts in, in the browser.

    RESPONSES is as for `byhand mark`, which then finds every marker's decisions.
    """
    from urllib.parse import urlencode

    from byhand.authoring.bank import Bank
    from byhand.record.superseding import load_current
    from byhand.results.classes import Marking, folder_of_run
    from byhand.results.desk.app import USUAL_PORT, create_app
    from byhand.results.sources.uploads import hand_in_options
    from byhand.serving.server import Server

    with working():
        run, stored = folder_of_run(record), load_current(record)
        given = hand_in_options(stored, **handing_in)
        marking = Marking(stored, run, responses, corrections, Bank(banks), tell, given)
    words = ["byhand", "mark", record, responses, corrections and "--corrections", corrections]
    words += [word for bank in banks for word in ("--bank", bank)]
    for name, values in handing_in.items():
        for value in values if isinstance(values, tuple) else filter(None, [values]):
            words += [f"--{name}", value]
    command = " ".join(f'"{word}"' if " " in str(word) else str(word) for word in words if word)
    server = Server(create_app(marking, command, marker or _login_name()), port, USUAL_PORT)
    if marker:
        server.address += f"?{urlencode({'marker': marker})}"
    print(server.address, flush=True)
    folder = marking.store.journal.folders[0]
    tell(f"Each decision is saved at once in {folder}. Press Ctrl-C to stop.")
    server.run(open_browser=not no_browser)
    tell(f"Now run: {command}")
