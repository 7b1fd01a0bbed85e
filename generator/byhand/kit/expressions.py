"""For a kind whose inputs are formulas: reading them, and the pieces to write them with."""

import re
from collections.abc import Mapping
from typing import Any

from byhand.errors import InputError, quoted
from byhand.maths.exact import Exact, Point, Q, exact, symbolic
from byhand.reading.expressions import evaluate
from byhand.reading.points import read_numbers
from byhand.reading.text import split, tidied
from byhand.writing.brackets import bracketed
from byhand.writing.names import named
from byhand.writing.numbers import fixed, in_full, places_for, plain, tex, tex_rounded
from byhand.writing.phrases import equals, frac, gaps, linear, listed, minus, plus, power, times

__all__ = [
    "bracketed",
    "equals",
    "fixed",
    "frac",
    "gaps",
    "in_full",
    "linear",
    "listed",
    "minus",
    "named",
    "places_for",
    "plain",
    "plus",
    "power",
    "read_expression",
    "read_formulas",
    "read_vector",
    "tex",
    "tex_rounded",
    "tidied",
    "times",
    "without_roots",
]

_BRACKETED = r"\([^(),]*\)"
_VECTOR = re.compile(
    rf"(?<=[(\[])(?:[^()\[\],]|{_BRACKETED})+,(?:[^()\[\]]|{_BRACKETED})+(?=[)\]])"
)
_OVER_ROOT = r"/ ?sqrt ?(?:\d+|\(\d+\))"
_SCALE = re.compile(
    rf"(?:\(1 ?{_OVER_ROOT}\)|\b1 ?{_OVER_ROOT}) ?\*? ?(?=[(\[])|(?<=[)\]]) ?{_OVER_ROOT}"
)


def read_expression(text: str, symbols: Mapping[str, Exact]) -> Exact:
    """A sympy expression, from tidied text. It is parsed, never evaluated."""
    return symbolic(evaluate(text, variables=symbols))


def read_formulas(raw: Any) -> list[str]:
    """The texts in a list, or between the semicolons or lines of one text."""
    texts = split(raw, r"[;\n]") if isinstance(raw, str) else raw
    if not (isinstance(texts, list | tuple) and all(isinstance(text, str) for text in texts)):
        raise InputError(f"{quoted(raw)} is not a list of formulas. Put a ; between them.")
    return [text.strip() for text in texts if text.strip()]


def _whole_multiple(vector: re.Match[str]) -> str:
    entries = [symbolic(evaluate(entry)) for entry in split(vector[0], ",")]
    size = next((abs(entry) for entry in entries if entry), 1)
    ratios = tuple(exact(entry / size) for entry in entries)
    if not all(isinstance(ratio, Q) for ratio in ratios):
        typed = quoted(vector[0].strip())
        raise InputError(f"{typed} is no multiple of whole numbers. Give its entries as decimals.")
    return ",".join(map(str, ratios))


def without_roots(raw: Any) -> Any:
    """Directions typed as unit vectors, such as `(1/sqrt 5, 2/sqrt 5)`, at a rational length."""
    if not (isinstance(raw, str) and "sqrt" in (text := tidied(raw))):
        return raw
    return _SCALE.sub("", _VECTOR.sub(_whole_multiple, text))


def read_vector(raw: Any) -> Point:
    """A vector, with any factor multiplied in. One with roots must have length 1.

    Such a unit vector is returned at a rational length, as `without_roots` does.
    """
    text = tidied(raw) if isinstance(raw, str) else ""
    if not (found := _VECTOR.search(text)):
        return read_numbers(raw)
    before, after = text[: found.start() - 1].rpartition("=")[2].strip(), text[found.end() + 1 :]
    if not (before or after or "sqrt" in text):
        return read_numbers(raw)
    factor = symbolic(evaluate(f"({before.removesuffix('*') or 1})*1{after}"))
    entries = [exact(factor * symbolic(evaluate(entry))) for entry in split(found[0], ",")]
    if all(isinstance(entry, Q) for entry in entries):
        return read_numbers(entries)
    square = exact(sum(symbolic(entry) ** 2 for entry in entries))
    direction = _whole_multiple(found)
    if square != 1:
        raise InputError(
            f"{quoted(raw)} is written like a unit vector, but its squared length is {square}. "
            f"Check it, or give ({direction}) to have it scaled to length 1."
        )
    return tuple(entry if factor > 0 else -entry for entry in read_numbers(direction.split(",")))
