"""Marks for one script: the marker's verdicts, then a person's decisions over them."""

import re
from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple, TypeAlias

from byhand.authoring.bank import Bank
from byhand.classroom.scripts.columns import Column
from byhand.classroom.scripts.corrections import ON_MARKS, Decision
from byhand.classroom.scripts.matching import Script
from byhand.marking.credit import earned
from byhand.marking.marker import mark
from byhand.marking.verdicts import Verdict
from byhand.reading.grid import DateText
from byhand.record.problem import EXACT_TYPES, Part, Problem
from byhand.record.run import Settings

Outcome: TypeAlias = Literal["right", "follows", "partial", "wrong", "blank", "unsettled", "void"]

# A date as a spreadsheet saves it in CSV. Read as a sum, 2027-02-03 would be marked as 2022.
_MONTH = r"(?!sqrt|exp|log)[^\W\d_]{3,9}\.?"
_DATE = re.compile(
    r"(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\d\d?\3(\d\d|\d{4}))([ T][\d:.]+( [AP]M)?)?"
    rf"|\d\d?(-|\. ?|/){_MONTH}([-/ ]\d+)?|{_MONTH}[-/]\d\d?|\d\d?月\d\d?日"
)
# What a date from 1995 to 2064 becomes when its cell is formatted as a number again.
_DAY_NUMBER = re.compile(r"(3[5-9]|[45]\d)\d{3}")
_WAS_A_DATE = "This looks like a fraction that a spreadsheet turned into a date."


class Score(NamedTuple):
    column: Column
    typed: str
    outcome: Outcome
    # None until a person settles it.
    marks: float | None
    out_of: float
    mistake: str | None = None
    # Markdown.
    note: str = ""


class Result(NamedTuple):
    script: Script
    # In the order of the student's paper; none unless they sat it.
    scores: list[Score]

    @property
    def status(self) -> str:
        if self.script.standing in ("missing", "absent"):
            return self.script.standing
        is_open = self.script.standing == "held" or any(s.marks is None for s in self.scores)
        return "to settle" if is_open else "marked"

    @property
    def so_far(self) -> float:
        return sum(score.marks or 0 for score in self.scores)

    @property
    def out_of(self) -> float:
        return sum(score.out_of for score in self.scores)


def _is_date(part: Part, typed: str) -> bool:
    if isinstance(typed, DateText):
        return True
    if part.type not in EXACT_TYPES:
        return False
    is_small = not re.search(r"\d{4}", part.rounded or part.typed)
    return bool(_DATE.fullmatch(typed) or (is_small and _DAY_NUMBER.fullmatch(typed)))


def _decided(score: Score, decision: Decision) -> Score:
    action = decision.entry.action
    if action == "void":
        return Score(score.column, score.typed, "void", 0, 0)
    marks = score.out_of if action == "accept" else float(decision.marks or 0)
    if not 0 <= marks <= score.out_of:
        raise decision.error(
            f"{marks:g} marks cannot be given for {score.column.heading}. "
            f"Give from 0 to {score.out_of:g}."
        )
    outcome: Outcome = "right" if marks == score.out_of else "partial" if marks else "wrong"
    if score.outcome == "wrong" and outcome != "right":
        return score._replace(outcome=outcome, marks=marks)
    return Score(score.column, score.typed, outcome, marks, score.out_of, note="Marked by hand.")


class Scorer(NamedTuple):
    settings: Settings
    bank: Bank
    # Columns that the table lacks or that nobody filled: no cell of theirs means "no answer".
    unfilled: Collection[Column]

    def scores(self, script: Script) -> list[Score]:
        if script.standing != "sat":
            return []
        answers, rulings = dict(script.answers), dict[Column, Decision]()
        for decision in script.decisions:
            for column in decision.columns:
                if decision.entry.action not in ON_MARKS:
                    answers[column] = decision.entry.value
                elif column not in rulings or rulings[column].entry.action != "void":
                    rulings[column] = decision
        return [
            _decided(score, rulings[score.column]) if score.column in rulings else score
            for problem in script.paper.questions
            for score in self._question(problem, answers)
        ]

    def _question(self, problem: Problem, answers: dict[Column, str]) -> Iterator[Score]:
        typed = {
            part.name: answers.get(Column(problem.id, part.name), "") for part in problem.parts
        }
        # Words are for a person to judge, whatever they say.
        markable = {
            part.name: text
            for part in problem.parts
            if (text := typed[part.name]) and part.type != "text" and not _is_date(part, text)
        }
        verdicts = mark(problem, markable, self.bank)
        for part in problem.parts:
            yield self._score(problem, part, typed[part.name], verdicts.get(part.name))

    def _score(self, problem: Problem, part: Part, typed: str, verdict: Verdict | None) -> Score:
        column = Column(problem.id, part.name)
        if verdict and verdict.verdict != "unreadable":
            marks = earned(problem, part, typed, verdict.verdict, self.settings.follow_through)
            return Score(
                column, typed, verdict.verdict, marks, part.marks, verdict.mistake, verdict.note
            )
        if verdict:
            note = verdict.note
        elif part.type == "text":
            note = "An answer in words needs a person to judge it."
        elif typed:
            note = _WAS_A_DATE
        elif column in self.unfilled:
            note = "No answers to this part were entered."
        else:
            return Score(column, "", "blank", 0, part.marks)
        return Score(column, typed, "unsettled", None, part.marks, note=note)
