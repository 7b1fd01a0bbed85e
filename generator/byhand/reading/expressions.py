"""A parser for sums, products, powers, roots and logarithms, in plain text or TeX."""

import re
from collections.abc import Mapping
from functools import lru_cache

from byhand.errors import InputError, quoted
from byhand.maths.exact import Exact, Q, is_symbolic, total
from byhand.reading.arithmetic import Arithmetic, Refusal, constant
from byhand.reading.text import DEEPEST, masked, two_readings

DECIMAL = r"(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_NUMBER = rf"\d+(?: \d+ ?/ ?\d+(?![\d.])| ?\\frac ?\{{\d+\}} ?\{{\d+\}})|{DECIMAL}"
_OPENERS = ("(", "[", "{")
_CLOSERS = (")", "]", "}")
_CONSTANTS = ("e", "pi")
_FUNCTIONS = ("sqrt", "exp", "ln", "log", "sigmoid", "sigma")
# Digits on "log" are its base if an argument follows. Otherwise, as in TeX, log_28 is log_2 8.
_LOG_WITH_BASE = r"log_?\d+(?= ?[(\[{]| ?\\frac| \.?\d)|log_\d+(?= ?[a-z^])|log_\d"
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
    words = sorted({*_FUNCTIONS, "pi", *names}, key=len, reverse=True)
    word = "|".join(map(re.escape, words))
    return re.compile(rf"{_NUMBER}|\\frac|{_LOG_WITH_BASE}|{word}|\*\*|\S", re.IGNORECASE)


def _is_number(token: str) -> bool:
    return bool(re.match(r"\.?\d", token))


