"""Decisions as a table: to-settle.csv as it goes out and comes back, and the desk.csv of 0.2.0."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import structs

from byhand.errors import InputError, quoted, unknown
from byhand.formats.responses.columns import ID_HEADINGS, Column, checked_tie, tie
from byhand.formats.spreadsheet import as_typed, write_csv
from byhand.reading.grid import heading_key
from byhand.reading.numbers import read_rational
from byhand.reading.tables import read_table
from byhand.record.run import Record
from byhand.results.decisions.model import (
    ACTIONS,
    EVERYONE,
    FORMAT,
    MARKINGS,
    ON_ANSWERS,
    ON_PIECES,
    Decision,
    Query,
    Seen,
    Step,
)
from byhand.results.pieces import NOTHING, Piece, digest
from byhand.results.students import loose_id

OLD_DESK = "desk.csv"
_WITH_VALUE = {
    "override": "the marks",
    "answer": "what the student wrote",
    "also": "the answer to accept",
    "assign": "the student's id",
    "version": "the version",
    "sat": "the version",
    "comment": "what the student is to read",
}


class Entry(NamedTuple):
    """One line of the table. Without an action it is still to settle."""

    id: str = ""
    name: str = ""
    # Of the response table.
    row: str = ""
    question: str = ""
    part: str = ""
    typed: str = ""
    problem: str = ""
    action: str = ""
    value: str = ""
    # A `Seen` as JSON, after a digest of the cells that say which answer the line is about.
    evidence: str = ""

    @property
    def address(self) -> str:
        # A spreadsheet may drop an id's zeros.
        return digest(loose_id(self.id), self.row, self.question, self.part)[:6]

    def written_for(self, seen: Seen) -> "Entry":
        return self._replace(evidence=f"#{self.address} {msgspec.json.encode(seen).decode()}")

    @property
    def seen(self) -> Seen | None:
        """What the line was written for; None if a person wrote it, or copied it for another."""
        address, _, rest = self.evidence.removeprefix("#").partition(" ")
        try:
            return msgspec.json.decode(rest, type=Seen) if address == self.address else None
        except msgspec.DecodeError:
            raise InputError("The cell under 'evidence' has been changed. Clear it.") from None


def entry_for(query: Query) -> Entry:
    whose = query.id, query.name, query.row
    problem = f"{query.problem} Use {query.actions}."
    entry = Entry(*whose, query.question, query.part, query.typed, problem)
    return entry.written_for(query.seen)


class Line(NamedTuple):
    """An entry that has an action, and has been checked."""

    entry: Entry
    path: Path
    # The parts that it is about, if it is about answers.
    columns: tuple[Column, ...] = ()


def _spelt(name: str, names: Sequence[str]) -> str:
    """Return a name as the record spells it, whatever a spreadsheet has done to its capitals."""
    alike = (known for known in names if name and heading_key(known) == heading_key(name))
    return name if name in names else next(alike, name)


def _columns(entry: Entry, columns: Sequence[Column]) -> tuple[Column, ...]:
    if not entry.question:
        raise InputError(f"{entry.action!r} needs a question. Give its id.")
    if (column := Column(entry.question, entry.part)) in columns:
        return (column,)
    question = _spelt(entry.question, [column.question for column in columns])
    whole = [column for column in columns if column.question == question]
    part = _spelt(entry.part, [column.part for column in whole])
    if not whole:
        if named := [column for column in columns if column.heading == entry.question]:
            return tuple(named)
        raise unknown("question", entry.question, dict.fromkeys(c.question for c in columns))
    if part and Column(question, part) not in whole:
        raise unknown("part", entry.part, (column.part for column in whole))
    if not entry.part and whole[1:] and entry.action in _WITH_VALUE:
        raise InputError(f"{entry.question} has several parts. Say which, such as {whole[0].part}.")
    return tuple(column for column in whole if part in ("", column.part))


def check_action(action: str, value: str) -> None:
    """Raise InputError unless the action is known, and has a value of the sort that it takes."""
    if action not in ACTIONS:
        raise unknown("action", action, ACTIONS)
    if action in _WITH_VALUE and not value:
        raise InputError(f"{action!r} needs a value. Give {_WITH_VALUE[action]}.")
    if value and action not in _WITH_VALUE:
        raise InputError(
            f"{action!r} takes no value, but has {quoted(value)}. "
            "Clear it, or use 'override' to give marks."
        )
    if action == "override":
        read_rational(value)


def _checked(entry: Entry, path: Path, columns: Sequence[Column]) -> Line:
    action, seen = entry.action, entry.seen
    check_action(action, entry.value)
    if action == "withdraw" and not seen:
        raise InputError("'withdraw' goes on a line that byhand wrote, about earlier decisions.")
    names_piece = (seen and seen.piece) or (entry.row.isascii() and entry.row.isdigit())
    if action in ON_PIECES and not names_piece:
        raise InputError(f"{action!r} needs a row. Give its number in the response table.")
    if action in (*ON_PIECES, "withdraw"):
        return Line(entry, path)
    if action == "confirm" or (action == "void" and not entry.id):
        entry = entry._replace(id=EVERYONE)
    may_be_shared = action in (*MARKINGS, "void", "comment", "confirm")
    if may_be_shared and not entry.id:
        raise InputError(f"{action!r} needs a student. Give an id, or {EVERYONE} for everyone.")
    if action == "also" and entry.id in ("", EVERYONE):
        raise InputError("'also' needs a paper. Under id, give its version or its student's id.")
    if not may_be_shared and entry.id in ("", EVERYONE):
        raise InputError(f"{action!r} needs one student. Give an id.")
    return Line(entry, path, _columns(entry, columns) if action in ON_ANSWERS else ())


def read_corrections(path: Path, record: Record, columns: Sequence[Column]) -> list[Line]:
    """Return the lines that have an action. One that makes no sense in itself is refused."""
    spellings: dict[str, Sequence[str]] = {field: (field,) for field in Entry._fields}
    spellings |= {"id": ID_HEADINGS, "action": ("action", "decision"), "value": ("value", "marks")}
    header, places, rows = read_table(path).headed(spellings, needed=["action"])
    checked_tie(path, header, record)
    lines = []
    for row in rows:
        cells = {field: as_typed(row.cell(places.get(field))) for field in Entry._fields}
        entry = Entry(**cells | {"action": cells["action"].lower()})
        try:
            if entry.action:
                lines.append(_checked(entry, path, columns))
            elif entry.value:
                raise InputError("There is a value but no action. Add one, such as 'override'.")
        except InputError as error:
            raise InputError(f"Row {row.number} of {path}: {error}") from None
    return lines


def before_newer_pages(lines: Iterable[Line], pieces: Iterable[Piece]) -> Iterator[Line]:
    """Yield a desk.csv's lines, noting of those on pages scanned since that they saw nothing."""
    newer = [piece for piece in pieces if piece.is_newer_than_old_desk]
    for line in lines:
        entry = line.entry
        for piece in newer if len(line.columns) == 1 else ():
            is_theirs = entry.row == str(piece.row) if entry.row else entry.id == piece.id
            if is_theirs and piece.holds(column := line.columns[0]):
                seen = Seen(piece=piece.key, student=entry.id, name=entry.name, **column._asdict())
                line = line._replace(entry=entry.written_for(seen))
        yield line


