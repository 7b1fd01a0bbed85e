"""A formula as one line of Unicode, bracketed so that it means what the formula does."""

import re
from functools import lru_cache

from byhand.formats.tex import symbols as known
from byhand.formats.tex.parser import Node, Row, parse

_RAISED = dict(zip("0123456789+−=()Tdijkmnpt⊤′∗", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵀᵈⁱʲᵏᵐⁿᵖᵗᵀ′*", strict=True))
_LOWERED = dict(
    zip("0123456789+−=()aehijklmnoprstx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜₓ", strict=True)
)
_MARKS = known.ACCENTS | {r"\overline": "\u0304"}
# Terminals' fonts seldom have these.
_COMMON = str.maketrans("⋅∣∥", "·|‖")
_BRACKETED = re.compile(r"\([^()]*\)|\[[^][]*\]|\{[^{}]*\}|‖[^‖]*‖|\|[^|]*\|")
_SCRIPTS = re.escape("".join([*_RAISED.values(), *_LOWERED.values()]))
_FACTOR = re.compile(rf"[√∂]?(?:[\d.]+|[^\W\d{_SCRIPTS}][\u0300-\u036f]?|\0)[{_SCRIPTS}]*")
_ATOM = re.compile(r"[\d.]+|[^\W\d]|\0")
_TERM_EDGES = ("relation", "sum", "comma")


def _whole(text: str, pattern: re.Pattern[str] = _FACTOR) -> str:
    """The text in brackets, unless `pattern` matches it with a NUL for each bracketed group."""
    closed = text
    while (shorter := _BRACKETED.sub("\0", closed)) != closed:
        closed = shorter
    return text if pattern.fullmatch(closed) else f"({text})"


def _script(row: Row, small: dict[str, str], sign: str) -> str:
    tight = (text := _row(row)).replace(" ", "")
    if all(character in small for character in tight):
        return "".join(small[character] for character in tight)
    return sign + (tight if sign == "_" and tight.isalnum() else _whole(text, _ATOM))


def _is_fraction(node: Node) -> bool:
    """Whether the node is a fraction, whose denominator would seem to take in what follows."""
    while node.kind == "command" and [*map(len, node.args)] == [1] and node.name != r"\sqrt":
        node = node.args[0][0]
    return node.name in known.FRACTIONS


def _row(row: Row) -> str:
    line, texts = "", [*map(_text, row), ""]
    roles = ["open", *(node.role for node in row), "close"]
    for index, node in enumerate(row):
        text, follows = texts[index], texts[index + 1][:1]
        before, after = roles[index], roles[index + 2]
        if _is_fraction(node):
            alone = before in (*_TERM_EDGES, "sign", "open") and after in (*_TERM_EDGES, "close")
            text = text if alone else f"({text})"
        elif node.role == "comma" or node.name == ":":
            text += " "
        elif node.role in ("relation", "sum") or node.name == r"\times":
            text = f" {text} "
        elif node.role == "function":
            is_applied = follows in ("(", "[") and node.kind != "scripts"
            text = " " * line[-1:].isalnum() + text + " " * (not is_applied)
        elif node.name == r"\sqrt" and after in ("plain", "open") and follows not in "/ ":
            text += "·"
        elif node.kind == "scripts" and follows.isalnum() and re.search("[_^]", text):
            text += " "
        line += text
    return re.sub(" +", " ", line).strip()


def _table(node: Node) -> str:
    between = " " if node.name == "aligned" else ", "
    rows = (between.join(filter(None, map(_text, row))).replace(",,", ",") for row in node.args)
    # A row that starts with a relation goes on from the last.
    body = re.sub("; (?=[=≈<>≤≥∝])", " ", "; ".join(filter(None, rows)))
    left, right = known.brackets_of(node.name)
    return left + body + ("}" if left == "{" else right)


def _text(node: Node) -> str:
    match node.kind, node.name:
        case "symbol", name:
            return known.SYMBOLS[name].text
        case "text", _:
            return node.text
        case "table", _:
            return _table(node)
        case "fenced", _:
            left, right = (known.DELIMITERS[side[0].name] for side in node.args[::2])
            return left + _row(node.args[1]) + right
        case "scripts", _:
            (base,), below, above = node.args
            form = "({})" if _is_fraction(base) or base.name == r"\sqrt" else "{}"
            text = form.format(_text(base)) + "′" * len(node.text)
            return text + _script(below, _LOWERED, "_") + _script(above, _RAISED, "^")
    match node.name, *map(_row, node.args):
        case r"\binom", top, bottom:
            return f"({top} choose {bottom})"
        case r"\sqrt", inside:
            return "√" + _whole(inside, _ATOM)
        case r"\sqrt", inside, index:
            return f"{_whole(inside)}^(1/{_whole(index)})"
        case r"\overset" | r"\underset", mark, main:
            return f"{main}[{mark}]"
        case _, top, bottom:
            return f"{_whole(top)}/{_whole(bottom)}"
        case r"\underbrace" | r"\overbrace", inside:
            return f"[{inside}]"
        case name, inside:
            return _whole(inside) + _MARKS[name] if name in _MARKS else inside
    return node.name


@lru_cache(maxsize=8192)
def formula_text(formula: str) -> str:
    return _row(parse(formula)).translate(_COMMON)
