"""Splitting a typed list into its entries, whether they are named or in order."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TypeVar

from byhand.errors import InputError, quoted
from byhand.marking.labels import Labels
from byhand.reading.text import GROUP, inside, masked, split

T = TypeVar("T")

_COMMAS = r",? and |,? & |[,;]\n?|\n"
_WORD_GAPS = rf"(?:{_COMMAS}| )+"
_NAME = rf"[A-Za-z]+(?: ?\d+)?'?(?:\^2)?(?:{GROUP}(?:\^2)?(?= ?[:=]))?"
_FUNCTION = re.compile(r"(sqrt|exp|ln|log\d*)\(")


def first_of(readings: Iterable[Callable[[], T]]) -> T:
    """The first reading that works. If none does, the first one's message stands."""
    errors = []
    for reading in readings:
        try:
            return reading()
        except InputError as error:
            errors.append(error)
    raise errors[0]


def _item(name: str, items: Labels) -> int | None:
    """The item in "x2", "centre 2" or "P(x2)"."""
    index = items.called(name.rstrip("'"))
    argument = re.search(r"\((.*)\)", name)
    if index is None and argument and not _FUNCTION.match(name):
        return items.called(argument[1])
    return index


def named_entries(text: str, items: Labels, spaced: bool = False) -> list[tuple[int, str]]:
    """The items and their texts in "x1: 3, x2 = 4"; none unless `text` starts with an item.

    With `spaced`, a space will do between an item and its text.
    """
    unusual = [name for name in items.spellings if not name.isalnum() and name.isprintable()]
    own = "".join(f"{_outline(name)}|" for name in sorted(unusual, key=len, reverse=True))
    link = r" ?(?:[:=]|->) ?| is | ?(?=[(\[{])" + "| " * spaced
    pattern = rf"(?<![^\s,;)\]}}])(?=(({own}{_NAME})(?:{link})|(\d+) ?(?::|->) ?))"
    starts: list[tuple[int, int, int]] = []
    for match in re.finditer(pattern, masked(text)):
        if starts and match.start() <= starts[-1][2]:
            continue
        index = _item(text[slice(*match.span(2 if match[2] else 3))], items)
        if index is not None:
            starts.append((index, match.start(), match.end(1)))
    if not starts or starts[0][1]:
        return []
    ends = [start for _, start, _ in starts[1:]] + [len(text)]
    return [
        (index, re.sub(r"[,;|\s]*(?: and| &)?\s*$", "", text[start:end]).strip())
        for (index, _, start), end in zip(starts, ends, strict=True)
    ]


def _outline(name: str) -> str:
    try:
        return re.escape(masked(name))
    except InputError:
        return re.escape(name)


def each_once(found: Iterable[int], items: Labels) -> None:
    seen = set()
    for index in found:
        if index in seen:
            raise InputError(f"{items.labels[index].typed} comes twice. Give each once.")
        seen.add(index)
    for index, label in enumerate(items.labels):
        if index not in seen:
            raise InputError(f"{label.typed} is missing. Give all {len(items)}.")


def _by_name(named: list[tuple[int, str]], items: Labels, read: Callable[[str], T]) -> list[T]:
    each_once((index for index, _ in named), items)
    return [read(text) for _, text in sorted(named)]


def without_title(text: str) -> str:
    """`text` without a name such as "centres =" before it."""
    title = re.match(rf"[A-Za-z][A-Za-z0-9 ']*(?:{GROUP})? ?[:=] ?", masked(text))
    return text[title.end() :] if title else text


def words(text: str) -> Iterator[list[str]]:
    """The ways to split a list of names: at commas, at spaces too, or as in "TFT" and "x1x2"."""
    yield list(filter(None, split(text, _COMMAS)))
    yield list(filter(None, split(text, rf"{_WORD_GAPS}|(?<=\))(?=\()")))
    if re.fullmatch(r"[A-Za-z0-9 ]+", text):
        yield re.findall(r"[A-Za-z]\d+|\w", text)


def _numbers(text: str) -> Iterator[list[str]]:
    yield split(text, _COMMAS)
    yield split(text, rf"{_COMMAS}|(?<=[)\]}}]) ?(?=[(\[{{])")
    # In the rest, a comma is inside an entry: between coordinates, or a decimal comma.
    yield split(text, r";\n?|,?\n| and ")
    if all("," in piece for piece in split(text, ", ")):
        yield split(text, ", ")
    yield split(text, r"\s")


def _read_all(pieces: list[str], read: Callable[[str], T]) -> list[T]:
    return [read(piece) for piece in pieces]


def entries(
    text: str,
    count: int,
    read: Callable[[str], T],
    noun: str,
    items: Labels | None = None,
    worded: bool = False,
) -> list[T]:
    """`count` entries. Knowing how many there are settles what commas and spaces mean."""
    text = text.rstrip(",; ")
    readings: list[Callable[[], list[T]]] = []
    bare = without_title(text)
    inner = inside(bare)
    forms = [bare] if inner is None else [inner, bare]
    for form in dict.fromkeys([text, *forms]):
        if items and len(items) == count and (named := named_entries(form, items, worded)):
            # Names outrank order; but in "F T F", F need not be the name of a point.
            if len(named) > 1 and not worded:
                return _by_name(named, items, read)
            readings.append(partial(_by_name, named, items, read))
    splits = [pieces for form in forms for pieces in (words if worded else _numbers)(form)]
    readings += [partial(_read_all, pieces, read) for pieces in splits if len(pieces) == count]
    if not readings:
        found = next((len(pieces) for pieces in splits if len(pieces) > 1), 1)
        nouns = noun if count == 1 else f"{noun}s"
        raise InputError(f"Give {count} {nouns}; {quoted(text)} has {found}.")
    return first_of(readings)
