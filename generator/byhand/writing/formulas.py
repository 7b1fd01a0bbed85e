"""Expressions with symbols, logarithms or pi, as TeX and as plain text."""

from collections.abc import Callable

import sympy
from sympy.printing.latex import LatexPrinter
from sympy.printing.precedence import precedence
from sympy.printing.str import StrPrinter

from byhand.maths.exact import Exact
from byhand.maths.functions import log2
from byhand.writing.brackets import bracketed


class Printer(LatexPrinter):  # type: ignore[misc]
    """sympy's TeX, with logarithms and sums as a person writes them."""

    def __init__(self, rational: Callable[[Exact], str]) -> None:
        """`rational` writes a sigmoid's argument, which often reads best as a decimal."""
        super().__init__()
        self._rational = rational

    def _print_log(self, log: Exact, exp: str | None = None) -> str:
        inside = self._print(log.args[0])
        is_bare = log.args[0].is_Integer or log.args[0].is_Symbol or log.args[0] is sympy.pi
        text = rf"\ln {inside}" if is_bare else rf"\ln{bracketed(inside)}"
        return text if exp is None else f"{bracketed(text)}^{{{exp}}}"

    def _print_log2(self, log: Exact, exp: str | None = None) -> str:
        inside = self._print(log.args[0])
        is_bare = log.args[0].is_Rational or log.args[0].is_Symbol
        text = rf"\log_2 {inside}" if is_bare else rf"\log_2{bracketed(inside)}"
        return text if exp is None else f"{bracketed(text)}^{{{exp}}}"

    def _print_sigmoid(self, sigmoid: Exact, exp: str | None = None) -> str:
        (score,) = sigmoid.args
        write = self._rational if score.is_Rational else self._print
        text = rf"\sigma{bracketed(write(score))}"
        return text if exp is None else f"{text}^{{{exp}}}"

    def _as_ordered_terms(self, total: Exact, order: str | None = None) -> list[Exact]:
        ordered: list[Exact] = super()._as_ordered_terms(total, order)
        lead = next((i for i, x in enumerate(ordered) if not x.could_extract_minus_sign()), 0)
        return [ordered.pop(lead), *ordered]


class PlainPrinter(StrPrinter):  # type: ignore[misc]
    """sympy's text, with brackets round a logarithm that is raised: ln(x)^2 has two readings."""

    def _print_Pow(self, power: Exact, rational: bool = False) -> str:
        if isinstance(power.base, sympy.log | log2) and abs(power.exp) not in (1, sympy.S.Half):
            exponent = self.parenthesize(power.exp, precedence(power))
            return f"({self._print(power.base)})**{exponent}"
        return str(super()._print_Pow(power, rational))
