"""The variants that courses set, against scipy, scikit-learn and worked examples."""

import random
from fractions import Fraction

import numpy as np
import pytest
import sympy
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import cdist
from sklearn.metrics import adjusted_rand_score, silhouette_samples

from byhand.authoring.bank import Bank
from byhand.checks.faults import key_faults, text_faults
from byhand.checks.steps import step_faults
from byhand.errors import InputError
from byhand.marking.marker import mark
from helpers import solve

SEEDS = range(6)
TEN_POINTS = "(2,6) (3,4) (3,8) (4,7) (6,2) (6,4) (7,3) (7,4) (8,5) (7,6)"


def cloud(seed, count=7, high=200):
    rng = random.Random(seed)
    return np.array([[rng.randrange(high) for _ in range(2)] for _ in range(count)])


def floats(value):
    return np.array([*map(floats, value)]) if isinstance(value, list) else float(sympy.S(value))


def sound(kind, **given):
    problem = solve(kind, **given)
    assert not [*text_faults(problem), *key_faults(problem, Bank()), *step_faults(problem)]
    return problem


@pytest.mark.parametrize("seed", SEEDS)
def test_lloyd_with_means_can_measure_by_cityblock(seed):
    points = cloud(seed)
    given = {"points": points.tolist(), "centres": points[:2].tolist(), "metric": "manhattan"}
    centres, history = points[:2].astype(float), []
    while len(history) < 2 or history[-1][0] != history[-2][0]:
        labels = cdist(points, centres, "cityblock").argmin(1)
        centres = np.array([points[labels == j].mean(0) for j in range(2)])
        history.append((list(labels + 1), centres, abs(points - centres[labels]).sum()))
    for kind, (labels, centres, cost) in (("lloyd-round", history[0]), ("lloyd-run", history[-1])):
        problem = sound(kind, **given)
        assert problem.answers["assignment"] == labels
        assert floats(problem.answers["centres"]) == pytest.approx(centres)
        assert floats(problem.answers["objective"]) == pytest.approx(cost)
        assert "may make the objective rise" in problem.check


def test_a_mean_can_raise_a_cityblock_objective():
    answers = solve("lloyd-round", points="0, 0, 9", centres="0", metric="cityblock").answers
    assert (answers["objective_before"], answers["objective"]) == ("9", "12")


@pytest.mark.parametrize("metric", ["euclidean", "cityblock"])
@pytest.mark.parametrize("power", [1, 2, 3])
def test_seeding_weighs_by_any_power_of_either_distance(metric, power):
    points = cloud(power, 5, 12)
    given = {"points": points.tolist(), "centres": points[:2].tolist(), "metric": metric}
    weights = cdist(points, points[:2], metric).min(1) ** power
    answers = sound("kmeanspp-next", power=power, **given).answers
    assert floats(answers["probabilities"]) == pytest.approx(weights / weights.sum())
    assert answers["most_likely"] == weights.argmax() + 1


def test_a_whole_seeding_can_measure_by_cityblock():
    points = cloud(1, 5, 12)
    weights = cdist(points, points[:1], "cityblock")[:, 0] ** 2
    given = {"points": points.tolist(), "centres": points[:2].tolist(), "metric": "cityblock"}
    found = sound("kmeanspp-sequence", **given).answers["probability"]
    assert floats(found) == pytest.approx(weights[1] / weights.sum() / 5)


def test_weights_by_plain_distance_are_marked_in_decimals():
    given = {"points": "(2,5) (2,4) (0,3) (1,1) (1,0)", "centres": "(1,1)", "target": 5}
    problem = sound("kmeanspp-next", power=1, **given)
    assert mark(problem, {"probability": "0.095"})["probability"].verdict == "right"
    assert mark(problem, {"probability": "1/33"})["probability"].mistake == "squared"


def test_squared_distances_stand_in_for_points():
    problem = sound("kmeanspp-next", squared_distances="25, 67, 89, 24, 56", target=3)
    assert problem.answers["probability"] == "89/261"


