r"""The one reader of TeX formulas, from whose nodes every format is written.

Only what symbols.py lists is read, so a formula can neither run code nor change its meaning on
the way. (tylax passes `\text{#read(..)}` on as code, and splits `\frac{1,2}{3}` at the comma.)
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from math import fsum
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from byhand.errors import InputError, quoted
from byhand.escaping import one_line
from byhand.formats.tex import symbols as known
from byhand.formats.tex.symbols import Role

_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_TOKEN = re.compile(
    r"\\(?:text(?:rm|bf|it)?|begin|end)\s*\{(?:[^{}\\]|\\[^A-Za-z])*\}(?:(?<=array\})\{[lcr| ]+\})?"
    r"|\\operatorname\*|\\not(?:=|\\in\b)"
    rf"|\\[A-Za-z]+|\\.|{_NUMBER.pattern}|\S"
)
# The end of a table's row with extra space, such as \\[2pt]. The space is ignored.
_ROW_END = re.compile(r"\\\\\[[0-9.]+[a-z][a-z]\]")
_NAMED = re.compile(r"(\\[a-z]+)\s*\{(.*?)\}(?:\{([lcr| ]+)\})?")
_AS_SET = str.maketrans("~'`^", " ’‘ˆ")
_SCRIPT_MARKS = frozenset("^_'")
_DEEPEST = 30


class Node(Struct, frozen=True, gc=False):
    r"""One symbol, or one construct with its arguments.

    number, letter  `name` is as typed
    symbol          `name` is its TeX; `text` is a size such as \Bigl, if it has one
    text            `name` is the command, and `text` the words
    command         `name` is \frac or the like, or "" for braces; \sqrt may have an index second
    scripts         `args` are the base, the subscript and the superscript; `text` is its primes
    fenced          `args` are \left's bracket, the inside and \right's bracket
    table           `name` is the environment, `text` an array's columns, and each of `args` a row
                    of cells. A cell is a command named "", whose `text` is a rule above it.
    """

    kind: Literal["number", "letter", "symbol", "text", "command", "scripts", "fenced", "table"]
    name: str
    # In ems, at display size.
    width: float
    args: tuple["Row", ...] = ()
    text: str = ""
    role: Role = "plain"
    # Whether it holds a fraction or the like.
    tall: bool = False


Row: TypeAlias = Sequence[Node]


def width_of(row: Row) -> float:
    # Python 3.12 changed how `sum` rounds, and a line must break at the same place in any.
    return fsum([node.width for node in row])


def is_tall(*rows: Row) -> bool:
    return any(node.tall for row in rows for node in row)


def text_width(text: str) -> float:
    """About how wide the text is in ems, erring on the wide side."""
    return fsum(map(_character_width, text))


@lru_cache(maxsize=1024)
def _character_width(character: str) -> float:
    if character in " .,;:'’()ijlft!|":
        return 0.35
    if character in "mwMW%@—" or unicodedata.east_asian_width(character) in "WF":
        return 1
    return 0.52 if character.isascii() and (character.islower() or character.isdigit()) else 0.78


def symbol(name: str, size: str = "") -> Node:
    _, role, width = known.SYMBOLS[name]
    return Node("symbol", name, width + 0.3 * bool(size), (), size, role)


def command(name: str, *args: Row) -> Node:
    _, extra, tall = known.COMMANDS[name]
    # What has something set over or under it stays the relation or sum that it was.
    role = args[1][0].role if name.endswith("set") and len(args[1]) == 1 else "plain"
    role = "function" if name.startswith(r"\operatorname") else role
    width = max(map(width_of, args)) + extra
    return Node("command", name, width, args, "", role, tall or is_tall(*args))


def tokens(formula: str) -> list[str]:
    r"""The formula's numbers, letters, signs and commands. \text and \begin keep their braces."""
    text = _ROW_END.sub(r"\\\\", formula) if "\\\\[" in formula else formula
    found = _TOKEN.findall(one_line(text))
    return list(filter(None, map(known.RESPELT.get, found, found)))


@lru_cache(maxsize=4096)
def _leaf(token: str) -> Node | None:
    """The node for a symbol, a number or a letter. Any other token has none."""
    if token in known.SYMBOLS:
        return symbol(token)
    if _NUMBER.match(token):
        return Node("number", token, 0.5 * len(token) - 0.22 * ("." in token))
    if token.isascii() and token.isalpha():
        return Node("letter", token, 0.88 if token.isupper() or token in "mw" else 0.58)
    return None


