"""Polynomials in the weights, as a user types them and as the working prints them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import prod
from typing import Any

from byhand import kit, limits
from byhand.errors import quoted
from byhand.kit import Point, Q
from byhand.kit.expressions import linear, plus, power, read_expression, tex, tidied, times
from byhand.kit.matrices import monomial
from byhand.maths.exact import ZERO, exact

MOST_VARIABLES = 6
_HIGHEST_DEGREE = 6
_LONGEST = 300
_RELATION = re.compile(r"<=|>=|≤|≥|[<>=]")

Powers = tuple[int, ...]


@dataclass(frozen=True)
class Polynomial:
    # Each term's powers of w1, w2 and so on, with its coefficient; the highest degree first.
    terms: tuple[tuple[Powers, Q], ...]

    @classmethod
    def of(cls, terms: Mapping[Powers, Q | int]) -> "Polynomial":
        padded = {(*p, *[0] * (MOST_VARIABLES - len(p))): Q(c) for p, c in terms.items() if c}
        return cls(tuple(sorted(padded.items(), key=lambda t: (sum(t[0]), t[0]), reverse=True)))

    @property
    def variables(self) -> int:
        return max((j + 1 for p, _ in self.terms for j, each in enumerate(p) if each), default=0)

    @property
    def degree(self) -> int:
        return sum(self.terms[0][0]) if self.terms else 0

    def coefficient(self, variable: int = 0, exponent: int = 0) -> Q:
        """That of one power of one variable; by default, the constant."""
        powers = tuple(exponent * (j == variable) for j in range(MOST_VARIABLES))
        return dict(self.terms).get(powers, ZERO)

    def less(self, other: "Polynomial") -> "Polynomial":
        terms = dict(self.terms)
        for powers, coefficient in other.terms:
            terms[powers] = terms.get(powers, ZERO) - coefficient
        return Polynomial.of(terms)

    def at(self, point: Point) -> Q:
        return sum((c * prod(map(pow, point, powers)) for powers, c in self.terms), ZERO)

    def written(self, size: int) -> str:
        """As TeX, in a space of this many variables."""
        return linear([c for _, c in self.terms], [monomial(p[:size], "w") for p, _ in self.terms])

    def substituted(self, point: Point) -> str:
        """As TeX, with a point's numbers put in."""
        texts = []
        for powers, coefficient in self.terms:
            factors = [power(x, each) for x, each in zip(point, powers, strict=False) if each]
            size = [] if coefficient == 1 and factors else [tex(abs(coefficient))]
            texts.append("-" * (coefficient < 0) + times(*size, *factors))
        return plus(texts)

    def settings(self) -> str:
        """What a record stores: text that `read_polynomial` takes back."""
        texts = []
        for powers, coefficient in self.terms:
            factors = [f"w{j}^{n}".removesuffix("^1") for j, n in enumerate(powers, 1) if n]
            size = [] if abs(coefficient) == 1 and factors else [str(abs(coefficient))]
            texts.append("-" * (coefficient < 0) + "*".join([*size, *factors]))
        return "+".join(texts).replace("+-", "-") or "0"


@dataclass(frozen=True)
class Constraint:
    left: Polynomial
    # "<=" or ">=" in any that can be solved.
    relation: str
    right: Polynomial

    @property
    def standard(self) -> Polynomial:
        """The function g for which the constraint is g <= 0."""
        if self.relation == "<=":
            return self.left.less(self.right)
        return self.right.less(self.left)

    def written(self, size: int) -> str:
        relation = r"\le " if self.relation == "<=" else r"\ge "
        return self.left.written(size) + relation + self.right.written(size)

    def settings(self) -> str:
        return f"{self.left.settings()} {self.relation} {self.right.settings()}"


def _degree(expression: Any) -> int:
    """A bound on the degree, found without multiplying out. It is too high for no polynomial."""
    if expression.is_Rational or expression.is_Symbol:
        return int(expression.is_Symbol)
    if expression.is_Add or expression.is_Mul:
        return (max if expression.is_Add else sum)(map(_degree, expression.args))
    if expression.is_Pow and expression.exp.is_Integer and expression.exp > 0:
        return int(expression.exp) * _degree(expression.base)
    return _HIGHEST_DEGREE + 1


@lru_cache(maxsize=1024)
def read_polynomial(text: str) -> Polynomial:
    """The variables are w1, w2 and so on, or x1, x2, or x, y and z, or w alone."""
    import sympy

    limits.at_most(len(text), _LONGEST, "characters in a formula")
    symbols = sympy.symbols(f"w1:{MOST_VARIABLES + 1}")
    names = {f"{letter}{j}": each for letter in "wx" for j, each in enumerate(symbols, 1)}
    names |= dict(zip("wxyz", (symbols[0], *symbols), strict=False))
    expression = read_expression(re.sub(r"_[{(]?(\d)[})]?", r"\1", text.strip()), names)
    if _degree(expression) > _HIGHEST_DEGREE:
        raise kit.InputError(
            f"{quoted(text)} is not a polynomial of degree up to {_HIGHEST_DEGREE} with rational "
            'coefficients, such as "w1^2 + 2*w2".'
        )
    terms = sympy.Poly(expression, *symbols).terms()
    return Polynomial.of({powers: exact(coefficient) for powers, coefficient in terms})


def _formula(raw: Any) -> str:
    """Tidied text, without a name such as "f(w) =" in front."""
    if not isinstance(raw, str):
        raise kit.InputError(f'{quoted(raw)} is not a formula. Give one such as "w1^2 + 2*w2".')
    return re.sub(r"^[fg]\w* ?(?:\([^()]*\))? ?= ?", "", tidied(raw))


def read_objective(raw: Any) -> Polynomial:
    return read_polynomial(_formula(raw))


def read_constraint(raw: Any) -> Constraint:
    """An inequality. A formula alone is at most 0."""
    # Tidying would drop the TeX for a relation.
    text = re.sub(r"\\([lg])eq?\b", lambda m: "<=" if m[1] == "l" else ">=", str(raw))
    relations = _RELATION.findall(text := _formula(text))
    if not relations:
        return Constraint(read_polynomial(text), "<=", Polynomial(()))
    if relations[1:]:
        raise kit.InputError(
            f'{quoted(raw)} needs one <= or >=, as in "w1 + w2 >= 1". Put a ; between constraints.'
        )
    left, right = map(read_polynomial, _RELATION.split(text))
    return Constraint(left, relations[0].replace("≤", "<=").replace("≥", ">="), right)
