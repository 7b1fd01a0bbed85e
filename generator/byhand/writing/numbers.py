"""Exact numbers as TeX and as plain text."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count, islice, repeat
from math import gcd, lcm
from typing import Any

from byhand import limits
from byhand.maths.exact import (
    LISTS,
    Exact,
    Q,
    approximate,
    exact,
    is_infinite,
    is_symbolic,
    leaves,
    rounded,
    symbolic,
    terms,
)
from byhand.writing.brackets import bracketed
from byhand.writing.names import Name


@lru_cache(maxsize=1024)
def _decimal_places(denominator: int) -> int | None:
    """The places of a value that reads best as a decimal: 7.6 or 0.00012, but not 1/32."""
    most = 2 * limits.DIGITS if denominator % 5 == 0 else 4
    if 10**most % denominator:
        return None
    return next(places for places in range(most + 1) if 10**places % denominator == 0)


def fixed(value: Exact, places: int) -> str:
    """Rounded, with exactly this many places."""
    if is_infinite(value):
        return plain(value)
    units = int(rounded(value, places) * 10**places)
    digits = str(abs(units)).rjust(places + 1, "0")
    return "-" * (units < 0) + (f"{digits[:-places]}.{digits[-places:]}" if places else digits)


def in_full(value: Q) -> str:
    """Write a value whose decimals end as a decimal, with all its digits."""
    return fixed(value, next(places for places in count() if 10**places % value.denominator == 0))


def places_text(places: int) -> str:
    return f"{places} decimal place{'s' * (places != 1)}"


def places_for(value: Any, places: int) -> int:
    """`places`, or more if 0 would pass for a number in `value`."""
    for number in filter(None, leaves(value)):
        size = abs(approximate(number))
        while places < limits.PLACES and 2 * 10**places * size <= 1:
            places += 1
    return places


def is_decimal(value: Any, fraction: bool = False) -> bool:
    """Whether every number in `value` prints as a whole number, a decimal or infinity."""
    if isinstance(value, LISTS):
        return all(map(is_decimal, value, repeat(fraction)))
    if not isinstance(value, (Q, int)):
        return is_infinite(value)
    bottom = value.denominator
    return bottom == 1 or (not fraction and _decimal_places(bottom) is not None)


# A rational is looked up by its text, such as "-7/2", since to hash one takes ten times as long.
@lru_cache(maxsize=8192)
def _plain_rational(text: str) -> str:
    value = Q(text)
    return fixed(value, places) if (places := _decimal_places(value.denominator)) else text


@lru_cache(maxsize=8192)
def _tex_rational(text: str, fraction: bool) -> str:
    value = Q(text)
    if is_decimal(value, fraction):
        return plain(value)
    return "-" * (value < 0) + rf"\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"


def plain(value: Exact, fraction: bool = False) -> str:
    """A number as a student would type it."""
    if isinstance(value, Q):
        text = str(value)
        return _plain_rational(text) if "/" in text and not fraction else text
    if is_infinite(value):
        return "inf" if value > 0 else "-inf"
    text = printed(value)
    if "log" in text and "**" in text:
        from byhand.writing.formulas import PlainPrinter

        text = PlainPrinter().doprint(value)
    return text.replace("**", "^")


@lru_cache(maxsize=4096, typed=True)
def printed(value: Exact) -> str:
    """sympy is slow to print, and a value is stored and shown several times."""
    return str(value)


@lru_cache(maxsize=8192, typed=True)
def _number(value: Exact, fraction: bool) -> str:
    value = exact(value)
    if isinstance(value, Q):
        return tex(value, fraction)
    return _formula(value) if value.free_symbols else _symbolic(value)


def _symbolic(value: Exact) -> str:
    """A sum of roots, logarithms or powers of e: the rational term, then the others by size."""
    ordered = sorted(terms(value), key=lambda term: _rank(term[1]))
    # 3 - √2 and √13 - √5 both start with a positive term.
    lead = next((index for index, (coefficient, _) in enumerate(ordered) if coefficient > 0), 0)
    ordered.insert(0, ordered.pop(lead))
    text = ""
    for coefficient, rest in ordered:
        size = abs(coefficient)
        # A number in front of a fraction would read as a mixed number.
        if size != 1 and any(x.is_Pow and x.exp.is_negative for x in rest.as_ordered_factors()):
            size, rest = Q(1), symbolic(size) * rest
        factor = "" if size == 1 and rest != 1 else tex(size, True)
        text += ("-" if coefficient < 0 else "+") + factor + ("" if rest == 1 else _factor(rest))
    return text.removeprefix("+")


def _is_power_of_e(factor: Exact) -> bool:
    return bool(factor.func.__name__ == "exp")


@lru_cache(maxsize=4096)
def _rank(factor: Exact) -> tuple[int, Q]:
    if factor == 1:
        return 0, Q(0)
    if _is_power_of_e(factor):
        return 1, -approximate(factor.exp)
    return 2, approximate(factor)


@lru_cache(maxsize=4096)
def _factor(factor: Exact) -> str:
    if _is_power_of_e(factor):
        return f"e^{{{factor.exp}}}"
    return _formula(factor)


def _formula(value: Exact) -> str:
    from byhand.writing.formulas import Printer

    return str(Printer(tex).doprint(value))


def common_root(vector: Any) -> tuple[tuple[Q, ...], int] | None:
    """Whole numbers and a whole n, if the vector is those over the irrational root of n."""
    if is_rational(vector) or any(isinstance(number, str) for number in vector):
        return None
    found = [terms(number) for number in vector]
    roots = {rest for each in found for factor, rest in each if factor}
    if len(roots) > 1 or not (radicand := roots.pop() ** 2).is_Integer:
        return None
    factors = [each[0][0] * int(radicand) for each in found]
    scale = lcm(*(int(factor.denominator) for factor in factors))
    whole = tuple(factor * scale for factor in factors)
    # (√2, √2) is plainer than (2, 2)/√2.
    is_plainer = len(whole) > 1 and gcd(*map(int, whole)) == 1
    return (whole, int(radicand) * scale**2) if is_plainer else None


def tex(value: Any, fraction: bool = False) -> str:
    """A number, a point or a name as TeX. Text passes through, and a 1-D point has no brackets."""
    # Wording calls this more than anything else, and `type` is quicker than `isinstance`.
    if type(value) is str:
        return value
    if type(value) is Q:
        return _tex_rational(text, fraction) if "/" in (text := str(value)) else text
    if type(value) is Name:
        return value.tex
    if isinstance(value, LISTS):
        if len(value) == 1:
            return tex(value[0], fraction)
        return bracketed(",".join([tex(entry, fraction) for entry in value]))
    return value if isinstance(value, str) else _number(value, fraction)


def is_rational(value: Any) -> bool:
    return not any(is_symbolic(number) for number in leaves(value))


def _nodes(expression: Exact) -> Iterator[Exact]:
    yield expression
    for operand in expression.args:
        yield from _nodes(operand)


def fits(value: Any, characters: int) -> bool:
    """Whether the TeX is at most this long. A huge sum is not written out to find that out."""
    sums = (number for number in leaves(value) if is_symbolic(number))
    nodes = (node for number in sums for node in _nodes(number))
    return not list(islice(nodes, characters, characters + 1)) and len(tex(value)) <= characters


def tex_rounded(value: Any, places: int) -> str:
    if isinstance(value, LISTS):
        return tex([tex_rounded(entry, places) for entry in value])
    return tex(value) if is_decimal(value, fraction=True) else fixed(value, places)


def with_rounding(value: Any, places: int = 2, fraction: bool = False) -> str:
    """The exact value and, unless that is a decimal already, its rounded value."""
    if is_decimal(value, fraction):
        return tex(value)
    places = places_for(value, places)
    if all(rounded(number, places) == number for number in leaves(value)):
        return f"{tex(value, fraction)}={tex(value)}"
    return rf"{tex(value, fraction)}\approx {tex_rounded(value, places)}"
