import random

import numpy as np
import pytest
import sympy
from scipy.spatial import distance
from sklearn.datasets import load_iris

from byhand.errors import InputError
from helpers import drawn, solve


def floats(values):
    return np.vectorize(lambda text: float(sympy.S(text)))(values)


def random_points(rng, count, dimensions):
    return [[rng.randint(-4, 4) for _ in range(dimensions)] for _ in range(count)]


@pytest.mark.parametrize("seed", range(10))
def test_distances_agree_with_scipy(seed):
    rng = random.Random(seed)
    point, *centres = random_points(rng, 4, 5)
    weights = [rng.randint(1, 8) / 2 for _ in point]
    measures = "euclidean, manhattan, hamming, weighted"
    answers = solve(
        "distances", point=point, centres=centres, weights=weights, measures=measures
    ).answers
    expected = {
        "euclidean": [distance.euclidean(point, c) for c in centres],
        "cityblock": [distance.cityblock(point, c) for c in centres],
        "hamming": [5 * distance.hamming(point, c) for c in centres],
        "weighted": [distance.euclidean(point, c, weights) for c in centres],
    }
    for name, values in expected.items():
        assert floats(answers[name]) == pytest.approx(values)
    assert answers["nearest"] == [np.round(v, 9).argmin() + 1 for v in expected.values()]
    assert floats(answers["least_distance"]) == pytest.approx(min(expected["weighted"]))


def test_hamming_is_a_default_only_for_binary_data():
    assert solve("distances", point="(1,0)", centres="(0,1) (1,1)").answers["hamming"] == ["2", "1"]
    assert "hamming" not in solve("distances", point="(1,0)", centres="(0,2) (1,1)").answers


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_the_drawn_nearest_centre_changes_with_the_measure(level):
    for seed in range(5):
        assert len(set(drawn("distances", level, seed).answers["nearest"])) > 1


@pytest.mark.parametrize("seed", range(12))
def test_outlier_agrees_with_numpy(seed):
    rng = random.Random(seed)
    outlier, *points = random_points(rng, seed + 2, 1 + seed % 3)
    replaced = {"replaces": 1} if seed % 2 else {}
    answers = solve("outlier", points=points, outlier=outlier, **replaced).answers
    after = [outlier, *points[len(replaced) :]]
    for name, middle in (("mean", np.mean), ("median", np.median)):
        assert floats(answers[f"{name}_after"]) == pytest.approx(middle(after, 0))
        shift = np.linalg.norm(middle(after, 0) - middle(points, 0))
        assert floats(answers[f"{name}_shift"]) == pytest.approx(shift)


def reference_run(points, centres, metric, middle):
    points, centres, labels = np.array(points), np.array(centres, float), None
    for rounds in range(100):
        nearest = distance.cdist(points, centres, metric).round(9).argmin(1)
        if np.array_equal(nearest, labels):
            cost = distance.cdist(points, centres, metric).min(1).sum()
            return list(labels + 1), centres, cost, rounds
        labels = nearest
        for j in set(labels):
            centres[j] = middle(points[labels == j], metric)
    raise AssertionError("The reference run did not settle")


def medoid(cluster, metric):
    return cluster[distance.cdist(cluster, cluster, metric).sum(1).round(9).argmin()]


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(
    ("kind", "metric", "middle"),
    [
        ("k-medians", "cityblock", lambda cluster, _: np.median(cluster, 0)),
        ("k-medoids", "cityblock", medoid),
        ("k-medoids", "euclidean", medoid),
    ],
)
def test_runs_agree_with_a_plain_loop(seed, kind, metric, middle):
    rng = random.Random(seed)
    points, start = (random_points(rng, count, 1 + seed % 3) for count in (8, 3))
    answers = solve(kind, points=points, centres=start, metric=metric, ties="lowest").answers
    assignment, centres, cost, rounds = reference_run(points, start, metric, middle)
    assert (answers["assignment"], answers["rounds"]) == (assignment, rounds)
    assert floats(answers["centres"]) == pytest.approx(centres)
    assert floats(answers["objective"]) == pytest.approx(cost)


@pytest.mark.parametrize(
    ("kind", "middle"), [("k-medians", lambda c, _: np.median(c, 0)), ("k-medoids", medoid)]
)
def test_runs_on_the_iris_data(kind, middle):
    points = load_iris().data.tolist()
    answers = solve(kind, points=points, centres=points[::50], ties="lowest").answers
    assignment, centres, cost, rounds = reference_run(points, points[::50], "cityblock", middle)
    assert (answers["assignment"], answers["rounds"]) == (assignment, rounds)
    assert floats(answers["centres"]) == pytest.approx(centres)
    assert floats(answers["objective"]) == pytest.approx(cost)


def test_a_tied_medoid_is_the_earliest_listed():
    problem = solve("k-medoids", points="5, 1", assignment="1, 1")
    assert problem.answers["centres"] == [["5"]]
    assert "earliest listed" in problem.question


def test_a_start_outside_the_data_can_raise_the_medoid_objective():
    problem = solve("k-medoids", points="(1,0) (-1,0) (0,1) (0,-1)", centres="(0,0)")
    assert problem.answers["trace"] == ["4", "6"]
    assert "The objective rose" in problem.check


@pytest.mark.parametrize(
    ("kind", "given", "message"),
    [
        ("distances", {"point": "1", "centres": "2, 3", "weights": "1, 2"}, "one weight for each"),
        ("distances", {"point": "1", "centres": "2, 3", "measures": "weighted"}, "one weight"),
        ("distances", {"point": "1", "centres": "2, 3", "weights": "-1"}, "too small"),
        ("distances", {"point": "1", "centres": "2, 3", "measures": "cosine"}, "cosine"),
        ("outlier", {"points": "1, 2", "outlier": "9", "replaces": 3}, "no point 3"),
        ("k-medians", {"points": "1, 2", "centres": "1", "metric": "euclidean"}, "cityblock"),
        ("k-medians", {"points": "1, 2"}, "one start"),
        ("k-medoids", {"points": list(range(201)), "centres": "1"}, "limit is 200"),
    ],
)
def test_bad_givens(kind, given, message):
    with pytest.raises(InputError, match=message):
        solve(kind, **given)
