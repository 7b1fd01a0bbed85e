"""Linear classifiers and SVMs, against published answers, scipy and scikit-learn."""

import json
from pathlib import Path

import numpy as np
import pytest
import sympy
from byhand.question_bank.linear_models.algorithms import margins
from scipy.optimize import approx_fprime, minimize
from scipy.special import expit, logit
from sklearn.datasets import load_iris
from sklearn.linear_model import Perceptron
from sklearn.metrics import log_loss
from sklearn.svm import SVC

import byhand
from byhand.authoring.bank import Bank
from byhand.authoring.drawing import draw
from byhand.authoring.finishing import finish
from byhand.authoring.finishing import solved as worked_out
from byhand.authoring.rng import Rng
from byhand.authoring.shape_choice import choose_shape
from byhand.checks.faults import key_faults, text_faults
from byhand.checks.steps import step_faults
from byhand.errors import InputError
from byhand.maths.exact import Q
from byhand.maths.points import dot, point
from byhand.record.run import Style
from helpers import drawn, solve
from linear_references import is_separable, perceptron, svm, with_ones

DATA = Path(__file__).parents[1] / "data"
CASES = json.loads((DATA / "published-linear-models.json").read_text("utf-8"))
LEVELS = ("easy", "medium", "hard")
seeds = pytest.mark.parametrize("seed", range(16))


def floats(value):
    if isinstance(value, list):
        return np.array([floats(entry) for entry in value])
    return float(sympy.sympify(value))


def solved(kind, **given):
    """The answers to a user's numbers, once the working has been found free of faults."""
    plain = {n: v.tolist() if isinstance(v, np.ndarray) else v for n, v in given.items()}
    problem = solve(kind, **plain)
    assert [*text_faults(problem), *key_faults(problem, Bank()), *step_faults(problem)] == []
    return problem.answers


def crowded(seed):
    """Points from so small a box that ties, repeats and the origin are common."""
    rng = np.random.default_rng(seed)
    count, size = rng.integers(2, 7), rng.integers(1, 4)
    points = rng.integers(-2, 3, (count, size))
    y = np.where(points @ rng.integers(-2, 3, size) + rng.integers(-1, 2) >= 0, 1, -1)
    y[0] = -y[1] if len(set(y)) == 1 else y[0]
    return rng, points, y, bool(seed % 2)


def yes(flag):
    return "yes" if flag else "no"


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_the_published_answers_are_reproduced(case):
    answers = byhand.solve(case["kind"], **case["given"]).answers
    for name, value in case["answers"].items():
        gaps = np.subtract(*(np.array(sympy.sympify(each)) for each in (answers[name], value)))
        assert all(sympy.simplify(gap) == 0 for gap in np.ravel(gaps)), name


def assert_proved(points, y, has_bias, c):
    """The exact conditions for an optimum hold, or the proof that there is none does."""
    exact, signs = [point(*map(int, row)) for row in points], [int(label) for label in y]
    if c:
        found = margins.soft_margin(exact, signs, has_bias, c)
    else:
        found = margins.hard_margin(exact, signs, has_bias)
    alpha = found[-1]
    multiples = tuple(a * sign for a, sign in zip(alpha, signs, strict=True))
    added = tuple(dot(multiples, axis) for axis in zip(*exact, strict=True))
    assert min(alpha) >= 0
    assert not has_bias or sum(multiples) == 0
    if isinstance(found, margins.Overlap):
        assert any(alpha)
        assert not any(added)
        return
    assert added == found.weights
    for x, sign, a in zip(exact, signs, alpha, strict=True):
        margin = sign * (dot(found.weights, x) + found.intercept)
        assert (margin >= 1 or a == c) and (margin <= 1 or a == 0) and (not c or a <= c)


@pytest.mark.parametrize("count", [200, pytest.param(5_000, marks=pytest.mark.sweep)])
def test_the_solver_proves_its_answer_on_degenerate_data(count):
    for seed in range(count):
        rng, points, y, has_bias = crowded(seed)
        more = rng.integers(-2, 3, (rng.integers(0, 12), points.shape[1]))
        assert_proved(points, y, has_bias, None)
        points, y = np.vstack([points, more]), np.append(y, rng.choice([-1, 1], len(more)))
        for c in (None, Q(1, 10), Q(1), Q(50)):
            assert_proved(points, y, has_bias, c)


