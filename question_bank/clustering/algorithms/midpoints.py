"""Clusters on a line, where the boundaries are the midpoints of neighbouring centres."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from byhand.maths import lloyd
from byhand.maths.exact import Point, Q


class Cut(Struct, frozen=True):
    """The boundary between two clusters whose centres are neighbours."""

    left: int
    right: int
    between: tuple[Q, Q]
    at: Q


def cuts(centres: Sequence[Point]) -> tuple[Cut, ...]:
    """Returns the midpoints between neighbouring centres, from left to right.

    Equal centres count once, under the lowest of their numbers.
    """
    numbers = {centre[0]: j for j, centre in reversed(list(enumerate(centres, 1)))}
    return tuple(
        Cut(numbers[a], numbers[b], (a, b), (a + b) / 2) for a, b in pairwise(sorted(numbers))
    )


def boundaries(centres: Sequence[Point]) -> tuple[Q, ...]:
    return tuple(cut.at for cut in cuts(centres))


class Row(Struct, frozen=True):
    """One assignment step of a run, as a row of a table."""

    assign: lloyd.Assign
    cuts: tuple[Cut, ...]
    # Each cluster's points after the step, in ascending order, and whether they have changed.
    clusters: tuple[tuple[Point, ...], ...]
    changed: tuple[bool, ...]
    # The update that follows. After the last row it changes nothing.
    update: lloyd.Update


def rows(run: lloyd.Run) -> list[Row]:
    updates = [*(stage.update for stage in run.stages if stage.assign), run.final.update]
    table: list[Row] = []
    for step, update in zip(run.passes, updates, strict=True):
        before = table[-1].update.members if table else [None] * len(step.centres)
        changed = tuple(old != new for old, new in zip(before, update.members, strict=True))
        clusters = tuple(tuple(sorted(cluster)) for cluster in update.clusters)
        table.append(Row(step, cuts(step.centres), clusters, changed, update))
    return table
