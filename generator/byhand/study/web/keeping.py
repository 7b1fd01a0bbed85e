"""Saving progress as a file, and loading such a file."""

from datetime import datetime
from hashlib import sha256
from io import BytesIO

from flask import Blueprint, current_app, render_template, request, send_file
from flask.typing import ResponseReturnValue
from werkzeug import Response
from werkzeug.exceptions import RequestEntityTooLarge

from byhand.errors import InputError
from byhand.study.copies import MOST_BYTES, opened_copy, summary, would_lose_work
from byhand.study.web.handling import current_drill, forget_forms, go_to

pages = Blueprint("keeping", __name__, url_prefix="/progress")

# The name under which a file waits while the student is asked about it.
_WAITING = "file to load"


@pages.get("/save")
def save() -> Response:
    drill = current_drill()
    name = f"byhand-progress-{datetime.fromtimestamp(drill.clock()):%Y-%m-%d-%H%M}.sqlite3"
    data = BytesIO(drill.database.as_bytes())
    return send_file(data, "application/vnd.sqlite3", as_attachment=True, download_name=name)


@pages.post("/load")
def load() -> Response:
    """Load the file that was chosen. If that would lose work, ask first."""
    request.max_content_length = MOST_BYTES
    try:
        data = request.files["file"].read() if "file" in request.files else b""
    except RequestEntityTooLarge:
        raise InputError(f"A progress file may have up to {MOST_BYTES // 10**6} MB.") from None
    own = current_drill().database
    with opened_copy(data, own) as copy:
        if would_lose_work(own, copy):
            current_app.extensions[_WAITING] = data
            return go_to(".ask")
        own.replace_with(copy)
    return _loaded()


def _loaded() -> Response:
    current_app.extensions.pop(_WAITING, None)
    forget_forms()
    return go_to("drills.report", loaded=1, _anchor="keeping")


def _choice() -> str:
    """Return a name for the two sides as they stand, so that a yes holds only for those."""
    own = summary(current_drill().database)
    return sha256(repr(own).encode() + current_app.extensions[_WAITING]).hexdigest()


@pages.get("/replace")
def ask() -> ResponseReturnValue:
    if _WAITING not in current_app.extensions:
        return go_to("drills.report", _anchor="keeping")
    own = current_drill().database
    with opened_copy(current_app.extensions[_WAITING], own) as copy:
        sides = {"Here now": summary(own), "In the file": summary(copy)}
    return render_template("replace.html", sides=sides, choice=_choice())


@pages.post("/replace")
def replace() -> Response:
    if _WAITING not in current_app.extensions or request.form.get("choice") != _choice():
        return go_to(".ask")
    own = current_drill().database
    with opened_copy(current_app.extensions[_WAITING], own) as copy:
        own.replace_with(copy)
    return _loaded()
