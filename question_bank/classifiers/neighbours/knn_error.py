"""The error of k nearest neighbours on its own data: leaving one out, and leaving it in."""

from collections.abc import Sequence

from byhand import kit, limits
from byhand.kit import Q, mistake, part, step

from ..algorithms.neighbours import commonest, is_cut_in_a_tie, nearest_first, separation
from ..classes import class_options


class Given(kit.Givens):
    points: kit.Points
    y: kit.Classes
    k: kit.Count
    metric: kit.Metric = "euclidean"
    labels: kit.Labels = ()


class Shape(kit.BaseShape, frozen=True):
    least = {"points": 4}
    most = {"points": 10, "dimensions": 3, "k": 5}

    points: int = 0
    dimensions: int = 0
    k: int = 0


class KnnError(kit.Kind[Given]):
    headline = "error"
    draws_compared = 1
    shapes = {
        "easy": [Shape(points=7, dimensions=1, k=1)],
        "medium": [Shape(points=8, dimensions=1, k=3), Shape(points=6, dimensions=2, k=1)],
        "hard": [Shape(points=7, dimensions=2, k=3)],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if shape.k >= shape.points:
            raise kit.InputError("k must be less than the number of points. Change the shape.")
        high = 3 * shape.points if shape.dimensions == 1 else 7
        points = sorted(kit.scattered(rng, shape.points, shape.dimensions, 0, high))
        # One class lies to the left and one to the right, but for some strays.
        left, edge = rng.integer(0, 1), shape.points // 2 + rng.integer(0, 1)
        strays = rng.sample(range(shape.points), rng.integer(1, 3))
        y = [(left + (i >= edge) + (i in strays)) % 2 for i in range(shape.points)]
        return Given(tuple(points), kit.ClassList(map(str, y)), shape.k)

    def validate(self) -> None:
        count, k = len(self.given.points), self.given.k
        limits.at_most(count, limits.SUMMED_POINTS, "points", "points")
        if k >= count:
            raise kit.InputError(
                f"With one point left out, there are fewer than k = {k} to vote. "
                "Use a smaller k, or more points.",
                "k",
            )

    def fit(self, shape: Shape) -> bool:
        y = self.given.y
        return (
            min(map(y.count, y.classes)) > (shape.k + 1) // 2
            and not self.has_tied_distances
            and 0 < self.error < 1
            and self.error != self.training_error
        )

    @step
    def places(self) -> tuple[int, ...]:
        return self.given.y.places

    @step
    def distances(self) -> list[list[Q]]:
        """On a line these are plain distances, since squares would only add work."""
        points = self.given.points
        metric = self.given.metric if points[0][1:] else "cityblock"
        return [[separation(a, b, metric) for b in points] for a in points]

    @step
    def rankings(self) -> list[list[int]]:
        """For each point, the others from the nearest to the farthest."""
        return [
            [other for other in nearest_first(row) if other != own]
            for own, row in enumerate(self.distances)
        ]

    @step
    def has_tied_distances(self) -> bool:
        return self.has_twins or any(
            is_cut_in_a_tie(row, ranking, k)
            for row, ranking in zip(self.distances, self.rankings, strict=True)
            for k in (self.given.k, self.given.k - 1)
        )

    @step
    def has_twins(self) -> bool:
        """Whether two points lie at one place, so that no classifier can tell them apart."""
        return len(set(self.given.points)) < len(self.given.points)

    @step
    def voters(self) -> list[list[int]]:
        return [ranking[: self.given.k] for ranking in self.rankings]

    @step
    def training_voters(self) -> list[list[int]]:
        return [nearest_first(row)[: self.given.k] for row in self.distances]

    def _winners(self, voters: list[int]) -> list[int]:
        return commonest(self.places[voter] for voter in voters)

    def _votes(self, voters: list[list[int]]) -> list[int]:
        """Each point's predicted class, from 1. A tie goes to the class with the nearest voter."""
        return [self._winners(own)[0] + 1 for own in voters]

    def misses(self, predictions: Sequence[int]) -> list[int]:
        pairs = enumerate(zip(predictions, self.places, strict=True))
        return [position for position, (predicted, place) in pairs if predicted != place + 1]

    @step
    def has_tied_votes(self) -> bool:
        return any(self._winners(own)[1:] for own in (*self.voters, *self.training_voters))

    @part("choices", marks=2, options=lambda s: class_options(s.given.y))
    def predictions(self) -> list[int]:
        return self._votes(self.voters)

    @part("number", between=(0, 1))
    def error(self) -> Q:
        return Q(len(self.misses(self.predictions)), len(self.places))

    @step
    def training_predictions(self) -> list[int]:
        return self._votes(self.training_voters)

    @part("number", between=(0, 1), ask=lambda s: s.given.k > 1)
    def training_error(self) -> Q:
        return Q(len(self.misses(self.training_predictions)), len(self.places))

    def picture(self, with_misses: bool = False) -> kit.Figure | None:
        ringed = self.misses(self.predictions) if with_misses else []
        return kit.class_plot(
            self.given.points,
            self.given.y,
            self.names,
            ringed=ringed,
            ring_name="predicted wrongly" if ringed else "",
        )

    @mistake("voters")
    def votes_for_itself(self) -> list[list[int]]:
        return self.training_voters

    @mistake("voters")
    def nearest_alone(self) -> list[list[int]] | None:
        return [own[:1] for own in self.voters] if self.given.k > 1 else None

    @mistake("error")
    def accuracy(self) -> Q:
        return 1 - self.error

    @mistake("error")
    def not_divided(self) -> Q:
        return self.error * len(self.places)

    @mistake("training_error")
    def no_training_error(self) -> Q:
        return Q(0)
