"""A parser for sums, products, powers, roots and logarithms, in plain text or TeX."""

import re
from collections.abc import Mapping
from functools import lru_cache

from byhand.errors import InputError, quoted
from byhand.maths.exact import Exact, Q, is_symbolic, total
from byhand.reading.arithmetic import Arithmetic, Refusal, constant
from byhand.reading.text import DEEPEST, masked

DECIMAL = r"(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_NUMBER = rf"\d+(?: \d+ ?/ ?\d+(?![\d.])| ?\\frac ?\{{\d+\}} ?\{{\d+\}})|{DECIMAL}"
_OPENERS = ("(", "[", "{")
_CLOSERS = (")", "]", "}")
_CONSTANTS = ("e", "pi")
_FUNCTIONS = ("sqrt", "exp", "ln", "log", "log2", "log10")
_NOT_A_NUMBER = "is not a number. Write it as 3, -0.5 or 2/3."
_NOT_AN_EXPRESSION = "is not an expression. Write it as 3x^2/(1 - x)."
# Python refuses to convert more digits than this at once, unless told otherwise.
_CHUNK = 600


def whole(digits: str) -> int:
    """Any number of digits as an integer."""
    if len(digits) <= _CHUNK:
        return int(digits)
    half = len(digits) // 2
    return int(whole(digits[:-half]) * 10**half + whole(digits[-half:]))


@lru_cache(maxsize=64)
def _tokens(*names: str) -> re.Pattern[str]:
    words = sorted({"sqrt", "exp", "ln", "log", "pi", *names}, key=len, reverse=True)
    word = "|".join(map(re.escape, words))
    return re.compile(rf"{_NUMBER}|\\frac|log(?:2|10)(?= ?[({{])|{word}|\*\*|\S", re.IGNORECASE)


class _Parser:
    def __init__(self, text: str, room: int, variables: Mapping[str, Exact]) -> None:
        text = re.sub(r"\\frac ?(\d) ?(\d)", r"\\frac{\1}{\2}", text)
        self.tokens = [match[0].lower() for match in _tokens(*variables).finditer(text)][::-1]
        self.do = Arithmetic(len(text), room)
        self.names = (*_CONSTANTS, *variables)
        self.variables = variables
        self.symbols = [name for name, x in variables.items() if is_symbolic(x)]
        self.depth = 0

    def next(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def take(self, *wanted: str) -> str:
        return self.tokens.pop() if self.next() in wanted else ""

    def stop_short(self, how: str) -> None:
        """Refuses a factor that may belong to the divisor, power or argument that was just read."""
        if self.next() in ("pi", *self.symbols, *(_OPENERS if self.symbols else ())):
            raise Refusal(f"can be read in two ways. Use brackets or *, as in {how}.")

    def everything(self) -> Exact:
        for token in self.tokens if self.symbols else ():
            if token.isalpha() and token not in (*self.names, *_FUNCTIONS):
                raise Refusal(f"has an unknown letter {token}. Use {', '.join(self.symbols)}.")
        value = self.sum()
        if self.tokens:
            raise Refusal(_NOT_AN_EXPRESSION if self.symbols else _NOT_A_NUMBER)
        return self.do.checked(value)

    def sum(self) -> Exact:
        terms = [self.product()]
        while self.next() in ("+", "-"):
            terms.append(self.product())
        return total(terms)

    def product(self) -> Exact:
        # The sign comes last, because sympy would spread -1 over a sum that is only a factor.
        sign = self.sign()
        value = self.power()
        while True:
            if self.take("/"):
                value = self.do.over(value, self.signed_power())
                self.stop_short("1/(2x) or (1/2)x")
            elif self.take("*") or self.next() in (*_OPENERS, *_FUNCTIONS, *self.names, r"\frac"):
                value = self.do.times(value, self.signed_power())
            else:
                return -value if sign < 0 else value

    def sign(self) -> int:
        sign = 1
        while mark := self.take("+", "-"):
            sign = -sign if mark == "-" else sign
        return sign

    def signed_power(self) -> Exact:
        return -self.power() if self.sign() < 0 else self.power()

    def power(self) -> Exact:
        self.depth += 1
        if self.depth > DEEPEST:
            raise Refusal("is nested too deeply. Give a simpler number.")
        value = self.atom()
        if self.take("!"):
            value = self.do.factorial(value)
            # As in 2! 3!
            self.tokens += ["*"] * self.next().isdigit()
        if self.take("^", "**"):
            is_bare_negative = self.next() == "-"
            value = self.do.power(value, self.signed_power())
            if is_bare_negative and self.next() == "/":
                raise Refusal("can be read in two ways. Put the power in brackets: e^(-1/2).")
            if is_bare_negative and self.next() not in _OPENERS:
                self.stop_short("e^(-2x)")
        self.depth -= 1
        return value

    def atom(self) -> Exact:
        if self.take(*_OPENERS):
            value = self.sum()
            if not self.take(*_CLOSERS):
                raise Refusal(_NOT_AN_EXPRESSION if self.symbols else _NOT_A_NUMBER)
            return value
        if self.take(r"\frac"):
            return self.do.over(self.argument(), self.argument())
        if name := self.take(*_FUNCTIONS):
            return self.function(name)
        if name := self.take(*self.names):
            return self.variables[name] if name in self.variables else constant(name)
        if not re.match(r"\.?\d", self.next()):
            raise Refusal(_NOT_AN_EXPRESSION if self.symbols else _NOT_A_NUMBER)
        return self.number(self.tokens.pop())

    def argument(self) -> Exact:
        return self.atom() if self.next() in _OPENERS else self.power()

    def function(self, name: str) -> Exact:
        if name == "sqrt":
            is_indexed = self.next() == "[" and self.tokens[-4:-2] == ["{", "]"]
            degree = self.atom() if is_indexed else Q(2)
            return self.do.power(self.argument(), self.do.over(Q(1), degree))
        if name == "exp":
            return self.do.exp(self.argument())
        is_bare = self.next() not in _OPENERS
        value = self.do.log(self.argument())
        if is_bare:
            self.stop_short("ln(2x)")
        return self.do.over(value, self.do.log(Q(int(name[3:])))) if name[3:] else value

    def number(self, token: str) -> Q:
        if re.fullmatch(DECIMAL, token):
            mantissa, _, exponent = token.partition("e")
            units, _, decimals = mantissa.partition(".")
            value = Q(whole(units + decimals), 10 ** len(decimals))
            if exponent:
                size = Q(whole(exponent.lstrip("+-")))
                value *= self.do.power(Q(10), -size if exponent[0] == "-" else size)
            return value
        units, top, bottom = re.findall(r"\d+", token)
        if whole(top) >= whole(bottom) > 0 or self.next() in ("^", "**"):
            raise Refusal("can be read in two ways. Write it as one fraction, such as 16/3.")
        return Q(whole(units) + self.do.over(Q(whole(top)), Q(whole(bottom))))


def evaluate(text: str, room: int = 0, variables: Mapping[str, Exact] = {}) -> Exact:
    """The exact value of tidied text. `variables` maps lower-case names to numbers or symbols.

    `room` is the length of a value that is known to be real; numbers may be about as long.
    """
    masked(text)
    try:
        return _Parser(text, room, variables).everything()
    except Refusal as refusal:
        raise InputError(f"{quoted(text)} {refusal}") from None
