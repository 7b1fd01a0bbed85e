"""The new centres when one point joins a cluster, or moves from one to another."""

from collections.abc import Callable
from typing import Annotated

from byhand import kit
from byhand.kit import Point, Q, mistake, part, step
from byhand.maths import lloyd

from .. import base
from ..algorithms import means
from ..algorithms.means import Transfer, multiple
from ..base import Shape


class Given(kit.Givens):
    point: kit.OnePoint
    centres: kit.Centres
    sizes: Annotated[
        tuple[int, ...],
        kit.Input(
            lambda raw: tuple(kit.read_count(str(size)) for size in kit.read_numbers(raw)),
            'how many points each cluster has now, such as "4, 3"',
        ),
    ]
    leaves: Annotated[
        int, kit.Input(kit.read_count, "the point's cluster now, unless it is new")
    ] = 0
    joins: Annotated[
        int, kit.Input(kit.read_count, "its new cluster, if that is not the nearest")
    ] = 0
    setting: kit.SettingName = ""


def _towards(transfer: Transfer, share: Q) -> Point:
    return means.weighted_sum([transfer.mean, transfer.point], [1 - share, share])


def _nearby(chain: "AddPoint") -> tuple[int, int]:
    """Bounds for the options: a centre that is far from everything could not be believed."""
    spots = chain.given.point, *chain.given.centres, *chain.centres
    values = [int(value) for spot in spots for value in spot]
    return min(values) - 3, max(values) + 3


class AddPoint(base.Kind[Given]):
    headline = "centres"
    shapes = {
        "easy": base.told(Shape(dimensions=1, k=2), "commute", "calls"),
        "medium": [
            *base.told(Shape(dimensions=2, k=3), "shoppers"),
            Shape(dimensions=2, k=2, setting="height-weight"),
        ],
        "hard": base.told(Shape(dimensions=2, k=2, variant="move"), "depots", "weather"),
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        high = 30 if shape.dimensions == 1 else 10
        spots = kit.scattered(rng, shape.k + 1, shape.dimensions, 0, high)
        point, *centres = kit.placed(spots, shape.setting)
        on_line = shape.dimensions == 1 and not shape.variant
        sizes = [rng.choice((2, 3, 4, 5, 6) if on_line else (3, 4, 4, 9)) for _ in centres]
        leaves = joins = 0
        if shape.variant and shape.k > 1:
            leaves, joins = rng.sample(range(1, shape.k + 1), 2)
            # New sizes of 2, 4 and 5 keep every square a short decimal.
            sizes[leaves - 1], sizes[joins - 1] = rng.choice((3, 5, 6)), rng.choice((3, 4))
        ordered = sorted(centres) if shape.dimensions == 1 else centres
        if on_line:
            # A gap that the new size divides gives a whole centre.
            j = rng.integer(0, shape.k - 1)
            gap = (sum(centre[0] for centre in ordered) / shape.k - ordered[j][0]) / (sizes[j] + 1)
            point = (ordered[j][0] + (sizes[j] + 1) * int(gap),)
        return Given(point, tuple(ordered), tuple(sizes), leaves, joins, shape.setting)

    def validate(self) -> None:
        given = self.given
        if len(given.sizes) != self.k:
            raise kit.InputError(
                f"The length of sizes is {len(given.sizes)}, but the number of centres is "
                f"{self.k}. Give one size for each centre.",
                "sizes",
            )
        for name, cluster in (("leaves", given.leaves), ("joins", given.joins)):
            if cluster > self.k:
                raise kit.InputError(
                    f"In {name}: there is no cluster {cluster}. Give a number from 1 to {self.k}.",
                    name,
                )
        own = given.leaves - 1
        if given.leaves and given.sizes[own] == 1 and given.centres[own] != given.point:
            raise kit.InputError(
                f"The point is alone in cluster {given.leaves}, so it must be that cluster's "
                "centre. Give the sizes and centres from before it moves.",
                "leaves",
            )

    def fit(self, shape: Shape) -> bool:
        best, *others = sorted(self.assign.distances[0])
        if kit.tidy(self.centres, 1) != (shape.dimensions == 1 and not shape.variant):
            return False
        if self.given.leaves:
            # A point that either cluster could claim.
            gaps = [transfer.gap for transfer in self.transfers]
            return max(gaps) <= min(2 * min(gaps), Q(15 * shape.dimensions)) and bool(self.change)
        close = not others or best < others[0] <= 3 * best <= 300
        return bool(close and best > 0)

    @step
    def assign(self) -> lloyd.Assign:
        given = self.given
        return lloyd.assign([given.point], given.centres, [given.leaves] if given.leaves else None)

    @part("choice", options=base.clusters)
    def cluster(self) -> int | None:
        return None if self.given.joins else self.assign.assignment[0]

    @step
    def transfers(self) -> list[Transfer]:
        given = self.given
        joins = self.cluster or given.joins
        return [
            Transfer(given.point, j, given.sizes[j - 1], given.centres[j - 1], sign)
            for j, sign in ((given.leaves, -1), (joins, 1))
            if j and given.leaves != joins
        ]

    def _moved(self, new_mean: Callable[[Transfer], Point]) -> tuple[Point, ...]:
        changed = {t.cluster: new_mean(t) for t in self.transfers if t.new_size}
        return tuple(changed.get(j, old) for j, old in enumerate(self.given.centres, 1))

    @part("points", marks=2, between=_nearby, items=base.centres)
    def centres(self) -> tuple[Point, ...]:
        return self._moved(lambda t: multiple(Q(1, t.new_size), t.new_sum))

    @step
    def effects(self) -> list[means.Effect]:
        return [means.effect(t, self.centres[t.cluster - 1]) for t in self.transfers]

    @part("number", marks=2, symbol=r"\Delta << our.objective >>")
    def change(self) -> Q | None:
        return sum((effect.change for effect in self.effects), Q(0)) if self.given.leaves else None

    @mistake("centres")
    def old_size(self) -> tuple[Point, ...]:
        return self._moved(lambda t: multiple(Q(1, t.size), t.new_sum))

    @mistake("centres")
    def halfway(self) -> tuple[Point, ...] | None:
        return None if self.given.leaves else self._moved(lambda t: _towards(t, Q(1, 2)))

    @mistake("centres")
    def one_centre_only(self) -> tuple[Point, ...] | None:
        moved = self._moved(lambda t: self.centres[t.cluster - 1] if t.sign > 0 else t.mean)
        return moved if self.given.leaves else None

    @mistake("centres")
    def step_by_old_size(self) -> tuple[Point, ...]:
        return self._moved(lambda t: _towards(t, Q(t.sign, t.size)))

    @mistake("centres")
    def wrong_way(self) -> tuple[Point, ...] | None:
        moved = self._moved(lambda t: _towards(t, Q(1, t.size + 1)))
        return moved if self.given.leaves else None

    @mistake("centres")
    def weights_swapped(self) -> tuple[Point, ...] | None:
        moved = self._moved(lambda t: _towards(t, Q(t.size, t.new_size)))
        return None if self.given.leaves else moved

    @mistake("change")
    def centres_kept(self) -> Q | None:
        return sum((t.sign * t.gap for t in self.transfers), Q(0)) if self.given.leaves else None