def test_a_silhouette_comes_from_mean_distances():
    assert sound("silhouette", mean_distances="24, 48").answers["silhouette"] == "1/2"
    points, labels = cloud(2, 9), np.arange(9) % 3
    apart = cdist(points[:1], points, "cityblock")[0]
    means = [Fraction(int(apart[labels == j].sum()), 2 if j == 0 else 3) for j in range(3)]
    found = sound("silhouette", mean_distances=list(map(str, means))).answers["silhouette"]
    assert floats(found) == pytest.approx(silhouette_samples(points, labels, metric="cityblock")[0])


def test_the_cost_of_a_swap_is_the_rise_in_the_objective():
    answers = sound("k-medoids", points=TEN_POINTS, centres="x2, x8", swap="x8, x7").answers
    assert answers == {
        "objective_before": "20",
        "objective_after": "22",
        "swap_cost": "2",
        "swapped": 2,
    }


@pytest.mark.parametrize("metric", ["euclidean", "cityblock"])
@pytest.mark.parametrize("seed", range(3))
def test_a_swap_agrees_with_scipy(metric, seed):
    points = cloud(seed, 6, 30)
    given = {"points": points.tolist(), "centres": "x1, x2", "swap": "x2, x3", "metric": metric}
    before, after = (cdist(points, points[[0, j]], metric).min(1).sum() for j in (1, 2))
    answers = sound("k-medoids", **given).answers
    assert floats(answers["swap_cost"]) == pytest.approx(after - before)
    assert (answers["swapped"] == 1) == (after < before)


@pytest.mark.parametrize("seed", SEEDS)
def test_ward_makes_the_merges_of_scipy(seed):
    points = cloud(seed, 5 + seed)
    merges = linkage(points, "ward")
    answers = sound("hierarchical", points=points.tolist(), linkage="ward", k=3).answers
    assert floats(answers["heights"]) == pytest.approx(merges[:, 2] ** 2 / 2)
    assert adjusted_rand_score(answers["assignment"], fcluster(merges, 3, "maxclust")) == 1


def test_ward_takes_a_table_of_distances():
    from_table = sound("hierarchical", distances="[[0,1,5],[1,0,4],[5,4,0]]", linkage="ward")
    assert from_table.answers == solve("hierarchical", points="0, 1, 5", linkage="ward").answers


@pytest.mark.parametrize(("name", "usual"), [("minimum", "single"), ("maximum", "complete")])
def test_linkages_have_their_other_names(name, usual):
    assert solve("hierarchical", points="0, 1, 5", linkage=name).given["linkage"] == usual


@pytest.mark.parametrize("weights", [{}, {"weights": "0.5, 0.5"}])
def test_a_plain_list_is_the_densities_of_a_single_point(weights):
    problem = solve("soft-assignment", points="1", densities="0.242, 0.054", **weights)
    assert problem.answers["responsibility"] == "121/148"


@pytest.mark.parametrize(
    ("kind", "given", "cause"),
    [
        ("kmeanspp-next", {"points": "1, 2"}, "centres"),
        ("kmeanspp-next", {"points": "1, 2", "centres": "1", "squared_distances": "1"}, "alone"),
        ("kmeanspp-next", {"squared_distances": "4, -1"}, "negative"),
        ("kmeanspp-next", {"squared_distances": "4, 1", "power": 7}, "at most 6"),
        ("silhouette", {"mean_distances": "24"}, "each other cluster"),
        ("silhouette", {"mean_distances": "2, 4", "points": "1, 2"}, "Leave those out"),
        ("silhouette", {"points": "1, 2, 9"}, "assignment"),
        ("k-medoids", {"points": "1, 2, 9", "centres": "1", "swap": "2, 9"}, "first point"),
        ("k-medoids", {"points": "1, 2, 9", "centres": "1", "swap": "1, 5"}, "second point"),
        ("k-medoids", {"points": "1, 2, 9", "centres": "1", "swap": "1"}, "two points"),
        ("hierarchical", {"points": "1, 2", "linkage": "ward", "metric": "cityblock"}, "Ward"),
        ("soft-assignment", {"points": "1, 2", "densities": "0.2, 0.1", "weights": "1"}, "rows"),
    ],
)
def test_a_variant_that_cannot_be_worked_names_the_cause(kind, given, cause):
    with pytest.raises(InputError, match=cause):
        solve(kind, **given)
