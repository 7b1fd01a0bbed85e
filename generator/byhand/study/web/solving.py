"""Solve my problem: the worked solution for the student's own numbers."""

from flask import Blueprint, render_template, request

from byhand.classroom.questions import own_problem
from byhand.errors import InputError
from byhand.study.web.fields import example_fields, filled_fields
from byhand.study.web.pages import core

pages = Blueprint("solving", __name__)


@pages.route("/solve", methods=["GET", "POST"])
@pages.route("/solve/<kind>", methods=["GET", "POST"])
def solve(kind: str = "lloyd-run") -> tuple[str, int]:
    entry = core().bank.entry(kind)
    givens = entry.load().given_type
    fields = example_fields(kind) if "example" in request.args else filled_fields(givens.inputs())
    problem, error = None, ""
    if request.method == "POST":
        try:
            problem = own_problem(entry, fields)
        except InputError as refusal:
            error = str(refusal)
    page = render_template(
        "solve.html", entry=entry, givens=givens, fields=fields, problem=problem, error=error
    )
    return page, 400 if error else 200
