from hypothesis import given
from hypothesis import strategies as st

from byhand.formats.pages.columns import GUTTER, Column, wrapped
from byhand.formats.tex.breaking import broken
from byhand.formats.tex.parser import parse, width_of
from byhand.formats.tex.spelling import tex


def lines(formula, width, leading=True):
    return [tex(line) for line in broken(parse(formula), width, leading)]


def test_a_break_falls_at_an_equals_sign_before_a_plus():
    assert lines("1+2+3=4+1+1", 7) == ["1+2+3", "=4+1+1"]
    assert lines("1+2+3=4+1+1", 7, leading=False) == ["1+2+3=", "4+1+1"]


def test_brackets_and_signs_stay_whole_where_they_can():
    assert lines("(1-7)^2+(-1-6)^2", 7) == ["(1-7)^2", "+(-1-6)^2"]


def test_a_long_numerator_becomes_a_bracket():
    found = lines(r"\frac{10+20+30+40+50+60}{6}", 8)
    assert len(found) > 1
    assert "".join(found) == r"\frac{1}{6}(10+20+30+40+50+60)"


def test_a_flattened_fraction_keeps_its_value_among_its_neighbours():
    long = "10+20+30+40+50+60"
    assert (
        "".join(lines(rf"\ln\frac{{{long}}}{{6}}", 8)) == rf"\ln\Bigl[\frac{{1}}{{6}}({long})\Bigr]"
    )
    assert "".join(lines(rf"\frac{{1+2}}{{{long}}}x", 8)) == f"[(1+2)/({long})]x"
    assert "".join(lines(rf"\sqrt{{{long}}}=1", 8)) == rf"\surd({long})=1"


def test_a_power_stays_on_its_closing_bracket():
    found = lines(r"\left(10+20+30+40+50+60\right)^2", 8)
    assert "".join(found) == r"(10+20+30+40+50+60)^2"


@given(st.lists(st.integers(0, 9999), min_size=1, max_size=60), st.integers(5, 40))
def test_lines_fit_and_lose_nothing(numbers, width):
    formula = "+".join(map(str, numbers))
    found = broken(parse(formula), width, leading=True)
    assert "".join(tex(line) for line in found) == formula
    assert all(width_of(line) <= width + 1e-9 for line in found)


@given(st.lists(st.tuples(st.integers(1, 200), st.integers(1, 60)), min_size=1, max_size=40))
def test_every_column_is_in_one_band_that_fits(sizes):
    found = wrapped([Column(max(size), min(size)) for size in sizes], 43)
    assert [i for band in found for i in band.columns[1:]] == list(range(1, len(sizes)))
    for band in found:
        assert band.columns[0] == 0
        assert (sum(band.widths) + GUTTER * len(band.widths)) * band.scale <= 43 + 1e-9
