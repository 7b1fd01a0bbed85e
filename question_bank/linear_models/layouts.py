"""Small whole-number data sets, which are built round the answer that they are to have."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from math import gcd
from typing import NamedTuple

from byhand import kit
from byhand.kit import Point, Q
from byhand.maths.points import point

Whole = tuple[int, ...]

_REACH = 5
_PLANE = tuple(spot for spot in product(range(-_REACH, _REACH + 1), repeat=2) if any(spot))


class Data(NamedTuple):
    points: tuple[Point, ...]
    y: kit.ClassList


def inner(a: Whole, b: Whole) -> int:
    return sum(x * y for x, y in zip(a, b, strict=True))


def are_decimals(numbers: Sequence[Q], places: int) -> bool:
    return all(10**places % number.denominator == 0 for number in numbers)


def vector(rng: kit.Rng, size: int, reach: int) -> Whole:
    """Whole numbers from -reach to reach, none of them 0."""
    return tuple(rng.integer(1, reach) * rng.choice((-1, 1)) for _ in range(size))


def distinct(rng: kit.Rng, count: int, size: int, reach: int) -> list[Whole]:
    """Different points of a box, without the origin."""
    found: dict[Whole, None] = {}
    while len(found) < count:
        if any(spot := tuple(rng.integer(-reach, reach) for _ in range(size))):
            found[spot] = None
    return list(found)


def both_signs(rng: kit.Rng, count: int) -> list[int]:
    """Labels in a random order, with the two classes about as large as each other."""
    first = rng.choice((-1, 1))
    return rng.shuffled([first * (-1) ** place for place in range(count)])


@cache
def _classes(labels: Whole) -> kit.ClassList:
    return kit.read_classes(list(labels))


def labelled(spots: Sequence[Whole], labels: Sequence[int]) -> Data:
    return Data(tuple(point(*spot) for spot in spots), _classes(tuple(labels)))


def separated(rng: kit.Rng, count: int, normal: Whole, reach: int, intercept: int = 0) -> Data:
    """Points of both classes, each strictly on its own side of a hyperplane."""
    signs, spots = both_signs(rng, count), list[Whole]()
    while len(spots) < count:
        [spot] = distinct(rng, 1, len(normal), reach)
        if spot not in spots and signs[len(spots)] * (inner(normal, spot) + intercept) > 0:
            spots.append(spot)
    return labelled(spots, signs)


class Band(NamedTuple):
    """In the plane, the margin of the SVM whose score is (normal . x + shift) / level."""

    normal: Whole
    level: int
    shift: int = 0

    @property
    def weights(self) -> Point:
        return tuple(Q(entry, self.level) for entry in self.normal)

    @property
    def intercept(self) -> Q:
        return Q(self.shift, self.level)

    def spots(self, sign: int, least: int, most: int) -> list[Whole]:
        """The points of the grid at which sign times the score, times the level, is in a range."""
        a, b = self.normal
        return [(x, y) for x, y in _PLANE if least <= sign * (a * x + b * y + self.shift) <= most]

    def edge(self, sign: int) -> list[Whole]:
        return self.spots(sign, self.level, self.level)

    def beyond(self, sign: int) -> list[Whole]:
        return self.spots(sign, self.level + 1, 4 * self.level + 8)

    def along(self, spot: Whole) -> int:
        """A measure of how far along the boundary a point lies."""
        return self.normal[0] * spot[1] - self.normal[1] * spot[0]


def slanted_band(rng: kit.Rng, levels: Sequence[int], has_bias: bool) -> Band:
    while gcd(*(normal := vector(rng, 2, 3))) > 1:
        pass
    return Band(normal, rng.choice(levels), vector(rng, 1, 4)[0] if has_bias else 0)


def one_direction(rng: kit.Rng, has_bias: bool) -> tuple[Band, list[tuple[Whole, int]]]:
    """A band that one support vector fixes, or with a bias two that face each other."""
    normal, sign = vector(rng, 2, 4), rng.choice((-1, 1))
    middle = vector(rng, 2, 2) if has_bias else (0, 0)
    band = Band(normal, inner(normal, normal), -inner(normal, middle))
    sides = (sign, -sign) if has_bias else (sign,)
    return band, [((middle[0] + s * normal[0], middle[1] + s * normal[1]), s) for s in sides]


def two_directions(rng: kit.Rng, has_bias: bool) -> tuple[Band, list[tuple[Whole, int]]]:
    """A band that two support vectors fix, or with a bias three."""
    while True:
        band, sign = slanted_band(rng, (1, 2, 4, 5), has_bias), rng.choice((-1, 1))
        # The band cannot turn if one support vector lies across from a spot between two others.
        opposite = band.edge(-sign) if has_bias else [(0, 0)]
        if not opposite:
            continue
        pivot, own = rng.choice(opposite), band.edge(sign)
        before = [spot for spot in own if band.along(spot) < band.along(pivot)]
        after = [spot for spot in own if band.along(spot) > band.along(pivot)]
        if before and after:
            first, (x, y) = rng.choice(before), rng.choice(after)
            if has_bias:
                return band, [(first, sign), ((x, y), sign), (pivot, -sign)]
            return band, [(first, sign), ((-x, -y), -sign) if rng.chance(0.7) else ((x, y), sign)]


def filled(rng: kit.Rng, band: Band, fixed: Sequence[tuple[Whole, int]], count: int) -> Data | None:
    """These labelled points and others beyond the margin, in a random order; None if no room."""
    rows = list(fixed)
    if count < len(rows):
        raise kit.InputError(f"This variant needs at least {len(rows)} points.")
    while len(rows) < count:
        sign = -1 if sum(sign for _, sign in rows) > 0 else 1
        if not (free := [spot for spot in band.beyond(sign) if (spot, sign) not in rows]):
            return None
        rows.append((rng.choice(free), sign))
    spots, signs = zip(*rng.shuffled(rows), strict=True)
    return labelled(spots, signs)


def hard_margin_data(rng: kit.Rng, count: int, directions: int, has_bias: bool) -> Data:
    while True:
        band, support = (one_direction if directions == 1 else two_directions)(rng, has_bias)
        if data := filled(rng, band, support, count):
            return data