def _settles(action: str, seen: Seen) -> bool:
    """Tell whether an action is about the very thing that its line was written for."""
    if action in ON_PIECES:
        return bool(seen.piece and not seen.question)
    return action == "withdraw" or (
        action in ON_ANSWERS and action != "also" and bool(seen.question)
    )


class _Binder:
    """Ties lines that have no evidence to the pieces that their rows are now."""

    def __init__(self, lines: Sequence[Line], pieces: Iterable[Piece]) -> None:
        self._pieces: dict[str, list[Piece]] = defaultdict(list)
        # By row: the id that it has, and those that lines give it to.
        self._ids: dict[str, set[str]] = defaultdict(set)
        for piece in pieces:
            self._pieces[str(piece.row)].append(piece)
            self._ids[str(piece.row)].add(loose_id(piece.id))
        for entry in (line.entry for line in lines if line.entry.action == "assign"):
            self._ids[entry.row].add(loose_id(entry.value))

    def _on_row(self, entry: Entry) -> Iterator[Decision]:
        # Rows move when a table is edited, so the id beside the number must still be there.
        pieces = self._pieces[entry.row]
        keys = [x.key for x in pieces if not entry.id or loose_id(entry.id) == loose_id(x.id)]
        for key in keys or [f"row {entry.row}, which has gone"]:
            yield Decision(action=entry.action, value=entry.value, piece=key, student=entry.id)

    def decisions(self, line: Line) -> Iterator[Decision]:
        entry, seen = line.entry, line.entry.seen
        action, value = entry.action, entry.value
        if seen and _settles(action, seen):
            yield seen.decide(action, value)
            return
        if action in ON_PIECES:
            yield from self._on_row(entry)
            return
        about = Decision(action=action, value=value, student=entry.id, name=entry.name)
        if action == "also":
            about = Decision(action=action, value=value, student=EVERYONE, paper=entry.id)
        is_theirs = about.student != EVERYONE and loose_id(entry.id) in self._ids[entry.row]
        pieces = self._pieces[entry.row] if is_theirs else []
        for column in line.columns:
            holder = next((piece for piece in pieces if piece.holds(column)), None)
            key = (holder or pieces[0]).key if pieces else ""
            yield structs.replace(about, piece=key, question=column.question, part=column.part)
        if not line.columns:
            yield about


def as_steps(
    lines: Sequence[Line], typed_in: Sequence[Line], pieces: Iterable[Piece], run: str
) -> list[Step]:
    """Return the lines as decisions.

    `typed_in` are lines that were decided with no source, which yield to what a source says.
    """
    binder, steps = _Binder(lines, pieces), dict[str, Step]()
    for number, line in enumerate([*typed_in, *lines], 1):
        entry = line.entry
        # From what it says, so that a line is the same line in whichever table carries it.
        id = digest(entry.id, entry.name, entry.address, entry.action, entry.value, entry.evidence)
        decisions = tuple(binder.decisions(line))
        for place, decision in enumerate(decisions):
            decision.id = f"{id}.{place}"
            decision.marker, decision.line = f"A line of {line.path.name}", number
            if number <= len(typed_in) and entry.id != EVERYONE:
                decision.saw = NOTHING
        steps[id] = Step(format=FORMAT, run=run, id=id, marker="", decisions=decisions)
    return list(steps.values())


def write_entries(path: Path, record: Record, entries: Iterable[Entry]) -> None:
    rows = ((*entry, "") for entry in entries)
    write_csv(path, chain([(*Entry._fields, tie(record))], rows))
