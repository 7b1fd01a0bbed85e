"""The kinds of the topics pca and kernel-pca, against numpy, scipy and scikit-learn."""

import json
import random
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np
import pytest
import sympy
from scipy.linalg import null_space, orth
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA, KernelPCA
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.preprocessing import KernelCenterer, PolynomialFeatures

from byhand.authoring.bank import Bank
from byhand.authoring.drawing import draw
from byhand.authoring.finishing import finish
from byhand.authoring.rng import Rng
from byhand.checks.faults import key_faults, text_faults
from byhand.checks.steps import step_faults
from byhand.errors import InputError
from byhand.marking.marker import mark
from helpers import record_of, solve

CASES = json.loads((Path(__file__).parents[1] / "data/published-pca.json").read_text("utf-8"))
IRIS = load_iris().data.tolist()
RBF = {"name": "rbf", "sigma": 1}


def floats(value):
    if isinstance(value, list):
        return np.array([floats(entry) for entry in value])
    return float(sympy.sympify(value))


def points_of(given):
    table = floats(given["points"])
    return table.T if given.get("points_as") == "columns" else table


def covariance_of(given):
    if "covariance" in given:
        return floats(given["covariance"])
    return np.atleast_2d(np.cov(points_of(given).T, ddof=int(given["divisor"] == "n-1")))


def kernel_of(given):
    kernel = given["kernel"]
    if kernel["name"] == "rbf":
        gamma = floats(kernel["gamma"]) if "gamma" in kernel else 0.5 / floats(kernel["sigma"]) ** 2
        return "rbf", {"gamma": gamma}
    degree, offset = kernel.get("degree", 1), floats(kernel.get("offset", 0))
    return "poly", {"degree": degree, "coef0": offset, "gamma": 1}


def gram_of(given, a, b):
    name, settings = kernel_of(given)
    return pairwise_kernels(np.atleast_2d(a), np.atleast_2d(b), name, **settings)


def signed_like(vector, answer):
    return vector * np.sign(np.dot(vector, floats(answer)))


def covariance(given, _):
    return {"mean": points_of(given).mean(0), "covariance": covariance_of(given)}


def principal_components(given, answers):
    values, vectors = np.linalg.eigh(covariance_of(given))
    first = PCA(1).fit(points_of(given)).components_[0] if "points" in given else vectors[:, -1]
    return {"variances": values[::-1], "component": signed_like(first, answers["component"])}


def variance_along(given, _):
    matrix, unit = covariance_of(given), orth(floats(given["direction"])[:, None])[:, 0]
    return {"variance": unit @ matrix @ unit, "greatest": np.linalg.eigvalsh(matrix)[-1]}


def projection(given, _):
    point, directions = floats(given["point"]), floats(given["directions"])
    foot = directions.T @ np.linalg.lstsq(directions.T, point)[0]
    return {
        "coefficients": directions @ point / np.linalg.norm(directions, axis=1),
        "projection": foot,
        "residue": point - foot,
        "error": np.sum((point - foot) ** 2),
    }


def variance_share(given, _):
    values = np.sort(floats(given["eigenvalues"]))[::-1]
    shares, found = values.cumsum() / values.sum(), {}
    if k := given.get("k"):
        found = {"share": shares[k - 1], "error": values[k:].sum()}
    if "threshold" in given:
        found["components"] = 1 + np.searchsorted(shares, floats(given["threshold"]) - 1e-12)
    return found


def compression(given, _):
    n, d = given["n"], given["d"]

    def stored(k):
        return np.empty((k, d)).size + np.empty((n, k)).size + d * (given["count_mean"] == "yes")

    found = {"stored": stored(given["k"]), "saved": 1 - stored(given["k"]) / (n * d)}
    most = max(k for k in range(d + 1) if stored(k) < n * d or not k)
    return found | ({"most": most} if given["up_to"] == "most" else {})


def rank(given, _):
    points = points_of(given)
    centred = points - points.mean(0)
    zeros = null_space(centred, 1e-9).shape[1]
    found = {"components": points.shape[1] - zeros, "zero_eigenvalues": zeros}
    return found | ({"differences": points[1:] - points[0]} if len(points) > 1 else {})


def is_semi_definite(matrix):
    is_symmetric = matrix.shape == matrix.T.shape and np.allclose(matrix, matrix.T)
    if not is_symmetric or matrix.diagonal().min() < -1e-12:
        return False
    # Scaling to a unit diagonal keeps a small fault from drowning beside large entries.
    scale = np.sqrt(np.maximum(matrix.diagonal(), 1e-6))
    return np.linalg.eigvalsh(matrix / np.outer(scale, scale))[0] > -1e-8


