import math
import random
from collections import Counter
from fractions import Fraction
from itertools import pairwise

import pytest
from sklearn import datasets, metrics
from sympy import sympify

from byhand.errors import InputError
from byhand.marking.marker import mark
from byhand.record.problem import LEVELS
from helpers import drawn, solve


def number(text):
    return float(sympify(text))


@pytest.mark.parametrize("seed", range(16))
def test_silhouettes_agree_with_scikit_learn(seed):
    rng = random.Random(seed)
    points = [[rng.randint(-2, 3) for _ in range(1 + seed % 3)] for _ in range(6)]
    assignment = [1, 2, *rng.choices([1, 2, 4], k=4)]
    metric = "cityblock" if seed % 2 else "euclidean"
    problem = solve("silhouette", points=points, assignment=assignment, metric=metric, target=2)
    expected = metrics.silhouette_samples(points, assignment, metric=metric)
    assert list(map(number, problem.answers["silhouettes"])) == pytest.approx(expected)
    assert number(problem.answers["silhouette"]) == pytest.approx(expected[1])
    assert number(problem.answers["mean"]) == pytest.approx(expected.mean())


def test_silhouettes_of_the_iris_data():
    points, species = datasets.load_iris(return_X_y=True)
    given = {"points": points.tolist(), "assignment": (species + 1).tolist()}
    expected = metrics.silhouette_score(points, species, metric="cityblock")
    answers = solve("silhouette", metric="cityblock", **given).answers
    assert number(answers["mean"]) == pytest.approx(expected)
    with pytest.raises(InputError, match="limit is 40"):
        solve("silhouette", **given)


def test_a_silhouette_follows_from_a_wrong_a():
    problem = solve("silhouette", points="0, 2, 7, 9", assignment="1, 1, 2, 2", target=1)
    verdicts = mark(problem, {"a": "1", "b": "8", "silhouette": "7/8"})
    assert verdicts["a"].mistake == "counted-itself"
    assert verdicts["silhouette"].verdict == "follows"


@pytest.mark.parametrize("seed", range(10))
def test_agreement_agrees_with_scikit_learn(seed):
    rng = random.Random(seed)
    clusters, classes = rng.choices([1, 2, 3], k=15), rng.choices([1, 2, 3, 4], k=15)
    table = metrics.cluster.contingency_matrix(clusters, classes)
    pairs = metrics.cluster.pair_confusion_matrix(classes, clusters)
    for given in ({"counts": table.tolist()}, {"assignment": clusters, "classes": classes}):
        answers = solve("agreement", **given).answers
        assert number(answers["purity"]) == pytest.approx(table.max(axis=1).sum() / 15)
        assert number(answers["rand"]) == pytest.approx(metrics.rand_score(classes, clusters))
        assert number(answers["jaccard"]) == pytest.approx(pairs[1, 1] / (210 - pairs[0, 0]))


def test_classes_may_be_letters():
    problem = solve("agreement", assignment="1, 1, 2, 2", classes="A, b, B, B")
    assert problem.given["classes"] == [1, 2, 2, 2]
    assert problem.answers["rand"] == "1/2"


def test_jaccard_is_left_out_where_it_is_undefined():
    problem = solve("agreement", counts=[[1, 0], [0, 1]])
    assert "jaccard" not in problem.answers
    assert "not defined" in problem.solution


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ([21, 2, 3, 0], "rises from"),
        ([21, 2, 2, 0], "stays at"),
        ([21, 2, 0, 0], "too few centres"),
        ([21, 3, 2, 1], "where the objective is"),
        ([20, 2, 1, 0], "$F_{1}=21$"),
        ([21, 2, 1, 0], "$F_{3}=0.5$"),
        ([21, 2, 0.5, 0], "an exact search gives"),
    ],
)
def test_each_wrong_sequence_has_its_reason(row, reason):
    true = [21, "14/3", 0.5, 0]
    problem = solve("objective-vs-k", points="0, 1, 3, 6", sequences=[row, true])
    assert [problem.answers[name] for name in ("at_one", "at_n", "possible")] == ["21", "0", 2]
    assert reason in problem.solution


def test_repeated_points_reach_zero_early():
    problem = solve("objective-vs-k", points="0, 0, 1", sequences=[["2/3", "1/2", 0]])
    assert problem.answers["first_zero"] == 2
    assert problem.parts[-1].typed == "none"


