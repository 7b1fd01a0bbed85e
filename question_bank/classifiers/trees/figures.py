"""Figures of a split, of a whole tree, and of the regions that a tree cuts the plane into."""

from collections.abc import Iterator, Sequence
from itertools import count

from byhand import kit
from byhand.kit import Point, Q
from byhand.kit.expressions import listed, plain

from ..algorithms.trees import Fork, Question, Tree

_SIGNS = {"<": "<", "<=": "≤", ">": ">", ">=": "≥"}
_WORDS = {"<": "below", "<=": "at most", ">": "above", ">=": "at least"}


def _drawn(question: Question, letter: str = "x") -> str:
    threshold = plain(question.threshold).replace("-", "−")
    return f"{letter}_{question.feature + 1} {_SIGNS[question.relation]} {threshold}"


def _spoken(question: Question) -> str:
    return f"is x{question.feature + 1} {_WORDS[question.relation]} {plain(question.threshold)}"


def split(children: Sequence[Sequence[int]], question: Question | None) -> kit.Figure | None:
    """A node and its children, each with its counts of the classes."""
    texts = [" : ".join(map(str, child)) for child in children]
    totals = " : ".join(str(sum(column)) for column in zip(*children, strict=True))
    edges = ("yes", "no") if question else [""] * len(children)
    branches = [
        kit.Branch(f"child {number}\n{text}", edge=edge)
        for number, (text, edge) in enumerate(zip(texts, edges, strict=True), 1)
    ]
    name = _drawn(question, "f") if question else "node"
    root = kit.Branch(f"{name}\n{totals}", branches)
    alt = f"A node with the class counts {totals}, and its children with {listed(texts)}."
    return kit.tree_diagram(alt, root)


def tree(root: Fork, labels: kit.ClassList) -> kit.Figure | None:
    """The tree with its leaves numbered from the left, each in the colour of its class."""

    def branch(node: Tree, edge: str, numbers: Iterator[int]) -> tuple[kit.Branch, str]:
        """The node as it is drawn, and in words."""
        if isinstance(node, str):
            number = next(numbers)
            label, series = labels[number - 1], labels.places[number - 1] + 1
            drawn = kit.Branch(f"R_{number}\nclass {label}", edge=edge, series=series)
            return drawn, f"leaf R{number}, class {label}"
        yes, if_yes = branch(node.yes, "yes", numbers)
        no, if_no = branch(node.no, "no", numbers)
        spoken = f"{_spoken(node.question)}? If yes, {if_yes}. If no, {if_no}"
        drawn = kit.Branch(_drawn(node.question), (yes, no), edge)
        return drawn, f"({spoken})" if edge else spoken

    drawn, spoken = branch(root, "", count(1))
    return kit.tree_diagram(f"A decision tree: {spoken}.", drawn)


def regions(
    boxes: Sequence[Sequence[tuple[Q, Q]]], labels: kit.ClassList, test: Point
) -> kit.Figure:
    """Each leaf's rectangle, in the colour of its class. An empty one is left out."""
    shaded, told = [], []
    for number, (((left, right), (low, high)), label, place) in enumerate(
        zip(boxes, labels, labels.places, strict=True), 1
    ):
        if left < right and low < high:
            corners = ((left, low), (right, low), (right, high), (left, high))
            shaded.append(kit.Region(tuple(map(kit.xy, corners)), f"R_{number}", place + 1))
            ends = (f"({plain(x)}, {plain(y)})" for x, y in corners[::2])
            told.append(f"R{number}, class {label}, from {' to '.join(ends)}")
    edges = {
        tuple(sorted((region.corners[side - 1], region.corners[side])))
        for region in shaded
        for side in range(4)
    }
    extremes = [point for box in boxes for point in zip(*box, strict=True)]
    return kit.Figure(
        f"The plane cut into rectangles: {'; '.join(told)}.",
        kit.frame_for(extremes),
        markers=(kit.Marker(kit.xy(test), "x", "query"),) if len(test) == 2 else (),
        segments=tuple(kit.Segment(start, end) for start, end in sorted(edges)),
        x_title="x₁",
        y_title="x₂",
        regions=tuple(shaded),
        groups=tuple(f"class {label}" for label in labels.classes),
    )
