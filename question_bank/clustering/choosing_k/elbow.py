"""Choosing k at the bend of the curve of optimal objectives."""

from itertools import pairwise
from typing import Annotated

from byhand import kit
from byhand.kit import Point, Q, mistake, part, step
from byhand.maths import lloyd
from byhand.maths.exact import largest, smallest
from byhand.maths.points import coordinate_sum, point

from .. import base, mistakes, tidy_means
from ..algorithms import shortlist
from ..base import Shape
from . import curves


class Given(curves.Curve):
    share: Annotated[
        str, base.yes_to("ask what share of the first objective the elbow removes")
    ] = "no"


def _equidistant_blobs(rng: kit.Rng, count: int, k: int) -> list[Point]:
    """Draws k blobs, each along its own axis, so that every cluster up to the kth helps a lot."""
    reach = rng.integer(12, 24)
    spread = rng.integer(reach // 3, reach // 2)
    return [
        point(*(reach * (axis == blob) + rng.integer(0, spread) for axis in range(k)))
        for blob, size in enumerate(kit.cluster_sizes(rng, count, k))
        for _ in range(size)
    ]


def _corner_blobs(rng: kit.Rng, k: int) -> list[Point]:
    """Eight small points round k corners, with a mean in halves.

    Four corners make a regular tetrahedron, and the fifth another on one of its faces.
    """
    third = rng.integer(2, 3)
    corners = [(0, 3, 3), (3, 0, 3), (3, 3, 0), (0, 0, 0), (4, 4, 4)]
    # Only the two tips are far apart, so they get the fewest points.
    sizes = [2, 2, 2, 1, 1] if k == 5 else kit.cluster_sizes(rng, 8, k)
    points = rng.shuffled(
        point(*(third * side + x for side, x in zip(corner, offset, strict=True)))
        for corner, size in zip(
            corners if k == 5 else rng.sample(corners[:4], k), sizes, strict=True
        )
        for offset in kit.scattered(rng, size, 3, 0, 2)
    )
    sums = coordinate_sum(points)
    points[0] = tuple(x + 2 - (added + 2) % 4 for x, added in zip(points[0], sums, strict=True))
    return points


class Elbow(base.Kind[Given]):
    most_proposals = tidy_means.PROPOSALS
    headline = "elbow"
    # k is the largest in the table. The elbow itself differs from one version to the next.
    shapes = {
        "easy": [Shape(k=7)],
        "medium": [Shape(k=7, variant="share")],
        "hard": [Shape(k=7, variant="from-points")],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if not 4 <= shape.k <= 8:
            raise kit.InputError(f"k, the end of the table, is {shape.k}. Use 4 to 8.")
        # The elbow is settled first, or the ones that are easiest to draw would be the commonest.
        bend = rng.integer(2, min(5 if shape.variant == "from-points" else 8, shape.k - 2))
        for _ in range(tidy_means.TRIES):
            if (chain := cls(cls._bent_at(rng, shape, bend))).fit(shape):
                break
        return chain.given

    @staticmethod
    def _bent_at(rng: kit.Rng, shape: Shape, bend: int) -> Given:
        if shape.variant == "from-points":
            return Given((), tuple(_corner_blobs(rng, bend)), shape.k, rounded="yes", share="yes")
        hidden = _equidistant_blobs(rng, max(2 * bend, shape.k + 2), bend)
        share = "yes" if shape.variant else "no"
        return Given(curves.whole_objectives(hidden, shape.k), rounded="yes", share=share)

    def validate(self) -> None:
        self.given.check(fewest=3)
        if max(self.depths) <= 0:
            raise kit.InputError(
                "No objective lies below the straight line from the first to the last, so the "
                "curve has no elbow. Check that the values run from k = 1 up.",
                "objectives" if self.given.objectives else "points",
            )

    def fit(self, shape: Shape) -> bool:
        distinct = len(set(self.given.points)) == len(self.given.points)
        if self.whole and kit.tidy(self.whole.centres, 1):
            return False
        if not (distinct and self.is_clear and min(self.drops) > 0):
            return False
        # Some courses take the elbow where one drop is the largest multiple of the next.
        return largest([a / b for a, b in pairwise(self.drops)]) == [self.elbow - 2]

    @step
    def values(self) -> tuple[Q, ...]:
        return self.given.values()

    @step
    def whole(self) -> lloyd.Measure | None:
        points = self.given.points
        return shortlist.about_means(points, [1] * len(points)) if points else None

    @part("number", marks=2, symbol="<< our.objective >>_1")
    def first(self) -> Q | None:
        return self.whole.objective if self.whole else None

    @step
    def curve(self) -> tuple[Q, ...]:
        return self.values if self.first is None else (self.first, *self.values[1:])

    @part("numbers", ask=False, items=lambda s: kit.numbered(len(s.curve))[1:])
    def drops(self) -> tuple[Q, ...]:
        return curves.drops(self.curve)

    @step
    def average_drop(self) -> Q:
        return sum(self.drops, Q(0)) / len(self.drops)

    @step
    def depths(self) -> list[Q]:
        """How far each value lies below the straight line from the first to the last."""
        counts = range(len(self.curve))
        return [sum(self.drops[:j], Q(0)) - j * self.average_drop for j in counts]

    @step
    def bends(self) -> list[int]:
        return [index + 1 for index in largest(self.depths)]

    @step
    def is_clear(self) -> bool:
        """Whether the eye and the differences of the drops agree on the bend."""
        k, drops = self.bends[0], self.drops
        if len(self.bends) > 1 or not 1 < k <= len(drops):
            return False
        steep = min(drops[: k - 1]) >= 4 * max(drops[k - 1 :])
        return steep and largest(curves.drops(drops)) == [k - 2]

    @part(
        "count",
        marks=2,
        symbol="k",
        also=lambda s: s.bends,
        between=lambda s: curves.inner_k(s.curve, 2),
    )
    def elbow(self) -> int:
        return self.bends[0]

    @part("number", probability=True)
    def share(self) -> Q | None:
        if self.given.share == "no" or not self.curve[0]:
            return None
        return 1 - self.curve[self.elbow - 1] / self.curve[0]

    @mistake("elbow")
    def smallest_objective(self) -> int:
        return smallest(self.curve)[0] + 1

    @mistake("elbow")
    def biggest_drop(self) -> int | None:
        k = largest(self.drops)[0] + 2
        return None if k in self.bends else k

    @mistake("elbow")
    def one_too_far(self) -> int:
        return self.bends[-1] + 1

    @mistake("share")
    def share_left(self) -> Q | None:
        return 1 - self.share if self.share else None

    mean_for_sum = mistakes.mean_for_sum("first")

    def chart(self, solved: bool) -> kit.Figure:
        ringed = self.elbow if solved else 0
        return curves.chart(self.curve, "Objective", ringed, chord=solved and not self.is_clear)
