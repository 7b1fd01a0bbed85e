"""Whether a solution's steps and hints help with one part at a time."""

import re
from collections.abc import Iterator

from byhand.answers import Asked
from byhand.checks.equations import FORMULA
from byhand.maths.exact import leaves
from byhand.record.problem import Part, Problem
from byhand.writing.numbers import tex


def declares_steps(problem: Problem) -> bool:
    return bool(problem.working[0].label)


def step_faults(problem: Problem) -> Iterator[str]:
    steps, asked = problem.working, [part.name for part in problem.parts]
    if not declares_steps(problem):
        yield "the solution declares no steps"
        return
    if "\n\n".join(step.markdown for step in steps).split() != problem.solution.split():
        yield "some of the solution stands outside every step"
    settled = [name for step in steps for name in step.parts]
    for name in problem.answers:
        if (times := settled.count(name)) != 1:
            yield f"{times} steps settle {name}"
    if [name for name in settled if name in asked] != asked:
        yield f"the steps settle the parts out of order: {', '.join(settled)}"
    for step in steps:
        if len(both := [name for name in step.parts if name in asked]) > 1:
            yield f"the step {step.label!r} settles {' and '.join(both)}, which are asked apart"
    hints = [part.hint for part in problem.chain]
    for part in problem.chain:
        if not part.hint or hints.count(part.hint) > 1:
            yield f"{part.name} has no hint of its own"


def _arrives_at(text: str, problem: Problem, part: Part) -> bool:
    """Whether some formula in `text` comes to the part's answer."""
    if part.places is None:
        formulas = [formula for formula in FORMULA.findall(part.shown) if "=" in formula]
        return bool(formulas) and all(formula in text for formula in formulas)
    value = Asked(problem, part).key
    for number in leaves(value):
        spellings = "|".join(re.escape(tex(number, fraction)) for fraction in (False, True))
        if not re.search(rf"[=(,&](?:\\mathbf\{{)?(?:{spellings})(?![\d^+-]|\.\d|\\cdot)", text):
            return False
    return True


def early_answers(problem: Problem) -> Iterator[str]:
    """Yield a fault for each answer that shows before its turn.

    A small answer may show by chance, so the caller counts how often it happens.
    """
    asked = {part.name: part for part in problem.parts}
    shown, pending = "", ""
    known = set(map(str, leaves(list(problem.given.values()))))
    for step in problem.working if declares_steps(problem) else ():
        pending += step.text
        found = leaves([interim.value for interim in step.interims])
        for part in (asked[name] for name in step.parts if name in asked):
            # A part may be only a matter of picking among values that are known already.
            if not {*leaves(problem.answers[part.name])} <= known or part.places is None:
                if _arrives_at(shown, problem, part):
                    yield f"a step for an earlier part shows {part.name}"
                if _arrives_at(part.hint, problem, part):
                    yield f"the hint for {part.name} shows it"
            shown, pending = shown + pending, ""
        known.update(leaves([problem.answers[name] for name in step.parts]), found)
