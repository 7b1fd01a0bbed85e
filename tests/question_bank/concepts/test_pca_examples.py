"""Every number in an example on PCA, worked out again with numpy and scikit-learn."""

import numpy as np
import pytest
from byhand.question_bank.concepts.library import Library
from sklearn.decomposition import PCA, KernelPCA
from sklearn.preprocessing import KernelCenterer

from example_values import Values, as_array, assert_cited_and_checked, examples

TURNS = np.linspace(0, np.pi, 13)


def covariance(points):
    return np.atleast_2d(np.cov(points.T, bias=True))


def eigenvalues(matrix):
    return np.linalg.eigvalsh(matrix)[::-1]


def unit(vector):
    """With its first large entry positive."""
    return vector / np.linalg.norm(vector) * np.sign(vector[np.abs(vector) > 1e-9][0])


def first(points):
    return unit(PCA(1).fit(points).components_[0])


def projection(e):
    return e.direction * np.linalg.lstsq(e.direction[:, None], e.point)[0]


def centred(gram):
    return KernelCenterer().fit_transform(gram)


def coordinates(points, probes):
    fitted = KernelPCA(1, kernel="poly", degree=2, gamma=1, coef0=0).fit(points[:, None])
    found = fitted.transform(probes[:, None])[:, 0]
    return found * np.sign(found[-1])


def gram_scale(e):
    gram = np.outer(e.points, e.points)
    return [
        (e.points.var(), e.variance),
        (eigenvalues(gram)[0], e.eigenvalue),
        (gram @ e.weights, e.eigenvalue * e.weights),
        (np.linalg.norm(e.weights), 1),
        (e.weights @ e.points, e.total),
    ]


def lost_classes(e):
    component = first(np.vstack([e.upper, e.lower]))
    assert e.upper[:, 1].min() > e.lower[:, 1].max()
    return [(component, e.component), ([e.upper @ component, e.lower @ component], e.coefficients)]


# fmt: off
CHECKS = {
    "cloud": lambda e: [(covariance(e.points), e.covariance)],
    "cloud-axes": lambda e: [
        (eigenvalues(covariance(e.points)), e.eigenvalues), (first(e.points), e.component),
        ((e.points @ e.component).var(), e.variance)],
    "opposed": lambda e: [(covariance(e.points), e.covariance)],
    "opposed-component": lambda e: [
        (first(e.points), unit(e.component)), (eigenvalues(covariance(e.points))[1], 0)],
    "shifted": lambda e: [
        (e.points - e.points.mean(), e.centred), ([e.points.var(), e.centred.var()], e.variance)],
    "projected": lambda e: [
        (projection(e), e.projection), (e.point - e.projection, e.residue),
        (e.point @ e.point, e.whole),
        ([e.projection @ e.projection, e.residue @ e.residue], e.parts)],
    "unscaled": lambda e: [
        (projection(e), e.projection), (e.point @ e.direction * e.direction, e.unscaled)],
    "not-covariance": lambda e: [(unit(e.direction) @ e.matrix @ unit(e.direction), e.variance)],
    "tilted": lambda e: [
        (np.diag(e.covariance), e.variances), (eigenvalues(e.covariance), e.eigenvalues)],
    "doubled-cloud": lambda e: [
        (e.points.var(), e.variance), (2 * e.points, e.doubled), (e.doubled.var(), e.after)],
    "stretched": lambda e: [
        (first(e.points), e.component), (first(e.points * [1, e.factor]), e.after)],
    "thin-share": lambda e: [(
        PCA().fit(np.vstack([np.diag(sign * e.variances**0.5) for sign in (1, -1)]))
        .explained_variance_ratio_[0], e.share)],
    "no-saving": lambda e: [
        (e.kept * e.features + e.points * e.kept, e.stored), (e.points * e.features, e.raw)],
    "round": lambda e: [((e.points @ [np.cos(TURNS), np.sin(TURNS)]).var(axis=0), e.variance)],
    "on-a-line": lambda e: [
        ((e.points @ e.direction).var(), 0), (np.linalg.det(covariance(e.points)), e.determinant)],
    "parabola": lambda e: [
        (e.points[:, 0] ** 2, e.points[:, 1]), (covariance(e.points)[0, 1], e.covariance)],
    "two-lines": lambda e: [
        (np.polyfit(*e.points.T, 1)[0], e.fitted),
        (np.divide(*first(e.points)[::-1]), e.principal)],
    "lost-classes": lost_classes,
    "turned-cloud": lambda e: [
        (e.points @ e.points.T, e.turned @ e.turned.T),
        ([eigenvalues(covariance(points)) for points in (e.points, e.turned)], e.eigenvalues)],
    "by-kernel": lambda e: [
        (centred(np.outer(e.points, e.points) ** 2), e.centred),
        (coordinates(e.points, e.points), e.coordinates)],
    "singular-gram": lambda e: [
        (np.outer(e.points, e.points), e.gram), (eigenvalues(e.gram), e.eigenvalues)],
    "longer-images": lambda e: [([e.point, e.point**2], e.image)],
    "bent-coordinate": lambda e: [
        (coordinates(e.points, e.probes), e.coordinates), (np.diff(e.probes, 2), 0)],
    "negated": lambda e: [(e.point**2 - 2 * e.point**2, e.value)],
    "distance-as-kernel": lambda e: [
        (np.subtract.outer(e.points, e.points) ** 2, e.gram), (eigenvalues(e.gram), e.eigenvalues)],
    "uncentred-images": lambda e: [(e.points.mean(), 0), ((e.points**2).mean(), e.mean)],
    "gram-scale": gram_scale,
    "extra-component": lambda e: [(
        eigenvalues(centred(np.outer(e.points, e.points) + np.outer(e.points, e.points) ** 2)),
        e.eigenvalues)],
    "lucky-matrix": lambda e: [
        (np.minimum.outer(e.points, e.points), e.gram), (np.sign(eigenvalues(e.gram)), 1),
        (min(e.point, e.point), e.value)],
    "one-sided": lambda e: [
        (e.gram - e.gram.mean(axis=1, keepdims=True), e.by_rows), (centred(e.gram), e.centred)],
    "two-maps": lambda e: [
        (np.outer(TURNS, e.vector) @ np.outer(TURNS, e.vector).T, np.outer(TURNS, TURNS))],
    "same-image": lambda e: [
        ((e.points @ e.points.T) ** 2, e.gram), ([1, -1] @ e.gram @ [1, -1], e.distance)],
}
# fmt: on


