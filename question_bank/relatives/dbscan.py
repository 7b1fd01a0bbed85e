"""Core, border and noise points, and what k-means does with the noise."""

from msgspec import structs

from byhand import kit
from byhand.kit import Point, Q, Shape, mistake, part, step
from byhand.maths import dbscan, lloyd
from byhand.maths.dbscan import BORDER, CORE, NOISE, Neighbours
from byhand.maths.pair_tables import Table, check_points_or_distances, pair_table
from byhand.maths.points import cityblock, mean, squared_distance


class Given(kit.Givens, kw_only=True):
    points: kit.Points = ()
    distances: kit.Matrix = ()
    radius: kit.Positive
    min_points: kit.Count
    metric: kit.Metric = "euclidean"
    labels: kit.Labels = ()
    setting: kit.SettingName = ""

    def listed_points(self) -> tuple[Point, ...]:
        return self.points or self.distances


def _patches(rng: kit.Rng, count: int, dimensions: int, radius: int, k: int) -> list[Point]:
    """Whole-number points that grow from k seeds in steps of about `radius`, and one stray."""
    span = radius * count * 3 // 2 if dimensions == 1 else radius + count
    found = list(kit.scattered(rng, k + 1, dimensions, 0, span))
    patches = [[seed] for seed in found[1:]]
    misses = 0
    while len(found) < count:
        patch = patches[len(found) % k]
        # Longer steps end the search when a patch is hemmed in.
        reach = radius + misses // 20
        grown = tuple(x + rng.integer(-reach, reach) for x in rng.choice(patch))
        if grown not in found and min(grown) >= 0:
            found.append(grown)
            patch.append(grown)
        else:
            misses += 1
    return sorted(found)


class Dbscan(kit.Kind[Given]):
    headline = "core_points"
    shapes = {
        "easy": [Shape(8, 1), Shape(8, 1, setting="commute")],
        "medium": [Shape(8, 2, variant="cityblock"), Shape(7, 2, variant="table")],
        "hard": [Shape(10, 2), Shape(10, 2, setting="depots")],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if shape.points < 5:
            raise kit.InputError("Core, border and noise points need 5 points or more. Use more.")
        radius = rng.integer(2, 4 if shape.dimensions == 1 or shape.variant == "table" else 3)
        stride = radius if shape.dimensions == 1 else radius - 1
        k = rng.integer(1, max(1, (shape.points - 1) // 3))
        points = _patches(rng, shape.points, shape.dimensions, stride, k)
        least = 3 if shape.points < 4 * k + 1 else rng.integer(3, 4)
        rules = Given(radius=Q(radius), min_points=least)
        if shape.variant == "table":
            return structs.replace(rules, distances=pair_table(rng.shuffled(points), cityblock))
        placed, metric = kit.placed(points, shape.setting), shape.variant or "euclidean"
        return structs.replace(rules, points=placed, metric=metric, setting=shape.setting)

    def validate(self) -> None:
        check_points_or_distances(self.given.points, self.given.distances)

    def fit(self, shape: Shape) -> bool:
        if set(self.roles) != {CORE, BORDER, NOISE} or len(self.noise) > 2 or self.shared:
            return False
        if not self.assign:
            return True
        return kit.tidy(self.assign.centres, 5) and not (self.assign.ties or self.switched)

    @step
    def squared(self) -> bool:
        """Whether squared distances are compared, which saves taking roots."""
        points = self.given.points
        return bool(points) and len(points[0]) > 1 and self.given.metric == "euclidean"

    @step
    def table(self) -> Table:
        distance = squared_distance if self.squared else cityblock
        return self.given.distances or pair_table(self.given.points, distance)

    @step
    def limit(self) -> Q:
        return self.given.radius**2 if self.squared else self.given.radius

    @step
    def near(self) -> Neighbours:
        return dbscan.neighbourhoods(self.table, self.limit)

    @part("numbers", ask=False)
    def counts(self) -> list[int]:
        return [len(own) for own in self.near]

    @part("choices", marks=3, options=lambda _: kit.worded(*dbscan.ROLES))
    def roles(self) -> list[int]:
        return dbscan.roles(self.near, [count >= self.given.min_points for count in self.counts])

    @part("count")
    def core_points(self) -> int:
        return self.roles.count(CORE)

    @step
    def groups(self) -> list[tuple[int, ...]]:
        return dbscan.clusters(self.near, [role == CORE for role in self.roles])

    @part("count")
    def clusters(self) -> int:
        return len(self.groups)

    @step
    def noise(self) -> list[int]:
        return [index for index, role in enumerate(self.roles) if role == NOISE]

    @step
    def home(self) -> dict[int, int]:
        """The cluster of each point that is in one."""
        return {index: number for number, group in enumerate(self.groups, 1) for index in group}

    @step
    def reached_by(self) -> dict[int, list[int]]:
        """The core points near each border point."""
        borders = (index for index, role in enumerate(self.roles) if role == BORDER)
        return {i: [j for j in self.near[i] if self.roles[j] == CORE] for i in borders}

    @step
    def shared(self) -> list[int]:
        return [i for i, by in self.reached_by.items() if len({self.home[j] for j in by}) > 1]

    @step
    def assign(self) -> lloyd.Assign | None:
        """k-means' first step from the means of the clusters, where there is noise to place."""
        points = self.given.points
        if not (points and self.noise and self.groups):
            return None
        return lloyd.assign(points, [mean([points[i] for i in group]) for group in self.groups])

    @step
    def switched(self) -> list[int]:
        joins = self.assign.assignment if self.assign else ()
        return [i for i, number in enumerate(joins) if self.home.get(i, number) != number]

    @step
    def joined(self) -> list[Point]:
        """The k-means cluster of the first noise point."""
        joins = self.assign.assignment if self.assign else ()
        return [self.given.points[i] for i, j in enumerate(joins) if j == joins[self.noise[0]]]

    @part("point", marks=2)
    def pulled_centre(self) -> Point | None:
        return mean(self.joined) if self.assign else None

    @step
    def picture(self) -> kit.Figure | None:
        points = self.given.points
        numbers = [self.home.get(index, 0) for index in range(len(points))]
        plain = points and kit.scatter(
            points, self.names, assignment=numbers, setting=self.given.setting
        )
        if not plain:
            return None
        markers = [m if m.cluster else structs.replace(m, role="noise") for m in plain.markers]
        cores = [p for p, role in zip(points, self.roles, strict=True) if role == CORE]
        circles = [kit.Circle(kit.xy(p), float(self.given.radius)) for p in cores if self.squared]
        return structs.replace(plain, markers=tuple(markers), circles=tuple(circles))

    @mistake("counts")
    def left_itself_out(self) -> list[int]:
        return [count - 1 for count in self.counts]

    @mistake("near")
    def edge_left_out(self) -> Neighbours:
        return dbscan.neighbourhoods(self.table, self.limit, strict=True)

    @mistake("limit")
    def radius_not_squared(self) -> Q:
        return self.given.radius

    @mistake("roles")
    def border_as_core(self) -> list[int]:
        return [CORE if role == BORDER else role for role in self.roles]

    @mistake("roles")
    def border_as_noise(self) -> list[int]:
        return [NOISE if role == BORDER else role for role in self.roles]

    @mistake("clusters")
    def noise_as_clusters(self) -> int:
        return self.clusters + len(self.noise)
