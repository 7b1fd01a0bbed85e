"""A formula as a tree, and the limits on it."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from byhand.errors import InputError

LONGEST = 20_000
DEEPEST = 40
MOST_ENTRIES = 400
MOST_DIGITS = 300
MOST_OPERATIONS = 50_000

CONSTANTS = ("e", "pi")
# The functions that leave something to chance.
DRAWS = ("pick", "list", "matrix", "sample", "shuffle")
# Two lists are equal or not as wholes. These relations compare them entry by entry instead.
BY_ENTRY = {"==": ".==", "!=": ".!="}


class Undefined(InputError):
    """A formula has no value for these numbers, as when it divides by zero. Others may do."""


class Node(NamedTuple):
    """`sort` is an operator, such as "*", or one of these:

    "value" and "name", whose `detail` is that; "call", whose `detail` is the function's name;
    "compare", whose `detail` is its relations; "for", whose `detail` is the name that it runs
    through its second operand; "range", one draw; "span", all of a range; "list"; "index"; "if".
    A difference is a "+" with a "neg" in it.
    """

    sort: str
    operands: tuple["Node", ...] = ()
    detail: Any = None

    def mapped(self, change: Callable[["Node"], "Node"]) -> "Node":
        return self._replace(operands=tuple(map(change, self.operands)))

    def walk(self) -> Iterator["Node"]:
        yield self
        for operand in self.operands:
            yield from operand.walk()

    def names(self) -> list[str]:
        """The names that it needs values for, in order."""
        if self.sort == "name":
            return [self.detail]
        found = [name for operand in self.operands for name in operand.names()]
        if self.sort == "for":
            found = [*self.operands[1].names(), *(name for name in found if name != self.detail)]
        return list(dict.fromkeys(found))

    def substituted(self, name: str, other: "Node") -> "Node":
        if self.sort == "name":
            return other if self.detail == name else self
        if self.sort == "for" and self.detail == name:
            body, source, condition = self.operands
            return self._replace(operands=(body, source.substituted(name, other), condition))
        return self.mapped(lambda operand: operand.substituted(name, other))

    def calls(self, *functions: str) -> bool:
        return self.sort == "call" and self.detail in functions

    @property
    def is_random(self) -> bool:
        return any(x.sort == "range" or x.calls(*DRAWS) for x in self.walk())


def literal(value: Any) -> Node:
    return Node("value", detail=value)


def call(name: str, *operands: Node) -> Node:
    return Node("call", operands, name)
