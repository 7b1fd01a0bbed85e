"""Make a sheet: questions, solutions and key as PDF."""

import tempfile
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from flask import Blueprint, Response, render_template, request, send_file
from msgspec import structs

from byhand.authoring.bank import Bank
from byhand.classroom.papers import seed_from, set_papers
from byhand.classroom.publishing import publish
from byhand.classroom.quiz import quiz_of
from byhand.classroom.ready_made import ready_made
from byhand.errors import InputError
from byhand.formats.pages.layout import Layout
from byhand.record.problem import Level
from byhand.study.web.pages import chosen_level, core, quizzes, whole_number

pages = Blueprint("sheets", __name__, url_prefix="/sheet")

DOCUMENTS = ("questions", "solutions", "key")
# `byhand sheet` makes larger runs, with a progress bar.
MOST = {"questions": 20, "versions": 10}
_TITLE_LENGTH = 120
_FIELDS = ("source", "questions", "level", "versions", "choices", "paper", "title")


class Order(NamedTuple):
    """The form's values. They fix the sheet, so a download's address can hold them."""

    # A kind, a topic, "quiz:" and a ready-made quiz, or nothing for a mix.
    source: str
    questions: int
    level: Level
    versions: int
    choices: bool
    letter: bool
    title: str
    seed: int | str


class Made(NamedTuple):
    files: dict[str, bytes]
    notes: list[str]


def _order() -> Order:
    values = request.args
    return Order(
        values.get("source", ""),
        whole_number("questions", MOST["questions"], 5),
        chosen_level() or "medium",
        whole_number("versions", MOST["versions"], 1),
        "choices" in values,
        values.get("paper") == "letter",
        " ".join(values.get("title", "").split())[:_TITLE_LENGTH],
        seed_from(values.get("seed") or None),
    )


@lru_cache(maxsize=4)
def _made(order: Order, bank: Bank) -> Made:
    if order.source.startswith("quiz:"):
        quiz = ready_made(order.source.removeprefix("quiz:"))
    else:
        kinds = [order.source] if order.source else []
        quiz = quiz_of(kinds, order.questions, order.level, order.choices)
    settings = structs.replace(
        quiz.settings,
        title=order.title or quiz.settings.title,
        paper="letter" if order.letter else "a4",
    )
    record = set_papers(structs.replace(quiz, settings=settings), bank, order.seed, order.versions)
    notes: list[str] = []
    with tempfile.TemporaryDirectory(prefix="byhand-") as folder:
        publish(record, ["pdf"], Path(folder), Layout(notify=notes.append))
        return Made({name: Path(folder, f"{name}.pdf").read_bytes() for name in DOCUMENTS}, notes)


@pages.get("")
def form() -> tuple[str, int]:
    made, link, error = None, {}, ""
    if request.args:
        try:
            order = _order()
            made = _made(order, core().bank)
            link = {name: request.args.get(name) for name in _FIELDS} | {"seed": str(order.seed)}
        except InputError as refusal:
            error = str(refusal)
    page = render_template(
        "sheet.html", quizzes=quizzes(), most=MOST, made=made, link=link, error=error
    )
    return page, 400 if error else 200


@pages.get(f"/<any({', '.join(DOCUMENTS)}):name>.pdf")
def download(name: str) -> Response:
    data = BytesIO(_made(_order(), core().bank).files[name])
    return send_file(data, as_attachment=True, download_name=f"{name}.pdf")
