"""What a site holds: some courses, and only the kinds and quizzes that go with them."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec

from byhand.authoring.bank import Bank
from byhand.authoring.courses import courses as whole_courses
from byhand.errors import InputError, unknown
from byhand.papers.ready_made import adopt_questions, opened, ready_made
from byhand.study.own_courses import OwnCourses
from byhand.study.plans import plan_for


class Contents(msgspec.Struct, frozen=True):
    """The same record serves the build and the browser, with each one's own paths."""

    banks: tuple[str, ...]
    kinds: tuple[str, ...]
    # The file of each ready-made quiz, by name.
    quizzes: dict[str, str]
    # The quizzes that were given as files, whose own questions are drilled as kinds.
    quiz_files: tuple[str, ...]
    # What is drilled by default. There are none on a site of everything.
    courses: OwnCourses

    def bank(self) -> Bank:
        bank = Bank(self.banks)
        bank.quizzes = {name: Path(path) for name, path in self.quizzes.items()}
        for name in self.quiz_files:
            adopt_questions(name, bank)
        bank.entries = {name: bank.entries[name] for name in self.kinds}
        return bank


def _quizzes_of(name: str, bank: Bank) -> list[str]:
    if name in bank.quizzes:
        return [name]
    if name not in (whole := whole_courses(bank)):
        remedy = f"Give a quiz file, or a course such as {', '.join(whole)}."
        raise unknown("course", name, [*whole, *bank.quizzes], remedy)
    return list(whole[name].stages)


def _kinds_of(quizzes: Iterable[str], bank: Bank) -> set[str]:
    kinds = set()
    for name in quizzes:
        kinds |= {target.kind for target in plan_for(bank, [name]).targets}
        listed = ready_made(name, bank).questions
        asked = (q for question in listed for q in question.alternatives if not q.one_off)
        kinds |= {entry.name for q in asked for entry in bank.matching(q.kind, q.is_topic)}
    return kinds


def contents_for(names: Sequence[str], folders: Sequence[Path]) -> Contents:
    """Return the named courses and all that is in the banks. With neither, return everything."""
    bank = Bank(folders)
    before = {*bank.quizzes}
    names = [opened(name, bank) for name in dict.fromkeys(names)]
    courses = [*dict.fromkeys(quiz for name in names for quiz in _quizzes_of(name, bank))]
    named = bank.subjects.named
    if not (courses or named):
        quizzes, kinds = [*bank.quizzes], {*bank.entries}
    else:
        own = [n for n, path in bank.quizzes.items() if any(map(path.is_relative_to, named))]
        quizzes = [*dict.fromkeys([*courses, *own])]
        own_kinds = [name for name, entry in bank.entries.items() if entry.bank in named]
        kinds = {*own_kinds, *_kinds_of(quizzes, bank)}
        courses = courses or own
    if not kinds:
        raise InputError("That leaves nothing to drill. Name a course that draws problems.")
    return Contents(
        banks=tuple(map(str, named)),
        kinds=tuple(name for name in bank.entries if name in kinds),
        quizzes={name: str(bank.quizzes[name].absolute()) for name in quizzes},
        quiz_files=tuple(name for name in quizzes if name not in before),
        courses=OwnCourses.named(courses, bank),
    )
