"""The pages on which one answer is judged, and one part is changed for many students."""

from collections import Counter

from flask import abort, request
from flask.typing import ResponseReturnValue
from msgspec import structs

from byhand.errors import InputError, quoted
from byhand.formats.responses.columns import Column
from byhand.record.problem import Part, Problem
from byhand.record.run import Paper
from byhand.results.accepting import accepted_on
from byhand.results.decisions.model import EVERYONE, Seen
from byhand.results.desk.boxes import PartDecisions, boxes_of, seen_now
from byhand.results.desk.queue import consistent_answers, next_answer, page
from byhand.results.desk.visit import (
    as_shown,
    column_asked,
    desk,
    from_field,
    go,
    go_to_answer,
    marker,
    marking,
    pages,
    result_asked,
    save,
    sent,
)
from byhand.results.scoring import Result, Score

_COMMONEST = 8


def _asked_on(paper: Paper, column: Column) -> tuple[int, Problem, Part] | None:
    """Return the question's number on a paper, the question and the part, if the paper has it."""
    found = (
        (number, problem, part)
        for number, problem in enumerate(paper.questions, 1)
        for part in problem.parts
        if (problem.id, part.name) == column
    )
    return next(found, None)


def _for_everyone(column: Column) -> Seen:
    return Seen(student=EVERYONE, question=column.question, part=column.part, saw="")


def _decide(result: Result, column: Column, part: Part) -> bool:
    """Save the form, and tell whether it decided more than a comment."""
    action, _, value = sent("do").partition(" ")
    decisions = PartDecisions(result, part, as_shown(sent("seen"), seen_now(result, column)))
    if action in ("accept", "reject", "blank", "override", "withdraw"):
        decisions.add(action, value)
    elif not action:
        if sent("answer") not in ("", sent("shown answer")):
            decisions.add("answer", sent("answer"))
        if sent("marks"):
            decisions.add("override", sent("marks"))
    is_decided = bool(decisions.made)
    decisions.comment(sent("shown comment"), sent("comment"))
    save(decisions.made)
    return is_decided


@pages.route("/answer", methods=["GET", "POST"])
def answer() -> ResponseReturnValue:
    result, column, error = result_asked(), column_asked(), None
    id, score = result.script.paper.id, result.score_for(column)
    if not (score and (asked := _asked_on(result.script.paper, column))):
        return go("script", id=id, **({"unsaved": ""} if request.method == "POST" else {}))
    number, problem, part = asked
    if request.method == "POST":
        try:
            is_decided = _decide(result, column, part)
            now = result_asked().score_for(column)
            if sent("do") != "skip" and not (is_decided and now and not now.needs_a_person):
                return go_to_answer(id, column)
            after = next_answer((id, column))
            return go_to_answer(*after) if after else go("first")
        except InputError as refusal:
            error = refusal
    desk().looking_at[marker()] = id, column
    seen, weighed = seen_now(result, column), result.weighed.get(column)
    is_changed = bool(error and sent("seen")) and from_field(sent("seen")).saw != seen.saw
    return page(
        "answer",
        error,
        result=result,
        score=score,
        number=number,
        problem=problem,
        seen=seen,
        comment=boxes_of(result, column).comment,
        # What a person typed stays in its box for as long as it cannot be read.
        unread=weighed.reading if weighed and weighed.reading and score.needs_a_person else "",
        typed={} if is_changed else request.form,
    )


def _wrong_before(result: Result, score: Score) -> list[tuple[Score, Part]]:
    """Return the wrong answers, earlier in its question, from which an answer may follow."""
    return [
        (other, asked[2])
        for other in result.scores[: result.scores.index(score)]
        if other.column.question == score.column.question
        and other.outcome == "wrong"
        and not other.consistent
        and (asked := _asked_on(result.script.paper, other.column))
    ]


@pages.route("/consistent", methods=["GET", "POST"])
def consistent() -> ResponseReturnValue:
    """List the answers that follow from a student's own but earned nothing, to accept some."""
    error = None
    if request.method == "POST":
        try:
            decisions = []
            for field in request.form.getlist("seen"):
                shown = from_field(field)
                result = marking().results.get(shown.student) or abort(404, "No such student.")
                now = seen_now(result, Column(shown.question, shown.part))
                decisions.append(as_shown(field, now).decide("accept"))
            save(decisions)
            return go("consistent")
        except InputError as refusal:
            error = refusal
    found = [
        (result, score, seen_now(result, score.column), _wrong_before(result, score))
        for result, score in consistent_answers()
    ]
    other_keys = {other.result.script.paper.id: other for other in marking().other_keys}
    return page("consistent", error, found=found, other_keys=other_keys)


@pages.route("/part", methods=["GET", "POST"])
def part() -> ResponseReturnValue:
    """Show one part of one paper with its commonest wrong answers, to accept another answer."""
    column, error, record = column_asked(), None, marking().record
    name = request.args.get("paper") or record.papers[0].version or record.papers[0].id
    paper = marking().matcher.paper_called(name) or abort(404, f"No paper is {quoted(name)}.")
    name = paper.version or paper.id
    if request.method == "POST":
        try:
            accepted_on(paper, column, typed := sent("also"))
            save([structs.replace(_for_everyone(column).decide("also", typed), paper=name)])
            return go("part", paper=name, **column._asdict())
        except InputError as refusal:
            error = refusal
    scores = (x.score_for(column) for x in marking().results.values() if x.script.sat == name)
    wrong = Counter(score.typed for score in scores if score and score.outcome == "wrong")
    del wrong[""]
    return page(
        "part",
        error,
        column=column,
        paper=name,
        asked=_asked_on(paper, column),
        wrong=wrong.most_common(_COMMONEST),
        decisions=[own for own in marking().matched.shared if own.column == column],
    )


@pages.route("/void", methods=["GET", "POST"])
def void() -> ResponseReturnValue:
    """Ask first, and then take a part out of everyone's marks."""
    column = column_asked()
    if request.method == "GET":
        scores = (result.score_for(column) for result in marking().results.values())
        return page("void", column=column, earners=sum(bool(x and x.marks) for x in scores))
    save([_for_everyone(column).decide("void")])
    return go("home")
