"""The kinds on regression, against numpy, scipy, scikit-learn and published exercises."""

import json
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
import sympy
from scipy import stats
from scipy.optimize import approx_fprime, minimize_scalar
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.model_selection import KFold, LeaveOneOut, cross_val_predict

import byhand
from byhand.authoring.bank import Bank
from byhand.checks.faults import key_faults, text_faults
from byhand.checks.steps import step_faults
from byhand.errors import InputError
from helpers import record_of, solve

CASES = json.loads(
    (Path(__file__).parents[1] / "data" / "published-regression.json").read_text("utf-8")
)
SEEDS = range(12)
LOSSES = ("sum", "half", "mean")


def floats(value):
    if isinstance(value, list | tuple):
        return np.array([floats(entry) for entry in value])
    try:
        return float(Fraction(value))
    except ValueError:
        return float(sympy.sympify(value))


def worked(kind, **given):
    """Solves a user's numbers, and holds the wording to the standard of a drawn problem."""
    problem = solve(kind, **given)
    assert [*text_faults(problem), *key_faults(problem, Bank()), *step_faults(problem)] == []
    return problem


def users_data(seed, least=1):
    """Small, decimal or dependent data, with repeats and zeros left in."""
    rng = np.random.default_rng(seed)
    points = rng.integers(-2, 3, (rng.integers(least, 8), rng.integers(1, 5))) / (1, 10)[seed % 2]
    if seed % 4 == 0:
        points[:, -1] = 2 * points[:, 0]
    return {
        "points": points.tolist(),
        "y": (rng.integers(-20, 20, len(points)) / 4).tolist(),
        "test": rng.integers(-3, 4, points.shape[1]).tolist(),
        "bias": ("no", "no", "yes")[seed % 3],
        "squared_loss": LOSSES[seed // 2 % 3],
    }


def without(given, *names):
    return {name: value for name, value in given.items() if name not in names}


def drawn(kind):
    for level in ("easy", "medium", "hard"):
        for seed in range(6):
            yield record_of([kind], level, seed=seed).papers[0].questions[0]


def design(given, name="points"):
    points = np.atleast_2d(floats(given[name]))
    return np.insert(points, 0, 1, axis=1) if given.get("bias") == "yes" else points


def loss(given, weights):
    squares = (design(given) @ weights - floats(given["y"])) ** 2
    return {"sum": squares.sum(), "half": squares.sum() / 2, "mean": squares.mean()}[
        given["squared_loss"]
    ]


def assert_answers(problem, **expected):
    for name, value in expected.items():
        assert np.allclose(floats(problem.answers[name]), value, atol=1e-6), (name, problem.given)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_the_published_answers_are_reproduced(case):
    answers = byhand.solve(case["kind"], **case["given"]).answers
    for name, value in case["answers"].items():
        assert np.ravel(answers[name]).astype(str).tolist() == np.ravel(value).tolist()


def test_least_squares_is_numpys_shortest_solution():
    own = [worked("least-squares", **users_data(seed)) for seed in SEEDS]
    for problem in (*own, *drawn("least-squares")):
        given = problem.given
        weights, _, rank, _ = np.linalg.lstsq(design(given), floats(given["y"]), rcond=1e-9)
        predicted = design(given, "test") @ weights
        assert_answers(problem, weights=weights, error=loss(given, weights), prediction=predicted)
        assert ("no unique fit" in problem.question) == (rank < len(weights))


def test_a_gradient_step_follows_finite_differences():
    own = [
        worked("gradient-step", **without(users_data(seed), "test"), rate=0.02, steps=seed % 3 + 1)
        for seed in SEEDS
    ]
    for problem in (*own, *drawn("gradient-step")):
        given = problem.given
        start = weights = floats(given.get("weights", [0] * design(given).shape[1]))
        for _ in range(given["steps"]):
            # A central difference is exact for a quadratic.
            sides = [approx_fprime(weights, lambda w, g=given: loss(g, w), h) for h in (1, -1)]
            weights = weights - floats(given["rate"]) * np.mean(sides, axis=0)
        assert_answers(problem, new_weights=weights)
        if "test" not in given:
            assert_answers(problem, losses=[loss(given, start), loss(given, weights)])


def kernel_values(given, others):
    kernel, points = given["kernel"], floats(given["points"])
    if kernel["name"] == "rbf":
        return pairwise_kernels(points, others, "rbf", gamma=0.5 / floats(kernel["sigma"]) ** 2)
    degree, offset = kernel.get("degree", 1), floats(kernel.get("offset", 0))
    return pairwise_kernels(points, others, "poly", degree=degree, coef0=offset, gamma=1)


def test_kernel_regression_agrees_with_scikit_learns_kernels():
    kernels = ("linear", "(x.y+1)^2", "polynomial degree=3 offset=0", "rbf sigma=0.2")
    own = []
    for seed in SEEDS:
        data = without(users_data(seed), "bias", "squared_loss") | {"kernel": kernels[seed % 4]}
        own.append(worked("kernel-regression", **data, penalty=seed % 3 // 2))
        own.append(worked("kernel-regression", **without(data, "y"), alpha=data["y"]))
    for problem in (*own, *drawn("kernel-regression")):
        given = problem.given
        values = kernel_values(given, [floats(given["test"])])[:, 0]
        if "alpha" not in given:
            system = kernel_values(given, floats(given["points"]))
            system += floats(given["penalty"]) * np.eye(len(system))
            alpha = np.linalg.pinv(system, 1e-12) @ floats(given["y"])
            assert_answers(problem, coefficients=alpha, prediction=alpha @ values)
        elif "?" in given["alpha"]:
            alpha = [problem.answers["missing"] if a == "?" else a for a in given["alpha"]]
            assert np.isclose(floats(alpha) @ values, floats(given["predicted"]))
        else:
            assert_answers(problem, prediction=floats(given["alpha"]) @ values)


@pytest.mark.parametrize("alpha", ["?, -0.625, 3, 1", "α = (?, -5/8, 0, 0)", "? -0.625 2 2"])
def test_an_unknown_coefficient_is_typed_as_a_question_mark(alpha):
    points = "(1,0) (0,1) (-1,0) (0,-1)"
    problem = worked("kernel-regression", points=points, alpha=alpha, test="(1,1)", predicted=0)
    assert problem.answers == {"missing": "5/8"}


def test_exact_fits_are_those_with_no_residual():
    own = []
    for seed in SEEDS:
        data = users_data(seed)
        exact = (design(data).sum(axis=1) * 10).round().tolist()
        candidates = [exact, data["y"]]
        own.append(worked("fit-geometry", **without(data, "y", "test"), candidates=candidates))
    for problem in (*own, *drawn("fit-geometry")):
        if "exact" in problem.answers:
            x, labels = design(problem.given), floats(problem.given["candidates"])
            fitted = [np.allclose(x @ np.linalg.lstsq(x, y, rcond=1e-9)[0], y) for y in labels]
            assert list(problem.answers["exact"]) == fitted


@pytest.mark.parametrize("seed", range(6))
def test_changed_data_give_the_predicted_fit(seed):
    rules = {"bias": ("no", "yes")[seed % 2], "squared_loss": LOSSES[seed % 3]}
    rng = np.random.default_rng(seed)
    points, y = rng.integers(-5, 6, (6, 2)), rng.integers(-9, 9, 6)
    old = byhand.solve("least-squares", points=points.tolist(), y=y.tolist(), **rules).answers
    scales = [2, -0.5] if seed < 3 else [4]
    changes = {"feature_scale": scales, "label_scale": -3, "copies": 2}
    problem = worked("fit-geometry", weights=old["weights"], error=old["error"], **changes, **rules)
    new = {"points": np.tile(points * scales, (2, 1)).tolist(), "y": [*(-3.0 * y)] * 2, **rules}
    weights = np.linalg.lstsq(design(new), new["y"])[0]
    assert_answers(problem, new_weights=weights, new_error=loss(new, weights))


def test_ridge_agrees_with_scikit_learn():
    own = [
        worked("ridge", **users_data(seed), penalty=0.5, bias_penalty=("yes", "no")[seed % 2])
        for seed in SEEDS
    ]
    for problem in (*own, *drawn("ridge")):
        given = problem.given
        if "sum_xx" in given:
            system = floats(given["sum_xx"])
            system += floats(given["penalty"]) * np.eye(len(system))
            assert_answers(problem, weights=np.linalg.solve(system, floats(given["sum_xy"])))
            continue
        x, y = design(given), floats(given["y"])
        penalty = floats(given["penalty"]) * (len(y) if given["squared_loss"] == "mean" else 1)
        if (given["bias"], given["bias_penalty"]) == ("yes", "no"):
            fitted = Ridge(penalty).fit(x[:, 1:], y)
            weights = [fitted.intercept_, *fitted.coef_]
        else:
            weights = Ridge(penalty, fit_intercept=False).fit(x, y).coef_
        assert_answers(problem, weights=weights, plain_weights=np.linalg.pinv(x, 1e-9) @ y)


def test_ridge_from_two_numbers():
    problem = worked("ridge", sum_xx="14", sum_xy="28", penalty=7)
    assert_answers(problem, weights=[4 / 3], plain_weights=[2], ratio=2 / 3)


def test_ridge_or_lasso_agrees_with_a_direct_search():
    for problem in drawn("ridge-or-lasso"):
        given = problem.given
        if "plain_weights" in given:
            y, penalty = floats(given["plain_weights"]), floats(given["penalty"])
            ridge = Ridge(penalty, fit_intercept=False).fit(np.eye(len(y)), y)
            lasso = Lasso(penalty / (2 * len(y)), fit_intercept=False).fit(np.eye(len(y)), y)
            assert_answers(problem, ridge_weights=ridge.coef_, lasso_weights=lasso.coef_)
            continue
        candidates = floats(given["candidates"])
        if "method" not in given:
            plain, ridge, lasso = candidates[np.argsort(problem.answers["fits"])]
            assert np.isclose(np.ptp(ridge / plain), 0)
            moved = np.abs(plain - lasso).max()
            assert np.allclose(lasso, np.sign(plain) * np.maximum(np.abs(plain) - moved, 0))
            continue
        sizes = (np.abs(candidates) ** (2 if given["method"] == "ridge" else 1)).sum(axis=1)
        losses = floats(given.get("losses") or [loss(given, each) for each in candidates])
        if "budget" in given:
            scores = np.where(sizes <= floats(given["budget"]), losses, np.inf)
        else:
            scores = losses + floats(given["penalty"]) * sizes
        assert_answers(problem, sizes=sizes, best=scores.argmin() + 1)


@pytest.mark.parametrize(
    ("kind", "given"),
    [
        ("ridge-or-lasso", {"candidates": "(3,3) (1,3) (2,1)", "losses": "1, 4, 4", "budget": 10}),
        ("validation-choice", {"errors": "5 5; 1 3; 2 2"}),
    ],
)
def test_every_tied_choice_is_right(kind, given):
    problem = worked(kind, **given, **({"method": "ridge"} if "budget" in given else {}))
    assert (problem.answers["best"], problem.parts[-1].also) == (2, (3,))


def density(given, role):
    if f"{role}_scale" in given:
        return stats.laplace(scale=floats(given[f"{role}_scale"]))
    return stats.norm(
        scale=floats(given.get(f"{role}_sd") or floats(given[f"{role}_variance"]) ** 0.5)
    )


@pytest.mark.parametrize("noise", ["variance", "sd", "scale"])
@pytest.mark.parametrize("prior", ["variance", "sd", "scale"])
def test_the_penalty_is_the_ratio_of_the_log_densities(noise, prior):
    given = {f"noise_{noise}": 3, f"prior_{prior}": 0.4}
    problem = worked("noise-and-prior", **given)
    costs = {role: -np.diff(density(given, role).logpdf([0, 1])) for role in ("noise", "prior")}
    assert_answers(problem, penalty=costs["prior"] / costs["noise"])
    assert_answers(problem, loss=1 + (noise == "scale"), regulariser=1 + (prior == "scale"))
    method = "lasso" if prior == "scale" else "ridge"
    asked = {"penalty": problem.answers["penalty"], "method": method}
    back = worked("noise-and-prior", **without(given, f"prior_{prior}"), **asked)
    assert_answers(back, prior_width=0.16 if prior == "sd" else 0.4)


def test_the_estimate_maximises_the_posterior():
    zero = worked("noise-and-prior", noise_sd=3, prior_scale=1, points="1, 2", y="1, -2")
    for problem in (zero, *drawn("noise-and-prior")):
        if "points" in (given := problem.given):
            noise, prior = density(given, "noise"), density(given, "prior")
            x, y = floats(given["points"])[:, 0], floats(given["y"])

            def cost(w, noise=noise, prior=prior, x=x, y=y):
                return -noise.logpdf(y - w * x).sum() - prior.logpdf(w)

            assert_answers(problem, estimate=minimize_scalar(cost).x)


def test_leaving_one_out_agrees_with_scikit_learn():
    own = [
        worked(
            "leave-one-out",
            **without(users_data(seed, least=2), "test", "squared_loss"),
            **({"held_out": 2} if seed % 5 == 0 else {}),
        )
        for seed in SEEDS
    ]
    for problem in (*own, *drawn("leave-one-out")):
        given = problem.given
        model, y = LinearRegression(fit_intercept=False), floats(given["y"])
        errors = (cross_val_predict(model, design(given), y, cv=LeaveOneOut()) - y) ** 2
        if "held_out" in given:
            assert_answers(problem, fold_error=errors[given["held_out"] - 1])
        else:
            assert_answers(problem, error=errors.mean())


def test_validation_counts_scikit_learns_splits_and_takes_the_least_mean():
    own = [worked("validation-choice", n=n, folds=k) for n, k in ((10, 3), (7, 7), (2, 2), (9, 2))]
    for problem in (*own, *drawn("validation-choice")):
        given = problem.given
        if "errors" in given:
            assert_answers(problem, best=floats(given["errors"]).mean(axis=1).argmin() + 1)
            continue
        used = round(given["n"] * (1 - floats(given["test_share"])))
        sizes = [len(train) for train, _ in KFold(given["folds"]).split(range(used))]
        fits = len(sizes) * given["settings"] + (given["refit"] == "yes")
        assert_answers(problem, fits=fits, size=min(sizes))


@pytest.mark.parametrize(
    ("kind", "given", "cause"),
    [
        ("gradient-step", {"points": "1, 2", "y": "1, 2", "weights": "1, 1", "rate": 1}, "bias"),
        ("kernel-regression", {"points": "1, 2", "test": 3}, "alpha"),
        (
            "kernel-regression",
            {"points": "1, 2", "alpha": "?, 1", "test": -1, "predicted": 2},
            "says nothing",
        ),
        (
            "kernel-regression",
            {"points": "0, 0.0001, 0.0002, 0.0003", "y": "1, 2, 0, 4", "kernel": "rbf"},
            "singular",
        ),
        ("fit-geometry", {"weights": "1, 2", "feature_scale": "1, 0"}, "multiplied by 0"),
        ("ridge", {"sum_xx": "1 2; 2 1", "sum_xy": "1, 1", "penalty": 1}, "No data"),
        ("ridge", {"sum_xx": "1 1; 1 1", "sum_xy": "1, 2", "penalty": 1}, "No data"),
        ("ridge", {"points": "1, 2", "y": "1, 2", "penalty": -1}, "negative"),
        ("ridge-or-lasso", {"candidates": "(1,2) (2,3) (1,1)"}, "told apart"),
        (
            "ridge-or-lasso",
            {"candidates": "(3,3) (4,1)", "losses": "1, 2", "budget": 2, "method": "lasso"},
            "within the budget",
        ),
        ("noise-and-prior", {"prior_sd": 2}, "noise_variance"),
        ("leave-one-out", {"points": [[1]], "y": [2]}, "one point"),
        ("validation-choice", {"n": 3, "folds": 4}, "a point in each"),
    ],
)
def test_what_has_no_answer_is_refused_with_its_cause(kind, given, cause):
    with pytest.raises(InputError, match=cause):
        solve(kind, **given)


@pytest.mark.parametrize("points", ["0, 1", "0, 20"])
def test_what_is_solved_in_decimals_is_never_called_equal(points):
    problem = worked("kernel-regression", points=points, y="1, 2", kernel="rbf", test=40)
    assert r"\boldsymbol\alpha\approx" in problem.solution
    assert r"$$\hat y\approx" in problem.solution
    assert all(part.rough for part in problem.parts[1:])


def test_an_unknown_rbf_coefficient_has_a_closed_form():
    given = {"points": "0, 2", "alpha": "?, 1", "kernel": "rbf", "test": 1, "predicted": 2}
    missing = worked("kernel-regression", **given).answers["missing"]
    assert sympy.sympify(missing) == 2 * sympy.exp(sympy.Rational(1, 2)) - 1


def test_a_slip_that_leaves_a_singular_matrix_is_given_no_value():
    problem = worked("kernel-regression", points="0, 2, 1", y="0, -48, -17", test=-4)
    assert [list(mistake.values) for mistake in problem.mistakes] == [["prediction"]] * 2


def test_a_label_of_zero_takes_no_minus_sign():
    problem = worked("fit-geometry", points="(1,0) (0,1) (-1,-1)", candidates="(0,8,-8) (1,1,1)")
    assert "$0-8=-8$" in problem.solution


def test_the_lasso_moves_twice_as_far_under_half_the_loss():
    given = {"plain_weights": "3, -1.5, -5", "penalty": 2, "squared_loss": "half"}
    lasso = Lasso(2 / 3, fit_intercept=False).fit(np.eye(3), [3, -1.5, -5])
    problem = worked("ridge-or-lasso", **given)
    assert_answers(problem, lasso_weights=lasso.coef_, ridge_weights=[1, -0.5, -5 / 3])


@pytest.mark.parametrize(("budget", "allowed"), [(5, [True, False]), (1, [False, False])])
def test_a_budget_without_losses_says_which_candidates_it_allows(budget, allowed):
    problem = worked("ridge-or-lasso", candidates="(1,2) (0,3)", method="ridge", budget=budget)
    assert list(problem.answers["within_budget"]) == allowed


@pytest.mark.parametrize(
    ("given", "answers"),
    [
        ({"n": 100, "folds": 5, "penalties": "0.1, 1, 10"}, {"fits": 15, "size": 80}),
        ({"errors": "5 6 7; 3 4 5", "folds": 3}, {"means": [6, 4], "best": 2}),
        ({"errors": "5, 6, 10", "folds": 3}, {"means": [7]}),
        ({"errors": "6, 5, 10", "folds": 3, "penalties": "0, 1, 2"}, {"best": 2}),
        ({"errors": "6, 5, 10", "folds": 5}, {"best": 2}),
    ],
)
def test_validation_uses_every_input_that_it_is_given(given, answers):
    assert_answers(worked("validation-choice", **given), **answers)
