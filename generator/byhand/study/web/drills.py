"""The start page, the drill and the progress page."""

from flask import Blueprint, abort, render_template, request
from msgspec import structs
from werkzeug import Response

from byhand.authoring.rng import seed_from
from byhand.study.own_courses import OwnCourses
from byhand.study.plans import Plan, as_last_met, for_review, plan_for
from byhand.study.progress import progress, remembered
from byhand.study.sharing import shared_problem
from byhand.study.tasks import State, Task
from byhand.study.web.handling import (
    acts_once,
    check_page_is_of,
    chosen_level,
    current_drill,
    go_to,
    own_courses,
    posted_boxes,
    stage_in_view,
)

pages = Blueprint("drills", __name__)


def _show(task: Task, anchor: str | None = None) -> Response:
    return go_to(".problem", id=task.id, _anchor=anchor)


@pages.get("/")
def home() -> str:
    drill, stage = current_drill(), stage_in_view()
    report = progress(
        drill.database, drill.bank, drill.clock(), looking_at=stage.name if stage else ""
    )
    return render_template("home.html", progress=report, stage=stage, latest=drill.latest())


@pages.get("/progress")
def report() -> str:
    drill, stage = current_drill(), stage_in_view()
    course = stage.name if stage and request.args.get("course") else ""
    found = progress(drill.database, drill.bank, drill.clock(), course)
    return render_template("progress.html", progress=found, stage=stage, course=course)


def asked_plan() -> Plan:
    """Return the plan that a form or a link asks for.

    `review` may name a course. `again` names a kind or a topic to set as it was last met.
    `course` is the week whose page the form is on, which sets whatever is named in its own way.
    """
    drill, form = current_drill(), request.values
    names, seed = form.getlist("again") or form.getlist("name"), form.get("seed") or None
    stage = stage_in_view() if form.get("course") and "review" not in form else None
    setting = OwnCourses.named([stage.name], drill.bank) if stage else own_courses()
    names = names or list(setting.names)
    plan = plan_for(drill.bank, names, level=chosen_level(), steps="steps" in form, seed=seed)
    plan = setting.applied_to(plan)
    plan = structs.replace(plan, stage=plan.stage or stage.name) if stage else plan
    if "review" in form:
        return for_review(plan, drill.bank, drill.due(form["review"]))
    if "again" in form:
        return as_last_met(plan, drill.bank, remembered(drill.database, drill.bank))
    return plan


@pages.route("/drill", methods=["GET", "POST"])
@acts_once
def start() -> Response:
    """Start a sitting, from a form on the start page or the progress page, or from a link."""
    return _show(current_drill().start(asked_plan()))


@pages.get("/problem/<text>")
def shared(text: str) -> Response:
    """Start a sitting with the very problem that someone has shared."""
    drill = current_drill()
    target, found = shared_problem(text, drill.bank)
    plan = Plan(title=found.title, targets=(target,), seed=str(seed_from(None)))
    return _show(drill.start_with(plan, found, State(target, "Shared with you")))


@pages.get("/drill/<id:id>")
def problem(id: int) -> str:
    task = current_drill().task(id)
    assert task.sitting
    plan, score = current_drill().plan(task.sitting), current_drill().score(task)
    return render_template("drill.html", task=task, plan=plan, score=score)


@pages.post("/drill/<id:id>")
@acts_once
def act(id: int) -> Response:
    drill, name = current_drill(), request.form.get("part", "")
    task = drill.task(id)
    check_page_is_of("problem", task.problem.fingerprint)
    part = next((part for part in task.parts if part.name == name), None)
    boxes = posted_boxes(task, part) if part else []
    action = request.form.get("action", "check")
    if action != "check" and any(boxes):
        drill.keep_draft(id, name, boxes)
    match action:
        case "check":
            drill.answer(id, name, task.asked(part).typed_in(boxes) if part else "", boxes)
        case "had-it" | "missed-it":
            drill.judge(id, name, action == "had-it")
        case "hint":
            drill.hint(id, name)
        case "step":
            drill.next_step(id, name)
        case "find":
            drill.find(id, name)
        case "answer":
            drill.show_answer(id, name)
        case "solution":
            drill.solution(id)
        case "another":
            return _show(drill.another(task))
        case "next":
            return _show(drill.next(task))
        case _:
            abort(400, "The form was not understood. Reload the problem and try again.")
    return _show(task, "working" if action in ("step", "solution") else "now")
