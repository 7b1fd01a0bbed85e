"""How much work a problem takes by hand, counted in the working that leads to its asked parts."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from byhand.record.problem import Problem, Value

# The classes of arithmetic from the easiest, with the seconds that one operation takes.
SECONDS = {"whole numbers": 3, "short decimals": 5, "fractions": 7, "roots and powers": 8}
_WORDS_READ_A_MINUTE = 100
_WORDS_WRITTEN_A_MINUTE = 20
_MINUTES_TO_START_A_PART = 0.5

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


def _has_numbers(value: Value) -> bool:
    if isinstance(value, dict | list | tuple):
        return any(map(_has_numbers, value.values() if isinstance(value, dict) else value))
    return bool(re.fullmatch(r"-?[\d./]+", str(value)))


def _needed_formulas(problem: Problem) -> list[str]:
    """Those of the steps up to the last asked part. Without numbers, they only illustrate."""
    asked, steps = {part.name for part in problem.parts}, problem.working
    last = max((i for i, step in enumerate(steps) if asked & {*step.parts}), default=len(steps))
    in_words = all(part.worded or part.key_points for part in problem.chain)
    is_numeric = any(part.places for part in problem.chain) or (
        _has_numbers(problem.given) and not in_words
    )
    texts = (step.text for step in steps[: last + 1]) if is_numeric else ()
    return [formula for text in texts for formula in _MATH.findall(text)]


def _classes(working: str) -> Iterator[int]:
    for number in (before or after for before, after in _OPERAND.findall(working)):
        yield 1 if "." in number or 20 % int(number[:-1].rpartition("{")[2]) == 0 else 2
    if _IRRATIONAL.search(working):
        yield 3


def effort(problem: Problem) -> Effort:
    formulas = _needed_formulas(problem)
    # A number that a table gives bare took at least one operation.
    operations = sum(len(_OPERATION.findall(f)) or f[-1].isdigit() > ("_" in f) for f in formulas)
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
        operations * SECONDS[arithmetic] / 60
        + len(re.sub(r"!\[.*|\|", "", read).split()) / _WORDS_READ_A_MINUTE
        + len(written.split()) / _WORDS_WRITTEN_A_MINUTE
        + len(problem.parts) * _MINUTES_TO_START_A_PART
    )
    return Effort(operations, arithmetic, minutes)
