"""One reassignment of kernel k-means, from points and a kernel or from a Gram matrix."""

from byhand import kit
from byhand.kit import Exact, Point, Q, mistake, part, step
from byhand.maths import kernels, lloyd
from byhand.maths.exact import total
from byhand.maths.pair_tables import Table, check_points_or_table, pair_table
from byhand.maths.points import dot, members

from .. import base, mistakes
from ..base import Shape
from . import rings


class Given(kit.Givens, kw_only=True):
    points: kit.Points = ()
    kernel: kit.KernelChoice | None = None
    gram: kit.Matrix = ()
    assignment: kit.Assignment
    ties: kit.Ties = "stay"
    labels: kit.Labels = ()

    def listed_points(self) -> tuple[Point, ...]:
        return self.points or self.gram


class KernelRound(base.Kind[Given]):
    headline = "objective_before"
    shapes = {
        "easy": [Shape(points=4, dimensions=3, k=2, variant="gram")],
        "medium": [Shape(points=4, dimensions=2, k=2, kernel="polynomial")],
        "hard": [
            Shape(points=7, dimensions=2, k=2, kernel="polynomial", variant="rings"),
            Shape(points=4, dimensions=2, k=2, kernel="rbf"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if shape.variant == "rings":
            points, start = rings.drawn(rng, shape)
            kernel = kernels.Kernel("polynomial", 2, Q(rng.integer(0, 1)))
            return Given(points=points, kernel=kernel, assignment=start, ties=shape.ties)
        start = tuple(rng.shuffled(i % shape.k + 1 for i in range(shape.points)))
        if shape.kernel == "rbf":
            # RBF values depend only on differences, which must be of about sigma's size.
            sigma, low = rng.integer(1, 2), rng.integer(-3, 5)
            kernel = kernels.Kernel("rbf", sigma=Q(sigma))
            points = kit.scattered(rng, shape.points, shape.dimensions, low, low + 2 * sigma)
        else:
            kernel = kernels.Kernel("polynomial", 2, Q(rng.integer(1, 2)))
            points = kit.scattered(rng, shape.points, shape.dimensions, -2, 2)
        if shape.kernel:
            return Given(points=points, kernel=kernel, assignment=start, ties=shape.ties)
        return Given(gram=pair_table(points, dot), assignment=start, ties=shape.ties)

    def validate(self) -> None:
        given = self.given
        check_points_or_table(given.points, given.gram, "gram")
        if bool(given.points) != bool(given.kernel):
            raise kit.InputError(
                'Points need a kernel, such as "linear" or "rbf sigma=1", and gram needs none. '
                "Give points and kernel, or gram alone.",
                "kernel",
            )
        if given.kernel:
            given.kernel.check(given.points)
        if not all(self.members):
            raise kit.InputError(
                f"The assignment puts no point in cluster {self.members.index(()) + 1}. "
                "Number the clusters from 1 without gaps.",
                "assignment",
            )
        for number, row in enumerate(self.squared_distances if given.gram else (), 1):
            if min(row) < 0:
                raise kit.InputError(
                    f"In gram: point {number} gets a squared distance of {min(row)}, so no kernel "
                    "gives this table. Check its entries: they are kernel values, not distances.",
                    "gram",
                )

    def fit(self, shape: Shape) -> bool:
        moved = self.choice.moved
        if shape.variant == "rings":
            return len(moved) == 1 and not self.choice.ties and bool(self.enclosed)
        # Nearly every third term is a fraction, so one must be.
        exact = shape.kernel != "rbf" and shape.points > shape.k
        if exact and kit.tidy(self.cluster_terms, 1):
            return False
        return bool(moved) and not self.choice.ties and len(set(self.assignment)) == shape.k

    @step
    def members(self) -> tuple[tuple[int, ...], ...]:
        return members(self.given.assignment, self.k)

    @step
    def gram(self) -> Table:
        given = self.given
        return pair_table(given.points, given.kernel) if given.kernel else given.gram

    @step
    def within(self) -> list[kernels.Term]:
        blocks = ([[self.gram[i][j] for j in group] for i in group] for group in self.members)
        return [kernels.cluster_term(block) for block in blocks]

    @part("numbers", ask=False, items=lambda s: kit.numbered(s.k))
    def cluster_terms(self) -> list[Exact]:
        return [term.value for term in self.within]

    @step
    def cross(self) -> list[list[kernels.Term]]:
        return [
            [kernels.cross_term([row[j] for j in group]) for group in self.members]
            for row in self.gram
        ]

    def _distances(self, rough: bool, halved: bool = False) -> list[list[Exact]]:
        return [
            [
                kernels.feature_distance(self.gram[i][i], cross.value / (1 + halved), third, rough)
                for cross, third in zip(row, self.cluster_terms, strict=True)
            ]
            for i, row in enumerate(self.cross)
        ]

    @part("points", marks=3, items=lambda s: s.names)
    def squared_distances(self) -> list[list[Exact]]:
        return self._distances(rough=self.cluster_terms != [term.value for term in self.within])

    @step
    def choice(self) -> lloyd.Choice:
        return lloyd.choose(self.squared_distances, self.given.assignment, self.given.ties)

    @part("assignment", options=base.clusters)
    def assignment(self) -> tuple[int, ...]:
        return self.choice.assignment

    @part("number", symbol="<< our.objective >>")
    def objective_before(self) -> Exact:
        return self._cost(self.assignment)

    @step
    def start(self) -> Exact:
        return self._cost(self.given.assignment)

    @step
    def enclosed(self) -> tuple[int, int] | None:
        kernel = self.given.kernel
        curved = kernel and kernel.name != "linear"
        return rings.enclosed(self.given.points, self.assignment) if curved else None

    def _cost(self, assignment: tuple[int, ...]) -> Exact:
        return total(row[j - 1] for row, j in zip(self.squared_distances, assignment, strict=True))

    size_not_squared = mistakes.size_not_squared(
        "cluster_terms",
        lambda s: [term.sum / len(group) for term, group in zip(s.within, s.members, strict=True)],
    )

    dropped_third_term = mistakes.dropped_third_term("cluster_terms", lambda s: [Q(0)] * s.k)

    dropped_factor_two = mistakes.dropped_factor_two(
        "squared_distances", lambda s: s._distances(rough=True, halved=True)
    )

    @mistake("objective_before")
    def old_clusters(self) -> Exact:
        return self.start
