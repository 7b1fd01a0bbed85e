from hypothesis import given
from hypothesis import strategies as st

from byhand.maths.exact import Q
from byhand.papers.quiz_rules import shared_out
from byhand.record.marks import exact, share, total


def test_marks_add_up_exactly():
    assert total([0.4, 0.2, 0.4] * 32) == 32
    assert total([0.1, 0.2]) == 0.3
    assert total([share(1, 1 / 3)] * 3) == 1
    assert Q(exact(Q(3, 64))) == Q(exact(3 / 64))
    assert share(0.3, 0.1) == 0.03


@given(st.integers(0, 4000), st.lists(st.sampled_from([0.5, 1, 2, 3, 10]), min_size=1, max_size=8))
def test_a_total_is_split_into_halves_wherever_it_can_be(hundredths, weights):
    for marks in (hundredths / 100, hundredths // 50 / 2):
        shares = shared_out(marks, tuple(weights))
        assert total(shares) == marks
        assert all(shares) or not marks
        if marks * 2 >= len(weights) and marks % 0.5 == 0:
            assert all(share % 0.5 == 0 for share in shares)


def test_a_total_is_split_in_proportion():
    assert shared_out(10, (1, 1, 3)) == (2, 2, 6)
    assert shared_out(1.5, (2, 1, 2)) == (0.5, 0.5, 0.5)
    assert shared_out(1, (2, 1, 2)) == (0.5, 0.25, 0.25)
