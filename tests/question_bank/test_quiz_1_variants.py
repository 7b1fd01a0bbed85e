"""Residues of a data set, rank from relations, distance kernels, and mixtures' likelihoods."""

import random
import re

import numpy as np
import pytest
import sympy
from msgspec import structs
from scipy.linalg import null_space
from scipy.spatial.distance import cdist
from scipy.stats import expon, norm
from sklearn.decomposition import PCA

import byhand
from byhand.authoring.bank import Bank
from byhand.checks.arithmetic import value_of
from byhand.checks.survey import survey
from byhand.writing.numbers import tex
from helpers import solve

VARIANTS = [
    ("projection", "residues"),
    ("rank", "columns"),
    ("rank", "features"),
    ("valid-kernel", "distances"),
    ("mixture-density", "likelihood"),
    ("mixture-density", "weight-likelihood"),
    ("em-round", "exponential"),
]


def numbers(value):
    return np.vectorize(lambda text: float(sympy.sympify(str(text))))(np.array(value, object))


@pytest.mark.parametrize("level", ["easy", pytest.param("hard", marks=pytest.mark.sweep)])
@pytest.mark.parametrize(("name", "variant"), VARIANTS)
def test_check_finds_no_fault_in_the_variant(name, variant, level, monkeypatch):
    bank = Bank()
    kind = bank.entry(name).load()
    shapes = [structs.replace(shape, variant=variant) for shape in kind.shapes[level]]
    monkeypatch.setattr(kind, "shapes", kind.shapes | {level: shapes})
    assert list(survey(bank, 12, (bank.entry(name), level)).fault_lines()) == []


@pytest.mark.parametrize("seed", range(5))
def test_a_data_sets_residues_are_those_of_least_squares(seed):
    points = np.random.default_rng(seed).integers(-9, 9, (3 * seed + 1, 3))
    directions = np.array([[1, 2, 2], [2, 1, -2]][: 1 + seed % 2])
    answers = solve("projection", points=points.tolist(), directions=directions.tolist()).answers
    residues = points - np.linalg.lstsq(directions.T, points.T)[0].T @ directions
    assert np.allclose(numbers(answers["residues"]), residues)
    assert np.isclose(numbers(answers["mean_error"]), (residues**2).sum(axis=1).mean())


@pytest.mark.parametrize("seed", range(6))
def test_with_no_directions_the_residues_are_those_of_the_first_component(seed):
    points = np.random.default_rng(seed).integers(-9, 9, (3 * seed + 2, 2 + seed % 3))
    answers, fitted = solve("projection", points=points.tolist()).answers, PCA(1).fit(points)
    residues = points - fitted.inverse_transform(fitted.transform(points))
    assert np.allclose(numbers(answers["residues"]), residues)
    assert np.isclose(numbers(answers["mean_error"]), (residues**2).sum(axis=1).mean())


def test_a_first_component_in_whole_numbers_gives_exact_answers():
    problem = solve("projection", points="(2,-2) (-2,2) (1,1) (-1,-1)", point="(3, 1)")
    assert problem.answers["mean_error"] == "1"
    assert problem.answers["coefficients"] == ["sqrt(2)"]
    assert "is positive" in problem.question


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"points": "(1,0) (0,1) (-1,0) (0,-1)"}, "no single first principal component"),
        ({"points": "(1,2) (3,7)", "point": "(1, 1)"}, "not clear where"),
        ({"point": "(1, 1)"}, "Give the directions"),
    ],
)
def test_a_projection_with_no_clear_direction_is_refused(given, message):
    with pytest.raises(byhand.InputError, match=message):
        solve("projection", **given)


@pytest.mark.parametrize("seed", range(30))
def test_the_rank_from_relations_is_that_of_data_which_obey_them(seed):
    rng, letter = np.random.default_rng(seed), "xf"[seed % 2]
    rows = rng.integers(-2, 3, (3, 5))
    rows[2] = rows[0] + rows[1] if seed % 3 else rows[2]
    if seed % 5 < 2:
        rows[:, -1] -= rows.sum(axis=1)
    texts = ["".join(f"{c:+}{letter}{j}" for j, c in enumerate(row, 1)) + "=0" for row in rows]
    answers = solve("rank", relations="; ".join(texts)).answers
    basis = null_space(rows)
    data = basis @ rng.normal(size=(basis.shape[1], 20))
    points = data if letter == "x" else data.T
    assert answers["components"] == np.linalg.matrix_rank(points - points.mean(axis=0), 1e-8)
    assert answers.get("matrix_rank") == (np.linalg.matrix_rank(data) if letter == "x" else None)


@pytest.mark.parametrize(
    ("relations", "components"),
    [
        ("x3 = x1 + x2, x4 = 2*x1", 2),
        ("x₃ = (1/2)x₁ + x₂/2", 1),
        (r"\mathbf{x}_3 = -\mathbf x_{1}", 2),
        ("f2 = 3f1 + 1; f3 = 0.5 f2", 1),
    ],
)
def test_relations_are_read_as_people_type_them(relations, components):
    assert solve("rank", relations=relations).answers["components"] == components


@pytest.mark.parametrize(
    ("relations", "message"),
    [("f1 = 1; f1 = 2", "contradict"), ("x2 = x1 + 1", "letter f"), ("x2 = x1^2", "no multiple")],
)
def test_impossible_relations_are_refused(relations, message):
    with pytest.raises(byhand.InputError, match=message):
        solve("rank", relations=relations)


