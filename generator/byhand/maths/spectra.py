"""Eigenvalues and eigenvectors of a symmetric matrix: exact where that is short, else numerical."""

from functools import cached_property
from math import isqrt
from typing import NamedTuple

import mpmath
import sympy

from byhand import limits
from byhand.errors import InputError
from byhand.maths import matrices
from byhand.maths.exact import ZERO, Exact, Point, Q, approximate, exact, rounded, sqrt, total
from byhand.maths.matrices import Matrix
from byhand.maths.points import dot

# Past this rank nobody factorises a characteristic polynomial.
_MOST_FACTORISED = 6
# A root of a longer number is no short exact form.
_LONGEST_RADICAND = 10**7
_ROOT_PLACES = 80
# Our own context, as mpmath's global one is shared with sympy and between threads.
_FLOATS = mpmath.MPContext()
_FLOATS.dps = 30
# The relative error of a numerical eigenvector, and the most that may be left in its value.
_NOISE = Q(1, 10 ** (_FLOATS.dps - 2))
_ACCURACY = Q(1, 10**9)


def close_root(square: Q) -> Q:
    """A square root that is far more accurate than anything printed, and exact if rational."""
    top, bottom = int(square.numerator), int(square.denominator)
    return Q(isqrt(top * bottom * 100**_ROOT_PLACES), bottom * 10**_ROOT_PLACES)


def roughly(value: Exact) -> Q:
    """Rounds a value with no short exact form: to 12 places, or to 12 digits if it is small."""
    near = approximate(value)
    zeros = len(str(int(1 / abs(near)))) - 1 if 0 < abs(near) < 1 else 0
    return rounded(near, limits.PLACES + zeros)


def rough_over_root(vector: Point, square: Q) -> Point:
    root = close_root(square)
    # Noise beside the largest entry stands for 0.
    floor = max(map(abs, vector)) / 10**limits.PLACES
    return tuple(roughly(entry / root) if abs(entry) > floor else ZERO for entry in vector)


class Root(NamedTuple):
    """An eigenvalue. `near` is what to calculate with, and `value` what to give as the answer."""

    near: Q
    value: Exact
    is_rational: bool = True
    is_exact: bool = True


def _quadratic_roots(added: Q, multiplied: Q) -> list[Root]:
    square = added**2 / 4 - multiplied
    if square < 0:
        raise ArithmeticError("a matrix that is not symmetric has complex eigenvalues")
    half, gap = added / 2, close_root(square)
    pair = (half + gap, half - gap)
    if gap**2 == square:
        return [Root(near, near) for near in pair]
    if square.numerator * square.denominator >= _LONGEST_RADICAND:
        return [Root(near, roughly(near), False, False) for near in pair]
    surds = (total((half, sqrt(square))), total((half, -sqrt(square))))
    return [Root(near, surd, False) for near, surd in zip(pair, surds, strict=True)]


def _polynomial(rows: Matrix, degree: int) -> Point:
    """The leading coefficients of det(tI - A), by Newton's identities."""
    sums: list[Q] = []
    coefficients, power = [Q(1)], rows
    for order in range(1, degree + 1):
        power = matrices.product(power, rows) if sums else rows
        sums.append(matrices.trace(power))
        coefficients.append(-dot(tuple(coefficients), tuple(reversed(sums))) / order)
    return tuple(coefficients)


def _factors(polynomial: Point) -> list[Point]:
    if len(polynomial) <= 3:
        return [polynomial] if polynomial[1:] else []
    _, found = sympy.Poly(polynomial, sympy.Dummy(), domain=sympy.QQ).factor_list()
    return [
        tuple(map(exact, factor.monic().all_coeffs()))
        for factor, repeats in found
        for _ in range(repeats)
    ]


