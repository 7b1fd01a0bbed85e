"""Plain text, written so that each markup language takes it as text."""

import re
import unicodedata
from functools import lru_cache

_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ufffe\uffff]+")
_CONTROL = re.compile(r"[\x00-\x08]")
# An underscore inside a word and an ampersand that starts no entity mean nothing in Markdown.
_MARKDOWN = re.compile(
    r"[\\`*\[\]<>|$~^{}@]|(?<![^\W_])_|_(?![^\W_])|&(?=\S*;)|#(?=#*$)|^[#:]|^[-+](?=[-+ ]|$)"
)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "`": r"\textasciigrave{}"}
    | {"'": r"\textquotesingle{}", "[": "{[}", "]": "{]}", "*": "{*}", "’": "'"}
)
_LIGATURE = re.compile(r"([-,])(?=\1)")
_TYPST = re.compile(r"""[\\#$*_`<>@\[\]~/"'=+;]|-(?![A-Za-z])|\.(?=\.)|^[.(]|(?<=\d)\.(?= |$)""")


def one_line(text: str) -> str:
    """The text with composed accents, and one space for each run of spaces and control codes."""
    text = unicodedata.normalize("NFC", text)
    return text if text.isprintable() and "  " not in text else _UNPRINTABLE.sub(" ", text)


@lru_cache(maxsize=4096)
def markdown_text(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", one_line(text).strip()))


def latex_text(text: str) -> str:
    return _LIGATURE.sub(r"\1{}", one_line(text).translate(_LATEX))


def typst_text(text: str) -> str:
    return _TYPST.sub(r"\\\g<0>", one_line(text))


def typst_string(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return f'"{_CONTROL.sub(" ", escaped)}"'
