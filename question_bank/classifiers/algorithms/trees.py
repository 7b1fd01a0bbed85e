"""Decision trees whose questions compare one feature with a number."""

import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from byhand.kit.expressions import plain
from byhand.maths.exact import Point, Q

_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}

# The least and the greatest value of a feature. None stands for no end.
Range: TypeAlias = tuple[Q | None, Q | None]


@dataclass(frozen=True)
class Question:
    # Counted from 0.
    feature: int
    relation: str
    threshold: Q

    def holds(self, point: Point) -> bool:
        return bool(_COMPARISONS[self.relation](point[self.feature], self.threshold))

    @property
    def opposite(self) -> "Question":
        return Question(self.feature, _OPPOSITES[self.relation], self.threshold)

    def __str__(self) -> str:
        return f"x{self.feature + 1} {self.relation} {plain(self.threshold)}"

    def settings(self) -> str:
        """What a record stores, which is the question as it is typed."""
        return str(self)


@dataclass(frozen=True)
class Fork:
    question: Question
    yes: "Tree"
    no: "Tree"

    def __str__(self) -> str:
        yes = f"({self.yes})" if isinstance(self.yes, Fork) else self.yes
        return f"if {self.question} then {yes} else {self.no}"

    def settings(self) -> str:
        """What a record stores, which is the tree as it is typed."""
        return str(self)


# A leaf is its class.
Tree: TypeAlias = Fork | str


@dataclass(frozen=True)
class Leaf:
    label: str
    # What is true of the points that reach it, from the root down.
    conditions: tuple[Question, ...]

    def holds(self, point: Point) -> bool:
        return all(condition.holds(point) for condition in self.conditions)


def leaves_of(tree: Tree, above: tuple[Question, ...] = ()) -> Iterator[Leaf]:
    """The leaves from left to right, with "yes" on the left."""
    if isinstance(tree, str):
        yield Leaf(tree, above)
    else:
        yield from leaves_of(tree.yes, (*above, tree.question))
        yield from leaves_of(tree.no, (*above, tree.question.opposite))


def forks_of(tree: Tree) -> Iterator[Fork]:
    """The nodes that ask a question, each before those below it."""
    if isinstance(tree, Fork):
        yield tree
        yield from forks_of(tree.yes)
        yield from forks_of(tree.no)


def path_of(tree: Tree, point: Point) -> list[tuple[Question, bool]]:
    """The questions that a point is asked, with its answers."""
    path = []
    while isinstance(tree, Fork):
        answer = tree.question.holds(point)
        path.append((tree.question, answer))
        tree = tree.yes if answer else tree.no
    return path


def narrowed(box: Sequence[Range], conditions: Sequence[Question]) -> list[Range]:
    """The part of a box in which the conditions hold. If none is left, a range runs backwards."""
    ranges = list(box)
    for condition in conditions:
        (low, high), cut = ranges[condition.feature], condition.threshold
        if "<" in condition.relation:
            high = cut if high is None else min(high, cut)
        else:
            low = cut if low is None else max(low, cut)
        ranges[condition.feature] = low, high
    return ranges


def area_of(box: Sequence[Range]) -> Q | None:
    """The area of a rectangle, or None if it has no end."""
    width, height = (None if low is None or high is None else high - low for low, high in box)
    if any(side is not None and side <= 0 for side in (width, height)):
        return Q(0)
    return None if width is None or height is None else width * height


def least_depth(leaves: int) -> int:
    """The depth of the shallowest binary tree with so many leaves."""
    return (leaves - 1).bit_length()
