"""The projection and residue of a point, or of a whole data set, on orthogonal directions."""

from collections.abc import Hashable
from functools import cached_property
from itertools import combinations
from math import ceil, isqrt
from operator import truediv
from typing import Annotated

from byhand import kit
from byhand.kit import Exact, Point, Q, mistake, part, step
from byhand.kit.expressions import without_roots
from byhand.maths import matrices
from byhand.maths.exact import approximate, exact, rough_sqrt, sqrt
from byhand.maths.matrices import Matrix
from byhand.maths.points import dot, mean, point
from byhand.maths.spectra import Spectrum

from .. import whole_data
from ..base import Kind, is_whole
from ..whole_data import inner, is_square

_LARGEST = 12


class Given(kit.Givens):
    point: kit.OnePoint = ()
    directions: Annotated[
        tuple[Point, ...],
        kit.Input(
            lambda raw: kit.read_matrix(without_roots(raw)),
            'orthogonal vectors such as "(1,1,0) (1,-1,2)"; '
            "if left out, the first principal component of the points",
            spatial=True,
        ),
    ] = ()
    points: Annotated[
        tuple[Point, ...], kit.described(kit.Points, "a data set, for the residue of every point")
    ] = ()


class Shape(kit.BaseShape, frozen=True):
    most = {"dimensions": 5, "directions": 2}
    least = {"dimensions": 2}

    dimensions: int = 0
    directions: int = 0
    # "whole" or "decimals": the projection's coordinates. "residues" projects a data set.
    variant: str = ""


def _rational(value: Exact) -> Q:
    """A student's own coefficient times a unit vector may keep a root."""
    return approximate(exact(value))


def _is_rough(chain: "Projection") -> bool:
    return chain.is_rough


def _believable(chain: "Projection") -> tuple[int, int]:
    """No error exceeds the point's squared length. Among the options, the error's own root would
    point to it, so that is kept out where there is room above it."""
    error = chain.error or 0
    least = isqrt(int(error)) + 1 if error > 7 else 0
    return least, ceil(dot(chain.given.point, chain.given.point))


def _unless_the_rest(chain: "Projection", error: Q) -> Q | None:
    """Two options that add up to the point's squared length would point to each other."""
    return (
        None if error + (chain.error or 0) == dot(chain.given.point, chain.given.point) else error
    )


def _centred_points(rng: kit.Rng, basis: list[list[int]]) -> tuple[Point, ...]:
    """Draws four points with the mean 0, which spread less along the last of `basis`."""
    while True:
        sizes = [3] * (len(basis) - 1) + [2]
        rows = [[whole_data.signed(rng, 1, size) for size in sizes] for _ in range(3)]
        rows.append([-sum(column) for column in zip(*rows, strict=True)])
        *along, across = (inner(column, column) for column in map(list, zip(*rows, strict=True)))
        if all(rows[-1]) and across < min(along):
            return tuple(point(*whole_data.mixed(row, basis)) for row in rows)


