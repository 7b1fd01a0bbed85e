import pytest

from byhand.maths.exact import Q, exp, rounded, sign, smallest, sqrt
from byhand.writing import phrases
from byhand.writing.numbers import places_for, tex
from helpers import solve


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (Q(38, 5), "7.6"),
        (Q(4), "4"),
        (Q(-7, 3), r"-\frac{7}{3}"),
        (Q(1, 32), r"\frac{1}{32}"),
        (Q(16, 10**6), "0.000016"),
        ((Q(2),), "2"),
        ((Q(1, 3), Q(-1, 2)), r"\left(\frac{1}{3},-0.5\right)"),
        (2 - 2 * exp(Q(-1, 2)), "2-2e^{-1/2}"),
        (sqrt(Q(8)), r"2\sqrt{2}"),
    ],
)
def test_numbers_print_as_a_person_writes_them(value, text):
    assert tex(value) == text


def test_a_float_is_never_printed():
    with pytest.raises(TypeError):
        tex(0.5)


def test_signs_and_brackets():
    assert phrases.plus([1, -3]) == "1-3"
    assert phrases.power(-3) == "(-3)^2"
    assert phrases.minus(1, -2) == "1-(-2)"
    assert phrases.linear([1, -1, 0], "xyz") == "x-y"
    assert phrases.equals("F", 4, phrases.approx(Q(4))) == "F=4"
    assert phrases.approx(Q(34, 3)) == r"\frac{34}{3}\approx 11.33"


def test_rounding():
    assert rounded(Q(4225, 1000), 2) == Q(423, 100)
    assert rounded(Q(-4225, 1000), 2) == Q(-423, 100)
    assert places_for(Q(1, 3000), 2) == 4


def test_irrational_values_are_ordered_exactly():
    assert smallest([sqrt(Q(8)), 2 * sqrt(Q(2)), Q(3)]) == [0, 1]
    assert sign(exp(Q(-5000)) - exp(Q(-4000))) == -1


def test_a_point_called_c_is_not_the_symbol():
    problem = solve("lloyd-round", points="A(0,0), C(2,0), F(9,9)", centres="(0,0) (8,8)")
    assert r"\mathbf x_{\text{C}}=(2,0)" in problem.question
