"""`sheet` and `reprint`: whole runs. Their options are the arguments of the Python API."""

from typing import Any

import click

from byhand.cli import options
from byhand.cli.options import PATH, file, flag
from byhand.cli.output import leave_for_exit, tell, working
from byhand.errors import InputError

_columns = click.option(
    "--columns", metavar="TEXT", help='The roster\'s columns, as in "id=Number, name=First+Last".'
)
_publishing = options.together(
    click.option(
        "--format",
        "formats",
        multiple=True,
        metavar="LIST",
        help="Any of md, tex, pdf, html, docx, scheme, answer-sheets, practice, moodle, canvas, "
        "anki, responses and homework, with commas between. Default: md,tex,pdf.",
    ),
    options.out,
    options.force,
    flag("--split", "Also write a file for each paper."),
    click.option(
        "--layout",
        type=click.Choice(["worksheet", "compact"], case_sensitive=False),
        help="With room to work, or without for an answer booklet. Default: worksheet.",
    ),
    click.option(
        "--large-print",
        is_flag=False,
        flag_value="all",
        metavar="[COLUMN]",
        help="For everyone, or for those with yes in this column of the roster.",
    ),
    click.option(
        "--extra-time",
        metavar="N|N%|COLUMN",
        help="Minutes or a percentage for everyone, or the roster's column of them.",
    ),
    flag("--answer-sheet", "Bind its answer sheet into each paper."),
    flag("--duplex", "Start each paper on a front side."),
    flag("--fragment", "Write LaTeX without a preamble."),
    click.option("--base-url", metavar="URL", help="Where the folder homework/ will be online."),
    flag("--one-link", "Give all students one link to homework, where they type their id."),
    file("--runtime", "DIR", "Pyodide's npm package, for homework. Default: download it."),
    file("--templates", "DIR", "A folder of page templates that override ours."),
    options.banks,
    options.jobs,
)


@click.command()
@click.argument("quiz", required=False, metavar="[QUIZ.toml|NAME]")
@click.option("--kind", "kinds", multiple=True, metavar="KIND|TOPIC", help="Repeat it for more.")
@click.option("--count", type=int, metavar="N", help="Questions of each kind.")
@options.level
@options.choices
@click.option("--versions", type=int, metavar="N", help="Default: 1, or one for each student.")
@file("--roster", "FILE", "A class list in CSV, TSV or xlsx.")
@_columns
@file("--add-to", "RECORD.json", "Keep this run's papers, and add those that the roster needs.")
@click.option(
    "--make-up",
    type=PATH,
    multiple=True,
    metavar="RECORD.json",
    help="Match this sitting's shape but none of its numbers.",
)
@click.option("--title", metavar="TEXT", help="The heading of each paper.")
@click.option("--date", metavar="TEXT", help="The date to print on each paper.")
@flag("--hints", "Print hints on the students' copy.")
@flag("--formula-sheet", "End each paper with a page of formulas.")
@options.seed
@_publishing
def sheet(kinds: tuple[str, ...], jobs: int | None, **arguments: Any) -> None:
    """Write questions, solutions and a key.

    Give a quiz file, a ready-made quiz or some kinds; `byhand list` names those. With none of
    them it makes a mixed quiz.
    """
    from byhand import api
    from byhand.papers.notices import time_taken

    names = [name for text in kinds for name in text.replace(",", " ").split()]
    if kinds and not names:
        raise InputError("--kind is empty. Give a name from `byhand list`.")
    with working(jobs):
        run = api.sheet(kinds=names, notify=tell, **arguments)
    leave_for_exit(run)
    print(run.folder)
    tell(time_taken(run.record))
    tell(f"Run code: {run.record.code}")
    tell(f"Seed: {run.record.seed}")


@click.command()
@click.argument("record", type=PATH, metavar="RECORD.json")
@file("--quiz", "QUIZ.toml", "Take wording and marks from this; all numbers stay.")
@file("--roster", "FILE", "Take seats, large print and extra time from this class list.")
@_columns
@_publishing
def reprint(jobs: int | None, **arguments: Any) -> None:
    """Write any format again from a run's record."""
    from byhand import api

    with working(jobs):
        print(api.reprint(notify=tell, **arguments).folder)
