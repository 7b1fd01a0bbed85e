"""A number as the texts of a short-answer gap.

A numerical gap reads 3/2 as 3, so it would pay for a wrong fraction and not for a right one.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import floor

from byhand.formats.exports.forms import Span, exact_to
from byhand.maths.exact import Q, rounded
from byhand.writing.numbers import fixed, in_full

# PHP's pattern for a gap runs out of stack at a little over 1,000 alternatives.
MOST_TEXTS = 750
# Moodle compares characters, so it takes none of these for a hyphen.
_MINUSES = ("\N{MINUS SIGN}", "\N{EN DASH}")
# A wildcard cannot stand for zeros alone, so a count is listed with fewer of them than this.
_MOST_ZEROS = 10
# Each whole number within a tolerance takes two texts.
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


def usual_spellings(span: Span, places: int | None) -> list[str]:
    """The value exactly, and rounded as the question asks."""
    value = span.value
    if span.is_infinite:
        return ["-" * (value < 0) + word for word in ("inf", "infinity", "∞", "infty", r"\infty")]
    if value.denominator == 1:
        return [str(value)]
    fraction = [str(value)] if value.denominator < _LARGEST_DENOMINATOR else []
    return [*fraction, in_full(rounded(value, places or 0)), fixed(value, places or 0)]


def _longer(value: Q, places: int | None) -> Iterator[str]:
    """The value with more digits than are asked for, or as a mixed number."""
    minus, (whole, part) = "-" * (value < 0), divmod(abs(value), 1)
    if not part:
        yield from (f"{value}.{'0' * zeros}" for zeros in range(3 if places else _MOST_ZEROS))
    elif whole and value.denominator < _LARGEST_DENOMINATOR:
        yield f"{minus}{whole} {part}"
    if places is not None:
        cut = Q(int(abs(value) * 10 ** (places + 1)), 10 ** (places + 1))
        yield from (fixed(value, places), fixed(value, places + 1))
        yield f"{minus}{fixed(cut, places + 1)}*"


def _other_habits(text: str) -> Iterator[str]:
    """The text with a spaced bar, a decimal comma, no 0 in front, or commas between thousands."""
    if " " not in text and not could_be_thousands(with_comma := text.replace(".", ",")):
        yield with_comma.replace("/", " / ")
    sign, (whole, point, rest) = "-" * text.startswith("-"), text.lstrip("-").partition(".")
    if whole.isdigit():
        yield f"{sign}{int(whole):,}{point}{rest}" if int(whole) or not point else f"{sign}.{rest}"


def could_be_thousands(text: str) -> bool:
    """Whether the text has two readings, as 5,333 has."""
    return bool(re.fullmatch(r"\D*[1-9]\d{0,2},\d{3}", text))


def _other_signs(texts: Iterable[str]) -> list[str]:
    """Each text with a plus sign in front, or with another minus sign for its hyphen."""
    return [
        sign + text.removeprefix("-")
        for text in texts
        for sign in (_MINUSES if text.startswith("-") else "+")
    ]


@lru_cache(maxsize=4096)
def spellings(span: Span, places: int | None) -> list[str]:
    """The texts that stand for the value, the exact one first. A star stands for any digits."""
    usual, value = usual_spellings(span, places), span.value
    if span.is_infinite:
        return usual + _other_signs(usual)
    usual += _longer(value, places)
    usual += [other for text in usual for other in _other_habits(text)]
    rarer = [] if places is None else list(_decimals(span, places))
    if "/" in usual[0]:
        top, bottom = value.numerator, value.denominator
        rarer += [f"{n * top}/{n * bottom}" for n in range(2, _MOST_UNREDUCED + 1)]
    spaced = [f"- {text[1:]}" for text in usual if text[0] == "-" and "*" not in text]
    texts, signed = [*usual, *_other_signs(usual), *spaced, *rarer], _other_signs(rarer)
    # The other half of a gap is kept for the mistakes.
    has_room = len(texts) + len(signed) <= MOST_TEXTS // 2
    return list(dict.fromkeys(texts + signed if has_room else texts))
