"""The squared distance from a point to a cluster's mean, from kernel values alone."""

from functools import cache
from itertools import product

from byhand import kit
from byhand.kit import Exact, Point, Q, mistake, part, step
from byhand.maths import kernels
from byhand.maths.exact import total
from byhand.maths.pair_tables import Table, pair_table
from byhand.maths.points import mean, point, squared_distance

from .. import base, mistakes, tidy_means
from ..base import Shape

# Of a drawn point with itself.
_LARGEST_VALUE = 150


class Given(kit.Givens):
    cluster: kit.Points
    point: kit.OnePoint
    kernel: kit.KernelChoice = kernels.Kernel("linear")

    def listed_points(self) -> tuple[Point, ...]:
        return self.cluster


@cache
def _near_the_origin(dimensions: int, kernel: kernels.Kernel) -> list[Point]:
    grid = (point(*p) for p in product(range(-3, 4), repeat=dimensions))
    return [p for p in grid if kernel(p, p) <= _LARGEST_VALUE]


def _has_whole_mean(shape: Shape) -> bool:
    return shape.kernel == "linear" and shape.points != 2


class KernelDistance(base.Kind[Given]):
    headline = "squared_distance"
    shapes = {
        "easy": [
            Shape(points=3, dimensions=1, kernel="linear"),
            Shape(points=2, dimensions=2, kernel="linear"),
        ],
        "medium": [
            Shape(points=2, dimensions=2, kernel="polynomial"),
            Shape(points=3, dimensions=2, kernel="polynomial"),
        ],
        "hard": [
            Shape(points=3, dimensions=2, kernel="rbf"),
            Shape(points=2, dimensions=3, kernel="rbf"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        reach = 9 if shape.dimensions == 1 else 4 if shape.kernel == "linear" else 3
        kernel = kernels.Kernel("linear")
        if shape.kernel == "polynomial":
            kernel = kernels.Kernel("polynomial", 2, Q(rng.integer(1, 2)))
        if shape.kernel == "rbf":
            kernel = kernels.Kernel("rbf", sigma=Q(rng.integer(1, 2)))
            reach = 2 if shape.dimensions > 1 else 3
        # RBF values depend only on differences, so its points can lie anywhere.
        shift = rng.integer(0, 4) if shape.kernel == "rbf" else 0
        if shape.kernel == "polynomial" and 1 < shape.dimensions <= 3 and shape.points <= 5:
            near = _near_the_origin(shape.dimensions, kernel)
            points = tuple([rng.choice(near) for _ in range(shape.points + 1)])
        else:
            box = shift - reach, shift + reach
            points = kit.scattered(rng, shape.points + 1, shape.dimensions, *box)
        cluster = points[1:]
        if _has_whole_mean(shape):
            cluster = tidy_means.evened(cluster, [tuple(range(shape.points))], tidy_means.Shape())
        return Given(cluster, points[0], kernel)

    def validate(self) -> None:
        self.given.kernel.check(self.given.cluster)

    def fit(self, shape: Shape) -> bool:
        kernel, points = self.given.kernel, (self.given.point, *self.given.cluster)
        if kernel.name == "rbf":
            # Beyond this a kernel value is too small to show in a rounded answer.
            return all(kernel.inner(points[0], p) <= 3 * kernel.width for p in points)
        if not (
            tidy_means.are_distinct(points) and all(kernel(p, p) <= _LARGEST_VALUE for p in points)
        ):
            return False
        # Every version has a fraction to add, or none has.
        alike = kit.tidy(self.third_term, 1) == (_has_whole_mean(shape) or shape.points == 1)
        return alike and all((self.first_term, self.second_term, self.squared_distance))

    @part("numbers", ask=False)
    def kernel_values(self) -> list[Exact]:
        return [self.given.kernel(self.given.point, member) for member in self.given.cluster]

    @step
    def gram(self) -> Table:
        return pair_table(self.given.cluster, self.given.kernel)

    @step
    def cross(self) -> kernels.Term:
        return kernels.cross_term(self.kernel_values)

    @step
    def within(self) -> kernels.Term:
        return kernels.cluster_term(self.gram)

    @part("number", ask=False)
    def first_term(self) -> Exact:
        return self.given.kernel(self.given.point, self.given.point)

    @part("number", ask=False)
    def second_term(self) -> Exact:
        return self.cross.value

    @part("number", ask=False)
    def third_term(self) -> Exact:
        return self.within.value

    @part(
        "number",
        marks=4,
        symbol="d^2",
        between=lambda s: (0, 2 if s.given.kernel.name == "rbf" else None),
    )
    def squared_distance(self) -> Exact:
        terms = self.first_term, self.second_term, self.third_term
        slipped = terms[1:] != (self.cross.value, self.within.value) or not self.first_term
        return kernels.feature_distance(*terms, rough=slipped)

    @step
    def mean(self) -> Point:
        return mean(self.given.cluster)

    @step
    def ordinary(self) -> Q:
        return squared_distance(self.given.point, self.mean)

    size_not_squared = mistakes.size_not_squared("third_term", lambda s: s.third_term * len(s.gram))

    dropped_third_term = mistakes.dropped_third_term("third_term", lambda _: Q(0))

    dropped_factor_two = mistakes.dropped_factor_two("second_term", lambda s: s.second_term / 2)

    @mistake("third_term")
    def pairs_once(self) -> Exact:
        upper = (value for i, row in enumerate(self.gram) for value in row[i:])
        return total(upper) * self.within.factor

    @mistake("first_term")
    def dropped_first_term(self) -> Q:
        return Q(0)
