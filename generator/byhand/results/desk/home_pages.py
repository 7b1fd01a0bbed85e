"""The desk's front page, and the ways to take a decision back."""

from collections import Counter
from typing import NamedTuple

from flask import render_template, request
from flask.typing import ResponseReturnValue

from byhand.errors import InputError
from byhand.formats.pages.sheets import student
from byhand.results.decisions.model import EVERYONE, ON_ANSWERS, Decision, Seen, Step
from byhand.results.decisions.wording import what_was_done
from byhand.results.desk.queue import consistent_answers, next_answer, page, queue
from byhand.results.desk.visit import (
    desk,
    from_field,
    go,
    go_to_answer,
    marker,
    marking,
    pages,
    refresh,
    save,
    sent,
)
from byhand.results.scoring import Result


def _result(decision: Decision) -> Result | None:
    """Return the result of the student whom a decision is now about."""
    placed = marking().placed(decision.piece)
    return marking().results.get(placed.owner if placed else decision.student)


@pages.app_template_global()
def subject_of(decision: Decision, with_part: bool = True) -> str:
    """Return words such as "Ann (007), Q2(a)"."""
    placed, result = marking().placed(decision.piece), _result(decision)
    if placed and not (decision.question and result):
        whose = placed.piece.label
    elif result:
        whose = student(result.script.paper.id, result.script.paper.name)
    elif decision.student == EVERYONE:
        whose = f"Paper {decision.paper}" if decision.paper else "Everyone"
    else:
        whose = student(decision.student, decision.name) or "An earlier decision"
    name = marking().columns.get(decision.column) if with_part else None
    return f"{whose}, {name.label}" if name else whose


class StepInWords(NamedTuple):
    id: str
    subject: str
    done: str
    # Of its student, if it was about the answers of one.
    result: Result | None
    first: Decision
    is_one_part: bool


def _in_words(step: Step) -> StepInWords:
    first, count = step.decisions[0], len(step.decisions)
    is_one_script = len({(own.student, own.name) for own in step.decisions}) == 1
    is_one_part = is_one_script and len({own.column for own in step.decisions}) == 1
    subject = subject_of(first, is_one_part) if is_one_script else f"{count} scripts"
    done = " and ".join(dict.fromkeys(map(what_was_done, step.decisions)))
    if is_one_script and not is_one_part:
        done = "entered the script"
    result = _result(first) if is_one_script and first.question else None
    return StepInWords(step.id, subject, done, result, first, is_one_part)


@pages.app_template_global()
def last_step() -> StepInWords | None:
    step = marking().store.last_step(marker())
    return _in_words(step) if step else None


@pages.app_template_global()
def undone_step() -> StepInWords | None:
    decisions = marking().store.decisions
    id = request.args.get("undone", "")
    step = decisions.steps.get(id) if id in decisions.undone else None
    return _in_words(step) if step and step.decisions else None


@pages.get("/who")
def who() -> ResponseReturnValue:
    markers = {step.marker for step in marking().store.journal.steps}
    questions = {column.question: name for column, name in marking().columns.items()}
    # Once someone has started, a second person must not become them by pressing Enter.
    name = marker() if "marker" in request.args or not desk().is_in_use else ""
    return render_template("who.html", name=name, markers=sorted(markers), questions=questions)


@pages.get("/")
def home(error: InputError | None = None) -> ResponseReturnValue:
    if not (error or "marker" in request.args):
        return who()
    desk().is_in_use = True
    results, decisions = marking().results, marking().store.decisions
    statuses = {id: result.status for id, result in results.items()}
    placed = marking().matched.pieces.values()
    on_whose = [own for found in decisions.on_whose.values() for own in found]
    # A student's own page shows these.
    listed = [own for own in on_whose if own.action not in ("sat", "same")]
    return page(
        "home",
        error,
        counts=Counter(statuses.values()),
        missing=[id for id, status in statuses.items() if status == "missing"],
        blank_sheets={x.owner for x in placed if x.piece.is_blank and x.piece.parts is not None},
        consistent=len(consistent_answers()),
        decisions=[*marking().matched.shared, *listed],
    )


@pages.get("/next")
def first() -> ResponseReturnValue:
    if key := next(iter(queue().pieces), None):
        return go("piece", key=key)
    answer = next_answer()
    return go_to_answer(*answer) if answer else go("home")


@pages.post("/confirm")
def confirm() -> ResponseReturnValue:
    save([Seen(student=EVERYONE, saw="").decide("confirm")])
    return go("home")


@pages.post("/take-back")
def take_back() -> ResponseReturnValue:
    """Withdraw decisions, whoever made them."""
    by_id = marking().store.decisions.by_id
    ids = from_field(sent("seen")).open if sent("seen") else request.form.getlist("decision")
    if known := [by_id[id] for id in ids if id in by_id]:
        about = known[0]
        seen = Seen(
            piece=about.piece,
            student=about.student,
            name=about.name,
            question=about.question,
            part=about.part,
            open=tuple(ids),
        )
        save([seen.decide("withdraw")])
    return go("home")


@pages.post("/undo")
def undo() -> ResponseReturnValue:
    """Take back the marker's own last step, if it is the one that the page named."""
    store = marking().store
    step = store.last_step(marker())
    if not step or step.id != sent("step"):
        return home(InputError("Nothing was undone, since that is no longer your last step."))
    store.save(marker(), undoes=step.id)
    refresh()
    words = _in_words(step)
    if words.result and words.first.action in (*ON_ANSWERS, "withdraw"):
        id = words.result.script.paper.id
        if words.is_one_part and words.result.scores:
            return go_to_answer(id, words.first.column, undone=step.id)
        return go("script", id=id, undone=step.id)
    if placed := marking().placed(words.first.piece):
        return go("piece", key=placed.piece.key, undone=step.id)
    return go("home", undone=step.id)
