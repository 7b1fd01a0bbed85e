"""Which item or option a student means: by its name, its number or its coordinates."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from byhand.errors import InputError, quoted
from byhand.maths.exact import Point
from byhand.reading.numbers import read_stored
from byhand.reading.points import read_point
from byhand.reading.text import inside, tidied
from byhand.record.problem import Label
from byhand.writing.names import numbered

_NUMBERED = re.compile(r"([a-z]*)#?(\d{1,6})")
# Words that may stand for each other before a number.
_FAMILIES = (
    {"x", "p", "z", "point"},
    {"c", "m", "u", "mu", "centre", "center", "centroid", "mean", "medoid"}
    | {"s", "cluster", "group", "component"},
)
_SYNONYMS = {"yes": "true", "no": "false", "y": "true", "n": "false", "t": "true", "f": "false"}
_MOST_LISTED = 8


def _key(name: str) -> str:
    key = re.sub(r"[\s*'\"`]", "", name).casefold().rstrip(".")
    return _SYNONYMS.get(key, key) if len(key) > 1 else key


def listing(labels: Sequence[Label]) -> str:
    """ "x1, x2 or x3", or the ends of a long list."""
    names = [label.typed for label in labels]
    if len(names) > _MOST_LISTED:
        return f"{names[0]} to {names[-1]}"
    return f"{', '.join(names[:-1])} or {names[-1]}" if names[1:] else "".join(names)


def for_each(items: Sequence[Label]) -> str:
    """The words "for x1, x2, x3", or "for each of x1 to x9"."""
    names = [item.typed for item in items] or ["each"]
    return f"for {', '.join(names)}" if len(names) < 4 else f"for each of {names[0]} to {names[-1]}"


def beside_items(items: Sequence[Label], texts: Sequence[str]) -> str:
    """Markdown such as "A: true; B: false"."""
    return "; ".join(f"{item.shown}: {text}" for item, text in zip(items, texts, strict=True))


def row_labels(items: Sequence[Label], count: int) -> Sequence[Label]:
    """The items, or numbers for the rows of a list that has none."""
    return items if len(items) == count else numbered(count)


def in_a_formula(label: Label) -> str:
    shown = label.shown
    return shown.strip("$") if shown.startswith("$") else rf"\text{{{shown}}}"


class Labels:
    """A part's items or options. Lookups give positions from 0."""

    def __init__(self, labels: Sequence[Label], points: Sequence[Sequence[str]] = ()) -> None:
        self.labels = labels
        self._points = points if len(points) == len(labels) else [x.point for x in labels]

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def spellings(self) -> dict[str, int]:
        shown = {tidied(label.markdown): i for i, label in enumerate(self.labels) if label.markdown}
        return shown | {tidied(label.typed): i for i, label in enumerate(self.labels)}

    @cached_property
    def _keys(self) -> dict[str, int]:
        return {_key(name): index for name, index in self.spellings.items()}

    @cached_property
    def _texts(self) -> dict[str, list[int]]:
        texts: dict[str, list[int]] = {}
        for index, label in enumerate(self.labels):
            if label.text:
                texts.setdefault(_key(tidied(label.text)), []).append(index)
        return texts

    @property
    def has_numbers(self) -> bool:
        """Whether a bare number would be the text of one, and so cannot be a position."""
        return any(not re.search("[a-z]{2}", text.replace("frac", "")) for text in self._texts)

    @cached_property
    def _numbers(self) -> tuple[set[str], dict[int, int]]:
        """The words that may come before a number, and the position of each number."""
        found = [m for label in self.labels if (m := _NUMBERED.fullmatch(_key(label.typed)))]
        numbers = {int(match[2]): index for index, match in enumerate(found)}
        stems = {match[1] for match in found}
        if len(numbers) < len(self) or len(stems) != 1:
            return {"", "option", "point"}, {index + 1: index for index in range(len(self))}
        family = next((words for words in _FAMILIES if stems <= words), stems)
        return {"", *family, *(_FAMILIES[1] | {"k"} if stems == {""} else ())}, numbers

    @cached_property
    def _places(self) -> dict[Point, list[int]]:
        places: dict[Point, list[int]] = {}
        for index, point in enumerate(self._points):
            places.setdefault(tuple(map(read_stored, point)), []).append(index)
        return places

    def named(self, text: str) -> int | None:
        """Find the label that has this name, or this as all of its text."""
        if text in self.spellings:
            return self.spellings[text]
        key = _key(text)
        found = {*self._texts.get(key, ()), self._keys.get(key)} - {None}
        if len(found) > 1:
            raise InputError(f"{quoted(text)} could mean more than one option. Give its letter.")
        return found.pop() if found else None

    def called(self, text: str) -> int | None:
        """Find a label by its name, its number, or its number after a fitting word."""
        if (index := self.named(text)) is not None:
            return index
        words, numbers = self._numbers
        words = words - {""} if self.has_numbers else words
        match = _NUMBERED.fullmatch(_key(text))
        return numbers.get(int(match[2])) if match and match[1] in words else None

    def at(self, text: str) -> list[int]:
        """All those at the coordinates in `text`."""
        if any(self._points) and not text[:1].isalpha():
            with suppress(InputError):
                return self._places.get(read_point(text), [])
        return []

    def find(self, text: str) -> int:
        """Find the label that the text refers to in any way, as long as only one can be meant."""
        if (index := self.named(text)) is not None:
            return index
        index, placed = self.called(text), self.at(text)
        if index is not None and placed and index not in placed:
            first, second = self.labels[index].typed, self.labels[placed[0]].typed
            raise InputError(f"{quoted(text)} could mean {first} or {second}. Give the name.")
        if index is not None or placed:
            return placed[0] if index is None else index
        if inner := inside(text):
            with suppress(InputError):
                return self.find(inner)
        # "x3 (1,2)" must agree with itself.
        both = re.fullmatch(r"([A-Za-z]\w*) ?(\(.*\))", text)
        if both and (index := self.called(both[1])) is not None and index in self.at(both[2]):
            return index
        raise self.unknown(text)

    def starting(self, text: str) -> int:
        """Find a label as `find` does, or by the first letters of its name."""
        key = _key(text)
        begun = {index for name, index in self._keys.items() if name.startswith(key)}
        if key.isalpha() and len(begun) == 1 and self.named(text) is None:
            return begun.pop()
        return self.find(text)

    def unknown(self, text: str) -> InputError:
        return InputError(f"{quoted(text)} is not one of {listing(self.labels)}.")
