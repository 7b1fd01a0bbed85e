"""How much work a problem takes by hand, counted in the working that leads to its asked parts."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from byhand.record.problem import Problem, Step, Value

# The classes of arithmetic from the easiest, with the seconds that one operation takes.
SECONDS = {"whole numbers": 3, "short decimals": 5, "fractions": 7, "roots and powers": 8}
_WORDS_READ_A_MINUTE = 100
_WORDS_WRITTEN_A_MINUTE = 20
_MINUTES_TO_START_A_PART = 0.5
# A step that argues, with little to calculate, still has to be thought of.
_LEAST_MINUTES_A_STEP = 0.4

_MATH = re.compile(r"\$+([^$]+)\$+")
_OPERATION = re.compile(r"(?<=[\d)}])[-+]|(?<=[\d)])\^|\\(?:cdot|times|frac|sqrt|ln)\b|e\^")
_NUMBER = r"\\frac\{\d+\}\{\d+\}|\d+\.\d+"
# A result that is only written down, such as a probability, asks for no arithmetic with it.
_OPERAND = re.compile(
    rf"(?:(?<=[\d)}}])[-+]|\\cdot ?)(?:\\left)?\(?-?({_NUMBER})"
    rf"|({_NUMBER})(?=(?:(?:\\right)?\))?(?:[-+^]|\\cdot\b))"
)
_IRRATIONAL = re.compile(r"\\sqrt\{\d+\}(?![=}])|e\^\{-?\d|\\ln ?\d")


class Effort(NamedTuple):
    operations: int
    # A key of `SECONDS`: the hardest numbers that have to be added, multiplied or squared.
    arithmetic: str
    minutes: float


def _numbers_in(value: Value) -> int:
    if isinstance(value, dict | list | tuple):
        return sum(map(_numbers_in, value.values() if isinstance(value, dict) else value))
    return bool(re.fullmatch(r"-?[\d./]+", str(value)))


def _needed_steps(problem: Problem) -> Sequence[Step]:
    """Return the steps up to that of the last part that is asked."""
    asked, steps = {part.name for part in problem.parts}, problem.working
    last = max((i for i, step in enumerate(steps) if asked & {*step.parts}), default=len(steps))
    return steps[: last + 1]


def _is_numeric(problem: Problem) -> bool:
    """Whether the student works with numbers. If not, the solution's formulas only illustrate."""
    in_words = all(part.worded or part.key_points for part in problem.chain)
    return any(part.places for part in problem.chain) or (
        _numbers_in(problem.given) > 0 and not in_words
    )


def _classes(working: str) -> Iterator[int]:
    for number in (before or after for before, after in _OPERAND.findall(working)):
        yield 1 if "." in number or 20 % int(number[:-1].rpartition("{")[2]) == 0 else 2
    if _IRRATIONAL.search(working):
        yield 3


def effort(problem: Problem) -> Effort:
    steps = _needed_steps(problem)
    worked = steps if _is_numeric(problem) else ()
    formulas = [formula for step in worked for formula in _MATH.findall(step.text)]
    # A number that a table gives bare took at least one operation.
    operations = sum(len(_OPERATION.findall(f)) or f[-1].isdigit() > ("_" in f) for f in formulas)
    # So did each number that is noted on the way, where the working shows only results.
    noted = sum(_numbers_in(interim.value) for step in worked for interim in step.interims)
    operations = max(operations, noted)
    arithmetic = list(SECONDS)[max(_classes(" ; ".join(formulas)), default=0)]
    labels = (label.in_full for part in problem.parts for label in (*part.items, *part.options))
    read = " ".join([problem.question, *(part.prompt for part in problem.parts), *labels])
    # Only an answer in words is stored as it is shown.
    written = " ".join(
        part.shown
        for part in problem.parts
        if part.key_points or problem.answers[part.name] == part.shown
    )
    minutes = (
        max(operations * SECONDS[arithmetic] / 60, len(steps) * _LEAST_MINUTES_A_STEP)
        + len(re.sub(r"!\[.*|\|", "", read).split()) / _WORDS_READ_A_MINUTE
        + len(written.split()) / _WORDS_WRITTEN_A_MINUTE
        + len(problem.parts) * _MINUTES_TO_START_A_PART
    )
    return Effort(operations, arithmetic, minutes)
