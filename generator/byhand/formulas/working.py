"""The working of a formula: in symbols, then with the numbers put in, then its value."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import reduce
from typing import Any

from byhand.errors import InputError
from byhand.formulas.evaluating import Evaluator
from byhand.formulas.functions import FUNCTIONS
from byhand.formulas.notation import Writer, value_text
from byhand.formulas.tree import Node, call, literal
from byhand.formulas.values import each_entry, is_matrix, number, rows_and_columns
from byhand.maths.exact import Q, leaves, rounded
from byhand.writing import phrases
from byhand.writing.numbers import fits, is_decimal, places_for, tex_rounded

# A longer stage, or a longer exact result, is left out: nobody would read it.
_LONGEST_STAGE, _LONGEST_RESULT = 420, 140
_ARITHMETIC = ("+", "neg", "*", "/", "^")
CONDITIONS = ("compare", "in", "and", "or", "not")


def _sum(terms: list[Node]) -> Node:
    return Node("+", tuple(terms)) if terms[1:] else terms[0] if terms else literal(Q(0))


def _product(a: Node, b: Node) -> Node:
    return Node("*", (a, b))


def _squared(node: Node) -> Node:
    return Node("^", (node, literal(Q(2))))


def _difference(a: Node, b: Node) -> Node:
    return Node("+", (a, Node("neg", (b,))))


def _mean(terms: list[Node]) -> Node:
    return Node("/", (_sum(terms), literal(Q(len(terms)))))


def _counting_truths(node: Node) -> Node:
    """Return the arithmetic with 1 and 0 in place of true and false."""

    def counted(x: Node) -> Node:
        is_value = x.sort == "value"
        return literal(each_entry(number, x.detail)) if is_value else _counting_truths(x)

    return node.mapped(counted) if node.sort in _ARITHMETIC else node


def _dot(a: Any, b: Any) -> Node:
    return _sum([_product(literal(x), literal(y)) for x, y in zip(a, b, strict=True)])


def _outside_loops(node: Node) -> Iterator[Node]:
    """Yield the pieces of a formula that are sure to have a value of their own."""
    yield node
    for operand in () if node.sort in ("for", "and", "or", "index") else node.operands:
        yield from _outside_loops(operand)


def is_plain_fraction(node: Node) -> bool:
    """Whether it is a fraction in lowest terms, such as 1/2, which has nothing to work out."""
    if node.sort != "/" or any(type(x.detail) is not Q for x in node.operands):
        return False
    top, bottom = (operand.detail for operand in node.operands)
    return bool(top > 0 and bottom > 1 and (top / bottom).denominator == bottom)


def _replaced(node: Node, values: Mapping[Node, Any]) -> Node:
    if node in values or node.sort == "for":
        return literal(values[node]) if node in values else node
    return node.mapped(lambda operand: _replaced(operand, values))


def _is_short(value: Any) -> bool:
    return all(isinstance(x, str | bool) or phrases.is_short(x) for x in leaves(value))


def _determinant(rows: Any) -> Node:
    """Along the first row."""
    if len(rows) == 1:
        return literal(rows[0][0])
    terms = [
        _product(literal(entry), _determinant([row[:n] + row[n + 1 :] for row in rows[1:]]))
        for n, entry in enumerate(rows[0])
    ]
    return _sum([Node("neg", (term,)) if n % 2 else term for n, term in enumerate(terms)])


class Worker:
    """Writes out the working of formulas, from the `values` and the `symbols` of their names."""

    def __init__(self, values: Mapping[str, Any], symbols: Mapping[str, str], places: int) -> None:
        self._values, self._symbols, self._places = values, symbols, places

    def value(self, node: Node) -> Any:
        return Evaluator(self._values)(node)

    # From symbols to numbers

    def _is_entrywise(self, node: Node) -> bool:
        if node.sort == "call":
            is_pairwise = node.calls("min", "max") and len(node.operands) > 1
            return is_pairwise or FUNCTIONS[node.detail].is_entrywise
        if node.sort not in _ARITHMETIC:
            return node.sort == "compare"
        values = list(map(self.value, node.operands))
        if node.sort == "*":
            return not (all(isinstance(x, tuple) for x in values) and any(map(is_matrix, values)))
        return node.sort != "^" or not is_matrix(values[0])

    def entries(self, node: Node) -> list[Node]:
        """A formula for each entry of a list, or for each row of a matrix."""
        value = self.value(node)
        if node.sort == "list":
            return list(node.operands)
        if not self._is_entrywise(node):
            return list(map(literal, value))
        columns = [
            self.entries(operand)
            if isinstance(own := self.value(operand), tuple) and is_matrix(own) == is_matrix(value)
            else [operand] * len(value)
            for operand in node.operands
        ]
        entries = [node._replace(operands=row) for row in zip(*columns, strict=True)]
        return (
            [Node("list", tuple(self.entries(x))) for x in entries] if is_matrix(value) else entries
        )

    def _spelt_out(self, node: Node) -> Node:
        """A function of a list, such as a mean, as the sum that it stands for."""
        name, operands = node.detail if node.sort == "call" else "dot", node.operands
        first = self.value(operands[0])
        is_list = isinstance(first, tuple) and bool(first)
        terms = self.entries(operands[0]) if is_list and not operands[1:] else list(operands)
        if name == "dot" and is_list and not any(is_matrix(self.value(x)) for x in operands):
            return _sum(list(map(_product, *map(self.entries, operands))))
        if name == "dot":
            return _product(*operands)
        if name == "len" or first == ():
            return literal(self.value(node))
        if name in ("sum", "mean", "prod"):
            return {"sum": _sum, "mean": _mean}.get(name, lambda x: reduce(_product, x))(terms)
        if name in ("var", "sd") and not is_matrix(first):
            mean = literal(self.value(call("mean", *operands)))
            variance = _mean([_squared(_difference(term, mean)) for term in terms])
            return variance if name == "var" else call("sqrt", variance)
        if name == "norm" and not is_matrix(first):
            return call("sqrt", _sum(list(map(_squared, terms))))
        if name in ("min", "max") and not is_matrix(first):
            return call(name, *terms)
        if name == "trace":
            return _sum([literal(row[n]) for n, row in enumerate(first)])
        return _determinant(first) if name == "det" and len(first) <= 3 else node

    def _is_usual(self, node: Node) -> bool:
        """Whether it is a sum or a multiple of lists, which alone have a notation of their own."""
        sizes = [len(leaves(self.value(operand))) for operand in node.operands]
        if node.sort == "+":
            return len(set(sizes)) == 1
        return {"neg": True, "*": 1 in sizes, "/": sizes[-1] == 1}.get(node.sort, False)

    def _numbered(self, node: Node) -> Node:
        """The formula with this paper's numbers in place of its names."""
        if node.sort == "if":
            return self._numbered(self._branch(node))
        if node.sort == "for":
            return Node("list", tuple(map(self._numbered, Evaluator(self._values).unrolled(node))))
        if node.sort == "name" and node.detail not in self._values:
            return node
        if node.sort in ("name", "index", "span", *CONDITIONS):
            return literal(self.value(node))
        node = node.mapped(self._numbered)
        if node.sort in ("call", "@"):
            node = self._spelt_out(node)
        node = _counting_truths(node)
        if node.operands and node.operands[0].calls("sqrt") and node == _squared(node.operands[0]):
            # The square of a length is the sum under its root.
            return node.operands[0].operands[0]
        is_list = isinstance(self.value(node), tuple)
        if is_list and self._is_entrywise(node) and not self._is_usual(node):
            return Node("list", tuple(self.entries(node)))
        return node

    def _collapsed(self, node: Node, depth: int) -> Node:
        """With all that lies `depth` levels down worked out, where the result is short."""
        if node.sort in ("neg", "list") or (depth and node.operands):
            is_free = node.sort == "neg" or (node.sort == "list" and not depth)
            return node.mapped(lambda x: self._collapsed(x, depth if is_free else depth - 1))
        if node.sort == "name" or is_plain_fraction(node):
            return node
        if _is_short(value := self.value(node)):
            return literal(value)
        return node.mapped(lambda operand: self._collapsed(operand, 0))

    def _by_entries(self, node: Node, value: Any) -> Node:
        """The last operation on lists or matrices, as it is done for each entry."""
        if node.sort == "*" and not self._is_entrywise(node):
            rows, columns = rows_and_columns(*map(self.value, node.operands))
            sums = [tuple(_dot(row, column) for column in columns) for row in rows]
            if is_matrix(value):
                return Node("list", tuple(Node("list", row) for row in sums))
            flat = tuple(entry for row in sums for entry in row)
            return Node("list", flat) if isinstance(value, tuple) else flat[0]
        if node.calls("inv") and len(value) == 2:
            (a, b), (c, d) = matrix = self.value(node.operands[0])
            scale = Node("/", (literal(Q(1)), _determinant(matrix)))
            return _product(scale, literal(((d, -b), (-c, a))))
        if isinstance(value, tuple) and node.sort == "+":
            return Node("list", tuple(self.entries(node)))
        return node

    def _by_rows(self, term: Node) -> Node:
        """A term of a sum one stage on, if it is a matrix product or a long fraction."""
        if term.sort == "neg":
            return term.mapped(self._by_rows)
        if term.sort == "*" and not self._is_entrywise(term):
            return self._by_entries(self._collapsed(term, 1), self.value(term))
        return self._collapsed(term, 1) if term.sort == "/" else term

    # Choices

    def _branch(self, node: Node) -> Node:
        return node.operands[1 if Evaluator(self._values).holds(node.operands[0]) else 2]

    def decided(self, node: Node, conditions: list[Node]) -> Node:
        """The formula with only the branches that are taken. It notes their `conditions`."""
        if node.sort == "if":
            conditions.append(node.operands[0])
            return self.decided(self._branch(node), conditions)
        if node.sort in ("for", "and", "or"):
            return node
        return node.mapped(lambda operand: self.decided(operand, conditions))

    # The whole

    def asides(self, node: Node, in_a_list: bool = False) -> Iterator[Node]:
        """The pieces to work out first: an inverse, and a mean or sum that goes with each entry."""
        if node.sort not in ("call", "@", *_ARITHMETIC):
            return
        in_a_list = in_a_list or isinstance(self.value(node), tuple)
        for piece in node.operands:
            yield from self.asides(piece, in_a_list)
            is_summary = piece.sort == "call" and FUNCTIONS[piece.detail].takes_list
            is_first = piece.calls("inv") or (in_a_list and is_summary and not piece.operands[1:])
            if is_first and _is_short(self.value(piece)):
                yield piece

    def _general_term(self, node: Node, by_rows: bool) -> Node | None:
        """The formula for entry i of a list, if it has one."""
        # A sum of a matrix runs through its rows, and a list beside it stays whole.
        if not isinstance(value := self.value(node), tuple) or is_matrix(value) != by_rows:
            return node
        if node.sort == "name":
            return Node("index", (node, Node("name", detail="i")))
        if node.sort == "compare" or not self._is_entrywise(node):
            return None
        terms = [self._general_term(operand, by_rows) for operand in node.operands]
        return None if None in terms else node._replace(operands=tuple(filter(None, terms)))

    def _in_symbols(self, node: Node) -> Node:
        """With a sum over the entries of lists as a series in i."""
        if node.sort == "for":
            return node
        if node.calls("sum") and len(node.operands) == 1 and "i" not in self._values:
            [listed] = node.operands
            if term := self._general_term(listed, by_rows=is_matrix(self.value(listed))):
                return call("series", term)
        return node.mapped(self._in_symbols)

    def _result(self, value: Any, upright: bool) -> list[str]:
        """The exact value and, unless it is a decimal, its rounding."""
        if any(isinstance(entry, str | bool) for entry in leaves(value)) or is_decimal(value):
            return [value_text(value, upright)]
        places = places_for(value, self._places)

        def decimals(own: Any) -> Any:
            return tuple(map(decimals, own)) if isinstance(own, tuple) else tex_rounded(own, places)

        is_exact = all(rounded(entry, places) == entry for entry in leaves(value))
        near = r"\approx " * (not is_exact) + value_text(decimals(value), upright)
        is_short = all(fits(entry, _LONGEST_RESULT) for entry in leaves(value))
        return [value_text(value, upright), near] if is_short else [near]

    def _stages(self, node: Node, value: Any) -> Iterator[Node]:
        if node.sort == "index" and node.operands[0].sort == "name":
            yield node._replace(operands=(node.operands[0], literal(self.value(node.operands[1]))))
        known = {aside: self.value(aside) for aside in self.asides(node)}
        yield (numbered := self._numbered(_replaced(node, known)))
        if numbered.sort != "+" and not isinstance(value, tuple):
            yield self._collapsed(numbered, 2)
        elif numbered.sort == "+":
            yield numbered.mapped(self._by_rows)
        yield (last := self._collapsed(numbered, 1))
        yield self._by_entries(last, value)

    def _has_columns(self, node: Node) -> bool:
        """Whether its lists stand upright, as they do when a matrix multiplies one from the left.

        In x*A, and beside a matrix that is only a table of points, they are rows.
        """
        if any(x.calls("transpose", "solve") for x in node.walk()):
            return True
        products = (
            x.operands for x in _outside_loops(node) if x.sort in ("*", "@") or x.calls("dot")
        )
        pairs = [tuple(map(self.value, operands)) for operands in products]
        return any(is_matrix(a) and isinstance(b, tuple) and not is_matrix(b) for a, b in pairs)

    def equation(self, symbol: str, node: Node) -> str:
        """TeX that goes from the symbol through the formula and its numbers to the value."""
        value, node = self.value(node), self.decided(node, [])
        upright = self._has_columns(node)
        write = Writer(self._symbols, upright)
        sides = [symbol, write(self._in_symbols(node))]
        # A long formula may spend its budget here, and is then given without the later stages.
        with suppress(InputError):
            for stage in map(write, self._stages(node, value)):
                sides += [stage] * (len(stage) <= _LONGEST_STAGE)
        result = self._result(value, upright)
        way = dict.fromkeys(side.strip() for side in sides if side and side.strip() not in result)
        return "=".join([*way, *result]).replace(r"=\approx", r"\approx")
