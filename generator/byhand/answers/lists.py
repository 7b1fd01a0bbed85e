"""Splitting a typed list into its entries, whether they are named or in order."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TypeVar

from byhand.answers.labels import Labels
from byhand.errors import InputError, quoted
from byhand.reading.text import GROUP, inside, masked, split, two_readings

T = TypeVar("T")

_COMMAS = r",? and |,? & |[,;]\n?|\n"
_WORD_GAPS = rf"(?:{_COMMAS}| )+"
_NAME = rf"[A-Za-z]+(?: ?\d+)?'?(?:\^2)?(?:{GROUP}(?:\^2)?(?= ?[:=]))?"
_OWN_NAME = re.compile(r"([a-z]+) ?(\d{0,4}) ?[:=]")
_BLANK = re.compile(r"[-?_]*")
# What the first of several boxes gives, when it holds commas and the others are empty.
_ONE_OR_ALL = re.compile(r"([-+]?\d+(?:,\d+)+)(?:; \?)+")
_FUNCTION = re.compile(r"(sqrt|exp|ln|log\d*|sigma|sigmoid)\(")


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
        # Right after a name comes its text, unless that is blank, as in "B: C: T".
        if starts and match.start() + (":" in match[1]) <= starts[-1][2]:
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


def none_twice(found: Iterable[int], items: Labels) -> set[int]:
    seen = set()
    for index in found:
        if index in seen:
            raise InputError(f"{items.labels[index].typed} comes twice. Give each once.")
        seen.add(index)
    return seen


def each_once(found: Iterable[int], items: Labels) -> None:
    seen = none_twice(found, items)
    for index, label in enumerate(items.labels):
        if index not in seen:
            raise InputError(f"{label.typed} is missing. Give all {len(items)}.")


def _by_name(named: list[tuple[int, str]], items: Labels, read: Callable[[str], T]) -> list[T]:
    none_twice((index for index, _ in named), items)
    texts = dict(named)
    return [read(texts.get(index, "")) for index in range(len(items))]


def without_title(text: str) -> str:
    """`text` without a name such as "centres =" before it."""
    title = re.match(rf"[A-Za-z][A-Za-z0-9 ']*(?:{GROUP})? ?[:=] ?", masked(text))
    return text[title.end() :] if title else text


def words(text: str) -> Iterator[list[str]]:
    """The ways to split a list of names: at commas, at spaces too, or as in "TFT" and "x1x2"."""
    yield split(text, _COMMAS)
    yield list(filter(None, split(text, _COMMAS)))
    yield list(filter(None, split(text, rf"{_WORD_GAPS}|(?<=\))(?=\()")))
    if re.fullmatch(r"[-?A-Za-z0-9 ]+", text):
        yield re.findall(r"[A-Za-z]\d+|\S", text)


def _numbers(text: str) -> Iterator[list[str]]:
    yield split(text, _COMMAS)
    yield split(text, rf"{_COMMAS}|(?<=[)\]}}]) ?(?=[(\[{{])")
    # In the rest, a comma is inside an entry: between coordinates, or a decimal comma.
    yield split(text, r";\n?|,?\n| and ")
    if all("," in piece for piece in split(text, ", ")):
        yield split(text, ", ")
    yield split(text, r"\s")


def _in_own_order(pieces: list[str]) -> list[str]:
    """Names of the student's own, as in "d2 = 5, d1 = 3" or "y = 1, x = 2", fix the order too."""
    names = [match for piece in pieces if (match := _OWN_NAME.match(piece.lower()))]
    stems = {name[1] for name in names}
    if len(names) < len(pieces) or not (len(stems) == 1 or stems <= {*"xyz"} or stems <= {*"abc"}):
        return pieces
    places = [(name[1], int(name[2] or 0)) for name in names]
    return [pieces[index] for index in sorted(range(len(pieces)), key=places.__getitem__)]


def _read_all(pieces: list[str], read: Callable[[str], T]) -> list[T]:
    return [read(piece) for piece in _in_own_order(pieces)]


def _forms(text: str) -> list[str]:
    """The list without its title, out of its brackets and in them."""
    bare = without_title(text)
    inner = inside(bare)
    if bare != text and len(split(text, "[=:]")) == len(split(text, _COMMAS)) + 1 > 2:
        # Every entry has a name, so the first is no title.
        return [text, bare]
    return [bare] if inner is None else [inner, bare]


def _splits(text: str, worded: bool) -> list[list[str]]:
    return [pieces for form in _forms(text) for pieces in (words if worded else _numbers)(form)]


def entry_count(text: str, worded: bool = False) -> int:
    """How many entries the list seems to have."""
    return next((len(each) for each in _splits(text.rstrip(",; "), worded) if len(each) > 1), 1)


def entries(
    text: str,
    count: int,
    read: Callable[[str], T],
    noun: str,
    items: Labels | None = None,
    worded: bool = False,
) -> list[T | None]:
    """`count` entries, with None for a blank. The count settles what commas and spaces mean."""

    def entry(piece: str) -> T | None:
        return None if _BLANK.fullmatch(piece) else read(piece)

    alone = _ONE_OR_ALL.fullmatch(inside(text) or text)
    if alone and alone[1].count(",") == count - 1:
        one, each = alone[1].replace(",", "." if count == 2 else ""), alone[1].replace(",", " and ")
        raise two_readings(alone[1], f"{one} in one box", f"{each} in a box each")
    whole, text = text, text.rstrip(",; ")
    readings: list[Callable[[], list[T | None]]] = []
    last_resorts: list[Callable[[], list[T | None]]] = []
    for form in dict.fromkeys([text, *_forms(text)]):
        if items and len(items) == count and (named := named_entries(form, items, worded)):
            # Names outrank order; but in "F T F", F need not be the name of a point.
            if len(named) > 1 and not worded:
                return _by_name(named, items, entry)
            by_name = partial(_by_name, named, items, entry)
            (readings if len(named) >= count else last_resorts).append(by_name)
    splits = [*_splits(text, worded), split(whole, _COMMAS)]
    readings += [partial(_read_all, pieces, entry) for pieces in splits if len(pieces) == count]
    if not (readings := readings + last_resorts):
        nouns = noun if count == 1 else f"{noun}s"
        raise InputError(f"Give {count} {nouns}; {quoted(text)} has {entry_count(text, worded)}.")
    return first_of(readings)
