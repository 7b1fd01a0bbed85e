"""Marks for one script: the marker's verdicts, before any person's decision on them."""

import re
from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple, TypeAlias

from byhand.answers import Asked
from byhand.authoring.bank import Bank
from byhand.escaping import markdown_text
from byhand.formats.responses.columns import Column
from byhand.marking.credit import earned
from byhand.marking.marker import mark
from byhand.marking.verdicts import Verdict
from byhand.record.marks import share, stored, total
from byhand.record.problem import Part, Problem
from byhand.record.run import Settings
from byhand.results.corrections import ON_TEXT
from byhand.results.dates import is_date
from byhand.results.entries import JudgedEntry, judged_entries
from byhand.results.matching import Script
from byhand.results.scans import doubted

Outcome: TypeAlias = Literal["right", "follows", "partial", "wrong", "blank", "unsettled", "void"]
# Why an answer is unsettled. One that is "waiting" is settled along with an earlier part.
Cause: TypeAlias = Literal["", "words", "doubt", "unreadable", "unfilled", "waiting", "unfollowed"]

OUTCOMES: dict[Outcome, str] = {
    "right": "Right",
    "follows": "Follows",
    "partial": "Part marks",
    "wrong": "Wrong",
    "blank": "No answer",
    "unsettled": "Not yet marked",
    "void": "Not counted",
}
_BY_HAND = "Marked by hand."
_TYPED_MARKS = re.compile(r"(\d{1,4}([.,]\d{1,15})?|\.\d{1,15})( ?marks?)?", re.I | re.A)


def marks_number(marks: float | None) -> str:
    return "?" if marks is None else f"{marks:.6g}"


def marks_shown(marks: float) -> str:
    """For a page, where two places are enough."""
    return marks_number(round(marks, 2))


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
    # Whether the answer could as well be a guess as the mistake that is named.
    hedged: bool = False
    entries: tuple[JudgedEntry, ...] = ()
    cause: Cause = ""
    # Below 0 where a wrong choice loses marks.
    least: float = 0
    # A person's words to the student, as plain text.
    comment: str = ""

    @property
    def shown_as(self) -> Outcome:
        """The marker calls an answer wrong even where some of it earns marks."""
        return "partial" if self.outcome == "wrong" and (self.marks or 0) > 0 else self.outcome

    def given(self, marks: float) -> "Score":
        """With the marks that a person gave."""
        outcome: Outcome = "right" if marks == self.out_of else "partial" if marks > 0 else "wrong"
        if self.outcome == "wrong" and outcome != "right":
            return self._replace(outcome=outcome, marks=marks)
        return Score(self.column, self.typed, outcome, marks, self.out_of, note=_BY_HAND)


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
        return total(score.marks for score in self.scores if score.marks)

    @property
    def out_of(self) -> float:
        return total(score.out_of for score in self.scores)


def answers_of(script: Script) -> dict[Column, str]:
    """The table's cells, and what a person has read in their place, which may be nothing."""
    return script.answers | {
        column: decision.entry.value
        for decision in script.decisions
        if decision.entry.action in ON_TEXT
        for column in decision.columns
    }


def _typed_marks(text: str, out_of: float) -> float | None:
    """A person's verdict on an answer in words, typed in its place."""
    if text.lower() in ("right", "wrong"):
        return out_of if text.lower() == "right" else 0
    found = _TYPED_MARKS.fullmatch(text)
    marks = stored(float(found[1].replace(",", "."))) if found else None
    return marks if marks is not None and marks <= out_of else None


class Scorer(NamedTuple):
    settings: Settings
    bank: Bank
    # Columns that the table lacks or that nobody filled: no cell of theirs means "no answer".
    unfilled: Collection[Column]
    # Those in which nobody has anything, however small the class.
    empty: Collection[Column]

    def scores(self, script: Script) -> list[Score]:
        if script.standing != "sat":
            return []
        answers = answers_of(script)
        return [
            score
            for problem in script.paper.questions
            for score in self._question(problem, answers, is_listed=bool(script.row))
        ]

    def _question(
        self, problem: Problem, answers: dict[Column, str], is_listed: bool
    ) -> Iterator[Score]:
        columns = [Column(problem.id, part.name) for part in problem.parts]
        markable = {
            part.name: text
            for part, column in zip(problem.parts, columns, strict=True)
            if (text := answers.get(column))
            and not (part.in_words or doubted(text) or is_date(Asked(problem, part), text))
        }
        verdicts = mark(problem, markable, self.bank)
        for part, column in zip(problem.parts, columns, strict=True):
            least = share(-part.marks, part.penalty) if part.penalty else 0
            score = Score(column, answers.get(column, ""), "blank", 0, part.marks, least=least)
            if verdict := verdicts.get(part.name):
                yield self._judged(problem, part, score, verdict)
            elif score.typed:
                yield _unmarkable(part, score)
            elif column in answers:
                yield score
            # Answers in words are often left on the paper.
            elif part.in_words and (column in self.empty or not is_listed):
                yield unsettled(score, "words", "An answer in words needs a person to judge it.")
            elif column in self.unfilled:
                yield unsettled(score, "unfilled", "No answers to this part were entered.")
            else:
                yield score

    def _judged(self, problem: Problem, part: Part, score: Score, verdict: Verdict) -> Score:
        if verdict.verdict == "unreadable":
            return unsettled(score, "unreadable", verdict.note)
        marks = earned(problem, part, score.typed, verdict, self.settings.follow_through)
        return score._replace(
            outcome=verdict.verdict,
            marks=stored(marks),
            mistake=verdict.mistake,
            note=verdict.note,
            hedged=verdict.hedged,
            entries=judged_entries(Asked(problem, part), score.typed, verdict.verdict != "wrong"),
        )


def unsettled(score: Score, cause: Cause, note: str) -> Score:
    column, typed, least = score.column, score.typed, score.least
    return Score(
        column, typed, "unsettled", None, score.out_of, None, note, cause=cause, least=least
    )


def _unmarkable(part: Part, score: Score) -> Score:
    if reason := doubted(score.typed):
        cause: Cause = "words" if part.in_words else "doubt"
        return unsettled(score._replace(typed=""), cause, markdown_text(reason))
    if not part.in_words:
        note = "This looks like a fraction that a spreadsheet turned into a date."
        return unsettled(score, "unreadable", note)
    if (marks := _typed_marks(score.typed, score.out_of)) is not None:
        return score._replace(typed="").given(marks)
    return unsettled(score, "words", "An answer in words needs a person to judge it.")
