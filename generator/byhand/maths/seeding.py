"""The weights that k-means++ and farthest-first seeding give to the points."""

from collections.abc import Sequence

from msgspec import Struct

from byhand.errors import InputError
from byhand.maths.exact import Exact, Point, exact, total
from byhand.maths.lloyd import Assign, assign


class Weighing(Struct, frozen=True):
    """Each point's squared distance to the nearest chosen centre."""

    nearest: Assign
    weights: tuple[Exact, ...]
    total: Exact


def weigh(points: Sequence[Point], chosen: Sequence[Point]) -> Weighing:
    if not chosen:
        raise InputError(
            "The first centre is drawn uniformly, with no weights. Use k of 2 or more."
        )
    nearest = assign(points, chosen)
    if not nearest.objective:
        raise InputError(
            "Every point lies on a centre that is already chosen, so no next centre can be drawn. "
            "Add a point that is not a centre."
        )
    return Weighing(nearest, nearest.costs, nearest.objective)


def shares(weights: Sequence[Exact]) -> tuple[Exact, ...]:
    """Weights scaled to add up to 1."""
    whole = total(weights)
    return tuple(exact(weight / whole) for weight in weights)
