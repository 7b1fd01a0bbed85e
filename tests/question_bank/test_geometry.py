from fractions import Fraction
from itertools import product
from math import gcd

import numpy as np
import pytest
import sympy
from scipy.spatial import Voronoi
from sklearn.metrics import pairwise_distances_argmin
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from byhand.errors import InputError
from helpers import drawn, solve


def floats(rows):
    return np.array([[float(sympy.sympify(value)) for value in row] for row in rows])


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_boundary_holds_exactly_the_points_that_are_equally_far(level):
    for seed in range(8):
        problem = drawn("boundary", level, seed)
        a, b, c = problem.answers["line"]
        first, second = floats(problem.given["centres"])[:2]
        assert gcd(a, b, c) == 1
        assert (a or b) > 0
        for spot in product(np.arange(-6, 11, 0.5), repeat=2):
            tied = sum((spot - first) ** 2) == sum((spot - second) ** 2)
            assert tied == (a * spot[0] + b * spot[1] == c)


def test_the_vertex_and_the_side_agree_with_scipy_and_scikit_learn():
    for seed in range(10):
        problem = drawn("boundary", "hard", seed)
        vertices = Voronoi(floats(problem.given["centres"])).vertices
        assert floats([problem.answers["vertex"]]) == pytest.approx(vertices)
        problem = drawn("boundary", "medium", seed)
        given = floats([problem.given["point"]]), floats(problem.given["centres"])
        assert problem.answers["cluster"] == pairwise_distances_argmin(*given)[0] + 1


@pytest.mark.parametrize(
    ("centres", "line"),
    [
        ("(0,0) (0,3)", [0, 2, 3]),
        ("(0,3) (0,0)", [0, 2, 3]),
        ("(1,1) (-1,-1)", [1, 1, 0]),
        ("(0.5,0) (0,1/3)", [36, -24, 5]),
        ("2, 5", [2, 0, 7]),
    ],
)
def test_lines_are_in_standard_form(centres, line):
    assert solve("boundary", centres=centres).answers["line"] == line


def test_centres_in_a_row_have_no_vertex():
    problem = solve("boundary", centres="(0,0) (2,2) (6,6)")
    assert "vertex" not in problem.answers
    assert "parallel" in problem.solution


def test_a_point_on_the_boundary_takes_the_lowest_number():
    problem = solve("boundary", centres="(4,0) (0,0)", point="(2,9)")
    assert problem.answers["cluster"] == 1
    assert "lowest-numbered" in problem.question


def test_corners_sides_and_the_inside_are_forced_but_not_the_rest_of_the_box():
    candidates = "(0,0) (2,2) (1,1) (3,3) (5,0)"
    problem = solve("forced-member", members="(0,0) (4,0) (0,4)", candidates=candidates)
    assert problem.answers["forced"] == [True, True, True, False, False]


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_drawn_candidates_are_mixed_and_vary(level):
    keys = {tuple(drawn("forced-member", level, seed).answers["forced"]) for seed in range(12)}
    assert len(keys) > 4
    assert all(set(key) == {True, False} for key in keys)


@pytest.mark.parametrize(
    ("method", "scaler"),
    [("0-10", MinMaxScaler((0, 10))), ("0-1", MinMaxScaler()), ("z-score", StandardScaler())],
)
def test_scaling_agrees_with_scikit_learn(method, scaler):
    rng = np.random.default_rng(4)
    for _ in range(4):
        # The last feature is constant.
        points = rng.integers(-50, 50, (6, 3)) * [10, 1, 0]
        centres = rng.integers(-50, 50, (3, 3)) * [10, 1, 0]
        given = {"points": points.tolist(), "centres": centres.tolist(), "method": method}
        answers = solve("feature-scaling", **given).answers
        scaled = scaler.fit_transform(points)
        assert floats(answers["scaled_points"]) == pytest.approx(scaled)
        nearest = pairwise_distances_argmin(scaled, scaler.transform(centres))
        assert answers["assignment"] == list(nearest + 1)
        assert answers["raw_assignment"] == list(pairwise_distances_argmin(points, centres) + 1)


def test_a_long_table_is_stated_in_full_and_its_z_scores_are_decimals():
    points = np.random.default_rng(1).integers(0, 99, (60, 2)) * [10, 1]
    given = {"points": points.tolist(), "centres": points[:2].tolist(), "method": "z-score"}
    problem = solve("feature-scaling", **given)
    scaled = StandardScaler().fit_transform(points)
    assert problem.answers["assignment"] == list(pairwise_distances_argmin(scaled, scaled[:2]) + 1)
    assert all(f"({x},{y})" in problem.question for x, y in points)
    (x, y), places = scaled[-1], problem.parts[1].places
    assert f"({x:.{places}f},{y:.{places}f})" in problem.parts[1].shown
    assert "sqrt" not in problem.parts[1].shown


def test_known_ranges_are_used_in_place_of_the_points_own():
    given = {"points": "(141,3)", "centres": "(64,3) (150,5)", "lows": "(64,2)", "highs": "(218,5)"}
    answers = solve("feature-scaling", **given).answers
    assert answers["scaled_points"] == [["5", str(Fraction(10, 3))]]
    assert (answers["raw_assignment"], answers["assignment"]) == ([2], [1])


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_scaling_always_moves_a_drawn_point(level):
    for seed in range(8):
        answers = drawn("feature-scaling", level, seed).answers
        assert answers["assignment"] != answers["raw_assignment"]


SCALING = {"points": "(1,2) (3,4)", "centres": "(1,2) (3,3)"}


@pytest.mark.parametrize(
    ("kind", "given", "message"),
    [
        ("boundary", {"centres": "(1,1)"}, "Give two"),
        ("boundary", {"centres": "(1,1) (2,0) (1,1)"}, "1 and 3 are equal"),
        ("boundary", {"centres": "(1,1,0) (2,0,0)"}, "3 coordinates"),
        ("forced-member", {"members": "(0,0) (1,1)", "candidates": "1, 2"}, "coordinates differ"),
        ("forced-member", {"members": list(range(21)), "candidates": [1]}, "limit is 20"),
        ("feature-scaling", SCALING | {"lows": "(0,0)"}, "together"),
        ("feature-scaling", SCALING | {"lows": "(0,5)", "highs": "(9,5)"}, "Feature 2"),
        ("feature-scaling", SCALING | {"method": "log"}, "z-score"),
    ],
)
def test_bad_givens_are_refused(kind, given, message):
    with pytest.raises(InputError, match=message):
        solve(kind, **given)
