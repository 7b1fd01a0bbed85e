"""The results of honest working that was rounded along the way."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from byhand.authoring.outcome import alike
from byhand.maths import lloyd
from byhand.maths.exact import Exact, Point, Q, approximate, rough_sqrt, rounded, terms, total
from byhand.maths.points import rough_euclidean, squared_gaps
from byhand.record.problem import PartType

# The values of the parts before the one in hand.
Known = Sequence[tuple[PartType, Any]]


def all_rounded(value: Any, places: int) -> Any:
    if isinstance(value, tuple):
        return tuple(all_rounded(entry, places) for entry in value)
    return rounded(value, places)


def _sum_rounded(values: Iterable[Exact], places: int) -> Exact:
    return total(rounded(value, places) for value in values)


def by_terms(value: Any, places: int, whole_terms: bool) -> Any:
    """A sum of roots or powers of e, with each of those (or each whole term) rounded first."""
    if isinstance(value, tuple):
        return tuple(by_terms(entry, places, whole_terms) for entry in value)
    if isinstance(value, Q):
        return value
    if whole_terms:
        return _sum_rounded((factor * approximate(rest) for factor, rest in terms(value)), places)
    return total(factor * rounded(rest, places) for factor, rest in terms(value))


def _clusterings(given: Any, known: Known) -> Iterator[tuple[tuple[int, ...], tuple[Point, ...]]]:
    """Each assignment and centres, given or worked out, that an objective could be of."""
    points = given.listed_points()
    assignments = [value for type, value in known if type in ("assignment", "groups")]
    tables = [value for type, value in known if type == "points"]
    for assignment in filter(None, [*assignments, getattr(given, "assignment", ())]):
        if len(assignment) == len(points):
            means = lloyd.update(points, assignment, [points[0]] * max(assignment)).centres
            for centres in dict.fromkeys([*tables, getattr(given, "centres", ()), means]):
                fits = len(centres) >= max(assignment) and len(centres[0]) == len(points[0])
                if fits and all(isinstance(x, Q) for centre in centres for x in centre):
                    yield assignment, centres


def objectives(given: Any, known: Known, value: Exact, places: int) -> Iterator[Exact]:
    """If `value` is a sum of distances to centres, that sum with its usual steps rounded."""
    points = given.listed_points()
    for assignment, exact_centres in _clusterings(given, known):
        if not isinstance(value, Q):
            lengths = lloyd.measure(points, assignment, exact_centres, rough_euclidean)
            if alike(lengths.objective, value, 10):
                yield _sum_rounded(lengths.costs, places)
        elif lloyd.measure(points, assignment, exact_centres).objective == value:
            for centres in dict.fromkeys([exact_centres, all_rounded(exact_centres, places)]):
                measure = lloyd.measure(points, assignment, centres)
                pairs = zip(points, assignment, strict=True)
                gaps = [gap for p, j in pairs for gap in squared_gaps(p, centres[j - 1])]
                squares = [rounded(rough_sqrt(cost), places) ** 2 for cost in measure.costs]
                yield measure.objective
                yield total(squares)
                for addends in (measure.costs, gaps, measure.cluster_costs, squares):
                    yield _sum_rounded(addends, places)
