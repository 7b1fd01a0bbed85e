"""What an objective comes to in honest working that was rounded along the way."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from byhand.kit import Exact, Point, Q
from byhand.maths import lloyd
from byhand.maths.exact import approximate, leaves, rough_sqrt, rounded, total
from byhand.maths.points import rough_euclidean, squared_gaps

_SAME = Q(1, 10**10)


def _sum_rounded(values: Iterable[Exact], places: int) -> Exact:
    return total(rounded(value, places) for value in values)


def _clusterings(
    given: Any, earlier: Sequence[Any]
) -> Iterator[tuple[tuple[int, ...], tuple[Point, ...]]]:
    """Each assignment and centres, given or worked out, that an objective could be of."""
    points = given.listed_points()
    known = [*earlier, getattr(given, "assignment", ()), getattr(given, "centres", ())]
    lists = [value for value in known if isinstance(value, tuple) and value]
    tables = [
        rows
        for rows in lists
        if isinstance(rows[0], tuple) and all(isinstance(x, Q) for x in leaves(rows))
    ]
    for assignment in lists:
        if len(assignment) == len(points) and all(type(j) is int for j in assignment):
            means = lloyd.update(points, assignment, [points[0]] * max(assignment)).centres
            for centres in dict.fromkeys([*tables, means]):
                if len(centres) >= max(assignment) and len(centres[0]) == len(points[0]):
                    yield assignment, centres


def objectives(given: Any, earlier: Sequence[Any], value: Exact, places: int) -> Iterator[Exact]:
    """Yields `value` as it comes out with rounded steps, if it is a sum of distances to centres."""
    points = given.listed_points()
    for assignment, exact_centres in _clusterings(given, earlier):
        if not isinstance(value, Q):
            lengths = lloyd.measure(points, assignment, exact_centres, rough_euclidean)
            if abs(lengths.objective - approximate(value)) <= _SAME:
                yield _sum_rounded(lengths.costs, places)
        elif lloyd.measure(points, assignment, exact_centres).objective == value:
            near = tuple(tuple(rounded(x, places) for x in centre) for centre in exact_centres)
            for centres in dict.fromkeys([exact_centres, near]):
                measure = lloyd.measure(points, assignment, centres)
                pairs = zip(points, assignment, strict=True)
                gaps = [gap for p, j in pairs for gap in squared_gaps(p, centres[j - 1])]
                squares = [rounded(rough_sqrt(cost), places) ** 2 for cost in measure.costs]
                yield measure.objective
                yield total(squares)
                for addends in (measure.costs, gaps, measure.cluster_costs, squares):
                    yield _sum_rounded(addends, places)
