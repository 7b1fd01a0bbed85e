"""What the types share whose entries are exact numbers."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from byhand import limits
from byhand.answers.base import Answer, AnswerType, Chance, either_way
from byhand.answers.closeness import gap, is_misrounded, is_near, is_right
from byhand.answers.fields import Style
from byhand.answers.intervals import leeway, margin, precision_text
from byhand.answers.quantities import Quantities, places_of
from byhand.answers.values import each_number, is_rough, looks
from byhand.maths.exact import Exact, Q, approximate, is_infinite, leaves, rounded, simplest
from byhand.reading.numbers import read_stored
from byhand.record.problem import Value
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

# With longer TeX, an answer with roots or powers of e is shown in decimals.
_LONGEST_IRRATIONAL = 140


def written_out(answer: Answer) -> Any:
    """TeX for each number of an answer: a decimal as a decimal, and ? for a blank."""
    decimals = iter(answer.decimals)

    def one(number: Exact) -> str:
        is_typed_decimal = next(decimals)
        if number is None:
            return "?"
        if is_typed_decimal and isinstance(number, Q) and rounded(number, limits.PLACES):
            return fixed(number, places_of(number))
        return tex(number, True)

    return each_number(one, answer.value)


class Exactly(AnswerType):
    """A student may give any of them as a decimal. They may be written out from text, too."""

    @property
    def _places(self) -> int:
        return self.part.places or 0

    @classmethod
    def normalised(cls, value: Any) -> Any:
        return value if type(value) is Q else each_number(simplest, value)

    def decode(self, stored: Value) -> Any:
        return each_number(read_stored, stored)

    def _numbers(self, reader: Quantities, text: str, like: Value) -> Any:
        """The `Quantity`s in `text`, in tuples."""
        raise NotImplementedError

    def read(self, text: str, like: Value, points: Sequence[Value] = ()) -> Answer:
        numbers = self._numbers(Quantities(self.part, room=len(str(like))), text, like)
        decimals = tuple(number.is_decimal for number in leaves(numbers))
        return Answer(each_number(lambda number: number.value, numbers), decimals)

    @property
    def _precision(self) -> str:
        return precision_text(self.part)

    @property
    def _style(self) -> Style:
        """Bubbles and number pads have no infinity."""
        return "line" if self.part.may_be_infinite else "number"

    @property
    def _sample(self) -> str:
        return "13/97" if self.part.probability else "-47/9"

    def compare(self, answer: Answer, value: Any, rough: bool = False) -> list[bool | None]:
        entries = zip_longest(leaves(answer.value), answer.decimals, leaves(value))
        return [
            None
            if typed is None
            else wanted is not None and is_right(self.part, typed, is_rounded, wanted, rough)
            for typed, is_rounded, wanted in entries
        ]

    def alike(self, a: Any, b: Any) -> bool:
        xs, ys, rule = leaves(a), leaves(b), (self._places, self.part.tolerance)
        return len(xs) == len(ys) and all(
            gap(x, y) <= margin(x, *rule) + margin(y, *rule) for x, y in zip(xs, ys, strict=True)
        )

    def remark(self, answer: Answer, key: Any) -> str:
        if is_misrounded(self.part, answer, key) or is_near(self.part, answer, key, units=2):
            places = places_text(self._places)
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
        places = self._places if self.part.rough else places_for(entry, self._places or 2)
        if self.part.rough and not isinstance(entry, tuple | list) and not rounded(entry, places):
            # A small number is shown to two significant digits, and not as 0.00.
            finer = places_for(approximate(entry) / 20, places)
            places = finer if rounded(entry, finer) else places
        ends_in_time = all(rounded(number, places) == number for number in leaves(entry))
        if ends_in_time and not self.part.rough:
            return equals(self._written(entry), self._written(each_number(tex, entry)))
        decimals = rf"\approx {self._written(each_number(lambda n: tex_rounded(n, places), entry))}"
        if self.part.rough or not (is_rational(entry) or fits(value, _LONGEST_IRRATIONAL)):
            return decimals
        return self._written(entry) + decimals

    def shown(self, value: Any, *, named: bool = True, rounding: bool = True) -> str:
        return f"${equals(self.part.symbol if named else '', self._tex(value, value, rounding))}$"

    def _plain(self, value: Any, rounded: bool) -> Any:
        def one(number: Exact) -> str:
            if isinstance(number, str):
                return number
            if (rounded or self.part.rough) and not is_decimal(number, True):
                return fixed(number, self._places or 2)
            return plain(number, self.part.probability)

        return each_number(one, value)

    def _joined(self, texts: Any) -> str:
        """The text of a value, from that of each number in it."""
        if isinstance(texts, str):
            return texts
        return f"({', '.join(texts)})" if texts[1:] else str(texts[0])

    def typed(self, value: Any, rounded: bool = False) -> str:
        is_plain = is_decimal(value, self.part.probability)
        return self._joined(self._plain(value, rounded and not is_plain))

    def entries(self, value: Any, rounded: bool = False) -> list[str]:
        return leaves(self._plain(value, rounded))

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
        """Make a small change to a list of rationals."""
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
        def rational(number: Exact) -> Q:
            """Roots and powers of e are offered as decimals, so their neighbours are too."""
            if is_infinite(number):
                return Q(rng.integer(0, 9))
            return number if isinstance(number, Q) else rounded(number, limits.PLACES)

        source = each_number(rational, value)
        near = self._near(rng, source, attempt)
        return near if attempt >= 20 or looks(near) == looks(source) else value
