"""A course's own symbols, words and rules. Wording asks for them, as in `<< our.objective >>`.

Each subject declares its own. Where two declare one name, each keeps its default, and a quiz
that sets the name sets it in every subject that can take the value.
"""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from byhand.authoring.subjects import Convention, Subject, Subjects, subjects
from byhand.errors import InputError, quoted, unknown

# A call for notation, which may name a subject, as in `<< our.pca.divisor >>`.
PLACEHOLDER = re.compile(r"<< ?our\.([\w.-]+) ?>>")
_GREEK = re.compile(
    "alpha|beta|[Gg]amma|[Dd]elta|epsilon|zeta|eta|[Tt]heta|iota|kappa|[Ll]ambda|mu|nu|[Xx]i|[Pp]i"
    "|rho|[Ss]igma|tau|[Uu]psilon|[Pp]hi|chi|[Pp]si|[Oo]mega"
)
_SYMBOL = re.compile(r"([A-Za-z]{1,16})(?:_\{?([A-Za-z0-9]{1,8})\}?)?")
_WORD = r"[^\W\d_]+(?:[ -][^\W\d_]+){0,2}"


_WANTED = {
    "symbol": 'letters, a Greek letter or one with a subscript: "D", "phi" or "J_e"',
    "word": 'a word, with its plural if that is not in -s: "mean" or "nucleus/nuclei"',
}


def quiz_keys(known: Subjects) -> dict[str, str]:
    """The keys with which a quiz file sets conventions, each with its convention's name."""
    declared = [pair for subject in known.values() for pair in subject.conventions.items()]
    spelt = {key: name for name, convention in declared for key in convention.spellings}
    return spelt | {name: name for name, _ in declared}


def _called(name: str, known: Subjects) -> list[Convention]:
    return [subject.conventions[name] for subject in known.values() if name in subject.conventions]


def is_rule(name: str, value: str, known: Subjects) -> bool:
    """Whether this setting of a quiz changes answers, and not just wording."""
    return any(each.form == "rule" and _accepted(each, value) for each in _called(name, known))


def _spelt_out(symbol: str) -> str:
    """A Greek letter by its name."""
    words = unicodedata.name(symbol[0], "").replace("LAMDA", "LAMBDA").split() if symbol else []
    if words[:1] != ["GREEK"]:
        return symbol.removeprefix("\\")
    return (words[-1].title() if "CAPITAL" in words else words[-1].lower()) + symbol[1:]


def _accepted(convention: Convention, value: str) -> str | None:
    """The value in the spelling that is stored, or None if the convention cannot take it."""
    if usual := [word for word in convention.usual if word.lower() == value.lower()]:
        return value if value in usual else usual[0]
    if convention.form == "symbol" and _SYMBOL.fullmatch(symbol := _spelt_out(value.strip("$"))):
        return symbol
    is_word = re.fullmatch(rf"{_WORD}(/{_WORD})?", value) and len(value) < 60
    return value if convention.form == "word" and is_word else None


def _checked(name: str, value: object, declared: list[Convention]) -> str:
    for convention in sorted(declared, key=lambda each: each.form != "rule"):
        if accepted := _accepted(convention, str(value).strip()):
            return accepted
    if wanted := [_WANTED[each.form] for each in declared if each.form in _WANTED]:
        raise InputError(f"{name} = {quoted(value)} will not do. Give {wanted[0]}.")
    raise unknown(name, value, dict.fromkeys(word for each in declared for word in each.usual))


def chosen_by(values: Mapping[str, Any], known: Subjects) -> dict[str, str]:
    """The conventions among a quiz file's `values`, without those that only repeat the default."""
    chosen: dict[str, str] = {}
    for key, name in quiz_keys(known).items():
        if key in values:
            if name in chosen:
                raise InputError(f"{name} is given twice. Keep one.")
            chosen[name] = _checked(name, values[key], _called(name, known))
    return {
        name: value
        for name, value in chosen.items()
        if any(value != convention.usual[0] for convention in _called(name, known))
    }


def _value(name: str, convention: Convention, chosen: Mapping[str, str]) -> str:
    return _accepted(convention, chosen.get(name, "")) or convention.usual[0]


def rules(subject: Subject, chosen: Mapping[str, str]) -> dict[str, str]:
    """The subject's conventions that change answers, as `chosen` or by default."""
    declared = subject.conventions.items()
    return {name: _value(name, each, chosen) for name, each in declared if each.form == "rule"}


def usual_name(name: str) -> str:
    """The name of a part, with the default subject's own word in place of another usual one."""
    for convention in subjects().default.conventions.values():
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


def _terms(subject: Subject, chosen: Mapping[str, str], known: Subjects) -> dict[str, str]:
    """What the subject's conventions add to `our`."""
    terms: dict[str, str] = {}
    for name, convention in subject.conventions.items():
        # Another subject's rule of the same name says nothing about this one's wording.
        is_for_another = convention.form != "rule" and is_rule(name, chosen.get(name, ""), known)
        value = _value(name, convention, {} if is_for_another else chosen)
        if convention.form == "word":
            terms |= _forms(name, value)
        elif convention.form == "sign":
            terms[name] = convention.tex[convention.usual.index(value)]
        else:
            terms[name] = _tex(value) if convention.form == "symbol" else value
    return terms


class Notation:
    """What wording knows as `our`: its own subject's terms, and then those of the others.

    A symbol is TeX. The word `leaf` also gives `leafs` for its plural, `a_leaf`, and each of those
    with a capital.
    """

    def __init__(self, chosen: Mapping[str, str], known: Subjects, own: str) -> None:
        for subject in sorted(known.values(), key=lambda subject: subject.name != own):
            for name, text in _terms(subject, chosen, known).items():
                vars(self).setdefault(name, text)
                vars(self)[f"{subject.name}.{name}"] = text

    def filled(self, text: str) -> str:
        """Puts the terms into wording that is no template: a title, a symbol or a statement."""
        return PLACEHOLDER.sub(self._term, text) if "<<" in text else text

    def _term(self, placeholder: re.Match[str]) -> str:
        if placeholder[1] not in vars(self):
            raise unknown("notation", placeholder[1], (n for n in vars(self) if "." not in n))
        return str(vars(self)[placeholder[1]])


@lru_cache(maxsize=256)
def _notation(chosen: tuple[tuple[str, str], ...], known: Subjects, own: str) -> Notation:
    return Notation(dict(chosen), known, own)


def notation(
    chosen: Mapping[str, str] = {}, known: Subjects | None = None, own: str = ""
) -> Notation:
    """The terms as the subject called `own` sees them. By default, no bank is named."""
    return _notation(tuple(chosen.items()), known or subjects(), own)


def in_own_terms(text: str, subject: str, known: Subjects) -> str:
    """A subject's text, made to keep that subject's terms when it is set beside another's."""
    if subject not in known or "<<" not in text:
        return text
    earlier = list(known.values())[: list(known).index(subject)]
    taken = {name for other in earlier for name in _terms(other, {}, known)}
    clashing = taken.intersection(_terms(known[subject], {}, known))
    return PLACEHOLDER.sub(
        lambda found: f"<< our.{subject}.{found[1]} >>" if found[1] in clashing else found[0], text
    )
