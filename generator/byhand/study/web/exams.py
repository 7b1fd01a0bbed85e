"""The mock exam's pages."""

from flask import Blueprint, render_template, request
from werkzeug import Response

from byhand.authoring.rng import seed_from
from byhand.papers.ready_made import ready_made
from byhand.study.exams import Exams
from byhand.study.tasks import Task
from byhand.study.web.handling import (
    acts_once,
    box_name,
    check_page_is_of,
    current_drill,
    go_to,
    posted_boxes,
    stage_in_view,
    whole_number,
)

pages = Blueprint("exams", __name__, url_prefix="/exams")

_LISTED = 10
_MOST_MINUTES = 600


@pages.get("")
def choose() -> str:
    page = whole_number("page", 10**6, 1)
    found = Exams(current_drill()).latest(_LISTED + 1, (page - 1) * _LISTED)
    return render_template(
        "exams.html",
        earlier=found[:_LISTED],
        more=found[_LISTED:],
        page=page,
        stage=stage_in_view(),
        most=_MOST_MINUTES,
    )


@pages.get("/new")
def linked() -> str:
    """Show the paper that a link names. Its clock waits for the student."""
    name = request.args.get("quiz", "")
    quiz = ready_made(name, current_drill().bank)
    minutes = whole_number("minutes", _MOST_MINUTES, 0)
    return render_template("exam_link.html", name=name, quiz=quiz, minutes=minutes)


@pages.post("")
@acts_once
def start() -> Response:
    form = request.form
    quiz = ready_made(form.get("quiz", ""), current_drill().bank)
    seed = seed_from(form.get("seed") or None)
    id = Exams(current_drill()).start(quiz, seed, whole_number("minutes", _MOST_MINUTES, 0))
    return go_to(".paper", id=id)


@pages.get("/<id:id>")
def paper(id: int) -> str:
    exams = Exams(current_drill())
    exam = exams.exam(id)
    unreadable = exams.unreadable(exam) if exam.handed_in or "checked" in request.args else {}
    page = "result.html" if exam.handed_in else "exam.html"
    left = exam.deadline - current_drill().clock()
    return render_template(page, exam=exam, left=left, unreadable=unreadable)


def _changed_parts(task: Task) -> dict[str, list[str]]:
    """Return the boxes of the parts that this tab touched, so that it blanks no other's answers."""
    changed = request.form.getlist("changed")
    return {p.name: posted_boxes(task, p) for p in task.parts if box_name(task, p, 0) in changed}


@pages.post("/<id:id>")
def send(id: int) -> Response:
    """Save the answers, and hand the paper in if the form asks for that.

    The action is `save` as the student types, `hand-in` when they are done, and `force` when
    time is up or they hand in what cannot be read.
    """
    exams, action = Exams(current_drill()), request.form.get("action", "save")
    exam = exams.exam(id)
    check_page_is_of("exam", str(exam.started))
    exam = exams.save(id, {task.id: _changed_parts(task) for task in exam.tasks})
    if action == "save":
        return Response(status=409 if exam.handed_in else 204)
    if action == "hand-in" and not exam.handed_in and exams.unreadable(exam):
        return go_to(".paper", id=id, checked=1)
    exams.hand_in(id)
    return go_to(".paper", id=id)


@pages.post("/<id:id>/<id:task>/<part>")
def judge(id: int, task: int, part: str) -> Response:
    Exams(current_drill()).judge(id, task, part, request.form.get("action") == "had-it")
    return go_to(".paper", id=id, _anchor=f"question-{task}")
