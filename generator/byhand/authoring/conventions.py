"""A course's own symbols, words and rules. Wording asks for them, as in `<< our.centre >>`."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache, lru_cache

from byhand.authoring.subjects import Convention, subjects
from byhand.errors import InputError, quoted, unknown

_PLACE = re.compile(r"<< ?our\.(\w+) ?>>")
_GREEK = re.compile(
    "alpha|beta|[Gg]amma|[Dd]elta|epsilon|zeta|eta|[Tt]heta|iota|kappa|[Ll]ambda|mu|nu|[Xx]i|[Pp]i"
    "|rho|[Ss]igma|tau|[Uu]psilon|[Pp]hi|chi|[Pp]si|[Oo]mega"
)
_SYMBOL = re.compile(r"([A-Za-z]{1,16})(?:_\{?([A-Za-z0-9]{1,8})\}?)?")
_WORD = r"[^\W\d_]+(?:[ -][^\W\d_]+){0,2}"


@cache
def declared() -> dict[str, Convention]:
    return {n: c for subject in subjects().values() for n, c in subject.conventions.items()}


def _spelt_out(symbol: str) -> str:
    """A Greek letter by its name."""
    words = unicodedata.name(symbol[0], "").replace("LAMDA", "LAMBDA").split() if symbol else []
    if words[:1] != ["GREEK"]:
        return symbol.removeprefix("\\")
    return (words[-1].title() if "CAPITAL" in words else words[-1].lower()) + symbol[1:]


def checked(name: str, value: object) -> str:
    """What a quiz sets for a convention, in the spelling that is stored."""
    convention, text = declared()[name], str(value).strip()
    if usual := [word for word in convention.usual if word.lower() == text.lower()]:
        return text if text in usual else usual[0]
    if convention.form == "rule":
        raise unknown(name, value, convention.usual)
    if convention.form == "symbol" and _SYMBOL.fullmatch(symbol := _spelt_out(text.strip("$"))):
        return symbol
    if convention.form == "word" and re.fullmatch(rf"{_WORD}(/{_WORD})?", text) and len(text) < 60:
        return text
    wanted = {
        "symbol": 'letters, a Greek letter or one with a subscript: "D", "phi" or "J_e"',
        "word": 'a word, with its plural if that is not in -s: "mean" or "nucleus/nuclei"',
    }
    raise InputError(f"{name} = {quoted(value)} will not do. Give {wanted[convention.form]}.")


def rules(chosen: Mapping[str, str]) -> dict[str, str]:
    """The conventions that change answers, chosen or by default."""
    return {n: chosen.get(n, c.usual[0]) for n, c in declared().items() if c.form == "rule"}


def usual_name(name: str) -> str:
    """The name of a part or an input, with the default word in place of another usual one."""
    for convention in declared().values():
        if convention.form == "word" and convention.usual[1:]:
            name = re.sub("|".join(convention.usual[1:]), convention.usual[0], name)
    return name


def _tex(symbol: str) -> str:
    def letters(text: str) -> str:
        if _GREEK.fullmatch(text):
            # The braces keep a letter that follows out of the command's name.
            return rf"\{text}{{}}" if text == symbol else rf"\{text}"
        return text if len(text) == 1 or text.isdigit() else rf"\mathrm{{{text}}}"

    base, _, subscript = symbol.partition("_")
    if not subscript:
        return letters(base)
    # The outer braces let wording add a subscript of its own.
    return f"{{{letters(base)}_{{{letters(subscript.strip('{}'))}}}}}"


def _forms(name: str, value: str) -> dict[str, str]:
    word, _, plural = value.partition("/")
    forms = {
        name: word,
        f"{name}s": plural or f"{word}s",
        f"a_{name}": f"{'an' if word[0].lower() in 'aeiou' else 'a'} {word}",
    }
    return forms | {key.capitalize(): text[0].upper() + text[1:] for key, text in forms.items()}


class Notation:
    """What wording knows as `our`.

    A symbol is TeX. The word `centre` also gives `centres`, `a_centre`, and each of those with a
    capital.
    """

    def __init__(self, chosen: Mapping[str, str]) -> None:
        for name, convention in declared().items():
            value = checked(name, chosen.get(name, convention.usual[0]))
            if convention.form == "word":
                vars(self).update(_forms(name, value))
            else:
                setattr(self, name, _tex(value) if convention.form == "symbol" else value)

    def filled(self, text: str) -> str:
        """For wording that is no template: a title, a part's symbol, a statement."""
        return _PLACE.sub(self._value, text) if "<<" in text else text

    def _value(self, place: re.Match[str]) -> str:
        if place[1] not in vars(self):
            raise unknown("notation", place[1], vars(self))
        return str(vars(self)[place[1]])


@lru_cache(maxsize=64)
def _notation(chosen: tuple[tuple[str, str], ...]) -> Notation:
    return Notation(dict(chosen))


def notation(chosen: Mapping[str, str] = {}) -> Notation:
    return _notation(tuple(chosen.items()))
