"""The perceptron, which cycles through the points in order."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Literal, NamedTuple

from byhand.errors import InputError
from byhand.maths.exact import Point, Q
from byhand.maths.points import dot

from . import margins

# Visits times coordinates.
MOST_WORK = 1_000_000
# After this many passes it is worth finding out whether any weights would do.
_PASSES_ON_TRUST = 20


class Visit(NamedTuple):
    # Visits are numbered from 0, on through all the passes.
    number: int
    position: int
    weights: Point
    score: Q
    # The new weights, if the visit finds a mistake.
    updated: Point | None


class Run(NamedTuple):
    updates: tuple[Visit, ...]
    passes: int
    # "cycles": a pass ended with weights that a pass began with. "stopped": the passes ran out.
    ending: Literal["converged", "cycles", "inseparable", "stopped"]


def is_mistake(score: Q, sign: int, zero_is_mistake: bool) -> bool:
    return score * sign < 0 if score else zero_is_mistake or sign < 0


class Perceptron(NamedTuple):
    points: Sequence[Point]
    signs: Sequence[int]
    rate: Q
    zero_is_mistake: bool

    def visit(self, number: int, weights: Point) -> Visit:
        position = number % len(self.points)
        point, sign = self.points[position], self.signs[position]
        score, updated = dot(weights, point), None
        if is_mistake(score, sign, self.zero_is_mistake):
            updated = tuple([w + self.rate * sign * x for w, x in zip(weights, point, strict=True)])
        return Visit(number, position, weights, score, updated)

    def visits(self, weights: Point, start: int = 0) -> Iterator[Visit]:
        for number in count(start):
            yield (visit := self.visit(number, weights))
            weights = visit.updated or weights

    def can_separate(self) -> bool:
        solve = margins.hard_margin if self.zero_is_mistake else margins.touching_separator
        return isinstance(solve(self.points, self.signs), margins.Machine)

    def run_on(self, first: Visit, most_passes: int = 0) -> Run:
        """The run whose first update is `first`, until a whole pass has no mistake."""
        assert first.updated
        size, updates, weights = len(self.points), [first], first.updated
        seen = {first.weights}
        for passes in count(1):
            for number in range(max((passes - 1) * size, first.number + 1), passes * size):
                if (visit := self.visit(number, weights)).updated:
                    updates.append(visit)
                    weights = visit.updated
            if updates[-1].number < (passes - 1) * size:
                return Run(tuple(updates), passes, "converged")
            if passes == most_passes:
                return Run(tuple(updates), passes, "stopped")
            if not most_passes and weights in seen:
                return Run(tuple(updates), passes, "cycles")
            if not most_passes and passes == _PASSES_ON_TRUST and not self.can_separate():
                return Run(tuple(updates), passes, "inseparable")
            if passes * size * len(weights) > MOST_WORK:
                break
            seen.add(weights)
        raise InputError(
            f"The perceptron still makes mistakes after {passes:,} passes, which is the limit for "
            "this many points. Give a smaller number of passes to stop after.",
            "passes",
        )
