"""Exact solutions of linear equations whose matrix is symmetric and positive semi-definite."""

from typing import NamedTuple

from byhand.maths import matrices
from byhand.maths.exact import ZERO, Point, Q
from byhand.maths.matrices import Matrix


class RowStep(NamedTuple):
    """Equation `target` becomes `keep` times itself, less `take` times equation `source`."""

    target: int
    source: int
    keep: int
    take: int
    # The new coefficients, and then the right-hand side.
    row: Point


def row_steps(system: Matrix, right: Point) -> tuple[list[RowStep], list[Point]]:
    """Eliminate as a person does, in whole multiples. Return the steps and the last equations.

    The matrix must be invertible. It is meant for print: its numbers grow fast with its size.
    """
    rows = [(*row, value) for row, value in zip(system, right, strict=True)]
    steps = []
    for source in range(len(rows)):
        for target in range(source + 1, len(rows)):
            if ratio := rows[target][source] / rows[source][source]:
                keep, take = int(ratio.denominator), int(ratio.numerator)
                pairs = zip(rows[target], rows[source], strict=True)
                rows[target] = tuple(keep * own - take * other for own, other in pairs)
                steps.append(RowStep(target, source, keep, take, rows[target]))
    return steps, rows


def shortest_solution(system: Matrix, right: Point) -> Point:
    """Return the pseudo-inverse of `system` times `right`, which is the solution if there is one.

    Of the vectors that come nearest to solving the equations it is the shortest, so it is a
    combination of the matrix's rows.
    """
    if (solution := matrices.only_solution(system, right)) is not None:
        return solution
    reductions = zip(system, matrices.eliminate(system), strict=True)
    if not (basis := tuple(row for row, reduction in reductions if reduction.is_new)):
        return (ZERO,) * len(system)
    within = matrices.product(matrices.product(basis, system), matrices.transposed(basis))
    return matrices.combination(shortest_solution(within, matrices.applied(basis, right)), basis)


def is_singular(system: Matrix) -> bool:
    return matrices.rank(system) < len(system)


def has_eigenvalues_above(system: Matrix, floor: Q) -> bool:
    """Whether every eigenvalue is above `floor`: the shifted matrix then has positive pivots."""
    reductions = matrices.eliminate(matrices.shifted(system, floor))
    return all(reduction.left[i] > 0 for i, reduction in enumerate(reductions))


def with_diagonal(system: Matrix, added: Point) -> Matrix:
    """Return the matrix with these numbers added along its diagonal."""
    return tuple([(*row[:i], row[i] + added[i], *row[i + 1 :]) for i, row in enumerate(system)])
