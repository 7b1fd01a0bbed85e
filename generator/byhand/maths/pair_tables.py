"""Square tables that hold a value for every pair of points."""

from collections.abc import Callable, Sequence
from itertools import combinations, combinations_with_replacement
from typing import TypeAlias

from byhand import limits
from byhand.errors import InputError
from byhand.maths.exact import ZERO, Exact, Point

Table: TypeAlias = tuple[tuple[Exact, ...], ...]


def pair_table(points: Sequence[Point], value: Callable[[Point, Point], Exact]) -> Table:
    """The table of a symmetric function."""
    rows = [[ZERO] * len(points) for _ in points]
    for i, j in combinations_with_replacement(range(len(points)), 2):
        rows[i][j] = rows[j][i] = value(points[i], points[j])
    return tuple(map(tuple, rows))


def check_points_or_table(
    points: Sequence[Point], table: Table, name: str, most: int = limits.PAIRED_POINTS
) -> None:
    """A problem has either points or the symmetric table called `name`, of a size that prints."""
    if bool(points) == bool(table):
        raise InputError(
            f'Give either points, such as "1, 2, 6", or {name}, '
            "with a row and a column for each point, but not both.",
            name,
        )
    limits.at_most(len(points or table), most, "points", name if table else "points")
    if table and len(table[0]) != len(table):
        raise InputError(
            f"In {name}: the table is {len(table)} by {len(table[0])}. "
            "Give a row and a column for each point.",
            name,
        )
    for i, j in combinations(range(len(table)), 2):
        if table[i][j] != table[j][i]:
            raise InputError(
                f"In {name}: row {i + 1}, column {j + 1} is {table[i][j]}, but "
                f"row {j + 1}, column {i + 1} is {table[j][i]}. Make the table symmetric.",
                name,
            )
