"""The impurity of a node, what a split gains, and the best of several splits."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, Any, TypeAlias

from byhand import kit, limits
from byhand.kit import Exact, Q, mistake, part, step
from byhand.maths import rough
from byhand.maths.exact import approximate, entropy, largest, rounded, simplest, total

from ..algorithms.trees import Question
from . import figures
from .typed import MOST_QUESTIONS, read_questions

# A row for each child, with a count for each class.
Split: TypeAlias = tuple[tuple[int, ...], ...]

_MOST_COUNTED = 10**9
_LN_2 = rough.log(Q(2))
# Drawn gains differ by at least this, so that rounding cannot change the best split.
_CLEAR_GAP = Q(1, 50)
# What drawn counts are multiples of, so that their shares cancel at sight.
_SCALES = (1, 2, 3, 4, 5, 10, 20, 25, 30, 50, 100)


def _read_split(raw: Any) -> Split:
    split = tuple(tuple(map(kit.read_whole, row)) for row in kit.read_matrix(raw))
    limits.at_most(len(split), limits.CLUSTERS, "children")
    limits.at_most(len(split[0]), limits.CLUSTERS, "classes")
    limits.at_most(sum(map(sum, split)), _MOST_COUNTED, "points")
    if len(split[0]) < 2 or not any(map(any, split)):
        raise kit.InputError(
            "Each child needs a count for each of two or more classes, and not all may be 0. "
            'Write them as "3 1; 2 4".'
        )
    return split


class Given(kit.Givens):
    counts: Annotated[
        Split,
        kit.Input(_read_split, 'a row for each child, with each class\'s count: "3 1; 2 4"'),
    ] = ()
    other_counts: Annotated[
        Split, kit.Input(_read_split, "the counts of a second split of the same node, to compare")
    ] = ()
    points: kit.Points = ()
    y: kit.Classes = kit.ClassList()
    thresholds: Annotated[
        tuple[Question, ...],
        kit.Input(
            read_questions,
            'where to split the points, as "2.5, 4" or "x1 < 3, x2 < 5"; by default every midpoint',
        ),
    ] = ()
    impurity: Annotated[str, kit.one_of("entropy", "gini")] = "entropy"


class Shape(kit.BaseShape, frozen=True):
    least = {"classes": 2}
    most = {"classes": 4}

    # "pure-child", "counts", "two-splits" or "thresholds".
    variant: str = ""
    classes: int = 2
    impurity: str = "entropy"


def _class_totals(split: Split) -> tuple[int, ...]:
    return tuple(map(sum, zip(*split, strict=True)))


def _gini(counts: Sequence[int]) -> Q:
    size = sum(counts)
    return 1 - Q(sum(count**2 for count in counts), size**2) if size else Q(0)


def _mixed_split(rng: kit.Rng, totals: Sequence[int], unit: int = 1) -> Split:
    """Two children that both hold some of every class."""
    first = [rng.integer(1, count - 1) for count in totals]
    second = [count - taken for count, taken in zip(totals, first, strict=True)]
    return tuple(tuple(unit * count for count in child) for child in (first, second))


def _has_one_split(chain: "InformationGain") -> bool:
    return len(chain.splits) == 1


def _child_names(chain: "InformationGain") -> list[kit.Name]:
    letter = "G" if chain.given.impurity == "gini" else "H"
    return kit.subscripted(letter, letter, len(chain.splits[0]))


def _split_names(chain: "InformationGain") -> list[kit.Label]:
    count = len(chain.splits)
    return kit.lettered(count) if count <= 26 else kit.numbered(count)


class InformationGain(kit.Kind[Given]):
    headline = "gain"
    draws_compared = 1
    pool = (1_000, 2_000)
    shapes = {
        "easy": [Shape(variant="pure-child")],
        "medium": [Shape(variant="counts"), Shape(variant="counts", impurity="gini")],
        "hard": [
            Shape(variant="counts", classes=3),
            Shape(variant="two-splits"),
            Shape(variant="thresholds"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        classes, impurity = range(shape.classes), shape.impurity
        if shape.variant == "thresholds":
            count = 4 * shape.classes + rng.integer(0, 2)
            points = sorted(kit.scattered(rng, count, 1, 1, 2 * count))
            y = kit.ClassList(str(rng.choice(classes)) for _ in points)
            cuts = sorted(rng.sample(range(2, count - 1), 2))
            middles = ((points[cut - 1][0] + points[cut][0]) / 2 for cut in cuts)
            thresholds = tuple(Question(0, "<=", middle) for middle in middles)
            return Given(points=tuple(points), y=y, thresholds=thresholds, impurity=impurity)
        if shape.variant == "pure-child":
            kept, size = rng.choice(classes), rng.integer(2, 12)
            pure = tuple(size * (place == kept) for place in classes)
            mixed = tuple(rng.integer(1, 9) for _ in classes)
            return Given(tuple(rng.shuffled([pure, mixed])), impurity=impurity)
        totals = [rng.integer(4, 8 if impurity == "gini" else 14) for _ in classes]
        if shape.variant == "two-splits":
            return Given(_mixed_split(rng, totals), _mixed_split(rng, totals), impurity=impurity)
        return Given(_mixed_split(rng, totals, rng.choice(_SCALES)), impurity=impurity)

    def validate(self) -> None:
        given = self.given
        if bool(given.counts) == bool(given.points or given.y or given.thresholds):
            raise kit.InputError("Give either counts, or points with their classes y.", "counts")
        if given.other_counts and _class_totals(given.other_counts) != _class_totals(given.counts):
            raise kit.InputError(
                "The two splits do not hold the same number of points of each class, so they are "
                "not splits of one node. Check the counts.",
                "other_counts",
            )
        if given.counts:
            return
        if not (given.points and given.y):
            missing = "y" if given.points else "points"
            raise kit.InputError("Give both the points and their classes y.", missing)
        for question in given.thresholds:
            if question.feature >= len(given.points[0]):
                raise kit.InputError(
                    f"The question {question} is about a feature that the points do not have.",
                    "thresholds",
                )
        if not self.questions:
            raise kit.InputError("The points are all alike, so no question splits them.", "points")
        if len(self.questions) > MOST_QUESTIONS:
            raise kit.InputError(
                f"These points can be split in over {MOST_QUESTIONS} places. Name those to try.",
                "thresholds",
            )

    def fit(self, shape: Shape) -> bool:
        children = [child for split in self.splits for child in split]
        if shape.variant != "pure-child" and not all(map(all, children)):
            return False
        # A node whose classes are level would have an impurity to learn by heart.
        if len(set(self.totals)) == 1 or any(sum(a) == sum(b) for a, b in self.splits):
            return False
        if shape.impurity == "gini":
            # The fractions stay short, and are never all decimals.
            return (
                self.gain > _CLEAR_GAP and 20 < self.gain.denominator < 400 and self.size % 3 == 0
            )
        # The Gini gain is at most the information gain, and far quicker to find.
        if max(map(self._gini_gain, self.splits)) < _CLEAR_GAP or not all(
            map(self._gini_gain, self.splits)
        ):
            return False
        gains = sorted(map(approximate, self.all_gains))
        return gains[0] > _CLEAR_GAP / 2 and all(b - a > _CLEAR_GAP for a, b in pairwise(gains))

    def _gini_gain(self, split: Split) -> Q:
        left = sum(sum(child) * _gini(child) for child in split)
        return _gini(self.totals) - Q(left) / self.size

    def _impurity(self, counts: Sequence[int]) -> Exact:
        return _gini(counts) if self.given.impurity == "gini" else entropy(counts)

    @step
    def questions(self) -> tuple[Question, ...]:
        return self.given.thresholds or tuple(
            Question(feature, "<=", (low + high) / 2)
            for feature, values in enumerate(zip(*self.given.points, strict=True))
            for low, high in pairwise(sorted(set(values)))
        )

    def _split_by(self, question: Question) -> Split:
        classes = self.given.y.classes
        found = list(zip(map(question.holds, self.given.points), self.given.y, strict=True))
        return tuple(
            tuple(found.count((answer, label)) for label in classes) for answer in (True, False)
        )

    @step
    def splits(self) -> list[Split]:
        counted = [split for split in (self.given.counts, self.given.other_counts) if split]
        return counted or list(map(self._split_by, self.questions))

    @step
    def totals(self) -> tuple[int, ...]:
        return _class_totals(self.splits[0])

    @step
    def size(self) -> int:
        return sum(self.totals)

    @step
    def impurities(self) -> tuple[Exact, list[list[Exact]]]:
        """The node's impurity, and for each split that of each child."""
        below = [list(map(self._impurity, split)) for split in self.splits]
        return self._impurity(self.totals), below

    @part("number", symbol="H", extra_places=1)
    def entropy(self) -> Exact:
        return self.impurities[0] if self.given.impurity == "entropy" else None

    @part("number", symbol="G", probability=True)
    def gini(self) -> Exact:
        return self.impurities[0] if self.given.impurity == "gini" else None

    @part("numbers", items=_child_names, extra_places=1)
    def children(self) -> list[Exact] | None:
        return self.impurities[1][0] if _has_one_split(self) else None

    @step
    def weights(self) -> list[list[Q]]:
        return [[Q(sum(child), self.size) for child in split] for split in self.splits]

    @step
    def averages(self) -> list[Exact]:
        """For each split, the weighted mean of its children's impurities."""
        below = [self.children] if self.children else self.impurities[1]
        return [
            total(weight * impurity for weight, impurity in zip(weights, own, strict=True))
            for weights, own in zip(self.weights, below, strict=True)
        ]

    @part("number", ask=False, extra_places=1)
    def remaining(self) -> Exact:
        return self.averages[0] if _has_one_split(self) else None

    @step
    def all_gains(self) -> list[Exact]:
        before = self.gini if self.entropy is None else self.entropy
        afters = self.averages if self.remaining is None else [self.remaining]
        return [self._plainest(total((before, -after))) for after in afters]

    def _plainest(self, gain: Exact) -> Exact:
        """A gain times the number of points is the logarithm of a fraction. So its logarithms
        cancel only if that is a whole number, and the slow search for it is kept to that case."""
        scaled = approximate(gain) * self.size
        return simplest(gain) if rounded(scaled, 30).denominator == 1 else gain

    @part("numbers", marks=2, items=_split_names, extra_places=1)
    def gains(self) -> list[Exact] | None:
        return None if _has_one_split(self) else self.all_gains

    @step
    def winners(self) -> list[int]:
        return largest(self.gains) if self.gains else [0]

    @part("choice", options=_split_names, also=lambda s: [place + 1 for place in s.winners])
    def best(self) -> int | None:
        return self.winners[0] + 1 if self.gains else None

    @part("number", ask=_has_one_split, extra_places=1, between=(0, 1))
    def gain(self) -> Exact:
        return self.gains[self.best - 1] if self.gains and self.best else self.all_gains[0]

    def split_names(self) -> list[str]:
        return [label.typed for label in _split_names(self)]

    def picture(self) -> kit.Figure | None:
        """The best split, as a node and its children."""
        best = self.winners[0]
        return figures.split(self.splits[best], self.questions[best] if self.questions else None)

    def _roughly(self, factor: Q = Q(1)) -> tuple[Q, list[list[Q]]]:  # noqa: B008
        """The impurities in decimals, in which a mistake is far quicker to carry on."""
        before, below = self.impurities
        scaled = [[factor * approximate(each) for each in own] for own in below]
        return factor * approximate(before), scaled

    @mistake("averages")
    def unweighted(self) -> list[Q]:
        return [sum(own, Q(0)) / len(own) for own in self._roughly()[1]]

    @mistake("all_gains")
    def what_is_left(self) -> list[Q]:
        return list(map(approximate, self.averages))

    @mistake("impurities")
    def natural_logarithm(self) -> tuple[Q, list[list[Q]]] | None:
        return self._roughly(_LN_2) if self.given.impurity == "entropy" else None

    @mistake("impurities")
    def squares_alone(self) -> tuple[Q, list[list[Q]]] | None:
        if self.given.impurity != "gini":
            return None
        before, below = self.impurities
        return 1 - before, [[1 - each for each in own] for own in below]

    @mistake("averages")
    def weights_swapped(self) -> list[Q] | None:
        if any(len(split) != 2 for split in self.splits):
            return None
        pairs = zip(self.weights, self._roughly()[1], strict=True)
        return [weights[1] * own[0] + weights[0] * own[1] for weights, own in pairs]
