"""What all the clustering kinds share: notation, tables, steps and equal work."""

import re
from fractions import Fraction
from math import lcm

import pytest
from byhand.question_bank.clustering import tidy_means
from hypothesis import given
from hypothesis import strategies as st

from byhand.authoring.bank import Bank
from byhand.authoring.drawing import draw
from byhand.authoring.finishing import finish
from byhand.authoring.rng import Rng
from byhand.checks.steps import step_faults
from byhand.maths.points import point
from byhand.papers.dealing import set_papers
from byhand.papers.quiz_file import parse_quiz
from byhand.record.run import Style
from helpers import solve

BANK = Bank()
ENTRIES = [entry for entry in BANK.entries.values() if entry.subject == "clustering"]
QUIZZES = [name for name, path in Bank().quizzes.items() if "clustering" in path.parts]
OTHER_COURSE = Style(conventions={"objective": "J", "centre": "prototype", "kernel": "kappa"})


def versions(name, shape, count):
    return [draw(BANK.entry(name), Rng(name, number), shape) for number in range(count)]


def every_shape(name):
    shapes = (shape for own in BANK.entry(name).load().shapes.values() for shape in own)
    return list(dict.fromkeys(shape.without_story() for shape in shapes))


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.name)
def test_all_wording_is_in_the_notation_of_the_course(entry):
    for shapes in entry.load().shapes.values():
        problem = finish(entry, draw(entry, Rng(1), shapes[-1]), style=OTHER_COURSE)
        texts = [problem.title, problem.question, problem.solution, problem.check]
        texts += [problem.watch_out, *(mistake.sentence for mistake in problem.mistakes)]
        texts += [noted.label for step in problem.working for noted in step.interims]
        for part in problem.chain:
            texts += [part.prompt, part.shown, part.hint, part.symbol, *part.key_points]
            texts += [label.in_full for label in (*part.items, *part.options)]
        assert not re.findall(
            r".*(?:[Cc]entre|<<|(?<![A-Za-z])[FK](?![A-Za-z])).*", "\n".join(texts)
        )


def test_more_than_five_points_go_in_a_table():
    five, six = (solve("best-split", points=list(range(n))).question for n in (5, 6))
    assert "|" not in five
    assert "| Value | $0$ | $1$ | $2$ | $3$ | $4$ | $5$ |" in six
    assert r"\mathbf x_1=" not in six


def test_each_term_of_the_objective_is_a_value_on_the_way():
    problem = solve("lloyd-round", points="(1,1) (2,3) (4,1) (7,5) (9,7)", centres="(1,2) (7,6)")
    noted = {step.parts[-1]: [each.value for each in step.interims] for step in problem.working}
    assert noted["objective_before"] == [["1", "2", "10", "1", "5"]]
    assert noted["centres"] == [["7", "5"], ["16", "12"]]
    assert noted["objective"] == [["20/9", "17/9", "29/9", "2", "2"]]


def test_a_large_input_notes_few_values():
    problem = solve("lloyd-run", points=[n * n for n in range(300)], centres="0, 1, 4")
    assert 0 < sum(len(step.interims) for step in problem.working) < 30
    assert not list(step_faults(problem))


@pytest.mark.parametrize("kind", ["lloyd-run", "midpoint-run", "k-medians", "k-medoids"])
def test_a_start_that_has_converged_still_settles_every_part(kind):
    assert not list(step_faults(solve(kind, points="1, 2, 9", assignment="1, 1, 2")))


@pytest.mark.parametrize("name", ["lloyd-round", "lloyd-run", "objective", "k-medians"])
def test_the_centres_of_one_shape_are_all_whole_or_all_halves_or_all_thirds(name):
    for shape in every_shape(name):
        for outcome in versions(name, shape, 6):
            values = [Fraction(str(x)) for centre in outcome.answers["centres"] for x in centre]
            assert lcm(*(value.denominator for value in values)) == shape.denominator


@pytest.mark.parametrize("numbers", ["whole", "halves", "thirds"])
@pytest.mark.parametrize("name", ["lloyd-round", "lloyd-run", "objective"])
def test_a_quiz_can_choose_the_numbers(name, numbers):
    shape = tidy_means.Shape(
        points=5, dimensions=1, k=2, rounds=2 * ("run" in name), numbers=numbers
    )
    (outcome,) = versions(name, shape, 1)
    assert tidy_means.denominator(outcome.answers["centres"]) == shape.denominator


@given(st.lists(st.integers(0, 20), min_size=3, max_size=9), st.integers(1, 8))
def test_evening_moves_each_value_by_at_most_one_and_makes_the_means_whole(values, cut):
    places = tuple(range(len(values)))
    clusters = [cluster for cluster in (places[:cut], places[cut:]) if cluster]
    even = [
        x for (x,) in tidy_means.evened([point(x) for x in values], clusters, tidy_means.Shape())
    ]
    assert all(abs(new - old) <= 1 for new, old in zip(even, values, strict=True))
    assert all(sum(even[i] for i in cluster) % len(cluster) == 0 for cluster in clusters)


def test_every_option_of_a_hard_elbow_is_sometimes_right():
    found = versions("elbow", BANK.entry("elbow").load().shapes["hard"][0], 30)
    assert {outcome.answers["elbow"] for outcome in found} == {2, 3, 4, 5}


@pytest.mark.parametrize("name", QUIZZES)
def test_a_ready_made_quiz_gives_whole_or_half_marks(name):
    path = Bank().quizzes[name]
    (paper,) = set_papers(parse_quiz(path.read_text("utf-8"), path), BANK, 1, 1).papers
    assert all(2 * part.marks % 1 == 0 for problem in paper.questions for part in problem.parts)
