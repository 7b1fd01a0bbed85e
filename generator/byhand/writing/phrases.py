"""What templates use to set out sums and lists as a person writes them.

Every name in `__all__` is a global and a filter in templates. Formulas are TeX without dollars.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from byhand.maths.exact import Point
from byhand.writing.brackets import bracketed
from byhand.writing.numbers import (
    common_root,
    fits,
    is_decimal,
    is_rational,
    places_for,
    tex,
    tex_rounded,
    with_rounding,
)

__all__ = [
    "about",
    "approx",
    "bold",
    "column",
    "comparable",
    "counted",
    "defined",
    "equals",
    "factored",
    "frac",
    "gaps",
    "group",
    "is_rational",
    "is_short",
    "linear",
    "listed",
    "math",
    "matrix",
    "minus",
    "over",
    "pick",
    "plus",
    "power",
    "sequence",
    "short",
    "tex",
    "times",
    "word",
]

# A longer sum shows its ends only.
_MOST_TERMS = 20
_LONGEST_EXACT = 22
_WORDS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_ATOM = re.compile(r"[\d.]+|[A-Za-z]")


def approx(value: Any, places: int = 2, fraction: bool = False) -> str:
    r"""`\frac{34}{3}\approx 11.33`, or just `7.6`."""
    return with_rounding(value, places, fraction)


def is_short(value: Any) -> bool:
    """Whether the exact number or point fits a table cell."""
    return fits(value, _LONGEST_EXACT * (len(value) if isinstance(value, tuple) else 1))


def about(value: Any, places: int = 3) -> str:
    r"""Decimals alone, rounded where they must be: `7.6` or `\approx 11.333`."""
    if is_decimal(value, fraction=True) or (is_decimal(value) and is_short(value)):
        return tex(value)
    return rf"\approx {tex_rounded(value, places_for(value, places))}"


def short(value: Any, places: int = 3) -> str:
    """The exact value if it is short, otherwise `about`."""
    return tex(value) if is_short(value) else about(value, places)


def comparable(value: Any, places: int = 3) -> str:
    """Always in decimals, after the exact value if that is short."""
    return approx(value, places) if is_short(value) else about(value, places)


def sequence(values: Sequence[Any]) -> str:
    """Numbers in prose: all exact if each is short, otherwise all rounded."""
    if all(map(is_short, values)):
        return ", ".join(math(values))
    places = places_for(values, 3)
    return "about " + ", ".join(math(tex_rounded(value, places) for value in values))


def frac(value: Any) -> str:
    """Writes a number as a fraction, even where a decimal would do."""
    return tex(value, fraction=True)


def bold(value: Any, when: bool = True) -> str:
    return rf"\mathbf{{{tex(value)}}}" if when else tex(value)


def equals(*sides: Any) -> str:
    """`a=b=c`, without a side that is empty or only repeats its neighbour."""
    kept: list[str] = []
    for text in map(tex, sides):
        if kept and kept[-1] in text:
            if text.startswith((rf"{kept[-1]}\approx", f"{kept[-1]}=")):
                kept.pop()
            if kept and text == bold(kept[-1]):
                kept.pop()
        if text and (not kept or text != kept[-1]):
            kept.append(text)
    return "=".join(kept).replace(r"=\approx", r"\approx")


def plus(terms: Iterable[Any]) -> str:
    """`1+2-3`."""
    texts = list(map(tex, terms))
    if len(texts) > _MOST_TERMS:
        texts = [*texts[:3], r"\cdots", texts[-1]]
    return "+".join(texts).replace("+-", "-") or "0"


def _has_loose_sign(text: str) -> bool:
    depth = 0
    for character in text:
        depth += (character in "({") - (character in ")}")
        if depth == 0 and character in "+-":
            return True
    return False


def _operand(value: Any) -> str:
    text = tex(value)
    return bracketed(text) if _has_loose_sign(text) else text


def minus(a: Any, b: Any) -> str:
    """`1-2` or `1-(-2)`."""
    return f"{tex(a)}-{_operand(b)}"


def times(*factors: Any) -> str:
    r"""`2\cdot (-3)`."""
    return r"\cdot ".join(map(_operand, factors))


def power(base: Any, exponent: int = 2) -> str:
    """`3^2`, `(-3)^2` or `(1-7)^2`."""
    text = tex(base)
    if exponent == 1:
        return text
    raised = str(exponent) if 0 <= exponent < 10 else f"{{{exponent}}}"
    return f"{text if _ATOM.fullmatch(text) else bracketed(text)}^{raised}"


def over(top: Any, bottom: Any) -> str:
    """An unreduced fraction, or its top alone when the bottom is 1."""
    return tex(top) if tex(bottom) == "1" else rf"\frac{{{tex(top)}}}{{{tex(bottom)}}}"


def linear(coefficients: Iterable[Any], symbols: Iterable[str]) -> str:
    """`2x-y+3`, with no `1x` or `0y`. The symbol of a constant term is ""."""
    written = []
    for coefficient, symbol in zip(coefficients, symbols, strict=True):
        if coefficient:
            text = tex(coefficient)
            written.append((text[:-1] if symbol and abs(coefficient) == 1 else text) + symbol)
    return plus(written)


@lru_cache(maxsize=4096)
def _gap(x: str, y: str) -> str:
    return power(minus(x, y))


def gaps(a: Point, b: Point) -> str:
    """A squared distance with the numbers put in: `(1-7)^2+(1-6)^2`."""
    return plus([_gap(tex(x), tex(y)) for x, y in zip(a, b, strict=True)])


def matrix(rows: Iterable[Iterable[Any]]) -> str:
    """Entries are numbers or TeX. Rows end with a command that Markdown leaves alone."""
    body = r"\cr ".join("&".join(map(tex, row)) for row in rows)
    return rf"\begin{{pmatrix}}{body}\end{{pmatrix}}"


def column(entries: Iterable[Any]) -> str:
    return matrix([entry] for entry in entries)


def factored(vector: Any, upright: bool = False) -> str:
    r"""A vector with its root in front, `\frac{1}{\sqrt{5}}(1,2)`; as a column if `upright`."""
    entries, root = common_root(vector) or (vector, 1)
    factor = rf"\frac{{1}}{{\sqrt{{{root}}}}}" if root > 1 else ""
    return factor + (column(entries) if upright else tex(entries))


def group(entries: Iterable[Any]) -> str:
    """A set, in braces."""
    texts = [tex(entry) for entry in entries]
    return rf"\lbrace {','.join(texts)}\rbrace" if texts else r"\emptyset"


def pick(entries: Sequence[Any], positions: Iterable[int]) -> list[Any]:
    return [entries[position] for position in positions]


def math(entries: Iterable[Any]) -> list[str]:
    """Each entry as inline math, ready for `listed`."""
    return [f"${tex(entry)}$" for entry in entries]


def listed(entries: Iterable[Any], conjunction: str = "and") -> str:
    """ "a, b and c"."""
    *first, last = map(str, entries)
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def defined(names: Iterable[Any], values: Iterable[Any]) -> str:
    """ "$a=1$, $b=2$ and $c=3$"."""
    return listed(f"${tex(n)}={tex(v)}$" for n, v in zip(names, values, strict=True))


def word(count: int) -> str:
    return _WORDS[count] if 0 <= count < len(_WORDS) else str(count)


def counted(count: int, noun: str, plural: str = "") -> str:
    """ "one point", "three points"."""
    return f"{word(count)} {noun if count == 1 else plural or noun + 's'}"
