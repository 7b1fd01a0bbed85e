"""`solve` and `show`: one problem at a time."""

import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from byhand.cli import options
from byhand.cli.output import tell
from byhand.errors import InputError, quoted

if TYPE_CHECKING:
    from byhand.authoring.bank import Bank, Entry
    from byhand.marking.verdicts import Verdict
    from byhand.record.problem import Level, Problem

_MOST_NAMED = 12

_delivery = options.together(
    options.choices,
    click.option(
        "--format",
        "formats",
        multiple=True,
        metavar="FORMAT",
        help="Print md, tex or json. Any other format is written to a folder.",
    ),
    options.file("--out", "DIR", "Write files here, and do not print."),
    options.force,
    options.banks,
)
_PRINTED = ("md", "tex", "json")


def _typed_inputs(arguments: list[str]) -> dict[str, Any]:
    """`--points "1, 2"` and `--points=1,2`, for whichever inputs the kind has."""
    words: dict[str, list[str]] = {}
    current: list[str] | None = None
    for argument in arguments:
        if argument.startswith("--"):
            name, equals, value = argument[2:].partition("=")
            if name in words:
                raise InputError(f"--{name} is given twice. Keep one.")
            current = words[name] = [value] if equals else []
        elif current is None:
            raise InputError(f'{quoted(argument)} follows no option. Write --points "1, 2, 3".')
        else:
            current.append(argument)
    return {name: " ".join(values) for name, values in words.items()}


def _check_clashes(context: click.Context, entry: "Entry", typed: dict[str, Any]) -> None:
    """An input that is named like one of the command's own options is given after `--`."""
    inputs = entry.load().given_type.inputs()
    for option in context.command.params:
        name = option.opts[-1].removeprefix("--")
        is_used = context.get_parameter_source(option.name or "") is ParameterSource.COMMANDLINE
        if is_used and name in inputs and name not in typed and isinstance(option, click.Option):
            raise InputError(
                f"--{name} is both an option of solve and an input of {entry.name}. "
                f"Give the input last, after two dashes: -- --{name} VALUE",
                name,
            )


def _typed_answers(pairs: Sequence[str], parts: Iterable[str]) -> dict[str, str]:
    # In American spelling too.
    respelt = {re.sub(r"(?<=[bt])re(?=s?(?:_|$))", "er", part): part for part in parts}
    answers = {}
    for pair in pairs:
        name, equals, text = pair.partition("=")
        name = name.strip().replace("-", "_")
        name = respelt.get(name, name)
        if not equals:
            raise InputError(f"--answer {quoted(pair)} names no part. Write --answer objective=8.")
        if name in answers:
            raise InputError(f"There are two answers for {quoted(name)}. Keep one.")
        answers[name] = text
    return answers


def _inputs_help(entry: "Entry") -> str:
    kind = entry.load()
    inputs, required = kind.given_type.inputs(), kind.given_type.required()
    width = max(map(len, inputs))
    lines = [
        f"  --{name.replace('_', '-'):<{width}}  {spec.help}{'  [required]' * (name in required)}"
        for name, spec in inputs.items()
    ]
    answers = ", ".join(name for name, link in kind.links.items() if link.asking)
    head = f"{entry.name}: {entry.summary or entry.title}"
    return "\n".join(["", head, "", "Inputs:", *lines, "", f"Names for --answer: {answers}"])


def _marked(problem: "Problem", typed: dict[str, str], bank: "Bank") -> "dict[str, Verdict]":
    """The verdicts, with the wrong entries of each wrong list or table named in its note."""
    from msgspec import structs

    from byhand.answers import Asked
    from byhand.marking.marker import mark, part_named

    verdicts = mark(problem, typed, bank)
    for name, text in typed.items():
        asked = Asked(problem, part_named(problem, name))
        verdict = verdicts[asked.part.name]
        wrong = asked.wrong_entries(text) if verdict.verdict == "wrong" else []
        if wrong and len(set(asked.entry_names)) > 1:
            entries = ", ".join(wrong[:_MOST_NAMED]) + " and more" * (len(wrong) > _MOST_NAMED)
            note = f"{verdict.note} Wrong at: {entries}.".lstrip()
            verdicts[asked.part.name] = structs.replace(verdict, note=note)
    return verdicts


def _verdict_lines(verdicts: "dict[str, Verdict]") -> str:
    words = {"follows": "follows from your own working", "unreadable": "cannot be read"}
    lines = (
        f"- **{name.replace('_', ' ')}**: {words.get(v.verdict, v.verdict)}. {v.note}".rstrip()
        for name, v in verdicts.items()
    )
    return "**Your answers.**\n\n" + "\n".join(lines)


