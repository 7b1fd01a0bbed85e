"""Reading clusters: as a number for each point, or as sets of points."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from byhand.answers.labels import Labels
from byhand.answers.lists import each_once, entries, first_of, named_entries, without_title
from byhand.answers.picks import names_in
from byhand.errors import InputError, quoted
from byhand.maths.points import renumbered
from byhand.reading.text import GROUP, inside, masked, split
from byhand.writing.names import numbered


class Clusters(NamedTuple):
    assignment: tuple[int, ...]
    # False for sets that stand in any order, with no numbers on them.
    numbered: bool


def _one_each(text: str, items: Labels, options: Labels, any_names: bool) -> Clusters:
    def name(word: str) -> int:
        if not re.fullmatch(r"[A-Za-z]?\d{0,2}", word) or items.named(word) is not None:
            raise options.unknown(word)
        return names.setdefault(word.lower(), len(names))

    try:
        found = entries(text, len(items), options.find, "cluster number", items, worded=True)
    except InputError:
        if not any_names:
            raise
        names: dict[str, int] = {}
        found = entries(text, len(items), name, "cluster number", items, worded=True)
        return Clusters(renumbered(found), False)
    return Clusters(tuple(index + 1 for index in found), True)


def _sets(text: str, clusters: Labels) -> tuple[list[tuple[int, str]], bool]:
    """Each set's position and text, and whether the student gave those positions."""
    if named := named_entries(text, clusters):
        return named, True
    text = without_title(text)
    inner = inside(text)
    if inner and re.search(rf"[|;]|[\[{{]|{GROUP}", masked(inner)):
        is_one_set = text[0] == "{" and not re.search(r"[|;\[{]", inner)
        if not is_one_set:
            return _sets(inner, clusters)
    if re.search(r"[|;\n]| / ", masked(text)):
        return list(enumerate(filter(None, split(text, r",?[|;\n]| / ")))), False
    pieces = split(text, r"(?<=[)\]}])(?:,? and |[, ]*)")
    return list(enumerate(filter(None, pieces))), False


def _filled(
    sets: Sequence[tuple[int, str]], items: Labels, find: Callable[[str], list[int]]
) -> tuple[int, ...]:
    placed: list[tuple[int, int]] = []
    taken: set[int] = set()

    def first(word: str) -> int:
        if not (found := find(word)):
            raise items.unknown(word)
        words[found[0]] = found
        return found[0]

    words: dict[int, list[int]] = {}
    for cluster, text in sets:
        if text.strip("{}[]() ").lower() in ("", "empty", "none"):
            continue
        for index in names_in(text, first):
            # Points that coincide are taken in turn.
            free = next((twin for twin in words[index] if twin not in taken), index)
            taken.add(free)
            placed.append((free, cluster + 1))
    each_once((index for index, _ in placed), items)
    return tuple(cluster for _, cluster in sorted(placed))


def _as_sets(text: str, items: Labels, options: Labels, any_names: bool) -> Clusters:
    def by_name(word: str) -> list[int]:
        index = items.called(word)
        return [] if index is None else [index]

    def either(word: str) -> list[int]:
        return by_name(word) if word[:1].isalpha() else items.at(word) or by_name(word)

    clusters = Labels(numbered(len(items))) if any_names else options
    sets, is_numbered = _sets(text, clusters)
    if len({cluster for cluster, _ in sets}) < len(sets):
        raise InputError(f"A cluster comes twice in {quoted(text)}. Give each once.")
    if len(sets) == 1 and not is_numbered and not text.endswith("}"):
        raise InputError(f"Put each cluster of {quoted(text)} in braces.")
    if len(sets) > len(clusters):
        raise InputError(f"Give {len(clusters)} clusters; {quoted(text)} has {len(sets)}.")
    found = first_of(partial(_filled, sets, items, find) for find in (either, by_name))
    # On a number line, {1, 2} {3} may list values or positions.
    other = found
    with suppress(InputError):
        other = _filled(sets, items, by_name)
    if other != found:
        raise InputError(
            f"The numbers in {quoted(text)} could be values or positions. "
            f"Use names, such as {items.labels[0].typed}."
        )
    return Clusters(found, is_numbered)


def clusters(text: str, items: Labels, options: Labels, any_names: bool) -> Clusters:
    """With `any_names`, the question fixes no numbering, so 0, 1 or a, b will do as well."""
    readings = [_one_each, _as_sets]
    bare = without_title(text)
    if re.search(r"[(\[{|]", inside(bare) or bare) or re.match(r"(?i)c(luster)? ?\d+ ?[:=]", text):
        readings.reverse()
    return first_of(partial(reading, text, items, options, any_names) for reading in readings)
