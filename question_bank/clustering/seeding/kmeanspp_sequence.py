"""The probability that k-means++ picks given centres in a given order."""

from collections.abc import Hashable, Sequence
from math import prod
from typing import Annotated

from byhand import kit
from byhand.kit import Point, Q, mistake, part, step
from byhand.maths.exact import rough_sqrt
from byhand.maths.points import cityblock, squared_distance
from byhand.maths.seeding import Pick, Weight, check_room, follow

from .. import base, mistakes
from ..base import Shape
from ..template_helpers import mus


class Given(kit.Givens):
    points: kit.Points
    centres: kit.Centres
    # "either" also asks for the chance of two centres whichever comes first.
    order: Annotated[str, kit.one_of("given", "either")] = "given"
    labels: kit.Labels = ()
    metric: kit.Metric = "euclidean"


class KmeansppSequence(base.Kind[Given]):
    headline = "probability"
    shapes = {
        "easy": [Shape(points=4, dimensions=1, k=2), Shape(points=5, dimensions=1, k=2)],
        "medium": [Shape(points=5, dimensions=2, k=2), Shape(points=5, dimensions=1, k=3)],
        "hard": [
            Shape(points=5, dimensions=2, k=3),
            Shape(points=5, dimensions=2, k=2, variant="either-order"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        low, high = (0, 13) if shape.dimensions == 1 else (-2, 3)
        points = kit.scattered(rng, shape.points, shape.dimensions, low, high)
        points = tuple(sorted(points)) if shape.dimensions == 1 else points
        either = shape.variant and shape.k == 2
        return Given(points, tuple(rng.sample(points, shape.k)), "either" if either else "given")

    def validate(self) -> None:
        points, centres = self.given.points, self.given.centres
        for number, centre in enumerate(centres, 1):
            if centre not in points:
                raise kit.InputError(
                    f"Centre {number} is not one of the points, and k-means++ draws only from "
                    "those. Add it to the points, or choose another.",
                    "centres",
                )
        check_room(points, len(set(centres[:-1])) + 1)
        if self.given.order == "either" and (len(centres) != 2 or centres[0] == centres[1]):
            raise kit.InputError(
                'The order "either" needs two different centres. Leave it out.', "order"
            )

    def fit(self, shape: Shape) -> bool:
        # No rarer than a blind guess would make it, give or take, or rounding would swallow it.
        likely = 2 * self.probability * shape.points**shape.k >= 1
        # Nearly all chances are no short decimals, so none may be.
        alike = (
            all(20 % pick.probability.denominator for pick in self.picks[:1]) or shape.points < 4
        )
        return likely and alike and all(pick.total <= 40 * shape.points for pick in self.picks)

    def identity(self) -> Hashable:
        return tuple(sorted(self.given.points)), self.given.centres, self.given.order

    def _chances(self, centres: Sequence[Point], picks: Sequence[Pick]) -> tuple[Q, ...]:
        first = Q(self.given.points.count(centres[0]), len(self.given.points))
        return first, *(pick.probability for pick in picks)

    def _weighed_by(self, weight: Weight) -> list[Pick]:
        return follow(self.given.points, self.given.centres, weight, self._squared)

    def _squared(self, a: Point, b: Point) -> Q:
        return squared_distance(a, b) if self.given.metric == "euclidean" else cityblock(a, b) ** 2

    @step
    def picks(self) -> list[Pick]:
        return self._weighed_by(min)

    @part("numbers", ask=False, probability=True, items=lambda s: mus(s.k))
    def chances(self) -> tuple[Q, ...]:
        return self._chances(self.given.centres, self.picks)

    @part("number", marks=3, probability=True, symbol="P")
    def probability(self) -> Q:
        return prod(self.chances, start=Q(1))

    @step
    def swapped(self) -> list[Pick]:
        given = self.given
        either = given.order == "either"
        return follow(given.points, given.centres[::-1], min, self._squared) if either else []

    @step
    def swapped_chances(self) -> tuple[Q, ...]:
        return self._chances(self.given.centres[::-1], self.swapped)

    @step
    def swapped_probability(self) -> Q:
        return prod(self.swapped_chances, start=Q(1))

    @part("number", marks=2, probability=True)
    def either_order(self) -> Q | None:
        return self.probability + self.swapped_probability if self.swapped else None

    @mistake("probability")
    def forgot_first(self) -> Q:
        return prod(self.chances[1:], start=Q(1))

    unsquared = mistakes.unsquared_weights(
        "picks", lambda s: s._weighed_by(lambda row: rough_sqrt(min(row)))
    )

    last_centre = mistakes.last_centre(
        "picks", lambda s: s._weighed_by(lambda row: row[-1]) if s.k > 2 else None
    )

    @mistake("picks")
    def old_weights(self) -> list[Pick] | None:
        return self._weighed_by(lambda row: row[0] if all(row) else Q(0)) if self.k > 2 else None

    uniform = mistakes.uniform("picks", lambda s: s._weighed_by(lambda row: Q(int(all(row)))))

    @mistake("either_order")
    def doubled(self) -> Q | None:
        return 2 * self.probability if self.swapped else None
