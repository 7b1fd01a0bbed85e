"""The M-step of EM from given responsibilities, and Lloyd's update as its hard limit."""

from collections.abc import Hashable, Iterator, Mapping
from functools import cached_property
from math import gcd
from operator import mul
from typing import Annotated, Any

from byhand import kit, limits
from byhand.kit import Q, mistake, part, step

from .. import base, figures
from ..algorithms import em
from ..algorithms.em import Numbers, Table
from . import updating
from .parameters import MOST_COMPONENTS, mean_names

# Each rounded responsibility may leave its row's sum this far from 1.
_ROUNDING = Q(1, 200)
_WIDEST, _TRIES = 16, 100
_TABLE = (
    'a row for each point, such as "0.9 0.1; 0.2 0.8"; or a column for each; '
    "or, of two components, the first one's alone"
)


class Given(kit.Givens):
    points: kit.Sample
    responsibilities: Annotated[Table, kit.described(kit.WideMatrix, _TABLE)]
    up_to: updating.UpTo = "variances"
    hard: Annotated[str, kit.yes_or_no("yes to ask for the hard limit's means too")] = "no"


class Shape(kit.BaseShape, frozen=True):
    most = {"points": 6}
    least = {"points": 3}

    points: int = 0
    # The last thing that is asked for: "means", "variances" or the "hard" limit.
    variant: str = ""


def _is_by_point(rows: Table) -> bool:
    return all(abs(sum(row, Q(-1))) <= _ROUNDING * len(row) for row in rows)


def _by_point(given: Given) -> Table:
    rows, count = given.responsibilities, len(given.points)
    if not all(0 <= entry <= 1 for row in rows for entry in row):
        raise kit.InputError("Give every responsibility from 0 to 1.", "responsibilities")
    sized = [table for table in (rows, tuple(zip(*rows, strict=True))) if len(table) == count]
    if not sized:
        raise kit.InputError(
            f"The responsibilities are {len(rows)} by {len(rows[0])}, but the number of points "
            f"is {count}. Give {_TABLE}.",
            "responsibilities",
        )
    if table := next(filter(_is_by_point, sized), None):
        return table
    if len(sized[0][0]) == 1:
        return tuple((first, 1 - first) for (first,) in sized[0])
    number = next(number for number, row in enumerate(sized[0], 1) if not _is_by_point((row,)))
    raise kit.InputError(
        f"The responsibilities for point {number} do not add up to 1. Check them.",
        "responsibilities",
    )


