"""The exact value of a formula, and a draw from one that leaves something to chance."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple, Protocol

from byhand import limits
from byhand.errors import InputError
from byhand.formulas.functions import FUNCTIONS
from byhand.formulas.tree import BY_ENTRY, DRAWS, Node, Undefined, literal
from byhand.formulas.values import (
    Calculator,
    as_list,
    check_count,
    each_entry,
    entrywise,
    integer,
    list_of,
    number,
    truth,
)
from byhand.maths.exact import Q, leaves
from byhand.reading.arithmetic import constant

MOST_IN_A_RANGE = 10**9
# The signs of a - b for which each relation holds.
_ORDERS = {"<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1)}
_TRIES = 200


class Chance(Protocol):
    def integer(self, low: int, high: int) -> int: ...


class _Range(NamedTuple):
    first: Q
    step: Q
    size: int
    left_out: list[Any]


def _usual_step(first: Q, last: Q) -> Q:
    """1 for whole ends, and else the last decimal place that they use."""
    for places in range(limits.PLACES + 1):
        if all((end * 10**places).denominator == 1 for end in (first, last)):
            return Q(1, 10**places)
    return Q(1)


class Evaluator:
    """Works out formulas from the `values` of names. Only with `chance` may they draw."""

    def __init__(self, values: Mapping[str, Any], chance: Chance | None = None) -> None:
        self.values, self._chance, self.do = values, chance, Calculator()

    def __call__(self, node: Node) -> Any:
        self.do.spend()
        return _RULES[node.sort](self, node)

    def _name(self, node: Node) -> Any:
        return self.values[node.detail] if node.detail in self.values else constant(node.detail)

    def _value(self, node: Node) -> Any:
        return self.do.kept(node.detail) if type(node.detail) is Q else node.detail

    def _each(self, node: Node) -> list[Any]:
        return [self(operand) for operand in node.operands]

    def relation_holds(self, relation: str, a: Any, b: Any) -> Any:
        if relation in _ORDERS:
            return entrywise(lambda x, y: self.do.order(x, y) in _ORDERS[relation], a, b)
        if relation in BY_ENTRY.values() or not (isinstance(a, tuple) and isinstance(b, tuple)):
            return entrywise(lambda x, y: self.do.are_equal(x, y) == ("==" in relation), a, b)
        return self.do.are_equal(a, b) == (relation == "==")

    def _compare(self, node: Node) -> Any:
        result: Any = True
        for relation, (a, b) in zip(node.detail, pairwise(self._each(node)), strict=True):
            result = entrywise(min, result, self.relation_holds(relation, a, b))
        return result

    def holds(self, node: Node) -> bool:
        """A condition on a list must hold for each of its entries."""
        return all(map(truth, leaves(self(node))))

    def _joined(self, node: Node) -> Any:
        """Work out an "and" or an "or", which stops as soon as it is settled."""
        settled, join = (True, max) if node.sort == "or" else (False, min)
        result: Any = not settled
        for operand in node.operands:
            result = entrywise(lambda a, b: join(a, truth(b)), result, self(operand))
            if result is settled:
                break
        return result

    def _chosen(self, node: Node) -> Any:
        condition, if_true, if_false = node.operands
        if isinstance(holds := self(condition), tuple):
            raise InputError(
                "It chooses by a list of conditions. Write all(x > 0) or any(x > 0), "
                "or choose for each entry, as in [if(v > 0, v, 0) for v in x]."
            )
        return self(if_true if truth(holds) else if_false)

    def _is_among(self, node: Node) -> bool:
        value, entries = self(node.operands[0]), as_list(self(node.operands[1]))
        among = entries if isinstance(value, tuple) else leaves(entries)
        return any(self.do.are_equal(value, entry) for entry in among)

    def _index(self, node: Node) -> Any:
        listed, position = node.operands
        # Of a list that is written out, only the entry that is picked is worked out.
        entries = listed.operands if listed.sort == "list" else as_list(self(listed))
        if not 1 <= (place := integer(self(position))) <= len(entries):
            raise InputError(
                f"It asks for entry {place:,} of a list of {len(entries)}. The first is x[1]."
            )
        return self(entries[place - 1]) if listed.sort == "list" else entries[place - 1]

    def unrolled(self, node: Node) -> list[Node]:
        """A formula for each entry of the list that a "for" makes."""
        body, source, condition = node.operands
        size = sum(1 for _ in node.walk())
        formulas = []
        for entry in map(literal, as_list(self(source))):
            self.do.spend(size)
            if self.holds(condition.substituted(node.detail, entry)):
                formulas.append(body.substituted(node.detail, entry))
        return formulas

    def _range(self, node: Node) -> _Range:
        return _fixed_range(node) or self.worked_range(node)

    def worked_range(self, node: Node) -> _Range:
        first, last, step, left_out = self._each(node)
        if any(type(x) is not Q for x in (first, last, Q(1) if step is None else step)):
            raise InputError("A range needs plain numbers for its ends and its step, as in 1..9.")
        step = _usual_step(first, last) if step is None else step
        if not step:
            raise InputError("Its step is 0. Give a step such as 2 or 0.5.")
        if (size := int((last - first) // step) + 1) > MOST_IN_A_RANGE:
            raise InputError(f"A range may have up to {MOST_IN_A_RANGE:,} numbers. Use fewer.")
        return _Range(first, step, max(size, 0), leaves(left_out))

    def _span(self, node: Node) -> Any:
        first, step, size, left_out = self._range(node)
        self.do.spend(check_count(size))
        return tuple(x for n in range(size) if (x := first + n * step) not in left_out)

    def _position(self, count: int) -> int:
        if self._chance is None:
            raise InputError("It draws at random. Do that in a variable, and use its name here.")
        if not count:
            raise Undefined("There is nothing to draw from. Put a range's lower end first.")
        return self._chance.integer(0, count - 1)

    def _from_range(self, node: Node) -> Q:
        first, step, size, left_out = self._range(node)
        for _ in range(_TRIES):
            if (value := first + self._position(size) * step) not in left_out:
                return value
        raise Undefined("It leaves out every number of its range.")

    def _one_of(self, node: Node) -> Any:
        """A draw: from a formula that draws, or among the entries of any other list."""
        if node.sort == "list" and not node.is_random:
            return self(node.operands[self._position(len(node.operands))])
        value = self(node)
        is_pool = isinstance(value, tuple) and not node.is_random
        return value[self._position(len(value))] if is_pool else value

    def _sample(self, count: int, source: Node) -> Any:
        found: list[Any] = []
        for _ in range(_TRIES + 10 * count):
            if len(found) == count:
                return list_of(found)
            if (value := self._one_of(source)) not in found:
                found.append(value)
        raise Undefined(f"It cannot find {count} different values. Give it more to draw from.")

    def _draw(self, name: str, operands: tuple[Node, ...]) -> Any:
        *sizes, source = operands
        if name == "pick":
            return self(operands[self._position(len(operands))]) if sizes else self._pick(source)
        if name == "shuffle":
            entries = list(as_list(self(source)))
            return tuple([entries.pop(self._position(len(entries))) for _ in range(len(entries))])
        count, *width = (check_count(integer(self(size))) for size in sizes)
        if name == "sample":
            return self._sample(count, source)
        if not width:
            return list_of(self._one_of(source) for _ in range(count))
        check_count(count * width[0])
        return list_of(tuple([self._one_of(source) for _ in range(width[0])]) for _ in range(count))

    def _pick(self, source: Node) -> Any:
        value = self(source)
        return value[self._position(len(value))] if isinstance(value, tuple) else value

    def _call(self, node: Node) -> Any:
        if node.detail in DRAWS:
            return self._draw(node.detail, node.operands)
        return FUNCTIONS[node.detail].work(self.do, *self._each(node))


@lru_cache(maxsize=1024)
def _fixed_range(node: Node) -> _Range | None:
    """Return a range that is the same in every draw, so that it is worked out only once."""
    varies = node.names() or any(operand.is_random for operand in node.operands)
    return None if varies else Evaluator({}).worked_range(node)


_RULES: dict[str, Callable[[Evaluator, Node], Any]] = {
    "value": Evaluator._value,
    "name": Evaluator._name,
    "list": lambda value, node: list_of(map(value, node.operands)),
    "for": lambda value, node: list_of(map(value, value.unrolled(node))),
    "index": Evaluator._index,
    "call": Evaluator._call,
    "range": Evaluator._from_range,
    "span": Evaluator._span,
    "+": lambda value, node: value.do.sum(map(value, node.operands)),
    "neg": lambda value, node: each_entry(lambda x: -number(x), value(node.operands[0])),
    "*": lambda value, node: value.do.times(*value._each(node)),
    "@": lambda value, node: value.do.dot(*value._each(node)),
    "/": lambda value, node: value.do.over(*value._each(node)),
    "^": lambda value, node: value.do.power(*value._each(node)),
    "%": lambda value, node: FUNCTIONS["mod"].work(value.do, *value._each(node)),
    "//": lambda value, node: FUNCTIONS["floor"].work(value.do, value(node._replace(sort="/"))),
    "compare": Evaluator._compare,
    "in": Evaluator._is_among,
    "and": Evaluator._joined,
    "or": Evaluator._joined,
    "not": lambda value, node: each_entry(lambda x: not truth(x), value(node.operands[0])),
    "if": Evaluator._chosen,
}
