"""The functions that a formula may call."""

import math
from collections.abc import Callable
from functools import cmp_to_key, reduce
from itertools import combinations
from typing import Any, NamedTuple

from byhand import limits
from byhand.errors import InputError
from byhand.formulas.tree import MOST_ENTRIES, Undefined
from byhand.formulas.values import (
    Calculator,
    as_list,
    each_entry,
    entrywise,
    identity,
    integer,
    is_matrix,
    list_of,
    number,
    square,
    transposed,
    truth,
)
from byhand.maths.exact import Exact, Q, approximate, leaves, rounded, sign


class Function(NamedTuple):
    # It gets a calculator, and then the values in the brackets.
    work: Callable[..., Any]
    # The least and the most values that it takes.
    counts: tuple[int, int] = (1, 1)
    # Whether it takes one list, or that list's entries one by one.
    takes_list: bool = False
    # Whether it goes through a list entry by entry.
    is_entrywise: bool = False


def _of_each(work: Callable[..., Any], counts: tuple[int, int] = (1, 1)) -> Function:
    def each(do: Calculator, value: Any, *others: Any) -> Any:
        do.spend(len(leaves(value)))
        return each_entry(lambda x: work(do, number(x), *map(number, others)), value)

    return Function(each, counts, is_entrywise=True)


def _of_list(work: Callable[[Calculator, Any], Any], may_be_empty: bool = False) -> Function:
    def whole(do: Calculator, *values: Any) -> Any:
        is_list = len(values) == 1 and isinstance(values[0], tuple)
        if len(values) == 1 and isinstance(values[0], bool):
            raise InputError(
                "It has a single true or false where a list should be. To compare two lists "
                "entry by entry, do so within the brackets, as in count(x == y)."
            )
        entries = values[0] if is_list else list_of(values)
        do.spend(len(entries))
        if not (entries or may_be_empty):
            raise Undefined("It has an empty list.")
        return work(do, entries)

    return Function(whole, (1, MOST_ENTRIES), takes_list=True)


def _extreme(end: int) -> Function:
    """The least or greatest of one list's entries. Of several lists, it is found entry by entry."""

    def work(do: Calculator, *values: Any) -> Any:
        def of_two(a: Any, b: Any) -> Any:
            return entrywise(lambda *pair: _sorted(do, pair)[end], a, b)

        return reduce(of_two, values) if values[1:] else of_one.work(do, *values)

    of_one = _of_list(lambda do, entries: _sorted(do, entries)[end])
    return of_one._replace(work=work)


