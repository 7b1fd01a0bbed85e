"""What `list` prints: a student's week with the rest in outline, or kinds by subject and topic."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing, suppress
from shutil import get_terminal_size
from textwrap import fill

import click

from byhand.authoring.bank import Bank, Entry
from byhand.authoring.courses import Stage, courses, stages
from byhand.errors import InputError

# Kinds by topic, under each subject's title.
Groups = Mapping[str, Mapping[str, Sequence[Entry]]]


def grouped(bank: Bank, names: Sequence[str] = ()) -> Groups:
    """Return the kinds of the named courses, subjects, topics and kinds, or else all kinds."""
    kinds = set(bank.entries)
    if names:
        from byhand.study.plans import plan_for

        kinds = {target.kind for target in plan_for(bank, names).targets}
    topics = {name: [e for e in own if e.name in kinds] for name, own in bank.topics().items()}
    return bank.by_subject({name: entries for name, entries in topics.items() if entries})


def as_rows(groups: Groups) -> list[dict[str, str]]:
    return [
        {"kind": e.name, "topic": e.topic, "title": e.title, "summary": e.summary, "subject": title}
        for title, topics in groups.items()
        for entries in topics.values()
        for e in entries
    ]


def print_markdown(groups: Groups, quizzes: Sequence[str]) -> None:
    for subject, topics in groups.items():
        print(f"# {subject}\n")
        for topic, entries in topics.items():
            print(f"## {topic}\n")
            print(*(f"- `{e.name}`: {e.summary or e.title}" for e in entries), "", sep="\n")
    if quizzes:
        print(f"# Ready-made quizzes\n\n{', '.join(quizzes)}")


def _heading(text: str) -> None:
    click.secho(text, bold=True, underline=True)


def _print_rows(rows: Iterable[tuple[str, str]], longest: int) -> None:
    """Print names, of up to `longest` letters, with a text beside each."""
    indent = longest + 4
    width = max(get_terminal_size().columns - 1, indent + 20)
    for name, text in rows:
        line = f"  {name}".ljust(indent) + text
        print(fill(line, width, subsequent_indent=" " * indent, break_on_hyphens=False))


def print_kinds(groups: Groups, quizzes: Sequence[str]) -> None:
    longest = max(len(row["kind"]) for row in as_rows(groups))
    for subject, topics in groups.items():
        _heading(subject)
        for topic, entries in topics.items():
            click.secho(topic, bold=True)
            _print_rows(((e.name, e.summary or e.title) for e in entries), longest)
        print()
    if quizzes:
        _heading("Ready-made quizzes")
        _print_rows([("", ", ".join(quizzes))], -2)


def _students_stage(bank: Bank) -> Stage | None:
    from byhand.study.database import FILE, Database, data_folder
    from byhand.study.own_stage import own_stage

    # Listing makes no progress file, and does not need one that can be read.
    if (data_folder() / FILE).is_file():
        with suppress(InputError), closing(Database()) as database:
            return own_stage(database, bank)
    return own_stage(None, bank)


def print_outline(bank: Bank) -> None:
    """Print the kinds of the student's week and of their own banks, and name all the rest."""
    stage = _students_stage(bank)
    assert stage
    of_week = {row["kind"] for row in as_rows(grouped(bank, [stage.name]))}
    in_order = [entry for entries in bank.topics().values() for entry in entries]
    shown = {
        f"{stage.title} ({stage.name})": [e for e in in_order if e.name in of_week],
        "Your own": [entry for entry in in_order if not entry.is_built_in],
    }
    longest = max(len(entry.name) for entries in shown.values() for entry in entries)
    for title, entries in shown.items():
        if entries:
            _heading(title)
            _print_rows(((entry.name, entry.title) for entry in entries), longest)
    others = [own.start for own in courses(bank).values() if own != stage.course]
    rows = [*stage.course.stages.items(), *((n, stages(bank)[n].course.title) for n in others)]
    print()
    _heading("Weeks, exams and other courses")
    _print_rows(rows, max(longest, *(len(name) for name, _ in rows)))
    print()
    click.secho("`byhand drill NAME` or `byhand sheet NAME` takes any name above.", dim=True)
    every = f"`byhand list NAME` shows its kinds, and `byhand list --all` all {len(bank.entries)}."
    click.secho(every, dim=True)
