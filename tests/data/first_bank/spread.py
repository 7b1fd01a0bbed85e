"""The spread of one cluster. The wording is in the .md.j2 file of the same name."""

from byhand import kit
from byhand.kit import Point, Q, Shape, mistake, part
from byhand.maths.points import coordinate_sum, mean, rough_euclidean, squared_distance


# The inputs. Each is also an option of `byhand solve`.
class Given(kit.Givens):
    points: kit.Points


class Spread(kit.Kind[Given]):
    # The part for multiple choice.
    headline = "spread"
    # One shape is picked for all versions of a question.
    shapes = {
        "easy": [Shape(points=4, dimensions=1)],
        "medium": [Shape(points=3, dimensions=2)],
        "hard": [Shape(points=4, dimensions=3)],
    }

    # Propose numbers, using only `rng` for chance ...
    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        high = 24 if shape.dimensions == 1 else 9
        return Given(kit.scattered(rng, shape.points, shape.dimensions, 0, high))

    # ... and keep them only if they are pleasant by hand.
    def fit(self, shape: Shape) -> bool:
        return kit.tidy(self.centre, 3)

    # The chain. Each part uses the givens and the parts above it; numbers are exact fractions.
    @part("point")
    def centre(self) -> Point:
        return mean(self.given.points)

    @part("numbers", ask=False)
    def squares(self) -> list[Q]:
        return [squared_distance(point, self.centre) for point in self.given.points]

    @part("number", marks=2, symbol="F")
    def spread(self) -> Q:
        return sum(self.squares, Q(0))

    # Each mistake gives one link a wrong value, and the links below it follow.
    @mistake("squares")
    def unsquared(self) -> list[Q]:
        return [rough_euclidean(point, self.centre) for point in self.given.points]

    @mistake("centre")
    def sum_for_mean(self) -> Point:
        return coordinate_sum(self.given.points)

    @mistake("spread")
    def mean_for_sum(self) -> Q:
        return self.spread / len(self.given.points)
