"""Whole-number data built from chosen eigenvectors, so that the answers are short."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement
from math import gcd, isqrt
from operator import mul

from byhand import kit
from byhand.kit import Point, Q
from byhand.maths.matrices import Matrix
from byhand.maths.points import point

Wholes = Sequence[int]

_COVARIANCES, _SHUFFLES = 6, 25
_MOST_VARIANCE = 60
# By the larger coordinate of a slant: the largest scores along it and across it.
_REACHES = {1: (6, 3), 2: (4, 2), 3: (3, 2)}


def inner(a: Wholes, b: Wholes) -> int:
    return sum(map(mul, a, b))


def is_square(number: int) -> bool:
    return isqrt(number) ** 2 == number


def wholes(rng: kit.Rng, size: int, low: int, high: int) -> list[int]:
    return [rng.integer(low, high) for _ in range(size)]


def signed(rng: kit.Rng, low: int, high: int) -> int:
    return rng.integer(low, high) * rng.choice((-1, 1))


def turned(rng: kit.Rng, vector: Wholes) -> list[int]:
    """The same sizes in any order, with any signs."""
    return [entry * rng.choice((-1, 1)) for entry in rng.shuffled(vector)]


def direction(rng: kit.Rng, size: int, reach: int, others: Sequence[Wholes] = ()) -> list[int]:
    """A vector with no common factor, along no axis, and at right angles to `others`."""
    while True:
        found = wholes(rng, size, -reach, reach)
        is_slanted = size - found.count(0) > 1 and gcd(*found) == 1
        if is_slanted and not any(inner(found, other) for other in others):
            return found


def mixed(weights: Wholes, vectors: Sequence[Wholes]) -> list[int]:
    return [inner(weights, entries) for entries in zip(*vectors, strict=True)]


@cache
def balanced(count: int, reach: int) -> list[tuple[int, ...]]:
    """Each rising list of numbers that add up to 0, and are not all 0."""
    lists = combinations_with_replacement(range(-reach, reach + 1), count)
    return [numbers for numbers in lists if any(numbers) and not sum(numbers)]


def about_a_mean(rng: kit.Rng, centred: Sequence[Wholes], most: int = 6) -> tuple[Point, ...]:
    """Moved so that no coordinate of the mean is 0."""
    mean = [rng.choice((-2, -1, *range(1, most + 1))) for _ in centred[0]]
    return tuple(point(*mixed((1, 1), (mean, each))) for each in rng.shuffled(centred))


def _plane_basis(rng: kit.Rng, slants: Sequence[Wholes]) -> tuple[Wholes, Wholes]:
    x, y = turned(rng, rng.choice(slants))
    return (x, y), (-y, x)


def plane_matrix(rng: kit.Rng, least: int = 1) -> list[list[int]]:
    """The eigenvalue of a chosen direction, and a smaller one across it."""
    first, _ = _plane_basis(rng, ((1, 1), (1, 2), (1, 2), (1, 3), (1, 3), (2, 3), (1, 4)))
    stretch, floor = rng.integer(1, max(1, 30 // inner(first, first))), rng.integer(least, 20)
    return [
        [stretch * a * b + floor * (i == j) for j, b in enumerate(first)]
        for i, a in enumerate(first)
    ]


def block_matrix(rng: kit.Rng, size: int) -> Matrix:
    """Two coordinates vary together, and carry the first component. Any others stand alone."""
    (a, b), (_, c) = plane_matrix(rng)
    top = (a + c + isqrt((a - c) ** 2 + 4 * b * b)) // 2
    variances = [a, c, *(rng.integer(max(1, top // 3), top - 1) for _ in range(size - 2))]
    order = rng.shuffled(range(size))
    return tuple(
        tuple(Q(variances[i] if i == j else b if i + j == 1 else 0) for j in order) for i in order
    )


@cache
def _by_squares(count: int, reach: int) -> dict[int, list[Wholes]]:
    """The balanced lists by their sums of squares. With no reach there is only the list of 0s."""
    found: dict[int, list[Wholes]] = {}
    for numbers in balanced(count, reach) or [(0,) * count]:
        found.setdefault(inner(numbers, numbers), []).append(numbers)
    return found


@cache
def _spreads(
    count: int, divisor: int, slant: tuple[int, int], on_a_line: bool
) -> list[tuple[list[Wholes], list[Wholes]]]:
    """Lists the scores along and across the slant that give each whole covariance matrix."""
    x, y = slant
    along, across = _REACHES[y]
    return [
        (firsts, seconds)
        for big, firsts in _by_squares(count, along + on_a_line).items()
        for small, seconds in _by_squares(count, 0 if on_a_line else across).items()
        if 4 * small <= 3 * big and big * (x * x + y * y) <= _MOST_VARIANCE * divisor
        if not any(
            entry % divisor
            for entry in (
                big * x * x + small * y * y,
                (big - small) * x * y,
                big * y * y + small * x * x,
            )
        )
    ]


def plane_cloud(
    rng: kit.Rng, count: int, divisor: int, on_a_line: bool = False
) -> tuple[Point, ...]:
    """Distinct points whose mean, covariance and eigenvalues are whole numbers."""
    while True:
        slant = rng.choice(((1, 1), (1, 2), (1, 2), (1, 3)))
        basis = _plane_basis(rng, [slant])
        # Each covariance gets many tries, or the easiest to meet would be the answer too often.
        for along, across in rng.sample(_spreads(count, divisor, slant, on_a_line), _COVARIANCES):
            for _ in range(_SHUFFLES):
                a, b = rng.choice(along), rng.shuffled(rng.choice(across))
                if not inner(a, b) and len(set(scores := list(zip(a, b, strict=True)))) == count:
                    return about_a_mean(rng, [mixed(pair, basis) for pair in scores])


def cloud(rng: kit.Rng, count: int, dimensions: int, divisor: int) -> tuple[Point, ...]:
    """Points with a whole mean, whose sums of products about it are multiples of `divisor`."""
    lists = _balanced_multiples(count, divisor)
    columns: list[Wholes] = []
    while len(columns) < dimensions:
        column = rng.shuffled(rng.choice(lists))
        if not any(inner(column, other) % divisor for other in columns):
            columns.append(column)
    return about_a_mean(rng, list(zip(*columns, strict=True)))


@cache
def _balanced_multiples(count: int, divisor: int) -> list[tuple[int, ...]]:
    return [numbers for numbers in balanced(count, 4) if not inner(numbers, numbers) % divisor]
