"""Agglomerative clustering: merge the two nearest clusters until one is left."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import Literal, TypeAlias

from msgspec import Struct

from byhand.maths.exact import Exact, Q, approximate, largest, smallest, total
from byhand.maths.pair_tables import Table
from byhand.maths.points import renumbered

# "midway" averages two clusters' distances without regard to their sizes. For "ward", a
# distance is the rise in the sum of squares that a merge causes: for two points, half their d^2.
Linkage: TypeAlias = Literal["single", "complete", "average", "midway", "ward"]
# The positions of a cluster's points, ascending.
Cluster: TypeAlias = tuple[int, ...]
# Far more than the error of `approximate`.
_CLOSE = Q(1, 10**20)


class Link(Struct, frozen=True):
    """Another cluster's distances to the two that merge, and so to their union."""

    other: Cluster
    old: tuple[Exact, Exact]
    new: Exact


class Merge(Struct, frozen=True):
    pair: tuple[Cluster, Cluster]
    union: Cluster
    height: Exact
    tied: bool
    links: tuple[Link, ...]


def _linked(linkage: Linkage, old: tuple[Exact, Exact], pair: tuple[Cluster, Cluster]) -> Exact:
    if linkage in ("single", "complete"):
        return old[(smallest if linkage == "single" else largest)(old)[0]]
    share = Q(1, 2) if linkage == "midway" else Q(len(pair[0]), len(pair[0]) + len(pair[1]))
    return total((old[0] * share, old[1] * (1 - share)))


def _ward(
    old: tuple[Exact, Exact], pair: tuple[Cluster, Cluster], other: Cluster, height: Exact
) -> Exact:
    """The recurrence of Lance and Williams."""
    a, b, c = len(pair[0]), len(pair[1]), len(other)
    return ((a + c) * old[0] + (b + c) * old[1] - c * height) / (a + b + c)


def merges(table: Table, linkage: Linkage) -> tuple[Merge, ...]:
    """Returns every merge. Of equally near pairs, the one with the earliest points goes first."""
    clusters: list[Cluster] = [(index,) for index in range(len(table))]
    apart = {(a, b): table[a[0]][b[0]] for a, b in combinations(clusters, 2)}
    made, roughly = [], cache(approximate)
    while apart:
        # Sums of roots are slow to compare exactly, so only the close contenders are.
        bound = min(map(roughly, apart.values())) + _CLOSE
        close = [pair for pair, distance in apart.items() if roughly(distance) <= bound]
        nearest = smallest([apart[pair] for pair in close])
        pair = close[nearest[0]]
        union, height = tuple(sorted(pair[0] + pair[1])), apart[pair]
        others = [cluster for cluster in clusters if cluster not in pair]
        links = []
        for other in others:
            first, second = (apart[min(half, other), max(half, other)] for half in pair)
            old = first, second
            new = (
                _ward(old, pair, other, height)
                if linkage == "ward"
                else _linked(linkage, old, pair)
            )
            links.append(Link(other, old, new))
        known = apart | {(min(union, k.other), max(union, k.other)): k.new for k in links}
        clusters = sorted([*others, union])
        apart = {each: known[each] for each in combinations(clusters, 2)}
        made.append(Merge(pair, union, height, len(nearest) > 1, tuple(links)))
    return tuple(made)


def cut(made: Sequence[Merge], k: int) -> tuple[int, ...]:
    """Each point's cluster when the merging stops at k clusters."""
    earliest = list(range(len(made) + 1))
    for merge in made[: max(0, len(earliest) - k)]:
        for index in merge.union:
            earliest[index] = merge.union[0]
    return renumbered(earliest)


def leaf_order(made: Sequence[Merge]) -> Cluster:
    """The points from left to right in a dendrogram whose branches do not cross."""
    order: dict[Cluster, Cluster] = {}
    for merge in made:
        left, right = (order.get(half, half) for half in merge.pair)
        order[merge.union] = left + right
    return order[made[-1].union]
