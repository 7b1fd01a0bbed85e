"""An expression in named symbols."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import (
    Context,
    Decimal,
    DecimalException,
    DivisionByZero,
    InvalidOperation,
    Overflow,
    Underflow,
)
from functools import cached_property, lru_cache, reduce
from typing import Any

from byhand import limits
from byhand.answers.base import Answer, AnswerType, Bounds, Chance, either_way
from byhand.answers.fields import Form, rows_of
from byhand.errors import InputError, quoted
from byhand.maths.exact import Exact, Q, approximate, exact, symbolic
from byhand.reading.expressions import evaluate
from byhand.reading.numbers import read_stored, with_decimal_point
from byhand.reading.text import split, tidied
from byhand.record.problem import Part, Value, Variable
from byhand.writing.numbers import places_for, plain, tex
from byhand.writing.phrases import equals, listed

_DIGITS = Context(prec=55, traps=[DivisionByZero, InvalidOperation, Overflow, Underflow])
_SAME = Decimal("1e-25")
_CLOSE = Decimal("0.01")
# Shares of the way through a domain, where no two expressions that people write meet by chance.
_TRIED = [Q(n, 10_007) for n in (1_291, 6_173, 3_767, 8_849, 4_561, 7_433, 2_389)]
# Shares that give plain values, for a system that takes only a number.
_PLAIN = [Q(3, 5), Q(3, 4), Q(1, 5), Q(4, 5)]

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


def _worked(node: Any, at: Mapping[str, Q]) -> Decimal:
    if node.is_Symbol or node.is_Rational or node.is_NumberSymbol:
        number = at[node.name] if node.is_Symbol else approximate(node)
        return _DIGITS.divide(int(number.numerator), int(number.denominator))
    operands = [_worked(operand, at) for operand in node.args]
    if node.is_Add or node.is_Mul or node.is_Pow:
        how = _DIGITS.add if node.is_Add else _DIGITS.multiply if node.is_Mul else _DIGITS.power
        return reduce(how, operands)
    return {"exp": _DIGITS.exp, "log": _DIGITS.ln}[node.func.__name__](*operands)


@lru_cache(maxsize=512)
def value_at(expression: Exact, place: Place) -> Decimal | None:
    """None where it has no real value, or one too large to hold."""
    try:
        value = _worked(symbolic(expression), dict(place))
    except (DecimalException, KeyError):
        return None
    return value if value.is_finite() else None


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

    is_numeric = True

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
        return self._parsed(tidied(str(stored)), len(str(stored)))

    def _places(self, shares: Sequence[Q]) -> Iterator[Place]:
        for start in range(len(shares)):
            # Each symbol goes through the shares in its own order, and none is another's twin.
            yield tuple(
                (
                    variable.name,
                    _within(
                        variable, shares[(start + n) % len(shares)] / (1 + Q(n // len(shares), 97))
                    ),
                )
                for n, variable in enumerate(self.part.symbols)
            )

    @cached_property
    def places(self) -> list[Place]:
        """Where expressions are compared."""
        return list(self._places(_TRIED))

    def _values(self, value: Any) -> list[Decimal | None]:
        return [value_at(value, place) for place in self.places]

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

    def guidance(self) -> str:
        names = [tidied(variable.name) for variable in self.part.symbols]
        sample = f"17 {names[0]}^43/(91 - ln({names[0]}))"
        return f"Type an expression in {listed(names)}, with exact numbers, such as {sample}."

    def alike(self, a: Any, b: Any) -> bool:
        return all(map(_agree, self._values(a), self._values(b)))

    def workable(self, answer: Answer, key: Any) -> Any:
        return None if None in self._values(answer.value) else answer.value

    def remark(self, answer: Answer, key: Any) -> str:
        pairs = zip(self._values(answer.value), self._values(key), strict=True)
        if all(_agree(typed, wanted, _CLOSE) for typed, wanted in pairs):
            return "This is close, but an expression needs exact numbers, such as 1/3 or ln(2)."
        for what, rest in (
            ("factor", answer.value / key if key else 0),
            ("term", answer.value - key),
        ):
            first, *others = self._values(exact(rest))
            if first and all(_agree(other, first) for other in others):
                return f"This is out by a constant {what}."
        return ""

    def shown(self, value: Any, *, named: bool = True, rounding: bool = True) -> str:
        return f"${equals(self.part.symbol if named else '', tex(value))}$"

    def form(self, key: Value) -> Form:
        return Form(rows_of(self._symbol(), "line"))

    def entries(self, value: Any, rounded: bool = False) -> list[str]:
        return [plain(value).replace("log(", "ln(")]

    def _plain_place(self, key: Any) -> Place:
        """0 and 1 are the first guesses."""
        places = self._places(_PLAIN)
        return next((place for place in places if value_at(key, place) not in (None, 0, 1)), ())

    def _shift(self, key: Any) -> int:
        """The power of 10 that brings a tiny value into view."""
        size = value_at(key, self._plain_place(key))
        return -size.adjusted() if size and size.adjusted() < -3 else 0

    def gaps(self, key: Any) -> Form | None:
        if not (place := self._plain_place(key)) or not self.in_gaps(key, key):
            return None
        at = listed(f"${tex(_symbol(name))}={tex(number)}$" for name, number in place)
        scale = f", multiplied by $10^{{{shift}}}$" if (shift := self._shift(key)) else ""
        return Form(
            rows_of([None], "number"), f"Enter the value of your expression at {at}{scale}."
        )

    def in_gaps(self, value: Any, key: Any) -> tuple[Any, ...]:
        number = value_at(value, self._plain_place(key))
        if number is None or abs(number.adjusted() + self._shift(key)) > limits.DIGITS:
            return ()
        return (Q(*number.scaleb(self._shift(key)).as_integer_ratio()),)

    def gap_places(self, key: Any) -> int:
        return places_for(self.in_gaps(key, key), 1) + 2

    def outline(self) -> dict[str, Any]:
        at = [{tidied(name).lower(): float(x) for name, x in place} for place in self.places]
        return {"at": at, "rough": True}

    def measured(self, value: Any) -> list[Any]:
        return [None if number is None else float(number) for number in self._values(value)]

    def near(self, rng: Chance, value: Any, attempt: int) -> Any:
        """With one of its whole numbers changed, if it has any to speak of."""
        tree, step = symbolic(value), either_way(rng, 3)
        if not (numbers := sorted(n for n in tree.atoms() if n.is_Integer and abs(n) > 1)):
            return exact(tree * (step + 4) if attempt % 2 else tree + step)
        number = numbers[rng.integer(0, len(numbers) - 1)]
        changed = number + step
        return exact(tree.xreplace({number: changed})) if changed * number > 0 else value

    def is_plausible(self, value: Any, key: Any, bounds: Bounds) -> bool:
        return None not in self._values(value)
