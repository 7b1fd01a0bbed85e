"""Data whose means are pleasant to work with by hand, and alike in every version."""

from bisect import bisect
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from math import gcd, lcm, prod
from typing import Any, Literal, Self

from msgspec import structs

from byhand import kit
from byhand.kit import Point, Q
from byhand.maths import lloyd
from byhand.maths.points import renumbered

from . import base
from .algorithms.shortlist import cut_at_widest_gaps

Members = tuple[int, ...]
_DENOMINATORS = {"whole": 1, "halves": 2, "thirds": 3}
# The most combinations of remainders that `evened` will search.
_MOST_REMAINDERS = 600
# How often a draw tries for what it wants before it lets `fit` turn it down.
TRIES = 30
# A kind that draws so needs fewer proposals, and must not take minutes to refuse a hopeless shape.
PROPOSALS = 1_000
_STARTS = 4


class Shape(base.Shape, frozen=True):
    # What the means come to, so that every version takes the same arithmetic.
    numbers: Literal["whole", "halves", "thirds"] = "whole"

    def fixing(self, wanted: Mapping[str, Any]) -> Self:
        shape = super().fixing(wanted)
        if shape.rounds > max(3, self.rounds) and "points" not in wanted:
            # A few points hardly ever keep a run going for so long.
            shape = structs.replace(shape, points=max(shape.points, 2 * shape.rounds + 1))
        # Clusters of other sizes may have no halves or thirds, but any can have whole means.
        resized = (shape.points, shape.k) != (self.points, self.k) and "numbers" not in wanted
        return structs.replace(shape, numbers="whole") if resized else shape

    @property
    def denominator(self) -> int:
        return _DENOMINATORS[self.numbers]

    @property
    def is_long(self) -> bool:
        """Whether a run has too many means on its way for all to be easy."""
        updates = self.rounds + (self.variant == "from-assignment")
        return updates > 3 or (updates > 1 and (self.k > 3 or self.points > 14 - 3 * updates))


def denominator(points: Iterable[Point]) -> int:
    return lcm(*[int(value.denominator) for point in points for value in point])


def suits(shape: Shape, centres: Iterable[Point], on_the_way: Iterable[Point] = ()) -> bool:
    """Whether these means are in the shape's numbers, and those on the way no harder."""
    return denominator(centres) == shape.denominator and not shape.denominator % denominator(
        on_the_way
    )


