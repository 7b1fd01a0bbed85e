"""Exact linear algebra on rows of numbers."""

from collections.abc import Sequence
from math import gcd, lcm
from typing import NamedTuple, TypeAlias

from byhand.maths.exact import ZERO, Exact, Point, Q, exact, sqrt, terms, total
from byhand.maths.points import dot

Matrix: TypeAlias = tuple[tuple[Exact, ...], ...]


def transposed(rows: Sequence[Sequence[Exact]]) -> Matrix:
    return tuple(zip(*rows, strict=True))


def scaled(vector: Sequence[Exact], factor: Exact) -> tuple[Exact, ...]:
    return tuple([exact(entry * factor) for entry in vector])


def divided(rows: Matrix, divisor: int | Q) -> Matrix:
    return tuple([tuple([entry / divisor for entry in row]) for row in rows])


def difference(a: Point, b: Point) -> Point:
    return tuple([x - y for x, y in zip(a, b, strict=True)])


def applied(rows: Matrix, vector: Point) -> Point:
    return tuple([dot(row, vector) for row in rows])


def combination(weights: Point, vectors: Matrix) -> Point:
    return applied(transposed(vectors), weights)


def product(a: Matrix, b: Matrix) -> Matrix:
    columns = transposed(b)
    return tuple([applied(columns, row) for row in a])


def gram(vectors: Matrix) -> Matrix:
    """The dot product of every pair."""
    return tuple([applied(vectors, vector) for vector in vectors])


def diagonal(rows: Matrix) -> Point:
    return tuple([row[i] for i, row in enumerate(rows)])


def trace(rows: Matrix) -> Q:
    return sum(diagonal(rows), ZERO)


def shifted(rows: Matrix, value: Q) -> Matrix:
    """Returns the matrix less `value` times the identity."""
    return tuple([(*row[:i], row[i] - value, *row[i + 1 :]) for i, row in enumerate(rows)])


def submatrix(rows: Matrix, positions: Sequence[int]) -> Matrix:
    return tuple([tuple([rows[i][j] for j in positions]) for i in positions])


def axis(position: int, size: int) -> Point:
    return tuple([Q(int(i == position)) for i in range(size)])


def primitive(vector: Point) -> Point:
    """The shortest whole-number multiple whose first entry other than 0 is positive."""
    common = lcm(*(int(entry.denominator) for entry in vector))
    whole = [int(entry * common) for entry in vector]
    divisor = gcd(*whole) * (1 if next(filter(None, whole), 0) > 0 else -1)
    return tuple([Q(entry, divisor) for entry in whole])


def over_root(vector: Point, square: Q) -> tuple[Exact, ...]:
    """Returns the vector divided by the root of `square`."""
    root = sqrt(square)
    return tuple([exact(root * (entry / square)) if entry else ZERO for entry in vector])


def dot_with_roots(a: Sequence[Exact], b: Sequence[Exact]) -> Exact:
    """A dot product that gathers like roots in `a` first, since each product in sympy is slow."""
    multiples: dict[Exact, list[Exact]] = {}
    for entry, other in zip(a, b, strict=True):
        for coefficient, root in terms(entry):
            multiples.setdefault(root, []).append(coefficient * other)
    return total(exact(root * total(each)) for root, each in multiples.items())


class Reduction(NamedTuple):
    """One row, less multiples of what was left of the rows above it."""

    # The position of a row above, and how many times what was left of it is taken away.
    multiples: tuple[tuple[int, Q], ...]
    left: Point

    @property
    def is_new(self) -> bool:
        return any(self.left)


def eliminate(rows: Matrix) -> list[Reduction]:
    done: list[Reduction] = []
    pivots: list[tuple[int, int]] = []
    for row in rows:
        multiples = []
        for above, column in pivots:
            if row[column]:
                kept = done[above].left
                multiples.append((above, times := row[column] / kept[column]))
                row = tuple([x - times * y for x, y in zip(row, kept, strict=True)])
        if any(row):
            pivots.append((len(done), next(j for j, entry in enumerate(row) if entry)))
        done.append(Reduction(tuple(multiples), row))
    return done


def rank(rows: Matrix) -> int:
    return sum(reduction.is_new for reduction in eliminate(rows))


def null_space(rows: Matrix) -> list[Point]:
    """A basis of whole-number vectors."""
    size = len(rows)
    # Each column carries a note of the columns that it is made of, which is left when it cancels.
    noted = tuple((*column, *axis(j, len(rows[0]))) for j, column in enumerate(transposed(rows)))
    return [primitive(row.left[size:]) for row in eliminate(noted) if not any(row.left[:size])]


def only_solution(rows: Sequence[Point], right: Sequence[Q]) -> Point | None:
    """The x with `rows` · x = `right`, or None unless there is exactly one."""
    augmented = tuple([(*row, value) for row, value in zip(rows, right, strict=True)])
    reduced = [reduction.left for reduction in eliminate(augmented) if reduction.is_new]
    solution = [Q(0)] * len(rows[0])
    if len(reduced) != len(solution):
        return None
    for *coefficients, value in reversed(reduced):
        pivot = next((j for j, entry in enumerate(coefficients) if entry), None)
        if pivot is None:
            return None
        solution[pivot] = (value - dot(tuple(coefficients), tuple(solution))) / coefficients[pivot]
    return tuple(solution)


def row_means(rows: Matrix) -> tuple[Exact, ...]:
    return tuple([exact(total(row) / len(row)) for row in rows])


def doubly_centred(rows: Matrix, means: Sequence[Exact], overall: Exact) -> Matrix:
    """A symmetric matrix less its row's and its column's mean, plus the mean of all entries."""
    return tuple(
        tuple(
            [total((entry, -own, -other, overall)) for entry, other in zip(row, means, strict=True)]
        )
        for row, own in zip(rows, means, strict=True)
    )
