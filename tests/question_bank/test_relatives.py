import numpy as np
import pytest
import sympy
from byhand.question_bank.clustering.algorithms import dbscan
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform
from scipy.stats import multivariate_normal
from sklearn.cluster import DBSCAN, KMeans
from sklearn.metrics import rand_score

from byhand.errors import InputError
from helpers import drawn, solve

as_floats = np.vectorize(lambda text: float(sympy.S(text)))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("variance", [[2], [1, 3]])
def test_gaussian_responsibilities_agree_with_scipy(seed, variance):
    spots = np.random.RandomState(seed).randint(-2, 3, (5, 1 + seed % 3))
    points, centres, weights = spots[:3], spots[3:], [0.3, 0.7]
    given = {"points": points.tolist(), "centres": centres.tolist(), "weights": weights}
    answers = solve("soft-assignment", variance=variance, **given).answers
    parts = zip(weights, centres, np.resize(variance, 2), strict=True)
    scores = np.array([w * multivariate_normal(c, v).pdf(points) for w, c, v in parts])
    shares = scores / scores.sum(0)
    assert as_floats(answers["responsibilities"]) == pytest.approx(shares.T)
    means = [np.average(points, 0, row) for row in shares]
    assert as_floats(answers["centres"]) == pytest.approx(np.array(means))


def test_an_em_step_from_mit_6_86x():
    given = {"points": "0.2, -0.9, -1, 1.2, 1.8", "centres": "-3, 2", "variance": 4}
    answers = solve("soft-assignment", **given).answers
    first = as_floats(answers["responsibilities"])[:, 0]
    assert first == pytest.approx([0.29421, 0.62246, 0.65135, 0.10669, 0.05340], abs=1e-5)
    assert as_floats(answers["centres"])[0] == pytest.approx([-0.5373], abs=1e-4)


def test_the_limit_ignores_the_weights():
    given = {"points": "1", "centres": "0, 3", "weights": "0.1, 0.9"}
    wide, narrow = (solve("soft-assignment", variance=v, **given).answers for v in ("4", "0.05"))
    assert as_floats(wide["responsibility"]) < 0.5
    assert as_floats(narrow["responsibility"]) == pytest.approx(1)
    assert wide["assignment"] == [1]


def test_responsibilities_may_stand_as_densities():
    answers = solve("soft-assignment", points="0, 4", densities="(1, 0) (0.25, 0.75)").answers
    assert answers["responsibilities"] == [["1", "0"], ["1/4", "3/4"]]
    assert answers["centres"] == [["4/5"], ["4"]]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("metric", ["cityblock", "euclidean"])
@pytest.mark.parametrize("linkage", ["single", "complete", "average"])
def test_merges_agree_with_scipy(seed, metric, linkage):
    points = np.random.RandomState(seed).randint(0, 1000, (5 + seed, 2))
    answers = solve("hierarchical", points=points.tolist(), metric=metric, linkage=linkage).answers
    tree = hierarchy.linkage(pdist(points, metric), linkage)
    assert as_floats(answers["heights"]) == pytest.approx(tree[:, 2])
    k = len(points) - 1 - np.diff(tree[:, 2]).argmax()
    assert answers["suggested_k"] == k
    assert rand_score(answers["assignment"], hierarchy.fcluster(tree, k, "maxclust")) == 1


@pytest.mark.parametrize(
    ("linkage", "heights"),
    [
        ("single", [0.11, 0.14, 0.15, 0.15, 0.22]),
        ("complete", [0.11, 0.14, 0.22, 0.34, 0.39]),
        ("average", [0.11, 0.14, 0.185, 0.26, 0.28]),
    ],
)
def test_the_six_points_of_tan_steinbach_and_kumar(linkage, heights):
    hundredths = [24, 22, 37, 34, 23, 15, 20, 14, 25, 15, 28, 11, 29, 22, 39]
    table = (squareform(hundredths) / 100).tolist()
    answers = solve("hierarchical", distances=table, linkage=linkage).answers
    assert as_floats(answers["heights"]) == pytest.approx(heights)


def test_tied_merges_take_the_earliest_pair():
    problem = solve("hierarchical", points="0, 1, 2, 3", linkage="complete", k=3)
    assert problem.answers["heights"] == ["1", "1", "3"]
    assert problem.answers["assignment"] == [1, 1, 2, 3]
    assert "earliest" in problem.question