@seeds
def test_a_hard_margin_is_scipys(seed):
    rng, points, y, has_bias = crowded(seed)
    test = rng.integers(-3, 4, points.shape[1])
    given = {"points": points, "y": y, "bias": yes(has_bias), "test": test}
    if not is_separable(points, y, has_bias):
        with pytest.raises(InputError, match="has no solution"):
            solved("hard-svm", **given)
        return
    answers, (w, b, _) = solved("hard-svm", **given), svm(points, y, has_bias)
    assert np.allclose(floats(answers["weights"]), w, atol=1e-5)
    assert np.isclose(floats(answers.get("intercept", 0)), b, atol=1e-5)
    assert np.isclose(floats(answers["width"]), 2 / np.linalg.norm(w))
    assert np.isclose(floats(answers["distance"]), abs(w @ test + b) / np.linalg.norm(w), atol=1e-5)
    assert answers["support_vectors"] == list(np.isclose(y * (points @ w + b), 1))


@seeds
def test_a_soft_margin_is_scipys(seed):
    _, points, y, has_bias = crowded(seed)
    c = (0.25, 1, 5)[seed % 3]
    w, b, objective = svm(points, y, has_bias, c)
    answers = solved("svm-slack", points=points, y=y, C=c, bias=yes(has_bias))
    assert np.allclose(floats(answers["weights"]), w, atol=1e-4)
    assert np.isclose(floats(answers["objective"]), objective, atol=1e-6)
    # Where several biases are optimal, the key's must do as well as scipy's.
    slacks, scipys = (
        np.maximum(0, 1 - y * (points @ w + bias))
        for bias in (floats(answers.get("intercept", 0)), b)
    )
    assert np.allclose(floats(answers["slacks"]), slacks, atol=1e-4)
    assert np.isclose(slacks.sum(), scipys.sum(), atol=1e-4)


@pytest.mark.parametrize(("points", "c"), [([[1], [2]], 1), ([[-1, 0], [3, 1]], 0.01)])
def test_of_several_optimal_biases_the_middle_one_is_taken_as_scikit_learn_does(points, c):
    given = {"points": points, "y": [-1, 1], "c": c, "bias": "yes"}
    fitted = SVC(kernel="linear", C=c).fit(points, [-1, 1])
    assert np.isclose(floats(solved("svm-slack", **given)["intercept"]), fitted.intercept_[0])
    assert "in the middle of their range" in solve("svm-slack", **given).question


def test_the_iris_data_give_scikit_learns_machines():
    iris = load_iris()
    words = iris.target_names[iris.target]
    hard = solved("hard-svm", points=iris.data[:100], y=words[:100], bias="yes")
    soft = solved("svm-slack", points=iris.data[50:], y=words[50:], c=1, bias="yes")
    for answers, rows, c in ((hard, slice(100), 1e6), (soft, slice(50, 150), 1)):
        fitted = SVC(kernel="linear", C=c, tol=1e-8).fit(iris.data[rows], words[rows])
        assert np.allclose(floats(answers["weights"]), fitted.coef_[0], atol=1e-3)
        assert np.isclose(floats(answers["intercept"]), fitted.intercept_[0], atol=5e-3)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seed", range(4))
def test_drawn_machines_are_scipys(level, seed):
    problem = drawn("hard-svm", level, seed)
    given = problem.given
    if "weights" not in given:
        w, *_ = svm(floats(given["points"]), floats(given["y"]), given["bias"] == "yes")
        assert np.allclose(floats(problem.answers["weights"]), w, atol=1e-5)
    problem = drawn("svm-slack", "hard", 10 * LEVELS.index(level) + seed)
    points, y, alpha = map(
        floats, (*map(problem.given.get, ("points", "y")), problem.answers["alpha"])
    )
    w, _, objective = svm(points, y, c=floats(problem.given["c"]))
    assert np.allclose(floats(problem.given["weights"]), w, atol=1e-4)
    assert np.allclose((alpha * y) @ points, w, atol=1e-4)
    assert np.allclose([floats(problem.answers["objective"]), alpha.sum() - w @ w / 2], objective)


