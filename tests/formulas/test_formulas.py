"""Formulas against sympy and numpy, and their working against the reader of equations."""

import random
import re

import numpy as np
import pytest
import sympy

from byhand import InputError
from byhand.checks.equations import comparisons, false_equations
from byhand.checks.prose import awkward
from byhand.formats.tex.parser import parse
from byhand.formulas.evaluating import Evaluator
from byhand.formulas.filling import filled
from byhand.formulas.parsing import parsed
from byhand.formulas.reasoning import Reasoner
from byhand.formulas.tree import Undefined
from byhand.formulas.working import Worker
from byhand.maths.exact import Q, approximate, leaves


def value(text, **names):
    return Evaluator(names)(parsed(text))


def true_working(text, names):
    equation = Worker(names, {}, 2).equation("s", parsed(text))
    parse(equation)
    assert not false_equations(f"${equation}$"), text
    assert not [fault for fault in awkward(f"${equation}$") if "two signs" in fault], text
    return len(list(comparisons(f"${equation}$")))


def random_formula(rng, depth):
    if not depth:
        return rng.choice(["a", "b", "c", "2", "3"])
    forms = ["{} + {}", "{} - {}", "{} * {}", "{} / {}", "({}) * ({})", "({}) / ({})", "-({})"]
    forms += ["({})^2", "{} - ({})", "abs({})", "max({}, {})", "sqrt(abs({}))", "ln(1 + ({})^2)"]
    return rng.choice(forms).format(*(random_formula(rng, depth - 1) for _ in range(2)))


def test_random_formulas_agree_with_sympy_and_their_working_is_true():
    rng, compared = random.Random(1), 0
    for _ in range(150):
        text = random_formula(rng, rng.randint(1, 3))
        names = {name: Q(rng.randint(-9, 9), rng.choice([1, 1, 2, 3])) for name in "abc"}
        try:
            ours = value(text, **names)
        except Undefined:
            continue
        known = {name: sympy.Rational(str(x)) for name, x in names.items()} | {"max": sympy.Max}
        assert float(approximate(ours)) == pytest.approx(float(sympy.sympify(text, known))), text
        compared += true_working(text, names)
    assert compared > 150


ON_ARRAYS = {
    "A*B": "A @ B", "A@x + y": "A @ x + y", "A^T*A - 2*B": "A.T @ A - 2*B", "A^3": "A @ A @ A",
    "det(A)": "np.linalg.det(A)", "inv(A)": "np.linalg.inv(A)", "trace(A*B)": "np.trace(A @ B)",
    "solve(A, x)": "np.linalg.solve(A, x)", "x^T*A*x": "x @ A @ x", "x*y^T": "np.outer(x, y)",
    "dot(x, y)": "x @ y", "norm(x - y)^2": "((x - y)**2).sum()", "norm(x)": "np.linalg.norm(x)",
    "mean((x - mean(x))**2)": "x.var()", "sd(y)": "y.std()", "mean(A)": "A.mean(axis=0)",
    "A - mean(A)": "A - A.mean(axis=0)", "median(x)": "np.median(x)", "x/2 - y": "x/2 - y",
    "sum(x[i]*y[i] for i in 1..2)": "x[:2] @ y[:2]", "rank(A)": "np.linalg.matrix_rank(A)",
    "max(x) if A[1, 2] > 0 else min(y)": "x.max() if A[0, 1] > 0 else y.min()",
    "count(abs(x) == abs(y))": "(abs(x) == abs(y)).sum()",
    "mean(sign(x) != sign(y))": "np.mean(np.sign(x) != np.sign(y))",
    "count(x > 0 and y > 0)": "((x > 0) & (y > 0)).sum()", "count(not x > 0)": "(x <= 0).sum()",
    "sum(y*(x > 0 or y < 0))": "y[(x > 0) | (y < 0)].sum()", "max(x, y)": "np.maximum(x, y)",
    "min(0, A)": "np.minimum(0, A)", "x*A": "x @ A", "sum(A - x)": "(A - x).sum(axis=0)",
    "root(x, 3)": "np.cbrt(x)",
}  # fmt: skip


