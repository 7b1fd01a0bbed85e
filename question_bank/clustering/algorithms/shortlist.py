"""The few splits that a person must compare to be sure of the best one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import TypeAlias

from msgspec import Struct

from byhand import limits
from byhand.maths import lloyd
from byhand.maths.exact import Point, Q
from byhand.maths.points import members, renumbered, squared_distance

from .optimum import MOST_POINTS_IN_TWO

Assignment: TypeAlias = tuple[int, ...]
# Two positions, the earlier first -> their squared distance.
Pairs: TypeAlias = dict[tuple[int, int], Q]

# Up to this many splits are quicker to try than to argue away.
_FEW = 7
_MOST_LISTED = 20


class Cluster(Struct, frozen=True):
    members: tuple[int, ...]
    centre: Point
    costs: tuple[Q, ...]
    cost: Q


class Split(Struct, frozen=True):
    assignment: Assignment
    clusters: tuple[Cluster, ...]
    objective: Q


class Shortlist(Struct, frozen=True):
    # Pairs that would cost more in one cluster than the whole best split does.
    apart: Pairs
    # The splits that part all those pairs; none if they are too many to list.
    splits: tuple[Split, ...]

    @property
    def clusters(self) -> list[Cluster]:
        return list(dict.fromkeys(cluster for split in self.splits for cluster in split.clusters))


def about_means(points: Sequence[Point], assignment: Sequence[int]) -> lloyd.Measure:
    return lloyd.measure(points, assignment, lloyd.update(points, assignment).centres)


def costed(points: Sequence[Point], assignment: Assignment) -> Split:
    measured = about_means(points, assignment)
    groups = members(assignment, len(measured.centres))
    clusters = tuple(
        Cluster(group, centre, tuple(measured.costs[index] for index in group), cost)
        for group, centre, cost in zip(
            groups, measured.centres, measured.cluster_costs, strict=True
        )
    )
    return Split(assignment, clusters, measured.objective)


def ascending(points: Sequence[Point]) -> list[int]:
    return sorted(range(len(points)), key=points.__getitem__)


def _cut(order: Sequence[int], cuts: Sequence[int]) -> Assignment:
    """The runs of `order` that start at the ranks `cuts`."""
    runs = {index: sum(cut <= rank for cut in cuts) for rank, index in enumerate(order)}
    return renumbered(runs[index] for index in range(len(order)))


def cut_at_widest_gaps(points: Sequence[Point], k: int) -> Assignment:
    order = ascending(points)
    ranks = sorted(
        range(1, len(order)), key=lambda r: points[order[r - 1]][0] - points[order[r]][0]
    )
    return _cut(order, ranks[: k - 1])


def _cuttings(points: Sequence[Point], k: int, apart: Pairs) -> Iterator[Assignment]:
    order = ascending(points)
    for cuts in combinations(range(1, len(points)), k - 1):
        assignment = _cut(order, cuts)
        if all(assignment[i] != assignment[j] for i, j in apart):
            yield assignment


def _partitions(count: int, k: int, apart: Pairs, start: Assignment = ()) -> Iterator[Assignment]:
    used, index = max(start, default=0), len(start)
    if k - used > count - index:
        return
    if index == count:
        yield start
        return
    barred = {cluster for other, cluster in enumerate(start) if (other, index) in apart}
    for cluster in range(1, min(used + 1, k) + 1):
        if cluster not in barred:
            yield from _partitions(count, k, apart, (*start, cluster))


def shortlist(points: Sequence[Point], k: int, least: Q) -> Shortlist:
    """The splits that could match or beat one whose objective is `least`."""
    count, on_line = len(points), len(points[0]) == 1

    def listed(apart: Pairs, most: int) -> list[Assignment]:
        splits = _cuttings(points, k, apart) if on_line else _partitions(count, k, apart)
        found = list(islice(splits, most + 1))
        return found if len(found) <= most else []

    if count > MOST_POINTS_IN_TWO:
        return Shortlist({}, ())
    apart: Pairs = {}
    if not (found := listed(apart, _FEW)):
        for i, j in combinations(range(count), 2):
            if (distance := squared_distance(points[i], points[j])) > 2 * least:
                apart[i, j] = distance
        found = listed(apart, _MOST_LISTED)
    return Shortlist(apart, tuple(costed(points, assignment) for assignment in found))


def cheapest_merge(points: Sequence[Point]) -> Split | None:
    """The best split into one cluster fewer than there are different points.

    It joins the copies of two points. None if all are alike, or too many to compare in pairs.
    """
    copies = Counter(points)
    if not 1 < len(copies) <= limits.PAIRED_POINTS:
        return None

    def cost(pair: tuple[Point, Point]) -> Q:
        m, n = (copies[point] for point in pair)
        return squared_distance(*pair) * Q(m * n, m + n)

    kept, joined = min(combinations(copies, 2), key=cost)
    places = list(copies)
    return costed(points, renumbered(places.index(kept if p == joined else p) for p in points))