@pytest.mark.parametrize(
    ("kernel", "options"),
    [
        ("linear", {"kernel": "linear"}),
        ("(x.y+1)^2", {"kernel": "poly", "degree": 2, "coef0": 1, "gamma": 1}),
        ("rbf gamma=0.5", {"kernel": "rbf", "gamma": 0.5}),
    ],
)
def test_a_score_from_the_dual_is_scikit_learns(kernel, options):
    points, y = np.array([[1, 2], [2, 2], [2, -1], [0, -2], [-1, 0]]), np.array([1, -1, -1, 1, 1])
    fitted, alpha = SVC(**options).fit(points, y), np.zeros(5)
    alpha[fitted.support_] = abs(fitted.dual_coef_[0]).round(6)
    intercept = float(fitted.intercept_[0].round(6))
    given = {"alpha": alpha, "test": [1, 1], "kernel": kernel, "intercept": intercept}
    answers = solved("svm-from-dual", points=points, y=y, **given)
    assert np.isclose(floats(answers["score"]), fitted.decision_function([[1, 1]])[0], atol=1e-4)
    assert answers["label"] == 1 + (fitted.predict([[1, 1]])[0] > 0)


def test_multipliers_are_called_optimal_only_if_they_are():
    given = {"points": "(1,1) (3,3)", "y": "-1, 1", "bias": "yes"}
    problem = solve("svm-from-dual", **given, alpha="1/4, 1/4")
    assert (problem.answers["intercept"], "optimal or not" in problem.question) == ("-2", False)
    assert "optimal or not" in solve("svm-from-dual", **CASES[-2]["given"]).question


@pytest.mark.parametrize(("y", "label"), [("1, 0", "$0$"), ("spam, ham", "ham"), ("1, -1", "$-1$")])
def test_a_predicted_label_is_in_the_users_words_throughout(y, label):
    given = {"points": "(1,1) (-1,-1)", "y": y, "test": "1, -2"}
    problem = solve("svm-from-dual", **given, alpha="1/4, 1/4")
    assert f"and {label} otherwise" in problem.question
    assert problem.parts[-1].shown == label
    for solution in (problem.solution, solve("hard-svm", **given).solution):
        assert f"the label is {label}." in solution


def test_the_multipliers_are_asked_for_only_if_they_are_unique():
    assert "alpha" not in solved("hard-svm", points="(2,2) (-2,-2)", y="1, -1")
    assert solved("hard-svm", points="(2,2) (-3,-2)", y="1, -1")["alpha"] == ["1/8", "0"]


@seeds
@pytest.mark.parametrize("zero_score", ["positive", "mistake"])
def test_separability_is_a_linear_programmes(seed, zero_score):
    rng, points, y, _ = crowded(seed)
    y = rng.permutation(y)
    candidates = rng.integers(-2, 3, (3, points.shape[1]))
    given = {"points": points, "y": y, "zero_score": zero_score}
    holds = [is_separable(points, y), is_separable(points, y, bias=True), True]
    if zero_score == "positive":
        holds.insert(1, is_separable(points, y, zero_is_positive=True))
    assert solved("linear-separator", **given)["separable"] == holds.index(True) + 1
    scores = candidates @ points.T
    right = (scores >= 0) == (y > 0) if zero_score == "positive" else scores * y > 0
    answers = solved("linear-separator", **given, candidates=candidates)
    assert answers["separating"] == list(right.all(axis=1))


@seeds
def test_a_perceptron_run_is_a_plain_loops(seed):
    rng, points, y, has_bias = crowded(seed)
    rows = with_ones(points) if has_bias else points
    start, rate = rng.integers(-1, 2, rows.shape[1]), (1, 0.5)[seed % 3 == 0]
    given = {"points": points, "y": y, "weights": start, "rate": rate, "bias": yes(has_bias)}
    answers = solved("perceptron-run", **given)
    w, updates = perceptron(rows, y, start, rate, passes=200)
    assert (answers["converges"] == 1) == ((rows @ w >= 0) == (y > 0)).all()
    if answers["converges"] == 1:
        assert (list(floats(answers["final_weights"])), int(answers["updates"])) == (
            list(w),
            updates,
        )
    fitted = Perceptron(fit_intercept=False, shuffle=False, max_iter=3, tol=None, eta0=rate)
    fitted.fit(rows, y, coef_init=start.astype(float))
    answers = solved("perceptron-run", **given, passes=3, zero_score="mistake")
    assert np.allclose(floats(answers["final_weights"]), fitted.coef_[0])


