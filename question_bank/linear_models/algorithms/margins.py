"""The exact optimum of a support vector machine, by an active-set method on its dual.

The multipliers start at 0. A point that breaks its optimality condition has its multiplier moved,
while those of the points on the margin change so as to keep them there. The dual never falls and
the arithmetic is exact, so the method ends. If a multiplier can grow for ever, the classes overlap.
"""

from collections.abc import Sequence
from typing import NamedTuple

from byhand.maths import matrices
from byhand.maths.exact import ZERO, Point, Q
from byhand.maths.points import dot


class Machine(NamedTuple):
    weights: Point
    intercept: Q
    alpha: tuple[Q, ...]


class Overlap(NamedTuple):
    """Proof that there is no solution: with these multiples, the vectors y x add up to 0."""

    multiples: tuple[Q, ...]


def signed(points: Sequence[Point], signs: Sequence[int]) -> tuple[Point, ...]:
    """Each point times its label."""
    pairs = zip(points, signs, strict=True)
    return tuple([point if sign > 0 else tuple([-x for x in point]) for point, sign in pairs])


class _Dual:
    def __init__(
        self,
        points: Sequence[Point],
        signs: Sequence[int],
        has_bias: bool,
        cap: Q | None,
        targets: Sequence[int],
    ) -> None:
        self.vectors, self.signs = signed(points, signs), signs
        self.has_bias, self.cap, self.targets = has_bias, cap, targets
        self.alpha = [ZERO] * len(points)
        self.weights, self.intercept = (ZERO,) * len(points[0]), ZERO
        # The points that are held on the margin. Every other multiplier is 0 or the cap.
        self.held: list[int] = []
        self._products: dict[tuple[int, int], Q] = {}

    def product(self, i: int, j: int) -> Q:
        if (i, j) not in self._products:
            self._products[i, j] = dot(self.vectors[i], self.vectors[j])
        return self._products[i, j]

    def shortfall(self, i: int) -> Q:
        margin = dot(self.vectors[i], self.weights) + self.signs[i] * self.intercept
        return self.targets[i] - margin

    def violation(self, i: int) -> Q:
        """How far the point is from its optimality condition."""
        shortfall = self.shortfall(i)
        can_move = self.alpha[i] != self.cap if shortfall > 0 else self.alpha[i] > 0
        return abs(shortfall) if can_move else ZERO

    def rates(self, moved: int, way: int) -> tuple[dict[int, Q], Q]:
        """How the multipliers and the bias change while one multiplier moves at the rate `way`."""
        held, signs = self.held, self.signs
        rows = [tuple([self.product(i, j) for j in held]) for i in held]
        rights = [-way * self.product(i, moved) for i in held]
        if self.has_bias:
            rows = [(*row, Q(signs[i])) for row, i in zip(rows, held, strict=True)]
            rows.append((*(Q(signs[i]) for i in held), ZERO))
            rights.append(Q(-way * signs[moved]))
        found = matrices.only_solution(rows, rights) if rows else ()
        assert found is not None, "the points that are held are independent"
        rates = {moved: Q(way), **dict(zip(held, found, strict=False))}
        return rates, found[-1] if self.has_bias else ZERO

    def room(self, i: int, rate: Q) -> Q | None:
        """How long a multiplier can change at this rate, or None if it meets no bound."""
        if rate < 0:
            return self.alpha[i] / -rate
        return (self.cap - self.alpha[i]) / rate if rate and self.cap else None

    def settle(self, moved: int) -> Overlap | None:
        """Move a point's multiplier until the point is on the margin or that is at a bound."""
        while shortfall := self.shortfall(moved):
            if self.has_bias and not self.held:
                self.intercept += self.signs[moved] * shortfall
                break
            rates, bias_rate = self.rates(moved, 1 if shortfall > 0 else -1)
            turn = matrices.combination(
                tuple(rates.values()), tuple([self.vectors[i] for i in rates])
            )
            rooms = {i: room for i in rates if (room := self.room(i, rates[i])) is not None}
            to_margin = [abs(shortfall) / dot(turn, turn)] if any(turn) else []
            if not (rooms or to_margin):
                return Overlap(tuple([rates.get(i, ZERO) for i in range(len(self.alpha))]))
            length = min([*to_margin, *rooms.values()])
            for i, rate in rates.items():
                self.alpha[i] += length * rate
            self.weights = tuple([w + length * t for w, t in zip(self.weights, turn, strict=True)])
            self.intercept += length * bias_rate
            if length in to_margin:
                break
            if (stopped := min(rooms, key=rooms.__getitem__)) == moved:
                return None
            self.held.remove(stopped)
        self.held.append(moved)
        return None

    def solve(self) -> Machine | Overlap:
        while True:
            violations = [self.violation(i) for i in range(len(self.alpha))]
            worst = sorted(range(len(violations)), key=violations.__getitem__, reverse=True)
            if not violations[worst[0]]:
                return Machine(self.weights, self.intercept, tuple(self.alpha))
            # Measuring every point costs more than settling one, so the worst tenth are taken.
            for i in worst[: 1 + len(worst) // 10]:
                if self.violation(i) and (overlap := self.settle(i)):
                    return overlap


def hard_margin(
    points: Sequence[Point], signs: Sequence[int], has_bias: bool = False
) -> Machine | Overlap:
    return _Dual(points, signs, has_bias, None, [1] * len(points)).solve()


def soft_margin(points: Sequence[Point], signs: Sequence[int], has_bias: bool, c: Q) -> Machine:
    found = _Dual(points, signs, has_bias, c, [1] * len(points)).solve()
    assert isinstance(found, Machine), "multipliers with a cap cannot grow for ever"
    return found


def touching_separator(points: Sequence[Point], signs: Sequence[int]) -> Machine | Overlap:
    """Weights with no bias that separate the classes, if a score of 0 counts as positive."""
    return _Dual(points, signs, False, None, [int(sign < 0) for sign in signs]).solve()


def best_intercepts(
    points: Sequence[Point], signs: Sequence[int], machine: Machine, c: Q
) -> tuple[Q, Q]:
    """The least and the greatest bias that is optimal for a soft margin between two classes."""
    lower, upper = list[Q](), list[Q]()
    for point, sign, alpha in zip(points, signs, machine.alpha, strict=True):
        on_margin = sign - dot(machine.weights, point)
        if alpha < c:
            (lower if sign > 0 else upper).append(on_margin)
        if alpha > 0:
            (upper if sign > 0 else lower).append(on_margin)
    return max(lower), min(upper)
