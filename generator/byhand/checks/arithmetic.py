"""The value of a printed formula, read back from its TeX without the solver's help."""

from collections.abc import Sequence
from math import comb, factorial, isqrt
from typing import Any

import sympy

from byhand.maths.exact import Q, approximate, exact, exp, leaves, symbolic

_CLOSERS = {"(": ")", "{": "}", "[": "]", r"\lvert": r"\rvert", r"\lVert": r"\rVert"}
_MATRICES = {rf"\begin{{{x}matrix}}": rf"\end{{{x}matrix}}" for x in "pbv"}
_STARTS = (
    *("(", "e", r"\pi", r"\frac", r"\sqrt", r"\ln", r"\exp", r"\binom", r"\lvert", r"\lVert"),
    *(r"\log", r"\sigma"),
    *_MATRICES,
)
_TRANSPOSES = ([r"\top"], ["T"], ["{", r"\top", "}"], ["{", "T", "}"])
_LARGEST_POWER = 5000


class NotNumericError(Exception):
    """The formula holds a symbol, so it has no one value."""


class Matrix(tuple[tuple[Q, ...], ...]):
    """A matrix, as its rows. A plain tuple is a point, which counts as a column beside a matrix."""

    @property
    def transposed(self) -> "Matrix":
        return Matrix(zip(*self, strict=True))


def _number(value: Any) -> Q:
    if isinstance(value, tuple):
        raise NotNumericError
    number: Q = value
    return number


def _whole(value: Any) -> int:
    if _number(value).denominator != 1 or abs(value) > _LARGEST_POWER:
        raise NotNumericError
    return int(value)


def _as_matrix(value: Any) -> Matrix:
    return value if isinstance(value, Matrix) else Matrix((_number(x),) for x in value)


def _added(a: Any, b: Any) -> Any:
    if not (isinstance(a, tuple) and isinstance(b, tuple)):
        return _number(a) + _number(b)
    if Matrix in (type(a), type(b)):
        a, b = _as_matrix(a), _as_matrix(b)
    return type(a)(_added(x, y) for x, y in zip(a, b, strict=True))


def _multiplied(a: Any, b: Any) -> Any:
    if isinstance(a, tuple) and isinstance(b, tuple):
        if Matrix not in (type(a), type(b)):
            return sum((_multiplied(x, y) for x, y in zip(a, b, strict=True)), Q(0))
        rows, columns = a if isinstance(a, Matrix) else (a,), _as_matrix(b).transposed
        product = Matrix(tuple(_multiplied(row, column) for column in columns) for row in rows)
        return product[0][0] if len(leaves(product)) == 1 else product
    if isinstance(a, tuple):
        a, b = b, a
    return type(b)(_multiplied(a, entry) for entry in b) if isinstance(b, tuple) else a * b


def _determinant(value: Any) -> Q:
    if not isinstance(value, Matrix):
        raise NotNumericError
    return Q(exact(sympy.Matrix([list(map(symbolic, row)) for row in value]).det()))


def _exp(value: Any) -> Q:
    if abs(_number(value)) > _LARGEST_POWER:
        raise NotNumericError
    return approximate(exp(value))


def _root(value: Any) -> Q:
    if _number(value) < 0:
        raise ArithmeticError("the root of a negative number")
    top, bottom = int(value.numerator), int(value.denominator)
    return Q(isqrt(top * bottom * 10**120), bottom * 10**60)


