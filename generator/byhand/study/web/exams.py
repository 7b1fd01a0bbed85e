"""The mock exam's pages."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from byhand.classroom.papers import seed_from
from byhand.classroom.ready_made import ready_made
from byhand.study.exams import Exam, Exams, typed_answers
from byhand.study.tasks import Task
from byhand.study.web.pages import box_name, core, posted_boxes, quizzes, whole_number

pages = Blueprint("exams", __name__, url_prefix="/exams")

_LISTED = 8
_MOST_MINUTES = 600


@pages.get("")
def choose() -> str:
    earlier = Exams(core()).latest(_LISTED)
    return render_template("exams.html", quizzes=quizzes(), earlier=earlier, most=_MOST_MINUTES)


@pages.post("")
def start() -> ResponseReturnValue:
    quiz, seed = (
        ready_made(request.form.get("quiz", "")),
        seed_from(request.form.get("seed") or None),
    )
    id = Exams(core()).start(quiz, seed, whole_number("minutes", _MOST_MINUTES, 0))
    return redirect(url_for(".paper", id=id), 303)


def _paper(exam: Exam, unreadable: dict[tuple[int, str], str]) -> str:
    left = exam.deadline - core().clock()
    return render_template("exam.html", exam=exam, left=left, unreadable=unreadable)


@pages.get("/<id:id>")
def paper(id: int) -> str:
    exams = Exams(core())
    exam = exams.exam(id)
    if not exam.handed_in:
        return _paper(exam, {})
    typed = {task.id: typed_answers(task) for task in exam.tasks}
    return render_template("result.html", exam=exam, typed=typed, unreadable=exams.unreadable(exam))


def _changed_parts(task: Task) -> dict[str, list[str]]:
    """The page names the parts that were touched, so that a stale second tab blanks nothing."""
    changed = request.form.getlist("changed")
    return {p.name: posted_boxes(task, p) for p in task.parts if box_name(task, p, 0) in changed}


@pages.post("/<id:id>")
def send(id: int) -> ResponseReturnValue:
    """`save` as the student types, `hand-in` when they are done, and `force` when time is up."""
    exams, action = Exams(core()), request.form.get("action", "save")
    exam = exams.save(id, {task.id: _changed_parts(task) for task in exams.exam(id).tasks})
    if action == "save":
        return "", 409 if exam.handed_in else 204
    if action == "hand-in" and not exam.handed_in and (unreadable := exams.unreadable(exam)):
        return _paper(exam, unreadable)
    exams.hand_in(id)
    return redirect(url_for(".paper", id=id), 303)


@pages.post("/<id:id>/<id:task>/<part>")
def judge(id: int, task: int, part: str) -> ResponseReturnValue:
    Exams(core()).judge(id, task, part, request.form.get("action") == "had-it")
    return redirect(url_for(".paper", id=id, _anchor=f"question-{task}"), 303)
