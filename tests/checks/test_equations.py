import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from byhand.checks.equations import comparisons, false_equations
from byhand.checks.prose import awkward, not_portable


@pytest.mark.parametrize(
    "formula",
    [
        r"(1-7)^2+(1-6)^2=\mathbf{61}",
        r"F=\frac{22}{3}+4=\frac{34}{3}\approx 11.33",
        r"\left(\frac{1+2+4}{3},\frac{1+3+1}{3}\right)=\left(\frac{7}{3},\frac{5}{3}\right)",
        r"\frac{1}{2}\cdot (3,5)=(1.5,2.5)",
        r"2-2e^{-1/2}\approx 0.787",
        r"\sqrt{8}=2\sqrt{2}\lt 3",
        r"-3^2=-9",
        r"\left\lvert 1-4\right\rvert=3",
        r"4.225\approx 4.22",
        r"8(\ln 2+2)\approx 21.55",
        r"\binom{5}{2}=\frac{5!}{2!\cdot 3!}",
    ],
)
def test_true_formulas_are_read_and_pass(formula):
    results = [holds for holds, _ in comparisons(f"So ${formula}$.")]
    assert results
    assert all(results)


@pytest.mark.parametrize(
    "formula",
    [
        r"1+2=4",
        r"\frac{2}{3}=0.67",
        r"\frac{2}{3}\approx 0.66",
        r"-3^2=9",
        r"(1,2)=(1,3)",
        r"(1,2)\approx (1.00,2.01)",
        r"3=F=4",
        r"e^{-1}=0.367879441171",
        r"2^10=1024",
        r"\frac{1}{0}=1",
        r"3\le 2",
    ],
)
def test_false_formulas_are_caught(formula):
    assert false_equations(f"$${formula}$$") == [formula]


def matrix(rows, name="pmatrix"):
    body = rows.replace(" ", "&").replace(";", r"\cr ")
    return rf"\begin{{{name}}}{body}\end{{{name}}}"


A, COLUMN = matrix("1 2;3 4"), matrix("1;-1")


@pytest.mark.parametrize(
    ("left", "right", "wrong"),
    [
        (A + matrix("0 1;1 0") + "=", matrix("2 1;4 3"), matrix("3 4;1 2")),
        (rf"\frac{{1}}{{2}}{A}-{A}^\top=", matrix("-0.5 -2;-0.5 -2"), matrix("-0.5 -1;-1.5 -2")),
        (rf"{COLUMN}^{{\top}}{A}{COLUMN}=", "0", "2"),
        (rf"{COLUMN}{COLUMN}^T=", matrix("1 -1;-1 1"), matrix("1 -1 -1 1")),
        (rf"{COLUMN}\cdot{COLUMN}=", "2", "0"),
        (f"{A}{COLUMN}=", "(-1,-1)", "(-2,-2)"),
        (rf"\det{A}=", matrix("0 1;2 0", "vmatrix"), "2"),
        (rf"\frac{{1}}{{\sqrt{{2}}}}{COLUMN}\approx", matrix("0.71;-0.71"), matrix("0.71;-0.70")),
        (r"\lVert(3,4)\rVert^2=", "25", "5"),
        (r"\frac{1}{\sqrt{2\pi}}\exp(-2)\approx", "0.054", "0.055"),
    ],
)
def test_matrix_equations_are_worked_again(left, right, wrong):
    assert [holds for holds, _ in comparisons(f"${left} {right}$")] == [True]
    assert false_equations(f"${left} {wrong}$")


def test_a_product_of_unfit_sizes_is_false():
    assert false_equations(f"${COLUMN}{A}={COLUMN}$")


def test_separate_statements_are_not_compared():
    assert not list(comparisons(r"$a=1,b=2$ and $19\to 11$ and $2x+y=3$"))


@pytest.mark.parametrize(
    "markdown",
    [r"$\{1\}$", "$2*3$", "$|x|$", r"$\mathbf{x}_1$", "$ x$", "a$x$", "$i$th", "a $$x$$", r"\mu"],
)
def test_markdown_that_a_viewer_would_garble_is_caught(markdown):
    assert list(not_portable(markdown))


@pytest.mark.parametrize("markdown", ["$1+-3$", "$1x+2$", r"$\frac{4}{1}$", "$4=4$", "1 points"])
def test_machine_wording_is_caught(markdown):
    assert list(awkward(markdown))


PIECES = [
    *"()[]{}+-=,^_!/e2",
    "0",
    "1.5",
    "9" * 30,
    r"\frac",
    r"\sqrt",
    r"\ln",
    r"\binom",
    r"\cdot",
]
PIECES += [r"\lvert", r"\rvert", r"\approx", r"\le", r"\min", "(1,2)", "(-1)", A, COLUMN, r"\det"]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map(" ".join))
def test_any_formula_is_judged_or_passed_over(formula):
    assert set(false_equations(f"${formula}=1$")) <= {f"{formula}=1"}
