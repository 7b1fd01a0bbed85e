"""lloyd-round, lloyd-run, kmeanspp-next and kernel-distance against independent routes."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
import sympy
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.cluster import KMeans
from sklearn.metrics.pairwise import linear_kernel, polynomial_kernel, rbf_kernel

from byhand.authoring.bank import Bank
from byhand.authoring.drawing import propose
from byhand.authoring.outcome import fingerprint
from byhand.authoring.rng import Rng
from byhand.checks.faults import key_faults, text_faults
from byhand.record.problem import LEVELS
from helpers import drawn, solve

CORE = ["lloyd-round", "lloyd-run", "kmeanspp-next", "kernel-distance"]
# Few values, so that ties, repeats and empty clusters are common.
COORDINATE = st.sampled_from([Fraction(n, 2) for n in range(-4, 7)] + [Fraction(1, 3)])


@st.composite
def two_lists(draw, most=7, most_others=3):
    point = st.tuples(*[COORDINATE] * draw(st.integers(1, 3)))
    return [draw(st.lists(point, min_size=1, max_size=size)) for size in (most, most_others)]


def exact(value):
    return [exact(entry) for entry in value] if isinstance(value, list) else Fraction(value)


def floats(value):
    return np.array(exact(value), dtype=float)


def square(a, b):
    return sum((x - y) ** 2 for x, y in zip(a, b, strict=True))


def cost(points, labels, centres):
    return sum(square(p, centres[j]) for p, j in zip(points, labels, strict=True))


def reference_run(points, centres, ties):
    labels, trace, history = None, [], []
    while True:
        own = labels if labels and ties == "stay" else [None] * len(points)
        new = [
            min(range(len(centres)), key=lambda j: (square(p, centres[j]), j != mine, j))
            for p, mine in zip(points, own, strict=True)
        ]
        if new == labels:
            return history, trace
        labels = new
        trace.append(cost(points, labels, centres))
        groups = [
            [p for p, label in zip(points, labels, strict=True) if label == j]
            for j in range(len(centres))
        ]
        centres = [
            [sum(axis) / len(group) for axis in zip(*group, strict=True)] or list(old)
            for group, old in zip(groups, centres, strict=True)
        ]
        trace.append(cost(points, labels, centres))
        history.append(([j + 1 for j in labels], centres))


def assert_sound(problem):
    assert not [*text_faults(problem), *key_faults(problem, Bank())]


@given(two_lists(), st.sampled_from(["stay", "lowest"]))
def test_a_run_matches_a_plain_implementation(lists, ties):
    points, centres = lists
    history, trace = reference_run(points, centres, ties)
    problem = solve("lloyd-run", points=points, centres=centres, ties=ties)
    answers = problem.answers
    assert (answers["assignment"], exact(answers["centres"])) == history[-1]
    assert exact(answers["trace"]) == trace == sorted(trace, reverse=True)
    assert (answers["rounds"], exact(answers["objective"])) == (len(history), trace[-1])
    assert_sound(problem)


@given(two_lists())
def test_a_round_matches_a_plain_implementation(lists):
    points, centres = lists
    history, trace = reference_run(points, centres, "stay")
    problem = solve("lloyd-round", points=points, centres=centres)
    answers = problem.answers
    assert (answers["assignment"], exact(answers["centres"])) == history[0]
    assert exact([answers["objective_before"], answers["objective"]]) == trace[:2]
    assert_sound(problem)


@pytest.mark.parametrize(("level", "seed"), list(product(LEVELS, range(12))))
def test_drawn_runs_match_scikit_learn(level, seed):
    problem = drawn("lloyd-run", level, seed)
    start = floats(problem.given.get("centres") or problem.answers["first_centres"])
    model = KMeans(len(start), init=start, n_init=1, tol=0).fit(floats(problem.given["points"]))
    assert list(model.labels_ + 1) == problem.answers["assignment"]
    assert model.cluster_centers_ == pytest.approx(floats(problem.answers["centres"]))
    assert model.inertia_ == pytest.approx(float(Fraction(problem.answers["objective"])))
    assert problem.answers["rounds"] == problem.shape["rounds"]


@given(two_lists())
def test_seeding_probabilities_match_the_definition(lists):
    points, centres = lists
    weights = [min(square(p, centre) for centre in centres) for p in points]
    assume(any(weights))
    problem = solve("kmeanspp-next", points=points, centres=centres)
    assert exact(problem.answers["probabilities"]) == [w / sum(weights) for w in weights]
    assert weights[problem.answers["most_likely"] - 1] == max(weights)
    assert weights[problem.answers["least_likely"] - 1] == min(filter(None, weights))
    assert_sound(problem)


KERNELS = {
    "linear": linear_kernel,
    "polynomial degree=3 offset=0.5": lambda x: polynomial_kernel(x, degree=3, gamma=1, coef0=0.5),
    "polynomial degree=2 offset=0": lambda x: polynomial_kernel(x, degree=2, gamma=1, coef0=0),
    "rbf gamma=0.3": lambda x: rbf_kernel(x, gamma=0.3),
    "rbf sigma=1.5": lambda x: rbf_kernel(x, gamma=1 / 4.5),
}


@given(two_lists(most=4, most_others=1), st.sampled_from(sorted(KERNELS)))
def test_kernel_distances_match_scikit_learn(lists, kernel):
    cluster, [point] = lists
    problem = solve("kernel-distance", cluster=cluster, point=point, kernel=kernel)
    weights = np.array([1] + [-1 / len(cluster)] * len(cluster))
    expected = weights @ KERNELS[kernel](np.array([point, *cluster], dtype=float)) @ weights
    found = float(sympy.sympify(problem.answers["squared_distance"]))
    assert found == pytest.approx(expected, abs=1e-7)
    assert_sound(problem)


def test_ties_and_empty_clusters_are_named():
    problem = solve("lloyd-round", points="0, 2, 4", centres="1, 3, 50")
    assert "There is a tie" in problem.solution
    assert "Cluster 3 is empty" in problem.solution
    assert "lowest-numbered" in problem.question
    assert "keeps its centre" in problem.question


@pytest.mark.sweep
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", CORE)
def test_there_are_enough_distinct_problems(name, level):
    kind, rng, seen = Bank().entry(name).load(), Rng("pool"), set()
    wanted, shapes = 1_000 if level == "easy" else 10_000, kind.shapes[level]
    for attempt in range(40 * wanted):
        if chain := propose(kind, rng, shapes[attempt % len(shapes)]):
            seen.add(fingerprint(chain))
            if len(seen) == wanted:
                break
    assert len(seen) == wanted


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", ["lloyd-round", "lloyd-run"])
def test_drawn_problems_have_no_tie_empty_cluster_or_repeat(name, level):
    for seed in range(25):
        problem = drawn(name, level, seed)
        points = list(map(tuple, problem.given["points"]))
        assert len(set(points)) == len(points)
        assert "tie" not in problem.solution
        assert "empty" not in problem.solution
        assert all(x.denominator <= 4 for c in exact(problem.answers["centres"]) for x in c)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", ["lloyd-round", "lloyd-run", "objective", "best-split"])
def test_drawn_centres_are_easy_to_square(name, level):
    for seed in range(10):
        for centre in exact(drawn(name, level, seed).answers["centres"]):
            assert all(x.denominator <= (3 if abs(x) < 12 else 2) for x in centre)


@pytest.mark.parametrize("name", ["lloyd-run", "midpoint-run"])
def test_the_number_of_rounds_varies(name):
    assert {drawn(name, seed=seed).answers["rounds"] for seed in range(20)} == {1, 2, 3}


def test_no_option_is_too_large_to_believe():
    for seed in range(20):
        problem = drawn("lloyd-round", seed=seed, choices=True)
        largest = max(Fraction(option.value) for option in problem.options)
        pairs = product(exact(problem.given["points"]), exact(problem.answers["centres"]))
        assert largest < sum(square(point, centre) for point, centre in pairs) + 10


def test_a_run_prints_every_value_of_its_trace():
    solution = solve("lloyd-run", points="1, 2, 4, 9", centres="1, 2").solution
    sums = [r"F=0+0+4+49=53", r"F=0+9+1+16=26", r"F=0+1+1+16=18", r"F=0.25+0.25+6.25+6.25=13"]
    assert all(text in solution for text in sums)


def test_a_sum_does_not_mix_decimals_with_fractions():
    solution = solve("lloyd-round", points="0, 1, 5, 6, 8", centres="0, 7").solution
    assert r"F=\frac{1}{4}+\frac{1}{4}+\frac{16}{9}" in solution


def test_a_table_of_150_rows_is_solved_exactly_and_briefly():
    from sklearn.datasets import load_iris

    data = load_iris().data
    problem = solve("lloyd-run", points=data.tolist(), centres=data[:3].tolist())
    model = KMeans(3, init=data[:3], n_init=1, tol=0).fit(data)
    assert float(Fraction(problem.answers["objective"])) == pytest.approx(model.inertia_)
    assert len(problem.solution.split("\n")) < 600
    assert_sound(problem)
