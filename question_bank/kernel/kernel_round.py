"""One reassignment of kernel k-means, from points and a kernel or from a Gram matrix."""

from itertools import product

from byhand import kit
from byhand.kit import Exact, Point, Q, Shape, mistake, part, step
from byhand.maths import hulls, kernels, lloyd
from byhand.maths.exact import total
from byhand.maths.pair_tables import Table, check_points_or_table, pair_table
from byhand.maths.points import dot, members, point

_GRID = [point(*p) for p in product(range(-3, 4), repeat=2)]
_INNER_RING = [p for p in _GRID if 1 <= dot(p, p) <= 2]
# A quarter of the outer ring, which is turned to give the other three.
_OUTER_ARC = [point(3, 0), point(3, 1), point(2, 2), point(3, -1), point(3, 2)]


class Given(kit.Givens, kw_only=True):
    points: kit.Points = ()
    kernel: kit.KernelChoice | None = None
    gram: kit.Matrix = ()
    assignment: kit.Assignment
    ties: kit.Ties = "stay"
    labels: kit.Labels = ()

    def listed_points(self) -> tuple[Point, ...]:
        return self.points or self.gram


def _has_rings(shape: Shape) -> bool:
    """A shape that a quiz has changed too far for two rings gets scattered points."""
    plan = shape.variant, shape.kernel, shape.dimensions, shape.k
    return plan == ("rings", "polynomial", 2, 2) and 6 <= shape.points <= 12


def _rings(rng: kit.Rng, shape: Shape) -> Given:
    """Four points round the others. One inner point starts in the outer ring's cluster."""
    outer = [rng.choice(_OUTER_ARC) for _ in range(4)]
    for turned in range(1, 4):
        outer[turned:] = [(-y, x) for x, y in outer[turned:]]
    points = [*outer, *rng.sample(_INNER_RING, shape.points - 4)]
    first, second = rng.shuffled((1, 2))
    placed = rng.shuffled((p, first if i < 5 else second) for i, p in enumerate(points))
    listed, start = zip(*placed, strict=True)
    kernel = kernels.Kernel("polynomial", 2, Q(rng.integer(0, 1)))
    return Given(points=listed, kernel=kernel, assignment=start, ties=shape.ties)


class KernelRound(kit.Kind[Given]):
    headline = "objective_before"
    shapes = {
        "easy": [Shape(4, 3, 2, variant="gram")],
        "medium": [Shape(4, 2, 2, kernel="polynomial")],
        "hard": [
            Shape(7, 2, 2, kernel="polynomial", variant="rings"),
            Shape(4, 2, 2, kernel="rbf"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if _has_rings(shape):
            return _rings(rng, shape)
        start = tuple(rng.shuffled(i % shape.k + 1 for i in range(shape.points)))
        if shape.kernel == "rbf":
            # RBF values depend only on differences, which must be of about sigma's size.
            sigma, low = rng.integer(1, 2), rng.integer(-3, 5)
            kernel = kernels.Kernel("rbf", sigma=Q(sigma))
            points = kit.scattered(rng, shape.points, shape.dimensions, low, low + 2 * sigma)
        else:
            kernel = kernels.Kernel("polynomial", 2, Q(rng.integer(1, 2)))
            kernel = kernels.Kernel("linear") if shape.kernel == "linear" else kernel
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
                "Give points and kernel, or gram alone."
            )
        if not all(self.members):
            raise kit.InputError(
                f"The assignment puts no point in cluster {self.members.index(()) + 1}. "
                "Number the clusters from 1 without gaps."
            )
        for number, row in enumerate(self.squared_distances if given.gram else (), 1):
            if min(row) < 0:
                raise kit.InputError(
                    f"In gram: point {number} gets a squared distance of {min(row)}, so no kernel "
                    "gives this table. Check its entries: they are kernel values, not distances."
                )

    def fit(self, shape: Shape) -> bool:
        moved = self.choice.moved
        if _has_rings(shape):
            return len(moved) == 1 and not self.choice.ties and bool(self.enclosed)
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

    @part("points", marks=3, items=lambda s: s.names)
    def squared_distances(self) -> list[list[Exact]]:
        return [
            [
                kernels.feature_distance(self.gram[i][i], cross.value, within)
                for cross, within in zip(row, self.cluster_terms, strict=True)
            ]
            for i, row in enumerate(self.cross)
        ]

    @step
    def choice(self) -> lloyd.Choice:
        return lloyd.choose(self.squared_distances, self.given.assignment, self.given.ties)

    @part("assignment")
    def assignment(self) -> tuple[int, ...]:
        return self.choice.assignment

    @part("number", symbol="F")
    def objective_before(self) -> Exact:
        return self._cost(self.assignment)

    @step
    def start(self) -> Exact:
        return self._cost(self.given.assignment)

    @step
    def enclosed(self) -> tuple[int, int] | None:
        """A point that lies among the points of another new cluster, and that cluster's number."""
        points, kernel = self.given.points, self.given.kernel
        if not kernel or kernel.name == "linear":
            return None
        for number, group in enumerate(members(self.assignment, self.k), 1):
            ring = [points[index] for index in group]
            for index, p in enumerate(points):
                if len(ring) > 1 and p not in ring and hulls.locate(ring, p).weights:
                    return index, number
        return None

    def _cost(self, assignment: tuple[int, ...]) -> Exact:
        return total(row[j - 1] for row, j in zip(self.squared_distances, assignment, strict=True))

    @mistake("cluster_terms")
    def size_not_squared(self) -> list[Exact]:
        return [
            term.sum / len(group) for term, group in zip(self.within, self.members, strict=True)
        ]

    @mistake("cluster_terms")
    def dropped_third_term(self) -> list[Exact]:
        return [Q(0)] * self.k

    @mistake("cross")
    def dropped_factor_two(self) -> list[list[kernels.Term]]:
        return [[kernels.term(t.factor / 2, t.values) for t in row] for row in self.cross]

    @mistake("objective_before")
    def old_clusters(self) -> Exact:
        return self.start
