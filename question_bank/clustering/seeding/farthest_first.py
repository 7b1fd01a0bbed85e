"""Deterministic seeding: each new centre is the point farthest from those so far."""

from byhand import kit
from byhand.kit import Exact, Point, Q, mistake, part, step
from byhand.maths import lloyd
from byhand.maths.exact import total
from byhand.maths.seeding import Pick, Weight, check_room, farthest_first

from .. import base, mistakes
from ..base import Shape


class Given(kit.Givens):
    points: kit.Points
    centres: kit.Centres
    k: kit.Count
    labels: kit.Labels = ()
    setting: kit.SettingName = ""


class FarthestFirst(base.Kind[Given]):
    headline = "objective"
    shapes = {
        "easy": base.told(Shape(points=6, dimensions=1, k=3), "commute", "exam-marks"),
        "medium": base.told(Shape(points=6, dimensions=2, k=3), "depots", "wells"),
        "hard": [
            Shape(points=7, dimensions=2, k=4),
            Shape(points=7, dimensions=2, k=4, variant="tie"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        small = kit.scattered(
            rng, shape.points, shape.dimensions, 0, 8 if shape.dimensions > 1 else 22
        )
        points = kit.placed(sorted(small) if shape.dimensions == 1 else small, shape.setting)
        return Given(points, (rng.choice(points),), shape.k, setting=shape.setting)

    def validate(self) -> None:
        if self.k < len(self.given.centres):
            raise kit.InputError(
                f"k is {self.k}, but {len(self.given.centres)} centres are already given. "
                "k counts those too, so give a larger one.",
                "k",
            )
        check_room(self.given.points, self.k, self.given.centres)

    def fit(self, shape: Shape) -> bool:
        return sum(len(pick.positions) - 1 for pick in self.picks) == bool(shape.variant)

    def _picked_by(self, weight: Weight) -> list[Pick]:
        return farthest_first(self.given.points, self.given.centres, self.k, weight)

    @step
    def picks(self) -> list[Pick]:
        return self._picked_by(min)

    @part("points", marks=3, items=base.centres)
    def centres(self) -> tuple[Point, ...]:
        return *self.given.centres, *(self.given.points[pick.positions[0]] for pick in self.picks)

    @step
    def nearest(self) -> lloyd.Assign:
        return lloyd.assign(self.given.points, self.centres)

    @part("numbers", ask=False)
    def costs(self) -> tuple[Exact, ...]:
        return self.nearest.costs

    @part("number", symbol="<< our.objective >>")
    def objective(self) -> Exact:
        return total(self.costs)

    last_centre = mistakes.last_centre(
        "picks", lambda s: s._picked_by(lambda row: row[-1]) if s.k > 2 else None
    )

    @mistake("picks")
    def summed(self) -> list[Pick] | None:
        return self._picked_by(total) if self.k > 2 else None

    @mistake("picks")
    def first_centre(self) -> list[Pick] | None:
        return self._picked_by(lambda row: row[0]) if self.k > 2 else None

    unsquared = mistakes.unsquared("costs")

    @mistake("costs")
    def old_weights(self) -> tuple[Q, ...] | None:
        return self.picks[-1].weights if self.picks else None
