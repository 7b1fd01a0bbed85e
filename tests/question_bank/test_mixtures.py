"""Mixtures and EM, against scipy and scikit-learn, and marked as people really round."""

import itertools

import numpy as np
import pytest
from scipy import stats
from sklearn.mixture import GaussianMixture

from byhand.authoring.bank import Bank
from byhand.checks.faults import key_faults, text_faults
from byhand.errors import InputError
from byhand.marking.marker import mark
from estimates import draws, floats, verdicts
from helpers import solve

UPDATES = ("new_weights", "new_means", "new_variances")
ONE_ROUND = pytest.mark.filterwarnings("ignore:Best performing initialization")


def parameters(given):
    means = floats(given["means"])
    weights = floats(given["weights"]) if "weights" in given else np.ones(len(means)) / len(means)
    return means, np.broadcast_to(floats(given["variances"]), means.shape), weights


def scikit_round(given):
    means, variances, weights = parameters(given)
    start = {"means_init": means[:, None], "precisions_init": 1 / variances}
    mixture = GaussianMixture(
        len(means), covariance_type="spherical", reg_covar=0, max_iter=1, tol=1e9,
        init_params="random", weights_init=weights, **start,
    )  # fmt: skip
    return mixture.fit(floats(given["points"])[:, None])


def assert_agrees_with_scikit(problem):
    fitted = scikit_round(problem.given)
    wanted = fitted.weights_, fitted.means_.ravel(), fitted.covariances_
    for name, value in zip(UPDATES, wanted, strict=True):
        if name in problem.answers:
            assert floats(problem.answers[name]) == pytest.approx(value, abs=1e-9), name
    return fitted


@ONE_ROUND
def test_a_round_agrees_with_scikit_learn():
    for problem in draws("em-round", 5):
        fitted, points = assert_agrees_with_scikit(problem), floats(problem.given["points"])
        means, variances, weights = parameters(problem.given)
        joint = weights * stats.norm.pdf(points[:, None], means, variances**0.5)
        shares = joint / joint.sum(axis=1, keepdims=True)
        assert floats(problem.answers["responsibilities"]) == pytest.approx(shares)
        assert floats(problem.answers["responsibility"]) == pytest.approx(shares[0, 0])
        if "new_variances" in problem.answers:
            after = fitted.score(points[:, None]) * len(points)
            assert f"${np.log(joint.sum(axis=1)).sum():.3f}$ to ${after:.3f}$" in problem.check


@ONE_ROUND
def test_a_large_sample_is_summarised_and_said_to_be_in_decimals():
    points = np.round(np.random.default_rng(1).normal([0, 4, 9], 1.5, (90, 3)).ravel(), 3)
    problem = solve("em-round", points=points.tolist(), means="1, 3, 8", variances="1, 2, 3")
    assert_agrees_with_scikit(problem)
    assert [part.name for part in problem.parts] == list(UPDATES)
    assert "no short exact form" in problem.solution
    assert len(problem.solution) < 4000


def test_tiny_units_do_not_pass_for_a_collapse():
    large = solve("em-round", points="1, 2, 5", means="1, 4", variances=2)
    small = solve("em-round", points="1e-7, 2e-7, 5e-7", means="1e-7, 4e-7", variances="2e-14")
    variances = floats(small.answers["new_variances"]) * 1e14
    assert variances == pytest.approx(floats(large.answers["new_variances"]))


def test_the_m_step_agrees_with_numpys_weighted_averages():
    for problem in draws("m-step", 6):
        points, answers = floats(problem.given["points"]), problem.answers
        table = floats(problem.given["responsibilities"])
        assert floats(answers["new_weights"]) == pytest.approx(table.mean(axis=0))
        for j, column in enumerate(table.T):
            assert int(answers["new_means"][j]) == pytest.approx(np.average(points, weights=column))
            if "new_variances" in answers:
                variance = np.cov(points, aweights=column, ddof=0)
                assert floats(answers["new_variances"][j]) == pytest.approx(variance)
            if "limit" in answers:
                assert floats(answers["limit"][j]) == pytest.approx(points[column > 0.5].mean())


def test_hard_responsibilities_give_lloyds_update():
    soft = solve("m-step", points="1, 2, 6, 9", responsibilities="1 0; 1 0; 0 1; 0 1")
    lloyd = solve("lloyd-round", points="1, 2, 6, 9", centres="1, 9")
    assert [[mean] for mean in soft.answers["new_means"]] == lloyd.answers["centres"]


