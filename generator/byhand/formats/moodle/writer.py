"""Moodle XML: a category for each question, with its versions inside."""

from base64 import b64encode
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from byhand.escaping import one_line
from byhand.formats.exports import notes
from byhand.formats.exports.forms import Form, Pick, Row, Typed, form_of
from byhand.formats.exports.pages import export_pages
from byhand.formats.exports.versions import Run, Version, by_question, in_batches
from byhand.formats.figures import svg
from byhand.formats.figures.text import clipped
from byhand.formats.moodle.cloze import gap, outside_gaps, takes_fractions, weights
from byhand.formats.pages.documents import Pages
from byhand.formats.pages.layout import Layout
from byhand.record.figure import Figure
from byhand.record.problem import Part, Problem
from byhand.record.run import OWN, Record

# Moodle cuts a name at 255 characters, which would lose the number at its end.
_LONGEST_TITLE = 120
# A list whose length is part of the answer gets a multiple of this many gaps.
_ROWS = 8
# Stands for the questions while the rest of the file is rendered, so that they can be streamed.
_BODY = "\0"


class _Question(NamedTuple):
    version: Version
    problem: Problem
    type: str
    # One for each part; none for an essay.
    forms: list[Form]
    # HTML.
    text: str
    solution: str
    # By file name.
    figures: dict[str, Figure]
    differences: list[str]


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
        "svg",
        name=_name,
        level=_level,
        gap=gap,
        outside_gaps=outside_gaps,
    )


def _is_split(problem: Problem) -> bool:
    """Embedded answers cannot hold an essay. A one-off has one version, so it can be in pieces."""
    return problem.kind == OWN and any(part.in_words for part in problem.parts)


def _type_and_forms(problem: Problem) -> tuple[str, list[Form]]:
    forms = [form for part in problem.parts if (form := form_of(problem, part))]
    if len(forms) < len(problem.parts):
        return "essay", []
    match [blank for form in forms for blank in form.blanks]:
        # Only embedded answers take any share of the marks off.
        case [Pick("buttons")] if not problem.parts[0].penalty:
            return "multichoice", forms
    return "cloze", forms


def _padded(part: Part, form: Form) -> Form:
    """Add spare gaps that carry no marks, so that the gaps do not tell a list's length."""
    if not part.open_ended or len(form.rows[0].blanks) > 1:
        return form
    blanks = [*form.blanks, *[Typed(["-"])] * (-len(form.rows) % _ROWS)]
    rows = [Row(str(number), [blank]) for number, blank in enumerate(blanks, 1)]
    return form._replace(rows=rows, note="Put a hyphen in each box that you do not need.")


def _question(pages: Pages, run: Run, version: Version) -> _Question:
    problem = version.problem
    type, forms = _type_and_forms(problem)
    names: dict[str, Any] = {"problem": problem, "type": type, **run._asdict()}
    if forms:
        fractions = all(takes_fractions(blank) for form in forms for blank in form.blanks)
        sizes = tuple(len(form.blanks) for form in forms)
        names |= {
            "forms": list(map(_padded, problem.parts, forms)),
            "sizes": sizes,
            "weights": weights(tuple(part.marks for part in problem.parts), sizes),
            "rules": notes.rules("Moodle", problem, forms, fractions),
        }
    text, solution = pages.render("text.html", **names), pages.render("solution.html", **names)
    figures = {svg.file_name(figure, "svg"): figure for figure in problem.figures.values()}
    differences = notes.differences("Moodle", problem, forms)
    return _Question(version, problem, type, forms, text, solution, figures, differences)


def _batch(
    templates: Path | None, folder: Path, run: Run, versions: Sequence[Version]
) -> tuple[bytes, list[tuple[int, list[str]]]]:
    """The XML, and how the marking of each question differs from ours."""
    pages = _pages(templates, folder)
    questions = [_question(pages, run, version) for version in versions]
    figures = {name: figure for x in questions for name, figure in x.figures.items()}
    files = {name: b64encode(svg.svg(x).encode()).decode() for name, x in figures.items()}
    xml = pages.render("questions.xml", questions=questions, files=files, **run._asdict())
    return xml.encode(), [(x.version.question, x.differences) for x in questions]


def write(record: Record, folder: Path, layout: Layout) -> None:
    run = Run.of(record)
    frame = _pages(layout.templates, folder).render(
        "quiz.xml", formula_sheet=record.formula_sheet, body=_BODY, **run._asdict()
    )
    start, _, end = frame.encode().partition(f"{_BODY}\n".encode())
    versions = list(chain(*by_question(record, _is_split)))
    work, found = partial(_batch, layout.templates, folder, run), notes.Differences("Moodle")
    with (folder / "moodle.xml").open("wb") as file:
        file.write(start)
        for xml, differences in in_batches(work, versions, "Writing Moodle XML"):
            file.write(xml)
            found.add(differences)
        file.write(end)
    found.tell(layout.notify)
