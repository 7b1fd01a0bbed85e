"""Every table that the bank prints, copied as people copy it, gives its own numbers back."""

import re
import shutil
from contextlib import suppress
from functools import cache

import pypdfium2
import pytest
from msgspec import structs

from byhand.authoring.bank import Bank
from byhand.errors import AmbiguousInput, InputError
from byhand.formats.pages.layout import Layout
from byhand.papers.publishing import publish
from byhand.record.run import Paper, Record, Settings
from helpers import KINDS, drawn, missing

# The inputs that a table holds, by the words in its corner.
HOLDS = {
    "Point": (
        "points",
        "densities",
        "responsibilities",
        "assignment",
        "classes",
        "y",
        "alpha",
        "scores",
    ),
    "Point $i$": ("points", "y", "predictions", "scores"),
    "$x_1$": ("points", "y"),
    "Child": ("counts",),
    "Class $y$": ("probabilities",),
    "Candidate": ("candidates", "losses"),
    "Distance": ("distances",),
    "$K$": ("gram",),
    "$k$": ("objectives", "sequences"),
    "Cluster": ("counts",),
    "Component $j$": ("weights", "means", "variances"),
}


@cache
def printed():
    """Each table of each level's question, with the problem and the inputs that it holds."""
    found = []
    for kind in KINDS:
        for problem in (drawn(kind, level) for level in ("easy", "medium", "hard")):
            for table in re.findall(r"(?m)(?:^\|.*\n?(?:\n(?=\| Point))?)+", problem.question):
                names = [n for n in HOLDS[table.split("|")[1].strip()] if problem.given.get(n)]
                if "points" in names and "| Cluster" not in table:
                    names = [name for name in names if name != "assignment"]
                # Some tables of objectives are worked out from points, and are no input.
                assert names or table.startswith("| $k$")
                found += [(problem, table.strip(), names)] * bool(names)
    return found


def readings(givens, given, name, copy):
    """What the copy is read as. A lone feature above its labels can be turned, so that is asked."""
    try:
        return [givens.read({**given, name: copy}).encoded()[name]]
    except AmbiguousInput as doubt:
        if name != "points" or "y" not in given:
            raise
        found = []
        for reading in doubt.readings:
            with suppress(InputError):
                found.append(givens.read({**given, name: reading.text}).encoded()[name])
        return found


def faults(copies, may_refuse=lambda table: False):
    return "\n".join(map(repr, _faults(copies, may_refuse)))


def _faults(copies, may_refuse):
    for (problem, table, names), copy in zip(printed(), copies, strict=True):
        givens = Bank().entry(problem.kind).load().given_type
        for name in names:
            try:
                if problem.given[name] not in readings(givens, problem.given, name, copy):
                    yield problem.kind, name, copy, "misread"
            except InputError as error:
                if not may_refuse(table):
                    yield problem.kind, name, copy, str(error)


def may_lose_its_cells(table):
    """A copy puts a fraction's top and bottom on two lines, and breaks these headings apart."""
    is_broken_up = table.startswith(("| Point $i$", "| Class $y$", "| Candidate"))
    return is_broken_up or r"\frac" in table or r"\alpha_i" in table


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")
    questions = tuple(
        structs.replace(problem, id=f"q{n}", question=f"Above.\n\n{table}\n\nBelow.")
        for n, (problem, table, _) in enumerate(printed())
    )
    paper = Paper(id="1", version="1", questions=questions)
    record = Record(seed=1, settings=Settings(title="Tables"), papers=(paper,))
    publish(record, ["pdf", "html"], folder, Layout(), True)
    return folder


def test_from_markdown():
    assert len(printed()) > 40
    assert not (found := faults(table for _, table, _ in printed())), found


def test_a_matrix_from_markdown():
    count = 0
    for kind in KINDS:
        for problem in (drawn(kind, level) for level in ("easy", "medium", "hard")):
            givens = Bank().entry(kind).load().given_type
            for letter, name in (("X", "points"), ("C", "covariance"), ("A", "matrices")):
                blocks = re.findall(rf"\$\$\\math\w\w {letter}=\\begin.*\$\$", problem.question)
                if blocks and name in problem.given:
                    given = givens.read({**problem.given, name: blocks[0]}).encoded()[name]
                    assert given == problem.given[name][: len(given)]
                    count += 1
    assert count > 8


@pytest.mark.sweep
def test_from_a_pdf(sheet):
    pages = pypdfium2.PdfDocument(sheet / "questions.pdf")
    text = "\n".join(page.get_textpage().get_text_range() for page in pages)
    copies = re.findall(r"(?s)Above\.\s*(.*?)\s*Below\.", text)
    assert not (found := faults(copies, may_lose_its_cells)), found


@pytest.mark.sweep
def test_from_a_browser(sheet):
    if not (chromium := shutil.which("chromium")):
        missing("Chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.goto((sheet / "questions.html").as_uri())
        copies = page.evaluate(
            """[...document.querySelectorAll("p")].filter(p => p.textContent == "Above.").map(p => {
                let end = p;
                while (end.textContent != "Below.") end = end.nextElementSibling;
                const range = new Range();
                range.setStartAfter(p);
                range.setEndBefore(end);
                getSelection().removeAllRanges();
                getSelection().addRange(range);
                return getSelection().toString();
            })"""
        )
    assert not (found := faults(copies, may_lose_its_cells)), found


@pytest.mark.parametrize(
    "copy",
    [
        "Point 𝐱1 𝐱2 𝐱3\r\nCoordinate 1 1 6 11\r\nCoordinate 2 5 −3 4",
        "Point   𝐱1   𝐱2   𝐱3\n  Length (mm)   1   6   11\n  Width (mm)   5   −3   4",
        "Point\t\n𝐱\n1\n𝐱\n2\n𝐱\n3\nRent\t\n1\n6\n11\nDistance\t\n5\n−\n3\n4\n",
        "Point Coordinates\n𝐱1\n(1,\u202f5)\n𝐱2\n(6,\u202f−3)\n𝐱3\n(11,\u202f4)",
    ],
)
def test_the_forms_that_copies_take(copy):
    givens = Bank().entry("covariance").load().given_type
    assert givens.read({"points": copy}).points == ((1, 5), (6, -3), (11, 4))


@pytest.mark.parametrize("copy", ["𝐗 = (\n4\n1\n1\n3\n)", "4 1 8\n𝐗=(   )\n1 3 −1"])
def test_a_matrix_whose_rows_were_lost_in_copying_is_refused(copy):
    with pytest.raises(InputError, match="lost the rows"):
        Bank().entry("covariance").load().given_type.read({"points": copy})
