"""TeX formulas as MathML, in pieces that a narrow screen can put on separate lines."""

import re
from collections import Counter
from functools import lru_cache
from html import escape, unescape
from itertools import accumulate, pairwise
from unicodedata import normalize
from xml.etree.ElementTree import Element, fromstring

from math_core import LatexError, LatexToMathML

from byhand.errors import InputError, quoted

# The portable subset of Markdown ends a matrix's row with \cr.
_CONVERTER = LatexToMathML(fancy_error=False, macros={"cr": r"\\"})
# Symbols in a piece that fits a phone, even in a table.
_LONGEST_PIECE = 17
_SYMBOL = re.compile(r"\\(?:left|right|mathbf|boldsymbol|frac)|[{}^_ ]|(\\[A-Za-z]+|.)")
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|[{}()=<>+,-]")
_ZEROS = str.maketrans("123456789", "0" * 9)
_GROUPS = {"{": 1, r"\left": 1, r"\begin": 1, "}": -1, r"\right": -1, r"\end": -1}
_BRACKETS = {"(": 1, r"\lbrace": 1, ")": -1, r"\rbrace": -1}
_RELATIONS = {"=", "<", ">", r"\approx", r"\le", r"\leq", r"\ge", r"\geq", r"\to", r"\quad"}
# Where a line may end, best first, and whether that may be inside plain brackets.
_BREAKS = ((_RELATIONS, False), ({"+", "-"}, False), ({"+", ",", r"\cdot"}, True))
_UNPRINTED = re.compile(r"\\(?:begin|end|hspace|color)\{[^}]*\}(\{[lcr|]+\})?|\\[A-Za-z]+|\\.")
_MUST_SURVIVE = re.compile(r"[A-Za-z0-9+=<>()/,-]")


def _convert(tex: str, display: bool = False) -> str:
    try:
        return _CONVERTER.convert_with_local_state(tex, displaystyle=display)
    except LatexError as error:
        raise InputError(
            f"The formula {quoted(tex, 80)} cannot be typeset ({error}). Mend its TeX."
        ) from None


def _size(tex: str) -> int:
    return sum(map(bool, _SYMBOL.findall(tex)))


def _pieces(tex: str, level: int = 0) -> list[str]:
    if len(tex) <= _LONGEST_PIECE or level == len(_BREAKS) or _size(tex) <= _LONGEST_PIECE:
        return [tex]
    operators, in_brackets = _BREAKS[level]
    cuts, depth, last = [0], 0, -1
    for token in _TOKEN.finditer(tex):
        text = token[0]
        depth += _GROUPS.get(text, 0) + (0 if in_brackets else _BRACKETS.get(text, 0))
        if text in operators and not depth:
            # A sign, or a script such as x^+, is not an operator between two terms.
            before = tex[: token.start()].rstrip()
            is_infix = before[-1:] not in "^_=<>,(" and token.start() != last
            if is_infix and tex[token.end() :].strip()[:1] not in "^_{":
                cuts.append(token.end())
            last = token.end()
    parts = [tex[start:end] for start, end in zip(cuts, [*cuts[1:], len(tex)], strict=True)]
    return [piece for part in parts for piece in _pieces(part, level + 1)]


@lru_cache(maxsize=4096)
def _spans(shape: str) -> list[tuple[int, int]]:
    """Where the pieces lie. That does not depend on the digits, so versions share the work."""
    return list(pairwise(accumulate(map(len, _pieces(shape)), initial=0)))


@lru_cache(maxsize=16384)
def mathml(tex: str, display: bool = False) -> str:
    """One or more <math> elements. Browsers break lines between them, but never inside one."""
    *first, last = [tex[start:end] for start, end in _spans(tex.translate(_ZEROS))]
    if not first:
        return _convert(tex, display)
    # The empty group keeps the space after the operator that ends a piece.
    pieces = [*(_convert(piece + "{}", display) for piece in first), _convert(last, display)]
    return "".join(pieces).replace('<math display="block">', "<math>")


def tree(tex: str) -> Element:
    """The formula's MathML, parsed."""
    return _parsed(_convert(tex))


def _parsed(markup: str) -> Element:
    return fromstring(re.sub(r"&\w+;", lambda entity: escape(unescape(entity[0])), markup))


def check(tex: str) -> None:
    """Raises InputError if the formula fails, or loses or gains something, as MathML."""
    _convert(tex)
    made = _parsed(f"<span>{mathml(tex)}</span>")
    shown = normalize("NFKC", "".join(made.itertext())).replace("−", "-")
    written = Counter(_MUST_SURVIVE.findall(_UNPRINTED.sub("", tex)))
    printed = Counter(_MUST_SURVIVE.findall(shown))
    changed = [*(written - printed), *(c for c in printed - written if c.isdigit())]
    if len(re.findall(r"\\[dt]?(?:frac|binom)", tex)) != len(made.findall(".//mfrac")):
        changed.append("a fraction")
    if changed:
        raise InputError(
            f"The formula {quoted(tex, 80)} changes as MathML ({', '.join(changed)}). Mend its TeX."
        )