@pytest.mark.parametrize("text", ON_ARRAYS)
def test_lists_and_matrices_agree_with_numpy(text):
    rng = np.random.default_rng(2)
    for size in (2, 3, 2, 3):
        arrays = {n: rng.integers(-5, 6, (size,) * (1 + n.isupper())) for n in "ABxy"}
        if round(np.linalg.det(arrays["A"])):
            names = {name: value(str(array.tolist())) for name, array in arrays.items()}
            ours = [float(approximate(x)) for x in leaves(value(text, **names))]
            assert ours == pytest.approx(np.ravel(eval(ON_ARRAYS[text], {"np": np}, arrays)))
            true_working(text, names)


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("-2^2", -4), ("7 mod 4", 3), ("(5 – 2)²", 9),
        ("1,2,3", (1, 2, 3)), ("2^3^2", 512), ("2(3 + 1)", 8), ("log(8)/log(2)", 3),
        ("whole((sqrt(2) + 1)*(sqrt(2) - 1))", True), ("1 < 2 <= 2 and not 3 = 4", True),
        ("if 1 > 2 then 3 else 4", 4), ("if(true, 1, 1/0)", 1), ("round(2.345, 2)", Q(47, 20)),
        ("choose(5, 2) + 3!", 16), ("0 not in [1, 2]", True), ("0.1 + 0.2 == 0.3", True),
    ],
)  # fmt: skip
def test_formulas_are_read_as_people_write_them(text, right):
    assert value(text) == right


@pytest.mark.parametrize(
    "text",
    [
        "9^9^9", "(10^200)*(10^200)", "1000000!", "exp(exp(50))", "identity(10^6)", "1e999999999",
        "sum(1..10^8)", "(" * 500 + "1" + ")" * 500, "-" * 900 + "1", "2" + "*2" * 5000,
        "sum(sum(sum(i*j*k for i in 1..99) for j in 1..99) for k in 1..99)", "1/2x",
        "[[1, 1], [1, 0]]^(10^9)", "choose(10^9, 10^8)", "__import__('os')", "open('quiz.toml')",
    ],
    ids=lambda text: text[:20],
)  # fmt: skip
def test_a_hostile_formula_is_refused(text):
    with pytest.raises(InputError):
        value(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0,5*4", "two readings"), ("3*1,000", "two readings"),
        ("1/(1 + 2)(3 + 4)", "two readings"),
        ("sum(if([1, -1] > 0, 1, 0))", "for each entry"), ("count(1 == 1)", "single true or false"),
        ("1,000,000", "two readings"), ("2^T", r"write \^\(T\)"),
    ],
)  # fmt: skip
def test_a_formula_that_could_mean_two_things_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        value(text)


def test_a_list_of_truths_has_its_reasons_and_a_sum_of_rows_its_index():
    reasoner = Reasoner({"x": value("[1, -2]"), "A": value("[[1, 2], [3, 4]]")}, {}, 2)
    assert reasoner.paragraphs("", parsed("x > 0"))[0].startswith(r"Since $1>0$ and $-2\le 0$")
    assert reasoner.paragraphs("", parsed("sum(A - x)"))[1].startswith(r"\sum_i (A_i-x)=")


def fill(template, **names):
    known = {name: Q(number) for name, number in names.items()}
    return filled(template, lambda text: (parsed(text), value(text, **known)))


@pytest.mark.parametrize(
    ("template", "w", "b", "right"),
    [
        ("$<< w >>x + << b >>$", 1, -3, "$x-3$"), ("$<< w >>x + << b >>$", -1, 0, "$-x$"),
        ("$y=<< w >>x + << b >>$", 0, -3, "$y=-3$"), ("$<< w >>x + << b >>$", 0, 0, "$0$"),
        ("$x - << b >>$", 0, -3, "$x+3$"), ("$(<< w >> - << b >>)$", 2, -3, "$(2-(-3))$"),
        ("$<< w >>^2$", -3, 0, "$(-3)^2$"), ("$2<< w >>$", 3, 0, r"$2\cdot3$"),
        ("$2^<< w >>$", 10, 0, "$2^{10}$"), ("<< w >> points", 1, 0, "1point"),
        (r"$<< w >>\cdot << b >>$", 1, -2, r"$1\cdot(-2)$"), ("at << b >>", 0, -2, "at$-2$"),
    ],
)  # fmt: skip
def test_signs_come_out_as_a_person_writes_them(template, w, b, right):
    assert fill(template, w=w, b=b).replace(" ", "") == right


