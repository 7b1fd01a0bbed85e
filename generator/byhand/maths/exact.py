"""Exact numbers: gmpy2's rationals, which sympy uses too, and sympy expressions for the rest.

sympy takes longer to import than a sheet does to make, so it is imported only where it is needed.
"""

import sys
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import gcd, inf, isqrt, lcm
from typing import TYPE_CHECKING, Any, TypeAlias

from byhand.errors import InputError

if TYPE_CHECKING or sys.platform == "emscripten":
    # Fraction has the same interface. gmpy2 has no stubs, and no wheel for a browser.
    from fractions import Fraction as Q
else:
    from gmpy2 import mpq as Q

# A `Q`, or a sympy expression.
Exact: TypeAlias = Any

__all__ = ["Exact", "Q"]

Point: TypeAlias = tuple[Q, ...]
ZERO = Q(0)
LISTS = (tuple, list)

_DIGITS = 60
_SCALE = 10**_DIGITS
_SURELY_NOT_ZERO = Q(1, 10**30)
# What stands for infinity where numbers are only put in order. No other number comes near it.
ABOVE_ALL = Q(10**1500)
# sympy turns a radicand into a float as it looks for factors, which overflows past 10^308.
ROOT_DIGITS = 300


def is_symbolic(value: object) -> bool:
    """Whether it is a sympy expression."""
    return hasattr(value, "as_coeff_Mul")


def exact(value: Exact) -> Exact:
    """`value` as a `Q` if it is rational. Any float but `math.inf` is a bug, so it is refused."""
    if isinstance(value, Q):
        return value
    if is_symbolic(value) and not value.is_Float:
        return Q(value.p, value.q) if value.is_Rational else value
    if hasattr(value, "__index__"):
        return Q(int(value))
    if is_infinite(value):
        import sympy

        return sympy.oo if value > 0 else -sympy.oo
    raise TypeError(f"{value!r} is not an exact number; divide with Q(a, b), not a / b")


def is_infinite(value: Exact) -> bool:
    """Whether it is plus or minus infinity, be it sympy's or the float that a kind returns."""
    if type(value) is float:
        return abs(value) == inf
    return is_symbolic(value) and value.is_Number and bool(value.is_infinite)


def simplest(value: Exact) -> Exact:
    """`exact(value)`, but a sum of logarithms to base 2 that comes to a rational is that."""
    if isinstance(value := exact(value), Q):
        return value
    from byhand.maths import functions

    if value.has(functions.log2) and (plain := functions.by_definition(value)).is_Rational:
        return exact(plain)
    return value


def leaves(value: Any) -> list[Exact]:
    """The numbers in a number, a point or a list of points."""
    if type(value) is Q or not isinstance(value, LISTS):
        return [value]
    return [number for entry in value for number in leaves(entry)]


