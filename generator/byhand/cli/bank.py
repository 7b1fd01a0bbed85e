"""`list`, `check` and `new`: looking at the bank and adding to it."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from byhand.cli import options
from byhand.cli.output import tell, working

if TYPE_CHECKING:
    from byhand.record.problem import Level


@click.command("list")
@click.option("--format", type=click.Choice(["md", "json"]), help="Print this format.")
@options.banks
def list_kinds(format: str | None, banks: tuple[Path, ...]) -> None:
    """List the kinds of question by subject and topic, and the ready-made quizzes."""
    from byhand.authoring.bank import Bank

    bank = Bank(banks)
    groups, quizzes = bank.by_subject(bank.topics()), ", ".join(bank.quizzes)
    if format == "json":
        import json

        rows = [
            {"kind": e.name, "topic": e.topic, "title": e.title, "summary": e.summary}
            | {"subject": subject}
            for subject, topics in groups.items()
            for entries in topics.values()
            for e in entries
        ]
        print(json.dumps(rows, indent=2, ensure_ascii=False))
    elif format == "md" or not sys.stdout.isatty():
        for subject, topics in groups.items():
            print(f"# {subject}\n")
            for topic, entries in topics.items():
                print(f"## {topic}\n")
                print(*(f"- `{e.name}`: {e.summary or e.title}" for e in entries), "", sep="\n")
        print(f"# Ready-made quizzes\n\n{quizzes}")
    else:
        from shutil import get_terminal_size
        from textwrap import fill

        indent = max(map(len, bank.entries)) + 4
        width = max(get_terminal_size().columns - 1, indent + 20)
        for subject, topics in groups.items():
            click.secho(subject, bold=True, underline=True)
            for topic, entries in topics.items():
                click.secho(topic, bold=True)
                for entry in entries:
                    line = f"  {entry.name}".ljust(indent) + (entry.summary or entry.title)
                    print(fill(line, width, subsequent_indent=" " * indent))
            print()
        click.secho("Ready-made quizzes", bold=True, underline=True)
        print(fill(quizzes, width, initial_indent="  ", subsequent_indent="  "))


@click.command()
@click.argument("kinds", nargs=-1, metavar="[KIND|TOPIC|SUBJECT]...")
@click.option("--draws", type=click.IntRange(1, 100_000), default=100, help="Draws at each level.")
@click.option("--level", type=options.LEVEL, help="Default: all three.")
@options.banks
@options.jobs
def check(
    kinds: tuple[str, ...],
    draws: int,
    level: "Level | None",
    banks: tuple[Path, ...],
    jobs: int | None,
) -> None:
    """Draw many problems of a kind and look for faults. Exits 1 if it finds any."""
    from byhand.authoring.bank import Bank
    from byhand.checks.survey import HEADER, surveys
    from byhand.record.problem import LEVELS

    loaded = Bank(banks)
    named = [entry for name in kinds for entry in loaded.matching(name, topic=True)]
    entries = list(dict.fromkeys(named or loaded.entries.values()))
    with working(jobs):
        found = list(surveys(loaded, entries, [level] if level else LEVELS, draws))
    print(HEADER, *(survey.row() for survey in found), sep="\n")
    faults = [line for survey in found for line in survey.fault_lines()]
    if advice := [line for survey in found for line in survey.advice_lines()]:
        print("", "Could be better:", *advice, sep="\n")
    print("", *(faults or ["No faults."]), sep="\n")
    if faults:
        sys.exit(1)


@click.command()
@click.argument("what", type=click.Choice(["quiz", "kind", "subject"]))
@click.argument("name")
@click.option(
    "--bank",
    "--out",
    "folder",
    type=options.PATH,
    default=".",
    metavar="DIR",
    help="The folder to write into.",
)
def new(what: str, name: str, folder: Path) -> None:
    """Write a commented quiz file, or a working kind or subject to edit."""
    from byhand.authoring import starters

    write = {"quiz": starters.quiz, "kind": starters.kind, "subject": starters.subject}[what]
    written, next_step = write(name, folder)
    print(*written, sep="\n")
    tell(f"Edit and then run: {next_step}")
