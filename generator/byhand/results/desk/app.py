"""The desk's Flask application: what all its pages share."""

from flask import Flask, request

from byhand.answers import Asked
from byhand.formats.pages.sections import asks
from byhand.formats.pages.sheets import student
from byhand.formats.responses.columns import Column, prompt_of
from byhand.results.desk import pages
from byhand.results.desk.ledger import Ledger
from byhand.results.scans import WHOSE
from byhand.results.scoring import OUTCOMES, marks_shown
from byhand.serving.app import base_app
from byhand.templating import TEMPLATES

USUAL_PORT = 8643


def create_app(ledger: Ledger, command: str) -> Flask:
    """`command` is the one that writes the marks."""
    app = base_app(TEMPLATES / "desk")
    app.extensions["ledger"] = ledger
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = 3600
    app.jinja_env.filters |= {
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
    def take_in_changes() -> None:
        if request.blueprint:
            ledger.refresh()

    app.register_blueprint(pages.pages)
    return app
