"""What a person does at the desk, as lines of the corrections table."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from byhand.errors import InputError
from byhand.escaping import one_line
from byhand.formats.responses.columns import Column
from byhand.results.corrections import EVERYONE, ON_ROWS, ON_TEXT, Decision, Entry
from byhand.results.desk.ledger import Ledger
from byhand.results.scoring import Result, marks_number

_MARKING = ("accept", "reject", "override")
# The earlier lines on an answer that a new one takes the place of. What a student wrote stays on
# record under a person's marks, since later parts may follow from it.
_REPLACES: dict[str, tuple[str, ...]] = {
    "comment": ("comment",),
    **dict.fromkeys(_MARKING, _MARKING),
    **dict.fromkeys(ON_TEXT, (*ON_TEXT, *_MARKING)),
}


class Boxes(NamedTuple):
    """What the form shows for one part."""

    answer: str = ""
    marks: str = ""
    comment: str = ""


class Change:
    """One step's decisions on one student's answers."""

    def __init__(self, result: Result) -> None:
        self.script = result.script
        self.entries: list[Entry] = []
        self.dropped: list[Decision] = []

    def drop(self, column: Column, actions: tuple[str, ...]) -> None:
        self.dropped += [
            decision
            for decision in self.script.decisions
            if decision.entry.action in actions
            and decision.columns == {column}
            and not decision.is_shared
            and decision not in self.dropped
        ]

    def add(self, column: Column, action: str, value: str = "") -> None:
        self.drop(column, _REPLACES[action])
        paper, value = self.script.paper, one_line(value).strip()
        if value or action != "comment":
            entry = Entry(paper.id, paper.name, self.script.row, *column)
            self.entries.append(entry._replace(action=action, value=value))

    def edit(self, column: Column, old: Boxes, new: Boxes) -> None:
        if new.answer != old.answer:
            self.add(column, "answer" if new.answer else "blank", new.answer)
        if new.marks != old.marks and new.marks:
            self.add(column, "override", new.marks)
        elif new.marks != old.marks:
            self.drop(column, _MARKING)
        if new.comment != old.comment:
            self.add(column, "comment", new.comment)

    def save(self, ledger: Ledger, page: str) -> None:
        ledger.change(page, self.script.paper.id, self.entries, self.dropped)


def boxes_of(result: Result) -> dict[Column, Boxes]:
    script = result.script
    ruled = {
        column
        for decision in script.decisions
        if decision.entry.action in _MARKING and not decision.is_shared
        for column in decision.columns
    }
    return {
        score.column: Boxes(
            one_line(score.typed).strip(),
            marks_number(score.marks) if score.column in ruled and score.outcome != "void" else "",
            score.comment,
        )
        for score in result.scores
    }


def enter(
    result: Result, edits: Mapping[Column, tuple[Boxes, Boxes]], words: set[Column]
) -> Change:
    """From the boxes as the form showed them and as they came back. Untouched ones say nothing."""
    change, now = Change(result), boxes_of(result)
    for column, (shown, sent) in edits.items():
        old = now.get(column, Boxes())
        new = Boxes(*(c if c != b else a for a, b, c in zip(old, shown, sent, strict=True)))
        change.edit(column, old, new)
    if result.script.standing != "sat":
        entered = {Column(e.question, e.part) for e in change.entries if e.action != "comment"}
        if not entered:
            raise InputError("Nothing is typed. For a script with no answers, give a part 0 marks.")
        for column in edits:
            # Words are not typed in, so an empty box leaves them for a person to judge.
            if column not in entered and column not in words:
                change.add(column, "blank")
    return change


def on_row(ledger: Ledger, row: str) -> list[Decision]:
    return [decision for decision in ledger.doing(*ON_ROWS) if decision.entry.row == row]


def on_student(ledger: Ledger, id: str, action: str) -> list[Decision]:
    return [decision for decision in ledger.doing(action) if decision.entry.id == id]


def wide_decisions(ledger: Ledger) -> Iterator[Decision]:
    """Those that no student's form shows."""
    for run in ledger.runs:
        if run.first.id == EVERYONE or run.first.action in (*ON_ROWS, "absent", "void"):
            yield from run.decisions
