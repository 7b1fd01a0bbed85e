"""What the pages share: the drill, redirects, and reading their forms."""

from collections import OrderedDict
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, ParamSpec
from urllib.parse import urlencode

from flask import current_app, redirect, request, url_for
from werkzeug import Response

from byhand.authoring.bank import Bank
from byhand.authoring.courses import Stage
from byhand.authoring.subjects import Subject
from byhand.errors import InputError, quoted, unknown
from byhand.record.problem import LEVELS, Level, Part
from byhand.study.drill import Drill
from byhand.study.own_courses import OwnCourses
from byhand.study.own_stage import own_stage, stage_named
from byhand.study.tasks import Task

P = ParamSpec("P")

# How many of the latest forms are remembered.
_REMEMBERED = 200


def current_drill() -> Drill:
    drill: Drill = current_app.extensions["drill"]
    return drill


def own_courses() -> OwnCourses:
    """Return the courses that this application was made for; none if it is for all."""
    courses: OwnCourses = current_app.config["COURSES"]
    return courses


def first_subject(bank: Bank) -> Subject:
    """Return the first subject that has kinds, as a site may hold only some of them."""
    held = {entry.subject for entry in bank.entries.values()}
    return next((s for s in bank.subjects.values() if s.name in held), bank.subjects.default)


def stage_in_view() -> Stage | None:
    """Return the week or exam that the request names, or else the student's own."""
    drill, name = current_drill(), request.values.get("course")
    return stage_named(drill.bank, name) if name else own_stage(drill.database, drill.bank)


def go_to(endpoint: str, /, **values: Any) -> Response:
    """Redirect after a form, so that neither a reload nor Back sends the form again."""
    return redirect(url_for(endpoint, **values), 303)


def go_with_fields(address: str, fields: Mapping[str, str]) -> Response:
    """Redirect to a form with its fields filled in. They may have names that `url_for` reserves."""
    return redirect(f"{address}?{urlencode(fields)}", 303)


def acts_once(view: Callable[P, Response]) -> Callable[P, Response]:
    """Make a view act only once on a form that is sent twice, as by a double click."""

    @wraps(view)
    def guarded(*arguments: P.args, **named: P.kwargs) -> Response:
        handled = current_app.extensions.setdefault("handled", OrderedDict())
        key = request.path, *request.form.items(multi=True)
        if key in handled:
            return redirect(handled[key], 303)
        reply = view(*arguments, **named)
        if reply.location and "showing" in request.form:
            handled[key] = reply.location
            if len(handled) > _REMEMBERED:
                handled.popitem(last=False)
        return reply

    return guarded


def forget_forms() -> None:
    """Forget where the latest forms led, as those problems went with the old progress file."""
    current_app.extensions.pop("handled", None)


def check_page_is_of(what: str, mark: str) -> None:
    """Refuse a form from before a progress file was loaded, whose number is now another's."""
    if request.form.get(what, mark) != mark:
        raise InputError(f"That {what} is not in the progress that was loaded since you opened it.")


def box_name(task: Task, part: Part, index: int) -> str:
    return f"{task.id}-{part.name}-{index}"


def posted_boxes(task: Task, part: Part) -> list[str]:
    size = len(task.asked(part).form.fields)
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