def test_responsibilities_are_read_by_row_by_column_or_for_one_component():
    ways = ("0.9 0.1; 0.8 0.2; 0.1 0.9", "0.9 0.8 0.1; 0.1 0.2 0.9", "0.9, 0.8, 0.1")
    for way in ways:
        answers = solve("m-step", points="1, 2, 3", responsibilities=way).answers
        assert answers["new_means"] == ["14/9", "8/3"]


def test_the_density_and_the_count_agree_with_scipy_and_scikit_learn():
    names = {"full": "full", "diagonal": "diag", "spherical": "spherical", "shared": "tied"}
    for problem in draws("mixture-density"):
        given, (means, variances, weights) = problem.given, parameters(problem.given)
        density = weights @ stats.norm.pdf(floats(given["point"]), means, variances**0.5)
        assert floats(problem.answers["density"]) == pytest.approx(density, rel=1e-12)
        assert "exp" in problem.answers["density"]
        counted = GaussianMixture(given["components"], covariance_type=names[given["covariance"]])
        counted.means_ = np.zeros((given["components"], given["dimensions"]))
        assert problem.answers["parameters"] == counted._n_parameters()


def by_hand(given, powers, products, shares, in_full, shortcut):
    """A round on a calculator, writing each sort of number to its own number of places."""
    points, (means, variances, weights) = floats(given["points"])[:, None], parameters(given)

    def written(values, places):
        # Halves go up, as they do at school.
        return np.round(values + 1e-12 * np.sign(values), places)

    bells = np.exp(-((points - means) ** 2) / (2 * variances))
    if in_full:
        densities = written(bells / np.sqrt(2 * np.pi * variances), powers)
    else:
        densities = written(bells, powers) / (variances**0.5 if np.ptp(variances) else 1)
    scores = written(weights * densities, products)
    table = written(scores / scores.sum(axis=1, keepdims=True), shares)
    counts = table.sum(axis=0)
    new_means = written((table * points).sum(axis=0) / counts, 2)
    if shortcut:
        new_variances = (table * points**2).sum(axis=0) / counts - new_means**2
    else:
        new_variances = written(table * (points - new_means) ** 2, 3).sum(axis=0) / counts
    results = written(counts / len(points), 3), new_means, written(new_variances, 2)
    typed = {
        name: ", ".join(f"{value:.{places}f}" for value in values)
        for name, values, places in zip(UPDATES, results, (3, 2, 2), strict=True)
    }
    rows = (f"({a:.{shares}f}, {b:.{shares}f})" for a, b in table)
    return {"responsibilities": ", ".join(rows), **typed}


HABITS = list(itertools.product((3, 4), (3, 4, 9), (3, 4), (False, True), (False, True)))


def test_honest_rounding_along_the_way_keeps_its_marks():
    lost = scripts = 0
    for number, problem in enumerate(draws("em-round", 4)):
        for habit in HABITS[number % 7 :: 7][:6]:
            typed = by_hand(problem.given, *habit)
            found = verdicts(problem, **{part.name: typed[part.name] for part in problem.parts})
            lost, scripts = lost + ("wrong" in found.values()), scripts + 1
    assert (lost, scripts) == (0, 72)


@pytest.mark.parametrize("constant", [0.399, 0.4, 0.3989, 1 / 2.507])
def test_a_density_from_rounded_factors_keeps_its_marks(constant):
    for problem in draws("mixture-density", 3):
        (means, variances, weights), x = parameters(problem.given), floats(problem.given["point"])
        powers = np.round(np.exp(-((x - means) ** 2) / (2 * variances)), 3)
        typed = f"{weights @ (constant * powers / variances**0.5):.3f}"
        assert verdicts(problem, density=typed) != {"density": "wrong"}, problem.given


def test_a_negligible_responsibility_asks_for_no_more_places():
    problem = solve("em-round", points="1, 2, 7, 8", means="1, 8", variances=1)
    typed = "(1.000, 0.000), (1.000, 0.000), (0.000, 1.000), (0, 1)"
    assert verdicts(problem, responsibilities=typed) == {"responsibilities": "right"}


def test_a_near_miss_that_no_rounding_explains_is_wrong():
    problem = solve("em-round", points="4, 5, 6", means="2, 5", variances=4, weights="0.7, 0.3")
    assert verdicts(problem, new_means="4.73, 5.21") == {"new_means": "right"}
    assert verdicts(problem, new_means="4.83, 5.21") == {"new_means": "wrong"}


