"""Carrying out a request: a new run, more papers for an old one, or a reprint."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from msgspec import structs

from byhand.authoring.rng import seed_from
from byhand.errors import InputError, quoted, unknown
from byhand.formats.pages.layout import Layout
from byhand.papers import notices
from byhand.papers.arrangements import arranged, needed_columns
from byhand.papers.dealing import set_papers
from byhand.papers.folder import staged, target
from byhand.papers.formats import DEFAULT, named_formats
from byhand.papers.homework import check_homework_options, with_homework
from byhand.papers.levels import at_level
from byhand.papers.publishing import WAITING, write_run
from byhand.papers.quiz import Quiz, adjusted, quiz_of
from byhand.papers.request import Request
from byhand.papers.seating import seats_on
from byhand.record import storage, superseding
from byhand.record.run import LAYOUTS, Paper, Record
from byhand.templating import TEMPLATES

Run = TypeVar("Run", Quiz, Record)


def _named_quiz(request: Request) -> Quiz:
    """A quiz file, a ready-made quiz, or one question of the kind of that name."""
    from byhand.papers.ready_made import file_or_ready_made

    name, bank = str(request.quiz), request.bank
    if name in bank.entries.keys() - bank.quizzes.keys() and not Path(name).is_file():
        return quiz_of([name])
    return file_or_ready_made(name, bank)


def _earlier_run(request: Request, path: Path | str) -> Record:
    record = storage.load(Path(path))
    if warning := superseding.warning(Path(path), record):
        request.notify(warning)
    return record


def _layout(request: Request, quiz_templates: str = "") -> Layout:
    runtime = Path(request.runtime) if request.runtime else None
    layout = Layout(request.split, request.fragment, None, request.notify, request.bank, runtime)
    if not (chosen := request.templates or quiz_templates):
        return layout
    folder = Path(chosen)
    if not folder.is_dir():
        raise InputError(f"The templates folder {folder} is not there. Check its name.")
    names = (path.relative_to(folder) for path in folder.glob("*/*"))
    if not any((TEMPLATES / name).is_file() for name in names):
        request.notify(
            f"{folder} overrides no template. Keep the sub-folder, as in typst/style.typ.j2."
        )
    return layout._replace(templates=folder)


def _with_options(run: Run, request: Request) -> Run:
    if request.layout not in (None, *LAYOUTS):
        raise unknown("layout", str(request.layout), LAYOUTS)
    return structs.replace(
        run,
        settings=structs.replace(run.settings, **request.settings),
        arrangements=structs.replace(run.arrangements, **request.arrangements),
    )


def _arranged(papers: Iterable[Paper], run: Quiz | Record, request: Request) -> tuple[Paper, ...]:
    roster = request.class_list
    return tuple(arranged(papers, run.arrangements, run.settings.time, roster and roster.column))


def _names_questions(request: Request) -> bool:
    return bool(request.quiz or request.kinds or request.count is not None)


def _quiz_to_set(request: Request, sittings: Sequence[Record]) -> Quiz:
    if request.quiz and (request.kinds or request.count is not None):
        raise InputError("The quiz names its own questions. Leave out --kind and --count.")
    if sittings and not _names_questions(request):
        from byhand.papers.make_up import make_up_quiz

        quiz = make_up_quiz(sittings[0], request.bank, request.notify)
    else:
        quiz = (
            _named_quiz(request)
            if request.quiz
            else quiz_of(request.kinds, request.count, request.level)
        )
    earlier_dates = {sitting.settings.date for sitting in sittings} - {""}
    if quiz.settings.date in earlier_dates and not request.date:
        quiz = structs.replace(quiz, settings=structs.replace(quiz.settings, date=""))
        request.notify("The make-up paper has no date. Give it one with --date.")
    quiz = _with_options(adjusted(quiz, None, request.choices), request)
    return structs.replace(quiz, formula_sheet=quiz.formula_sheet or request.formula_sheet)


def _drawn(request: Request, quiz: Quiz, sittings: Sequence[Record], scratch: Path) -> Record:
    students = request.class_list.students if request.class_list else None
    # Tried on empty papers, so that a slip in a column is refused before the work.
    _arranged((Paper(id=id, questions=()) for id, _ in students or ()), quiz, request)
    if not students and (headings := needed_columns(quiz.arrangements)):
        request.notify(f"With no --roster, the column {quoted(headings[0])} is not used.")
    seed = seed_from(request.seed)
    record = set_papers(
        at_level(quiz, request.level, request.bank, seed, request.notify),
        request.bank,
        seed,
        versions=request.versions,
        students=students,
        sittings=sittings,
        notify=request.notify,
        scratch=scratch,
        seats=seats_on(request.class_list),
    )
    return structs.replace(record, papers=_arranged(record.papers, record, request))


def _enlarged(
    request: Request, record: Record, sittings: Sequence[Record], scratch: Path
) -> Record:
    from byhand.papers.enrolment import late_papers, newcomers
    from byhand.papers.make_up import sat_before

    if not request.class_list:
        raise InputError("--add-to needs the longer class list. Give it with --roster.")
    students = newcomers(record, request.class_list.students, request.notify)
    record = structs.replace(record, earlier=sat_before(sittings, request.bank, record.earlier))
    seats = seats_on(request.class_list)
    late = late_papers(record, students, request.bank, request.notify, scratch, seats)
    papers = _arranged(late, record, request)
    request.notify(f"Papers kept: {len(record.papers):,}. Added after them: {len(papers):,}.")
    return structs.replace(record, papers=(*record.papers, *papers))


def _check_options(request: Request) -> None:
    if request.make_up and (request.level or request.choices) and not _names_questions(request):
        raise InputError(
            "A make-up paper takes its questions from the record. "
            "Leave out --level and --choices, or give the quiz too."
        )
    about_questions = (request.quiz, request.kinds, request.count, request.level, request.choices)
    about_papers = (request.versions, request.formula_sheet, request.settings, request.arrangements)
    if request.add_to and any((*about_questions, *about_papers, request.seed is not None)):
        raise InputError("--add-to takes the quiz and its layout from the record. Leave those out.")


def _finished(record: Record, folder: Path) -> tuple[Record, Path]:
    return storage.moved(record, folder.resolve() / storage.RECORD), folder


def make_run(request: Request) -> tuple[Record, Path]:
    """The record, and the folder that it was written into."""
    formats = named_formats(request.formats or DEFAULT)
    _check_options(request)
    check_homework_options(request, formats)
    folder = target(Path(request.out) if request.out else None, request.force)
    with staged(folder, request.force, request.notify) as stage:
        sittings = [_earlier_run(request, path) for path in request.make_up]
        if request.add_to:
            layout, first = _layout(request), _earlier_run(request, request.add_to)
            record = _enlarged(request, first, sittings, stage / WAITING)
        else:
            quiz = _quiz_to_set(request, sittings)
            layout = _layout(request, quiz.templates)
            record = _drawn(request, quiz, sittings, stage / WAITING)
        notices.report_length(record, request.notify)
        notices.report_tolerances(record, request.notify)
        notices.report_shared(record, stage, request.notify)
        record = write_run(with_homework(record, request, formats), formats, stage, layout)
    return _finished(record, folder)


def _rearranged(request: Request, record: Record, printed: Record) -> Record:
    """`record` with the request's layout, and with what its class list says of each student."""
    record, roster = _with_options(record, request), request.class_list
    known = needed_columns(printed.arrangements)
    new = [name for name in needed_columns(record.arrangements) if name not in known]
    if new and not roster:
        raise InputError(f"The column {quoted(new[0])} is a roster's. Give --roster too.")
    if roster and not {id for id, _ in roster.students} & {paper.id for paper in record.papers}:
        raise InputError(f"Nobody in {request.roster} has a paper in this run. Check the ids.")
    return structs.replace(record, papers=_arranged(record.papers, record, request))


def reprint_run(request: Request) -> tuple[Record, Path]:
    """The record, and the folder that it was written into."""
    formats, source = named_formats(request.formats or DEFAULT), Path(request.record or "")
    check_homework_options(request, formats)
    folder = target(Path(request.out) if request.out else None, request.force, "reprint")
    with staged(folder, request.force, request.notify) as stage:
        record = printed = _earlier_run(request, source)
        # The old record may be gone by the end, if the reprint takes its folder.
        old_rules, templates = superseding.marking_rules(printed), ""
        if request.quiz:
            from byhand.papers.amending import amended

            quiz = _named_quiz(request)
            templates = quiz.templates
            record = amended(printed, quiz, request.bank, request.notify, stage / WAITING)
        record = with_homework(_rearranged(request, record, printed), request, formats)
        rules = superseding.marking_rules(record)
        record = write_run(record, formats, stage, _layout(request, templates))
    if rules != old_rules:
        superseding.leave_note(source, old_rules, folder, rules, request.notify)
    return _finished(record, folder)
