"""From what a person types in a part's boxes to decisions."""

from typing import NamedTuple

from msgspec import structs

from byhand.escaping import one_line
from byhand.formats.responses.columns import Column
from byhand.record.marks import share
from byhand.record.problem import Part
from byhand.results.decisions.corrections import check_action
from byhand.results.decisions.model import MARKINGS, READINGS, Decision, Seen
from byhand.results.evidence import Weighed, judged, marks_given, seen_of
from byhand.results.rulings import check_marks
from byhand.results.scoring import Result, marks_number


class Boxes(NamedTuple):
    """What a form shows for one part."""

    answer: str = ""
    marks: str = ""
    comment: str = ""


def boxes_of(result: Result, column: Column) -> Boxes:
    weighed = result.weighed.get(column, Weighed())
    typed = score.typed if (score := result.score_for(column)) else ""
    marks = "" if weighed.marks is None else marks_number(weighed.marks)
    return Boxes(one_line(typed).strip(), marks, weighed.comment)


def seen_now(result: Result, column: Column) -> Seen:
    return seen_of(result.script, column, result.weighed.get(column))


class PartDecisions:
    """Gathers one step's decisions on one answer."""

    def __init__(self, result: Result, part: Part, seen: Seen) -> None:
        self._script, self._part, self._seen = result.script, part, seen
        self.made: list[Decision] = []

    def add(self, action: str, value: str = "") -> None:
        check_action(action, value)
        decision = self._seen.decide(action, value)
        if action == "override":
            most = self._part.marks
            check_marks(marks_given(decision, most), share(-most, self._part.penalty), most)
        if action in READINGS:
            # Marks in the same step are for this reading.
            now = judged(self._script, decision.column, value)
            self._seen = structs.replace(self._seen, judged=now)
        self.made.append(decision)

    def _withdraw(self, actions: tuple[str, ...]) -> None:
        if ids := tuple(id for id, action in self._seen.standing.items() if action in actions):
            self.made.append(structs.replace(self._seen.decide("withdraw"), replaces=ids))

    def comment(self, shown: str, sent: str) -> None:
        # A decision ends those that are out of date, so a comment that is to stay is made again.
        if sent and (sent != shown or (self._seen.open and self.made)):
            self.add("comment", sent)
        elif sent != shown:
            self._withdraw(("comment",))

    def edit(self, shown: Boxes, sent: Boxes) -> None:
        """Decide what differs between the boxes as they were shown and as they came back."""
        if sent.answer != shown.answer:
            self.add("answer" if sent.answer else "blank", sent.answer)
        if sent.marks and sent.marks != shown.marks:
            self.add("override", sent.marks)
        elif sent.marks != shown.marks:
            self._withdraw(MARKINGS)
        self.comment(shown.comment, sent.comment)
