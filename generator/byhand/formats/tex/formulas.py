r"""A TeX formula as pieces, each with its TeX, its Typst and about how wide it is.

Only what tex_symbols.py lists is read, so a formula can neither run code nor change its meaning
on the way. (tylax passes `\text{#read(..)}` on as code, and splits `\frac{1,2}{3}` at the comma.)
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from byhand.errors import InputError, quoted
from byhand.escaping import latex_text, one_line, typst_string
from byhand.formats.tex import symbols as known
from byhand.formats.tex.symbols import Role

_TOKEN = re.compile(
    r"\\(?:text(?:rm|bf|it)?|begin|end)\s*\{(?:[^{}\\]|\\[^A-Za-z])*\}"
    r"|\\[A-Za-z]+|\\.|[0-9]+(?:\.[0-9]+)?|\S"
)
_NAMED = re.compile(r"\\([a-z]+)\s*\{(.*)\}", re.DOTALL)
_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+$")
_ROW_ENDS = (r"\cr", "\\\\")
_SCRIPT = 0.72
_DEEPEST = 30

T = TypeVar("T")


class Piece(NamedTuple):
    tex: str
    typst: str
    # In ems, at display size.
    width: float
    role: Role = "plain"
    # Whether it holds a fraction or the like.
    tall: bool = False
    # The same value in pieces that a line can be broken between, where there is such a form.
    loose: tuple["Piece", ...] = ()


def text_width(text: str) -> float:
    """In ems, erring on the wide side."""
    return sum(map(_character_width, text))


@lru_cache(maxsize=1024)
def _character_width(character: str) -> float:
    if character in " .,;:'’()ijlft!|":
        return 0.35
    if character in "mwMW%@—" or unicodedata.east_asian_width(character) in "WF":
        return 1
    return 0.52 if character.isascii() and (character.islower() or character.isdigit()) else 0.78


def _tex(parts: Iterable[str]) -> str:
    written = [""]
    for part in parts:
        written.append(
            f" {part}" if part[:1].isalpha() and _ENDS_IN_COMMAND.search(written[-1]) else part
        )
    return "".join(written)


def joined(pieces: Sequence[Piece]) -> Piece:
    if len(pieces) == 1:
        return pieces[0]
    typst = ""
    for piece in pieces:
        # Typst prints a space that stands beside a string, and no other.
        touching = not typst or typst[-1] == '"' or piece.typst[0] == '"'
        typst += piece.typst if touching else f" {piece.typst}"
    width, tall = sum(piece.width for piece in pieces), any(piece.tall for piece in pieces)
    return Piece(_tex(piece.tex for piece in pieces), typst or '""', width, tall=tall)


def _symbol(token: str) -> Piece:
    typst, role, width = known.SYMBOLS[token]
    return Piece(known.RESPELT.get(token, token), typst, width, role)


class _Reader:
    def __init__(self, formula: str) -> None:
        self._formula = formula
        self._tokens = _TOKEN.findall(formula)[::-1]
        self._depth = 0

    def _refusal(self, fault: str) -> InputError:
        return InputError(
            f"The formula {quoted(self._formula, 80)} cannot be typeset: {fault}. "
            "Write it with the TeX that docs/documents.md lists."
        )

    def _peek(self) -> str:
        return self._tokens[-1] if self._tokens else ""

    def _next(self) -> str:
        if not self._tokens:
            raise self._refusal("it ends too soon")
        return str(self._tokens.pop())

    def until(self, *ends: str) -> list[Piece]:
        """The pieces before any of `ends`, which is left unread."""
        pieces: list[Piece] = []
        while self._peek() not in ends:
            piece = self._with_scripts(self._atom(self._next()))
            if piece.role == "sum" and (not pieces or pieces[-1].role not in ("plain", "close")):
                piece = piece._replace(role="plain", width=0.78)
            pieces.append(piece)
        return pieces

    def _enclosed(self, end: str) -> list[Piece]:
        pieces = self.until(end)
        self._next()
        return pieces

    def _argument(self) -> list[Piece]:
        token = self._next()
        if token == "{":
            return self._deeper(self._enclosed, "}")
        if token[0].isdigit() and len(token) > 1:
            # As in TeX, an argument without braces is one digit.
            self._tokens += _TOKEN.findall(token[1:])[::-1]
            token = token[0]
        return [self._atom(token)]

    def _with_scripts(self, base: Piece) -> Piece:
        tex, typst, width, seen = "", "", 0.0, ""
        while self._peek() == "'":
            tex, typst, width = tex + self._next(), typst + "'", width + 0.3
        while (mark := self._peek()) in ("^", "_"):
            if mark in seen:
                raise self._refusal(f"one symbol has {mark} twice")
            seen += self._next()
            script = joined(self._argument())
            tex += mark + (script.tex if len(script.tex) == 1 else f"{{{script.tex}}}")
            typst += f"{mark}({script.typst})"
            width = max(width, _SCRIPT * script.width + 0.1)
        if not tex:
            return base

        def scripted(piece: Piece) -> Piece:
            return piece._replace(
                tex=piece.tex + tex, typst=piece.typst + typst, width=piece.width + width
            )

        bracketed = base.loose and base.tex.startswith(r"\left")
        loose = (*base.loose[:-1], scripted(base.loose[-1])) if bracketed else ()
        return scripted(base)._replace(loose=loose)

    def _atom(self, token: str) -> Piece:
        if token in known.SYMBOLS:
            return _symbol(token)
        if token.isascii() and token[0].isdigit():
            return Piece(token, token, 0.5 * len(token) - 0.22 * ("." in token))
        if token.isascii() and token.isalpha():
            return Piece(token, token, 0.88 if token.isupper() or token in "mw" else 0.58)
        return self._deeper(self._construct, token)

    def _deeper(self, read: Callable[[str], T], token: str) -> T:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise self._refusal("it is nested too deeply")
        found = read(token)
        self._depth -= 1
        return found

    def _construct(self, token: str) -> Piece:
        if token == "{":
            inside = joined(self._enclosed("}"))
            typst = f'class("normal",{inside.typst})'
            return Piece(f"{{{inside.tex}}}", typst, inside.width, tall=inside.tall)
        if token in known.WRAPPERS:
            return self._wrapped(token)
        if token in known.STACKS:
            return self._stack(token)
        if token == r"\left":
            return self._fenced()
        if token == r"\sqrt":
            return self._root()
        if named := _NAMED.fullmatch(token):
            if named[1] in known.TEXTS:
                text = one_line(re.sub(r"\\(.)", r"\1", named[2]))
                typst = known.TEXTS[named[1]].format(typst_string(text))
                return Piece(f"\\{named[1]}{{{latex_text(text)}}}", typst, 1.1 * text_width(text))
            if named[1] == "begin" and named[2] in known.MATRICES:
                return self._matrix(named[2])
        raise self._refusal(f"{quoted(token)} is unknown or out of place")

    def _wrapped(self, command: str) -> Piece:
        form, widening = known.WRAPPERS[command]
        inside = joined(self._argument())
        tex = f"{command}{{{inside.tex}}}"
        return Piece(tex, form.format(inside.typst), inside.width * widening, tall=inside.tall)

    def _stack(self, command: str) -> Piece:
        form, extra = known.STACKS[command]
        above, below = self._argument(), joined(self._argument())

        def over(top: Piece) -> Piece:
            tex = f"{command}{{{top.tex}}}{{{below.tex}}}"
            width = max(top.width, below.width) + extra
            return Piece(tex, form.format(top.typst, below.typst), width, tall=True)

        if command == r"\binom" or len(above) < 3:
            return over(joined(above))
        loose = (over(Piece("1", "1", 0.5)), _symbol("("), *above, _symbol(")"))
        return over(joined(above))._replace(loose=loose)

    def _delimiter(self, size: str, role: Role) -> tuple[Piece, Piece]:
        """The delimiter that comes next, as it stretches and at a fixed size."""
        if (token := self._next()) not in known.DELIMITERS:
            raise self._refusal(f"{quoted(token)} is not a bracket")
        typst = known.DELIMITERS[token]
        fixed = Piece(size + token, f"lr({typst},size:#180%)", 0.7, role)
        return Piece(token, typst, 0.85), fixed

    def _fenced(self) -> Piece:
        left, opening = self._delimiter(r"\Bigl", "open")
        pieces = self._enclosed(r"\right")
        right, closing = self._delimiter(r"\Bigr", "close")
        inside = joined(pieces)
        return Piece(
            _tex([r"\left", left.tex, inside.tex, r"\right", right.tex]),
            f"lr({joined([left, inside, right]).typst})",
            inside.width + (left.width + right.width) * (1 if inside.tall else 0.7),
            tall=inside.tall,
            loose=(opening, *pieces, closing),
        )

    def _root(self) -> Piece:
        tex, typst = r"\sqrt", "sqrt("
        if self._peek() == "[":
            self._next()
            index = joined(self._enclosed("]"))
            tex, typst = rf"\sqrt[{{{index.tex}}}]", f"root({index.typst},"
        inside = joined(self._argument())
        tex, typst = f"{tex}{{{inside.tex}}}", f"{typst}{inside.typst})"
        return Piece(tex, typst, inside.width + 1, tall=inside.tall)

    def _matrix(self, name: str) -> Piece:
        end, mark = rf"\end{{{name}}}", _ROW_ENDS[0]
        rows: list[list[Piece]] = []
        while mark != end:
            if mark in _ROW_ENDS:
                rows.append([])
            rows[-1].append(joined(self.until("&", end, *_ROW_ENDS)))
            mark = self._next()
        tex = r"\\{}".join("&".join(cell.tex for cell in row) for row in rows)
        typst = ";".join(",".join(cell.typst for cell in row) for row in rows)
        width = max(map(len, rows)) * (1 + max(cell.width for row in rows for cell in row)) + 1
        typst = f"mat({known.MATRICES[name]},{typst})"
        return Piece(rf"\begin{{{name}}}{tex}{end}", typst, width, tall=True)


@lru_cache(maxsize=8192)
def pieces_of(formula: str) -> tuple[Piece, ...]:
    return tuple(_Reader(formula).until(""))


def to_typst(formula: str) -> str:
    """The formula in Typst's math syntax. Raises InputError for any TeX that is not known."""
    return joined(pieces_of(formula)).typst
