"""Putting values into an author's text, in its prose and in its mathematics."""

import re
from collections.abc import Callable
from typing import Any

from byhand.formulas.notation import value_text
from byhand.formulas.placing import MARK, placed
from byhand.formulas.tree import Node
from byhand.maths.exact import Q, leaves
from byhand.reading.holes import HOLE
from byhand.writing import phrases
from byhand.writing.numbers import tex

_MATH = re.compile(r"(`+).+?\1|\\.|(?P<dollars>\$\$?)(?P<tex>(?:\\.|[^\\$])+)(?P=dollars)", re.S)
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


def _formula(template: str, pending: list[tuple[Node, Any]]) -> str:
    done, mark, rest = template.partition(MARK)
    while mark:
        node, value = pending.pop()
        if re.search(r"\\text\w*\{[^{}]*$", done):
            done += value if isinstance(value, str) else f"}}{_written(node, value)}\\text{{"
        elif isinstance(value, tuple | str | bool):
            done += " " * done[-1:].isalpha() + _written(node, value)
        else:
            done, rest = placed(done, _written(node, value), rest)
        between, mark, rest = rest.partition(MARK)
        done += " " * bool(re.search(r"\\[A-Za-z]+$", done) and between[:1].isalpha()) + between
    return done.strip(" ").replace(r"\text{}", "")


def filled(template: str, work_out: Callable[[str], tuple[Node, Any]]) -> str:
    """The Markdown with each << formula >> replaced by its value."""
    pending = [work_out(hole[1]) for hole in HOLE.finditer(template)][::-1]
    marked, pieces, start = HOLE.sub(MARK, template.replace(MARK, "")), [], 0
    formulas = [found for found in _MATH.finditer(marked) if found["tex"]]
    is_one = False
    for found in (*formulas, None):
        first, *others = marked[start : found.start() if found else None].split(MARK)
        pieces.append(_PLURAL.sub(r"\1", first) if is_one else first)
        for other in others:
            node, value = pending.pop()
            is_one = type(value) is Q and value == 1
            pieces += _in_prose(node, value), _PLURAL.sub(r"\1", other) if is_one else other
        if found:
            text, start = found["tex"], found.end()
            is_one = text.strip() == MARK and pending[-1][1] == 1
            own = _formula(text, pending) if MARK in text else text
            pieces.append(found["dollars"] + own + found["dollars"])
    return "".join(pieces)
