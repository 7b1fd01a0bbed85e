"""What the pages share: the study core, and reading their forms."""

from functools import cache

from flask import current_app, request

from byhand.answers import Asked
from byhand.authoring.bank import Bank
from byhand.classroom import ready_made
from byhand.classroom.quiz import Quiz
from byhand.errors import InputError, quoted, unknown
from byhand.record.problem import LEVELS, Level, Part
from byhand.study.drill import Drill
from byhand.study.tasks import Task


def core() -> Drill:
    drill: Drill = current_app.extensions["drill"]
    return drill


@cache
def quizzes() -> dict[str, Quiz]:
    """Those of courses first, and then those named after a topic."""
    names = sorted(ready_made.names(), key=Bank().topics().__contains__)
    return {name: ready_made.ready_made(name) for name in names}


def box_name(task: Task, part: Part, index: int) -> str:
    return f"{task.id}-{part.name}-{index}"


def posted_boxes(task: Task, part: Part) -> list[str]:
    size = len(Asked(task.problem, part).form.fields)
    return [request.form.get(box_name(task, part, index), "") for index in range(size)]


def chosen_level() -> Level | None:
    if not (text := request.values.get("level")):
        return None
    for level in LEVELS:
        if level == text:
            return level
    raise unknown("level", text, LEVELS)


def whole_number(name: str, most: int, default: int) -> int:
    text = request.values.get(name, "").strip()
    if not text:
        return default
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= most):
        raise InputError(f"{quoted(text)} is no good for {name}. Give a number from 1 to {most}.")
    return int(text)
