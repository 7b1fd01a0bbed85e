"""A number as the texts of a short-answer gap.

A numerical gap reads 3/2 as 3, so it would pay for a wrong fraction and not for a right one.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from math import floor

from byhand.formats.exports.forms import Span, exact_to
from byhand.maths.exact import Q, rounded
from byhand.writing.numbers import fixed, in_full

# Each whole number within a tolerance takes two texts, and a gap holds about 1,000.
_WIDEST = 200
# A fraction is also listed with its top and bottom multiplied by up to this.
_MOST_UNREDUCED = 12
# A larger denominator is that of a root or a power of e, as we approximate it.
_LARGEST_DENOMINATOR = 10**10


def is_spellable(*spans: Span) -> bool:
    return sum(span.high - span.low for span in spans) <= _WIDEST


def _cover(text: str, start: int, width: int, low: int, high: int) -> Iterator[str]:
    """The decimals from `low` to `high` that begin with `text`, all in units of the last place."""
    is_whole = text.endswith(".")
    is_inside = low <= start and start + width <= high
    if low <= start <= high and (is_whole or not is_inside):
        yield text.removesuffix(".")
    if is_inside:
        yield f"{text}*"
    elif step := width // 10:
        for digit in range(max(0, (low - start) // step), min(9, (high - start) // step) + 1):
            yield from _cover(f"{text}{digit}", start + digit * step, step, low, high)


def _decimals(span: Span, places: int) -> Iterator[str]:
    scale = 10 ** exact_to(places)
    for sign, low, high in (("", span.low, span.high), ("-", -span.high, -span.low)):
        for whole in range(max(0, floor(low)), floor(high) + 1):
            ends = int(low * scale), int(high * scale)
            yield from _cover(f"{sign}{whole}.", whole * scale, scale, *ends)


def usual_spellings(value: Q, places: int | None) -> list[str]:
    """Exact, and rounded as the question asks."""
    top, bottom = int(value.numerator), int(value.denominator)
    if bottom == 1:
        return [str(top)]
    short = in_full(rounded(value, places or 0))
    return [
        *[f"{top}/{bottom}"] * (bottom < _LARGEST_DENOMINATOR),
        short,
        fixed(value, places or 0),
    ]


def _other_habits(text: str) -> Iterator[str]:
    """With spaces round the bar, a decimal comma, no 0 in front, or commas between thousands."""
    # 5,333 could be thousands.
    if not re.search(r"[1-9]\d*\.\d{3}\*?$| ", text):
        yield text.replace("/", " / ").replace(".", ",")
    sign, (whole, point, rest) = "-" * text.startswith("-"), text.lstrip("-").partition(".")
    if whole.isdigit():
        yield f"{sign}{int(whole):,}{point}{rest}" if int(whole) or not point else f"{sign}.{rest}"


@lru_cache(maxsize=4096)
def spellings(span: Span, places: int | None) -> list[str]:
    """All that stand for the value, the exact one first. A star stands for any further digits."""
    usual = usual_spellings(span.value, places)
    if places is None:
        usual += [f"{usual[0]}.0", f"{usual[0]}.00"]
    else:
        cut = Q(int(span.value * 10 ** (places + 1)), 10 ** (places + 1))
        usual += [fixed(span.value, places), fixed(span.value, places + 1)]
        usual.append(f"{'-' * (span.value < 0)}{fixed(abs(cut), places + 1)}*")
    if span.value.denominator == 1:
        usual.append(f"{span.value}.")
    (whole, part), is_fraction = divmod(abs(span.value), 1), "/" in usual[0]
    if whole and is_fraction:
        usual.append(f"{'-' * (span.value < 0)}{whole} {part}")
    others = [other for text in usual for other in _other_habits(text)]
    if is_fraction:
        top, bottom = span.value.numerator, span.value.denominator
        others += [f"{n * top}/{n * bottom}" for n in range(2, _MOST_UNREDUCED + 1)]
    decimals = () if places is None else _decimals(span, places)
    return list(dict.fromkeys([*usual, *others, *decimals]))
