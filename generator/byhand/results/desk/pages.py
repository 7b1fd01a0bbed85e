"""The desk's pages. A form is sent to its own address, which names what it decides."""

from collections import Counter

from flask import (
    Blueprint,
    Response,
    abort,
    current_app,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue

from byhand.errors import InputError, quoted
from byhand.escaping import one_line
from byhand.formats.responses.columns import Column
from byhand.record.run import Paper
from byhand.results.corrections import EVERYONE, ON_ROWS, Entry
from byhand.results.desk import deciding
from byhand.results.desk.deciding import Boxes, Change
from byhand.results.desk.ledger import Ledger
from byhand.results.desk.queue import answer_after, queue_of
from byhand.results.matching import Students
from byhand.results.names import agree
from byhand.results.responses import Response as Row
from byhand.results.scans import WHOSE, crop_path, doubted
from byhand.results.scoring import Result

pages = Blueprint("desk", __name__)


def _ledger() -> Ledger:
    ledger: Ledger = current_app.extensions["ledger"]
    return ledger


def _sent(name: str) -> str:
    return one_line(request.values.get(name, "")).strip()


def _result() -> Result:
    id = request.args.get("id", "")
    return _ledger().results.get(id) or abort(404, f"No student has the id {quoted(id)}.")


def _column() -> Column:
    column = Column(request.args.get("question", ""), request.args.get("part", ""))
    return column if column in _ledger().pile.columns else abort(404, "There is no such part.")


def _go(page: str, **arguments: str) -> ResponseReturnValue:
    return redirect(url_for(f".{page}", **arguments), 303)  # type: ignore[arg-type]


def _go_to_answer(id: str, column: Column) -> ResponseReturnValue:
    return _go("answer", id=id, question=column.question, part=column.part)


def _page(name: str, error: InputError | None = None, **names: object) -> ResponseReturnValue:
    queue = queue_of(_ledger())
    return render_template(f"{name}.html", queue=queue, error=error, **names), 400 if error else 200


@pages.app_template_global()
def crop_url(sheet: str, column: Column = WHOSE) -> str:
    folder = _ledger().pile.folder
    if not (folder and sheet and crop_path(folder, sheet, column).is_file()):
        return ""
    return url_for("desk.crop", sheet=sheet, question=column.question, part=column.part)


@pages.app_template_global()
def versions() -> list[str]:
    record = _ledger().pile.record
    found = {p.version or p.id for p in record.papers if p.version or not record.roster}
    return sorted(found, key=lambda version: (len(version), version))


@pages.get("/crop.png")
def crop() -> ResponseReturnValue:
    folder, (sheet, *column) = (
        _ledger().pile.folder,
        (request.args.get(name, "") for name in ("sheet", "question", "part")),
    )
    if not (folder and (path := crop_path(folder, sheet, Column(*column))).is_file()):
        abort(404)
    return Response(path.read_bytes(), mimetype="image/png")


@pages.get("/")
def home(error: InputError | None = None) -> ResponseReturnValue:
    ledger = _ledger()
    statuses = {id: result.status for id, result in ledger.results.items()}
    return _page(
        "home",
        error,
        statuses=statuses,
        counts=Counter(statuses.values()),
        decisions=list(deciding.wide_decisions(ledger)),
    )


@pages.get("/next")
def first() -> ResponseReturnValue:
    queue = queue_of(_ledger())
    for number in queue.rows:
        return _go("row", number=number)
    for column, ids in queue.answers.items():
        return _go_to_answer(ids[0], column)
    return _go("home")


@pages.get("/skip")
def skip() -> ResponseReturnValue:
    after = answer_after(_ledger(), _result().script.paper.id, _column())
    return _go_to_answer(*after) if after else _go("first")


def _decide_answer(result: Result, column: Column) -> bool:
    """Whether it was more than a comment."""
    action, _, value = _sent("do").partition(" ")
    change, boxes = Change(result), deciding.boxes_of(result)[column]
    if action in ("accept", "reject", "blank", "override"):
        change.add(column, action, value)
    elif (typed := _sent("answer")) and typed != boxes.answer:
        change.add(column, "answer", typed)
    if not action and (marks := _sent("marks")):
        change.add(column, "override", marks)
    is_decided = bool(change.entries)
    if _sent("comment") != boxes.comment:
        change.add(column, "comment", _sent("comment"))
    change.save(_ledger(), request.full_path)
    return is_decided


@pages.route("/answer", methods=["GET", "POST"])
def answer() -> ResponseReturnValue:
    result, column, error = _result(), _column(), None
    id = result.script.paper.id
    score = next((score for score in result.scores if score.column == column), None)
    if score is None:
        return _go("script", id=id)
    if request.method == "POST":
        try:
            is_decided = _decide_answer(result, column)
            is_open = any(
                s.cause not in ("", "waiting") for s in _result().scores if s.column == column
            )
            return skip() if is_decided and not is_open else _go_to_answer(id, column)
        except InputError as refusal:
            error = refusal
    number, problem = next(
        pair
        for pair in enumerate(result.script.paper.questions, 1)
        if pair[1].id == column.question
    )
    return _page("answer", error, result=result, score=score, number=number, problem=problem)


@pages.post("/void")
def void() -> ResponseReturnValue:
    column, ledger = _column(), _ledger()
    entry = Entry(EVERYONE, question=column.question, part=column.part, action="void")
    same = [decision for decision in ledger.doing("void") if decision.entry == entry]
    ledger.change(url_for(".home"), "", [entry], same)
    return _go("home")


def _student_meant(text: str) -> Paper:
    """By id, or by a name that only one student has."""
    students = Students(result.script.paper for result in _ledger().results.values())
    if text in students.papers:
        return students.papers[text]
    found = students.named(text) or [
        paper
        for paper in students.papers.values()
        if text and paper.name and agree(text, paper.name)
    ]
    if len(found) > 1:
        raise InputError(f"{len(found)} students have a name like {quoted(text)}. Give the id.")
    return found[0] if found else students.find(text)


def _decide_row(row: Row) -> None:
    ledger, action = _ledger(), _sent("do")
    if action not in ON_ROWS:
        abort(400, "There is no such decision on a row.")
    value = "" if action == "ignore" else _sent(action)
    if action == "assign" and ledger.pile.record.roster:
        value = _student_meant(value).id
    entry = Entry(row.id, row.name, str(row.row), action=action, value=value)
    earlier = [
        d for d in deciding.on_row(ledger, entry.row) if d.entry.action in (action, "ignore")
    ]
    ledger.change(request.full_path, "", [entry], earlier)


@pages.route("/row", methods=["GET", "POST"])
def row() -> ResponseReturnValue:
    ledger, number, error = _ledger(), _sent("number"), None
    rows = (row for row in ledger.pile.table.rows if str(row.row) == number)
    found = next(rows, None) or abort(404, "The responses have no such row.")
    if request.method == "POST":
        try:
            _decide_row(found)
            return _go("row", number=number) if number in queue_of(ledger).rows else first()
        except InputError as refusal:
            error = refusal
    decisions = deciding.on_row(ledger, number)
    return _page("row", error, row=found, doubt=doubted(found.id), decisions=decisions)


@pages.route("/find", methods=["GET", "POST"])
def find() -> ResponseReturnValue:
    """Opens a student's script. A post first says which version they sat, and may add them."""
    ledger = _ledger()
    try:
        if request.method == "GET":
            return _go("script", id=_student_meant(_sent("who")).id)
        id, version = _sent("id") or _sent("name"), _sent("version")
        if version not in versions():
            raise InputError("Choose the version that the student sat.")
        known = ledger.results.get(id)
        name = known.script.paper.name if known else _sent("name")
        if known and not agree(name, _sent("name")):
            raise InputError(f"The id {id} is already that of {name}.")
        entry = Entry(id, name, action="sat", value=version)
        page = url_for(".script", id=id) if known else url_for(".home")
        if known and known.script.row:
            return _go("row", number=known.script.row)
        ledger.change(page, id, [entry], deciding.on_student(ledger, id, "sat"))
        return _go("script", id=id)
    except InputError as error:
        return home(error)


def _enter(result: Result) -> None:
    ledger, paper = _ledger(), result.script.paper
    if _sent("do") == "absent":
        entry = Entry(paper.id, paper.name, action="absent")
        earlier = deciding.on_student(ledger, paper.id, "absent")
        return ledger.change(request.full_path, paper.id, [entry], earlier)
    if result.script.standing == "held" or _sent("version") != paper.version:
        raise InputError("This student's paper has changed since the page was shown. Reload it.")
    parts = {Column(q.id, part.name): part for q in paper.questions for part in q.parts}

    def boxes(column: Column, prefix: str) -> Boxes:
        return Boxes(*(_sent(f"{prefix}{box} {column.heading}") for box in Boxes._fields))

    edits = {column: (boxes(column, "shown "), boxes(column, "")) for column in parts}
    words = {column for column, part in parts.items() if part.in_words}
    change = deciding.enter(result, edits, words)
    change.dropped += deciding.on_student(ledger, paper.id, "absent")
    return change.save(ledger, request.full_path)


@pages.route("/script", methods=["GET", "POST"])
def script() -> ResponseReturnValue:
    result, error = _result(), None
    if request.method == "POST":
        try:
            _enter(result)
            is_unread = any(score.cause == "unreadable" for score in _result().scores)
            return _go("script", id=result.script.paper.id) if is_unread else _go("home", typing="")
        except InputError as refusal:
            error = refusal
    scores = {score.column: score for score in result.scores}
    boxes = deciding.boxes_of(result)
    return _page("script", error, result=result, scores=scores, boxes=boxes)


@pages.post("/take-back")
def take_back() -> ResponseReturnValue:
    ledger, entry = _ledger(), Entry(*(request.form.get(field, "") for field in Entry._fields))
    try:
        ledger.change(
            url_for(".home"), "", [], [d for d in ledger.doing(entry.action) if d.entry == entry]
        )
    except InputError as error:
        return home(error)
    return _go("home")


@pages.post("/undo")
def undo() -> ResponseReturnValue:
    step = _ledger().undo(_sent("step"))
    return redirect(step.page, 303) if step else _go("home")
