"""How far one outlier moves the mean of a cluster, and how far its median."""

from math import gcd
from typing import Annotated

from byhand import kit
from byhand.kit import Exact, Point, Q, mistake, part, step
from byhand.maths.exact import sign
from byhand.maths.points import coordinate_sum, euclidean, mean, median, point, squared_distance

from .. import base, mistakes, tidy_means
from ..algorithms import medians
from ..base import Shape


class Given(kit.Givens):
    points: kit.Points
    outlier: kit.OnePoint
    replaces: Annotated[
        int, kit.described(kit.PointNumber, "the point that it replaces, if any", identifies=True)
    ] = 0
    labels: kit.Labels = ()
    setting: kit.SettingName = ""


class Outlier(base.Kind[Given]):
    headline = "mean_shift"
    shapes = {
        "easy": base.told(Shape(points=4, dimensions=1), "commute", "parcels"),
        "medium": base.told(Shape(points=6, dimensions=1, variant="replaced"), "glucose", "calls"),
        "hard": [
            *base.told(Shape(points=4, dimensions=2), "depots", "shoppers"),
            Shape(points=5, dimensions=2),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        rough = kit.scattered(
            rng, shape.points, shape.dimensions, 1, 28 if shape.dimensions == 1 else 9
        )
        small = tidy_means.evened(rough, [tuple(range(shape.points))], tidy_means.Shape())
        replaces = rng.integer(1, shape.points) if shape.variant else 0
        # On a plane the mean moves by whole steps; on a line it may end between them.
        origin = small[replaces - 1] if replaces else mean(small)
        size = shape.points + (not replaces)
        if shape.dimensions == 1:
            far = point(int(origin[0]) + rng.integer(5 * size, 16 * size))
        else:
            far = point(*(int(start) + size * rng.integer(2, 8) for start in origin))
        *points, outlier = kit.placed([*small, far], shape.setting)
        listed = sorted(points) if shape.dimensions == 1 and not replaces else points
        return Given(tuple(listed), outlier, replaces, setting=shape.setting)

    def validate(self) -> None:
        if self.given.replaces > len(self.given.points):
            raise kit.InputError(
                f"In replaces: there is no point {self.given.replaces}. "
                f"Give a number from 1 to {len(self.given.points)}.",
                "replaces",
            )

    def fit(self, shape: Shape) -> bool:
        # On a line every new mean has a short decimal, if its size allows; off it, a root is left.
        on_line, size = shape.dimensions == 1, len(self.after)
        decimal = gcd(20, size) > 1 and on_line
        return (
            tidy_means.are_distinct(self.given.points)
            and all(20 % x.denominator == 0 for x in self.mean_after)
            and kit.tidy(self.mean_after, 1) != decimal
            and isinstance(self.mean_shift, Q) == on_line
            and self.mean_before != self.median_before
            and self.median_before != self.median_after
            and squared_distance(self.mean_before, self.mean_after)
            >= 9 * squared_distance(self.median_before, self.median_after)
        )

    @step
    def after(self) -> list[Point]:
        points, place = self.given.points, (self.given.replaces or len(self.given.points) + 1) - 1
        return [*points[:place], self.given.outlier, *points[place + 1 :]]

    @step
    def middles(self) -> list[tuple[medians.Middle, ...]]:
        return [medians.middles(self.given.points), medians.middles(self.after)]

    @step
    def sums(self) -> list[Point]:
        return [coordinate_sum(self.given.points), coordinate_sum(self.after)]

    @part("point", ask=False)
    def mean_before(self) -> Point:
        return mean(self.given.points)

    @part("point")
    def mean_after(self) -> Point:
        return mean(self.after)

    @part("number")
    def mean_shift(self) -> Exact:
        return euclidean(self.mean_before, self.mean_after)

    @part("point", ask=False)
    def median_before(self) -> Point:
        return median(self.given.points)

    @part("point")
    def median_after(self) -> Point:
        return median(self.after)

    @part("number")
    def median_shift(self) -> Exact:
        return euclidean(self.median_before, self.median_after)

    @step
    def comparison(self) -> int:
        return sign(self.mean_shift - self.median_shift)

    @step
    def pull(self) -> Exact:
        """The mean moves by this much, divided by the new number of points."""
        given = self.given
        origin = given.points[given.replaces - 1] if given.replaces else self.mean_before
        return euclidean(origin, given.outlier)

    @mistake("mean_after")
    def old_count(self) -> Point:
        return tuple(value / len(self.given.points) for value in self.sums[1])

    @mistake("mean_after")
    def kept_old_point(self) -> Point:
        return mean([*self.given.points, self.given.outlier])

    @mistake("mean_after")
    def halfway(self) -> Point:
        return mean([self.mean_before, self.given.outlier])

    @mistake("mean_shift")
    def place_for_move(self) -> Q | None:
        return self.mean_after[0] if len(self.mean_after) == 1 else None

    no_root = mistakes.no_root(
        "mean_shift",
        lambda s: squared_distance(s.mean_before, s.mean_after) if len(s.mean_after) > 1 else None,
    )

    unsorted = mistakes.unsorted("median_after", lambda s: medians.unsorted_median(s.after))

    @mistake("median_after")
    def median_unmoved(self) -> Point:
        return self.median_before
