"""What the kinds that start from the optimal objective at each k have in common."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated

from byhand import kit, limits
from byhand.kit import Exact, Point, Q
from byhand.maths.exact import approximate, rounded

from .. import base
from ..algorithms.optimum import least_objectives

_USUAL_LARGEST_K = 8


class Curve(kit.Givens):
    """The objective at k = 1, 2, ..., or points whose optimum is found for k up to `k`."""

    objectives: kit.Numbers = ()
    points: kit.Points = ()
    k: kit.Count = 0
    labels: kit.Labels = ()
    rounded: Annotated[str, base.yes_to("use the objectives to the nearest whole number")] = "no"

    def check(self, fewest: int) -> None:
        if bool(self.objectives) == bool(self.points):
            raise kit.InputError(
                'Give either objectives for k = 1, 2, ..., such as "90, 20, 15, 12", '
                "or points, but not both.",
                "objectives",
            )
        if self.objectives and self.k not in (0, len(self.objectives)):
            raise kit.InputError(
                f"k is {self.k}, but the objectives go up to k = {len(self.objectives)}. "
                "Leave k out.",
                "k",
            )
        if min(self.objectives, default=0) < 0:
            raise kit.InputError(
                f"In objectives: {min(self.objectives)} is negative. Give sums of squares.",
                "objectives",
            )
        limits.at_most(len(self.objectives), limits.CLUSTERS, "objectives", "objectives")
        if self.largest_k() < fewest:
            raise kit.InputError(
                f"The curve stops at k = {self.largest_k()}. Take it up to k = {fewest} at least.",
                "objectives" if self.objectives else "k",
            )

    def largest_k(self) -> int:
        return len(self.objectives) or self.k or min(len(self.points), _USUAL_LARGEST_K)

    def values(self) -> tuple[Q, ...]:
        values = self.objectives or least_objectives(self.points, self.largest_k())
        return _whole(values) if self.rounded == "yes" else values


def _whole(values: Sequence[Q]) -> tuple[Q, ...]:
    return tuple(rounded(value, 0) for value in values)


def whole_objectives(points: Sequence[Point], most: int) -> tuple[Q, ...]:
    """Real optimal values for a question's table, to the nearest whole number."""
    return _whole(least_objectives(points, most))


def inner_k(values: Sequence[Q], spare: int) -> tuple[int, int]:
    """Bounds for multiple-choice options: nobody is tempted by a k at an end of the table."""
    return 2, max(5, len(values) - spare)


def drops(values: Sequence[Q]) -> tuple[Q, ...]:
    return tuple(before - after for before, after in pairwise(values))


def chart(values: Sequence[Exact], title: str, ringed: int = 0, chord: bool = False) -> kit.Figure:
    """`values` against k = 1, 2, ..., with the k `ringed` picked out."""
    spots = [(float(k), float(approximate(value))) for k, value in enumerate(values, 1)]
    markers = (kit.Marker(at, role="query" if at[0] == ringed else "point") for at in spots)
    segments = [kit.Segment(a, b) for a, b in pairwise(spots)]
    alt = f"A plot of the {title.lower()} against k, for k from 1 to {len(values)}"
    if chord:
        segments.append(kit.Segment(spots[0], spots[-1], "boundary"))
        alt += ", with a dashed line from the first value to the last"
    alt += f"; k = {ringed} is marked." if ringed else "."
    ticks = tuple((k, str(int(k))) for k, _ in spots)
    return kit.Figure(alt, "chart", tuple(markers), tuple(segments), (), "k", title, ticks)
