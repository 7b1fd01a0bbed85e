"""Markdown that some viewer would garble, and wording that reads like a machine's."""

import re
from collections.abc import Iterator

from byhand.checks.equations import FORMULA

_NOT_PORTABLE_IN_MATH = {
    "a backslash before punctuation or a space": r"\\[^A-Za-z]",
    "an underscore that does not follow a letter or digit": r"(?<![A-Za-z0-9])_",
    "* or | in math": r"[*|]",
    "]( in math": r"\]\(",
    "a space just inside a dollar": r"^\s|\s$",
    "a formula over several lines": r"\n",
}
_AWKWARD_IN_MATH = {
    "two signs together": r"[+-]\s*[+-]|\\cdot\s*-",
    "a coefficient of 1": r"(?<![\d._^{A-Za-z\\])(?<!\\frac\{)1(?:[xy]|e\^|\\sqrt|\\mathbf [a-z])",
    "a denominator of 1": r"\\frac\{(?:[^{}]|\{[^{}]*\})*\}\{1\}",
    "a number equal to itself": r"(?:^|=)(-?[\d.]+)=\1(?:$|=)",
    "a Python value": r"mpq|mpz|None|True|False|Fraction|sqrt\(|exp\(",
}
_AWKWARD_IN_TEXT = {
    "a plural after one": r"\b(?<![.\d])(?:1|[Oo]ne) (?:point|round|mark|cluster|centre)s\b",
    "a template's leftovers": r"<<|>>|\{%|%\}|\bNone\b(?! of)|\bmp[qz]\(",
    "a space before punctuation": r"[A-Za-z$] [,.;](?:\s|$)",
    "no space after a sentence": r"[a-z$]\.[A-Z][a-z]",
}


def _found(rules: dict[str, str], text: str) -> Iterator[str]:
    for fault, pattern in rules.items():
        if match := re.search(pattern, text):
            yield f"{fault}: {text[max(0, match.start() - 30) : match.end() + 30]!r}"


def _placement(markdown: str) -> Iterator[str]:
    for match in FORMULA.finditer(markdown):
        before, after = markdown[: match.start()][-2:], markdown[match.end() :][:2]
        if match[0].startswith("$$"):
            if before not in ("", "\n\n") or after not in ("", "\n\n"):
                yield f"display math without blank lines round it: {match[0][:60]!r}"
        elif before[-1:].strip() or after[:1].isalnum() or after[:1] == "$":
            yield f"math that touches a word: {before + match[0][:60] + after!r}"


def _tables(markdown: str) -> Iterator[str]:
    for block in markdown.split("\n\n"):
        rows = [line for line in block.split("\n") if line.startswith("|")]
        is_table = len(rows) > 2 and len(rows) == block.count("\n") + 1
        if "|---" in block and (not is_table or len({row.count("|") for row in rows}) > 1):
            yield f"a broken table: {block[:80]!r}"


def not_portable(markdown: str) -> Iterator[str]:
    for formula in FORMULA.findall(markdown):
        yield from _found(_NOT_PORTABLE_IN_MATH, formula)
    text = FORMULA.sub("M", markdown)
    yield from _found({"TeX or a dollar outside math": r"\\[A-Za-z(]|(?<!\\)\$"}, text)
    yield from _placement(markdown)
    yield from _tables(markdown)


def awkward(markdown: str) -> Iterator[str]:
    for formula in FORMULA.findall(markdown):
        yield from _found(_AWKWARD_IN_MATH, formula)
    yield from _found(_AWKWARD_IN_TEXT, FORMULA.sub("$", markdown))
