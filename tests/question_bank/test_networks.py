"""The kinds on ensembles and networks, against scikit-learn, brute force and finite differences."""

import json
from itertools import product
from pathlib import Path

import numpy as np
import pytest
import sympy
from scipy.special import expit
from scipy.stats import binom
from sklearn.ensemble import AdaBoostClassifier
from sklearn.metrics import hinge_loss, log_loss
from sklearn.neural_network import MLPRegressor

import byhand
from byhand.record.problem import LEVELS
from helpers import drawn, solve

CASES = json.loads(
    (Path(__file__).parents[1] / "data" / "published-networks.json").read_text("utf-8")
)
ACTIVATIONS = {"relu": lambda t: np.maximum(t, 0), "sigmoid": expit, "linear": lambda t: t}


def numbers(value):
    def number(text):
        return float(sympy.sympify(str(text)))

    return np.vectorize(number)(np.array(value, object))


def agrees(answer, value):
    return np.allclose(numbers(answer), value, atol=1e-6)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_the_published_answers_are_reproduced(case):
    answers = byhand.solve(case["kind"], **case["given"]).answers
    for name, value in case["answers"].items():
        assert np.allclose(numbers(answers[name]), numbers(value), rtol=1e-14, atol=0), name


def test_the_vote_is_scikit_learns_and_exact():
    points, y = [[1], [2], [3], [4], [5], [6], [7]], [1, 1, 1, -1, -1, -1, 1]
    fitted = AdaBoostClassifier(n_estimators=1).fit(points, y)
    whole = solve("adaboost-round", points=points, y=y, adaboost_vote="whole").answers
    assert agrees(whole["error"], fitted.estimator_errors_[0])
    assert agrees(whole["vote"], fitted.estimator_weights_[0])
    assert solve("adaboost-round", points=points, y=y).answers["vote"] == "log(6)/2"


@pytest.mark.parametrize("seed", range(12))
def test_the_best_stump_and_the_new_weights_are_those_of_brute_force(seed):
    rng = np.random.default_rng(seed)
    points, y = rng.integers(0, 5, (7 + seed, 1 + seed % 3)), rng.choice([-1, 1], 7 + seed)
    # Two points at one place with different labels leave no stump perfect.
    points[1], y[1] = points[0], -y[0]
    raw = rng.integers(1, 9, len(y))
    weights = raw / raw.sum()
    given = {"points": points.tolist(), "y": y.tolist(), "weights": raw.tolist()}
    answers = solve("adaboost-round", **given).answers
    stumps = [
        np.where(column > cut, way, -way)
        for column in points.T
        for cut in np.unique(column)[:-1]
        for way in (1, -1)
    ]
    best = min(stumps, key=lambda said: raw @ (said != y))
    error = weights @ (best != y)
    scaled = weights * np.exp(-np.log((1 - error) / error) / 2 * y * best)
    assert agrees(answers["error"], error)
    assert agrees(answers["new_weights"], scaled / scaled.sum())


def test_a_perfect_or_a_useless_classifier_is_explained():
    perfect = solve("adaboost-round", y="spam, ham", predictions="spam, ham")
    assert perfect.answers == {"error": "0", "vote": "oo"}
    assert byhand.mark(perfect, {"vote": "inf"})["vote"].verdict == "right"
    assert "Boosting stops" in perfect.solution
    useless = solve("adaboost-round", y="0, 1", predictions="1, 1").answers
    assert agrees(useless["vote"], 0)
    assert agrees(useless["new_weights"], [0.5, 0.5])


@pytest.mark.parametrize(("error", "vote"), [(0.2, "log(2)"), (0.5, "0"), (0, "oo"), (1, "-oo")])
def test_an_error_alone_gives_its_vote(error, vote):
    assert solve("adaboost-round", error=error).answers["vote"] == vote


def test_an_infinite_vote_settles_the_ensembles_score():
    problem = solve("adaboost-round", error=0, earlier_votes="9", test_predictions="1, -1")
    assert problem.answers["score"] == "-oo"


@pytest.mark.parametrize("seed", range(10))
def test_a_drawn_stump_beats_every_constant(seed):
    problem = drawn("adaboost-round", "hard", seed)
    positive = numbers(problem.given["weights"]) @ (numbers(problem.given["y"]) > 0)
    assert numbers(problem.answers["error"]) < min(positive, 1 - positive) - 1e-9


