"""The start page, the drill and the progress page."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from byhand.answers import Asked
from byhand.study.plans import plan_for
from byhand.study.progress import progress
from byhand.study.tasks import Attempt, Task
from byhand.study.web.pages import chosen_level, core, posted_boxes, quizzes

pages = Blueprint("drills", __name__)


def _go_to(task: Task, anchor: str | None = None) -> ResponseReturnValue:
    return redirect(url_for(".problem", id=task.id, _anchor=anchor), 303)


@pages.get("/")
def home() -> str:
    drill = core()
    report = progress(drill.database, drill.bank, drill.clock())
    courses = {name: quiz for name, quiz in quizzes().items() if name not in drill.bank.topics()}
    return render_template("home.html", progress=report, latest=drill.latest(), courses=courses)


@pages.get("/progress")
def report() -> str:
    drill = core()
    return render_template(
        "progress.html",
        progress=progress(drill.database, drill.bank, drill.clock()),
        path=drill.database.path,
    )


@pages.post("/drill")
def start() -> ResponseReturnValue:
    form = request.form
    plan = plan_for(
        core().bank,
        form.getlist("name"),
        level=chosen_level(),
        steps="steps" in form,
        seed=form.get("seed") or None,
    )
    return _go_to(core().start(plan))


def _page(task: Task, unreadable: Attempt | None = None) -> str:
    assert task.sitting
    plan, score = core().plan(task.sitting), core().score(task)
    return render_template("drill.html", task=task, plan=plan, score=score, unreadable=unreadable)


@pages.get("/drill/<id:id>")
def problem(id: int) -> str:
    return _page(core().task(id))


@pages.post("/drill/<id:id>")
def act(id: int) -> ResponseReturnValue:
    drill, name = core(), request.form.get("part", "")
    task = drill.task(id)
    part = next((part for part in task.parts if part.name == name), None)
    boxes = posted_boxes(task, part) if part else []
    action = request.form.get("action", "check")
    if action != "check" and any(boxes):
        drill.keep_draft(id, name, boxes)
    match action:
        case "check" if part:
            attempt = drill.answer(id, name, Asked(task.problem, part).form.text(boxes), boxes)
            if attempt and attempt.verdict == "unreadable":
                return _page(drill.task(id), attempt)
        case "had-it" | "missed-it":
            drill.judge(id, name, action == "had-it")
        case "hint":
            drill.hint(id)
        case "step":
            drill.next_step(id)
        case "find":
            drill.in_steps(id)
        case "answer":
            drill.show_answer(id, name)
        case "solution":
            drill.solution(id)
        case "another":
            return _go_to(drill.another(task))
        case "next":
            return _go_to(drill.next(task))
        case _:
            abort(400, "The form was not understood. Reload the problem and try again.")
    return _go_to(task, "working" if action in ("step", "solution") else "now")
