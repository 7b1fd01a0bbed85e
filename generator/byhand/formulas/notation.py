"""A formula as TeX, in symbols or with numbers in their places."""

import re
from collections.abc import Mapping
from typing import Any

from byhand.formulas.tree import BY_ENTRY, Node
from byhand.formulas.values import is_matrix
from byhand.writing import phrases
from byhand.writing.brackets import bracketed
from byhand.writing.numbers import tex

GREEK = """alpha beta gamma delta epsilon varepsilon zeta eta theta iota kappa lambda mu nu xi pi
    rho sigma tau phi varphi chi psi omega ell Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi
    Omega""".split()  # noqa: SIM905
RELATIONS = {"==": "=", "!=": r"\ne ", "<": "<", "<=": r"\le ", ">": ">", ">=": r"\ge "}
RELATIONS |= {by_entry: RELATIONS[whole] for whole, by_entry in BY_ENTRY.items()}
_LETTER = rf"{'|'.join(GREEK)}|[A-Za-z]"
_ENCLOSED = {
    "sqrt": r"\sqrt{%s}",
    "exp": "e^{%s}",
    "abs": r"\lvert %s\rvert ",
    "norm": r"\lVert %s\rVert ",
    "floor": r"\lfloor %s\rfloor ",
    "ceil": r"\lceil %s\rceil ",
}
_NAMED = {
    **{"ln": r"\ln", "log": r"\ln", "log2": r"\log_2", "log10": r"\log_{10}", "det": r"\det"},
    **{"min": r"\min", "max": r"\max", "gcd": r"\gcd", "sigmoid": r"\sigma"},
}
_AS_THEY_ARE = ("frac", "column", "listed")
_LOOSE = ("+", "neg", "compare", "in", "and", "or", "not", "if", "%")
_PLAIN = re.compile(r"[\d.]+|\\?[A-Za-z]+(?:_\w|_\{[^{}]*\})?|\\text\{[^{}]*\}|\\(?:bar|hat) \w")


def text_of(word: str) -> str:
    """A word inside a formula. One that is TeX, or Markdown's math, goes in as it is."""
    if re.fullmatch(r"\$[^$]*\$", word):
        return word[1:-1]
    is_tex = re.search(r"[\\^_{}]", word) or not re.search(r"[^\W\d]{2}", word)
    return word if is_tex else r"\text{" + re.sub(r"[%&#$]", r"\\\g<0>", word) + "}"


def symbol_for(name: str) -> str:
    r"""`x1` is x_1, `mu_new` is \mu_{\text{new}}, `xbar` has its bar, and `total` is a word."""
    name = name.rpartition(".")[2]
    found = re.fullmatch(rf"({_LETTER})(?:_?(bar|hat)|_?(\d+)|_([A-Za-z0-9]+))?", name)
    if not found:
        return rf"\text{{{name.replace('_', ' ').strip()}}}"
    letter, accent, digits, word = found.groups()
    letter = f"\\{letter}" if letter in GREEK else letter
    if accent:
        return f"\\{accent} {letter}"
    low = digits or (word and (rf"\text{{{word}}}" if word[2:] else word))
    return f"{letter}_{{{low}}}" if low and low[1:] else f"{letter}_{low}" if low else letter


def value_text(value: Any, upright: bool = False) -> str:
    """TeX for any value. A list is a column if it is `upright`."""
    if isinstance(value, bool):
        return rf"\text{{{str(value).lower()}}}"
    if isinstance(value, str):
        return text_of(value)
    if is_matrix(value):
        return phrases.matrix([map(value_text, row) for row in value])
    if isinstance(value, tuple):
        return _list_text(list(map(value_text, value)), upright)
    return tex(value)


def _list_text(entries: list[str], upright: bool) -> str:
    return phrases.column(entries) if upright and entries else bracketed(",".join(entries))