def run_suits(shape: Shape, run: lloyd.Run) -> bool:
    earlier = [centre for stage in run.stages[:-1] for centre in stage.update.centres]
    if not shape.is_long:
        return suits(shape, run.confirm.centres, earlier)
    # Most long runs meet a fraction that is no short decimal, so all of them must.
    alike = 20 % denominator(earlier) and kit.tidy(earlier, max(5, shape.points // 2))
    return bool(alike) and suits(shape, run.confirm.centres)


@lru_cache(maxsize=256)
def _shifts(
    cells: tuple[tuple[tuple[bool, ...], int], ...], units: tuple[int, ...]
) -> dict[tuple[int, ...], tuple[int, ...]]:
    """What each cluster's sum is to gain, modulo its unit -> how much to add to each cell.

    A cell is the points that lie in just the same clusters: which those are, and how many points.
    """
    table: dict[tuple[int, ...], tuple[int, ...]] = {(0,) * len(units): ()}
    for inside, size in cells:
        # Small shifts come last, and so replace the larger ones.
        table = {
            tuple([(g + shift * i) % u for g, i, u in zip(gains, inside, units, strict=True)]): (
                *shifts,
                shift,
            )
            for shift in sorted(range(-size, size + 1), key=abs, reverse=True)
            for gains, shifts in table.items()
        }
    return table


@lru_cache(maxsize=1024)
def _plan(
    count: int, units: tuple[tuple[Members, int], ...], held: Members
) -> tuple[list[list[int]], dict[tuple[int, ...], tuple[int, ...]]]:
    """The positions in each cell, and their `_shifts`."""
    cells: dict[tuple[bool, ...], list[int]] = {}
    for index in range(count):
        if index not in held:
            cells.setdefault(tuple([index in cluster for cluster, _ in units]), []).append(index)
    order = sorted(cells)
    sizes = tuple([(key, len(cells[key])) for key in order])
    return [cells[key] for key in order], _shifts(sizes, tuple([unit for _, unit in units]))


def evened(
    points: Sequence[Point], clusters: Iterable[Members], shape: Shape, held: Members = ()
) -> tuple[Point, ...]:
    """Whole-number points, with values moved by 1 so that the means are in the shape's numbers.

    The clusters may overlap, as those of a run do. The points at the positions `held` stay put.
    Where no such moves will do, a coordinate is left as it is.
    """
    wanted = {c: unit for c in clusters if (unit := len(c) // gcd(len(c), shape.denominator)) > 1}
    if prod(wanted.values()) > _MOST_REMAINDERS and len(wanted) > 1:
        # Clusters that share no point can be taken one at a time.
        for cluster in wanted:
            points = evened(points, [cluster], shape, held)
        return tuple(points)
    cells, table = _plan(len(points), tuple(wanted.items()), held)
    axes = [list(axis) for axis in zip(*points, strict=True)]
    for axis in axes:
        gains = tuple([-int(sum([axis[i] for i in c])) % unit for c, unit in wanted.items()])
        for cell, shift in zip(cells, table.get(gains, ()), strict=False):
            if shift:
                # The outermost values move outwards, where they seldom land on another point.
                for index in sorted(cell, key=axis.__getitem__, reverse=shift > 0)[: abs(shift)]:
                    axis[index] += 1 if shift > 0 else -1
    return tuple(zip(*axes, strict=True))


def met(run: lloyd.Run, shape: Shape) -> list[Members]:
    """The clusters of a run whose means must be easy."""
    stages = run.stages[-1:] if shape.is_long else run.stages
    return [members for stage in stages for members in stage.update.members]


def are_distinct(points: Sequence[Point]) -> bool:
    # To sort rationals is quicker than to hash them.
    return all(a != b for a, b in pairwise(sorted(points)))


def blobs(rng: kit.Rng, shape: Shape, low: int = 1) -> list[list[Point]]:
    """k groups of points in the shape's setting."""
    if shape.dimensions == 1:
        # Blobs on a line are so narrow that their objective would take few values.
        return wide_groups(rng, shape)
    sizes = kit.cluster_sizes(rng, shape.points, shape.k)
    groups = kit.blobs(rng, sizes, shape.dimensions, low)
    return [list(kit.placed(group, shape.setting)) for group in groups]


def strung(rng: kit.Rng, shape: Shape) -> tuple[Point, ...]:
    """Points in a long cloud. Off a line, blobs are nearly always found within two rounds."""
    cloud = kit.scattered(rng, shape.points, shape.dimensions, 1, 8)
    return kit.placed(
        ((x + rng.integer(0, 2 * shape.points), *rest) for x, *rest in cloud), shape.setting
    )


def _group(rng: kit.Rng, middle: int, size: int, reach: int) -> list[Point]:
    """Whole numbers whose mean is `middle`."""
    while True:
        gaps = [rng.integer(-reach, reach) for _ in range(size - 1)]
        gaps.append(-sum(gaps))
        # A large group would seldom be drawn without a repeat.
        if abs(gaps[-1]) <= reach and len(set(gaps)) >= min(size, 5):
            return [(Q(middle + gap),) for gap in gaps]


def wide_groups(rng: kit.Rng, shape: Shape) -> list[list[Point]]:
    """k groups on a line, with whole means; or with one in the shape's halves or thirds."""
    reach = max(5 + (shape.k == 2), shape.points // 2)
    groups, middle = [], reach + rng.integer(1, 9)
    sizes = kit.cluster_sizes(rng, shape.points, shape.k)
    if shape.k == 2 and shape.points > 6:
        sizes = [first := rng.integer(2, shape.points - 2), shape.points - first]
    for size in filter(None, sizes):
        groups.append(list(kit.placed(_group(rng, middle, size, reach), shape.setting)))
        middle += 2 * reach + rng.integer(0, 8)
    parts = shape.denominator
    if parts > 1 and (even := [group for group in groups if not len(group) % parts]):
        group = rng.choice(even)
        group[group.index(max(group))] = (max(group)[0] + len(group) // parts,)
    return groups


def rough_cuts(values: Sequence[int], centres: Sequence[float]) -> list[list[int]]:
    """Returns where each round cuts the sorted values. Floats will do for picking out starts."""
    sums = [0, *accumulate(values)]
    rounds: list[list[int]] = []
    while True:
        cuts = [0, *[bisect(values, (a + b) / 2) for a, b in pairwise(centres)], len(values)]
        if len(set(cuts)) < len(cuts):
            return []
        if cuts in rounds:
            return rounds
        rounds.append(cuts)
        centres = [(sums[b] - sums[a]) / (b - a) for a, b in pairwise(cuts)]


def between(cuts: Iterable[int]) -> tuple[Members, ...]:
    """The clusters of sorted points that start and end at these positions."""
    return tuple([tuple(range(a, b)) for a, b in pairwise(cuts)])


def run_on_a_line(rng: kit.Rng, shape: Shape) -> tuple[tuple[Point, ...], list[Point]]:
    """Sorted points, and some of them as a start that takes about the shape's rounds."""
    for _ in range(TRIES):
        groups = wide_groups(rng, shape)
        points = sorted(point for group in groups for point in group)
        values, planted = [int(x) for (x,) in points], [0, *accumulate(map(len, groups))]
        for _ in range(_STARTS):
            # A start at one end takes several rounds to spread out.
            reach = shape.points if shape.rounds == 1 else shape.k + shape.points // shape.rounds
            places = range(shape.points)[:: rng.choice((1, -1))][:reach]
            start = sorted(rng.sample(places, shape.k))
            rounds = rough_cuts(values, [values[i] for i in start])
            if len(rounds) == shape.rounds and rounds[-1] == planted:
                met = rounds[-1:] if shape.is_long else rounds
                even = evened(points, [each for cuts in met for each in between(cuts)], shape)
                return even, [even[i] for i in start]
    return tuple(points), [points[i] for i in start]


def mixed(rng: kit.Rng, groups: Sequence[Sequence[Point]]) -> tuple[Point, ...]:
    """All the points in random order: sorted ones would always be assigned 1, 1, 1, 2, 2."""
    return tuple(rng.shuffled(point for group in groups for point in group))


def plain_to_see(points: Sequence[Point], assignment: Sequence[int]) -> bool:
    """Whether these clusters on a line are those that the eye would pick."""
    return cut_at_widest_gaps(points, max(assignment)) == renumbered(assignment)
