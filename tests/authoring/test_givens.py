import pytest

from byhand.errors import InputError
from helpers import solve

POINTS = "A1(2,10), A2(2,5), B1(5,8), C1(1,2)"


@pytest.mark.parametrize("centres", ["A1, C1", "a1 and c1", ["A1", "C1"], "A1(2,10) C1(1,2)"])
def test_centres_may_be_given_by_name(centres):
    problem = solve("lloyd-round", centres=centres, points=POINTS)
    assert problem.given["centres"] == [["2", "10"], ["1", "2"]]


def test_unnamed_points_go_by_their_numbers():
    assert solve("lloyd-round", points="5, 7, 9", centres="x_3 x1").given["centres"] == [
        ["9"],
        ["5"],
    ]


def test_an_unknown_name_is_refused():
    with pytest.raises(InputError, match="In centres"):
        solve("lloyd-round", points=POINTS, centres="A1, Z9")
