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

    def _print_exp(self, power: Exact, exp: str | None = None) -> str:
        """A fraction in an exponent is written with a slash, since a stacked one is too small."""
        number, rest = power.exp.as_coeff_Mul()
        if number.is_Rational and number.q > 1 and sympy.denom(rest) == 1:
            top = self._print(sympy.Mul(number.p, rest, evaluate=not rest.is_Add))
            text = f"e^{{{top}/{number.q}}}"
        else:
            text = f"e^{{{self._print(power.exp)}}}"
        return text if exp is None else f"{bracketed(text)}^{{{exp}}}"

    def _print_Mul(self, product: Exact) -> str:
        """Powers of e, and sums that hold them, stand after a fraction and not inside it."""
        after = [
            factor
            for factor in product.as_ordered_factors()
            if factor.has(sympy.exp) and not (factor.is_Pow and factor.exp.is_negative)
        ]
        front = sympy.Mul(*(factor for factor in product.args if factor not in after))
        # After a logarithm, a factor would seem to be part of its argument.
        if not after or front.has(sympy.exp) or product.has(sympy.log, log2):
            return str(super()._print_Mul(product))
        return self._in_front(front) + " ".join(map(self._as_factor, after))

    def _as_factor(self, factor: Exact) -> str:
        return bracketed(self._print(factor)) if factor.is_Add else str(self._print(factor))

    def _in_front(self, factor: Exact) -> str:
        """Undoes what sympy spreads out, to give (1 - p)/3 and 1 over the root of 2 pi."""
        if factor in (1, -1):
            return "" if factor == 1 else "-"
        top, bottom = factor.as_numer_denom()
        if (rest := factor * sympy.sqrt(2 * sympy.pi)).is_Rational and rest > 0:
            return rf"\frac{{{rest.p}}}{{{rest.q if rest.q > 1 else ''}\sqrt{{2\pi}}}} "
        if factor.is_Add and bottom != 1:
            return rf"\frac{{{self._print(top)}}}{{{self._print(bottom)}}} "
        return f"{self._as_factor(factor)} "

    def _as_ordered_terms(self, total: Exact, order: str | None = None) -> list[Exact]:
        ordered: list[Exact] = super()._as_ordered_terms(total, order)
        if all(term.has(sympy.exp) for term in ordered):
            # sympy would put a mixture's second component before its first.
            ordered.sort(key=lambda term: sorted(map(str, term.free_symbols)))
        lead = next((i for i, x in enumerate(ordered) if not x.could_extract_minus_sign()), 0)
        return [ordered.pop(lead), *ordered]


class PlainPrinter(StrPrinter):  # type: ignore[misc]
    """sympy's text, with brackets round a logarithm that is raised: ln(x)^2 has two readings."""

    def _print_Pow(self, power: Exact, rational: bool = False) -> str:
        if isinstance(power.base, sympy.log | log2) and abs(power.exp) not in (1, sympy.S.Half):
            exponent = self.parenthesize(power.exp, precedence(power))
            return f"({self._print(power.base)})**{exponent}"
        return str(super()._print_Pow(power, rational))
