"""`sheet` and `reprint`: whole runs."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from byhand.cli.options import (
    BankOption,
    ChoicesOption,
    DuplexOption,
    ForceOption,
    FormatsOption,
    FragmentOption,
    JobsOption,
    LevelOption,
    OutOption,
    SeedOption,
    SplitOption,
    TemplatesOption,
)
from byhand.cli.output import tell, working


def sheet(
    quiz: Annotated[
        str | None, Argument(metavar="[QUIZ.toml|NAME]", help="A quiz file or a ready-made quiz.")
    ] = None,
    kind: Annotated[
        list[str] | None, Option(metavar="KIND|TOPIC", help="Ask this; repeat it for more.")
    ] = None,
    count: Annotated[int | None, Option(metavar="N", help="Questions of each kind.")] = None,
    level: LevelOption = None,
    choices: ChoicesOption = False,
    versions: Annotated[
        int | None, Option(metavar="N", help="Default: 1, or one for each student of the roster.")
    ] = None,
    roster: Annotated[
        Path | None, Option(metavar="FILE", help="A class list in CSV, TSV or xlsx.")
    ] = None,
    make_up: Annotated[
        list[Path] | None,
        Option(metavar="RECORD.json", help="Match this sitting's shape but none of its numbers."),
    ] = None,
    title: Annotated[str | None, Option(metavar="TEXT", help="The heading of each paper.")] = None,
    hints: Annotated[bool, Option("--hints", help="Print hints on the students' copy.")] = False,
    formula_sheet: Annotated[
        bool, Option("--formula-sheet", help="End each paper with a page of formulas.")
    ] = False,
    seed: SeedOption = None,
    formats: FormatsOption = None,
    out: OutOption = None,
    force: ForceOption = False,
    split: SplitOption = False,
    duplex: DuplexOption = False,
    fragment: FragmentOption = False,
    templates: TemplatesOption = None,
    bank: BankOption = None,
    jobs: JobsOption = None,
) -> None:
    """Write questions, solutions and a key. With no options, a mixed quiz."""
    from byhand import api

    with working(jobs):
        run = api.sheet(
            quiz,
            kinds=[name for text in kind or () for name in text.replace(",", " ").split()],
            count=count,
            level=level,
            choices=choices,
            versions=versions,
            roster=roster,
            make_up=make_up or (),
            title=title,
            hints=hints,
            formula_sheet=formula_sheet,
            duplex=duplex,
            seed=seed,
            formats=formats,
            out=out,
            force=force,
            split=split,
            fragment=fragment,
            templates=templates,
            banks=bank or (),
            notify=tell,
        )
    print(run.folder)
    tell(f"Seed: {run.record.seed}")


def reprint(
    record: Annotated[Path, Argument(metavar="RECORD.json", help="The record of an earlier run.")],
    quiz: Annotated[
        Path | None,
        Option(metavar="QUIZ.toml", help="Take wording and marks from this; all numbers stay."),
    ] = None,
    formats: FormatsOption = None,
    out: OutOption = None,
    force: ForceOption = False,
    split: SplitOption = False,
    duplex: DuplexOption = False,
    fragment: FragmentOption = False,
    templates: TemplatesOption = None,
    bank: BankOption = None,
    jobs: JobsOption = None,
) -> None:
    """Write any format again from a run's record."""
    from byhand import api

    with working(jobs):
        run = api.reprint(
            record,
            quiz=quiz,
            duplex=duplex,
            formats=formats,
            out=out,
            force=force,
            split=split,
            fragment=fragment,
            templates=templates,
            banks=bank or (),
            notify=tell,
        )
    print(run.folder)