def _with_whole_means(rng: kit.Rng, count: int, effective: int) -> dict[int, int] | None:
    """Points, and the tenths of each that the low component takes, which add up to `effective`.

    The two means are picked first. They fix the sum of the points, and so one point. Then the low
    component's sum and mean fix two of its tenths, and what is left is to see that all is in range.
    """
    apart = 5 if effective % 5 else rng.choice((2, 4, 6))
    points = [rng.integer(-3, 1), *(rng.integer(-2, apart + 6) for _ in range(count - 2))]
    points = sorted({*points, (10 * count - effective) * apart // 10 - sum(points)})
    if len(points) < count or points[-1] - points[0] > _WIDEST:
        return None
    for _ in range(8):
        tenths = sorted((rng.integer(1, 9) for _ in points), reverse=True)
        a = rng.integer(0, count - 2)
        tenths[a : a + 2] = 0, 0
        both, moment = effective - sum(tenths), sum(map(mul, tenths, points))
        second, rest = divmod(-moment - both * points[a], points[a + 1] - points[a])
        tenths[a : a + 2] = both - second, second
        is_in_range = 9 >= tenths[0] > 5 > tenths[-1] >= 1 and 5 not in tenths
        if is_in_range and not rest and tenths == sorted(tenths, reverse=True):
            return {x - points[0]: tenth for x, tenth in zip(points, tenths, strict=True)}
    return None


class MStep(base.Kind[Given]):
    headline = "new_means"
    is_exact = True
    shapes = {
        "easy": [Shape(points=4, variant="means")],
        "medium": [Shape(points=4, variant="variances")],
        "hard": [Shape(points=6, variant="hard")],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        count, tenths = shape.points, None
        # Whole means at most 6 apart need a multiple of 2 or of 5.
        sizes = [n for n in range(3 * count, 7 * count + 1) if gcd(n, 10) > 1 and n != 5 * count]
        while not tenths:
            # One size is kept for many tries, or the easiest to meet would be in most versions.
            effective = rng.choice(sizes)
            tries = (_with_whole_means(rng, count, effective) for _ in range(_TRIES))
            tenths = next(filter(None, tries), None)
        start = rng.integer(-3 * (shape.variant != "means"), 12)
        # Either component may hold the low points.
        rows = [(Q(tenth, 10), Q(10 - tenth, 10)) for tenth in tenths.values()]
        table = tuple(row[::-1] for row in rows) if rng.chance(0.5) else tuple(rows)
        return Given(
            tuple(Q(start + gap) for gap in tenths),
            table,
            "means" if shape.variant == "means" else "variances",
            "yes" if shape.variant == "hard" else "no",
        )

    def validate(self) -> None:
        limits.at_most(
            len(self.responsibilities[0]), MOST_COMPONENTS, "components", "responsibilities"
        )
        if 0 in self.counts:
            raise kit.InputError(
                f"Component {self.counts.index(Q(0)) + 1} is responsible for no point, so its "
                "weight is 0, and it has no new mean or variance. Leave its column out.",
                "responsibilities",
            )

    def identity(self) -> Hashable:
        return tuple(sorted(zip(self.given.points, self.responsibilities, strict=True)))

    def shape_fields(self) -> dict[str, int]:
        return {"points": len(self.given.points)}

    @step
    def responsibilities(self) -> Table:
        return _by_point(self.given)

    counts = updating.counts
    new_weights = updating.new_weights
    divisors = updating.divisors
    weighted_points = updating.weighted_points
    new_means = updating.new_means
    weighted_squares = updating.weighted_squares
    new_variances = updating.new_variances

    @step
    def clusters(self) -> list[Numbers]:
        """The points of each component, when each goes wholly to its most responsible one."""
        columns = (
            zip(*em.hardened(self.responsibilities), strict=True)
            if self.given.hard == "yes"
            else ()
        )
        return [tuple(x for x, r in zip(self.given.points, c, strict=True) if r) for c in columns]

    @part("numbers", items=lambda s: mean_names(len(s.counts)))
    def limit(self) -> Numbers | None:
        if not (self.clusters and all(self.clusters)):
            return None
        return tuple(sum(cluster, Q(0)) / len(cluster) for cluster in self.clusters)

    @cached_property
    def written(self) -> updating.Written | None:
        return updating.written(self)

    @property
    def has_ties(self) -> bool:
        return any(row.count(max(row)) > 1 for row in self.responsibilities)

    def drawing(self) -> kit.Figure | None:
        fitted = updating.fitted(self)
        return figures.components(fitted, self.given.points) if fitted else None

    def rounded_ways(
        self, name: str, earlier: Mapping[str, Any], value: Any, places: int
    ) -> Iterator[Numbers]:
        if name != "limit" and len(self.given.points) <= updating.MOST_WRITTEN:
            tables = {self.responsibilities, em.table_rounded(self.responsibilities, places)}
            yield from updating.rounded_ways(self.given.points, tables, name, earlier, places)

    divided_by_count = updating.divided_by_count
    hard_means = updating.hard_means
    counts_for_weights = updating.counts_for_weights
    squares_divided_by_count = updating.squares_divided_by_count
    standard_deviation = updating.standard_deviation

    @mistake("new_variances")
    def overall_mean(self) -> Numbers | None:
        mean = sum(self.given.points, Q(0)) / len(self.given.points)
        return updating.variances_about(self, (mean,) * len(self.counts))
