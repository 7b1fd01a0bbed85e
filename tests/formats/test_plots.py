"""The kit's figures of labelled points, fits, trees and networks."""

from itertools import combinations
from xml.etree.ElementTree import fromstring

import msgspec
import pytest

from byhand import kit
from byhand.formats.figures import pictures, svg
from byhand.formats.figures.diagram import diagram_of
from byhand.kit import Branch, Q

POINTS = kit.read_points("(1,2) (2,3) (-1,1) (-2,-1) (1,-2)")
CLASSES = kit.read_classes("1, 1, -1, -1, -1")
LEAVES = [Branch("class <b>", edge="yes", series=1), Branch("class 1", edge="no", series=2)]
TREE = Branch("x_1 < 3\n10 points", [Branch("x_2 < 5", LEAVES, "yes"), LEAVES[1]])
WEIGHTS = {(0, a, b): f"−{a}.{b}" for a in range(2) for b in range(3)}
SQUARE = kit.Region(((0, 0), (2, 0), (2, 2), (0, 2)), "R_1", 1)
FIGURES = {
    "classes": kit.class_plot(
        POINTS,
        CLASSES,
        ringed=[0, 2],
        ring_name="support vector",
        segments=[*kit.level_line((1, 1), 1), *kit.arrow((1, 1), "w")],
        regions=[SQUARE],
    ),
    "line": kit.class_plot(kit.read_points("1, 2, 4, 7, 9"), CLASSES, ringed=[1]),
    "fit": kit.fit_plot([Q(1), Q(2), Q(4)], [Q(2), Q(1), Q(5)], {"y = x": lambda x: x}),
    "tree": kit.tree_diagram("A tree.", TREE),
    "network": kit.network_diagram("A network.", [["1", "3"], ["a", "b", "c"], ["4"]], WEIGHTS),
}


def texts(name):
    found = fromstring(svg.svg(FIGURES[name])).iterfind(".//{*}text")
    return ["".join(text.itertext()) for text in found]


@pytest.mark.parametrize("figure", FIGURES.values(), ids=FIGURES)
def test_a_figure_is_stored_and_drawn(figure):
    assert msgspec.json.decode(msgspec.json.encode(figure), type=kit.Figure) == figure
    assert pictures.png(figure).startswith(b"\x89PNG")


def test_the_key_names_the_classes_and_the_rings():
    assert {"class −1", "class 1", "support vector", "R1"} <= set(texts("classes"))
    assert not any("points" in text for text in texts("classes"))
    assert "class <b>" in texts("tree")


def test_a_level_line_has_its_level_at_both_ends():
    [line] = kit.level_line((Q(3), Q(-1, 2)), 4)
    for x, y in (line.start, line.end):
        assert 3 * x - y / 2 == pytest.approx(4, abs=1e-3)
    assert kit.level_line((0, 0)) == kit.level_line((1, 2, 3)) == []


@pytest.mark.parametrize("name", ["tree", "network"])
def test_nothing_in_a_diagram_overlaps(name):
    drawn = diagram_of(FIGURES[name])
    for a, b in combinations(drawn.nodes + drawn.labels, 2):
        beside = a.left + a.width <= b.left or b.left + b.width <= a.left
        assert beside or a.top + a.height <= b.top or b.top + b.height <= a.top, (a, b)


def test_what_fits_no_page_is_not_drawn():
    assert kit.network_diagram("", [["a"] * 40, ["b"]]) is None
    assert kit.tree_diagram("", Branch("root", LEAVES * 10)) is None
