"""Reading answers that pick among names: choices, truths, selections and orders."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from byhand.answers.labels import Labels
from byhand.answers.lists import each_once, entries, first_of, without_title, words
from byhand.errors import InputError, quoted
from byhand.reading.text import inside, split

_TRUTHS = dict.fromkeys(["t", "true", "y", "yes", "1", "✓", "✔"], True) | dict.fromkeys(
    ["f", "false", "n", "no", "0", "✗", "✘"], False
)
_NOTHING = ("", "none", "nothing", "neither", "none of them")


def choice(text: str, options: Labels) -> int:
    """From 1. In "k = 3" or "x3 = (1,2)", the sides that name an option must agree."""
    if (index := options.named(text)) is not None:
        return index + 1
    # As the paper lists it: "B)", perhaps with the option's words.
    lettered = re.match(r"\(?([A-Za-z])[).:](?:$| (?=.*[a-z]{3}))", text)
    if lettered and (index := options.named(lettered[1])) is not None:
        return index + 1
    *names, last = split(text, "[=:]")
    found = {index for name in names if (index := options.named(name)) is not None}
    if not found & set(options.at(last)):
        found.add(options.find(last))
    if len(found) > 1:
        raise InputError(f"{quoted(text)} names more than one option. Give one.")
    return found.pop() + 1


def choices(text: str, items: Labels, options: Labels) -> tuple[int, ...]:
    found = entries(text, len(items), options.starting, "answer", items, worded=True)
    return tuple(index + 1 for index in found)


def _truth(text: str) -> bool:
    if text.lower() not in _TRUTHS:
        raise InputError(f"{quoted(text)} is neither true nor false. Write T or F.")
    return _TRUTHS[text.lower()]


def _each_judged(text: str, items: Labels) -> tuple[bool, ...]:
    """As in "T F T", "T/F/T", "A: T, B: F" and "1) T 2) F"."""
    text = re.sub(r"(?i)(?<![^\s,;])(?:\(?(\w\d?)[.)] ?|(\d+))(?=[tfyn])", r"\1\2: ", text)
    text = re.sub(r"(?<=[A-Za-z]) ?[-/|] ?(?=[A-Za-z])", " ", text)
    return tuple(entries(text, len(items), _truth, "answer", items, worded=True))


def names_in(text: str, find: Callable[[str], int]) -> list[int]:
    """The positions that a list of any length names."""
    inner = inside(text)
    forms = [text] if inner is None else [inner, text]
    splits = [pieces for form in forms for pieces in words(form)]
    return first_of(partial(lambda all: list(map(find, all)), pieces) for pieces in splits)


def _ticked(text: str, items: Labels, find: Callable[[str], int]) -> tuple[bool, ...]:
    bare = re.sub(r"(?i)^only | only$", "", without_title(text))
    if bare.strip("{}[]() ").lower() in _NOTHING:
        return (False,) * len(items)
    if bare.lower() in ("all", "all of them"):
        return (True,) * len(items)
    ticked = names_in(bare, find)
    return tuple(index in ticked for index in range(len(items)))


def selection(text: str, items: Labels) -> tuple[bool, ...]:
    if len(items) > 1 and items.named(text) is None:
        with suppress(InputError):
            return _each_judged(text, items)
    return _ticked(text, items, items.find)


def truths(text: str, items: Labels) -> tuple[bool, ...]:
    """True or false for each item, or the names of the true ones."""

    def name(word: str) -> int:
        # "F", "1" or "1 2 1" is likelier a botched list of truths than a list of names.
        if word.lower() in _TRUTHS or word.isdigit():
            raise items.unknown(word)
        return items.find(word)

    return first_of([partial(_each_judged, text, items), partial(_ticked, text, items, name)])


def order(text: str, options: Labels) -> tuple[int, ...]:
    found = names_in(", ".join(split(without_title(text), "->|[<>]|,? then ")), options.find)
    each_once(found, options)
    return tuple(index + 1 for index in found)
