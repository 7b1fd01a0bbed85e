"""Whether Lloyd's algorithm leaves a partition as it is."""

from collections.abc import Sequence
from typing import TypeAlias

from msgspec import Struct

from byhand.maths import lloyd
from byhand.maths.exact import Point

from . import midpoints

Partition: TypeAlias = tuple[tuple[Point, ...], ...]


class Trial(Struct, frozen=True):
    """One assignment step, from a partition and some centres for it."""

    partition: Partition
    assign: lloyd.Assign

    @property
    def converged(self) -> bool:
        return not self.assign.moved

    @property
    def cuts(self) -> tuple[midpoints.Cut, ...]:
        """The boundaries on a line; none where a tie or equal centres need the distances."""
        centres = self.assign.centres
        plain = len(centres[0]) == 1 and not self.assign.ties and len(set(centres)) == len(centres)
        return midpoints.cuts(centres) if plain else ()


def trial(partition: Partition, centres: Sequence[Point], ties: lloyd.TieRule = "stay") -> Trial:
    points = [point for cluster in partition for point in cluster]
    assignment = [j for j, cluster in enumerate(partition, 1) for _ in cluster]
    return Trial(partition, lloyd.assign(points, centres, assignment, ties))
