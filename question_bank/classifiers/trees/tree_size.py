"""How many leaves a binary tree has, and how deep it must be."""

from itertools import groupby
from typing import Annotated

from byhand import kit, limits
from byhand.kit import Q, mistake, part, step

from ..algorithms.trees import Fork, Question, Tree, least_depth
from . import figures

_DEEPEST = 50


class Given(kit.Givens):
    depth: Annotated[
        int | None, kit.described(kit.Whole, "the most questions on a path from the root to a leaf")
    ] = None
    leaves: Annotated[int, kit.described(kit.Count, "the number of leaves")] = 0
    points: Annotated[
        tuple[kit.Point, ...],
        kit.described(kit.Points, "values of one feature, for y; by default 1, 2, 3 and so on"),
    ] = ()
    y: kit.Classes = kit.ClassList()


class Shape(kit.BaseShape, frozen=True):
    # What is given: the "depth", the number of "leaves", or a "pattern" of classes on a line.
    variant: str = ""


def _from_depth(chain: "TreeSize") -> bool:
    return chain.given.depth is not None


class TreeSize(kit.Kind[Given]):
    headline = "leaves"
    pool = (8, 100)
    may_repeat = True
    draws_compared = 1
    shapes = {
        "easy": [Shape(variant="depth")],
        "medium": [Shape(variant="leaves")],
        "hard": [Shape(variant="pattern")],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if shape.variant == "depth":
            return Given(depth=rng.integer(3, 12))
        if shape.variant == "leaves":
            depth = rng.integer(4, 9)
            return Given(leaves=rng.integer(2 ** (depth - 1) + 1, 2**depth - 1))
        count = 12
        points = sorted(kit.scattered(rng, count, 1, 1, 30))
        changes = rng.sample(range(1, count), rng.choice((2, 3, 3, 4, 5, 6, 7, 8, 8, 9)))
        first = rng.integer(0, 1)
        y = [(first + sum(change <= i for change in changes)) % 2 for i in range(count)]
        order = rng.shuffled(range(count))
        labels = kit.ClassList(str(y[i]) for i in order)
        return Given(points=tuple(points[i] for i in order), y=labels)

    def validate(self) -> None:
        given = self.given
        if _from_depth(self) + bool(given.leaves) + bool(given.y) != 1 or (
            given.points and not given.y
        ):
            raise kit.InputError(
                "Give one of these: a depth, a number of leaves, or classes y along a line.",
                "y" if given.points else "depth",
            )
        limits.at_most(given.depth or 0, _DEEPEST, "levels", "depth")
        limits.at_most(given.leaves, 2**_DEEPEST, "leaves", "leaves")
        if given.points and given.points[0][1:]:
            raise kit.InputError("The points must have one feature. Give one column.", "points")
        classes: dict[Q, str] = {}
        for value, label in self.in_order:
            if classes.setdefault(value, label) != label:
                raise kit.InputError(
                    f"Points of different classes lie at {value}, so no tree fits them all.", "y"
                )

    @step
    def values(self) -> list[Q]:
        given = self.given
        return [point[0] for point in given.points] or [Q(i + 1) for i in range(len(given.y))]

    @step
    def in_order(self) -> list[tuple[Q, str]]:
        return sorted(zip(self.values, self.given.y, strict=True))

    @step
    def runs(self) -> list[tuple[str, list[Q]]]:
        """Each stretch of neighbouring points of one class: that class, and their values."""
        stretches = groupby(self.in_order, key=lambda pair: pair[1])
        return [(label, [value for value, _ in run]) for label, run in stretches]

    @part("count", marks=lambda s: 3 if s.given.y else 1, may_be_large=True)
    def leaves(self) -> int | None:
        if self.given.depth is not None:
            return int(2**self.given.depth)
        return len(self.runs) or None

    @step
    def leaf_count(self) -> int:
        return self.given.leaves if self.leaves is None else self.leaves

    @part("count", may_be_large=True, ask=lambda s: bool(s.given.leaves))
    def questions(self) -> int:
        return self.leaf_count - 1

    @part("count", may_be_large=True, ask=_from_depth)
    def nodes(self) -> int | None:
        return None if self.given.y else self.leaf_count + self.questions

    @part("count")
    def least_leaves(self) -> int | None:
        return None if self.given.depth is None else self.given.depth + 1

    @part("count", may_be_large=True, ask=False)
    def greatest_depth(self) -> int | None:
        return self.questions if self.given.leaves else None

    @part("count", may_be_large=True)
    def least_depth(self) -> int | None:
        return None if _from_depth(self) else least_depth(self.leaf_count)

    def _halved(self, runs: list[tuple[str, list[Q]]]) -> Tree:
        if len(runs) == 1:
            return runs[0][0]
        half = (len(runs) + 1) // 2
        cut = (runs[half - 1][1][-1] + runs[half][1][0]) / 2
        return Fork(Question(0, "<", cut), self._halved(runs[:half]), self._halved(runs[half:]))

    def tree_picture(self) -> kit.Figure | None:
        """A tree that has both the fewest leaves and the least depth."""
        tree = self._halved(self.runs)
        labels = kit.ClassList(label for label, _ in self.runs)
        return figures.tree(tree, labels) if isinstance(tree, Fork) else None

    def line_picture(self) -> kit.Figure | None:
        pairs = zip(self.runs, self.runs[1:], strict=False)
        middles = [float((left[-1] + right[0]) / 2) for (_, left), (_, right) in pairs]
        return kit.class_plot(
            [(value,) for value in self.values],
            self.given.y,
            segments=[kit.Segment((x, -1.0), (x, 1.0), "boundary") for x in middles],
            shows="a cut wherever the class changes" if middles else "",
        )

    @mistake("leaves")
    def nodes_for_edges(self) -> int | None:
        return int(2 ** (self.given.depth - 1)) if self.given.depth else None

    @mistake("leaves")
    def doubled_depth(self) -> int | None:
        return 2 * self.given.depth if self.given.depth else None

    @mistake("leaves")
    def cuts_for_leaves(self) -> int | None:
        return len(self.runs) - 1 if self.runs[1:] else None

    @mistake("leaves")
    def not_sorted(self) -> int | None:
        return len(list(groupby(self.given.y))) or None

    @mistake("nodes")
    def leaves_left_out(self) -> int | None:
        return None if self.nodes is None else self.questions

    @mistake("least_depth")
    def levels_counted(self) -> int | None:
        return None if self.least_depth is None else self.least_depth + 1

    @mistake("least_depth")
    def rounded_down(self) -> int | None:
        return None if self.least_depth is None else self.leaf_count.bit_length() - 1

    @mistake("least_depth")
    def one_long_path(self) -> int | None:
        return None if self.least_depth is None else self.questions
