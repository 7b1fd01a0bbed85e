"""Every number in an example on ensembles and networks, worked out again with numpy."""

from itertools import product

import numpy as np
import pytest
from scipy.stats import binom

from example_values import Values, as_array, assert_cited_and_checked, examples


def vote(error):
    return np.log((1 - error) / error) / 2


def reweighted(size, wrong):
    is_wrong = np.arange(int(size)) == wrong
    weights = np.exp(vote(is_wrong.mean()) * np.where(is_wrong, 1, -1))
    return weights / weights.sum()


def votes(e):
    return [(vote(e.errors), e.votes)]


def three_draws(e):
    samples = list(product(range(3), repeat=3))
    return [(len(samples), e.samples), (sum(len(set(s)) == 3 for s in samples), e.complete)]


def same_bias(e):
    averages = [np.mean(pair) for pair in product(e.values, repeat=2)]
    return [(e.values.mean() - e.truth, e.bias), (np.mean(averages) - e.truth, e.bias)]


def second_round(e):
    errors = np.array([1 / e.size, reweighted(e.size, 0)[1:3].sum()])
    return [(errors, e.errors), (vote(errors[0]) > vote(errors[1]) > 0, True)]


def correlated(e):
    covariance = e.variance * np.where(np.eye(int(e.models)), 1, e.correlation)
    return [(covariance.mean(), e.left)]


def two_fits(e):
    def loss(weights):
        return (weights.prod(axis=-1) * e.value - e.value) ** 2

    return [(loss(e.fits), 0), (loss(e.fits.mean(axis=0)), e.middle)]


def step(e):
    return e.weight - e.rate * 2 * e.weight


CHECKS = {
    "three-draws": three_draws,
    "two-first-rounds": lambda e: [(reweighted(4, 0), e.first), (reweighted(4, 3), e.last)],
    "two-votes": votes,
    "large-vote": votes,
    "plain-mean": lambda e: [(e.predictions.mean(), e.mean)],
    "hundred-draws": lambda e: [(e.size * binom.sf(0, e.size, 1 / e.size), e.distinct)],
    "same-bias": same_bias,
    "weighted-error": lambda e: [(e.weights[0], e.error), (1 / len(e.weights), e.share)],
    "second-round": second_round,
    "correlated": correlated,
    "bad-majority": lambda e: [
        (e.right.mean(axis=1), e.each),
        ((e.right.sum(axis=0) >= 2).mean(), e.majority),
    ],
    "poor-voters": lambda e: [(binom.sf(1, 3, e.each), e.majority)],
    "large-relu": lambda e: [(max(0, e.sum), e.output)],
    "two-layers": lambda e: [(e.sizes.prod(), e.weights)],
    "inside-margin": lambda e: [(max(0, 1 - e.margin), e.loss)],
    "one-step": lambda e: [(2 * e.weight, e.slope), (step(e), e.after)],
    "xor": lambda e: [(e.positive.mean(axis=0), e.middle), (e.negative.mean(axis=0), e.middle)],
    "logistic-at-two": lambda e: [(np.logaddexp(0, -e.margin), e.loss)],
    "step-chord": lambda e: [((e.ends < 0).mean(), e.chord), (e.ends.mean() < 0, e.middle)],
    "with-biases": lambda e: [
        (e.sizes[1:] @ e.sizes[:-1], e.weights),
        (e.sizes[1:].sum(), e.biases),
    ],
    "two-fits": two_fits,
    "negated": lambda e: [(e.weight * np.maximum(0, e.weight * e.inputs), e.outputs)],
    "near-miss": lambda e: [(max(0, -e.margin), e.loss)],
    "overshoot": lambda e: [(step(e), e.after), (step(e) ** 2, e.loss)],
}


@pytest.mark.parametrize("name", CHECKS)
def test_an_examples_numbers_are_right(name):
    values = Values(examples("networks")[name], as_array)
    for worked_out, said in CHECKS[name](values):
        # Values after "about" are rounded to three places.
        assert np.allclose(worked_out, said, rtol=0, atol=5e-4)
    values.assert_all_checked()


def test_every_false_statement_has_an_example_and_every_example_a_use():
    assert_cited_and_checked("networks", CHECKS)
