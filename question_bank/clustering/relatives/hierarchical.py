"""Agglomerative merges, their dendrogram, and the number of clusters that it suggests."""

from itertools import pairwise
from typing import Annotated

from byhand import kit
from byhand.kit import Exact, mistake, part, step
from byhand.maths.exact import approximate, exact, largest, rough_sqrt
from byhand.maths.pair_tables import Table, pair_table
from byhand.maths.points import cityblock, members, squared_distance

from .. import base, mistakes, tidy_means
from ..algorithms import linkage
from ..base import Shape
from ..pair_givens import PairedGiven
from . import pictures

Merges = tuple[linkage.Merge, ...]
_LINKAGE = kit.one_of(
    "single",
    "complete",
    "average",
    "ward",
    min="single",
    minimum="single",
    max="complete",
    maximum="complete",
)
Linkage = Annotated[linkage.Linkage, _LINKAGE]


class Given(PairedGiven, kw_only=True):
    linkage: Linkage = "single"
    # Where to stop merging. Without it, the largest jump in height decides.
    k: kit.Count = 0


class Hierarchical(base.Kind[Given]):
    most_proposals = tidy_means.PROPOSALS
    headline = "largest_jump"
    shapes = {
        "easy": base.told(Shape(points=5, dimensions=1, variant="single"), "commute", "exam-marks"),
        "medium": [
            Shape(points=5, dimensions=2, variant="single-table"),
            Shape(points=5, dimensions=2, variant="complete-table"),
        ],
        "hard": [
            *base.told(Shape(points=6, dimensions=2, variant="complete"), "depots", "leaves"),
            Shape(points=5, dimensions=2, variant="average-table"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if shape.points < 4:
            raise kit.InputError(
                "A dendrogram suggests a k only from 4 points up. Use more points."
            )
        # Left to chance, k would nearly always be 2.
        wanted = rng.integer(2, min(4, shape.points - 2))
        for _ in range(tidy_means.TRIES):
            given = cls._scattered(rng, shape)
            if (chain := cls(given)).suggested_k == wanted and chain.fit(shape):
                break
        return given

    @staticmethod
    def _scattered(rng: kit.Rng, shape: Shape) -> Given:
        rule, _, as_table = shape.variant.partition("-")
        reach = shape.points * (6 if shape.dimensions == 1 else 3 if as_table else 2)
        points = kit.scattered(rng, shape.points, shape.dimensions, 0, reach)
        if as_table:
            return Given(distances=pair_table(points, cityblock), linkage=_LINKAGE.read(rule))
        points = kit.placed(points, shape.setting)
        return Given(
            points=points, linkage=_LINKAGE.read(rule), metric="cityblock", setting=shape.setting
        )

    def validate(self) -> None:
        self.given.check()
        given, count = self.given, len(self.names)
        if given.linkage == "ward" and given.metric != "euclidean" and given.points:
            raise kit.InputError(
                "In metric: Ward linkage needs Euclidean distances. Leave the metric out.",
                "metric",
            )
        if count < 2:
            raise kit.InputError(
                "One point leaves nothing to merge. Give at least two.",
                "points" if self.given.points else "distances",
            )
        if self.given.k > count:
            raise kit.InputError(f"In k: {self.given.k} is too many. Use at most {count}.", "k")

    def fit(self, shape: Shape) -> bool:
        if any(merge.tied for merge in self.merges):
            return False
        # Most averages meet a third, so all must.
        if self.given.linkage == "average" and all(20 % h.denominator == 0 for h in self.heights):
            return False
        *_, second, first = sorted(self.jumps)
        return first >= second + 2 and self.suggested_k < shape.points - 1

    @property
    def k(self) -> int:
        return max(1, min(self.given.k or self.suggested_k, len(self.names)))

    @property
    def is_ward(self) -> bool:
        return self.given.linkage == "ward"

    def _squares(self) -> Table:
        given = self.given
        of_table = tuple(tuple(distance**2 for distance in row) for row in given.distances)
        return of_table or pair_table(given.points, squared_distance)

    @step
    def table(self) -> Table:
        if self.is_ward:
            return tuple(tuple(square / 2 for square in row) for row in self._squares())
        return self.given.table()

    @step
    def merges(self) -> Merges:
        return linkage.merges(self.table, self.given.linkage)

    @part("numbers", marks=3, items=lambda s: kit.numbered(len(s.merges)), between=(0, None))
    def heights(self) -> list[Exact]:
        return [merge.height for merge in self.merges]

    @step
    def jumps(self) -> list[Exact]:
        return [exact(later - earlier) for earlier, later in pairwise(self.heights)]

    @step
    def widest(self) -> list[int]:
        return largest(self.jumps) if self.jumps else []

    @part("number", ask=lambda s: not s.given.k)
    def largest_jump(self) -> Exact | None:
        return self.jumps[self.widest[-1]] if self.jumps else None

    @part("count", symbol="k", ask=lambda s: bool(s.jumps) and not s.given.k)
    def suggested_k(self) -> int:
        return len(self.jumps) - self.widest[-1] + 1 if self.jumps else 1

    @part("groups", options=lambda s: kit.numbered(len(s.names)))
    def assignment(self) -> tuple[int, ...]:
        return linkage.cut(self.merges, self.k)

    @step
    def clusters(self) -> tuple[tuple[int, ...], ...]:
        return members(self.assignment, self.k)

    @step
    def dendrogram(self) -> kit.Figure:
        return pictures.dendrogram(self.merges, self.names, self.k)

    def rooted_heights(self) -> list[Exact]:
        """Ward's heights as software gives them, which for two points is their distance."""
        return [rough_sqrt(2 * height) for height in self.heights]

    def _merged_by(self, rule: linkage.Linkage) -> Merges | None:
        """The merges under a mistaken `rule`, with heights in decimals as a student has them."""
        if self.is_ward:
            return None
        return linkage.merges(tuple(tuple(map(approximate, row)) for row in self.table), rule)

    @mistake("merges")
    def other_linkage(self) -> Merges | None:
        return self._merged_by("complete" if self.given.linkage == "single" else "single")

    @mistake("merges")
    def wrong_average(self) -> Merges | None:
        return self._merged_by("midway" if self.given.linkage == "average" else "average")

    no_root = mistakes.no_root(
        "table", lambda s: s._squares() if s.given.has_roots() and not s.is_ward else None
    )

    @mistake("table")
    def not_halved(self) -> Table | None:
        return self._squares() if self.is_ward else None

    @mistake("largest_jump")
    def height_for_jump(self) -> Exact | None:
        return self.heights[self.widest[-1] + 1] if self.jumps else None

    @mistake("suggested_k")
    def merged_once_more(self) -> int | None:
        return self.suggested_k - 1 if self.jumps else None
