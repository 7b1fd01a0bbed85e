"""Functions of two points, which may or may not be kernels: reading them, and writing them."""

import re
from functools import lru_cache
from typing import Annotated, Any, NamedTuple, TypeAlias

import sympy

from byhand import kit, limits
from byhand.errors import InputError, quoted
from byhand.kit.expressions import (
    bracketed,
    plus,
    power,
    read_expression,
    read_formulas,
    tex,
    tidied,
)
from byhand.maths.exact import Exact, exact

from ..algorithms import kernel_proofs
from ..algorithms.kernel_proofs import DISTANCE, DOT, GAP, XS, YS, Proof, X, Y

MOST_FUNCTIONS = 12
_LONGEST = 200
_HELP = 'functions such as "(x.y+1)^2; exp(-|x-y|^2); xy-1; x1y1+2x2y2"'
# Before tidying, which would make a product of the dot.
_DOT = re.compile(
    r"x ?(?:[.·⋅@']|\\cdot|(?:ᵀ|\^ ?(?:T|\\top|\{(?:T|\\top)\})) ?[*.]?) ?y(?![_\d])|< ?x ?, ?y ?>"
)
_BAR = r"(?:\|\|?|‖|\\\||\\[lr]?Vert)"
_DISTANCE = re.compile(rf"{_BAR} ?(?:x ?[-−] ?y|y ?[-−] ?x) ?{_BAR}(?:_2|_\{{2\}}|₂)?")
_NAMES = {"dot": DOT, "gap": DISTANCE} | {str(symbol): symbol for symbol in (X, Y, *XS, *YS)}
_TEX = {
    DOT: r"\mathbf x<< our.dot_product >>\mathbf y",
    GAP: r"\lVert\mathbf x-\mathbf y\rVert^2",
    DISTANCE: r"\lVert\mathbf x-\mathbf y\rVert",
}


class Function(NamedTuple):
    text: str
    expression: Exact
    proof: Proof


def _is_even_power(piece: Exact) -> bool:
    return bool(piece.is_Pow and piece.base == DISTANCE and piece.exp.is_even)


def _as_squares(piece: Exact) -> Exact:
    """An even power of the distance is a polynomial."""
    return GAP ** (piece.exp // 2)


@lru_cache(maxsize=2048)
def function_of(text: str) -> Function:
    limits.at_most(len(text), _LONGEST, "characters in a function")
    body = re.sub(r"\\(?:mathbf|boldsymbol) ?\{?([xy])\}?", r"\1", text.rpartition("=")[2])
    body = tidied(_DISTANCE.sub("(gap)", _DOT.sub("(dot)", body)))
    try:
        if re.search(r"[a-wz]", re.sub(r"\((?:dot|gap)\)|exp|e|\\frac", "", body.lower())):
            raise InputError(f"Write it in x and y and numbers. Give {_HELP}.")
        expression = read_expression(body, _NAMES).replace(_is_even_power, _as_squares)
        if kernel_proofs.degree(expression) > kernel_proofs.MOST_DEGREE:
            raise InputError(f"Its degree in x and y together is over {kernel_proofs.MOST_DEGREE}.")
        return Function(text, expression, kernel_proofs.judge(expression))
    except InputError as error:
        raise InputError(f"{quoted(text)}: {error}") from None


def _read_functions(raw: Any) -> tuple[str, ...]:
    if not (texts := read_formulas(raw)):
        raise InputError(f"There are no functions. Give {_HELP}.")
    limits.at_most(len(texts), MOST_FUNCTIONS, "functions")
    return tuple(function_of(text).text for text in texts)


Functions: TypeAlias = Annotated[tuple[str, ...], kit.Input(_read_functions, _HELP, unordered=True)]


def _order(piece: Exact) -> tuple[bool, int, str]:
    return piece.has(sympy.exp), -kernel_proofs.degree(piece), _factor(piece.as_coeff_Mul()[1])


def _factor(piece: Exact) -> str:
    text = written(piece)
    return bracketed(text) if piece.is_Add or piece == DOT else text


@lru_cache(maxsize=4096)
def written(piece: Exact) -> str:
    """TeX that may ask for notation, with the highest degree first."""
    if piece.is_Rational:
        return tex(exact(piece), fraction=True)
    if piece.is_Symbol:
        return _TEX.get(piece) or "_".join(piece.name)
    if piece.is_Add:
        terms = sorted(piece.args, key=_order)
        lead = next((term for term in terms if not term.could_extract_minus_sign()), terms[0])
        return plus(map(written, [lead, *(term for term in terms if term != lead)]))
    if piece.is_Pow:
        is_letter = piece.base.is_Symbol and piece.base not in _TEX
        raised = power("x", int(piece.exp))[1:]
        return (written(piece.base) if is_letter else bracketed(written(piece.base))) + raised
    if not piece.is_Mul:
        return rf"\exp\left({written(piece.exp)}\right)"
    number, rest = piece.as_coeff_Mul()
    factors = sorted(map(_factor, sympy.Mul.make_args(rest)), key=_factor_order)
    is_bare = rest == DOT and number == -1
    sign = "-" * bool(number < 0)
    return (
        sign
        + (written(abs(number)) if abs(number) != 1 else "")
        + (written(rest) if is_bare else "".join(factors))
    )


def _factor_order(text: str) -> tuple[bool, bool, str]:
    return text.startswith(r"\exp"), text[0] not in "xy", text
