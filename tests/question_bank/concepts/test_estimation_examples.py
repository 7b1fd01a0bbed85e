"""Every number in an example on estimation, found again by searching and integrating on a grid."""

import numpy as np
import pytest
from scipy import stats
from scipy.optimize import minimize
from sklearn.mixture import GaussianMixture

from example_values import Values, as_array, assert_cited_and_checked, examples

CHANCES = np.linspace(0, 1, 6001)
LINE = np.linspace(-20, 20, 8001)
POSITIVE = LINE[LINE > 1e-9]
EQUAL = np.array([0.5, 0.5])


def trials(sample, chance=CHANCES):
    return stats.bernoulli.pmf(np.atleast_1d(sample)[:, None], chance).prod(axis=0)


def top(heights, grid=CHANCES):
    return grid[np.argmax(heights)]


def scaled(heights, grid=CHANCES):
    return heights / np.trapezoid(heights, grid)


def moment(density, grid=CHANCES, about=0, power=1):
    return np.trapezoid(density * (grid - about) ** power, grid)


def spread(density, grid=CHANCES):
    return moment(density, grid, moment(density, grid), 2)


def beta(parameters):
    return stats.beta.pdf(CHANCES, *parameters)


def updated(prior, sample):
    return scaled(beta(prior) * trials(sample))


def gaussian(sample, mean, variance):
    return stats.norm.pdf(sample[:, None], mean, np.sqrt(variance)).prod(axis=0)


def mixture(x, means, variance, weights=EQUAL):
    return stats.norm.pdf(np.asarray(x)[..., None], means, np.sqrt(variance)) @ weights


def em_round(points, means, variance):
    start = {"means_init": np.reshape(means, (2, 1)), "precisions_init": [1 / variance] * 2}
    options = {"covariance_type": "spherical", "init_params": "random", "reg_covar": 0}
    model = GaussianMixture(2, weights_init=EQUAL, max_iter=1, **start, **options)
    with pytest.warns(match="did not converge"):
        model.fit(points[:, None])
    return model.means_[:, 0], model.covariances_, model.weights_


def m_step(e):
    """The mean and variance that maximise the weighted log-likelihood."""

    def loss(both):
        return -e.shares @ stats.norm.logpdf(e.points, both[0], np.exp(both[1] / 2))

    mean, log_variance = minimize(loss, [1, 1], tol=1e-9).x
    return mean, np.exp(log_variance)


def about(value):
    return np.round(value, 2)


def rising_at_end(e):
    grid = np.linspace(*e.interval, 101)
    ends = np.log(trials(e.sample, e.estimate + np.array([-1e-6, 1e-6])))
    return [(top(trials(e.sample, grid), grid), e.estimate), (np.diff(ends) / 2e-6, e.slope)]


def flat_top(e):
    grid = np.arange(-40, 80) / 8
    heights = stats.uniform.pdf(e.sample[:, None], grid, e.width).prod(axis=0)
    return [(heights.max(), e.likelihood), (grid[heights == heights.max()][[0, -1]], e.best)]


def one_peak(e):
    heights = mixture(LINE, e.means, e.variance)
    assert np.count_nonzero(np.diff(np.sign(np.diff(heights)))) == 1
    return [(top(heights, LINE), e.peak)]


def stuck(e):
    means, variances, weights = em_round(e.points, [e.mean] * 2, e.variance)
    assert e.better > e.poor
    return [
        (means, e.mean),
        (variances, e.variance),
        (weights, EQUAL),
        (about(np.log(mixture(e.points, means, variances)).sum()), e.poor),
        (about(np.log(mixture(e.points, e.means, e.narrow)).sum()), e.better),
    ]


def heavy_wins(e):
    joint = e.weights * stats.norm.pdf(e.point, e.means, np.sqrt(e.variance))
    return [(about(joint[0] / joint.sum()), e.share), (np.abs(e.means - e.point).argmin(), 1)]


