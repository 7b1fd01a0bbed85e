"""What the types share whose entries are exact numbers."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import Any

from byhand import limits
from byhand.answers.base import Answer, AnswerType, Bounds, Chance, either_way
from byhand.answers.intervals import leeway, margin, tolerance_text
from byhand.answers.quantities import Quantities, places_of
from byhand.answers.values import each_number, is_rough
from byhand.maths.exact import ZERO, Exact, Q, approximate, exact, leaves, rounded, terms
from byhand.reading.numbers import read_stored
from byhand.record.problem import Tolerance, Value
from byhand.writing.numbers import (
    fits,
    fixed,
    is_decimal,
    is_rational,
    places_for,
    places_text,
    plain,
    tex,
    tex_rounded,
)
from byhand.writing.phrases import equals

# Two irrational numbers that agree this far are one number written in two ways.
SAME = Q(1, 10**45)
# Unwieldy wrong values are kept to `limits.PLACES` places only.
SAME_ROUGHLY = Q(100, 10**limits.PLACES)
_ROUGH_DENOMINATOR = 10**8
# With longer TeX, an answer with roots or powers of e, or any slip, is shown in decimals.
_LONGEST_IRRATIONAL = 140
_LONGEST_SLIP = 80


def _gap(a: Exact, b: Exact) -> Q:
    return abs(approximate(a) - approximate(b))


def _is_same(typed: Exact, value: Exact, rough: bool) -> bool:
    if typed == value:
        return True
    if isinstance(typed, Q) and isinstance(value, Q):
        return (
            rough and value.denominator > _ROUGH_DENOMINATOR and _gap(typed, value) < SAME_ROUGHLY
        )
    return _gap(typed, value) < (SAME_ROUGHLY if rough else SAME)


def _is_cut_short(typed: Exact, value: Exact, most: int) -> bool:
    near = approximate(value)
    return any(
        typed in (rounded(near, places), Q(int(near * 10**places), 10**places))
        for places in range(int(typed == 0), most + 1)
    )


def looks(value: Any) -> list[object]:
    """What the eye takes in without working: denominators, or the roots and powers of e."""
    return [
        number.denominator if isinstance(number, Q | int) else {rest for _, rest in terms(number)}
        for number in leaves(value)
    ]


class Exactly(AnswerType):
    is_exact = is_numeric = True

    @property
    def places(self) -> int:
        return self.part.places or 0

    @classmethod
    def normalised(cls, value: Any) -> Any:
        return value if type(value) is Q else each_number(exact, value)

    def decode(self, stored: Value) -> Any:
        return each_number(read_stored, stored)

    def _numbers(self, reader: Quantities, text: str, like: Value) -> Any:
        """The `Quantity`s in `text`, in tuples."""
        raise NotImplementedError

    def read(self, text: str, like: Value, points: Sequence[Value] = ()) -> Answer:
        numbers = self._numbers(Quantities(self.part, room=len(str(like))), text, like)
        decimals = tuple(number.is_decimal for number in leaves(numbers))
        return Answer(each_number(lambda number: number.value, numbers), decimals)

    def precision(self) -> str:
        if self.part.tolerance:
            return tolerance_text(self.part.tolerance)
        return f"exact or to {places_text(self.places)}"

    def _sample(self) -> str:
        return "13/97" if self.part.probability else "-47/9"

    def _pairs(self, answer: Answer, value: Any) -> list[tuple[Exact, bool, Exact]]:
        """Each typed number, whether it is a decimal, and its partner; none if they do not pair."""
        typed, wanted = leaves(answer.value), leaves(value)
        if value is None or len(typed) != len(wanted) or answer.blanks:
            return []
        return list(zip(typed, answer.decimals, wanted, strict=True))

    def _fits(self, typed: Exact, is_decimal: bool, value: Exact, rough: bool = False) -> bool:
        tolerance = self.part.tolerance
        if is_decimal:
            return _gap(typed, value) <= margin(value, self.places, tolerance)
        is_tolerated = tolerance is not None and _gap(typed, value) <= leeway(value, tolerance)
        return is_tolerated or _is_same(typed, value, rough or self.part.rough)

    def _all(self, answer: Answer, value: Any, test: Callable[[Exact, Exact], bool]) -> bool:
        """Whether each decimal passes `test` with its partner, and each other number is exact."""
        pairs = self._pairs(answer, value)
        return bool(pairs) and all(
            test(typed, wanted) if is_decimal else _is_same(typed, wanted, False)
            for typed, is_decimal, wanted in pairs
        )

    def _matches(self, answer: Answer, value: Any, rough: bool) -> bool:
        pairs = self._pairs(answer, value)
        return bool(pairs) and all(self._fits(*pair, rough) for pair in pairs)

    def is_rounding_of(self, answer: Answer, value: Any) -> bool:
        return self._all(
            answer, value, lambda a, b: _gap(a, b) <= margin(b, max(self.places, places_of(a)))
        )

    def is_misrounded(self, answer: Answer, value: Any) -> bool:
        return self._all(
            answer, value, lambda a, b: self._fits(a, True, b) or _is_cut_short(a, b, self.places)
        )

    def is_near(self, answer: Answer, value: Any, units: int, share: Q = ZERO) -> bool:
        reach = Q(units, 10**self.places)
        return self._all(answer, value, lambda a, b: _gap(a, b) <= reach + share * _gap(b, 0))

    def alike(self, a: Any, b: Any) -> bool:
        xs, ys, rule = leaves(a), leaves(b), (self.places, self.part.tolerance)
        return len(xs) == len(ys) and all(
            _gap(x, y) <= margin(x, *rule) + margin(y, *rule) for x, y in zip(xs, ys, strict=True)
        )

    def workable(self, answer: Answer, key: Any) -> Any:
        value, most = super().workable(answer, key), 10**limits.DIGITS
        if value is None or all(isinstance(n, Q) and n.denominator <= most for n in leaves(value)):
            return value
        return each_number(lambda number: rounded(number, limits.DIGITS), value)

    def right_entries(self, answer: Answer, value: Any) -> list[bool | None]:
        entries = zip_longest(leaves(answer.value), answer.decimals, leaves(value))
        return [
            None if typed is None else wanted is not None and self._fits(typed, decimal, wanted)
            for typed, decimal, wanted in entries
        ]

    def remark(self, answer: Answer, key: Any) -> str:
        if self.is_misrounded(answer, key) or self.is_near(answer, key, units=2):
            places = places_text(self.places)
            return (
                f"Check your rounding. Round only at the end, to the nearest value with {places}."
            )
        return ""

    def _written(self, value: Any) -> str:
        """TeX for numbers that may be text already."""
        return tex(value, self.part.probability)

    def _tex(self, entry: Any, value: Any, rounding: bool) -> str:
        """`entry` is all or part of `value`."""
        if not rounding or (is_decimal(entry, self.part.probability) and not self.part.rough):
            return self._written(entry)
        places = self.places if self.part.rough else places_for(entry, self.places or 2)
        ends_in_time = all(rounded(number, places) == number for number in leaves(entry))
        if ends_in_time and not self.part.rough:
            return equals(self._written(entry), self._written(each_number(tex, entry)))
        decimals = rf"\approx {self._written(each_number(lambda n: tex_rounded(n, places), entry))}"
        if self.part.rough or not (is_rational(entry) or fits(value, _LONGEST_IRRATIONAL)):
            return decimals
        return self._written(entry) + decimals

    def shown(self, value: Any, *, named: bool = True, rounding: bool = True) -> str:
        return f"${equals(self.part.symbol if named else '', self._tex(value, value, rounding))}$"

    def _in_decimals(self, value: Any) -> str:
        texts = each_number(lambda number: fixed(number, self.places or 2), value)
        return self.shown(texts, named=False, rounding=False)

    def as_a_slip(self, value: Any) -> str:
        if self.part.rough or is_rough(value) or not fits(value, _LONGEST_SLIP):
            return f"about {self._in_decimals(value)}"
        return super().as_a_slip(value)

    def _plain(self, value: Any, rounded: bool) -> Any:
        def one(number: Exact) -> str:
            if (rounded or self.part.rough) and not is_decimal(number, True):
                return fixed(number, self.places or 2)
            return plain(number, self.part.probability)

        return each_number(one, value)

    def typed(self, value: Any) -> str:
        return self.joined(self._plain(value, False))

    def typed_rounded(self, value: Any) -> str:
        is_plain = self.part.rough or is_decimal(value, self.part.probability)
        return "" if is_plain else self.joined(self._plain(value, True))

    def entries(self, value: Any, rounded: bool = False) -> list[str]:
        return leaves(self._plain(value, rounded))

    def in_gaps(self, value: Any, key: Any) -> tuple[Any, ...]:
        return tuple([approximate(number) for number in leaves(value)])

    def outline(self) -> dict[str, Any]:
        tolerance = self.part.tolerance or Tolerance()
        return {
            "half": float(margin(ZERO, self.places)),
            "absolute": float(read_stored(tolerance.absolute)),
            "relative": float(read_stored(tolerance.relative)),
            "percent": self.part.probability,
            "rough": self.part.rough,
        }

    def _stepped(self, rng: Chance, number: Q, grain: Q, reach: int) -> Q:
        """Up to `reach` grains away, counted from where a tolerance would end."""
        steps, clear = either_way(rng, reach), 2 * leeway(number, self.part.tolerance) // grain
        return number + grain * (steps + clear if steps > 0 else steps - clear)

    def _nudged(self, rng: Chance, number: Q, finer: int = 1) -> Q:
        """A number of the same form, a few steps or up to two fifths away."""
        # No eye tells forms apart past a few digits, and a finer grain would overflow the draw.
        grain = max(Q(1, number.denominator * finer), abs(number) / 10**15)
        return self._stepped(rng, number, grain, max(3, int(abs(number) / grain * Q(2, 5))))

    def _near(self, rng: Chance, value: Any, attempt: int) -> Any:
        """For a list of rationals."""
        entries = list(value)
        a = rng.integer(0, len(entries) - 1)
        b = (a + rng.integer(1, max(1, len(entries) - 1))) % len(entries)
        if isinstance(entries[a], tuple):
            entries[a] = self._near(rng, entries[a], attempt)
        elif self.part.probability and a != b:
            # Moving a share from one entry to another keeps their sum.
            share = self._nudged(rng, entries[a]) - entries[a]
            entries[a], entries[b] = entries[a] + share, entries[b] - share
        elif is_rough(entries[a]):
            entries[a] = self._nudged(rng, entries[a])
        else:
            # A coordinate's size says nothing of how far off it could plausibly be.
            entries[a] = self._stepped(rng, entries[a], Q(1, entries[a].denominator), 4)
        return tuple(entries)

    def near(self, rng: Chance, value: Any, attempt: int) -> Any:
        # Roots and powers of e are offered as decimals, so their neighbours are decimals too.
        source = each_number(lambda n: n if isinstance(n, Q) else rounded(n, limits.PLACES), value)
        near = self._near(rng, source, attempt)
        return near if attempt >= 20 or looks(near) == looks(source) else value

    def bounds(self, key: Any) -> Bounds:
        return (0, 1) if self.part.probability else (None, None)

    def as_options(self, values: Sequence[Any]) -> list[str]:
        """Exact where the forms give nothing away, and otherwise all as decimals."""
        unlike = any(looks(value) != looks(values[0]) for value in values)
        if (
            (unlike and (self.is_scalar or not is_rational(values)))
            or is_rough(values)
            or self.part.rough
        ):
            return [self._in_decimals(value) for value in values]
        return super().as_options(values)
