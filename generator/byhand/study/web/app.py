"""The Flask application: its pages, and what templates may call."""

from collections.abc import Mapping
from datetime import datetime
from secrets import token_hex

from flask import Flask, Response, render_template, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from werkzeug.exceptions import HTTPException
from werkzeug.routing import IntegerConverter, Map

from byhand.authoring.subjects import by_subject, first_subject
from byhand.errors import InputError
from byhand.formats.html.fragments import inline_html, to_html
from byhand.formats.html.style import math_font, stylesheet
from byhand.formats.pages import sections
from byhand.record.figure import Figure
from byhand.record.problem import LEVELS
from byhand.serving import guarded_app
from byhand.study import plans, words
from byhand.study.drill import Drill
from byhand.study.statements import judgements
from byhand.study.web import drills, exams, player, sheets, solving
from byhand.study.web.pages import box_name
from byhand.templating import TEMPLATES

_KEEP = {"Cache-Control": "max-age=3600"}


class _RowId(IntegerConverter):
    def __init__(self, map: Map) -> None:
        super().__init__(map, max=2**63 - 1)


def _blocks(markdown: str, figures: Mapping[str, Figure] = {}) -> Markup:
    return Markup(to_html(markdown, figures))


def _content_css() -> Response:
    return Response(stylesheet(url_for("math_font")), 200, _KEEP, "text/css")


def _math_font() -> Response:
    return Response(math_font(), 200, _KEEP, "font/woff")


def _refusal(error: InputError) -> ResponseReturnValue:
    return render_template("error.html", title="That did not work", message=str(error)), 400


def _failure(error: HTTPException) -> ResponseReturnValue:
    page = render_template("error.html", title=error.name, message=error.description)
    return page, error.code or 500


def create_app(drill: Drill) -> Flask:
    app = guarded_app(TEMPLATES / "web")
    app.extensions["drill"] = drill
    app.url_map.converters["id"] = _RowId
    app.jinja_env.filters |= {
        "blocks": _blocks,
        "inline": lambda markdown: Markup(inline_html(markdown)),
        "moment": lambda seconds: f"{datetime.fromtimestamp(seconds):%d %b, %H:%M}",
        "number": lambda marks: f"{round(marks, 2):g}",
        "percent": "{:.0%}".format,
        "plural": words.plural,
    }
    app.jinja_env.globals |= {
        "LEVELS": LEVELS,
        "bank": drill.bank,
        "box_name": box_name,
        "first_subject": first_subject(),
        "judgements": judgements,
        "plans": plans,
        "subjects": by_subject(drill.bank.topics()),
        "token": token_hex,
        "playable": player.playable,
        "sections": sections,
        "words": words,
        "zip": zip,
    }
    app.register_error_handler(InputError, _refusal)
    app.register_error_handler(HTTPException, _failure)
    app.add_url_rule("/content.css", "content_css", _content_css)
    app.add_url_rule("/math.woff", "math_font", _math_font)
    for module in (drills, exams, solving, player, sheets):
        app.register_blueprint(module.pages)
    return app
