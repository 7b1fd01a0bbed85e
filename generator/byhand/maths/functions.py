"""Functions that sympy would rewrite, but that a person leaves as they are."""

from functools import lru_cache

import sympy


class Kept(sympy.Function):  # type: ignore[misc]
    """A function of one number, which is worked out from its definition in `expand(func=True)`."""

    is_real = True

    def _eval_evalf(self, bits: int) -> sympy.Expr:
        return _evaluated(self, bits)

    def _eval_derivative(self, symbol: sympy.Expr) -> sympy.Expr:
        return self._eval_expand_func().diff(symbol)


# sympy evaluates each term of a sum whenever it prints one, to put them in order.
@lru_cache(maxsize=4096)
def _evaluated(call: Kept, bits: int) -> sympy.Expr:
    return call._eval_expand_func()._eval_evalf(bits)


# A class's name is the one that a student types.
class log2(Kept):
    @classmethod
    def eval(cls, value: sympy.Expr) -> sympy.Expr:
        if value.is_Rational and value > 0 and value.p.bit_count() == value.q.bit_count() == 1:
            return sympy.Integer(value.p.bit_length() - value.q.bit_length())
        return value if value is sympy.oo else None

    def _eval_expand_func(self, **_: object) -> sympy.Expr:
        return sympy.log(self.args[0]) / sympy.log(2)


class sigmoid(Kept):
    @classmethod
    def eval(cls, value: sympy.Expr) -> sympy.Expr:
        is_plain = value == 0 or value.is_infinite
        return 1 / (1 + sympy.exp(-value)) if is_plain else None

    def _eval_expand_func(self, **_: object) -> sympy.Expr:
        return 1 / (1 + sympy.exp(-self.args[0]))


def by_definition(value: sympy.Expr) -> sympy.Expr:
    """`value` in powers of e and logarithms of primes, in which equal terms cancel."""
    terms = (term.as_coeff_Mul() for term in sympy.Add.make_args(value))
    return sympy.Add(*(coefficient * _term_by_definition(rest) for coefficient, rest in terms))


# Few terms, such as log2(3/7), make up all the sums of a class's papers.
@lru_cache(maxsize=4096)
def _term_by_definition(term: sympy.Expr) -> sympy.Expr:
    def by_primes(log: sympy.Expr) -> sympy.Expr:
        powers = sympy.factorrat(log.args[0], limit=10_000).items()
        return sum(power * sympy.log(prime) for prime, power in powers)

    def is_of_a_fraction(node: sympy.Expr) -> bool:
        return isinstance(node, sympy.log) and bool(node.args[0].is_Rational)

    return sympy.expand_mul(sympy.expand_func(term).replace(is_of_a_fraction, by_primes))
