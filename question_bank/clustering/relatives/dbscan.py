"""Core, border and noise points, and what k-means does with the noise."""

import re
from typing import Annotated, Any

from msgspec import structs

from byhand import kit
from byhand.kit import Exact, Point, Q, mistake, part, step
from byhand.maths import lloyd
from byhand.maths.exact import exact, sqrt
from byhand.maths.pair_tables import Table, pair_table
from byhand.maths.points import cityblock, mean, squared_distance

from .. import base, tidy_means
from ..algorithms import dbscan
from ..algorithms.dbscan import BORDER, CORE, NOISE, Neighbours
from ..base import Shape
from ..pair_givens import PairedGiven
from . import pictures


def _read_radius(raw: Any) -> Exact:
    """Textbooks also set a root, as in sqrt(10) or 2*sqrt(2)."""
    root = re.fullmatch(r"(?:([0-9]+)\*?)?(?:sqrt|√)(.+?)(?:/([0-9]+))?", str(raw).strip())
    texts = [text or 1 for text in root.groups()] if root else [raw, 1, 1]
    factor, inside, divisor = numbers = [kit.read_rational(text) for text in texts]
    if min(numbers) <= 0:
        raise kit.InputError(f"{raw} is not positive. Give a number above 0.")
    return sqrt(inside * (factor / divisor) ** 2)


class Given(PairedGiven, kw_only=True):
    radius: Annotated[Exact, kit.Input(_read_radius, 'a number above 0, such as 2 or "sqrt(10)"')]
    min_points: kit.Count


def _patches(rng: kit.Rng, count: int, dimensions: int, radius: int, k: int) -> list[Point]:
    """Whole-number points that grow from k seeds in steps of about `radius`, and some strays."""
    span = radius * count * 3 // 2 if dimensions == 1 else radius + count
    found = list(kit.scattered(rng, k + rng.integer(1, 2), dimensions, 1, span + 1))
    patches = [[seed] for seed in found[:k]]
    misses = 0
    while len(found) < count:
        patch = patches[len(found) % k]
        # Longer steps end the search when a patch is hemmed in.
        reach = radius + misses // 20
        grown = tuple(x + rng.integer(-reach, reach) for x in rng.choice(patch))
        if grown not in found and min(grown) >= 1:
            found.append(grown)
            patch.append(grown)
        else:
            misses += 1
    return sorted(found)


class Dbscan(base.Kind[Given]):
    most_proposals = tidy_means.PROPOSALS
    headline = "core_points"
    draws_compared = 1
    shapes = {
        "easy": [
            Shape(points=7, dimensions=1),
            *base.told(Shape(points=8, dimensions=1), "commute", "pixels"),
            Shape(points=9, dimensions=1),
        ],
        "medium": [
            Shape(points=9, dimensions=2, variant="cityblock"),
            Shape(points=7, dimensions=2, variant="table"),
        ],
        "hard": base.told(Shape(points=10, dimensions=2), "depots", "wells"),
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if shape.points < 5:
            raise kit.InputError("Core, border and noise points need 5 points or more. Use more.")
        # The number of clusters is settled first: left to chance, it would mostly be one.
        k = rng.integer(
            1, max(1, (shape.points - 1) // 3 if shape.points < 10 else shape.points // 4)
        )
        for _ in range(2 * tidy_means.TRIES):
            chain = cls(cls._grown(rng, shape, k))
            if not (chain._has_every_role() and chain.clusters == k):
                continue
            if points := chain.given.points:
                even = tidy_means.evened(points, chain.groups, tidy_means.Shape())
                chain = cls(structs.replace(chain.given, points=even))
            if chain.fit(shape) and chain.clusters == k:
                break
        return chain.given

    @staticmethod
    def _grown(rng: kit.Rng, shape: Shape, k: int) -> Given:
        radius = rng.integer(2, 4 if shape.dimensions == 1 or shape.variant == "table" else 3)
        stride = radius if shape.dimensions == 1 else radius - 1
        points = _patches(rng, shape.points, shape.dimensions, stride, k)
        least = 3 if shape.points < 4 * k + 1 else rng.integer(3, 4)
        rules = Given(radius=Q(radius), min_points=least)
        if shape.variant == "table":
            return structs.replace(rules, distances=pair_table(rng.shuffled(points), cityblock))
        placed, metric = kit.placed(points, shape.setting), shape.variant or "euclidean"
        return structs.replace(rules, points=placed, metric=metric, setting=shape.setting)

    def _has_every_role(self) -> bool:
        return set(self.roles) == {CORE, BORDER, NOISE} and len(self.noise) <= 3 and not self.shared

    def validate(self) -> None:
        self.given.check()

    def fit(self, shape: Shape) -> bool:
        if not (self._has_every_role() and tidy_means.are_distinct(self.given.points)):
            return False
        if not self.assign:
            return True
        return kit.tidy(self.assign.centres, 1) and not (self.assign.ties or self.switched)

    @step
    def table(self) -> Table:
        """Squared distances where that saves taking roots."""
        given = self.given
        return pair_table(given.points, squared_distance) if given.has_roots() else given.table()

    @step
    def limit(self) -> Exact:
        return exact(self.given.radius**2) if self.given.has_roots() else self.given.radius

    @step
    def near(self) -> Neighbours:
        return dbscan.neighbourhoods(self.table, self.limit)

    @part("numbers", ask=False)
    def counts(self) -> list[int]:
        return [len(own) for own in self.near]

    @part("choices", marks=3, options=lambda _: kit.worded(*dbscan.ROLES))
    def roles(self) -> list[int]:
        return dbscan.roles(self.near, [count >= self.given.min_points for count in self.counts])

    @part("count", between=lambda s: (1, len(s.roles)))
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
        cores = [p for p, role in zip(points, self.roles, strict=False) if role == CORE]
        circled = cores if self.given.has_roots() else []
        return pictures.with_noise(plain, circled, self.given.radius) if plain else None

    @mistake("counts")
    def left_itself_out(self) -> list[int]:
        return [count - 1 for count in self.counts]

    @mistake("near")
    def edge_left_out(self) -> Neighbours:
        return dbscan.neighbourhoods(self.table, self.limit, strict=True)

    @mistake("limit")
    def radius_not_squared(self) -> Exact:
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
