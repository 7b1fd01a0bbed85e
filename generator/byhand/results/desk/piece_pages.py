"""The page on which a row or a scanned page is given to its student and its paper."""

from flask import Response, abort, request
from flask.typing import ResponseReturnValue

from byhand.errors import InputError
from byhand.formats.responses.columns import Column
from byhand.results.decisions.model import ON_PIECES, RESCANS
from byhand.results.desk.queue import page, queue
from byhand.results.desk.visit import (
    as_shown,
    from_field,
    go,
    marking,
    pages,
    save,
    sent,
    student_meant,
)
from byhand.results.pieces import Piece
from byhand.results.placing import Placed


def _placed(key: str) -> Placed:
    return marking().placed(key) or abort(404, "There is no such row or sheet any more.")


@pages.get("/picture.png")
def picture() -> ResponseReturnValue:
    piece: Piece = _placed(request.args.get("key", "")).piece
    if scan := request.args.get("scan", 0, int):
        piece = piece.scans[scan - 1] if 0 < scan <= len(piece.scans) else abort(404)
    path = piece.picture(Column(request.args.get("question", ""), request.args.get("part", "")))
    return Response(path.read_bytes(), mimetype="image/png") if path else abort(404)


def _value(action: str) -> str:
    typed = sent(action)
    if action == "assign" and marking().record.roster:
        return student_meant(typed).id
    if action == "version":
        matcher = marking().matcher
        paper = matcher.paper_called(typed if matcher.versions else student_meant(typed).id)
        if not paper:
            raise InputError("Choose the paper that was sat.")
        return paper.version or paper.id
    return typed


def _decide(placed: Placed) -> None:
    if (action := sent("do")) not in ON_PIECES:
        abort(400, "There is no such decision on a script.")
    shown = [as_shown(sent("seen"), placed.seen)]
    for field in () if action in RESCANS else request.form.getlist("with"):
        shown.append(as_shown(field, _placed(from_field(field).piece).seen))
    value = _value(action)
    save([seen.decide(action, value) for seen in shown])


@pages.route("/piece", methods=["GET", "POST"])
def piece() -> ResponseReturnValue:
    placed, error = _placed(request.args.get("key", "")), None
    this = placed.piece
    if request.method == "POST":
        try:
            _decide(placed)
            return go("piece", key=this.key) if this.key in queue().pieces else go("first")
        except InputError as refusal:
            error = refusal
    others = [own for own in marking().matched.pieces.values() if own is not placed]
    ids = {placed.claims, placed.owner} - {""}
    namesakes = [own for own in others if ids & {own.claims, own.owner} and not own.piece.is_blank]
    return page(
        "piece",
        error,
        placed=placed,
        fellow_pages=[x for x in others if x.piece.row == this.row and not x.piece.overlaps(this)],
        rivals=[own for own in namesakes if own.piece.overlaps(this)],
        namesakes=namesakes,
    )


@pages.post("/same-sheets")
def same_sheets() -> ResponseReturnValue:
    """Say of all the pages that were scanned again that each is one sheet."""
    asked = (query for queries in queue().pieces.values() for query in queries)
    save([query.seen.decide("same") for query in asked if query.is_about_rescans])
    return go("first")
