"""Exact arithmetic on a formula's values, which refuses whatever would take long.

A value is a number, a truth, a word, or a tuple of values. A matrix is a tuple of its rows.
"""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import islice
from typing import Any

from byhand.errors import InputError, quoted
from byhand.formulas.tree import MOST_DIGITS, MOST_ENTRIES, MOST_OPERATIONS, Undefined
from byhand.maths.exact import Exact, Q, approximate, exact, leaves, sign, symbolic, total
from byhand.reading.arithmetic import HIGHEST_ROOT, Arithmetic, Refusal, constant

_LARGEST = 10**MOST_DIGITS
# The pieces of an irrational number, and how many operations on rationals one on it is worth.
_MOST_PIECES, _SYMBOLIC_COST = 250, 100
_AS_GOOD_AS_EQUAL = Q(1, 10**45)


def too_large() -> InputError:
    return InputError(
        f"It makes a number of over {MOST_DIGITS} digits, or one too intricate to keep exact. "
        "Use smaller numbers, or round() on the way."
    )


def described(value: Any) -> str:
    if is_matrix(value):
        return f"a {len(value)} by {len(value[0])} matrix"
    if isinstance(value, tuple):
        return f"a list of {len(value)}"
    if isinstance(value, str):
        return f"the word {quoted(value)}"
    return "true or false" if isinstance(value, bool) else "a number"


def is_matrix(value: Any) -> bool:
    return isinstance(value, tuple) and bool(value) and isinstance(value[0], tuple)


def number(value: Any) -> Exact:
    """A truth counts as 1 or 0."""
    if type(value) is Q:
        return value
    if isinstance(value, tuple | str):
        raise InputError(f"It has {described(value)} where a number should be.")
    return Q(int(value)) if isinstance(value, bool) else value


def integer(value: Any) -> int:
    if type(value := number(value)) is not Q or value.denominator != 1:
        raise Undefined("It has a fraction where a whole number should be.")
    return int(value)


def truth(value: Any) -> bool:
    if not isinstance(value, bool):
        raise InputError(f"It has {described(value)} where a condition, such as x > 0, should be.")
    return value


def as_list(value: Any) -> tuple[Any, ...]:
    if not isinstance(value, tuple):
        raise InputError(f"It has {described(value)} where a list should be.")
    return value


def check_count(count: int) -> int:
    if not 0 <= count <= MOST_ENTRIES:
        raise InputError(f"A list or matrix may have up to {MOST_ENTRIES} entries. Use fewer.")
    return count


def list_of(entries: Iterable[Any]) -> tuple[Any, ...]:
    """A list, or a matrix with rows of one length. Nothing is nested more deeply."""
    made = tuple(entries)
    check_count(len(leaves(made)))
    if any(isinstance(entry, tuple) for entry in made):
        lengths = {len(row) if isinstance(row, tuple) and not is_matrix(row) else 0 for row in made}
        if len(lengths) > 1 or 0 in lengths:
            raise InputError("A matrix is a list of rows, which are lists of one length.")
    return made


def entrywise(operate: Callable[..., Any], a: Any, b: Any) -> Any:
    """A number goes with every entry, and a list with every row of a matrix."""
    a_depth, b_depth = (isinstance(x, tuple) + is_matrix(x) for x in (a, b))
    if a_depth > b_depth:
        return tuple([entrywise(operate, entry, b) for entry in a])
    if b_depth > a_depth:
        return tuple([entrywise(operate, a, entry) for entry in b])
    if not a_depth:
        return operate(a, b)
    if len(a) != len(b):
        raise InputError(f"It puts {described(a)} with {described(b)}. Their sizes must agree.")
    return tuple([entrywise(operate, x, y) for x, y in zip(a, b, strict=True)])


def each_entry(operate: Callable[[Any], Any], value: Any) -> Any:
    return entrywise(lambda entry, _: operate(entry), value, None)


