"""The small cases that a subject's statements cite, and the symbols that they may use."""

import re
import tomllib
from functools import cache, lru_cache

from byhand.kit.bank_files import BUILT_IN

PLACEHOLDER = re.compile(r"<([a-z_]+)>")
_WHOLE_FORMULA = re.compile(rf"\${PLACEHOLDER.pattern}\$")
_VALUE = re.compile(r"\([^)]*\)|[^,]+")
_FORMULA = re.compile(r"(?<!\\)\$[^$]+\$")
_TOKEN = re.compile(r"<<.*?>>|\\(?:begin|end|text|mathrm)\{[^}]*\}|\\[A-Za-z]+|.")


@cache
def examples(subject: str) -> dict[str, dict[str, str]]:
    """Each example's text, and the named numbers that are put into it."""
    return tomllib.loads((BUILT_IN / subject / "examples.toml").read_text(encoding="utf-8"))


@cache
def example_text(subject: str, name: str) -> str:
    example = examples(subject)[name]
    text = _WHOLE_FORMULA.sub(lambda found: _in_prose(example[found[1]]), example["text"])
    return PLACEHOLDER.sub(lambda found: example[found[1]], text)


def _in_prose(values: str) -> str:
    """A formula for each value, since "0,1/10,0.5" is hard to read. "1,0;0,1" is a matrix."""
    if ";" in values:
        rows = values.replace(",", "&").replace(";", r"\cr ")
        return rf"$\begin{{bmatrix}}{rows}\end{{bmatrix}}$"
    formulas = [f"${value}$" for value in _VALUE.findall(values)]
    return (" and " if len(formulas) == 2 else ", ").join(formulas)


@cache
def _meanings(subject: str) -> dict[str, str]:
    path = BUILT_IN / subject / "symbols.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if subject and path.is_file() else {}


@lru_cache(maxsize=2048)
def definitions(subject: str, text: str) -> dict[str, str]:
    """A clause for each of the subject's symbols that the text's formulas use."""
    used = set(_TOKEN.findall(" ".join(_FORMULA.findall(text))))
    return {s: f"${s}$ is {meaning}" for s, meaning in _meanings(subject).items() if s in used}