def lowest_terms(numbers: Sequence[Q | int]) -> tuple[int, ...]:
    """The multiple in coprime integers, of which the first that is not 0 is positive."""
    scale = lcm(*(int(number.denominator) for number in numbers))
    whole = [int(number * scale) for number in numbers]
    divisor = (gcd(*whole) or 1) * (-1 if next(filter(None, whole), 0) < 0 else 1)
    return tuple(number // divisor for number in whole)


def symbolic(value: Exact) -> Exact:
    """`value` as a sympy expression."""
    if is_symbolic(value):
        return value
    import sympy

    return sympy.Rational(int(value.numerator), int(value.denominator))


def total(values: Iterable[Exact]) -> Exact:
    rational, others = ZERO, []
    for value in values:
        if type(value) is Q or not is_symbolic(value):
            rational += value
        else:
            others.append(value)
    if not others:
        return rational
    import sympy

    return exact(sympy.Add(symbolic(rational), *others))


@lru_cache(maxsize=4096)
def sqrt(value: Q) -> Exact:
    if value.numerator * value.denominator >= 10**ROOT_DIGITS:
        raise InputError(
            f"A number under a square root has over {ROOT_DIGITS} digits. Round the inputs."
        )
    if value >= 0 and (root := rough_sqrt(value)) ** 2 == value:
        return root
    import sympy

    return exact(sympy.sqrt(symbolic(value)))


def rough_sqrt(value: Q) -> Q:
    """The root as a calculator gives it. For mistakes only: it is far quicker than a surd."""
    top, bottom = int(value.numerator), int(value.denominator)
    return Q(isqrt(top * bottom * 10**28), bottom * 10**14)


@lru_cache(maxsize=4096)
def exp(value: Q) -> Exact:
    import sympy

    return exact(sympy.exp(symbolic(value)))


def log2(value: Exact) -> Exact:
    """The logarithm to base 2, which is written as such."""
    from byhand.maths import functions

    return exact(functions.log2(symbolic(exact(value))))


def entropy(weights: Iterable[Q | int]) -> Exact:
    """The entropy in bits of some counts or probabilities, as a sum of terms -p log2(p)."""
    positive = [Q(weight) for weight in weights if weight]
    shares = [weight / sum(positive) for weight in positive]
    return total(-symbolic(share) * symbolic(log2(share)) for share in shares)


def sigmoid(value: Exact) -> Exact:
    """1/(1 + e^-z), which is written as sigma(z)."""
    from byhand.maths import functions

    return exact(functions.sigmoid(symbolic(exact(value))))


def terms(value: Exact) -> list[tuple[Q, Exact]]:
    """A sum as (rational coefficient, rest) pairs; the rest of a rational term is 1."""
    import sympy

    pairs = (term.as_coeff_Mul(rational=True) for term in sympy.Add.make_args(symbolic(value)))
    return [(exact(coefficient), rest) for coefficient, rest in pairs]


def approximate(value: Exact) -> Q:
    """A rational itself; otherwise a rational that agrees with it to about 60 places."""
    if type(value) is Q:
        return value
    if is_infinite(value):
        return ABOVE_ALL if value > 0 else -ABOVE_ALL
    if not is_symbolic(value):
        return Q(value)
    return sum((factor * _approximate_factor(rest) for factor, rest in terms(value)), ZERO)


@lru_cache(maxsize=4096)
def _approximate_factor(factor: Exact) -> Q:
    if factor.free_symbols:
        raise InputError(
            f"{factor} has symbols in it, so it is no number. "
            'Declare its part as @part("expression", symbols=...).'
        )
    scaled = factor.evalf(_DIGITS + 30) * _SCALE
    return Q(int(scaled), _SCALE) if abs(scaled) >= 1 else ZERO


def sign(value: Exact) -> int:
    """-1, 0 or 1, settled symbolically when 60 places cannot tell."""
    near = approximate(value)
    if not is_symbolic(value) or abs(near) > _SURELY_NOT_ZERO:
        return (near > 0) - (near < 0)
    from byhand.maths.functions import by_definition

    value = by_definition(value)
    if value.is_positive:
        return 1
    if value.is_negative:
        return -1
    if value.equals(0):
        return 0
    return 1 if value.evalf(30, maxn=10_000, strict=True) > 0 else -1


def smallest(values: Sequence[Exact]) -> list[int]:
    """The positions of the least value: more than one when it is tied."""
    if not any(is_symbolic(value) for value in values):
        least = min(values)
        return [index for index, value in enumerate(values) if value == least]
    best = [0]
    for index in range(1, len(values)):
        value, least = values[index], values[best[0]]
        order = 0 if value == least else sign(value - least)
        if order <= 0:
            best = [index] if order else [*best, index]
    return best


def largest(values: Sequence[Exact]) -> list[int]:
    return smallest([-value for value in values])


def rounded(value: Exact, places: int) -> Q:
    """To `places` decimal places, with halves away from zero as taught at school."""
    near = approximate(value)
    scale = 10**places
    units = (2 * abs(near.numerator) * scale + near.denominator) // (2 * near.denominator)
    return Q(-units if near < 0 else units, scale)
