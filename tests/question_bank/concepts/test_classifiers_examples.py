"""Every number in an example on classifiers, worked out again with scikit-learn and scipy."""

import numpy as np
import pytest
from scipy import optimize, stats
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.naive_bayes import BernoulliNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.tree import DecisionTreeClassifier

from example_values import Values, as_array, assert_cited_and_checked, examples

RED, BLUE = 0, 1


def same(a, b, within=1e-9):
    return np.allclose(a, b, rtol=0, atol=within)


def bits(counts):
    return stats.entropy(counts, base=2, axis=-1)


def data(e, features=1):
    red, blue = (np.reshape(points, (-1, features)) for points in (e.red, e.blue))
    return np.vstack([red, blue]), np.repeat([RED, BLUE], [len(red), len(blue)])


def neighbours(k, points, y):
    return KNeighborsClassifier(k).fit(points, y)


def training_error(k, points, y):
    return 1 - neighbours(k, points, y).score(points, y)


def left_out_error(k, points, y):
    return 1 - cross_val_score(KNeighborsClassifier(k), points, y, cv=LeaveOneOut()).mean()


def tree(points, y, depth=None):
    return DecisionTreeClassifier(criterion="entropy", max_depth=depth).fit(points, y)


def best_gain(points, y):
    nodes = tree(points, y, 1).tree_
    return nodes.impurity[0] - nodes.impurity[1:] @ nodes.n_node_samples[1:] / len(y)


def left_after(children):
    return np.average(bits(children), weights=children.sum(axis=1))


def band(e):
    probes = np.add.outer(e.cuts, [-0.01, 0.01]).reshape(-1, 1)
    models = neighbours(1, *data(e)), tree(*data(e))
    return [list(model.predict(probes)) == [RED, BLUE, BLUE, RED] for model in models]


def removal(e):
    points, y = data(e)
    without = neighbours(1, np.delete(points, 1, axis=0), np.delete(y, 1))
    return [
        without.predict(points[1:2]) == RED,
        neighbours(1, points, y).predict([[e.test]]) == RED,
        without.predict([[e.test]]) == BLUE,
    ]


def two_widths(e):
    narrow, wide = (stats.norm(e.mean, np.sqrt(variance)).pdf for variance in e.variances)
    return [narrow(e.mean) > wide(e.mean), all(narrow(e.sides) < wide(e.sides))]


def shifted_boundary(e):
    def lead(x):
        return np.diff(e.priors * stats.norm.pdf(x, e.means, np.sqrt(e.variance)))[0]

    return [same(optimize.brentq(lead, -5, 5), e.boundary, 0.005)]


def parameters(features):
    model = BernoulliNB().fit(np.eye(2, int(features)), [0, 1])
    return model.feature_log_prob_.size + len(model.classes_) - 1