@pytest.mark.parametrize(
    ("template", "right"),
    [
        ("|3 + <<0>>x|", "|3|"), (r"<<0>>x \neq 3", r"0\neq3"), (r"\{2 + <<0>>x\}", r"\{2\}"),
        (r"P(X + <<0>> \mid Y)", r"P(X\midY)"), (r"<<0>>x \pm 2", r"0x\pm2"),
        (r"2 + <<0>>x\,y", r"2+0x\,y"), (r"3\cdot -<<0>>x + 1", r"3\cdot-0x+1"),
        (r"\frac{1}{2}<<-3>>", r"\frac{1}{2}(-3)"), ("x^{2}<<3>>", r"x^{2}\cdot3"),
        ("|x|<<-3>>", "|x|(-3)"), ("P(A|B) + P(A|<<3>>)", "P(A|B)+P(A|3)"),
        (r"<<3>>\frac{1}{2}", r"3\cdot\frac{1}{2}"), ("x/<<sqrt(8)>>", r"x/(2\sqrt{2})"),
        ("<<ln(2)>>x", r"(\ln2)x"), (r"<<1 - sqrt(2)>>\,x", r"(1-\sqrt{2})\,x"),
        (r"\log_2 <<8>>", r"\log_28"), (r"\sum_i^n <<3>>", r"\sum_i^n3"), ("<<1>> kg", "1kg"),
        (r"\int_a^{<<1>>} x", r"\int_a^{1}x"), (r"\sqrt<<12>>", r"\sqrt{12}"),
        (r"<<1>>\|w\|^<<1>>", r"\|w\|^{1}"), (r"\text{if } <<3>>", r"\text{if}3"),
    ],
)  # fmt: skip
def test_a_number_never_changes_the_meaning_of_its_neighbours(template, right):
    assert fill(f"${template}$").replace(" ", "") == f"${right}$"


def test_a_filled_formula_keeps_its_value():
    template = "$<< a >>x^2 - << b >>x + << c >> - << a >>(x - << b >>) + << c >>^2$"
    for a, b, c in np.ndindex(4, 4, 4):
        a, b, c = a - 2, b - 2, c - 2
        text = fill(template, a=a, b=b, c=c)
        assert not re.search(r"[-+] *[-+]|\b[01]x", text)
        ours = value(text.strip("$").replace("x", "(x)"), x=Q(7))
        assert ours == a * 49 - b * 7 + c - a * (7 - b) + c**2, text


def working(text, **names):
    return " ".join(Reasoner(names, {}, 2).paragraphs("", parsed(text)))


def test_a_power_of_e_undoes_a_logarithm():
    vote = value("1/2*ln(3)")
    assert value("exp(vote)", vote=vote) == sympy.sqrt(3)
    assert value("exp(1 - 2*vote)", vote=vote) == sympy.E / 3
    with pytest.raises(InputError, match="300 digits"):
        value("exp(100000*ln(1.001))")


def test_a_mean_that_goes_with_each_entry_is_worked_out_once_and_first():
    text = working("sum((x - mean(x))^2)", x=value("[1, 2, 6]"))
    assert text.startswith(r"First, $\operatorname{mean}(x)=\frac{1+2+6}{3}=\frac{9}{3}=3$.")
    assert r"\sum_i (x_i-\operatorname{mean}(x))^2=(1-3)^2+(2-3)^2+(6-3)^2=4+1+9=14" in text


def test_an_inverse_inside_a_product_is_worked_out():
    text = working("inv(A)*b", A=value("[[2, 1], [1, 3]]"), b=value("[1, 2]"))
    assert r"\frac{1}{2\cdot 3-1\cdot 1}" in text.partition("$. ")[0]


def test_no_stage_goes_back_to_an_earlier_one():
    text = working("1/2*ln((1 - p)/p)", p=Q(2, 5))
    assert text.count("1-0.4") == 1 and "0.5" not in text
    assert working("p > 1/2", p=Q(1, 4)).startswith(r"Since $0.25\le 0.5$,")
    assert working("y[argmin(d)]", y=value("[4, 7]"), d=value("[3, 1]")).endswith("=y_2=7")
