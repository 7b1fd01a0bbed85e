"""Moodle XML: a category for each question, with its versions inside."""

from base64 import b64encode
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from byhand.escaping import one_line
from byhand.formats.exports.decimals import decimal_text, margin
from byhand.formats.exports.forms import Form, Number, Pick, form_of
from byhand.formats.exports.pages import export_pages
from byhand.formats.exports.versions import Version, by_question, in_batches, run_code
from byhand.formats.figures import pictures, svg
from byhand.formats.figures.text import clipped
from byhand.formats.moodle.cloze import gap, outside_gaps, weights
from byhand.formats.pages.documents import Pages
from byhand.formats.pages.layout import Layout
from byhand.record.figure import Figure
from byhand.record.problem import Problem
from byhand.record.run import Record, Settings

# Moodle cuts a name at 255 characters, which would lose the number at its end.
_LONGEST_TITLE = 120
# Stands for the questions while the rest of the file is rendered, so that they can be streamed.
_BODY = "\0"


class _Question(NamedTuple):
    version: Version
    type: str
    # One for each part; none for an essay.
    forms: list[Form]
    # HTML.
    text: str
    solution: str
    # By file name.
    figures: dict[str, Figure]


def _name(title: str) -> str:
    """Moodle drops from a name whatever looks like a tag, and shows an entity as its character."""
    return clipped(one_line(title).strip(), _LONGEST_TITLE).replace("<", "&lt;")


def _level(title: str) -> str:
    """One level of a category's path. A first slash must not touch the one that parts levels."""
    name = _name(title).replace("/", "//")
    return " " * name.startswith("/") + name


@lru_cache(maxsize=1)
def _pages(templates: Path | None, folder: Path) -> Pages:
    """One for each run, which `folder` tells apart, in each process."""
    return export_pages(
        "moodle",
        Layout(templates=templates),
        "@@PLUGINFILE@@/",
        "png",
        name=_name,
        level=_level,
        gap=gap,
        outside_gaps=outside_gaps,
        decimal=decimal_text,
        margin=margin,
    )


def _type_and_forms(problem: Problem) -> tuple[str, list[Form]]:
    forms = [form for part in problem.parts if (form := form_of(problem, part))]
    # Embedded answers cannot hold an essay, and two questions could not share their numbers.
    if len(forms) < len(problem.parts):
        return "essay", []
    match [blank for form in forms for blank in form.blanks]:
        case [Number()] if problem.parts[0].type in ("number", "count", "point"):
            return "numerical", forms
        case [Pick("buttons")]:
            return "multichoice", forms
    return "cloze", forms


def _question(pages: Pages, settings: Settings, version: Version) -> _Question:
    problem = version.problem
    type, forms = _type_and_forms(problem)
    names: dict[str, Any] = {"problem": problem, "settings": settings, "type": type, "forms": forms}
    if type == "cloze":
        marks = tuple(part.marks for part in problem.parts)
        names["weights"] = weights(marks, tuple(len(form.blanks) for form in forms))
    text, solution = pages.render("text.html", **names), pages.render("solution.html", **names)
    figures = {svg.file_name(figure, "png"): figure for figure in problem.figures.values()}
    return _Question(version, type, forms, text, solution, figures)


def _batch(
    templates: Path | None, folder: Path, settings: Settings, code: str, versions: Sequence[Version]
) -> bytes:
    pages = _pages(templates, folder)
    questions = [_question(pages, settings, version) for version in versions]
    figures = {name: figure for x in questions for name, figure in x.figures.items()}
    made = pictures.pngs(list(figures.values()))
    files = {name: b64encode(png).decode() for name, png in zip(figures, made, strict=True)}
    return pages.render(
        "questions.xml", questions=questions, files=files, settings=settings, code=code
    ).encode()


def write(record: Record, folder: Path, layout: Layout) -> None:
    questions = by_question(record)
    code = run_code(questions)
    frame = _pages(layout.templates, folder).render(
        "quiz.xml",
        settings=record.settings,
        formula_sheet=record.formula_sheet,
        code=code,
        body=_BODY,
    )
    start, _, end = frame.encode().partition(f"{_BODY}\n".encode())
    work = partial(_batch, layout.templates, folder, record.settings, code)
    with (folder / "moodle.xml").open("wb") as file:
        file.write(start)
        file.writelines(in_batches(work, list(chain(*questions)), "Writing Moodle XML"))
        file.write(end)
