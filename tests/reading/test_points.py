from contextlib import suppress
from fractions import Fraction
from typing import Annotated

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from byhand import kit
from byhand.errors import InputError
from byhand.reading.points import read_data, read_numbers, read_point, read_points
from helpers import solve


def read_labelled_points(raw):
    return read_data(raw)[:2]


@pytest.mark.parametrize(
    "raw",
    [
        "(0,-1) (2.5,1/3)",
        "(0,-1)(2.5,1/3)",
        "(0, −1), (2.5, 1 / 3).",
        "（0，-1） and （2.5，⅓）",
        "[[0,-1],[2.5,1/3]]",
        '[["0", "-1"], ["5/2", "1/3"]]',
        "[['0', '-1'], ['5/2', '1/3']]",
        "[[0 -1]\n [2.5 1/3]]",
        "{(0,-1), (2.5,1/3)}",
        "{{0,-1},{2.5,1/3}}",
        "X = {(0,-1); (2.5,1/3)}",
        "np.array([[0,-1],[2.5,1/3]])",
        "0,-1; 2.5,1/3",
        "[0 -1; 2.5 1/3]",
        "0\t-1\r\n2.5\t1/3\r\n",
        "(0;-1) (2,5;1/3)",
        "(0,-(1/1)) (2 1/2, 1/3)",
        r"$\left(0,-1\right), \left(2.5,\frac{1}{3}\right)$",
        [[0, -1], [2.5, "1/3"]],
        ["(0,-1)", (Fraction(5, 2), Fraction(1, 3))],
    ],
)
def test_two_points_however_written(raw):
    assert read_labelled_points(raw) == (((0, -1), (Fraction(5, 2), Fraction(1, 3))), ())


@pytest.mark.parametrize(
    "raw",
    [
        *("1, -2, 3", "1,-2,3", "1 -2 3", "1;-2;3", "1\n-2\n3", "[1, -2, 3]", "{1,-2,3}"),
        *("1, -2 and 3", "1, -2, and 3", "(1) (-2) (3)", "[[1],[-2],[3]]", "x = 1, -2, 3,"),
        "1, -(4/2), 3",
        [1, -2, 3],
        numpy.array([1.0, -2.0, 3.0]),
        numpy.array([[1], [-2], [3]]),
    ],
)
def test_points_on_a_line(raw):
    assert read_labelled_points(raw) == (((1,), (-2,), (3,)), ())


@pytest.mark.parametrize(
    ("raw", "names"),
    [
        ("A(185,72), B(170,56)", ("A", "B")),
        ("A (185,72) B (170,56)", ("A", "B")),
        ("x1=(185,72) x_2 = (170,56)", ("x1", "x2")),
        ("{x₁: (185,72), x₂: (170,56)}", ("x1", "x2")),
        ("A 185 72\nB 170 56", ("A", "B")),
        ("A,185,72\nB,170,56", ("A", "B")),
        ("A: 185, 72; B: 170, 56", ("A", "B")),
    ],
)
def test_named_points(raw, names):
    assert read_labelled_points(raw) == (((185, 72), (170, 56)), names)


def test_one_point():
    assert read_points("(1,2)") == read_points("[[1,2]]") == (read_point("x = (1, 2)"),)
    assert read_points(3) == read_points("3") == ((3,),)
    assert read_labelled_points("a=1 b=2") == (((1,), (2,)), ("a", "b"))
    assert read_numbers("0 1/4 3/4") == (0, Fraction(1, 4), Fraction(3, 4))


@pytest.mark.parametrize(
    ("raw", "words"),
    [
        ("0,0 2,0", "more than one way"),
        ("1,5, 2,5", "more than one way"),
        ("1,000", "more than one way"),
        ("4 5 1/3", "more than one way"),
        ("(0,0; 2,0)", "more than one way"),
        ("1,,2", "point 2: There are no numbers"),
        ("(0,0) (2,x)", "point 2: number 2: 'x' is not a number"),
        ("(0,0) (2)", "1 in point 2"),
        ("(0,0) (2,0", "never closed"),
        ("A(0,0) (2,0)", "Point 2 has no name"),
        ("mu2=(0,0) mu1=(2,0)", "in order"),
        ("nan 1 2", "point 1: 'nan'"),
        ("", "no points"),
        ("[]", "no points"),
        ([], "no points"),
        ([[]], "point 1: There are no numbers"),
        ([[1, True]], "point 1: number 2: 'True'"),
        ([[[1, 2]]], "a list where one number"),
        ("[[[1,2],[3,4]]]", "point 1"),
        ({"a": 1}, "as a list"),
        ([0] * 1001, "limit is 1,000"),
        ([[0] * 21], "limit is 20"),
    ],
)
def test_messages_say_where_and_what(raw, words):
    with pytest.raises(InputError, match=words):
        read_points(raw)


numbers = st.fractions(-99, 99, max_denominator=9)


@given(
    st.integers(1, 3).flatmap(lambda d: st.lists(st.tuples(*[numbers] * d), min_size=2)),
    st.sampled_from([",", ", ", " , "]),
    st.sampled_from(["", " ", ", ", ";", "\n", " and "]),
    st.sampled_from(["()", "[]"]),
)
def test_written_points_are_read_back(points, comma, gap, brackets):
    text = gap.join(comma.join(map(str, point)).join(brackets) for point in points)
    assert read_points(text) == tuple(points)


data = st.recursive(st.none() | st.booleans() | st.floats() | st.integers(), st.lists, max_leaves=6)


@settings(max_examples=400)
@given(data | st.text(max_size=9) | st.text("012.,;-/()[]{} \nAx=:", max_size=16))
def test_anything_gives_even_points_or_a_message(raw):
    with suppress(InputError):
        points, names = read_labelled_points(raw)
        assert len({len(point) for point in points}) == 1
        assert len(names) in (0, len(points))


def test_centres_may_be_names_and_coordinates_together():
    problem = solve("lloyd-round", points="A(0,0) B(2,0) C(9,9)", centres="B, (5, 8)")
    assert problem.given["centres"] == [["2", "0"], ["5", "8"]]


def test_points_with_a_reader_of_ones_own_are_the_listed_points():
    class Given(kit.Givens):
        points: Annotated[tuple, kit.Input(lambda raw: tuple((x,) for x in raw), "numbers")]

    assert Given.read({"points": [4, 7]}).listed_points() == ((4,), (7,))
