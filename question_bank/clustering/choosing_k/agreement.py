"""How well clusters agree with known classes: purity, and the Rand and Jaccard indices."""

from collections import Counter
from collections.abc import Hashable
from string import ascii_uppercase
from typing import Annotated, Any

from byhand import kit, limits
from byhand.kit import Q, mistake, part, step

from .. import base
from ..algorithms.validity import PairCount, pairs_within
from ..base import Shape

Table = tuple[tuple[int, ...], ...]


def _read_classes(raw: Any) -> tuple[int, ...]:
    """Numbers from 1, or the letters that the question prints for them."""
    words = raw if isinstance(raw, list | tuple) else str(raw).replace(",", " ").split()
    letters = {letter: number for number, letter in enumerate(ascii_uppercase, 1)}
    entries = (str(word).strip("[]()") for word in words)
    return tuple(letters.get(entry.upper()) or kit.read_count(entry) for entry in entries if entry)


class Given(kit.Givens):
    # A row for each cluster and a column for each class; or each point's cluster and class.
    counts: kit.Matrix = ()
    assignment: kit.Assignment = ()
    classes: Annotated[
        tuple[int, ...], kit.Input(_read_classes, 'each point\'s class, such as "A, A, B"')
    ] = ()


class Agreement(base.Kind[Given]):
    headline = "rand"
    shapes = {
        "easy": [Shape(k=2)],
        "medium": [Shape(k=3)],
        "hard": [
            Shape(points=14, k=3, variant="from-labels"),
            Shape(points=12, k=3, variant="from-labels"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if not 2 <= shape.k <= 6:
            raise kit.InputError(f"k is {shape.k}. Use 2 to 6.")
        # Lists of labels have one class more than there are clusters.
        usual = rng.shuffled(range(1, shape.k + 1 + bool(shape.points)))
        if shape.points:
            sizes = kit.cluster_sizes(rng, shape.points, shape.k)
            clusters = rng.shuffled(j for j, size in enumerate(sizes, 1) for _ in range(size))
            truth = (usual[j - 1] if rng.chance(0.5) else rng.choice(usual) for j in clusters)
            return Given((), tuple(clusters), tuple(truth))
        most, stray = (12, 5) if shape.k == 2 else (7, 2)
        return Given(
            tuple(
                tuple(
                    Q(rng.integer(3, most) if c == main else rng.integer(0, stray))
                    for c in range(1, shape.k + 1)
                )
                for main in usual
            )
        )

    def validate(self) -> None:
        counts, assignment, classes = self.given.counts, self.given.assignment, self.given.classes
        if bool(counts) == bool(assignment or classes) or len(assignment) != len(classes):
            raise kit.InputError(
                'Give either counts, such as "[[5,1],[1,4]]" with a row for each cluster, '
                "or an assignment and classes of the same length.",
                "counts",
            )
        limits.at_most(len(counts), limits.CLUSTERS, "clusters", "counts")
        limits.at_most(
            len(counts[0]) if counts else max(classes),
            limits.CLUSTERS,
            "classes",
            "counts" if counts else "classes",
        )
        for number, row in enumerate(counts, 1):
            for count in row:
                if count < 0 or count.denominator != 1:
                    raise kit.InputError(
                        f"In counts: row {number} holds {count}. Give whole numbers from 0 up.",
                        "counts",
                    )
        if self.count < 2:
            raise kit.InputError(
                "There is no pair of points to compare. Give at least two points.",
                "counts" if self.given.counts else "assignment",
            )

    def fit(self, shape: Shape) -> bool:
        untied = all(row.count(max(row)) == 1 for row in self.table)
        return (
            untied
            and len(self.columns) >= shape.k
            and all(map(any, self.columns))
            and self.rand < 1
        )

    def identity(self) -> Hashable:
        return tuple(sorted(self.table))

    @step
    def table(self) -> Table:
        if self.given.counts:
            return tuple(tuple(map(int, row)) for row in self.given.counts)
        found = Counter(zip(self.given.assignment, self.given.classes, strict=True))
        classes = range(1, max(self.given.classes) + 1)
        return tuple(tuple(found[j, c] for c in classes) for j in range(1, self.k + 1))

    @step
    def columns(self) -> Table:
        return tuple(zip(*self.table, strict=True))

    @step
    def count(self) -> int:
        return sum(map(sum, self.table))

    @part("number", probability=True)
    def purity(self) -> Q:
        return Q(sum(map(max, self.table)), self.count)

    @step
    def counting(self) -> dict[str, PairCount]:
        return {
            "all": pairs_within([self.count]),
            "cluster": pairs_within(map(sum, self.table)),
            "class": pairs_within(map(sum, self.columns)),
            "both": pairs_within(count for row in self.table for count in row),
        }

    @part("count", ask=False, may_be_large=True)
    def pairs(self) -> int:
        return self.counting["all"].total

    @part("count", ask=False, may_be_large=True)
    def same_cluster(self) -> int:
        return self.counting["cluster"].total

    @part("count", ask=False, may_be_large=True)
    def same_class(self) -> int:
        return self.counting["class"].total

    @part("count", ask=False, may_be_large=True)
    def both(self) -> int:
        return self.counting["both"].total

    @step
    def either(self) -> int:
        return self.same_cluster + self.same_class - self.both

    @part("count", ask=False, may_be_large=True)
    def neither(self) -> int:
        return self.pairs - self.either

    @part("number", marks=2, probability=True)
    def rand(self) -> Q:
        return Q(self.both + self.neither, self.pairs)

    @part("number", marks=2, probability=True)
    def jaccard(self) -> Q | None:
        return Q(self.both, self.either) if self.either else None

    @mistake("rand")
    def forgot_apart(self) -> Q:
        return Q(self.both, self.pairs)

    @mistake("either")
    def counted_twice(self) -> int | None:
        twice = self.same_cluster + self.same_class
        return twice if twice <= self.pairs else None

    @mistake("rand")
    def jaccard_for_rand(self) -> Q | None:
        return self.jaccard

    @mistake("rand")
    def disagreements(self) -> Q:
        return 1 - self.rand

    @mistake("purity")
    def unweighted(self) -> Q:
        shares = [Q(max(row), sum(row)) for row in self.table if any(row)]
        return sum(shares, Q(0)) / len(shares)

    @mistake("purity")
    def by_class(self) -> Q | None:
        wrong = Q(sum(map(max, self.columns)), self.count)
        return None if wrong == self.purity else wrong