def has_loose_sign(text: str) -> bool:
    """Whether it starts with a minus or is a sum, so that it needs brackets as a factor."""
    depth = 0
    for token in re.findall(r"\\begin|\\end|\\[lr][vV]ert|.", text):
        depth += token in ("(", "{", r"\begin", r"\lvert", r"\lVert")
        depth -= token in (")", "}", r"\end", r"\rvert", r"\rVert")
        if not depth and token in ("+", "-"):
            return True
    return False


def as_base(text: str) -> str:
    """With brackets, unless a power or a factorial can follow it as it is."""
    is_enclosed = text.startswith(r"\begin") and text.count(r"\begin") == 1 and text[-1] == "}"
    return text if _PLAIN.fullmatch(text) or is_enclosed else bracketed(text)


def scripted(base: str, sign: str, script: str) -> str:
    return f"{base}{sign}{{{script}}}" if script[1:] else f"{base}{sign}{script}"


def _is_list(node: Node) -> bool:
    return node.sort == "list" or (node.sort == "value" and isinstance(node.detail, tuple))


class Writer:
    """`symbols` holds the TeX of names that have their own. Lists are columns if `upright`."""

    def __init__(self, symbols: Mapping[str, str], upright: bool = False) -> None:
        self._symbols, self._upright = symbols, upright

    def __call__(self, node: Node) -> str:
        sort, operands = node.sort, node.operands
        if sort == "value":
            return value_text(node.detail, self._upright)
        if sort == "name":
            return self._symbols.get(node.detail) or symbol_for(node.detail)
        if sort == "call":
            return self._call(node.detail, operands)
        if sort in ("+", "neg"):
            return self._sum(operands if sort == "+" else (node,))
        if sort in ("*", "@"):
            return self._product(node)
        if sort == "^":
            return scripted(self._base(operands[0]), "^", self(operands[1]))
        if sort == "list":
            return self._list(operands)
        # A range shows only its ends and its step.
        shown = [x for x in operands[:3] if x.operands or x.detail is not None]
        return self._rare(node, list(map(self, shown if sort in ("range", "span") else operands)))

    def _rare(self, node: Node, texts: list[str]) -> str:
        sort, operands = node.sort, node.operands
        if sort in ("/", "//"):
            fraction = rf"\frac{{{texts[0]}}}{{{texts[1]}}}"
            return fraction if sort == "/" else _ENCLOSED["floor"] % fraction
        if sort == "%":
            return self._call("mod", operands)
        if sort == "index":
            if operands[0].sort == "index":
                listed, row = operands[0].operands
                return scripted(self._base(listed, "_"), "_", f"{self(row)},{texts[1]}")
            return scripted(self._base(operands[0], "_"), "_", texts[1])
        if sort == "compare":
            signs = ("", *(RELATIONS[relation] for relation in node.detail))
            return "".join(sign + text for sign, text in zip(signs, texts, strict=True))
        if sort == "in":
            return rf"{texts[0]}\in {texts[1]}"
        if sort == "if":
            rows = rf"{texts[1]}&\text{{if }}{texts[0]}\cr {texts[2]}&\text{{otherwise}}"
            return rf"\begin{{cases}}{rows}\end{{cases}}"
        if sort == "for":
            return bracketed(f"{texts[0]}:{self._running(node)}")
        if sort in ("range", "span"):
            second = f"{texts[0]}+{texts[2]}," if texts[2:] else ""
            return rf"\lbrace {texts[0]},{second}\dots,{texts[1]}\rbrace "
        texts = [
            bracketed(x) if y.sort in ("and", "or") else x
            for x, y in zip(texts, operands, strict=True)
        ]
        return rf"\text{{not }}{texts[0]}" if sort == "not" else rf"\text{{ {sort} }}".join(texts)

    def _running(self, node: Node) -> str:
        _, source, condition = node.operands
        only = "" if condition.sort == "value" else f",{self(condition)}"
        return rf"{symbol_for(node.detail)}\in {self(source)}{only}"

    def _list(self, entries: tuple[Node, ...]) -> str:
        rows = [
            [value_text(x) for x in row.detail] if row.sort == "value" else map(self, row.operands)
            for row in entries
            if _is_list(row)
        ]
        if entries and len(rows) == len(entries):
            return phrases.matrix(rows)
        return _list_text(list(map(self, entries)), self._upright)

    def _factor(self, node: Node) -> str:
        text = self(node)
        is_series = text.startswith((r"\sum", r"\prod"))
        return bracketed(text) if node.sort in _LOOSE or is_series or has_loose_sign(text) else text

    def _base(self, node: Node, sign: str = "^") -> str:
        text = self(node)
        if sign == "_" and ("_" in text or node.sort != "name"):
            return bracketed(text)
        return text.strip() if _is_list(node) or node.calls("abs", "norm") else as_base(text)

    def _sum(self, terms: tuple[Node, ...]) -> str:
        text = ""
        for term in terms:
            if term.sort == "neg":
                [negated] = term.operands
                text += "-" + (self if negated.calls("series") else self._factor)(negated)
            elif not text:
                text = self(term)
            elif (own := self(term)).startswith("-") or term.sort in _LOOSE[2:]:
                text += f"+{bracketed(own)}"
            else:
                text += f"+{own}"
        return text

    def _product(self, node: Node) -> str:
        """Letters and matrices stand side by side. Numbers and words get a dot between them."""
        a, b = node.operands
        left, right = self(a) if a.sort in ("neg", "*", "@") else self._factor(a), self._factor(b)
        if re.search(r"\\(?:ln|log(?:_\w|_\{\w+\})?) [^()]*$", left):
            # Or else the next factor would be read as part of the logarithm.
            left = bracketed(left)
        both = left + right
        if node.sort == "@":
            needs_dot = "&" not in both and not a.calls("transpose")
        elif "matrix}" in both:
            needs_dot = False
        else:
            is_wordy = right.startswith(r"\text") or (r"\text" in left and left[-1] != ")")
            is_call = a.sort == "call" and left[-1] == ")"
            needs_dot = is_call or not b.names() or (is_wordy and right[0] != "(")
        needs_dot = needs_dot or bool(re.match(r"[\d.]|\\frac", right))
        return left + (r"\cdot " if needs_dot else " " * right[0].isalpha()) + right

    def _call(self, name: str, operands: tuple[Node, ...]) -> str:
        first, texts = operands[0], list(map(self, operands))
        inside = ",".join(texts)
        if name in _AS_THEY_ARE:
            return inside
        if name in _ENCLOSED:
            return _ENCLOSED[name] % (bracketed(inside) if texts[1:] else inside)
        if name in ("transpose", "inv", "factorial"):
            return self._base(first) + {"transpose": r"^\top ", "inv": "^{-1}"}.get(name, "!")
        if name == "root":
            return rf"{self._base(first)}^{{1/{self._factor(operands[1])}}}"
        if name == "choose":
            return rf"\binom{{{texts[0]}}}{{{texts[1]}}}"
        if name == "dot":
            return self._product(Node("@", operands))
        if name == "solve":
            return self._product(Node("*", (Node("call", (first,), "inv"), operands[1])))
        if name == "identity":
            return scripted("I", "_", inside)
        if name == "log" and texts[1:]:
            return scripted(r"\log", "_", texts[1]) + bracketed(texts[0])
        if name in ("sum", "prod") and first.sort == "for":
            return rf"\{name}_{{{self._running(first)}}}{self._factor(first.operands[0])}"
        if name == "series":
            return rf"\sum_i {self._factor(first)}"
        head = _NAMED.get(name, rf"\operatorname{{{name}}}")
        is_enclosed = len(texts) == 1 and (_is_list(first) or first.sort == "for")
        return head + (inside if is_enclosed else bracketed(inside))