def transposed(value: Any) -> tuple[Any, ...]:
    """A list stands for a column, so its transpose is a matrix of one row."""
    if not isinstance(value, tuple):
        raise InputError(f"It transposes {described(value)}. For a power of T, write ^(T).")
    return tuple(zip(*value, strict=True)) if is_matrix(value) else (value,)


def _pieces(expression: Exact) -> Iterator[Exact]:
    yield expression
    for operand in expression.args:
        yield from _pieces(operand)


class Calculator:
    """Operations with one budget between them."""

    def __init__(self) -> None:
        self.spent = 0

    def spend(self, operations: int = 1) -> None:
        self.spent += operations
        if self.spent > MOST_OPERATIONS:
            raise InputError("It takes far too many operations to do by hand. Make it smaller.")

    def kept(self, value: Exact) -> Exact:
        """A result, if it is within the limits. One that comes to a rational is that rational."""
        self.spend()
        if type(value) is Q:
            if abs(value.numerator) >= _LARGEST or value.denominator >= _LARGEST:
                raise too_large()
            return value
        pieces = list(islice(_pieces(value), _MOST_PIECES + 1))
        self.spend(_SYMBOLIC_COST + 5 * len(pieces))
        rationals = (piece for piece in pieces if piece.is_Rational)
        if len(pieces) > _MOST_PIECES or any(max(abs(x.p), x.q) >= _LARGEST for x in rationals):
            raise too_large()
        if abs(near := approximate(self._bounded("checked", value))) >= _LARGEST:
            raise too_large()
        plain = Fraction(int(near.numerator), int(near.denominator)).limit_denominator(10**12)
        candidate = Q(plain.numerator, plain.denominator)
        is_rational = abs(near - candidate) < _AS_GOOD_AS_EQUAL and not sign(value - candidate)
        return candidate if is_rational else value

    def _bounded(self, operation: str, *operands: Exact) -> Exact:
        try:
            return getattr(Arithmetic(0, 0), operation)(*operands)
        except Refusal as refusal:
            if "too large" in str(refusal):
                raise too_large() from None
            raise Undefined(f"It {str(refusal).partition('. ')[0].rstrip('.')}.") from None

    def apply(self, operation: str, *operands: Any) -> Exact:
        """One operation of the reader's own bounded arithmetic, by name."""
        return self.kept(self._bounded(operation, *map(number, operands)))

    def sum(self, values: Iterable[Any]) -> Any:
        result: Any = Q(0)
        for value in values:
            result = entrywise(lambda a, b: self.kept(total((a, number(b)))), result, value)
        return result

    def scaled(self, a: Any, b: Any) -> Any:
        """The product, entry by entry."""
        return entrywise(self._times, a, b)

    def _times(self, a: Any, b: Any) -> Exact:
        a, b = number(a), number(b)
        if type(a) is type(b) is Q:
            return self.kept(a * b)
        product = symbolic(a) * symbolic(b)
        multiplied_out = product.expand(deep=False, power_exp=False, log=False, multinomial=False)
        return self.kept(exact(multiplied_out))

    def difference(self, a: Any, b: Any) -> Any:
        return self.sum((a, self.scaled(Q(-1), b)))

    def over(self, a: Any, b: Any) -> Any:
        if is_matrix(b):
            raise InputError("It divides by a matrix. Multiply by inv(A).")
        return entrywise(lambda x, y: self.apply("over", x, y), a, b)

    def dot(self, a: Any, b: Any) -> Any:
        if is_matrix(as_list(a)) or is_matrix(as_list(b)):
            return self.times(a, b)
        return self.sum(self.scaled(a, b))

    def times(self, a: Any, b: Any) -> Any:
        """The matrix product if a matrix meets a list or a matrix; otherwise entry by entry."""
        if not (isinstance(a, tuple) and isinstance(b, tuple) and (is_matrix(a) or is_matrix(b))):
            return self.scaled(a, b)
        rows, columns = rows_and_columns(a, b)
        check_count(len(rows) * len(columns))
        product = tuple(tuple(self.dot(row, column) for column in columns) for row in rows)
        if len(rows) == len(columns) == 1:
            return product[0][0]
        is_list = not is_matrix(b) or (not is_matrix(a) and len(rows) == 1)
        return tuple(leaves(product)) if is_list else product

    def _power(self, base: Any, exponent: Any) -> Exact:
        is_plain = type(exponent := number(exponent)) is Q and exponent.denominator <= HIGHEST_ROOT
        if not is_plain and (type(number(base)) is Q or base != constant("e")):
            raise InputError(
                f"An exponent must be a fraction with a denominator of up to {HIGHEST_ROOT}, "
                "unless the base is e. Use such exponents."
            )
        return Q(1) if exponent == 0 else self.apply("power", base, exponent)

    def power(self, base: Any, exponent: Any) -> Any:
        if not is_matrix(base):
            return entrywise(self._power, base, exponent)
        count, result = integer(exponent), identity(len(square(base)))
        base = self.inverse(base) if count < 0 else base
        for _ in range(abs(count)):
            result = tuple(tuple(self.dot(r, c) for c in transposed(base)) for r in result)
        return result

    def order(self, a: Any, b: Any) -> int:
        """The sign of a - b."""
        a, b = number(a), number(b)
        if type(a) is type(b) is Q:
            self.spend()
            return int(a > b) - int(a < b)
        return sign(self.difference(a, b))

    def are_equal(self, a: Any, b: Any) -> bool:
        if isinstance(a, tuple) and isinstance(b, tuple):
            return len(a) == len(b) and all(map(self.are_equal, a, b))
        if isinstance(a, str) and isinstance(b, str):
            self.spend()
            return a == b
        if isinstance(a, tuple) or isinstance(b, tuple):
            raise InputError(f"It compares {described(a)} with {described(b)}.")
        return self.order(a, b) == 0

    def eliminated(self, matrix: Any, width: int) -> tuple[list[Any], int, Exact]:
        """The reduced rows, the rank and the determinant of the first `width` columns."""
        rows, rank, determinant = list(matrix), 0, Q(1)
        for column in range(width):
            place = next((n for n in range(rank, len(rows)) if number(rows[n][column]) != 0), None)
            if place is None:
                determinant = Q(0)
                continue
            rows[rank], rows[place] = rows[place], rows[rank]
            pivot = rows[rank][column]
            determinant = self.scaled(determinant, pivot if place == rank else -pivot)
            lead = self.over(rows[rank], pivot)
            rows = [self.difference(row, self.scaled(row[column], lead)) for row in rows]
            rows[rank], rank = lead, rank + 1
        return rows, rank, determinant

    def inverse(self, matrix: Any) -> Any:
        size = len(square(matrix))
        beside = [(*row, *unit) for row, unit in zip(matrix, identity(size), strict=True)]
        rows, rank, _ = self.eliminated(beside, size)
        if rank < size:
            raise Undefined("It inverts a matrix that has no inverse.")
        return tuple(row[size:] for row in rows)


def rows_and_columns(a: Any, b: Any) -> tuple[Any, Any]:
    """Those that a matrix product pairs. On the left a list is a row, unless a row follows it."""
    rows = a if is_matrix(a) else tuple(zip(a)) if len(b) == 1 and is_matrix(b) else (a,)
    columns = transposed(b) if is_matrix(b) else (b,)
    if len(rows[0]) != len(columns[0]):
        raise InputError(f"It multiplies {described(a)} by {described(b)}. Their sizes do not fit.")
    return rows, columns


def square(value: Any) -> Any:
    if not (is_matrix(value) and len(value) == len(value[0])):
        raise InputError(f"It has {described(value)} where a square matrix should be.")
    return value


def identity(size: int) -> Any:
    check_count(size * abs(size))
    return tuple(tuple(Q(int(i == j)) for j in range(size)) for i in range(size))
