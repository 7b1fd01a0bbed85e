"""The pages on which a student is found, and their whole script is typed in or changed."""

from flask import request
from flask.typing import ResponseReturnValue

from byhand.errors import InputError
from byhand.formats.responses.columns import Column
from byhand.record.problem import Part
from byhand.results.decisions.model import Decision, Seen, Subject
from byhand.results.desk.boxes import Boxes, PartDecisions, boxes_of, seen_now
from byhand.results.desk.home_pages import home
from byhand.results.desk.queue import page
from byhand.results.desk.visit import (
    as_shown,
    go,
    is_taken,
    marking,
    pages,
    result_asked,
    save,
    sent,
    student_meant,
)
from byhand.results.names import agree
from byhand.results.scoring import Result
from byhand.results.students import loose_id


def _about_student(id: str, name: str) -> Seen:
    standing = marking().store.decisions.on_whose.get(Subject("", id, name), ())
    return Seen(student=id, name=name, saw="", standing={own.id: own.action for own in standing})


@pages.route("/find", methods=["GET", "POST"])
def find() -> ResponseReturnValue:
    """Open a student's script. A post first says which paper they sat, and may add them."""
    try:
        if request.method == "GET":
            return go("script", id=student_meant(sent("who")).id)
        id, paper = sent("id") or sent("name"), marking().matcher.paper_called(sent("version"))
        if not (id and paper):
            raise InputError("Give the student's id or name, and the paper that they sat.")
        known = marking().results.get(id)
        name = known.script.paper.name if known else sent("name")
        if not agree(name, sent("name")):
            raise InputError(f"The id {id} is already that of {name}.")
        if known and known.script.pieces:
            return go("piece", key=known.script.pieces[0].key)
        save([_about_student(id, name).decide("sat", paper.version or paper.id)])
        return go("script", id=id)
    except InputError as error:
        return home(error)


def _parts(result: Result) -> dict[Column, Part]:
    questions = result.script.paper.questions
    return {Column(problem.id, part.name): part for problem in questions for part in problem.parts}


def _boxes_sent(column: Column, prefix: str = "") -> Boxes:
    return Boxes(*(sent(f"{prefix}{box} {column.heading}") for box in Boxes._fields))


def _typed_in(result: Result) -> list[Decision]:
    """Return the form's decisions. A box that was not touched says nothing."""
    script, gathered = result.script, {}
    parts = {column: part for column, part in _parts(result).items() if is_taken(column.question)}
    for column, part in parts.items():
        seen = as_shown(sent(f"seen {column.heading}"), seen_now(result, column))
        gathered[column] = PartDecisions(result, part, seen)
        gathered[column].edit(_boxes_sent(column, "shown "), _boxes_sent(column))
    entered = {x.column for own in gathered.values() for x in own.made if x.action != "comment"}
    if not entered and script.standing != "sat":
        raise InputError("Nothing is typed. For a script with no answers, press Give 0.")
    for column, part in parts.items() if not script.pieces else ():
        weighed = result.weighed.get(column)
        is_decided = weighed and (weighed.reading, weighed.marks, weighed.open) != (None, None, ())
        # Words are not typed in, so an empty box leaves them for a person to judge.
        if not (column in entered or is_decided or part.in_words):
            gathered[column].add("blank")
    return [decision for own in gathered.values() for decision in own.made]


def _decide(result: Result) -> None:
    script, paper, action = result.script, result.script.paper, sent("do")
    if action in ("absent", "zero"):
        if script.standing != "missing" and (action, script.standing) != ("absent", "absent"):
            raise InputError("Nothing was saved, since there are now answers of this student's.")
        if action == "absent":
            return save([_about_student(paper.id, paper.name).decide("absent")])
        return save([seen_now(result, column).decide("blank") for column in _parts(result)])
    if script.standing in ("held", "absent") or sent("paper") not in ("", script.sat):
        raise InputError("Nothing was saved, since this student's paper has changed meanwhile.")
    return save(_typed_in(result))


@pages.route("/script", methods=["GET", "POST"])
def script() -> ResponseReturnValue:
    result, error = result_asked(), None
    id = result.script.paper.id
    if request.method == "POST":
        try:
            _decide(result)
            scores = result_asked().scores
            is_unread = any(x.cause == "unreadable" and is_taken(x.column.question) for x in scores)
            return go("script", id=id) if is_unread else go("home", typing="")
        except InputError as refusal:
            error = refusal
    elif "unsaved" in request.args:
        error = InputError("Nothing was saved, since whose script that is has changed meanwhile.")
    columns, placed = _parts(result), marking().matched.pieces.values()
    return page(
        "script",
        error,
        result=result,
        scores={score.column: score for score in result.scores},
        boxes={column: boxes_of(result, column) for column in columns},
        seen={column: seen_now(result, column) for column in columns},
        pieces=[own.piece for own in placed if id == (own.owner or own.claims)],
        absences=[
            decision
            for found in marking().store.decisions.on_whose.values()
            for decision in found
            if decision.action == "absent" and loose_id(decision.student) == loose_id(id)
        ],
    )
