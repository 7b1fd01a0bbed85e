"""Every number in an example on linear models, worked out again with scipy and scikit-learn."""

import numpy as np
import pytest
from scipy.special import expit, logit
from sklearn.metrics import hinge_loss

from example_values import Values, as_array, assert_cited_and_checked, examples, parse
from linear_references import is_separable, perceptron, svm


def rows(text):
    return np.array(parse(text), dtype=float)


def data(e):
    """The positive points and then the negative ones, with their labels."""
    positive, negative = (rows(e.example[name]) for name in ("positive", "negative"))
    e.used |= {"positive", "negative"}
    return np.vstack([positive, negative]), np.array([1] * len(positive) + [-1] * len(negative))


def visited(e, order=(1, 2, 0), rate=1):
    points, y = data(e)
    return perceptron(points[list(order)], y[list(order)], rate=rate)


def weights(points, y, c=None):
    return svm(points, y, c=c)[0]


def width(points, y):
    return 2 / np.linalg.norm(weights(points, y))


def slacks(points, y, w):
    return np.maximum(0, 1 - y * (points @ np.atleast_1d(w)))


def is_dual_optimum(points, y, alpha, c=None):
    """The multipliers are allowed, and their dual value is the primal optimum."""
    w = (alpha * y) @ points
    is_allowed = alpha.min() >= 0 and alpha.max() <= (c or np.inf)
    return is_allowed and np.isclose(alpha.sum() - w @ w / 2, svm(points, y, c=c)[2], atol=1e-6)


def loss(points, y, w):
    return -np.log(expit(y * (points @ np.atleast_1d(w)))).sum()


def slope(points, y, w):
    return (loss(points, y, w + 1e-6) - loss(points, y, w - 1e-6)) / 2e-6


def one_side(e):
    points, y = data(e)
    return [(is_separable(points, y), False), (np.sign(points[:, 0] * e.weights + e.bias), y)]


def spoilt(e):
    points, y = data(e)
    return [
        (np.sign(points @ e.before), [1, 1, 1]),
        (e.before - points[-1], e.after),
        (np.sign(points @ e.after) == y, [False, False, True]),
    ]


def overshoot(e):
    points, y = data(e)
    moved = e.weights - e.rate * slope(points, y, e.weights)
    return [(loss(points, y, e.weights), e.before), (loss(points, y, moved), e.after)]


def idle_point(e):
    points, y = data(e)
    return [
        (weights(points, y), e.weights),
        (is_dual_optimum(points, y, e.alpha), True),
        (y * (points @ e.weights) == 1, [True, True, False]),
    ]


def shared_load(e):
    points, y = data(e)
    return [
        *((weights(points[kept], y[kept]), e.weights) for kept in ([0, 1], [0], [1])),
        *((is_dual_optimum(points, y, alpha), True) for alpha in (e.alpha, e.other)),
    ]


def new_nearest(e):
    points, y = data(e)
    more = np.vstack([points, [e.added]]), np.append(y, 1)
    return [(weights(points, y), e.weights), (weights(*more), e.other)]


def doubled_points(e):
    points, y = data(e)
    found = [f(scale * points, y) for scale in (1, 2) for f in (weights, width)]
    return zip(found, (e.weights, e.width, e.other, e.wider), strict=True)


def inner_maximum(e):
    alphas = np.array([0, 1, 1e3, 1e9])
    inside, outside = (max(w**2 + alphas * (e.least - w)) for w in (e.inside, e.outside))
    return [(inside, e.maximum), (outside >= 1e9, True)]


def soft_optimum(e, expected_slacks):
    points, y = data(e)
    return [
        (weights(points, y, e.cost), e.weights),
        (slacks(points, y, e.weights), expected_slacks),
        (is_dual_optimum(points, y, e.alpha, e.cost), True),
    ]


def cheap_slack(e):
    points, y = data(e)
    found = [weights(points, y, c)[0] for c in e.costs]
    return [(found, e.weights), ([slacks(points, y, w).sum() for w in found], e.totals)]


