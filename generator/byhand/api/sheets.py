"""Whole runs of papers."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from msgspec import Struct, structs

from byhand.api.arguments import File, listed
from byhand.authoring.bank import Bank, ready_made_names
from byhand.errors import InputError, quoted, unknown
from byhand.formats.pages.layout import Layout, ignore
from byhand.papers import notices
from byhand.papers.arrangements import arranged, needed_columns
from byhand.papers.dealing import Notify, seed_from, set_papers
from byhand.papers.folder import staged, target
from byhand.papers.formats import DEFAULT, named_formats
from byhand.papers.publishing import WAITING, write_run
from byhand.papers.quiz import Quiz, adjusted, quiz_of
from byhand.record import storage
from byhand.record.problem import Level
from byhand.record.run import LAYOUTS, Paper, Record
from byhand.templating import TEMPLATES

if TYPE_CHECKING:
    from byhand.papers.roster import Roster

S = TypeVar("S", bound=Struct)


class Run(NamedTuple):
    record: Record
    folder: Path

    @property
    def minutes(self) -> dict[str, float]:
        """About how long each question takes by hand."""
        return notices.minutes(self.record)


def _opened(quiz: File, bank: Bank) -> Quiz:
    from byhand.papers.ready_made import file_or_ready_made

    if str(quiz) in bank.entries.keys() - ready_made_names() and not Path(quiz).is_file():
        return quiz_of([str(quiz)])
    return file_or_ready_made(str(quiz), bank)


def _templates(folder: File | None, notify: Notify) -> Path | None:
    if not folder:
        return None
    if not Path(folder).is_dir():
        raise InputError(f"The templates folder {folder} is not there. Check its name.")
    names = (path.relative_to(folder) for path in Path(folder).glob("*/*"))
    if not any((TEMPLATES / name).is_file() for name in names):
        notify(f"{folder} overrides no template. Keep the sub-folder, as in typst/style.typ.j2.")
    return Path(folder)


def _with(holder: S, **options: Any) -> S:
    """An option that is off changes nothing."""
    if options.get("layout") not in (None, *LAYOUTS):
        raise unknown("layout", options["layout"], LAYOUTS)
    return structs.replace(holder, **{name: value for name, value in options.items() if value})


def _class_list(path: File | None, columns: str | None, notify: Notify) -> "Roster | None":
    if not path:
        if columns:
            raise InputError("--columns names a roster's columns. Give --roster too.")
        return None
    from byhand.papers.roster import class_list

    roster = class_list(Path(path), columns or "")
    if roster.note:
        notify(roster.note)
    return roster


def _arranged(
    papers: Iterable[Paper], run: Quiz | Record, roster: "Roster | None"
) -> tuple[Paper, ...]:
    return tuple(arranged(papers, run.arrangements, run.settings.time, roster and roster.column))


def _plan(
    quiz: File | None,
    kinds: Sequence[str],
    count: int | None,
    sittings: Sequence[Record],
    bank: Bank,
    notify: Notify,
) -> Quiz:
    if (quiz or sittings) and (kinds or count is not None):
        raise InputError("The quiz names its own questions. Leave out --kind and --count.")
    if sittings:
        from byhand.papers.make_up import make_up_quiz

        return make_up_quiz(sittings[0], bank, notify)
    return _opened(quiz, bank) if quiz else quiz_of(listed(kinds), count)


def _drawn(plan: Quiz, roster: "Roster | None", notify: Notify, **arguments: Any) -> Record:
    students = roster and roster.students
    # Tried on empty papers, so that a slip in a column is refused before the work.
    _arranged((Paper(id=id, questions=()) for id, _ in students or ()), plan, roster)
    if not roster and (headings := needed_columns(plan.arrangements)):
        notify(f"With no --roster, the column {quoted(headings[0])} is not used.")
    record = set_papers(plan, students=students, notify=notify, **arguments)
    return structs.replace(record, papers=_arranged(record.papers, record, roster))


def _enlarged(record: Record, roster: "Roster | None", notify: Notify, **arguments: Any) -> Record:
    from byhand.papers.enrolment import late_papers, newcomers

    if not roster:
        raise InputError("--add-to needs the longer class list. Give it with --roster.")
    students = newcomers(record, roster.students, notify)
    papers = _arranged(late_papers(record, students, notify=notify, **arguments), record, roster)
    notify(f"Papers kept: {len(record.papers):,}. Added after them: {len(papers):,}.")
    return structs.replace(record, papers=(*record.papers, *papers))


def sheet(
    quiz: File | None = None,
    *,
    kinds: Sequence[str] = (),
    count: int | None = None,
    level: Level | None = None,
    choices: bool = False,
    versions: int | None = None,
    roster: File | None = None,
    columns: str | None = None,
    make_up: Sequence[File] = (),
    add_to: File | None = None,
    title: str | None = None,
    date: str | None = None,
    hints: bool = False,
    formula_sheet: bool = False,
    layout: str | None = None,
    large_print: bool | str | None = None,
    extra_time: int | str | None = None,
    answer_sheet: bool = False,
    duplex: bool = False,
    seed: int | str | None = None,
    formats: Sequence[str] | None = None,
    out: File | None = None,
    force: bool = False,
    split: bool = False,
    fragment: bool = False,
    templates: File | None = None,
    banks: Iterable[File] = (),
    notify: Notify = ignore,
) -> Run:
    """Draw a quiz and write it into a folder. The arguments are the options of `byhand sheet`."""
    names = named_formats(listed(formats or DEFAULT))
    looks = {"layout": layout, "answer_sheet": answer_sheet, "duplex": duplex}
    looks |= {"title": title, "date": date, "hints": hints}
    needs = {"large_print": large_print, "extra_time": extra_time}
    if make_up and (quiz or level or choices):
        raise InputError("A make-up paper takes its questions from the record. Leave out the rest.")
    asked = (quiz, kinds, count, level, choices, versions, formula_sheet, seed is not None)
    if add_to and any((*asked, *looks.values(), *needs.values())):
        raise InputError("--add-to takes the quiz and its layout from the record. Leave those out.")
    folder = target(Path(out) if out else None, force)
    with staged(folder, force, notify) as stage:
        bank, students = Bank(listed(banks)), _class_list(roster, columns, notify)
        sittings = [storage.load(Path(path)) for path in listed(make_up)]
        common = {"bank": bank, "sittings": sittings, "scratch": stage / WAITING}
        if add_to:
            pages = _templates(templates, notify)
            record = _enlarged(storage.load(Path(add_to)), students, notify, **common)
        else:
            plan = adjusted(_plan(quiz, kinds, count, sittings, bank, notify), level, choices)
            plan = _with(plan, formula_sheet=formula_sheet, settings=_with(plan.settings, **looks))
            plan = _with(plan, arrangements=_with(plan.arrangements, **needs))
            pages = _templates(templates or plan.templates, notify)
            record = _drawn(
                plan, students, notify, seed=seed_from(seed), versions=versions, **common
            )
        notices.report_length(record, notify)
        notices.report_tolerances(record, notify)
        notices.report_shared(record, stage, notify)
        record = write_run(record, names, stage, Layout(split, fragment, pages, notify))
    return Run(storage.moved(record, folder.resolve() / storage.RECORD), folder)


def reprint(
    record: File,
    *,
    quiz: File | None = None,
    roster: File | None = None,
    columns: str | None = None,
    layout: str | None = None,
    large_print: bool | str | None = None,
    extra_time: int | str | None = None,
    answer_sheet: bool = False,
    duplex: bool = False,
    formats: Sequence[str] | None = None,
    out: File | None = None,
    force: bool = False,
    split: bool = False,
    fragment: bool = False,
    templates: File | None = None,
    banks: Iterable[File] = (),
    notify: Notify = ignore,
) -> Run:
    """Write an earlier run again, with the wording and marks of `quiz` if that is given."""
    names = named_formats(listed(formats or DEFAULT))
    folder = target(Path(out) if out else None, force, "reprint")
    with staged(folder, force, notify) as stage:
        stored, students = storage.load(Path(record)), _class_list(roster, columns, notify)
        known = needed_columns(stored.arrangements)
        if quiz:
            from byhand.papers.amending import amended

            bank = Bank(listed(banks))
            plan = _opened(quiz, bank)
            templates = templates or plan.templates
            stored = amended(stored, plan, bank, notify, stage / WAITING)
        stored = _with(
            stored,
            settings=_with(
                stored.settings, layout=layout, answer_sheet=answer_sheet, duplex=duplex
            ),
            arrangements=_with(stored.arrangements, large_print=large_print, extra_time=extra_time),
        )
        new = [name for name in needed_columns(stored.arrangements) if name not in known]
        if new and not students:
            raise InputError(f"The column {quoted(new[0])} is a roster's. Give --roster too.")
        if students and not {id for id, _ in students.students} & {p.id for p in stored.papers}:
            raise InputError(f"Nobody in {roster} has a paper in this run. Check the ids.")
        stored = _with(stored, papers=_arranged(stored.papers, stored, students))
        pages = Layout(split, fragment, _templates(templates, notify), notify)
        stored = write_run(stored, names, stage, pages)
    return Run(storage.moved(stored, folder.resolve() / storage.RECORD), folder)
