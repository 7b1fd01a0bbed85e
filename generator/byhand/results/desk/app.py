"""The desk's Flask application: what all its pages share."""

from collections.abc import Mapping
from threading import Lock

from flask import Flask, Response, g, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from werkzeug.exceptions import HTTPException

from byhand.answers import Asked
from byhand.errors import InputError
from byhand.formats.html.fragments import inline_html, to_html
from byhand.formats.html.style import math_font, stylesheet
from byhand.formats.pages.sections import asks
from byhand.formats.pages.sheets import student
from byhand.formats.responses.columns import Column, prompt_of
from byhand.record.figure import Figure
from byhand.results.desk import pages
from byhand.results.desk.ledger import Ledger
from byhand.results.scans import WHOSE
from byhand.results.scoring import OUTCOMES, marks_shown
from byhand.serving import guarded_app
from byhand.templating import TEMPLATES

USUAL_PORT = 8643
_KEEP = {"Cache-Control": "max-age=3600"}


def _blocks(markdown: str, figures: Mapping[str, Figure] = {}) -> Markup:
    return Markup(to_html(markdown, figures))


def _failure(error: InputError | HTTPException) -> ResponseReturnValue:
    if isinstance(error, InputError):
        return render_template("error.html", message=str(error)), 400
    return render_template("error.html", message=error.description), error.code or 500


def create_app(ledger: Ledger, command: str) -> Flask:
    """`command` is the one that writes the marks."""
    app, turn = guarded_app(TEMPLATES / "desk"), Lock()
    app.extensions["ledger"] = ledger
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = 3600
    app.jinja_env.filters |= {
        "blocks": _blocks,
        "inline": lambda markdown: Markup(inline_html(markdown)),
        "number": marks_shown,
        "zip": zip,
    }
    app.jinja_env.globals |= {
        "Asked": Asked,
        "Column": Column,
        "WHOSE": WHOSE,
        "asks": asks,
        "command": command,
        "ledger": ledger,
        "outcomes": OUTCOMES,
        "prompt_of": prompt_of,
        "record": ledger.pile.record,
        "student": student,
    }

    @app.before_request
    def take_turn() -> None:
        if request.blueprint:
            g.has_turn = turn.acquire()
            ledger.refresh()

    @app.teardown_request
    def give_turn(_: BaseException | None) -> None:
        if g.pop("has_turn", False):
            turn.release()

    @app.get("/content.css")
    def content_css() -> Response:
        return Response(stylesheet(url_for("font")), 200, _KEEP, "text/css")

    @app.get("/math.woff")
    def font() -> Response:
        return Response(math_font(), 200, _KEEP, "font/woff")

    app.register_error_handler(InputError, _failure)
    app.register_error_handler(HTTPException, _failure)
    app.register_blueprint(pages.pages)
    # So that no first step waits for its page to be compiled.
    for name in app.jinja_env.list_templates(["html"]):
        app.jinja_env.get_template(name)
    return app
