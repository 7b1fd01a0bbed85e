"""The desk's Flask application: what all its pages share."""

from flask import Flask, request

from byhand.answers import Asked
from byhand.formats.pages.sections import asks
from byhand.formats.pages.sheets import student
from byhand.formats.responses.columns import Column, prompt_of
from byhand.results.classes import Marking
from byhand.results.decisions.wording import what_was_done

# Importing these adds their pages to the blueprint.
from byhand.results.desk import answer_pages, home_pages, piece_pages, script_pages  # noqa: F401
from byhand.results.desk.visit import Desk, pages, refresh
from byhand.results.pieces import WHOSE
from byhand.results.scans import doubted
from byhand.results.scoring import OUTCOMES, marks_shown
from byhand.serving.app import base_app
from byhand.templating import TEMPLATES

USUAL_PORT = 8643


def create_app(marking: Marking, command: str, usual_marker: str) -> Flask:
    """Return the desk for a class. `command` is the one that writes its marks."""
    app, desk = base_app(TEMPLATES / "desk"), Desk(marking, command, usual_marker)
    app.extensions["desk"] = desk
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = 3600
    app.jinja_env.filters["number"] = marks_shown
    versions = [paper.version or paper.id for paper in marking.matcher.versions.values()]
    app.jinja_env.globals |= {
        "Asked": Asked,
        "Column": Column,
        "WHOSE": WHOSE,
        "asks": asks,
        "desk": desk,
        "doubted": doubted,
        "marking": marking,
        "outcomes": OUTCOMES,
        "prompt_of": prompt_of,
        "record": marking.record,
        "student": student,
        "versions": sorted(versions, key=lambda version: (len(version), version)),
        "what_was_done": what_was_done,
    }

    @app.before_request
    def take_in_changes() -> None:
        if request.blueprint:
            refresh()

    app.register_blueprint(pages)
    return app
