"""Typed text in one plain spelling, and splitting it outside its brackets."""

import re
import unicodedata

from byhand.errors import InputError, quoted

DEEPEST = 24
# What `masked` puts in place of each character inside brackets.
HIDDEN = "\0"

_GREEK = (
    "alpha", "beta", "gamma", "delta", "epsilon", "eta", "theta", "kappa", "lambda", "mu", "nu",
    "rho", "sigma", "tau", "phi", "psi", "omega",
)  # fmt: skip
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+")
_LOOKALIKES = str.maketrans(
    dict.fromkeys("−‐‑‒–—―➖", "-")
    | dict.fromkeys("×·⋅∙∗", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("~≃≅", "≈")
    | dict.fromkeys("、،", ",")
    | dict.fromkeys("\r\v\f\u2028\u2029", "\n")
    | dict.fromkeys('$"“”\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u202a\u202c', "")
    | dict(zip("⟨⟩〈〉【】٫。\t\0", "()()[].. ?", strict=True))
    | dict(zip("αβγδεηθκλμνρστφψω", _GREEK, strict=True))
    | {"π": " pi ", "√": " sqrt ", "∅": "{}", "→": "->"}
)
_COMMANDS = (
    dict.fromkeys(["left", "right", "mathbf", "boldsymbol", "displaystyle", "!", "big", "Big"], "")
    | dict.fromkeys(["(", ")", "[", "]"], "")
    | dict.fromkeys([",", ";", ":", " ", "quad", "qquad"], " ")
    | dict.fromkeys(["frac", "dfrac", "tfrac"], r"\frac")
    | dict.fromkeys(["emptyset", "varnothing"], "{}")
    | {name: f" {name} " for name in ("sqrt", "exp", "ln", "pi")}
    | {"lbrace": "{", "rbrace": "}", "{": "{", "}": "}", "%": "%", "approx": "≈", "pm": "±"}
    | {name: name for name in _GREEK}
    | {"cdot": "*", "times": "*", "div": "/", "to": "->", "log": " log", "infty": "∞"}
)
_STYLED = re.compile(r"\\(?:text|textbf|mathrm|mathbf|boldsymbol|operatorname|boxed) ?\{([^{}]*)\}")
_MATRIX = re.compile(
    r"\\begin ?\{([pbB]?matrix|smallmatrix|array)\}(?:\{[lcr ]+\})?"
    r"((?:(?!\\begin)[^\0])*?)\\end ?\{\1\}"
)
_PAIRS = {"(": ")", "[": "]", "{": "}"}


def two_readings(text: str, one: str, other: str) -> InputError:
    """The error for text that can be read in two ways, with each written so that it cannot."""
    return InputError(f"{quoted(text)} can be read in two ways. Write {one[:80]} or {other[:80]}.")


def _bracketed(matrix: re.Match[str]) -> str:
    """A TeX matrix as a list of rows; one row or one column is a point."""
    rows = [row.split("&") for row in re.split(r"\\\\|\\cr\b", matrix[2]) if row.strip()]
    lists = [", ".join(" ".join(cell.split()) for cell in row) for row in rows]
    is_flat = len(rows) == 1 or all(len(row) == 1 for row in rows)
    return f"[{', '.join(lists if is_flat else (f'[{row}]' for row in lists))}]"


def tidied(text: str) -> str:
    """`text` with one spelling for each sign, and without TeX that only styles it."""
    if not text.isascii():
        # Compatibility forms alone would turn 2² into 22, and 5½ into 51/2.
        text = text.replace("ᵀ", "^T")
        text = re.sub("[⁰¹²³⁴-⁹⁻⁺]+", lambda run: f"^({run[0].translate(_RAISED)})", text)
        text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)
        text = re.sub("[₀-₉ₑ]+", r"_{\g<0>}", text)
        text = re.sub(r"\d", lambda digit: str(int(digit[0])), unicodedata.normalize("NFKC", text))
    text = text.translate(_LOOKALIKES)
    if "\\" in text:
        text = _STYLED.sub(r"\1", _MATRIX.sub(_bracketed, text) if "\\end" in text else text)
        text = text.replace("{,}", ",")
        text = re.sub(r"\\([A-Za-z]+|.)", lambda name: _COMMANDS.get(name[1], name[0]), text)
    # A subscript is part of a name, unless it is the base of a logarithm.
    text = re.sub(r"(?<=[A-Za-z])(?<![Ll][Oo][Gg])_(?:\{([^{}]*)\})?", r"\1", text)
    # Textbooks write a point as a row, transposed.
    text = re.sub(r"(?<=[)\]])\^(?:T|⊤|\\top|\{(?:T|\\top)\})", "", text)
    # A spreadsheet keeps '1/2 from becoming a date, and Python prints a list as ['1/2', '3'].
    text = re.sub(r"(?<![^\[(,;=\s])'|'(?=[\]),])", "", text)
    lines = (" ".join(line.split()) for line in text.split("\n"))
    return "\n".join(filter(None, lines))


def masked(text: str) -> str:
    """`text` with all inside its outermost brackets hidden, so that a pattern sees one level."""
    pieces, awaited, start = [], [], 0
    for bracket in re.finditer(r"[()\[\]{}]", text):
        if bracket[0] in _PAIRS:
            awaited.append(_PAIRS[bracket[0]])
            if len(awaited) > DEEPEST:
                raise InputError(f"{quoted(text)} has too many brackets in brackets. Simplify it.")
            if len(awaited) == 1:
                pieces.append(text[start : bracket.end()])
                start = bracket.end()
        elif not awaited or awaited.pop() != bracket[0]:
            raise InputError(
                f"The {bracket[0]!r} at character {bracket.end()} of {quoted(text)} "
                "has no partner. Check the brackets."
            )
        elif not awaited:
            pieces.append(HIDDEN * (bracket.start() - start))
            start = bracket.start()
    if awaited:
        raise InputError(
            f"A bracket in {quoted(text[start - 1 :])} is never closed. Add {awaited[-1]!r}."
        )
    return "".join(pieces) + text[start:]


# A pair of brackets in masked text.
GROUP = rf"[(\[{{]{HIDDEN}*[)\]}}]"


def inside(text: str) -> str | None:
    """What is in the brackets, if one pair holds the whole of `text`."""
    return text[1:-1].strip() if re.fullmatch(GROUP, masked(text)) else None


def split(text: str, separator: str) -> list[str]:
    """The pieces between matches of `separator` outside brackets. Empty ones are kept."""
    pieces, start = [], 0
    for match in re.finditer(separator, masked(text), re.IGNORECASE):
        pieces.append(text[start : match.start()].strip())
        start = match.end()
    return [*pieces, text[start:].strip()]