class Projection(Kind[Given]):
    headline = "error"
    variants = ("residues",)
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
        vectors = tuple(point(*each) for each in basis[:-1])
        if shape.variant == "residues":
            return Given(directions=vectors, points=_centred_points(rng, basis))
        weights = [whole_data.signed(rng, 1, 5 if size == 2 else 3) for _ in basis]
        return Given(point(*whole_data.mixed(weights, basis)), vectors)

    def validate(self) -> None:
        if not (self.given.point or self.given.points):
            raise kit.InputError(
                'Give a point such as "(3, 4)", or the points of a data set.', "point"
            )
        if not (directions := self.given.directions):
            self._validate_component()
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

    def _validate_component(self) -> None:
        ask = 'Give the directions to project onto, such as "(1, 1)".'
        if self.spectrum is None:
            raise kit.InputError(ask, "directions")
        if self.given.point and any(self.mean):
            raise kit.InputError(
                "The points have to be centred for their component, so it is not clear where the "
                "single point lies. Leave it out, centre them all, or give the directions.",
                "point",
            )
        if self.spectrum.vectors(self.spectrum.roots[0])[1:]:
            raise kit.InputError(
                "These points have no single first principal component, since the largest "
                f"eigenvalue of their covariance matrix is repeated. {ask}",
                "directions",
            )

    def fit(self, shape: Shape) -> bool:
        vectors = [[int(entry) for entry in each] for each in self.given.directions]
        if points := self.given.points:
            largest = max(abs(entry) for each in points for entry in each)
            return (
                largest <= _LARGEST and len(set(points)) == len(points) and is_whole(self.residues)
            )
        return (
            max(map(abs, self.given.point)) <= _LARGEST + 4 * (shape.dimensions == 2)
            and not any(is_square(inner(each, each)) for each in vectors)
            and is_whole(self.projection) == (shape.variant == "whole")
        )

    def identity(self) -> Hashable:
        given = self.given
        return given.point, given.directions, *sorted(given.points)

    @cached_property
    def mean(self) -> Point:
        return mean(self.given.points)

    @cached_property
    def data(self) -> tuple[Point, ...]:
        """The points that are projected. For their own first component, they are centred."""
        if self.given.directions:
            return self.given.points
        return tuple(matrices.difference(each, self.mean) for each in self.given.points)

    @cached_property
    def spectrum(self) -> Spectrum | None:
        """That of the points' covariance matrix, where no directions are given."""
        if self.given.directions or not self.data:
            return None
        scatter = matrices.gram(matrices.transposed(self.data))
        return Spectrum(matrices.divided(scatter, len(self.data)), only_largest=True)

    @cached_property
    def directions(self) -> Matrix:
        if self.spectrum is None:
            return self.given.directions
        vector = self.spectrum.vectors(self.spectrum.roots[0])[0]
        return (vector if next(filter(None, vector)) > 0 else matrices.scaled(vector, -1),)

    @property
    def is_rough(self) -> bool:
        """Whether the direction is an eigenvector that had to be rounded."""
        return self.spectrum is not None and not self.spectrum.roots[0].is_rational

    @step
    def products(self) -> Point:
        return self.given.point and matrices.applied(self.directions, self.given.point)

    @step
    def squares(self) -> Point:
        return tuple(dot(each, each) for each in self.directions)

    @step
    def divisors(self) -> list[tuple[Exact, Exact]]:
        """Two numbers for each direction: the divisor of its dot product, and its own divisor."""
        return [(sqrt(square), sqrt(square)) for square in self.squares]

    @part("numbers", items=lambda s: kit.subscripted("c", "c", len(s.squares)), rough=_is_rough)
    def coefficients(self) -> list[Exact] | None:
        if not self.given.point:
            return None
        return [
            exact(p / length) for p, (length, _) in zip(self.products, self.divisors, strict=True)
        ]

    @step
    def multiples(self) -> Point:
        pairs = zip(self.coefficients or (), self.divisors, strict=False)
        return tuple(_rational(coefficient / length) for coefficient, (_, length) in pairs)

    @part("point", symbol=r"\mathbf p", rough=_is_rough)
    def projection(self) -> Point | None:
        multiples = self.multiples
        return matrices.combination(multiples, self.directions) if multiples else None

    @part("point", symbol=r"\mathbf r", rough=_is_rough)
    def residue(self) -> Point | None:
        projection = tuple(map(_rational, self.projection or ()))
        return matrices.difference(self.given.point, projection) or None

    @part(
        "number",
        symbol=r"\lVert\mathbf r\rVert^2",
        between=_believable,
        as_option=_unless_the_rest,
        rough=_is_rough,
    )
    def error(self) -> Q | None:
        residue = tuple(map(_rational, self.residue or ()))
        return dot(residue, residue) if residue else None

    @step
    def all_multiples(self) -> list[Point]:
        """For each point of the data set, the multiple of each direction in its projection."""
        products = (matrices.applied(self.directions, each) for each in self.data)
        return [tuple(map(truediv, row, self.squares)) for row in products]

    @step
    def projections(self) -> list[Point]:
        return [matrices.combination(row, self.directions) for row in self.all_multiples]

    @part(
        "points",
        marks=2,
        ask=lambda s: len(s.given.points) <= 12,
        items=lambda s: s.names,
        rough=_is_rough,
    )
    def residues(self) -> list[Point] | None:
        return list(map(matrices.difference, self.data, self.projections)) or None

    @part("number", ask=False, rough=_is_rough)
    def total_error(self) -> Q | None:
        residues = [tuple(map(_rational, each)) for each in self.residues or ()]
        return sum((dot(each, each) for each in residues), Q(0)) if residues else None

    @part("number", rough=_is_rough)
    def mean_error(self) -> Q | None:
        return self.total_error and self.total_error / len(self.given.points)

    @mistake("divisors")
    def not_unit(self) -> list[tuple[Exact, Exact]] | None:
        return [(Q(1), Q(1)) for _ in self.squares] if self.given.point else None

    @mistake("divisors")
    def divided_by_square(self) -> list[tuple[Exact, Exact]] | None:
        return [(square, Q(1)) for square in self.squares] if self.given.point else None

    @mistake("error")
    def unsquared(self) -> Q | None:
        return self.error and rough_sqrt(self.error)

    @mistake("error")
    def projection_for_residue(self) -> Q | None:
        return dot(self.projection, self.projection) if self.projection else None

    @mistake("residue")
    def residue_reversed(self) -> Point | None:
        return self.residue and matrices.scaled(self.residue, -1)

    @mistake("all_multiples")
    def not_unit_for_any(self) -> list[Point] | None:
        return [matrices.applied(self.directions, each) for each in self.data] or None

    @mistake("residues")
    def projections_for_residues(self) -> list[Point] | None:
        return self.projections or None

    @mistake("mean_error")
    def not_averaged(self) -> Q | None:
        return self.total_error