class Block:
    """Coordinates that the matrix ties to each other and to no others."""

    def __init__(self, rows: Matrix, positions: list[int]) -> None:
        self.positions = positions
        self.rows = matrices.submatrix(rows, positions)
        self.rank = matrices.rank(self.rows)
        self.zeros = len(positions) - self.rank
        # The characteristic polynomial without its roots at 0, highest power first; its factors.
        self.polynomial = _polynomial(self.rows, self.rank) if self.rank <= _MOST_FACTORISED else ()
        self.factors = _factors(self.polynomial)
        self.is_numerical = not self.polynomial or any(len(factor) > 3 for factor in self.factors)
        roots = self._numerical_roots() if self.is_numerical else self._closed_roots()
        self.roots = sorted(roots + [Root(ZERO, ZERO)] * self.zeros, key=lambda root: -root.near)

    def _closed_roots(self) -> list[Root]:
        return [
            root
            for _, b, *c in self.factors
            for root in (_quadratic_roots(-b, c[0]) if c else [Root(-b, -b)])
        ]

    @cached_property
    def _numerical(self) -> list[tuple[Q, Point]]:
        """The eigenpairs whose values are not 0, largest first."""
        entries = [[_FLOATS.fdiv(*map(int, x.as_integer_ratio())) for x in r] for r in self.rows]
        _, columns = _FLOATS.eigsy(_FLOATS.matrix(entries))
        unit = 10**_FLOATS.dps
        vectors = [tuple(Q(int(x * unit), unit) for x in vector) for vector in columns.T.tolist()]
        # An exact Rayleigh quotient has about twice the right digits of its vector.
        pairs = [(dot(v, matrices.applied(self.rows, v)) / dot(v, v), v) for v in vectors]
        return sorted(sorted(pairs, key=lambda pair: -abs(pair[0]))[: self.rank], reverse=True)

    def _numerical_roots(self) -> list[Root]:
        return [Root(value, roughly(value), False, False) for value, _ in self._numerical]

    def check_accuracy(self, only_largest: bool) -> None:
        sizes = [abs(value) for value, _ in self._numerical] if self.is_numerical else [ZERO]
        least = max(sizes) if only_largest else min(sizes)
        if (_NOISE * max(sizes)) ** 2 > _ACCURACY * least * min(Q(1), least):
            raise InputError(
                "The eigenvalues are too large or too far apart in size to be found accurately. "
                "Rescale the features to like sizes."
            )

    def vectors(self, root: Root) -> list[Point]:
        """A basis of the root's eigenvectors: whole numbers if it is rational, else rough."""
        if root.is_rational:
            return matrices.null_space(matrices.shifted(self.rows, root.near))
        if self.is_numerical:
            return [v for value, v in self._numerical if _ties(value, root.near)]
        # Taking away each other eigenvalue in turn leaves only this one's eigenvectors.
        left = tuple(matrices.axis(i, len(self.rows)) for i in range(len(self.rows)))
        for other in {other.near for other in self.roots} - {root.near}:
            left = matrices.product(left, matrices.shifted(self.rows, other))
        columns, found = list(matrices.transposed(left)), []
        for _ in range(self.roots.count(root)):
            found.append(longest := max(columns, key=lambda column: dot(column, column)))
            along = matrices.scaled(longest, 1 / dot(longest, longest))
            columns = [
                matrices.difference(column, matrices.scaled(along, dot(column, longest)))
                for column in columns
            ]
        return found


def _ties(a: Q, b: Q) -> bool:
    return bool(abs(a - b) <= abs(a) / 10**limits.PLACES)


def _tied_positions(rows: Matrix) -> list[list[int]]:
    groups: list[list[int]] = []
    for i, row in enumerate(rows):
        joined = [group for group in groups if any(row[j] or rows[j][i] for j in group)]
        groups = [group for group in groups if group not in joined]
        groups.append(sorted([i, *(j for group in joined for j in group)]))
    return sorted(groups)


class Spectrum:
    """The eigenvalues and eigenvectors of a symmetric matrix.

    With `only_largest`, an eigenvalue that is tiny beside the largest may be noise.
    """

    def __init__(self, rows: Matrix, only_largest: bool = False) -> None:
        self.rows = rows
        self.blocks = [Block(rows, positions) for positions in _tied_positions(rows)]
        for block in self.blocks:
            block.check_accuracy(only_largest)
        self.roots = sorted((r for b in self.blocks for r in b.roots), key=lambda r: -r.near)
        self.values = tuple(root.value for root in self.roots)
        self.is_exact = all(root.is_exact for root in self.roots)
        self.is_numerical = any(block.is_numerical for block in self.blocks)

    def vectors(self, root: Root) -> list[Point]:
        """A basis of the eigenvectors: whole numbers for a rational root, else rough and unit."""
        found = []
        for block in self.blocks:
            own = next((r for r in block.roots if _ties(r.near, root.near)), None)
            for vector in block.vectors(own) if own else ():
                entries = dict(zip(block.positions, vector, strict=True))
                spread = tuple(entries.get(i, ZERO) for i in range(len(self.rows)))
                found.append(spread if own and own.is_rational else rough_unit(spread))
        return found


def rough_unit(vector: Point) -> Point:
    found = rough_over_root(vector, dot(vector, vector))
    return found if next(filter(None, found)) > 0 else matrices.scaled(found, -1)
