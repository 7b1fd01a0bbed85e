"""The perceptron, separability and SVMs in floating point, by routes of their own."""

import numpy as np
from scipy.optimize import linprog, minimize


def with_ones(points):
    return np.hstack([np.ones((len(points), 1)), points])


def is_separable(points, y, bias=False, zero_is_positive=False):
    """Whether a linear programme finds weights."""
    rows = y[:, None] * (with_ones(points) if bias else points)
    least = np.where((y > 0) & zero_is_positive, 0, 1)
    return linprog(np.zeros(rows.shape[1]), -rows, -least, bounds=(None, None)).success


def perceptron(points, y, start=0, rate=1, zero_is_mistake=False, passes=2_000):
    """The last weights, and the number of updates."""
    w, updates = start + np.zeros(points.shape[1]), 0
    for _ in range(passes):
        before = updates
        for x, label in zip(points, y, strict=True):
            if label * (w @ x) <= 0 if zero_is_mistake else (w @ x >= 0) != (label > 0):
                w, updates = w + rate * label * x, updates + 1
        if updates == before:
            break
    return w, updates


def svm(points, y, bias=False, c=None):
    """The weights, the bias and the objective, from the primal problem."""
    count, size = points.shape
    rows = np.hstack([y[:, None] * points, y[:, None] * bias, np.eye(count) * bool(c)])
    squared = np.array([1] * size + [0] * (count + 1))
    costs = np.array([0] * (size + 1) + [c or 0] * count)
    found = minimize(
        lambda v: (squared * v) @ v / 2 + costs @ v,
        np.zeros(size + 1 + count),
        jac=lambda v: squared * v + costs,
        method="SLSQP",
        bounds=[(None, None)] * (size + 1) + [(0, None)] * count,
        constraints={"type": "ineq", "fun": lambda v: rows @ v - 1, "jac": lambda v: rows},
        options={"ftol": 1e-12, "maxiter": 500},
    )
    return found.x[:size], found.x[size], found.fun
