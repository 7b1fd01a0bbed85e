"""Every number in an example on regression, worked out again with numpy and scikit-learn."""

from itertools import product

import numpy as np
import pytest
from sklearn.linear_model import Lasso
from sklearn.model_selection import KFold

from example_values import Values, as_array, assert_cited_and_checked, examples


def rows(points):
    return points.reshape(len(points), -1)


def ridge(points, y, penalty=0):
    """Least squares on data with a row added for each weight's penalty."""
    x = rows(points)
    added = np.sqrt(penalty) * np.eye(x.shape[1])
    return np.linalg.lstsq(np.vstack([x, added]), np.append(y, 0 * added[0]))[0]


def lasso(points, y, penalty):
    x = rows(points)
    if not penalty:
        return ridge(x, y)
    return Lasso(float(penalty) / (2 * len(x)), fit_intercept=False).fit(x, np.ravel(y)).coef_


def loss(points, y, weights):
    return ((rows(np.atleast_1d(points)) @ np.atleast_1d(weights) - y) ** 2).sum()


def slope(function, at):
    return (function(at + 1e-5) - function(at - 1e-5)) / 2e-5


def descended(points, y, start, rate):
    return start - rate * slope(lambda w: loss(points, y, w), start)


def one_step(e):
    return [
        (descended(e.point, e.y, e.start, e.rate), e.end),
        ([loss(e.point, e.y, w) for w in (e.start, e.end)], e.losses),
    ]


def extra_feature(e):
    fits = [np.append(ridge(e.points[:, 0], e.y), 0), ridge(e.points, e.y)]
    return [
        ([loss(e.points, e.y, w) for w in fits], e.losses),
        ([(w @ e.test - e.label) ** 2 for w in fits], e.errors),
    ]


def quadratic_fit(e):
    return [
        ((np.outer(e.points, e.points) + e.offset) ** 2 @ e.alpha, e.y),
        ((e.points * e.test + e.offset) ** 2, e.values),
        (e.values @ e.alpha, e.prediction),
    ]


def lasso_twins(e):
    def objective(w):
        return (w @ e.point - e.y) ** 2 + e.penalty * np.abs(w).sum()

    best = lasso(e.point[None], e.y, e.penalty)
    return [([objective(w) for w in (*e.weights, best)], e.objective)]


def lasso_corner(e):
    def objective(w):
        return (w - e.y) ** 2 + e.penalty * abs(w)

    sides = [(objective(e.weight + h) - objective(e.weight)) / h for h in (-1e-7, 1e-7)]
    return [(lasso(np.ones(1), e.y, e.penalty), e.weight), (sides, e.slopes)]


def shrinking(e):
    # A linear estimate has the same mean and variance under any noise of this variance.
    labels = e.point * e.weight + np.sqrt(e.noise) * np.array([-1, 1])
    found = np.array([[ridge(e.point[None], y, each)[0] for y in labels] for each in e.penalties])
    return [((found.mean(axis=1) - e.weight) ** 2, e.biases), (found.var(axis=1), e.variances)]


def polynomial_degrees(e):
    noises = np.sqrt(e.noise) * np.array(list(product((-1, 1), repeat=len(e.points))))

    def variance(degree):
        fits = [np.polyval(np.polyfit(e.points, y, int(degree)), e.points) for y in noises]
        return np.var(fits, axis=0).mean()

    return [([variance(degree) for degree in e.degrees], e.variances)]


def five_folds(e):
    splits = list(KFold(int(e.folds)).split(range(int(e.count))))
    return [
        (len(splits), e.fits),
        ([list(map(len, each)) for each in splits], [e.size, e.held_out]),
    ]


def three_folds(e):
    splits = KFold(len(e.y)).split(e.y)
    errors = [loss(e.points[b], e.y[b], ridge(e.points[a], e.y[a])) for a, b in splits]
    training = loss(e.points, e.y, ridge(e.points, e.y)) / len(e.y)
    return [(np.mean(errors), e.error), (training, e.training)]


def two_folds(y):
    return np.mean([(y[b] - y[a].mean()) ** 2 for a, b in KFold(2).split(y)])


