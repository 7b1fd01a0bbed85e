"""Following a point down a tree, and the area that the tree gives to a class."""

import re
from collections.abc import Sequence
from math import ceil
from typing import Annotated, Any

from byhand import kit
from byhand.kit import Q, mistake, part, step
from byhand.maths.exact import leaves, total

from ..algorithms import trees
from ..algorithms.trees import Fork, Leaf, Question, Range, Tree
from ..classes import class_of_interest, class_options
from . import figures
from .typed import TREE_EXAMPLE, read_tree

_WHOLE_PLANE: tuple[Range, ...] = ((None, None), (None, None))


def _read_box(raw: Any) -> tuple[Q, ...]:
    """The ends may be grouped by feature, as in "[0, 10] x [0, 8]". Two ends serve both."""
    if isinstance(raw, str):
        raw = re.sub(r"[)\]] *[,x×]? *[(\[]|, *", ", ", raw).strip("()[] ")
    ends = kit.read_numbers(leaves(raw) if isinstance(raw, list | tuple) else raw)
    ends = ends * 2 if len(ends) == 2 else ends
    if len(ends) != 4 or ends[0] >= ends[1] or ends[2] >= ends[3]:
        raise kit.InputError(
            'Give the least and the greatest x1, and then those of x2, as in "0, 10, 0, 8".'
        )
    return ends


class Given(kit.Givens):
    tree: Annotated[Fork, kit.Input(read_tree, f"a tree such as {TREE_EXAMPLE}")]
    test: kit.OnePoint = ()
    box: Annotated[
        tuple[Q, ...],
        kit.Input(_read_box, 'the ends of x1 and then of x2, such as "0, 10, 0, 8", for an area'),
    ] = ()
    area_of: Annotated[
        str,
        kit.Input(
            lambda raw: kit.read_classes([raw])[0],
            "the class whose area is wanted; by default 1, or else the last",
        ),
    ] = ""


class Shape(kit.BaseShape, frozen=True):
    least = {"leaves": 3, "classes": 2}
    most = {"leaves": 7, "classes": 3}

    leaves: int = 0
    classes: int = 2
    # Whether the new point lies "inside" a region or "on-a-cut".
    variant: str = "inside"


def _grown(
    rng: kit.Rng, box: Sequence[tuple[int, int]], leaves: int, feature: int, relation: str
) -> Tree:
    """A tree that cuts the box across each feature in turn. Its leaves have no class yet."""
    low, high = box[feature]
    if leaves == 1 or high - low < 4:
        return ""
    cut = rng.integer(low + 2, high - 2)
    below, above = list(box), list(box)
    below[feature], above[feature] = (low, cut), (cut, high)
    on_the_left = rng.integer(max(1, leaves - 4), min(4, leaves - 1))
    return Fork(
        Question(feature, relation, Q(cut)),
        _grown(rng, below, on_the_left, 1 - feature, relation),
        _grown(rng, above, leaves - on_the_left, 1 - feature, relation),
    )


def _labelled(rng: kit.Rng, tree: Tree, classes: Sequence[str]) -> Tree:
    """Two leaves of one node get different classes, or its question would be idle."""
    if isinstance(tree, str):
        return rng.choice(classes)
    yes = _labelled(rng, tree.yes, classes)
    others = [each for each in classes if each != yes] if isinstance(tree.no, str) else classes
    return Fork(tree.question, yes, _labelled(rng, tree.no, others))


def _region_names(chain: "TreeRegions") -> list[kit.Name]:
    names = kit.subscripted("R", "R", len(chain.leaves))
    return [names[position] for position in chain.wanted]


