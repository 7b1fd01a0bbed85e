"""Exact linear algebra against numpy."""

import random

import numpy as np
import pytest
from byhand.question_bank.pca.algorithms.feature_maps import feature_count, features
from sklearn.datasets import load_iris, load_wine

from byhand.errors import InputError
from byhand.maths import matrices
from byhand.maths.definiteness import examine, quadratic_form
from byhand.maths.exact import Q, approximate, sqrt, total
from byhand.maths.kernels import Kernel
from byhand.maths.spectra import Spectrum


def exactly(rows):
    return tuple(tuple(Q(str(entry)) for entry in row) for row in rows)


def floats(rows):
    return np.array([[float(approximate(entry)) for entry in row] for row in rows])


def small(rng, height, width, reach=2):
    return exactly([[rng.randint(-reach, reach) for _ in range(width)] for _ in range(height)])


def assert_spectrum(rows):
    spectrum, array = Spectrum(rows), floats(rows)
    values = np.linalg.eigvalsh(array)[::-1]
    assert floats([spectrum.values])[0] == pytest.approx(values, abs=1e-9)
    for root in spectrum.roots:
        basis, value = floats(spectrum.vectors(root)), float(root.near)
        assert np.linalg.matrix_rank(basis) == len(basis) == sum(abs(values - value) < 1e-8)
        assert basis @ array == pytest.approx(value * basis, abs=1e-6)
    return spectrum


def test_rank_and_null_space():
    rng = random.Random(1)
    for _ in range(200):
        rows = small(rng, rng.randint(1, 5), rng.randint(1, 5), 1)
        rank, basis = np.linalg.matrix_rank(floats(rows)), matrices.null_space(rows)
        assert matrices.rank(rows) == rank == len(rows[0]) - len(basis)
        assert not any(any(matrices.applied(rows, vector)) for vector in basis)
        assert matrices.rank(tuple(basis)) == len(basis)


def test_spectra_of_small_gram_matrices():
    rng = random.Random(2)
    for _ in range(150):
        assert_spectrum(matrices.gram(small(rng, rng.randint(1, 5), rng.randint(1, 4), 1)))


def test_a_short_root_stays_exact():
    spectrum = assert_spectrum(exactly([[2, 1, 0], [1, 2, 1], [0, 1, 2]]))
    assert spectrum.values == (2 + sqrt(Q(2)), 2, 2 - sqrt(Q(2)))


def test_a_repeated_irrational_eigenvalue_has_its_whole_space():
    assert_spectrum(exactly(np.kron([[2, 1], [1, 1]], np.eye(2, dtype=int)).tolist()))
    turn = np.array([[1, 1, 1, 1], [1, -1, 1, -1], [1, 1, -1, -1], [1, -1, -1, 1]])
    turn[:, 0] *= -1
    twice = np.kron([[2, 1], [1, 1]], np.eye(2, dtype=int))
    assert_spectrum(exactly((turn @ twice @ turn.T).tolist()))


@pytest.mark.parametrize("load", [load_iris, load_wine])
def test_real_data_are_solved_numerically(load):
    spectrum = assert_spectrum(exactly(np.cov(load().data.T).round(6).tolist()))
    assert spectrum.is_numerical and not spectrum.is_exact


def test_eigenvalues_that_cannot_be_found_accurately_are_refused():
    with pytest.raises(InputError, match="Rescale"):
        Spectrum(exactly([[10**30, 1, 2], [1, 3, 1], [2, 1, 5]]))


def test_definiteness_is_proved_either_way():
    rng = random.Random(3)
    for _ in range(400):
        size = rng.randint(1, 4)
        rows = matrices.shifted(
            matrices.gram(small(rng, size, rng.randint(1, 4))), rng.randint(0, 1)
        )
        finding = examine(rows)
        assert finding.valid == (np.linalg.eigvalsh(floats(rows))[0] > -1e-9)
        if not finding.valid:
            assert quadratic_form(rows, finding.witness) < 0
        if finding.squares:
            added = sum(float(w) * floats([f]).T @ floats([f]) for w, f in finding.squares)
            assert added == pytest.approx(floats(rows))


@pytest.mark.parametrize("offset", [0, 1, 3])
@pytest.mark.parametrize("degree", [1, 2, 3])
def test_a_feature_map_gives_its_kernel(degree, offset):
    kernel, (a, b) = Kernel("polynomial", degree, Q(offset)), small(random.Random(degree), 2, 3, 4)
    found = features(kernel, 3)
    assert len(found) == feature_count(kernel, 3)
    assert total(feature.at(a) * feature.at(b) for feature in found) == kernel(a, b)


def test_equations_are_solved_just_when_they_have_one_solution():
    rng, solved = random.Random(1), 0
    for _ in range(300):
        height, width = rng.randint(1, 4), rng.randint(1, 3)
        rows, [right] = small(rng, height, width, 1), small(rng, 1, height, 1)
        augmented = np.column_stack([floats(rows), floats([right])[0]])
        ranks = {np.linalg.matrix_rank(each) for each in (floats(rows), augmented)}
        solution = matrices.only_solution(rows, right)
        assert (solution is not None) == (ranks == {width})
        if solution is not None:
            solved += 1
            assert matrices.applied(rows, solution) == right
    assert solved > 30
