"""The mistakes that several kinds share, each with its sentence.

A kind names the link that goes wrong, as in `unsquared = mistakes.unsquared("after")`. Where a
mistake takes a function, that gets the chain and gives the wrong value, or None.
"""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import structs

from byhand.kit import Q, Slip, mistake
from byhand.maths import lloyd
from byhand.maths.exact import rough_sqrt, total
from byhand.maths.points import median

Work = Callable[[Any], Any]


def _shared(says: str, usual: Callable[[Any], Any] | None = None) -> Callable[..., Slip]:
    """`usual` turns the link's right value into the wrong one, unless the kind has its own way."""

    def declare(link: str, work: Work | None = None) -> Slip:
        def from_right(chain: Any) -> Any:
            right = getattr(chain, link)
            return usual(right) if usual and right is not None else None

        return mistake(link, says=says)(work or from_right)

    return declare


def roots(squares: lloyd.Measure | Sequence[Q]) -> Any:
    if not isinstance(squares, lloyd.Measure):
        return [rough_sqrt(square) for square in squares]
    costs = tuple(roots(squares.costs))
    return structs.replace(squares, costs=costs, objective=total(costs))


def _medians(update: lloyd.Update) -> lloyd.Update:
    pairs = zip(update.clusters, update.centres, strict=True)
    return structs.replace(update, centres=tuple(median(c) if c else kept for c, kept in pairs))


def mean_for_sum(link: str, work: Work | None = None) -> Slip:
    def averaged(chain: Any) -> Any:
        right = getattr(chain, link)
        return right and right / len(chain.given.points)

    says = "You divided by the number of points. The objective is a sum, not a mean."
    return mistake(link, says=says)(work or averaged)


# The objective and the update.
unsquared = _shared("You added the distances themselves. The objective adds their squares.", roots)
squared = _shared("You squared the distances. This objective adds the distances themselves.")
before_update = _shared("You measured to the << our.centres >> from before the update.")
stopped_early = _shared("You stopped too early. Go on until an assignment moves no point.")
sum_for_mean = _shared("You added up each cluster's points but did not divide by their number.")
median_for_mean = _shared("You took the median, where k-means takes the mean.", _medians)
unsorted = _shared("You took the middle of the list without sorting it.")
no_root = _shared("You left out the square root in a distance.")
other_metric = _shared("You mixed up the Euclidean and the cityblock distance.")

# Seeding.
unsquared_weights = _shared(
    "You weighed the points by their distances. k-means++ uses the squared distances."
)
last_centre = _shared("You measured to the last << our.centre >> chosen, not to the nearest one.")
uniform = _shared(
    "You gave the remaining points equal chances. Only the first draw is made that way."
)

# Distances in a kernel's feature space.
size_not_squared = _shared(
    "You divided the third term by the size of the cluster, not by its square."
)
dropped_third_term = _shared("You left out the third term, the cluster with itself.")
dropped_factor_two = _shared("You left out the factor $2$ in the second term.")
