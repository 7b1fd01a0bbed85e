"""Inputs that refer to the given points by name: "A1, A4", "x3", or clusters as "{A, B} {C}"."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from byhand.errors import InputError, quoted
from byhand.maths.exact import Point
from byhand.reading.points import read_numbers, read_point, read_points
from byhand.reading.text import GROUP, inside, masked, split, tidied

_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*")
_TITLE = re.compile(r"(?:\b(?:cluster ?|mu|[A-Za-z]) ?\d+|\b[A-Za-z]+) ?[=:] ?", re.IGNORECASE)


class Named(NamedTuple):
    """The points that were given."""

    points: tuple[Point, ...] = ()
    names: tuple[str, ...] = ()

    def place(self, name: str) -> int:
        """Return a named point's place, from 0. Any point may also be called x1, x2 and so on."""
        names = [known.lower() for known in self.names]
        if not any(re.fullmatch(r"x\d+", known) for known in names):
            names += [f"x{number}" for number in range(1, len(names) + 1)]
        if name.lower() not in names:
            shown = (
                self.names if len(self.names) <= 12 else (*self.names[:3], "...", self.names[-1])
            )
            raise InputError(
                f"There is no point {quoted(name)}. The points are {', '.join(shown)}."
            )
        return names.index(name.lower()) % len(self.names)


def _names(raw: Any, given: Named) -> list[str]:
    """The names in `raw`, if it holds nothing else."""
    if isinstance(raw, list | tuple) and all(isinstance(word, str) for word in raw):
        raw = ", ".join(raw)
    if not isinstance(raw, str) or not given.points:
        return []
    words = re.findall(r"[^\s,;&(){}\[\]]+", _TITLE.sub("", tidied(raw)))
    words = [word.rstrip(".") for word in words if word != "and"]
    return words if all(map(_NAME.fullmatch, words)) else []


def points_by_name(raw: Any, given: Named) -> Any:
    if names := _names(raw, given):
        return [given.points[given.place(name)] for name in names]
    pieces = split(tidied(raw), "[,;]") if isinstance(raw, str) and given.points else []
    if any(map(_NAME.fullmatch, pieces)) and all(_NAME.fullmatch(p) or inside(p) for p in pieces):
        # Some by name and some by their coordinates.
        return [p if inside(p) else given.points[given.place(p)] for p in pieces]
    if isinstance(raw, str) and "\n" in raw.strip() and given.points:
        # The points settle whether a line such as 1,5 is one number or two.
        lines = raw.split()
        if all(re.fullmatch(r"-?\d+,\d+", line) for line in lines):
            return [
                line.split(",") if given.points[0][1:] else [line.replace(",", ".")]
                for line in lines
            ]
    return raw


def point_by_name(raw: Any, given: Named) -> Any:
    names = _names(raw, given)
    return given.points[given.place(names[0])] if len(names) == 1 else raw


def number_by_name(raw: Any, given: Named) -> Any:
    names = _names(raw, given)
    if len(names) == 1:
        return given.place(names[0]) + 1
    if given.points and (isinstance(raw, list | tuple) or re.search(r"[(\[]|\d, ?-?\d", str(raw))):
        # The point is given by its coordinates.
        point = read_point(raw)
        numbers = [number for number, known in enumerate(given.points, 1) if known == point]
        if len(numbers) != 1:
            fault = "More than one point is at" if numbers else "No point is at"
            raise InputError(f"{fault} ({', '.join(map(str, point))}). Give its name or number.")
        return numbers[0]
    return raw


def _sets(raw: str) -> list[str]:
    """The inside of each set in "{A, B}, {C}" or "C1: A, B; C2: C"; none for a plain list."""
    text = tidied(raw)
    text = inside(text) or text
    outline = masked(text)
    groups = [text[m.start() + 1 : m.end() - 1] for m in re.finditer(GROUP, outline)]
    if len(_TITLE.findall(outline)) > 1:
        titled = (piece.strip(" ,;\n") for piece in _TITLE.split(text)[1:])
        return [piece if piece[:1] == "(" else inside(piece) or piece for piece in titled]
    if groups[1:]:
        return groups
    pieces = re.split(r"[;|\n]", text)
    has_names = all(_NAME.match(piece.strip()) for piece in pieces)
    return pieces if pieces[1:] and has_names and not re.fullmatch(r"(?:[Cc]\d+\W*)+", text) else []


def _clusters(places: Sequence[Sequence[int]], given: Named) -> list[int]:
    found: dict[int, int] = {}
    for cluster, members in enumerate(places, 1):
        for place in members:
            if place in found:
                raise InputError(f"{given.names[place]} is listed twice. Put it in one cluster.")
            found[place] = cluster
    if lacking := [name for place, name in enumerate(given.names) if place not in found]:
        raise InputError(f"{lacking[0]} is in no cluster. List every point.")
    return [found[place] for place in range(len(given.names))]


def _by_value(sets: Sequence[str], given: Named) -> list[int]:
    free = dict(enumerate(given.points))
    places: list[list[int]] = []
    for members in sets:
        places.append([])
        for point in read_points(members):
            place = next((place for place, known in free.items() if known == point), None)
            if place is None:
                shown = ", ".join(map(str, point))
                raise InputError(f"({shown}) is not among the points, or is listed twice.")
            places[-1].append(place)
            del free[place]
    return _clusters(places, given)


def _from_sets(sets: Sequence[str], given: Named) -> list[int]:
    named = [_names(members, given) for members in sets]
    if all(named):
        return _clusters([list(map(given.place, names)) for names in named], given)
    by_number = None
    with suppress(InputError):
        numbers = [read_numbers(members) for members in sets]
        if sorted(n for members in numbers for n in members) == list(
            range(1, len(given.names) + 1)
        ):
            by_number = _clusters([[int(n) - 1 for n in members] for members in numbers], given)
    try:
        by_value = _by_value(sets, given)
    except InputError:
        if by_number:
            return by_number
        raise
    if by_number and by_number != by_value:
        raise InputError("The sets could hold the points' values or their numbers. Write x1, x2.")
    return by_value


def clusters_by_name(raw: Any, given: Named) -> Any:
    """Each point's cluster from 1, where clusters are sets, "C1, C2", or numbered from 0."""
    if isinstance(raw, str):
        if given.points and (sets := _sets(raw)):
            return _from_sets(sets, given)
        if re.fullmatch(r"\W*(?:[Cc]\d+\W*)+", tidied(raw)):
            raw = re.findall(r"\d+", tidied(raw))
    numbers = read_numbers(raw)
    return [number + 1 for number in numbers] if min(numbers) == 0 else raw