KERNELS = {
    "||x-y||": lambda r, s: r,
    "-||x-y||": lambda r, s: -r,
    "exp(-||x-y||)": lambda r, s: np.exp(-r),
    "exp(-‖x−y‖/2)+1": lambda r, s: np.exp(-r / 2) + 1,
    "exp(|x-y|)": lambda r, s: np.exp(r),
    "exp(-(||x-y||)^2)": lambda r, s: np.exp(-(r**2)),
    **{
        f"(x·y+({c}))^{d}": lambda r, s, c=c, d=d: (s + c) ** d
        for c in (-3, -1, -0.25, 0, 2)
        for d in (1, 2, 3, 10)
    },
}


@pytest.mark.parametrize("text", KERNELS)
def test_a_function_is_a_kernel_just_when_its_matrix_is_semi_definite(text):
    points = np.random.default_rng(0).normal(size=(40, 2)) / 2
    eigenvalues = np.linalg.eigvalsh(KERNELS[text](cdist(points, points), points @ points.T))
    is_kernel = eigenvalues[0] > -1e-12 * abs(eigenvalues).max()
    assert list(solve("valid-kernel", functions=text).answers["valid"]) == [is_kernel]


@pytest.mark.parametrize("seed", range(4))
def test_a_mixtures_likelihood_is_the_product_of_scipys_densities(seed):
    sample = random.Random(seed).sample(range(-3, 5), seed + 1)
    common = {"sample": sample, "variances": [2, 9]}
    right = np.prod(0.3 * norm.pdf(sample, 1, 2**0.5) + 0.7 * norm.pdf(sample, -2, 3))
    in_means = solve("mixture-density", weights="0.3, 0.7", **common).answers["likelihood"]
    in_weight = solve("mixture-density", means=[1, -2], unknown="weight", **common).answers
    known = solve("mixture-density", means=[1, -2], weights="0.3, 0.7", **common).answers
    assert np.isclose(float(sympy.sympify(in_means).subs({"mu1": 1, "mu2": -2})), right, atol=0)
    assert np.isclose(float(sympy.sympify(in_weight["likelihood"]).subs("p", 0.3)), right, atol=0)
    assert np.isclose(numbers(known["log_likelihood"]), np.log(right))


@pytest.mark.parametrize("given", [{"means": "3, 8", "unknown": "weight"}, {"weights": "0.3, 0.7"}])
@pytest.mark.parametrize("sample", ["0", "3, 8", "-1, 0.5, 2"])
def test_the_likelihood_as_it_is_printed_is_the_key(given, sample):
    problem = solve("mixture-density", sample=sample, variances="4, 9", **given)
    text, key = problem.parts[0].shown.strip("$")[2:], sympy.sympify(problem.answers["likelihood"])
    for name, symbol, value in ((r"\mu_{1}", "mu1", 1), (r"\mu_{2}", "mu2", 2), ("{p}", "p", 0.25)):
        text, key = text.replace(name, f"{{{value}}}"), key.subs(symbol, value)
    text = re.sub(r"\\left|\\right", "", text.replace("1 - p", "0.75"))
    printed = value_of(re.findall(r"\\[a-z]+|[\d.]+|\S", text.replace("^{3/2}", r"\sqrt{2\pi}")))
    assert np.isclose(float(printed), float(key), atol=0)


@pytest.mark.parametrize(
    ("expression", "printed"),
    [
        ("(1 - p)/3*exp(-9/8)", r"\frac{1-p}{3}e^{-9/8}"),
        ("exp(-(p - 1)**2/8)/(2*sqrt(2*pi))", r"\frac{1}{2\sqrt{2\pi}}e^{-(p-1)^{2}/8}"),
        ("(exp(-a)/2 + exp(-b)/5)/pi", r"\frac{1}{\pi}(\frac{1}{2}e^{-a}+\frac{1}{5}e^{-b})"),
        ("1 - p*exp(-3*p/2)", "1-pe^{-3p/2}"),
        ("-exp(p)*(1 + exp(p))", "-(e^{p}+1)e^{p}"),
        ("exp(p)/(1 + exp(p))", r"\frac{e^{p}}{e^{p}+1}"),
        ("(1 + exp(p))**2/2", r"\frac{1}{2}(e^{p}+1)^{2}"),
        ("log(p)*exp(-p)", r"e^{-p}\lnp"),
    ],
)
def test_powers_of_e_in_an_option_stand_after_their_factors(expression, printed):
    assert re.sub(r"\\left|\\right| ", "", tex(sympy.sympify(expression))) == printed


@pytest.mark.parametrize("rates", [(1, 2), (0.5, 3), (2, 2)])
def test_em_with_exponential_components_agrees_with_scipy(rates):
    points = np.array([0, 0.5, 1, 4])
    answers = solve("em-round", points=points.tolist(), rates=rates, weights="0.4, 0.6").answers
    scores = [0.4, 0.6] * expon.pdf(points[:, None], scale=1 / np.array(rates))
    table = scores / scores.sum(axis=1, keepdims=True)
    assert np.allclose(numbers(answers["responsibilities"]), table)
    assert np.isclose(numbers(answers["responsibility"]), table[0, 0])
    assert np.allclose(numbers(answers["new_rates"]), table.sum(axis=0) / (points @ table))
    assert "new_variances" not in answers
