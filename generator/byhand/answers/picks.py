"""Answers that pick among names: choices, truths, selections and orders."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from byhand.answers.base import Answer, AnswerType, Chance
from byhand.answers.fields import TRUE_OR_FALSE, Form, rows_of
from byhand.answers.labels import Labels, beside_items, for_each, listing
from byhand.answers.lists import each_once, entries, first_of, none_twice, without_title, words
from byhand.errors import InputError, quoted
from byhand.maths.exact import leaves
from byhand.reading.text import inside, split
from byhand.record.problem import Label, Value
from byhand.writing.phrases import listed

_TRUTHS = dict.fromkeys(["t", "true", "y", "yes", "1", "✓", "✔"], True) | dict.fromkeys(
    ["f", "false", "n", "no", "0", "✗", "✘"], False
)
_NONE = Label("none", "None of these")
_OF_THEM = "(?: of (?:them|these|the above))?"
_NOTHING = re.compile(rf"(?i)(?:none|nothing|neither){_OF_THEM}\.?|")
_ALL = re.compile(f"(?i)all{_OF_THEM}")


def says_none(text: str) -> bool:
    return bool(_NOTHING.fullmatch(text.strip("{}[]() ")))


def _named(names: Sequence[str], options: Labels) -> set[int]:
    return {index for name in names if (index := options.named(name)) is not None}


def _choice(text: str, options: Labels) -> int:
    """Read an option's number, from 1. If both sides of "k = 3" name one, they must agree."""
    if (index := options.named(text)) is not None:
        return index + 1
    # As the paper lists it: "B)", perhaps with the option's words.
    lettered = re.match(r"\(?([A-Za-z])[).:](?:$| (?=.*[a-z]{3}))", text)
    if lettered and options.named(lettered[1]) is not None:
        rest = text[lettered.end() :]
        others = re.findall(r"\b(?:[A-Z]\b|[a-z](?=\)))", rest)
        found = _named(
            [lettered[1], rest, *(others if options.named(rest) is None else ())], options
        )
    else:
        *names, last = split(text, "[=:]")
        if not (found := _named(names, options)) & set(options.at(last)):
            found.add(options.find(last))
    if len(found) > 1:
        raise InputError(f"{quoted(text)} names more than one option. Give one.")
    return found.pop() + 1


def _truth(text: str) -> bool:
    if text.lower() not in _TRUTHS:
        raise InputError(f"{quoted(text)} is neither true nor false. Write T or F.")
    return _TRUTHS[text.lower()]


def _each_judged(text: str, items: Labels) -> tuple[bool | None, ...]:
    """Read a verdict on each item, as in "T F T", "T/F/T", "A: T, B: F" and "1) T 2) F"."""
    text = re.sub(r"(?i)(?<![^\s,;])(?:\(?(\w\d?)[.)] ?|(\d+))(?=[tfyn])", r"\1\2: ", text)
    # A dash is a blank where that makes the number right, and otherwise only parts two answers.
    spaced = re.sub(r"(?<=[A-Za-z]) ?[-/|] ?(?=[A-Za-z])", " ", text)
    forms = (re.sub(r" ?[/|] ?", ",", text), spaced)
    return tuple(
        first_of(
            partial(entries, form, len(items), _truth, "answer", items, True) for form in forms
        )
    )


def names_in(text: str, find: Callable[[str], int]) -> list[int]:
    """The positions that a list of any length names."""
    inner = inside(text)
    forms = [text] if inner is None else [inner, text]
    splits = [pieces for form in forms for pieces in words(form) if all(pieces)]
    return first_of(partial(lambda all: list(map(find, all)), pieces) for pieces in splits)


def _ticked(text: str, items: Labels, find: Callable[[str], int]) -> tuple[bool, ...]:
    bare = re.sub(r"(?i)^only | only$", "", without_title(text))
    if says_none(bare):
        return (False,) * len(items)
    if _ALL.fullmatch(bare) and items.named(bare) is None:
        return (True,) * len(items)
    ticked = names_in(bare, find)
    return tuple(index in ticked for index in range(len(items)))


def from_one(positions: Sequence[int | None]) -> tuple[int | None, ...]:
    return tuple(None if index is None else index + 1 for index in positions)


class _AmongOptions(AnswerType):
    """Each entry is the position of one of the part's options, from 1."""

    def shown(self, value: Any, *, named: bool = True, rounding: bool = True) -> str:
        names = [self.part.options[choice - 1].shown for choice in leaves(value)]
        is_by_item = self.part.items and isinstance(value, tuple)
        return beside_items(self.part.items, names) if is_by_item else ", ".join(names)

    def entries(self, value: Any, rounded: bool = False) -> list[str]:
        return [self.part.options[choice - 1].typed for choice in leaves(value)]


