"""The value of a printed formula, read back from its TeX without the solver's help."""

import re
from math import comb, factorial
from typing import Any

import sympy

from byhand.maths.exact import Q, approximate, exp, sqrt, symbolic

TOKEN = re.compile(r"\\[A-Za-z]+|\d+(?:\.\d+)?|\S")
_DECORATION = re.compile(r"\\(?:left|right|mathbf|boxed)(?![A-Za-z])")
_CLOSERS = {"(": ")", "{": "}", "[": "]", r"\lvert": r"\rvert"}
_STARTS = ("(", "e", r"\frac", r"\sqrt", r"\ln", r"\binom", r"\lvert")
_LARGEST_POWER = 5000


class NotNumericError(Exception):
    """The formula holds a symbol, so it has no one value."""


def _number(value: Any) -> Q:
    if isinstance(value, tuple):
        raise NotNumericError
    number: Q = value
    return number


def _whole(value: Any) -> int:
    if _number(value).denominator != 1 or abs(value) > _LARGEST_POWER:
        raise NotNumericError
    return int(value)


def _added(a: Any, b: Any) -> Any:
    if isinstance(a, tuple) and isinstance(b, tuple) and len(a) == len(b):
        return tuple(map(_added, a, b))
    return _number(a) + _number(b)


def _multiplied(a: Any, b: Any) -> Any:
    if isinstance(a, tuple) and isinstance(b, tuple):
        return sum(map(_multiplied, a, b), Q(0))
    if isinstance(a, tuple):
        a, b = b, a
    return tuple(a * entry for entry in b) if isinstance(b, tuple) else a * b


class _Parser:
    def __init__(self, tex: str) -> None:
        self.tokens = TOKEN.findall(_DECORATION.sub(" ", tex))[::-1]

    def peek(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def take(self) -> str:
        if not self.tokens:
            raise NotNumericError
        return str(self.tokens.pop())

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
            value = _multiplied(value, 1 / _number(factor) if operator == "/" else factor)
        return value

    def argument(self) -> Any:
        """Without braces, TeX takes one character: 2^10 is 2^1 and then 0."""
        if len(self.peek()) > 1 and self.peek()[0].isdigit():
            raise ArithmeticError("an exponent of several digits needs braces")
        return self.atom()

    def power(self) -> Any:
        if self.peek() == "e":
            self.take()
            if self.take() != "^":
                raise NotNumericError
            return approximate(exp(_number(self.argument())))
        value = self.atom()
        while self.peek() in ("^", "!"):
            if self.take() == "!":
                value = Q(factorial(_whole(value)))
            else:
                value = _number(value) ** _whole(self.argument())
        return value

    def atom(self) -> Any:
        token = self.take()
        if token[0].isdigit():
            whole, _, places = token.partition(".")
            return Q(int(whole + places), 10 ** len(places))
        if token in _CLOSERS:
            entries = [self.sum()]
            while (following := self.take()) == ",":
                entries.append(self.sum())
            if following != _CLOSERS[token]:
                raise NotNumericError
            value = entries[0] if len(entries) == 1 else tuple(entries)
            return abs(_number(value)) if token == r"\lvert" else value
        return self.command(token)

    def command(self, name: str) -> Any:
        if name == r"\frac":
            top, bottom = self.atom(), self.atom()
            return _multiplied(top, 1 / _number(bottom))
        if name == r"\sqrt":
            return approximate(sqrt(_number(self.atom())))
        if name == r"\ln":
            return approximate(sympy.log(symbolic(_number(self.atom()))))
        if name == r"\binom":
            return Q(comb(_whole(self.atom()), _whole(self.atom())))
        if name in (r"\min", r"\max") and self.peek() == "(":
            entries = self.atom()
            return (min if name == r"\min" else max)(entries) if type(entries) is tuple else entries
        raise NotNumericError


def value_of(tex: str) -> Any:
    """A number or a tuple of them; roots and powers of e are good to about 60 places."""
    parser = _Parser(tex)
    value = parser.sum()
    if parser.tokens:
        raise NotNumericError
    return value
