"""Marks for one script: the marker's verdicts, before any person's decision on them."""

from collections.abc import Collection, Iterator, Mapping
from typing import Literal, NamedTuple, TypeAlias

from byhand.answers import Asked
from byhand.authoring.bank import Bank
from byhand.escaping import markdown_text
from byhand.formats.responses.columns import Column
from byhand.marking.credit import earned
from byhand.marking.marker import mark
from byhand.marking.verdicts import Verdict
from byhand.record.marks import exact, share, stored, total
from byhand.record.problem import Part, Problem
from byhand.record.run import Settings
from byhand.results.accepting import Accepted, with_accepted
from byhand.results.dates import is_date
from byhand.results.entries import JudgedEntry, judged_entries
from byhand.results.evidence import Weighed, cell_of
from byhand.results.lateness import Late
from byhand.results.matching import Script
from byhand.results.scans import doubted, reason_for_student

Outcome: TypeAlias = Literal["right", "follows", "partial", "wrong", "blank", "unsettled", "void"]
# Why an answer is unsettled. One that is "waiting" is settled along with an earlier part.
Cause: TypeAlias = Literal[
    "", "words", "doubt", "unreadable", "unfilled", "waiting", "unfollowed", "reopened"
]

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
_IN_WORDS = "An answer in words needs a person to judge it."
_DATE = "This looks like a fraction that a spreadsheet turned into a date."


def marks_number(marks: float | None) -> str:
    return "?" if marks is None else f"{marks:.6g}"


def marks_shown(marks: float) -> str:
    """Return marks to two places, which is enough for a page."""
    return marks_number(round(marks, 2))


class Score(NamedTuple):
    column: Column
    typed: str
    outcome: Outcome
    # None until a person settles it.
    marks: float | None
    out_of: float
    mistake: str | None = None
    # Markdown for the student. While it is unsettled, the reason to give if marks are lost.
    note: str = ""
    # Whether the answer could as well be a guess as the mistake that is named.
    hedged: bool = False
    entries: tuple[JudgedEntry, ...] = ()
    cause: Cause = ""
    # Below 0 where a wrong choice loses marks.
    least: float = 0
    # A person's words to the student, as plain text.
    comment: str = ""
    # Markdown for the marker alone: what there is to settle.
    problem: str = ""
    # Whether it is right given the student's earlier answers, but follow-through gave no credit.
    consistent: bool = False

    @property
    def shown_as(self) -> Outcome:
        """The marker calls an answer wrong even where some of it earns marks."""
        return "partial" if self.outcome == "wrong" and (self.marks or 0) > 0 else self.outcome

    @property
    def needs_a_person(self) -> bool:
        return self.cause not in ("", "waiting")

    def given(self, marks: float) -> "Score":
        """Return the score with the marks that a person gave, and the reason for any loss."""
        if marks == self.out_of:
            return Score(
                self.column, self.typed, "right", marks, marks, None, _BY_HAND, least=self.least
            )
        outcome: Outcome = "partial" if marks > 0 else "wrong"
        if self.outcome == "wrong":
            return self._replace(outcome=outcome, marks=marks, consistent=False)
        reason = self.note if self.outcome == "unsettled" else ""
        note = f"{reason} {_BY_HAND}".strip()
        return Score(
            self.column, self.typed, outcome, marks, self.out_of, None, note, least=self.least
        )

    def unsettled(self, cause: Cause, problem: str, reason: str = "") -> "Score":
        """Return the score as one for a person to settle, with no verdict of the marker's."""
        bare = Score(self.column, self.typed, "unsettled", None, self.out_of, note=reason)
        return bare._replace(cause=cause, least=self.least, problem=problem)


