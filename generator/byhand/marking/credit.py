"""The marks that an answer earns."""

from byhand.answers import Asked
from byhand.record.problem import Part, Problem


def earned(problem: Problem, part: Part, typed: str, verdict: str, follow_through: bool) -> float:
    """An unreadable answer has earned none yet."""
    if verdict == "right" or (verdict == "follows" and follow_through):
        return part.marks
    if verdict == "wrong" and (asked := Asked(problem, part)).type.shares_marks:
        return round(part.marks * float(asked.share_right(typed)), 2)
    return 0
