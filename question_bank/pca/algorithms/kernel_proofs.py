"""Whether a function of two points is a kernel: by closure, a feature map or a counterexample."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import combinations, product
from typing import Any, Literal, NamedTuple

import sympy

from byhand.errors import InputError
from byhand.maths.definiteness import Square, examine, quadratic_form
from byhand.maths.exact import Exact, Point, Q, approximate, exact, sign, sqrt, symbolic
from byhand.maths.matrices import Matrix, primitive
from byhand.maths.points import dot, point

# A function is an expression in these: the dot product, the squared distance, the distance, and
# coordinates.
DOT, GAP, DISTANCE = sympy.symbols("s r t")
X, Y = sympy.symbols("x y")
XS, YS = sympy.symbols("x1:4"), sympy.symbols("y1:4")
MOST_DEGREE = 40
# A polynomial of a higher degree has too many terms to search for its feature map.
_MOST_MAPPED = 12

_SWAP = dict(zip((X, Y, *XS, *YS), (Y, X, *YS, *XS), strict=True))
_NUMBERS = (1, -1, 0, 2, -2, 3, -3)
_PAIRED, _MOST_TRIED = 14, 350
_MARGIN = 1e-9
# Far above the error of an approximate power of e.
_SURELY = Q(1, 10**30)

Rule = Literal[
    "dot", "split", "rbf", "laplace", "sum", "product", "multiple", "power", "exp", "expand"
]


class Proof(NamedTuple):
    reason: Literal["closure", "map", "asymmetric", "diagonal", "pair", "matrix"]
    # For "closure": each piece of the function, and the rule that makes it a kernel.
    rules: tuple[tuple[Exact, Rule], ...] = ()
    # For "map": each feature as a weight under a root and a polynomial in x.
    features: tuple[tuple[Q, Exact], ...] = ()
    # For a counterexample: the points, their matrix, and for "matrix" a u with u'Ku below 0.
    points: tuple[Point, ...] = ()
    gram: Matrix = ()
    witness: Point = ()

    @property
    def valid(self) -> bool:
        return self.reason in ("closure", "map")


def degree(function: Exact) -> int:
    """Returns the degree in both points together. A power of e counts as its exponent does."""
    if function.is_Symbol or function.is_Rational:
        return 2 if function in (DOT, GAP) else int(function.is_Symbol)
    if function.is_Pow and function.exp.is_Integer and function.exp > 0:
        return degree(function.base) * int(function.exp)
    is_exp = isinstance(function, sympy.exp) and not function.exp.has(sympy.exp)
    if not (function.is_Add or function.is_Mul or is_exp):
        raise InputError(
            "Only sums, products, whole powers and exp of a polynomial can be judged, "
            "with rational numbers."
        )
    degrees = [degree(piece) for piece in function.args]
    return sum(degrees) if function.is_Mul else max(degrees)


def dimensions(function: Exact) -> int:
    """1 for a function of numbers; otherwise the plane, unless it names a third coordinate."""
    used = function.free_symbols
    if used <= {X, Y}:
        return 1
    if used & {X, Y}:
        raise InputError("x and y stand both for numbers and for vectors. Use x1, x2, y1 and y2.")
    return 3 if used & {XS[2], YS[2]} else 2


def _worked(function: Exact, at: Mapping[Any, Any], number: Any, exp: Callable[[Any], Any]) -> Any:
    """Evaluates the function in any arithmetic: floats, exact numbers or polynomials."""
    if function.is_Symbol:
        return at[function]
    if function.is_Rational:
        return number(function)
    if function.is_Pow:
        return _worked(function.base, at, number, exp) ** int(function.exp)
    pieces = [_worked(piece, at, number, exp) for piece in function.args]
    if function.is_Add or function.is_Mul:
        return sum(pieces) if function.is_Add else math.prod(pieces)
    return exp(*pieces)


def _places(x: Any, y: Any, root: Callable[[Any], Any] | None = None) -> dict[Any, Any]:
    """The value of each symbol. The distance needs an arithmetic that has a `root`."""
    pairs = list(zip(x, y, strict=True))
    gap = sum((a - b) ** 2 for a, b in pairs)
    return {
        **dict(zip(XS, x, strict=False)),
        **dict(zip(YS, y, strict=False)),
        X: x[0],
        Y: y[0],
        DOT: sum(a * b for a, b in pairs),
        GAP: gap,
        DISTANCE: root and root(gap),
    }


def value(function: Exact, x: Point, y: Point) -> Exact:
    at = _places(x, y, sqrt if function.has(DISTANCE) else None)
    return exact(_worked(function, at, exact, lambda t: sympy.exp(symbolic(t))))


def _float_value(function: Exact, x: Any, y: Any) -> float:
    try:
        return float(_worked(function, _places(x, y, math.sqrt), lambda q: q.p / q.q, math.exp))
    except OverflowError:
        return math.nan


def _is_split(function: Exact) -> bool:
    """Whether it is f(x) times f(y), as e to the power g(x) + g(y) is too."""
    whole = function.exp if isinstance(function, sympy.exp) else function
    factors = set((sympy.Mul if whole is function else sympy.Add).make_args(whole))
    own = {factor for factor in factors if factor.free_symbols <= {X, *XS}}
    return bool(own) and factors - own == {factor.xreplace(_SWAP) for factor in own}


def _closure(function: Exact) -> list[tuple[Exact, Rule]] | None:
    """The rules that build it, from the inside out."""
    if function.is_Rational:
        return [] if function >= 0 else None
    if function == DOT or _is_split(function):
        return [(function, "dot" if function == DOT else "split")]
    rule: Rule = "sum" if function.is_Add else "power" if function.is_Pow else "exp"
    pieces = function.args[:1] if function.is_Pow else function.args
    if isinstance(function, sympy.exp):
        factor, rest = function.exp.as_coeff_Mul()
        if factor < 0 and rest in (GAP, (X - Y) ** 2, (Y - X) ** 2):
            return [(function, "rbf")]
        if factor < 0 and rest == DISTANCE:
            return [(function, "laplace")]
    if function.is_Mul:
        factor, rest = function.as_coeff_Mul()
        rule, pieces = ("product", pieces) if factor == 1 else ("multiple", (factor, rest))
    found = [_closure(piece) for piece in pieces]
    if not found or None in found:
        return None
    return [*dict.fromkeys(line for lines in found for line in lines or ()), (function, rule)]


@cache
def _ring(size: int) -> Any:
    return sympy.ring([*XS[:size], *YS[:size]], sympy.QQ)[0]


def _feature_map(function: Exact, size: int) -> Proof | None:
    """A polynomial is a kernel exactly when the matrix of its coefficients is semi-definite."""
    ring = _ring(size)
    at = _places(ring.gens[:size], ring.gens[size:])
    polynomial = ring(_worked(function, at, exact, exact))
    terms = {term: Q(c.numerator, c.denominator) for term, c in polynomial.items()}
    powers = sorted({half for term in terms for half in (term[:size], term[size:])}, key=_by_degree)
    rows = tuple(tuple(terms.get(a + b, Q(0)) for b in powers) for a in powers)
    if not (rows and (finding := examine(rows)).valid):
        return None if rows else Proof("map")
    letters = (X,) if size == 1 else XS[:size]
    monomials = [sympy.Mul(*map(pow, letters, each)) for each in powers]

    def feature(square: Square) -> tuple[Q, Exact]:
        form = primitive(square.form[::-1])[::-1]
        pairs = zip(form, monomials, strict=True)
        scale = next(filter(None, form))
        return square.weight / scale**2, sympy.Add(*(symbolic(c) * m for c, m in pairs if c))

    return Proof("map", features=tuple(map(feature, finding.squares)))


def _by_degree(powers: tuple[int, ...]) -> tuple[int, ...]:
    return sum(powers), *(-power for power in powers)


@cache
def _spots(size: int) -> list[tuple[int, ...]]:
    """The plainest first."""
    spots = product(_NUMBERS, repeat=size)
    return sorted(spots, key=lambda spot: sum(map(abs, spot)) or 1.5)[:_MOST_TRIED]


def _gram(function: Exact, spots: Any) -> tuple[tuple[Point, ...], Matrix]:
    points = tuple(point(*spot) for spot in spots)
    return points, tuple(tuple(value(function, x, y) for y in points) for x in points)


def _suspects(function: Exact, size: int) -> Iterator[tuple[Any, Any]]:
    """One or two points at which floats see a fault. Exact numbers then have the last word."""
    spots = _spots(size)
    few = spots[:_PAIRED]
    if function.xreplace(_SWAP) != function:
        for x, y in combinations(few, 2):
            a, b = _float_value(function, x, y), _float_value(function, y, x)
            if abs(a - b) > _MARGIN * abs(a):
                yield "asymmetric", (x, y)
    own = {}
    for x in spots:
        own[x] = _float_value(function, x, x)
        if own[x] < 0:
            yield "diagonal", (x,)
    for x, y in combinations(few, 2):
        if abs(_float_value(function, x, y)) > math.sqrt(abs(own[x] * own[y])) * (1 + _MARGIN):
            yield "pair", (x, y)


def _refutes(reason: str, gram: Matrix) -> bool:
    if reason == "diagonal":
        return sign(gram[0][0]) < 0
    (a, b), (c, d) = gram
    return sign(b - c) != 0 if reason == "asymmetric" else b == c and sign(a * d - b * c) < 0


def _counterexample(function: Exact, size: int) -> Proof | None:
    for reason, spots in _suspects(function, size):
        points, gram = _gram(function, spots)
        if _refutes(reason, gram):
            return Proof(reason, points=points, gram=gram)
    for count in range(3, min(_PAIRED, len(_spots(size))) + 1):
        points, gram = _gram(function, _spots(size)[:count])
        if any(not abs(_float_value(function, x, y)) < 1e18 for x in points for y in points):
            break
        near = tuple(tuple(map(approximate, row)) for row in gram)
        witness = examine(near).witness
        if witness and quadratic_form(near, witness) < -_SURELY * dot(witness, witness):
            return Proof("matrix", points=points, gram=gram, witness=witness)
    return None


def judge(function: Exact) -> Proof:
    size, is_polynomial = dimensions(function), not function.has(sympy.exp, DISTANCE)
    is_mappable = is_polynomial and degree(function) <= _MOST_MAPPED
    is_of_vectors = function.has(DOT, GAP)
    if (is_of_vectors or not is_mappable) and (rules := _closure(function)):
        return Proof("closure", tuple(rules))
    if is_mappable and (mapped := _feature_map(function, size)):
        if is_of_vectors and (rules := _closure(expanded := function.expand())):
            return Proof("closure", ((expanded, "expand"), *rules))
        return mapped
    if found := _counterexample(function, size):
        return found
    raise InputError(
        "It follows from none of the closure rules, and no small counterexample was found, "
        "so it cannot be judged.",
        "functions",
    )
