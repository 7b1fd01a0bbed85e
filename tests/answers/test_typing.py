"""Each type of part, as students type it."""

import json

import pytest
import sympy
from byhand.question_bank.clustering.template_helpers import mus
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from byhand.answers import Asked, type_of, with_key
from byhand.answers.values import encode
from byhand.errors import InputError
from byhand.marking.marker import mark
from byhand.maths.exact import entropy
from byhand.record.problem import Label, Part, Tolerance, Variable, takes_places
from byhand.writing.names import lettered, located, numbered, point_names, worded
from byhand.writing.numbers import places_for
from helpers import solve

BASE = solve("lloyd-round", points="0, 1", centres="0")
XS = [name.label() for name in point_names(3)]
MUS = [name.label() for name in mus(2)]
PLANE = [["0", "0"], ["2", "0"], ["9", "9"]]


def problem_of(type, value, items=(), options=(), points=(), **more):
    places = 2 if takes_places(type) else None
    more |= {"items": tuple(items), "options": tuple(options)}
    part = Part("it", type, 1, places, "", "", "", **more)
    part = with_key(part, type_of(part).decode(value))
    return structs.replace(
        BASE,
        kind="own",
        given={"points": points},
        answers={"it": value},
        parts=(part,),
        other_parts=(),
        mistakes=(),
    )