def _floor(value: Exact) -> Q:
    near = approximate(value)
    return Q(near.numerator // near.denominator)


def _rounded(do: Calculator, value: Exact, places: Any = Q(0)) -> Q:  # noqa: B008
    if not 0 <= integer(places) <= limits.PLACES:
        raise InputError(f"round takes 0 to {limits.PLACES} decimal places.")
    return rounded(value, integer(places))


def _remainder(do: Calculator, value: Exact, divisor: Exact) -> Exact:
    return do.difference(value, do.scaled(divisor, _floor(do.over(value, divisor))))


def _choose(do: Calculator, among: Any, chosen: Any) -> Exact:
    result = Q(int(0 <= integer(chosen) <= integer(among)))
    for done in range(min(integer(chosen), integer(among) - integer(chosen))):
        result = do.kept(result * (among - done) / (done + 1))
    return result


def _sorted(do: Calculator, entries: Any) -> Any:
    return tuple(sorted(map(number, leaves(entries)), key=cmp_to_key(do.order)))


def _place_of(do: Calculator, entries: Any, end: int) -> Q:
    """A tie would have two right answers, so such a draw is thrown away."""
    best = _sorted(do, entries)[end]
    first, *tied = (n for n, entry in enumerate(entries, 1) if do.are_equal(entry, best))
    if tied:
        raise Undefined("It picks the least or the greatest among values that are tied.")
    return Q(first)


def _mean(do: Calculator, entries: Any) -> Any:
    return do.over(do.sum(entries), Q(len(entries)))


def _median(do: Calculator, entries: Any) -> Any:
    ordered = _sorted(do, entries)
    return _mean(do, ordered[(len(ordered) - 1) // 2 : len(ordered) // 2 + 1])


def _variance(do: Calculator, entries: Any) -> Any:
    gaps = do.difference(entries, _mean(do, entries))
    return _mean(do, do.scaled(gaps, gaps))


def _root(do: Calculator, value: Any) -> Any:
    return do.power(value, Q(1, 2))


def _nth_root(do: Calculator, value: Exact, degree: Exact) -> Any:
    if sign(value) < 0 and integer(degree) % 2:
        return -_nth_root(do, -value, degree)
    return do.power(value, do.over(Q(1), degree))


def _norm(do: Calculator, entries: Any) -> Any:
    return _root(do, do.dot(flat := tuple(leaves(entries)), flat))


def _is_whole(do: Calculator, entries: Any) -> bool:
    return all(type(x) is Q and x.denominator == 1 for x in map(number, leaves(entries)))


def _rank(do: Calculator, matrix: Any) -> Q:
    rows = matrix if is_matrix(matrix) else (as_list(matrix),)
    return Q(do.eliminated(rows, len(rows[0]))[1])


FUNCTIONS = {
    "sqrt": _of_each(_root),
    "root": _of_each(_nth_root, (2, 2)),
    "exp": _of_each(lambda do, x: do.apply("exp", x)),
    "ln": _of_each(lambda do, x: do.apply("log", x)),
    "log": _of_each(lambda do, *x: do.apply("log", *x), (1, 2)),
    "log2": _of_each(lambda do, x: do.apply("log", x, Q(2))),
    "log10": _of_each(lambda do, x: do.apply("log", x, Q(10))),
    "sigmoid": _of_each(lambda do, x: do.apply("sigmoid", x)),
    "relu": _of_each(lambda do, x: x if sign(x) > 0 else Q(0)),
    "abs": _of_each(lambda do, x: -x if sign(x) < 0 else x),
    "sign": _of_each(lambda do, x: Q(sign(x))),
    "floor": _of_each(lambda do, x: _floor(x)),
    "ceil": _of_each(lambda do, x: -_floor(-x)),
    "round": _of_each(_rounded, (1, 2)),
    "mod": _of_each(_remainder, (2, 2)),
    "factorial": _of_each(lambda do, x: do.apply("factorial", x)),
    "choose": _of_each(_choose, (2, 2)),
    "whole": _of_list(_is_whole),
    "min": _extreme(0),
    "max": _extreme(-1),
    "argmin": _of_list(lambda do, x: _place_of(do, x, 0)),
    "argmax": _of_list(lambda do, x: _place_of(do, x, -1)),
    "sum": _of_list(Calculator.sum, may_be_empty=True),
    "prod": _of_list(lambda do, x: reduce(do.scaled, x, Q(1)), may_be_empty=True),
    "mean": _of_list(_mean),
    "median": _of_list(_median),
    "var": _of_list(_variance),
    "sd": _of_list(lambda do, x: _root(do, _variance(do, x))),
    "norm": _of_list(_norm),
    "sort": _of_list(_sorted),
    "len": _of_list(lambda do, x: Q(len(x)), may_be_empty=True),
    "count": _of_list(lambda do, x: Q(sum(map(truth, leaves(x)))), may_be_empty=True),
    "all": _of_list(lambda do, x: all(map(truth, leaves(x))), may_be_empty=True),
    "any": _of_list(lambda do, x: any(map(truth, leaves(x))), may_be_empty=True),
    "distinct": _of_list(lambda do, x: not any(do.are_equal(*two) for two in combinations(x, 2))),
    "gcd": _of_list(lambda do, x: Q(math.gcd(*map(integer, x)))),
    "lcm": _of_list(
        lambda do, x: reduce(lambda a, b: do.kept(Q(math.lcm(int(a), integer(b)))), x, Q(1))
    ),
    "dot": Function(Calculator.dot, (2, 2)),
    "transpose": Function(lambda do, x: transposed(x)),
    "det": Function(lambda do, x: do.eliminated(square(x), len(x))[2]),
    "inv": Function(Calculator.inverse),
    "solve": Function(lambda do, x, y: do.times(do.inverse(x), as_list(y)), (2, 2)),
    "trace": Function(lambda do, x: do.sum(row[n] for n, row in enumerate(square(x)))),
    "rank": Function(_rank),
    "identity": Function(lambda do, size: identity(integer(size))),
    # These only say how << >> prints a value.
    "frac": Function(lambda do, x: x),
    "column": Function(lambda do, x: as_list(x)),
    "listed": Function(lambda do, x: as_list(x)),
}
