"""Figures of trees and of layered networks."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from byhand.record.figure import XY, Figure, Node, Segment

# Lengths are in pixels.
_LETTER, _BESIDE, _LEVEL = 6.5, 22, 62
_WIDEST, _TALLEST = 580, 320
_LAYER, _NEURON = 150, 62
_LEAST_LAYER, _LEAST_NEURON = 60, 30


class Branch(NamedTuple):
    """A node of a tree, with all that hangs from it."""

    # Plain text; a line break starts a new line.
    text: str
    children: Sequence["Branch"] = ()
    # What stands on the edge that leads to it.
    edge: str = ""
    # Picks its colour, as a marker's `cluster` does.
    series: int = 0

    @property
    def width(self) -> float:
        own = _LETTER * max(map(len, [*self.text.split("\n"), self.edge])) + _BESIDE
        return max(own, sum(child.width for child in self.children))


def _placed(branch: Branch, at: XY) -> Iterator[Node | Segment]:
    yield Node(at, tuple(branch.text.split("\n")), series=branch.series)
    left = at[0] - sum(child.width for child in branch.children) / 2
    for child in branch.children:
        below = float(round(left + child.width / 2)), at[1] + _LEVEL + 14 * branch.text.count("\n")
        yield Segment(at, below, label=child.edge)
        yield from _placed(child, below)
        left += child.width


def tree_diagram(alt: str, root: Branch) -> Figure | None:
    """Draw a tree, or return None if it is too large for a page."""
    pieces = list(_placed(root, (0.0, 0.0)))
    nodes = tuple(piece for piece in pieces if isinstance(piece, Node))
    if root.width > _WIDEST or max(node.at[1] for node in nodes) + _LEVEL > _TALLEST:
        return None
    segments = tuple(piece for piece in pieces if isinstance(piece, Segment))
    return Figure(alt, "diagram", segments=segments, nodes=nodes)


def network_diagram(
    alt: str, layers: Sequence[Sequence[str]], labels: Mapping[tuple[int, int, int], str] = {}
) -> Figure | None:
    """Layers from left to right, each joined wholly to the next; None if too large for a page.

    `layers` holds each neuron's text. An edge's label goes by the positions, from 0, of the layer
    that it leaves, of its neuron there, and of its neuron in the next layer.
    """
    across = min(_LAYER, _WIDEST // len(layers))
    down = min(_NEURON, _TALLEST // max(map(len, layers)))
    if across < _LEAST_LAYER or down < _LEAST_NEURON:
        return None
    places = [
        [(float(across * number), down * (row - (len(layer) - 1) / 2)) for row in range(len(layer))]
        for number, layer in enumerate(layers)
    ]
    nodes = (
        Node(at, tuple(text.split("\n")), is_round=True)
        for layer, spots in zip(layers, places, strict=True)
        for text, at in zip(layer, spots, strict=True)
    )
    segments = (
        Segment(start, end, label=labels.get((number, a, b), ""))
        for number, (left, right) in enumerate(pairwise(places))
        for (a, start), (b, end) in product(enumerate(left), enumerate(right))
    )
    return Figure(alt, "diagram", segments=tuple(segments), nodes=tuple(nodes))
