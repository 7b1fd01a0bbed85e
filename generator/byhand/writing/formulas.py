"""Expressions with symbols, logarithms or pi as TeX."""

import sympy
from sympy.printing.latex import LatexPrinter

from byhand.maths.exact import Exact
from byhand.writing.brackets import bracketed


class Printer(LatexPrinter):  # type: ignore[misc]
    """sympy's TeX, with logarithms and sums as a person writes them."""

    def _print_log(self, log: Exact, exp: str | None = None) -> str:
        inside = self._print(log.args[0])
        is_bare = log.args[0].is_Integer or log.args[0].is_Symbol or log.args[0] is sympy.pi
        text = rf"\ln {inside}" if is_bare else rf"\ln{bracketed(inside)}"
        return text if exp is None else f"{bracketed(text)}^{{{exp}}}"

    def _as_ordered_terms(self, total: Exact, order: str | None = None) -> list[Exact]:
        ordered: list[Exact] = super()._as_ordered_terms(total, order)
        lead = next((i for i, x in enumerate(ordered) if not x.could_extract_minus_sign()), 0)
        return [ordered.pop(lead), *ordered]
