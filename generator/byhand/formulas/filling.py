"""Putting values into an author's text, with signs and brackets as a person writes them."""

import re
from collections.abc import Callable
from typing import Any

from byhand.formulas.notation import GREEK, as_base, has_loose_sign, value_text
from byhand.formulas.tree import Node
from byhand.maths.exact import Q, leaves
from byhand.reading.holes import HOLE
from byhand.writing import phrases
from byhand.writing.brackets import bracketed
from byhand.writing.numbers import tex

_MATH = re.compile(r"(`+).+?\1|\\.|(?P<dollars>\$\$?)(?P<tex>(?:\\.|[^\\$])+)(?P=dollars)", re.S)
# It stands where a value will go.
_MARK = "\0"
_STYLES = "mathbf|boldsymbol|mathit|mathcal|bar|hat|vec|tilde"
_FACTORS = "sqrt|ln|log|exp|sin|cos|tan|sum|lvert|lVert"
# What makes the number in front of it a coefficient.
_SYMBOL = re.compile(
    rf"\s*(?:[A-Za-z(]|\\left\(|\\(?:{'|'.join(GREEK)}|{_STYLES}|{_FACTORS})(?![A-Za-z]))"
)
_MULTIPLIES = re.compile(r"\s*(?:[\d/\0]|\\(?:cdot|times|div|frac|begin)(?![A-Za-z]))")
_AFTER_OPERATOR = re.compile(r"(?:/|\\(?:cdot|times|div|pm|ln|log|exp|sin|cos))$")
_AFTER_FACTOR = re.compile(rf"(?:(?<![\\A-Za-z])[A-Za-z]+|\\(?:{'|'.join(GREEK)})|[)\d])$")
_TERM_ENDS = ("+", "-", "=", "<", ">", ",", "&", r"\le", r"\ge", r"\leq", r"\geq", r"\ne", r"\cr")
_NOUNS = """point mark round row column feature class sample example step item unit student
    neighbour neighbor layer coin ball card day hour minute year value number dimension label
    cluster centre center error weight neuron fold""".split()  # noqa: SIM905
_PLURAL = re.compile(rf"^( (?:{'|'.join(_NOUNS)}))e?s\b")


def _written(node: Node, value: Any) -> str:
    if node.calls("frac") and not isinstance(value, tuple | str | bool):
        return tex(value, fraction=True)
    if node.calls("listed"):
        return ",".join(map(value_text, value))
    return value_text(value, upright=node.calls("column"))


def _in_prose(node: Node, value: Any) -> str:
    if isinstance(value, str | bool):
        return value if isinstance(value, str) else str(value).lower()
    is_words = isinstance(value, tuple) and any(isinstance(x, str) for x in leaves(value))
    if (node.calls("listed") or is_words) and value:
        return phrases.listed(_in_prose(Node("value"), entry) for entry in value)
    text = _written(node, value)
    return text if re.fullmatch(r"[\d.]+", text) else f"${text}$"


def _term_length(rest: str) -> int:
    """How much of `rest` belongs to the term that it starts with."""
    depth = 0
    for token in re.finditer(r"\\right\)|\\left\(|[_^]-|\\[A-Za-z]+|\.(?!\d)|.", rest, re.S):
        depth += token[0] in ("(", "{", "[", r"\left(", r"\lvert", r"\lVert")
        depth -= token[0] in (")", "}", "]", r"\right)", r"\rvert", r"\rVert")
        is_end = token[0] in (*_TERM_ENDS, ".", r"\end", r"\text", r"\quad", r"\approx", r"\right")
        if depth < 0 or (is_end and not depth):
            return token.start()
    return len(rest)


def _without_term(before: str, rest: str) -> tuple[str, str]:
    """Drops a term whose coefficient is 0. A sum with no term left is 0."""
    rest = rest[_term_length(rest) :].lstrip()
    stem = before.rstrip("+- ")
    if (
        stem != before.rstrip()
        and re.search(r"[\w)}\]!']$", stem)
        and not stem.endswith(_TERM_ENDS)
    ):
        return stem, rest
    stem += " " * bool(re.search(r"[A-Za-z]$", stem))
    return (stem, rest.removeprefix("+")) if rest.startswith(("+", "-")) else (f"{stem}0", rest)


