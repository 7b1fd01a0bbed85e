"""The Lloyd kinds that ask about one step or one idea, each by an independent route."""

import random
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from byhand.question_bank.clustering.tidy_means import Shape
from sklearn.cluster import KMeans
from sklearn.linear_model import Ridge
from sklearn.metrics import pairwise_distances_argmin

from byhand.authoring.bank import Bank
from byhand.authoring.drawing import draw
from byhand.authoring.rng import Rng
from byhand.errors import InputError
from helpers import drawn, solve

LEVELS = ["easy", "medium", "hard"]


def exact(rows):
    return np.array([[Fraction(value) for value in row] for row in rows])


def text(row):
    return [str(value) for value in row]


def scatter_of(cluster):
    """A cluster's share of the objective from its pairs alone, with no mean."""
    return sum(sum((a - b) ** 2) for a, b in product(cluster, repeat=2)) / (2 * len(cluster))


def clusters_of(points, assignment):
    return [exact(points)[np.equal(assignment, j)] for j in sorted(set(assignment))]


@pytest.mark.parametrize("level", LEVELS)
def test_nearest_centre_agrees_with_scikit_learn(level):
    keys = set()
    for seed in range(12):
        problem = drawn("nearest-centre", level, seed)
        given = problem.given
        if "points" in given:
            centres = [c.mean(axis=0) for c in clusters_of(given["points"], given["assignment"])]
        else:
            centres = exact(given["centres"])
        nearest = pairwise_distances_argmin(exact([given["point"]]).astype(float), centres)
        assert problem.answers["cluster"] == nearest[0] + 1
        keys.add(problem.answers["cluster"])
    assert len(keys) > 1


def test_a_tied_point_takes_the_lowest_number_and_the_question_says_so():
    problem = solve("nearest-centre", point="5", centres="20, 8, 2")
    assert problem.answers["cluster"] == 2
    assert "lowest-numbered" in problem.question


@pytest.mark.parametrize("level", LEVELS)
def test_the_objective_agrees_with_pairwise_distances(level):
    for seed in range(10):
        problem = drawn("objective", level, seed)
        clusters = clusters_of(problem.given["points"], problem.given["assignment"])
        assert Fraction(problem.answers["objective"]) == sum(map(scatter_of, clusters))


def test_the_objective_measures_to_a_points_own_centre():
    problem = solve("objective", points="1, 2, 3, 10, 11, 12", assignment="1, 2, 2, 2, 2, 2")
    assert Fraction(problem.answers["objective"]) == Fraction("89.2")
    assert problem.mistakes[0].values == {"objective": str(Fraction("41.68"))}


@pytest.mark.parametrize("dimensions", [1, 2, 4])
def test_moving_a_point_agrees_with_recomputing_from_all_the_points(dimensions):
    rng = random.Random(dimensions)
    for _ in range(15):
        old = [
            exact([[rng.randint(-9, 9) for _ in range(dimensions)] for _ in range(size)])
            for size in (rng.randint(2, 5), rng.randint(1, 5))
        ]
        new = [old[0][1:], np.vstack([old[1], old[0][:1]])]
        given = {"point": text(old[0][0]), "centres": [text(c.mean(axis=0)) for c in old]}
        given |= {"sizes": [len(cluster) for cluster in old], "joins": 2}
        moved = solve("add-point", leaves=1, **given).answers
        assert moved["centres"] == [text(cluster.mean(axis=0)) for cluster in new]
        assert Fraction(moved["change"]) == sum(map(scatter_of, new)) - sum(map(scatter_of, old))
        joined = solve("add-point", **given).answers
        assert joined["centres"] == [given["centres"][0], moved["centres"][1]]


def test_a_point_that_leaves_its_cluster_empty_or_stays_put():
    emptied = solve("add-point", point=7, centres="2, 7", sizes="2, 1", leaves=2, joins=1)
    assert emptied.answers == {"centres": [["11/3"], ["7"]], "change": "50/3"}
    assert "no points keeps its centre" in emptied.question
    tied = solve("add-point", point=4, centres="2, 6", sizes="2, 2", leaves=2)
    assert tied.answers == {"cluster": 2, "centres": [["2"], ["6"]], "change": "0"}


