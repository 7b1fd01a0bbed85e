"""For a kind whose inputs are formulas: reading them, and the pieces to write them with."""

from collections.abc import Mapping
from typing import Any

from byhand.errors import InputError, quoted
from byhand.maths.exact import Exact, symbolic
from byhand.reading.expressions import evaluate
from byhand.reading.text import split, tidied
from byhand.writing.numbers import bracketed, tex
from byhand.writing.phrases import plus, power

__all__ = ["bracketed", "plus", "power", "read_expression", "read_formulas", "tex", "tidied"]


def read_expression(text: str, symbols: Mapping[str, Exact]) -> Exact:
    """A sympy expression, from tidied text. It is parsed, never evaluated."""
    return symbolic(evaluate(text, variables=symbols))


def read_formulas(raw: Any) -> list[str]:
    """The texts in a list, or between the semicolons or lines of one text."""
    texts = split(raw, r"[;\n]") if isinstance(raw, str) else raw
    if not (isinstance(texts, list | tuple) and all(isinstance(text, str) for text in texts)):
        raise InputError(f"{quoted(raw)} is not a list of formulas. Put a ; between them.")
    return [text.strip() for text in texts if text.strip()]
