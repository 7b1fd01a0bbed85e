"""Ways to measure the distance between two points, term by term."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from byhand.maths.exact import ZERO, Exact, Point, Q, sqrt
from byhand.maths.points import cityblock, euclidean

DISTANCES: dict[str, Callable[[Point, Point], Exact]] = {
    "cityblock": cityblock,
    "euclidean": euclidean,
}
MEASURES = ("euclidean", "cityblock", "hamming", "weighted")


class Distance(Struct, frozen=True):
    # What each coordinate adds to the sum.
    terms: tuple[Q, ...]
    sum: Q
    value: Exact


def distance(measure: str, gaps: Point, weights: Sequence[Q] = ()) -> Distance:
    """One of `MEASURES`, from the differences of the coordinates."""
    if measure == "cityblock":
        terms = [abs(gap) for gap in gaps]
    elif measure == "hamming":
        terms = [Q(1) if gap else ZERO for gap in gaps]
    elif measure == "weighted":
        terms = [weight * gap**2 for weight, gap in zip(weights, gaps, strict=True)]
    else:
        terms = [gap**2 for gap in gaps]
    added = sum(terms, ZERO)
    rooted = measure in ("euclidean", "weighted")
    return Distance(tuple(terms), added, sqrt(added) if rooted else added)