def _placed(before: str, text: str, rest: str) -> tuple[str, str]:
    """`before` with a number's TeX after it, and what is left of `rest`."""
    left = before.rstrip()
    if left.endswith(("^", "_")):
        is_first_power = text == "1" and re.search(r"[A-Za-z)]\^$", left)
        return (left[:-1] if is_first_power else f"{left}{{{text}}}"), rest
    if text == "1" and re.search(r"[A-Za-z)]\^\{$", left) and rest.lstrip().startswith("}"):
        return left[:-2], rest.lstrip()[1:]
    if text == "1" and (top := re.search(r"\\frac\{([\d.]+)\}\{$", left)) and rest[:1] == "}":
        return _placed(left[: top.start()], top[1], rest[1:])
    is_sum, is_negative = has_loose_sign(text.removeprefix("-")), text.startswith("-")
    if rest.lstrip().startswith(("^", "!")):
        text, is_sum, is_negative = as_base(text), False, False
    is_coefficient, sign = bool(_SYMBOL.match(rest)), left[-1:] if left[-1:] in "+-" else ""
    is_factor = is_coefficient or bool(_MULTIPLIES.match(rest))
    if _AFTER_OPERATOR.search(left) or _AFTER_FACTOR.search(left):
        text = bracketed(text) if is_sum or is_negative else text
        is_glued = _AFTER_FACTOR.search(left) and text[0] != "(" and not text.startswith(r"\left")
        return left + (r"\cdot " if is_glued else " ") + text, rest
    if is_sum:
        text = bracketed(text) if is_factor or sign == "-" else text
        return (left[:-1] if sign and text[0] == "-" else before) + text, rest
    ends_in_symbol = sign and re.search(r"[A-Za-z]\}?(?:[_^](?:\w|\{\w+\}))*\s*[+-]$", left)
    follows_symbol = ends_in_symbol and not left[:-1].rstrip().endswith(_TERM_ENDS)
    is_nothing = text == "0" and (is_coefficient or (follows_symbol and not is_factor))
    if is_nothing and _MARK not in rest[: _term_length(rest)]:
        return _without_term(before, rest)
    if is_negative and sign == "-" and not (is_coefficient or follows_symbol):
        return before + bracketed(text), rest
    if is_negative and sign:
        stem = left[:-1].rstrip()
        is_leading = not re.search(r"[\w)}\]!']$", stem) or stem.endswith(_TERM_ENDS)
        before, text = left[:-1] + ("-" if sign == "+" else " " if is_leading else "+"), text[1:]
    if is_coefficient and text.removeprefix("-") == "1":
        text = text[:-1]
    is_after_command = re.search(r"\\[A-Za-z]+$", before) and (text or rest)[:1].isalpha()
    return before + " " * bool(is_after_command) + text, rest


def _formula(template: str, pending: list[tuple[Node, Any]]) -> str:
    done, mark, rest = template.partition(_MARK)
    while mark:
        node, value = pending.pop()
        if re.search(r"\\text\w*\{[^{}]*$", done):
            done += value if isinstance(value, str) else f"}}{_written(node, value)}\\text{{"
        elif isinstance(value, tuple | str | bool):
            done += " " * done[-1:].isalpha() + _written(node, value)
        else:
            done, rest = _placed(done, _written(node, value), rest)
        between, mark, rest = rest.partition(_MARK)
        done += " " * bool(re.search(r"\\[A-Za-z]+$", done) and between[:1].isalpha()) + between
    return done.strip(" ").replace(r"\text{}", "")


def filled(template: str, work_out: Callable[[str], tuple[Node, Any]]) -> str:
    """The Markdown with each << formula >> replaced by its value."""
    pending = [work_out(hole[1]) for hole in HOLE.finditer(template)][::-1]
    marked, pieces, start = HOLE.sub(_MARK, template.replace(_MARK, "")), [], 0
    formulas = [found for found in _MATH.finditer(marked) if found["tex"]]
    is_one = False
    for found in (*formulas, None):
        first, *others = marked[start : found.start() if found else None].split(_MARK)
        pieces.append(_PLURAL.sub(r"\1", first) if is_one else first)
        for other in others:
            node, value = pending.pop()
            is_one = type(value) is Q and value == 1
            pieces += _in_prose(node, value), _PLURAL.sub(r"\1", other) if is_one else other
        if found:
            text, start = found["tex"], found.end()
            is_one = text.strip() == _MARK and pending[-1][1] == 1
            own = _formula(text, pending) if _MARK in text else text
            pieces.append(found["dollars"] + own + found["dollars"])
    return "".join(pieces)