def test_a_perceptron_that_cannot_stop_has_no_final_weights():
    iris = load_iris()
    for points, y in (
        ("(1,1) (-1,-1) (1,-1) (-1,1)", "1 1 0 0"),
        (iris.data[50:], iris.target[50:]),
    ):
        answers = solved("perceptron-run", points=points, y=y, bias="yes")
        assert (answers["converges"], "final_weights" in answers) == (2, False)


@seeds
def test_the_mistake_bound_is_from_the_widest_margin_and_holds(seed):
    _, points, y, has_bias = crowded(seed)
    rows = with_ones(points) if has_bias else points
    if not is_separable(rows, y):
        with pytest.raises(InputError, match="does not apply"):
            solved("mistake-bound", points=points, y=y, bias=yes(has_bias))
        return
    answers = solved("mistake-bound", points=points, y=y, bias=yes(has_bias), updates=1)
    bound = (rows**2).sum(axis=1).max() * 2 * svm(rows, y)[2]
    assert np.isclose(floats(answers["bound"]), bound)
    assert perceptron(rows, y, zero_is_mistake=True)[1] <= int(answers["most_mistakes"])


def test_a_radius_and_a_margin_may_be_roots():
    assert solved("mistake-bound", radius="√5", margin="1/sqrt(2)")["bound"] == "10"


@pytest.mark.parametrize("score", [-40, -2.5, 0, 0.25, 1, 300])
@pytest.mark.parametrize("threshold", [0.5, 0.75])
def test_a_logistic_prediction_is_scipys(score, threshold):
    given = {"weights": [score - 2, 1], "test": [2], "bias": "yes", "threshold": threshold}
    answers = solved("logistic-predict", **given)
    assert np.isclose(floats(answers["probability"]), expit(score), rtol=1e-12, atol=0)
    assert answers["label"] == 1 + (expit(score) >= threshold)
    assert np.isclose(floats(answers.get("threshold_score", 0)), logit(threshold))


