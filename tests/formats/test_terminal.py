import re
from fractions import Fraction
from io import StringIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len
from rich.console import Console

from byhand.formats.markdown.writer import problem_text
from byhand.formats.terminal import writer as terminal
from byhand.formats.tex.unicode import formula_text
from helpers import KINDS, drawn

TABLE = """| Point | Squared distance | Cluster |
|---|---|---|
| $x_1$ | $(170-168)^2+(63-66)^2=\\mathbf{13}$ | 2 |"""


def printed(width, show, **options):
    console = Console(file=StringIO(), width=width, **options)
    show(console)
    return console.file.getvalue()


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"\left(\frac{4}{3}\right)^2", "(4/3)²"),
        (r"\frac{4}{3}^2", "(4/3)²"),
        (r"\frac{1+2}{2n}-\frac{1}{nk}", "(1 + 2)/(2n) − 1/(nk)"),
        (r"\frac{\frac{1}{2}}{3}", "(1/2)/3"),
        (r"\frac{1}{2}e^{-1/2}", "(1/2)e^(−1/2)"),
        (r"2\frac{1}{3}", "2(1/3)"),
        (r"\ln\frac{1}{2}", "ln (1/2)"),
        (r"\boldsymbol\mu_{12}=(-1,\frac{7}{3})", "μ₁₂ = (−1, 7/3)"),
        (r"\left\lvert -5\right\rvert-\left\lVert\mathbf x\right\rVert^2", "|−5| − ‖x‖²"),
        (r"\sqrt{1+4}\approx 2.24", "√(1 + 4) ≈ 2.24"),
        (r"\sqrt{2}x", "√2·x"),
        (r"\sum_{j\in C}x_j", "∑_(j ∈ C) xⱼ"),
        (r"\ln\left(\frac12\right)\hat\theta", "ln(1/2)θ̂"),
        (r"\begin{aligned}a&=1\\&=\|x\|\end{aligned}", "a = 1 = ‖x‖"),
        (r"\binom{5}{2}", "(5 choose 2)"),
        (r"\begin{pmatrix}1&-2\cr 3&4\end{pmatrix}", "(1, −2; 3, 4)"),
        (r"C_1=\lbrace\mathbf x_{\text{A}}\rbrace", "C₁ = {x_A}"),
    ],
)
def test_formulas(tex, text):
    assert formula_text(tex) == text


def test_deep_nesting_is_read_once():
    assert formula_text(r"\sqrt2\sqrt{" * 13 + "x" + "}" * 13).count("√") == 26


def _joined(a, b, how):
    (a_tex, x), (b_tex, y) = a, b
    return {
        "over": (rf"\frac{{{a_tex}}}{{{b_tex}}}", x / y),
        "plus": (rf"\left({a_tex}+{b_tex}\right)", x + y),
        "times": (rf"{a_tex}\cdot {b_tex}", x * y),
        "squared": (rf"\left({a_tex}\right)^2", x * x),
    }[how]


SUMS = st.recursive(
    st.integers(1, 30).map(lambda n: (str(n), Fraction(n))),
    lambda inner: st.builds(
        _joined, inner, inner, st.sampled_from(["over", "plus", "times", "squared"])
    ),
    max_leaves=8,
)


@given(SUMS)
def test_the_text_has_the_formulas_value(pair):
    tex, value = pair
    python = re.sub("[0-9]+", r"F(\g<0>)", formula_text(tex))
    assert eval(python.replace("·", "*").replace("²", "**2"), {"F": Fraction}) == value


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_reads_without_tex_at_any_width(kind):
    problem = drawn(kind, "hard")
    wide, narrow = (
        printed(w, lambda c: c.print(terminal.renderable(problem_text(problem, True))))
        for w in (100, 36)
    )
    for text in wide, narrow:
        assert not re.search(r"[\\$\ue000]|[_^]\{|\*\*|figure:", text)
        assert "Answer." in text
    assert max(map(cell_len, narrow.splitlines())) <= 36
    assert narrow.count("=") >= wide.count("=")
    assert "Answer." not in printed(
        80, lambda c: c.print(terminal.renderable(problem_text(problem, False)))
    )


def test_a_table_becomes_a_list_when_it_cannot_fit():
    wide, narrow = (printed(w, lambda c: c.print(terminal.renderable(TABLE))) for w in (80, 30))
    assert re.search(r"x₁ +\(170 − 168\)² \+ \(63 − 66\)² = 13 +2", wide)
    assert narrow.startswith("Point: x₁\n") and "  Cluster: 2" in narrow


def test_text_cannot_drive_the_terminal():
    markdown = "[red]a[/red] \x1b[2J \x9b1m &#27;[0m \u202eb `\x07` $\\text{\x1b}$ :smile:"
    text = printed(80, lambda c: c.print(terminal.renderable(markdown)))
    assert text.strip().isprintable()
    assert "[red]a[/red]" in text and ":smile:" in text


def test_a_table_that_just_overflows_closes_up():
    cell = "$(10-32.75)^2=517.5625$"
    table = f"| A | B | C |\n|---|---|---|\n| {cell} | {cell} | {cell} |"
    text = printed(76, lambda c: c.print(terminal.renderable(table)))
    assert "  ".join(["(10 − 32.75)² = 517.5625"] * 3) in text