def valid_matrix(given, _):
    return {"valid": [is_semi_definite(floats(rows)) for rows in given["matrices"]]}


def kernel_value(given, answers):
    ends = floats([given["point"], given["other"]])
    gram = gram_of(given, ends, ends)
    if "image" in answers:
        images = floats([answers["image"], answers["other_image"]])
        assert images @ images.T == pytest.approx(gram)
    distance = {"squared_distance": gram.trace() - 2 * gram[0, 1]}
    return {"value": gram[0, 1]} | (distance if given["up_to"] == "distance" else {})


def feature_map(given, answers):
    d, degree, offset = given["d"], given["kernel"]["degree"], given["kernel"]["offset"]
    has_lower = offset != "0"
    lowest = 0 if has_lower else degree
    powers = (
        PolynomialFeatures((lowest, degree), include_bias=has_lower).fit(np.zeros((1, d))).powers_
    )
    found = {"features": len(powers)}
    if "weights" in answers:
        letters = sympy.symbols(f"t:{d}")
        expanded = sympy.Poly(sum(letters) + sympy.Rational(offset), *letters) ** degree
        asked = given.get("monomials", powers.tolist())
        found["weights"] = [float(expanded.nth(*each)) ** 0.5 for each in asked]
    return found


def kernel_matrix(given, _):
    gram = gram_of(given, points_of(given), points_of(given))
    return {"gram": gram, "centred": KernelCenterer().fit_transform(gram)}


def valid_kernel(given, _):
    def gram(text):
        spots = np.array(list(product((-1, -0.4, 0, 0.3, 1), repeat=2)))
        (x1, x2), (y1, y2) = spots.T[:, :, None], spots.T[:, None, :]
        text = text.replace("x.y", "(s)").replace("|x-y|^2", "(r)")
        names = {"s": x1 * y1 + x2 * y2, "r": (x1 - y1) ** 2 + (x2 - y2) ** 2}
        names |= {"x": x1, "y": y1, "x1": x1, "x2": x2, "y1": y1, "y2": y2}
        for digit in "12":
            text = text.replace(f"x{digit}", f"(x{digit})").replace(f"y{digit}", f"(y{digit})")
        symbols = {name: sympy.Symbol(name) for name in names}
        parsed = sympy.parse_expr(text, symbols, transformations="all")
        return sympy.lambdify(list(symbols.values()), parsed, "numpy")(*names.values())

    return {"valid": [is_semi_definite(gram(text)) for text in given["functions"]]}


def pca_by_gram(given, answers):
    coefficients = floats(answers["coefficients"])
    if "points" not in given:
        value, vector = floats(given["eigenvalue"]), floats(given["eigenvector"])
        divisor = len(vector) - (given["divisor"] == "n-1")
        unit = vector / np.linalg.norm(vector)
        return {"variance": value / divisor, "coefficients": unit / value**0.5}
    points = points_of(given)
    first = signed_like(PCA(1).fit(points).components_[0], answers["component"])
    assert coefficients @ (points - points.mean(0)) == pytest.approx(first, abs=1e-8)
    return {"variance": np.linalg.eigvalsh(covariance_of(given))[-1], "component": first}


def kernel_pca(given, answers):
    name, settings = kernel_of(given)
    model = KernelPCA(1, kernel=name, eigen_solver="dense", **settings).fit(points_of(given))
    coefficients = model.eigenvectors_[:, 0] / model.eigenvalues_[0] ** 0.5
    sign = np.sign(coefficients @ floats(answers["coefficients"]))
    coordinate = model.transform([floats(given["point"])])[0, 0]
    return {"coefficients": sign * coefficients, "coordinate": sign * coordinate}


ORACLES = {
    oracle.__name__.replace("_", "-"): oracle
    for oracle in (
        *(covariance, principal_components, variance_along, projection, variance_share),
        *(compression, rank, valid_matrix, kernel_value, feature_map, kernel_matrix),
        *(valid_kernel, pca_by_gram, kernel_pca),
    )
}


def assert_agrees(problem):
    for name, expected in ORACLES[problem.kind](problem.given, problem.answers).items():
        found = (
            np.array(problem.answers[name]) if name == "valid" else floats(problem.answers[name])
        )
        assert np.allclose(found, expected, rtol=1e-8, atol=1e-8), (name, problem.given)


