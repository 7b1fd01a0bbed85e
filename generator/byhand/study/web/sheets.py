"""Make a sheet: questions, solutions and key, as PDFs or as pages for the browser to print."""

import tempfile
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from flask import Blueprint, abort, current_app, render_template, request, send_file
from flask.typing import ResponseReturnValue
from msgspec import structs

from byhand.authoring.bank import Bank
from byhand.authoring.rng import seed_from
from byhand.errors import InputError
from byhand.papers.dealing import set_papers
from byhand.papers.levels import at_level
from byhand.papers.quiz import adjusted, quiz_of
from byhand.papers.ready_made import ready_made
from byhand.record.problem import Level
from byhand.study.own_courses import OwnCourses
from byhand.study.web.handling import (
    chosen_level,
    current_drill,
    first_subject,
    go_to,
    own_courses,
    whole_number,
)

pages = Blueprint("sheets", __name__, url_prefix="/sheet")

DOCUMENTS = ("questions", "solutions", "key")
# `byhand sheet` makes larger runs, with a progress bar.
MOST = {"questions": 20, "versions": 10}
_TITLE_LENGTH = 120
_FIELDS = ("source", "questions", "level", "versions", "choices", "paper", "title")


class Order(NamedTuple):
    """The form's values. They fix the sheet, so a download's address can hold them."""

    # A kind, "topic:" or "quiz:" and a name, or nothing for a mix.
    source: str
    questions: int
    # None for a ready-made quiz's own levels, and otherwise for medium.
    level: Level | None
    versions: int
    choices: bool
    letter: bool
    title: str
    seed: int | str


class Sheet(NamedTuple):
    files: dict[str, bytes]
    notes: list[str]
    code: str


def _order() -> Order:
    values = request.args
    return Order(
        values.get("source", ""),
        whole_number("questions", MOST["questions"], 5),
        chosen_level(),
        whole_number("versions", MOST["versions"], 1),
        "choices" in values,
        values.get("paper") == "letter",
        " ".join(values.get("title", "").split())[:_TITLE_LENGTH],
        seed_from(values.get("seed", "")),
    )


def _main_kinds(bank: Bank) -> list[str]:
    main = [kind for kind in first_subject(bank).mixed if kind in bank.entries]
    # With no topic named, a question in words may be about a subject that a site does not hold.
    with_numbers = [name for name, entry in bank.entries.items() if not entry.reads]
    return main or with_numbers or [*bank.entries]


@lru_cache(maxsize=4)
def _make(order: Order, bank: Bank, courses: OwnCourses, format: str) -> Sheet:
    # No other page prints papers, so none of them has to load what does.
    from byhand.formats.pages.layout import Layout
    from byhand.papers.publishing import write_run

    sort, _, name = order.source.rpartition(":")
    if sort == "quiz":
        quiz = ready_made(name, bank)
    else:
        kinds = [name] if name else []
        quiz = quiz_of(kinds, order.questions, order.level, mixed=_main_kinds(bank))
        style = structs.asdict(courses.style_for(quiz.questions[0].kind))
        quiz = structs.replace(quiz, settings=structs.replace(quiz.settings, **style))
    if sort == "topic":
        questions = (structs.replace(question, is_topic=True) for question in quiz.questions)
        quiz = structs.replace(quiz, questions=tuple(questions))
    notes: list[str] = []
    quiz = adjusted(quiz, None, order.choices)
    quiz = at_level(quiz, order.level, bank, order.seed, notes.append)
    settings = structs.replace(
        quiz.settings,
        title=order.title or quiz.settings.title,
        paper="letter" if order.letter else "a4",
    )
    record = set_papers(structs.replace(quiz, settings=settings), bank, order.seed, order.versions)
    with tempfile.TemporaryDirectory(prefix="byhand-") as folder:
        write_run(record, [format], Path(folder), Layout(notify=notes.append))
        files = {name: Path(folder, f"{name}.{format}").read_bytes() for name in DOCUMENTS}
    return Sheet(files, notes, record.code)


def _format() -> str:
    return "html" if current_app.config["IS_STATIC"] else "pdf"


def _ordered_sheet() -> Sheet:
    return _make(_order(), current_drill().bank, own_courses(), _format())


def _link() -> dict[str, Any]:
    return {name: request.args.get(name) for name in (*_FIELDS, "seed")}


@pages.get("")
def form() -> ResponseReturnValue:
    made, error, link = None, "", _link()
    if request.args and not link["seed"]:
        # With the seed in the address, a reload cannot draw other questions.
        return go_to(".form", **link | {"seed": str(seed_from(None)), "drawn": "1"})
    if request.args:
        try:
            made = _ordered_sheet()
        except InputError as refusal:
            error = str(refusal)
    page = render_template(
        "sheet.html", most=MOST, made=made, link=link, error=error, format=_format()
    )
    return page, 400 if error else 200


@pages.get(f"/<any({', '.join(DOCUMENTS)}):name>.<format>")
def document(name: str, format: str) -> ResponseReturnValue:
    if format != _format():
        abort(404)
    made = _ordered_sheet()
    if format == "html":
        bar = render_template("print_bar.html", link=_link())
        return made.files[name].decode().replace("<main>", f"{bar}<main>", 1)
    data = BytesIO(made.files[name])
    return send_file(data, as_attachment=True, download_name=f"{name}-{made.code}.pdf")
