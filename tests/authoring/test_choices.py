import re
from collections import Counter
from fractions import Fraction
from itertools import chain
from math import hypot
from pathlib import Path

import pytest
import sympy

from byhand.authoring.bank import Bank
from byhand.formats.markdown.writer import problem_text
from byhand.formats.pages.sections import afterwords
from byhand.papers.dealing import set_papers
from byhand.papers.questions import own_problem
from byhand.papers.quiz_file import parse_quiz
from byhand.record.problem import LEVELS
from helpers import KINDS, record_of

CORE = ["lloyd-round", "lloyd-run", "kmeanspp-next", "kernel-distance"]


def with_options(kind, level, versions):
    papers = record_of([kind], level, versions, seed=level, choices=True).papers
    return [paper.questions[0] for paper in papers]


@pytest.mark.parametrize("kind", CORE)
def test_neither_letter_nor_rank_nor_length_gives_the_right_option_away(kind):
    problems = [p for level in LEVELS for p in with_options(kind, level, 120)]
    letters, ranks, longest, shortest = Counter(), Counter(), 0, 0
    for problem in problems:
        values = [float(sympy.sympify(option.value)) for option in problem.options]
        [right] = [i for i, option in enumerate(problem.options) if option.right]
        letters[right] += 1
        ranks[sorted(values).index(values[right])] += 1
        lengths = [len(option.shown) for option in problem.options]
        longest += (lengths[right] == max(lengths)) / lengths.count(max(lengths))
        shortest += (lengths[right] == min(lengths)) / lengths.count(min(lengths))
    for count in (
        *(tally[place] for tally in (letters, ranks) for place in range(4)),
        longest,
        shortest,
    ):
        assert 0.17 < count / len(problems) < 0.33


@pytest.mark.parametrize(
    "kind, level, factor",
    [("objective-vs-k", "medium", 2), ("lloyd-run", "medium", 1), ("projection", "easy", 5)],
)
def test_picking_a_round_number_is_little_better_than_luck(kind, level, factor):
    problems, earned = with_options(kind, level, 100), 0
    for problem in problems:
        picks = [o.right for o in problem.options if Fraction(o.value) % factor == 0]
        earned += sum(picks) / len(picks) if picks else 1 / 4
    assert earned / len(problems) < 0.35


@pytest.mark.parametrize("kind", CORE)
def test_wrong_options_are_often_real_mistakes_that_the_solution_names(kind):
    problems = with_options(kind, "medium", 30)
    named = [(p, o) for p in problems for o in p.options if o.mistake]
    assert len(named) > 1.25 * len(problems)
    for problem, option in named:
        [mistake] = [m for m in problem.mistakes if m.name == option.mistake]
        assert mistake.values[problem.headline] == option.value
        assert mistake.sentence[1:] in dict(afterwords(problem))["Watch out"]


def test_choices_leave_the_numbers_and_the_marks_alone():
    plain, choice = (record_of(KINDS, choices=c).papers[0].questions for c in (False, True))
    assert [(p.given, p.marks) for p in plain] == [(p.given, p.marks) for p in choice]


def test_an_answer_of_hundreds_of_digits_still_gets_options():
    points = [(i * i % 101, i * 37 % 89) for i in range(200)]
    given = {"points": points, "assignment": [i % 3 + 1 for i in range(200)], "metric": "cityblock"}
    problem = own_problem(Bank().entry("silhouette"), given, choices=True)
    assert len({option.shown for option in problem.options}) == 4


def test_the_solution_names_the_right_letter_once():
    [problem] = with_options("lloyd-round", "easy", 1)
    letter = "ABCD"[[option.right for option in problem.options].index(True)]
    answer = problem_text(problem).partition("**Answer.**")[2].partition("**Check.**")[0]
    assert re.findall(r"\b[A-D]\b", answer) == [letter]


def test_options_for_weights_add_up_to_one():
    for paper in record_of(["em-round"], "easy", versions=20, choices=True).papers:
        [problem] = paper.questions
        for option in problem.options or ():
            if option.mistake is None and problem.parts[0].probability:
                assert float(sum(map(Fraction, option.value))) == pytest.approx(1, abs=1e-6)
        assert problem.options and problem.parts[0].probability


def option_values(kind, level):
    problems = with_options(kind, level, 20)
    assert all(problem.options for problem in problems)
    return [[sympy.Matrix(sympy.sympify(o.value)) for o in p.options] for p in problems]


@pytest.mark.parametrize("level", LEVELS)
def test_every_option_passes_the_checks_that_take_a_glance(level):
    for matrix in chain(*option_values("kernel-matrix", level)):
        assert matrix.is_symmetric() and not any(matrix * sympy.ones(matrix.rows, 1))
    for vector in chain(*option_values("principal-components", level)):
        assert float(vector.norm()) == pytest.approx(1, abs=1e-4)
    for matrix in chain(*option_values("covariance", level)):
        assert matrix[0, 1] ** 2 <= matrix[0, 0] * matrix[1, 1]
    for a, b, c in chain(*option_values("boundary", level)):
        assert sympy.igcd(a, b, c) == 1 and (a or b) > 0


@pytest.mark.parametrize("level", LEVELS)
def test_the_options_of_an_m_step_tell_neither_mean(level):
    for means in option_values("m-step", level):
        assert all(len(set(column)) > 1 for column in zip(*means, strict=True))
        assert len({bool(first < second) for first, second in means}) == 1


def options_of_part(kind, level, part):
    """The key and the options, as floats, of some versions in which only this part is asked."""
    quiz = f'[[question]]\nkind = "{kind}"\nlevel = "{level}"\nask = "{part}"\nchoices = true'
    for paper in set_papers(parse_quiz(quiz, Path("quiz.toml")), Bank(), 1, 12).papers:
        [problem] = paper.questions
        values = [problem.answers[part], *(option.value for option in problem.options)]
        key, *options = ([float(sympy.sympify(entry)) for entry in value] for value in values)
        yield key, options


@pytest.mark.parametrize(
    "kind, level, part",
    [
        *(("svm-slack", level, "slacks") for level in LEVELS),
        ("hierarchical", "easy", "heights"),
        ("knn-predict", "easy", "distances"),
        ("nn-forward", "easy", "hidden"),
    ],
)
def test_what_cannot_be_negative_has_no_negative_option(kind, level, part):
    for _, options in options_of_part(kind, level, part):
        assert min(chain(*options)) >= 0


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kind", ["pca-by-gram", "kernel-pca"])
def test_options_for_coefficients_all_lie_along_the_eigenvector(kind, level):
    for key, options in options_of_part(kind, level, "coefficients"):
        for option in options:
            scale = hypot(*option) / hypot(*key)
            assert option == pytest.approx([scale * entry for entry in key], abs=1e-5)
