"""A question about statements, taken statement by statement."""

from contextlib import suppress
from typing import NamedTuple

from byhand.answers import Asked
from byhand.errors import InputError
from byhand.record.problem import Label, Part
from byhand.study.tasks import Task


class Judgement(NamedTuple):
    """What the student made of one statement or option."""

    label: Label
    # Plain text: their choice, and the truth.
    said: str
    truth: str
    # None where they made no choice.
    is_right: bool | None
    # Markdown. Empty where the working does not take them one by one.
    reason: str


def _choices(asked: Asked, typed: str) -> list[bool | None]:
    """Return whether each statement was called true, or whether each option was chosen."""
    if asked.part.items:
        rights = asked.right_entries(typed) or [None] * len(asked.key)
        pairs = zip(rights, asked.key, strict=True)
        return [None if is_right is None else is_right == truth for is_right, truth in pairs]
    chosen = 0
    with suppress(InputError):
        chosen = asked.read(typed).value
    return [place == chosen or None for place in range(1, len(asked.part.options) + 1)]


def _truths(asked: Asked) -> list[bool]:
    if asked.part.items:
        return list(asked.key)
    return [place == asked.key for place in range(1, len(asked.part.options) + 1)]


def missed_statements(task: Task) -> list[str]:
    """Return the statements that the first answer got wrong, or all if that cannot be told."""
    statements, asked = task.statements, task.asked(task.problem.parts[0])
    if len(statements) < 2 or not task.attempts or not asked.form.can_be_guessed:
        return statements
    said = _choices(asked, task.attempts[0].typed)
    if not asked.part.items:
        said = list(map(bool, said))
    found = zip(statements, said, _truths(asked), strict=False)
    return [statement for statement, choice, truth in found if choice != truth] or statements


def _said(asked: Asked, last: bool | None, first: bool | None) -> str:
    if not asked.part.items:
        return "You chose this." if last else "You chose this at first." if first else ""
    is_ticked = asked.form.style == "tick"
    words = ("did not tick it", "ticked it") if is_ticked else ("said false", "said true")
    if last is None:
        return "You gave no answer."
    changed = first not in (None, last)
    return (
        f"You {words[not last]} at first, and then {words[last]}."
        if changed
        else (f"You {words[last]}.")
    )


def judgements(task: Task, part: Part) -> list[Judgement]:
    """Return what the student made of each statement, or nothing if the part is not about any."""
    asked, steps = task.asked(part), task.problem.working
    if not (task.statements and asked.form.can_be_guessed):
        return []
    is_each = bool(part.items)
    labels, typed = part.items if is_each else part.options, task.typed(part)
    lasts = _choices(asked, typed)
    firsts = _choices(asked, next((a.typed for a in task.attempts if a.part == part.name), typed))
    reasons = [step.text if is_each else step.markdown for step in steps]
    reasons = reasons if len(steps) == len(labels) else [""] * len(labels)
    truths = ("It is false.", "It is true.") if is_each else ("", "This is the answer.")
    found = zip(labels, lasts, firsts, _truths(asked), reasons, strict=True)
    return [
        Judgement(
            label,
            _said(asked, last, first),
            truths[truth],
            None if last is None else last == truth,
            reason,
        )
        for label, last, first, truth, reason in found
    ]
