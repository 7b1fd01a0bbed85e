import pytest

from byhand.formats.pages.blanks import answer_rows
from byhand.formats.pages.page import Page
from helpers import drawn


@pytest.mark.parametrize("kind", ["lloyd-run", "k-medians", "midpoint-run"])
def test_the_boxes_of_a_trace_do_not_count_the_rounds(kind):
    problem = drawn(kind)
    (trace,) = (part for part in problem.chain if part.name == "trace")
    assert [len(row.blanks) for row in answer_rows(problem, trace, Page())] == [1]
