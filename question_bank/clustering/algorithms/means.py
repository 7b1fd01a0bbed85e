"""The best centre of a cluster, and how it moves when a point joins or leaves."""

from collections.abc import Sequence

from msgspec import Struct

from byhand.maths.exact import ZERO, Point, Q
from byhand.maths.points import coordinate_sum, dot, squared_distance


def multiple(factor: Q | int, point: Point) -> Point:
    return tuple([factor * value for value in point])


def weighted_sum(points: Sequence[Point], weights: Sequence[Q]) -> Point:
    return coordinate_sum([multiple(w, p) for p, w in zip(points, weights, strict=True)])


def shortcut(points: Sequence[Point], centres: Sequence[Point], sizes: Sequence[int]) -> list[Q]:
    """The terms of the objective about the means, as sum |x|^2 - sum n |mean|^2."""
    squares = sum((dot(p, p) for p in points), ZERO)
    return [squares, *(-size * dot(mean, mean) for mean, size in zip(centres, sizes, strict=True))]


class Transfer(Struct, frozen=True):
    """A point joining a cluster (`sign` 1) or leaving it (-1). `size` and `mean` are as before."""

    point: Point
    cluster: int
    size: int
    mean: Point
    sign: int

    @property
    def new_size(self) -> int:
        return self.size + self.sign

    @property
    def old_sum(self) -> Point:
        return multiple(self.size, self.mean)

    @property
    def new_sum(self) -> Point:
        return weighted_sum([self.mean, self.point], [Q(self.size), Q(self.sign)])

    @property
    def others(self) -> int:
        """How many points are in the cluster both before and after."""
        return min(self.size, self.new_size)

    @property
    def gap(self) -> Q:
        """The point's squared distance to the mean as it was."""
        return squared_distance(self.point, self.mean)


class Effect(Struct, frozen=True):
    """What a transfer adds to the objective, or takes from it, given the cluster's new mean."""

    transfer: Transfer
    new_mean: Point
    # The squared length of the centre's move, which each of the other points pays.
    shift: Q
    # The mean of the cluster with the point in it, and the point's squared distance to that.
    own_mean: Point
    own_cost: Q

    @property
    def change(self) -> Q:
        return self.transfer.sign * (self.transfer.others * self.shift + self.own_cost)


def effect(transfer: Transfer, new_mean: Point) -> Effect:
    own_mean = new_mean if transfer.sign > 0 else transfer.mean
    shift = squared_distance(new_mean, transfer.mean)
    return Effect(transfer, new_mean, shift, own_mean, squared_distance(transfer.point, own_mean))