def _print(problem: "Problem", format: str, verdicts: "dict[str, Verdict]") -> None:
    if format == "json":
        import msgspec

        data = msgspec.to_builtins(problem)
        data |= {"verdicts": msgspec.to_builtins(verdicts)} if verdicts else {}
        print(msgspec.json.format(msgspec.json.encode(data)).decode())
    elif format == "tex":
        from byhand.formats.latex import writer as latex

        print(latex.problem_text(problem).rstrip())
        if verdicts:
            tell(_verdict_lines(verdicts))
    elif format == "md" or not sys.stdout.isatty():
        from byhand.formats.markdown import writer as markdown

        print(markdown.problem_text(problem).rstrip())
        if verdicts:
            print(f"\n{_verdict_lines(verdicts)}")
    else:
        from rich.console import Console

        from byhand.formats.markdown.writer import problem_text
        from byhand.formats.terminal import writer as terminal

        console = Console()
        console.print(terminal.renderable(problem_text(problem)))
        if verdicts:
            console.print("", terminal.renderable(_verdict_lines(verdicts)))


def _deliver(
    problem: "Problem",
    seed: int | str,
    verdicts: "dict[str, Verdict]",
    formats: Sequence[str],
    out: Path | None,
    force: bool,
) -> None:
    from byhand.papers.formats import DEFAULT, named_formats

    names = named_formats(formats, more=["json"]) if formats else []
    if not out and len(names) <= 1 and set(names) <= set(_PRINTED):
        _print(problem, names[0] if names else "", verdicts)
        return

    from byhand.formats.pages.layout import Layout
    from byhand.papers.folder import target
    from byhand.papers.publishing import publish
    from byhand.record.run import Paper, Record, Settings

    folder = target(out, force, problem.kind)
    paper = Paper(id="1", version="1", questions=(problem,))
    record = Record(seed=seed, settings=Settings(title=problem.title), papers=(paper,))
    publish(
        record, [n for n in names or DEFAULT if n != "json"], folder, Layout(notify=tell), force
    )
    if verdicts:
        print(_verdict_lines(verdicts))
    print(folder)


# A kind's inputs are options too, so `solve` reads those, and --help, itself.
@click.command(
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
    add_help_option=False,
)
@click.argument("kind", required=False)
@options.file("--data", "TABLE", "Take the points, or a table, from a CSV, TSV or xlsx file.")
@click.option(
    "--columns", default="", metavar="LIST", help="Its coordinates, by heading or number."
)
@click.option(
    "--reading",
    "picks",
    type=int,
    multiple=True,
    metavar="N",
    help="Where an input can be read in several ways, take the one with this number.",
)
@options.file("--given", "FILE.json", "Take the inputs from a JSON file.")
@click.option("--answer", multiple=True, metavar="NAME=TEXT", help="Mark an answer of your own.")
@_delivery
@click.option("-h", "--help", is_flag=True, help="Show this, and the inputs of KIND.")
@click.pass_context
def solve(
    context: click.Context,
    /,
    kind: str | None,
    data: Path | None,
    columns: str,
    picks: tuple[int, ...],
    given: Path | None,
    answer: tuple[str, ...],
    choices: bool,
    banks: tuple[Path, ...],
    help: bool,
    **delivery: Any,
) -> None:
    """Work a problem with your own numbers."""
    from byhand.authoring.bank import Bank

    kinds = Bank(banks)
    if help:
        print(context.get_help() + ("\n" + _inputs_help(kinds.entry(kind)) if kind else ""))
        return
    if not kind or kind.startswith("-"):
        raise InputError('Name a kind first, as in: byhand solve lloyd-run --points "1, 2, 9" ...')
    entry = kinds.entry(kind)

    from byhand.authoring.given_files import gathered, with_readings
    from byhand.papers.questions import own_problem

    typed = _typed_inputs(context.args)
    _check_clashes(context, entry, typed)
    notes: dict[str, str] = {}
    raw = with_readings(entry, gathered(entry, typed, given, data, columns), picks, notes)
    for note in notes.values():
        tell(note)
    problem = own_problem(entry, raw, choices)
    verdicts = _marked(problem, _typed_answers(answer, entry.load().links), kinds) if answer else {}
    _deliver(problem, 0, verdicts, **delivery)


@click.command()
@click.argument("kind", metavar="KIND|TOPIC")
@options.level
@options.seed
@_delivery
def show(
    kind: str,
    level: "Level | None",
    seed: str | None,
    choices: bool,
    banks: tuple[Path, ...],
    **delivery: Any,
) -> None:
    """Show one random problem and its solution."""
    from byhand import api
    from byhand.authoring.rng import seed_from

    used = seed_from(seed)
    problem = api.draw(kind, level or "medium", used, choices=choices, banks=banks)
    _deliver(problem, used, {}, **delivery)
    if seed is None:
        tell(f"Seed: {used}")
