import numpy as np
import pytest
from sklearn.cluster import KMeans
from sympy import Rational

from byhand.errors import InputError
from byhand.marking.marker import mark
from byhand.record.problem import LEVELS
from helpers import drawn, solve


def floats(points):
    return np.array([[float(Rational(x)) for x in point] for point in points])


def test_the_widest_gap_is_not_always_the_best_cut():
    problem = solve("best-split", points="0, 3, 6, 9, 13", k=2)
    assert (problem.answers["assignment"], problem.answers["objective"]) == ([1, 1, 1, 2, 2], "26")
    assert mark(problem, {"objective": "45"})["objective"].mistake == "widest-gap"


def test_any_optimal_split_is_right():
    problem = solve("best-split", points="(0,0) (1,0) (0,1) (1,1)", k=2)
    verdicts = [
        mark(problem, {"assignment": text})["assignment"].verdict
        for text in ("1,1,2,2", "2,1,2,1", "1,2,2,1")
    ]
    assert verdicts == ["right", "right", "wrong"]
    assert "There is a tie" in problem.solution


def test_a_split_that_is_too_long_to_argue_says_so():
    problem = solve("best-split", points=list(range(30)), k=3)
    assert problem.answers["objective"] == "495/2"
    assert "by computer" in problem.solution


@pytest.mark.parametrize("level", LEVELS)
def test_drawn_splits_are_argued_in_full(level):
    for seed in range(10):
        assert "**Compare.**" in drawn("best-split", level, seed).solution


@pytest.mark.parametrize("level", LEVELS)
def test_two_starts_agree_with_scikit_learn(level):
    for seed in range(4):
        problem = drawn("two-starts", level, seed)
        starts = (floats(problem.given[name]) for name in ("centres", "other_centres"))
        a, b = (
            KMeans(len(start), init=start, n_init=1, tol=0)
            .fit(floats(problem.given["points"]))
            .inertia_
            for start in starts
        )
        assert float(Rational(problem.answers["objective_a"])) == pytest.approx(a)
        assert float(Rational(problem.answers["gap"])) == pytest.approx(abs(a - b))
        assert problem.answers["stuck"] == (3 if a == pytest.approx(b) else 1 if a > b else 2)


def test_two_starts_can_both_miss_the_optimum():
    problem = solve("two-starts", points="0, 4, 7", centres="2, 7", other_centres="3, 8")
    assert (problem.answers["stuck"], problem.answers["gap"]) == (3, "0")
    assert "$F=4.5$" in problem.check


def test_two_starts_need_one_k():
    with pytest.raises(InputError, match="same k"):
        solve("two-starts", points="0, 4, 7", centres="2, 7", other_centres="3")
