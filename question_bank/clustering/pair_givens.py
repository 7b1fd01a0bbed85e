"""The givens of the kinds that need only the distance between each pair of points."""

from byhand import kit, limits
from byhand.kit import Point
from byhand.maths.pair_tables import Table, check_points_or_table, pair_table

from .algorithms.metrics import DISTANCES


def most_points(roots: bool) -> int:
    """The most points whose every pair may be measured. It is lower for roots, which are slow."""
    return limits.PAIRED_POINTS if roots else limits.SUMMED_POINTS


class PairedGiven(kit.Givens, kw_only=True):
    points: kit.Points = ()
    distances: kit.Distances = ()
    metric: kit.Metric = "euclidean"
    labels: kit.Labels = ()
    setting: kit.SettingName = ""

    def listed_points(self) -> tuple[Point, ...]:
        return self.points or self.distances

    def check(self, most: int = limits.PAIRED_POINTS) -> None:
        check_points_or_table(self.points, self.distances, "distances", most)
        for i, row in enumerate(self.distances):
            if row[i] or min(row) < 0:
                raise kit.InputError(
                    f"In distances: row {i + 1} holds {row[i] or min(row)}. "
                    "Put 0 on the diagonal, and no negative number anywhere.",
                    "distances",
                )

    def has_roots(self) -> bool:
        """Whether a distance is the square root of a sum."""
        return bool(self.points) and len(self.points[0]) > 1 and self.metric == "euclidean"

    def table(self) -> Table:
        return self.distances or pair_table(self.points, DISTANCES[self.metric])
