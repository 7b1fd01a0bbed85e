from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

import numpy
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from byhand.errors import InputError
from byhand.maths.exact import Q, approximate, symbolic
from byhand.reading.expressions import evaluate
from byhand.reading.numbers import read_rational, read_stored
from byhand.reading.text import tidied
from byhand.writing.numbers import plain, tex


def value_of(text):
    return evaluate(tidied(text))


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        ("0.1", "1/10"),
        (0.1, "1/10"),
        (1e-7, "1/10000000"),
        (0.0012345678901234567, "0.0012345678901234567"),
        (numpy.float32(0.1), "1/10"),
        (numpy.int64(7), "7"),
        (Decimal("2.50"), "5/2"),
        (Fraction(2, 3), "2/3"),
        (sympy.Rational(-2, 3), "-2/3"),
        (Q(2, 3), "2/3"),
        ("5 1/3", "16/3"),
        ("-5 1/3", "-16/3"),
        ("5⅓", "16/3"),
        ("-(3/4)", "-3/4"),
        ("3/-4", "-3/4"),
        (r"\frac{16}{3}", "16/3"),
        ("−２．５", "-5/2"),
        ("–3", "-3"),
        ("0,5", "1/2"),
        ("1,234.5", "1234.5"),
        ("1.5E+3", "1500"),
        ("٣", "3"),
    ],
)
def test_givens_are_exact(raw, expected):
    assert read_rational(raw) == Fraction(expected)


@pytest.mark.parametrize(
    "raw",
    [
        *(True, None, float("nan"), float("inf"), [1], {}, numpy.True_, sympy.sqrt(2), 1j, 1e30),
        *("", "1/0", "1-2", "2²", "1,234", "1 2", "5 4/3", "1e999999", "1" * 19, "1e-40", "1_0"),
        pytest.param(10**5000, id="huge"),
    ],
)
def test_what_is_no_given_is_refused(raw):
    with pytest.raises(InputError):
        read_rational(raw)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2-2e^(-1/2)", "2 - 2*exp(-1/2)"),
        ("2-2e^-0.5", "2 - 2*exp(-1/2)"),
        (r"2-\frac{1}{2}e^{-1/2}", "2 - exp(-1/2)/2"),
        ("2√13", "2*sqrt(13)"),
        ("√2/2", "sqrt(2)/2"),
        (r"\sqrt[3]{2}", "2**(1/3)"),
        (r"$5\frac{1}{3}$", "16/3"),
        (r"\dfrac12", "1/2"),
        ("-2^2", "-4"),
        ("2^3^2", "512"),
        ("3²+4²", "25"),
        ("2(1+3)×2÷4", "4"),
        ("（1＋2）", "3"),
        (r"\log_3(5)", "log(5)/log(3)"),
        ("ln^2(3)", "log(3)**2"),
        ("ln(3)**2", "log(3)**2"),
        ("ln 2", "log(2)"),
    ],
)
def test_expressions(text, expected):
    assert symbolic(value_of(text)) == sympy.sympify(expected)


@pytest.mark.parametrize(
    "text",
    [
        *("9^9^9", "1e999999", "1e-999999", "((9^99)^99)^99", "exp(exp(99))", "e^e^e^e^e"),
        *("sqrt(10^900+1)", "exp(10^9*log(9))", "1/exp(-10^30)", "2^sqrt(2)", "12^0.123456789"),
        *("1/0", "0^0", "1/((1+sqrt(2))^2-3-2sqrt(2))", "sqrt(-1)", "log(0)", "nan", "e^-1/2"),
        *("__import__('os')", "1 2", "2 +", "()", "(1]", "(1+sqrt(2))^99999"),
        *("(" * 99 + "1" + ")" * 99, "sqrt" * 999 + "2", "2^" * 999 + "1", r"\frac" * 999),
        "sqrt(1+2" * 20 + ")" * 20,
    ],
    ids=lambda text: text[:20],
)
def test_absurd_or_empty_values_are_refused(text):
    with pytest.raises(InputError):
        value_of(text)


def test_long_stored_values_are_read_back():
    roots = sympy.Add(*(sympy.sqrt(n) / 7 for n in range(10**12, 10**12 + 150)))
    for value in (Q(7**9000, 3**9001), roots, 2 - sympy.exp(-(10**36)), sympy.sqrt(10**250 + 7)):
        assert read_stored(str(value)) == value


positive = st.fractions(Fraction(1, 9), 30, max_denominator=9).map(sympy.Rational)
atoms = st.one_of(
    positive,
    positive.map(sympy.sqrt),
    positive.map(lambda x: sympy.exp(-x)),
    positive.map(lambda x: sympy.log(x + 1)),
    st.sampled_from([sympy.E, sympy.sqrt(2 * sympy.pi)]),
)
sums = st.lists(st.tuples(positive, atoms), min_size=1, max_size=3).map(
    lambda terms: sum(a * b for a, b in terms)
)


@settings(max_examples=40)
@given(sums, sums, sums, st.sampled_from([1, 2, sympy.Rational(1, 2)]))
def test_what_sympy_and_our_solutions_print_is_read_back(a, b, c, power):
    value = (a - b) / c**power
    for read in (read_stored(str(value)), value_of(plain(value)), value_of(tex(value))):
        assert abs(approximate(read) - approximate(value)) < Q(1, 10**40)


PIECES = [
    *"0129.,+-*/^()[]{} e%²½√",
    "sqrt",
    "exp",
    "log",
    r"\frac",
    "pi",
    "99999",
    "log_",
    "σ",
    "!",
    "e9",
]


@settings(max_examples=400)
@given(st.text(max_size=12) | st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_gives_a_real_number_or_a_message(text):
    for read in (read_rational, read_stored, value_of):
        with suppress(InputError):
            assert isinstance(approximate(read(text)), Q)
