"""The limits refuse what is past them, and docs/reference/limits.md states them."""

import random
from fractions import Fraction
from pathlib import Path
from pkgutil import resolve_name

import pytest
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris

from byhand import limits
from byhand.errors import InputError
from helpers import solve

PAGE = Path(__file__).parents[2] / "docs" / "reference" / "limits.md"
STATED = {
    "Points, or rows": "limits:POINTS",
    "Coordinates of": "limits:DIMENSIONS",
    "Clusters, centres": "limits:CLUSTERS",
    "Digits in a number": "limits:DIGITS",
    "common denominator": "limits:DENOMINATOR_DIGITS",
    "under a square root": "maths.exact:ROOT_DIGITS",
    "run to convergence": "limits:RUN_SIZE",
    "Rounds of": "limits:ROUNDS",
    "kernel kinds | Points |": "limits:PAIRED_POINTS",
    "Euclidean": "limits:PAIRED_POINTS",
    "Points otherwise": "limits:SUMMED_POINTS",
    "Points with the RBF": "limits:RBF_POINTS",
    "Degree": "limits:KERNEL_DEGREE",
    "kernel value": "limits:KERNEL_DIGITS",
    "search for the optimum": "question_bank.clustering.algorithms.optimum:MOST_POINTS",
    "two clusters": "question_bank.clustering.algorithms.optimum:MOST_POINTS_IN_TWO",
    "Splits": "question_bank.clustering.algorithms.optimum:MOST_BEST_SPLITS",
    "Seedings": "question_bank.clustering.seeding.kmeanspp_bound:MOST_SEEDINGS",
    "| Gaussians": "question_bank.clustering.relatives.mixture:MOST_GAUSSIANS",
    "× Gaussians": "question_bank.clustering.relatives.mixture:MOST_GAUSSIAN_SIZE",
    "exponents": "question_bank.clustering.relatives.soft_assignment:STEEPEST",
    "z-scores": "question_bank.clustering.geometry.feature_scaling:MOST_Z_SIZE",
    "Members": "question_bank.clustering.geometry.forced_member:MOST_MEMBERS",
    "member` | Candidates": "question_bank.clustering.geometry.forced_member:MOST_CANDIDATES",
    "Points to weigh": "question_bank.clustering.lloyd.why_the_mean:MOST_POINTS",
    "Partitions": "question_bank.clustering.lloyd.partitions:MOST_PARTITIONS",
    "Sequences": "question_bank.clustering.choosing_k.objective_vs_k:MOST_SEQUENCES",
    "Statements": "question_bank.concepts.shapes:MOST_ITEMS",
    "Power of the distance": "question_bank.clustering.seeding.kmeanspp_next:MOST_POWER",
    "Rows of the Gram": "question_bank.pca.kernel_pca.kernel_matrix:MOST_POINTS",
    "Coordinates, with": "question_bank.pca.kernel_pca.pca_by_gram:MOST_DIMENSIONS",
    "Matrices, of": "question_bank.pca.pca.valid_matrix:MOST_MATRICES",
    "Functions:": "question_bank.pca.kernel_pca.functions:MOST_FUNCTIONS",
    "Entries of a feature": "question_bank.pca.base:MOST_FEATURES",
    "Observations": "question_bank.estimation.estimation.likelihood:MOST_OBSERVATIONS",
    "Sum of the counts": "question_bank.estimation.estimation.likelihood:MOST_TOTAL",
    "Components": "question_bank.estimation.mixtures.parameters:MOST_COMPONENTS",
    "working `space`": "record.question:MOST_SPACE",
    "text of a quiz file": "reading.quiz_values:LONGEST_TEXT",
    "Roster columns": "papers.arrangements:MOST_COLUMNS",
    "extra time": "papers.arrangements:MOST_EXTRA_MINUTES",
    "Questions on a paper": "limits:QUESTIONS",
    "Papers in a run": "limits:PAPERS",
    "Papers × questions": "limits:PROBLEMS",
    "Depth": "reading.text:DEEPEST",
}


def test_the_page_states_the_limits_in_force():
    rows = [line for line in PAGE.read_text("utf-8").splitlines() if line.startswith("|")]
    values = {words: resolve_name(f"byhand.{name}") for words, name in STATED.items()}
    values |= {"Megabytes in a table": limits.FILE_BYTES // 10**6, "precision": limits.PLACES - 1}
    for words, value in values.items():
        (row,) = (row for row in rows if words in row)
        assert row.endswith(f"| {value:,} |")


def table(rows, columns, digits=2):
    rng = random.Random(1)
    return [[rng.randrange(10**digits) for _ in range(columns)] for _ in range(rows)]


def started(rows, columns, k, **more):
    return {"points": table(rows, columns), "centres": table(k, columns), **more}


@pytest.mark.parametrize(
    ("kind", "given", "message"),
    [
        ("lloyd-run", started(251, 10, 20), "50,200, and the limit for a whole run"),
        ("lloyd-round", {"points": [f"1/{n}" for n in range(1, 200)], "centres": "0"}, "common"),
        ("which-converged", {"partitions": [[[f"1/{10**17 + n}"] for n in range(9)]]}, "common"),
        ("feature-scaling", started(200, 4, 4, method="z-score"), "limit for z-scores"),
        ("soft-assignment", started(40, 4, 2, variance="900"), "limit for Gaussians"),
        ("soft-assignment", started(9, 1, 9, variance="900"), "9 Gaussians"),
        ("kernel-distance", {"cluster": table(21, 1), "point": "1", "kernel": "rbf"}, "RBF"),
        (
            "kernel-distance",
            {"cluster": table(2, 1, 9), "point": "1", "kernel": "polynomial degree=10"},
            "kernel value has over",
        ),
        (
            "distances",
            {"point": [f"1/{10**17 + n}" for n in range(20)], "centres": table(2, 20)},
            "under a square root",
        ),
    ],
)
def test_a_combination_past_a_limit_is_refused(kind, given, message):
    with pytest.raises(InputError, match=message):
        solve(kind, **given)


def test_a_long_run_on_a_real_table_is_exact_and_summarised():
    data = load_iris().data
    problem = solve("lloyd-run", points=data.tolist(), centres=data[:3].tolist())
    fitted = KMeans(3, init=data[:3], n_init=1, tol=0).fit(data)
    assert float(Fraction(problem.answers["objective"])) == pytest.approx(fitted.inertia_)
    assert problem.answers["rounds"] == 11
    assert "**Rounds 3 to 10.**" in problem.solution
    assert problem.solution.count(", update.**") == 3
    assert r"| 10 | $\mathbf x_{" in problem.solution


def test_unequal_variances_in_many_dimensions_need_no_huge_root():
    variances = ["1.23456789012345678", "1.23456789012345679"]
    problem = solve(
        "soft-assignment", points=[[0] * 19], centres=[[0] * 19, [0] * 19], variance=variances
    )
    assert problem.parts[0].rounded == "0.500"


def test_only_a_long_irrational_answer_is_shown_in_decimals():
    given = {"points": table(12, 2), "assignment": [1, 2] * 6}
    roots = solve("silhouette", **given).parts[-1]
    assert roots.shown == rf"$\approx {roots.rounded}$"
    rational = solve("silhouette", **given, metric="cityblock").parts[-1]
    assert rational.typed.partition("/")[2] in rational.shown
    assert len(rational.typed) > 40