@pytest.mark.parametrize("layers", ["784 - 128 - 10", "784x128x10", "784 → 128 -> 10"])
def test_layers_are_read_as_people_type_them(layers):
    assert solve("nn-parameters", layers=layers).answers["parameters"] == 101_632


def test_losses_may_be_named_in_a_phrase():
    answers = solve("loss-values", y="1", scores="-1", losses="hinge and squared loss").answers
    assert answers == {"margins": ["-1"], "hinge": "2", "squared": "4"}


@pytest.mark.parametrize(("n", "draws"), [(1, 1), (2, 5), (4, 4), (5, 3)])
def test_a_bootstrap_samples_chances_are_those_of_counting(n, draws):
    samples = list(product(range(n), repeat=draws))
    answers = solve("bagging", n=n, draws=draws).answers
    assert agrees(answers["left_out"], np.mean([0 not in sample for sample in samples]))
    assert agrees(answers["distinct"], np.mean([len(set(sample)) for sample in samples]))


@pytest.mark.parametrize("models", [1, 4, 5, 101])
def test_combined_models_agree_with_scipy(models):
    given = {"n": 10**6, "models": models, "accuracy": 0.6, "variance": 3, "correlation": 0.2}
    answers = solve("bagging", **given).answers
    assert agrees(answers["left_out"], np.exp(-1))
    assert agrees(answers["majority_right"], binom.sf(models // 2, models, 0.6))
    assert agrees(answers["average_variance"], np.where(np.eye(models), 3, 0.6).mean())


@pytest.mark.parametrize(
    ("given", "right"),
    [
        ({"votes": "cat, dog, dog"}, {"dog"}),
        ({"votes": "cat, dog, hen, cat, dog"}, {"cat", "dog"}),
        ({"votes": "-1, -1"}, {"-1"}),
        ({"votes": "spam"}, {"spam"}),
        ({"probabilities": "0.6, 0.6, 0.1"}, {"0"}),
        ({"probabilities": "0.4, 0.6"}, {"1"}),
    ],
)
def test_every_label_with_the_most_votes_is_right(given, right):
    problem = solve("bagging", **given)
    part = problem.parts[-1]
    assert {part.options[n - 1].typed for n in (problem.answers["label"], *part.also)} == right


@pytest.mark.parametrize("seed", range(6))
def test_the_losses_are_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    y = np.array([1, -1, *rng.choice([-1, 1], 3 * seed)])
    scores = rng.integers(-6, 7, len(y)) / 2
    answers = solve("loss-values", y=((y + 1) // 2).tolist(), scores=scores.tolist()).answers
    assert agrees(answers["hinge"], len(y) * hinge_loss(y, scores))
    assert agrees(answers["logistic"], log_loss(y, expit(scores), normalize=False))
    assert agrees(answers["squared"], ((scores - y) ** 2).sum())
    assert agrees(answers["perceptron"], abs(scores)[y * scores < 0].sum())
    assert answers["zero_one"] == (np.where(scores >= 0, 1, -1) != y).sum()


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("hidden", [(), (4,), (3, 7, 2)])
def test_the_parameters_are_those_of_scikit_learns_network(hidden):
    fitted = MLPRegressor(hidden_layer_sizes=hidden, max_iter=1).fit(np.eye(5), np.eye(5)[:, :2])
    weights, biases = (sum(b.size for b in each) for each in (fitted.coefs_, fitted.intercepts_))
    layers = [5, *hidden, 2]
    assert solve("nn-parameters", layers=layers).answers["parameters"] == weights
    dashed = "-".join(map(str, layers))
    assert (
        solve("nn-parameters", layers=dashed, biases=True).answers["parameters"] == weights + biases
    )


@pytest.mark.parametrize(("budget", "width"), [(159, 9), (160, 10), (186, 10), (187, 11)])
def test_the_widest_network_keeps_within_its_budget(budget, width):
    assert solve("nn-parameters", layers="5, 1, 1, 1", budget=budget).answers["width"] == width


def output_and_loss(given):
    values, inner = numbers(given["test"]), ACTIVATIONS[given["hidden_activation"]]
    for layer in ("hidden", "second"):
        if f"{layer}_weights" in given:
            sums = numbers(given[f"{layer}_weights"]) @ values
            values = inner(sums + numbers(given.get(f"{layer}_biases", 0)))
    score = numbers(given["output_weights"]) @ values + numbers(given.get("output_bias", 0))
    output = ACTIVATIONS[given["output_activation"]](score)
    if "y" not in given:
        return output, output
    y = numbers(given["y"])
    if given["output_activation"] == "sigmoid" and "loss_function" not in given:
        return output, np.logaddexp(0, -score if y else score)
    return output, (output - y) ** 2 / (2 if given["squared_loss"] == "half" else 1)


def finite_difference(given):
    letter, place = given["weight"][0], tuple(int(n) - 1 for n in given["weight"][1:].split(","))
    name = {"W": "hidden_weights", "U": "second_weights", "v": "output_weights"}.get(letter)
    name = name or {"b": "hidden_biases", "c": "second_biases"}[letter]
    ends = []
    for change in (1e-6, -1e-6):
        moved = numbers(given[name])
        moved[place] += change
        ends.append(output_and_loss(given | {name: moved})[1])
    return (ends[0] - ends[1]) / 2e-6


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seed", range(3))
def test_drawn_networks_agree_with_numpy(level, seed):
    forward, backward = (drawn(kind, level, seed) for kind in ("nn-forward", "backpropagation"))
    output, loss = output_and_loss(forward.given)
    assert agrees(forward.answers["output"], output)
    assert agrees(forward.answers.get("loss", output), loss)
    assert agrees(backward.answers["gradient"], finite_difference(backward.given))


@pytest.mark.parametrize(
    ("inner", "last", "loss"),
    list(product(ACTIVATIONS, ACTIVATIONS, [{}, {"y": 1}, {"y": 2, "loss_function": "squared"}])),
)
def test_any_networks_gradient_is_its_finite_difference(inner, last, loss):
    rng = np.random.default_rng([len(inner), len(last), len(loss)])

    def some(*shape):
        return (rng.integers(-600, 1000, shape) / 1000).tolist()

    given = loss | {
        **{"hidden_weights": some(3, 2), "hidden_biases": some(3), "test": some(2)},
        **{"second_weights": some(2, 3), "second_biases": some(2), "output_weights": some(2)},
        **{"hidden_activation": inner, "output_activation": last, "output_bias": 0.3},
        "squared_loss": str(rng.choice(["sum", "half"])),
        "weight": str(rng.choice(["W3,2", "U2,3", "v2", "b1", "c2"])),
    }
    answers, (output, value) = solve("backpropagation", **given).answers, output_and_loss(given)
    assert agrees(answers["output"], output)
    assert agrees(answers.get("loss", output), value)
    assert agrees(answers["gradient"], finite_difference(given))


NETWORK = {"hidden_weights": "1 -1; 2 1", "output_weights": "1, 2", "test": "1, 1"}


def test_a_dead_neurons_derivative_is_exactly_zero_under_a_sigmoid_too():
    given = NETWORK | {"test": "1, 2", "output_activation": "sigmoid", "y": 0}
    part = next(x for x in solve("backpropagation", **given).parts if x.name == "hidden_deltas")
    assert part.shown.startswith(r"$\delta_1$: $0$; $\delta_2$: $2\sigma(8)")


def test_a_relu_at_its_bend_passes_nothing_back_and_the_question_says_so():
    problem = solve("backpropagation", **NETWORK, y=0, weight="w_{12}")
    assert agrees(problem.answers["gradient"], 0)
    assert "slope at $0$" in problem.question


@pytest.mark.parametrize(
    ("kind", "given", "field"),
    [
        ("nn-forward", NETWORK | {"test": "1, 2, 3"}, "hidden_weights"),
        ("nn-forward", NETWORK | {"output_weights": "1"}, "output_weights"),
        ("nn-forward", NETWORK | {"output_activation": "sigmoid", "y": 3}, "y"),
        ("backpropagation", NETWORK | {"weight": "W31"}, "weight"),
        ("backpropagation", NETWORK | {"weight": "b1"}, "weight"),
        ("adaboost-round", {"y": "1, -1", "predictions": "1, 0"}, "predictions"),
        ("adaboost-round", {"y": "1, -1", "points": "2, 2"}, "points"),
        ("adaboost-round", {"error": 30}, "error"),
        ("adaboost-round", {"error": 0.3, "y": "1, -1"}, "error"),
        ("adaboost-round", {"points": "1, 2"}, "y"),
        ("bagging", {"probabilities": "70, 20"}, "probabilities"),
        ("loss-values", {"y": "1, -1", "scores": "2"}, "scores"),
    ],
)
def test_inputs_that_do_not_go_together_are_refused_at_their_field(kind, given, field):
    with pytest.raises(byhand.InputError) as raised:
        solve(kind, **given)
    assert raised.value.field == field
