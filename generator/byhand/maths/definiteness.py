"""Whether a matrix is symmetric and positive semi-definite, with the proof either way."""

from itertools import combinations, product
from typing import Literal, NamedTuple

from byhand.maths.exact import Point, Q
from byhand.maths.matrices import Matrix, applied, axis, difference, primitive, scaled
from byhand.maths.points import dot, point

# Up to this size a witness with entries from -2 to 2 is looked for, as one would by hand.
_SEARCHED = 3


class Square(NamedTuple):
    """`weight` times the square of the dot product of `form` and u: one term of u'Au."""

    weight: Q
    form: Point


class Finding(NamedTuple):
    reason: Literal["not-square", "asymmetric", "diagonal", "negative", "squares"]
    # The row and column of the entry at fault, from 0.
    entry: tuple[int, int] = (0, 0)
    # A vector u with u'Au below 0.
    witness: Point = ()
    # Their sum is u'Au. There are none for a matrix that has no such sum without a swap of axes.
    squares: tuple[Square, ...] = ()

    @property
    def valid(self) -> bool:
        return self.reason == "squares"


def quadratic_form(rows: Matrix, vector: Point) -> Q:
    return dot(vector, applied(rows, vector))


def _completed(rows: Matrix) -> tuple[tuple[Square, ...], Point]:
    """Completes the square. Gives the squares, and a vector that makes the form negative."""
    size = len(rows)
    rest, basis = list(rows), [axis(i, size) for i in range(size)]
    squares, witness = [], point()
    for i in range(size):
        row, pivot = rest[i], rest[i][i]
        if not pivot and any(row):
            # The form is linear in this coordinate, so enough of it outweighs any other.
            j = next(j for j, entry in enumerate(row) if entry)
            enough = (abs(rest[j][j]) + 1) / row[j]
            return (), difference(basis[j], scaled(basis[i], enough))
        if pivot:
            squares.append(Square(pivot, form := scaled(row, 1 / pivot)))
            witness = witness or (basis[i] if pivot < 0 else ())
            for j in range(i + 1, size):
                rest[j] = difference(rest[j], scaled(row, form[j]))
                basis[j] = difference(basis[j], scaled(basis[i], form[j]))
    return tuple(squares), witness


def _plainest(rows: Matrix, witness: Point) -> Point:
    witness = primitive(witness)
    if len(rows) > _SEARCHED or max(map(abs, witness)) <= 5:
        return witness
    small = (point(*entries) for entries in product((1, 0, -1, 2, -2), repeat=len(rows)))
    return primitive(next((u for u in small if quadratic_form(rows, u) < 0), witness))


def examine(rows: Matrix) -> Finding:
    size = len(rows)
    if len(rows[0]) != size:
        return Finding("not-square")
    for i, j in combinations(range(size), 2):
        if rows[i][j] != rows[j][i]:
            return Finding("asymmetric", (i, j))
    for i in range(size):
        if rows[i][i] < 0:
            return Finding("diagonal", (i, i), axis(i, size))
    squares, witness = _completed(rows)
    if witness:
        return Finding("negative", witness=_plainest(rows, witness), squares=squares)
    return Finding("squares", squares=squares)