def assert_sound(problem):
    faults = [*text_faults(problem), *key_faults(problem, Bank()), *step_faults(problem)]
    assert faults == [], problem.given


def verdicts(problem, **typed):
    return [verdict.verdict for verdict in mark(problem, typed).values()]


def test_every_kind_of_the_subject_has_an_oracle():
    assert {e.name for e in Bank().entries.values() if e.subject == "pca"} == ORACLES.keys()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_the_published_answers_are_reproduced(case):
    problem = solve(case["kind"], **case["given"])
    for name, value in case["answers"].items():
        assert problem.answers[name] == value, name
    assert_sound(problem)


@pytest.mark.parametrize("kind", ORACLES)
def test_fresh_draws_agree_under_either_set_of_conventions(kind):
    entry, other = (
        Bank().entry(kind),
        {"divisor": "n-1", "data_matrix": "rows", "count_mean": "yes"},
    )
    for shapes, seed in product(entry.load().shapes.values(), range(2)):
        for shape in shapes:
            ruled = shape.fixing({k: v for k, v in other.items() if seed and hasattr(shape, k)})
            assert_agrees(finish(entry, draw(entry, Rng(kind, seed), ruled)))


def homework(kind, rng):
    """Numbers that nobody has made neat."""
    n, d = rng.randint(3, 6), rng.randint(1, 4)

    def vector():
        return [rng.randint(-30, 30) / rng.choice((1, 10)) for _ in range(d)]

    points = {"points": [vector() for _ in range(n)]}
    if rng.random() < 0.5:
        points = {"points": np.transpose(points["points"]).tolist(), "points_as": "columns"}
    kernel = rng.choice(["linear", "polynomial degree=3 offset=0.5", "rbf sigma=10"])
    sample = points | {"divisor": rng.choice(["n", "n-1"])}
    return {
        "variance-along": sample | {"direction": [1, *vector()[1:]]},
        "projection": {"point": vector(), "directions": [[0.5, *vector()[1:]]]},
        "rank": points,
        "kernel-value": {
            "point": vector(),
            "other": vector(),
            "kernel": kernel,
            "up_to": "distance",
        },
        "kernel-matrix": points | {"kernel": kernel},
        "kernel-pca": points | {"kernel": kernel, "point": vector()},
    }.get(kind, sample)


@pytest.mark.parametrize(
    "kind",
    [
        *("covariance", "principal-components", "variance-along", "projection", "rank"),
        *("kernel-value", "kernel-matrix", "pca-by-gram", "kernel-pca"),
    ],
)
def test_any_numbers_are_worked_rightly(kind):
    rng = random.Random(kind)
    for _ in range(6):
        problem = solve(kind, **homework(kind, rng))
        assert_agrees(problem)
        assert_sound(problem)


def test_iris_is_worked_numerically_and_says_so():
    problem = solve("principal-components", points=IRIS, divisor="n-1")
    assert floats(problem.answers["variances"]) == pytest.approx(
        PCA().fit(IRIS).explained_variance_
    )
    assert_agrees(problem)
    assert "no short exact form" in problem.solution and "found numerically" in problem.solution
    assert all(part.rough and r"\approx" in part.shown for part in problem.parts[1:])
    typed = {"variances": "4.23, 0.24, 0.08, 0.02", "component": "(-0.36, 0.08, -0.86, -0.36)"}
    assert verdicts(problem, **typed) == ["right", "right"]


def test_a_rough_value_that_looks_short_is_never_called_equal():
    problem = solve("kernel-pca", points="(0,0) (1,1)", kernel="rbf sigma=0.1", point="(2,0)")
    assert r"z\approx 0" in problem.solution and r"\nu_1\approx 1" in problem.solution


@pytest.mark.parametrize(
    ("kind", "part", "most"),
    [("rank", "components", 0.6), ("principal-components", "variances", 0.3)],
)
def test_no_answer_is_common_within_one_shape(kind, part, most):
    entry = Bank().entry(kind)
    for shape in (shape for shapes in entry.load().shapes.values() for shape in shapes):
        answers = Counter(draw(entry, Rng(seed), shape).answers[part] for seed in range(100))
        assert max(answers.values()) <= 100 * most, shape


def test_every_direction_of_a_repeated_eigenvalue_is_right():
    problem = solve("principal-components", covariance="3 0 0; 0 2 1; 0 1 2")
    assert problem.answers["variances"] == ["3", "3", "1"] and "repeated" in problem.solution
    for typed in ("(1,0,0)", "(0,-1,-1)/sqrt(2)", "(1,2,2)/3"):
        assert verdicts(problem, component=typed) == ["right"]
    assert verdicts(problem, component="(0,1,-1)/sqrt(2)") == ["wrong"]
    square = solve("pca-by-gram", points="(1,0,0) (-1,0,0) (0,1,0) (0,-1,0)")
    assert verdicts(square, component="(0.6,0.8,0)") == ["right"]
    assert verdicts(square, component="(0,0,1)") == ["wrong"]