@pytest.mark.parametrize("level", LEVELS)
def test_the_right_sequence_is_not_simply_the_lowest(level):
    lowest = 0
    for seed in range(30):
        problem = drawn("objective-vs-k", level, seed)
        firsts = [Fraction(row[0]) for row in problem.given["sequences"]]
        lowest += firsts[problem.answers["possible"] - 1] == min(firsts)
    assert lowest < 22


@pytest.mark.parametrize("level", LEVELS)
def test_the_rows_do_not_show_where_the_objective_reaches_zero(level):
    problem = drawn("objective-vs-k", level)
    last_k = problem.given["first_k"] + len(problem.given["sequences"][0]) - 1
    assert last_k < problem.answers["first_zero"]


@pytest.mark.parametrize("level", LEVELS)
def test_drawn_elbows_are_clear_and_varied(level):
    elbows = Counter()
    for seed in range(30):
        answers = drawn("elbow", level, seed).answers
        drops = list(map(Fraction, answers["drops"]))
        for measure in (lambda a, b: a / b, lambda a, b: a - b):
            bends = [measure(a, b) for a, b in pairwise(drops)]
            assert bends.index(max(bends)) + 2 == answers["elbow"]
        elbows[answers["elbow"]] += 1
    assert len(elbows) >= 3


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kind", ["elbow", "penalised-k"])
def test_a_rounded_table_says_so_and_offers_only_inner_k(kind, level):
    problem = drawn(kind, level, choices=True)
    assert "nearest whole number" in problem.question
    assert all(2 <= option.value <= 6 for option in problem.options)
    assert len(problem.options) == 4


def test_a_blunt_elbow_states_its_rule():
    problem = solve("elbow", objectives="100, 60, 35, 22, 15, 12")
    assert problem.answers["elbow"] == 3
    assert "farthest below" in problem.question


def test_an_elbow_from_points():
    answers = solve("elbow", points="1, 2, 3, 10, 11, 12", share="yes").answers
    assert (answers["first"], answers["elbow"], answers["share"]) == ("251/2", 2, "243/251")


@pytest.mark.parametrize(
    ("penalty", "size"), [("linear", float), ("quadratic", lambda k: k * k), ("log", math.log)]
)
def test_the_penalised_choice_changes_at_the_switch(penalty, size):
    values = [300, 120, 70, 40, 31, 28]

    def best(weight):
        return min(range(1, 7), key=lambda k: values[k - 1] + weight * size(k))

    given = {"objectives": values, "weight": 4, "penalty": penalty, "switch": "yes"}
    answers = solve("penalised-k", **given).answers
    k, switch = answers["best_k"], number(answers["switch"])
    assert best(4) == k == best(switch - 1e-6) > best(switch + 1e-6)
    assert number(answers["best_score"]) == pytest.approx(values[k - 1] + 4 * size(k))


def test_either_of_two_tied_k_is_right():
    problem = solve("penalised-k", objectives="30, 10, 5, 4", weight=5)
    assert [mark(problem, {"best_k": k})["best_k"].verdict for k in "123"] == [
        "wrong",
        "right",
        "right",
    ]


@pytest.mark.parametrize(
    ("kind", "given", "message"),
    [
        ("elbow", {}, "either objectives"),
        ("elbow", {"objectives": "9, 4"}, "k = 3 at least"),
        ("elbow", {"objectives": "9, 6, 3"}, "no elbow"),
        ("elbow", {"objectives": "9, 2, 1", "k": 5}, "Leave k out"),
        ("penalised-k", {"objectives": "9, -1", "weight": 1}, "negative"),
        ("objective-vs-k", {"points": "1, 2", "sequences": [[3, 2, 0]]}, "cannot pass"),
        ("silhouette", {"points": "1, 2", "assignment": "1, 1"}, "at least two"),
        ("silhouette", {"points": "1, 2", "assignment": "1, 2", "target": 3}, "no point 3"),
        ("silhouette", {"distances": [[0, 1], [1, 0]], "assignment": "1, 2, 2"}, "one for each"),
        ("agreement", {"counts": [[1, 0.5]]}, "whole numbers"),
        ("agreement", {"counts": [[1, 0]]}, "no pair"),
        ("agreement", {"assignment": "1, 2", "classes": "1"}, "same length"),
    ],
)
def test_bad_input(kind, given, message):
    with pytest.raises(InputError, match=message):
        solve(kind, **given)
