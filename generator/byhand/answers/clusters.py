"""Clusters, typed as a number for each point, or as sets of points."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import permutations
from typing import Any

from byhand.answers.base import Answer, AnswerType
from byhand.answers.fields import Form, rows_of
from byhand.answers.labels import Labels, for_each, in_a_formula
from byhand.answers.lists import each_once, entries, first_of, named_entries, without_title
from byhand.answers.picks import from_one, names_in
from byhand.errors import InputError, quoted
from byhand.maths.points import members, renumbered
from byhand.reading.text import GROUP, inside, masked, split
from byhand.record.problem import Value
from byhand.writing.names import numbered, subscripted
from byhand.writing.phrases import group, listed

# The most clusters whose numberings are all tried.
MOST_RENUMBERED = 5


def _one_each(text: str, items: Labels, options: Labels, any_names: bool) -> Answer:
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
        return Answer(from_one(found), numbered=False)
    return Answer(from_one(found))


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


def _as_sets(text: str, items: Labels, options: Labels, any_names: bool) -> Answer:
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
    return Answer(found, numbered=is_numbered)


def _clusters(text: str, items: Labels, options: Labels, any_names: bool) -> Answer:
    """Read a clustering. With `any_names`, the clusters may be called 0, 1 or a, b as well."""
    readings = [_one_each, _as_sets]
    bare = without_title(text)
    if re.search(r"[(\[{|]", inside(bare) or bare) or re.match(r"(?i)c(luster)? ?\d+ ?[:=]", text):
        readings.reverse()
    return first_of(partial(reading, text, items, options, any_names) for reading in readings)


def numberings(value: Sequence[int], count: int) -> list[tuple[int, ...]]:
    """Number the groups from 1 to `count` in each possible way."""
    orders = permutations(range(1, count + 1))
    return [tuple(order[cluster - 1] for cluster in renumbered(value)) for order in orders]


class Assignment(AnswerType):
    """Stored as [1, 1, 2]: a cluster for each item, numbered by the question."""

    _any_names = False

    def read(self, text: str, like: Value, points: Sequence[Value] = ()) -> Answer:
        items, options = Labels(self.part.items, points), Labels(self.part.options)
        return _clusters(text, items, options, self._any_names)

    def compare(self, answer: Answer, value: Any, rough: bool = False) -> list[bool | None]:
        """Sets with no numbers on them get those that suit the student best."""
        count, compare = max(len(self.part.options), *value), super().compare
        if answer.numbered:
            return compare(answer, value)
        if not answer.blanks and renumbered(answer.value) == renumbered(value):
            return [True] * len(value)
        ways = numberings(value, count) if count <= MOST_RENUMBERED else [value]
        return max((compare(answer, way) for way in ways), key=lambda found: found.count(True))

    def remark(self, answer: Answer, key: Any) -> str:
        if renumbered(answer.value) == renumbered(key):
            return "The groups are right, but not their numbers. Number them as the question does."
        return ""

    def _sets(self, value: Sequence[int], count: int) -> list[str]:
        names = [in_a_formula(item) for item in self.part.items]
        return [group(names[index] for index in cluster) for cluster in members(value, count)]

    def shown(self, value: Any, *, named: bool = True, rounding: bool = True) -> str:
        sets = self._sets(value, len(self.part.options))
        named_sets = zip(subscripted("C", "C", len(sets)), sets, strict=True)
        return listed(f"${name.tex}={text}$" for name, text in named_sets)

    def form(self, key: Value) -> Form:
        options = self.part.options or numbered(len(key))
        how = "with commas between, or sets: C1={...} C2={...}"
        guidance = f"Type a cluster number {for_each(self.part.items)} {how}"
        return Form(
            rows_of(self.part.items, "pick", options),
            guidance,
            write_in=True,
            options_are="Cluster",
        )


class Groups(Assignment):
    """An assignment to clusters in which any numbering of them is right."""

    _any_names = True

    def form(self, key: Value) -> Form:
        first = self.part.items[0].typed if self.part.items else "A"
        guidance = f"Type each group in braces, in any order: {{{first}, ...}} {{...}}"
        return super().form(key)._replace(guidance=guidance, up_to="renaming")

    def compare(self, answer: Answer, value: Any, rough: bool = False) -> list[bool | None]:
        return [None if answer.blanks else self.alike(answer.value, value)]

    def alike(self, a: Any, b: Any) -> bool:
        return renumbered(a) == renumbered(b)

    def shown(self, value: Any, *, named: bool = True, rounding: bool = True) -> str:
        return listed(f"${text}$" for text in self._sets(renumbered(value), len(set(value))))
