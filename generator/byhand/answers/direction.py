"""A direction, such as an eigenvector."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from msgspec import structs

from byhand import limits
from byhand.answers.base import Answer, Chance, either_way
from byhand.answers.closeness import SAME_ROUGHLY, cut_to_size, facing
from byhand.answers.fields import Form
from byhand.answers.intervals import leeway, margin
from byhand.answers.points import Point
from byhand.answers.values import each_number
from byhand.maths.exact import (
    ZERO,
    Exact,
    Q,
    approximate,
    exact,
    is_infinite,
    lowest_terms,
    rough_sqrt,
    rounded,
    sqrt,
)
from byhand.maths.points import dot
from byhand.reading.numbers import read_stored
from byhand.record.problem import Part, Value

Vector = tuple[Q, ...]

_LARGEST_WHOLE = 100


def _approximated(value: Sequence[Exact]) -> Vector:
    return tuple([approximate(number) for number in value])


def _times(factor: Exact, vector: Sequence[Exact]) -> Vector:
    return tuple([exact(factor * number) for number in vector])


def _minus(a: Vector, b: Vector) -> Vector:
    return tuple([x - y for x, y in zip(a, b, strict=True)])


def unit_vector(value: Sequence[Exact]) -> Vector:
    """`value` at length 1, to the digits of a calculator. The zero vector stays."""
    vector = _approximated(value)
    return _times(1 / rough_sqrt(dot(vector, vector)), vector) if any(vector) else vector


def leading_positive(value: Sequence[Exact]) -> Vector:
    """`value` or its negative, whichever has its first entry that is not 0 positive."""
    return _times(-1 if next(filter(None, _approximated(value)), ZERO) < 0 else 1, value)


def _has_length(value: Sequence[Exact]) -> bool:
    return any(_approximated(value)) and not any(map(is_infinite, value))


def _is_zero(vector: Vector) -> bool:
    return max(map(abs, vector)) < SAME_ROUGHLY


def whole_multiple(value: Sequence[Exact]) -> tuple[int, ...] | None:
    """The multiple of `value` in small whole numbers, if there is one."""
    lead = next(filter(None, value), 1)
    ratios = [exact(number / lead) for number in value]
    if all(isinstance(ratio, Q) for ratio in ratios):
        whole = lowest_terms(ratios)
        return whole if max(map(abs, whole)) <= _LARGEST_WHOLE else None
    return None


def axes_of(part: Part) -> list[Vector]:
    """Unit vectors at right angles that span all the right directions; none if there is one."""
    axes: list[Vector] = []
    for stored in part.span:
        rest = unit_vector(each_number(read_stored, stored))
        for axis in axes:
            rest = _minus(rest, _times(dot(rest, axis), axis))
        axes += [] if _is_zero(rest) else [unit_vector(rest)]
    return axes


class Direction(Point):
    """Stored as a point. Either sign is right, and any length unless the part asks for `unit`."""

    def form(self, key: Value) -> Form:
        what = "a vector of length 1, with either sign" if self.part.unit else "any vector along it"
        guidance = f"Type {what}, {self._precision}, such as ({self._sample}, ...)."
        return Form(
            super().form(key).rows, guidance, up_to="sign" if self.part.unit else "multiple"
        )

    @cached_property
    def _axes(self) -> list[Vector]:
        return axes_of(self.part)

    def _projected(self, vector: Vector) -> Vector:
        lengths = tuple(dot(vector, axis) for axis in self._axes)
        return tuple(dot(lengths, across) for across in zip(*self._axes, strict=True))

    def _is_in_span(self, value: Any) -> bool:
        if (
            not self._axes
            or len(value) != len(self._axes[0])
            or _is_zero(near := _approximated(value))
        ):
            return False
        return _is_zero(
            _minus(
                near if self.part.unit else unit_vector(near), self._projected(unit_vector(near))
            )
        )

    def _scaled(self, answer: Answer) -> Vector:
        """Two places say little of the direction of a short vector, so it is made longer."""
        typed = _approximated(answer.value)
        if self.part.unit:
            return typed
        if self.part.tolerance:
            return unit_vector(typed)
        return _times(max(1, 1 / (2 * max(map(abs, typed)))), typed)

    def _multiples(self, typed: Vector, value: Vector) -> Iterator[Vector]:
        """The multiples of `value` that the student may have rounded."""
        way = -1 if dot(typed, value) < 0 else 1
        if self.part.unit:
            yield _times(way, value)
            return
        yield _times(dot(typed, value) / dot(value, value), value)
        yield _times(way, unit_vector(value))
        yield from (_times(x / y, value) for x, y in zip(typed, value, strict=True) if x and y)

    def _allowed(self, answer: Answer, wanted: Vector) -> list[Q]:
        tolerance = self.part.tolerance
        return [
            SAME_ROUGHLY + (margin(x, self._places, tolerance) if decimal else leeway(x, tolerance))
            for x, decimal in zip(wanted, answer.decimals, strict=True)
        ]

    def compare(self, answer: Answer, value: Any, rough: bool = False) -> list[bool | None]:
        return [None if answer.blanks else self._is_along(answer, value)]

    def _is_along(self, answer: Answer, value: Any) -> bool:
        if len(value) != len(answer.value) or not all(map(_has_length, (answer.value, value))):
            return False
        typed = self._scaled(answer)
        if self._is_in_span(value):
            wanted = (
                unit_vector(self._projected(typed)) if self.part.unit else self._projected(typed)
            )
            gaps, allowed = _minus(typed, wanted), tuple(self._allowed(answer, wanted))
            return any(wanted) and dot(gaps, gaps) <= dot(allowed, allowed)
        return any(
            all(map(lambda x, y, most: abs(x - y) <= most, typed, way, self._allowed(answer, way)))
            for way in self._multiples(typed, _approximated(value))
        )

    def meant(self, answer: Answer, value: Any) -> Any:
        is_along = Direction(structs.replace(self.part, span=())).stands_for(answer, value, True)
        return facing(answer.value, value) if is_along else cut_to_size(answer.value)

    def alike(self, a: Any, b: Any) -> bool:
        if not (_has_length(a) and _has_length(b)):
            return False
        if self._is_in_span(a) and self._is_in_span(b):
            return True
        if not self.part.unit:
            a, b = unit_vector(a), unit_vector(b)
        return super().alike(a, b) or super().alike(a, _times(-1, b))

    def remark(self, answer: Answer, key: Any) -> str:
        if self.part.unit and (note := super().remark(answer, key)):
            return note
        if Direction(structs.replace(self.part, unit=False)).stands_for(answer, key):
            return "The direction is right, but its length is not 1."
        return ""

    def near(self, rng: Chance, value: Any, attempt: int) -> Any:
        """Move the numbers about or change their signs; on later attempts, change a number."""
        whole = whole_multiple(value)
        entries = list(value if attempt < 6 else map(Q, whole or _times(5, unit_vector(value))))
        a, b = rng.integer(0, len(entries) - 1), rng.integer(0, len(entries) - 1)
        if attempt < 6:
            entries[a], entries[b] = entries[b], -entries[a] if rng.integer(0, 1) else entries[a]
            return tuple(entries)
        entries[a] += either_way(rng, 3)
        if not whole:
            return tuple(rounded(number, limits.PLACES) for number in unit_vector(entries))
        length = sqrt(dot(tuple(entries), tuple(entries)))
        return _times(1 / length if self.part.unit and length else 1, entries)