@pytest.mark.parametrize("level", LEVELS)
def test_a_converged_partition_is_one_that_scikit_learn_keeps(level):
    for seed in range(4):
        problem = drawn("which-converged", level, seed)
        keys = problem.answers["converged"]
        assert set(keys) == {True, False}
        for partition, converged in zip(problem.given["partitions"], keys, strict=True):
            clusters = [exact(cluster).astype(float) for cluster in partition]
            start = np.array([cluster.mean(axis=0) for cluster in clusters])
            fitted = KMeans(len(clusters), init=start, n_init=1, tol=0).fit(np.vstack(clusters))
            assert np.allclose(fitted.cluster_centers_, start) == converged


@pytest.mark.parametrize(
    "typed",
    [
        "{0, 4} {7}; {0} {4, 7}",
        "{{0, 4}, {7}}; {0} and {4, 7};",
        "0, 4 | 7; 0 | 4, 7",
        "[[[0, 4], [7]], [[0], [4, 7]]]",
    ],
)
def test_partitions_are_read_as_people_write_them(typed):
    partitions = solve("which-converged", partitions=typed).given["partitions"]
    assert partitions == [[[["0"], ["4"]], [["7"]]], [[["0"]], [["4"], ["7"]]]]


@pytest.mark.parametrize(("ties", "converged"), [("stay", True), ("lowest", False)])
def test_the_tie_rule_decides_a_tied_partition(ties, converged):
    problem = solve("which-converged", partitions="{(0,0)} {(2,0), (6,0)}", ties=ties)
    assert problem.answers["converged"] == [converged]
    assert "lowest-numbered" in problem.question


@pytest.mark.parametrize(("n", "k"), [(1, 1), (4, 1), (5, 2), (6, 3), (6, 4), (5, 5)])
def test_counts_agree_with_listing_everything(n, k):
    every = list(product(range(k), repeat=n))
    onto = [labels for labels in every if len(set(labels)) == k]
    answers = solve("counting", n=n, k=k, up_to="intervals", passes=3, dimensions=2).answers
    assert answers == {
        "distances": n * k,
        "squarings": n * k * 6,
        "assignments": len(every),
        "non_empty": len(onto),
        "partitions": len({tuple(map(labels.index, labels)) for labels in onto}),
        "intervals": sum(list(labels) == sorted(labels) for labels in onto),
    }


def test_large_counts_are_exact_and_vast_ones_stay_powers():
    assert solve("counting", n=19, k=4).answers["partitions"] == 11_259_666_950
    assert solve("counting", n=100, k=3).answers["assignments"] == 3**100
    vast = solve("counting", n=10**15, k=3, up_to="intervals")
    assert "assignments" not in vast.answers
    assert "3^{1000000000000000}" in vast.solution


@pytest.mark.parametrize("level", LEVELS)
def test_the_best_centre_is_a_ridge_regression_on_a_constant(level):
    for seed in range(8):
        problem = drawn("why-the-mean", level, seed)
        points = exact(problem.given["points"]).astype(float)
        weights = np.array(problem.given.get("weights", [1] * len(points)), float)
        penalty = float(problem.given.get("penalty", 0))
        model = Ridge(penalty, fit_intercept=False).fit(np.ones((len(points), 1)), points, weights)
        best = model.coef_.ravel()
        least = weights @ ((points - best) ** 2).sum(axis=1) + penalty * best @ best
        assert exact([problem.answers["centre"]])[0].astype(float) == pytest.approx(best)
        assert float(Fraction(problem.answers["minimum"])) == pytest.approx(least)


@pytest.mark.parametrize("level", LEVELS)
def test_a_midpoint_run_agrees_with_scikit_learn(level):
    for seed in range(4):
        problem = drawn("midpoint-run", level, seed)
        points, start = (exact(problem.given[name]).astype(float) for name in ("points", "centres"))
        fitted = KMeans(len(start), init=start, n_init=1, tol=0).fit(points)
        assert problem.answers["assignment"] == list(fitted.labels_ + 1)
        assert float(Fraction(problem.answers["objective"])) == pytest.approx(fitted.inertia_)
        cuts = exact([problem.answers["boundaries"]])[0].astype(float)
        from_the_left = np.argsort(fitted.cluster_centers_.ravel())
        assert list(from_the_left[np.searchsorted(cuts, points.ravel())]) == list(fitted.labels_)


