"""What a person must settle, and the decisions that come back in the same table."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain, groupby
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from byhand.errors import InputError, quoted, unknown
from byhand.formats.responses.columns import Column, checked_tie, tie
from byhand.formats.spreadsheet import as_typed, csv_line, write_csv
from byhand.maths.exact import Q
from byhand.reading.grid import heading_key
from byhand.reading.numbers import read_rational
from byhand.reading.tables import read_table
from byhand.record.run import Record
from byhand.results.responses import ID_HEADINGS

ON_MARKS = ("accept", "reject", "override", "void")
ON_TEXT = ("answer", "blank")
ON_ANSWERS = (*ON_MARKS, *ON_TEXT, "comment")
ON_ROWS = ("assign", "version", "ignore")
ACTIONS = (*ON_ANSWERS, *ON_ROWS, "absent", "sat")
_WITH_VALUE = {
    "override": "the marks",
    "answer": "what the student wrote",
    "assign": "the student's id",
    "version": "the version",
    "sat": "the version",
    "comment": "what the student is to read",
}
EVERYONE = "*"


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

    @property
    def cells(self) -> tuple[str, ...]:
        """With an empty one under the heading that names the run."""
        return (*self, "")


class Decision(NamedTuple):
    entry: Entry
    # For messages; empty for a decision that is being made now.
    place: str
    columns: frozenset[Column] = frozenset()
    marks: Q | None = None

    @property
    def is_shared(self) -> bool:
        return self.entry.id == EVERYONE

    def error(self, message: str) -> InputError:
        return InputError(f"{self.place}: {message}" if self.place else message)


class DecisionRun:
    """Neighbouring decisions with one student and one action, as a typed script has many."""

    def __init__(self, decisions: Iterable[Decision]) -> None:
        self.decisions = list(decisions)
        self.first = self.decisions[0].entry

    @cached_property
    def lines(self) -> bytes:
        return "".join([csv_line(decision.entry.cells) for decision in self.decisions]).encode()


def runs_of(decisions: Iterable[Decision]) -> list[DecisionRun]:
    alike = attrgetter("entry.id", "entry.name", "entry.action")
    return [DecisionRun(run) for _, run in groupby(decisions, alike)]


def runs_doing(runs: Iterable[DecisionRun], *actions: str) -> list[DecisionRun]:
    return [run for run in runs if run.first.action in actions]


def decisions_doing(runs: Iterable[DecisionRun], *actions: str) -> list[Decision]:
    return [decision for run in runs_doing(runs, *actions) for decision in run.decisions]


def _spelt(name: str, names: Sequence[str]) -> str:
    """As the record spells it, whatever a spreadsheet has done to its capitals."""
    alike = (known for known in names if name and heading_key(known) == heading_key(name))
    return name if name in names else next(alike, name)


def _columns(entry: Entry, columns: Sequence[Column]) -> frozenset[Column]:
    if not entry.question:
        raise InputError(f"{entry.action!r} needs a question. Give its id.")
    if (column := Column(entry.question, entry.part)) in columns:
        return frozenset([column])
    question = _spelt(entry.question, [column.question for column in columns])
    whole = [column for column in columns if column.question == question]
    part = _spelt(entry.part, [column.part for column in whole])
    if not whole:
        if named := [column for column in columns if column.heading == entry.question]:
            return frozenset(named)
        raise unknown("question", entry.question, dict.fromkeys(c.question for c in columns))
    if part and Column(question, part) not in whole:
        raise unknown("part", entry.part, (column.part for column in whole))
    if not entry.part and whole[1:] and entry.action in ("override", "answer", "comment"):
        raise InputError(f"{entry.question} has several parts. Say which, such as {whole[0].part}.")
    return frozenset(column for column in whole if part in ("", column.part))


def decision_of(entry: Entry, place: str, columns: Sequence[Column]) -> Decision:
    action = entry.action
    if action not in ACTIONS:
        raise unknown("action", action, ACTIONS)
    if action in _WITH_VALUE and not entry.value:
        raise InputError(f"{action!r} needs a value. Give {_WITH_VALUE[action]}.")
    if entry.value and action not in _WITH_VALUE:
        raise InputError(
            f"{action!r} takes no value, but has {quoted(entry.value)}. "
            "Clear it, or use 'override' to give marks."
        )
    if action in ON_ROWS:
        if not (entry.row.isascii() and entry.row.isdigit()):
            raise InputError(f"{action!r} needs a row. Give its number in the response table.")
        return Decision(entry, place)
    if action == "void" and not entry.id:
        entry = entry._replace(id=EVERYONE)
    may_be_shared = action in (*ON_MARKS, "comment")
    if may_be_shared and not entry.id:
        raise InputError(f"{action!r} needs a student. Give an id, or {EVERYONE} for everyone.")
    if not may_be_shared and entry.id in ("", EVERYONE):
        raise InputError(f"{action!r} needs one student. Give an id.")
    if action not in ON_ANSWERS:
        return Decision(entry, place)
    marks = read_rational(entry.value) if action == "override" else None
    return Decision(entry, place, _columns(entry, columns), marks)


def read_corrections(path: Path, record: Record, columns: Sequence[Column]) -> list[Decision]:
    spellings: dict[str, Sequence[str]] = {field: (field,) for field in Entry._fields}
    spellings |= {"id": ID_HEADINGS, "action": ("action", "decision"), "value": ("value", "marks")}
    header, places, rows = read_table(path).headed(spellings, needed=["action"])
    checked_tie(path, header, record)
    decisions = []
    for row in rows:
        cells = {field: as_typed(row.cell(places.get(field))) for field in Entry._fields}
        entry = Entry(**cells | {"action": cells["action"].lower()})
        place = f"Row {row.number} of {path}"
        try:
            if entry.action:
                decisions.append(decision_of(entry, place, columns))
            elif entry.value:
                raise InputError("There is a value but no action. Add one, such as 'override'.")
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
    return decisions


def header_of(record: Record) -> list[str]:
    return [*Entry._fields, tie(record)]


def write_entries(
    path: Path, record: Record, open_: Iterable[Entry], decisions: Iterable[Decision]
) -> None:
    """Earlier decisions come along, so that the newest file is all that the next run needs."""
    entries = chain(open_, (decision.entry for decision in decisions))
    write_csv(path, chain([header_of(record)], (entry.cells for entry in entries)))
