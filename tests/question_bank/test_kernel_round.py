import random

import numpy as np
import pytest
import sympy
from byhand.question_bank.clustering.tidy_means import Shape
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

from byhand.authoring.bank import Bank
from byhand.authoring.rng import Rng
from byhand.errors import InputError
from byhand.marking.marker import mark
from helpers import drawn, solve


def distances_to_means(features, assignment):
    means = [features[np.equal(assignment, j)].mean(0) for j in sorted(set(assignment))]
    return ((features[:, None] - np.array(means)) ** 2).sum(2)


def quadratic_features(points):
    lifted = np.c_[points, np.ones(len(points))]
    return np.array([np.outer(p, p).ravel() for p in lifted])


def rbf_features(points):
    values, vectors = np.linalg.eigh(rbf_kernel(points, gamma=1 / 8))
    return vectors * np.sqrt(values.clip(0))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    ("kernel", "lift"),
    [("linear", np.array), ("polynomial", quadratic_features), ("rbf sigma=2", rbf_features)],
)
def test_distances_agree_with_explicit_features(seed, kernel, lift):
    rng = random.Random(seed)
    points = [[rng.randint(-3, 3), rng.randint(-3, 3)] for _ in range(6)]
    start = [i % (2 + seed % 2) + 1 for i in range(6)]
    answers = solve("kernel-round", points=points, kernel=kernel, assignment=start).answers
    expected = distances_to_means(lift(points), start)
    found = np.array(sympy.Matrix(answers["squared_distances"]), dtype=float)
    assert found == pytest.approx(expected, abs=1e-9)
    assert found[range(6), np.array(answers["assignment"]) - 1] == pytest.approx(expected.min(1))
    assert float(sympy.S(answers["objective_before"])) == pytest.approx(expected.min(1).sum())


@pytest.mark.parametrize(("ties", "expected"), [("stay", [1, 2, 2]), ("lowest", [1, 1, 2])])
def test_a_gram_matrix_with_a_tie(ties, expected):
    # The points 0, 1 and 3 under the linear kernel: 1 is midway between the means.
    gram = [[0, 0, 0], [0, 1, 3], [0, 3, 9]]
    problem = solve("kernel-round", gram=gram, assignment=[1, 2, 2], ties=ties)
    assert problem.answers["squared_distances"] == [["0", "4"], ["1", "1"], ["9", "1"]]
    assert problem.answers["assignment"] == expected
    assert "There is a tie" in problem.solution


def test_drawn_rings_end_in_clusters_that_no_line_separates():
    problems = [drawn("kernel-round", "hard", seed) for seed in range(12)]
    rings = [problem for problem in problems if problem.shape["variant"] == "rings"]
    assert rings
    for problem in rings:
        points, found = np.array(problem.given["points"], float), problem.answers["assignment"]
        assert len(set(zip((points**2).sum(1) > 2, found, strict=True))) == 2
        assert SVC(kernel="linear", C=1000).fit(points, found).score(points, found) < 1
        assert "Why a kernel" in problem.solution


def test_rings_are_refused_rather_than_dropped():
    shape = Shape(points=7, dimensions=3, k=2, kernel="polynomial", variant="rings")
    with pytest.raises(InputError, match="2 dimensions"):
        Bank().entry("kernel-round").load().draw(Rng(1), shape)


@pytest.mark.parametrize("typed", ["2 - e^(-2)", "1.86"])
def test_a_slip_with_the_rbf_kernel_is_named(typed):
    problem = solve("kernel-distance", cluster="0, 1", point="2", kernel="rbf sigma=1")
    verdict = mark(problem, {"squared_distance": typed})["squared_distance"]
    assert verdict.mistake == "size-not-squared"


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({}, "either points"),
        ({"points": "1, 2, 3"}, "need a kernel"),
        ({"gram": [[1, 0], [0, 1], [0, 0]]}, "3 by 2"),
        ({"gram": [[1, 2, 0], [0, 1, 0], [0, 0, 1]]}, "symmetric"),
        ({"gram": [[0, 2, 5], [2, 0, 3], [5, 3, 0]]}, "not distances"),
        ({"points": "1, 2, 3", "kernel": "linear", "assignment": "1, 3, 3"}, "in cluster 2"),
    ],
)
def test_bad_givens(given, message):
    with pytest.raises(InputError, match=message):
        solve("kernel-round", **{"assignment": "1, 2, 2", **given})
