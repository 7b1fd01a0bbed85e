"""How good a clustering is: silhouettes, and its agreement with known classes."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from byhand.maths.exact import ZERO, Exact, Q, exact, smallest, symbolic, total
from byhand.maths.points import members


class Reach(Struct, frozen=True):
    """The distances from one point to the other points of one cluster."""

    cluster: int
    distances: tuple[Exact, ...]
    # 0 when there are no others.
    mean: Exact

    @property
    def sum(self) -> Exact:
        return total(self.distances)


class Standing(Struct, frozen=True):
    """How far one point is from its own cluster and from each of the others."""

    own: Reach
    others: tuple[Reach, ...]
    nearest: Reach


def divided(top: Exact, bottom: Exact) -> Exact:
    if isinstance(top, Q) and isinstance(bottom, Q | int):
        return top / bottom
    return exact(symbolic(top) / symbolic(bottom))


def average(values: Sequence[Exact]) -> Exact:
    return divided(total(values), len(values)) if values else ZERO


def standings(table: Sequence[Sequence[Exact]], assignment: Sequence[int]) -> list[Standing]:
    """One for each point, from the table of distances. Empty clusters are passed over."""
    clusters = {
        j: group for j, group in enumerate(members(assignment, max(assignment)), 1) if group
    }
    found = []
    for index, row in enumerate(table):
        reaches = {}
        for number, group in clusters.items():
            distances = tuple(row[other] for other in group if other != index)
            reaches[number] = Reach(number, distances, average(distances))
        own = reaches.pop(assignment[index])
        others = tuple(reaches.values())
        found.append(Standing(own, others, others[smallest([r.mean for r in others])[0]]))
    return found


def silhouette(a: Exact, b: Exact) -> Exact:
    """(b - a) / max(a, b), and 0 where they are equal."""
    lesser = smallest([a, b])
    if len(lesser) == 2:
        return ZERO
    return total((Q(1), -divided(a, b)) if lesser == [0] else (divided(b, a), Q(-1)))


class PairCount(Struct, frozen=True):
    """The pairs that lie within groups of these sizes."""

    sizes: tuple[int, ...]
    each: tuple[int, ...]
    total: int


def pairs_within(sizes: Iterable[int]) -> PairCount:
    """Groups too small to hold a pair are left out."""
    kept = tuple(size for size in sizes if size > 1)
    each = tuple(size * (size - 1) // 2 for size in kept)
    return PairCount(kept, each, sum(each))
