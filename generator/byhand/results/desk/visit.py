"""What every page of the desk needs: the class, who is marking, and a way to save."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec
from flask import Blueprint, abort, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue
from msgspec import structs

from byhand.errors import InputError, quoted
from byhand.escaping import one_line
from byhand.formats.responses.columns import Column
from byhand.record.run import Paper
from byhand.results.classes import Marking
from byhand.results.decisions.corrections import check_action
from byhand.results.decisions.model import Decision, Seen
from byhand.results.names import agree
from byhand.results.scoring import Result
from byhand.results.students import Students

pages = Blueprint("desk", __name__)


@dataclass
class Desk:
    marking: Marking
    # The command that writes the marks.
    command: str
    # Who is marking, where an address does not say.
    usual_marker: str
    # The answer that each marker was last shown, so that two are not sent to the same one.
    looking_at: dict[str, tuple[str, Column]] = field(default_factory=dict)
    is_in_use: bool = False
    # Why the files could not be read this time, if so.
    trouble: str = ""


def desk() -> Desk:
    found: Desk = current_app.extensions["desk"]
    return found


def marking() -> Marking:
    return desk().marking


def sent(name: str) -> str:
    return one_line(request.values.get(name, "")).strip()


@pages.app_template_global()
def marker() -> str:
    """Return who is marking. It is in the address, so that each tab can be someone else's."""
    return one_line(request.args.get("marker", "")).strip()[:60] or desk().usual_marker


@pages.app_template_global()
def questions_taken() -> list[str]:
    """Return the ids of the questions that this marker takes, or none if they take all."""
    return request.args.getlist("only")


@pages.app_template_global()
def is_taken(question: str) -> bool:
    """Tell whether this marker marks a question."""
    only = questions_taken()
    return not only or question in only


@pages.url_defaults
def _keep_marker(endpoint: str, values: dict[str, Any]) -> None:
    values.setdefault("marker", marker())
    values.setdefault("only", questions_taken())


def go(page: str, **arguments: Any) -> ResponseReturnValue:
    return redirect(url_for(f"desk.{page}", **arguments), 303)


def go_to_answer(id: str, column: Column, **more: str) -> ResponseReturnValue:
    return go("answer", id=id, question=column.question, part=column.part, **more)


def result_asked() -> Result:
    id = request.args.get("id", "")
    return marking().results.get(id) or abort(404, f"No student has the id {quoted(id)}.")


def column_asked() -> Column:
    column = Column(request.args.get("question", ""), request.args.get("part", ""))
    return column if column in marking().columns else abort(404, "There is no such part.")


def student_meant(text: str) -> Paper:
    """Return the student with this id, or with a name like this if there is only one."""
    students = Students(result.script.paper for result in marking().results.values())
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


@pages.app_template_filter()
def as_field(seen: Seen) -> str:
    return msgspec.json.encode(seen).decode()


def from_field(text: str) -> Seen:
    try:
        return msgspec.json.decode(text, type=Seen)
    except msgspec.DecodeError:
        abort(400, "The form is damaged. Reload its page.")


def as_shown(form_field: str, now: Seen) -> Seen:
    """Return what the marker was shown, or raise InputError if the evidence has changed since.

    Their own later decisions count as seen. Another marker's do not, so a difference is disputed.
    """
    if not form_field:
        return now
    shown, by_id = from_field(form_field), marking().store.decisions.by_id
    if (shown.piece, shown.saw) != (now.piece, now.saw):
        raise InputError(
            "Nothing was saved, since this script has changed since the page was shown. "
            "Here it is as it now stands."
        )
    current = [*now.standing, *now.open]
    own = {id: by_id[id].action for id in current if by_id[id].marker == marker()}
    return structs.replace(shown, standing=shown.standing | own)


def _repeats_last_step(decisions: Sequence[Decision]) -> bool:
    """Tell whether these are the marker's last step over again, as from a form sent twice."""
    store = marking().store
    last = store.last_step(marker())
    if not last or len(last.decisions) != len(decisions):
        return False
    ids = {old.id for old in last.decisions}
    return all(
        structs.replace(old, id="", marker="", replaces=new.replaces) == new
        and ids.union(old.replaces).issuperset(new.replaces)
        and not store.decisions.is_replaced(old)
        for old, new in zip(last.decisions, decisions, strict=True)
    )


def save(decisions: Sequence[Decision]) -> None:
    """Put decisions on the disk as one step, and mark with them. Nothing changes if this raises."""
    for decision in decisions:
        check_action(decision.action, decision.value)
    if decisions and not _repeats_last_step(decisions):
        marking().store.save(marker(), decisions)
        refresh()


def refresh() -> None:
    """Take in what has changed on the disk. A file that cannot be read just now stops nobody."""
    try:
        marking().refresh()
        desk().trouble = ""
    except (InputError, OSError) as error:
        desk().trouble = str(error)