def test_the_last_part_alone_needs_the_places_that_the_question_asks_for():
    accepted = misses = 0
    for number, problem in enumerate(draws("em-round", 4)):
        assert "Carry at least four decimal places in the densities" in problem.question
        if "new_variances" not in (part.name for part in problem.parts):
            continue
        honest = by_hand(problem.given, 4, 4, 3 + number % 2, number % 3 == 0, False)
        assert "wrong" not in verdicts(problem, new_variances=honest["new_variances"]).values()
        first, second = floats(problem.answers["new_variances"])
        for miss in (-0.05, -0.03, 0.03, 0.05):
            found = verdicts(problem, new_variances=f"{first + miss:.2f}, {second:.2f}")
            accepted, misses = accepted + ("wrong" not in found.values()), misses + 1
    assert misses == 32
    assert accepted <= 2


def test_a_vanishing_density_is_not_said_to_equal_zero():
    solution = solve("mixture-density", point=100, means="0, 1", variances=1).solution
    assert r"0.5f_2\approx 0$" in solution
    assert r"\pi}}=0" not in solution


def test_points_on_a_small_scale_are_not_worked_as_zeros():
    problem = solve("em-round", points="0.001, 0.002, 0.004", means="0.001, 0.003", variances=1e-6)
    assert r"\approx 0.0014$" in problem.solution


def test_the_old_means_in_the_new_variances_are_named():
    problem = solve("em-round", points="4, 5, 6", means="2, 5", variances=4, weights="0.7, 0.3")
    assert mark(problem, {"new_variances": "8.06, 0.66"})["new_variances"].mistake == "old-means"


def test_a_slip_in_a_count_is_carried_into_the_means():
    problem = solve("m-step", points="1, 3, 9, 13", responsibilities="0.2, 0.2, 0.4, 0.7")
    slipped = verdicts(problem, new_weights="0.4, 0.625", new_means="13.5/1.6, 5")
    assert slipped == {"new_weights": "wrong", "new_means": "follows"}
    found = mark(problem, {"new_weights": "1.5, 2.5", "new_means": "9, 5"})
    assert (found["new_weights"].mistake, found["new_means"].verdict) == (
        "counts-for-weights",
        "right",
    )


def test_like_components_stay_alike_and_exact():
    answers = solve("em-round", points="1, 2, 4", means="0, 0", variances=1).answers
    assert (answers["new_means"], answers["new_variances"]) == (["7/3"] * 2, ["14/9"] * 2)


@pytest.mark.parametrize(
    ("kind", "given"),
    [
        ("em-round", {"points": "0, 10, 11", "means": "0, 10", "variances": "0.01, 1"}),
        ("m-step", {"points": "1, 2, 3", "responsibilities": "1 0; 1 0; 0 1", "hard": "yes"}),
    ],
)
def test_a_collapsed_component_is_worked_and_explained(kind, given):
    problem = solve(kind, **given)
    assert "0" in problem.answers["new_variances"]
    assert "has collapsed onto one point" in problem.solution
    assert [*text_faults(problem), *key_faults(problem, Bank())] == []


@pytest.mark.parametrize(
    ("kind", "given", "words"),
    [
        ("em-round", {"means": "1, 500", "variances": 1}, "Component 2 is as good as empty"),
        ("em-round", {"means": "1, 2", "variances": "0, 1"}, "collapsed"),
        ("em-round", {"means": "1, 2", "variances": "1, 2, 3"}, "number of variances is 3"),
        ("em-round", {"means": "1, 2", "variances": 1, "weights": "0.3, 0.3"}, "adding up to 1"),
        ("em-round", {"means": list(range(9)), "variances": 1}, "limit is 8"),
        ("m-step", {"responsibilities": "1 0; 1 0; 1 0"}, "Component 2 is responsible for no"),
        ("m-step", {"responsibilities": "0.5 0.5; 0.5 0.4; 1 0"}, "point 2 do not add up to 1"),
        ("m-step", {"responsibilities": "0.5 0.5; 0.5 0.5"}, "number of points is 3"),
        ("m-step", {"responsibilities": "2, 0, 1"}, "from 0 to 1"),
    ],
)
def test_what_makes_no_round_is_refused_with_its_cause(kind, given, words):
    with pytest.raises(InputError, match=words):
        solve(kind, points="1, 2, 3", **given)


def test_the_overall_mean_is_a_check_only_where_every_row_adds_up_to_one():
    # With the rounded rows, the weighted means add up to 50.5.
    rounded = solve("m-step", points="0, 100", responsibilities="0.6 0.39; 0.3 0.71")
    assert rounded.check == "The weights add up to $1$."
    exact = solve("m-step", points="0, 100", responsibilities="0.6 0.4; 0.3 0.7")
    em_round = solve("em-round", points="48, 49, 53", means="49, 50, 52", variances=3)
    assert all(r"\bar x=50$" in problem.check for problem in (exact, em_round))
