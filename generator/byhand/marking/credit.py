"""The marks that an answer earns."""

from byhand.answers.typed import prepared, read_answer
from byhand.record.problem import Part, Problem


def earned(problem: Problem, part: Part, typed: str, verdict: str, follow_through: bool) -> float:
    """An unreadable answer has earned none yet."""
    if verdict == "right" or (verdict == "follows" and follow_through):
        return part.marks
    if verdict == "wrong" and part.type == "truths":
        # Each statement is a question of its own.
        key = problem.answers[part.name]
        said = read_answer(part, prepared(part, typed), key, ()).value
        return round(part.marks * sum(a == b for a, b in zip(said, key, strict=True)) / len(key), 2)
    return 0
