"""Setting the papers of a quiz: versions, or one for each student."""

import re
import secrets
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import msgspec

from byhand import limits, parallel
from byhand.authoring.bank import Bank
from byhand.authoring.kind import Kind
from byhand.authoring.rng import Rng
from byhand.classroom.formulas import Section, formula_sections, formula_sheet
from byhand.classroom.questions import AnyOf, Avoid, draw_questions, own_outcome
from byhand.classroom.quiz import Quiz, Slot, slots
from byhand.errors import InputError
from byhand.formats.pages.layout import ignore
from byhand.record.problem import Problem
from byhand.record.run import Paper, Record, Settings

Problems = tuple[Problem, ...]
Drawer = Callable[[Avoid, str], Problems]
Notify = Callable[[str], None]
_PAPERS_A_CORE = 12
# Of papers that share a question, how many are named.
_MOST_GROUPS, _MOST_IN_A_GROUP = 50, 5


class Student(NamedTuple):
    id: str
    name: str
    # The cells of the other columns that were asked for, by the headings as they were asked.
    details: Mapping[str, str] = {}


def seed_from(seed: int | str | None) -> int | str:
    """A fresh seed is one of too many to search, yet small enough for any JSON reader."""
    if seed is None:
        return 10**15 + secrets.randbelow(8 * 10**15)
    text = str(seed).strip()
    if not text or not text.isprintable():
        raise InputError("The seed is empty or unprintable. Give a number or a word.")
    return int(text) if re.fullmatch(r"0|-?[1-9][0-9]{0,17}", text) else text


def _memory(slot: Slot) -> int:
    """How many earlier versions a question must differ from: all, unless its pool is small."""
    if slot.shape is None:
        return 0
    kind = slot.entry.load()
    pool = kind.pool[slot.question.level != "easy"]
    if pool >= Kind.pool[0]:
        return limits.PAPERS
    return pool // (2 * len(kind.shapes[slot.question.level]))


def _given_away(
    questions: Sequence[Slot], formulas: Sequence[Section], settings: Settings
) -> frozenset[str]:
    """The ideas that every paper reveals, whatever is drawn."""
    ideas = {idea for section in formulas for idea in section.reveals}
    for slot in questions:
        kind = slot.entry.load()
        ideas |= kind.reserves
        if slot.question.given and kind.reveals is not Kind.reveals:
            ideas.update(own_outcome(slot.entry, slot.question.given, settings).chain.reveals())
    return frozenset(ideas)


def _versions(
    draw: Drawer, avoid: Avoid, questions: Sequence[Slot], count: int
) -> Iterator[Problems]:
    """Versions 1 to `count`. One that repeats an earlier version's numbers is drawn again."""
    ids = [str(number) for number in range(1, count + 1)]
    seen: dict[str, dict[str, None]] = {slot.id: {} for slot in questions}
    used = {id: AnyOf((earlier, avoid.used.get(id, ()))) for id, earlier in seen.items()}
    memories = [_memory(slot) for slot in questions]
    drawn = parallel.mapped(partial(draw, avoid), ids, "Drawing", _PAPERS_A_CORE)
    for id, problems in zip(ids, drawn, strict=True):
        if any(problem.fingerprint in seen[problem.id] for problem in problems):
            problems = draw(Avoid(used, avoid.revealed), id)
        for problem, memory in zip(problems, memories, strict=True):
            earlier = seen[problem.id]
            earlier[problem.fingerprint] = None
            if len(earlier) > memory:
                del earlier[next(iter(earlier))]
        yield problems


def dealt_version(seed: int | str, student_id: str, versions: int) -> int:
    """From the id alone, so that a late enrolment moves nobody. Sequential ids deal evenly."""
    stem = student_id.rstrip("0123456789")
    block, place = divmod(int(student_id[len(stem) :] or 0), versions)
    return (place + Rng(seed, "deal", stem, block).integer(0, versions - 1)) % versions + 1


def _some(texts: Sequence[str], between: str, most: int) -> str:
    rest = [f"{len(texts) - most} more"] if len(texts) > most else []
    return between.join([*texts[:most], *rest])


def _report_twins(questions: Sequence[Slot], notify: Notify) -> None:
    for kind, count in Counter(s.entry.name for s in questions if s.entry.load().reserves).items():
        if count > 1:
            notify(f"The {count} questions of the kind {kind} give each other away. Ask for one.")


def _report_shared(ids: Iterable[str], drawn: Iterable[Problems], who: str, notify: Notify) -> None:
    holders = defaultdict(list)
    for id, problems in zip(ids, drawn, strict=True):
        for problem in problems:
            if problem.shape:
                holders[problem.id, problem.fingerprint].append(id)
    shared = defaultdict(list)
    for (question, _), group in holders.items():
        if len(group) > 1:
            shared[question].append(_some(group, " and ", _MOST_IN_A_GROUP))
    for question, groups in shared.items():
        notify(f"These {who} share question {question}: {_some(groups, '; ', _MOST_GROUPS)}.")


def set_papers(
    quiz: Quiz,
    bank: Bank,
    seed: int | str,
    versions: int | None = None,
    students: Sequence[Student] | None = None,
    sittings: Sequence[Record] = (),
    notify: Notify = ignore,
) -> Record:
    """`sittings` are earlier runs, none of whose problems may come again."""
    if versions is not None and versions < 1:
        raise InputError(f"{versions} versions make no papers. Use 1 or more.")
    size = versions or len(students or ()) or 1
    paper_count = max(size, len(students or ()))
    limits.at_most(paper_count, limits.PAPERS, "papers")
    questions = slots(quiz, bank, seed)
    limits.at_most(paper_count * len(questions), limits.PROBLEMS, "problems")

    draw = partial(draw_questions, questions, quiz.settings, seed)
    _report_twins(questions, notify)
    formulas = formula_sections(s.entry.name for s in questions) if quiz.formula_sheet else []
    avoid = Avoid({}, _given_away(questions, formulas, quiz.settings))
    if sittings:
        from byhand.classroom.make_up import avoiding

        avoid = avoiding(sittings, avoid.revealed, bank, draw, notify)
    own_papers = bool(students) and not versions
    if students and own_papers:
        ids = [student.id for student in students]
        drawn = list(parallel.mapped(partial(draw, avoid), ids, "Drawing", _PAPERS_A_CORE))
    else:
        ids = [str(number) for number in range(1, size + 1)]
        drawn = list(_versions(draw, avoid, questions, size))
    _report_shared(ids, drawn, "students" if own_papers else "versions", notify)

    by_id = {
        id: tuple(Rng(seed, "order", id).shuffled(problems)) if quiz.shuffle else problems
        for id, problems in zip(ids, drawn, strict=True)
    }
    papers = []
    for id, name, _ in students or [Student(id, "") for id in ids]:
        version = "" if own_papers else str(dealt_version(seed, id, size)) if students else id
        papers.append(Paper(id=id, name=name, version=version, questions=by_id[version or id]))
    return Record(
        seed=seed,
        settings=quiz.settings,
        roster=bool(students),
        shuffle=quiz.shuffle,
        questions={slot.id: msgspec.to_builtins(slot.question) for slot in questions},
        formula_sheet=formula_sheet(formulas, quiz.settings),
        papers=tuple(papers),
    )