def test_boundaries_run_left_to_right_whatever_the_numbering():
    answers = solve("midpoint-run", points="0, 2, 2, 10, 20, 22", centres="21, 0, 9").answers
    assert answers["boundaries"] == ["17/3", "31/2"]
    assert "boundaries" not in solve("midpoint-run", points="1, 2", centres="0").answers


def test_the_table_gives_each_clusters_count_and_sum():
    solution = solve("midpoint-run", points="9, 1, 2, 4, 10", centres="1, 2").solution
    assert r"$2$, $4$, $9$, $10$; $n=4$, $\Sigma=25$" in solution
    assert "| unchanged | unchanged |" in solution


@pytest.mark.parametrize(
    "shape",
    [
        *(
            shape
            for level in LEVELS
            for shape in Bank().entry("ties-and-empties").load().shapes[level]
        ),
        Shape(points=8, dimensions=2, k=3, variant="first-tie"),
        Shape(points=7, dimensions=2, k=4, variant="later-empty"),
    ],
)
def test_every_built_run_meets_its_tie_or_its_empty_cluster(shape):
    for seed in range(5):
        chain = draw(Bank().entry("ties-and-empties"), Rng(seed), shape).chain
        points, centres = np.array(chain.given.points), np.array(chain.given.centres)
        assert (len(points), *centres.shape) == (shape.points, shape.k, shape.dimensions)
        distances = ((points[:, None] - centres) ** 2).sum(axis=2)
        tied = any(sorted(row)[0] == sorted(row)[1] for row in distances)
        empty = len(set(distances.argmin(axis=1))) < shape.k
        assert (tied, empty) == (shape.variant == "first-tie", shape.variant == "first-empty")
        assert (len(set(chain.assignment)) < shape.k) == shape.variant.endswith("empty")
        if shape.variant == "later-tie":
            given = chain.given.encoded()
            keys = [solve("lloyd-run", **given | {"ties": t}).answers for t in ("stay", "lowest")]
            assert keys[0]["assignment"] != keys[1]["assignment"]


def test_the_other_tie_rule_is_the_first_mistake_named():
    problem = solve("ties-and-empties", points="0, 2, 6", centres="0, 3")
    assert problem.answers["assignment"] == [1, 2, 2]
    assert problem.mistakes[0].name == "other-tie-rule"
    assert problem.mistakes[0].values["assignment"] == [1, 1, 2]


@pytest.mark.parametrize(
    ("kind", "given", "message"),
    [
        ("nearest-centre", {"point": 1}, "either centres"),
        ("nearest-centre", {"point": 1, "points": "1, 2"}, "either centres"),
        ("objective", {"points": "1, 2", "assignment": "1, 3"}, "no point in cluster 2"),
        ("midpoint-run", {"points": "(1,2) (3,4)", "centres": "(1,2)"}, "Use lloyd-run"),
        ("add-point", {"point": 1, "centres": "1, 5", "sizes": "2"}, "one size for each"),
        ("add-point", {"point": 1, "centres": "1, 5", "sizes": "2, 0"}, "not a count"),
        ("add-point", {"point": 1, "centres": [1], "sizes": [2], "joins": 2}, "no cluster 2"),
        ("add-point", {"point": 2, "centres": [1], "sizes": [1], "leaves": 1}, "alone"),
        ("which-converged", {"partitions": ""}, "no list of partitions"),
        ("which-converged", {"partitions": [[1, 2], [3]]}, "partition A: Every cluster"),
        ("which-converged", {"partitions": "{1} {2}; {1} {}"}, "partition B: Every cluster"),
        ("which-converged", {"partitions": "{1} {(2,3)}"}, "coordinates differ"),
        ("which-converged", {"partitions": "[[[1], [2]]"}, "not JSON"),
        ("counting", {"n": 2, "k": 3}, "n is only 2"),
        ("why-the-mean", {"points": "1, 2", "weights": "1"}, "one for each point"),
        ("why-the-mean", {"points": "1, 2", "weights": "0, 0"}, "Every weight is 0"),
        ("why-the-mean", {"points": "1, 2", "penalty": -1}, "penalty: -1 is negative"),
    ],
)
def test_bad_givens_are_refused(kind, given, message):
    with pytest.raises(InputError, match=message):
        solve(kind, **given)
