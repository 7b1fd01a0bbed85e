"""Labelled data: one table fills the points and y."""

from fractions import Fraction

import numpy
import pytest

from byhand import kit
from byhand.errors import AmbiguousInput, InputError
from byhand.reading.pastes import data_file


class Classified(kit.Givens):
    points: kit.Points
    y: kit.TwoClasses
    test: kit.OnePoint = ()
    labels: kit.Labels = ()


class Measured(kit.Givens):
    points: kit.Points
    y: kit.Targets


class Either(kit.Givens):
    points: kit.Points = ()
    y: kit.ClassesOrTargets = kit.ClassList()


POINTS = ((4, 2), (3, 5), (0, 1))


@pytest.mark.parametrize(
    ("text", "y"),
    [
        ("x1,x2,y\n4,2,1\n3,5,0\n0,1,1", "1 0 1"),
        ("y\tx1\tx2\n+1\t4\t2\n−1\t3\t5\n+1\t0\t1", "1 -1 1"),
        ("id;label;x;y\n1;Yes;4;2\n2;no;3;5\n3;yes;0;1", "Yes no Yes"),
        ("x y Colour\n4 2 red\n3 5 blue\n0 1 red", "red blue red"),
        ("Age,Pay,Bought\n4,2,1.0\n3,5,0.0\n0,1,1.0", "1 0 1"),
        ("4 2 1\n3 5 -1\n0 1 1", "1 -1 1"),
        ("4,2,spam\n3,5,ham\n0,1,spam", "spam ham spam"),
        ("x1 = 4, 3, 0\nx2 = 2, 5, 1\ny = 1, -1, 1", "1 -1 1"),
        ("Point A B C\nx1 4 3 0\nx2 2 5 1\nLabel + - +", "+ - +"),
        ("| $x$ | $y$ |\n|-|-|\n| (4, 2) | +1 |\n| (3, 5) | -1 |\n| (0, 1) | +1 |", "1 -1 1"),
        ("x\t(4,2)\t(3,5)\t(0,1)\ny\t1\t0\t1", "1 0 1"),
        ("D = {((4,2), +1), ((3,5), -1), ((0,1), +1)}", "1 -1 1"),
        ("(4, 2): true\n(3, 5): false\n(0, 1): true", "true false true"),
    ],
)
def test_a_table_fills_the_points_and_their_classes(text, y, tmp_path):
    (path := tmp_path / "data.csv").write_text(text, "utf-8")
    for points in (text, data_file(path)):
        notes = {}
        given = Classified.read({"points": points, "test": "(1, 1)"}, notes)
        assert (given.points, given.y, given.y.signs) == (POINTS, tuple(y.split()), (1, -1, 1))
        assert notes["y"] == f"Read y as {', '.join(y.split())}."
        assert Classified.read(given.encoded()) == given


@pytest.mark.parametrize(
    "y",
    [
        *("1, 0, 1", "+1 -1 +1", "y = (1, −1, 1)", "yes no yes", "['dog', 'cat', 'dog']", "2;1;2"),
        *("Class\nB\nA\nB", "i\t1\t2\t3\ny\t1\t0\t1", "spam, not spam, spam", "T\nF\nT"),
        *([True, False, True], numpy.array([1.0, -1.0, 1.0]), numpy.array(["b", "a", "b"])),
    ],
    ids=str,
)
def test_y_alone(y):
    given = Classified.read({"points": POINTS, "y": y})
    assert (given.y.signs, given.y.bits, given.y.places) == ((1, -1, 1), (1, 0, 1), (1, 0, 1))


def test_the_users_words_are_kept_and_stay_text():
    y = kit.read_classes("*rich*, <=50K, *RICH*")
    assert y == ("*rich*", "<=50K", "*rich*")
    assert y.printed("*rich*") == r"\*rich\*"
    assert [*map(kit.read_classes([1, -1]).printed, ("1", "-1"))] == ["$+1$", "$-1$"]
    assert [kit.read_classes([word] * 2).signs[0] for word in (0, -1, "no", 1)] == [-1, -1, -1, 1]


@pytest.mark.parametrize(
    "given",
    [
        {"points": "x,y\n1,2.5\n2,3\n3,7"},
        {"points": "x = 1, 2, 3\ny = 2.5, 3, 7"},
        {"points": "Flat;Rooms;Rent\nA;1;2,5\nB;2;3\nC;3;7\nTotal;6;12,5"},
        {"points": "Rent,Rooms\n2.5,1\n3,2\n7,3", "y": "rent"},
        {"points": "x1,target\n1,2.5\n2,3\n3,7"},
        {"points": "1, 2, 3", "y": "Rent\n2.5\n3\n7"},
        {"points": "x1,y\n1,0\n2,0\n3,0", "y": [2.5, 3, 7]},
    ],
)
def test_numeric_targets(given):
    assert Measured.read(given) == Measured(((1,), (2,), (3,)), (Fraction(5, 2), 3, 7))


def test_a_kind_may_take_classes_or_targets():
    assert Either.read({"y": "2.5, 3"}).y.numbers == (Fraction(5, 2), 3)
    assert Either.read({"y": "a, b"}).y.numbers == ()
    assert Either.read({"points": "a,b\n7,2\n3,4"}) == Either(((7, 2), (3, 4)))


def test_two_columns_that_could_be_y_are_asked_about():
    with pytest.raises(AmbiguousInput) as caught:
        Measured.read({"points": "x,y,z\n1,2,3\n4,5,7"})
    found = [Measured.read({"points": reading.text}) for reading in caught.value.readings]
    assert found == [Measured(((1, 3), (4, 7)), (2, 5)), Measured(((1, 2), (4, 5)), (3, 7))]


@pytest.mark.parametrize(
    ("kind", "given", "words"),
    [
        (Classified, {"points": "x1,x2\n4,2\n3,5"}, "'y' is missing"),
        (Classified, {"points": "x,class\n4,a\n3,b\n5,c"}, "3 classes"),
        (Classified, {"points": "x,class\n4,a\n3,\n5,a"}, "Point 2 has no class"),
        (Classified, {"points": "x,class\n4,1\n3,O\n5,0"}, "all as numbers"),
        (Classified, {"points": "4, 3", "y": "0.5, 1"}, "0.5 is no class"),
        (Classified, {"points": "4, 3", "y": "1, 0, 1"}, "length of y is 3"),
        (Measured, {"points": "x,y\n4,a\n3,b"}, "'a' is not a number"),
    ],
)
def test_a_fault_in_y_shows_at_y(kind, given, words):
    with pytest.raises(InputError, match=words) as caught:
        kind.read(given)
    assert caught.value.field == "y"


def test_a_label_moves_with_its_point():
    def identity(points, y):
        return Classified.read({"points": points, "y": y}).unordered()

    assert identity("1, 2", "a, b") == identity("2, 1", "b, a") != identity("1, 2", "b, a")


def test_a_reading_keeps_the_column_that_was_named_as_y():
    given = {"points": "Flat,Rent,Rooms\n1,25,4\n2,30,2\n3,70,5", "y": "Rent"}
    with pytest.raises(AmbiguousInput) as caught:
        Measured.read(given)
    picked = Measured.read({**given, "points": caught.value.readings[1].text})
    assert picked == Measured(((4,), (2,), (5,)), (25, 30, 70))


def test_classes_in_the_first_column_are_not_passed_over():
    with pytest.raises(AmbiguousInput) as caught:
        Classified.read({"points": "cat 4 1\ndog 3 0\ncat 0 1"})
    assert Classified.read({"points": caught.value.readings[0].text}).y == ("cat", "dog", "cat")
