"""The Python interface. Bad input raises `InputError`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from msgspec import structs

from byhand.errors import InputError
from byhand.papers import records
from byhand.papers.questions import own_problem
from byhand.papers.quiz import Quiz, adjusted, quiz_of
from byhand.papers.setting import seed_from, set_papers
from byhand.problems import model
from byhand.problems.bank import Bank
from byhand.problems.model import Level
from byhand.problems.record import Record
from byhand.render.layout import Layout, ignore
from byhand.runs.folder import target
from byhand.runs.formats import DEFAULT, named_formats
from byhand.runs.publishing import publish
from byhand.templating import TEMPLATES

if TYPE_CHECKING:
    from byhand.grading.corrections import Entry
    from byhand.grading.scoring import Result
    from byhand.marking.verdicts import Verdict

File: TypeAlias = Path | str


class Problem(model.Problem, frozen=True):
    """A finished problem. It prints as Markdown, and displays itself in Jupyter."""

    def markdown(self, solution: bool = True) -> str:
        from byhand.render.markdown import problem_text

        return problem_text(self, solution)

    def __str__(self) -> str:
        return self.markdown()

    def _repr_markdown_(self) -> str:
        return self.markdown()


class Run(NamedTuple):
    record: Record
    folder: Path


class Marks(NamedTuple):
    # One for each student.
    results: "list[Result]"
    to_settle: "list[Entry]"
    folder: Path


def _displayed(problem: model.Problem) -> Problem:
    return Problem(**structs.asdict(problem))


def _listed(names: Any) -> list[Any]:
    return [names] if isinstance(names, str | Path) else list(names)


def kinds(banks: Iterable[File] = ()) -> dict[str, list[str]]:
    """The names of the kinds, by topic."""
    topics = Bank(_listed(banks)).topics()
    return {topic: [entry.name for entry in entries] for topic, entries in topics.items()}


def solve(kind: str, /, *, banks: Iterable[File] = (), **given: Any) -> Problem:
    """Work a problem with your own numbers, given as Python values or as typed text."""
    return _displayed(own_problem(Bank(_listed(banks)).entry(kind), given))


def draw(
    kind: str,
    level: Level = "medium",
    seed: int | str | None = None,
    *,
    choices: bool = False,
    banks: Iterable[File] = (),
) -> Problem:
    """One random problem: the one that `byhand show` gives for this seed."""
    record = set_papers(quiz_of([kind], 1, level, choices), Bank(_listed(banks)), seed_from(seed))
    return _displayed(record.papers[0].questions[0])


def mark(
    problem: model.Problem, answers: Mapping[str, object], *, banks: Iterable[File] = ()
) -> "dict[str, Verdict]":
    """A verdict for each answer, by the name of its part."""
    from byhand.marking import marker

    typed = {name: str(answer) for name, answer in answers.items()}
    return marker.mark(problem, typed, Bank(_listed(banks)))


def _opened(quiz: File, bank: Bank) -> Quiz:
    from byhand.papers.ready_made import file_or_ready_made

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
    names = named_formats(_listed(formats or DEFAULT))
    folder = target(Path(out) if out else None, force)
    bank, sittings = Bank(_listed(banks)), [records.load(Path(path)) for path in _listed(make_up)]
    if (quiz or sittings) and (kinds or count is not None):
        raise InputError("The quiz names its own questions. Leave out --kind and --count.")
    if sittings and (quiz or level or choices):
        raise InputError("A make-up paper takes its questions from the record. Leave out the rest.")
    if sittings:
        from byhand.papers.make_up import make_up_quiz

        plan = make_up_quiz(sittings[0], bank, notify)
    else:
        plan = _opened(quiz, bank) if quiz else quiz_of(_listed(kinds), count)
    plan = adjusted(plan, level, choices, formula_sheet, title=title, hints=hints, duplex=duplex)
    students = None
    if roster:
        from byhand.papers.roster import read_roster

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
    names = named_formats(_listed(formats or DEFAULT))
    folder = target(Path(out) if out else None, force, "reprint")
    stored = records.load(Path(record))
    if quiz:
        from byhand.papers.amending import amended

        bank = Bank(_listed(banks))
        plan = _opened(quiz, bank)
        templates = templates or plan.templates
        stored = amended(stored, plan, bank, notify)
    if duplex:
        stored = structs.replace(stored, settings=structs.replace(stored.settings, duplex=True))
    publish(stored, names, folder, Layout(split, fragment, _templates(templates, notify), notify))
    return Run(stored, folder)


def mark_class(
    record: File,
    responses: File,
    *,
    corrections: File | None = None,
    out: File | None = None,
    force: bool = False,
    banks: Iterable[File] = (),
    notify: Callable[[str], None] = ignore,
) -> Marks:
    """Mark a table of responses, and write the marks, feedback and report into a folder."""
    from byhand.grading import classes, reports

    folder = target(Path(out) if out else None, force, "marks")
    stored, decisions = records.load(Path(record)), Path(corrections) if corrections else None
    marked = classes.mark_class(stored, Path(responses), decisions, Bank(_listed(banks)), notify)
    reports.write_reports(marked, folder)
    return Marks(marked.results, marked.queries, folder)
