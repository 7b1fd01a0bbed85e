"""The Flask application: its pages, and what templates may call."""

from datetime import datetime
from secrets import token_hex

from flask import Flask
from jinja2 import ChoiceLoader
from markupsafe import Markup
from werkzeug.routing import IntegerConverter, Map

from byhand.authoring import courses as course_list
from byhand.formats.html.fragments import inline_html
from byhand.formats.pages import sections
from byhand.record.problem import LEVELS
from byhand.serving.app import base_app
from byhand.study import plans, words
from byhand.study.drill import Drill
from byhand.study.own_courses import OwnCourses
from byhand.study.sharing import shared_text
from byhand.study.statements import judgements
from byhand.study.web import drills, exams, keeping, sheets, solving, subject_pages
from byhand.study.web.fields import PICKED
from byhand.study.web.handling import box_name, first_subject
from byhand.templating import TEMPLATES

USUAL_PORT = 8642


class _RowId(IntegerConverter):
    def __init__(self, map: Map) -> None:
        super().__init__(map, max=2**63 - 1)


def create_app(drill: Drill, own: OwnCourses | None = None, is_static: bool = False) -> Flask:
    """Return the student's pages.

    With `own` courses, those are what is drilled by default, and their notation is used throughout.
    `is_static` says that it runs in the browser, where there is no Typst and no file to point to.
    """
    app = base_app(TEMPLATES / "web")
    app.config |= {"COURSES": own or OwnCourses(), "IS_STATIC": is_static}
    assert app.jinja_loader
    app.jinja_loader = ChoiceLoader([app.jinja_loader, subject_pages.template_loader(drill.bank)])
    app.extensions["drill"] = drill
    app.url_map.converters["id"] = _RowId
    app.jinja_env.filters |= {
        "plain": lambda markdown: Markup(inline_html(markdown)).striptags(),
        "moment": lambda seconds: f"{datetime.fromtimestamp(seconds):%d %b, %H:%M}",
        "number": lambda marks: f"{round(marks, 2):g}",
        "percent": "{:.0%}".format,
        "plural": words.plural,
    }
    app.jinja_env.globals |= {
        "LEVELS": LEVELS,
        "PICKED": PICKED,
        "bank": drill.bank,
        "box_name": box_name,
        "courses": course_list.courses(drill.bank),
        "first_subject": first_subject(drill.bank),
        "is_static": is_static,
        "judgements": judgements,
        "plans": plans,
        "progress_file": drill.database.path,
        "shared_text": shared_text,
        "stages": course_list.stages(drill.bank),
        "subjects": drill.bank.by_subject(drill.bank.topics()),
        "subject_pages": subject_pages.pages_of(drill.bank),
        "token": token_hex,
        "links_for": subject_pages.links_for,
        "sections": sections,
        "words": words,
        "zip": zip,
    }
    for module in (drills, exams, keeping, solving, sheets, subject_pages):
        app.register_blueprint(module.pages)
    return app
