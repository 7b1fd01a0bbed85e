"""Dealing versions by seat, so that neighbours get different ones."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from byhand.errors import quoted

if TYPE_CHECKING:
    from byhand.papers.roster import Roster

# Headings of a roster, without case, spaces or punctuation.
_SEATS = ("seat", "seatno", "seatnumber", "desk", "deskno", "desknumber")
_ROWS = ("row", "seatrow")
_ROOMS = ("room", "hall", "venue", "session", "sitting")
# How much it matters that two students differ. Each outweighs all of those after it.
_BESIDE, _IN_LINE, _DIAGONAL = 100, 10, 1

# A run of letters or of digits, after its length, so that 9 comes before 10 and Z before AA.
_Word: TypeAlias = tuple[int, str]


class Seat(NamedTuple):
    """Seat "B-12" is place 12 of row B, "12C" is place C of row 12, and "7" has no row."""

    room: tuple[str, ...]
    row: tuple[_Word, ...]
    place: _Word


def _words(text: str) -> list[_Word]:
    words = (word.lstrip("0") for word in re.findall(r"\d+|[^\W\d_]+", text.casefold()))
    return [(len(word), word) for word in words]


def seats_on(roster: "Roster | None") -> dict[str, Seat]:
    """Return the seat of each student who has one, by id."""
    from byhand.reading.grid import heading_key

    if not roster:
        return {}
    numbers, rows, rooms = (
        [roster.column(cell) for cell in roster.header.cells if heading_key(cell) in known]
        for known in (_SEATS, _ROWS, _ROOMS)
    )
    seats = {}
    for id, number in numbers[0].items() if numbers else ():
        if _words(number):
            *row, place = _words(" ".join([*(column[id] for column in rows), number]))
            seats[id] = Seat(tuple(column[id].casefold() for column in rooms), tuple(row), place)
    return seats


def _pairs(seats: Mapping[str, Seat]) -> Iterator[tuple[str, str, int]]:
    """Yield each two neighbours, and how much it matters. Empty seats and rows part nobody."""
    rows = defaultdict(list)
    for id in sorted(seats, key=seats.__getitem__):
        rows[seats[id].room, seats[id].row].append(id)
    for ids in rows.values():
        yield from ((left, right, _BESIDE) for left, right in pairwise(ids))
    for ((room, _), front), ((next_room, _), behind) in pairwise(rows.items()):
        places = [seats[id].place for id in front]
        for id in behind if room == next_room else ():
            place = seats[id].place
            start, end = max(bisect_left(places, place) - 1, 0), bisect_right(places, place) + 1
            for other in front[start:end]:
                yield id, other, _IN_LINE if seats[other].place == place else _DIAGONAL


def seated_versions(
    seats: Mapping[str, Seat],
    versions: Sequence[str],
    printed: Mapping[str, str],
    notify: Callable[[str], None],
) -> dict[str, str]:
    """Return each seated student's version by id. Those that are `printed` already stay."""
    if not (seats and versions[1:]):
        return dict(printed)
    pairs, neighbours = list(_pairs(seats)), defaultdict(list)
    for one, other, weight in pairs:
        neighbours[one].append((other, weight))
        neighbours[other].append((one, weight))
    dealt, counts = dict(printed), Counter(printed.values())
    for id in sorted(seats.keys() - printed.keys(), key=lambda id: (seats[id], id)):
        clashes = Counter[str | None]()
        for other, weight in neighbours[id]:
            clashes[dealt.get(other)] += weight
        dealt[id] = min((clashes[own], counts[own], own) for own in versions)[-1]
        counts[dealt[id]] += 1
    notify("Versions are dealt by seat, so that neighbours differ.")
    beside = [(one, other) for one, other, weight in pairs if weight == _BESIDE]
    for one, other in beside:
        names = f"{quoted(one)} and {quoted(other)}"
        if seats[one] == seats[other]:
            notify(f"{names} have one seat. If they are in two rooms, add a column headed Room.")
            break
        if dealt[one] == dealt[other] and not {one, other} <= printed.keys():
            notify(f"{names} sit side by side with version {dealt[one]}. Move one of them.")
    return dealt
