"""Silhouettes: how much nearer each point is to its own cluster than to the next one."""

from collections.abc import Callable, Hashable, Sequence
from typing import Annotated

from byhand import kit, limits
from byhand.kit import Exact, Q, mistake, part, step
from byhand.maths import pair_tables
from byhand.maths.exact import approximate, sign, smallest
from byhand.maths.points import cityblock, members, renumbered, squared_distance

from .. import base, tidy_means
from ..algorithms import validity
from ..algorithms.validity import Reach, Standing, average
from ..base import Shape
from ..pair_givens import PairedGiven, most_points

_MEANS = (
    "in place of points, one point's mean distance to its own cluster and then to each other, "
    'such as "24, 48"'
)


class Given(PairedGiven, kw_only=True):
    assignment: kit.Assignment = ()
    # The one point to ask about; without it, all of them and their mean.
    target: kit.PointNumber = 0
    mean_distances: Annotated[tuple[Q, ...], kit.Input(kit.read_numbers, _MEANS)] = ()

    def __post_init__(self) -> None:
        if self.mean_distances and not self.target:
            self.target = 1

    def listed_points(self) -> tuple[kit.Point, ...]:
        return super().listed_points() or ((),) * bool(self.mean_distances)

    def check_means(self) -> None:
        if self.points or self.distances or self.assignment or self.target > 1:
            raise kit.InputError(
                "mean_distances are those of one point, and stand in place of the points, "
                "distances, assignment and target. Leave those out.",
                "mean_distances",
            )
        if len(self.mean_distances) < 2 or min(self.mean_distances) < 0:
            raise kit.InputError(
                "In mean_distances: give the mean distance to the point's own cluster and then "
                'to each other cluster, none negative, as in "24, 48".',
                "mean_distances",
            )
        limits.at_most(len(self.mean_distances), limits.CLUSTERS, "clusters", "mean_distances")


def _same_sign(value: Exact) -> tuple[int, int]:
    """Bounds for options: of a value and its negative, anyone can see which is right."""
    return (-1, 0) if sign(value) < 0 else (0, 1)


