"""`list`, `check` and `new`: looking at the bank and adding to it."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from byhand.cli.options import BankOption, JobsOption, LevelOption
from byhand.cli.output import tell, working


def list_kinds(
    format: Annotated[Literal["md", "json"] | None, Option(help="Print this format.")] = None,
    bank: BankOption = None,
) -> None:
    """List the kinds of question by topic, and the ready-made quizzes."""
    from byhand.problems.bank import Bank, ready_made_names

    topics = Bank(bank or ()).topics()
    entries = [entry for group in topics.values() for entry in group]
    quizzes = ", ".join(ready_made_names())
    if format == "json":
        import json

        rows = [
            {"kind": e.name, "topic": e.topic, "title": e.title, "summary": e.summary}
            for e in entries
        ]
        print(json.dumps(rows, indent=2, ensure_ascii=False))
    elif format == "md" or not sys.stdout.isatty():
        for topic, group in topics.items():
            print(f"## {topic}\n")
            print(*(f"- `{e.name}`: {e.summary or e.title}" for e in group), "", sep="\n")
        print(f"## Ready-made quizzes\n\n{quizzes}")
    else:
        from shutil import get_terminal_size
        from textwrap import fill

        indent = max(len(entry.name) for entry in entries) + 4
        width = max(get_terminal_size().columns - 1, indent + 20)
        for topic, group in topics.items():
            typer.secho(topic, bold=True)
            for entry in group:
                line = f"  {entry.name}".ljust(indent) + (entry.summary or entry.title)
                print(fill(line, width, subsequent_indent=" " * indent))
        typer.secho("\nReady-made quizzes", bold=True)
        print(fill(quizzes, width, initial_indent="  ", subsequent_indent="  "))


def check(
    kinds: Annotated[
        list[str] | None, Argument(metavar="[KIND]...", help="Kinds or topics. Default: all.")
    ] = None,
    draws: Annotated[int, Option(min=1, max=100_000, help="Draws at each level.")] = 100,
    level: LevelOption = None,
    bank: BankOption = None,
    jobs: JobsOption = None,
) -> None:
    """Draw many problems of a kind and look for faults. Exits 1 if it finds any."""
    from byhand.checks.survey import HEADER, surveys
    from byhand.problems.bank import Bank
    from byhand.problems.model import LEVELS

    loaded = Bank(bank or ())
    named = [entry for name in kinds or () for entry in loaded.matching(name)]
    entries = list(dict.fromkeys(named or loaded.entries.values()))
    with working(jobs):
        found = list(surveys(loaded, entries, [level] if level else LEVELS, draws))
    print(HEADER, *(survey.row() for survey in found), sep="\n")
    faults = [line for survey in found for line in survey.fault_lines()]
    print("", *(faults or ["No faults."]), sep="\n")
    if faults:
        raise typer.Exit(1)


def new(
    what: Annotated[Literal["quiz", "kind"], Argument(metavar="quiz|kind")],
    name: Annotated[str, Argument(metavar="NAME")],
    bank: Annotated[
        Path, Option("--bank", "--out", metavar="DIR", help="The folder to write into.")
    ] = Path(),
) -> None:
    """Write a commented quiz file, or a working kind to edit."""
    from byhand.runs import starters

    written, next_step = (starters.quiz if what == "quiz" else starters.kind)(name, bank)
    print(*written, sep="\n")
    tell(f"Edit and then run: {next_step}")
