"""People's marks, laid over the marker's scores."""

import re
from collections.abc import Mapping, Sequence

from byhand.errors import InputError, quoted
from byhand.escaping import markdown_text
from byhand.formats.responses.columns import Column
from byhand.record.marks import stored
from byhand.results.decisions.model import Decision
from byhand.results.evidence import Weighed, weigh
from byhand.results.matching import Script
from byhand.results.scoring import Score, marks_number

_WAITING = "This may follow from an earlier part, which is still to settle."
_UNFOLLOWED = "This is not the key's answer, but may follow from an earlier one that was not read."
_TYPED_MARKS = re.compile(r"(\d{1,4}([.,]\d{1,15})?|\.\d{1,15})( ?marks?)?", re.I | re.A)
_UNDECIDED = Weighed()


def check_marks(marks: float, least: float, most: float) -> None:
    if not least <= marks <= most:
        raise InputError(
            f"{marks_number(marks)} marks cannot be given for this part. "
            f"Give from {marks_number(least)} to {marks_number(most)}."
        )


def _marks_in_table(script: Script, score: Score) -> float | None:
    """Return the marks in the marker's own column of the table, if there are any."""
    piece = script.piece_with(score.column)
    if not (cell := piece.verdicts.get(score.column) if piece else None):
        return None
    if cell.lower() in ("right", "wrong"):
        return score.out_of if cell.lower() == "right" else 0
    if found := _TYPED_MARKS.fullmatch(cell):
        return stored(float(found[1].replace(",", ".")))
    raise InputError(f"The marker's cell has {quoted(cell)}, and not right, wrong or a number.")


def _decided(script: Script, score: Score, own: Weighed, shared: Weighed) -> Score | None:
    """Return the score as people have decided it, or None if they have given no marks."""
    if own.is_void or shared.is_void:
        return Score(score.column, score.typed, "void", 0, 0)
    if own.problem:
        return score.unsettled("reopened", markdown_text(own.problem))
    try:
        marks = shared.marks if own.marks is None else own.marks
        if marks is None and own.reading is None:
            marks = _marks_in_table(script, score)
        if marks is not None:
            check_marks(marks, score.least, score.out_of)
    except InputError as error:
        return score.unsettled("reopened", markdown_text(str(error)))
    return None if marks is None else score.given(marks)


def ruled(
    script: Script,
    scores: Sequence[Score],
    weighed: Mapping[Column, Weighed],
    for_everyone: Mapping[Column, Sequence[Decision]],
    follow_through: bool,
) -> list[Score]:
    """Return the final scores. None is wrong while an answer that it may follow from is unknown."""
    # Questions with an earlier answer that is still to be read, or that never will be.
    open_, unread, final = set[str](), set[str](), []
    for score in scores:
        column, is_unread = score.column, score.cause in ("doubt", "unreadable")
        own, shared = weighed.get(column, _UNDECIDED), _UNDECIDED
        if column in for_everyone:
            shared = weigh(script, column, score.out_of, for_everyone[column])
        is_in_words = score.cause == "words"
        if decided := _decided(script, score, own, shared):
            score = decided
            if is_unread and score.outcome not in ("right", "unsettled"):
                unread.add(column.question)
        elif follow_through and score.outcome == "wrong" and column.question in open_:
            score = score.unsettled("waiting", _WAITING)
        elif follow_through and score.outcome == "wrong" and column.question in unread:
            score = score.unsettled("unfollowed", _UNFOLLOWED)
        if score.cause not in ("", "waiting", "unfollowed") and not is_in_words:
            open_.add(column.question)
        comment = "" if own.problem else own.comment or shared.comment
        final.append(score._replace(comment=comment) if comment else score)
    return final
