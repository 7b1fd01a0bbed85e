"""An expression in named symbols."""

from collections.abc import Mapping, Sequence
from decimal import (
    Context,
    Decimal,
    DecimalException,
    DivisionByZero,
    InvalidOperation,
    Overflow,
    Underflow,
)
from functools import lru_cache, reduce
from typing import Any

from byhand.answers.base import Answer, AnswerType, Chance, either_way
from byhand.answers.fields import Form, rows_of, symbol_label
from byhand.errors import InputError, quoted
from byhand.maths.exact import Exact, Q, approximate, exact, symbolic
from byhand.reading.expressions import evaluate
from byhand.reading.numbers import read_stored, with_decimal_point
from byhand.reading.stored_text import with_names
from byhand.reading.text import split, tidied
from byhand.record.problem import Part, Value, Variable
from byhand.writing.numbers import plain, tex
from byhand.writing.phrases import equals, listed

_DIGITS = Context(prec=55, traps=[DivisionByZero, InvalidOperation, Overflow, Underflow])
_SAME = Decimal("1e-25")
_CLOSE = Decimal("0.01")
# Shares of the way through a domain, where no two expressions that people write meet by chance.
_TRIED = tuple(Q(n, 10_007) for n in (1_291, 6_173, 3_767, 8_849, 4_561, 7_433, 2_389))

Place = tuple[tuple[str, Q], ...]


def _symbol(name: str) -> Exact:
    import sympy

    return sympy.Symbol(name)


def _within(variable: Variable, share: Q) -> Q:
    low, high = (end and read_stored(end) for end in (variable.low, variable.high))
    odds = share / (1 - share)
    if low is None:
        return 10 * share - 5 if high is None else Q(high) - odds
    return Q(low) + (odds if high is None else share * (Q(high) - Q(low)))


@lru_cache(maxsize=64)
def places_in(symbols: tuple[Variable, ...], shares: tuple[Q, ...] = _TRIED) -> list[Place]:
    """A place in the domain for each share of the way through it."""

    def share(start: int, number: int) -> Q:
        # Each symbol goes through the shares in its own order, and none is another's twin.
        return shares[(start + number) % len(shares)] / (1 + Q(number // len(shares), 97))

    return [
        tuple((x.name, _within(x, share(start, number))) for number, x in enumerate(symbols))
        for start in range(len(shares))
    ]


def _worked(node: Any, at: Mapping[str, Q]) -> Decimal:
    if node.is_Symbol or node.is_Rational or node.is_NumberSymbol:
        number = at[node.name] if node.is_Symbol else approximate(node)
        return _DIGITS.divide(int(number.numerator), int(number.denominator))
    if node.func.__name__ in ("log2", "sigmoid"):
        return _worked(node.expand(func=True, deep=False, mul=False, log=False), at)
    operands = [_worked(operand, at) for operand in node.args]
    if node.is_Add or node.is_Mul or node.is_Pow:
        how = _DIGITS.add if node.is_Add else _DIGITS.multiply if node.is_Mul else _DIGITS.power
        return reduce(how, operands)
    return {"exp": _DIGITS.exp, "log": _DIGITS.ln}[node.func.__name__](*operands)


@lru_cache(maxsize=512)
def value_at(expression: Exact, place: Place) -> Decimal | None:
    """The expression's value, or None where it has no real one, or one too large to hold."""
    try:
        value = _worked(symbolic(expression), dict(place))
    except (DecimalException, KeyError):
        return None
    return value if value.is_finite() else None


def sampled(part: Part, expression: Exact) -> list[Decimal | None]:
    """The expression's values at the places where the part's expressions are compared."""
    return [value_at(expression, place) for place in places_in(part.symbols)]


def _agree(a: Decimal | None, b: Decimal | None, within: Decimal = _SAME) -> bool:
    if a is None or b is None:
        return False
    # Far from 1, the two may be too small or too large to subtract.
    return (
        abs(a) < _SAME**2
        if not b
        else abs(a.adjusted() - b.adjusted()) < 2 and abs(a / b - 1) <= within
    )


class Expression(AnswerType):
    """Stored as "p**3*(1 - p)**7". Two are the same if they agree throughout the domain."""

    @classmethod
    def normalised(cls, value: Any) -> Any:
        return exact(value)

    def __init__(self, part: Part) -> None:
        super().__init__(part)
        names = {tidied(variable.name).lower() for variable in part.symbols}
        if not names or len(names) < len(part.symbols):
            raise InputError(
                f"The expression {part.name} needs symbols that differ in more than case, "
                'such as symbols={"p": (0, 1)}.'
            )

    def _parsed(self, text: str, room: int) -> Exact:
        names = (variable.name for variable in self.part.symbols)
        return evaluate(text, room, {tidied(name).lower(): _symbol(name) for name in names})

    def decode(self, stored: Value) -> Any:
        return self._parsed(tidied(with_names(str(stored))), len(str(stored)))

    def read(self, text: str, like: Value, points: Sequence[Value] = ()) -> Answer:
        first, *others = split(with_decimal_point(text), "=")
        values = [self._parsed(side, len(str(like))) for side in others]
        try:
            values.append(self._parsed(first, len(str(like))))
        except InputError:
            # It is a name, such as L(p).
            if not others:
                raise
        if not all(self.alike(value, values[0]) for value in values[1:]):
            raise InputError(f"The sides of {quoted(text)} differ. Give one expression.")
        return Answer(values[0])

    def compare(self, answer: Answer, value: Any, rough: bool = False) -> list[bool | None]:
        return [self.alike(answer.value, value)]

    def alike(self, a: Any, b: Any) -> bool:
        places = places_in(self.part.symbols)
        return all(_agree(value_at(a, place), value_at(b, place)) for place in places)

    def remark(self, answer: Answer, key: Any) -> str:
        pairs = zip(sampled(self.part, answer.value), sampled(self.part, key), strict=True)
        if all(_agree(typed, wanted, _CLOSE) for typed, wanted in pairs):
            return "This is close, but an expression needs exact numbers, such as 1/3 or ln(2)."
        for what, rest in (
            ("factor", answer.value / key if key else 0),
            ("term", answer.value - key),
        ):
            first, *others = sampled(self.part, exact(rest))
            if first and all(_agree(other, first) for other in others):
                return f"This is out by a constant {what}."
        return ""

    def shown(self, value: Any, *, named: bool = True, rounding: bool = True) -> str:
        return f"${equals(self.part.symbol if named else '', tex(value))}$"

    def form(self, key: Value) -> Form:
        names = [tidied(variable.name) for variable in self.part.symbols]
        sample = f"17 {names[0]}^43/(91 - ln({names[0]}))"
        guidance = f"Type an expression in {listed(names)}, with exact numbers, such as {sample}."
        return Form(rows_of([symbol_label(self.part)], "line"), guidance)

    def entries(self, value: Any, rounded: bool = False) -> list[str]:
        return [plain(value).replace("log(", "ln(")]

    def near(self, rng: Chance, value: Any, attempt: int) -> Any:
        """Change one of its numbers, a whole one if possible, if it has any to speak of."""
        tree, step = symbolic(value), either_way(rng, 3)
        large = sorted(n for n in tree.atoms() if n.is_Rational and abs(n) > 1)
        if not (numbers := [n for n in large if n.is_Integer] or large):
            return exact(tree * (step + 4) if attempt % 2 else tree + step)
        number = numbers[rng.integer(0, len(numbers) - 1)]
        changed = number + step
        return exact(tree.xreplace({number: changed})) if changed * number > 0 else value
