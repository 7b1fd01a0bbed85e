"""The keys and values of a quiz file, with messages that say how to mend them."""

import re
from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from functools import cache
from inspect import cleandoc
from itertools import product
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar, get_args, get_origin

import msgspec
from msgspec import Struct, structs

from byhand.errors import InputError, quoted, unknown
from byhand.reading.holes import HOLE
from byhand.reading.signs import with_signs_as_text

S = TypeVar("S", bound=Struct)

LONGEST_TEXT = 20_000
_TYPES = {
    **{"int": "a whole number", "float": "a number", "str": "text", "bool": "true or false"},
    **{"array": "a list", "object": "a table", "null": "nothing"},
}
_SPELLINGS = {
    **{"questions": "question", "sections": "section", "parts": "part", "image": "picture"},
    **{"answer_sheets": "answer_sheet", "correct": "right"},
    **{"variable": "variables", "vars": "variables"},
}
_AMOUNT = re.compile(r"(\d{0,12}\.?\d{1,12}(?:e-?\d\d?)?|\d{1,6}/[1-9]\d{0,5}) ?(%?)")
# What TOML makes of \frac, \beta, \nu, \rho and \top between double quotes.
_ESCAPES = {"\f": "f", "\b": "b", "\n": "n", "\r": "r", "\t": "t"}
_LOST = re.compile(r"[\f\x08\r\t][a-z]+|\n(?:u|eq?|eg|ot|otin|abla)(?![a-z])")
# Code, formulas and escapes, so that none is looked for inside another.
_SPANS = re.compile(
    r"(`+).+?\1|(?:\$\$|\\\[)(?P<display>(?:\\.|[^\\$])+?)(?:\$\$|\\\])|\\\((?P<inline>.+?)\\\)"
    r"|\$(?:\\.|[^\\$])+\$|(?P<bare>\\begin\{\w+\*?\})|\\.",
    re.DOTALL,
)
_IN_PARAGRAPHS = ("text", "solution", "note", "instructions")
# The first digits of the number that stands for a formula while its text is checked.
_STAND_IN = "90817263"
_BARE = str.maketrans("", "", "\\$()[] ")


def key_of(spelt: str) -> str:
    key = spelt.lower().replace("-", "_")
    return _SPELLINGS.get(key, key)


def keyed(table: Any, known: Collection[str] | None = None) -> dict[str, Any]:
    if not isinstance(table, Mapping):
        raise InputError(f"{quoted(table)} stands where keys and values should.")
    found = {}
    for spelt, value in table.items():
        key = key_of(spelt)
        if known is not None and key not in known:
            raise unknown("key", spelt, known)
        if key in found:
            raise InputError(f"{key} is given twice. Keep one.")
        found[key] = value
    return found


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


@cache
def _allowed_words(kind: type[msgspec.Struct]) -> dict[str, dict[str, str]]:
    """For each field that takes one of some words, those words by their lower case."""
    return {
        field.name: {word.lower(): word for word in get_args(field.type)}
        for field in structs.fields(kind)
        if get_origin(field.type) is Literal
    }


def converted(values: dict[str, Any], kind: type[S]) -> S:
    for name, words in _allowed_words(kind).items():
        if name in values:
            if (typed := str(values[name]).lower()) not in words:
                raise unknown(name, values[name], words.values())
            values[name] = words[typed]
    try:
        return msgspec.convert(values, kind, strict=False)
    except msgspec.ValidationError as error:
        problem, _, place = str(error).replace("`", "").partition(" - at $.")
        problem = re.sub(r"\w+", lambda word: _TYPES.get(word[0], word[0]), problem)
        name = re.split(r"\W", place)[0]
        raise InputError(f"{name} = {quoted(values.get(name))} will not do. {problem}.") from None


def _amount(value: Any) -> tuple[Fraction, bool] | None:
    """A number that is not negative, and whether it was a percentage."""
    found = _AMOUNT.fullmatch(str(0 if value is False else value).strip().removeprefix("±").strip())
    return (Fraction(found[1]) / (100 if found[2] else 1), bool(found[2])) if found else None


def share(key: str, value: Any) -> float:
    amount = _amount(value)
    if not amount or amount[0] > 1:
        raise InputError(
            f"{key} = {quoted(value)} will not do. "
            'Give a share of the marks from 0 to 1, such as 0.25, "1/3" or "50%".'
        )
    return float(amount[0])


