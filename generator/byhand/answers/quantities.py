"""Reading typed numbers and points."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from byhand import limits
from byhand.answers.labels import Labels
from byhand.answers.lists import entries, entry_count
from byhand.answers.values import each_number
from byhand.errors import InputError, quoted
from byhand.maths.exact import Exact, Q, approximate, exact, is_infinite, leaves
from byhand.reading.expressions import DECIMAL, evaluate
from byhand.reading.numbers import read_exact, with_decimal_point
from byhand.reading.text import GROUP, inside, masked, split, tidied, two_readings
from byhand.record.problem import Part

_LONE_DECIMAL = re.compile(rf"[-+(\[{{ ]*{DECIMAL}[)\]}} ]*")
_ROUGHLY = r"(?:about|approx(?:imately|\.)?|roughly)"
# Words round a value that add nothing to it.
_PADDING = re.compile(
    rf"^(?:[a-z ]+ is )?(?:{_ROUGHLY} )?|(?<=\d)\.\.\.(?!\d)"
    rf"|,? \(?(?:{_ROUGHLY}|units?|(?:to )?\d ?(?:d\.? ?p\.?|decimal places?))\)?$",
    re.IGNORECASE,
)
# "16/3 (5.33)" or "16/3 or 5.33"
_SAID_TWICE = re.compile(r"(.*[\d)]) ?(?:\([=≈]? ?([-\d./ ]+)\)| or ([-\d./ ]+))")
# "Beta(11, 91)", where the prompt speaks of a Beta.
_PARAMETERS = re.compile(r"([A-Za-z]{4,}) ?\(([^()]+,[^()]+)\)")
_COUNT_WORDS = "zero one two three four five six seven eight nine ten".split()  # noqa: SIM905


def places_of(value: Exact) -> int:
    """How many decimal places it takes to write `value`, up to the limit."""
    denominator = approximate(value).denominator
    return next((p for p in range(limits.PLACES) if 10**p % denominator == 0), limits.PLACES)


@dataclass(frozen=True)
class Quantity:
    value: Exact
    # A decimal may have been rounded. A fraction or a root claims to be exact.
    is_decimal: bool

    @property
    def places(self) -> int:
        return places_of(self.value) if self.is_decimal else limits.PLACES + 1

    def times(self, other: "Quantity") -> "Quantity":
        """A whole number is no rounded one here: (1, 2)/3 claims to be exact."""
        if other.value is None:
            return other
        if is_infinite(self.value) or is_infinite(other.value):
            raise InputError("Infinity takes no factor. Give each entry by itself.")
        is_rounded = any(each.is_decimal and each.places for each in (self, other))
        return Quantity(exact(self.value * other.value), is_rounded)

    def restates(self, other: "Quantity") -> bool:
        """Whether this could be `other`, rounded or cut short."""
        gap = abs(approximate(self.value) - approximate(other.value))
        return gap < Q(1, 10**self.places) if self.places else 2 * gap <= 1


_BLANK = Quantity(None, False)


class Quantities:
    """Reads the numbers of one part, as `Quantity`s in tuples."""

    def __init__(self, part: Part, room: int) -> None:
        self.part, self.room = part, room

    def _is_name(self, text: str) -> bool:
        if not text or (text.isalpha() and text != "pi") or text == tidied(self.part.symbol):
            return True
        if not re.search("[A-Za-z]", text) or text[0].isdigit():
            return False
        try:
            evaluate(text, self.room)
        except InputError:
            return True
        return False

    def _stated(self, text: str, read: Callable[[str], Any]) -> Any:
        """The most exact side of a statement such as "F = 34/3 ≈ 11.33"."""
        sides = split(_PADDING.sub("", text), r"[=≈]+>?|->|(?<=[A-Za-z)]):")
        while sides[1:] and self._is_name(sides[0]):
            sides.pop(0)
        values = [read(side) for side in sides]
        if len(values) == 1:
            return values[0]
        if _BLANK in leaves(values):
            raise InputError(f"{quoted(text)} has a blank on one side. Give one answer.")
        best = max(values, key=lambda value: sum(number.places for number in leaves(value)))
        for value in values:
            for a, b in zip(leaves(value), leaves(best), strict=True):
                if not (a.restates(b) or b.restates(a)):
                    raise InputError(f"The sides of {quoted(text)} differ. Give one answer.")
        return best

    def _bare_number(self, text: str) -> Quantity:
        digits = with_decimal_point(text.removesuffix("%").strip())
        if not digits:
            raise InputError("A number is missing.")
        if repeating := re.fullmatch(r"(-?\d*\.\d*)\((\d+)\)", digits):
            start, again = repeating.groups()
            raise two_readings(text, f"{start}{again * 4}", f"{start.rstrip('.')}*{again}")
        mixed = re.fullmatch(r"(-?\d+)-((\d{1,9})/(\d{1,9}))", digits)
        if mixed and int(mixed[3]) < int(mixed[4]):
            raise two_readings(text, f"{mixed[1]} {mixed[2]}", f"{mixed[1]} - {mixed[2]}")
        value = read_exact(re.sub(r"(?<=[\d)]) x (?=[\d(])", "*", digits), self.room)
        if text.endswith("%"):
            if not self.part.probability:
                raise InputError(f"{quoted(text)} is a percentage. Give a plain number here.")
            value = exact(value / 100)
        return Quantity(
            value, bool(_LONE_DECIMAL.fullmatch(digits) or re.search(r"\.0*[1-9]", digits))
        )

    def _side(self, text: str) -> Quantity:
        """A fraction beside its own decimal is one number said twice, and no product."""
        if twice := _SAID_TWICE.fullmatch(text):
            with suppress(InputError):
                both = self._bare_number(twice[1]), self._bare_number(twice[2] or twice[3])
                rough, precise = sorted(both, key=lambda number: number.places)
                if (
                    rough.places
                    and rough.is_decimal > precise.is_decimal
                    and rough.restates(precise)
                ):
                    return precise
        return self._bare_number(text)

    def number(self, text: str) -> Any:
        return self._stated(text, self._side)

    def count(self, text: str) -> Exact:
        text = re.sub(r"(?i)^after ", "", text)
        for word in (*self.part.name.split("_"), "iteration"):
            text = re.sub(rf" {re.escape(word.removesuffix('s'))}s?$", "", text, flags=re.I)
        if text.lower() in _COUNT_WORDS:
            return _COUNT_WORDS.index(text.lower())
        value = self.number(text).value
        return int(value) if isinstance(value, Q) and value.denominator == 1 else value

    def _with_factor(self, text: str, read: Callable[[str], Any]) -> Any:
        """A point or a matrix, perhaps as in "(1, 1)/sqrt(2)" or "1/4 [1 2; 3 4]"."""
        outline = masked(text)
        for group in re.finditer(GROUP, outline) if not re.search("[,;\n]", outline) else ():
            before, after = text[: group.start()].strip(), text[group.end() :].strip()
            # A list is told from a sum by its commas, its square brackets or its spaces.
            is_list = re.search(r"[,;\n]|^\[|\d -?[\d.]", body := text[slice(*group.span())])
            if is_list and (before or after) and re.match(r"[*/]|$", after):
                before = before.removesuffix("*").replace("±", "").strip()
                # A name may stand before a point, as in mu1(1, 2).
                if before in ("", "+", "-") or not self._is_name(before):
                    before = f"{before}1" if before in ("", "+", "-") else f"({before})"
                    factor = self._bare_number(before + after)
                    return each_number(factor.times, read(body))
        return read(text)

    def matrix(self, text: str, count: int, width: int) -> Any:
        def rows(side: str) -> Any:
            while (inner := inside(side)) is not None and inside(inner) is not None:
                side = inner
            found = entries(side, count, lambda row: self.point(row, width), "row")
            return tuple(row or (_BLANK,) * width for row in found)

        return self._stated(text, lambda side: self._with_factor(side, rows))

    def point(self, text: str, dimensions: int) -> Any:
        def each(side: str) -> Any:
            found = entries(side, dimensions, self.number, "coordinate")
            return tuple(number or _BLANK for number in found)

        def coordinates(side: str) -> Any:
            if dimensions > 1:
                return self._with_factor(side, each)
            if len(split(inside(side) or "", "[,;]")) > 1:
                raise InputError(f"A point here is one number; {quoted(side)} has more.")
            return (self._side(side),)

        # "(x = 1, y = 2)" has its signs of equality inside the brackets, but "x = 1, y = 2" not.
        if dimensions > 1 and len(split(text, "[,;]")) == dimensions:
            return coordinates(text)
        return self._stated(text, coordinates)

    def numbers(self, text: str, count: int) -> Any:
        if (named := _PARAMETERS.fullmatch(text)) and named[1].lower() in self.part.prompt.lower():
            text = named[2]
        found = entries(text, count, self.number, "number", Labels(self.part.items))
        return tuple(number or _BLANK for number in found)

    def sequence(self, text: str, usual: int) -> Any:
        """Any number of numbers. `usual` only settles what commas and spaces mean."""
        text = ", ".join(split(text.rstrip(",; "), "-?>|,? then "))
        with suppress(InputError):
            return self.numbers(text, usual)
        return self.numbers(text, entry_count(text))

    def points(self, text: str, count: int, dimensions: int) -> Any:
        def read(entry: str) -> Any:
            return self.point(entry, dimensions)

        found = entries(text, count, read, "point", Labels(self.part.items))
        return tuple(point or (_BLANK,) * dimensions for point in found)