class _Parser:
    """Reads from left to right, and works out each piece as soon as it ends."""

    def __init__(self, text: str, room: int, variables: Mapping[str, Exact]) -> None:
        self.text = re.sub(r"\\frac ?(\d) ?(\d)", r"\\frac{\1}{\2}", text)
        self.tokens = list(_tokens(*variables).finditer(self.text))[::-1]
        # The last token that was taken, and where it ends.
        self.last, self.end = "", 0
        self.do = Arithmetic(len(text), room)
        self.names = (*_CONSTANTS, *variables)
        self.variables = variables
        self.symbols = [name for name, x in variables.items() if is_symbolic(x)]
        self.depth = 0

    # Tokens

    def next(self, ahead: int = 1) -> str:
        return self.tokens[-ahead][0].lower() if len(self.tokens) >= ahead else ""

    def start(self) -> int:
        """Where the next token starts."""
        return self.tokens[-1].start() if self.tokens else len(self.text)

    def advance(self) -> str:
        self.last, self.end = self.next(), self.tokens.pop().end()
        return self.last

    def take(self, *wanted: str) -> str:
        return self.advance() if self.next() in wanted else ""

    def nonsense(self) -> Refusal:
        return Refusal(_NOT_AN_EXPRESSION if self.symbols else _NOT_A_NUMBER)

    # Factors with no sign between them

    def is_function_next(self) -> bool:
        if self.next() == "sigma":
            return "sigma" not in self.variables and self.next(2) in _OPENERS
        return self.next() in _FUNCTIONS or self.next().startswith("log")

    def is_factor_next(self, after_number: bool = False) -> bool:
        """A number counts in 2!3! and in a^4 5^a, but not in p2 or in 1 000."""
        if _is_number(self.next()):
            return self.last == "!" or (self.start() > self.end and not after_number)
        return self.next() in (*_OPENERS, *self.names, r"\frac") or self.is_function_next()

    def may_run_on(self) -> bool:
        """Whether the next factor could as well be part of the divisor or argument before it."""
        if self.variables and not self.symbols:
            # In the equation of a line, 1/2x has one reading that is a line.
            return False
        if self.next() in _OPENERS:
            return bool(self.symbols) or self.start() == self.end
        if self.next() == "e":
            return self.next(2) not in ("^", "**")
        is_number = _is_number(self.next()) and self.is_factor_next()
        return is_number or self.next() in ("pi", "sqrt", *self.symbols)

    def unclear_end(self, start: int, operand: int) -> InputError:
        """The error for a divisor, power or argument that may end here, or after the next factors.

        The operation's text begins at `start`, and that of the unclear operand at `operand`.
        """
        here = self.end
        times = "" if self.take("/") else "*"
        self.signed_power()
        while self.is_factor_next():
            self.power()
        head, short = self.text[start:operand].strip(), self.text[operand:here]
        alone = short if head.endswith("/") else f"({short})"
        return two_readings(
            self.text,
            f"{head}({self.text[operand : self.end]})",
            f"{head}{alone}{times}{self.text[here : self.end].strip()}",
        )

    # The grammar

    def everything(self) -> Exact:
        for token in (match[0].lower() for match in self.tokens) if self.symbols else ():
            if token.isalpha() and token not in (*self.names, *_FUNCTIONS):
                raise Refusal(f"has an unknown letter {token}. Use {', '.join(self.symbols)}.")
        value = self.sum()
        if self.tokens:
            raise self.nonsense()
        return self.do.checked(value)

    def sum(self) -> Exact:
        terms = [self.product()]
        while self.next() in ("+", "-"):
            terms.append(self.product())
        return total(terms)

    def product(self) -> Exact:
        # The sign comes last, because sympy would spread -1 over a sum that is only a factor.
        sign = self.sign()
        start = factor = self.start()
        value = self.power()
        while True:
            is_plain = bool(re.fullmatch(r"[-+\d./ ]+", self.text[factor : self.end]))
            if self.take("/"):
                factor = self.start()
                value = self.do.over(value, self.signed_power())
                if self.may_run_on() and not (_is_number(self.last) and _is_number(self.next())):
                    raise self.unclear_end(start, factor)
            elif self.take("*") or self.is_factor_next(after_number=is_plain):
                factor = self.start()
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
        start, value = self.start(), self.atom()
        if self.take("!"):
            value = self.do.factorial(value)
        if self.take("^", "**"):
            value = self.do.power(value, self.exponent(start, value))
        self.depth -= 1
        return value

    def exponent(self, start: int, base: Exact) -> Exact:
        """Read an exponent. It ends early in x^2/3 and x^2y, but x^1/2 and e^2x are refused."""
        first, operand, value = self.next(), self.start(), self.signed_power()
        has_symbols = bool(getattr(base, "free_symbols", None))
        is_glued = _is_number(first) and self.start() == self.end and not has_symbols
        if (self.next() == "/" and first in ("-", "1")) or (
            self.next() in ("pi", *self.symbols) and (first == "-" or is_glued)
        ):
            raise self.unclear_end(start, operand)
        return value

    def atom(self) -> Exact:
        if self.take(*_OPENERS):
            value = self.sum()
            if not self.take(*_CLOSERS):
                raise self.nonsense()
            return value
        if self.take(r"\frac"):
            return self.do.over(self.argument(), self.argument())
        if self.is_function_next():
            return self.function()
        if name := self.take(*self.names):
            return self.variables[name] if name in self.variables else constant(name)
        if not _is_number(self.next()):
            raise self.nonsense()
        return self.number()

    def argument(self) -> Exact:
        return self.atom() if self.next() in _OPENERS else self.power()

    def small_atom(self) -> Exact:
        """What is set low or high on a function's name, which is no function itself."""
        if self.is_function_next() or self.next() == r"\frac":
            raise self.nonsense()
        return self.atom()

    def root(self, start: int) -> Exact:
        is_indexed = (self.next(), self.next(3), self.next(4)) == ("[", "]", "{")
        degree = self.atom() if is_indexed else Q(2)
        is_bare, operand, value = self.next() not in _OPENERS, self.start(), self.argument()
        if is_bare and self.next() == "pi":
            raise self.unclear_end(start, operand)
        return self.do.power(value, self.do.over(Q(1), degree))

    def function(self) -> Exact:
        start, name = self.start(), self.advance()
        if name == "sqrt":
            return self.root(start)
        digits = name.removeprefix("log").lstrip("_")
        base = Q(whole(digits)) if digits.isdigit() else None
        if name == "log" and self.take("_"):
            base = self.small_atom()
        # As in ln^2(x). A power of -1 would be the inverse function.
        exponent = self.small_atom() if self.take("^") else None
        is_bare, operand, argument = self.next() not in _OPENERS, self.start(), self.argument()
        if is_bare and (self.next() == "/" or self.may_run_on()):
            raise self.unclear_end(start, operand)
        if name.startswith("sigm"):
            value = self.do.sigmoid(argument)
        elif not is_bare and self.next() == "^":
            raise self.unclear_power(start, operand)
        else:
            value = self.do.exp(argument) if name == "exp" else self.do.log(argument, base)
        if exponent is not None and exponent not in range(1, 10):
            raise self.nonsense()
        return value if exponent is None else self.do.power(value, exponent)

    def unclear_power(self, start: int, operand: int) -> InputError:
        """The error for ln(1-p)^2, in which the power may be inside or outside."""
        here = self.end
        self.advance()
        self.signed_power()
        name, raised = self.text[start:operand].strip(), self.text[here : self.end].strip()
        inner = self.text[operand:here]
        return two_readings(self.text, f"{name}({inner}{raised})", f"({name}{inner}){raised}")

    def number(self) -> Q:
        before, token = self.last, self.advance()
        if re.fullmatch(DECIMAL, token):
            mantissa, _, exponent = token.partition("e")
            units, _, decimals = mantissa.partition(".")
            value = Q(whole(units + decimals), 10 ** len(decimals))
            if exponent:
                size = Q(whole(exponent.lstrip("+-")))
                value *= self.do.power(Q(10), -size if exponent[0] == "-" else size)
            return value
        units, top, bottom = re.findall(r"\d+", token)
        stands_alone = before in ("", "+", "-", "*", *_OPENERS) and self.next() not in ("^", "**")
        if whole(top) >= whole(bottom) > 0 or not stands_alone:
            fraction = f"{top}/{bottom}"
            raise two_readings(self.text, f"({units}+{fraction})", f"{units}*({fraction})")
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
