"""The probability of the next k-means++ centre."""

from collections.abc import Iterable

from byhand import kit
from byhand.kit import Exact, Q, Shape, mistake, part, step
from byhand.maths import lloyd
from byhand.maths.exact import largest, rough_sqrt, smallest, total

from .. import base


class Given(kit.Givens):
    points: kit.Points
    centres: kit.Centres
    target: kit.PointNumber = 0
    labels: kit.Labels = ()


def _points(chain: "KmeansppNext") -> Iterable[kit.Label]:
    return kit.located(chain.names, chain.given.points)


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
        *chosen, target = rng.sample(range(shape.points), shape.k)
        return Given(points, tuple(points[i] for i in chosen), target + 1)

    def validate(self) -> None:
        if set(self.given.points) <= set(self.given.centres):
            raise kit.InputError(
                "Every point lies on a centre that is already chosen, so no next centre can be "
                "drawn. Add a point that is not a centre."
            )
        if self.given.target > len(self.given.points):
            raise kit.InputError(
                f"The target is point {self.given.target}, which is not there. "
                f"Give a number from 1 to {len(self.given.points)}."
            )

    def fit(self, shape: Shape) -> bool:
        untied = not self.nearest.ties and len(self.likeliest + self.unlikeliest) == 2
        return untied and self.total <= 300 and 50 * self.probability >= 1

    @step
    def nearest(self) -> lloyd.Assign:
        return lloyd.assign(self.given.points, self.given.centres)

    @part("numbers", ask=False)
    def weights(self) -> tuple[Exact, ...]:
        return self.nearest.costs

    @part("number", ask=False)
    def total(self) -> Exact:
        return total(self.weights)

    @part("numbers", marks=2, probability=True, ask=lambda s: not s.given.target)
    def probabilities(self) -> tuple[Exact, ...]:
        return tuple(weight / self.total for weight in self.weights)

    @part("number", marks=2, probability=True, symbol="P")
    def probability(self) -> Exact:
        return self.probabilities[self.given.target - 1] if self.given.target else None

    @step
    def likeliest(self) -> list[int]:
        return [i + 1 for i in largest(self.weights)]

    @step
    def unlikeliest(self) -> list[int]:
        free = [i for i, p in enumerate(self.given.points) if p not in self.given.centres]
        return [free[i] + 1 for i in smallest([self.weights[i] for i in free])]

    @part("choice", options=_points, also=lambda s: s.likeliest)
    def most_likely(self) -> int:
        return self.likeliest[0]

    @part("choice", options=_points, also=lambda s: s.unlikeliest)
    def least_likely(self) -> int:
        return self.unlikeliest[0]

    @mistake("weights")
    def unsquared(self) -> list[Exact]:
        return [rough_sqrt(weight) for weight in self.weights]

    @mistake("weights")
    def last_centre(self) -> list[Exact] | None:
        rows = self.nearest.distances
        return [row[-1] for row in rows] if len(self.given.centres) > 1 else None

    @mistake("weights")
    def uniform(self) -> list[Q]:
        return [Q(int(weight > 0)) for weight in self.weights]

    @mistake("weights")
    def inverse(self) -> list[Q]:
        return [weight and 1 / weight for weight in self.weights]

    @mistake("total")
    def over_largest(self) -> Exact:
        # Nobody would answer that one point is certain.
        return None if self.given.target in self.likeliest else max(self.weights)
