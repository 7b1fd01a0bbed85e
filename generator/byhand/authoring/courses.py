"""A course is some ready-made quizzes in order: its weeks and its exams, which are its stages."""

from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct, structs

from byhand.authoring.bank import Bank
from byhand.authoring.subjects import read_toml


class Course(Struct, frozen=True, forbid_unknown_fields=True):
    """A table of a bank's courses.toml."""

    title: str
    # The title of each stage, by the name of its quiz.
    stages: dict[str, str]
    # The stage that a new student sees, if that is not the first.
    start: str = ""


class Stage(NamedTuple):
    name: str
    title: str
    course: Course

    @property
    def short_title(self) -> str:
        return self.title.partition(":")[0]


@lru_cache(maxsize=4)
def courses(bank: Bank) -> dict[str, Course]:
    """Return the courses by name, each with those of its stages whose quizzes the bank has.

    A ready-made quiz that is in no course, and is not named after a topic, is a course by itself.
    """
    found: dict[str, Course] = {}
    for path in bank.subjects.files("courses.toml"):
        for name, course in read_toml(path, dict[str, Course]).items():
            if there := {quiz: t for quiz, t in course.stages.items() if quiz in bank.quizzes}:
                start = course.start if course.start in there else next(iter(there))
                found[name] = structs.replace(course, stages=there, start=start)
    placed = {*bank.topics(), *(quiz for course in found.values() for quiz in course.stages)}
    for name in (name for name in bank.quizzes if name not in placed):
        title = bank.subjects.topic_title(name)
        found[name] = Course(title, {name: title}, name)
    return found


@lru_cache(maxsize=4)
def stages(bank: Bank) -> dict[str, Stage]:
    """Return the stages of all courses, by the names of their quizzes."""
    return {
        name: Stage(name, title, course)
        for course in courses(bank).values()
        for name, title in course.stages.items()
    }
