"""Whether each numeric =, ≈ and inequality in some Markdown is true."""

import operator
import re
from collections.abc import Iterator
from typing import Any

from byhand.checks.arithmetic import TOKEN, NotNumericError, value_of
from byhand.maths.exact import Q, leaves

FORMULA = re.compile(r"(?<!\\)\$\$?([^$]+)\$\$?")
_ORDERS = {
    "<": operator.lt, r"\lt": operator.lt, r"\le": operator.le, r"\leq": operator.le,
    ">": operator.gt, r"\gt": operator.gt, r"\ge": operator.ge, r"\geq": operator.ge,
    r"\ne": operator.ne, r"\neq": operator.ne,
}  # fmt: skip
_RELATIONS = ("=", r"\approx", *_ORDERS)
_SEPARATORS = (",", ":", ";", r"\quad", r"\qquad", r"\to", r"\Rightarrow", r"\iff", r"\implies")
_OPENERS = ("(", "{", "[", r"\lbrace")
_CLOSERS = (")", "}", "]", r"\rbrace")
# Above the error of `value_of`, and far below any real difference.
_NOISE = Q(1, 10**35)


def _sides(formula: str) -> Iterator[tuple[str, str]]:
    """Each side with the relation or separator before it."""
    depth, start, joint = 0, 0, ","
    for match in TOKEN.finditer(formula):
        depth += (match[0] in _OPENERS) - (match[0] in _CLOSERS)
        if depth == 0 and match[0] in (*_RELATIONS, *_SEPARATORS):
            yield joint, formula[start : match.start()]
            joint, start = match[0], match.end()
    yield joint, formula[start:]


def _rounding_allowance(side: str) -> Q:
    """Half a unit in the last printed place; more for a sum of values that are each rounded."""
    decimals = re.findall(r"\.(\d+)", side)
    places = max(map(len, decimals), default=0)
    is_plain = re.fullmatch(r"(?:\\left|\\right|\\mathbf|[\d.,(){}\s]|(?<![\d)])-)+", side)
    return Q(1 if is_plain else 4 * max(1, len(decimals)), 2 * 10**places)


def _holds(left: Any, relation: str, right: Any, right_text: str) -> bool:
    a, b = leaves(left), leaves(right)
    if len(a) != len(b):
        return False
    gap = max(abs(x - y) for x, y in zip(a, b, strict=True))
    if relation in _ORDERS:
        return bool(_ORDERS[relation](a, a if gap <= _NOISE else b))
    return bool(gap <= _NOISE + (0 if relation == "=" else _rounding_allowance(right_text)))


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
