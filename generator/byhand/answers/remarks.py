"""A word on a wrong answer that no declared mistake explains."""

from itertools import permutations
from typing import Any

from byhand.answers.comparing import is_misrounded, is_near, stands_for
from byhand.answers.typed import Answer
from byhand.maths.exact import Q
from byhand.maths.points import renumbered
from byhand.record.problem import EXACT_TYPES, Part
from byhand.writing.numbers import places_text

_MOST_REORDERED = 5


def _is_rounded_line(typed: tuple[int, ...], key: tuple[int, ...]) -> bool:
    """Whether the two agree to about two places, once solved for y or for x."""
    return any(
        all(abs(Q(a, typed[i]) - Q(b, key[i])) < Q(1, 100) for a, b in zip(typed, key, strict=True))
        for i in (1, 0)
        if typed[i] and key[i]
    )


def _on_length(part: Part, answer: Answer, key: Any) -> str:
    shared = min(len(answer.value), len(key))
    if not stands_for(part, Answer(answer.value[:shared], answer.decimals[:shared]), key[:shared]):
        return ""
    if shared < len(key):
        return "These are right so far, but the list goes on."
    return "The list starts rightly, but goes on too long."


def remark(part: Part, answer: Answer, key: Any) -> str:
    if part.type == "assignment" and renumbered(answer.value) == renumbered(key):
        return "The groups are right, but not their numbers. Number them as the question does."
    if part.type == "line" and _is_rounded_line(answer.value, key):
        return "This is close, but a line needs exact coefficients. Use fractions, not decimals."
    if part.type == "numbers" and len(answer.value) != len(key):
        return _on_length(part, answer, key)
    if part.type not in EXACT_TYPES:
        return ""
    if is_misrounded(part, answer, key) or is_near(part, answer, key, units=2):
        places = places_text(part.places or 0)
        return f"Check your rounding. Round only at the end, to the nearest value with {places}."
    orders = permutations(key) if part.type == "points" and len(key) <= _MOST_REORDERED else ()
    if any(stands_for(part, answer, order) for order in orders):
        return "These are the right values in another order. Keep the question's order."
    return ""