def tolerance(value: Any) -> dict[str, str] | None:
    table = keyed(value, ("absolute", "relative")) if isinstance(value, dict) else {"": value}
    sizes = {}
    for key, given in table.items():
        size, is_percentage = _amount(given) or (None, False)
        name = key or ("relative" if is_percentage else "absolute")
        if size is None or (is_percentage if name == "absolute" else size >= 1):
            raise InputError(
                f"tolerance = {quoted(given)} will not do. Give a distance such as 0.05, "
                'or a percentage of the answer under 100, such as "2%".'
            )
        sizes[name] = size
    return {name: str(size) for name, size in sizes.items() if size} or None


class Source(NamedTuple):
    """A quiz file, and where in it the table in hand starts."""

    path: Path
    text: str
    start: int = 0
    # Refuses Markdown that some format cannot set. Its error has the text's `line`.
    check: Callable[[str], None] = lambda _: None

    def _line_of(self, written: str) -> str:
        """TOML's double quotes double backslashes, and a formula's ends may be rewritten."""
        wanted = written.translate(_BARE).strip()
        first = self.text.count("\n", 0, self.start) + 1
        lines = enumerate(self.text[self.start :].translate(_BARE).split("\n"), first)
        return next((f" on line {number}" for number, line in lines if wanted in line), "")

    def _portable(self, key: str, text: str) -> str:
        """Write formulas as all formats take them: in dollars, and a display as a paragraph."""

        def span(found: re.Match[str]) -> str:
            if bare := found["bare"]:
                raise InputError(f"In {key}{self._line_of(bare)}, {bare} needs $$ round it.")
            if not (tex := found["display"] or found["inline"]):
                return found[0]
            before, after = text[: found.start()], text[found.end() :].lstrip(" ")
            is_alone = before[-1:] in "\n" and after[:1] in "\n" and (before or after)
            if not (found["display"] and is_alone and key in _IN_PARAGRAPHS):
                return f"${tex.strip()}$"
            start, end = not before.endswith("\n\n"), not after.startswith("\n\n")
            return "\n" * start + f"$${tex}$$" + "\n" * end

        return _SPANS.sub(span, text).strip("\n")

    def line_of_formula(self, written: str, key: str) -> str:
        """Where a formula stands: as it was written, or else under its key."""
        quoted_or_hole = (
            re.escape(written) if "<<" in written else f"[\"']{re.escape(written)}[\"']"
        )
        under_key = rf"(?<![\w.]){re.escape(key.rpartition('.')[2])}[\"']? *="
        patterns = (under_key + " *" + quoted_or_hole, quoted_or_hole, under_key)
        for start, pattern in product((self.start, 0), patterns if key else patterns[1:2]):
            if found := re.compile(pattern).search(self.text, start):
                return f"line {self.text.count(chr(10), 0, found.start()) + 1}"
        return f"line {self.text.count(chr(10), 0, self.start) + 1}"

    def markdown(self, key: str, value: Any, has_holes: bool = False) -> str:
        """The text, if every format can set it. With `has_holes`, << >> is taken for a number."""
        if not isinstance(value, str) or len(value) > LONGEST_TEXT:
            raise InputError(
                f"{key} = {quoted(value)} will not do. "
                f"Give text in quotes, of up to {LONGEST_TEXT:,} characters."
            )
        for lost in _LOST.findall(" ".join(value.split("$")[1:-1])):
            if (
                command := f"\\{_ESCAPES[lost[0]]}{lost[1:]}"
            ) in self.text and command not in value:
                raise InputError(
                    f"In {key}{self._line_of(command)}, {command} has lost its backslash. "
                    "Put text that has a backslash in single quotes."
                )
        holes = [hole[0] for hole in HOLE.finditer(value)] if has_holes else []
        numbers = iter(range(len(holes)))
        text = cleandoc(
            HOLE.sub(lambda _: f"{_STAND_IN}{next(numbers):04}", value, len(holes))
            if holes
            else value
        )

        def restored(masked: str) -> str:
            return (
                re.sub(rf"{_STAND_IN}(\d{{4}})", lambda x: holes[int(x[1])], masked)
                if holes
                else masked
            )

        if prices := re.search(r"(?<![\\$])\$\d[^$\n]*\s\$\d", text):
            written = restored(prices[0])
            raise InputError(
                f"In {key}{self._line_of(written)}, {quoted(written)} would be set as a "
                "formula. Write \\$ for a dollar sign."
            )
        text = with_signs_as_text(self._portable(key, text))
        try:
            self.check(text)
        except InputError as error:
            where = self._line_of(restored(text.split("\n")[getattr(error, "line", 1) - 1]))
            raise InputError(f"In {key}{where}: {restored(str(error))}") from None
        return restored(text)
