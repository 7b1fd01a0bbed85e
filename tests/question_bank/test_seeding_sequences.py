import math
import random
from fractions import Fraction
from itertools import permutations

import pytest
from scipy.spatial.distance import cdist
from sympy import sympify

from byhand.errors import InputError
from helpers import solve


def some_points(seed, count):
    return random.Random(seed).sample([[x, y] for x in range(-2, 3) for y in range(3)], count)


def nearest(points, centres):
    return [round(value) for value in cdist(points, centres, "sqeuclidean").min(axis=1)]


def chance(points, order):
    result = Fraction(1, len(points))
    for turn in range(1, len(order)):
        weights = nearest(points, order[:turn])
        result *= Fraction(weights[points.index(order[turn])], sum(weights))
    return result


@pytest.mark.parametrize(("seed", "k"), [(0, 1), (1, 2), (2, 3), (3, 3)])
def test_sequences_and_their_expected_objective(seed, k):
    points, expected, whole = some_points(seed, 4), 0, 0
    for order in permutations(points, k):
        answers = solve("kmeanspp-sequence", points=points, centres=order).answers
        assert Fraction(answers["probability"]) == chance(points, order)
        whole += Fraction(answers["probability"])
        expected += chance(points, order) * sum(nearest(points, order))
    assert whole == 1
    assert Fraction(solve("kmeanspp-bound", points=points, k=k).answers["expected"]) == expected


@pytest.mark.parametrize(
    ("points", "centres", "probability"),
    [("0, 0, 1, 3, 3", "0, 3", "36/95"), ("0, 1, 3", "1, 1", "0"), ("5", "5", "1")],
)
def test_repeats(points, centres, probability):
    problem = solve("kmeanspp-sequence", points=points, centres=centres)
    assert problem.answers["probability"] == probability


def test_a_long_table_shows_the_point_that_is_picked():
    solution = solve("farthest-first", points=list(range(30)), centres=[0], k=2).solution
    assert r"| $\mathbf x_{30}$ | $(29-0)^2=841$ |" in solution


def test_either_order():
    problem = solve("kmeanspp-sequence", points="0, 1, 3", centres="0, 3", order="either")
    assert Fraction(problem.answers["either_order"]) == (Fraction(9, 10) + Fraction(9, 13)) / 3


@pytest.mark.parametrize("seed", range(20))
def test_farthest_first_takes_the_earliest_farthest_point(seed):
    points = some_points(seed, 7)
    given = [[9, 9], points[0]][seed % 2 :]
    centres = list(given)
    while len(centres) < 5:
        weights = nearest(points, centres)
        centres.append(points[weights.index(max(weights))])
    answers = solve("farthest-first", points=points, centres=given, k=5).answers
    assert [list(map(int, centre)) for centre in answers["centres"]] == centres
    assert int(answers["objective"]) == sum(nearest(points, centres))


@pytest.mark.parametrize(("claim", "answer"), [("on-average", 1), ("every-run", 2)])
def test_the_bound(claim, answer):
    answers = solve("kmeanspp-bound", optimum=10, k=3, claim=claim).answers
    assert float(sympify(answers["bound"])) == pytest.approx(80 * (math.log(3) + 2))
    assert answers["promised"] == answer


def test_one_seeding_can_break_the_bound():
    points = [[0], [1], [100]]
    bound = sympify(solve("kmeanspp-bound", points=points, k=2).answers["bound"])
    assert chance(points, points[:2]) > 0
    assert sum(nearest(points, points[:2])) > bound


@pytest.mark.parametrize(
    ("kind", "given", "message"),
    [
        ("kmeanspp-sequence", {"points": "0, 1", "centres": "0, 2"}, "Centre 2 is not one"),
        ("kmeanspp-sequence", {"points": "0, 0", "centres": "0, 0"}, "at most 1"),
        ("kmeanspp-sequence", {"points": "0, 1", "centres": "0", "order": "either"}, "two diff"),
        ("farthest-first", {"points": "0, 1, 1", "centres": "0", "k": 3}, "at most 2"),
        ("farthest-first", {"points": "0, 1", "centres": "0, 1", "k": 1}, "counts those too"),
        ("kmeanspp-next", {"points": "0, 1, 1", "centres": "1, 0"}, "already chosen"),
        ("kmeanspp-bound", {"k": 2}, "either points"),
        ("kmeanspp-bound", {"points": list(range(9)), "k": 3}, "504 seedings"),
    ],
)
def test_bad_input(kind, given, message):
    with pytest.raises(InputError, match=message):
        solve(kind, **given)
