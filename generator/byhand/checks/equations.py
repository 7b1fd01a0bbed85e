"""Whether each numeric =, ≈ and inequality in some Markdown is true."""

import operator
import re
from collections.abc import Iterator, Sequence
from typing import Any

from byhand.checks.arithmetic import Matrix, NotNumericError, value_of
from byhand.formats.tex.parser import tokens
from byhand.maths.exact import Q, leaves

FORMULA = re.compile(r"(?<!\\)\$\$?([^$]+)\$\$?")
_ORDERS = {
    "<": operator.lt, r"\lt": operator.lt, r"\le": operator.le, r"\leq": operator.le,
    ">": operator.gt, r"\gt": operator.gt, r"\ge": operator.ge, r"\geq": operator.ge,
    r"\ne": operator.ne, r"\neq": operator.ne,
}  # fmt: skip
_RELATIONS = ("=", r"\approx", *_ORDERS)
_SEPARATORS = (",", ":", ";", r"\quad", r"\qquad", r"\to", r"\Rightarrow", r"\iff", r"\implies")
_OPENERS = ("(", "{", "[", r"\lbrace", r"\begin")
_CLOSERS = (")", "}", "]", r"\rbrace", r"\end")
_DECORATION = (r"\left", r"\right", r"\mathbf", r"\boxed")
_WORKING = re.compile(r"(?:[\d)]|(?<!matrix)}) [-+]|[\^/]|\\(?!begin|end|cr)|[\d)] \(")
# Above the error of `value_of`, and far below any real difference.
_NOISE = Q(1, 10**35)


def _sides(formula: str) -> Iterator[tuple[str, list[str]]]:
    """Each side's tokens, with the relation or separator before it."""
    depth, side, joint = 0, list[str](), ","
    for token in tokens(formula):
        depth += token.startswith(_OPENERS) - token.startswith(_CLOSERS)
        if depth == 0 and token in (*_RELATIONS, *_SEPARATORS):
            yield joint, side
            joint, side = token, []
        elif token not in _DECORATION:
            side.append(r"\frac" if token in (r"\dfrac", r"\tfrac") else token)
    yield joint, side[:-1] if side[-1:] == ["."] else side


def _rounding_allowance(side: Sequence[str]) -> Q:
    """Half a unit in the last printed place; more for a sum of values that are each rounded."""
    places = [len(token.partition(".")[2]) for token in side if "." in token]
    is_plain = not _WORKING.search(" ".join(side))
    return Q(1 if is_plain else 4 * max(1, len(places)), 2 * 10 ** max(places, default=0))


def _holds(left: Any, relation: str, right: Any, right_side: Sequence[str]) -> bool:
    a, b = leaves(left), leaves(right)
    both_matrices = isinstance(left, Matrix) and isinstance(right, Matrix)
    if len(a) != len(b) or (both_matrices and len(left) != len(right)):
        return relation in (r"\ne", r"\neq")
    gap = max(abs(x - y) for x, y in zip(a, b, strict=True))
    if relation in _ORDERS:
        return bool(_ORDERS[relation](a, a if gap <= _NOISE else b))
    return bool(gap <= _NOISE + (0 if relation == "=" else _rounding_allowance(right_side)))


def comparisons(markdown: str) -> Iterator[tuple[bool, str]]:
    """Whether each comparison of two numeric sides holds, and the formula that it stands in."""
    for formula in FORMULA.findall(markdown):
        if "=" not in formula and not any(relation in formula for relation in _RELATIONS):
            continue
        left, relation = None, "="
        for joint, side in _sides(formula):
            if joint in _SEPARATORS:
                left = None
            # Across a side with symbols in it, the weaker relation carries on.
            relation = relation if joint == "=" else joint
            try:
                right = value_of(side)
            except NotNumericError:
                continue
            except (ArithmeticError, ValueError, TypeError):
                yield False, formula
                break
            if left is not None:
                yield _holds(left, relation, right, side), formula
            left, relation = right, "="


def false_equations(markdown: str) -> list[str]:
    return [formula for holds, formula in comparisons(markdown) if not holds]
