"""The probability of the next k-means++ centre."""

from collections.abc import Iterable
from typing import Annotated

from byhand import kit, limits
from byhand.kit import Exact, Point, Q, mistake, part, step
from byhand.maths import lloyd
from byhand.maths.exact import approximate, largest, rough_sqrt, smallest, total
from byhand.maths.points import cityblock, squared_distance
from byhand.maths.seeding import raised

from .. import base, mistakes
from ..algorithms.validity import divided
from ..base import Shape

MOST_POWER = 6
_IN_PLACE = 'each point\'s squared distance to its nearest centre, in place of points, as "25, 67"'


class Given(kit.Givens):
    points: kit.Points = ()
    centres: kit.Centres = ()
    target: kit.PointNumber = 0
    labels: kit.Labels = ()
    metric: kit.Metric = "euclidean"
    power: Annotated[
        int, kit.Input(kit.read_count, "the power of the distance that is a point's weight")
    ] = 2
    squared_distances: Annotated[tuple[Q, ...], kit.Input(kit.read_numbers, _IN_PLACE)] = ()

    def listed_points(self) -> tuple[Point, ...]:
        return self.points or ((),) * len(self.squared_distances)


def _points(chain: "KmeansppNext") -> Iterable[kit.Label]:
    return kit.located(chain.names, chain.given.listed_points())


class KmeansppNext(base.Kind[Given]):
    headline = "probability"
    # k counts the centre that is about to be drawn.
    shapes = {
        "easy": [Shape(points=5, dimensions=1, k=2)],
        "medium": [Shape(points=5, dimensions=2, k=2), Shape(points=6, dimensions=1, k=3)],
        "hard": [Shape(points=7, dimensions=2, k=3), Shape(points=7, dimensions=2, k=4)],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        points = kit.clustered(rng, shape.points, shape.dimensions, min(shape.k, 3))
        # In order, the first or the last point would nearly always be the likeliest.
        points = tuple(rng.shuffled(points)) if shape.dimensions == 1 else points
        *chosen, target = rng.sample(range(shape.points), shape.k)
        return Given(points, tuple(points[i] for i in chosen), target + 1)

    def validate(self) -> None:
        given, count = self.given, len(self.given.listed_points())
        if not bool(given.points) == bool(given.centres) != bool(given.squared_distances):
            raise kit.InputError(
                'Give either points and the centres chosen so far, such as "1, 4, 9" and "4", '
                'or squared_distances alone, such as "9, 0, 25".',
                "points",
            )
        if given.power > MOST_POWER:
            raise kit.InputError(
                f"In power: {given.power} is too high. Use at most {MOST_POWER}.", "power"
            )
        limits.at_most(count, limits.POINTS, "points", "points")
        if (least := min(self.squares)) < 0:
            raise kit.InputError(
                f"In squared_distances: {least} is negative. Give 0 or more.", "squared_distances"
            )
        if not any(self.squares):
            raise kit.InputError(
                "Every point lies on a centre that is already chosen, so no next centre can be "
                "drawn. Add a point that is not a centre.",
                "points",
            )
        if given.target > count:
            raise kit.InputError(
                f"The target is point {given.target}, which is not there. "
                f"Give a number from 1 to {count}.",
                "target",
            )
        if given.power % 2 and not all(isinstance(weight, Q) for weight in self.weights):
            # Every probability holds every root.
            limits.at_most(count, limits.PAIRED_POINTS, "points whose weights are roots", "points")

    def fit(self, shape: Shape) -> bool:
        if self.total > 300 or 50 * self.weights[self.given.target - 1] < self.total:
            return False
        return len(self.likeliest + self.unlikeliest) == 2 and not (
            self.nearest and self.nearest.ties
        )

    @property
    def is_usual(self) -> bool:
        return self.given.power == 2 and self.given.metric == "euclidean"

    def _squared(self, costs: Iterable[Q]) -> tuple[Q, ...]:
        return tuple(costs if self.given.metric == "euclidean" else (cost**2 for cost in costs))

    def _weighed(self, squares: tuple[Q, ...]) -> tuple[Exact, ...]:
        power = self.given.power
        return squares if power == 2 else tuple(raised(square, power) for square in squares)

    @step
    def nearest(self) -> lloyd.Assign | None:
        given = self.given
        distance = squared_distance if given.metric == "euclidean" else cityblock
        return (
            lloyd.assign(given.points, given.centres, distance=distance) if given.points else None
        )

    @step
    def squares(self) -> tuple[Q, ...]:
        return self._squared(self.nearest.costs) if self.nearest else self.given.squared_distances

    @part("numbers", ask=False)
    def weights(self) -> tuple[Exact, ...]:
        return self._weighed(self.squares)

    @part("number", ask=False)
    def total(self) -> Exact:
        return total(self.weights)

    @part("numbers", marks=2, probability=True, ask=lambda s: not s.given.target)
    def probabilities(self) -> tuple[Exact, ...]:
        return tuple(divided(weight, self.total) for weight in self.weights)

    @part("number", marks=2, probability=True, symbol="P")
    def probability(self) -> Exact:
        return self.probabilities[self.given.target - 1] if self.given.target else None

    @step
    def likeliest(self) -> list[int]:
        return [i + 1 for i in largest(self.weights)]

    @step
    def unlikeliest(self) -> list[int]:
        free = [i for i, square in enumerate(self.squares) if square]
        return [free[i] + 1 for i in smallest([self.weights[i] for i in free])]

    @part("choice", options=_points, also=lambda s: s.likeliest)
    def most_likely(self) -> int:
        return self.likeliest[0]

    @part("choice", options=_points, also=lambda s: s.unlikeliest)
    def least_likely(self) -> int:
        return self.unlikeliest[0]

    def _roots(self) -> list[Q] | None:
        return [rough_sqrt(weight) for weight in self.weights] if self.given.power == 2 else None

    def _to_last(self) -> tuple[Exact, ...] | None:
        if not (self.nearest and self.k > 1):
            return None
        return self._weighed(self._squared(row[-1] for row in self.nearest.distances))

    def _by_euclid(self) -> tuple[Exact, ...] | None:
        given = self.given
        if given.metric == "euclidean" or not given.points:
            return None
        return self._weighed(lloyd.assign(given.points, given.centres).costs)

    @mistake("weights")
    def squared(self) -> tuple[Q, ...] | None:
        return None if self.given.power == 2 else self.squares

    unsquared = mistakes.unsquared_weights("weights", _roots)
    other_metric = mistakes.other_metric("weights", _by_euclid)
    last_centre = mistakes.last_centre("weights", _to_last)
    uniform = mistakes.uniform("weights", lambda s: [Q(int(w != 0)) for w in s.weights])

    @mistake("weights")
    def inverse(self) -> list[Q]:
        return [weight and 1 / approximate(weight) for weight in self.weights]

    @mistake("total")
    def over_largest(self) -> Exact:
        # Nobody would answer that one point is certain.
        return None if self.given.target in self.likeliest else self.weights[self.likeliest[0] - 1]