# The problem, then its right, wrong and unreadable answers.
CASES = {
    "point": (
        problem_of("point", ["2/3", "-1"]),
        "(2/3,-1) ¦ 0.67 -1 ¦ [0.67; −1] ¦ (0,67; -1) ¦ mu = (2/3, -1) ≈ (0.67, -1) ¦ x=2/3, y=-1"
        " ¦ y=-1, x=2/3 ¦ (y=-1, x=2/3) ¦ [2/3, -1]^T ¦ (2/3, -1)ᵀ ¦ (0.666..., -1) ¦ ('2/3, '-1)",
        "(-1, 2/3) ¦ (0.66, -1) ¦ (2/3, ?)",
        "2/3 ¦ (2/3) ¦ (1,2,3) ¦ (1,2 ¦ (?,?) ¦ (1,2) = (3,4)",
    ),
    "points": (
        problem_of("points", [["1/2", "1"], ["16/3", "-2"]], MUS),
        "(0.5,1)(5.33,-2) ¦ [[0.5,1],[5 1/3,-2]] ¦ 1/2,1; 16/3,-2 ¦ μ₂=(16/3,-2) μ₁=(1/2,1) ¦ "
        "c2: (16/3,-2), c1: (1/2,1) ¦ centres = {(1/2,1) and (16/3,-2)} ¦ （0.5，1）（5.33，-2）"
        " ¦ u2=(16/3,-2), u1=(1/2,1) ¦ w2=(16/3,-2), w1=(1/2,1)",
        "w2=(1/2,1), w1=(16/3,-2) ¦ (16/3,-2) (1/2,1) ¦ mu2=(1/2,1), mu1=(16/3,-2)",
        "(1/2,1) ¦ (1/2,1) (16/3) ¦ mu1=(1/2,1), mu1=(16/3,-2) ¦ 1, 2, 3, 4",
    ),
    "points on a line": (
        problem_of("points", [["5/2"], ["10"]], MUS),
        "2.5, 10 ¦ 2.5 10 ¦ (2.5) (10) ¦ (2.5, 10) ¦ [[2.5],[10]] ¦ 2 1/2, 10 ¦ 2,5; 10",
        "2,5",
        "2.5 ¦ (2,5) (1,0) ¦ 2,5, 10",
    ),
    "numbers": (
        problem_of("numbers", ["0", "1/4", "3/4"], XS, probability=True),
        "0 1/4 3/4 ¦ 0, 25%, 75% ¦ [0,0.25,0.75] ¦ P(x3)=3/4, P(x1)=0, P(x2)=1/4 ¦ 0; 0,25; 0,75",
        "0, 3/4, 1/4 ¦ x1: 0, x2: 1/4 ¦ 0,,1",
        "1/4, 3/4 ¦ 0,,,1",
    ),
    "assignment": (
        problem_of("assignment", [1, 1, 2], XS, numbered(2), PLANE),
        "1,1,2 ¦ 112 ¦ [1 1 2] ¦ C1, C1, C2 ¦ x3: 2, x1: 1, x2: 1 ¦ x1->C1 x2->C1 x3->C2 ¦ "
        "{x1,x2} {x3} ¦ {x3}, {x2, x1} ¦ {{x1,x2},{x3}} ¦ x1 x2 | x3 ¦ {1,2}{3} ¦ x1, x2; x3 ¦ "
        "C2={x3} C1={x1,x2} ¦ cluster 1: x1, x2; cluster 2: x3 ¦ {(0,0),(2,0)} {(9,9)} ¦ "
        "C1 = (0,0), (2,0); C2 = (9,9) ¦ [[1,2],[3]] ¦ (x1,x2) (x3) ¦ z3=2, z1=1, z2=1 ¦ "
        "S1={x1,x2}, S2={x3}",
        "2,2,1 ¦ 1,2,2 ¦ C1={x3} C2={x1,x2} ¦ {x1} {x2,x3} ¦ C1={x1,x2,x3}, C2={}",
        "1,1 ¦ 1,1,3 ¦ 0,0,1 ¦ {x1} {x3} ¦ {x1,x2} {x2,x3} ¦ {x1} {x2} {x3} ¦ {x1,x2} {x4}",
    ),
    "assignment on a line": (
        problem_of("assignment", [1, 1, 2], XS, numbered(2), [["2"], ["2"], ["10"]]),
        "{2,2} {10} ¦ {1,2} {3} ¦ 1 1 2",
        "{2} {2,10}",
        "{2} {10}",
    ),
    "values or positions": (
        problem_of("assignment", [1, 1, 2], XS, numbered(2), [["3"], ["2"], ["1"]]),
        "{x1,x2} {x3}",
        "{2} {1,3}",
        "{1,2} {3}",
    ),
    "groups": (
        problem_of("groups", [1, 2, 1], lettered(3), numbered(2), also=([1, 1, 2],)),
        "2,1,2 ¦ 0 1 0 ¦ {B} {A,C} ¦ AC|b ¦ C1={B} C2={A,C} ¦ {AB}{C}",
        "{A} {B,C} ¦ {A} {B} {C} ¦ 1,2,3",
        "{A} {B} ¦ A, B, C",
    ),
    "truths": (
        problem_of("truths", [True, False, True], lettered(3)),
        "T F T ¦ tft ¦ true, false, TRUE ¦ yes no yes ¦ 1,0,1 ¦ B: F, A: T, C: T ¦ A T, B F, C T"
        " ¦ A and C ¦ c, a ¦ only A and C ¦ T/F/T ¦ 1) T 2) F 3) T ¦ (b) F (a) T (c) T ¦ 1T 2F 3T",
        "FFT ¦ A and B ¦ B ¦ none ¦ all",
        "T F ¦ T, maybe, T ¦ T ¦ 1 ¦ 1, 2, 1 ¦ A and D",
    ),
    "selection": (
        problem_of("selection", [True, False, True], lettered(3)),
        "A, C ¦ c and a ¦ AC ¦ {A,C} ¦ (a) (c) ¦ 1, 3 ¦ T F T",
        "none ¦ A ¦ all",
        "A, D",
    ),
    "selection among six": (
        problem_of("selection", [True, False, False, False, False, True], lettered(6)),
        "A F ¦ a f ¦ F, A ¦ A: T, F: T ¦ T F F F F T",
        "B F ¦ A: F ¦ None of these ¦ none of the above ¦ all of these",
        "A G",
    ),
    "a letter and words": (
        problem_of("choice", 1, (), [Label("A", text="not B alone"), Label("B", text="median")]),
        "A) not B alone ¦ A: the first one",
        "B. median",
        "A) and B) ¦ a) first, b) second ¦ A. median ¦ A: maybe B",
    ),
    "choice": (
        problem_of("choice", 3, (), located(point_names(3), PLANE)),
        "x3 ¦ X_3 ¦ 3 ¦ point 3 ¦ (9,9) ¦ 9, 9 ¦ x3 = (9,9) ¦ x3 (9,9)",
        "x1 ¦ (2,0)",
        "x4 ¦ (1,1) ¦ x1 = (9,9) ¦ mu3 ¦ x1, x3",
    ),
    "choice on a line": (
        problem_of("choice", 3, (), located(point_names(3), [["1"], ["3"], ["6"]])),
        "x3 ¦ 6 ¦ (6) ¦ x = 6",
        "1 ¦ (3) ¦ 2",
        "3 ¦ 5",
    ),
    "choice among numbers": (
        problem_of("choice", 2, (), worded("2", "3", "4")),
        "3 ¦ k = 3",
        "2",
        "1",
    ),
    "choice by letter": (
        problem_of("choice", 2, (), lettered(4)),
        "b ¦ (b) ¦ B) ¦ B. ¦ 2 ¦ B: the nearest one",
        "A",
        "E ¦ A, B ¦ A: B",
    ),
    "options that are numbers": (
        problem_of(
            "choice", 1, (), [Label(x, text=f"${n}$") for x, n in zip("ABC", "351", strict=True)]
        ),
        "a ¦ 3",
        "1 ¦ 5 ¦ C",
        "2",
    ),
    "options in words": (
        problem_of(
            "selection", [False, True], [Label("A", text="The mean"), Label("B", text="median")]
        ),
        "Median ¦ b ¦ 2",
        "the mean ¦ median and the mean",
        "mode",
    ),
    "ticks that are numbers": (
        problem_of("selection", [True, False], [Label("A", text="0"), Label("B", text="1")]),
        "0 ¦ T F",
        "1, 0 ¦ 1",
        "2",
    ),
    "choices": (
        problem_of("choices", [1, 3, 2], XS, worded("core", "border", "noise")),
        "core noise border ¦ C, N, B ¦ x2: Noise; x1: core; x3: border ¦ 1 3 2",
        "core core core",
        "core, noise ¦ core, noise, edge",
    ),
    "order": (
        problem_of("order", [2, 1, 3], (), lettered(3)),
        "B A C ¦ bac ¦ B -> A -> C ¦ B < A < C ¦ 2, 1, 3",
        "A, B, C",
        "B, A ¦ B, A, A",
    ),
    "line": (
        problem_of("line", [1, 2, 5]),
        "2x + 4y = 10 ¦ y = -x/2 + 2.5 ¦ x+2y-5=0 ¦ x_1 + 2x_2 = 5 ¦ [1, 2, 5] ¦ -1 -2 -5 ¦ "
        "c=5, a=1, b=2 ¦ line: x + 2*y == 5 ¦ "
        r"y-2 = -\frac{1}{2}(x-1) ¦ x^2+y^2 = (x-2)^2+(y-4)^2",
        "x = 5 ¦ x + 2y = -5",
        "x + 2y ¦ xy = 5 ¦ x^2 + y = 5 ¦ 0x = 0 ¦ 0, 0, 0 ¦ 1, 2 ¦ x + 2z = 5",
    ),
    "matrix": (
        problem_of("matrix", [["1/4", "1/2"], ["3/4", "-1/3"]], symbol="C"),
        "0.25 0.5; 0.75 -0.33 ¦ [[1/4,1/2],[3/4,-1/3]] ¦ [1/4 1/2; 3/4 -1/3] ¦ 1/12 [3 6; 9 -4] ¦ "
        "C = (1/12)*[[3,6],[9,-4]] ¦ [3, 6; 9, -4]/12 ¦ 1/4 1/2\n3/4 -1/3 ¦ -[[-3,-6],[-9,4]]/12 ¦ "
        r"\frac{1}{12}\begin{bmatrix}3 & 6\\ 9 & -4\\ \end{bmatrix} ¦ 0.25[1 2; 3 -1.33] ¦ "
        r"\left(\begin{array}{cc}.25&.5\\.75&-.33\end{array}\right) ¦ (1/4, 1/2), (3/4, -1/3)",
        "0.25 0.75; 0.5 -0.33 ¦ [3 6; 9 -4] ¦ 0.25 ?; 0.75 -0.33 ¦ [25 50; 75 -33]/100",
        "1 2 3; 4 5 6 ¦ 1 2; 3 ¦ 1 2; 3 4; 5 6 ¦ [1 2; 3 4]^T ¦ 1 + [1 2; 3 4] ¦ [1 2; 3 4]/0",
    ),
    "direction": (
        problem_of("direction", ["3", "1"]),
        "(3,1) ¦ (-6,-2) ¦ (1, 0.33) ¦ (0.95, 0.32) ¦ (3,1)/sqrt(10) ¦ (0.03, 0.01) ¦ ±(3,1) ¦ "
        r"\begin{pmatrix}3\\1\end{pmatrix} ¦ (3pi, pi) ¦ (1, 1/3)^T ¦ w = [3; 1]",
        "(1,3) ¦ (3,-1) ¦ (0,0) ¦ (1, 0.34) ¦ (100, 33) ¦ (0.01, 0) ¦ (0.02, 0.01) ¦ (3, ?)"
        " ¦ (inf, 1) ¦ (inf, inf)",
        "3 ¦ (3,1,0) ¦ 0(inf, 1)",
    ),
    "unit direction": (
        problem_of("direction", ["sqrt(5)/5", "2*sqrt(5)/5"], unit=True),
        "(1,2)/sqrt(5) ¦ -1/sqrt(5) (1,2) ¦ (0.45, 0.89) ¦ (-0.447, -0.894) ¦ (1,2)/2.236 ¦ "
        r"(1/√5, 2/√5) ¦ \frac{1}{\sqrt5}\begin{bmatrix}1\\2\end{bmatrix} ¦ sqrt(1/5)[1 2]"
        " ¦ 1/√5 [1 2] ¦ 1/√5 (1 2) ¦ (-1 -2)/√5",
        "(1,2) ¦ (0.45, -0.89) ¦ (0.44, 0.89) ¦ (1,2)/5 ¦ (2,1)/sqrt(5)",
        "(1,2)/sqrt(-5)",
    ),
    "any direction in a plane": (
        problem_of("direction", ["0", "0", "1"], unit=True, span=([0, 0, 2], [1, -1, 1])),
        "(1,-1,0)/sqrt(2) ¦ (0.58, -0.58, 0.58) ¦ (2/3, -2/3, -1/3)",
        "(1,-1,0) ¦ (1,1,0)/sqrt(2) ¦ (0,0,0) ¦ (0.6, -0.55, 0.58)",
        "(1,0)",
    ),
    "likelihood": (
        problem_of("expression", "p**3*(1 - p)**7", symbols=(Variable("p", "0", "1"),)),
        "p^3(1-p)^7 ¦ p³(1−p)⁷ ¦ L(p) = (1-p)^7 * p^3 ¦ -p^3(p-1)^7 ¦ exp(3 ln p + 7 ln(1-p)) ¦ "
        r"p^{3}\left(1-p\right)^{7} ¦ (p-p^2)^3 (1-p)^4 ¦ P*P*P*(1-P)**7",
        "p^7(1-p)^3 ¦ 120p^3(1-p)^7 ¦ 0 ¦ 0.0022 ¦ ln(-p) ¦ p^3(1-p)^7 + 1e-12 ¦ p^(p^-300)",
        "p^3 q^7 ¦ p^3(1-p ¦ 1/2p ¦ (2p)^999999999 ¦ p = 0.3 ¦ __import__('os') ¦ p! ¦ 1/(p-p)"
        " ¦ (p^1e300)^ln(2) ¦ (p^999)^e ¦ 0^1e600",
    ),
    "in Greek": (
        problem_of(
            "expression",
            "-log(sigma) - log(2*pi)/2 - (3 - mu)**2/(2*sigma**2)",
            symbols=(Variable("mu"), Variable("sigma", "0")),
        ),
        "-ln(σ√(2π)) - (μ-3)²/(2σ²) ¦ ln(exp(-(mu-3)^2/(2 sigma^2))/sqrt(2 pi sigma^2)) ¦ "
        r"-\frac{1}{2}\log(2\pi\sigma^2)-\frac{(3-\mu)^2}{2\sigma^2}",
        "-ln(σ) - 0.92 - (μ-3)²/(2σ²) ¦ -ln(μ√(2π)) - (σ-3)²/(2μ²) ¦ -ln(σ) - (μ-3)²/(2σ²)",
        "-ln(σ√(2π)) - (μ-3)²/2σ² ¦ ln 2σ ¦ e^-2μ",
    ),
    "with a factorial": (
        problem_of("expression", "lambda**5*exp(-2*lambda)/12", symbols=(Variable("lambda", "0"),)),
        r"λ^5 e^(-2λ)/(2! 3!) ¦ \frac{\lambda^5e^{-2\lambda}}{12}",
        "λ^5 e^(-2λ)",
        "99999! ¦ λ^5e^(-2λ)/2!0!3!",
    ),
    "with a power of a number": (
        problem_of("expression", "alpha**4*5**(4*alpha)", symbols=(Variable("alpha", "0"),)),
        r"α^4 5^(4α) ¦ α⁴ 625^α ¦ 5^(4α) α^4 ¦ (α^4) 5^(4α) ¦ \alpha^4\,5^{4\alpha}"
        " ¦ α^2 α^2 5^(4α)",
        "α^4 5^α ¦ α^45^(4α)",
        "α^4 5^4α ¦ α4 5^(4α)",
    ),
    "with logarithms and a sigmoid": (
        problem_of("expression", "-p*log2(p) + sigmoid(p)", symbols=(Variable("p", "0", "1"),)),
        r"σ(p) - p log₂ p ¦ 1/(1+e^(-p)) - p ln(p)/ln(2) ¦ sigmoid(p)+p\log_2\frac{1}{p}",
        "σ(p) - p log p ¦ σ(-p) - p log2(p)",
        "σ(p) - p log2p ¦ σ p ¦ inf",
    ),
    "entropy": (
        problem_of("number", str(entropy([3, 16]))),
        "0.63 ¦ -3/19 log2(3/19) - 16/19 log2(16/19) ¦ -3/19log₂(3/19)-16/19log₂(16/19) ¦ "
        "H = log2(19) - (3 log2(3) + 64)/19 ≈ 0.629 ¦ (3 ln(19/3) + 16 ln(19/16))/(19 ln 2)",
        "0.44 ¦ -3/19 log(3/19) - 16/19 log(16/19) ¦ inf",
        "-3/19 log2 3/19 - 16/19 log2 16/19 ¦ 0 log2(0)",
    ),
    "sigmoid": (
        problem_of("number", "sigmoid(2)"),
        r"σ(2) ¦ sigmoid(2) ¦ \sigma\left(2\right) ¦ 1 - σ(-2) ¦ 1/(1+e^-2) ¦ e^2/(1+e^2) ¦ 0.88"
        " ¦ σ(z) = σ(2) ≈ 0.88 ¦ σ₁ = 0.88 ¦ σ^2 = 0.88",
        "σ(-2) ¦ σ(0)",
        "σ ¦ σ 2 ¦ σ(2) = 0.12 ¦ σ(10^9)",
    ),
    "sigmoids": (
        problem_of("numbers", ["sigmoid(2)", "sigmoid(1)", "1/2"], XS),
        "σ(2), σ(1), σ(0) ¦ σ(2)=0.88, σ(1)=0.73, σ(0)=0.5 ¦ 0.88 0.73 0.5",
        "σ(1), σ(2), σ(0)",
        "σ(2), σ(1)",
    ),
    "infinity": (
        problem_of("number", "oo", tolerance=Tolerance(relative="1/2")),
        r"inf ¦ ∞ ¦ infinity ¦ Infinity ¦ \infty ¦ +∞ ¦ $+\infty$ ¦ L = inf ¦ it is infinite",
        "-inf ¦ −∞ ¦ 0 ¦ 999999 ¦ 1e999 ¦ 1.5",
        "1/0 ¦ inf - inf ¦ 2inf ¦ ∞ = 3 ¦ info",
    ),
    "a list with infinity": (
        problem_of("numbers", ["1", "-oo", "oo"], XS),
        "1, -inf, inf ¦ 1 -∞ ∞ ¦ x3=inf, x1=1, x2=-inf",
        "1, inf, inf ¦ inf, -inf, inf",
        "1, -inf",
    ),
    "rough": (
        problem_of("number", "4200053427995/1000000000000", rough=True),
        "4.2 ¦ 4.2001",
        "4.21 ¦ 21/5",
        "≈",
    ),
    "text": (
        problem_of("text", "It *never* rises."),
        "It *never* rises",
        "",
        "It falls ¦ right ¦ 3",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_answers(case):
    problem, *lists = CASES[case]
    (part,) = problem.parts
    expected = dict.fromkeys([part.typed, part.shown], "right")
    if isinstance(value := problem.answers["it"], list):
        expected[json.dumps(value)] = "right"
    for verdict, texts in zip(("right", "wrong", "unreadable"), lists, strict=True):
        expected |= dict.fromkeys(filter(None, texts.split(" ¦ ")), verdict)
    assert {text: mark(problem, {"it": text})["it"].verdict for text in expected} == expected


def test_help_is_the_same_whatever_the_answer():
    for type, values in {"number": ("1", "sqrt(2)"), "truths": ([True] * 3, [False] * 3)}.items():
        problems = [problem_of(type, value, XS) for value in values]
        assert len({Asked(problem, problem.parts[0]).guidance for problem in problems}) == 1


PIECES = [*"0129.,;:=-/(){}[]| \nABCTFxy", "x1", "x2", "x3", "C1", "mu2", " and ", "->", "core"]


@settings(max_examples=150)
@given(st.text(max_size=8) | st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_gets_a_verdict(text):
    for problem, *_ in CASES.values():
        found = mark(problem, {"it": text})["it"]
        assert found.note or found.verdict in ("right", "wrong")
        asked = Asked(problem, problem.parts[0])
        assert asked.as_read(text) or found.verdict == "unreadable"


@pytest.mark.parametrize(
    ("case", "texts", "expected"),
    [
        ("truths", "T - T ¦ T,,T ¦ T?T ¦ A:T C:T ¦ A:T B: C:T ¦ T / ? / T", [True, None, True]),
        ("truths", "F,F, ¦ FF- ¦ A:F B:F ¦ F F —", [False, True, None]),
        ("numbers", ",1/4,1 ¦ ? 1/4 1 ¦ x3=1, x2=0.25 ¦ -, 25%, 1", [None, True, False]),
        ("points", "(1/2,1), ? ¦ mu1=(0.5,1) ¦ (1/2,1) (?,?)", [True, True, None, None]),
        ("points", "(1/2,?) (1,-2)", [True, None, False, True]),
        ("assignment", "1,,1 ¦ 1?1 ¦ x1: 1, x3: 1", [True, None, False]),
        ("assignment", "{x2,x3} {x1}", [True, False, True]),
        ("choices", "core, -, border", [True, None, True]),
        ("order", "B, ?, A", [True, None, False]),
    ],
)
def test_each_entry_is_right_wrong_or_blank_by_itself(case, texts, expected):
    problem = CASES[case][0]
    asked = Asked(problem, problem.parts[0])
    for text in texts.split(" ¦ "):
        assert mark(problem, {"it": text})["it"].verdict == "wrong", text
        assert asked.right_entries(text) == expected, text
        assert asked.share_right(text) * len(expected) == expected.count(True)


@pytest.mark.parametrize("case", CASES)
def test_a_form_filled_with_the_key_is_right_and_with_a_field_cleared_is_not(case):
    problem = CASES[case][0]
    asked = Asked(problem, problem.parts[0])
    form = asked.form
    assert len({field.name for field in form.fields}) == len(asked.entries())
    assert form.text([""] * len(form.fields)) == ""
    for entries in (asked.entries(), asked.entries(rounded=True)):
        assert mark(problem, {"it": form.text(entries)})["it"].verdict == "right"
        if all(entries[:1]) and any(entries[1:]):
            assert mark(problem, {"it": form.text(["", *entries[1:]])})["it"].verdict == "wrong"


@pytest.mark.parametrize(
    "number", ["sqrt(2)*exp(-1/2)/(2*sqrt(pi))", "3*log(2) - log(3)/2", "5/log(6)", "pi**2/4 - E",
               "sqrt(2 + sqrt(3))", "2**(1/3)", "log(2)**2", "log(2*pi)/2", "exp(-1)/(1 + exp(-1))"]
)  # fmt: skip
def test_numbers_with_pi_roots_and_logs_print_store_and_read_back(number):
    problem = problem_of("number", number)
    asked = Asked(problem, part := problem.parts[0])
    assert asked.key == sympy.sympify(number) == asked.type.decode(encode(asked.key))
    for text in (part.typed, part.shown, f"{float(asked.key):.2f}"):
        assert mark(problem, {"it": text})["it"].verdict == "right", text


def test_a_long_likelihood_is_told_from_its_neighbour():
    problem = problem_of("expression", "p**9000*(1 - p)**21000", symbols=(Variable("p", "0", "1"),))
    texts = ("(1-p)^21000 p^9000", "(1-p)^21001 p^9000", "0")
    assert [mark(problem, {"it": x})["it"].verdict for x in texts] == ["right", "wrong", "wrong"]


def test_a_number_with_a_symbol_in_it_is_refused_with_the_remedy():
    with pytest.raises(InputError, match='@part\\("expression"'):
        places_for(sympy.Symbol("p") ** 3, 2)
