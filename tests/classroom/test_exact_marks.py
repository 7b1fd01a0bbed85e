from byhand.record.marks import share, total


def test_marks_add_up_exactly():
    assert total([0.4, 0.2, 0.4] * 32) == 32
    assert total([0.1, 0.2]) == 0.3
    assert total([share(1, 1 / 3)] * 3) == 1
    assert share(0.3, 0.1) == 0.03
