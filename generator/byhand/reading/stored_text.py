"""How a record spells the functions that sympy does not know.

sympy must be able to read a stored number, and we must get the function back from it. So each is
written as its definition, with an opening that sympy itself never prints.
"""

from functools import lru_cache

from byhand.maths.exact import Exact, is_symbolic

_OPENINGS = {"log2": "(1/log(2)*log(", "sigmoid": "(1/(1 + exp(-1*("}


def _unclosed(name: str) -> int:
    return _OPENINGS[name].count("(") - _OPENINGS[name].count(")")


@lru_cache(maxsize=4096, typed=True)
def spelt_out(value: Exact) -> Exact:
    """What sympy prints as the text to store for `value`."""
    if not is_symbolic(value):
        return value
    import sympy

    def definition(call: Exact) -> Exact:
        name = call.func.__name__
        return sympy.Symbol(f"{_OPENINGS[name]}{call.args[0]}{')' * _unclosed(name)}")

    return value.replace(lambda node: node.func.__name__ in _OPENINGS, definition)


def with_names(stored: str) -> str:
    """The text with each such function called by its name again."""
    for name, opening in _OPENINGS.items():
        stored = stored.replace(opening, f"{'(' * (_unclosed(name) - 1)}{name}(")
    return stored
