import pytest

from byhand.record.effort import effort
from helpers import drawn, solve


@pytest.mark.parametrize(
    ("points", "arithmetic"),
    [
        ("0, 2, 4, 10", "whole numbers"),
        ("0, 1, 9, 11", "short decimals"),
        ("0, 1, 3, 10", "fractions"),
    ],
)
def test_the_class_is_that_of_the_centres_to_be_squared(points, arithmetic):
    assert effort(solve("lloyd-round", points=points, centres="1, 9")).arithmetic == arithmetic


def test_a_fraction_that_is_only_written_down_is_no_arithmetic():
    problem = solve("kmeanspp-next", points="1, 3, 6", centres="0", target=1)
    assert effort(problem).arithmetic == "whole numbers"


def test_more_points_take_longer_and_statements_take_no_arithmetic():
    few, many = (
        effort(solve("lloyd-round", points=range_, centres="1, 9"))
        for range_ in ("0, 2, 10", "0, 1, 2, 9, 10, 11")
    )
    assert few.operations < many.operations
    assert few.minutes < many.minutes
    assert effort(drawn("true-false")).operations == 0


@pytest.mark.parametrize("kind", ["rank", "valid-kernel"])
def test_work_that_shows_few_operations_still_takes_time(kind):
    assert 2 < effort(drawn(kind)).minutes < 6
