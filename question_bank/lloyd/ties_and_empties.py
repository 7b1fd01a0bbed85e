"""A run that is built to meet a tie or an empty cluster."""

from typing import TypeAlias

from byhand import kit
from byhand.kit import Point, Q, Shape, mistake
from byhand.maths import lloyd

from ..runs import MeansRun, RunGiven

Spot: TypeAlias = list[int]
# Points and starting centres, laid out along the first axis round the origin.
Layout: TypeAlias = tuple[list[Spot], list[Spot]]


def _spots(rng: kit.Rng, count: int, shape: Shape, low: int, high: int) -> list[Spot]:
    others = range(shape.dimensions - 1)
    return [[rng.integer(low, high), *(rng.integer(-2, 2) for _ in others)] for _ in range(count)]


def _first_tie(rng: kit.Rng, shape: Shape, left: int, right: int) -> Layout:
    """The origin is midway between the starting centres."""
    (centre,) = _spots(rng, 1, shape, 2, 6)
    points = _spots(rng, left, shape, -10, -2) + _spots(rng, right - 1, shape, 2, 10)
    return [*points, [0] * shape.dimensions], [[-value for value in centre], centre]


def _later_tie(rng: kit.Rng, shape: Shape, left: int, right: int) -> Layout:
    """The origin starts in cluster 2, and is midway between the means after the first update."""
    (mean,) = _spots(rng, 1, shape, 3, 8)
    points = []
    for side, size, known in ((-1, left, []), (1, right, [[0] * shape.dimensions])):
        middle = side * mean[0]
        group = known + _spots(rng, size - len(known) - 1, shape, middle - 2, middle + 3)
        last = [size * side * value - sum(p[j] for p in group) for j, value in enumerate(mean)]
        points += [*group, last]
    (shift,) = _spots(rng, 1, shape, -3, -1)
    return points, [[side * a + b for a, b in zip(mean, shift, strict=True)] for side in (-1, 1)]


def _first_empty(rng: kit.Rng, shape: Shape, left: int, right: int) -> Layout:
    """One starting centre is stranded, between the groups or beyond them."""
    points = _spots(rng, left, shape, -17, -5) + _spots(rng, right, shape, 5, 17)
    stranded = rng.choice(((-2, 2), (22, 27)))
    return points, [_spots(rng, 1, shape, *span)[0] for span in ((-12, -6), (6, 12), stranded)]


def _later_empty(rng: kit.Rng, shape: Shape, left: int, right: int) -> Layout:
    """The middle centre takes the inner point of each group, then loses both to their means."""
    points, centres = [], _spots(rng, 1, shape, 0, 0)
    for side, size in ((-1, left), (1, right)):
        inner = rng.integer(7, 11)
        outer = _spots(rng, size - 1, shape, inner + 1, 2 * inner)
        group = _spots(rng, 1, shape, inner, inner) + outer
        (centre,) = _spots(rng, 1, shape, 2 * inner + 1, 2 * inner + 1)
        points += [[side * p[0], *p[1:]] for p in group]
        centres.append([side * centre[0], *centre[1:]])
    return points, centres


# Variant -> its layout, and how many centres that has.
_LAYOUTS = {
    "first-tie": (_first_tie, 2),
    "later-tie": (_later_tie, 2),
    "first-empty": (_first_empty, 3),
    "later-empty": (_later_empty, 3),
}


class TiesAndEmpties(MeansRun[RunGiven]):
    shapes = {
        "easy": [Shape(5, 1, 2, variant="first-tie"), Shape(5, 1, 3, variant="first-empty")],
        "medium": [
            Shape(6, 1, 2, variant="later-tie"),
            Shape(6, 1, 2, variant="later-tie", ties="lowest"),
        ],
        "hard": [
            Shape(6, 1, 3, variant="later-empty"),
            Shape(5, 2, 2, variant="later-tie", ties="lowest"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> RunGiven:
        layout, own = _LAYOUTS[shape.variant]
        extra = shape.k - own
        if extra < 0 or shape.points < 4 + 2 * extra:
            raise kit.InputError(
                f"A {shape.variant} run does not fit {shape.points} points and k = {shape.k}. "
                f"Use k of {own} or more, with 4 points and 2 more for each further cluster."
            )
        left, right, *sizes = kit.cluster_sizes(rng, shape.points, 2 + extra)
        points, centres = layout(rng, shape, left, right)
        for number, size in enumerate(sizes, 1):
            group = _spots(rng, size, shape, 30 + 15 * number, 36 + 15 * number)
            points, centres = points + group, [*centres, group[0]]
        # Mirroring and shifting keep the tied point and the empty cluster from being guessed.
        side = rng.choice((-1, 1))
        lows = [min(side * p[j] for p in points + centres) for j in range(shape.dimensions)]
        shift = [rng.integer(0, 30 if shape.dimensions == 1 else 3) - low for low in lows]

        def placed(spots: list[Spot]) -> list[Point]:
            return [tuple(Q(side * a + b) for a, b in zip(p, shift, strict=True)) for p in spots]

        start = placed(centres if shape.variant == "later-tie" else rng.shuffled(centres))
        return RunGiven(tuple(sorted(placed(points))), tuple(start), (), shape.ties)

    def fit(self, shape: Shape) -> bool:
        if len(set(self.given.points)) < shape.points:
            return False
        run, later = self.run, shape.variant.startswith("later")
        if "tie" in shape.variant:
            tied = [len(step.ties) for step in run.passes]
            built = tied[later] == sum(tied) == 1 and not run.has_empty
            built = built and (not later or self._other_rule().final.update != run.final.update)
        else:
            empty = [stage.update.has_empty for stage in run.stages]
            built = empty[0] != later and empty[-1] and not run.has_tie
        first_and_last = kit.tidy(self.first_centres, 4) and kit.tidy(self.centres, 2)
        return built and run.rounds <= 2 and first_and_last

    def _other_rule(self) -> lloyd.Run:
        given = self.given
        other: lloyd.TieRule = "lowest" if given.ties == "stay" else "stay"
        return lloyd.run(given.points, given.centres, given.assignment, other)

    @mistake("run")
    def other_tie_rule(self) -> lloyd.Run | None:
        other = self._other_rule()
        return other if other.final.update != self.run.final.update else None

    @mistake("assignment")
    def highest_numbered(self) -> list[int] | None:
        given = self.given
        if not (given.centres and self.run.passes[0].ties):
            return None
        backwards = lloyd.run(given.points, given.centres[::-1], (), given.ties)
        return [self.k + 1 - cluster for cluster in backwards.final.update.assignment]

    @mistake("centres")
    def empty_to_zero(self) -> list[Point] | None:
        if not self.run.final.update.has_empty:
            return None
        pairs = zip(self.centres, self.run.final.update.members, strict=True)
        return [centre if members else (Q(0),) * len(centre) for centre, members in pairs]

    # This kind's own slips are the likeliest, so they come before those of every run.
    slips = {
        "other_tie_rule": other_tie_rule,
        "highest_numbered": highest_numbered,
        "empty_to_zero": empty_to_zero,
        **MeansRun.slips,
    }
