"""One script's answers as they now stand: its pieces' cells, weighed against people's decisions."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from byhand.formats.responses.columns import Column
from byhand.reading.numbers import read_rational
from byhand.record.marks import exact, stored
from byhand.results.decisions.model import MARKINGS, READINGS, Decision, Seen
from byhand.results.decisions.standing import voices
from byhand.results.decisions.wording import who_did_what
from byhand.results.matching import Script
from byhand.results.pieces import NOTHING, digest
from byhand.results.scans import doubt, doubted

_NO_PAGE = doubt("The page with this part was not scanned.")


class Weighed(NamedTuple):
    """What the decisions on one answer come to."""

    # What a person read in place of the cell, which may be nothing; None if nobody has.
    reading: str | None = None
    # The marks that a person gave.
    marks: float | None = None
    comment: str = ""
    is_void: bool = False
    # The decisions that a person must look at again, and why.
    open: tuple[Decision, ...] = ()
    problem: str = ""


def cell_of(script: Script, column: Column) -> str:
    """Return what the student's pieces say of a part, which is a doubt if none of them has it."""
    if piece := script.piece_with(column):
        return piece.answers.get(column, "")
    return script.pieces[0].answers.get(column, _NO_PAGE) if script.pieces else ""


def _evidence(script: Script, column: Column) -> str:
    piece = script.piece_with(column)
    return piece.evidence(column) if piece else NOTHING


def judged(script: Script, column: Column, reading: str | None) -> str:
    """Return a digest of what marks are given for: an answer as it was read, on a certain paper."""
    text = cell_of(script, column) if reading is None else reading
    return digest("" if doubted(text) else text, script.sat)


def marks_given(decision: Decision, out_of: float) -> float:
    if decision.action == "override":
        return stored(exact(float(read_rational(decision.value))))
    return out_of if decision.action == "accept" else 0


def _needs_no_second_look(decision: Decision, cell: str) -> bool:
    """Tell whether a decision on older evidence is no reason to ask a person.

    That is so of "no answer" or a comment for what had not arrived, and of a reading that the
    cell now shares.
    """
    is_about_a_gap = decision.action in ("blank", "comment") and decision.saw == NOTHING
    return is_about_a_gap or (decision.action in READINGS and decision.value == cell)


def weigh(script: Script, column: Column, out_of: float, made: Sequence[Decision]) -> Weighed:
    """Return what the decisions that were `made` on one answer come to, as the evidence stands."""
    evidence, cell = _evidence(script, column), cell_of(script, column)
    is_void = any(decision.action == "void" for decision in made)
    comments = voices([decision for decision in made if decision.action == "comment"])
    made = [decision for decision in made if decision.action in (*READINGS, *MARKINGS, "comment")]
    outdated = [x for x in made if not x.rests_on(evidence) and not _needs_no_second_look(x, cell)]
    made = [decision for decision in made if decision.rests_on(evidence)]

    readings = voices([decision for decision in made if decision.action in READINGS])
    disputed = readings if len({decision.value for decision in readings}) > 1 else []
    reading = readings[0].value if readings and not disputed else None
    markings = voices([decision for decision in made if decision.action in MARKINGS])
    now = ("", judged(script, column, reading)) if markings else ()
    outdated += [decision for decision in markings if decision.judged not in now]
    markings = [decision for decision in markings if decision.judged in now]
    marks = {marks_given(decision, out_of) for decision in markings}
    if len(marks) > 1:
        disputed = disputed + markings

    comment = " ".join(dict.fromkeys(decision.value for decision in comments))
    if not (disputed or outdated):
        return Weighed(reading, next(iter(marks), None), comment, is_void)
    problems = [
        f"Markers disagree: {who_did_what(disputed)}" if disputed else "",
        f"The answer or its paper has changed since {who_did_what(outdated)}" if outdated else "",
    ]
    problem = " ".join(filter(None, problems))
    return Weighed(reading, None, comment, is_void, (*disputed, *outdated), problem)


def by_column(decisions: Sequence[Decision]) -> dict[Column, list[Decision]]:
    found = defaultdict(list)
    for decision in decisions:
        found[decision.column].append(decision)
    return found


def weigh_all(script: Script) -> dict[Column, Weighed]:
    """Return what the decisions come to for each of a script's answers that has any."""
    made = by_column(script.decisions)
    return {
        column: weigh(script, column, part.marks, made[column])
        for problem in (script.paper.questions if made else ())
        for part in problem.parts
        if (column := Column(problem.id, part.name)) in made
    }


def seen_of(script: Script, column: Column, weighed: Weighed | None) -> Seen:
    """Return what a person is shown of one answer, for a decision on it to name."""
    weighed = weighed or Weighed()
    piece = script.piece_with(column) or next(iter(script.pieces), None)
    open_ = tuple(decision.id for decision in weighed.open)
    return Seen(
        piece=piece.key if piece else "",
        student=script.paper.id,
        name=script.paper.name,
        question=column.question,
        part=column.part,
        saw=_evidence(script, column),
        judged=judged(script, column, weighed.reading),
        standing={
            decision.id: decision.action
            for decision in script.decisions
            if (decision.question, decision.part) == column and decision.id not in open_
        },
        open=open_,
    )
