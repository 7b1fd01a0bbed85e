"""A person's decisions, laid over the marker's scores."""

from collections.abc import Sequence

from byhand.formats.responses.columns import Column
from byhand.record.marks import exact, stored
from byhand.results.corrections import ON_MARKS, Decision
from byhand.results.scoring import Score, unsettled

_WAITING = "This may follow from an earlier part, which is still to settle."
_UNFOLLOWED = "This is not the key's answer, but may follow from an earlier one that was not read."


def _decided(score: Score, decision: Decision) -> Score:
    action = decision.entry.action
    if action == "void":
        return Score(score.column, score.typed, "void", 0, 0)
    if action != "override":
        return score.given(score.out_of if action == "accept" else 0)
    marks = stored(exact(float(decision.marks or 0)))
    if not score.least <= marks <= score.out_of:
        raise decision.error(
            f"{marks:g} marks cannot be given for {score.column.heading}. "
            f"Give from {score.least:g} to {score.out_of:g}."
        )
    return score.given(marks)


def ruled(
    scores: Sequence[Score], decisions: Sequence[Decision], follow_through: bool
) -> list[Score]:
    """No answer is called wrong while one that it may follow from is unknown."""
    rulings, comments = dict[Column, Decision](), dict[Column, str]()
    for decision in decisions:
        for column in decision.columns:
            if decision.entry.action == "comment":
                comments[column] = decision.entry.value
            elif decision.entry.action in ON_MARKS and (
                column not in rulings or rulings[column].entry.action != "void"
            ):
                rulings[column] = decision
    # Questions with an earlier answer that is still to be read, or that never will be.
    open_, unread, result = set[str](), set[str](), []
    for score in scores:
        column, cause = score.column, score.cause
        if column in rulings:
            score = _decided(score, rulings[column])
            if cause == "doubt" and score.outcome != "right":
                unread.add(column.question)
        elif cause and cause != "words":
            open_.add(column.question)
        elif follow_through and score.outcome == "wrong":
            if column.question in open_:
                score = unsettled(score, "waiting", _WAITING)
            elif column.question in unread:
                score = unsettled(score, "unfollowed", _UNFOLLOWED)
        result.append(score._replace(comment=comments[column]) if column in comments else score)
    return result