def sacrifice(e):
    points, y = data(e)
    return [
        (is_separable(points, y), True),
        (weights(points, y, e.cost), e.weights),
        (points[-1] @ e.weights > 0, True),
    ]


CHECKS = {
    "crossed": lambda e: [(is_separable(*data(e), bias=True), False)],
    "crossed-kernel": lambda e: [
        (is_separable(*data(e), bias=True), False),
        (data(e)[0].prod(axis=1), data(e)[1]),
    ],
    "one-side": one_side,
    "visiting-order": lambda e: [
        *zip(visited(e), (e.weights, 1), strict=True),
        *zip(visited(e, (2, 1, 0)), (e.other, 1), strict=True),
        (weights(*data(e)), e.weights),
    ],
    "half-rate": lambda e: [
        pair
        for rate, final in zip(e.rates, e.weights, strict=True)
        for pair in zip(visited(e, rate=rate), (final, 1), strict=True)
    ],
    "loose-bound": lambda e: [
        ((data(e)[0] ** 2).sum(axis=1).max() / (width(*data(e)) / 2) ** 2, e.bound),
        (visited(e)[1], 1),
    ],
    "still-wrong": lambda e: [
        (e.before + e.positive, e.after),
        ([e.after @ e.positive < 0, e.after @ e.after < e.before @ e.before], True),
    ],
    "spoilt": spoilt,
    "bound": lambda e: [
        ((e.radius / e.margins) ** 2, e.bounds),
        ((2 * e.radius / e.margins[1]) ** 2, e.bounds[0]),
    ],
    "sigmoid": lambda e: [(expit(e.scores), e.values)],
    "logistic-cut": lambda e: [(logit(e.threshold), e.cut), (expit(e.score), e.probability)],
    "ever-steeper": lambda e: [([loss(*data(e), w) for w in e.weights], e.losses)],
    "still-pulls": lambda e: [(slope(np.array([[e.positive]]), 1, e.weights), e.gradient)],
    "overshoot": overshoot,
    "two-sides": lambda e: [
        (weights(*data(e)), e.weights),
        (width(*data(e)), e.width),
        (data(e)[0] @ e.weights, data(e)[1]),
        (abs(e.test @ e.weights) < 1, True),
    ],
    "idle-point": idle_point,
    "shared-load": shared_load,
    "new-nearest": new_nearest,
    "doubled-points": doubled_points,
    "shifted-points": lambda e: [
        (width(*data(e)), e.width),
        (width(data(e)[0] + e.shift, data(e)[1]), e.other),
    ],
    "inner-maximum": inner_maximum,
    "slacks": lambda e: [([hinge_loss([1, -1], [z, -z]) for z in e.scores], e.slacks)],
    "outlier": lambda e: soft_optimum(e, e.slacks),
    "cheap-slack": cheap_slack,
    "capped-on-margin": lambda e: [*soft_optimum(e, 0), (weights(*data(e)), e.weights)],
    "sacrifice": sacrifice,
}


def test_every_false_statement_has_an_example_that_is_checked():
    assert_cited_and_checked("linear-models", CHECKS)


@pytest.mark.parametrize("name", CHECKS)
def test_an_example_holds(name):
    values = Values(examples("linear-models")[name], as_array)
    for found, stated in CHECKS[name](values):
        assert np.allclose(found, stated, rtol=0, atol=5e-4)
    values.assert_all_checked()


@pytest.mark.parametrize("seed", range(4))
def test_the_true_statements_on_the_cost_of_slack_hold_on_random_data(seed):
    rng = np.random.default_rng(seed)
    points, y = rng.normal(size=(8, 2)), rng.choice([-1, 1], 8)
    found = [weights(points, y, c) for c in (0.05, 0.5, 5)]
    assert (np.diff([np.linalg.norm(w) for w in found]) > -1e-5).all()
    assert (np.diff([slacks(points, y, w).sum() for w in found]) < 1e-5).all()
    assert all(slacks(points, y, w).sum() >= (y * (points @ w) < 0).sum() for w in found)
