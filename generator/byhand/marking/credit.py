"""The marks that an answer earns."""

from byhand.answers import Asked
from byhand.marking.naming import could_be_guessed
from byhand.marking.verdicts import Verdict
from byhand.maths.exact import ZERO, Q
from byhand.record.marks import exact, share
from byhand.record.problem import Part, Problem


def _share_of_wrong(asked: Asked, typed: str, verdict: Verdict) -> Q:
    part = asked.part
    penalty = Q(exact(part.penalty)) if part.penalty and asked.form.is_a_choice else ZERO
    if asked.form.is_true_or_false:
        entries = asked.right_entries(typed)
        return (entries.count(True) - penalty * entries.count(False)) / Q(len(entries) or 1)
    by_entry = asked.share_right(typed) if part.entry_marks else ZERO
    is_diagnosed = verdict.mistake and not (verdict.hedged or could_be_guessed(asked))
    return max(by_entry, Q(exact(part.mistake_share)) if is_diagnosed else ZERO) or -penalty


def earned(
    problem: Problem, part: Part, typed: str, verdict: Verdict, follow_through: bool
) -> int | float:
    """An unreadable answer has earned none yet, and lost none."""
    if verdict.verdict == "right" or (verdict.verdict == "follows" and follow_through):
        return part.marks
    if verdict.verdict == "unreadable":
        return 0
    return share(part.marks, _share_of_wrong(Asked(problem, part), typed, verdict))
