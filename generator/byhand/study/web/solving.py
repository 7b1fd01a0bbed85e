"""Solve my problem: the worked solution for the student's own numbers.

The numbers are in the address, so Back, a reload and a bookmark all show the same problem.
"""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from byhand.authoring.bank import Bank
from byhand.authoring.finishing import finish, solved
from byhand.authoring.givens import Input
from byhand.record.problem import Problem
from byhand.study.web.fields import KindForm, example_fields, filled_fields, is_rare
from byhand.study.web.handling import current_drill, first_subject, go_with_fields, own_courses

pages = Blueprint("solving", __name__, url_prefix="/solve")


def _form_for(kind: str) -> KindForm:
    entry = current_drill().bank.entry(kind)
    return KindForm(entry, filled_fields(entry.load().given_type.inputs()))


def _page(form: KindForm, problem: Problem | None = None) -> ResponseReturnValue:
    required = form.entry.load().given_type.required()
    rare = [n for n, x in form.inputs.items() if is_rare(form.entry, n, x) and n not in required]
    page = render_template("solve.html", form=form, problem=problem, required=required, rare=rare)
    return page, 400 if form.error else 200


def _form_with(kind: str, fields: dict[str, str]) -> ResponseReturnValue:
    return go_with_fields(url_for(".blank", kind=kind), fields)


def _points_input(inputs: dict[str, Input]) -> str:
    """Return the name of the input that lists the problem's own points."""
    return next((n for n, x in inputs.items() if x.spatial and x.table and not x.by_name), "")


def _first_kind(bank: Bank) -> str:
    if (usual := first_subject(bank).homework) in bank.entries:
        return usual
    return min(bank.entries, key=lambda name: bool(bank.entries[name].reads))


@pages.get("")
@pages.get("/<kind>")
def blank(kind: str = "") -> ResponseReturnValue:
    return _page(_form_for(kind or _first_kind(current_drill().bank)))


@pages.get("/<kind>/working")
def solve(kind: str) -> ResponseReturnValue:
    form, problem = _form_for(kind), None
    with form.noting_errors():
        form.read()
        style = own_courses().style_for(kind)
        problem = finish(form.entry, solved(form.entry, form.fields), style=style)
    return _page(form, problem)


@pages.get("/<kind>/example")
def example(kind: str) -> ResponseReturnValue:
    return _form_with(kind, example_fields(current_drill().bank.entry(kind)))


@pages.get("/<kind>/change")
def change(kind: str) -> ResponseReturnValue:
    """Go to another kind's form, keeping the points and whatever else it takes too."""
    old, new = _form_for(kind), _form_for(request.args.get("other-kind", ""))
    fields = {
        name: text
        for name, text in new.fields.items()
        if old.inputs.get(name) == new.inputs[name] or new.inputs[name].spatial
    }
    if (name := _points_input(new.inputs)) and (
        points := old.fields.get(_points_input(old.inputs))
    ):
        fields[name] = points
    return _form_with(new.entry.name, fields)