def test_the_drawn_k_varies():
    assert {drawn("hierarchical", "easy", s).answers["suggested_k"] for s in range(12)} == {2, 3}


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize("metric", ["cityblock", "euclidean"])
def test_dbscan_agrees_with_scikit_learn(seed, metric):
    points = np.random.RandomState(seed).randint(0, 9, (14, 2))
    least, table = 2 + seed % 3, squareform(pdist(points, metric))
    fitted = DBSCAN(eps=2, min_samples=least, metric="precomputed").fit(table)
    labels, core = fitted.labels_, np.isin(range(14), fitted.core_sample_indices_)
    answers = solve(
        "dbscan", points=points.tolist(), radius=2, min_points=least, metric=metric
    ).answers
    assert answers["roles"] == list(np.where(core, 1, np.where(labels < 0, 3, 2)))
    assert answers["clusters"] == labels.max() + 1
    expected = [tuple(np.flatnonzero(labels == j)) for j in range(labels.max() + 1)]
    assert dbscan.clusters(dbscan.neighbourhoods(table, 2), core) == expected


@pytest.mark.parametrize("seed", range(5))
def test_the_pulled_centre_is_one_round_of_k_means(seed):
    problem = drawn("dbscan", "hard", seed)
    points, given = as_floats(problem.given["points"]), problem.given
    labels = DBSCAN(float(given["radius"]), min_samples=given["min_points"]).fit_predict(points)
    means = np.array([points[labels == j].mean(0) for j in range(labels.max() + 1)])
    joined = np.linalg.norm(means - points[labels < 0][0], axis=1).argmin()
    moved = KMeans(len(means), init=means, n_init=1, max_iter=1).fit(points).cluster_centers_
    assert as_floats(problem.answers["pulled_centre"]) == pytest.approx(moved[joined])


@pytest.mark.parametrize("radius", ["2", "sqrt(10)", "√8", "3*sqrt(10)/2"])
@pytest.mark.parametrize("metric", ["cityblock", "euclidean"])
def test_the_radius_may_be_a_root(radius, metric):
    points = [[2, 10], [2, 5], [8, 4], [5, 8], [7, 5], [6, 4], [1, 2], [4, 9]]
    problem = solve("dbscan", points=points, radius=radius, min_points=2, metric=metric)
    edge = as_floats(radius.replace("√8", "sqrt(8)")) + 1e-9
    labels = DBSCAN(edge, min_samples=2, metric=metric).fit_predict(points)
    assert problem.answers["roles"] == list(np.where(labels < 0, 3, 1))
    assert problem.answers["clusters"] == labels.max() + 1
    assert solve("dbscan", **problem.given).answers == problem.answers


def test_a_table_without_core_points_is_all_noise():
    answers = solve("dbscan", distances=[[0, 2], [2, 0]], radius=1, min_points=2).answers
    assert (answers["roles"], answers["clusters"]) == ([3, 3], 0)


@pytest.mark.parametrize(
    ("kind", "given", "message"),
    [
        ("soft-assignment", {"points": "1", "centres": "0, 3"}, "a variance"),
        ("soft-assignment", {"points": "1", "centres": "0, 3", "variance": "0"}, "above 0"),
        (
            "soft-assignment",
            {"points": "1", "centres": "0, 90", "variance": "1"},
            "larger variance",
        ),
        ("soft-assignment", {"points": "1", "densities": "(1, 2)", "weights": "1, 1"}, "up to 1"),
        ("soft-assignment", {"points": "1, 2", "densities": "(1, 2)"}, "row for each point"),
        ("soft-assignment", {"points": "1, 2", "densities": "(1, 0) (1, 0)"}, "column 2"),
        ("hierarchical", {"points": "1"}, "nothing to merge"),
        ("hierarchical", {"points": "1, 2", "k": 3}, "at most 2"),
        ("hierarchical", {"distances": [[1, 2], [2, 0]]}, "0 on the diagonal"),
        ("dbscan", {"points": list(range(41)), "radius": 1, "min_points": 2}, "limit is 40"),
    ],
)
def test_bad_givens(kind, given, message):
    with pytest.raises(InputError, match=message):
        solve(kind, **given)
