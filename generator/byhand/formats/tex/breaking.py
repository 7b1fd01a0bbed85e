"""Breaking a long formula into lines, for paper and for screens. All lengths are in ems."""

from collections.abc import Iterator
from itertools import accumulate

from msgspec.structs import replace

from byhand.formats.tex.parser import Node, Row, command, is_tall, parse, symbol, width_of
from byhand.formats.tex.symbols import FRACTIONS, Role

# How bad a break is beside each role, for each bracket that is open, and for being one more line.
_BREAKS = {"relation": 0, "comma": 1, "sum": 2, "product": 4}
_BRACKET, _LINE = 5, 4
_TERM_ENDS = ("relation", "comma", "sum", "close")


def _bracketed(row: Row, left: str = "(", right: str = ")") -> Row:
    """The row between brackets that do not stretch. As after \\left, a "." is no bracket."""

    def bracket(name: str, size: str, role: Role) -> Row:
        return [] if name == "." else [replace(symbol(name, size * is_tall(row)), role=role)]

    return [*bracket(left, r"\Bigl", "open"), *row, *bracket(right, r"\Bigr", "close")]


def _opened(node: Node, room: float, alone: bool) -> Row:
    """Rewrite a value in nodes that a line can break between. `alone` says it is a whole term."""
    if node.kind == "fenced":
        return _bracketed(node.args[1], node.args[0][0].name, node.args[2][0].name)
    if node.kind == "scripts" and node.args[0][0].kind == "fenced":
        *inside, last = _opened(node.args[0][0], room, alone) or [command("", ())]
        width = node.width - node.args[0][0].width + last.width
        return [*inside, replace(node, args=((last,), *node.args[1:]), width=width, role="close")]
    if node.name == r"\sqrt" and len(node.args) == 1:
        return [symbol(r"\surd"), *_bracketed(node.args[0])]
    if node.name in FRACTIONS:
        top, bottom = node.args
        row = [command(node.name, parse("1"), bottom), *_bracketed(top)]
        if width_of(bottom) > room:
            over = replace(symbol("/"), role="product")
            row = [*(_bracketed(top) if len(top) > 1 else top), over, *_bracketed(bottom)]
        return row if alone else _bracketed(row, "[", "]")
    return [node]


def _loosened(row: Row, room: float) -> Iterator[Node]:
    """The row's nodes, with each that is wider than `room` opened up."""
    for index, node in enumerate(row):
        if node.width <= room:
            yield node
            continue
        alone = (index == 0 or row[index - 1].role in (*_TERM_ENDS[:3], "sign", "open")) and (
            index + 1 == len(row) or row[index + 1].role in _TERM_ENDS
        )
        opened = _opened(node, room, alone)
        yield from opened if len(opened) < 3 or opened == [node] else _loosened(opened, room + 0.3)


def broken(row: Row, width: float, leading: bool, room: float = 0) -> list[Row]:
    """Lines of at most `width`, where there are places to break.

    If `leading`, an operator starts the next line; otherwise it ends its own. A fraction, root or
    stretched bracket that is wider than `room` (by default nearly `width`) is written out flat.
    """
    if width_of(row) <= width:
        return [row]
    row = list(_loosened(row, room or width - 2))
    costs, depth = {}, 0
    for index, node in enumerate(row):
        depth = max(0, depth + (node.role == "open") - (node.role == "close"))
        if node.role in _BREAKS:
            before = leading and node.role != "comma"
            costs[index + (not before)] = _BREAKS[node.role] + _BRACKET * depth
    costs |= {0: 0, len(row): 0}
    places = sorted(costs)
    reach = list(accumulate((node.width for node in row), initial=0.0))
    # For each place, the least cost of breaking there and where that line starts (negated, so
    # that of equal ways the one with the fullest early lines wins).
    best = {0: (0, 0)}
    for index, end in enumerate(places[1:], 1):
        first = index - 1
        while first and reach[end] - reach[places[first - 1]] <= width:
            first -= 1
        best[end] = min((best[s][0] + costs[end] + _LINE, -s) for s in places[first:index])
    lines: list[Row] = []
    end = len(row)
    while end:
        start = -best[end][1]
        lines.append(row[start:end])
        end = start
    return lines[::-1] or [row]
