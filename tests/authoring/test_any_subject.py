"""A user's kind that has nothing to do with clusters gets nothing of k-means."""

import re
from pathlib import Path

import pytest

import byhand as api
from byhand.answers import Asked

CODE = """
import sympy
from byhand import kit
from byhand.kit import Q, part

P = sympy.Symbol("p")


class Shape(kit.BaseShape, frozen=True):
    trials: int = 0


class Given(kit.Givens):
    table: kit.Matrix
    k: kit.Count
    n: kit.Count


class Trials(kit.Kind[Given]):
    headline = "square"
    shapes = {level: [Shape(trials=10)] for level in ("easy", "medium", "hard")}
    least_mistakes = 0
    pool = (100, 100)

    @classmethod
    def draw(cls, rng, shape):
        a, b = Q(rng.integer(2, 40)), Q(rng.integer(1, 40))
        return Given(((a, b), (b, a)), rng.integer(1, shape.trials - 1), shape.trials)

    @part("points")
    def rows(self):
        return self.given.table

    @part("matrix", symbol="S")
    def square(self):
        (a, b), _ = self.given.table
        return (a * a + b * b, 2 * a * b), (2 * a * b, a * a + b * b)

    @part("direction", unit=True)
    def axis(self):
        return (1 / sympy.sqrt(2),) * 2

    @part("expression", symbols={"p": (0, 1)})
    def likelihood(self):
        return P**self.given.k * (1 - P) ** (self.given.n - self.given.k)
"""
TEMPLATE = """{#
title = "Trials"
#}
{% set question %}First centre the data. Let $F(x)$ be their distribution function.{% endset %}
{% set ask_rows %}Copy the table.{% endset %}
{% set ask_square %}Square it.{% endset %}
{% set ask_axis %}Find its first axis.{% endset %}
{% set ask_likelihood %}Find the likelihood.{% endset %}
{% set hint %}Take it slowly.{% endset %}
{% set solution %}
$$<< matrix(given.table) >><< matrix(given.table) >>=<< matrix(s.square) >>$$
{% endset %}
"""
FIRST_BANK = Path(__file__).parents[1] / "data" / "first_bank"


@pytest.fixture
def bank(tmp_path):
    def write(old="", new=""):
        assert old in CODE
        (tmp_path / "bank").mkdir()
        (tmp_path / "bank" / "trials.py").write_text(CODE.replace(old, new), "utf-8")
        (tmp_path / "bank" / "trials.md.j2").write_text(TEMPLATE, "utf-8")
        return tmp_path / "bank"

    return write


def solved(folder, table="[[3,1],[1,3]]", k=3, n=10):
    return api.solve("trials", banks=[folder], table=table, k=k, n=n)


def test_a_table_is_not_labelled_as_centres(bank):
    problem = solved(bank())
    labels = [row.label.shown for row in Asked(problem, problem.parts[0]).form.rows]
    assert len(labels) == 2
    assert "mu" not in f"{labels} {problem.parts[0].shown}"


def test_the_order_of_a_matrix_matters(bank):
    folder = bank()
    assert solved(folder).fingerprint != solved(folder, "[[1,3],[3,1]]").fingerprint


def test_k_is_any_count(bank):
    assert solved(bank(), k=30, n=50).given["k"] == 30


def test_the_newer_types_are_read_as_people_type_them(bank):
    folder = bank()
    typed = {
        "square": r"2\begin{pmatrix}5 & 3\\ 3 & 5\end{pmatrix}",
        "axis": "-(1,1)/sqrt(2)",
        "likelihood": "(1-p)^7 p^3",
    }
    found = api.mark(solved(folder), typed, banks=[folder])
    assert [verdict.verdict for verdict in found.values()] == ["right"] * 3


def test_a_false_matrix_product_is_found(bank, byhand):
    folder = bank("(2 * a * b, a * a + b * b)", "(a * b, a * a + b * b)")
    found = byhand("check", "trials", "--bank", folder, "--draws", 2, "--level", "easy", status=1)
    assert "false equation" in found.stdout


def test_notation_and_shape_are_the_kinds_own(bank, tmp_path):
    quiz = tmp_path / "quiz.toml"
    quiz.write_text(
        'centre = "centroid"\nobjective = "J"\n[[question]]\nkind = "trials"\ntrials = 17\n'
    )
    run = api.sheet(quiz, banks=[bank()], formats=["md"], out=tmp_path / "run")
    [problem] = run.record.papers[0].questions
    assert problem.question == "First centre the data. Let $F(x)$ be their distribution function."
    assert (problem.shape, problem.given["n"]) == ({"trials": 17}, 17)
    assert [(step.label, step.parts) for step in problem.steps] == [("", tuple(problem.answers))]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("pool = (100, 100)", "pool = 100", "`pool` must be two counts"),
        ('@part("points")', '@part("tensor")', "tensor"),
        ('headline = "square"', 'headline = "cube"', "`headline` must name"),
        ('"medium", "hard")', '"medium")', "`shapes` must be a dict"),
        ("[Shape(trials=10)]", "Shape(trials=10)", "needs a list"),
        ("kit.Kind[Given]", "kit.Kind", "names no givens"),
        ("k: kit.Count", "k: int", "The field k needs a type"),
        ('@part("points")', '@kit.mistake("row")', "'row', which is no @step"),
        ("def rows(", "def fit(", "the link fit hides"),
    ],
)
def test_a_malformed_kind_is_refused_as_it_loads(bank, old, new, cause):
    with pytest.raises(api.InputError, match=rf"trials\.py.*{re.escape(cause)}"):
        api.draw("trials", banks=[bank(old, new)])


def test_a_kind_from_the_first_release_runs_unchanged(byhand, tmp_path):
    assert "No faults" in byhand("check", "spread", "--bank", FIRST_BANK, "--draws", 10).stdout
    formats = ["md", "pdf", "moodle", "practice"]
    api.sheet(kinds=["spread"], banks=[FIRST_BANK], formats=formats, out=tmp_path / "run")
    problem = api.solve("spread", banks=[FIRST_BANK], points="1, 2, 9")
    found = api.mark(problem, {"centre": "5", "spread": "41"}, banks=[FIRST_BANK])
    assert [verdict.verdict for verdict in found.values()] == ["wrong", "follows"]
