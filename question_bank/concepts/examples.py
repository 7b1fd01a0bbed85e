"""The small cases that a subject's statements cite, and the symbols that they may use."""

import re
from functools import cached_property, lru_cache
from typing import Any

from byhand.kit.bank_files import Subjects, in_own_terms, read_toml

PLACEHOLDER = re.compile(r"<([a-z_]+)>")
_WHOLE_FORMULA = re.compile(rf"\${PLACEHOLDER.pattern}\$")
_VALUE = re.compile(r"\([^)]*\)|[^,]+")
_FORMULA = re.compile(r"(?<!\\)\$[^$]+\$")
_TOKEN = re.compile(r"<<.*?>>|\\(?:begin|end|text|mathrm)\{[^}]*\}|\\[A-Za-z]+|.")


class Glossary:
    """One subject's `examples.toml` and `symbols.toml`, each read when it is first needed."""

    def __init__(self, subject: str, subjects: Subjects) -> None:
        self.subject, self.subjects = subject, subjects

    def _read(self, name: str, layout: Any) -> Any:
        subject = self.subjects.get(self.subject)
        is_there = subject and (subject.folder / name).is_file()
        return read_toml(subject.folder / name, layout) if subject and is_there else {}

    def in_own_terms(self, text: str) -> str:
        return in_own_terms(text, self.subject, self.subjects)

    @cached_property
    def examples(self) -> dict[str, dict[str, str]]:
        """Each example's text, and the named numbers that are put into it."""
        return dict(self._read("examples.toml", dict[str, dict[str, str]]))

    @cached_property
    def symbols(self) -> dict[str, str]:
        """The meaning of each symbol."""
        meanings = self._read("symbols.toml", dict[str, str]).items()
        return {self.in_own_terms(symbol): self.in_own_terms(text) for symbol, text in meanings}


@lru_cache(maxsize=2048)
def example_text(glossary: Glossary, name: str) -> str:
    example = glossary.examples[name]
    text = _WHOLE_FORMULA.sub(lambda found: _in_prose(example[found[1]]), example["text"])
    return glossary.in_own_terms(PLACEHOLDER.sub(lambda found: example[found[1]], text))


def _in_prose(values: str) -> str:
    """A formula for each value, since "0,1/10,0.5" is hard to read. "1,0;0,1" is a matrix."""
    if ";" in values:
        rows = values.replace(",", "&").replace(";", r"\cr ")
        return rf"$\begin{{bmatrix}}{rows}\end{{bmatrix}}$"
    formulas = [f"${value}$" for value in _VALUE.findall(values)]
    return (" and " if len(formulas) == 2 else ", ").join(formulas)


@lru_cache(maxsize=2048)
def meanings_in(glossary: Glossary, text: str) -> dict[str, str]:
    """The meaning of each of the subject's symbols that the text's formulas use."""
    used = set(_TOKEN.findall(" ".join(_FORMULA.findall(text))))
    return {symbol: meaning for symbol, meaning in glossary.symbols.items() if symbol in used}
