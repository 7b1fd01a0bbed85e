import random
from itertools import combinations
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given
from hypothesis import strategies as st

from byhand.formats.figures import svg
from byhand.formats.figures.frame import extent_of, frame_of
from byhand.formats.figures.labels import inside
from byhand.formats.figures.looks import look
from byhand.formats.figures.scene import scene_of
from byhand.record.figure import Circle, Figure, Marker, Segment
from helpers import KINDS, drawn

SVG = "{http://www.w3.org/2000/svg}"


def figure_of(spots, frame="plane", **more):
    markers = tuple(Marker(spot, f"x_{n}") for n, spot in enumerate(spots, 1))
    return Figure("Some points.", frame, markers, **more)


def texts(figure, group):
    root = fromstring(svg.svg(figure))
    found = root.find(f"{SVG}g[@class='{group}']").iter(f"{SVG}text")
    return ["".join(text.itertext()) for text in found]


def overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def assert_legible(figure):
    scene = scene_of(figure, frame_of(figure))
    boxes = [box for box, _ in scene.labels]
    assert not any(overlap(a, b) for a, b in combinations(boxes, 2))
    for (x, y), _, _ in scene.marks:
        assert not any(overlap(box, (x - 2, y - 2, x + 2, y + 2)) for box in boxes)


@pytest.mark.parametrize("kind", KINDS)
def test_every_kinds_figures_are_legible_and_small(kind):
    for figure in drawn(kind, "hard").figures.values():
        markup, width, height = svg.drawing(figure)
        assert fromstring(markup).findtext(f"{SVG}title") == figure.alt
        assert width <= 600 and height <= 330
        assert_legible(figure)


@pytest.mark.parametrize("frame", ["line", "plane"])
def test_crowded_labels_keep_clear_of_each_other(frame):
    rng = random.Random(1)
    for _ in range(40):
        spots = [(rng.randint(0, 5), rng.randint(0, 5) * (frame == "plane")) for _ in range(10)]
        assert_legible(figure_of([*spots, (40, 0)], frame))


def test_a_label_avoids_a_line():
    figure = figure_of([(0, 0), (-3, -3), (3, 3)], segments=(Segment((0, 0), (3, 3)),))
    scene = scene_of(figure, frame_of(figure))
    assert not any(inside(scene.lines["line"][0], box) for box, _ in scene.labels)


def test_markers_on_one_spot_share_a_label():
    markers = Marker((1, 1), "x_1"), Marker((1, 1), "x_2"), Marker((1, 1), "μ_1", "centre")
    assert texts(Figure("", "plane", markers), "labels") == ["x1, x2, μ1"]
    assert texts(Figure("", "plane", (Marker((1, 1)),) * 3), "labels") == ["3 points"]


def test_repeated_points_pile_up_on_a_number_line():
    figure = figure_of([(2, 0)] * 3, "line")
    places = [mark.at for mark in scene_of(figure, frame_of(figure)).marks]
    assert len({x for x, _ in places}) == 1 and len({y for _, y in places}) == 3


def test_clusters_differ_without_colour():
    looks = [look("point", cluster, 3.2) for cluster in range(1, 21)]
    assert len({(shape.style, shape.outline) for shape in looks}) == 20


def test_ticks_stand_where_their_numbers_map():
    frame = frame_of(figure_of([(-3, 0.5), (4, 2.25)]))
    for axis, sign, index in ((frame.x, 1, 0), (frame.y, -1, 1)):
        assert len(axis.ticks) > 2
        for place, text, _ in axis.ticks:
            number = float(text.replace("−", "-"))
            assert sign * frame.pixel((number, number))[index] == pytest.approx(place, abs=0.06)


SIZES = st.sampled_from([1e-30, 1e-9, 0.1, 1, 7, 1e6, 1e17])


@given(
    st.lists(st.tuples(st.integers(-9, 9), st.integers(-9, 9)), min_size=1, max_size=5),
    SIZES,
    SIZES,
    st.sampled_from([0, -5, 1e12, 1e18]),
    st.sampled_from(["line", "plane", "chart"]),
)
def test_any_range_fits_the_frame(spots, across, up, offset, kind):
    spots = [(offset + x * across, y * up * (kind != "line")) for x, y in spots]
    figure = figure_of(spots, kind)
    frame = frame_of(figure)
    for x, y in map(frame.pixel, spots):
        assert -1 <= x <= frame.x.length + 1 and -frame.y.length - 1 <= y <= 1
    if kind == "plane":
        x_scale, y_scale = (axis.length / (axis.high - axis.low) for axis in frame)
        assert x_scale == pytest.approx(y_scale, rel=0.02)
    assert len({text for _, text, _ in frame.x.ticks}) == len(frame.x.ticks) > 0
    markup, width, height = svg.drawing(figure)
    assert width < 650 and height < 400 and "nan" not in markup


def test_one_extent_gives_a_series_one_frame():
    near, far = figure_of([(0, 0), (1, 1)]), figure_of([(0, 0), (30, 20)])
    extent = extent_of(near, far)
    assert frame_of(near, extent) == frame_of(far, extent) != frame_of(near)
    assert svg.svg(near, extent) != svg.svg(near)


def test_a_boundary_is_cut_at_the_frame_and_a_circle_widens_it():
    plain = figure_of([(0, 0), (4, 4)])
    cut = figure_of([(0, 0), (4, 4)], segments=(Segment((2, -99), (2, 99), "boundary"),))
    frame = frame_of(cut)
    assert frame == frame_of(plain)
    ((_, bottom, _, top),) = scene_of(cut, frame).lines["boundary"]
    assert (bottom, top) == pytest.approx((0, -frame.y.length))
    assert frame_of(figure_of([(0, 0)], circles=(Circle((0, 0), 9),))).x.low < -9


def test_a_chart_has_named_ticks_and_labelled_segments():
    segments = (Segment((1, 2), (2, 2), label="√5"),)
    chart = Figure("", "chart", (), segments, x_ticks=((1, "x_2"), (2, "x_1")))
    assert texts(chart, "ticks")[:2] == ["x2", "x1"]
    assert texts(chart, "labels") == ["√5"]


@pytest.mark.parametrize("frame", ["line", "plane"])
def test_a_thousand_points_leave_only_the_centres_labelled(frame):
    rng = random.Random(1)
    points = figure_of([(rng.random(), rng.random() * (frame == "plane")) for _ in range(1000)])
    figure = Figure("", frame, (*points.markers, Marker((0.5, 0), "μ_1", "centre")))
    assert texts(figure, "labels") == ["μ1"]
    assert svg.drawing(figure).height < 300


def test_text_stays_text():
    text = '<b a="&">\x00'
    figure = Figure(text, "plane", (Marker((0, 0), f"x_{text}"),), x_title=text)
    assert texts(figure, "labels") == ['x<b a="&"> ']
    assert '<b a="&"> ' in texts(figure, "ticks")


def test_a_file_name_follows_the_content():
    one, same, other = (figure_of([(n, 0)]) for n in (1, 1, 2))
    assert svg.file_name(one, ".svg") == svg.file_name(same, "svg") != svg.file_name(other, "svg")