@pytest.mark.parametrize("name", examples("pca"))
def test_the_printed_numbers_are_the_checked_ones(name):
    values = Values(examples("pca")[name], as_array)
    for worked_out, said in CHECKS[name](values):
        assert np.allclose(worked_out, said)
    values.assert_all_checked()


def test_every_false_statement_has_an_example_and_every_example_a_use():
    assert_cited_and_checked("pca", CHECKS)


def test_just_the_right_ending_can_be_a_covariance_matrix():
    def can_be(option):
        rows = option.split("}", 1)[1].split(r"\end")[0]
        matrix = as_array(rows.replace("&", ",").replace(r"\cr", ";"))
        return (matrix == matrix.T).all() and eigenvalues(matrix)[-1] >= 0

    stem = Library().item("could-be-covariance", ("stems",))
    assert [can_be(option) for option in (stem.right, *stem.wrong)] == [True, False, False, False]


@pytest.mark.parametrize("seed", range(5))
def test_the_true_statements_hold_on_random_data(seed):
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(5, 7))
    points -= points.mean(axis=0)
    matrix, gram, two = covariance(points), points @ points.T, PCA(2).fit(points)
    values = eigenvalues(matrix)
    assert values[0] >= np.diag(matrix).max()
    assert np.linalg.matrix_rank(matrix) == 4
    assert np.allclose(eigenvalues(gram), 5 * values[:5])
    assert np.isclose(covariance(two.transform(points))[0, 1], 0)
    residues = points - two.inverse_transform(two.transform(points))
    assert np.isclose((residues**2).sum(axis=1).mean(), values[2:].sum())
    assert np.allclose(centred(gram**2 + 3), centred(gram**2))
    assert eigenvalues(gram * np.exp(gram / 9))[-1] > -1e-9
    for features, fewest in ((2, 6), (3, 10)):
        many = rng.normal(size=(20, features))
        assert np.linalg.matrix_rank((many @ many.T + 1) ** 2) == fewest
