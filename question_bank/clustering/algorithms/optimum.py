"""The least possible k-means objective, and the splits that reach it.

On a line the clusters are runs of the sorted points, so dynamic programming takes k n log n steps.
Elsewhere the problem is NP-hard, and the search runs over the subsets of a few points.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, islice
from math import lcm

from byhand.errors import InputError
from byhand.maths.exact import ZERO, Point, Q
from byhand.maths.points import mean, renumbered, squared_distance

# Two clusters take 2^n steps, and more take 3^n each.
MOST_POINTS_IN_TWO = 16
MOST_POINTS = 12
MOST_BEST_SPLITS = 2_000


class _Search(ABC):
    """Takes clusters off the points one at a time. An integer stands for the points left."""

    everything: int

    @abstractmethod
    def least(self, left: int, k: int) -> Q:
        """The least objective of the points `left` in k clusters."""

    @abstractmethod
    def best_moves(self, left: int, k: int) -> Iterator[tuple[list[int], int]]:
        """Each cluster that an optimal split takes off next, and what is left then."""

    def splits(self, left: int, k: int) -> Iterator[dict[int, int]]:
        """Every optimal split, as position -> cluster."""
        for cluster, rest in self.best_moves(left, k):
            for others in self.splits(rest, k - 1) if k > 1 else [{}]:
                yield others | dict.fromkeys(cluster, k)


class _Runs(_Search):
    """Points on a line. `left` is how many of the lowest remain."""

    def __init__(self, points: Sequence[Point], most: int) -> None:
        self.everything = len(points)
        self._order = sorted(range(len(points)), key=points.__getitem__)
        values = [points[index][0] for index in self._order]
        self._sums = list(accumulate(values, initial=ZERO))
        self._squares = list(accumulate((value**2 for value in values), initial=ZERO))
        self._least = {(end, 1): self._cost(0, end) for end in range(1, len(points) + 1)}
        for k in range(2, most + 1):
            self._fill(k, range(k, len(points) + 1), k - 1, len(points) - 1)

    def _cost(self, start: int, end: int) -> Q:
        added = self._sums[end] - self._sums[start]
        return self._squares[end] - self._squares[start] - added**2 / (end - start)

    def _cut_at(self, cut: int, end: int, k: int) -> Q:
        return self._least[cut, k - 1] + self._cost(cut, end)

    def _fill(self, k: int, ends: range, low: int, high: int) -> None:
        """The best last cut never moves left as points are added, so each end narrows the rest."""
        if ends:
            half = len(ends) // 2
            end = ends[half]
            cuts = range(low, min(high + 1, end))
            self._least[end, k], best = min((self._cut_at(cut, end, k), cut) for cut in cuts)
            self._fill(k, ends[:half], low, best)
            self._fill(k, ends[half + 1 :], best, high)

    def least(self, left: int, k: int) -> Q:
        return self._least[left, k]

    def best_moves(self, left: int, k: int) -> Iterator[tuple[list[int], int]]:
        for cut in range(k - 1, left) if k > 1 else [0]:
            if k == 1 or self._cut_at(cut, left, k) == self._least[left, k]:
                yield self._order[cut:left], cut


class _Subsets(_Search):
    """Points anywhere. `left` has a bit for each, and costs are scaled to whole numbers."""

    def __init__(self, points: Sequence[Point]) -> None:
        self.everything = (1 << len(points)) - 1
        grain = lcm(*(int(x.denominator) for point in points for x in point)) ** 2
        apart = {
            1 << i | 1 << j: int(squared_distance(a, b) * grain)
            for i, a in enumerate(points)
            for j, b in enumerate(points[:i])
        }
        # A cluster costs the sum of its pairs' squared distances, divided by its size.
        pairs = [0] * (self.everything + 1)
        for subset in range(self.everything + 1):
            first = subset & -subset
            if others := subset ^ first:
                second = others & -others
                without_one = pairs[others] + pairs[subset ^ second] - pairs[others ^ second]
                pairs[subset] = without_one + apart[first | second]
        sizes = lcm(*range(1, len(points) + 1))
        self._unit = grain * sizes
        self._costs = [added * sizes // (s.bit_count() or 1) for s, added in enumerate(pairs)]
        self._known: dict[tuple[int, int], tuple[int, list[int]]] = {}

    def _best(self, left: int, k: int) -> tuple[int, list[int]]:
        """The least cost, and the clusters of the first point left that lead to it."""
        if k == 1:
            return self._costs[left], [left]
        if (left, k) not in self._known:
            # No split costs more than one cluster of them all.
            least = self._costs[left]
            clusters: list[int] = []
            rest = others = left & (left - 1)
            while rest:
                cost = self._costs[left ^ rest]
                if cost <= least and rest.bit_count() >= k - 1:
                    cost += self._best(rest, k - 1)[0]
                    if cost < least:
                        least, clusters = cost, []
                    if cost == least:
                        clusters.append(left ^ rest)
                rest = (rest - 1) & others
            self._known[left, k] = least, clusters
        return self._known[left, k]

    def least(self, left: int, k: int) -> Q:
        return Q(self._best(left, k)[0], self._unit)

    def best_moves(self, left: int, k: int) -> Iterator[tuple[list[int], int]]:
        for cluster in self._best(left, k)[1]:
            yield [i for i in range(cluster.bit_length()) if cluster >> i & 1], left ^ cluster


def is_searchable(points: Sequence[Point], k: int) -> bool:
    """Whether the optimum in up to k clusters is within the limits."""
    most = MOST_POINTS if k > 2 else MOST_POINTS_IN_TWO
    return k <= len(points) and (k == 1 or len(points[0]) == 1 or len(points) <= most)


def _search(points: Sequence[Point], k: int) -> _Search:
    if k > len(points):
        raise InputError(
            f"k is {k}, which is more than the number of points. Use at most {len(points)}.", "k"
        )
    if not is_searchable(points, k):
        raise InputError(
            f"There are {len(points):,} points. Off a line, the exact optimum is searched for "
            f"among at most {MOST_POINTS} ({MOST_POINTS_IN_TWO} for two clusters). Use fewer.",
            "points",
        )
    return _Runs(points, k) if len(points[0]) == 1 else _Subsets(points)


def least_objectives(points: Sequence[Point], most: int) -> tuple[Q, ...]:
    """The optimal objective for each k from 1 to `most`."""
    return _least_objectives(tuple(map(tuple, points)), most)


# A draw searches, and then its chain does.
@lru_cache(maxsize=1)
def _least_objectives(points: tuple[Point, ...], most: int) -> tuple[Q, ...]:
    if most == 1:
        centre = mean(points)
        return (sum((squared_distance(point, centre) for point in points), ZERO),)
    search = _search(points, most)
    return tuple(search.least(search.everything, k) for k in range(1, most + 1))


def best_splits(points: Sequence[Point], k: int) -> list[tuple[int, ...]]:
    """Every optimal assignment to k non-empty clusters, numbered by first appearance."""
    if k == 1:
        return [(1,) * len(points)]
    search = _search(points, k)
    if (places := len(set(points))) < k < len(points) and isinstance(search, _Runs):
        # Only now are equal points parted, and they may be parted in any order.
        if len(points) > MOST_POINTS:
            raise InputError(
                f"k is {k}, but only {places} points differ. Use at most {places}.", "k"
            )
        search = _Subsets(points)
    found = list(islice(search.splits(search.everything, k), MOST_BEST_SPLITS + 1))
    if len(found) > MOST_BEST_SPLITS:
        raise InputError(
            f"Over {MOST_BEST_SPLITS:,} splits into {k} clusters tie for the best. Lower k.",
            "k",
        )
    return sorted(renumbered(split[i] for i in range(len(points))) for split in found)
