"""Seeding: the chance of a k-means++ sequence, its expected objective, and farthest-first."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import TypeAlias

from msgspec import Struct

from byhand.errors import InputError
from byhand.maths.exact import Exact, Point, Q, exact, largest, sqrt, symbolic, total
from byhand.maths.lloyd import Distance
from byhand.maths.points import squared_distance

# From a point's squared distances to the centres so far, in order, to its weight.
Weight: TypeAlias = Callable[[Sequence[Q]], Q]


class Pick(Struct, frozen=True):
    """The choice of one more centre."""

    # The centre before this one, and each point's squared distance to every centre so far.
    newest: Point
    distances: tuple[tuple[Q, ...], ...]
    weights: tuple[Q, ...]
    # Where the new centre is listed among the points; for farthest-first, all that tie.
    positions: tuple[int, ...]

    @property
    def total(self) -> Q:
        return sum(self.weights, Q(0))

    @property
    def favourable(self) -> Q:
        return sum((self.weights[index] for index in self.positions), Q(0))

    @property
    def probability(self) -> Q:
        return self.favourable / self.total


class Seeding(Struct, frozen=True):
    """One way in which k-means++ can go, once its first centre is drawn."""

    positions: tuple[int, ...]
    # For each later centre, its weight and the total of all the weights.
    odds: tuple[tuple[Q, Q], ...]
    probability: Q
    # Each point's squared distance to its nearest centre, and their sum.
    costs: tuple[Q, ...]
    objective: Q


def check_room(points: Sequence[Point], k: int, chosen: Sequence[Point] = ()) -> None:
    """Refuse a k that would leave no point away from the centres to choose."""
    most = len(chosen) + len(set(points) - set(chosen))
    if k > most:
        raise InputError(
            f"{k} centres are wanted, but every point lies on a centre after {most}. "
            f"Ask for at most {most}, or add points.",
            "k",
        )


def _extended(
    rows: Sequence[tuple[Q, ...]],
    points: Sequence[Point],
    centre: Point,
    squared: Distance = squared_distance,
) -> tuple[tuple[Q, ...], ...]:
    return tuple((*row, squared(p, centre)) for row, p in zip(rows, points, strict=True))


def raised(square: Q, power: int) -> Exact:
    """A distance to some power, from its square."""
    even = square ** (power // 2)
    return exact(symbolic(even) * symbolic(sqrt(square))) if power % 2 else even


def follow(
    points: Sequence[Point],
    centres: Sequence[Point],
    weight: Weight = min,
    squared: Distance = squared_distance,
) -> list[Pick]:
    """The draws that give the second and later of `centres`."""
    rows: Sequence[tuple[Q, ...]] = [()] * len(points)
    picks = []
    for newest, wanted in pairwise(centres):
        rows = _extended(rows, points, newest, squared)
        positions = tuple(index for index, point in enumerate(points) if point == wanted)
        picks.append(Pick(newest, rows, tuple(map(weight, rows)), positions))
    return picks


def farthest_first(
    points: Sequence[Point], chosen: Sequence[Point], k: int, weight: Weight = min
) -> list[Pick]:
    """The picks that bring `chosen` up to k centres. A tie goes to the earliest point."""
    rows: Sequence[tuple[Q, ...]] = [()] * len(points)
    for centre in chosen[:-1]:
        rows = _extended(rows, points, centre)
    newest, picks = chosen[-1], []
    for _ in range(k - len(chosen)):
        rows = _extended(rows, points, newest)
        weights = tuple(weight(row) if all(row) else Q(0) for row in rows)
        picks.append(Pick(newest, rows, weights, tuple(largest(weights))))
        newest = points[picks[-1].positions[0]]
    return picks


def seedings(
    table: Sequence[Sequence[Q]], first: int, k: int, weight: Callable[[Q], Q] = Q
) -> list[Seeding]:
    """Every seeding that starts at the point `first`. `table` holds the squared distances."""

    def grow(so_far: Seeding) -> Iterator[Seeding]:
        if len(so_far.positions) == k:
            yield so_far
            return
        weights = [weight(cost) for cost in so_far.costs]
        whole = total(weights)
        for index, own in enumerate(weights):
            if own:
                costs = tuple(map(min, so_far.costs, table[index]))
                odds = (*so_far.odds, (own, whole))
                chance = so_far.probability * own / whole
                yield from grow(
                    Seeding((*so_far.positions, index), odds, chance, costs, total(costs))
                )

    return list(grow(Seeding((first,), (), Q(1), tuple(table[first]), total(table[first]))))


def expected_objective(outcomes: Sequence[Seeding]) -> Q:
    return sum((outcome.probability * outcome.objective for outcome in outcomes), Q(0))