class Result(NamedTuple):
    script: Script
    # In the order of the student's paper; none unless they sat it.
    scores: list[Score]
    # What people's decisions come to, for each answer that has any.
    weighed: Mapping[Column, Weighed] = {}
    # Whether the student is never late, whoever sent their work.
    is_excused: bool = False

    def score_for(self, column: Column) -> Score | None:
        return next((score for score in self.scores if score.column == column), None)

    @property
    def status(self) -> str:
        if self.script.standing in ("missing", "absent"):
            return self.script.standing
        is_held = self.script.standing == "held" or self.script.is_queried
        return "to settle" if is_held or any(s.marks is None for s in self.scores) else "marked"

    @property
    def late(self) -> Late | None:
        if self.is_excused:
            return None
        return next((piece.late for piece in self.script.pieces if piece.late), None)

    @property
    def earned(self) -> float:
        """The marks so far, before any are lost for lateness."""
        return total(score.marks for score in self.scores if score.marks)

    @property
    def so_far(self) -> float:
        earned, late = self.earned, self.late
        if not late or earned <= 0:
            return earned
        return stored(exact(earned) * (1 - exact(late.loss) / 100))

    @property
    def out_of(self) -> float:
        return total(score.out_of for score in self.scores)


class ToMark(NamedTuple):
    """All that the marker's scores for one script depend on."""

    # Without its decisions.
    script: Script
    # What a person read in place of a cell, which may be nothing.
    readings: dict[Column, str]
    accepted: tuple[Accepted, ...]


def to_mark(
    script: Script, weighed: Mapping[Column, Weighed], accepted: tuple[Accepted, ...]
) -> ToMark:
    readings = {column: own.reading for column, own in weighed.items() if own.reading is not None}
    return ToMark(script._replace(decisions=()), readings, accepted)


def _unmarkable(part: Part, score: Score) -> Score:
    if reason := doubted(score.typed):
        for_student = markdown_text(reason_for_student(score.typed))
        return score._replace(typed="").unsettled(
            "words" if part.in_words else "doubt", markdown_text(reason), for_student
        )
    if part.in_words:
        return score.unsettled("words", _IN_WORDS)
    return score.unsettled("unreadable", _DATE)


class Scorer(NamedTuple):
    settings: Settings
    bank: Bank
    # Columns that the table lacks or that nobody filled: no cell of theirs means "no answer".
    unfilled: Collection[Column]
    # Those in which nobody has anything, however small the class.
    empty: Collection[Column]

    def scores(self, job: ToMark) -> list[Score]:
        return [
            score
            for problem in (job.script.paper.questions if job.script.standing == "sat" else ())
            for score in self._question(with_accepted(problem, job.accepted), job)
        ]

    def _question(self, problem: Problem, job: ToMark) -> Iterator[Score]:
        script, readings = job.script, job.readings
        parts = {Column(problem.id, part.name): part for part in problem.parts}
        texts = {column: readings.get(column, cell_of(script, column)) for column in parts}
        is_verbatim = any(piece.is_verbatim for piece in script.pieces)
        markable = {
            part.name: text
            for column, part in parts.items()
            if (text := texts[column])
            and not (part.in_words or doubted(text))
            and (is_verbatim or not is_date(Asked(problem, part), text))
        }
        verdicts = mark(problem, markable, self.bank)
        for column, part in parts.items():
            least = share(-part.marks, part.penalty) if part.penalty else 0
            score = Score(column, texts[column], "blank", 0, part.marks, least=least)
            if verdict := verdicts.get(part.name):
                score = self._judged(problem, part, score, verdict)
            elif score.typed:
                score = _unmarkable(part, score)
            elif column in readings:
                reason = reason_for_student(cell_of(script, column))
                score = score._replace(note=markdown_text(reason))
            # Answers in words are often left on the paper.
            elif part.in_words and (column in self.empty or not script.pieces):
                score = score.unsettled("words", _IN_WORDS)
            elif column in self.unfilled or not script.pieces:
                score = score.unsettled("unfilled", "Nothing has been entered for this part.")
            yield score

    def _judged(self, problem: Problem, part: Part, score: Score, verdict: Verdict) -> Score:
        if verdict.verdict == "unreadable":
            return score.unsettled("unreadable", verdict.note, verdict.note)
        marks = earned(problem, part, score.typed, verdict, self.settings.follow_through)
        return score._replace(
            outcome=verdict.verdict,
            marks=stored(marks),
            mistake=verdict.mistake,
            note=verdict.note,
            hedged=verdict.hedged,
            entries=judged_entries(Asked(problem, part), score.typed, verdict.verdict != "wrong"),
            consistent=verdict.consistent and self.settings.follow_through,
        )
