"""A TeX formula as one line of Unicode, bracketed so that it means what the formula does."""

import re
from functools import lru_cache
from unicodedata import normalize
from xml.etree.ElementTree import Element

from byhand.formats.tex.mathml import tree

_RAISED = dict(zip("0123456789+−=()Tdijkmnpt⊤′∗*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵀᵈⁱʲᵏᵐⁿᵖᵗᵀ′**", strict=True))
_LOWERED = dict(
    zip("0123456789+−=()aehijklmnoprstx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜₓ", strict=True)
)
_ACCENTS = {
    "¯": "\u0304",
    "‾": "\u0304",
    "^": "\u0302",
    "ˆ": "\u0302",
    "~": "\u0303",
    "˜": "\u0303",
}
# Terminals' fonts seldom have these.
_COMMON = str.maketrans({"⋅": "·", "∣": "|", "∥": "‖", "\ufe00": "", "\u00a0": " "})
# Stands, unseen, between a function and its argument.
_APPLIED = "\u2061"
_STYLED_LETTER = re.compile("[\U0001d400-\U0001d7ffℎ]")
_SPACED = frozenset("=≈≠<>≤≥≡∈∉⊂⊆→←↦⇒⇔⟹∝∼+−±×∪∩∖")
_ENDS_A_TERM = _SPACED | frozenset(",;:.)]}⟩⌉⌋")
_STARTS_A_TERM = _SPACED - {"×"} | frozenset(",;:([{⟨⌈⌊")
_BRACKETED = re.compile(r"\([^()]*\)|\[[^][]*\]|\{[^{}]*\}|‖[^‖]*‖|\|[^|]*\|")
_SCRIPTS = re.escape("".join([*_RAISED.values(), *_LOWERED.values()]))
_FACTOR = re.compile(rf"√?(?:[\d.]+|[^\W\d{_SCRIPTS}][\u0300-\u036f]?|\0)[{_SCRIPTS}]*")
_NUMBER_OR_LETTER = re.compile(r"[\d.]+|[^\W\d]|\0")


def _closed(text: str) -> str:
    """With a NUL for each bracketed group."""
    while (shorter := _BRACKETED.sub("\0", text)) != text:
        text = shorter
    return text


def _factor(text: str) -> str:
    """In brackets, unless it is one factor already."""
    return text if _FACTOR.fullmatch(_closed(text)) else f"({text})"


def _script(node: Element, small: dict[str, str], sign: str) -> str:
    text = _text(node)
    tight = text.replace(" ", "")
    if all(character in small for character in tight):
        return "".join(small[character] for character in tight)
    if sign == "_" and tight.isalnum():
        return sign + tight
    return sign + (tight if _NUMBER_OR_LETTER.fullmatch(_closed(tight)) else f"({text})")


def _scripted(node: Element) -> str:
    base, *scripts = node
    text = _text(base)
    if node.tag == "mover" and (mark := scripts[0].text or ""):
        return _factor(text) + _ACCENTS.get(mark, mark)
    if _is_open_ended(base) or base.tag == "msqrt":
        text = f"({text})"
    if node.tag not in ("msup", "mover"):
        text += _script(scripts.pop(0), _LOWERED, "_")
    if scripts:
        text += _script(scripts[0], _RAISED, "^")
    return text + " " * (base.text in ("∑", "∏") or node.tag == "munder")


def _is_open_ended(node: Element) -> bool:
    """Whether what follows, with no sign between, would seem to be part of a denominator."""
    while node.tag in ("mrow", "mstyle", "menclose") and len(node) == 1:
        node = node[0]
    return node.tag == "mfrac" and node.get("linethickness") != "0"


def _awaits_a_term(line: str) -> bool:
    last = line[-1:]
    return last in _STARTS_A_TERM or last in "·×/" or (last in "|‖" and line.count(last) % 2 == 1)


def _row(node: Element) -> str:
    parts = [(child, text) for child in node if (text := _text(child))]
    line = ""
    for index, (child, text) in enumerate(parts):
        before = line.rstrip()[-1:]
        after = "".join(text for _, text in parts[index + 1 : index + 3]).lstrip()[:1]
        if _is_open_ended(child):
            alone = (not before or before in _STARTS_A_TERM) and (
                not after or after in _ENDS_A_TERM
            )
            text = text if alone else f"({text})"
        elif child.tag == "mo" and text in _SPACED:
            is_sign = text in "+−±" and _awaits_a_term(line.rstrip())
            text = text if is_sign else f" {text} "
        elif child.tag == "mo" and text in ",;:" and after:
            text += " "
        elif child.tag == "msqrt" and after and after not in _ENDS_A_TERM | {"/", "·"}:
            text += "·"
        elif child.tag.startswith(("msu", "mun")) and after.isalnum() and re.search("[_^]", text):
            text += " "
        elif child.text == _APPLIED and after not in "([":
            text = " "
        line += text
    return re.sub(" +", " ", line)


def _text(node: Element) -> str:
    match node.tag:
        case "mi" | "mn" | "mo" | "mtext":
            plain = _STYLED_LETTER.sub(lambda found: normalize("NFKC", found[0]), node.text or "")
            return plain.translate(_COMMON)
        case "mspace":
            return " " * (node.get("width", "-")[0] != "-")
        case "mfrac":
            top, bottom = (_text(child).strip() for child in node)
            if node.get("linethickness") == "0":
                return f"{top} choose {bottom}"
            return f"{_factor(top)}/{_factor(bottom)}"
        case "msqrt":
            inside = _row(node)
            return "√" + (inside if _NUMBER_OR_LETTER.fullmatch(_closed(inside)) else f"({inside})")
        case "mroot":
            return f"{_factor(_text(node[0]))}^(1/{_factor(_text(node[1]))})"
        case "msub" | "msup" | "msubsup" | "munder" | "mover" | "munderover":
            return _scripted(node)
        case "mtable":
            rows = ([text for cell in row if (text := _row(cell).strip())] for row in node)
            return "; ".join(" ".join(_joined(cells)) for cells in rows)
        case "mphantom":
            return ""
        case _:
            return _row(node)


def _joined(cells: list[str]) -> list[str]:
    """A comma ends each cell, unless the next goes on from it with a relation."""
    ends = ["" if cell[0] in _SPACED - {"−"} else "," for cell in cells[1:]]
    return [cell + end for cell, end in zip(cells, [*ends, ""], strict=False)]


@lru_cache(maxsize=8192)
def formula_text(tex: str) -> str:
    return _row(tree(tex)).replace(_APPLIED, "").strip()
