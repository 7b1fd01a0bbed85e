"""Whole runs of papers."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec import structs

from byhand.authoring.bank import Bank
from byhand.classroom import records
from byhand.classroom.folder import target
from byhand.classroom.formats import DEFAULT, named_formats
from byhand.classroom.papers import seed_from, set_papers
from byhand.classroom.publishing import publish
from byhand.classroom.quiz import Quiz, adjusted, quiz_of
from byhand.errors import InputError
from byhand.formats.pages.layout import Layout, ignore
from byhand.record.problem import Level
from byhand.record.run import Record
from byhand.templating import TEMPLATES

if TYPE_CHECKING:
    pass

from byhand.api.arguments import File, listed


class Run(NamedTuple):
    record: Record
    folder: Path


def _opened(quiz: File, bank: Bank) -> Quiz:
    from byhand.classroom.ready_made import file_or_ready_made

    if str(quiz) in bank.entries and not Path(quiz).is_file():
        return quiz_of([str(quiz)])
    return file_or_ready_made(str(quiz))


def _templates(folder: File | None, notify: Callable[[str], None]) -> Path | None:
    if not folder:
        return None
    if not Path(folder).is_dir():
        raise InputError(f"The templates folder {folder} is not there. Check its name.")
    names = (path.relative_to(folder) for path in Path(folder).glob("*/*"))
    if not any((TEMPLATES / name).is_file() for name in names):
        notify(f"{folder} overrides no template. Keep the sub-folder, as in typst/style.typ.j2.")
    return Path(folder)


def sheet(
    quiz: File | None = None,
    *,
    kinds: Sequence[str] = (),
    count: int | None = None,
    level: Level | None = None,
    choices: bool = False,
    versions: int | None = None,
    roster: File | None = None,
    make_up: Sequence[File] = (),
    title: str | None = None,
    hints: bool = False,
    formula_sheet: bool = False,
    duplex: bool = False,
    seed: int | str | None = None,
    formats: Sequence[str] | None = None,
    out: File | None = None,
    force: bool = False,
    split: bool = False,
    fragment: bool = False,
    templates: File | None = None,
    banks: Iterable[File] = (),
    notify: Callable[[str], None] = ignore,
) -> Run:
    """Draw a quiz and write it into a folder. The arguments are the options of `byhand sheet`."""
    names = named_formats(listed(formats or DEFAULT))
    folder = target(Path(out) if out else None, force)
    bank, sittings = Bank(listed(banks)), [records.load(Path(path)) for path in listed(make_up)]
    if (quiz or sittings) and (kinds or count is not None):
        raise InputError("The quiz names its own questions. Leave out --kind and --count.")
    if sittings and (quiz or level or choices):
        raise InputError("A make-up paper takes its questions from the record. Leave out the rest.")
    if sittings:
        from byhand.classroom.make_up import make_up_quiz

        plan = make_up_quiz(sittings[0], bank, notify)
    else:
        plan = _opened(quiz, bank) if quiz else quiz_of(listed(kinds), count)
    plan = adjusted(plan, level, choices, formula_sheet, title=title, hints=hints, duplex=duplex)
    students = None
    if roster:
        from byhand.classroom.roster import read_roster

        students = read_roster(Path(roster))
    layout = Layout(split, fragment, _templates(templates or plan.templates, notify), notify)
    record = set_papers(plan, bank, seed_from(seed), versions, students, sittings, notify)
    publish(record, names, folder, layout)
    return Run(record, folder)


def reprint(
    record: File,
    *,
    quiz: File | None = None,
    duplex: bool = False,
    formats: Sequence[str] | None = None,
    out: File | None = None,
    force: bool = False,
    split: bool = False,
    fragment: bool = False,
    templates: File | None = None,
    banks: Iterable[File] = (),
    notify: Callable[[str], None] = ignore,
) -> Run:
    """Write an earlier run again, with the wording and marks of `quiz` if that is given."""
    names = named_formats(listed(formats or DEFAULT))
    folder = target(Path(out) if out else None, force, "reprint")
    stored = records.load(Path(record))
    if quiz:
        from byhand.classroom.amending import amended

        bank = Bank(listed(banks))
        plan = _opened(quiz, bank)
        templates = templates or plan.templates
        stored = amended(stored, plan, bank, notify)
    if duplex:
        stored = structs.replace(stored, settings=structs.replace(stored.settings, duplex=True))
    publish(stored, names, folder, Layout(split, fragment, _templates(templates, notify), notify))
    return Run(stored, folder)