class _Parser:
    def __init__(self, tokens: Sequence[str]) -> None:
        self.tokens = list(reversed(tokens))

    def peek(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def take(self) -> str:
        if not self.tokens:
            raise NotNumericError
        return self.tokens.pop()

    def sum(self) -> Any:
        value = self.product()
        while self.peek() in ("+", "-"):
            value = _added(value, self.product())
        return value

    def product(self) -> Any:
        if self.peek() in ("+", "-"):
            return _multiplied(Q(-1 if self.take() == "-" else 1), self.product())
        value = self.power()
        while self.peek() in (r"\cdot", r"\times", "/", *_STARTS):
            operator = "" if self.peek() in _STARTS else self.take()
            factor = self.power()
            if operator == r"\cdot" and isinstance(value, Matrix) and len(value[0]) == 1:
                value = value.transposed
            value = _multiplied(value, 1 / _number(factor) if operator == "/" else factor)
        return value

    def argument(self) -> Any:
        """Reads an exponent. TeX takes one character without braces, so 2^10 is refused."""
        if len(self.peek()) > 1 and self.peek()[0].isdigit():
            raise ArithmeticError("an exponent of several digits needs braces")
        return self.atom()

    def took_transpose(self) -> bool:
        for spelling in _TRANSPOSES:
            if self.tokens[: -len(spelling) - 1 : -1] == spelling:
                del self.tokens[-len(spelling) :]
                return True
        return False

    def power(self) -> Any:
        if self.peek() == "e":
            self.take()
            return _exp(self.take() and self.argument() if self.peek() == "^" else Q(1))
        value = self.atom()
        while self.peek() in ("^", "!"):
            if self.take() == "!":
                value = Q(factorial(_whole(value)))
            elif isinstance(value, tuple) and self.took_transpose():
                # (1,2)^T is the column that the point stands for already.
                value = value.transposed if isinstance(value, Matrix) else value
            else:
                value = _number(value) ** _whole(self.argument())
        return value

    def entries(self, separator: str) -> tuple[Any, ...]:
        found = [self.sum()]
        while self.peek() == separator and self.take():
            found.append(self.sum())
        return tuple(found)

    def atom(self) -> Any:
        token = self.take()
        if token[0].isdigit():
            whole, _, places = token.partition(".")
            return Q(int(whole + places), 10 ** len(places))
        if token in _MATRICES:
            return self.matrix(token)
        if token not in _CLOSERS:
            return self.command(token)
        entries = self.entries(",")
        if self.take() != _CLOSERS[token]:
            raise NotNumericError
        value = entries[0] if len(entries) == 1 else entries
        if token == r"\lVert":
            return _root(sum(number**2 for number in leaves(value)))
        return abs(_number(value)) if token == r"\lvert" else value

    def matrix(self, opener: str) -> Any:
        rows = [self.entries("&")]
        while (following := self.take()) == r"\cr":
            rows.append(self.entries("&"))
        if following != _MATRICES[opener]:
            raise NotNumericError
        matrix = Matrix(tuple(map(_number, row)) for row in rows)
        return _determinant(matrix) if "vmatrix" in opener else matrix

    def command(self, name: str) -> Any:
        if name == r"\frac":
            top, bottom = self.atom(), self.atom()
            return _multiplied(top, 1 / _number(bottom))
        if name == r"\sqrt":
            return _root(self.atom())
        if name == r"\exp":
            return _exp(self.atom())
        if name == r"\ln":
            return approximate(sympy.log(symbolic(_number(self.atom()))))
        if name == r"\log" and self.take() == "_":
            base, value = (symbolic(_number(self.atom())) for _ in range(2))
            return approximate(sympy.log(value, base))
        if name == r"\sigma" and self.peek() == "(":
            return 1 / (1 + _exp(-_number(self.atom())))
        if name == r"\pi":
            return approximate(sympy.pi)
        if name == r"\det":
            return _determinant(self.atom())
        if name == r"\binom":
            return Q(comb(_whole(self.atom()), _whole(self.atom())))
        if name in (r"\min", r"\max") and self.peek() == "(":
            entries = self.atom()
            return (min if name == r"\min" else max)(entries) if type(entries) is tuple else entries
        raise NotNumericError


def value_of(tokens: Sequence[str]) -> Any:
    """A number, a point or a matrix; roots and powers of e are good to about 60 places."""
    parser = _Parser(tokens)
    value = parser.sum()
    if parser.tokens:
        raise NotNumericError
    return value