CHECKS = {
    "band": band,
    "outvoted": lambda e: [
        neighbours(1, *data(e)).predict([[e.test]]) == RED,
        all(neighbours(3, *data(e)).predict([[e.test], [-50], [50]]) == BLUE),
    ],
    "three-way": lambda e: [
        same(neighbours(3, e.points[:, None], [0, 1, 2]).predict_proba([[0]]), 1 / 3)
    ],
    "twins": lambda e: [
        same(training_error(1, [[e.place]] * 2, [RED, BLUE]), e.error),
        same(1 - tree([[e.place]] * 2, [RED, BLUE]).score([[e.place]] * 2, [RED, BLUE]), e.error),
    ],
    "pairs": lambda e: [
        same([training_error(k, *data(e)) for k in (1, 3)], [e.training, e.training_three]),
        same([left_out_error(k, *data(e)) for k in (1, 3)], [e.left_out, e.left_out_three]),
    ],
    "units": lambda e: [
        same(e.near * [10, 1], e.moved),
        e.near @ e.near < e.far @ e.far,
        e.moved @ e.moved > ((e.far * [10, 1]) ** 2).sum(),
    ],
    "metrics": lambda e: [
        same(abs(e.points).sum(axis=1), e.manhattan),
        same((e.points**2).sum(axis=1), e.squared),
        e.manhattan.argmin() != e.squared.argmin(),
    ],
    "flat": lambda e: [
        KNeighborsRegressor(2).fit(e.points[:, None], e.points).predict([[e.test]]) == e.prediction
    ],
    "noise": lambda e: [e.first[0] < e.second[0], e.first @ e.first > e.second @ e.second],
    "alternating": lambda e: [
        same([training_error(k, *data(e)) for k in (3, 5)], [e.three, e.five])
    ],
    "removal": removal,
    "even-and-pure": lambda e: [same(bits([e.even, e.pure]), [e.high, e.low])],
    "four-classes": lambda e: [same(bits(e.counts), e.entropy)],
    "doubled": lambda e: [
        same(2 * e.counts, e.doubled),
        same(bits([e.counts, e.doubled]), e.entropy),
    ],
    "mixed-child": lambda e: [
        same(e.children.sum(axis=0), e.parent),
        same(bits(e.parent), e.entropy, 0.005),
        same(bits(e.children), e.entropies),
        same([left_after(e.children), e.entropies.mean()], [e.weighted, e.plain]),
    ],
    "exclusive-or": lambda e: [
        same(best_gain(*data(e, 2)), 0),
        tree(*data(e, 2), 2).score(*data(e, 2)) == 1,
    ],
    "diagonal": lambda e: [
        max(e.red @ [1, -1]) < min(e.blue @ [1, -1]),
        tree(*data(e, 2), 1).score(*data(e, 2)) < 1,
    ],
    "chain": lambda e: [
        (chain := tree([[0], [1], [2], [3]], [0, 1, 0, 1])).get_depth() == e.depth,
        chain.get_n_leaves() == e.leaves,
    ],
    "stray": lambda e: [
        np.bincount(data(e)[1]).argmax() == RED,
        tree(*data(e)).predict([[e.blue + 0.1]]) == BLUE,
    ],
    "rescaled": lambda e: [
        same(best_gain(factor * data(e)[0], data(e)[1]), e.gain) for factor in (1, 100)
    ],
    "same-majority": lambda e: [
        same(e.children.sum(axis=0), e.parent),
        same(bits(e.parent) - left_after(e.children), e.gain, 0.005),
        e.parent.min() == e.children.min(axis=1).sum() == e.errors,
    ],
    "linked": lambda e: [same([e.chances.mean(), (e.chances**2).mean()], [e.one, e.both])],
    "counts": lambda e: [same(list(map(parameters, e.features)), e.parameters)],
    "two-common": lambda e: [same(e.points.mean(axis=0), e.estimates)],
    "vetoed": lambda e: [e.factors.prod() == e.product],
    "all-ones": lambda e: [
        same(np.vstack([e.points, [1, 1]]).mean(axis=0), e.estimates),
        stats.bernoulli.pmf(e.test, e.estimates).prod() == 0,
    ],
    "prior-wins": lambda e: [
        same(e.priors * e.likelihoods, e.scores),
        same(e.scores.sum(), e.total),
        (e.scores.argmax(), e.likelihoods.argmax()) == (0, 1),
    ],
    "two-widths": two_widths,
    "shifted-boundary": shifted_boundary,
    "copied": lambda e: [
        same([e.chances[0] ** n / (e.chances**n).sum() for n in (1, 2)], [e.once, e.twice])
    ],
}


def test_every_false_statement_has_a_checked_example():
    assert_cited_and_checked("classifiers", CHECKS)


@pytest.mark.parametrize("name", CHECKS)
def test_the_example_holds(name):
    values = Values(examples("classifiers")[name], as_array)
    assert all(CHECKS[name](values))
    values.assert_all_checked()


@pytest.mark.parametrize("seed", range(3))
def test_the_true_statements_hold_on_random_data(seed):
    rng = np.random.default_rng(seed)
    points, y = rng.normal(size=(12, 2)), rng.permutation([RED, BLUE] * 6)
    assert training_error(1, points, y) == 0
    assert training_error(3, points, y) <= left_out_error(3, points, y) + 1e-9
    assert tree(points, y).score(points, y) == 1
    assert same(best_gain(np.exp(points), y), best_gain(points, y))
    children = rng.integers(1, 9, size=(2, 3))
    assert left_after(children) <= bits(children.sum(axis=0))
    model = BernoulliNB().fit(points > 0, y)
    log_odds = np.diff(model.predict_log_proba([[0, 0], [0, 1], [1, 0], [1, 1]])).ravel()
    assert same(log_odds @ [1, -1, -1, 1], 0)
