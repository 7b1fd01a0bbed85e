"""A point's coefficients, projection and residue on orthogonal directions."""

from itertools import combinations
from math import ceil, isqrt
from typing import Annotated

from byhand import kit
from byhand.kit import Exact, Point, Q, mistake, part, step
from byhand.kit.expressions import without_roots
from byhand.maths import matrices
from byhand.maths.exact import approximate, exact, rough_sqrt, sqrt
from byhand.maths.points import dot, point

from .. import whole_data
from ..base import Kind, is_whole
from ..whole_data import inner, is_square

_LARGEST = 12


class Given(kit.Givens):
    point: kit.OnePoint
    directions: Annotated[
        tuple[Point, ...],
        kit.Input(
            lambda raw: kit.read_matrix(without_roots(raw)),
            'orthogonal vectors such as "(1,1,0) (1,-1,2)"',
            spatial=True,
        ),
    ]


class Shape(kit.BaseShape, frozen=True):
    most = {"dimensions": 5, "directions": 2}
    least = {"dimensions": 2}

    dimensions: int = 0
    directions: int = 0
    # "whole" or "decimals": the projection's coordinates.
    variant: str = ""


def _rational(value: Exact) -> Q:
    """A student's own coefficient times a unit vector may keep a root."""
    return approximate(exact(value))


def _believable(chain: "Projection") -> tuple[int, int]:
    """No error exceeds the point's squared length. Among the options, the error's own root would
    point to it, so that is kept out where there is room above it."""
    least = isqrt(int(chain.error)) + 1 if chain.error > 7 else 0
    return least, ceil(dot(chain.given.point, chain.given.point))


def _unless_the_rest(chain: "Projection", error: Q) -> Q | None:
    """Two options that add up to the point's squared length would point to each other."""
    return None if error + chain.error == dot(chain.given.point, chain.given.point) else error


class Projection(Kind[Given]):
    headline = "error"
    pool = (1_000, 3_000)
    shapes = {
        "easy": [Shape(dimensions=2, directions=1, variant="whole")],
        "medium": [
            Shape(dimensions=2, directions=1, variant="decimals"),
            Shape(dimensions=3, directions=1, variant="whole"),
        ],
        "hard": [
            Shape(dimensions=3, directions=2, variant="whole"),
            Shape(dimensions=4, directions=2, variant="whole"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        size = shape.dimensions
        if shape.directions >= size or (shape.variant == "decimals" and size > 2):
            raise kit.InputError(
                "A projection needs fewer directions than dimensions, and decimals need the plane."
            )
        if shape.variant == "decimals":
            along = whole_data.turned(rng, rng.choice(((1, 2), (1, 3))))
            return Given(point(*whole_data.wholes(rng, 2, -9, 9)), (point(*along),))
        basis = [whole_data.direction(rng, size, 4 if size == 2 else 2)]
        if shape.directions > 1:
            basis.append(whole_data.direction(rng, size, 2, basis))
        # The residue lies along what is left.
        rest = matrices.null_space(tuple(point(*each) for each in basis))
        across = matrices.combination(point(*(rng.choice((-1, 1)) for _ in rest)), tuple(rest))
        basis.append([int(entry) for entry in matrices.primitive(across)])
        weights = [whole_data.signed(rng, 1, 5 if size == 2 else 3) for _ in basis]
        vectors = tuple(point(*each) for each in basis[:-1])
        return Given(point(*whole_data.mixed(weights, basis)), vectors)

    def validate(self) -> None:
        directions = self.given.directions
        for number, direction in enumerate(directions, 1):
            if not any(direction):
                raise kit.InputError(
                    f"Direction {number} is the zero vector, which has none.", "directions"
                )
        for (i, a), (j, b) in combinations(enumerate(directions, 1), 2):
            if dot(a, b):
                raise kit.InputError(
                    f"Directions {i} and {j} are not orthogonal: their dot product is {dot(a, b)}. "
                    "Give directions at right angles, exactly and of any length.",
                    "directions",
                )

    def fit(self, shape: Shape) -> bool:
        vectors = [[int(entry) for entry in each] for each in self.given.directions]
        return (
            max(map(abs, self.given.point)) <= _LARGEST + 4 * (shape.dimensions == 2)
            and not any(is_square(inner(each, each)) for each in vectors)
            and is_whole(self.projection) == (shape.variant == "whole")
        )

    @step
    def products(self) -> Point:
        return matrices.applied(self.given.directions, self.given.point)

    @step
    def squares(self) -> Point:
        return tuple(dot(each, each) for each in self.given.directions)

    @step
    def divisors(self) -> list[tuple[Exact, Exact]]:
        """Two numbers for each direction: the divisor of its dot product, and its own divisor."""
        return [(sqrt(square), sqrt(square)) for square in self.squares]

    @part("numbers", items=lambda s: kit.subscripted("c", "c", len(s.squares)))
    def coefficients(self) -> list[Exact]:
        return [
            exact(p / length) for p, (length, _) in zip(self.products, self.divisors, strict=True)
        ]

    @step
    def multiples(self) -> Point:
        pairs = zip(self.coefficients, self.divisors, strict=True)
        return tuple(_rational(coefficient / length) for coefficient, (_, length) in pairs)

    @part("point", symbol=r"\mathbf p")
    def projection(self) -> Point:
        return matrices.combination(self.multiples, self.given.directions)

    @part("point", symbol=r"\mathbf r")
    def residue(self) -> Point:
        return matrices.difference(self.given.point, tuple(map(_rational, self.projection)))

    @part(
        "number", symbol=r"\lVert\mathbf r\rVert^2", between=_believable, as_option=_unless_the_rest
    )
    def error(self) -> Q:
        residue = tuple(map(_rational, self.residue))
        return dot(residue, residue)

    @mistake("divisors")
    def not_unit(self) -> list[tuple[Exact, Exact]]:
        return [(Q(1), Q(1)) for _ in self.squares]

    @mistake("divisors")
    def divided_by_square(self) -> list[tuple[Exact, Exact]]:
        return [(square, Q(1)) for square in self.squares]

    @mistake("error")
    def unsquared(self) -> Q:
        return rough_sqrt(self.error)

    @mistake("error")
    def projection_for_residue(self) -> Q:
        return dot(self.projection, self.projection)

    @mistake("residue")
    def residue_reversed(self) -> Point:
        return matrices.scaled(self.residue, -1)
