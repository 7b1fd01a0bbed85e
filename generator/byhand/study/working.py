"""A worked solution as steps, and the step at which a student who has some parts needs help.

Steps do not say which part they answer, so a part is found by a step's label or by its values.
A value that turns up early by chance only makes the help start sooner.
"""

import re
from collections.abc import Sequence

from byhand.answers.values import decode
from byhand.record.problem import EXACT_TYPES, Part, Problem
from byhand.writing.numbers import tex

# A solution's steps each open with a bold label.
_STEP_START = re.compile(r"\n\n(?=\*\*)")
_TABLE_ROW = re.compile(r"(?m)^\|.*")


def steps_of(problem: Problem) -> list[str]:
    return _STEP_START.split(problem.solution)


def _arrives_at(step: str, value: object) -> bool:
    """Whether a formula in the step comes to `value`."""
    spellings = "|".join(re.escape(tex(value, fraction)) for fraction in (False, True))
    return bool(
        re.search(rf"(?:[=$]|\\mathbf\{{)(?:{spellings})\}}?(?:[.,]?\s*\$|\\approx|=)", step)
    )


def _places(problem: Problem, part: Part, steps: Sequence[str], start: int) -> list[int]:
    """The steps from `start` that work out the part's values; none unless all are found."""
    later, label = range(start, len(steps)), f"**{part.name.replace('_', ' ')}.**"
    if named := [index for index in later if steps[index].lower().startswith(label)]:
        return named[:1]
    if part.type not in (*EXACT_TYPES, "count"):
        return []
    value = decode(part.type, problem.answers[part.name])
    entries = value if part.type in ("numbers", "points") else [value]
    # A table holds so many numbers that it is searched only if the prose fails.
    for texts in ([_TABLE_ROW.sub("", step) for step in steps], steps):
        found = {next((i for i in later if _arrives_at(texts[i], x)), -1) for x in entries}
        if -1 not in found:
            return sorted(found)
    return []


def step_after(problem: Problem, done: Part) -> int:
    """The position of the first step that goes beyond `done`, which is not the last part."""
    steps, chain = steps_of(problem), problem.chain
    places, reached = [], 0
    for part in chain[: chain.index(done) + 2]:
        places.append(_places(problem, part, steps, reached))
        reached = min(places[-1], default=reached)
    own, ahead = places[-2:]
    if own and ahead:
        return min(own[-1] + 1, ahead[-1])
    # Values in several steps, or a next value that was not found, leave it unsure where one ends.
    is_whole = len(own) == 1 and chain[len(places) - 1].type not in EXACT_TYPES
    return min(own[0] + 1, len(steps) - 1) if is_whole else reached
