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
@click.argument("names", nargs=-1, metavar="[COURSE|SUBJECT|TOPIC]...")
@click.option("--all", "everything", is_flag=True, help="Every kind and ready-made quiz.")
@click.option("--format", type=click.Choice(["md", "json"]), help="Print this format.")
@options.banks
def list_kinds(
    names: tuple[str, ...], everything: bool, format: str | None, banks: tuple[Path, ...]
) -> None:
    """List the kinds of question of your week, or of what you name.

    With --format, or into a pipe or a file, it lists every kind unless you name some.
    """
    from byhand.authoring.bank import Bank
    from byhand.cli import listing

    bank = Bank(banks)
    groups, quizzes = listing.grouped(bank, names), [] if names else list(bank.quizzes)
    if format == "json":
        import json

        print(json.dumps(listing.as_rows(groups), indent=2, ensure_ascii=False))
    elif format == "md" or not sys.stdout.isatty():
        listing.print_markdown(groups, quizzes)
    elif names or everything:
        listing.print_kinds(groups, quizzes)
    else:
        listing.print_outline(bank)


@click.command()
@click.argument("kinds", nargs=-1, metavar="[KIND|TOPIC|SUBJECT|QUIZ.toml]...")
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
    from byhand.checks.survey import HEADER, kinds_to_check, surveys
    from byhand.record.problem import LEVELS

    loaded = Bank(banks)
    named = [entry for name in kinds for entry in kinds_to_check(name, loaded, tell)]
    entries = list(dict.fromkeys(named if kinds else loaded.entries.values()))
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
