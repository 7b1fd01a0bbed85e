"""A direction, such as an eigenvector."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from msgspec import structs

from byhand import limits
from byhand.answers.base import Answer, Bounds, Chance, either_way
from byhand.answers.exactly import SAME_ROUGHLY
from byhand.answers.fields import Form
from byhand.answers.intervals import leeway, margin
from byhand.answers.points import Point
from byhand.maths.exact import (
    ZERO,
    Exact,
    Q,
    approximate,
    exact,
    lowest_terms,
    rough_sqrt,
    rounded,
    sqrt,
)
from byhand.maths.points import dot

Vector = tuple[Q, ...]

_LARGEST_WHOLE = 100


def _near(value: Sequence[Exact]) -> Vector:
    return tuple([approximate(number) for number in value])


def _times(factor: Exact, vector: Sequence[Exact]) -> Vector:
    return tuple([exact(factor * number) for number in vector])


def _minus(a: Vector, b: Vector) -> Vector:
    return tuple([x - y for x, y in zip(a, b, strict=True)])


def _unit(vector: Vector) -> Vector:
    """To the digits of a calculator. The zero vector stays."""
    return _times(1 / rough_sqrt(dot(vector, vector)), vector) if any(vector) else vector


def _leading_positive(value: Sequence[Exact]) -> Vector:
    return _times(-1 if next(filter(None, _near(value)), ZERO) < 0 else 1, value)


def _is_zero(vector: Vector) -> bool:
    return max(map(abs, vector)) < SAME_ROUGHLY


class Direction(Point):
    """Stored as a point. Either sign is right, and any length unless the part asks for `unit`."""

    has_entries = False

    def guidance(self) -> str:
        what = "a vector of length 1, with either sign" if self.part.unit else "any vector along it"
        return f"Type {what}, {self.precision()}, such as ({self._sample()}, ...)."

    @cached_property
    def _axes(self) -> list[Vector]:
        """Unit vectors at right angles, which span all the right directions."""
        axes: list[Vector] = []
        for stored in self.part.span:
            rest = _unit(_near(self.decode(stored)))
            for axis in axes:
                rest = _minus(rest, _times(dot(rest, axis), axis))
            axes += [] if _is_zero(rest) else [_unit(rest)]
        return axes

    def _projected(self, vector: Vector) -> Vector:
        lengths = tuple(dot(vector, axis) for axis in self._axes)
        return tuple(dot(lengths, across) for across in zip(*self._axes, strict=True))

    def _is_in_span(self, value: Any) -> bool:
        if not self._axes or len(value) != len(self._axes[0]) or _is_zero(near := _near(value)):
            return False
        return _is_zero(
            _minus(near if self.part.unit else _unit(near), self._projected(_unit(near)))
        )

    def _scaled(self, answer: Answer) -> Vector:
        """Two places say little of the direction of a short vector, so it is made longer."""
        typed = _near(answer.value)
        if self.part.unit:
            return typed
        if self.part.tolerance:
            return _unit(typed)
        return _times(max(1, 1 / (2 * max(map(abs, typed)))), typed)

    def _multiples(self, typed: Vector, value: Vector) -> Iterator[Vector]:
        """The multiples of `value` that the student may have rounded."""
        way = -1 if dot(typed, value) < 0 else 1
        if self.part.unit:
            yield _times(way, value)
            return
        yield _times(dot(typed, value) / dot(value, value), value)
        yield _times(way, _unit(value))
        yield from (_times(x / y, value) for x, y in zip(typed, value, strict=True) if x and y)

    def _allowed(self, answer: Answer, wanted: Vector) -> list[Q]:
        tolerance = self.part.tolerance
        return [
            SAME_ROUGHLY + (margin(x, self.places, tolerance) if decimal else leeway(x, tolerance))
            for x, decimal in zip(wanted, answer.decimals, strict=True)
        ]

    def _matches(self, answer: Answer, value: Any, rough: bool) -> bool:
        if len(value) != len(answer.value) or not any(_near(answer.value)) or not any(_near(value)):
            return False
        typed = self._scaled(answer)
        if self._is_in_span(value):
            wanted = _unit(self._projected(typed)) if self.part.unit else self._projected(typed)
            gaps, allowed = _minus(typed, wanted), tuple(self._allowed(answer, wanted))
            return any(wanted) and dot(gaps, gaps) <= dot(allowed, allowed)
        return any(
            all(map(lambda x, y, most: abs(x - y) <= most, typed, way, self._allowed(answer, way)))
            for way in self._multiples(typed, _near(value))
        )

    def _pairs(self, answer: Answer, value: Any) -> Any:
        """Rounding is judged on a unit vector alone, whose entries are fixed but for their sign."""
        if not (self.part.unit and super()._pairs(answer, value)):
            return []
        return super()._pairs(answer, self._signed(answer, value))

    def _signed(self, answer: Answer, value: Any) -> Any:
        return _times(-1, value) if dot(_near(answer.value), _near(value)) < 0 else value

    def meant(self, answer: Answer, value: Any) -> Any:
        is_along = Direction(structs.replace(self.part, span=())).stands_for(answer, value, True)
        return self._signed(answer, value) if is_along else self.workable(answer, value)

    def alike(self, a: Any, b: Any) -> bool:
        if self._is_in_span(a) and self._is_in_span(b):
            return True
        if not self.part.unit:
            a, b = _unit(_near(a)), _unit(_near(b))
        return super().alike(a, b) or super().alike(a, _times(-1, b))

    def remark(self, answer: Answer, key: Any) -> str:
        if note := super().remark(answer, key):
            return note
        if Direction(structs.replace(self.part, unit=False)).stands_for(answer, key):
            return "The direction is right, but its length is not 1."
        return ""

    def _whole(self, value: Any) -> tuple[int, ...] | None:
        """The multiple in small whole numbers, if there is one."""
        lead = next(filter(None, value), 1)
        ratios = [exact(number / lead) for number in value]
        if all(isinstance(ratio, Q) for ratio in ratios):
            whole = lowest_terms(ratios)
            return whole if max(map(abs, whole)) <= _LARGEST_WHOLE else None
        return None

    def gap_places(self, key: Any) -> int | None:
        return self.part.places if self.part.unit or not self._whole(key) else None

    def gaps(self, key: Any) -> Form | None:
        is_whole = self.gap_places(key) is None
        size = "Use whole numbers with no common factor" if is_whole else "Scale it to length 1"
        note = f"{size}, and make the first entry that is not 0 positive."
        return None if self.part.span else self.form(key)._replace(note=note)

    def in_gaps(self, value: Any, key: Any) -> tuple[Any, ...]:
        if self.gap_places(key) is None:
            return tuple(map(Q, self._whole(value) or ()))
        return _leading_positive(_near(value) if self.part.unit else _unit(_near(value)))

    def outline(self) -> dict[str, Any]:
        match, axes = "sign" if self.part.unit else "multiple", list(map(self.measured, self._axes))
        return super().outline() | {"match": match, "axes": axes}

    def near(self, rng: Chance, value: Any, attempt: int) -> Any:
        """The same numbers in other places or with other signs, and then other numbers."""
        whole = self._whole(value)
        entries = list(value if attempt < 6 else map(Q, whole or _times(5, _unit(_near(value)))))
        a, b = rng.integer(0, len(entries) - 1), rng.integer(0, len(entries) - 1)
        if attempt < 6:
            entries[a], entries[b] = entries[b], -entries[a] if rng.integer(0, 1) else entries[a]
            return tuple(entries)
        entries[a] += either_way(rng, 3)
        if not whole:
            return tuple(rounded(number, limits.PLACES) for number in _unit(tuple(entries)))
        length = sqrt(dot(tuple(entries), tuple(entries)))
        return _times(1 / length if self.part.unit and length else 1, entries)

    def is_plausible(self, value: Any, key: Any, bounds: Bounds) -> bool:
        return len(value) == len(key) and any(value)

    def as_options(self, values: Sequence[Any]) -> list[str]:
        # A key is given this way round, so any other could be struck out.
        values = [_leading_positive(value) for value in values]
        if all(map(self._whole, values)) and not self.part.rough:
            return [self.shown(value, named=False, rounding=False) for value in values]
        return [self._in_decimals(value) for value in values]