# fmt: off
CHECKS = {
    "three-tosses": lambda e: [
        (trials(e.sample, e.chance), e.likelihood),
        (stats.bernoulli.pmf(e.sample, e.chance).sum(), e.total)],
    "coin-top": lambda e: [
        (top(trials(e.sample)), e.estimate),
        (top(np.log(trials(e.sample)[1:-1]), CHANCES[1:-1]), e.estimate)],
    "all-ones": lambda e: [(top(trials([1] * int(e.heads))), e.estimate)],
    "rising-at-end": rising_at_end,
    "mean-not-median": lambda e: [
        (top(gaussian(e.sample, LINE, 1), LINE), e.estimate), (np.median(e.sample), e.median)],
    "two-priors": lambda e: [
        (updated(e.first, e.sample), beta(e.first_after)),
        (updated(e.second, e.sample), beta(e.second_after))],
    "gaussian-spread": lambda e: [
        (top(gaussian(e.sample, e.sample.mean(), POSITIVE), POSITIVE), e.estimate),
        (e.sample.var(ddof=1), e.unbiased)],
    "mean-and-mode": lambda e: [
        (moment(beta(e.parameters)), e.mean), (top(beta(e.parameters)), e.mode)],
    "tall-density": lambda e: [(stats.uniform.pdf(e.sample, *e.interval).prod(), e.likelihood)],
    "likelihood-area": lambda e: [(np.trapezoid(trials(e.sample), CHANCES), e.area)],
    "uniform-top": lambda e: [
        (top(stats.uniform.pdf(e.sample[:, None], 0, POSITIVE + 1e-9).prod(axis=0), POSITIVE),
         e.estimate),
        (2 * e.sample.mean(), e.twice)],
    "waiting": lambda e: [
        (e.sample.mean(), e.mean),
        (top(stats.expon.pdf(e.sample[:, None], 0, 1 / POSITIVE).prod(axis=0), POSITIVE),
         e.estimate)],
    "more-tosses": lambda e: [
        (e.few.mean(), e.many.mean()), (updated(e.prior, e.few), beta(e.after_few)),
        (updated(e.prior, e.many), beta(e.after_many))],
    "flat-start": lambda e: [
        ([top(trials(e.sample)), top(updated((1, 1), e.sample))], e.mode),
        (moment(updated((1, 1), e.sample)), e.mean)],
    "short-on-average": lambda e: [
        (np.maximum.outer(*[(np.arange(400) + 0.5) / 400 * e.interval[1]] * 2).mean(), e.expected)],
    "surprise": lambda e: [
        (spread(beta(e.prior)), e.before), (updated(e.prior, 1), beta(e.posterior)),
        (spread(beta(e.posterior)), e.after), (e.after > e.before, True)],
    "flat-top": flat_top,
    "pulled": lambda e: [
        (e.sample.mean(), e.mean),
        (moment(scaled(gaussian(np.append(e.sample, e.prior), LINE, e.variance), LINE), LINE),
         e.posterior)],
    "unequal-weights": lambda e: [
        (np.trapezoid(mixture(LINE, e.means, e.variance, e.weights), LINE), e.area)],
    "two-peaks": lambda e: [
        (about(mixture(e.means, e.means, e.variance)), e.peak),
        (about(mixture(e.means.mean(), e.means, e.variance)), e.dip)],
    "one-peak": one_peak,
    "between-spread": lambda e: [(spread(mixture(LINE, e.means, e.variance), LINE), e.overall)],
    "weighted-update": lambda e: [
        (e.shares.sum(), e.total), (m_step(e)[0], e.mean),
        (top(CHANCES**e.total * (1 - CHANCES) ** (1 - e.shares).sum()), e.weight),
        (e.points[e.shares > 0.5].mean(), e.plain)],
    "weighted-spread": lambda e: [
        (m_step(e), [e.mean, e.variance]),
        (np.average((e.points - e.old) ** 2, weights=e.shares), e.about_old)],
    "unlabelled-round": lambda e: [(about(em_round(e.points, e.means, e.variance)[0]), e.after)],
    "stuck": stuck,
    "heavy-wins": heavy_wins,
    "narrow": lambda e: [(about(mixture(e.means, e.means, e.variance)), e.peak)],
    "log-of-sum": lambda e: [
        (about(np.log(mixture(e.point, e.means, e.variance))), e.outside),
        (about(stats.norm.logpdf(e.point, e.means, np.sqrt(e.variance)).mean()), e.inside)],
    "one-loses": lambda e: [
        (about(mixture(e.points[0], [e.mean] * 2, e.variance)), e.before),
        (about(mixture(e.points[0], *em_round(e.points, [e.mean] * 2, e.variance))), e.after)],
}
# fmt: on


@pytest.mark.parametrize("name", examples("estimation"))
def test_the_printed_numbers_are_the_checked_ones(name):
    values = Values(examples("estimation")[name], as_array)
    for worked_out, said in CHECKS[name](values):
        assert np.allclose(worked_out, said, rtol=1e-4, atol=1e-6)
    values.assert_all_checked()


def test_every_false_statement_has_an_example_and_every_example_a_use():
    assert_cited_and_checked("estimation", CHECKS)


@pytest.mark.parametrize("seed", range(5))
def test_the_true_statements_hold_on_random_data(seed):
    rng = np.random.default_rng(seed)
    points, start = rng.normal(size=9) * 3, rng.normal(size=2)
    means, variances, weights = em_round(points, start, 2.0)
    assert mixture(points, means, variances, weights).prod() >= mixture(points, start, 2).prod()
    assert np.isclose(weights @ means, points.mean())
    assert points.min() <= means.min() <= means.max() <= points.max()
    prior, sample = rng.integers(1, 6, 2), rng.integers(0, 2, 7)
    low, high = sorted([moment(beta(prior)), sample.mean()])
    assert low - 1e-6 <= moment(updated(prior, sample)) <= high + 1e-6
