"""The table that a web form gives: who sent each row, when, and any hand-in pasted into it."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from byhand.errors import quoted
from byhand.formats.homework.hand_in import holds_hand_in
from byhand.formats.pages.sheets import student
from byhand.formats.responses.columns import ID_HEADINGS
from byhand.reading.grid import Row, Table, heading_key
from byhand.record.run import Record
from byhand.results.accounts import Account, Directory
from byhand.results.lateness import Arrival, Deadline
from byhand.results.names import agree
from byhand.results.pieces import Piece
from byhand.results.sources.uploads import Upload, upload_of
from byhand.results.times import column_of_times, looks_like_a_time

NAME_HEADINGS = ("name", "full name", "student name", "student")
_NOT_A_HAND_IN = "It is not the text that a paper's Hand in button gives, or has lost its start."
# Each of these is matched against a heading without its case, spaces or punctuation.
_ID = re.compile(rf"(whatis)?(your)?({'|'.join(map(heading_key, ID_HEADINGS))}|username)\d?")
_NAME = re.compile(rf"(whatis)?(your)?({'|'.join(map(heading_key, NAME_HEADINGS))})\d?")
_PART_OF_NAME = re.compile(r"(your)?(first|given|last|family|sur)name")
_ADDRESS = re.compile(r"(whatis)?(your)?e?mail(address)?")
_TIME = re.compile(r"timestamp|completiontime|lastmodifiedsubmission|submi\w*(at|on|date|time)")


class Senders(NamedTuple):
    """The columns that say who sent a row, and when."""

    ids: list[int]
    # The whole name, or its parts.
    names: list[int]
    time: int | None
    # What the form keeps for itself, such as a response's number.
    others: list[int]

    @property
    def places(self) -> list[int]:
        return [*self.ids, *self.names, *self.others]

    def account(self, row: Row) -> Account:
        ids = tuple(x for x in map(row.cell, self.ids) if x not in ("", "anonymous"))
        return Account(name=" ".join(" ".join(map(row.cell, self.names)).split()), ids=ids)

    def times(self, table: Table, rows: Sequence[Row], needs_dates: bool) -> list[datetime | None]:
        return column_of_times([row.cell(self.time) for row in rows], str(table.path), needs_dates)


def senders_in(header: Row, rows: Sequence[Row], answers: Sequence[int]) -> Senders:
    """Find the columns among those that are not `answers`."""
    keys = {place: heading_key(x) for place, x in enumerate(header.cells) if place not in answers}
    cells = {
        place: [x for row in rows if (x := row.cell(place)) not in ("", "-")] for place in keys
    }
    keys = {place: key for place, key in keys.items() if cells[place]}

    def headed(pattern: re.Pattern[str]) -> list[int]:
        return [place for place, key in keys.items() if pattern.fullmatch(key)]

    times = [place for place in keys if all(map(looks_like_a_time, cells[place]))]
    # Microsoft Forms starts with a response's number, and when it was begun and sent.
    is_numbered = times[:2] == [1, 2]
    time = next(iter(headed(_TIME) or (times[1:] if is_numbered else times)), None)
    emails = [x for x, key in keys.items() if "mail" in key or all("@" in c for c in cells[x])]
    ids = sorted({*headed(_ID), *emails} - ({0} if is_numbered else set()))
    names = headed(_NAME)[:1] or headed(_PART_OF_NAME)
    others = [*times, *([0] if is_numbered else []), *([] if time is None else [time])]
    return Senders(ids, names, time, others)


def _may_hold_hand_in(cell: str) -> bool:
    return len(cell) > 40 and holds_hand_in(cell)


def has_pastes(table: Table) -> bool:
    return any(_may_hold_hand_in(cell) for row in table.rows for cell in row.cells)


def _asks_who(heading: str) -> bool:
    key = heading_key(heading)
    return any(pattern.fullmatch(key) for pattern in (_ID, _NAME, _PART_OF_NAME, _ADDRESS))


def _without(row: Row, places: Collection[int]) -> Row:
    return Row(row.number, tuple("" if at in places else x for at, x in enumerate(row.cells)))


def uploads_in(table: Table, needs_dates: bool) -> Iterator[Upload]:
    """Yield what each row has in the columns that hand-ins were pasted into."""
    pasted = {
        row.number: {place for place, cell in enumerate(row.cells) if _may_hold_hand_in(cell)}
        for row in table.rows
    }
    used = sorted(set[int]().union(*pasted.values()))
    first = next(index for index, row in enumerate(table.rows) if pasted[row.number])
    # The first row that is as wide as the pastes. A title is narrower.
    above = (row for row in table.rows[:first] if len(row.cells) > used[0] and row.cells[1:])
    header = next(above, table.rows[first - 1] if first else Row(0, ()))
    # One student's paste into the box for their name must not hide who everyone is.
    places = [place for place in used if not _asks_who(header.cell(place))]
    texts = {
        row.number: " ".join(map(row.cell, sorted({*places, *pasted[row.number]})))
        for row in table.rows
        if row.number > header.number and row.cells != header.cells
    }
    rows = [_without(x, pasted[x.number]) for x in table.rows if texts.get(x.number, "").strip()]
    senders = senders_in(header, rows, places)
    for row, time in zip(rows, senders.times(table, rows, needs_dates), strict=True):
        text = texts[row.number]
        upload = upload_of(senders.account(row), f"Row {row.number}", text)
        fault = upload.fault or ("" if upload.hand_in else _NOT_A_HAND_IN)
        yield upload._replace(fault=fault, order=time, arrival=Arrival(time), row=row.number)


def _latest(rows: list[tuple[Piece, datetime | None]], deadline: Deadline) -> list[Piece]:
    """Return one sender's last row that counts, and any that is not known to have come before."""
    rows = [(row, time) for row, time in rows if not row.is_blank] or rows[:1]
    if deadline.refuses:
        rows = [(row, time) for row, time in rows if not row.late] or rows
    last = max((time for _, time in rows if time), default=None)
    return [row for row, time in rows if time in (last, None)]


def latest_rows(
    sent: Iterable[tuple[Piece, Account, datetime | None]],
    record: Record,
    deadline: Deadline,
    notify: Callable[[str], None],
) -> list[Piece]:
    """Return each student's latest row of a form that has a column for each answer."""
    directory = Directory(record.papers if record.roster else (), record)
    by_sender: dict[str, list[tuple[Piece, datetime | None]]] = defaultdict(list)
    for piece, account, time in sent:
        students = directory.students_of(account)
        id, name, question = next(iter(account.ids), account.name), account.name, ""
        if len(students) == 1 and agree(name, students[0].name):
            id, name = students[0].id, students[0].name
        elif students:
            likely = " or ".join(student(paper.id, paper.name) for paper in students[:3])
            question = f"It was sent by {quoted(account.label, 80)}. Is that {likely}?"
            id = ""
            piece = replace(piece, may_be=tuple(paper.id for paper in students))
        late = None if piece.is_blank else deadline.lateness(Arrival(time), id, piece.label)
        piece = replace(piece, source_name=f"row of {id}/{name}", id=id, name=name)
        sender = account.sender_of(id) if id else piece.label
        by_sender[sender].append((replace(piece, question=question, late=late), time))
    kept = [piece for own in by_sender.values() for piece in _latest(own, deadline)]
    if earlier := sum(map(len, by_sender.values())) - len(kept):
        notify(f"Left out, as the student has another row that counts: {earlier}.")
    return kept
