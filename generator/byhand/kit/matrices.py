"""Template helpers that set out work with vectors and matrices, whatever their numbers."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from byhand.maths.exact import Exact, Point, Q, approximate, leaves
from byhand.writing.brackets import bracketed
from byhand.writing.numbers import fits, is_decimal, is_rational, places_for, tex, tex_rounded
from byhand.writing.phrases import about, approx, equals, linear, matrix, over, plus, power, times

_MOST_TERMS = 10
_LONGEST_DECIMAL, _LONGEST_FRACTION, _LONGEST_IRRATIONAL = 9, 16, 60
_PLACES = 4


def _is_neat(number: Exact) -> bool:
    if not isinstance(number, Q | int):
        return fits(number, _LONGEST_IRRATIONAL)
    longest = _LONGEST_DECIMAL if is_decimal(number) else _LONGEST_FRACTION
    return number.denominator == 1 or len(tex(abs(number))) <= longest


def neat(*values: Any) -> bool:
    """Whether every number is short enough to be written exactly. A rough one never is."""
    return all(map(_is_neat, leaves(values)))


def _is_kept_exact(value: Any) -> bool:
    """Averages of decimal data make a mixture such as (6.02, 236/75), which reads badly."""
    numbers = [number for number in leaves(value) if isinstance(number, Q)]
    forms = {is_decimal(number) for number in numbers if number.denominator % 25 == 0}
    return neat(value) and len(forms) < 2


def near(value: Any) -> str:
    """A number, a vector or a matrix: exactly if it is neat, and otherwise rounded."""
    is_matrix = isinstance(value, tuple | list) and isinstance(value[0], tuple | list)
    if _is_kept_exact(value):
        return matrix(value) if is_matrix else tex(value)
    # A twentieth of a number does not round to 0 only if the number keeps two significant digits.
    places = places_for([approximate(number) / 20 for number in leaves(value)], _PLACES)
    if is_matrix:
        return matrix([[tex_rounded(entry, places) for entry in row] for row in value])
    return tex_rounded(value, places)


def result(value: Any, rough: bool = False) -> str:
    r"""`near`, after `\approx` where it is rounded or `rough`: for the last side of `equals`."""
    return near(value) if _is_kept_exact(value) and not rough else rf"\approx {near(value)}"


def stated(*sides: Any, rough: bool = False) -> str:
    """`equals`, with a value as its last side."""
    return equals(*sides[:-1], result(sides[-1], rough))


def answered(*sides: Any) -> str:
    """Like `stated`, but a short exact value is followed by its rounding, as a final answer is."""
    *working, value = sides
    return equals(*working, approx(value) if neat(value) else result(value))


def dotted(a: Sequence[Exact], b: Sequence[Exact]) -> str:
    """A dot product with the numbers put in. Like the next two, it is empty if too long."""
    return plus(map(times, a, b)) if len(a) <= _MOST_TERMS and neat(a, b) else ""


def squared(vector: Sequence[Exact]) -> str:
    return plus(map(power, vector)) if len(vector) <= _MOST_TERMS and neat(vector) else ""


def summed(terms: Sequence[Exact]) -> str:
    return plus(terms) if len(terms) <= _MOST_TERMS and neat(terms) else ""


def shared_by(working: str, divisor: Any) -> str:
    """`working` over a divisor, or nothing where there is no working."""
    if working and r"\frac" in working and divisor != 1:
        return rf"{over(1, divisor)}\left({working}\right)"
    return working and over(working, divisor)


def shrunk(name: str, vector: Point, square: Q, value: Sequence[Exact]) -> str:
    r"""`w=\frac{1}{\sqrt{5}}(1,2)\approx (0.45,0.89)`: `value` is `vector` over a root."""
    if square == 1 or len(vector) == 1 or not neat(vector, square):
        return stated(name, value)
    working = over(1, rf"\sqrt{{{tex(square)}}}") + tex(vector)
    return equals(name, working, result(value) if is_rational(value) else about(value, _PLACES))


def monomial(powers: Sequence[int], letter: str = "x") -> str:
    """`x_1^2x_2`. It is empty for the constant, and a lone coordinate has no subscript."""
    names = [f"{letter}_{j}" if j < 10 else f"{letter}_{{{j}}}" for j in range(1, len(powers) + 1)]
    return "".join(
        name + power("x", exponent)[1:]
        for name, exponent in zip(names if powers[1:] else [letter], powers, strict=True)
        if exponent
    )


def polynomial(coefficients: Sequence[Q], letter: str) -> str:
    """Write a polynomial in TeX. Its coefficients run from the highest power down."""
    exponents = range(len(coefficients) - 1, -1, -1)
    return linear(coefficients, [monomial([exponent], letter) for exponent in exponents])


def factorised(factors: Sequence[Sequence[Q]], letter: str) -> str:
    """`x(x-2)^2`, from each factor's coefficients."""
    texts = Counter(polynomial(factor, letter) for factor in factors)
    return "".join(
        (text if text == letter else bracketed(text)) + power("x", repeats)[1:]
        for text, repeats in sorted(texts.items(), key=lambda pair: pair[0] != letter)
    )


def from_one(positions: Sequence[int]) -> list[int]:
    return [position + 1 for position in positions]


HELPERS = {
    helper.__name__: helper
    for helper in (
        *(answered, dotted, factorised, from_one, monomial, near, neat, polynomial, result),
        *(shared_by, shrunk, squared, stated, summed),
    )
}
