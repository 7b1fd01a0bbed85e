"""Exact arithmetic that refuses, before it starts, whatever would take long."""

from functools import reduce
from math import factorial

from byhand.maths.exact import (
    Exact,
    Q,
    exact,
    exp,
    is_symbolic,
    log2,
    sigmoid,
    sqrt,
    symbolic,
    terms,
    total,
)

_SPARE_BITS = 4_000
_LARGEST_EXPONENT = 1_000
HIGHEST_ROOT = 12
# Of a symbol, such as the p of a likelihood.
_HIGHEST_POWER = 1_000_000
# Approximating an expression takes time that doubles with each level of its tree.
_TALLEST = 14


class Refusal(Exception):
    """Why some text has no value. It completes a sentence that starts with that text."""


_TOO_LARGE = "is too large or too intricate. Give a simpler number."
_BY_ZERO = "divides by zero. Check the bottom of the fraction."


def constant(name: str) -> Exact:
    import sympy

    return {"e": sympy.E, "pi": sympy.pi}[name]


def _rationals(expression: Exact) -> list[Exact]:
    return [atom for atom in expression.atoms() if atom.is_Rational]


def _bits(value: Exact) -> int:
    if isinstance(value, Q):
        return int(value.numerator.bit_length() + value.denominator.bit_length()) - 1
    return sum(_bits(exact(number)) for number in _rationals(value))


def _has_symbols(*values: Exact) -> bool:
    return any(is_symbolic(value) and value.free_symbols for value in values)


def _largest(value: Exact) -> int:
    return max((max(abs(n.p), n.q) for n in _rationals(symbolic(value))), default=1)


def _height(value: Exact) -> int:
    return 1 + max(map(_height, value.args), default=0)


def _roughly(value: Exact) -> Exact:
    """Enough of `value` to tell its sign and size; 0 if its terms cancel, and 1 if unknown."""
    if isinstance(value, Q):
        return value
    if _height(value) > _TALLEST:
        raise Refusal(_TOO_LARGE)
    if value.free_symbols:
        return 1
    try:
        return value.evalf(5, maxn=300, strict=True)
    except ArithmeticError:
        # No precision was enough.
        return 0


class Arithmetic:
    """Operations for one text. All that they make may be only a little longer than the text."""

    def __init__(self, length: int, room: int) -> None:
        self._bits_left = _SPARE_BITS + 8 * length
        self._radicand_bits = min(700 + 4 * room, 20_000)

    def _spend(self, bits: int) -> None:
        self._bits_left -= bits
        if self._bits_left < 0:
            raise Refusal(_TOO_LARGE)

    def checked(self, value: Exact) -> Exact:
        """`value`, if it is of a size that can be compared and rounded."""
        if not isinstance(value, Q):
            for term in value.args if value.is_Add else [value]:
                if abs(_roughly(term)) > 10**_LARGEST_EXPONENT:
                    raise Refusal(_TOO_LARGE)
        return value

    def times(self, a: Exact, b: Exact) -> Exact:
        if isinstance(a, Q) and isinstance(b, Q):
            return a * b
        return exact(symbolic(a) * symbolic(b))

    def over(self, a: Exact, b: Exact) -> Exact:
        if _roughly(b) == 0:
            raise Refusal(_BY_ZERO)
        if isinstance(a, Q) and isinstance(b, Q):
            return a / b
        return exact(symbolic(a) / symbolic(b))

    def power(self, base: Exact, exponent: Exact) -> Exact:
        if is_symbolic(base) and base == constant("e"):
            return self.exp(exponent)
        if _has_symbols(base, exponent) and _roughly(base):
            import sympy

            # Before it takes a root of a power, sympy expands that power.
            inner = () if symbolic(exponent).is_Integer else symbolic(base).atoms(sympy.Pow)
            if _largest(exponent) > _HIGHEST_POWER or any(
                _largest(x.exp) > HIGHEST_ROOT for x in inner
            ):
                raise Refusal(_TOO_LARGE)
            # Only a factor with no symbol in it is ever multiplied out.
            factor = symbolic(base).as_independent(sympy.Symbol, as_Add=False)[0]
            self._spend((_bits(factor) - (abs(factor) == 1)) * _largest(exponent))
            return exact(symbolic(base) ** symbolic(exponent))
        if not isinstance(exponent, Q) or exponent.denominator > HIGHEST_ROOT:
            raise Refusal(_TOO_LARGE)
        size, is_root = _roughly(base), exponent.denominator > 1
        if size == 0 and exponent <= 0:
            raise Refusal(_BY_ZERO)
        if is_root and size < 0:
            raise Refusal("takes a root of a negative number. Check the signs.")
        if is_root and _bits(base) > self._radicand_bits and isinstance(base, Q):
            raise Refusal(_TOO_LARGE)
        weight = max(_bits(base), 1) if isinstance(base, Q) else _bits(base) + 32
        self._spend(weight * max(abs(int(exponent.numerator)), int(exponent.denominator) - 1))
        if isinstance(base, Q) and not is_root:
            return base ** int(exponent)
        if isinstance(base, Q) and exponent == Q(1, 2):
            return sqrt(base)
        return exact(symbolic(base) ** symbolic(exponent)) if size else Q(0)

    def exp(self, exponent: Exact) -> Exact:
        size = _roughly(exponent)
        if size > _LARGEST_EXPONENT or _bits(exponent) > self._radicand_bits:
            raise Refusal(_TOO_LARGE)
        if isinstance(exponent, Q):
            return exp(exponent)
        import sympy

        # sympy would turn a multiple of a logarithm into a power, however large.
        if _has_symbols(exponent):
            self._spend(_bits(exponent) * _largest(exponent) if exponent.has(sympy.log) else 0)
        elif logs := [term for term in terms(exponent) if isinstance(term[1], sympy.log)]:
            powers = (self.power(exact(log.args[0]), factor) for factor, log in logs)
            rest = exponent - total(symbolic(factor) * log for factor, log in logs)
            return reduce(self.times, powers, self.exp(exact(rest)))
        elif exponent.has(sympy.log) or size < -_LARGEST_EXPONENT:
            raise Refusal(_TOO_LARGE)
        return exact(sympy.exp(exponent))

    def factorial(self, value: Exact) -> Exact:
        if not (isinstance(value, Q) and value.denominator == 1 and value >= 0):
            raise Refusal("takes the factorial of something other than a whole number.")
        self._spend(int(value) * _bits(value))
        return Q(factorial(int(value)))

    def sigmoid(self, value: Exact) -> Exact:
        if abs(_roughly(value)) > _LARGEST_EXPONENT or _bits(value) > self._radicand_bits:
            raise Refusal(_TOO_LARGE)
        return sigmoid(value)

    def log(self, value: Exact, base: Exact = None) -> Exact:
        """The natural logarithm, unless there is a base."""
        if _roughly(value) <= 0:
            raise Refusal("takes the logarithm of a number that is not positive. Check the signs.")
        if isinstance(value, Q) and _bits(value) > self._radicand_bits:
            raise Refusal(_TOO_LARGE)
        if base == 2:
            return log2(value)
        if base == 1:
            raise Refusal("takes a logarithm to base 1. Put the base in braces: log_{10}(100).")
        import sympy

        natural = exact(sympy.log(symbolic(value)))
        return natural if base is None else self.over(natural, self.log(base))
