"""The cluster that a new point joins."""

from byhand import kit
from byhand.kit import Exact, Point, Q, mistake, part, step
from byhand.maths import lloyd
from byhand.maths.exact import largest, rough_sqrt, smallest
from byhand.maths.points import cityblock, mean, members, squared_distance

from .. import base, tidy_means
from ..tidy_means import Shape


class Given(kit.Givens):
    point: kit.OnePoint
    centres: kit.Centres = ()
    points: kit.Points = ()
    assignment: kit.Assignment = ()
    labels: kit.Labels = ()
    setting: kit.SettingName = ""


def _distance_names(chain: "NearestCentre") -> list[kit.Label]:
    return [kit.Label(f"d{j}", f"to cluster {j}") for j in range(1, chain.k + 1)]


class NearestCentre(base.Kind[Given]):
    most_proposals = tidy_means.PROPOSALS
    headline = "cluster"
    shapes = {
        "easy": base.told(Shape(dimensions=2, k=2), "height-weight", "leaves"),
        # A close call, which the cityblock distance gets wrong.
        "medium": [
            *base.told(Shape(dimensions=2, k=3, variant="close"), "depots", "weather"),
            Shape(dimensions=3, k=3, variant="close"),
        ],
        # The centres have to be found first, and the nearest data point misleads.
        "hard": base.told(
            Shape(points=7, dimensions=2, k=3, variant="from-clusters"), "depots", "wells"
        ),
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if shape.variant != "from-clusters":
            low = -4 if shape.variant and not shape.setting else 0
            spots = kit.scattered(rng, shape.k + 1, shape.dimensions, low, low + 10)
            point, *centres = kit.placed(spots, shape.setting)
            return Given(point, tuple(centres), setting=shape.setting)
        groups = tidy_means.blobs(rng, shape)
        assignment = tuple(j for j, group in enumerate(groups, 1) for _ in group)
        rough = [p for group in groups for p in group]
        points = tidy_means.evened(rough, members(assignment, shape.k), shape)
        # Near the middle of the data every cluster is a rival.
        middle = mean(points)
        for _ in range(tidy_means.TRIES // 5):
            point = tuple(Q(int(value) + rng.integer(-2, 3)) for value in middle)
            if cls(Given(point, (), points, assignment)).fit(shape):
                break
        return Given(point, (), points, assignment, setting=shape.setting)

    def validate(self) -> None:
        given = self.given
        supplied = bool(given.centres), bool(given.points), bool(given.assignment)
        if supplied not in ((True, False, False), (False, True, True)):
            raise kit.InputError(
                'Give either centres, such as "(0,0) (3,4)", or points with their assignment.',
                "centres",
            )

    def fit(self, shape: Shape) -> bool:
        if len(self.nearest) > 1:
            return False
        if self.k == 1 or shape.points == self.k:
            return True
        if self.given.points:
            misleads = self.cluster not in self._by_point
            distinct = tidy_means.are_distinct([self.given.point, *self.given.points])
            return misleads and distinct and tidy_means.suits(shape, self.means)
        if shape.variant and shape.dimensions > 1:
            return smallest([cityblock(self.given.point, c) for c in self.means]) != self.nearest
        best, second, *_ = sorted(self.squared_distances)
        return bool(second <= 3 * best)

    @property
    def _by_point(self) -> list[int]:
        distances = [squared_distance(self.given.point, p) for p in self.given.points]
        return [self.given.assignment[index] for index in smallest(distances)]

    @step
    def update(self) -> lloyd.Update | None:
        given = self.given
        return lloyd.update(given.points, given.assignment) if given.points else None

    @part("points", items=base.centres)
    def centres(self) -> tuple[Point, ...] | None:
        return self.update.centres if self.update else None

    @step
    def means(self) -> tuple[Point, ...]:
        return self.centres or self.given.centres

    @part("numbers", items=_distance_names)
    def squared_distances(self) -> list[Exact]:
        return [squared_distance(self.given.point, centre) for centre in self.means]

    @step
    def nearest(self) -> list[int]:
        return smallest(self.squared_distances)

    @part("choice", options=base.clusters)
    def cluster(self) -> int:
        return self.nearest[0] + 1

    @mistake("cluster")
    def nearest_point(self) -> int | None:
        return self._by_point[0] if self.given.points else None

    @mistake("squared_distances")
    def cityblock(self) -> list[Q]:
        return [cityblock(self.given.point, centre) for centre in self.means]

    @mistake("squared_distances")
    def unsquared(self) -> list[Q] | None:
        roots = [rough_sqrt(value) for value in self.squared_distances]
        return roots if len(self.given.point) > 1 else None

    @mistake("squared_distances")
    def squared_the_sum(self) -> list[Q] | None:
        point = self.given.point
        return [(sum(point, Q(0)) - sum(c)) ** 2 for c in self.means] if len(point) > 1 else None

    @mistake("cluster")
    def farthest(self) -> int:
        return largest(self.squared_distances)[0] + 1