def test_a_slip_in_the_covariance_is_carried_on():
    problem = solve("principal-components", points="(0,0) (2,1) (1,2)")
    typed = {"covariance": "1 1/2; 1/2 1", "variances": "3/2, 1/2", "component": "(1,1)/sqrt(2)"}
    assert verdicts(problem, **typed) == ["wrong", "follows", "right"]
    assert mark(problem, typed)["covariance"].mistake == "divided-by-one-less"


def test_the_sign_of_a_coordinate_is_free_unless_the_question_fixes_it():
    given = {"points": "0, 2", "kernel": "linear", "point": 4}
    assert verdicts(solve("kernel-pca", **given), coordinate="3") == ["right"]
    assert verdicts(solve("kernel-pca", **given), coordinate="-3") == ["right"]
    positive = solve("kernel-pca", **given, sign="positive")
    assert verdicts(positive, coefficients="(1/2, -1/2)", coordinate="-3") == ["right", "right"]
    assert mark(positive, {"coefficients": "(-1/2, 1/2)"})["coefficients"].mistake == "other-sign"
    fixed = solve("kernel-pca", **given, eigenvalue=2, eigenvector="-1, 1")
    assert verdicts(fixed, coordinate="3") + verdicts(fixed, coordinate="-3") == ["right", "wrong"]


@pytest.mark.parametrize(
    ("kind", "given", "name", "value"),
    [
        ("covariance", {"points": "(1,2)"}, "covariance", [["0", "0"], ["0", "0"]]),
        ("covariance", {"points": "1, 2, 6"}, "covariance", [["14/3"]]),
        ("principal-components", {"points": "(1,1) (1,1)"}, "variances", ["0", "0"]),
        ("principal-components", {"points": "(1,2,2) (3,6,6)"}, "component", ["1/3", "2/3", "2/3"]),
        (
            "principal-components",
            {"covariance": "4 1 1; 1 4 1; 1 1 4"},
            "variances",
            ["6", "3", "3"],
        ),
        (
            "principal-components",
            {"covariance": "2 1; 1 1"},
            "variances",
            ["sqrt(5)/2 + 3/2", "3/2 - sqrt(5)/2"],
        ),
        ("variance-along", {"covariance": "2 0; 0 0", "direction": "(0,5)"}, "variance", "0"),
        ("projection", {"point": "(0,0)", "directions": "(1,0) (0,2)"}, "error", "0"),
        ("variance-share", {"eigenvalues": "1, 6, 3", "threshold": "90%"}, "components", 2),
        ("variance-share", {"eigenvalues": "5, 0, 0", "threshold": 1, "k": 1}, "components", 1),
        ("compression", {"n": 2, "d": 2, "k": 2, "up_to": "most"}, "saved", "-1"),
        ("compression", {"n": 10, "d": 10, "k": 1, "up_to": "most"}, "most", 4),
        ("rank", {"points": "(1,2)"}, "components", 0),
        ("rank", {"points": IRIS}, "components", 4),
        (
            "valid-matrix",
            {"matrices": "[0 0; 0 0] [0 1; 1 0] [1 2 3; 4 5 6] [0 0 0; 0 0 1; 0 1 5]"},
            "valid",
            [True, False, False, False],
        ),
        ("feature-map", {"d": 3, "kernel": "rbf"}, "size", 2),
        ("feature-map", {"d": 3, "kernel": "linear"}, "features", 3),
        (
            "feature-map",
            {"d": 1, "kernel": "(x.y+3)^2", "up_to": "map"},
            "weights",
            ["3", "sqrt(6)", "1"],
        ),
        (
            "kernel-matrix",
            {"points": "0, 1", "kernel": RBF},
            "row_means",
            ["exp(-1/2)/2 + 1/2"] * 2,
        ),
        ("kernel-matrix", {"points": "(1,2)", "kernel": "linear"}, "centred", [["0"]]),
        ("pca-by-gram", {"eigenvalue": 8, "eigenvector": "1, -1"}, "coefficients", ["1/4", "-1/4"]),
    ],
)
def test_edge_cases_are_worked(kind, given, name, value):
    problem = solve(kind, **given)
    assert problem.answers[name] == value
    assert_sound(problem)


