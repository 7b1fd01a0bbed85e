"""Data whose means are pleasant to work with by hand."""

from collections.abc import Sequence

from byhand import kit
from byhand.kit import Point, Q, Shape
from byhand.maths.points import renumbered
from byhand.maths.shortlist import cut_at_widest_gaps


def _evened(group: Sequence[Point]) -> list[Point]:
    """With the least value of each coordinate raised until the mean is whole, or a half."""
    unit = len(group) if len(group) % 2 else len(group) // 2
    axes = [list(axis) for axis in zip(*group, strict=True)]
    for axis in axes:
        for _ in range(-int(sum(axis)) % unit):
            axis[axis.index(min(axis))] += 1
    return list(zip(*axes, strict=True))


def blobs(rng: kit.Rng, shape: Shape, low: int = 0) -> list[list[Point]]:
    """k groups of distinct points in the shape's setting, with means that are whole or halves."""
    sizes = kit.cluster_sizes(rng, shape.points, shape.k)
    while True:
        groups = [_evened(group) for group in kit.blobs(rng, sizes, shape.dimensions, low)]
        if len({point for group in groups for point in group}) == shape.points:
            return [list(kit.placed(group, shape.setting)) for group in groups]


def _group(rng: kit.Rng, middle: int, size: int, reach: int) -> list[Point]:
    """Whole numbers, perhaps repeated, whose mean is `middle`."""
    while True:
        gaps = [rng.integer(-reach, reach) for _ in range(size - 1)]
        if abs(sum(gaps)) <= reach:
            return [(Q(middle + gap),) for gap in (*gaps, -sum(gaps))]


def wide_groups(rng: kit.Rng, shape: Shape) -> list[list[Point]]:
    """k groups on a line, with whole means. They are wider than blobs, and may repeat a value."""
    reach = max(5, shape.points // 2)
    groups, middle = [], reach + rng.integer(0, 9)
    for size in filter(None, kit.cluster_sizes(rng, shape.points, shape.k)):
        groups.append(list(kit.placed(_group(rng, middle, size, reach), shape.setting)))
        middle += 2 * reach + rng.integer(0, 8)
    return groups


def bunched(rng: kit.Rng, points: Sequence[Point], k: int) -> tuple[Point, ...]:
    """A start at one end of a line, which takes several rounds to spread out."""
    ordered = sorted(set(points), reverse=rng.chance(0.5))
    return tuple(sorted(rng.sample(ordered[: k + len(points) // 2], k)))


def mixed(rng: kit.Rng, groups: Sequence[Sequence[Point]]) -> tuple[Point, ...]:
    """All the points: ascending on a line, otherwise in random order."""
    points = [point for group in groups for point in group]
    return tuple(sorted(points) if len(points[0]) == 1 else rng.shuffled(points))


def plain_to_see(points: Sequence[Point], assignment: Sequence[int]) -> bool:
    """Whether these clusters on a line are those that the eye would pick."""
    return cut_at_widest_gaps(points, max(assignment)) == renumbered(assignment)


def will_do(centres: Sequence[Point], shape: Shape) -> bool:
    """Whether distances to these centres are easy to square.

    Halves are, and thirds in small numbers. A quiz's larger shape seldom has only those.
    """
    if shape.points > 7 or shape.dimensions > 3 or shape.rounds > 3:
        return kit.tidy(centres, 5)
    values = (value for centre in centres for value in centre)
    return all(value.denominator <= (3 if abs(value) < 12 else 2) for value in values)