class TreeRegions(kit.Kind[Given]):
    headline = "area"
    draws_compared = 2
    shapes = {
        "easy": [Shape(leaves=3)],
        "medium": [Shape(leaves=5)],
        "hard": [Shape(leaves=7, classes=3, variant="on-a-cut")],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        start = -rng.integer(2, 5) if shape.variant == "on-a-cut" else 0
        box = [(start, start + shape.leaves + rng.integer(3, 7)) for _ in range(2)]
        bare = _grown(rng, box, shape.leaves, rng.integer(0, 1), rng.choice(("<", "<=")))
        first = int(shape.classes > 2)
        tree = _labelled(rng, bare, [str(first + place) for place in range(shape.classes)])
        assert isinstance(tree, Fork)
        test = [Q(rng.integer(low + 1, high - 1)) for low, high in box]
        if shape.variant == "on-a-cut":
            question = rng.choice(trees.path_of(tree, tuple(test)))[0]
            test[question.feature] = question.threshold
        return Given(tree, tuple(test), tuple(Q(end) for ends in box for end in ends))

    def validate(self) -> None:
        given = self.given
        try:
            classes = self.labels.classes
        except kit.InputError as error:
            raise kit.InputError(str(error), "tree") from None
        if given.test and len(given.test) < self.features:
            raise kit.InputError(
                f"The tree asks about x{self.features}, which the point does not have. "
                "Give it a coordinate for each feature.",
                "test",
            )
        if given.area_of and given.area_of.casefold() not in map(str.casefold, classes):
            raise kit.InputError(
                f"No leaf has the class {given.area_of}. Use {', '.join(classes)}.", "area_of"
            )
        if self.areas is None and (given.box or given.area_of or not given.test):
            if self.features > 2:
                raise kit.InputError(
                    "An area needs a tree on x1 and x2 alone. Give a test point, and no box.", "box"
                )
            raise kit.InputError(
                f"The region of class {self.target} has no end, so its area is infinite. "
                "Give a box to measure it in, or only a test point.",
                "box",
            )

    def fit(self, shape: Shape) -> bool:
        return (
            len(self.leaves) == shape.leaves
            and len(self.labels.classes) == shape.classes
            and len(self.wanted) in ((1, 2) if shape.leaves < 5 else (2, 3))
            and self.is_on_a_cut == (shape.variant == "on-a-cut")
            and len(self.path) > 1
            and self.whole_plane_areas() != self.areas
        )

    @step
    def features(self) -> int:
        return 1 + max(fork.question.feature for fork in trees.forks_of(self.given.tree))

    @step
    def leaves(self) -> list[Leaf]:
        return list(trees.leaves_of(self.given.tree))

    @step
    def labels(self) -> kit.ClassList:
        return kit.read_classes([leaf.label for leaf in self.leaves])

    @step
    def path(self) -> list[tuple[Question, bool]]:
        return trees.path_of(self.given.tree, self.given.test) if self.given.test else []

    @step
    def is_on_a_cut(self) -> bool:
        return any(self.given.test[each.feature] == each.threshold for each, _ in self.path)

    def _reached_by(self, point: kit.Point) -> int:
        return next(place for place, leaf in enumerate(self.leaves) if leaf.holds(point))

    @step
    def reached(self) -> int | None:
        return self._reached_by(self.given.test) if self.given.test else None

    @part("choice", options=lambda s: kit.subscripted("R", "R", len(s.leaves)), ask=False)
    def leaf(self) -> int | None:
        return None if self.reached is None else self.reached + 1

    @part("choice", options=lambda s: class_options(s.labels))
    def label(self) -> int | None:
        return self.labels.places[self.leaf - 1] + 1 if self.leaf else None

    @step
    def target(self) -> str:
        """The class whose area is asked for."""
        classes, named = self.labels.classes, self.given.area_of.casefold()
        usual = classes[class_of_interest(self.labels)]
        return next((each for each in classes if each.casefold() == named), usual)

    @step
    def wanted(self) -> list[int]:
        return [place for place, label in enumerate(self.labels) if label == self.target]

    @step
    def frame(self) -> Sequence[Range]:
        box = self.given.box
        return ((box[0], box[1]), (box[2], box[3])) if box else _WHOLE_PLANE

    def _areas(self, conditions: Sequence[Sequence[Question]]) -> list[Q] | None:
        """None if one of the regions has no end, or if they are not in the plane."""
        if self.features > 2:
            return None
        areas = [trees.area_of(trees.narrowed(self.frame, own)) for own in conditions]
        return None if None in areas else [area for area in areas if area is not None]

    @part("numbers", items=_region_names, ask=False)
    def areas(self) -> list[Q] | None:
        return self._areas([self.leaves[place].conditions for place in self.wanted])

    @part("number", marks=2, between=lambda s: (1, s.box_area and ceil(s.box_area) - 1))
    def area(self) -> Q | None:
        return total(self.areas) if self.areas else None

    @step
    def box_area(self) -> Q | None:
        return trees.area_of(self.frame)

    @part("number", probability=True, ask=False)
    def probability(self) -> Q | None:
        return self.area / self.box_area if self.box_area and self.area is not None else None

    def rectangle(self, place: int) -> list[Range]:
        return trees.narrowed(self.frame, self.leaves[place].conditions)

    def other_areas(self) -> list[Q] | None:
        others = (leaf for place, leaf in enumerate(self.leaves) if place not in self.wanted)
        return self._areas([leaf.conditions for leaf in others])

    def tree_picture(self) -> kit.Figure | None:
        return figures.tree(self.given.tree, self.labels)

    def regions_picture(self) -> kit.Figure | None:
        """With no box, the picture reaches a little past every cut and the new point."""
        if self.features > 2:
            return None
        frame, test = list(self.frame), self.given.test
        for feature in range(2) if not self.given.box else ():
            questions = (fork.question for fork in trees.forks_of(self.given.tree))
            marks = [each.threshold for each in questions if each.feature == feature]
            marks = [*marks, *test[feature : feature + 1]] or [Q(0)]
            room = (max(marks) - min(marks)) / 2 or Q(2)
            frame[feature] = min(marks) - room, max(marks) + room
        boxes: list[Any] = [trees.narrowed(frame, leaf.conditions) for leaf in self.leaves]
        return figures.regions(boxes, self.labels, test)

    def whole_plane_areas(self) -> list[Q] | None:
        return self._areas([self.leaves[place].conditions[-1:] for place in self.wanted])

    @mistake("areas")
    def cut_right_across(self) -> list[Q] | None:
        """Areas that add up to more than the box would be noticed."""
        areas = self.whole_plane_areas()
        return areas if areas and self.box_area and sum(areas) < self.box_area else None

    @mistake("areas")
    def branches_swapped(self) -> list[Q] | None:
        paths = (self.leaves[place].conditions for place in self.wanted)
        return self._areas([[condition.opposite for condition in path] for path in paths])

    @mistake("area")
    def other_classes(self) -> Q | None:
        return self.box_area - self.area if self.box_area and self.area else None

    @mistake("area")
    def equal_leaves(self) -> Q | None:
        area = self.box_area and self.box_area * len(self.wanted) / len(self.leaves)
        # Among whole areas, a fraction would be ruled out at a glance.
        return area if area and area.denominator == 1 else None

    @mistake("reached")
    def wrong_side_of_the_cut(self) -> int | None:
        point = list(self.given.test)
        for question, answer in self.path:
            if point[question.feature] == question.threshold:
                goes_below = answer == ("<" in question.relation)
                point[question.feature] += Q(1 if goes_below else -1, 10**40)
                return self._reached_by(tuple(point))
        return None
