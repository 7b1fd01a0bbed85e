"""The cost of swapping a medoid for another point, which is the move that PAM tries."""

from typing import Annotated

from byhand import kit, limits
from byhand.kit import Exact, Point, mistake, part, step
from byhand.maths import lloyd
from byhand.maths.exact import sign, total
from byhand.maths.points import cityblock, rough_euclidean

from .. import base, mistakes
from ..algorithms.metrics import DISTANCES
from ..pair_givens import most_points
from ..runs import RunGiven

_SWAP = 'for the cost of a PAM swap, the medoid to give up and its replacement, as "(7,4) (7,3)"'


class Given(RunGiven):
    metric: kit.Metric = "cityblock"
    swap: Annotated[tuple[Point, ...], kit.described(kit.Centres, _SWAP, unordered=False)] = ()

    def check_size(self) -> None:
        roots = self.metric == "euclidean" and len(self.points[0]) > 1
        limits.at_most(len(self.points), most_points(roots), "points", "points")


class Swap(base.Kind[Given]):
    headline = "swap_cost"

    def validate(self) -> None:
        given = self.given
        given.check_size()
        if given.assignment or not given.centres:
            raise kit.InputError(
                "A swap starts from medoids. Give them as centres, and no assignment.", "centres"
            )
        if len(given.swap) != 2:
            raise kit.InputError(f"In swap: two points are needed. Give, {_SWAP}.", "swap")
        leaving, joining = given.swap
        if leaving not in given.centres:
            raise kit.InputError(
                "In swap: the first point is not one of the centres. Give first the medoid that "
                "is given up.",
                "swap",
            )
        if joining in given.centres or joining not in given.points:
            raise kit.InputError(
                "In swap: the second point must be one of the points, and not a medoid already.",
                "swap",
            )

    @step
    def distance(self) -> lloyd.Distance:
        return DISTANCES[self.given.metric]

    @step
    def before(self) -> lloyd.Assign:
        return lloyd.assign(self.given.points, self.given.centres, distance=self.distance)

    @part("number", symbol=r"<< our.objective >>_{\text{old}}")
    def objective_before(self) -> Exact:
        return self.before.objective

    @step
    def medoids(self) -> tuple[Point, ...]:
        (leaving, joining), centres = self.given.swap, self.given.centres
        place = centres.index(leaving)
        return *centres[:place], joining, *centres[place + 1 :]

    @step
    def after(self) -> lloyd.Assign:
        given = self.given
        return lloyd.assign(
            given.points, self.medoids, self.before.assignment, given.ties, self.distance
        )

    @part("number", symbol=r"<< our.objective >>_{\text{new}}")
    def objective_after(self) -> Exact:
        return self.after.objective

    @part("number", marks=2)
    def swap_cost(self) -> Exact:
        return total((self.objective_after, -self.objective_before))

    @part("choice", options=lambda _: kit.worded("yes", "no"))
    def swapped(self) -> int:
        return 1 if sign(self.swap_cost) < 0 else 2

    @mistake("objective_after")
    def not_reassigned(self) -> Exact:
        points, old = self.given.points, self.before.assignment
        return lloyd.measure(points, old, self.medoids, self.distance).objective

    @mistake("swap_cost")
    def old_minus_new(self) -> Exact:
        return -self.swap_cost

    squared = mistakes.squared("distance", lambda s: lambda a, b: s.distance(a, b) ** 2)
    other_metric = mistakes.other_metric(
        "distance", lambda s: rough_euclidean if s.given.metric == "cityblock" else cityblock
    )