class _Reader:
    def __init__(self, formula: str) -> None:
        # The next token is the last, and an empty one marks the end of the formula.
        self._tokens = ["", *reversed(tokens(formula))]
        self._depth = 0

    def _peek(self) -> str:
        return self._tokens[-1]

    def _next(self) -> str:
        if token := self._tokens.pop():
            return token
        raise ValueError("it ends too soon")

    def _took(self, token: str) -> bool:
        """Reads the next token if it is `token`, and says whether it was."""
        return self._peek() == token and bool(self._next())

    def until(self, *ends: str) -> Row:
        """The nodes before any of `ends`, which is left unread."""
        row: list[Node] = []
        unread = self._tokens
        while unread[-1] not in ends:
            node = self._atom(self._next())
            if node.role == "sum" and (not row or row[-1].role not in ("plain", "close")):
                node = replace(node, role="sign", width=0.78)
            row.append(self._scripted(node) if unread[-1] in _SCRIPT_MARKS else node)
        return tuple(row)

    def _enclosed(self, end: str) -> Row:
        row = self.until(end)
        self._next()
        return row

    def _argument(self) -> Row:
        token = self._next()
        if len(token) > 1 and _NUMBER.match(token):
            # As in TeX, an argument without braces is one digit.
            self._tokens += tokens(token[1:])[::-1]
            token = token[0]
        node = self._atom(token)
        return node.args[0] if token == "{" else (node,)

    def _scripted(self, base: Node) -> Node:
        primes, scripts = "", dict[str, Row]()
        while (mark := self._peek()) in _SCRIPT_MARKS:
            if self._next().replace("'", "^") in scripts:
                raise ValueError("one symbol has two powers or two subscripts")
            if mark == "'":
                primes += mark
            else:
                scripts[mark] = self._argument()
        below, above = scripts.get("_", ()), scripts.get("^", ())
        width = base.width + 0.3 * len(primes) + 0.72 * max(width_of(below), width_of(above)) + 0.1
        role = "plain" if base.role == "sign" else base.role
        return Node("scripts", "", width, ((base,), below, above), primes, role, base.tall)

    def _atom(self, token: str) -> Node:
        if leaf := _leaf(token):
            return leaf
        self._depth += 1
        if self._depth > _DEEPEST:
            raise ValueError("it is nested too deeply")
        node = self._construct(token)
        self._depth -= 1
        return node

    def _construct(self, token: str) -> Node:
        if token == "{":
            return command("", self._enclosed("}"))
        if token == r"\sqrt" and self._took("["):
            index = self._enclosed("]")
            return command(token, self._argument(), index)
        if token in known.COMMANDS:
            arity = 1 + ("{1}" in known.COMMANDS[token].typst)
            return command(token, *[self._argument() for _ in range(arity)])
        if token in known.SIZES:
            return symbol(name, token) if (name := self._bracket()) != "." else command("", ())
        if token == r"\left":
            left, inside = symbol(self._bracket()), self._enclosed(r"\right")
            args, tall = ((left,), inside, (symbol(self._bracket()),)), is_tall(inside)
            return Node("fenced", "", width_of(inside) + (1.7 if tall else 1.2), args, tall=tall)
        if named := _NAMED.fullmatch(token):
            if named[1] in known.TEXTS:
                text = re.sub(r"\\(.)", r"\1", re.sub(r"\\[,;:]", " ", named[2])).translate(_AS_SET)
                return Node("text", named[1], 1.1 * text_width(text), text=text)
            if named[1] == r"\begin" and named[2] in known.TABLES:
                return self._table(named[2], (named[3] or "").replace(" ", ""))
        raise ValueError(f"{quoted(token)} is unknown or out of place".replace("\\\\", "\\"))

    def _bracket(self) -> str:
        if (token := self._next()) not in known.DELIMITERS:
            raise ValueError(f"{quoted(token)} is not a bracket")
        return token

    def _table(self, name: str, columns: str) -> Node:
        end, mark = rf"\end{{{name}}}", r"\cr"
        rows: list[list[Node]] = []
        while mark != end:
            rule = ""
            if mark == r"\cr":
                rows.append([])
                rule = r"\hline" if name == "array" and self._took(r"\hline") else ""
            rows[-1].append(replace(command("", self.until("&", r"\cr", end)), text=rule))
            mark = self._next()
        if len(rows) > 1 and rows[-1] == [command("", ())]:
            rows.pop()
        most = {"array": len(columns.replace("|", "")), "cases": 2, "gathered": 1}.get(name, 30)
        if (across := max(map(len, rows))) > most:
            raise ValueError(f"a row of its {name} has more than {most} cells")
        widths = (max(row[i].width for row in rows if i < len(row)) + 1 for i in range(across))
        return Node("table", name, fsum(widths) + 1, tuple(map(tuple, rows)), columns, tall=True)


@lru_cache(maxsize=4096)
def parse(formula: str) -> Row:
    """The formula's nodes. Raises InputError for any TeX that is not known."""
    try:
        return _Reader(formula).until("")
    except ValueError as fault:
        raise InputError(
            f"The formula {quoted(formula, 80)} cannot be typeset: {fault}. "
            "Write it with the TeX that docs/reference/formats.md lists."
        ) from None
