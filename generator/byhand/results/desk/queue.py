"""What still needs a person, part by part."""

from typing import NamedTuple

from byhand.formats.responses.columns import Column
from byhand.results.corrections import Entry
from byhand.results.desk.ledger import Ledger


class Queue(NamedTuple):
    # Rows whose student or version is in question, by their numbers.
    rows: dict[str, list[Entry]]
    # The ids of the students, in the order of the class list.
    answers: dict[Column, list[str]]

    @property
    def size(self) -> int:
        return len(self.rows) + sum(map(len, self.answers.values()))


def queue_of(ledger: Ledger) -> Queue:
    rows: dict[str, list[Entry]] = {}
    for entry in ledger.queries:
        if entry.row:
            rows.setdefault(entry.row, []).append(entry)
    answers: dict[Column, list[str]] = {column: [] for column in ledger.columns}
    for id, result in ledger.results.items():
        for score in result.scores:
            if score.cause and score.cause != "waiting":
                answers[score.column].append(id)
    return Queue(rows, {column: ids for column, ids in answers.items() if ids})


def answer_after(ledger: Ledger, id: str, column: Column) -> tuple[str, Column] | None:
    """The next to settle: down the class, then on to the next part, and round again."""
    students = {other: place for place, other in enumerate(ledger.results)}
    parts = {other: place for place, other in enumerate(ledger.columns)}
    here = parts[column], students[id]
    open_ = [(other, c) for c, ids in queue_of(ledger).answers.items() for other in ids]
    later = (item for item in open_ if (parts[item[1]], students[item[0]]) > here)
    return next(later, open_[0] if open_ else None)
