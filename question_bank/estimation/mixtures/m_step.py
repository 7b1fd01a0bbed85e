"""The M-step of EM from given responsibilities, and Lloyd's update as its hard limit."""

from collections.abc import Hashable, Iterator, Mapping
from functools import cached_property
from typing import Annotated, Any

from byhand import kit, limits
from byhand.kit import Q, mistake, part, step
from byhand.maths import em
from byhand.maths.em import Mixture, Numbers, Table

from .. import base, figures
from . import updating
from .parameters import MOST_COMPONENTS, mean_names

# Each rounded responsibility may leave its row's sum this far from 1.
_ROUNDING = Q(1, 200)
_TABLE = (
    'a row for each point, such as "0.9 0.1; 0.2 0.8"; or a column for each; '
    "or, of two components, the first one's alone"
)


class Given(kit.Givens):
    points: base.Sample
    responsibilities: Annotated[Table, kit.described(kit.DataTable, _TABLE, spatial=False)]
    up_to: updating.UpTo = "variances"
    hard: Annotated[
        str, kit.Input(kit.one_of("no", "yes").read, "yes to ask for the hard limit's means too")
    ] = "no"


class Shape(base.Shape, frozen=True):
    most = {"points": 6}
    least = {"points": 3}

    points: int = 0
    # The last thing that is asked for: "means", "variances" or the "hard" limit.
    variant: str = ""


def _is_by_point(rows: Table) -> bool:
    return all(abs(sum(row) - 1) <= _ROUNDING * len(row) for row in rows)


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


def _tenths(rng: kit.Rng, points: list[int]) -> list[int] | None:
    """The first component's responsibilities, if they can make both means the whole numbers picked.

    Those means fix its effective number of points. That and its own mean fix two responsibilities.
    """
    count = len(points)
    low, high = sorted(rng.integer(points[0] + 1, points[-1] - 1) for _ in range(2))
    if high - low < 2 or 10 * (count * high - sum(points)) % (high - low):
        return None
    effective = 10 * (count * high - sum(points)) // (high - low)
    for _ in range(12):
        tenths, a = (
            sorted((rng.integer(1, 9) for _ in points), reverse=True),
            rng.integer(0, count - 2),
        )
        tenths[a] = tenths[a + 1] = 0
        both = effective - sum(tenths)
        moment = effective * low - sum(r * x for r, x in zip(tenths, points, strict=True))
        second, rest = divmod(moment - both * points[a], points[a + 1] - points[a])
        tenths[a : a + 2] = both - second, second
        falls = tenths == sorted(tenths, reverse=True)
        if not rest and falls and 9 >= tenths[0] > 5 > tenths[-1] >= 1 and 5 not in tenths:
            return tenths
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
        tenths = None
        while not tenths:
            gaps = sorted(rng.sample(range(15), shape.points))
            tenths = _tenths(rng, gaps) if gaps[-1] - gaps[0] > 3 else None
        start = rng.integer(-3 * (shape.variant != "means"), 12)
        # Either component may hold the low points.
        rows = [(Q(tenth, 10), Q(10 - tenth, 10)) for tenth in tenths]
        table = tuple(row[::-1] for row in rows) if rng.chance(0.5) else tuple(rows)
        return Given(
            tuple(Q(start + gap - gaps[0]) for gap in gaps),
            table,
            "means" if shape.variant == "means" else "variances",
            "yes" if shape.variant == "hard" else "no",
        )

    def validate(self) -> None:
        limits.at_most(len(self.responsibilities[0]), MOST_COMPONENTS, "components")
        if 0 in self.counts:
            raise kit.InputError(
                f"Component {self.counts.index(Q(0)) + 1} is responsible for no point, so its "
                "weight is 0, and it has no new mean or variance. Leave its column out.",
                "responsibilities",
            )

    def fit(self, shape: Shape) -> bool:
        return self.counts[0] != self.counts[1] and 1 not in self.counts

    def identity(self) -> Hashable:
        return tuple(sorted(zip(self.given.points, self.responsibilities, strict=True)))

    def sizes(self) -> dict[str, int]:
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
        if not (self.new_means and self.new_variances and all(self.new_variances)):
            return None
        fitted = Mixture(self.new_means, self.new_variances, self.new_weights)
        return figures.components(fitted, self.given.points)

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