@pytest.mark.parametrize(
    ("text", "is_kernel"),
    [
        ("K(x,y) = (x^T y + 1)^3", True),
        (r"\exp(-\|x-y\|^2/2)", True),
        ("exp(-(x-y)^2)", True),
        ("exp(x+y)", True),
        ("1 + x1 y1 + x_2^2 y_2^2 + x3y3", True),
        ("0", True),
        ("2", True),
        ("(xy+1)^2 - 2xy", True),
        ("x + y", False),
        ("-1", False),
        ("x - y", False),
        ("(x - y)^2", False),
        ("1 + 100xy - x^2y^2/100 + 100x^3y^3", False),
    ],
)
def test_a_function_of_ones_own_is_judged(text, is_kernel):
    problem = solve("valid-kernel", functions=text)
    assert problem.answers["valid"] == [is_kernel]
    assert_sound(problem)


@pytest.mark.parametrize(
    ("kind", "given", "words"),
    [
        ("covariance", {}, "no points"),
        ("covariance", {"points": "(1,2)", "divisor": "n-1"}, "n-1 is 0"),
        ("covariance", {"points": [[0] * 21] * 2}, "limit is 20"),
        ("principal-components", {"points": "1, 2", "covariance": "1"}, "not both"),
        ("principal-components", {"covariance": "1 2; 3 4"}, "row 1, column 2 differs"),
        ("principal-components", {"covariance": "1 2; 2 1"}, "would be negative"),
        ("variance-along", {"covariance": "2 1; 1 2", "direction": "(0,0)"}, "zero vector"),
        ("variance-along", {"covariance": "2 1; 1 2", "direction": "(1,0,0)"}, "3 in direction"),
        ("projection", {"point": "(1,2)", "directions": "(0,0)"}, "zero vector"),
        ("projection", {"point": "(1,2)", "directions": "(1,0) (1,1)"}, "not orthogonal"),
        ("variance-share", {"eigenvalues": "0, 0", "k": 1}, "no variance"),
        ("variance-share", {"eigenvalues": "2, 1", "threshold": 1.5}, "not a share"),
        ("compression", {"n": 9, "d": 2, "k": 3}, "at most d"),
        ("feature-map", {"d": 2, "kernel": "(x.y)^2", "monomials": "(1,0)"}, "no monomial"),
        ("valid-kernel", {"functions": "cos(x-y)"}, "Write it in x and y"),
        ("valid-kernel", {"functions": "1/(1-xy)"}, "whole powers"),
        ("valid-kernel", {"functions": "exp(xy)-1"}, "cannot be judged"),
        ("pca-by-gram", {"points": "(1,2) (1,2)"}, "no first component"),
        ("pca-by-gram", {"points": "0, 2", "eigenvalue": 4, "eigenvector": "1, -1"}, "about 2"),
        ("kernel-pca", {"points": IRIS, "kernel": "linear", "point": IRIS[0]}, "limit is 40"),
    ],
)
def test_what_makes_no_problem_is_refused_with_its_cause(kind, given, words):
    with pytest.raises(InputError, match=words):
        solve(kind, **given)


@pytest.mark.parametrize(
    "typed", ["(-1/√5, 2/√5)", "[-1/sqrt(5), 2/sqrt(5)]", "1/√5 (-1, 2)", "(-1, 2)/sqrt(5)"]
)
def test_a_direction_may_be_typed_as_a_unit_vector(typed):
    for kind, name, rest in (
        ("projection", "directions", {"point": "(3, 4)"}),
        ("variance-along", "direction", {"covariance": "2 1; 1 3"}),
        ("pca-by-gram", "eigenvector", {"eigenvalue": 5}),
    ):
        plain = solve(kind, **rest, **{name: "(-1, 2)"})
        assert solve(kind, **rest, **{name: typed}).answers == plain.answers


def test_a_direction_with_unlike_roots_is_refused():
    with pytest.raises(InputError, match="as decimals"):
        solve("projection", point="(3, 4)", directions="(√3/2, 1/2)")


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_no_option_for_a_projections_error_is_too_large_or_its_root(level):
    for seed in range(6):
        for paper in record_of(["projection"], level, 10, seed, choices=True).papers:
            [problem] = paper.questions
            point, error = floats(problem.given["point"]), floats(problem.answers["error"])
            values = floats([option.value for option in problem.options])
            assert len(values) == 4
            assert max(values) <= point @ point
            assert error <= 7 or min(values) > error**0.5