class Silhouette(base.Kind[Given]):
    # Without a target there is no such part, and the mean takes its place.
    headline = "silhouette"
    shapes = {
        "easy": [Shape(points=5, dimensions=1, k=2)],
        "medium": [
            Shape(points=7, dimensions=2, k=3, variant="table"),
            Shape(points=7, dimensions=2, k=3, variant="cityblock"),
        ],
        "hard": [
            Shape(points=5, dimensions=2, k=2, variant="all-from-table"),
            Shape(points=5, dimensions=1, k=3, variant="all"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if not 2 <= shape.k < shape.points:
            raise kit.InputError(f"k is {shape.k}. Use 2 or more, and fewer than the points.")
        groups = kit.blobs(rng, kit.cluster_sizes(rng, shape.points, shape.k), shape.dimensions)
        placed = sorted((p, j) for j, group in enumerate(groups, 1) for p in group)
        points, clusters = [p for p, _ in placed], [j for _, j in placed]
        # In a cluster of two, a would be no average at all.
        biggest = max(map(len, groups))
        target = rng.choice([i for i, j in enumerate(clusters) if clusters.count(j) == biggest])
        if rng.chance(0.3):
            # A point in the wrong cluster has a negative silhouette.
            clusters[target] = rng.integer(1, shape.k)
        table = pair_tables.pair_table(points, cityblock) if "table" in shape.variant else ()
        return Given(
            points=() if table else tuple(points),
            distances=table,
            assignment=renumbered(clusters),
            metric="euclidean" if table or shape.dimensions == 1 else "cityblock",
            target=0 if "all" in shape.variant else target + 1,
        )

    def validate(self) -> None:
        if self.given.mean_distances:
            self.given.check_means()
            return
        self.given.check(most_points(self.given.has_roots()))
        if not self.given.assignment:
            raise kit.InputError(
                "The input 'assignment' is missing. Give each point's cluster, as in \"1, 1, 2\".",
                "assignment",
            )
        if len(set(self.given.assignment)) < 2:
            raise kit.InputError(
                "The assignment has one cluster, and a silhouette compares a point's own cluster "
                "with another. Use at least two.",
                "assignment",
            )
        if self.given.target > (count := len(self.given.assignment)):
            raise kit.InputError(
                f"There is no point {self.given.target}. Use a target up to {count}.", "target"
            )

    def fit(self, shape: Shape) -> bool:
        # With one cluster of three and the rest of two, both means are halves of a sum.
        halved = self.given.target and shape.points == 2 * shape.k + 1
        if halved and not (self.a and tidy_means.denominator([(self.a, self.b)]) == 2):
            return False
        # Nearly always, some silhouette is no short decimal.
        if (
            not self.given.target
            and shape.points > 4
            and not 20 % tidy_means.denominator([tuple(self.silhouettes or ())])
        ):
            return False
        short = self.given.target or shape.points > 5 or kit.tidy(self.mean, 3_000)
        return bool(short) and self.k == shape.k and self.silhouette != 0 and self.mean > 0

    def identity(self) -> Hashable:
        return self.given.unordered(), self.given.target

    @step
    def clusters(self) -> tuple[tuple[int, ...], ...]:
        return members(self.given.assignment, self.k)

    @step
    def table(self) -> pair_tables.Table:
        return self.given.table()

    @step
    def standings(self) -> list[Standing]:
        if means := self.given.mean_distances:
            own, *others = (Reach(j, (mean,), mean) for j, mean in enumerate(means, 1))
            return [Standing(own, tuple(others), min(others, key=lambda reach: reach.mean))]
        return validity.standings(self.table, self.given.assignment)

    @step
    def means(self) -> list[tuple[Exact, Exact]]:
        """a and b for each point."""
        return [(each.own.mean, each.nearest.mean) for each in self.standings]

    @part("points", ask=False, items=lambda s: s.names)
    def a_and_b(self) -> list[tuple[Exact, Exact]] | None:
        return None if self.given.target else self.means

    @part("number", symbol="a", ask=lambda s: not s.given.mean_distances)
    def a(self) -> Exact:
        target = self.given.target
        return self.means[target - 1][0] if target and not self.alone(target - 1) else None

    @part("number", symbol="b", ask=lambda s: len(s.given.mean_distances) != 2)
    def b(self) -> Exact:
        return None if self.a is None else self.means[self.given.target - 1][1]

    def alone(self, index: int) -> bool:
        return not self.standings[index].own.distances

    def _score(self, index: int, a: Exact, b: Exact) -> Exact:
        if self.alone(index):
            return Q(0)
        right = self.standings[index]
        if (a, b) != (right.own.mean, right.nearest.mean):
            # A slip or a student's value, which is better shown as a decimal than as surds.
            a, b = approximate(a), approximate(b)
        return validity.silhouette(a, b)

    @part("number", marks=2, symbol="s", between=lambda s: _same_sign(s.silhouette))
    def silhouette(self) -> Exact:
        return self._score(self.given.target - 1, self.a, self.b) if self.given.target else None

    @part("numbers", marks=3, ask=lambda s: not s.given.target, between=(-1, 1))
    def silhouettes(self) -> list[Exact] | None:
        if self.given.mean_distances:
            return None
        return [self._score(i, *pair) for i, pair in enumerate(self.a_and_b or self.means)]

    @part("number", ask=lambda s: not s.given.target, between=lambda s: _same_sign(s.mean))
    def mean(self) -> Exact:
        return average(self.silhouettes) if self.silhouettes else None

    def _each(self, means: Callable[[Standing], Sequence[Exact]]) -> list[Sequence[Exact]]:
        return [means(each) for each in self.standings]

    @mistake("means")
    def counted_itself(self) -> list[Sequence[Exact]] | None:
        if self.given.mean_distances:
            return None
        return self._each(lambda p: (average((Q(0), *p.own.distances)), p.nearest.mean))

    @mistake("means")
    def all_other_clusters(self) -> list[Sequence[Exact]] | None:
        if len(self.standings[0].others) < 2:
            return None
        return self._each(
            lambda p: (p.own.mean, average([d for other in p.others for d in other.distances]))
        )

    @mistake("means")
    def nearest_point(self) -> list[Sequence[Exact]]:
        def nearest(p: Standing) -> Exact:
            outside = [d for other in p.others for d in other.distances]
            return outside[smallest(outside)[0]]

        return self._each(lambda p: (p.own.mean, nearest(p)))

    @mistake("means")
    def squared(self) -> list[Sequence[Exact]] | None:
        if not self.given.points or self.given.metric != "euclidean":
            return None
        table = pair_tables.pair_table(self.given.points, squared_distance)
        found = validity.standings(table, self.given.assignment)
        return [(p.own.mean, p.nearest.mean) for p in found]

    @mistake("means")
    def swapped(self) -> list[Sequence[Exact]]:
        return self._each(lambda p: (p.nearest.mean, p.own.mean))
