"""DBSCAN, from a table of distances."""

from collections.abc import Sequence
from typing import TypeAlias

from byhand.maths.exact import Exact, approximate
from byhand.maths.pair_tables import Table

ROLES = ("core", "border", "noise")
CORE, BORDER, NOISE = 1, 2, 3
# For each point, the positions of the points near it.
Neighbours: TypeAlias = Sequence[tuple[int, ...]]


def neighbourhoods(table: Table, radius: Exact, strict: bool = False) -> Neighbours:
    """Returns the points within `radius` of each point, which include that point itself.

    Those exactly `radius` away are included too, unless `strict`.
    """
    # The distances are rational, so none comes within 60 places of an irrational radius.
    edge = approximate(radius)
    return [
        tuple(j for j, far in enumerate(row) if (far < edge if strict else far <= edge))
        for row in table
    ]


def roles(near: Neighbours, core: Sequence[bool]) -> list[int]:
    return [
        CORE if is_core else BORDER if any(core[j] for j in own) else NOISE
        for own, is_core in zip(near, core, strict=True)
    ]


def clusters(near: Neighbours, core: Sequence[bool]) -> list[tuple[int, ...]]:
    """Returns the clusters, in order of their earliest core points.

    A border point joins the first cluster that reaches it.
    """
    found = []
    taken: set[int] = set()
    for seed, is_core in enumerate(core):
        if is_core and seed not in taken:
            reached = [seed]
            taken.add(seed)
            for index in reached:
                fresh = [j for j in near[index] if core[index] and j not in taken]
                reached += fresh
                taken.update(fresh)
            found.append(tuple(sorted(reached)))
    return found
