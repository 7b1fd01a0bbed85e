"""The types for `y`: a class or a numeric target for each point."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Annotated, Any, TypeAlias

from byhand import limits
from byhand.authoring.givens import Input
from byhand.errors import InputError, quoted
from byhand.escaping import markdown_text, one_line
from byhand.maths.exact import Q
from byhand.reading.numbers import read_rational
from byhand.reading.typed import entries_of, read_numbers, unwrapped
from byhand.writing.numbers import plain, tex

_LONGEST_WORD = 40
_MISSING = ("", "?", "na", "n/a", "#n/a", "nan", "null")
# Words that say by themselves which of two classes is the positive one.
_NEGATIVE = re.compile(r"[-−nf]|no|false|neg(?:ative)?|fail(?:ed)?|ham|(?:not|non|no)[-_ ].*", re.I)
_POSITIVE = re.compile(r"[+yt]|yes|true|pos(?:itive)?|pass(?:ed)?|spam", re.I)


@lru_cache(maxsize=1024)
def _number(label: str) -> Q | None:
    with suppress(InputError):
        return read_rational(label)
    return None


@lru_cache(maxsize=1024)
def _rank(label: str) -> tuple[Q, str]:
    """Numbers go by size, and words from no to yes, or else by the alphabet."""
    if (number := _number(label)) is not None:
        return number, ""
    return Q(bool(_POSITIVE.fullmatch(label)) - bool(_NEGATIVE.fullmatch(label))), label.casefold()


class ClassList(tuple[str, ...]):
    """Each point's class, in the user's own words."""

    @property
    def classes(self) -> tuple[str, ...]:
        """Each class once, in order. Of two, the negative one comes first."""
        return tuple(sorted(set(self), key=_rank))

    @property
    def places(self) -> tuple[int, ...]:
        """Each point's place in `classes`, from 0."""
        return tuple(map(self.classes.index, self))

    @property
    def signs(self) -> tuple[int, ...]:
        """+1 for each point of the last class, and -1 for the others."""
        *others, last = self.classes
        is_negative = not others and (_rank(last)[0] < 0 or _number(last) == 0)
        return tuple(1 if label == last and not is_negative else -1 for label in self)

    @property
    def bits(self) -> tuple[int, ...]:
        """`signs`, with 0 for -1."""
        return tuple(int(sign > 0) for sign in self.signs)

    @property
    def numbers(self) -> tuple[Q, ...]:
        """The labels as numbers, or nothing if any is a word."""
        numbers = [number for label in self if (number := _number(label)) is not None]
        return tuple(numbers) if len(numbers) == len(self) else ()

    def printed(self, label: str) -> str:
        """A class in Markdown. Beside -1, the number 1 is printed as +1."""
        if (number := _number(label)) is None:
            return markdown_text(label)
        return f"${'+' * (number == 1 and '-1' in self)}{tex(number)}$"


def _words(raw: Any) -> Iterable[Any]:
    if not isinstance(raw, str):
        return entries_of(raw)
    with suppress(InputError):
        return read_numbers(raw)
    text = re.sub(r"^\w+ ?[=:] ?", "", unwrapped(raw).strip()).strip("()[]{}$ ")
    if re.search(r"[\t|]|\n.*\d +[-+−]?\d|(?i:^(?:y|label|class)\s*\n)", text):
        # A table, which is searched for its row or column of labels after this.
        raise InputError('Give one class for each point, as in "yes, no, no".')
    words = re.split(r"[,;\n]", text) if re.search(r"[,;\n]", text) else text.split()
    return [word.strip().strip("'\"") for word in words]


def read_outcomes(raw: Any) -> ClassList:
    """Words or numbers. A word that comes in several cases keeps its first spelling."""
    spellings: dict[str, str] = {}
    labels = []
    for position, word in enumerate(_words(raw), 1):
        text = one_line(str(word)).strip()
        if isinstance(word, list | tuple | dict) or word is None or text.lower() in _MISSING:
            raise InputError(f"Point {position} has no class: it is {quoted(text)}. Give it one.")
        limits.at_most(len(text), _LONGEST_WORD, "characters in a class's name")
        text = text if (number := _number(text)) is None else plain(number)
        labels.append(spellings.setdefault(text.casefold(), text))
    limits.at_most(len(labels), limits.POINTS, "labels")
    words = [label for label in spellings.values() if _number(label) is None]
    if not labels or 0 < len(words) < len(spellings):
        raise InputError(
            f"The classes are {quoted(', '.join(spellings.values()))}. "
            'Give all of them as words, or all as numbers, as in "1, -1, 1".'
        )
    return ClassList(labels)


def read_classes(raw: Any) -> ClassList:
    labels = read_outcomes(raw)
    if measured := [number for number in labels.numbers if number.denominator != 1]:
        raise InputError(f"{plain(measured[0])} is no class. Give whole numbers or words.")
    limits.at_most(len(labels.classes), limits.CLUSTERS, "classes")
    return labels


def read_two_classes(raw: Any) -> ClassList:
    labels = read_classes(raw)
    if labels.classes[2:]:
        raise InputError(
            f"There are {len(labels.classes)} classes, {quoted(', '.join(labels.classes))}, "
            "and this kind takes two. Keep the points of two."
        )
    return labels


_OR_COLUMN = "; or a column of the points' table"
Classes: TypeAlias = Annotated[
    ClassList,
    Input(read_classes, f'each point\'s class, such as "cat, dog, cat"{_OR_COLUMN}', per_point="y"),
]
TwoClasses: TypeAlias = Annotated[
    ClassList,
    Input(
        read_two_classes,
        f'each point\'s label, such as "1, -1, 1", "0, 1, 1" or "no, yes, yes"{_OR_COLUMN}',
        per_point="y",
    ),
]
Targets: TypeAlias = Annotated[
    tuple[Q, ...],
    Input(read_numbers, f'each point\'s target, such as "3, 1.5, -2"{_OR_COLUMN}', per_point="y"),
]
ClassesOrTargets: TypeAlias = Annotated[
    ClassList,
    Input(read_outcomes, f"each point's class or numeric target{_OR_COLUMN}", per_point="y"),
]