CHECKS = {
    "small-fit": lambda e: [
        (ridge(e.points, e.y), e.weight),
        (e.weight * e.points - e.y, e.residuals),
    ],
    "small-bowl": lambda e: [
        (ridge(e.points, e.y), e.weight),
        *((loss(e.points, e.y, w), e.square * w * w - e.linear * w + e.constant) for w in range(3)),
    ],
    "features-doubled": lambda e: [
        (2 * e.points, e.changed),
        (ridge(e.points, e.y), e.weight),
        (ridge(e.changed, e.y), e.new_weight),
    ],
    "shifted-feature": lambda e: [
        (np.ptp(e.changed - e.points), 0),
        (ridge(e.points, e.y) * e.points, e.y),
        (ridge(e.changed, e.y) * e.changed, e.predictions),
    ],
    "data-repeated": lambda e: [
        (ridge(np.tile(e.points, copies), np.tile(e.y, copies)), e.weight) for copies in (1, 2)
    ],
    "twin-features": lambda e: [
        (e.weights @ e.points.T, e.y),
        (np.linalg.matrix_rank([*e.points, e.weights[0]]), np.linalg.matrix_rank(e.points) + 1),
    ],
    "wide-data": lambda e: [(loss(e.points, e.y, ridge(e.points, e.y)), e.loss)],
    "extra-feature": extra_feature,
    "far-label": lambda e: [(e.y.mean(), e.mean), (np.median(e.y), e.median)],
    "small-step": one_step,
    "overshoot": one_step,
    "one-point-step": lambda e: [
        (descended(e.points[0], e.y[0], e.start, e.rate), e.end),
        ([loss(e.points, e.y, w) for w in (e.start, e.end)], e.losses),
    ],
    "sum-and-mean": lambda e: [
        (slope(lambda w: loss(e.points, e.y, w), e.start) / np.array([1, len(e.y)]), e.gradients)
    ],
    "quadratic-fit": quadratic_fit,
    "dependent-points": lambda e: [
        (e.points @ e.points.T, e.matrix),
        (np.linalg.det(e.matrix), e.determinant),
    ],
    "two-sizes": lambda e: [(e.weights @ e.weights, e.ridge), (np.abs(e.weights).sum(), e.lasso)],
    "ridge-path": lambda e: [
        ([ridge(e.points, e.y, each)[0] for each in e.penalties], e.weights),
        ([loss(e.points, e.y, w) for w in e.weights], e.losses),
    ],
    "weight-grows": lambda e: [
        (ridge(e.points, e.y), e.plain),
        (ridge(e.points, e.y, e.penalty), e.weights),
    ],
    "ridge-units": lambda e: [
        ([x * ridge(x[None], e.y, e.penalty)[0] for x in e.points], e.predictions)
    ],
    "loose-budget": lambda e: [
        (ridge(e.points, e.y), e.weights),
        (e.weights @ e.weights, e.size),
        (e.size < e.budget, True),
    ],
    "lasso-path": lambda e: [
        ([lasso(e.point[None], e.y, each)[0] for each in e.penalties], e.weights)
    ],
    "lasso-dense": lambda e: [(lasso(e.points, e.y, e.penalty), e.weights)],
    "lasso-twins": lasso_twins,
    "lasso-corner": lasso_corner,
    "prior-widths": lambda e: [(e.noise / e.priors, e.penalties)],
    "shrinking-helps": shrinking,
    "shrinking-hurts": shrinking,
    "polynomial-degrees": polynomial_degrees,
    "missed-curve": lambda e: [
        (np.polyval(np.polyfit(x, x**2, 1), e.points), e.prediction)
        for x in (e.points, np.tile(e.points, 50))
    ],
    "five-folds": five_folds,
    "three-folds": three_folds,
    "two-splits": lambda e: [(two_folds(e.y), e.together), (two_folds(e.y[[0, 2, 1, 3]]), e.apart)],
    "best-of-two": lambda e: [
        (e.scores.mean(), e.true),
        (np.minimum.outer(e.scores, e.scores).mean(), e.best),
    ],
}


@pytest.mark.parametrize("name", examples("regression"))
def test_the_printed_numbers_are_the_checked_ones(name):
    values = Values(examples("regression")[name], as_array)
    for worked_out, said in CHECKS[name](values):
        assert np.allclose(worked_out, said)
    values.assert_all_checked()


def test_every_false_statement_has_an_example_and_every_example_a_use():
    assert_cited_and_checked("regression", CHECKS)


@pytest.mark.parametrize("seed", range(5))
def test_the_true_statements_hold_on_random_data(seed):
    rng = np.random.default_rng(seed)
    x, y = rng.normal(size=(7, 3)), rng.normal(size=7)
    weights = ridge(x, y)
    assert np.allclose(x.T @ (x @ weights - y), 0)
    assert loss(x, y, weights) <= loss(x[:, :2], y, ridge(x[:, :2], y))
    assert np.allclose(x @ x.T @ np.linalg.pinv(x @ x.T) @ y, x @ weights)
    lengths = [np.linalg.norm(ridge(x, y, penalty)) for penalty in (0, 0.1, 1, 10, 1e9)]
    assert lengths == sorted(lengths, reverse=True)
    assert lengths[-1] < 1e-6
    assert not lasso(x, y, 2.01 * np.abs(x.T @ y).max()).any()
    held_out = [loss(x[b], y[b], ridge(x[a], y[a])) for a, b in KFold(7).split(y)]
    assert (held_out >= (x @ weights - y) ** 2).all()

    def variance_and_error(penalty):
        estimator = np.linalg.solve(x.T @ x + penalty * np.eye(3), x.T)
        variance = (estimator**2).sum()
        return variance, variance + ((estimator @ x @ weights - weights) ** 2).sum()

    assert (np.array(variance_and_error(0.01)) < variance_and_error(0)).all()
