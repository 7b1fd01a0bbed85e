"""A formula as MathML, in pieces that a narrow screen can put on separate lines."""

from functools import lru_cache

from math_core import LatexToMathML

from byhand.formats.tex.breaking import broken
from byhand.formats.tex.parser import Row, by_shape
from byhand.formats.tex.spelling import tex

# What it cannot set, though TeX can, is shown as TeX.
_CONVERTER = LatexToMathML(macros={"widetilde": r"\tilde"}, continue_on_error=True)
# In ems: a piece that fits a phone even in a table, and the widest fraction that fits one at all.
_PIECE, _ROOM = 9, 14


@by_shape
def _pieces(row: Row) -> str:
    # The empty group keeps the space after the operator that ends a piece.
    return "{}\0".join(map(tex, broken(row, _PIECE, leading=False, room=_ROOM)))


@lru_cache(maxsize=16384)
def _converted(piece: str, display: bool) -> str:
    return _CONVERTER.convert_with_local_state(piece, displaystyle=display)


@lru_cache(maxsize=16384)
def mathml(formula: str, display: bool = False) -> str:
    """One or more <math> elements. Browsers break lines between them, but never inside one."""
    pieces = _pieces(formula).split("\0")
    made = "".join([_converted(x, display) for x in pieces])
    return made.replace('<math display="block">', "<math>") if len(pieces) > 1 else made