@seeds
def test_a_logistic_step_follows_the_finite_differences_of_the_log_loss(seed):
    rng, points, y, has_bias = crowded(seed)
    rows, is_mean = with_ones(points) if has_bias else points, seed % 4 > 1
    start = rng.integers(-2, 3, rows.shape[1]) / 2 * (seed % 5 > 0)

    def loss(w):
        return log_loss(y, expit(rows @ w), normalize=is_mean)

    rules = {"bias": yes(has_bias), "logistic_loss": "mean" if is_mean else "sum"}
    labels = [y, (y + 1) // 2, np.where(y > 0, "yes", "no")][seed % 3]
    answers = solved("logistic-step", points=points, y=labels, weights=start, rate=0.3, **rules)
    assert np.isclose(floats(answers["loss"]), loss(start))
    moved = start - 0.3 * approx_fprime(start, loss)
    assert np.allclose(floats(answers["new_weights"]), moved, atol=1e-5)


def test_a_short_logistic_step_is_exact():
    given = {"points": [[1, 2], [-1, 1]], "y": [1, 0], "rate": 0.5}
    assert sympy.sympify(solved("logistic-step", **given)["loss"]) == 2 * sympy.log(2)
    answers = solved("logistic-step", **given, weights=[1, 1])
    found = [answers["loss"], answers["probabilities"][0], answers["new_weights"][1]]
    right = ["log(1 + exp(-3)) + log(2)", "1/(1 + exp(-3))", "3/4 + 1/(1 + exp(3))"]
    for key, value in zip(found, right, strict=True):
        assert sympy.simplify(sympy.sympify(key) - sympy.sympify(value)) == 0


@pytest.mark.parametrize(("precision", "key"), [(1, "0.73$"), (4, "0.73106$")])
def test_a_probability_is_printed_to_the_places_that_are_asked_for(precision, key):
    entry = Bank().entry("logistic-predict")
    outcome = worked_out(entry, {"weights": [1], "test": [1]})
    problem = finish(entry, outcome, style=Style(precision=precision))
    assert problem.parts[0].shown.endswith(key)


def test_the_working_tells_a_probability_from_one():
    assert "0.9999997" in solve("logistic-predict", weights=[7, 4], test=[1, 2]).solution


def test_a_huge_score_has_a_finite_loss():
    answers = solve("logistic-step", points=[500, 50], y=[0, 0], weights=[1]).answers
    assert np.allclose([floats(answers["loss"]), *floats(answers["gradient"])], 550)


@pytest.mark.parametrize(
    ("constraint", "at", "value", "maximum"),
    [
        ("w1 + w2 >= 1", "1, 2", "-2", "5"),
        ("w_1 + w_2 ≤ 1", "1, 2", "2", "oo"),
        (r"x + y \geq 3", "(1, 2)", "0", "5"),
        ("g(w) = 1 - x1*x2", "1/2, 1", "1/2", "oo"),
        ("(w1 - 1)^2 <= 2w2", "-1, 3", "-2", "10"),
    ],
)
def test_the_inner_maximum_is_the_objective_or_infinite(constraint, at, value, maximum):
    answers = solved("lagrangian", objective="f(w) = w1^2 + w2^2", constraint=constraint, point=at)
    assert (answers["constraint_values"], answers["inner_maximum"]) == ([value], maximum)


def test_infinity_is_an_option_whether_or_not_it_is_right():
    problems = [drawn("lagrangian", "easy", seed, choices=True) for seed in range(12)]
    assert {problem.answers["inner_maximum"] == "oo" for problem in problems} == {True, False}
    assert all("oo" in [option.value for option in problem.options] for problem in problems)


@pytest.mark.parametrize("seed", range(8))
def test_a_constrained_minimum_is_scipys(seed):
    rng = np.random.default_rng(seed)
    squares, (slopes, normal) = rng.integers(1, 4, 2), rng.choice([-3, -1, 1, 2], (2, 2))
    bound = rng.integers(-4, 5)
    answers = solved(
        "lagrangian",
        objective="{}*w1^2 + {}*w2^2 + ({})*w1 + ({})*w2".format(*squares, *slopes),
        constraint="({})*w1 + ({})*w2 >= {}".format(*normal, bound),
    )
    constraint = {"type": "ineq", "fun": lambda w: normal @ w - bound}
    found = minimize(
        lambda w: squares @ w**2 + slopes @ w, [0, 0], constraints=constraint, tol=1e-12
    )
    assert np.allclose(floats(answers["minimiser"]), found.x, atol=1e-5)
    assert np.isclose(floats(answers["minimum"]), found.fun)
    assert np.allclose(
        2 * squares * found.x + slopes, floats(answers["multiplier"]) * normal, atol=1e-4
    )


@pytest.mark.parametrize(
    ("kind", "given", "cause"),
    [
        ("hard-svm", {"points": "1, 2", "y": "-1, 1"}, "set bias to yes"),
        ("hard-svm", {"points": "1, 2", "y": "1, 1", "bias": "yes"}, "of one class"),
        ("hard-svm", {"points": "1, 2", "y": "1, 1", "weights": "0.5"}, "x1 times its score"),
        ("hard-svm", {"weights": "0, 0"}, "no boundary"),
        ("svm-slack", {"scores": "1, 2", "y": "1"}, "one score for each"),
        ("svm-from-dual", {"points": "1, 2", "y": "-1, 1", "alpha": "-1, 1"}, "never negative"),
        ("mistake-bound", {"radius": 1, "margin": 2}, "more than the radius"),
        ("logistic-predict", {"weights": "1, 2", "test": "3"}, "must be 1"),
        ("lagrangian", {"objective": "w^2", "constraint": "w = 1", "point": 1}, "one <= or >="),
        (
            "lagrangian",
            {"objective": "1/w", "constraint": "w <= 1", "point": 1},
            "not a polynomial",
        ),
        ("lagrangian", {"objective": "w1*w2", "constraint": "w1 <= 1"}, "Give a point"),
    ],
)
def test_numbers_that_make_no_problem_are_refused_with_the_cause(kind, given, cause):
    with pytest.raises(InputError, match=cause):
        solve(kind, **given)


@pytest.mark.parametrize("level", LEVELS)
def test_the_other_conventions_give_sound_questions(level):
    bank = Bank()
    kinds = [n for n, e in bank.entries.items() if e.topic in ("linear-classifiers", "svm")]
    others = {"bias": "yes", "zero_score": "mistake", "logistic_loss": "mean"}
    for kind in kinds:
        entry = bank.entry(kind)
        for seed in range(2):
            rng = Rng(kind, level, seed)
            shape = choose_shape(entry, level, rng, rules=others)
            problem = finish(entry, draw(entry, rng, shape))
            assert [*text_faults(problem), *key_faults(problem, bank), *step_faults(problem)] == []
            if kind != "lagrangian" and not {"radius", "scores"} & problem.given.keys():
                assert problem.given["bias"] == "yes" or "intercept" in problem.given