class Choice(_AmongOptions):
    """Stored as 2: one of the options."""

    def read(self, text: str, like: Value, points: Sequence[Value] = ()) -> Answer:
        return Answer(_choice(text, Labels(self.part.options)))

    def form(self, key: Value) -> Form:
        options = self.part.options
        return Form(rows_of([None], "pick", options), f"Type one of {listing(options)}.")


class Choices(_AmongOptions):
    """Stored as [1, 3, 1]: one of the options for each item."""

    def read(self, text: str, like: Value, points: Sequence[Value] = ()) -> Answer:
        items, find = Labels(self.part.items), Labels(self.part.options).starting
        return Answer(from_one(entries(text, len(items), find, "answer", items, worded=True)))

    def form(self, key: Value) -> Form:
        items, options = self.part.items, self.part.options
        guidance = f"Type {listing(options)} {for_each(items)}, with commas between."
        return Form(rows_of(items, "pick", options), guidance)


class Order(_AmongOptions):
    """Stored as [3, 1, 2]: all the options, each once, first to last."""

    def read(self, text: str, like: Value, points: Sequence[Value] = ()) -> Answer:
        options = Labels(self.part.options)
        text = ", ".join(split(without_title(text), "->|[<>]|,? then "))
        with suppress(InputError):
            found = entries(text, len(options), options.find, "name", worded=True)
            none_twice((index for index in found if index is not None), options)
            return Answer(from_one(found))
        each_once(named := names_in(text, options.find), options)
        return Answer(from_one(named))

    def form(self, key: Value) -> Form:
        places = [Label(f"Place {place}") for place in range(1, len(key) + 1)]
        guidance = f"Type all {len(places)} names from first to last, with commas between."
        return Form(rows_of(places, "pick", self.part.options), guidance, write_in=True)

    def near(self, rng: Chance, value: Any, attempt: int) -> Any:
        entries = list(value)
        a, b = rng.integer(0, len(entries) - 1), rng.integer(0, len(entries) - 1)
        entries[a], entries[b] = entries[b], entries[a]
        return tuple(entries)


class Truths(AnswerType):
    """Stored as [true, false]: true or false for each item."""

    def read(self, text: str, like: Value, points: Sequence[Value] = ()) -> Answer:
        """True or false for each item, or the names of the true ones."""
        items = Labels(self.part.items)

        def name(word: str) -> int:
            # "F", "1" or "1 2 1" is likelier a botched list of truths than a list of names.
            if word.lower() in _TRUTHS or word.isdigit():
                raise items.unknown(word)
            return items.find(word)

        readings: list[Callable[[], Any]]
        readings = [partial(_each_judged, text, items), partial(_ticked, text, items, name)]
        return Answer(first_of(readings))

    def shown(self, value: Any, *, named: bool = True, rounding: bool = True) -> str:
        return beside_items(self.part.items, ["true" if truth else "false" for truth in value])

    def form(self, key: Value) -> Form:
        guidance = f"Type T or F {for_each(self.part.items)}, in order; or name the true ones."
        return Form(rows_of(self.part.items, "pick", TRUE_OR_FALSE), guidance)

    def entries(self, value: Any, rounded: bool = False) -> list[str]:
        return ["T" if truth else "F" for truth in value]


class Selection(AnswerType):
    """Stored as [true, false]: which items to tick."""

    def read(self, text: str, like: Value, points: Sequence[Value] = ()) -> Answer:
        items = Labels(self.part.items)
        is_numbers = items.has_numbers and re.search(r"\d", text)
        # With six options, "A F" ticks two. It does not call A false.
        is_names = len(_named(pieces := text.split(), items)) == len(pieces) < len(items)
        if len(items) > 1 and items.named(text) is None and not (is_numbers or is_names):
            with suppress(InputError):
                truths = _each_judged(text, items)
                if set(truths) != {None}:
                    return Answer(tuple(map(bool, truths)))
        return Answer(_ticked(text, items, items.find))

    def shown(self, value: Any, *, named: bool = True, rounding: bool = True) -> str:
        pairs = zip(self.part.items, value, strict=True)
        return listed([item.shown for item, ticked in pairs if ticked] or ["none"])

    def form(self, key: Value) -> Form:
        items = self.part.items
        guidance = f"Type each of {listing(items)} that applies, with commas between; or none."
        # The last tick tells "none" from no answer.
        return Form(rows_of([*items, _NONE], "tick"), guidance)

    def entries(self, value: Any, rounded: bool = False) -> list[str]:
        pairs = zip([*self.part.items, _NONE], (*value, not any(value)), strict=True)
        return [item.typed * ticked for item, ticked in pairs]
